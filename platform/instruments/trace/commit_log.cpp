#include "platform/instruments/trace/commit_log.h"

#include <fmt/compile.h>

#include "platform/run/run_view.h"
#include "platform/views/rom/microword.h"

namespace isovp {

void CommitLog::attach(RunView& run) {
    if (run.coprocessor() == nullptr) {
        throw InputError("--commit-log: partition {} has no coprocessor; use --instruction-trace instead",
                         routines::name_of(run.job().partition));
    }
    TextLog::attach(run);
    CoprocessorMonitor& coprocessor = *(coprocessor_ = run.coprocessor());
    headings_.resize(coprocessor.rom().bytes.size() / rom_word_bytes);
    count_cycles_of(coprocessor.clock());
    const Representation& form = coprocessor.representation();
    words_ = form.words();
    ram_.resize(std::size_t{words_} * run.job().soc.coprocessor.ram_slots);
    coprocessor.add_observer(*this);
    coprocessor.on_dispatched([this](std::uint32_t /*number*/, Cycles cycle) { dispatched(cycle); });
    coprocessor.on_window_write([this](unsigned slot, Cycles cycle) { cpu_wrote(slot, cycle); });
    write_unlimited(fmt::format("# p = {}\n# Values: {}\n# cycle, ROM address, unit, operation, operands\n",
                                to_hex(form.prime()), form.description()));
}

// An operation may be computed before its cycle has come. So once the log has begun, it also takes the CPU's
// writes from just before the window. Otherwise the logged writes would not explain the RAM's final content.
bool CommitLog::logs(Cycles cycle) {
    if (is_past(cycle) || (!begun_ && is_early(cycle))) return false;
    if (!std::exchange(begun_, true)) write_ram("before");
    return true;
}

void CommitLog::dispatched(Cycles cycle) {
    if (!logs(cycle)) return;
    const Dispatcher::Commands commands = coprocessor_->queue().unfinished();
    const Dispatcher::Command& command =
        *std::find_if(commands.begin(), commands.end(), [](const auto& other) { return other.end == 0; });
    const CommandEntry& entry = coprocessor_->rom().commands[command.number];
    TextBuffer& line = begin_line(cycle);
    line << fmt::format(FMT_COMPILE("{:06x}  controller   dispatch     "), entry.address) << entry.name;
    for (std::size_t i = 0; i < entry.arguments.size(); ++i)
        ((line << " r").number(i + 1) << '=').number(command.arguments[i]);
    end_line(cycle);
}

void CommitLog::cpu_wrote(unsigned slot, Cycles cycle) {
    const Word* value = coprocessor_->read_slot(slot);
    const bool logged = logs(cycle);
    if (logged) {
        write_slot(begin_line(cycle) << "-       cpu          write       ", 'd', slot, value);
        end_line(cycle);
    }
    if (logged || (!begun_ && is_early(cycle))) keep(slot, value);
}

void CommitLog::issued(const Issue& issue) {
    const bool logged = logs(issue.cycle);
    if (issue.d_after != nullptr && (logged || (!begun_ && is_early(issue.cycle))))
        keep(issue.d, issue.d_after);
    if (!logged) return;

    TextBuffer& line = begin_line(issue.cycle);
    const std::string& heading = heading_of(issue);
    const std::uint64_t without_operands = (line << heading).bytes();
    write_operands(line, issue);
    if (line.bytes() == without_operands)
        line.cut_to(without_operands - heading.size() + heading.find_last_not_of(' ') + 1);
    end_line(issue.cycle);
}

const std::string& CommitLog::heading_of(const Issue& issue) {
    const Opcode opcode = issue.op.opcode;
    const std::size_t number = runs_on_falu(opcode) ? coprocessor_->last_unit(field_operation(opcode)) : 0;
    std::vector<std::string>& headings = headings_[issue.address];
    if (headings.size() <= number) headings.resize(number + 1);
    if (!headings[number].empty()) return headings[number];
    std::string unit =
        runs_on_own_unit(opcode) ? coprocessor_->rom().units[issue.op.unit].name : "controller";
    if (runs_on_falu(opcode))
        unit = (uses_multiplier(field_operation(opcode)) ? "multiplier" : "adder") + std::to_string(number);
    return headings[number] = fmt::format("{:06x}  {:<12} {:<12}", issue.address, unit, name_of(opcode));
}

void CommitLog::write_operands(TextBuffer& line, const Issue& issue) const {
    const MicroOp& op = issue.op;
    if (issue.d_after != nullptr) write_slot(line, 'd', issue.d, issue.d_after);
    if (writes_register(op.opcode))
        ((line << " r").number(op.rd) << '=').number(static_cast<std::int32_t>((*issue.registers)[op.rd]));
    if (issue.a_value != nullptr && op.opcode != Opcode::constant)
        write_slot(line, 'a', issue.a, issue.a_value);
    if (issue.b_value != nullptr) write_slot(line, 'b', issue.b, issue.b_value);
    if (op.opcode == Opcode::select || op.opcode == Opcode::scale || op.opcode == Opcode::bit ||
        (op.opcode == Opcode::feed && op.d < coprocessor_->rom().units[op.unit].integers))
        (line << " c=").number(static_cast<std::int32_t>(issue.c));
    if (runs_on_falu(op.opcode) || op.opcode == Opcode::collect) {
        (line << " start=").number(issue.reservation.start);
        (line << " done=").number(issue.reservation.done);
    }
    if (issue.d_after != nullptr) (line << " written=").number(issue.written);
}

void CommitLog::write_slot(TextBuffer& line, char role, unsigned slot, const Word* value) const {
    ((line << ' ' << role << '[').number(slot) << "]=").hexadecimal(value, words_);
}

void CommitLog::keep(unsigned slot, const Word* value) {
    std::copy_n(value, words_, &ram_[std::size_t{slot} * words_]);
}

void CommitLog::write_ram(std::string_view label) {
    for (std::size_t slot = 0; slot * words_ < ram_.size(); ++slot) {
        const Word* value = &ram_[slot * words_];
        if (std::any_of(value, value + words_, [](Word word) { return word != 0; }))
            write_unlimited(fmt::format("{} {} {}\n", label, slot, hex_digits(value, words_)));
    }
}

void CommitLog::finish(Report& report) {
    if (!begun_) write_ram("before");
    write_ram("after");
    TextLog::finish(report);
}

}  // namespace isovp
