#include "platform/instruments/debug/hang.h"

#include "platform/host/text/text.h"

namespace isovp {
namespace {

std::string storm_sentence(RunView& run, const TrapEvent& interrupt) {
    const std::vector<std::string> sources = run.interrupting_devices();
    return fmt::format(
        "This is an interrupt storm: the {} (code {}) comes again as soon as its handler returns{}; the "
        "handler must make its source lower the line, or disable it",
        interrupt.description, interrupt.code,
        sources.empty() ? "" : fmt::format(", and the line of {} is high", joined(sources, " and ")));
}

const AddressRange* range_at(const RunView& run, std::uint64_t address) {
    for (const AddressRange& range : run.mapped()) {
        if (range.contains(address)) return &range;
    }
    return nullptr;
}

std::string register_text(const RunView& run, std::uint64_t address) {
    const AddressRange* range = range_at(run, address);
    if (range == nullptr) return fmt::format("{:#x}", address);
    for (const Register& known : register_map::all) {
        if (address == run.memory_map().coprocessor.start + known.offset)
            return fmt::format("the coprocessor's {}", known.name);
    }
    return fmt::format("{}+{:#x}", range->name, address - range->start);
}

/// Why a register keeps its value for ever. Empty if it may change by itself, as a timer's does.
std::string why_constant(RunView& run, std::uint64_t address, const EndingWatch::Polling& loop) {
    const AddressRange* range = range_at(run, address);
    if (range == nullptr) return "";
    const SocConfig& soc = run.job().soc;
    if (range->start == run.memory_map().coprocessor.start) {
        const bool idle =
            run.coprocessor()->queue().idle_at() <=
            run.coprocessor()->clock().cycle_at(run.time() - run.cpu().clock().duration_of(loop.cycles));
        return idle ? "the coprocessor has no command to run" : "";
    }
    if (range->contains(run.memory_map().console_data)) {
        constexpr double bits_per_byte = 10;
        const double last_byte_s =
            static_cast<double>(soc.board.console_input.size()) * bits_per_byte / soc.board.baud;
        const double loop_s = to_seconds(run.cpu().clock().duration_of(loop.cycles));
        const bool ended = soc.board.console_input.empty() || last_byte_s + loop_s < to_seconds(run.time());
        return ended ? "uart.input has no more to come" : "";
    }
    for (const DeviceConfig& device : soc.devices) {
        if (device.address == range->start) return "the device has no event pending";
    }
    return "";
}

/// The loop also reads its stack and its constants, so a variable with a name is the likeliest to be meant.
std::string memory_text(const std::vector<std::uint64_t>& reads, const Symbols& symbols) {
    for (const std::uint64_t address : reads) {
        if (std::string name = symbols.variable_at(address); !name.empty()) return name;
    }
    return fmt::format("the memory at {:#x}", reads.back());
}

Hang explain_polling(RunView& run, const EndingWatch::Polling& loop, const Symbols& symbols) {
    std::vector<std::string> polled;
    std::vector<std::string> reasons;
    bool is_endless = loop.undisturbed && !loop.reads_system_state;
    for (const std::uint64_t address : loop.reads) {
        if (run.cpu().in_memory(address)) continue;
        polled.push_back(register_text(run, address));
        const std::string reason = why_constant(run, address, loop);
        is_endless = is_endless && !reason.empty();
        if (reasons.empty() || reasons.back() != reason) reasons.push_back(reason);
    }
    if (polled.empty()) {
        polled = {memory_text(loop.reads, symbols)};
        reasons = {"nothing else writes to memory"};
    }
    if (!is_endless) return {"", fmt::format("It polls {}", joined(polled, " and "))};
    return {
        "endless_polling",
        fmt::format("It polls {} for something that cannot happen: {}, and no interrupt can come; more time "
                    "will not help",
                    joined(polled, " and "), joined(reasons))};
}

}  // namespace

Hang explain_hang(RunView& run, const EndingWatch& watch, const Symbols& symbols) {
    if (const std::optional<TrapEvent> interrupt = watch.storm())
        return {"interrupt_storm", storm_sentence(run, *interrupt)};
    const std::optional<EndingWatch::Polling> loop = watch.polling();
    Hang hang = loop ? explain_polling(run, *loop, symbols) : Hang();
    if (CoprocessorMonitor* coprocessor = run.coprocessor()) {
        const Cycles now = coprocessor->clock().cycle_at(run.time());
        for (const Dispatcher::Command& command : coprocessor->queue().unfinished()) {
            if (command.end != 0 && command.end <= now) continue;
            hang.sentence += fmt::format("{}The coprocessor runs {}", hang.sentence.empty() ? "" : ". ",
                                         coprocessor->rom().commands[command.number].name);
            break;
        }
    }
    return hang;
}

}  // namespace isovp
