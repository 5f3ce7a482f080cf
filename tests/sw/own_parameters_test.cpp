// SIKE on a prime, and CSIDH on degrees, that only a scenario names.
#include "platform/firmware/parameters/own_parameters.h"

#include <boost/multiprecision/miller_rabin.hpp>

#include "platform/firmware/parameters/ctidh_batches.h"
#include "tests/support/agreement.h"

namespace isovp::testing {
namespace {

bool is_probable_prime(const Number& n) { return boost::multiprecision::miller_rabin_test(n, 20); }

std::vector<int> odd_primes(std::size_t count) {
    std::vector<int> primes;
    for (int n = 3; primes.size() < count; n += 2) {
        if (std::none_of(primes.begin(), primes.end(), [n](int p) { return n % p == 0; }))
            primes.push_back(n);
    }
    return primes;
}

Words csidh_on(const std::vector<int>& degrees) {
    return {"workload.protocol=csidh", fmt::format("workload.degrees=[{}]", fmt::join(degrees, ","))};
}

Words sike_on(const std::string& prime) { return {"workload.protocol=sike", "field.prime=" + prime}; }

/// From the prime on: the first line is a comment.
std::string numbers_in(const std::string& parameters) {
    return parameters.substr(parameters.find("const e2"));
}

TEST(OwnParameters, TheDerivedBasesOfTwoStandardPrimesAreTheStandards) {
    for (const char* set : {"sikep434", "sikep751", "sikep736"}) {
        EXPECT_EQ(
            numbers_in(sike_parameters(BigInt(Sike(set).p.str()))),
            numbers_in(content_of(fmt::format(ISOVP_SOURCE "/sw/routines/parameters/{}.routines", set))));
    }
    EXPECT_EQ(Sike("sikep736").p, (pow(Number(3), 236) << 361) - 1);
    EXPECT_EQ(run_scenario("sikep736").exit_code, 0);
}

TEST(OwnParameters, ThePrimeOfAStandardSetHasItsBases) {
    for (const std::string set : {"sikep503", "sikep610"}) {
        const Scratch scratch;
        const std::string scenario = scratch.write(
            "own.toml", fmt::format("workload.protocol = 'sike'\nfield.prime = '{}'", Sike(set).p.str()));
        ASSERT_EQ(isovp({"sdk", scratch.path("own"), "--from", scenario}).exit_code, 0);
        const std::filesystem::directory_iterator parameters(scratch.path("own/routines/parameters"));
        EXPECT_EQ(content_of(parameters->path()),
                  content_of(ISOVP_SOURCE "/sw/routines/parameters/" + set + ".routines"));
    }
}

TEST(OwnParameters, SikeOnSmallPrimesAgreesWithTheReference) {
    std::mt19937_64 random(5);
    std::vector<std::pair<unsigned, unsigned>> exponents = {{4, 3}};
    while (exponents.size() < 3) {
        const unsigned twos = 2 * (random() % 30 + 1) + exponents.size() % 2;
        const unsigned threes = random() % 40 + 1;
        if (is_probable_prime((pow(Number(3), threes) << twos) - 1)) exponents.emplace_back(twos, threes);
    }
    for (const auto& [twos, threes] : exponents) {
        const Scratch scratch;
        const Number prime = (pow(Number(3), threes) << twos) - 1;
        const Sike sike(scratch.write("own.routines", sike_parameters(BigInt(prime.str()))));
        const Words settings = sike_on(fmt::format("2^{}*3^{}-1", twos, threes));
        expect_same_encapsulation("sike-toy", sike, random_hex(sike.seed_bytes, random),
                                  random_hex(sike.message_bytes, random), settings);
    }
}

TEST(OwnParameters, CsidhOnSmallPrimesAgreesWithTheReference) {
    std::mt19937_64 random(6);
    std::vector<std::vector<int>> lists = {{3, 5, 7}};
    while (lists.size() < 3) {
        std::vector<int> degrees = odd_primes(lists.size() == 1 ? 12 : 200);
        for (std::size_t i = 0; i < degrees.size(); ++i) std::swap(degrees[i], degrees[random() % (i + 1)]);
        degrees.resize(3 + random() % 8);
        if (is_probable_prime(Csidh(degrees).p)) lists.push_back(degrees);
    }
    for (const std::vector<int>& degrees : lists) {
        const Csidh csidh(degrees);
        const Number peer = csidh.action(0, random_key(degrees.size(), 5, random));
        expect_same_action("csidh-toy", csidh, Key(degrees.size(), 5), 0, csidh_on(degrees));
        for (const std::string algorithm : {"oayt", "original", "bagheri", "mcr", "dummy-free"}) {
            Key key = random_key(degrees.size(), 2, random);
            for (int& exponent : key) exponent = algorithm == "mcr" ? exponent + 2 : 2 * exponent + 1;
            Words settings = csidh_on(degrees);
            settings.push_back("workload.algorithm=" + algorithm);
            expect_same_action("csidh-toy", csidh, key, peer, settings);
        }
        Key sparse(degrees.size());
        sparse.front() = -1;
        sparse.back() = 1;
        expect_same_action("csidh-toy", csidh, sparse, peer,
                           csidh_on(degrees) + Words{"workload.algorithm=ctidh"});
        const Outcome plain = run_scenario("csidh-toy", csidh_on(degrees));
        EXPECT_EQ(text_at(plain, "/config/workload/algorithm"), "oayt");
        EXPECT_EQ(number_at(plain, "/config/workload/bounds"), 5);
    }
}

// The cofactor shares 3 with the degrees, and its odd part has more than one word.
TEST(OwnParameters, EveryAlgorithmClearsACofactorAndValidationKeepsToTheStartingClass) {
    const std::vector<int> degrees = odd_primes(14);
    const Number odd = 3 * pow(Number(61), 6);
    unsigned twos = 3;
    while (!is_probable_prime(Csidh(degrees, odd << twos).p)) ++twos;
    const Csidh csidh(degrees, odd << twos);
    const Words settings = csidh_on(degrees) + Words{fmt::format("workload.cofactor=2^{}*3*61^6", twos)};
    std::mt19937_64 random(7);
    const Number peer = csidh.action(0, random_key(degrees.size(), 1, random));
    const Key key = {2, 0, 0, 2, 2, 0, 0, 2, 0, 2, 0, 0, 0, 2};
    for (const std::string algorithm :
         {"oayt", "original", "bagheri", "jalali", "mcr", "dummy-free", "ctidh"}) {
        expect_same_action("csidh-toy", csidh, key, peer,
                           settings + Words{"workload.algorithm=" + algorithm, "workload.bounds=6"});
    }
    const auto derive_from = [&](const Number& a) {
        return run_scenario("csidh-toy", settings + Words{"workload.operation=derive",
                                                          "input.public_key=" + csidh.encode(a)});
    };
    expect_ending(derive_from(5), 1, "not a supersingular curve");
    expect_ending(derive_from(csidh.curve_of_the_other_class()), 1, "three points of order 2");
}

/// Choose which k exponents are not 0, their signs, and their magnitudes.
Number keys_of_batch(unsigned size, unsigned bound) {
    Number total = 0;
    Number with_k = 1;
    for (unsigned k = 0; k <= std::min(size, bound); ++k) {
        total += with_k;
        with_k = with_k * 2 * (size - k) * (bound - k) / ((k + 1) * (k + 1));
    }
    return total;
}

TEST(OwnParameters, DerivedBatchesRiseCoverEveryDegreeAndHaveEnoughKeys) {
    std::mt19937_64 random(8);
    for (int trial = 0; trial < 8; ++trial) {
        const std::vector<int> primes = odd_primes(1 + random() % 60);
        std::vector<std::int64_t> degrees(primes.begin(), primes.end());
        if (trial % 2 == 1) std::shuffle(degrees.begin(), degrees.end(), random);
        const std::size_t key_bits = degrees.size() * (1 + trial / 2);
        Number keys = 1;
        std::size_t first = 0;
        for (const CtidhBatch& batch : ctidh_batches(degrees, static_cast<double>(key_bits))) {
            ASSERT_LE(first + batch.size, degrees.size());
            EXPECT_TRUE(std::is_sorted(&degrees[first], &degrees[first] + batch.size));
            keys *= keys_of_batch(batch.size, batch.bound);
            first += batch.size;
        }
        EXPECT_EQ(first, degrees.size());
        EXPECT_GE(msb(keys), key_bits);
        EXPECT_LE(msb(keys), key_bits + 5);
    }
}

// To be quick, only every tenth degree has isogenies. bench/csidh2048.toml has the whole exchange.
TEST(OwnParameters, CsidhOnAPrimeOf2048BitsAgrees) {
    std::vector<int> bounds(232);
    for (std::size_t i = 0; i < bounds.size(); i += 10) bounds[i] = 1;
    const Outcome outcome = run_scenario(ISOVP_SOURCE "/bench/csidh2048.toml",
                                         {fmt::format("workload.bounds=[{}]", fmt::join(bounds, ","))});
    EXPECT_EQ(output(outcome, "shared_secret").size(), 2 * 256U);
}

TEST(OwnParameters, WhatCannotWorkIsRefusedWithTheFormThatIsNeeded) {
    const auto refused = [](Words settings, const std::string& message, const Words& more = {}) {
        settings.insert(settings.end(), more.begin(), more.end());
        expect_bad_input(run_scenario("sike-toy", settings), message);
    };
    refused({"workload.protocol=sike"}, "needs field.prime");
    refused(sike_on("2^4*3^4-1"), "is not an odd prime");
    refused(sike_on("419"), "needs a prime 2^a*3^b - 1 with a at least 2 and b at least 1");
    refused(sike_on("2^127-1"), "but this is 2^127*3^0 - 1");
    refused(sike_on("2*3^3-1"), "but this is 2^1*3^3 - 1");
    refused(sike_on("431"), "no radix", {"workload.partition=software", "workload.arithmetic=radix-c"});
    refused({"workload.protocol=csidh"}, "needs workload.degrees");
    refused({"workload.degrees=[3,5,7]"}, "does not apply to sike-toy");
    refused({"workload.protocol=csidh", "workload.degrees=3"}, "an array of integers");
    refused(csidh_on({3, 5, 9}), "9 is not an odd prime");
    refused(csidh_on({2, 3, 5}), "2 is not an odd prime");
    refused(csidh_on({3, 5, 3}), "3 comes twice");
    refused(csidh_on({}), "of at least 419");
    refused(csidh_on({3, 5, 13}), "a last degree of 7 in place of 13 gives one");
    refused(csidh_on(odd_primes(240)), "at most 2048 bits");
    refused({"workload.cofactor=8"}, "does not apply to sike-toy");
    for (const std::string cofactor : {"0", "-4", "6", "3^4"})
        refused(csidh_on({3, 5, 7}), "a positive multiple of 4", {"workload.cofactor=" + cofactor});
    refused(csidh_on({3, 5, 7}), "at most 2048 bits", {"workload.cofactor=2^3000"});
    refused(csidh_on({3, 5, 7}), "at most 4 times their product", {"workload.cofactor=424"});
    refused(csidh_on({3, 5, 11}), "a last degree of 13 in place of 11 gives one", {"workload.cofactor=16"});
}

}  // namespace
}  // namespace isovp::testing
