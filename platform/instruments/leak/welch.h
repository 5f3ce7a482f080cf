// Welch's t between two classes of traces at each sample, in one pass. Its memory does not grow with their
// number.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace isovp {

class WelchTest {
public:
    explicit WelchTest(std::size_t samples) { sums_.fill(std::vector<Sums>(samples)); }

    void add(std::size_t which, const std::vector<std::uint16_t>& trace) {
        ++counts_[which];
        for (std::size_t i = 0; i < trace.size(); ++i) {
            sums_[which][i].values += trace[i];
            sums_[which][i].squares += std::uint64_t{trace[i]} * trace[i];
        }
    }

    /// Needs two traces of each class. It assumes noise of one toggle, so that t is finite even where neither
    /// class varies.
    double t(std::size_t sample) const {
        constexpr double noise_variance = 1;
        std::array<double, 2> means{};
        double spread = 0;
        for (std::size_t which = 0; which < 2; ++which) {
            const auto n = static_cast<double>(counts_[which]);
            const Sums& sums = sums_[which][sample];
            means[which] = static_cast<double>(sums.values) / n;
            spread += ((static_cast<double>(sums.squares) - n * means[which] * means[which]) / (n - 1) +
                       noise_variance) /
                      n;
        }
        return (means[0] - means[1]) / std::sqrt(spread);
    }

private:
    struct Sums {
        std::uint64_t values = 0;
        std::uint64_t squares = 0;
    };

    std::array<std::uint64_t, 2> counts_{};
    std::array<std::vector<Sums>, 2> sums_;
};

}  // namespace isovp
