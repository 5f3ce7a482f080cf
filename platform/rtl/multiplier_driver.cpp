#include "platform/rtl/multiplier_driver.h"

#include <algorithm>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

constexpr unsigned multiplier_reset_cycles = 8;

const RtlLibrary& multiplier_library(RtlSources sources, bool with_signals) {
    sources.with_signals = with_signals;
    return RtlLibrary::of(sources);
}

}  // namespace

MultiplierDriver::MultiplierDriver(const MultiplierRtl& design, bool silent, bool with_signals,
                                   Watcher watcher)
    : design_(design),
      library_(multiplier_library(design.sources, with_signals)),
      silent_(silent),
      words_(word_length(design.prime)),
      watcher_(std::move(watcher)) {
    reset({PowerUp::Fill::random, design.seed});
    clock_until(now_ + longest_idle);
    now_ = quiet_from_ = 0;
}

// A module without a reset has the time of its rest to run empty.
void MultiplierDriver::restart(PowerUp power_up) {
    reset(power_up);
    quiet_from_ = now_ + (reset_ == &unconnected_ ? longest_idle : 0);
    clock_until(now_ + longest_idle);
}

void MultiplierDriver::stall_results(std::function<bool()> stalls) {
    if (can_stall_results()) stalls_ = std::move(stalls);
    *takes_ = 1;
    settled_ = false;
}

// A port that the user has named must be there, even if the handshake could do without it.
const Pin* MultiplierDriver::find_port(std::string_view role, bool is_input, Need need) const {
    const std::string name = port_name(design_, role);
    const Pin* pin = model_->port(name);
    if (pin != nullptr && pin->is_input == is_input) return pin;
    if (need == Need::optional && design_.ports.count(std::string(role)) == 0) return nullptr;
    std::vector<std::string> names;
    for (const Pin& port : model_->ports()) {
        if (port.is_input == is_input) names.push_back(port.name);
    }
    const char* direction = is_input ? "input" : "output";
    throw InputError(
        "{}: the module {} has no {} {}; Verilator finds the {}s: {}. Name the right one in "
        "multiplier.ports.{}, or choose another multiplier.handshake than {}",
        design_.sources.origin, in_quotes(design_.sources.top), direction, in_quotes(name), direction,
        names.empty() ? "none" : joined(names), role,
        handshake_names[static_cast<std::size_t>(design_.handshake)]);
}

std::uint8_t* MultiplierDriver::control(std::string_view role, bool is_input, Need need) {
    const Pin* pin = find_port(role, is_input, need);
    if (pin == nullptr) return &unconnected_;
    if (pin->bits == 1) return &pin->level();
    throw InputError("{}: the port {} has {} bits, but multiplier.ports.{} must name a single bit",
                     design_.sources.origin, in_quotes(pin->name), pin->bits, role);
}

const Pin* MultiplierDriver::data_port(std::string_view role, bool is_input, Need need, unsigned bits) const {
    const Pin* pin = find_port(role, is_input, need);
    if (pin == nullptr || pin->bits >= bits) return pin;
    throw InputError(
        "{}: the port {} has {} bits, but this prime needs {}; widen it, as with multiplier.parameters",
        design_.sources.origin, in_quotes(pin->name), pin->bits, bits);
}

void MultiplierDriver::connect_ports() {
    constexpr bool input = true;
    constexpr bool output = false;
    const Handshake handshake = design_.handshake;
    clock_ = control("clock", input, Need::required);
    reset_ = control("reset", input, handshake == Handshake::reset_start ? Need::required : Need::optional);
    if (handshake == Handshake::valid_ready) {
        offer_ = control("in_valid", input, Need::required);
        accepts_ = control("in_ready", output, Need::required);
        done_ = control("out_valid", output, Need::required);
        takes_ = control("out_ready", input, Need::optional);
        if (takes_ == &unconnected_) takes_ = &always_;
        *takes_ = 1;
    } else if (handshake == Handshake::fixed) {
        offer_ = control("start", input, Need::optional);
    } else {
        if (handshake == Handshake::start_done) offer_ = control("start", input, Need::required);
        done_ = control("done", output, Need::required);
    }

    const unsigned bits = bit_length(design_.prime);
    a_ = data_port("a", input, Need::required, bits);
    b_ = data_port("b", input, Need::required, bits);
    result_ = data_port("result", output, Need::required, bits);
    if (const Pin* p = data_port("p", input, Need::optional, bits))
        p->write(to_element(design_.prime).data(), max_element_words);
    // A word-serial design takes only the low bits of -1/p.
    if (const Pin* inverse = data_port("p_inv", input, Need::optional, 1)) {
        const BigInt value = design_.negative_inverse() % (BigInt(1) << inverse->bits);
        inverse->write(to_element(value).data(), max_element_words);
    }
}

void MultiplierDriver::set_reset(bool active) {
    *reset_ = active == design_.reset_active_high ? 1 : 0;
    settled_ = false;
}

// To Verilator, an asynchronous reset is an edge, so it gets one. With reset-start, the module rests in its
// reset.
void MultiplierDriver::reset(PowerUp power_up) {
    model_.emplace(library_, silent_, power_up);
    connect_ports();
    if (probes_) probes_->follow(model_->signals());
    quiet_from_ = never;
    set_reset(true);
    try {
        model_->initialise(design_.data_folder(), [&] {
            set_reset(false);
            settle();
            set_reset(true);
            clock_until(now_ + multiplier_reset_cycles);
        });
    } catch (const RtlStopped& stop) {
        throw RtlMistake(RtlFailure::Kind::stopped, stop.description());
    }
    set_reset(design_.handshake == Handshake::reset_start);
}

void MultiplierDriver::eval() {
    try {
        model_->eval();
    } catch (const RtlStopped& stop) {
        throw RtlMistake(RtlFailure::Kind::stopped, stop.description());
    }
}

void MultiplierDriver::settle() {
    if (settled_) return;
    *clock_ = 0;
    eval();
    settled_ = true;
}

void MultiplierDriver::tick() {
    settle();
    if (probes_) probes_->sample(now_);
    if (watcher_) watcher_(model_->ports());
    if (!in_flight_.empty()) {
        check_oldest();
    } else if (now_ >= quiet_from_ && design_.handshake == Handshake::valid_ready && *done_ != 0) {
        throw RtlMistake(RtlFailure::Kind::differs, fmt::format("has {} high though no product is under way",
                                                                in_quotes(port_name(design_, "out_valid"))));
    }
    *clock_ = 1;
    eval();
    settled_ = false;
    ++now_;
    ++simulated_;
    if (stalls_) *takes_ = stalls_() ? 0 : 1;
}

void MultiplierDriver::check_oldest() {
    const RtlProduct& product = in_flight_.front();
    if (product.done != never) {
        if (now_ < product.done) return;
        if (*done_ == 0 || product.done != now_) {
            throw RtlMistake(RtlFailure::Kind::differs,
                             fmt::format("takes {} cycles for a product alone, but not when products overlap",
                                         product.done - product.start),
                             &product);
        }
    } else if (*done_ == 0 && !result_stalled_) {
        return;
    }
    check_result(product);
    result_stalled_ = *takes_ == 0;
    if (result_stalled_) return;
    in_flight_.pop_front();
    waited_ = 0;
}

void MultiplierDriver::check_result(const RtlProduct& product) const {
    Element found{};
    read_result(found);
    if (*done_ != 0 && found == product.result) return;
    throw RtlMistake(RtlFailure::Kind::differs,
                     result_stalled_ ? fmt::format("does not keep its result and {} until {} is high",
                                                   in_quotes(port_name(design_, "out_valid")),
                                                   in_quotes(port_name(design_, "out_ready")))
                                     : wrong_product(design_, found, product.result),
                     &product);
}

/// One more cycle of waiting for that port. Those in which a result would be stalled do not count.
void MultiplierDriver::await(std::string_view role, const RtlProduct* product) {
    if (waited_ >= design_.timeout) {
        throw RtlMistake(RtlFailure::Kind::stopped,
                         fmt::format("has not raised {} in {} cycles; check multiplier.handshake and "
                                     "multiplier.reset_active, or raise multiplier.timeout_cycles",
                                     in_quotes(port_name(design_, role)), design_.timeout),
                         product);
    }
    waited_ += *takes_;
    tick();
}

void MultiplierDriver::clock_until(Cycles cycle) {
    while (now_ < cycle) tick();
}

void MultiplierDriver::run_until(Cycles cycle) {
    while (now_ < cycle && !in_flight_.empty()) tick();
    for (Cycles idle = 0; now_ < cycle && idle < longest_idle; ++idle) tick();
    now_ = std::max(now_, cycle);
}

void MultiplierDriver::drain() {
    for (waited_ = 0; !in_flight_.empty();) {
        if (in_flight_.front().done == never) {
            await("out_valid", &in_flight_.front());
        } else {
            tick();
        }
    }
}

Cycles MultiplierDriver::start(const RtlProduct& product, Cycles earliest) {
    // With reset-start, the operands are already there in the last cycle of the reset.
    const bool by_reset = design_.handshake == Handshake::reset_start;
    run_until(earliest - (by_reset && earliest > 0 ? 1 : 0));
    a_->write(product.a.data(), words_);
    b_->write(product.b.data(), words_);
    settled_ = false;
    if (by_reset) {
        tick();
        set_reset(false);
    }
    *offer_ = 1;
    waited_ = 0;
    for (settle(); *accepts_ == 0; settle()) await("in_ready");
    tick();
    *offer_ = 0;
    return now_ - 1;
}

void MultiplierDriver::run_alone(RtlProduct& product, Cycles earliest) {
    product.start = start(product, earliest);
    quiet_from_ = never;
    if (design_.handshake == Handshake::fixed) clock_until(product.start + design_.latency);
    waited_ = 1;
    for (settle(); *done_ == 0; settle())
        await(design_.handshake == Handshake::valid_ready ? "out_valid" : "done");
    quiet_from_ = now_ + 1;
    product.done = now_;
    read_result(product.result);
    if (probes_) probes_->sample(now_);
    if (design_.handshake == Handshake::reset_start) set_reset(true);
}

bool MultiplierDriver::result_follows_operands(const RtlProduct& product) {
    a_->write(1);
    b_->write(1);
    settled_ = false;
    settle();
    Element found{};
    read_result(found);
    return found != product.result;
}

Cycles MultiplierDriver::run_overlapped(const RtlProduct& product, Cycles earliest) {
    const Cycles started = start(product, earliest);
    RtlProduct& flying = in_flight_.emplace_back(product);
    flying.start = started;
    if (product.done != never) flying.done = started + product.done - product.start;
    return started;
}

void MultiplierDriver::connect(ProbeListener& listener, const Clock& clock, const std::string& scope) {
    probes_.emplace(model_->signals(), port_name(design_, "clock"), listener, clock, scope, Detail::commands);
}

std::string wrong_product(const MultiplierRtl& design, const Element& found, const Element& model) {
    const BigInt value = from_words(found.data(), found.size());
    const bool is_unreduced = value % design.prime == from_words(model.data(), model.size());
    return fmt::format("gives {}, but the model {}{}", to_hex(value), hex_of(model),
                       is_unreduced ? "; the two are equal modulo p, so a final subtraction is missing" : "");
}

}  // namespace isovp
