#include "platform/cpu/translator/register_cache.h"

#include <algorithm>

namespace isovp::riscv::x86 {
namespace {

constexpr std::ptrdiff_t look_ahead = 64;

}  // namespace

std::size_t RegisterCache::find(unsigned guest) const {
    return std::find_if(homes_.begin(), homes_.end(), [&](const Home& home) { return home.guest == guest; }) -
           homes_.begin();
}

// A register that is about to be overwritten is worth keeping too, since its old value then need not be
// written back.
std::ptrdiff_t RegisterCache::distance_to_use(unsigned guest) const {
    if (guest == sink) return look_ahead + 1;
    const Decoded* end = instruction_ + std::min(look_ahead, block_.end() - instruction_);
    const Decoded* use = std::find_if(instruction_, end, [&](const Decoded& later) {
        return later.rs1 == guest || later.rs2 == guest || later.rd == guest;
    });
    return use == end ? look_ahead : use - instruction_;
}

std::size_t RegisterCache::take(unsigned guest) {
    std::size_t best = 0;
    std::ptrdiff_t furthest = -1;
    for (std::size_t i = 0; i < homes_.size(); ++i) {
        const std::ptrdiff_t distance = (locked_ >> i & 1) != 0 ? -1 : distance_to_use(homes_[i].guest);
        if (distance <= furthest) continue;
        best = i;
        furthest = distance;
    }
    if (homes_[best].dirty) a_.mov(field(hart_, hart_.x[homes_[best].guest]), guest_homes[best]);
    homes_[best] = {static_cast<std::uint8_t>(guest), false};
    return best;
}

ops::Gpq RegisterCache::read(unsigned guest) {
    std::size_t home = find(guest);
    if (home == homes_.size()) {
        home = take(guest);
        if (guest == 0) {
            a_.mov(guest_homes[home].r32(), 0);
        } else {
            a_.mov(guest_homes[home], field(hart_, hart_.x[guest]));
        }
    }
    locked_ |= 1U << home;
    return guest_homes[home];
}

ops::Gpq RegisterCache::write(unsigned guest) {
    if (guest == sink) return ops::rax;
    std::size_t home = find(guest);
    if (home == homes_.size()) home = take(guest);
    homes_[home].dirty = true;
    locked_ |= 1U << home;
    return guest_homes[home];
}

void RegisterCache::write_back(const Homes& homes) const {
    for (std::size_t i = 0; i < homes.size(); ++i) {
        if (homes[i].dirty) a_.mov(field(hart_, hart_.x[homes[i].guest]), guest_homes[i]);
    }
}

}  // namespace isovp::riscv::x86
