// The DMA engine's registers, for its model and its driver. Each has 32 bits.
#pragma once

/// A transfer reads COUNT elements of LENGTH bytes that follow each other, and writes them STRIDE bytes
/// apart.
enum {
    DMA_SOURCE = 0x00,
    DMA_DESTINATION = 0x04,
    DMA_LENGTH = 0x08,
    DMA_STRIDE = 0x0c,
    DMA_COUNT = 0x10,
    DMA_CONTROL = 0x14,
    DMA_STATUS = 0x18,
};

/// The bits of CONTROL. ACKNOWLEDGE lowers the interrupt, which the end of a transfer raises.
enum { DMA_START = 1, DMA_ACKNOWLEDGE = 2 };

/// The bits of STATUS. ERROR tells of the last transfer.
enum { DMA_BUSY = 1, DMA_ERROR = 2 };

enum { DMA_MAX_LENGTH = 512 };
