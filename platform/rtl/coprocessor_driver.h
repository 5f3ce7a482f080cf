// The Verilated coprocessor, driven cycle by cycle through its bus.
#pragma once

#include "ip/fsm/coprocessor_config.h"
#include "ip/fsm/microcode.h"
#include "platform/rtl/bus_access.h"
#include "platform/rtl/coprocessor_rtl.h"
#include "platform/rtl/signal_probes.h"
#include "platform/rtl/verilated_model.h"

namespace isovp {

/// What a coprocessor shows in one cycle.
struct CoprocessorOutputs {
    bool answers = false;
    bool refuses = false;
    Word data = 0;
    bool interrupt = false;
    bool busy = false;
    bool writes = false;
    unsigned slot = 0;
    std::vector<Word> result;  ///< only a write changes it
};

/// The modules of the reference or of the user's folder, with the packages first.
RtlSources coprocessor_sources(const CoprocessorRtl& rtl, const CoprocessorConfig& config,
                               const RomImage& rom);

/// The library of the reference, or of the user's folder. Throws InputError if that does not compile.
const RtlLibrary& coprocessor_library(const CoprocessorRtl& rtl, const CoprocessorConfig& config,
                                      const RomImage& rom);

/// All that steps the design throws RtlStopped.
class CoprocessorDriver {
public:
    /// Throws InputError if the design does not compile, or lacks a port or an image.
    CoprocessorDriver(const CoprocessorRtl& rtl, const CoprocessorConfig& config, const RomImage& rom);

    /// Loads the images and resets the design.
    void reset();

    /// The outputs in the present cycle, with that access on the bus, or none.
    const CoprocessorOutputs& settle(const BusAccess* access);

    /// Ends the cycle.
    void tick() {
        *clock_ = 1;
        model_.eval();
    }

    /// Adds the design's own signals to a trace, if it was built `with_signals`.
    void connect(ProbeListener& listener, const Clock& clock) {
        probes_.emplace(model_.signals(), "clk_i", listener, clock, "coprocessor_rtl", Detail::full);
    }

    /// After `settle`: gives the trace their values, as those of that cycle.
    void publish(Cycles cycle) {
        // The RTL may be idle, and so unclocked, where the stretch begins. It rests for longer than this
        // first.
        constexpr Cycles early_spacing = 512;
        if (probes_ && cycle <= rtl_.last_traced &&
            (cycle + 1 >= rtl_.first_traced || cycle % early_spacing == 0))
            probes_->sample(cycle);
    }

    const VerilatedModel& model() const { return model_; }

    /// A sentence that says so, if the folder's files were written for another design or other firmware.
    const std::string& mismatch() const { return mismatch_; }

    /// Whether the folder has a ROM that an earlier release has scheduled, and so not the model's operations.
    bool has_earlier_schedule() const { return has_earlier_schedule_; }

private:
    const Pin& port(const char* name, bool is_input, unsigned bits) const;

    CoprocessorRtl rtl_;
    NamedTexts data_;
    VerilatedModel model_;
    std::optional<SignalProbes> probes_;
    CoprocessorOutputs outputs_;
    std::string mismatch_;
    bool has_earlier_schedule_ = false;
    std::uint8_t* clock_ = &port("clk_i", true, 1).level();
    const Pin& reset_ = port("rst_i", true, 1);
    const Pin& cycle_ = port("wb_cyc_i", true, 1);
    const Pin& strobe_ = port("wb_stb_i", true, 1);
    const Pin& write_enable_ = port("wb_we_i", true, 1);
    const Pin& address_ = port("wb_adr_i", true, 19);
    const Pin& lanes_ = port("wb_sel_i", true, 8);
    const Pin& data_in_ = port("wb_dat_i", true, 64);
    const Pin& data_out_ = port("wb_dat_o", false, 64);
    const Pin& acknowledge_ = port("wb_ack_o", false, 1);
    const Pin& error_ = port("wb_err_o", false, 1);
    const Pin& interrupt_ = port("irq_o", false, 1);
    const Pin& busy_ = port("trace_busy_o", false, 1);
    const Pin& write_ = port("trace_write_o", false, 1);
    const Pin& slot_ = port("trace_slot_o", false, 12);
    const Pin& result_;
};

}  // namespace isovp
