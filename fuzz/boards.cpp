// Accesses to the registers of each board's devices, and to those that a core has in its address space.
#include <deque>

#include "fuzz/harness.h"
#include "platform/soc/soc.h"

namespace {

using namespace isovp;

struct RegisterAccess {
    std::uint32_t value;
    std::uint16_t offset;
    std::uint8_t device;
    std::uint8_t write : 1;
    std::uint8_t log2_size : 2;
    std::uint8_t log2_pause : 5;  ///< before the access, in picoseconds
};

/// An SoC whose core stands still, so that the accesses alone set the time.
class DrivenBoard {
public:
    explicit DrivenBoard(const CoreModel& model)
        : config_(config_of(model)),
          soc_(sc_core::sc_gen_unique_name("soc"), config_, image_, variables_, nullptr, discard_, discard_) {
        for (const AddressRange& range : soc_.mapped()) {
            if (!model.memory_map.in_memory(range.start)) devices_.push_back(range);
        }
        devices_.push_back({"Cortex-M's system control space", 0xe000e000, 0x1000});
        devices_.push_back({"Cortex-M's trace units", 0xe0000000, 0x2000});
        devices_.push_back({"GIC's CPU interface", 0x08010000, 0x2000});
        soc_.cpu().core().halt();
    }

    void reset() { soc_.reset(); }

    void perform(const RegisterAccess& access) {
        Cpu& cpu = soc_.cpu();
        now_ += Picoseconds{1} << access.log2_pause;
        const AddressRange& device = devices_[access.device % devices_.size()];
        const std::uint64_t address = device.start + access.offset % device.size;
        const unsigned size = 1U << access.log2_size;
        std::uint64_t value = access.value;

        tlm::tlm_generic_payload payload;
        prepare(payload, access.write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, address, &value,
                size);
        sc_core::sc_time delay = to_kernel_time(now_);
        cpu.socket->b_transport(payload, delay);
        now_ = delay.value();
        if (!payload.is_response_ok()) cpu.core().debug_access(address, &value, size, access.write);
        if (cpu.on_system_register) cpu.on_system_register(access.offset, value, access.write, now_);
        for (const auto& [number, line] : cpu.interrupts) line(now_);
    }

private:
    static SocConfig config_of(const CoreModel& model) {
        SocConfig config;
        config.model = &model;
        config.core = model.profile;
        config.cpu_frequency_mhz = model.default_frequency_mhz;
        config.board.console_input = "some input\n";
        config.board.button_press = picoseconds_per_second / 1000;
        return config;
    }

    const SocConfig config_;
    const Image image_;
    const NamedBytes variables_;
    const std::function<void(char)> discard_ = [](char /*c*/) {};
    Soc soc_;
    std::vector<AddressRange> devices_;
    Picoseconds now_ = 0;
};

}  // namespace

/// The first byte picks the board. SystemC elaborates once, so all inputs share the boards.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static auto& boards = *new std::deque<DrivenBoard>(core_models().begin(), core_models().end());
    sc_core::sc_get_curr_simcontext()->elaborate();
    if (size == 0) return 0;
    DrivenBoard& board = boards[data[0] % boards.size()];
    board.reset();
    for_each_record<RegisterAccess>(data + 1, size - 1,
                                    [&](const RegisterAccess& access) { board.perform(access); });
    return 0;
}
