// The buses for which the exported design has a top module.
#pragma once

#include <array>
#include <string_view>

namespace isovp {

struct SocBus {
    std::string_view name;  ///< for `--bus`
    std::string_view top;
    std::string_view master;  ///< the test bench's part for it, in ip/fsm/rtl/tb
    std::string_view description;

    // Its ports, as patterns for timing constraints.
    std::string_view clock;
    std::string_view inputs;
    std::string_view outputs;

    bool is_wrapper() const { return top != "isovp_coprocessor"; }
};

/// The first is the default.
inline constexpr std::array<SocBus, 3> soc_buses = {{
    {"wishbone", "isovp_coprocessor", "wishbone_master.svh",
     "a Wishbone B4 slave of 64 bits with classic cycles. `rst_i` is active high. Leave the outputs "
     "`trace_*` "
     "open",
     "clk_i", "rst_i wb_*_i*", "wb_*_o* irq_o"},
    {"axi4-lite", "isovp_axi4_lite", "axi4_lite_master.svh",
     "an AXI4-Lite subordinate of 32 bits, with the prefix `s_axi_`. `aresetn` is active low", "aclk",
     "aresetn s_axi_a?valid s_axi_a?addr* s_axi_wvalid s_axi_wdata* s_axi_wstrb* s_axi_bready s_axi_rready",
     "s_axi_a?ready s_axi_wready s_axi_bvalid s_axi_rvalid s_axi_?resp* s_axi_rdata* irq"},
    {"apb", "isovp_apb", "apb_master.svh", "an APB4 completer of 32 bits. `presetn` is active low", "pclk",
     "presetn psel pwrite paddr* pstrb* pwdata*", "prdata* pready pslverr irq"},
}};

/// Null if there is none.
inline const SocBus* find_soc_bus(std::string_view name) {
    for (const SocBus& bus : soc_buses) {
        if (bus.name == name) return &bus;
    }
    return nullptr;
}

}  // namespace isovp
