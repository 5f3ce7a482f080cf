// One text as each of the files of Verilator, Yosys and OpenSTA that isovp reads.
#include "fuzz/harness.h"
#include "platform/rtl/verilator_output.h"
#include "platform/synthesis/fpga_statistics.h"
#include "platform/synthesis/opensta.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(data, data + size);
    isovp::verilator_inputs(text);
    isovp::verilator_warnings(text);
    isovp::verilated_port_list(text);
    isovp::may_refuse([&] { isovp::read_fpga_statistics(text, "isovp_top"); });
    isovp::read_slowest_path({}, text);
    return 0;
}
