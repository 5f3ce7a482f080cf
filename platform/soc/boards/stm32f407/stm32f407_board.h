// The board of the Cortex-M4: an STM32F407 with a crystal of 8 MHz, and its console on USART2.
#pragma once

#include <memory>

#include "platform/soc/boards/board.h"

namespace isovp::stm32f407 {

/// The chip runs on it after a reset.
constexpr double internal_oscillator_mhz = 16;

/// The fewest with which the flash works at that clock, and at a supply of 2.7 V or more.
unsigned wait_states_at(double mhz);

const MemoryMap& memory_map();

std::unique_ptr<Board> make_board(const BoardConfig& config, const BoardParts& parts);

}  // namespace isovp::stm32f407
