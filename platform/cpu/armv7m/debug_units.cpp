#include "platform/cpu/armv7m/debug_units.h"

#include <algorithm>
#include <array>

#include "ip/core/address_range.h"

namespace isovp::cpu::armv7m {
namespace {

enum DebugAddress : std::uint32_t {
    itm_ter = 0xe0000e00,
    itm_tpr = 0xe0000e40,
    itm_tcr = 0xe0000e80,
    dwt_ctrl = 0xe0001000,
    dwt_cyccnt = 0xe0001004,
    tpiu_cspsr = 0xe0040004,
    tpiu_acpr = 0xe0040010,
    tpiu_sppr = 0xe00400f0,
    tpiu_ffcr = 0xe0040304,
};

constexpr AddressRange stimulus_ports{"ITM_STIM", 0xe0000000, 0x80};
constexpr AddressRange profiling_counters{"DWT_CPICNT to DWT_FOLDCNT", 0xe0001008, 0x14};
constexpr AddressRange watchpoints{"DWT_COMP, DWT_MASK and DWT_FUNCTION", 0xe0001020, 0x40};
constexpr AddressRange flash_patches{"FP_COMP", 0xe0002008, 0x20};

/// What is not modelled in these reads as 0.
constexpr std::array<AddressRange, 3> debug_ranges = {{{"ITM, DWT and FPB", 0xe0000000, 0x3000},
                                                       {"TPIU and ETM", 0xe0040000, 0x2000},
                                                       {"ROM table", 0xe00ff000, 0x1000}}};

/// They only shape what goes to the trace pins.
constexpr std::array<std::uint32_t, 7> trace_settings = {itm_ter,   itm_tpr,   itm_tcr,  tpiu_cspsr,
                                                         tpiu_acpr, tpiu_sppr, tpiu_ffcr};

constexpr std::uint32_t itm_busy = 1U << 23;
constexpr std::uint32_t trace_enable = 1U << 24;  ///< DEMCR.TRCENA

/// In DWT_CTRL: NUMCOMP is 0, and NOTRCPKT, NOEXTTRIG and NOPRFCNT are set.
constexpr std::uint32_t dwt_features = 0x0d000000;

}  // namespace

std::uint32_t DebugUnits::cycle_count(Cycles now) const {
    return counted_ + (counts_cycles_ && (debug_control_ & trace_enable) != 0 ? now - counted_at_ : 0);
}

std::optional<std::uint32_t> DebugUnits::read(std::uint32_t address, Cycles now) const {
    if (address == dwt_cyccnt) return cycle_count(now);
    if (address == dwt_ctrl) return dwt_features | bit_if(counts_cycles_, 0);
    if (address == demcr) return debug_control_;
    if (stimulus_ports.contains(address)) return 1;  // there is room for more
    if (const auto setting = trace_settings_.find(address); setting != trace_settings_.end())
        return setting->second;
    const auto has_it = [address](const AddressRange& range) { return range.contains(address); };
    return std::any_of(debug_ranges.begin(), debug_ranges.end(), has_it) ? std::optional(0U) : std::nullopt;
}

// DEMCR's vector catches halt only a core that a probe has taken over.
void DebugUnits::write(const RegisterWrite& write, Cycles now) {
    counted_ = cycle_count(now);
    counted_at_ = now;
    if (write.address == dwt_cyccnt) write.into(counted_);
    if (write.address == dwt_ctrl && write.reaches(0)) counts_cycles_ = write.bit(0);
    if (write.address == demcr) write.into(debug_control_, 0x010907f1);
    if (std::count(trace_settings.begin(), trace_settings.end(), write.address) != 0)
        write.into(trace_settings_[write.address], write.address == itm_tcr ? ~itm_busy : ~0U);
}

std::string_view DebugUnits::refusal_to_read(std::uint32_t address) {
    if (!profiling_counters.contains(address)) return {};
    return "the firmware reads a profiling counter of the DWT, and isovp has only CYCCNT; test "
           "DWT_CTRL.NOPRFCNT first, or use --profile";
}

std::string_view DebugUnits::refusal_to_write(const RegisterWrite& write) {
    if (watchpoints.contains(write.address) && write.address % 16 == 8 && (write.value & 15) != 0)
        return "the firmware enables a comparator of the DWT, which isovp lacks; test DWT_CTRL.NUMCOMP "
               "first, or set a watchpoint with --gdb";
    if (flash_patches.contains(write.address) && write.bit(0))
        return "the firmware enables a comparator of the FPB, which isovp lacks; test FP_CTRL.NUM_CODE "
               "first, or set a breakpoint with --gdb";
    if (write.address == demcr && write.bit(18))
        return "the firmware sets DEMCR.MON_STEP, and isovp does not step under a debug monitor; use --gdb";
    return {};
}

// Each bit of ITM_TPR keeps eight ports for privileged code, but other code's writes are ignored with no
// fault.
bool DebugUnits::allows_unprivileged(std::uint32_t address) {
    return stimulus_ports.contains(address) || address == itm_ter;
}

}  // namespace isovp::cpu::armv7m
