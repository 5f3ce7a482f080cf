// Finds what a driver does wrong and silicon would hide. It follows the slots in the order of the CPU's
// accesses, so that each finding comes while the CPU is at the access that caused it. It is not hardware, and
// changes no figure.
#pragma once

#include <functional>

#include "ip/fsm/sequencer.h"
#include "ip/multiplier/representation.h"

namespace isovp {

struct Misuse {
    std::string_view kind;
    std::string message;
};

class MisuseWatch {
public:
    std::function<void(const Misuse&)> on_misuse;

    MisuseWatch(Datapath& datapath, const RomImage& rom, const Representation& form, unsigned slots)
        : datapath_(datapath), rom_(rom), form_(form), writers_(slots) {}

    /// For a command that was just queued, and for one that the controller refused.
    void command(std::uint32_t number, const Arguments& arguments) {
        // The most frequent case by far: a product, sum, difference or copy of earlier results.
        constexpr auto copy = static_cast<unsigned>(FieldOperation::copy);
        if (number <= copy && writers_[arguments[1]] == Writer::command &&
            (number == copy || writers_[arguments[2]] == Writer::command)) {
            writers_[arguments[0]] = Writer::command;
            return;
        }
        follow(number, arguments);
    }
    [[gnu::cold]] void refusal(std::uint32_t number, Fault fault) const;

    void window_read(unsigned slot) const;
    void window_write(unsigned slot) { writers_[slot] = Writer::cpu; }

private:
    /// A copy of a slot that was never written counts as never written.
    enum class Writer { none, cpu, command, copy_of_unreduced };

    void follow(std::uint32_t number, Arguments arguments);
    Writer writer_of_copy(unsigned source) const;
    void check_source(std::uint32_t number, unsigned slot, unsigned slots) const;
    bool is_reduced(unsigned slot, FieldOperation user) const;
    void report(std::string_view kind, std::string message) const;

    Datapath& datapath_;
    const RomImage& rom_;
    const Representation& form_;
    std::vector<Writer> writers_;  ///< the last of each slot
};

}  // namespace isovp
