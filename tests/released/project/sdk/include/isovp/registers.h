// The coprocessor's registers. Generated from the model's own list.
#pragma once

#define ISOVP_COPROCESSOR 0x4000000U
#define ISOVP_INTERRUPT_LINE 0x40U
#define ISOVP_WINDOW 0x4200000U
#define ISOVP_WINDOW_SLOTS 0x1000U
#define ISOVP_SLOT_STRIDE 0x200U

/// 0x564f5349, the letters ISOV.
#define ISOVP_ID 0x00U

/// Bit 0: reset. Ends the running command, empties the queue and clears the error.
#define ISOVP_CONTROL 0x04U

/// Bit 0: busy. Bit 1: queue full. Bit 2: error.
#define ISOVP_STATUS 0x08U

/// Stalls until every command has ended, then reads as STATUS.
#define ISOVP_WAIT 0x0cU

/// Stalls until every command has ended, then gives the last one's result.
#define ISOVP_RESULT 0x10U

/// The code of the first error. Commands are ignored while it is not 0.
#define ISOVP_ERROR 0x14U

/// The length of the prime.
#define ISOVP_FIELD_BITS 0x18U

/// The slots from 0 up that commands may name.
#define ISOVP_SLOT_COUNT 0x1cU

/// Queues the command of this number with the ARG registers. Stalls on a full queue.
#define ISOVP_COMMAND 0x20U

/// Queues command 0 to 3 in one write. Bits 1:0: command. 11:2, 21:12, 31:22: its slots.
#define ISOVP_QUICK 0x24U

/// Bit 0: the interrupt line is high whenever no command is under way or waits.
#define ISOVP_INTERRUPT 0x28U

/// Bit 0: a command for a full queue is an error, and does not stall the CPU.
#define ISOVP_MODE 0x2cU

/// ARG0 to ARG7, 4 bytes apart: the next command's slots and integers.
#define ISOVP_ARG 0x40U

#define ISOVP_STATUS_BUSY 0x01U
#define ISOVP_STATUS_FULL 0x02U
#define ISOVP_STATUS_ERROR 0x04U
#define ISOVP_CONTROL_RESET 0x01U

#define ISOVP_LINK_ARGUMENTS 0x78U
#define ISOVP_LINK_STATUS 0x7cU
#define ISOVP_LINK_WAIT 0x7dU
#define ISOVP_LINK_RESULT 0x7eU

#define ISOVP_COMMAND_MUL 0x00U
#define ISOVP_COMMAND_ADD 0x01U
#define ISOVP_COMMAND_SUB 0x02U
#define ISOVP_COMMAND_COPY 0x03U
#define ISOVP_COMMAND_SELECT 0x04U
#define ISOVP_COMMAND_SCALE 0x05U
#define ISOVP_COMMAND_ENTER 0x06U
#define ISOVP_COMMAND_LEAVE 0x07U
#define ISOVP_COMMAND_IS_ZERO 0x08U
#define ISOVP_FIRST_ROUTINE 0x10U

#define ISOVP_ERROR_NONE 0x00U
#define ISOVP_ERROR_UNKNOWN_COMMAND 0x01U
#define ISOVP_ERROR_BAD_SLOT 0x02U
#define ISOVP_ERROR_OVERLAP 0x03U
#define ISOVP_ERROR_BAD_INDEX 0x04U
#define ISOVP_ERROR_NOT_REDUCED 0x05U
#define ISOVP_ERROR_QUEUE_OVERFLOW 0x06U
#define ISOVP_ERROR_DESCRIPTIONS {"no error", "the ROM has no command of that number", "an argument names a slot that is not below SLOT_COUNT", "an argument that a routine writes overlaps another one", "an index or a bit position is out of range", "the operand of enter is not below p", "the queue was full, and MODE forbids a stall"}
