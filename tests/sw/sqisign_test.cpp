// SQIsign's verification. Without the public files, the tests have record 0 of each level, which the firmware
// holds.
#include <regex>

#include "tests/support/agreement.h"
#include "tests/support/cores.h"
#include "tests/support/manual.h"
#include "tests/support/vectors.h"

namespace isovp::testing {
namespace {

struct SqisignLevel {
    std::string scenario;
    std::string parameter_set;
    std::string file;
    double products;  ///< of a big-integer model with the reference's formulas, as the mean of ten records
};

const std::vector<SqisignLevel> sqisign_levels = {
    {"sqisign1", "p324_3", "sqisign/PQCsignKAT_270_SQIsign_p324_3.rsp", 148'544},
    {"sqisign3", "p500_27", "sqisign/PQCsignKAT_417_SQIsign_p500_27.rsp", 239'987},
    {"sqisign5", "p664_17", "sqisign/PQCsignKAT_549_SQIsign_p664_17.rsp", 328'354}};

// Of level 1. Places are in bytes.
const Number level1_prime = (Number(3) << 324) - 1;
constexpr std::size_t level1_fp = 41;
constexpr std::size_t level1_curve = 2 * level1_fp;
constexpr std::size_t level1_entry = 25;
constexpr std::size_t level1_challenge_at = level1_curve + 4 * level1_entry;
constexpr std::size_t level1_hints_at = level1_challenge_at + 16;
constexpr unsigned level1_response_length = 196;

/// In hex. By default, record 0 of level 1.
struct SignedMessage {
    std::string public_key = known("KNOWN_PUBLIC_KEY");
    std::string signature = known("KNOWN_SIGNATURE");
    std::string message = known("KNOWN_MESSAGE");

    static std::string known(const std::string& name) {
        const std::string header = content_of(ISOVP_SOURCE "/sw/sqisign/known_answer.h");
        const std::size_t start = header.find(name) + name.size();
        return std::regex_replace(header.substr(start, header.find('#', start) - start),
                                  std::regex(R"(0x|\W)"), "");
    }

    Outcome verify(const std::string& scenario = "sqisign1", const Words& settings = {}) const {
        return run_scenario(scenario,
                            settings + Words{"input.public_key=" + public_key, "input.signature=" + signature,
                                             "input.message=" + message});
    }

    Number entry(std::size_t i) const {
        return from_little_endian(signature.substr(2 * (level1_curve + i * level1_entry), 2 * level1_entry));
    }

    SignedMessage with(std::string SignedMessage::*part, std::size_t at, std::size_t bytes,
                       const Number& value) const {
        SignedMessage changed = *this;
        (changed.*part).replace(2 * at, 2 * bytes, little_endian(value, bytes));
        return changed;
    }

    SignedMessage with_entry(std::size_t i, const Number& value) const {
        return with(&SignedMessage::signature, level1_curve + i * level1_entry, level1_entry, value);
    }

    SignedMessage with_entry_bit_flipped(std::size_t i, unsigned bit) const {
        return with_entry(i, entry(i) ^ Number(1) << bit);
    }
};

void expect_valid(const Outcome& outcome) { EXPECT_EQ(output(outcome, "valid"), "01"); }

void expect_invalid(const Outcome& outcome, const std::string& reason = "") {
    expect_ending(outcome, 1, "invalid signature: " + reason);
    EXPECT_EQ(text_at(outcome, "/outputs/valid"), "00");
    EXPECT_TRUE(outcome.json().at("misuse").as_array().empty());
}

TEST(Sqisign, VerifiesRecord0WithinItsProductsAndMemories) {
    for (const SqisignLevel& level : sqisign_levels) {
        const Outcome outcome = run_scenario(level.scenario);
        expect_valid(outcome);
        EXPECT_LE(number_at(outcome, "/coprocessor/operations/mul"), 1.05 * level.products);
        EXPECT_EQ(number_at(outcome, "/ram/slots"), 256) << level.scenario;
    }
    expect_valid(SignedMessage().verify());
}

TEST(Sqisign, RunsInEveryPartition) {
    for (const std::string partition : {"curve", "field", "vector", "ise", "software"}) {
        SCOPED_TRACE(partition);
        const Words setting = {"workload.partition=" + partition};
        const Outcome outcome = run_scenario("sqisign1", setting);
        expect_valid(outcome);
        EXPECT_LE(number_at(outcome, "/ram/slots"), 512);
        expect_invalid(SignedMessage().with_entry_bit_flipped(3, 2).verify("sqisign1", setting));
    }
}

TEST(Sqisign, RunsOnIbex) { expect_valid(run_scenario("sqisign1", {"cpu.core=ibex"})); }

using SqisignOnArm = OnArmCore;

// The Cortex-M4's linker script refuses firmware that does not fit the chip's RAM.
TEST_P(SqisignOnArm, RunsInSoftware) {
    expect_valid(run_scenario("sqisign1", {core_setting(), "workload.partition=software"}));
}

INSTANTIATE_TEST_SUITE_P(Cores, SqisignOnArm, ::testing::ValuesIn(arm_cores));

TEST(Sqisign, HashesOnTheKeccakUnit) {
    const Outcome on_unit = run_scenario("sqisign1", {"workload.hash=keccak"});
    expect_valid(on_unit);
    ASSERT_EQ(text_at(on_unit, "/regions/5/name"), "hash");
    EXPECT_LT(5 * number_at(on_unit, "/regions/5/instructions"),
              number_at(run_scenario("sqisign1"), "/regions/5/instructions"));
}

TEST(Sqisign, RejectsCurvesAndHintsThatGiveNoBasis) {
    const SignedMessage honest;
    for (const auto part : {&SignedMessage::public_key, &SignedMessage::signature}) {
        for (const Number& A : {Number(0), Number(2), Number(level1_prime - 2)})
            expect_invalid(honest.with(part, 0, level1_curve, A).verify(),
                           "a curve's coefficient is 0, 2 or -2");
        for (const std::size_t at : {std::size_t{0}, level1_fp}) {
            const Number same_residue =
                from_little_endian((honest.*part).substr(2 * at, 2 * level1_fp)) + level1_prime;
            expect_invalid(honest.with(part, at, level1_fp, same_residue).verify(),
                           "a curve's coefficient is not below p");
        }
    }
    for (const int hint : {0, 1}) {
        expect_invalid(honest.with(&SignedMessage::public_key, level1_curve, 1, hint).verify(),
                       "a hint names no point");
        for (const std::size_t at : {level1_hints_at, level1_hints_at + 1})
            expect_invalid(honest.with(&SignedMessage::signature, at, 1, hint).verify(),
                           "a hint names no point");
    }
}

TEST(Sqisign, RejectsMatricesThatNoSignerSends) {
    const SignedMessage honest;
    const Number order = Number(1) << (level1_response_length + 2);
    SignedMessage negated = honest;
    for (std::size_t i = 0; i < 4; ++i) {
        negated = negated.with_entry(i, order - honest.entry(i));
        expect_invalid(honest.with_entry(i, honest.entry(i) + order).verify(),
                       "an entry of the matrix is too large");
    }
    expect_invalid(negated.verify(), "the matrix is not normalised");
    expect_invalid(honest.with_entry(0, 0).with_entry(1, order / 2).with_entry(2, order / 2 + 1).verify(),
                   "the matrix is not normalised");
    expect_invalid(honest.with_entry(1, 0).with_entry(3, 0).verify(), "a column of the matrix is zero");
    // Two equal columns, and a generator of half the order.
    for (const SignedMessage& changed : {honest.with_entry(1, honest.entry(0)).with_entry(3, honest.entry(2)),
                                         honest.with_entry(1, 2).with_entry(3, 0)})
        expect_invalid(changed.verify(), "the response's generators have the wrong order, or are dependent");
    // Euclid's algorithm halves the second factor until Q has the order 2, and Q lies above (0, 0).
    expect_invalid(honest.with_entry(1, 1).with_entry(3, order - 1).verify());
}

// The scheme is malleable in four bits, which the big-integer model finds among all 1,600.
TEST(Sqisign, OfTheMatrixsTopBitsOnlyTheKnownFourMayChange) {
    const SignedMessage honest;
    for (std::size_t i = 0; i < 4; ++i) {
        for (unsigned bit = level1_response_length - 1; bit < level1_response_length + 2; ++bit) {
            SCOPED_TRACE(fmt::format("bit {} of entry {}", bit, i));
            const Outcome outcome = honest.with_entry_bit_flipped(i, bit).verify();
            bit == level1_response_length + (i == 0 ? 0 : 1) ? expect_valid(outcome)
                                                             : expect_invalid(outcome);
        }
    }
}

TEST(Sqisign, RejectsRandomInputs) {
    const SignedMessage honest;
    std::mt19937_64 random(7);
    const auto any_curve = [&] {
        return random_below(level1_prime, random) << 8 * level1_fp | random_below(level1_prime, random);
    };
    for (int round = 0; round < 4; ++round) {
        expect_invalid(SignedMessage{random_hex(83, random), random_hex(200, random), ""}.verify());
        expect_invalid(honest.with(&SignedMessage::public_key, 0, level1_curve, any_curve()).verify());
        expect_invalid(honest.with(&SignedMessage::signature, 0, level1_curve, any_curve()).verify());
        expect_invalid(honest.with(&SignedMessage::signature, level1_challenge_at, 16, random()).verify());
        expect_invalid(
            honest.with_entry(3, random_below(Number(1) << level1_response_length, random)).verify());
    }
    expect_invalid(SignedMessage{std::string(166, '0'), std::string(400, '0'), ""}.verify());
}

TEST(Sqisign, TakesMessagesOfUpTo16KiBAndRefusesOtherSizes) {
    const SignedMessage honest;
    const auto with_message = [&](const std::string& message) {
        return SignedMessage{honest.public_key, honest.signature, message}.verify();
    };
    constexpr std::size_t most_digits = 2 * 16384;
    for (const std::string& message :
         {std::string(), honest.message.substr(0, 64), honest.message + "00", std::string(most_digits, 'a')})
        expect_invalid(with_message(message), "the challenge is not the hash of the message");
    expect_bad_input(
        isovp({"run", "sqisign1", "--set", "input.message=" + std::string(most_digits + 2, 'a')}),
        "input.message: expected at most 16384 bytes, but found 16385");
    expect_bad_input(isovp({"run", "sqisign1", "--set", "input.signature=" + honest.signature + "00"}),
                     "input.signature: expected 200 bytes, but found 201");
    expect_bad_input(isovp({"run", "sqisign1", "--set", "input.public_key="}),
                     "input.public_key: expected 83 bytes, but found 0");
}

TEST(Sqisign, ThePublicKnownAnswersHold) {
    for (const SqisignLevel& level : sqisign_levels) {
        if (!std::filesystem::exists(vectors(level.file)))
            GTEST_SKIP() << "there is no " << vectors(level.file);
        EXPECT_THAT(isovp({"kat", level.scenario, vectors(level.file), "--limit", "10"}).err,
                    HasSubstr("10 of 10 known answers hold"));
    }
}

TEST(Sqisign, AlteredInputsGetTheVerdictsOfTheBigIntegerModel) {
    const std::string file = vectors("sqisign/altered.json");
    if (!std::filesystem::exists(file)) GTEST_SKIP() << "there is no " << file;
    const boost::json::value entries = boost::json::parse(content_of(file));
    for (const boost::json::value& entry : entries.as_array()) {
        const auto text = [&](const char* key) { return std::string(entry.at(key).as_string()); };
        SCOPED_TRACE(text("level") + ": " + text("change"));
        const auto level = std::find_if(sqisign_levels.begin(), sqisign_levels.end(), [&](const auto& each) {
            return each.parameter_set == text("level");
        });
        ASSERT_NE(level, sqisign_levels.end());
        const Outcome outcome = SignedMessage{text("pk"), text("sig"), text("msg")}.verify(level->scenario);
        entry.at("valid").as_bool() ? expect_valid(outcome) : expect_invalid(outcome);
    }
}

/// As NIST's generator writes it, with 00 for an empty message.
std::string signature_entry(const SignedMessage& signed_message, const std::string& msg) {
    const std::string sm = signed_message.signature + signed_message.message;
    return fmt::format("count = 0\nseed = 00\nmlen = {}\nmsg = {}\npk = {}\nsk = 00\nsmlen = {}\nsm = {}\n\n",
                       msg.size() / 2, msg.empty() ? "00" : msg, signed_message.public_key, sm.size() / 2,
                       sm);
}

TEST(KnownAnswers, AnEntryOfASignatureFileHoldsOnlyForItsOwnMessage) {
    const Scratch scratch;
    const SignedMessage honest;
    const SignedMessage of_nothing{honest.public_key, honest.signature, ""};
    const std::string good = signature_entry(honest, honest.message);
    const std::string file = scratch.write("a.rsp", good + signature_entry(honest, honest.message + "01") +
                                                        signature_entry(of_nothing, "") + good);
    const Outcome outcome = isovp({"kat", "sqisign1", file, "--json", "-"});
    EXPECT_EQ(outcome.exit_code, 1);
    for (const int i : {0, 1, 2, 3})
        EXPECT_EQ(text_at(outcome, fmt::format("/cases/{}/status", i)), i % 3 == 0 ? "passed" : "failed");
}

TEST(KnownAnswers, ABadSignatureFileIsRefused) {
    const Scratch scratch;
    const SignedMessage honest;
    const std::string good = signature_entry(honest, honest.message);
    expect_valid(run_scenario("sqisign1"));  // builds the image, which would add a line
    const auto kat = [&](const std::string& scenario, const std::string& text) {
        return isovp({"kat", scenario, scratch.write("k", text)});
    };
    const auto changed = [&](const std::string& pattern, const std::string& text) {
        return kat("sqisign1", std::regex_replace(good, std::regex(pattern), text));
    };
    expect_bad_input(kat("sike-toy", good), "has no 'signature'; choose the scenario of the file's protocol");
    expect_bad_input(kat("sqisign1", "count = 0\npk = 00\nsk = 00\nct = 00\nss = 00\n"),
                     "choose the scenario of the file's protocol");
    expect_bad_input(kat("sqisign1", good.substr(0, good.size() - 4)),
                     "k:7: smlen is '233', but sm has 232 bytes");
    expect_bad_input(changed("mlen = 33", "mlen = 32"), "k:3: mlen is '32', but msg has 33 bytes");
    expect_bad_input(changed("mlen = 33", "mlen = many"), "k:3: mlen must be a number");
    expect_bad_input(changed("smlen[^]*", ""), "k:1: the entry has no line 'sm = ...'");
    expect_bad_input(changed("smlen[^]*", "sm = 00"),
                     "expected a signature of 200 bytes and then the message");
    expect_bad_input(changed("smlen", "smlem"), "did you mean 'smlen'?");
}

TEST(Manual, GivesTheFiguresOfSqisign) {
    std::string text = "| scenario | time, ms | energy, mJ | slots |\n|---|--:|--:|--:|\n";
    const auto add_row = [&](const std::string& name, const Outcome& run) {
        text += fmt::format("| {} | {:.1f} | {:.2f} | {} |\n", name, 1e3 * number_at(run, "/time_s"),
                            1e3 * number_at(run, "/energy_j/total"), number_at(run, "/ram/slots_in_use"));
    };
    for (const SqisignLevel& level : sqisign_levels) {
        const Outcome run = run_scenario(level.scenario);
        EXPECT_NEAR(number_at(run, "/coprocessor/operations/mul") / level.products, 1, 0.011);
        add_row(fmt::format("`{}`", level.scenario), run);
    }
    for (const std::string setting : {"workload.partition=software", "workload.partition=vector",
                                      "workload.partition=curve", "falu.multipliers=8"})
        add_row("`sqisign1`, `" + setting + "`", run_scenario("sqisign1", {setting}));
    expect_figures_in_manual("evidence/workloads.md", "sqisign", text);
}

}  // namespace
}  // namespace isovp::testing
