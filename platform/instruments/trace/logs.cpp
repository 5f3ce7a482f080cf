#include "platform/debug/logs.h"

#include "platform/cpu/disassembler.h"
#include "platform/soc/memory_map.h"
#include "platform/soc/soc.h"

namespace isovp {
namespace {

std::string target_of(const Transaction& transaction) {
    if (transaction.on_link) return fmt::format("custom {}", transaction.address / link_function::bytes);
    for (const AddressRange& range : memory_map::all) {
        if (!range.contains(transaction.address)) continue;
        const std::uint64_t offset = transaction.address - range.start;
        if (range.start != memory_map::coprocessor.start) return fmt::format("{}+{:#x}", range.name, offset);
        if (offset >= coprocessor_map::window) {
            const std::uint64_t inside = offset - coprocessor_map::window;
            return fmt::format("slot {}+{}", inside / coprocessor_map::slot_stride,
                               inside % coprocessor_map::slot_stride);
        }
        const std::uint64_t argument = (offset - registers::argument.offset) / 4;
        if (argument < max_arguments) return fmt::format("ARG{}", argument);
        for (const Register& known : registers::all) {
            if (known.offset == offset) return std::string(known.name);
        }
    }
    return "nothing";
}

}  // namespace

void TextLog::attach(Soc& soc) {
    soc_ = &soc;
    clock_ = &soc.cpu().clock();
    max_mb_ = soc.job().settings.get<double>("trace.max_mb");
}

bool TextLog::wants(Cycles cycle) {
    window_.catch_up(clock_->time_of(cycle));
    return !is_early(cycle) && !is_past(cycle);
}

void TextLog::write(Cycles cycle, const std::string& text) {
    const std::string line = fmt::format("{:>10}  {}\n", cycle, text);
    file_.write(line);
    if (static_cast<double>(bytes_ += line.size()) < 1e6 * max_mb_) return;
    cut_ = fmt::format(
        "A log reached {} MB at {} s, and ends there; narrow it with trace.start_s and trace.stop_s, "
        "trace.region or trace.routine, or raise trace.max_mb.",
        max_mb_, to_seconds(clock_->time_of(cycle)));
}

void TextLog::finish(Report& report) {
    if (cut_.empty()) return;
    file_.write("# " + cut_ + "\n");
    report.warnings.push_back(cut_);
}

void InstructionLog::attach(Soc& soc) {
    TextLog::attach(soc);
    symbols_.emplace(soc.job().firmware());
    soc.cpu().core().add_observer(*this);
}

std::string InstructionLog::poll() {
    if (!pending_ && is_past(soc().cpu().core().cycles())) soc().cpu().core().remove_observer(*this);
    return TextLog::poll();
}

void InstructionLog::before(const Instruction& instruction, Cycles now) {
    write_pending(true);
    if (!wants(now)) return;
    const Symbols::Function* function = symbols_->function_at(instruction.pc);
    if (std::exchange(function_, function) != function && function != nullptr)
        write(now, function->name + ":");
    pending_ = instruction;
    pending_cycle_ = now;
}

void InstructionLog::trapped(const Trap& trap) {
    const Cycles now = soc().cpu().core().cycles();
    write_pending(is_interrupt(trap.cause));
    if (wants(now)) write(now, fmt::format("trap: {} (mtval {:#x})", description_of(trap.cause), trap.value));
}

void InstructionLog::write_pending(bool with_result) {
    if (!pending_) return;
    const Instruction instruction = *pending_;
    pending_.reset();
    std::string text = "  " + listing_line(instruction);
    if (with_result && instruction.rd != sink)
        text = fmt::format("{:<56} {} = {:#x}", text, register_name(instruction.rd),
                           soc().cpu().core().read_register(instruction.rd));
    write(pending_cycle_, text);
}

void InstructionLog::finish(Report& report) {
    write_pending(false);
    TextLog::finish(report);
}

void BusLog::attach(Soc& soc) {
    TextLog::attach(soc);
    soc.cpu().on_transaction.emplace_back([this](const Transaction& t) {
        if (!wants(t.begin)) return;
        write(t.begin,
              fmt::format("{:<5}  {:<10}  {:<16}  {:#0{}x}{}{}", t.write ? "write" : "read",
                          t.on_link ? "link" : fmt::format("{:#010x}", t.address), target_of(t), t.data,
                          2 + 2 * t.size, t.end == t.begin ? "" : fmt::format("  stalls {}", t.end - t.begin),
                          t.succeeded ? "" : "  fails"));
    });
}

}  // namespace isovp
