// The program's heap.
#pragma once

namespace isovp {

/// Asks Linux to back the next few megabytes of the heap with huge pages. It changes nothing but speed.
void prefer_huge_pages();

}  // namespace isovp
