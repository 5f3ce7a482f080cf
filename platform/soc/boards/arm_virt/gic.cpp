#include "platform/soc/boards/arm_virt/gic.h"

#include <algorithm>
#include <utility>

namespace isovp::arm_virt {
namespace {

enum GicOffset : std::uint64_t {
    gicd_ctlr = 0x000,
    gicd_typer = 0x004,
    gicd_iidr = 0x008,
    gicd_igroupr = 0x080,
    gicd_isenabler = 0x100,
    gicd_ispendr = 0x200,
    gicd_isactiver = 0x300,
    gicd_ipriorityr = 0x400,
    gicd_icfgr = 0xc00,
    gicd_sgir = 0xf00,
    gicd_cpendsgir = 0xf10,
    gicd_spendsgir = 0xf20,
    gicd_pidr4 = 0xfd0,
    gicd_end = 0x1000,
    gicc_ctlr = 0x10000,
    gicc_pmr = 0x10004,
    gicc_bpr = 0x10008,
    gicc_iar = 0x1000c,
    gicc_eoir = 0x10010,
    gicc_rpr = 0x10014,
    gicc_hppir = 0x10018,
    gicc_abpr = 0x1001c,
    gicc_apr = 0x100d0,
    gicc_nsapr = 0x100e0,
    gicc_nsapr_end = 0x100f0,
    gicc_iidr = 0x100fc,
    gicc_dir = 0x11000,
};

/// Of GICC_CTLR. GICD_CTLR has the first two.
enum GicControl : std::uint32_t {
    enables_group_0 = 1,
    enables_group_1 = 2,
    acknowledges_group_1 = 4,   // AckCtl
    group_0_is_fiq = 8,         // FIQEn
    common_binary_point = 16,   // CBPR
    deactivates_apart = 0x200,  // EOImode
};
constexpr std::uint32_t both_groups = enables_group_0 | enables_group_1;
constexpr std::uint32_t cpu_control_bits = 0x21f;

/// A bank has a bit for each interrupt. Most kinds of bit have a bank that sets it, and then one that clears
/// it.
constexpr std::uint64_t bank_bytes = 0x80;
constexpr unsigned software_interrupts = 16;
constexpr unsigned id_bits = 0x3ff;
constexpr unsigned of_other_group = 1022;
constexpr unsigned spurious = 1023;
constexpr unsigned idle_priority = 0x100;

constexpr std::uint32_t implemented_by_arm = 0x43b;
constexpr std::uint32_t gic_version = 2;
constexpr std::array<std::uint8_t, 12> gic_identity = {4,    0, 0,    0,    0x90, 0xb4,
                                                       0x2b, 0, 0x0d, 0xf0, 0x05, 0xb1};

}  // namespace

void Gic::reset() {
    state_ = {};
    for (unsigned id = 0; id < software_interrupts; ++id)
        state_.interrupts[id].enabled = state_.interrupts[id].edge_triggered = true;
    list_interrupts();
}

void Gic::list_interrupts() {
    candidates_.clear();
    edge_lines_.clear();
    for (unsigned id = 0; id < interrupt_count; ++id) {
        const Interrupt& interrupt = state_.interrupts[id];
        if (interrupt.enabled && (interrupt.latched || lines_[id])) candidates_.push_back(id);
        if (interrupt.edge_triggered && lines_[id]) edge_lines_.push_back(id);
    }
    if (!edge_lines_.empty() && on_first_edge_trigger) std::exchange(on_first_edge_trigger, nullptr)();
}

void Gic::find_edges(Picoseconds time) {
    for (const unsigned id : edge_lines_) {
        Interrupt& interrupt = state_.interrupts[id];
        const bool is_high = lines_[id](time) <= time;
        if (!std::exchange(interrupt.was_high, is_high) && is_high) interrupt.latched = true;
    }
}

Picoseconds Gic::pending_from(unsigned id, Picoseconds time) const {
    const Interrupt& interrupt = state_.interrupts[id];
    if (interrupt.latched) return time;
    return !lines_[id] || (interrupt.edge_triggered && interrupt.was_high) ? never : lines_[id](time);
}

unsigned Gic::running_priority() const {
    const auto& [group_0, group_1] = state_.active_priorities;
    for (unsigned i = 0; i < group_0.size(); ++i) {
        const std::uint32_t active = group_0[i] | group_1[i];
        if (active != 0) return 2 * (32 * i + __builtin_ctz(active));
    }
    return idle_priority;
}

/// What the CPU gets while this is the most urgent interrupt.
Gic::Signal Gic::signal_of(unsigned id) const {
    const Interrupt& interrupt = state_.interrupts[id];
    const std::uint32_t group = interrupt.in_group_1 ? enables_group_1 : enables_group_0;
    if ((state_.distributor_control & state_.cpu_control & group) == 0 || interrupt.active ||
        interrupt.priority >= std::min<unsigned>(state_.priority_mask, running_priority()))
        return Signal::none;
    return !interrupt.in_group_1 && (state_.cpu_control & group_0_is_fiq) != 0 ? Signal::fiq : Signal::irq;
}

unsigned Gic::most_urgent(Picoseconds time) const {
    if ((state_.distributor_control & both_groups) == 0 || (state_.cpu_control & both_groups) == 0)
        return spurious;
    unsigned best = spurious;
    unsigned bound = state_.priority_mask;
    for (const unsigned id : candidates_) {
        const Interrupt& interrupt = state_.interrupts[id];
        if (interrupt.active || interrupt.priority >= bound || pending_from(id, time) > time) continue;
        best = id;
        bound = interrupt.priority;
    }
    return best;
}

Picoseconds Gic::signal_from(Signal signal, Picoseconds time) {
    find_edges(time);
    Picoseconds first = never;
    for (const unsigned id : candidates_) {
        if (signal_of(id) != signal) continue;
        const Picoseconds from = pending_from(id, time);
        if (from > time || signal_of(most_urgent(time)) == signal) first = std::min(first, from);
    }
    return first;
}

/// The number that GICC_HPPIR shows.
unsigned Gic::offered_id() const {
    const unsigned id = most_urgent(now());
    const bool is_withheld = id != spurious && state_.interrupts[id].in_group_1 &&
                             (state_.cpu_control & acknowledges_group_1) == 0;
    return is_withheld ? of_other_group : id;
}

unsigned Gic::acknowledge() {
    const unsigned id = offered_id();
    if (id >= interrupt_count) return id;
    Interrupt& interrupt = state_.interrupts[id];
    if (interrupt.priority >= running_priority()) return spurious;
    // Only the bits above the binary point decide on preemption.
    const bool has_own_point = interrupt.in_group_1 && (state_.cpu_control & common_binary_point) == 0;
    const unsigned ignored_bits = has_own_point ? state_.binary_point[1] : state_.binary_point[0] + 1;
    const unsigned level = (interrupt.priority >> ignored_bits << ignored_bits) / 2;
    state_.active_priorities[interrupt.in_group_1 ? 1 : 0][level / 32] |= 1U << level % 32;
    interrupt.active = true;
    interrupt.latched = false;
    return id;
}

void Gic::end_interrupt(unsigned id) {
    if (id >= interrupt_count || running_priority() == idle_priority) return;
    Interrupt& interrupt = state_.interrupts[id];
    auto& levels = state_.active_priorities[interrupt.in_group_1 ? 1 : 0];
    auto* const highest =
        std::find_if(levels.begin(), levels.end(), [](std::uint32_t word) { return word != 0; });
    if (highest != levels.end()) *highest &= *highest - 1;
    if ((state_.cpu_control & deactivates_apart) == 0) interrupt.active = false;
}

std::uint8_t Gic::read_distributor(std::uint64_t offset) const {
    const auto fields = [&](std::uint64_t first, unsigned count, auto field_of) {
        unsigned value = 0;
        for (unsigned i = 0; i < count && first + i < interrupt_count; ++i)
            value |= field_of(first + i) << (i * 8 / count);
        return value;
    };
    const auto& interrupts = state_.interrupts;
    if (offset < gicd_igroupr) {
        const std::array<std::uint32_t, 3> words = {state_.distributor_control, interrupt_count / 32 - 1,
                                                    implemented_by_arm};
        return offset / 4 < words.size() ? words[offset / 4] >> 8 * (offset % 4) : 0;
    }
    if (offset < gicd_ipriorityr) {
        return fields(8 * (offset % bank_bytes), 8, [&](unsigned id) {
            if (offset < gicd_ispendr)
                return offset < gicd_isenabler ? interrupts[id].in_group_1 : interrupts[id].enabled;
            return offset < gicd_isactiver ? pending_from(id, now()) <= now() : interrupts[id].active;
        });
    }
    // With one CPU, the targets that follow the priorities read as 0.
    if (offset < gicd_icfgr)
        return fields(offset - gicd_ipriorityr, 1, [&](unsigned id) { return interrupts[id].priority; });
    if (offset < gicd_sgir)
        return fields(4 * (offset - gicd_icfgr), 4,
                      [&](unsigned id) { return interrupts[id].edge_triggered ? 2 : 0; });
    if (offset >= gicd_cpendsgir && offset < gicd_spendsgir + software_interrupts)
        return interrupts[offset % software_interrupts].latched ? 1 : 0;
    return offset >= gicd_pidr4 && offset % 4 == 0 ? gic_identity[(offset - gicd_pidr4) / 4] : 0;
}

// The interrupts that software generates are always enabled and edge-triggered, and have registers of their
// own that make them pending.
void Gic::write_distributor(std::uint64_t offset, std::uint8_t value) {
    auto& interrupts = state_.interrupts;
    if (offset == gicd_ctlr) {
        state_.distributor_control = value & both_groups;
    } else if (offset >= gicd_igroupr && offset < gicd_ipriorityr) {
        const unsigned first = 8 * (offset % bank_bytes);
        for (unsigned id = first; id < std::min(first + 8, interrupt_count); ++id) {
            const bool bit = (value >> id % 8 & 1) != 0;
            const bool sets = (offset & bank_bytes) == 0;
            if (offset < gicd_isenabler) {
                interrupts[id].in_group_1 = bit;
            } else if (bit && offset >= gicd_isactiver) {
                interrupts[id].active = sets;
            } else if (bit && id >= software_interrupts) {
                (offset < gicd_ispendr ? interrupts[id].enabled : interrupts[id].latched) = sets;
            }
        }
    } else if (offset >= gicd_ipriorityr && offset < gicd_ipriorityr + interrupt_count) {
        interrupts[offset - gicd_ipriorityr].priority = value;
    } else if (offset >= gicd_icfgr + software_interrupts / 4 && offset < gicd_icfgr + interrupt_count / 4) {
        for (unsigned i = 0; i < 4; ++i) {
            const unsigned id = 4 * (offset - gicd_icfgr) + i;
            interrupts[id].edge_triggered = (value >> 2 * i & 2) != 0;
            interrupts[id].was_high = lines_[id] && lines_[id](now()) <= now();
        }
    } else if (offset >= gicd_cpendsgir && offset < gicd_spendsgir + software_interrupts &&
               (value & 1) != 0) {
        interrupts[offset % software_interrupts].latched = offset >= gicd_spendsgir;
    }
}

void Gic::send_software_interrupt(std::uint32_t request) {
    enum Targets { listed, the_others };
    const unsigned targets = request >> 24 & 3;
    const bool lists_this_cpu = (request >> 16 & 1) != 0;
    if (targets == listed ? lists_this_cpu : targets != the_others)
        state_.interrupts[request % software_interrupts].latched = true;
}

std::uint32_t Gic::read_interface(std::uint64_t offset, bool for_debugger) {
    if (offset >= gicc_apr && offset < gicc_nsapr_end)
        return state_.active_priorities[offset >= gicc_nsapr ? 1 : 0][offset / 4 % 4];
    switch (offset) {
        case gicc_ctlr: return state_.cpu_control;
        case gicc_pmr: return state_.priority_mask;
        case gicc_bpr: return state_.binary_point[0];
        case gicc_abpr: return state_.binary_point[1];
        case gicc_iar: return for_debugger ? offered_id() : acknowledge();
        case gicc_hppir: return offered_id();
        case gicc_rpr: return std::min(running_priority(), idle_priority - 1);
        case gicc_iidr: return gic_version << 16 | implemented_by_arm;
        default: return 0;
    }
}

void Gic::write_interface(std::uint64_t offset, std::uint32_t value) {
    const unsigned id = value & id_bits;
    if (offset >= gicc_apr && offset < gicc_nsapr_end)
        state_.active_priorities[offset >= gicc_nsapr ? 1 : 0][offset / 4 % 4] = value;
    switch (offset) {
        case gicc_ctlr: state_.cpu_control = value & cpu_control_bits; break;
        case gicc_pmr: state_.priority_mask = value; break;
        case gicc_bpr: state_.binary_point[0] = value & 7; break;
        case gicc_abpr: state_.binary_point[1] = std::max(value & 7, 1U); break;
        case gicc_eoir: end_interrupt(id); break;
        case gicc_dir:
            if (id < interrupt_count && (state_.cpu_control & deactivates_apart) != 0)
                state_.interrupts[id].active = false;
            break;
        default: break;
    }
}

// The distributor is made of bytes, but for GICD_SGIR.
bool Gic::transfer(tlm::tlm_generic_payload& payload, bool for_debugger) {
    const std::uint64_t offset = payload.get_address();
    const unsigned size = payload.get_data_length();
    unsigned char* data = payload.get_data_ptr();
    if ((size != 1 && size != 2 && size != 4) || offset % size != 0) return false;
    find_edges(now());
    if (payload.is_read() && offset < gicd_end) {
        for (unsigned i = 0; i < size; ++i) data[i] = read_distributor(offset + i);
    } else if (payload.is_read()) {
        const std::uint32_t value = read_interface(offset, for_debugger);
        std::memcpy(data, &value, size);
    } else if (payload.is_write()) {
        std::uint32_t value = 0;
        std::memcpy(&value, data, size);
        if (offset >= gicd_end) {
            write_interface(offset, value);
            return true;
        }
        if (offset == gicd_sgir && size == 4) send_software_interrupt(value);
        for (unsigned i = 0; i < size; ++i) write_distributor(offset + i, data[i]);
        list_interrupts();
    }
    return true;
}

}  // namespace isovp::arm_virt
