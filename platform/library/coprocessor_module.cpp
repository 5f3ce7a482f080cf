#include "platform/library/include/isovp/coprocessor_module.h"

#include <tlm_utils/simple_initiator_socket.h>

#include "ip/fsm/coprocessor.h"
#include "platform/compiler/language/parser.h"
#include "platform/compiler/prime.h"
#include "platform/compiler/rom_backend.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/library/interrupt_signal.h"

namespace isovp {
namespace {

static_assert(CoprocessorModule::size == coprocessor_map::size);

template <class Number>
Number in_range(std::string_view name, Number value, double least, double most) {
    if (!(value >= least && value <= most))
        throw InputError("the option {} is {}; it must be from {} to {}", name, value, least, most);
    return value;
}

MultiplierConfig multiplier_of(const CoprocessorOptions& options) {
    std::vector<std::string> names;
    for (const MultiplierKind& kind : multiplier_kinds()) names.push_back(kind.name);
    const std::optional<std::string> kind = match_name(options.multiplier, names);
    if (!kind)
        throw InputError("unknown multiplier {}; {}", in_quotes(options.multiplier),
                         suggestion(options.multiplier, names));
    MultiplierConfig config{*kind};
    for (const Parameter& parameter : multiplier_kind(*kind).parameters) {
        const auto given = options.multiplier_settings.find(parameter.name);
        if (given != options.multiplier_settings.end())
            config.parameters[parameter.name] =
                in_range(parameter.name, given->second, parameter.minimum, parameter.maximum);
    }
    for (const auto& [name, value] : options.multiplier_settings) {
        if (config.parameters.count(name) == 0)
            throw InputError("the multiplier {} has no setting {}", *kind, in_quotes(name));
    }
    return config;
}

BigInt prime_of(const CoprocessorOptions& options, const routines::Program& program) {
    const std::optional<BigInt> declared = routines::declared_prime(program);
    if (options.prime.empty() && declared) return *declared;
    if (options.prime.empty()) throw InputError("the routines define no p; set the option prime");
    BigInt prime = routines::evaluate_integer({"prime", options.prime});
    routines::check_prime(prime, "prime");
    if (declared && *declared != prime)
        throw InputError("the option prime differs from the routines' p; leave it empty");
    return prime;
}

CoprocessorConfig config_of(const CoprocessorOptions& options, const routines::Program& program) {
    CoprocessorConfig config;
    config.prime = prime_of(options, program);
    config.frequency_mhz = in_range("frequency_mhz", options.frequency_mhz, 0.001, 10000);
    config.queue_depth = in_range("queue_depth", options.queue_depth, 1, 1024);
    config.rom_words =
        in_range("rom_words", options.rom_words, routines::min_rom_words, routines::max_rom_words);
    config.ram_slots = in_range("ram_slots", options.ram_slots, 1, max_slots);
    Machine& machine = config.machine;
    machine.overlap = options.overlap;
    machine.ram_count = in_range("ram_count", options.ram_count, 1, 2);
    machine.ram_latency = in_range("ram_latency", options.ram_latency, 0, 64);
    machine.single_port = options.ram_ports == "1rw" && machine.ram_latency != 0;
    if (!machine.single_port && options.ram_ports != "1r1w")
        throw InputError("ram_ports must be 1r1w, or 1rw with a ram_latency of 1 or more");
    machine.falu.multipliers = in_range("multipliers", options.multipliers, 1, 256);
    machine.falu.adders = in_range("adders", options.adders, 1, 256);
    machine.falu.add_latency = in_range("add_latency", options.add_latency, 1, 1000);
    machine.falu.multiplier = multiplier_of(options);
    return config;
}

}  // namespace

class GivenMultipliers final : public ForeignMultipliers {
public:
    explicit GivenMultipliers(const CoprocessorOptions& options) : give_(options.own_multiplier) {}

    tlm::tlm_target_socket<>& socket(unsigned number) override { return give_(number); }

    /// Returns the configuration with these multipliers, if the user gave any.
    CoprocessorConfig added_to(CoprocessorConfig config) {
        if (give_) config.machine.falu.foreign_multipliers = this;
        return config;
    }

private:
    std::function<tlm::tlm_target_socket<>&(unsigned)> give_;
};

/// The coprocessor behind a bus of 32 bits, on which bursts take time and the interrupt is a signal.
class CoprocessorModule::Inside final : public StallingTarget {
    GivenMultipliers multipliers_;

public:
    Inside(const sc_core::sc_module_name& name, const CoprocessorOptions& options,
           const CoprocessorConfig& config, const routines::Program& program, sc_core::sc_out<bool>& line)
        : StallingTarget(name, coprocessor_map::size),
          multipliers_(options),
          coprocessor("coprocessor", multipliers_.added_to(config),
                      routines::build_rom(program, config, routines::partition_named(options.partition))),
          interrupt_(
              "interrupt", [this](Picoseconds now) { return coprocessor.interrupt_from(now); }, line),
          window_cycles_(window_access_cycles(config.machine)) {
        to_controller_.bind(coprocessor.socket());
        coprocessor.on_misuse(
            [](const Misuse& misuse) { SC_REPORT_WARNING("isovp", misuse.message.c_str()); });
    }

    CoprocessorCounters counters() { return coprocessor.counters(std::max(kernel_time(), last_access_)); }

    Coprocessor coprocessor;

private:
    tlm::tlm_response_status access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
        const Clock& clock = coprocessor.clock();
        interrupt_.record_until(clock.time_of(clock.cycle_at(kernel_time() + delay.value())));
        to_controller_->b_transport(payload, delay);
        const Cycles end = clock.cycle_at(kernel_time() + delay.value());
        last_access_ = clock.time_of(end);
        interrupt_.record_until(clock.time_of(end - 1), coprocessor.interrupt_during_access());
        interrupt_.record_until(last_access_,
                                std::max(last_access_, coprocessor.interrupt_from(last_access_)));
        if (payload.is_response_ok()) {
            // The controller has counted an access for each of its own words.
            const Cycles more =
                words_touched(payload, sizeof(std::uint32_t)) - words_touched(payload, sizeof(Word));
            delay = to_kernel_time(clock.time_of(end + more * window_cycles_) - kernel_time());
        }
        return payload.get_response_status();
    }

    // TLM-2.0 forbids debug transport to have side effects, and a write to a register may have some.
    bool debug_access(tlm::tlm_generic_payload& payload) override {
        if (payload.is_write() && payload.get_address() < coprocessor_map::window) return false;
        coprocessor.advance(kernel_time());
        return to_controller_->transport_dbg(payload) != 0;
    }

    tlm_utils::simple_initiator_socket<Inside> to_controller_{"to_controller"};
    InterruptSignal interrupt_;
    Cycles window_cycles_;
    Picoseconds last_access_ = 0;
};

CoprocessorModule::CoprocessorModule(const sc_core::sc_module_name& name, const CoprocessorOptions& options)
    : sc_module(name) {
    if (sc_core::sc_time(1, sc_core::SC_SEC).value() != picoseconds_per_second) {
        throw InputError(
            "the coprocessor needs the time resolution of 1 ps, not {}; remove the call of "
            "sc_set_time_resolution",
            sc_core::sc_get_time_resolution().to_string());
    }
    const routines::Program program = routines::parse({{"routines", options.routines}});
    inside_ = std::make_unique<Inside>("inside", options, config_of(options, program), program, interrupt);
    socket.bind(inside_->socket);
}

CoprocessorModule::~CoprocessorModule() = default;

std::uint32_t CoprocessorModule::command(const std::string& name) const {
    const std::vector<CommandEntry>& commands = inside_->coprocessor.rom().commands;
    const auto found = std::find_if(commands.begin(), commands.end(),
                                    [&](const CommandEntry& entry) { return entry.name == name; });
    if (name.empty() || found == commands.end())
        throw std::out_of_range("the ROM has no command " + in_quotes(name));
    return found - commands.begin();
}

std::uint64_t CoprocessorModule::busy_cycles() { return inside_->counters().busy; }
std::uint64_t CoprocessorModule::products() { return inside_->counters().count(FieldOperation::mul); }

}  // namespace isovp
