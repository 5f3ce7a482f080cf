// Compressed SIKE. Its known answers are in kat_test.cpp.
#include "tests/support/agreement.h"
#include "tests/support/cores.h"
#include "tests/support/manual.h"
#include "tests/support/vectors.h"

namespace isovp::testing {
namespace {

const std::string compressed_toy = "sike-toy-compressed";

// Of the toy, in bytes.
constexpr std::size_t toy_message = 16;
constexpr std::size_t toy_coefficient = 7;
constexpr std::size_t toy_curve = 26;

Outcome decapsulate(const std::string& scenario, const std::string& private_key,
                    const std::string& ciphertext) {
    return run_scenario(scenario, {"workload.operation=decaps", "input.private_key=" + private_key,
                                   "input.ciphertext=" + ciphertext});
}

std::string with_bit_flipped(const std::string& hex, std::size_t bit) {
    return little_endian(from_little_endian(hex) ^ Number(1) << bit, hex.size() / 2);
}

class CompressedToy : public ::testing::Test {
protected:
    Outcome keys_ = run_scenario(compressed_toy, {"workload.operation=keygen"});
    std::string private_key_ = output(keys_, "private_key");
    std::string public_key_ = output(keys_, "public_key");

    static Outcome encapsulate(const std::string& key) {
        return run_scenario(compressed_toy, {"workload.operation=encaps", "input.public_key=" + key,
                                             "input.message=" + std::string(2 * toy_message, '7')});
    }
};

TEST_F(CompressedToy, AnHonestCiphertextGivesTheHashOfItsMessage) {
    const std::string ciphertext = output(encapsulate(public_key_), "ciphertext");
    EXPECT_EQ(output(decapsulate(compressed_toy, private_key_, ciphertext), "shared_secret"),
              shake256(std::string(2 * toy_message, '7') + ciphertext, toy_message));
}

TEST_F(CompressedToy, ForgedCiphertextsGiveTheRejectionSecret) {
    const std::string honest = output(encapsulate(public_key_), "ciphertext");
    const std::size_t curve = 4 * toy_coefficient;
    std::vector<std::string> forgeries = {
        std::string(honest.size(), '0'), std::string(honest.size(), 'f'),
        std::string(honest).replace(2 * curve, 2 * toy_curve, 2 * toy_curve, '0')};
    // Each coefficient, the curve, both hints and the masked message.
    for (const std::size_t byte : {std::size_t{0}, toy_coefficient, 2 * toy_coefficient, 3 * toy_coefficient,
                                   curve, curve + toy_curve, curve + toy_curve + 1, curve + toy_curve + 2})
        forgeries.push_back(with_bit_flipped(honest, 8 * byte));
    std::mt19937_64 random(3);
    for (int i = 0; i < 8; ++i) {
        std::string forged = random_hex(honest.size() / 2, random);
        forgeries.push_back(
            i % 2 == 0 ? forged : forged.replace(2 * curve, 2 * toy_curve, honest, 2 * curve, 2 * toy_curve));
    }
    for (const std::string& forged : forgeries) {
        EXPECT_EQ(output(decapsulate(compressed_toy, private_key_, forged), "shared_secret"),
                  shake256(private_key_.substr(0, 2 * toy_message) + forged, toy_message))
            << forged;
    }
}

TEST_F(CompressedToy, InvalidKeysAreRefused) {
    const std::size_t curve = 3 * toy_coefficient;
    const std::size_t hints = curve + toy_curve;
    expect_ending(encapsulate(std::string(public_key_.size(), '0')), 1, "hints that name no basis");
    expect_ending(encapsulate(std::string(public_key_.size(), 'f')), 1, "not below 3^e3");
    expect_ending(encapsulate(with_bit_flipped(public_key_, 8 * hints - 1)), 1, "not below p");
    for (const std::size_t bit : {8 * curve, 8 * curve + 1, 8 * curve + 2, 8 * (hints + 2)})
        expect_ending(encapsulate(with_bit_flipped(public_key_, bit)), 1, "does not give a basis");
    expect_ending(encapsulate(std::string(public_key_).replace(2 * curve, 2 * toy_curve, 2 * toy_curve, '0')),
                  1, "does not give a basis");
    std::mt19937_64 random(4);
    for (int i = 0; i < 4; ++i)
        expect_ending(encapsulate(random_hex(public_key_.size() / 2, random)), 1, "refused");

    const std::string ciphertext = output(encapsulate(public_key_), "ciphertext");
    const auto with_key = [&](const std::string& key) {
        return decapsulate(compressed_toy, key, ciphertext);
    };
    expect_ending(with_key(with_bit_flipped(private_key_, 8 * toy_message)), 1,
                  "is odd, or has more than 51 bits");
    expect_ending(with_key(with_bit_flipped(private_key_, 4 * private_key_.size() - 1)), 1,
                  "the kernel in private_key");
    expect_ending(with_key(std::string(private_key_.size(), '0')), 1, "the public key in private_key");
}

// Rare branches come up among these seeds: points that change places, and candidates that fail.
TEST(CompressedSike, SeededExchangesAgree) {
    for (int seed = 0; seed < 30; ++seed)
        EXPECT_EQ(run_scenario(compressed_toy, {fmt::format("workload.seed={}", seed)}).exit_code, 0) << seed;
    for (const char digit : {'0', 'f'}) {
        const std::string seed = "input.key_seed=" + std::string(2 * (toy_message + toy_coefficient), digit);
        const std::string key =
            output(run_scenario(compressed_toy, {"workload.operation=keygen", seed}), "public_key");
        EXPECT_EQ(
            run_scenario(compressed_toy, {"workload.operation=encaps", "input.public_key=" + key}).exit_code,
            0);
    }
}

TEST(CompressedSike, OtherDesignsGiveTheSameSecretAndLeakNothing) {
    const std::string secret = output(run_scenario(compressed_toy), "shared_secret");
    for (const Words& design :
         std::vector<Words>{{"workload.partition=curve", "cpu.core=ibex"},
                            {"workload.partition=software", "workload.arithmetic=radix-c"},
                            {"multiplier.kind=radix", "falu.multipliers=3"}}) {
        EXPECT_EQ(output(run_scenario(compressed_toy, design), "shared_secret"), secret);
        const Outcome check = isovp({"leak", compressed_toy, "--set", design[0], "--set", design[1]});
        EXPECT_EQ(check.exit_code, 0) << check.err;
    }
}

TEST(CompressedSike, TheLibrarysForgedCiphertextsAreRejected) {
    const std::string path = vectors("sike/compressed_forged.json");
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "there is no " << path;
    const boost::json::value sets = boost::json::parse(content_of(path));
    for (const std::string bits : {"434", "503", "610", "751"}) {
        const boost::json::value& entry = sets.at("SIKEp" + bits + "_compressed").at(0);
        const auto field = [&](const char* name) { return std::string(entry.at(name).as_string()); };
        EXPECT_EQ(from_little_endian(
                      output(decapsulate("sikep" + bits + "-compressed", field("sk"), field("forged_ct")),
                             "shared_secret")),
                  from_little_endian(field("forged_ss")));
    }
}

// The counts are those of Microsoft's SIDH library 3.5.1, as means of six keys.
TEST(CompressedSike, TakesAtMost30PercentMoreProductsThanTheLibrary) {
    const std::array<double, 3> library = {59'803, 93'804, 70'531};
    constexpr int keys = 6;
    std::array<double, 3> ours{};
    for (int seed = 1; seed <= keys; ++seed) {
        const Outcome run = run_scenario("sikep434-compressed", {fmt::format("workload.seed={}", seed)});
        for (std::size_t i = 0; i < 3; ++i)
            ours[i] += number_at(run, fmt::format("/regions/{}/products", i + 1)) / keys;
    }
    for (std::size_t i = 0; i < 3; ++i) EXPECT_LT(ours[i], 1.3 * library[i]) << i;
}

TEST(Manual, ComparesPlainWithCompressedSike) {
    if (!cortex_m4.usable()) GTEST_SKIP() << "needs " << cortex_m4.compiler;
    std::string text =
        "| runs on | SIKEp434 | keygen, ms | encaps, ms | decaps, ms | energy, mJ | bytes sent | code, bytes "
        "| stack, bytes |\n"
        "|---|---|--:|--:|--:|--:|--:|--:|--:|\n";
    for (const auto& [system, scenario] :
         {std::pair("Cortex-M4", "anastasova-sikep434-m4"), {"coprocessor", "sikep434"}}) {
        for (const auto& [form, protocol] :
             {std::pair("plain", "sikep434"), {"compressed", "sikep434-compressed"}}) {
            const Outcome run = run_scenario(scenario, {fmt::format("workload.protocol={}", protocol)});
            const auto digits = [&, protocol = protocol](const std::string& operation, const char* name) {
                return output(run_scenario(protocol, {"workload.operation=" + operation}), name).size();
            };
            const auto ms = [&](int region) {
                return 1e3 * number_at(run, fmt::format("/regions/{}/time_s", region));
            };
            text +=
                fmt::format("| {} | {} | {:.1f} | {:.1f} | {:.1f} | {:.2f} | {} | {} | {} |\n", system, form,
                            ms(1), ms(2), ms(3), 1e3 * number_at(run, "/energy_j/total"),
                            (digits("keygen", "public_key") + digits("encaps", "ciphertext")) / 2,
                            number_at(run, "/firmware/code_bytes"), number_at(run, "/firmware/stack_bytes"));
        }
    }
    expect_figures_in_manual("evidence/workloads.md", "compressed", text);
}

}  // namespace
}  // namespace isovp::testing
