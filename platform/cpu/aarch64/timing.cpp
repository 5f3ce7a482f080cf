#include "platform/cpu/aarch64/timing.h"

#include <algorithm>

#include "platform/cpu/aarch64/cortex_a72.h"

namespace isovp::cpu::aarch64 {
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

Schedule::Cost cost_of(Unit unit, const Fields& f, unsigned bytes) {
    using Cost = Schedule::Cost;
    switch (unit) {
        case Unit::shifted_sum: return f.amount != 0 ? Cost{multiplier_pipe, 2} : Cost{integer_pipes, 1};
        case Unit::multiply: return f.datasize == 64 ? Cost{multiplier_pipe, 5, 3} : Cost{multiplier_pipe, 3};
        case Unit::long_multiply: return {multiplier_pipe, 3};
        case Unit::multiply_high: return {multiplier_pipe, 6, 4};
        case Unit::divide:
            return f.datasize == 64 ? Cost{multiplier_pipe, 20, 20} : Cost{multiplier_pipe, 12, 12};
        case Unit::load:
        case Unit::narrow_load: return {load_pipe, f.V != 0 ? 5U : 4U, (bytes + 15) / 16};
        case Unit::store: return {store_pipe, 1, (bytes + 7) / 8};
        case Unit::branch:
        case Unit::jump: return {branch_pipe, 1};
        case Unit::vector: return {vector_pipes, 3};
        case Unit::vector_multiply: return {first_vector_pipe, 5, f.elements * f.esize == 128 ? 2U : 1U};
        case Unit::floating_point: return {vector_pipes, 4};
        case Unit::float_divide: return {first_vector_pipe, 18, 16};
        default: return {integer_pipes, 1};
    }
}

/// No instruction waits for a system register.
bool is_renamed(Cell cell) { return cell < fpsr || cells::is_flag(cell); }

bool contains(const Cells& list, Cell cell) {
    return std::find(list.begin(), list.end(), cell) != list.end();
}

}  // namespace

InstructionClass class_of(Unit unit) {
    using K = InstructionClass;
    switch (unit) {
        case Unit::multiply:
        case Unit::long_multiply: return K::multiply;
        case Unit::multiply_high: return K::multiply_high;
        case Unit::divide: return K::divide;
        case Unit::load: return K::load;
        case Unit::narrow_load: return K::narrow_load;
        case Unit::store: return K::store;
        case Unit::branch: return K::branch;
        case Unit::jump: return K::jump;
        case Unit::system: return K::system;
        case Unit::vector: return K::vector;
        case Unit::vector_multiply: return K::vector_multiply;
        case Unit::floating_point:
        case Unit::float_divide: return K::floating_point;
        default: return K::integer;
    }
}

/// The cycle in which the next instruction enters the window.
Cycles Schedule::dispatch() {
    const std::size_t place = dispatched_.size();
    Cycles cycle = place == 0 ? 0 : dispatched_.back();
    if (place >= dispatch_width) cycle = std::max(cycle, dispatched_[place - dispatch_width] + 1);
    if (place >= window_entries) cycle = std::max(cycle, retired_[place - window_entries]);
    return dispatched_.emplace_back(cycle);
}

/// Books the first free time from `ready` on, and returns its cycle.
Cycles Schedule::book(const Cost& cost, Cycles ready) {
    for (Cycles start = ready;; ++start) {
        busy_.resize(std::max<std::size_t>(busy_.size(), start + cost.interval));
        unsigned free = cost.pipes;
        for (Cycles i = 0; i < cost.interval; ++i) free &= ~busy_[start + i];
        if (free == 0) continue;
        for (Cycles i = 0; i < cost.interval; ++i) busy_[start + i] |= free & (0 - free);
        return start;
    }
}

Cycles Schedule::add(Unit unit, const Fields& fields, const Operands& operands) {
    const bool is_product = unit == Unit::vector_multiply;
    Cycles ready = dispatch();
    Cycles address_ready = ready;
    for (const Cell cell : operands.read) {
        if (!is_renamed(cell)) continue;
        const bool is_sum = is_product && contains(operands.computed, cell);
        const Cycles arrival = is_sum ? arrivals_[cell].as_sum : arrivals_[cell].ready;
        ready = std::max(ready, arrival);
        if (contains(operands.addressing, cell) || (cell <= sp && !contains(operands.stored, cell)))
            address_ready = std::max(address_ready, arrival);
    }

    const Cost cost = cost_of(unit, fields, std::max(operands.bytes, 1U));
    const Cycles start = book(cost, ready);
    for (const Cells* written : {&operands.computed, &operands.loaded}) {
        for (const Cell cell : *written) {
            if (!is_renamed(cell)) continue;
            const bool is_base = fields.writes_back() && cell == fields.Rn;
            arrivals_[cell].ready = is_base ? address_ready + 1 : start + cost.latency;
            arrivals_[cell].as_sum = is_product ? start + 1 : arrivals_[cell].ready;
        }
    }
    retired_.push_back(std::max(retired_.empty() ? 0 : retired_.back(), start + cost.latency));
    const Cycles before = std::max(start, end_ == 0 ? 0 : end_ - 1);
    end_ = std::max(end_, start + cost.interval);
    return before;
}

}  // namespace isovp::cpu::aarch64
