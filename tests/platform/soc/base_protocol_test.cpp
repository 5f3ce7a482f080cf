// One test of TLM-2.0's base protocol, for every target.
#include "ip/fsm/command_link.h"
#include "platform/library/include/isovp/coprocessor_module.h"
#include "platform/soc/bus/bus.h"
#include "platform/soc/devices/clint.h"
#include "platform/soc/devices/finisher.h"
#include "platform/soc/devices/plic.h"
#include "platform/soc/devices/uart.h"
#include "tests/support/coprocessor_bench.h"

namespace isovp::testing {
namespace {

/// A target, and a place in it that can be read with no side effect.
struct Subject {
    std::shared_ptr<void> owner;
    tlm::tlm_target_socket<>* socket;
    std::uint64_t size;
    std::uint64_t address = 0;
    unsigned length = 4;
    bool writable = true;
};

template <class Module, class... Arguments>
Subject plain(Arguments&&... arguments) {
    const auto module = std::make_shared<Module>("target", std::forward<Arguments>(arguments)...);
    return {module, &module->socket, module->size()};
}

Subject at(const Subject& subject, std::uint64_t address, unsigned length, bool writable) {
    return {subject.owner, subject.socket, subject.size, address, length, writable};
}

RomImage empty_rom() { return routines::build_rom({}, bench_config(), routines::Partition::controller); }

Subject controller(std::uint64_t address) {
    const auto module = std::make_shared<Coprocessor>("target", bench_config(), empty_rom());
    return {module, &module->socket(), coprocessor_map::size, address};
}

Subject link() {
    struct Linked : sc_core::sc_module {
        explicit Linked(const sc_core::sc_module_name& name) : sc_module(name) {}

        Coprocessor coprocessor{"coprocessor", bench_config(), empty_rom()};
        tlm::tlm_target_socket<>& link = coprocessor.link_socket();
        tlm_utils::simple_initiator_socket<Linked> bus{"bus"};
    };
    const auto module = std::make_shared<Linked>("linked");
    module->bus.bind(module->coprocessor.socket());
    return {module,
            &module->link,
            link_function::count * link_function::bytes,
            link_function::status * link_function::bytes,
            8,
            false};
}

Subject installed_module() {
    struct Wired {
        explicit Wired(const CoprocessorOptions& options) : module("target", options) {
            module.interrupt.bind(line);
        }

        CoprocessorModule module;
        sc_core::sc_signal<bool> line{"line"};
    };
    const auto wired = std::make_shared<Wired>(CoprocessorOptions{"", "101"});
    return {wired, &wired->module.socket, CoprocessorModule::size, coprocessor_map::window};
}

struct BusAndMemory {
    BusAndMemory() { bus.map(memory.socket, {"memory", 0x1000, 0x100}); }

    Bus bus{"bus"};
    Memory memory{"memory", 0x400, Memory::Kind::ram, true};
};

Subject bus() {
    const auto module = std::make_shared<BusAndMemory>();
    return {module, &module->bus.socket, 0x1100, 0x1010};
}

SerialQueue no_input("", 115200);

const std::map<std::string, Subject (*)()> subjects = {
    {"Ram", [] { return plain<Memory>(256, Memory::Kind::ram, true); }},
    {"RamWithoutDmi", [] { return plain<Memory>(256, Memory::Kind::ram, false); }},
    {"Rom", [] { return at(plain<Memory>(256, Memory::Kind::rom, true), 16, 8, false); }},
    {"Uart", [] { return at(plain<Uart>([](char) {}, no_input), 7, 1, true); }},
    {"Clint", [] { return at(plain<Clint>(), 0x4000, 8, true); }},
    {"Plic", [] { return at(plain<Plic>(), 0x2004, 4, true); }},
    {"CommandLink", link},
    {"Finisher", [] { return at(plain<Finisher>([](unsigned) {}, [] {}), 0, 4, false); }},
    {"Multiplier", [] { return plain<MultiplierUnit>(Clock(100), create_multiplier({}, 101)); }},
    {"Falu", [] { return plain<Falu>(Clock(100), FaluConfig(), 101); }},
    {"ControllerRegisters", [] { return controller(register_map::argument.offset); }},
    {"ControllerWindow", [] { return controller(coprocessor_map::window); }},
    {"InstalledModule", installed_module},
    {"Bus", bus},
};

class Targets : public ::testing::TestWithParam<std::string> {
protected:
    Targets() : subject(subjects.at(GetParam())()) {
        initiator.socket.bind(*subject.socket);
        initiator.socket.register_nb_transport_bw(&initiator, &Initiator::complete);
    }

    tlm::tlm_generic_payload& fresh(tlm::tlm_command command, std::uint64_t value = 0) {
        data = value;
        prepare(payload, command, subject.address, &data, subject.length);
        return payload;
    }

    std::uint64_t read() {
        EXPECT_EQ(initiator.transport(fresh(tlm::TLM_READ_COMMAND)), tlm::TLM_OK_RESPONSE);
        EXPECT_TRUE(payload.is_read() && payload.get_data_length() == subject.length);
        return data;
    }

    void refuses_what_it_cannot_do() {
        for (const std::uint64_t address : {subject.size, subject.size - 1, ~std::uint64_t{0}}) {
            prepare(payload, tlm::TLM_READ_COMMAND, address, &data, 4);
            EXPECT_EQ(initiator.transport(payload), tlm::TLM_ADDRESS_ERROR_RESPONSE);
            prepare(payload, tlm::TLM_READ_COMMAND, address, &data, 4);
            EXPECT_EQ(initiator.socket->transport_dbg(payload), 0U);
        }
        unsigned char disabled = TLM_BYTE_DISABLED;
        fresh(tlm::TLM_WRITE_COMMAND, 0x11).set_byte_enable_ptr(&disabled);
        payload.set_byte_enable_length(1);
        EXPECT_EQ(initiator.transport(payload), tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        fresh(tlm::TLM_WRITE_COMMAND, 0x22).set_streaming_width(subject.length - 1);
        EXPECT_EQ(initiator.transport(payload), tlm::TLM_BURST_ERROR_RESPONSE);
        EXPECT_EQ(initiator.transport(fresh(tlm::TLM_IGNORE_COMMAND, 0x33)), tlm::TLM_OK_RESPONSE);
    }

    void serves_byte_enables_that_are_all_set(std::uint64_t content) {
        std::array<unsigned char, 2> enabled = {TLM_BYTE_ENABLED, TLM_BYTE_ENABLED};
        fresh(tlm::TLM_READ_COMMAND).set_byte_enable_ptr(enabled.data());
        payload.set_byte_enable_length(enabled.size());
        EXPECT_EQ(initiator.transport(payload), tlm::TLM_OK_RESPONSE);
        EXPECT_EQ(data, content);
    }

    void debugs_in_no_time(std::uint64_t content) {
        const Picoseconds before = kernel_time();
        EXPECT_EQ(initiator.socket->transport_dbg(fresh(tlm::TLM_READ_COMMAND)), subject.length);
        EXPECT_EQ(data, content);
        EXPECT_EQ(kernel_time(), before);
    }

    void grants_only_what_it_has(std::uint64_t content) {
        read();
        const bool hinted = payload.is_dmi_allowed();
        tlm::tlm_dmi dmi;
        const bool granted = initiator.socket->get_direct_mem_ptr(fresh(tlm::TLM_READ_COMMAND), dmi);
        EXPECT_EQ(granted, hinted);
        EXPECT_LE(dmi.get_start_address(), subject.address);
        EXPECT_EQ(dmi.get_end_address(), subject.size - 1);
        if (!granted) {
            EXPECT_TRUE(dmi.is_read_write_allowed()) << "a refusal must cover reads and writes";
            return;
        }
        EXPECT_EQ(dmi.is_write_allowed(), subject.writable);
        EXPECT_EQ(dmi.get_dmi_ptr()[subject.address - dmi.get_start_address()], content);
        EXPECT_EQ(initiator.socket->get_direct_mem_ptr(fresh(tlm::TLM_WRITE_COMMAND), dmi), subject.writable);
    }

    void answers_without_blocking(std::uint64_t content) {
        tlm::tlm_phase phase = tlm::BEGIN_REQ;
        sc_core::sc_time delay;
        const tlm::tlm_sync_enum answer =
            initiator.socket->nb_transport_fw(fresh(tlm::TLM_READ_COMMAND), phase, delay);
        sc_core::wait(1, sc_core::SC_US);
        EXPECT_EQ(initiator.responses, answer == tlm::TLM_COMPLETED ? 0 : 1);
        EXPECT_TRUE(payload.is_response_ok());
        EXPECT_EQ(data, content);
    }

    Subject subject;
    Initiator initiator{"initiator"};
    tlm::tlm_generic_payload payload;
    std::uint64_t data = 0;
};

TEST_P(Targets, ObeyTheBaseProtocol) {
    EXPECT_TRUE(initiator.run([this] {
        EXPECT_NE(initiator.transport(fresh(tlm::TLM_WRITE_COMMAND, 0x5a)), tlm::TLM_INCOMPLETE_RESPONSE);
        EXPECT_EQ(data, 0x5aU);
        const std::uint64_t content = subject.writable ? 0x5a : 0;
        EXPECT_EQ(read(), content);
        refuses_what_it_cannot_do();
        EXPECT_EQ(read(), content);
        serves_byte_enables_that_are_all_set(content);
        debugs_in_no_time(content);
        grants_only_what_it_has(content);
        answers_without_blocking(content);
    }));
}

std::vector<std::string> subject_names() {
    std::vector<std::string> names;
    names.reserve(subjects.size());
    for (const auto& subject : subjects) names.push_back(subject.first);
    return names;
}

INSTANTIATE_TEST_SUITE_P(Tlm, Targets, ::testing::ValuesIn(subject_names()),
                         [](const auto& test) { return test.param; });

TEST(Tlm, ADebuggersCommandForAFullQueueFailsInsteadOfStalling) {
    CoprocessorConfig config = bench_config();
    config.queue_depth = 2;
    CoprocessorBench bench(config, "");
    bench.run([&] {
        std::uint32_t multiply = 0;
        tlm::tlm_generic_payload payload;
        prepare(payload, tlm::TLM_WRITE_COMMAND, register_map::command.offset, &multiply, sizeof multiply);
        for (const unsigned written : {4, 4, 0})
            EXPECT_EQ(bench.coprocessor.socket().get_base_export()->transport_dbg(payload), written);
    });
    EXPECT_EQ(kernel_time(), 0U);
}

TEST(Tlm, TheBusClipsAndTranslatesInvalidations) {
    BusAndMemory system;
    Initiator initiator("initiator");
    initiator.socket.bind(system.bus.socket);
    initiator.socket.register_invalidate_direct_mem_ptr(&initiator, &Initiator::invalidate);
    initiator.run([&] { system.memory.socket->invalidate_direct_mem_ptr(0x10, 0x3ff); });
    EXPECT_EQ(initiator.invalidated.first, 0x1010U);
    EXPECT_EQ(initiator.invalidated.second, 0x10ffU);
}

TEST(Tlm, AnArithmeticPortReachesAUnitBehindAnInterconnect) {
    struct System : sc_core::sc_module {
        explicit System(const sc_core::sc_module_name& name) : sc_module(name) {
            bus.map(falu.socket, {"falu", 0, falu.size()});
            port.bind(bus.socket);
        }

        Falu falu{"falu", Clock(100), FaluConfig(), 101};
        Bus bus{"bus"};
        ArithmeticPort<Falu> port{"port", Clock(100), 1};
    } system("system");
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    const Word a = 70;
    const Word b = 40;
    Word sum = 0;
    const Reservation reservation = system.port.execute(FieldOperation::add, 0, &sum, &a, &b, 5);
    EXPECT_EQ(sum, 9U);
    EXPECT_EQ(reservation.start, 5U);
    EXPECT_EQ(reservation.done, 7U);
}

TEST(Tlm, TheFaluWorksThroughItsRegistersAloneAndAnnotatesItsLatency) {
    Falu falu("falu", Clock(100), FaluConfig(), 101);
    Initiator initiator("initiator");
    initiator.socket.bind(falu.socket);
    Word a = 70;
    Word b = 40;
    Request request{static_cast<std::uint32_t>(FieldOperation::add)};
    initiator.run([&] {
        initiator.transport(tlm::TLM_WRITE_COMMAND, Falu::a_offset, &a, sizeof a);
        initiator.transport(tlm::TLM_WRITE_COMMAND, Falu::b_offset, &b, sizeof b);
        initiator.transport(tlm::TLM_WRITE_COMMAND, Falu::start_offset, &request, sizeof request);
        initiator.transport(tlm::TLM_READ_COMMAND, Falu::result_offset, &a, sizeof a);
    });
    EXPECT_EQ(a, 9U);
    EXPECT_EQ(kernel_time(), 20'000U);
}

}  // namespace
}  // namespace isovp::testing
