// The GDB stub, with a real GDB and with a client that speaks the wire protocol badly.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <numeric>
#include <thread>

#include "tests/support/cores.h"
#include "tests/support/cross.h"
#include "tests/support/debugger.h"
#include "tests/support/outcome.h"
#include "tests/support/tools.h"

namespace isovp::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::StartsWith;

class Wire {
public:
    explicit Wire(int port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    }
    Wire(const Wire&) = delete;
    Wire& operator=(const Wire&) = delete;
    ~Wire() { close(socket_); }

    void put(const std::string& bytes) const {
        EXPECT_EQ(send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL),
                  static_cast<ssize_t>(bytes.size()));
    }
    void tell(const std::string& packet) const {
        put(fmt::format("${}#{:02x}", packet, std::accumulate(packet.begin(), packet.end(), 0) & 0xff));
    }

    char get() const {
        char byte = 0;
        if (recv(socket_, &byte, 1, 0) != 1) throw std::runtime_error("the stub has hung up");
        return byte;
    }

    /// The next packet that is no console output.
    std::string answer() const {
        while (get() != '$') {
        }
        std::string packet;
        for (char byte = get(); byte != '#'; byte = get()) packet += byte;
        get();
        get();
        return packet.size() > 2 && packet[0] == 'O' ? answer() : packet;
    }

    std::string ask(const std::string& packet) const {
        tell(packet);
        return answer();
    }

private:
    int socket_;
};

/// Unlike a script, GDB goes on after one of these commands has failed. Its output goes to `said`.
Outcome run_gdb_commands(const std::string& image, const Words& settings, const Words& commands,
                         std::string& said) {
    return with_debugger(image, settings, [&](int port) {
        Words gdb = {"gdb-multiarch", "-nx", "-batch",
                     image,           "-ex", fmt::format("target remote 127.0.0.1:{}", port)};
        for (const std::string& command : commands) gdb.insert(gdb.end(), {"-ex", command});
        const Outcome outcome = run_program(gdb);
        said = outcome.out + outcome.err;
    });
}

using ArmGdb = OnArmCore;

TEST_P(ArmGdb, BreaksStepsWatchesAndResetsWithoutChangingAFigure) {
    if (!installed("gdb-multiarch")) GTEST_SKIP() << "there is no gdb-multiarch";
    const CoreProject project(GetParam(), {{"main.c", R"(volatile int total;
        __attribute__((noipa)) int scaled(int n, float by) { return n * by; }
        int main(void) {
            for (int i = 1; i < 4; ++i) total += scaled(i, 2.5F);
            return total != 14;
        })"}});
    const std::string image = project.build();
    std::string said;
    const auto debug = [&](const Words& commands) { return run_gdb_commands(image, {}, commands, said); };
    const Outcome watched = debug({"break scaled", "continue", "backtrace", "stepi", "finish", "delete",
                                   "watch total", "continue", "delete", "continue"});
    for (const char* part :
         {"by=by@entry=2.5", "in main () at main.c:4", "Value returned is $1 = 2", "New value = 2"})
        EXPECT_THAT(said, HasSubstr(part));
    EXPECT_EQ(figures(watched), figures(run_scenario(image)));
    EXPECT_EQ(debug({"break scaled", "continue", "set var by = 100", "delete", "continue"}).exit_code, 1)
        << said;
    EXPECT_EQ(debug({"break scaled", "continue", "continue", "monitor reset",
                     "maintenance flush register-cache", "delete", "continue"})
                  .exit_code,
              0)
        << said;
}

INSTANTIATE_TEST_SUITE_P(Cores, ArmGdb, ::testing::ValuesIn(arm_cores));

class Gdb : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {
protected:
    void SetUp() override {
        if (!installed("gdb-multiarch")) GTEST_SKIP() << "there is no gdb-multiarch";
    }

    Outcome debug(const Words& commands, const Words& settings = {}) {
        return run_gdb_commands(image, settings + Words{"cpu.engine=" + std::get<1>(GetParam())}, commands,
                                said);
    }

    std::string image = ISOVP_BUILD "/tests/debuggee." + std::get<0>(GetParam()) + ".elf";
    std::string said;
};

INSTANTIATE_TEST_SUITE_P(Stub, Gdb,
                         ::testing::Combine(::testing::ValuesIn(cores),
                                            ::testing::Values("interpreter", "translator")));

TEST_P(Gdb, StopsAndLooksWithoutChangingAFigure) {
    const Outcome outcome = debug({"break square if value == 3",
                                   "continue",
                                   "backtrace",
                                   "next",
                                   "stepi",
                                   "print counter",
                                   "finish",
                                   "delete",
                                   "watch counter",
                                   "continue",
                                   "delete",
                                   "break queued",
                                   "continue",
                                   "print/x $misa & 0xffff",
                                   "monitor queue",
                                   "monitor time",
                                   "monitor energy",
                                   "finish",
                                   "monitor slot 0",
                                   "x/wx 0x4000000",
                                   "continue"});
    for (const char* expected :
         {"square \\(value=[a-z@=]*3\\)", "#1 .* in main", "\\$1 = 3", "Value returned is \\$2 = 9",
          "Old value = 3\nNew value = 4", "= 0x1105", "mul\\(slot 0, slot 0, slot 0\\)", "s simulated",
          "total +[0-9.]+ .*J", "slot 0 = 0x57f6c1\n", "0x564f5349", "exited normally"}) {
        EXPECT_THAT(said, ContainsRegex(expected));
    }
    EXPECT_EQ(figures(outcome), figures(run_scenario(image)));
}

TEST_P(Gdb, WritesLoadsDetachesAndKills) {
    expect_ending(debug({"break square", "continue", "set $a0 = 2", "delete", "continue"}), 1,
                  "exited with 9");
    EXPECT_THAT(said, HasSubstr("exited with code 011"));
    EXPECT_EQ(debug({"break square", "continue", "set $a0 = 2", "set {short}queued = 0", "load", "delete",
                     "detach"})
                  .exit_code,
              0)
        << said;
    EXPECT_THAT(said, HasSubstr("Start address 0x"));
    expect_ending(debug({"break main", "continue", "kill"}), 3, "the debugger ended the run");
    expect_ending(debug({"set {short}queued = 0", "continue", "backtrace", "continue"}), 3,
                  "illegal instruction");
    EXPECT_THAT(said, ContainsRegex("received signal SIGILL.*#0 +queued.*#1 .* main"));
    EXPECT_THAT(said, HasSubstr("isovp: unhandled trap"));
}

TEST_P(Gdb, WritesTheRegistersOfDevices) {
    const Outcome outcome =
        debug({"break queued", "continue", "set {char}0x10000000 = '!'",
               "set {long long}0x2004000 = 0x1122334455667788", "print/x {long long}0x2004000",
               "set {int[2]}0xc000004 = {5, 6}", "print {int[2]}0xc000004", "set {int}0x4000020 = 99",
               "print {int}0x4000014", "set {int}0x4000004 = 1", "continue"});
    for (const char* expected : {"$1 = 0x1122334455667788", "$2 = {5, 6}", "$3 = 1\n"})
        EXPECT_THAT(said, HasSubstr(expected));
    EXPECT_THAT(outcome.err, HasSubstr("\n!"));
}

TEST_P(Gdb, MonitorResetStartsAgainOrSaysWhyNot) {
    const Outcome outcome =
        debug({"tbreak queued", "continue", "set var spinning = 1", "set {char}0x10000007 = 9",
               "set {int}0x2000000 = 1", "set {int}0xc000004 = 1", "set {int}0x4000028 = 1",
               "set $mscratch = 1", "monitor reset halt", "maintenance flush register-cache",
               "info symbol $pc", "print counter + spinning + (long)$sp + $mscratch + $minstret",
               "print {char}0x10000007 + {int}0x2000000 + {int}0xc000004 + {int}0x4000028", "monitor rest",
               "monitor reset run", "tbreak square", "continue", "continue"});
    for (const char* expected :
         {"_start in section", "\\$1 = 0\n", "\\$2 = 0\n", "unknown monitor command 'rest'",
          "cannot reset in the mode 'run'", "square \\(value=[a-z@=]*1\\)", "exited normally"})
        EXPECT_THAT(said, ContainsRegex(expected));
    EXPECT_EQ(outcome.exit_code, 0);

    debug({"set {short}queued = 0", "continue", "monitor reset init"});
    EXPECT_THAT(said, HasSubstr("cannot reset, since the run has ended"));
}

TEST(GdbWire, AResetEndsTheOpenRegions) {
    const Scratch scratch;
    const std::string source =
        ".option norvc\n.global _start\n_start: la a0, 1f; slti zero, a0, 1; "
        "li a0, 0x100000; li a1, 0x5555; sw a1, (a0)\n1: .asciz \"all\"";
    const Outcome outcome = with_debugger(cross_compile(scratch, "a.S", source, 32, bare), {}, [](int port) {
        const Wire wire(port);
        for (int i = 0; i < 4; ++i) wire.ask("s");
        EXPECT_EQ(wire.ask("qRcmd,7265736574"), "OK");  // reset
        EXPECT_EQ(wire.ask("c"), "W00");
    });
    EXPECT_EQ(outcome.json().at("regions").as_array().size(), 1U);
    EXPECT_EQ(number_at(outcome, "/regions/0/calls"), 2);
}

// The numbers are those of RISC-V's ELF psABI. Without them LLDB shows wrong variables, and only one frame.
TEST(GdbWire, TheTargetDescriptionHasWhatLldbNeeds) {
    with_debugger("sike-toy", {}, [](int port) {
        const std::string description = Wire(port).ask("qXfer:features:read:target.xml:0,1fff");
        for (const char* expected : {R"(name="fp"[^>]* dwarf_regnum="8" generic="fp")",
                                     R"(name="ra"[^>]* dwarf_regnum="1" generic="ra")",
                                     R"(name="sp"[^>]* dwarf_regnum="2" generic="sp")",
                                     R"(name="t6"[^>]* dwarf_regnum="31")", R"(name="pc"[^>]* generic="pc")"})
            EXPECT_THAT(description, ContainsRegex(expected));
    });
}

// The firmware is so short that it would pass if it were let go.
TEST(GdbWire, CtrlCEndsARunThatWaitsForGdbOrIsHalted) {
    const std::string image = ISOVP_BUILD "/tests/debuggee.rocket.elf";
    int id = 0;
    expect_ending(with_debugger(
                      image, {}, [&](int) { kill(id, SIGINT); }, &id),
                  3, "interrupted by Ctrl-C");
    std::optional<Wire> wire;
    const auto halt_and_interrupt = [&](int port) {
        EXPECT_THAT(wire.emplace(port).ask("s"), StartsWith("T05"));
        kill(id, SIGINT);
    };
    const Outcome halted = with_debugger(image, {}, halt_and_interrupt, &id);
    expect_ending(halted, 3, "interrupted by Ctrl-C");
    EXPECT_EQ(number_at(halted, "/cpu/instructions"), 1);
}

TEST(GdbWire, StepsBreaksAndInterrupts) {
    const Scratch scratch;
    const std::string source =
        ".option norvc\n.global _start\n_start: la t0, 1f; csrw mepc, t0; mret; nop\n1: nop; nop\n2: addi "
        "a0, a0, 1; j 2b";
    const Outcome outcome = with_debugger(cross_compile(scratch, "a.S", source, 32, bare),
                                          {"simulation.max_time_s=1000"}, [](int port) {
                                              const Wire wire(port);
                                              for (const char* step : {"s", "vCont;s:1;c", "S05", "s"})
                                                  EXPECT_THAT(wire.ask(step), StartsWith("T05"));
                                              EXPECT_EQ(wire.ask("p20"), "14000080");  // after mret
                                              EXPECT_EQ(wire.ask("Z0,8000001c,4"), "OK");
                                              EXPECT_THAT(wire.ask("c"), StartsWith("T05"));
                                              EXPECT_EQ(wire.ask("p20"), "1c000080");
                                              EXPECT_EQ(wire.ask("z0,8000001c,4"), "OK");
                                              wire.tell("c");
                                              wire.put("\x03");
                                              EXPECT_THAT(wire.answer(), StartsWith("T02"));
                                              // An illegal word, with mtvec on nothing.
                                              EXPECT_EQ(wire.ask("P346=00100000"), "OK");
                                              EXPECT_THAT(wire.ask("s80001000"), StartsWith("T05"));
                                              EXPECT_EQ(wire.ask("p20"), "00100000");
                                              EXPECT_THAT(wire.ask("s"), StartsWith("T04"));
                                          });
    expect_ending(outcome, 3, "pc 0x80001000: illegal instruction");
}

TEST(GdbWire, BadPacketsAndAHangUpHarmNothing) {
    const std::string image = ISOVP_BUILD "/tests/debuggee.rocket.elf";
    const Outcome outcome = with_debugger(image, {}, [&](int port) {
        const Wire wire(port);
        wire.put("$g#00");
        EXPECT_EQ(wire.get(), '-');
        wire.tell("m" + std::string(300'000, '0'));
        EXPECT_EQ(wire.get(), '-');
        for (const char* bad : {"m", "mzz,4", "m0,4", "mffffffffffffffff,ff", "M80000000,4:00",
                                "X80000000,ffffffffffffffff:", "p999999999999", "P20=1", "G00", "Z0",
                                "vCont;", "qRcmd,7", "czz"}) {
            EXPECT_EQ(wire.ask(bad), "E01") << bad;
        }
        EXPECT_EQ(wire.ask("qNothing"), "");
        EXPECT_LT(wire.ask("m80000000,ffffffff").size(), 20'000U);
        wire.put("$m8000");
    });
    EXPECT_EQ(figures(outcome), figures(run_scenario(image)));
}

TEST(GdbWire, APortInUseIsAClearError) {
    with_debugger("sike-toy", {}, [](int port) {
        expect_bad_input(isovp({"run", "sike-toy", "--gdb", std::to_string(port)}),
                         fmt::format("cannot listen on port {}: it is in use", port));
        EXPECT_THAT(content_of("/proc/net/tcp"), HasSubstr(fmt::format("0100007F:{:04X}", port)));
        const Wire wire(port);
    });
}

}  // namespace
}  // namespace isovp::testing
