#include "platform/leak/slot_marks.h"

#include "platform/bus/address_range.h"

namespace isovp {

SlotMarks::SlotMarks(Controller& controller, unsigned slots)
    : dispatcher_(controller.dispatcher()), slots_(slots) {
    controller.on_issued([this](const Dispatcher::Command& /*command*/) { catch_up(); });
    controller.on_dispatched([this](std::uint32_t /*number*/, Cycles /*cycle*/) { catch_up(); });
}

std::optional<SlotMarks::Slots> SlotMarks::slots_of(std::uint64_t address, std::uint64_t size) const {
    constexpr std::uint64_t stride = coprocessor_map::slot_stride;
    const AddressRange window{"", coprocessor_map::base + coprocessor_map::window, slots_ * stride};
    if (!window.contains(address, size)) return std::nullopt;
    const std::uint64_t offset = address - window.start;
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
