// Without DMI, all that the SoC does is a transaction through a socket.
#include "ip/core/arithmetic_unit.h"
#include "platform/run/simulation.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

using Forward = tlm::tlm_fw_transport_if<>;
using ForwardPort = sc_core::sc_port_b<Forward>;

// SystemC cannot bind a port again. But an explicit instantiation may name the private member that a port
// calls.
Forward*& interface_of(ForwardPort& port);
template <Forward* ForwardPort::*member>
struct PortOpener {
    friend Forward*& interface_of(ForwardPort& port) { return port.*member; }
};
template struct PortOpener<&ForwardPort::m_interface>;

/// Counts what passes from an initiator's socket to its target.
class TlmMonitor final : public Forward {
public:
    std::uint64_t transactions = 0;
    std::uint64_t starts = 0;  ///< if the target is an arithmetic unit

    explicit TlmMonitor(ForwardPort& port) : target_(*std::exchange(interface_of(port), this)) {}

    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
        ++transactions;
        if (payload.get_address() == ArithmeticUnit::start_offset) ++starts;
        target_.b_transport(payload, delay);
    }
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        return target_.nb_transport_fw(payload, phase, delay);
    }
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override {
        return target_.get_direct_mem_ptr(payload, dmi);
    }
    unsigned transport_dbg(tlm::tlm_generic_payload& payload) override {
        return target_.transport_dbg(payload);
    }

private:
    Forward& target_;
};

/// Puts a monitor behind those sockets once the SoC is bound, so that it has chosen its ways as it always
/// does.
class TlmMonitors final : public sc_core::sc_module {
public:
    TlmMonitors(const sc_core::sc_module_name& name, Words sockets)
        : sc_module(name), sockets_(std::move(sockets)) {}

    std::deque<TlmMonitor> all;

private:
    void start_of_simulation() override {
        for (const std::string& socket : sockets_) {
            auto* port = dynamic_cast<ForwardPort*>(sc_core::sc_find_object(socket.c_str()));
            if (port == nullptr) throw std::logic_error("there is no socket " + socket);
            all.emplace_back(*port);
        }
    }

    Words sockets_;
};

class WithoutDmi : public ::testing::TestWithParam<std::string> {};

// The expected counts are those of a run that takes every shortcut.
TEST_P(WithoutDmi, AMonitorSeesEachAccessAndEachFieldOperation) {
    const Words design = {"workload.operation=keygen", "workload.partition=" + GetParam(),
                          "falu.multipliers=2"};
    const Outcome fast = run_scenario("sike-toy", design);
    ASSERT_EQ(fast.exit_code, 0) << fast.err;
    const boost::json::value expected = fast.json();
    const auto count = [&](const std::string& group, const Words& names) {
        std::uint64_t sum = 0;
        for (const auto& entry : expected.at_pointer(group).as_object()) {
            if (names.empty() || std::count(names.begin(), names.end(), entry.key()) != 0)
                sum += (entry.value().is_object() ? entry.value().at("instructions") : entry.value())
                           .to_number<std::uint64_t>();
        }
        return sum;
    };

    const ScenarioJob job = prepare_job(load_settings("sike-toy", design + Words{"simulation.dmi=false"}));
    const TlmMonitors monitors(
        "monitors", {"soc.cpu.socket", "soc.coprocessor.controller.falu",
                     "soc.coprocessor.falu.multiplier0_port", "soc.coprocessor.falu.multiplier1_port"});
    const Report report = Simulation(job, {}).run();
    ASSERT_EQ(report.status, Status::passed) << report.message;
    EXPECT_EQ(report.cpu_cycles, number_at(fast, "/cpu/cycles"));
    EXPECT_EQ(monitors.all[0].transactions, count("/cpu/by_class", {"load", "narrow_load", "store"}));
    EXPECT_EQ(monitors.all[1].starts, count("/coprocessor/operations", {}));
    EXPECT_EQ(monitors.all[2].starts + monitors.all[3].starts,
              count("/coprocessor/operations", {"mul", "enter", "leave"}));
    EXPECT_GT(monitors.all[3].starts, 100U);
}

INSTANTIATE_TEST_SUITE_P(Partitions, WithoutDmi, ::testing::ValuesIn(partitions));

}  // namespace
}  // namespace isovp::testing
