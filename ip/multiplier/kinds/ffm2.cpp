// FFM2, as Jeon and Jeon build it ("A Fast Finite Field Multiplier for SIKE"), for p = m·2^a ± 1 on plain
// residues.
//
// One pipelined N×N multiplier computes three dependent products: A·B, and the two of a Barrett division by
// m. A batch of operand pairs goes through each product together, so that one pair fills the others' waits.
#include <numeric>

#include "ip/multiplier/multiplier.h"
#include "ip/multiplier/pipelined_circuit.h"
#include "ip/multiplier/residues.h"
#include "ip/multiplier/stage_inputs.h"

namespace isovp {
namespace {

constexpr std::size_t products = 3;

/// The paper's 43 cycles leave 7 beside the three products. Fitted: a hand-over after each, and this at the
/// end.
constexpr Cycles fitted_exit = 1;

/// Between two pairs' issues. Fitted: it gives the published lags of 5 and 7 cycles.
constexpr Cycles fitted_gap = 1;

struct Plan {
    IntegerMultiplier multiplier;  ///< for its size and its timing
    std::array<unsigned, products> issues;
    unsigned ways;
    Cycles post_cycles;

    unsigned total_issues() const { return issues[0] + issues[1] + issues[2]; }
};

class Batches final : public Timeline {
public:
    explicit Batches(const Plan& plan) : plan_(plan) {}

    Reservation peek(Cycles earliest) const override { return next(earliest).reservation(); }

    Reservation book(Cycles earliest) override {
        last_ = next(earliest);
        return last_.reservation();
    }

    std::vector<Phase> phases() const override {
        constexpr std::array<std::string_view, products> names = {"issues of A*B", "issues of q1*x",
                                                                  "issues of q2*m"};
        std::vector<Phase> phases = {{"in the integer multiplier", '-', last_.issue[0], last_.left},
                                     {"post-processor", 'P', last_.done - plan_.post_cycles, last_.done}};
        for (std::size_t i = 0; i < products; ++i) {
            phases.push_back(
                {names[i], static_cast<char>('1' + i), last_.issue[i], last_.issue[i] + plan_.issues[i]});
        }
        return phases;
    }

    bool add_to(TimingState& state) override {
        state.turns.push_back(&last_.members);
        state.times.insert(state.times.end(), {&last_.first_done, &last_.done});
        for (std::size_t i = 0; i < products; ++i)
            state.times.insert(state.times.end(), {&last_.turn[i], &last_.issue[i]});
        return true;
    }

private:
    /// One pair's way, and the batch that it is in.
    struct Pair {
        std::uint64_t members = 0;
        std::array<Cycles, products> turn{};  ///< when the batch's first pair issues each product
        Cycles first_done = 0;
        std::array<Cycles, products> issue{};
        Cycles left = 0;
        Cycles done = 0;

        Reservation reservation() const { return {issue[0], done}; }
    };

    Cycles spacing(std::size_t product) const { return plan_.issues[product] + fitted_gap; }
    Cycles duration(std::size_t product) const {
        return plan_.multiplier.cycles(plan_.issues[product]) + fitted_hand_over;
    }

    /// A pair joins the batch if each of its products can issue before the batch turns to the next one.
    Pair next(Cycles earliest) const {
        Pair pair = last_;
        bool joins = last_.members != 0 && last_.members < plan_.ways;
        for (std::size_t i = 0; i < products; ++i) {
            pair.issue[i] = std::max(last_.issue[i] + spacing(i),
                                     i == 0 ? earliest : pair.issue[i - 1] + duration(i - 1));
            joins = joins && (i + 1 == products || pair.issue[i] + spacing(i) <= last_.turn[i + 1]);
        }
        if (!joins) {
            // A batch starts once the one before has its first result out and its last in the post-processor.
            pair.members = 0;
            pair.turn[0] =
                std::max({earliest, last_.first_done, last_.done - std::min(last_.done, plan_.post_cycles)});
            for (std::size_t i = 1; i < products; ++i) {
                pair.turn[i] = pair.turn[i - 1] + std::max(duration(i - 1), plan_.ways * spacing(i - 1));
            }
            pair.issue = pair.turn;
        }
        pair.left = pair.issue.back() + duration(products - 1) + fitted_exit;
        pair.done = std::max(pair.left, last_.done) + plan_.post_cycles;
        if (pair.members++ == 0) pair.first_done = pair.done;
        return pair;
    }

    Plan plan_;
    Pair last_;
};

/// m·2^a: the neighbour of p with more factors 2.
BigInt even_neighbour(const BigInt& prime) { return prime % 4 == 3 ? BigInt(prime + 1) : BigInt(prime - 1); }

class Ffm2 final : public CorrectingMultiplier, public StageInputs {
public:
    Ffm2(const BigInt& prime, const Parameters& parameters)
        : residues_(prime, 0),
          bits_(bit_length(prime)),
          parts_(parameters.at("parts")),
          minus_one_(even_neighbour(prime) > prime),
          divider_(even_neighbour(prime), 2 * bits_) {
        // N is half an operand, or a little more if that saves issues: q₁ should be no longer than 3N.
        const unsigned half = divide_up(bits_, 2 * parts_) * parts_;
        for (unsigned n = half; n <= half + half / 16; n += parts_) {
            const IntegerMultiplier multiplier{n, n, parameters.at("stages")};
            const Plan plan{multiplier,
                            {multiplier.issues(bits_, bits_), divider_.estimate_issues(multiplier),
                             divider_.remainder_issues(multiplier)},
                            parameters.at("ways"),
                            parameters.at("post_cycles")};
            if (n == half || plan.total_issues() < plan_.total_issues()) plan_ = plan;
        }
        Batches batches(plan_);
        const Cycles latency = batches.book(0).done;
        for (unsigned way = 1; way < plan_.ways; ++way) batches.book(0);
        set_timing({latency, batches.peek(0).start, plan_.ways});
    }

    const Representation& representation() const override { return residues_; }

    // C = q₂·m·2^a + r, and m·2^a is ±1 modulo p.
    void multiply_noting(Word* result, const Word* a, const Word* b, Corrections& taken) const override {
        BigInt r = from_words(a, residues_.words()) * from_words(b, residues_.words());
        const BigInt q2 = divider_.divide(r, taken);
        r += minus_one_ ? q2 : BigInt(-q2);
        if (minus_one_ && note(taken, "final subtraction", r >= residues_.prime())) r -= residues_.prime();
        if (!minus_one_ && note(taken, "final addition", r < 0)) r += residues_.prime();
        to_words(result, residues_.words(), r);
    }

    std::vector<Input> stage_inputs(const Word* a, const Word* b) const override {
        const BigInt c = from_words(a, residues_.words()) * from_words(b, residues_.words());
        BigInt r = c;
        Corrections ignored;
        const BigInt q2 = divider_.divide(r, ignored);
        return {{"c", '2', 2 * bits_, c}, {"q2", 'P', bits_ + 1, q2}, {"r", 'P', bits_, r}};
    }

    void multiply(Word* result, const Word* a, const Word* b) const override {
        residues_.plain_product(result, a, b);
    }
    std::unique_ptr<Timeline> new_timeline() const override { return std::make_unique<Batches>(plan_); }

    Structure structure() const override {
        return way().times(plan_.ways) + choice_of_pieces().structure() + integer_multiplier().structure() +
               accumulator().structure() + post_processor().structure() +
               timers(timing().latency, plan_.ways + 16) + registers(8.0 * plan_.multiplier.stages) +
               constants(divider_.reciprocal_bits() + divider_.divisor_bits() + bits_);
    }

    // An issue changes only the part of the accumulator that its product reaches. The idle cycle after a
    // pair's product sets the multiplier's inputs to 0, which costs the parts' products as much as an issue.
    Activity work() const override {
        const double issues = plan_.total_issues();
        const double reach = 2.0 * plan_.multiplier.a_bits / accumulator_bits();
        Activity integer = pass_through(integer_multiplier().structure()).times(issues);
        integer.word_products *= (busy_issues() + products) / issues;
        return integer + pass_through(choice_of_pieces().structure()).times(issues / plan_.ways / 2) +
               pass_through(accumulator().structure()).times(issues * reach + products) +
               pass_through(way() + post_processor().structure());
    }

    std::vector<LogicPath> paths() const override {
        std::vector<LogicPath> paths =
            choice_of_pieces().then(integer_multiplier()).then(accumulator()).then(post_processor()).paths();
        // With fewer cycles than sums, which the RTL does not offer, those would share them.
        const PipelinedCircuit post = post_processor();
        if (plan_.post_cycles < post.stages()) {
            const LogicPath all = std::accumulate(post.paths().begin(), post.paths().end(), LogicPath());
            paths.push_back(all.per_stage(plan_.post_cycles));
        }
        // To book a pair takes two sums of cycles in series, and twice the later of two times.
        const double timer_bits = bit_length(4 * timing().latency);
        paths.push_back(
            (through_adder(timer_bits) + through_comparator(timer_bits) + through_gates(4)).times(2));
        return paths;
    }

    double stage_bits() const override { return longest_chain(paths()); }

    std::vector<RtlParameter> rtl_parameters() const override {
        const unsigned width = residues_.stored_bits();
        const unsigned shift = 2 * bits_ - divider_.dividend_bits();
        return {{"Width", width},
                {"Bits", bits_},
                {"Ways", plan_.ways},
                {"Stages", plan_.multiplier.stages},
                {"Parts", parts_},
                {"PostCycles", plan_.post_cycles},
                {"PieceBits", plan_.multiplier.a_bits},
                {"Shift", shift},
                {"OddBits", divider_.divisor_bits()},
                {"ReciprocalBits", divider_.reciprocal_bits()},
                {"Prime", residues_.prime(), width},
                {"Odd", divider_.odd_part(), width},
                {"Reciprocal", divider_.reciprocal(), width + 2}};
    }

private:
    /// Of the longest operand.
    unsigned pieces() const {
        return divide_up(std::max(divider_.dividend_bits(), divider_.reciprocal_bits()),
                         plan_.multiplier.a_bits);
    }
    double accumulator_bits() const { return divider_.dividend_bits() + divider_.reciprocal_bits(); }

    /// The issues of full, random pieces that would toggle as much. The last piece of an operand is not full,
    /// and a constant with few ones leaves most rows of the multiplier idle.
    double busy_issues() const {
        const auto busy_bits = [](const BigInt& constant) {
            return std::min(2.0 * ones_in(constant), 1.0 * bit_length(constant));
        };
        return (1.0 * bits_ * bits_ + divider_.dividend_bits() * busy_bits(divider_.reciprocal()) +
                divider_.reciprocal_bits() * busy_bits(divider_.odd_part())) /
               plan_.multiplier.a_bits / plan_.multiplier.b_bits;
    }

    // The parts of isovp_ffm2.sv and its modules. A way holds two operands, C, q₂ and the low bits of q₂·m.
    Structure way() const {
        return registers(4.0 * bits_ + divider_.reciprocal_bits() + divider_.divisor_bits()) +
               with_luts(gates(2 * post_bits()), 0);
    }
    double post_bits() const { return 2.0 * bits_ + divider_.divisor_bits(); }
    /// The ways' registers go through chains of multiplexers, to the integer multiplier and to the
    /// post-processor. Each link of a chain takes a LUT for each bit.
    PipelinedCircuit choice_of_pieces() const {
        const double operand_bits = 2.0 * bits_ + divider_.dividend_bits() + divider_.reciprocal_bits();
        const double luts = std::max(plan_.ways - 1.0, 0.5) * (operand_bits + post_bits());
        return {with_luts(multiplexers(plan_.ways * operand_bits), luts) +
                    multiplexers(2.0 * plan_.multiplier.a_bits, pieces()),
                through_gates(2) + fanning_out(4.0 * bits_) + through_gates(2 + plan_.ways) +
                    through_multiplexer(pieces()) + fanning_out(plan_.multiplier.a_bits)};
    }
    /// isovp_piece_multiplier.sv.
    PipelinedCircuit integer_multiplier() const {
        const auto [a_bits, b_bits, stages] = plan_.multiplier;
        const unsigned sum_stages = parts_ == 1 ? 0 : stages > 2 ? 2 : 1;
        const unsigned part_bits = a_bits / parts_;
        PipelinedCircuit circuit({}, sharing_among(parts_));
        circuit.then(pipelined_product({part_bits, part_bits}, stages - sum_stages, 1.0 / parts_)
                         .times(parts_ * parts_));
        // DSP blocks add the products only if no stage of delay lies between.
        const bool in_dsp_blocks = part_bits <= dsp_bits && stages - sum_stages <= 2;
        if (parts_ > 1) circuit.then(part_sum({a_bits, b_bits}, part_bits, sum_stages, in_dsp_blocks));
        return circuit;
    }
    PipelinedCircuit accumulator() const {
        const double bits = accumulator_bits();
        return PipelinedCircuit(
                   with_luts(multiplexers(bits) + gates(2 * bits), bits / 2),
                   through_gates(2) + fanning_out(2.0 * plan_.multiplier.a_bits) + through_gates(2))
            .then(wide_sum(bits));
    }
    /// The low bits of C pass by the first two sums.
    PipelinedCircuit post_processor() const {
        const double odd_bits = divider_.divisor_bits() + 2;
        const PipelinedCircuit choice(multiplexers(odd_bits), fanning_out(odd_bits) + through_gates(1));
        return wide_sum(odd_bits)
            .then(wide_sum_with_constant(odd_bits))
            .then(choice)
            .then(wide_sum(bits_))
            .then(wide_sum_with_constant(bits_))
            .beside(registers(bits_ + 2 * (bits_ - odd_bits)) + with_luts(multiplexers(bits_), bits_));
    }

    Residues residues_;
    unsigned bits_;
    unsigned parts_;  ///< the integer multiplier has this many sub-multipliers, squared
    bool minus_one_;
    BarrettDivider divider_;
    Plan plan_{};
};

}  // namespace

MultiplierKind ffm2_kind() {
    return {"ffm2",
            {{"ways", 1, 16, 2, "Operand pairs that are interleaved"},
             {"stages", 1, 64, 9, "Pipeline stages of the N x N multiplier"},
             {"parts", 1, 8, 4, "It is built from parts x parts sub-multipliers"},
             {"post_cycles", 1, 64, 7, "Cycles of the post-processor"}},
            construct<Ffm2>};
}

}  // namespace isovp
