// Parses routine files.
#pragma once

#include "platform/compiler/language/syntax.h"

namespace isovp::routines {

/// The files share one set of names. Throws InputError at the first mistake.
Program parse(std::vector<SourceFile> files);

/// A text that is one expression. The result points into `file`.
Expression parse_lone_expression(const SourceFile& file);

}  // namespace isovp::routines
