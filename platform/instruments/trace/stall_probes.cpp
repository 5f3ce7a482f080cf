#include "platform/instruments/trace/stall_probes.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "platform/views/rom/microword.h"

namespace isovp {

StallProbes::StallProbes(CoprocessorMonitor& coprocessor, unsigned slots, ProbeListener& listener)
    : coprocessor_(coprocessor), writers_(slots) {
    const std::vector<std::string> lines = name_lines();
    std::vector<std::string> slot_names = {"none"};
    for (unsigned slot = 0; slot < slots; ++slot) slot_names.push_back(std::to_string(slot));
    const auto add = [&](Probe& probe, const char* name, const std::vector<std::string>& values) {
        wanted_ |= probe.connect(listener, coprocessor.clock(),
                                 Signal::named("controller", name, Detail::operations, values));
    };
    add(operation_, "next_operation", with_idle(opcode_names));
    add(line_, "next_line", lines);
    add(awaited_slot_, "awaited_slot", slot_names);
    add(awaited_line_, "awaited_line", lines);
    if (!wanted_) return;
    coprocessor.on_dispatched([this](std::uint32_t /*number*/, Cycles /*cycle*/) {
        if (follows_) come_to(coprocessor_.sequencer().address());
    });
    coprocessor.on_issued([this](const Dispatcher::Command& /*command*/) {
        if (!follows_) return;
        const Cycles now = coprocessor_.sequencer().scoreboard().now();
        for (const Probe* probe : {&operation_, &line_}) probe->set(now, 0);
    });
}

void StallProbes::follow(bool on) {
    on = on && wanted_;
    if (std::exchange(follows_, on) == on) return;
    on ? coprocessor_.add_observer(*this) : coprocessor_.remove_observer(*this);
}

std::vector<std::string> StallProbes::name_lines() {
    const RomImage& rom = coprocessor_.rom();
    std::vector<std::string> names = {"none"};
    std::map<std::pair<unsigned, unsigned>, unsigned> codes;
    for (const auto& [file, line] : rom.lines) {
        if (line != 0 && codes.emplace(std::pair(file, line), names.size()).second)
            names.push_back(
                fmt::format("{}:{}", std::filesystem::path(rom.files[file]).stem().native(), line));
        line_codes_.push_back(line == 0 ? 0 : codes.at({file, line}));
    }
    return names;
}

unsigned StallProbes::line_code(std::uint32_t address) const {
    return address < line_codes_.size() ? line_codes_[address] : 0;
}

void StallProbes::issued(const Issue& issue) {
    if (issue.d_after != nullptr) writers_[issue.d] = issue.address;
    if (const std::optional<std::uint32_t> next = address_after(issue)) come_to(*next);
}

void StallProbes::come_to(std::uint32_t address) {
    const Sequencer& sequencer = coprocessor_.sequencer();
    const Cycles now = sequencer.scoreboard().now();
    const MicroOp op = word_at(coprocessor_.rom(), address);
    operation_.set(now, static_cast<unsigned>(op.opcode) + 1);
    line_.set(now, line_code(address));

    Cycles ready = now;
    unsigned last = 0;
    for (const SlotUse& use : slots_of(op, sequencer.registers())) {
        const Cycles readable = sequencer.scoreboard().written_in(use.slot) + write_cycles;
        if (readable <= ready) continue;
        ready = readable;
        last = use.slot;
    }
    if (ready == now) return;
    awaited_slot_.set(now, last + 1);
    awaited_line_.set(now, line_code(writers_[last]));
    for (const Probe* probe : {&awaited_slot_, &awaited_line_}) probe->set(ready, 0);
}

}  // namespace isovp
