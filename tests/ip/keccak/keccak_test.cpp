// The Keccak unit on its own, beside OpenSSL's SHAKE256, and in the SoC.
#include "ip/keccak/keccak.h"

#include <boost/algorithm/hex.hpp>

#include "ip/core/element.h"
#include "ip/keccak/registers.h"
#include "platform/host/text/text.h"
#include "tests/support/agreement.h"
#include "tests/support/cores.h"
#include "tests/support/initiator.h"
#include "tests/support/manual.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

constexpr unsigned shake256_rate = 136;
constexpr Picoseconds keccak_period = 5000;

class KeccakUnit : public ::testing::TestWithParam<unsigned> {
protected:
    KeccakUnit() { initiator_.socket.bind(unit_.socket); }

    tlm::tlm_response_status write(std::uint64_t offset, std::string bytes) {
        return initiator_.transport(tlm::TLM_WRITE_COMMAND, offset, bytes.data(), bytes.size());
    }
    void command(const Register& which) { EXPECT_EQ(write(which.offset, "any."), tlm::TLM_OK_RESPONSE); }

    std::string read_state(unsigned size) {
        std::string bytes(size, '\0');
        initiator_.transport(tlm::TLM_READ_COMMAND, keccak_map::state.offset, bytes.data(), size);
        return boost::algorithm::hex_lower(bytes);
    }

    Initiator initiator_{"initiator"};
    Keccak unit_{"keccak", Clock(200), KeccakCircuit(GetParam())};
};

TEST_P(KeccakUnit, GivesShake256OfAnyLength) {
    EXPECT_TRUE(initiator_.run([&] {
        std::mt19937_64 random(1);
        for (const unsigned size : {0, 1, 135, 136, 137, 500}) {
            const std::string input = random_hex(size, random);
            std::string padded = boost::algorithm::unhex(input) + '\x1f';
            padded.resize(divide_up<std::size_t>(padded.size(), shake256_rate) * shake256_rate);
            padded.back() = static_cast<char>(padded.back() | 0x80);
            command(keccak_map::clear);
            for (std::size_t start = 0; start < padded.size(); start += shake256_rate) {
                write(keccak_map::state.offset, padded.substr(start, shake256_rate));
                command(keccak_map::permute);
            }
            EXPECT_EQ(read_state(shake256_rate), shake256(input, shake256_rate)) << size;
        }
    }));
}

TEST_P(KeccakUnit, AnAccessTakesTwoCyclesForEachWordAfterThePermutationHasEnded) {
    EXPECT_TRUE(initiator_.run([&] {
        command(keccak_map::permute);
        EXPECT_EQ(kernel_time(), 2 * keccak_period);
        read_state(8);
        EXPECT_EQ(kernel_time(), (2 + 24 / GetParam() + 4) * keccak_period);
    }));
}

TEST_P(KeccakUnit, RefusesWhatIsNoRegister) {
    EXPECT_TRUE(initiator_.run([&] {
        EXPECT_EQ(write(8, "word"), tlm::TLM_ADDRESS_ERROR_RESPONSE);
        EXPECT_EQ(write(keccak_map::state.offset + 198, "word"), tlm::TLM_ADDRESS_ERROR_RESPONSE);
        EXPECT_EQ(write(keccak_map::permute.offset, "b"), tlm::TLM_BURST_ERROR_RESPONSE);
        std::uint32_t word = 0;
        EXPECT_EQ(initiator_.transport(tlm::TLM_READ_COMMAND, keccak_map::clear.offset, &word, sizeof word),
                  tlm::TLM_COMMAND_ERROR_RESPONSE);
        EXPECT_EQ(read_state(200), std::string(400, '0'));
    }));
}

INSTANTIATE_TEST_SUITE_P(Keccak, KeccakUnit, ::testing::Values(1, 8));

TEST(KeccakInTheSoc, GivesTheSameBytesSooner) {
    const Sike sike("sike-toy");
    std::mt19937_64 random(2);
    expect_same_encapsulation("sike-toy", sike, random_hex(sike.seed_bytes, random),
                              random_hex(sike.message_bytes, random), {"workload.hash=keccak"});
    for (const char* scenario : {"csidh-toy", "sikep434"}) {
        const Outcome on_cpu = run_scenario(scenario);
        const Outcome on_unit = run_scenario(scenario, {"workload.hash=keccak"});
        EXPECT_EQ(output(on_unit, "shared_secret"), output(on_cpu, "shared_secret"));
        EXPECT_LT(number_at(on_unit, "/time_s"), number_at(on_cpu, "/time_s"));
        EXPECT_GT(number_at(on_unit, "/energy_j/by_module/keccak"), 0);
        EXPECT_EQ(figures(on_unit),
                  figures(run_scenario(scenario, {"workload.hash=keccak", "simulation.quantum_us=0.1"})));
    }
}

using KeccakOnArm = OnArmCore;

TEST_P(KeccakOnArm, GivesTheSameBytes) {
    EXPECT_EQ(output(run_scenario("sike-toy", {core_setting(), "workload.hash=keccak"}), "shared_secret"),
              output(run_scenario("sike-toy"), "shared_secret"));
}

INSTANTIATE_TEST_SUITE_P(Keccak, KeccakOnArm, ::testing::ValuesIn(arm_cores));

// Each hash of the toy is one block: the seed's stream, and three for each of encapsulation and
// decapsulation.
TEST(KeccakInTheSoc, IsBusyForItsRoundsInAWaveform) {
    const Scratch scratch;
    const Outcome outcome = run_scenario(
        "sike-toy",
        {"workload.hash=keccak", "keccak.rounds_per_cycle=2", "trace.signals=keccak.*", "trace.detail=full"},
        {"--vcd", scratch.path("t.vcd")});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const Waveform waveform(content_of(scratch.path("t.vcd")));
    EXPECT_EQ(waveform.time_high("soc.keccak.busy"), keccak_period * 7 * 12);
    EXPECT_EQ(waveform.widths.at("soc.keccak.state"), 1600U);
}

TEST(KeccakInTheSoc, MoreRoundsACycleCostAreaAndClock) {
    const auto with = [](int rounds) {
        return run_scenario("sike-toy", {"workload.hash=keccak", "coprocessor.frequency_mhz=200",
                                         fmt::format("keccak.rounds_per_cycle={}", rounds)});
    };
    EXPECT_GT(number_at(with(2), "/area/gates"), number_at(with(1), "/area/gates"));
    EXPECT_THAT(with(24).out, HasSubstr("lower keccak.rounds_per_cycle"));
    expect_bad_input(with(5), "keccak.rounds_per_cycle must divide the 24 rounds");
}

TEST(KeccakInTheSoc, TheLeakCheckFollowsASecretThroughItUntilItIsCleared) {
    const std::string image = ISOVP_BUILD "/tests/leaky.rocket.bus.elf";
    const Outcome planted =
        isovp({"leak", image, "--set", "workload.hash=keccak", "--set", "input.mode=[11]", "--json", "-"});
    EXPECT_EQ(planted.json().at("leaks").as_array().size(), 1U);
    EXPECT_THAT(planted.err, HasSubstr(place_of("leaky.c", "through a hash")));
    EXPECT_EQ(isovp({"leak", "sike-toy", "--set", "workload.hash=keccak"}).exit_code, 0);
}

TEST(Manual, ListsTheKeccakRegisters) {
    std::string text = "| offset | register | meaning |\n|---|---|---|\n";
    for (const Register& entry : keccak_map::all)
        text += fmt::format("| 0x{:03x} | `{}` | {} |\n", entry.offset, upper_case(entry.name), entry.help);
    expect_in_manual("reference/registers.md", "keccak", text);
}

TEST(Manual, ShowsWhatTheKeccakUnitSaves) {
    std::string text =
        "| SHAKE256 on | time, ms | energy, µJ | area, mm² | highest clock, MHz |\n|---|--:|--:|--:|--:|\n";
    for (const auto& [name, hash, rounds] : {std::tuple("the CPU", "cpu", 1),
                                             {"the unit, 1 round a cycle", "keccak", 1},
                                             {"the unit, 4 rounds a cycle", "keccak", 4}}) {
        const Outcome run = run_scenario(
            "sikep434", {"multiplier.kind=radix", "cpu.core=ibex", fmt::format("workload.hash={}", hash),
                         fmt::format("keccak.rounds_per_cycle={}", rounds)});
        text += fmt::format("| {} | {:.2f} | {:.0f} | {:.3f} | {} |\n", name, 1e3 * number_at(run, "/time_s"),
                            1e6 * number_at(run, "/energy_j/total"), number_at(run, "/area/mm2"),
                            number_at(run, "/max_frequency_mhz"));
    }
    expect_figures_in_manual("evidence/workloads.md", "saving", text);
}

}  // namespace
}  // namespace isovp::testing
