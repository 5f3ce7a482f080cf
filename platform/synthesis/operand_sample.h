// Operands for a multiplier's gates: from all over a real run, or random ones.
#pragma once

#include "platform/run/job.h"

namespace isovp {

using OperandPair = std::pair<Element, Element>;

/// Runs the job on the model, for which it takes any RTL out of it, and draws that many of its products, each
/// with the same chance. If it has fewer they repeat, and if it has none the result is empty.
std::vector<OperandPair> sample_operands(Job& job, std::size_t count);

/// Random residues in that form.
std::vector<OperandPair> random_operands(const Representation& form, std::size_t count, std::uint64_t seed);

}  // namespace isovp
