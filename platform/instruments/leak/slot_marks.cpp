#include "platform/instruments/leak/slot_marks.h"

#include "ip/core/address_range.h"

namespace isovp {

SlotMarks::SlotMarks(RunView& run)
    : dispatcher_(run.coprocessor()->queue()),
      window_{"", run.memory_map().slot_address(0),
              std::uint64_t{run.job().soc.coprocessor.ram_slots} * coprocessor_map::slot_stride} {
    CoprocessorMonitor& coprocessor = *run.coprocessor();
    coprocessor.on_issued([this](const Dispatcher::Command& /*command*/) { catch_up(); });
    coprocessor.on_dispatched([this](std::uint32_t /*number*/, Cycles /*cycle*/) { catch_up(); });
}

std::optional<SlotMarks::Slots> SlotMarks::slots_of(std::uint64_t address, std::uint64_t size) const {
    constexpr std::uint64_t stride = coprocessor_map::slot_stride;
    if (!window_.contains(address, size)) return std::nullopt;
    const std::uint64_t offset = address - window_.start;
    return Slots{static_cast<unsigned>(offset / stride),
                 static_cast<unsigned>(divide_up(offset + size, stride))};
}

void SlotMarks::mark(unsigned slot, std::function<void()> apply) {
    if (const std::optional<std::uint64_t> user = dispatcher_.last_unissued_user(slot)) {
        pending_.push_back({*user, std::move(apply)});
        return;
    }
    catch_up();
    apply();
}

void SlotMarks::catch_up() {
    for (auto mark = pending_.begin(); mark != pending_.end();) {
        if (dispatcher_.is_unissued(mark->after)) {
            ++mark;
            continue;
        }
        mark->apply();
        mark = pending_.erase(mark);
    }
}

}  // namespace isovp
