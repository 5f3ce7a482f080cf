// Cycles and energy by instruction, call and coprocessor routine, written in callgrind's format.
#pragma once

#include <unordered_map>

#include "platform/cpu/engine/core.h"
#include "platform/firmware/symbols.h"
#include "platform/host/output_file.h"
#include "platform/run/instrument.h"

namespace isovp {

class Profiler final : public Instrument, private InstructionObserver {
public:
    explicit Profiler(OutputFile& file) : file_(file) {}

    void attach(RunView& run) override;
    void finish(Report& report) override;

private:
    struct Cost {
        Cycles cycles = 0;
        std::uint64_t instructions = 0;
        double energy_j = 0;
        std::uint64_t calls = 0;
    };

    /// From the instruction that calls to the start of what it calls.
    using Edge = std::pair<std::uint64_t, std::uint64_t>;

    struct OpenCall {
        Edge edge;
        std::uint64_t return_to;  ///< for a tail call, that of its caller
        bool is_tail_call;
        Cost start;
    };

    void before(const Instruction& instruction, Cycles now) override;
    void trapped(const TrapEvent& trap) override { trap_pc_ = trap.pc; }
    double vector_energy_j(const Instruction& instruction) const;
    void charge_last(Cycles now);
    void follow_jump(std::uint64_t to);
    void close_calls(std::size_t depth);
    void add_command(std::uint32_t number, Cycles cycles);
    std::string name_at(std::uint64_t pc) const;
    std::string callgrind_text(const Report& report) const;
    std::vector<FunctionCost> by_function() const;

    OutputFile& file_;
    RunView* run_ = nullptr;
    std::optional<Symbols> symbols_;
    std::array<double, instruction_class_count> class_energy_j_{};

    /// Of the vector unit, for each of the things that it counts.
    struct VectorPrices {
        double multiply_add_j;
        double alu_j;
        double memory_word_j;
        double register_word_j;
    };
    std::optional<VectorPrices> vector_prices_;

    Instruction last_{};
    double last_energy_j_ = 0;
    Effects::Transfer last_transfer_ = Effects::Transfer::none;  ///< of the last jump
    Cost* last_cost_ = nullptr;
    std::optional<std::uint64_t> trap_pc_;
    Cost total_;
    std::unordered_map<std::uint64_t, Cost> by_address_;
    std::map<Edge, Cost> by_edge_;  ///< with all that the calls did
    std::vector<OpenCall> open_;

    Cost commands_total_;
    std::map<std::uint32_t, Cost> by_command_;
};

}  // namespace isovp
