// A user's RTL in the place of the FALU's multipliers, with the model as its checker.
//
// A TLM target must return a product at once, before the next is known. A module without overlap just runs on
// the coprocessor's own cycles. One that overlaps its products runs each alone, for its value and its
// latency, and a second instance replays them with their real overlap, as the check.
#pragma once

#include <memory>

#include "ip/multiplier/foreign_multiplier.h"
#include "platform/rtl/multiplier_rtl.h"
#include "platform/rtl/operand_stream.h"

namespace isovp {

class RtlMultipliers final : public ForeignMultipliers {
public:
    /// `design` and `check` must outlive it. `model` is the configuration of the kind `rtl`.
    RtlMultipliers(const MultiplierRtl& design, const MultiplierConfig& model, const Clock& clock,
                   RtlCheck& check);
    ~RtlMultipliers() override;

    /// For messages, if the products come from microcode: the address of the micro-operation that is issuing,
    /// and a text that says where an address is in the routines.
    std::function<std::uint32_t()> issuing_address;
    std::function<std::string(std::uint32_t address)> place_of;

    tlm::tlm_target_socket<>& socket(unsigned number) override;

    /// Before the first product: adds the modules' own signals to a trace.
    void connect(ProbeListener& listener);

    /// Checks the results that are due before `time`. The coprocessor must have got that far.
    void advance(Picoseconds time);

    /// Checks the products that are still in flight. Then, unless a signal has asked to stop, it tests the
    /// module's handshake, and gives it the products of `more`, or else the corner cases.
    void finish(const OperandStream& more);

private:
    class Unit;

    const MultiplierRtl& design_;
    std::unique_ptr<Multiplier> model_;
    Clock clock_;
    RtlCheck& check_;
    std::vector<std::unique_ptr<Unit>> units_;
    std::uint64_t products_ = 0;  ///< that the RTL has computed
    Cycles latencies_ = 0;        ///< their sum
};

}  // namespace isovp
