// The FALU alone, driven through its socket. Like a Simulation, it can exist only once in a process.
#pragma once

#include <memory>

#include "ip/core/probe.h"
#include "ip/fsm/coprocessor_config.h"

namespace isovp {

struct UnitMeasurement {
    Cycles latency = 0;      ///< on an idle unit
    double interval = 0;     ///< the average between starts, with an operation on offer in every cycle
    double utilisation = 0;  ///< the share of cycles in which its word multipliers or adders then work
};

struct TracedProduct {
    unsigned multiplier;
    Reservation reservation;
    std::vector<Phase> phases;
};

struct Measurement {
    UnitMeasurement multiply;
    UnitMeasurement add;
    std::vector<TracedProduct> first_products;  ///< from cycle 0 on
    std::vector<Usage> usage;
};

/// Operands and results as the RAM holds them.
struct RawResults {
    Element a;
    Element b;
    Element product;
    Element sum;
    Element difference;
};

class FaluBench {
public:
    FaluBench(const CoprocessorConfig& config, ProbeListener* listener);
    ~FaluBench();

    /// Must come first, while the units are idle.
    Measurement measure();

    /// Takes plain residues.
    RawResults compute(const BigInt& a, const BigInt& b);
    const Multiplier& multiplier() const;
    const Representation& representation() const { return multiplier().representation(); }

    /// The end of the cycle that has the last result so far.
    Picoseconds time() const;

private:
    class Module;
    std::unique_ptr<Module> module_;
};

}  // namespace isovp
