#include "platform/instruments/trace/logs.h"

#include <fmt/format.h>

#include "platform/run/run_view.h"

namespace isovp {
namespace {

std::string target_of(const Transaction& transaction, const RunView& run) {
    const MemoryMap& memory_map = run.memory_map();
    if (transaction.on_link) return fmt::format("custom {}", transaction.address / link_function::bytes);
    for (const AddressRange& range : run.mapped()) {
        if (!range.contains(transaction.address)) continue;
        const std::uint64_t offset = transaction.address - range.start;
        if (range.start != memory_map.coprocessor.start) return fmt::format("{}+{:#x}", range.name, offset);
        if (offset >= coprocessor_map::window) {
            const std::uint64_t inside = offset - coprocessor_map::window;
            return fmt::format("slot {}+{}", inside / coprocessor_map::slot_stride,
                               inside % coprocessor_map::slot_stride);
        }
        const std::uint64_t argument = (offset - register_map::argument.offset) / 4;
        if (argument < max_arguments) return fmt::format("ARG{}", argument);
        for (const Register& known : register_map::all) {
            if (known.offset == offset) return std::string(known.name);
        }
    }
    return "nothing";
}

}  // namespace

void TextLog::attach(RunView& run) {
    run_ = &run;
    clock_ = &run.cpu().clock();
    max_mb_ = run.job().trace.max_mb;
    bytes_at_limit_ = static_cast<std::uint64_t>(std::ceil(1e6 * max_mb_));
}

bool TextLog::wants(Cycles cycle) {
    window_.catch_up(clock_->time_of(cycle));
    return !is_early(cycle) && !is_past(cycle);
}

void TextLog::write(Cycles cycle, std::string_view text) {
    begin_line(cycle) << text;
    end_line(cycle);
}

void TextLog::write_unlimited(std::string_view text) {
    text_ << text;
    text_.flush_if_full();
    bytes_at_limit_ += text.size();
}

void TextLog::end_line(Cycles cycle) {
    text_ << '\n';
    text_.flush_if_full();
    if (text_.bytes() < bytes_at_limit_) return;
    cut_ = fmt::format(
        "A log reached {} MB at {} s, and ends there; narrow it with trace.start_s and trace.stop_s, "
        "trace.region or trace.routine, or raise trace.max_mb.",
        max_mb_, to_seconds(clock_->time_of(cycle)));
}

std::string TextLog::poll() {
    text_.flush();
    return file_.failed() ? "a trace could not be written" : "";
}

void TextLog::finish(Report& report) {
    text_.flush();
    if (cut_.empty()) return;
    file_.write("# " + cut_ + "\n");
    report.warnings.push_back(cut_);
}

void InstructionLog::attach(RunView& run) {
    TextLog::attach(run);
    core_ = &run.cpu().core();
    symbols_.emplace(run.job().firmware());
    window().add_observer(*this);
}

void InstructionLog::before(const Instruction& instruction, Cycles now) {
    write_pending(true);
    if (is_past(now)) return window().release(*this);
    if (!wants(now)) return;
    Listing*& next = last_->next;
    if (next == nullptr || next->instruction.pc != instruction.pc ||
        next->instruction.word != instruction.word)
        next = &listing_of(instruction);
    if (next->function != last_->function && next->function != nullptr)
        write(now, next->function->name + ":");
    last_ = next;
    pending_ = now;
}

InstructionLog::Listing& InstructionLog::listing_of(const Instruction& instruction) {
    const auto [entry, is_new] = listings_.try_emplace({instruction.pc, instruction.word});
    Listing& listing = entry->second;
    if (!is_new) return listing;
    const std::string text = "  " + core_->listing_line();
    listing = {instruction, text, text.size(), core_->effects().result,
               symbols_->function_at(instruction.pc)};
    if (listing.result != no_register)
        listing.text =
            fmt::format("{:<56} {} = 0x", text, run().cpu().architecture().register_of(listing.result).name);
    return listing;
}

void InstructionLog::trapped(const TrapEvent& trap) {
    const Cycles now = core_->cycles();
    write_pending(trap.kind == TrapEvent::Kind::interrupt);
    if (wants(now))
        write(now, fmt::format("trap: {} ({} {:#x})", trap.description, trap.value_name, trap.value));
}

void InstructionLog::write_pending(bool with_result) {
    if (!pending_) return;
    const Cycles cycle = *std::exchange(pending_, std::nullopt);
    TextBuffer& line = begin_line(cycle);
    if (with_result && last_->result != no_register) {
        (line << last_->text).number<16>(core_->read_register(last_->result));
    } else {
        line << std::string_view(last_->text).substr(0, last_->size_without_result);
    }
    end_line(cycle);
}

void InstructionLog::finish(Report& report) {
    write_pending(false);
    TextLog::finish(report);
}

void BusLog::attach(RunView& run) {
    TextLog::attach(run);
    run.cpu().on_transaction.emplace_back([this](const Transaction& t) {
        if (!wants(t.begin)) return;
        write(t.begin, fmt::format("{:<5}  {:<10}  {:<16}  {:#0{}x}{}{}", t.write ? "write" : "read",
                                   t.on_link ? "link" : fmt::format("{:#010x}", t.address),
                                   target_of(t, this->run()), t.data, 2 + 2 * t.size,
                                   t.end == t.begin ? "" : fmt::format("  stalls {}", t.end - t.begin),
                                   t.succeeded ? "" : "  fails"));
    });
}

}  // namespace isovp
