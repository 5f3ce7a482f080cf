// Follows secrets through the coprocessor's registers, commands and slots.
#pragma once

#include <bitset>

#include "platform/instruments/leak/places.h"
#include "platform/instruments/leak/slot_marks.h"

namespace isovp {

class CoprocessorTaint final : private IssueObserver {
public:
    CoprocessorTaint(RunView& run, Places& places);

    /// After each access of the CPU, with the secret bytes of what it wrote as a mask; for a custom
    /// instruction, those of its two operands. Returns whether what it read is secret.
    bool access(const Transaction& transaction, unsigned secret_bytes);

    /// For a mark on variables in slots. Returns false if the range lies elsewhere.
    bool mark(std::uint64_t address, std::uint64_t size, bool secret);

private:
    using SecretArguments = std::bitset<max_arguments>;

    struct Sent {
        Places::Site site;
        SecretArguments secret;
    };

    bool custom_instruction(unsigned function, bool first, bool second);
    bool window_access(const Transaction& transaction, bool secret);
    void note_command(SecretArguments secret);
    void issued(const Issue& issue) override;
    void compute(const Issue& issue);
    void control(const Issue& issue);
    void report(const Issue& issue, std::string_view kind, const std::string& what,
                std::string location = "");

    CoprocessorMonitor& coprocessor_;
    std::uint64_t base_;  ///< of its registers
    Places& places_;
    bool variable_time_adders_;
    std::uint64_t whole_;               ///< a mask with a bit for each 32 bits of a residue
    std::vector<std::uint64_t> slots_;  ///< their secret parts, in that form
    SlotMarks marks_;
    SecretArguments arguments_;
    std::bitset<register_count> registers_;
    bool result_ = false;
    std::uint64_t accepted_ = 0;
    std::map<std::uint64_t, Sent> sent_;  ///< by serial, until they start
    std::uint64_t running_ = never;
    Places::Site running_site_ = 0;
};

}  // namespace isovp
