// The one place where structure becomes area. docs/area-and-clock.md says what is counted.
#pragma once

#include <cstdint>
#include <vector>

#include "ip/core/activity.h"
#include "platform/run/technology.h"

namespace isovp {

struct ModuleArea {
    ModuleId module;
    std::int64_t dsp = 0;
    std::int64_t flip_flops = 0;
    std::int64_t luts = 0;
    std::int64_t memory_bits = 0;
    std::int64_t gates = 0;  ///< of the logic, without memories
    double mm2 = 0;          ///< of the logic and the memories; 0 if the technology has no areas
    double bram36 = 0;       ///< block RAMs of 36 Kibit, in halves

    void add(const ModuleArea& other);
};

/// The unit of `Structure::cores`: the logic of a Rocket core without caches.
constexpr double gates_per_core = 116'000;

/// Without memories.
double logic_um2(const Structure& structure, const Technology& technology);

/// Of a CPU of that size in all.
Structure core_structure(double gates, double flip_flops);

/// Lines of one module's name are summed.
std::vector<ModuleArea> area_by_module(const std::vector<Usage>& usage, const Technology& technology);
ModuleArea total_area(const std::vector<ModuleArea>& modules);

}  // namespace isovp
