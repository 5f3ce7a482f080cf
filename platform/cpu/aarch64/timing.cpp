// Schedules a block on a Cortex-A72, out of order, with perfect caches and perfect branch prediction.
//
// Three instructions enter the window in each cycle. Each starts as soon as its operands are ready and a pipe
// of its kind is free. docs/arm.md has the costs, with their sources.
#include <algorithm>

#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {
namespace {

constexpr std::size_t dispatch_width = 3;
constexpr std::size_t window_entries = 128;

enum Pipe : unsigned {
    branch_pipe = 1,
    integer_pipes = 2 | 4,
    multiplier_pipe = 8,
    load_pipe = 16,
    store_pipe = 32,
    first_vector_pipe = 64,
    vector_pipes = 64 | 128
};

struct Cost {
    unsigned pipes;  ///< it needs any one of them
    Cycles latency;
    Cycles interval = 1;  ///< for which it keeps that pipe
};

Cost cost_of(const Op& op, const Dataflow& flow) {
    const std::string_view syntax = op.operation->syntax;
    const unsigned bytes = flow.parts.empty() ? 0 : flow.parts.back().offset + flow.parts.back().size;
    switch (op.kind) {
        case K::load:
        case K::narrow_load: return {load_pipe, uses_vector_registers(flow) ? 5U : 4U, (bytes + 15) / 16};
        case K::store: return {store_pipe, 1, (bytes + 7) / 8};
        case K::multiply: return op.q != 0 ? Cost{multiplier_pipe, 5, 3} : Cost{multiplier_pipe, 3};
        case K::multiply_high: return {multiplier_pipe, 6, 4};
        case K::divide: return op.q != 0 ? Cost{multiplier_pipe, 20, 20} : Cost{multiplier_pipe, 12, 12};
        case K::branch:
        case K::jump: return {branch_pipe, 1};
        case K::vector: return {vector_pipes, 3};
        case K::vector_multiply:
            return {first_vector_pipe, 5, op.q != 0 && syntax.find("$2") == std::string_view::npos ? 2U : 1U};
        case K::floating_point:
            return (op.operation->traits & long_division) != 0 ? Cost{first_vector_pipe, 18, 16}
                                                               : Cost{vector_pipes, 4};
        default:
            return op.k != 0 && syntax.find("$o") != std::string_view::npos &&
                           syntax.find("$s") != std::string_view::npos
                       ? Cost{multiplier_pipe, 2}
                       : Cost{integer_pipes, 1};
    }
}

class Pipes {
public:
    /// Books the first free time from `ready` on, and returns its cycle.
    Cycles book(const Cost& cost, Cycles ready) {
        for (Cycles start = ready;; ++start) {
            busy_.resize(std::max<std::size_t>(busy_.size(), start + cost.interval));
            unsigned free = cost.pipes;
            for (Cycles i = 0; i < cost.interval; ++i) free &= ~busy_[start + i];
            if (free == 0) continue;
            for (Cycles i = 0; i < cost.interval; ++i) busy_[start + i] |= free & (0 - free);
            return start;
        }
    }

private:
    std::vector<unsigned> busy_;  ///< for each cycle, a bit for each pipe
};

}  // namespace

// A block ends when its last instruction has left its pipe. The latencies that remain overlap the next block.
Cycles schedule(std::vector<Op>& ops, const std::vector<Dataflow>& flows) {
    Pipes pipes;
    std::array<Cycles, arm::overflow_flag + 1> ready_at{};
    // A product forwards its sum to the next product early.
    std::array<Cycles, arm::overflow_flag + 1> accumulates_at{};
    std::vector<Cycles> dispatched;
    std::vector<Cycles> retired;
    Cycles end = 0;
    for (std::size_t i = 0; i < ops.size(); ++i) {
        Op& op = ops[i];
        const Dataflow& flow = flows[i];
        Cycles ready = i == 0 ? 0 : dispatched.back();
        if (i >= dispatch_width) ready = std::max(ready, dispatched[i - dispatch_width] + 1);
        if (i >= window_entries) ready = std::max(ready, retired[i - window_entries]);
        dispatched.push_back(ready);

        for (const RegisterNumber number : flow.addressing) ready = std::max(ready, ready_at[number]);
        if (flow.written_back != no_register) ready_at[flow.written_back] = ready + 1;
        for (const RegisterNumber number : flow.steering) ready = std::max(ready, ready_at[number]);
        const bool is_product = op.kind == K::vector_multiply;
        for (const RegisterNumber number : flow.sources) {
            const bool is_sum =
                is_product && std::count(flow.destinations.begin(), flow.destinations.end(), number) != 0;
            ready = std::max(ready, (is_sum ? accumulates_at : ready_at)[number]);
        }
        for (const Dataflow::Part& part : flow.parts) {
            if (op.kind == K::store && part.number != no_register)
                ready = std::max(ready, ready_at[part.number]);
        }

        const Cost cost = cost_of(op, flow);
        const Cycles start = pipes.book(cost, ready);
        const auto write = [&](RegisterNumber number) {
            ready_at[number] = start + cost.latency;
            accumulates_at[number] = start + (is_product ? 1 : cost.latency);
        };
        for (const RegisterNumber number : flow.destinations) write(number);
        for (const Dataflow::Part& part : flow.parts) {
            if (op.kind != K::store && part.number != no_register) write(part.number);
        }
        retired.push_back(std::max(i == 0 ? 0 : retired.back(), start + cost.latency));
        op.cycles_before = std::max(start, end == 0 ? 0 : end - 1);
        end = std::max(end, start + cost.interval);
    }
    return end;
}

}  // namespace isovp::aarch64
