// What an image's symbols and DWARF data say about an address. An image may lack both.
#pragma once

#include <elfutils/libdw.h>

#include <functional>
#include <memory>

#include "platform/firmware/image.h"
#include "platform/firmware/stack_frame.h"

namespace isovp {

class Symbols {
public:
    struct Function {
        std::uint64_t start;
        std::uint64_t end;
        std::string name;
    };

    struct Line {
        std::string file;  ///< empty if it is not known
        int number = 0;
    };

    explicit Symbols(const Image& image);

    /// Sorted by address.
    const std::vector<Function>& functions() const { return functions_; }
    const Function* function_at(std::uint64_t pc) const;
    Line line_at(std::uint64_t pc) const;

    /// The function that holds the address, after those that are inlined there.
    CallStack frames_at(std::uint64_t pc) const;

    /// Null if it has no rules for unwinding.
    Dwarf_CFI* unwinding() const { return dwarf_ ? dwarf_getcfi(dwarf_.get()) : nullptr; }

private:
    void read_functions();
    bool find_unit(std::uint64_t pc, Dwarf_Die& unit) const;

    std::string file_;
    std::unique_ptr<Elf, int (*)(Elf*)> elf_;
    std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
    std::vector<Function> functions_;
};

}  // namespace isovp
