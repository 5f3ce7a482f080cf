#include "ip/fsm/misuse_watch.h"

#include <fmt/format.h>

#include <algorithm>

namespace isovp {

void MisuseWatch::report(std::string_view kind, std::string message) const {
    if (on_misuse) on_misuse({kind, std::move(message)});
}

void MisuseWatch::follow(std::uint32_t number, Arguments arguments) {
    // A copy uses nothing, but passes on what is wrong with its source.
    const bool selects = number == static_cast<unsigned>(FieldOperation::select);
    if (selects || number == static_cast<unsigned>(FieldOperation::copy)) {
        writers_[arguments[0]] = writer_of_copy(arguments[selects && arguments[3] != 0 ? 2 : 1]);
        return;
    }
    const std::vector<Argument>& kinds = rom_.commands[number].arguments;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (kinds[i].read && writers_[arguments[i]] != Writer::command)
            check_source(number, arguments[i], kinds[i].slots);
    }
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (kinds[i].written) std::fill_n(&writers_[arguments[i]], kinds[i].slots, Writer::command);
    }
}

MisuseWatch::Writer MisuseWatch::writer_of_copy(unsigned source) const {
    if (writers_[source] != Writer::cpu) return writers_[source];
    return form_.holds(datapath_.operand_a(source)) ? Writer::command : Writer::copy_of_unreduced;
}

// A routine may use only a part of an argument, and may take an integer in a slot.
void MisuseWatch::check_source(std::uint32_t number, unsigned slot, unsigned slots) const {
    const std::string& name = rom_.commands[number].name;
    const bool single = number < first_routine_command;
    const auto first = writers_.begin() + slot;
    if (std::all_of(first, first + slots, [](Writer writer) { return writer == Writer::none; })) {
        report("never_written", fmt::format("{} uses slot {}, which was never written, or is a copy of such "
                                            "a slot; set it first, with slot_set",
                                            name, slot));
    } else if (single && !is_reduced(slot, static_cast<FieldOperation>(number))) {
        report("not_reduced",
               fmt::format("the operand of {} in slot {} is not below p; reduce it first", name, slot));
    }
}

// A copy may still wait in the queue, so its value is not there yet. `enter` will check that by itself.
bool MisuseWatch::is_reduced(unsigned slot, FieldOperation user) const {
    const bool enters = user == FieldOperation::enter;
    if (writers_[slot] == Writer::copy_of_unreduced) return enters;
    const Word* value = datapath_.operand_a(slot);
    return enters ? from_words(value, word_length(form_.prime())) < form_.prime() : form_.holds(value);
}

void MisuseWatch::refusal(std::uint32_t number, Fault fault) const {
    const FaultKind& kind = fault_kinds[static_cast<unsigned>(fault)];
    const std::string name = fault == Fault::unknown_command || number >= rom_.commands.size()
                                 ? fmt::format("command {}", number)
                                 : rom_.commands[number].name;
    report(kind.name, fmt::format("{} was refused, since {}; later commands are ignored until a reset", name,
                                  kind.description));
}

void MisuseWatch::window_read(unsigned slot) const {
    if (writers_[slot] == Writer::none && slot < rom_.scratch_base)
        report("never_written",
               fmt::format("slot {} is read, but was never written, or is a copy of such a slot", slot));
}

}  // namespace isovp
