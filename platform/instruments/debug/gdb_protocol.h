// What GDB's packets mean. It knows neither the socket nor the SoC.
#pragma once

#include <boost/container/static_vector.hpp>

#include "platform/cpu/engine/architecture.h"
#include "platform/host/bytes.h"

namespace isovp {

/// GDB's numbers of the two threads.
enum class Thread : unsigned { cpu = 1, coprocessor = 2 };

constexpr std::size_t index_of(Thread thread) { return static_cast<std::size_t>(thread) - 1; }

/// GDB's own numbers.
namespace gdb_signal {
constexpr unsigned interrupt = 2, illegal_instruction = 4, trap = 5, abort = 6, bus_error = 10,
                   bad_address = 11;
}  // namespace gdb_signal

/// With GDB's numbers.
enum class WatchKind : unsigned { write = 2, read = 3, access = 4 };

struct WatchHit {
    WatchKind kind;
    std::uint64_t address;  ///< within what GDB watches
};

struct Stop {
    Thread thread;
    unsigned signal = gdb_signal::trap;
    std::optional<WatchHit> watch = std::nullopt;
    bool has_no_past = false;

    static Stop at_start_of_history(Thread thread = Thread::cpu) {
        return {thread, gdb_signal::trap, std::nullopt, true};
    }
};

/// What GDB has asked for, and what it has been told. It owns no other memory, so that processes can share
/// it.
struct GdbSession {
    enum class Motion { none, step, run };

    struct Watch {
        WatchKind kind;
        std::uint64_t address;
        std::uint64_t size;

        bool operator==(const Watch& other) const {
            return kind == other.kind && address == other.address && size == other.size;
        }
    };

    static constexpr std::size_t max_points = 4096;

    bool has_begun = false;  ///< a debugger has connected
    bool acknowledges = true;
    /// GDB learns of the coprocessor's thread when it first has something to show.
    bool shows_coprocessor = false;
    Stop last_stop{Thread::cpu};
    Thread stepped = Thread::cpu;  ///< by the plain packets for a step
    std::array<Motion, 2> motions = {Motion::run, Motion::run};
    boost::container::static_vector<std::uint64_t, max_points> breakpoints;
    boost::container::static_vector<Watch, max_points> watchpoints;

    /// What GDB has last told that thread to do.
    Motion motion(Thread thread) const { return motions[index_of(thread)]; }
    bool breaks_at(std::uint64_t pc) const {
        return std::find(breakpoints.begin(), breakpoints.end(), pc) != breakpoints.end();
    }
};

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
    /// Whose registers are read and written from now on.
    virtual void select(Thread /*thread*/) {}
};

class GdbProtocol {
public:
    enum class Action { stay, resume, reverse, detach, kill };

    struct Answer {
        std::vector<std::string> packets;
        Action action = Action::stay;
    };

    GdbProtocol(DebugTarget& target, GdbSession& session) : target_(target), session_(session) {}

    /// Takes any text.
    Answer handle(std::string_view packet);

    /// The packet that tells of a stop, which it also keeps for later questions.
    std::string stop(const Stop& stop);

    /// Packets that print the text on GDB's console.
    static std::vector<std::string> console(const std::string& text);

private:
    class Fields;

    using Motion = GdbSession::Motion;

    void move(bool steps);
    Answer resume(char command, Fields fields);
    Answer reverse(std::string_view command);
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

    DebugTarget& target_;
    GdbSession& session_;
};

}  // namespace isovp
