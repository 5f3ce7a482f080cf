// The whole coprocessor: it binds the controller, the ROM, the RAMs and the FALU.
#pragma once

#include <memory>
#include <optional>

#include "ip/falu/falu.h"
#include "ip/fsm/accelerator.h"
#include "ip/fsm/command_link.h"
#include "ip/fsm/controller.h"
#include "ip/fsm/controller_circuit.h"
#include "ip/fsm/coprocessor_monitor.h"
#include "ip/fsm/switching_account.h"
#include "ip/memory/memory.h"

namespace isovp {

class Coprocessor final : public sc_core::sc_module, public Accelerator, public CoprocessorMonitor {
public:
    /// The ROM must have been built for this configuration.
    Coprocessor(const sc_core::sc_module_name& name, const CoprocessorConfig& config, RomImage rom);

    tlm::tlm_target_socket<>& socket() override { return controller_.socket; }
    tlm::tlm_target_socket<>& link_socket() override;
    DirectWrite direct_quick() override;
    Picoseconds interrupt_from(Picoseconds now) override { return controller_.interrupt_from(now); }
    bool advance(Picoseconds time) override;
    bool keep_up(Picoseconds time) override;
    Picoseconds stalled_until() const override { return controller_.stalled_until(); }
    void end_at(Picoseconds time) override { controller_.end_at(time); }
    void reset() override;
    CoprocessorCounters counters(Picoseconds time) override;
    std::vector<Usage> usage(Picoseconds time) override;
    const Transfers& transfers() const override { return controller_.transfers(); }
    void connect(ProbeListener& listener) override;
    CoprocessorMonitor& monitor() override { return *this; }

    const Clock& clock() const override { return controller_.clock(); }
    const RomImage& rom() const override { return image_; }
    const Representation& representation() const override { return falu_.multiplier().representation(); }
    void add_observer(IssueObserver& observer) override { controller_.add_observer(observer); }
    void remove_observer(IssueObserver& observer) override { controller_.remove_observer(observer); }
    void on_dispatched(std::function<void(std::uint32_t, Cycles)> listener) override {
        controller_.on_dispatched(std::move(listener));
    }
    void on_issued(std::function<void(const Dispatcher::Command&)> listener) override {
        controller_.on_issued(std::move(listener));
    }
    void on_window_write(std::function<void(unsigned, Cycles)> listener) override {
        controller_.on_window_write.push_back(std::move(listener));
    }
    void on_misuse(std::function<void(const Misuse&)> listener) override {
        controller_.on_misuse(std::move(listener));
    }
    void catch_up(Picoseconds time) override { controller_.advance(time); }
    const Dispatcher& queue() const override { return controller_.dispatcher(); }
    const Sequencer& sequencer() const override { return controller_.sequencer(); }
    std::size_t last_unit(FieldOperation operation) const override {
        return uses_multiplier(operation) ? falu_.last_multiplier() : falu_.last_adder();
    }
    const Word* read_slot(unsigned slot) override { return controller_.datapath().operand_a(slot); }
    void write_slot(unsigned slot, const Word* value) override;
    SamplePoint& sample_point() override { return controller_.sample_point(); }
    CoprocessorCounters counters_in(Cycles cycle) const override;
    Cycles issue_cycles() const override {
        return controller_.scoreboard().cycles_in(ControllerState::issue);
    }
    std::vector<Usage> issued_usage(Cycles busy) const override;

    Picoseconds interrupt_during_access() { return controller_.interrupt_during_access(); }

    /// For a foreign multiplier's messages: the ROM address of the product that it has been asked for.
    std::uint32_t issuing_address() const { return controller_.sequencer().address(); }

private:
    /// As ControllerCircuit gives them. A profile asks for the usage after every command.
    struct CircuitFigures {
        CircuitFigures(const ControllerCircuit& circuit, const RomImage& image, unsigned rom_words);

        Structure controller, rom, operand_store;
        Activity issue, argument, result, operand_read, operand_write;
        double running_flip_flops;
    };

    Usage controller_usage(Cycles busy) const;
    Usage rom_usage() const;
    Usage ram_usage() const;

    CoprocessorConfig config_;
    Falu falu_;
    RomImage image_;
    Memory rom_;
    std::vector<std::unique_ptr<Memory>> rams_;
    Controller controller_;
    std::unique_ptr<CommandLink> link_;
    std::optional<SwitchingAccount> switching_;
    mutable std::optional<CircuitFigures> circuit_;  ///< counted when it is first asked for
};

}  // namespace isovp
