#include "platform/firmware/arithmetic/riscv/straight_code.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>

namespace isovp::riscv {
namespace {

/// a0 to a2 hold the arguments, and a3 the constants' address. Those from s0 on must be saved.
constexpr std::array<std::string_view, 23> registers = {"a4", "a5", "a6", "a7", "t0", "t1",  "t2", "t3",
                                                        "t4", "t5", "t6", "s0", "s1", "s2",  "s3", "s4",
                                                        "s5", "s6", "s7", "s8", "s9", "s10", "s11"};
constexpr std::size_t first_saved = 11;

/// Instructions are reordered for the RV64 core, which goes on executing while a product is under way. The
/// RV32 core waits for each product, so its code keeps the given order.
constexpr unsigned product_cycles = 10;
constexpr std::size_t look_ahead = 96;

}  // namespace

std::string StraightCode::access(char load_or_store) const {
    return {load_or_store, xlen_ == 64 ? 'd' : 'w'};
}

StraightCode::Value StraightCode::emit(std::string pattern, Value a, Value b, Kind kind) {
    operations_.push_back({std::move(pattern), a, b, kind});
    return {static_cast<unsigned>(operations_.size() - 1)};
}

StraightCode::Value StraightCode::on_demand(std::string pattern) {
    const Value value = emit(std::move(pattern));
    operations_.back().on_demand = true;
    return value;
}

StraightCode::Value StraightCode::operand(unsigned argument, unsigned word) {
    return on_demand(fmt::format("{} {{0}}, {}(a{})", access('l'), word * xlen_ / 8, argument));
}

StraightCode::Value StraightCode::constant(const BigInt& value) {
    constexpr unsigned largest_immediate = 2047;
    if (value == 0) return {};
    Value& known = constants_[value];
    if (!known.is_zero()) return known;
    if (value <= largest_immediate) return known = on_demand("li {0}, " + value.get_str());
    table_.push_back(value);
    return known = operand(3, table_.size() - 1);
}

void StraightCode::result(unsigned word, Value value) {
    emit(fmt::format("{} {{1}}, {}(a0)", access('s'), word * xlen_ / 8), value, {}, Kind::ordered);
}

std::vector<unsigned> StraightCode::schedule() const {
    constexpr unsigned later = ~0U;
    std::vector<unsigned> ready(operations_.size());
    std::deque<unsigned> waiting;
    std::vector<bool> needed(operations_.size());
    for (unsigned id = operations_.size(); --id != 0;) {
        const Operation& operation = operations_[id];
        if (operation.on_demand || (!needed[id] && operation.kind != Kind::ordered)) continue;
        needed[operation.a.id] = needed[operation.b.id] = true;
        waiting.push_front(id);
        ready[id] = later;
    }
    std::vector<unsigned> order;
    for (unsigned now = 0, multiplier_free = 0; !waiting.empty(); ++now) {
        const auto rank = [&](unsigned id) {
            const Operation& operation = operations_[id];
            const bool product = operation.kind == Kind::product;
            const bool blocked = operation.kind == Kind::ordered && id != waiting.front();
            return std::pair(std::max({blocked ? later : now, ready[operation.a.id], ready[operation.b.id],
                                       product ? multiplier_free : 0}),
                             !product);
        };
        const auto end = waiting.begin() + std::min(waiting.size(), xlen_ == 64 ? look_ahead : 1);
        const auto best =
            std::min_element(waiting.begin(), end, [&](unsigned a, unsigned b) { return rank(a) < rank(b); });
        now = rank(*best).first;
        const bool product = operations_[*best].kind == Kind::product;
        ready[*best] = now + (product ? product_cycles : 1);
        if (product) multiplier_free = ready[*best];
        order.push_back(*best);
        waiting.erase(best);
    }
    return order;
}

/// Evicts the value whose next use is furthest away.
class StraightCode::Allocator {
public:
    Allocator(const StraightCode& code, const std::vector<unsigned>& order)
        : code_(code), uses_(code.operations_.size()), places_(code.operations_.size()) {
        for (std::size_t time = order.size(); time-- > 0;) {
            for (const Value source : {code.operations_[order[time]].a, code.operations_[order[time]].b})
                uses_[source.id].push_back(time);
        }
        for (const unsigned id : order) {
            const Operation& operation = code.operations_[id];
            const std::string_view a = fetch(operation.a);
            const std::string_view b = fetch(operation.b);
            uses_[operation.a.id].pop_back();
            uses_[operation.b.id].pop_back();
            line(fmt::format(fmt::runtime(operation.pattern), uses_[id].empty() ? "zero" : take(id), a, b));
        }
    }

    std::string body;
    std::size_t registers_used = 0;
    unsigned stack_words = 0;

private:
    void line(const std::string& text) { body += "    " + text + "\n"; }

    std::string on_stack(char load_or_store, std::string_view name, unsigned place) const {
        return fmt::format("{} {}, {}(sp)", code_.access(load_or_store), name, place * code_.xlen_ / 8);
    }

    std::string_view take(unsigned id) {
        const auto next_use = [&](unsigned held) {
            return held == 0 || uses_[held].empty() ? ~std::size_t{0} : uses_[held].back();
        };
        auto* const home = std::max_element(
            held_.begin(), held_.end(), [&](unsigned a, unsigned b) { return next_use(a) < next_use(b); });
        const std::size_t number = home - held_.begin();
        if (next_use(*home) != next_use(0) && !code_.operations_[*home].on_demand && !places_[*home]) {
            const auto free = std::find_if(stack_.begin(), stack_.end(),
                                           [&](unsigned held) { return uses_[held].empty(); });
            const unsigned place = free - stack_.begin();
            (free == stack_.end() ? stack_.emplace_back() : *free) = *home;
            places_[*home] = place;
            stack_words = stack_.size();
            line(on_stack('s', registers[number], place));
        }
        *home = id;
        registers_used = std::max(registers_used, number + 1);
        return registers[number];
    }

    std::string_view fetch(Value value) {
        if (value.is_zero()) return "zero";
        const auto* home = std::find(held_.begin(), held_.end(), value.id);
        if (home != held_.end()) return registers[home - held_.begin()];
        const std::string_view name = take(value.id);
        const std::optional<unsigned>& place = places_[value.id];
        line(place ? on_stack('l', name, *place)
                   : fmt::format(fmt::runtime(code_.operations_[value.id].pattern), name));
        return name;
    }

    const StraightCode& code_;
    std::vector<std::vector<std::size_t>> uses_;  ///< of each value; the next is the last
    std::vector<std::optional<unsigned>> places_;
    std::array<unsigned, registers.size()> held_{};
    std::vector<unsigned> stack_;
};

std::string StraightCode::text(const std::string& name) const {
    const Allocator allocated(*this, schedule());
    const std::size_t saved = std::max(allocated.registers_used, first_saved) - first_saved;
    const std::size_t frame = divide_up<std::size_t>((allocated.stack_words + saved) * xlen_ / 8, 16) * 16;
    const auto each_saved = [&](char load_or_store) {
        std::string lines;
        for (std::size_t i = 0; i < saved; ++i)
            lines += fmt::format("    {} s{}, {}(sp)\n", access(load_or_store), i,
                                 (allocated.stack_words + i) * xlen_ / 8);
        return lines;
    };
    std::string text = fmt::format(
        "\n    .section .text.{0}, \"ax\"\n    .global {0}\n    .type {0}, @function\n{0}:\n    "
        ".cfi_startproc\n",
        name);
    if (frame != 0)
        text +=
            fmt::format("    addi sp, sp, -{0}\n    .cfi_def_cfa_offset {0}\n{1}", frame, each_saved('s'));
    if (!table_.empty()) text += "    lla a3, 1f\n";
    text += allocated.body;
    if (frame != 0)
        text += fmt::format("{}    addi sp, sp, {}\n    .cfi_def_cfa_offset 0\n", each_saved('l'), frame);
    text += fmt::format(
        "    ret\n    .cfi_endproc\n    .size {0}, . - {0}\n    .section .rodata.{0}\n    .balign 8\n1:\n",
        name);
    for (const BigInt& word : table_) text += fmt::format("    .{}byte {}\n", xlen_ / 8, to_hex(word));
    return text;
}

}  // namespace isovp::riscv
