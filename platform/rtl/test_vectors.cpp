#include "platform/rtl/test_vectors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <random>

#include "platform/host/output_file.h"
#include "platform/host/progress.h"

namespace isovp {
namespace {

/// For each outcome of each correction.
constexpr unsigned directed_cases = 6;
/// The pairs of operands that the search for them tries.
constexpr unsigned search_effort = 4000;
/// Users' RTL may have corrections that the model lacks, so it also gets that many of them unsifted.
constexpr unsigned unsifted_candidates = 128;

struct OperandPair {
    Element a{};
    Element b{};
};

/// Makes operands. Random ones almost never need the rare corrections, so most are aimed at a boundary.
class OperandSource {
public:
    OperandSource(const Representation& form, std::uint64_t seed)
        : form_(form), p_(form.prime()), random_(seed) {}

    /// Plain residues.
    std::vector<OperandPair> edge_pairs() const {
        const BigInt top_bit = BigInt(1) << (bit_length(p_) - 1);
        const std::array<BigInt, 8> edges = {0, 1, 2, p_ - 1, p_ - 2, p_ / 2, top_bit - 1, top_bit};
        std::vector<OperandPair> pairs;
        for (const BigInt& a : edges) {
            for (const BigInt& b : edges) pairs.push_back({entered(a), entered(b)});
        }
        return pairs;
    }

    OperandPair random_pair() { return {entered(residue()), entered(residue())}; }

    /// The sum or the difference is just at, or just beside, the point at which an adder corrects it.
    std::vector<OperandPair> adder_pairs() {
        std::vector<OperandPair> pairs;
        for (const int step : {-1, 0, 1}) {
            const BigInt a = residue();
            pairs.push_back({stored_as(a), stored_as(p_ - a + step)});
            pairs.push_back({stored_as(a), stored_as(a + step)});
        }
        // A carry and a borrow that run through all the words.
        const BigInt ones = (BigInt(1) << (bit_length(p_) - 1)) - 1;
        pairs.push_back({stored_as(ones), stored_as(1)});
        pairs.push_back({stored_as(ones + 1), stored_as(1)});
        pairs.push_back({stored_as(p_ - 1), stored_as(p_ - 1)});
        return pairs;
    }

    /// Corners of the bits that hardware sees: each pair of some patterns that make long carries, and sums at
    /// the bound, which in a redundant form is a multiple of p.
    std::vector<OperandPair> stored_pairs() {
        const BigInt bound = form_.bound();
        const BigInt top_bit = BigInt(1) << (bit_length(bound) - 1);
        std::vector<BigInt> corners = {0,           1,      2, bound - 1, bound - 2, bound / 2, bound / 2 + 1,
                                       top_bit - 1, top_bit};
        if (bound != p_) corners.push_back(p_);
        for (const unsigned run : {1U, 32U, 64U}) {
            // Runs of ones and of zeros in turn.
            const BigInt stripes =
                ((BigInt(1) << 2 * run * bit_length(bound)) - 1) / ((BigInt(1) << run) + 1);
            corners.emplace_back(stripes % top_bit);
            corners.emplace_back(top_bit - 1 - stripes % top_bit);
        }
        std::vector<OperandPair> pairs;
        for (const BigInt& a : corners) {
            for (const BigInt& b : corners) pairs.push_back({bits_of(a), bits_of(b)});
        }
        for (const int step : {-1, 0, 1}) {
            const BigInt a = residue();
            pairs.push_back({bits_of(a), bits_of(modulo(step - a, bound))});
        }
        return pairs;
    }

    /// One of several kinds of pair, in turn.
    OperandPair candidate(unsigned number) {
        const BigInt a = number % 2 == 0 ? residue() : boundary();
        switch (number / 2 % 4) {
            case 0: return with_product(a, boundary());
            case 1: return with_product(a, p_ - boundary());
            case 2: return {stored_as(a), stored_as(p_ - boundary())};
            default: return {difference(), difference()};
        }
    }

private:
    BigInt residue() {
        Element words;
        std::generate(words.begin(), words.end(), std::ref(random_));
        return from_words(words.data(), words.size()) % p_;
    }

    /// A small number; or one near p divided by powers of 2 and 3, where a digit of the special primes rolls
    /// over.
    BigInt boundary() {
        const int step = static_cast<int>(random_() % 5) - 2;
        if (random_() % 3 == 0) return modulo(step, p_);
        BigInt unit = p_ + 1;
        for (const unsigned factor : {2, 3}) {
            for (auto count = random_() % bit_length(p_); count > 0 && unit % factor == 0; --count)
                unit /= factor;
        }
        return modulo(random_() % 2 == 0 ? BigInt(residue() / unit * unit + step) : BigInt(residue() % unit),
                      p_);
    }

    Element entered(const BigInt& residue) const {
        Element element{};
        form_.enter(element.data(), modulo(residue, p_));
        return element;
    }

    /// Montgomery's form multiplies a residue by a factor. This gives the residue that is `number` with it.
    BigInt unscaled(const BigInt& number) const { return number * form_.leave(Element{1}.data()); }
    Element stored_as(const BigInt& number) const { return entered(unscaled(number)); }

    /// The number itself, if the form holds elements as binary numbers. It must lie below the bound.
    Element bits_of(const BigInt& number) const {
        const Element bits = to_element(number);
        const bool is_binary =
            form_.holds(bits.data()) && form_.leave(bits.data()) == modulo(unscaled(number), p_);
        return is_binary ? bits : stored_as(number);
    }

    /// Two operands whose product is stored as that number.
    OperandPair with_product(const BigInt& a, const BigInt& product) const {
        const BigInt x = modulo(unscaled(a), p_);
        return {entered(x), entered(x == 0 ? product : BigInt(unscaled(product) * inverse_modulo(x, p_)))};
    }

    /// In a redundant form, a difference reaches values that a conversion never gives.
    Element difference() {
        Element result{};
        form_.subtract(result.data(), entered(residue()).data(), entered(residue()).data());
        return result;
    }

    const Representation& form_;
    BigInt p_;
    std::mt19937_64 random_;
};

struct Vector {
    std::array<Element, 5> words{};  ///< a, b, their product, sum and difference
    Corrections corrections;

    Vector(const Multiplier& multiplier, const OperandPair& operands)
        : words{operands.a, operands.b},
          corrections(multiplier.corrections(operands.a.data(), operands.b.data())) {
        const Representation& form = multiplier.representation();
        const Word* a = operands.a.data();
        const Word* b = operands.b.data();
        multiplier.multiply(words[2].data(), a, b);
        note(corrections, "correction of the sum", form.add(words[3].data(), a, b));
        note(corrections, "correction of the difference", form.subtract(words[4].data(), a, b));
    }

    std::string line(unsigned element_words) const {
        std::string text;
        for (const Element& element : words) {
            for (unsigned word = element_words; word-- > 0;) text += fmt::format("{:016x}", element[word]);
            text += &element == &words.back() ? '\n' : ' ';
        }
        return text;
    }
};

/// Pairs for both outcomes of each correction, and then the adder's. The first few already cover all that the
/// search has found.
std::vector<OperandPair> directed_pairs(const Multiplier& multiplier, OperandSource& source) {
    std::map<std::pair<std::string_view, bool>, unsigned> found;
    std::multimap<unsigned, OperandPair> by_rank;
    for (unsigned number = 0; number < search_effort; ++number) {
        const OperandPair pair = source.candidate(number);
        const Corrections corrections = Vector(multiplier, pair).corrections;
        unsigned rank = directed_cases;
        for (const auto& outcome : corrections) rank = std::min(rank, found[outcome]);
        if (rank == directed_cases) continue;
        for (const auto& outcome : corrections) ++found[outcome];
        by_rank.emplace(rank, pair);
    }
    std::vector<OperandPair> pairs;
    for (const auto& [rank, pair] : by_rank) pairs.push_back(pair);
    for (const OperandPair& pair : source.adder_pairs()) pairs.push_back(pair);
    return pairs;
}

}  // namespace

std::vector<std::string> write_test_vectors(OutputFile& file, const Multiplier& multiplier,
                                            const std::string& kind, VectorPlan plan) {
    const Representation& form = multiplier.representation();
    OperandSource source(form, plan.seed);
    std::vector<OperandPair> directed = directed_pairs(multiplier, source);
    directed.resize(std::min(directed.size(), plan.count));
    // In a short file, the directed cases have priority.
    std::vector<OperandPair> chosen = source.edge_pairs();
    const std::size_t edges = std::min(chosen.size(), plan.count - directed.size());
    chosen.resize(edges);
    chosen.insert(chosen.end(), directed.begin(), directed.end());

    std::map<std::string_view, unsigned> needed_by;
    for (const OperandPair& pair : chosen) {
        for (const auto& [step, needed] : Vector(multiplier, pair).corrections)
            needed_by[step] += needed ? 1 : 0;
    }
    file.write(fmt::format(
        "// {0} vectors of 5 words: a, b, a*b, a+b, a-b. The first {1} pair the edge cases.\n"
        "// reg [{2}:0] vectors [0:{3}];\n// p = {4}\n// The {5} multiplier holds a residue x as: {6}\n"
        "// The next {7} are directed cases, and the rest are random, from the seed {8}. Of the edge and "
        "directed cases:\n",
        plan.count, edges, form.stored_bits() - 1, 5 * plan.count - 1, to_hex(form.prime()), kind,
        form.description(), directed.size(), plan.seed));
    std::vector<std::string> missed;
    for (const auto& [step, count] : needed_by) {
        file.write(fmt::format("//   {} need the {}\n", count, step));
        if (count == 0) missed.emplace_back(step);
    }
    Progress progress("Writing vectors", plan.count);
    for (std::size_t i = 0; i < plan.count && !file.failed(); progress.reach(++i))
        file.write(
            Vector(multiplier, i < chosen.size() ? chosen[i] : source.random_pair()).line(form.words()));
    return missed;
}

OperandStream test_operands(const Multiplier& multiplier, VectorPlan plan) {
    const auto source = std::make_shared<OperandSource>(multiplier.representation(), plan.seed);
    std::vector<OperandPair> corners;
    for (const std::vector<OperandPair>& pairs :
         {source->edge_pairs(), directed_pairs(multiplier, *source), source->stored_pairs()})
        corners.insert(corners.end(), pairs.begin(), pairs.end());
    for (unsigned number = 0; number < unsifted_candidates; ++number)
        corners.push_back(source->candidate(number));
    return {corners.size() + plan.count, [source, corners, given = std::size_t{0}](Cycles /*now*/) mutable {
                const OperandPair pair = given < corners.size() ? corners[given++] : source->random_pair();
                return std::pair(pair.a, pair.b);
            }};
}

}  // namespace isovp
