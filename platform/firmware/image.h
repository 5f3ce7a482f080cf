// A firmware image: what an ELF file says about memory, named variables and the coprocessor.
#pragma once

#include <map>
#include <optional>

#include "platform/firmware/manifest.h"
#include "platform/host/bytes.h"

namespace isovp {

struct Image {
    struct Segment {
        std::uint64_t load_address;
        std::uint64_t run_address;
        std::uint64_t size;  ///< in memory; what `bytes` leaves over is zero
        Bytes bytes;
        std::uint64_t header_bytes = 0;  ///< at its start: only the file's own headers, notes and padding
    };

    /// Declared with one of the macros of <isovp.h>. With neither flag, it is a setting.
    struct Variable {
        std::uint64_t load_address;
        std::uint64_t run_address;
        Bytes initial;
        bool input;
        bool output;
    };

    std::string name;
    unsigned machine = 0;  ///< as ELF numbers them
    unsigned address_bits = 64;
    std::uint64_t entry = 0;
    std::vector<Segment> segments;
    std::map<std::string, Variable> variables;
    unsigned slots = 0;  ///< of the operand RAM, taken by variables
    std::uint64_t code_bytes = 0;
    std::map<std::string, std::uint64_t, std::less<>> symbols;  ///< the global ones that are no functions
    /// The address of the variable in which `sbrk` keeps the end of the heap, if the image has one.
    std::optional<std::uint64_t> heap_end_pointer;
    Manifest manifest;
    std::string file;  ///< the whole ELF file, for its debug data

    std::optional<std::uint64_t> symbol(std::string_view wanted) const {
        const auto found = symbols.find(wanted);
        return found == symbols.end() ? std::nullopt : std::optional(found->second);
    }

    /// Linkers put the ELF headers into a segment just below the code, or far below it, where there may be no
    /// memory. Firmware does not read them.
    void drop_headers_below(std::uint64_t address);

    const Variable* variable(const std::string& wanted) const {
        const auto found = variables.find(wanted);
        return found == variables.end() ? nullptr : &found->second;
    }

    /// If the length of that variable varies: the setting that holds it, as a little-endian count of bytes.
    const Variable* length_of(const std::string& varying) const {
        const Variable* length = variable(varying + length_suffix);
        return length != nullptr && !length->input && !length->output ? length : nullptr;
    }

    static constexpr const char* length_suffix = "_length";
};

constexpr std::size_t max_image_bytes = std::size_t{256} << 20;

/// A C++ symbol as the source names it. Any other name stays as it is.
std::string demangled(std::string_view symbol);

/// An architecture that an image may be for.
struct ElfMachine {
    unsigned number;
    std::string name;
    std::string compiler;
};

/// Throws InputError for anything but a whole little-endian executable for one of the machines.
Image parse_image(std::string bytes, const std::string& name, const std::vector<ElfMachine>& machines);

}  // namespace isovp
