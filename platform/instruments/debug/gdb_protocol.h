// What GDB's packets mean. It knows neither the socket nor the SoC.
#pragma once

#include <set>
#include <tuple>

#include "platform/cpu/engine/architecture.h"
#include "platform/host/bytes.h"

namespace isovp {

/// GDB's numbers of the two threads.
enum class Thread : unsigned { cpu = 1, coprocessor = 2 };

/// An ELF file that GDB gets over the connection, as a shared library of the firmware. It has one section,
/// which is not moved.
struct SymbolFile {
    std::string path;
    std::string bytes;
};

class DebugTarget {
public:
    virtual ~DebugTarget() = default;
    virtual const Architecture& architecture() const = 0;
    virtual std::optional<std::uint64_t> read_register(unsigned number) = 0;
    virtual bool write_register(unsigned number, std::uint64_t value) = 0;

    /// Gives as many bytes as can be read, from the first on.
    virtual Bytes read_memory(std::uint64_t address, std::size_t size) = 0;
    virtual bool write_memory(std::uint64_t address, const Bytes& bytes) = 0;
    virtual std::string monitor(const std::string& command) = 0;

    /// Null if there is none.
    virtual const SymbolFile* symbol_file() const { return nullptr; }
    virtual bool shows_coprocessor() const { return false; }
    /// Whose registers are read and written from now on.
    virtual void select(Thread /*thread*/) {}
};

class GdbProtocol {
public:
    enum class Action { stay, resume, detach, kill };
    enum class Motion { none, step, run };

    struct Answer {
        std::vector<std::string> packets;
        Action action = Action::stay;
    };

    explicit GdbProtocol(DebugTarget& target) : target_(target) {}

    /// Takes any text.
    Answer handle(std::string_view packet);

    /// The packet that tells of a stop, which it also keeps for later questions.
    const std::string& stop(Thread thread, unsigned signal, const std::string& detail = "");

    /// What GDB has last told that thread to do.
    Motion motion(Thread thread) const { return motions_[thread == Thread::cpu ? 0 : 1]; }
    bool has_watchpoints() const { return !watchpoints_.empty(); }
    /// Whether there is a breakpoint from `first` up to, but not at, `end`.
    bool breaks_within(std::uint64_t first, std::uint64_t end) const {
        return breakpoints_.lower_bound(first) != breakpoints_.lower_bound(end);
    }

    bool breaks_at(std::uint64_t pc) const { return !breakpoints_.empty() && breakpoints_.count(pc) != 0; }

    /// The stop's detail if the access meets a watchpoint; else empty.
    std::string watch_hit(std::uint64_t address, unsigned size, bool reads, bool writes) const;
    bool acknowledges() const { return acknowledges_; }

    /// Packets that print the text on GDB's console.
    static std::vector<std::string> console(const std::string& text);

private:
    class Fields;

    Answer resume(char command, Fields fields);
    Answer resume_each(std::string_view actions);
    std::string choose_thread(std::string_view text);
    std::string library_list(Fields fields) const;
    std::string file_request(std::string_view request) const;
    std::string all_registers();
    std::string one_register(std::uint64_t number);
    std::vector<std::uint64_t> general_registers() const;
    bool set_registers(const std::vector<std::uint64_t>& numbers, std::string_view digits);
    std::string memory(char command, Fields fields);
    std::string point(bool insert, Fields fields);
    Answer query(std::string_view packet);
    std::string description() const;

    DebugTarget& target_;
    std::string last_stop_;
    bool acknowledges_ = true;
    Thread stopped_ = Thread::cpu;
    Thread stepped_ = Thread::cpu;  ///< by the plain packet for a step
    std::array<Motion, 2> motions_ = {Motion::step, Motion::none};
    std::set<std::uint64_t> breakpoints_;
    std::set<std::tuple<unsigned, std::uint64_t, std::uint64_t>> watchpoints_;  ///< type, address and size
};

}  // namespace isovp
