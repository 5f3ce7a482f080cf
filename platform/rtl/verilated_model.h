// A Verilated design in this process: its library, its instances and their ports.
#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "ip/core/element.h"
#include "platform/host/text/printable.h"
#include "platform/rtl/verilator.h"

namespace isovp {

/// The design has called $finish or $fatal, or Verilator has given up on it. The instance is then of no use.
struct RtlStopped : std::runtime_error {
    using std::runtime_error::runtime_error;

    /// Continues a sentence that starts with the RTL.
    std::string description() const { return "ends the simulation with " + printable(what()); }
};

/// A port or a signal, where the model keeps it.
struct Pin {
    std::string name;
    void* data = nullptr;
    unsigned bits = 0;
    bool is_input = false;

    /// Verilator takes 1, 2, 4 or 8 bytes, and beyond that words of 4.
    unsigned bytes() const { return bits <= 8 ? 1 : bits <= 16 ? 2 : divide_up(bits, 32U) * 4; }

    /// Needs a pin of up to 8 bits.
    std::uint8_t& level() const { return *static_cast<std::uint8_t*>(data); }

    /// The value must fit.
    void write(const Word* words, unsigned count) const {
        const std::size_t size = std::min<std::size_t>(bytes(), count * sizeof(Word));
        std::memcpy(data, words, size);
        std::memset(static_cast<char*>(data) + size, 0, bytes() - size);
    }
    void write(Word value) const { write(&value, 1); }

    /// The low `count` words.
    void read(Word* words, unsigned count) const {
        std::fill_n(words, count, 0);
        std::memcpy(words, data, std::min<std::size_t>(bytes(), count * sizeof(Word)));
    }
    Word read() const {
        Word value = 0;
        read(&value, 1);
        return value;
    }
};

/// What the registers and memories hold before the reset, unless the design gives them a first value.
struct PowerUp {
    enum class Fill { zeros, ones, random };  ///< numbered as by Verilator

    Fill fill = Fill::random;
    std::uint64_t seed = 0;
};

class RtlLibrary {
public:
    /// Builds the design unless the cache has it. A process loads each design once, and keeps it.
    static const RtlLibrary& of(const RtlSources& sources);

    std::string digest() const;

    /// The paths of the files that its `initial` blocks open for reading, as with $readmemh, by the names
    /// that they use. Those count from `folder`. A file need not exist.
    NamedTexts data_files(const std::string& folder) const;

    /// Whether it may read still more: it opens a file in another block, or calls $system.
    bool reads_later() const { return reads_later_(); }

private:
    friend class VerilatedModel;

    using Visitor = void (*)(void* user, const char* name, void* data, unsigned bits, bool is_input);
    using Lister = void (*)(void* instance, Visitor visit, void* user);
    using Locator = const char* (*)(void* user, const char* name, bool reads);

    RtlLibrary(std::string bytes, const std::string& origin);

    std::string bytes_;
    bool (*reads_later_)();
    void* (*create_)(bool silent, int fill, int seed, Locator locate, void* user);
    void (*destroy_)(void* instance);
    void (*set_resetting_)(void* instance, bool resetting);
    const char* (*eval_)(void* instance);
    Lister ports_;
    Lister signals_;
};

class VerilatedModel {
public:
    /// All inputs start at 0. A silent instance drops what the design displays.
    VerilatedModel(const RtlLibrary& library, bool silent, PowerUp power_up);
    VerilatedModel(const VerilatedModel&) = delete;
    VerilatedModel& operator=(const VerilatedModel&) = delete;

    const std::vector<Pin>& ports() const { return ports_; }

    /// Null if there is none.
    const Pin* port(const std::string& name) const;

    /// By their paths below the top module. Needs a library that was built `with_signals`.
    std::vector<Pin> signals() const;

    /// Runs the `initial` blocks, and then `reset`, which must bring the design into a known state. Until
    /// then its assertions do not count. The files that it opens lie in `folder`. Throws RtlStopped.
    void initialise(const std::string& folder, const std::function<void()>& reset);

    /// Throws RtlStopped.
    void eval() {
        if (const char* reason = library_.eval_(instance_.get())) throw RtlStopped(reason);
    }

private:
    friend class RtlLibrary;

    static const char* locate(void* model, const char* name, bool reads);
    std::vector<Pin> list(RtlLibrary::Lister lister) const;

    const RtlLibrary& library_;
    std::string folder_;
    std::string last_path_;  ///< what `locate` returned
    NamedTexts files_read_;
    std::unique_ptr<void, void (*)(void*)> instance_;
    std::vector<Pin> ports_;
};

}  // namespace isovp
