// Montgomery products on AVX-512 IFMA, for every width.
#pragma once

#include "ip/multiplier/host_kernels.h"

namespace isovp {

/// Null if the host lacks the instructions, or if the modulus fills its top word or is wider than any prime.
std::unique_ptr<ProductsTogether> ifma_products(const Modulus& modulus);

}  // namespace isovp
