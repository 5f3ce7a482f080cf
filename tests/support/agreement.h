// Runs the firmware of a protocol beside the host's reference.
#pragma once

#include <fmt/ranges.h>

#include "tests/support/outcome.h"
#include "tests/support/reference.h"

namespace isovp::testing {

using Key = std::vector<int>;

inline std::string key_setting(const Key& key) {
    return fmt::format("input.private_key=[{}]", fmt::join(key, ","));
}

/// The first `size` exponents of the run's private key.
inline Key drawn_key(const Outcome& outcome, std::size_t size) {
    const std::string bytes = output(outcome, "private_key");
    Key key(size);
    for (std::size_t i = 0; i < size; ++i) {
        const int byte = std::stoi(bytes.substr(2 * i, 2), nullptr, 16);
        key[i] = byte < 128 ? byte : byte - 256;
    }
    return key;
}

inline Key random_key(std::size_t size, int bound, std::mt19937_64& random) {
    Key key(size);
    for (int& exponent : key) exponent = static_cast<int>(random() % (2 * bound + 1)) - bound;
    return key;
}

inline std::string random_hex(std::size_t bytes, std::mt19937_64& random) {
    return little_endian(random_below(Number(1) << (8 * bytes), random), bytes);
}

inline void expect_same_action(const std::string& set, const Csidh& csidh, const Key& key,
                               const Number& start, Words settings) {
    settings.push_back(key_setting(key));
    settings.push_back(start == 0 ? "workload.operation=keygen" : "workload.operation=derive");
    if (start != 0) settings.push_back("input.public_key=" + csidh.encode(start));
    EXPECT_EQ(output(run_scenario(set, settings), start == 0 ? "public_key" : "shared_secret"),
              csidh.encode(csidh.action(start, key)))
        << key_setting(key);
}

inline void expect_same_encapsulation(const std::string& set, const Sike& sike, const std::string& seed,
                                      const std::string& message, const Words& settings) {
    const auto run = [&](Words more) {
        more.insert(more.end(), settings.begin(), settings.end());
        return run_scenario(set, more);
    };
    const std::string private_key = sike.keygen(seed);
    const std::string public_key = sike.public_key_in(private_key);
    const auto [ciphertext, secret] = sike.encaps(public_key, message);
    const Outcome keygen = run({"workload.operation=keygen", "input.key_seed=" + seed});
    EXPECT_EQ(output(keygen, "private_key"), private_key);
    EXPECT_EQ(output(keygen, "public_key"), public_key);
    const Outcome encaps =
        run({"workload.operation=encaps", "input.public_key=" + public_key, "input.message=" + message});
    EXPECT_EQ(output(encaps, "ciphertext"), ciphertext);
    EXPECT_EQ(output(encaps, "shared_secret"), secret);
    EXPECT_EQ(output(run({"workload.operation=decaps", "input.private_key=" + private_key,
                          "input.ciphertext=" + ciphertext}),
                     "shared_secret"),
              secret);
}

}  // namespace isovp::testing
