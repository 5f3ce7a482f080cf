// The board of the RISC-V cores. It follows QEMU's virt, so that firmware for that runs here.
#pragma once

#include <memory>

#include "platform/soc/boards/board.h"

namespace isovp::virt {

const MemoryMap& memory_map();

std::unique_ptr<Board> make_board(const BoardConfig& config, const BoardParts& parts);

}  // namespace isovp::virt
