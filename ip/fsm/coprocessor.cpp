#include "ip/fsm/coprocessor.h"

#include "ip/core/circuits.h"

namespace isovp {
namespace {

double bits_of(std::uint64_t bytes) { return 8.0 * static_cast<double>(bytes); }

Cycles sum_of(const std::vector<CommandCounters>& commands) {
    Cycles sum = 0;
    for (const CommandCounters& command : commands) sum += command.cycles;
    return sum;
}

/// The scoreboard may be a few cycles ahead of `elapsed`, and calls a cycle idle while results still drain.
std::vector<StateCycles> state_cycles(const Scoreboard& scoreboard, Cycles busy, Cycles elapsed) {
    std::vector<StateCycles> states;
    Cycles rest = busy;
    for (unsigned i = 1; i < scoreboard_state_count; ++i) {
        const auto state = static_cast<ControllerState>(i);
        const Cycles cycles = std::min(rest, scoreboard.cycles_in(state));
        states.push_back({state, cycles});
        rest -= cycles;
    }
    states.push_back({ControllerState::drain, rest});
    states.push_back({ControllerState::idle, elapsed - busy});
    return states;
}

}  // namespace

Coprocessor::Coprocessor(const sc_core::sc_module_name& name, const CoprocessorConfig& config, RomImage rom)
    : sc_module(name),
      config_(config),
      falu_("falu", Clock(config.frequency_mhz), config.machine.falu, config.prime),
      image_(std::move(rom)),
      rom_("rom", std::uint64_t{config.rom_words} * rom_word_bytes, Memory::Kind::rom, config.allow_dmi),
      controller_("controller", config, image_, falu_) {
    Datapath& datapath = controller_.datapath();
    rom_.load(0, image_.bytes.data(), image_.bytes.size());
    datapath.rom.socket.bind(rom_.socket);
    datapath.falu.bind(falu_.socket);
    if (!config.allow_dmi) falu_.refuse_direct_calls();
    rams_.push_back(std::make_unique<Memory>("ram_a",
                                             std::uint64_t{config.ram_slots} * datapath.element_bytes(),
                                             Memory::Kind::ram, config.allow_dmi));
    if (datapath.rams.size() == 2) rams_.push_back(std::make_unique<Memory>("ram_b", *rams_.front()));
    for (std::size_t i = 0; i < rams_.size(); ++i) datapath.rams[i]->socket.bind(rams_[i]->socket);
    if (config.count_toggles) {
        controller_.add_observer(
            switching_.emplace(representation().bits(), scale_passes(config.machine.falu)));
    }
}

tlm::tlm_target_socket<>& Coprocessor::link_socket() {
    if (!link_) link_ = std::make_unique<CommandLink>("link", controller_);
    return link_->socket;
}

DirectWrite Coprocessor::direct_quick() {
    if (!config_.allow_dmi) return {};
    return {[](void* controller, std::uint32_t value, Picoseconds request) {
                return static_cast<Controller*>(controller)->write_quick(value, request);
            },
            &controller_};
}

bool Coprocessor::advance(Picoseconds time) {
    controller_.advance(time);
    return queue().idle_at() != never;
}

bool Coprocessor::keep_up(Picoseconds time) {
    controller_.advance(time, /*may_lag=*/true);
    return queue().idle_at() != never;
}

void Coprocessor::reset() {
    const auto write = [this](std::uint32_t offset, std::uint32_t value) {
        tlm::tlm_generic_payload payload;
        prepare(payload, tlm::TLM_WRITE_COMMAND, offset, &value, sizeof value);
        controller_.transport_dbg(payload);
    };
    write(register_map::control.offset, register_map::control_reset);
    write(register_map::interrupt.offset, 0);
    write(register_map::mode.offset, 0);
    for (unsigned i = 0; i < max_arguments; ++i) write(register_map::argument.offset + 4 * i, 0);
}

void Coprocessor::write_slot(unsigned slot, const Word* value) {
    tlm::tlm_generic_payload payload;
    prepare(payload, tlm::TLM_WRITE_COMMAND, 0, const_cast<Word*>(value),
            controller_.datapath().element_bytes());
    controller_.datapath().access(payload, slot, 0, /*debug=*/true);
}

CoprocessorCounters Coprocessor::counters(Picoseconds time) {
    controller_.advance(time);
    return counters_in(controller_.clock().cycle_at(time));
}

CoprocessorCounters Coprocessor::counters_in(Cycles cycle) const {
    const Scoreboard& scoreboard = controller_.scoreboard();
    CoprocessorCounters counters;
    counters.elapsed = cycle;
    counters.commands = controller_.dispatcher().counters(counters.elapsed);
    counters.busy = sum_of(counters.commands);
    counters.states = state_cycles(scoreboard, counters.busy, counters.elapsed);
    for (unsigned i = 0; i < field_operation_count; ++i) {
        counters.operations[i] = falu_.count(static_cast<FieldOperation>(i));
    }

    using Kind = UnitCycles::Kind;
    const auto add_unit = [&](Kind kind, std::string name, Cycles occupied) {
        counters.units.push_back({kind, std::move(name), std::min(occupied, counters.busy)});
    };
    const auto add_units = [&](Kind kind, const std::string& name, const std::vector<UnitCounters>& units) {
        for (std::size_t i = 0; i < units.size(); ++i)
            add_unit(kind, name + std::to_string(i), units[i].occupied);
    };
    add_units(Kind::multiplier, "multiplier", falu_.multiplier_counters());
    add_units(Kind::adder, "adder", falu_.adder_counters());
    for (const OwnUnit& unit : sequencer().own_units()) {
        add_unit(Kind::own_unit, unit.config().name, unit.counters().occupied / unit.config().timing.ways);
        counters.units.back().uses = unit.counters().operations;
    }
    add_unit(Kind::ram_read, "ram_read", scoreboard.reads() / rams_.size());
    add_unit(Kind::ram_write, "ram_write", scoreboard.writes());
    return counters;
}

std::vector<Usage> Coprocessor::usage(Picoseconds time) {
    controller_.advance(time);
    return issued_usage(sum_of(controller_.dispatcher().counters(controller_.clock().cycle_at(time))));
}

Coprocessor::CircuitFigures::CircuitFigures(const ControllerCircuit& circuit, const RomImage& image,
                                            unsigned rom_words)
    : controller(circuit.structure(image)),
      rom(memory_array(rom_words, 8 * rom_word_bytes)),
      operand_store(circuit.operand_store()),
      issue(circuit.issue(image)),
      argument(circuit.argument()),
      result(circuit.result()),
      operand_read(circuit.operand_read()),
      operand_write(circuit.operand_write()),
      running_flip_flops(circuit.running_flip_flops()) {}

std::vector<Usage> Coprocessor::issued_usage(Cycles busy) const {
    if (!circuit_)
        circuit_.emplace(ControllerCircuit(config_, falu_.multiplier()), image_, config_.rom_words);
    std::vector<Usage> usage;
    usage.reserve(4 + config_.machine.falu.multipliers);
    usage.push_back(controller_usage(busy));
    usage.push_back(rom_usage());
    usage.push_back(ram_usage());
    const std::size_t adders = usage.size();
    for (Usage& unit : falu_.usage(busy)) usage.push_back(std::move(unit));
    for (std::size_t i = adders; switching_ && i < usage.size(); ++i) {
        const double factor = i == adders ? switching_->adder_factor() : switching_->multiplier_factor();
        const double clocked_bits = usage[i].activity.clocked_bits;
        usage[i].activity = usage[i].activity.times(factor);
        usage[i].activity.clocked_bits = clocked_bits;
    }
    for (const OwnUnit& unit : sequencer().own_units()) {
        for (Usage& line : unit.usage(config_.machine.falu)) usage.push_back(std::move(line));
    }
    return usage;
}

Usage Coprocessor::controller_usage(Cycles busy) const {
    const Scoreboard& scoreboard = controller_.scoreboard();
    Usage usage{{ModuleType::controller},
                circuit_->controller,
                circuit_->issue.times(scoreboard.cycles_in(ControllerState::issue)) +
                    circuit_->argument.times(scoreboard.cycles_in(ControllerState::dispatch)) +
                    circuit_->result.times(scoreboard.writes())};
    usage.activity.clocked_bits += circuit_->running_flip_flops * static_cast<double>(busy);
    return usage;
}

Usage Coprocessor::rom_usage() const {
    Usage usage{{ModuleType::rom}, circuit_->rom, {}};
    usage.activity.accessed_bits = bits_of(controller_.sequencer().rom_words_read() * rom_word_bytes);
    return usage;
}

Usage Coprocessor::ram_usage() const {
    const Scoreboard& scoreboard = controller_.scoreboard();
    const std::uint64_t element = std::uint64_t{8} * controller_.datapath().element_bytes();
    const std::uint64_t read = (switching_ ? switching_->bits_read() : scoreboard.reads() * element) +
                               8 * controller_.window_bytes_read();
    const std::uint64_t written = (switching_ ? switching_->bits_written() : scoreboard.writes() * element) +
                                  8 * controller_.window_bytes_written();
    Usage usage{{ModuleType::ram},
                circuit_->operand_store,
                circuit_->operand_read.times(static_cast<double>(read) / element) +
                    circuit_->operand_write.times(static_cast<double>(written) / element)};
    usage.activity.accessed_bits = static_cast<double>(read + written * rams_.size());
    return usage;
}

void Coprocessor::connect(ProbeListener& listener) {
    controller_.connect(listener);
    falu_.connect(listener);
    controller_.remember_timing();
}

}  // namespace isovp
