// The base of the accelerators that stand between the bus and the model, to run RTL beside it or to record
// it. Whatever they do not override, the model answers.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include "ip/core/stalling_target.h"
#include "ip/fsm/coprocessor.h"
#include "platform/rtl/bus_access.h"
#include "platform/rtl/rtl_outcome.h"

namespace isovp {

class ModelWrapper : public Accelerator {
public:
    tlm::tlm_target_socket<>& socket() override { return port_.socket; }
    tlm::tlm_target_socket<>& link_socket() override {
        throw std::logic_error("the RTL has no command link");
    }
    Picoseconds interrupt_from(Picoseconds now) override { return model_.interrupt_from(now); }
    Picoseconds stalled_until() const override { return model_.stalled_until(); }
    void end_at(Picoseconds time) override { model_.end_at(time); }
    CoprocessorCounters counters(Picoseconds time) override { return model_.counters(time); }
    std::vector<Usage> usage(Picoseconds time) override { return model_.usage(time); }
    const Transfers& transfers() const override { return model_.transfers(); }
    void connect(ProbeListener& listener) override { model_.connect(listener); }
    CoprocessorMonitor& monitor() override { return model_; }

    void reset() override {
        check_.fail(
            {RtlFailure::Kind::stopped, "a debugger cannot reset the coprocessor's RTL; start a new run"});
    }

protected:
    ModelWrapper(const CoprocessorConfig& config, const RomImage& rom, RtlCheck& check)
        : model_("coprocessor", config, rom), check_(check), port_("coprocessor_port", *this) {
        port_.to_model.bind(model_.socket());
    }

    /// Like `b_transport`, for an access that fits the RTL's bus.
    virtual void access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) = 0;

    void access_model(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        port_.to_model->b_transport(payload, delay);
    }

    Coprocessor& model() { return model_; }
    const Clock& clock() const { return model_.clock(); }
    RtlCheck& check() { return check_; }

private:
    class Port final : public StallingTarget {
    public:
        Port(const sc_core::sc_module_name& name, ModelWrapper& wrapper)
            : StallingTarget(name, coprocessor_map::size), wrapper_(wrapper) {}

        tlm_utils::simple_initiator_socket<Port> to_model{"to_model"};

    private:
        tlm::tlm_response_status access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
            if (BusAccess::fits(payload)) {
                wrapper_.access(payload, delay);
                return payload.get_response_status();
            }
            wrapper_.check_.fail(
                {RtlFailure::Kind::stopped,
                 fmt::format("the access to the coprocessor's offset {:#x} crosses a word of the RTL's bus; "
                             "align it",
                             payload.get_address())});
            return tlm::TLM_OK_RESPONSE;
        }

        /// The model answers a debugger's read. A write would have to reach the RTL in no time.
        bool debug_access(tlm::tlm_generic_payload& payload) override {
            return payload.is_read() && to_model->transport_dbg(payload) == payload.get_data_length();
        }

        ModelWrapper& wrapper_;
    };

    Coprocessor model_;
    RtlCheck& check_;
    Port port_;
};

}  // namespace isovp
