// One instance of a user's multiplier, driven cycle by cycle through its handshake.
//
// In a cycle the inputs are set, the outputs are read, and then the clock rises. A product starts in the
// cycle in which the module takes its operands, and is done in the first that shows its result. The operands
// stay on the ports until the next product's replace them.
#pragma once

#include <fmt/format.h>

#include <deque>

#include "platform/rtl/multiplier_rtl.h"
#include "platform/rtl/signal_probes.h"
#include "platform/rtl/verilated_model.h"

namespace isovp {

struct RtlProduct {
    Element a{};
    Element b{};
    Element result{};
    Cycles start = 0;
    Cycles done = 0;            ///< `never` lets a valid-ready module take as long as it likes
    std::uint32_t address = 0;  ///< of its micro-operation
};

/// Its text continues a sentence that starts with the module. The instance is then of no use.
struct RtlMistake : std::runtime_error {
    RtlMistake(RtlFailure::Kind kind, const std::string& text, const RtlProduct* product = nullptr)
        : std::runtime_error(text), kind(kind) {
        if (product != nullptr) earlier = *product;
    }

    RtlFailure::Kind kind;
    std::optional<RtlProduct> earlier;  ///< if it concerns a product that the caller may not know
};

/// All that steps the module throws RtlMistake.
class MultiplierDriver {
public:
    /// A module that has nothing to do is clocked for no longer than this. It also rests so long after its
    /// reset, which may pass through a synchroniser.
    static constexpr Cycles longest_idle = 16;

    /// It gets the ports in each cycle, from the reset's first, just before the clock rises.
    using Watcher = std::function<void(const std::vector<Pin>& ports)>;

    /// Resets the module. Throws InputError if it lacks a port. `design` must outlive the driver.
    MultiplierDriver(const MultiplierRtl& design, bool silent, bool with_signals = false,
                     Watcher watcher = {});

    /// Replaces the instance by a new one, and resets that. The cycles count on.
    void restart(PowerUp power_up);

    /// For valid-ready, if the module has `out_ready`: `stalls` is asked in each cycle whether that is low.
    void stall_results(std::function<bool()> stalls);
    bool can_stall_results() const { return takes_ != &always_; }

    Cycles now() const { return now_; }
    Cycles cycles_simulated() const { return simulated_; }

    /// Offers the operands from `earliest` on, and stops in the cycle of the result. Fills in the product.
    void run_alone(RtlProduct& product, Cycles earliest);

    /// Offers the operands of a product whose result is known, and returns its start. That result must then
    /// come after the product's latency.
    Cycles run_overlapped(const RtlProduct& product, Cycles earliest);

    /// With no new product. Only `clock_until` simulates each of many idle cycles.
    void run_until(Cycles cycle);
    void clock_until(Cycles cycle);
    void drain();

    /// Right after `run_alone`: whether other operands change the result within its cycle.
    bool result_follows_operands(const RtlProduct& product);

    /// Needs `with_signals`.
    void connect(ProbeListener& listener, const Clock& clock, const std::string& scope);

private:
    enum class Need { required, optional };

    const Pin* find_port(std::string_view role, bool is_input, Need need) const;
    std::uint8_t* control(std::string_view role, bool is_input, Need need);
    const Pin* data_port(std::string_view role, bool is_input, Need need, unsigned bits) const;
    void connect_ports();
    void reset(PowerUp power_up);
    void set_reset(bool active);

    Cycles start(const RtlProduct& product, Cycles earliest);
    void read_result(Element& result) const { result_->read(result.data(), words_ + 1); }
    void check_oldest();
    void check_result(const RtlProduct& product) const;
    void await(std::string_view role, const RtlProduct* product = nullptr);
    void eval();
    void settle();
    void tick();

    const MultiplierRtl& design_;
    const RtlLibrary& library_;
    bool silent_;
    std::optional<VerilatedModel> model_;
    unsigned words_;
    std::optional<SignalProbes> probes_;
    Watcher watcher_;
    std::function<bool()> stalls_;

    std::uint8_t unconnected_ = 0;  ///< stands for the inputs that the module lacks
    std::uint8_t always_ = 1;       ///< and for its outputs and `out_ready`
    std::uint8_t* clock_ = nullptr;
    std::uint8_t* reset_ = nullptr;
    std::uint8_t* offer_ = &unconnected_;
    std::uint8_t* accepts_ = &always_;
    std::uint8_t* done_ = &always_;
    std::uint8_t* takes_ = &always_;
    const Pin* a_ = nullptr;
    const Pin* b_ = nullptr;
    const Pin* result_ = nullptr;

    bool settled_ = false;  ///< the outputs belong to the present inputs
    Cycles now_ = 0;
    Cycles simulated_ = 0;
    Cycles waited_ = 0;            ///< for the module, since it last took operands or gave a result
    Cycles quiet_from_ = never;    ///< from then on, `out_valid` needs a product in flight
    bool result_stalled_ = false;  ///< the last cycle had a result that was not taken
    std::deque<RtlProduct> in_flight_;
};

/// A value with 0x before it.
inline std::string hex_of(const Element& value) { return to_hex(from_words(value.data(), value.size())); }

/// Continues a sentence that starts with the module.
std::string wrong_product(const MultiplierRtl& design, const Element& found, const Element& model);

}  // namespace isovp
