#include "platform/host/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

namespace isovp {

void prefer_huge_pages() {
#ifdef __GLIBC__
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    constexpr std::size_t wanted = 4 * huge_page;
    // Blocks up to that size are to come from the heap, and the heap is not to shrink.
    if (mallopt(M_MMAP_THRESHOLD, 2 * wanted) == 0 || mallopt(M_TRIM_THRESHOLD, 2 * wanted) == 0) return;
    mallopt(M_MXFAST, 0);  // its lists of small blocks cost more to merge than they save
    void* block = std::malloc(wanted + huge_page);
    const auto start = reinterpret_cast<std::uintptr_t>(block);
    const std::size_t to_boundary = -start % huge_page;
    if (block != nullptr) madvise(static_cast<char*>(block) + to_boundary, wanted, MADV_HUGEPAGE);
    std::free(block);
    // This stays, so that what follows starts at the boundary.
    [[maybe_unused]] static void* volatile padding = std::malloc(to_boundary);
#endif
}

}  // namespace isovp
