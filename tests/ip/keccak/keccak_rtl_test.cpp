// The Keccak unit's RTL beside its model, which keccak_test.cpp compares with OpenSSL.
#include <gtest/gtest.h>

#include <random>

#include "ip/keccak/keccak.h"
#include "ip/keccak/registers.h"
#include "platform/rtl/verilated_model.h"
#include "tests/support/initiator.h"
#include "tests/support/scratch.h"

namespace isovp::testing {
namespace {

struct KeccakBuild {
    unsigned rounds_per_cycle;
    bool clock_gates;
};

struct WordAccess {
    bool writes;
    std::uint32_t offset;
    unsigned size;
    std::uint32_t data;
};

WordAccess random_word_access(std::mt19937& random) {
    const unsigned size = 1U << random() % 3;
    const auto aligned_below = [&](unsigned end) {
        return static_cast<std::uint32_t>(random() % end / size * size);
    };
    WordAccess access{random() % 2 == 0,
                      keccak_map::state.offset + aligned_below(keccak_map::state_bytes + 8), size,
                      static_cast<std::uint32_t>(random())};
    const unsigned choice = random() % 100;
    if (choice < 10) return {true, keccak_map::permute.offset, 4, access.data};
    if (choice < 11) return {true, keccak_map::clear.offset, 4, access.data};
    if (choice < 14) access.offset = aligned_below(16);
    if (choice == 14) access.offset = aligned_below(keccak_map::size);
    return access;
}

class KeccakRtl : public ::testing::TestWithParam<KeccakBuild> {
protected:
    static const RtlLibrary& library() {
        setenv("ISOVP_CACHE", ISOVP_BUILD "/cache", 1);
        RtlSources sources{"the test", "isovp_keccak"};
        sources.files = {ISOVP_SOURCE "/ip/core/rtl/isovp_clock_gate.sv",
                         ISOVP_SOURCE "/ip/keccak/rtl/isovp_keccak_round.sv",
                         ISOVP_SOURCE "/ip/keccak/rtl/isovp_keccak.sv"};
        sources.texts["isovp_system.svh"] =
            "`define ISOVP_KECCAK_ROUNDS " + std::to_string(GetParam().rounds_per_cycle) + "\n";
        if (GetParam().clock_gates) sources.defines["ISOVP_CLOCK_GATES"] = "1";
        return RtlLibrary::of(sources);
    }

    KeccakRtl() {
        initiator_.socket.bind(model_.socket);
        set("rst_i", 1);
        rtl_.initialise(Scratch().path(), [&] {
            tick();
            tick();
        });
        set("rst_i", 0);
        cycle_ = 0;
    }

    void set(const char* name, Word value) { rtl_.port(name)->write(value); }
    Word get(const char* name) const { return rtl_.port(name)->read(); }
    bool answers() const { return get("wb_ack_o") != 0 || get("wb_err_o") != 0; }

    void tick() {
        for (const Word level : {0, 1}) {
            set("clk_i", level);
            rtl_.eval();
        }
        ++cycle_;
    }

    Cycles model_cycle() const { return clock_.cycle_at(kernel_time()); }

    void compare(const WordAccess& access) {
        while (cycle_ < model_cycle()) {
            ASSERT_FALSE(answers());
            tick();
        }
        const unsigned shift = 8 * (access.offset % 4);
        set("wb_cyc_i", 1);
        set("wb_stb_i", 1);
        set("wb_we_i", access.writes ? 1 : 0);
        set("wb_adr_i", access.offset / 4);
        set("wb_sel_i", ((1U << access.size) - 1) << access.offset % 4);
        set("wb_dat_i", access.data << shift);

        std::uint32_t data = access.writes ? access.data : 0;
        const bool accepted =
            initiator_.transport(access.writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND,
                                 access.offset, &data, access.size) == tlm::TLM_OK_RESPONSE;
        while (cycle_ + 1 < model_cycle()) {
            ASSERT_FALSE(answers());
            tick();
        }
        ASSERT_EQ(get("wb_ack_o"), accepted ? 1U : 0U);
        ASSERT_EQ(get("wb_err_o"), accepted ? 0U : 1U);
        if (accepted && !access.writes) {
            ASSERT_EQ(get("wb_dat_o") >> shift & ((Word{1} << 8 * access.size) - 1), data);
        }
        tick();
        set("wb_stb_i", 0);
    }

    Clock clock_{200};
    Initiator initiator_{"initiator"};
    Keccak model_{"keccak", clock_, KeccakCircuit(GetParam().rounds_per_cycle)};
    VerilatedModel rtl_{library(), /*silent=*/false, {PowerUp::Fill::random, 1}};
    Cycles cycle_ = 0;
};

TEST_P(KeccakRtl, EqualsTheModelInEveryCycleUnderRandomTraffic) {
    EXPECT_TRUE(initiator_.run([&] {
        std::mt19937 random(3);
        for (int i = 0; i < 5000; ++i) {
            if (random() % 3 == 0) sc_core::wait(to_kernel_time(clock_.time_of(random() % 30)));
            ASSERT_NO_FATAL_FAILURE(compare(random_word_access(random))) << "access " << i;
        }
    }));
}

INSTANTIATE_TEST_SUITE_P(Keccak, KeccakRtl, ::testing::Values(KeccakBuild{1, true}, KeccakBuild{3, false}));

}  // namespace
}  // namespace isovp::testing
