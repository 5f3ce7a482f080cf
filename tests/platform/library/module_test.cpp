// The installed coprocessor module, against TLM-2.0 and the timing of the manual. A cycle lasts 1 ns.
#include <gmock/gmock.h>

#include "ip/fsm/registers.h"
#include "platform/library/include/isovp/coprocessor_module.h"
#include "tests/support/initiator.h"
#include "tests/support/plain_multiplier.h"

namespace isovp::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

constexpr Picoseconds ns = 1000;

CoprocessorOptions options() {
    CoprocessorOptions options;
    options.prime = "2^448 - 2^224 - 1";  // 56 bytes
    options.routines = "step cube(out y: fp, x: fp) { y = x^3 }";
    options.frequency_mhz = 1000;
    options.multiplier = "generic";
    options.multiplier_settings = {{"latency", 10}};
    return options;
}

/// Notes each edge of a signal, with its time in ns.
class EdgeLog : public sc_core::sc_module {
public:
    sc_core::sc_signal<bool> line{"line"};
    std::vector<std::pair<std::uint64_t, bool>> edges;

    explicit EdgeLog(const sc_core::sc_module_name& name) : sc_module(name) {
        SC_METHOD(note);
        sensitive << line;
        dont_initialize();
    }

private:
    using SC_CURRENT_USER_MODULE = EdgeLog;  // for SC_METHOD before SystemC 3.0

    void note() { edges.emplace_back(kernel_time() / ns, line.read()); }
};

class Module : public ::testing::Test {
protected:
    Module() {
        initiator.socket.bind(module.socket);
        module.interrupt.bind(log.line);
    }

    static std::uint64_t slot(std::uint64_t number) {
        return coprocessor_map::window + number * coprocessor_map::slot_stride;
    }

    /// Runs ahead of the kernel: it adds the access's time to `ahead`, and does not wait.
    void access(tlm::tlm_command command, std::uint64_t address, void* data, unsigned length) {
        tlm::tlm_generic_payload payload;
        prepare(payload, command, address, data, length);
        initiator.socket->b_transport(payload, ahead);
        EXPECT_TRUE(payload.is_response_ok());
    }

    void write(std::uint64_t address, std::uint32_t value) {
        access(tlm::TLM_WRITE_COMMAND, address, &value, 4);
    }
    void read(std::uint64_t address) {
        std::uint32_t value = 0;
        access(tlm::TLM_READ_COMMAND, address, &value, 4);
    }

    std::uint32_t peek(std::uint64_t address) {
        std::uint32_t value = 0;
        tlm::tlm_generic_payload payload;
        prepare(payload, tlm::TLM_READ_COMMAND, address, &value, 4);
        EXPECT_EQ(initiator.socket->transport_dbg(payload), 4U);
        return value;
    }

    void command(const std::string& name, std::uint32_t result, std::uint32_t operand) {
        write(register_map::argument.offset, result);
        write(register_map::argument.offset + 4, operand);
        write(register_map::command.offset, module.command(name));
    }

    /// Takes cycles 0 to 36. The first command is dispatched in 14, compares its operand with p from 18, and
    /// issues in 29. Each of the four uses of the multiplier takes 12 cycles until the next can issue. So the
    /// job ends at 77, and the interrupt line follows at 78.
    void start_cube() {
        write(slot(0), 1234);
        command("enter", 0, 0);
        command("cube", 1, 0);
        command("leave", 1, 1);
    }

    void go_to(std::uint64_t time_ns) { ahead = to_kernel_time(time_ns * ns - kernel_time()); }

    CoprocessorModule module{"module", options()};
    Initiator initiator{"initiator"};
    EdgeLog log{"log"};
    sc_core::sc_time ahead;
};

TEST_F(Module, ReadsAheadOfTheKernelNeitherMakeNorDelayAnEdge) {
    initiator.run([this] {
        start_cube();
        write(register_map::interrupt.offset, 1);
        for (const std::uint64_t time : {50, 200, 300}) {
            go_to(time);
            read(register_map::id.offset);
        }
        sc_core::wait(400, sc_core::SC_NS);
        for (const std::uint64_t time : {500, 600}) {
            go_to(time);
            read(register_map::id.offset);
        }
    });
    EXPECT_THAT(log.edges, ElementsAre(Pair(78, true)));
}

TEST_F(Module, EdgesAheadOfTheKernelComeEachAtItsOwnTime) {
    initiator.run([this] {
        write(register_map::interrupt.offset, 0);
        go_to(20);
        write(register_map::interrupt.offset, 1);
        go_to(100);
        start_cube();
        read(register_map::wait.offset);
        go_to(300);
        write(register_map::interrupt.offset, 0);
    });
    EXPECT_THAT(log.edges, ElementsAre(Pair(23, true), Pair(115, false), Pair(178, true), Pair(303, false)));
}

TEST_F(Module, TheLineRisesDuringTheWriteOfTheNextCommand) {
    initiator.run([this] {
        start_cube();
        write(register_map::interrupt.offset, 1);
        go_to(75);
        write(register_map::command.offset, module.command("leave"));  // queued in 78, dispatched in 79
    });
    EXPECT_THAT(log.edges, ElementsAre(Pair(78, true), Pair(80, false), Pair(79 + 4 + 12 + 1, true)));
}

TEST_F(Module, DebugTransportSeesTheKernelsTimeAndWritesNoRegister) {
    EXPECT_TRUE(initiator.run([this] {
        start_cube();
        sc_core::wait(76, sc_core::SC_NS);
        EXPECT_EQ(peek(register_map::status.offset), register_map::status_busy);
        sc_core::wait(1, sc_core::SC_MS);
        EXPECT_EQ(peek(slot(1)), 1234U * 1234 * 1234);
        EXPECT_EQ(peek(register_map::status.offset), 0U);

        std::uint32_t one = 1;
        tlm::tlm_generic_payload payload;
        prepare(payload, tlm::TLM_WRITE_COMMAND, register_map::interrupt.offset, &one, 4);
        EXPECT_EQ(initiator.socket->transport_dbg(payload), 0U);
    }));
}

TEST_F(Module, ABurstIsAnAccessForEachWordOfTheBus) {
    EXPECT_TRUE(initiator.run([this] {
        std::array<unsigned char, 56> written{1, 2, 3};
        std::array<unsigned char, 56> found{};
        access(tlm::TLM_WRITE_COMMAND, slot(0), written.data(), 56);
        EXPECT_EQ(ahead.value(), 14 * 4 * ns);
        access(tlm::TLM_READ_COMMAND, slot(0), found.data(), 56);
        EXPECT_EQ(ahead.value(), 28 * 4 * ns);
        EXPECT_EQ(found, written);
        access(tlm::TLM_READ_COMMAND, slot(0) + 3, found.data(), 2);
        EXPECT_EQ(ahead.value(), 30 * 4 * ns);
    }));
}

TEST(ModuleLimits, AnotherTimeResolutionIsRefusedWithItsRemedy) {
    sc_core::sc_set_time_resolution(1, sc_core::SC_FS);
    EXPECT_THAT([] { const CoprocessorModule module("module", options()); },
                ::testing::ThrowsMessage<std::runtime_error>(::testing::HasSubstr("sc_set_time_resolution")));
}

TEST(OwnMultiplier, ComputesTheProductsInItsOwnTime) {
    PlainMultiplier mine("mine", (mpz_class(1) << 448) - (mpz_class(1) << 224) - 1, mpz_class(1) << 448,
                         sc_core::sc_time(100, sc_core::SC_NS));
    CoprocessorOptions with_mine = options();
    with_mine.own_multiplier = [&](unsigned /*number*/) -> tlm::tlm_target_socket<>& { return mine.socket; };
    CoprocessorModule module("module", with_mine);
    Initiator cpu("cpu");
    sc_core::sc_signal<bool> line("line");
    cpu.socket.bind(module.socket);
    module.interrupt.bind(line);
    EXPECT_TRUE(cpu.run([&] {
        const auto write = [&](std::uint64_t address, std::uint32_t value) {
            cpu.transport(tlm::TLM_WRITE_COMMAND, address, &value, 4);
        };
        write(coprocessor_map::window, 1234);
        for (const auto& [command, result, operand] :
             {std::tuple("enter", 0, 0), {"cube", 1, 0}, {"leave", 1, 1}}) {
            write(register_map::argument.offset, result);
            write(register_map::argument.offset + 4, operand);
            write(register_map::command.offset, module.command(command));
        }
        std::uint32_t cube = 0;
        cpu.transport(tlm::TLM_READ_COMMAND, coprocessor_map::window + coprocessor_map::slot_stride, &cube,
                      4);
        EXPECT_EQ(cube, 1234U * 1234 * 1234);
    }));
    EXPECT_EQ(mine.products, 4U);
    EXPECT_EQ(module.busy_cycles(), 29 - 14 + 4 * 102U);  // as in `start_cube`, with 100 in the place of 10
}

}  // namespace
}  // namespace isovp::testing
