#include "platform/instruments/trace/memory_probes.h"

#include "ip/fsm/coprocessor_monitor.h"
#include "ip/fsm/issue_rules.h"
#include "platform/views/rom/microword.h"

namespace isovp {

MemoryProbes::MemoryProbes(CoprocessorMonitor& coprocessor, const CoprocessorConfig& config,
                           VcdWriter& writer, Picoseconds known_from)
    : coprocessor_(coprocessor), machine_(config.machine) {
    const auto add = [&](Probe& probe, Signal signal, Picoseconds from) {
        if (!probe.connect(writer, coprocessor.clock(), std::move(signal))) return;
        wanted_ = true;
        writer.forget_before(writer.variables().size() - 1, from);
    };
    const auto add_port = [&](Port& port, const std::string& name, Picoseconds from) {
        add(port.slot, {"ram", name + "_slot", width_for(config.ram_slots - 1)}, from);
        add(port.data,
            {"ram", name + "_data", coprocessor.representation().stored_bits(), Detail::full,
             Signal::Form::bits},
            from);
    };
    wanted_ = opcode_.connect(writer, coprocessor.clock(),
                              Signal::named("rom", "opcode", Detail::operations, with_idle(opcode_names)));
    add(word_, {"rom", "word", 8 * rom_word_bytes, Detail::full, Signal::Form::bits}, known_from);
    add_port(reads_[0], "a", known_from);
    if (machine_.ram_count == 2) add_port(reads_[1], "b", known_from);
    add_port(write_, "write", known_from);
    add_port(window_, "window", 0);
    if (!wanted_) return;
    coprocessor.on_issued([this](const Dispatcher::Command& command) {
        if (follows_) opcode_.end(command.end);
    });
    coprocessor.on_window_write([this, &coprocessor](unsigned slot, Cycles cycle) {
        window_.slot.set(cycle, slot);
        window_.data.set_words(cycle, coprocessor.read_slot(slot));
    });
}

void MemoryProbes::follow(bool on) {
    on = on && wanted_;
    if (std::exchange(follows_, on) == on) return;
    on ? coprocessor_.add_observer(*this) : coprocessor_.remove_observer(*this);
}

void MemoryProbes::issued(const Issue& issue) {
    opcode_.begin(issue.cycle, static_cast<unsigned>(issue.op.opcode));
    word_.set_words(issue.cycle, words_of(issue.op).data());
    const auto read = [&](const Port& port, Cycles cycle, unsigned slot, const Word* value) {
        port.slot.set(cycle, slot);
        port.data.set_words(cycle + machine_.ram_latency, value);
    };
    if (issue.a_value != nullptr && issue.op.opcode != Opcode::constant)
        read(reads_[0], issue.cycle, issue.a, issue.a_value);
    if (issue.b_value != nullptr && issue.b != issue.a)
        read(reads_[machine_.ram_count - 1], issue.cycle + read_cycles(machine_, true) - 1, issue.b,
             issue.b_value);
    if (issue.d_after == nullptr) return;
    write_.slot.set(issue.written, issue.d);
    write_.data.set_words(issue.written, issue.d_after);
}

}  // namespace isovp
