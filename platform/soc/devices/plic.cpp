#include "platform/soc/devices/plic.h"

namespace isovp {
namespace {

constexpr std::uint32_t highest_priority = 7;

}  // namespace

Plic::Plic(const sc_core::sc_module_name& name) : RegisterDevice(name, 0x600000, 4) {
    for (unsigned source = 1; source < sources; ++source) {
        add_plain({"PRIORITY", 4 * source, Access::read_write, "Of each source, from 0 (never) to 7."},
                  priorities_[source], highest_priority);
    }
    for (unsigned word = 0; word < sources / 32; ++word) {
        registers_.add({"PENDING", 0x1000 + 4 * word, Access::read_only, "A bit for each source."},
                       [this, word] {
                           std::uint32_t bits = 0;
                           for (const auto& [source, line] : lines_) {
                               if (source / 32 == word && pending(source)) bits |= 1U << source % 32;
                           }
                           return bits;
                       });
    }
    for (unsigned number = 0; number < contexts_.size(); ++number) add_context(number);
}

void Plic::add_context(unsigned number) {
    Context& context = contexts_[number];
    for (unsigned word = 0; word < context.enabled.size(); ++word) {
        add_plain({"ENABLE", 0x2000 + 0x80 * number + 4 * word, Access::read_write, "A bit for each source."},
                  context.enabled[word], word == 0 ? ~1U : ~0U);
    }
    add_plain(
        {"THRESHOLD", 0x200000 + 0x1000 * number, Access::read_write, "Only a higher priority interrupts."},
        context.threshold, highest_priority);
    registers_.add(
        {"CLAIM", 0x200004 + 0x1000 * number, Access::read_write,
         "A read claims the most urgent source. Writing its number completes it, if it is still enabled."},
        [this, &context] {
            const unsigned source = most_urgent(context);
            claimed_.set(source);
            return source;
        },
        [this, &context](std::uint32_t source) {
            if (source < sources && context.enables(source)) claimed_.reset(source);
        },
        [this, &context] { return most_urgent(context); });
}

void Plic::reset() {
    priorities_ = {};
    contexts_ = {};
    claimed_.reset();
}

bool Plic::pending(unsigned source) const { return !claimed_[source] && lines_.at(source)(now()) <= now(); }

// By the PLIC's specification the threshold does not affect a claim, although it does on QEMU.
unsigned Plic::most_urgent(const Context& context) const {
    unsigned best = 0;
    for (const auto& [source, line] : lines_) {
        if (context.enables(source) && priorities_[source] > priorities_[best] && pending(source))
            best = source;
    }
    return best;
}

Picoseconds Plic::external_from(Picoseconds time) {
    observe(time);
    const Context& machine = contexts_[0];
    Picoseconds first = never;
    for (const auto& [source, line] : lines_) {
        if (machine.enables(source) && priorities_[source] > machine.threshold && !claimed_[source])
            first = std::min(first, line(time));
    }
    return first;
}

}  // namespace isovp
