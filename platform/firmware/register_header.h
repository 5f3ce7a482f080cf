// The firmware's view of the coprocessor, from the model's own lists.
#pragma once

#include <string>

namespace isovp {

/// The text of <isovp/registers.h>.
std::string register_header();

}  // namespace isovp
