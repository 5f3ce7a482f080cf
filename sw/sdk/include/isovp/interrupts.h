// The timer and the interrupt controller of the core's board.
#pragma once

#include <isovp/riscv/interrupts.h>
