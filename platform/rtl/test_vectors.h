// Operands and results for an RTL test bench, in the multiplier's own representation.
#pragma once

#include <string>

#include "ip/multiplier/multiplier.h"
#include "platform/host/output_file.h"
#include "platform/rtl/operand_stream.h"

namespace isovp {

struct VectorPlan {
    std::size_t count;
    std::uint64_t seed;
};

/// Writes them for `$readmemh`: edge cases, directed cases for the corrections, and random ones. The header
/// tells how many vectors need each correction. Returns the corrections that none needs.
std::vector<std::string> write_test_vectors(OutputFile& file, const Multiplier& multiplier,
                                            const std::string& kind, VectorPlan plan);

/// For RTL that isovp drives itself: all of those edge and directed cases, more that are aimed at the stored
/// bits, and then as many random ones as the plan says. `multiplier` must outlive the stream.
OperandStream test_operands(const Multiplier& multiplier, VectorPlan plan);

}  // namespace isovp
