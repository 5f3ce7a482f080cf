// What the fuzz targets share.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>

#include "ip/core/error.h"

namespace isovp {

/// Bad input must be refused with an InputError. Any other exception ends the fuzzer.
template <class Read>
void may_refuse(Read read) {
    try {
        read();
    } catch (const InputError&) {
        return;
    }
}

/// Calls `use` with each whole Record of the input.
template <class Record, class Use>
void for_each_record(const std::uint8_t* data, std::size_t size, Use use) {
    for (std::size_t at = 0; at + sizeof(Record) <= size; at += sizeof(Record)) {
        Record record;
        std::memcpy(&record, data + at, sizeof record);
        use(record);
    }
}

/// The path of a file in memory, which holds the input until the next call.
inline std::string file_with(const std::uint8_t* data, std::size_t size) {
    static const int file = memfd_create("input", 0);
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != static_cast<ssize_t>(size)) std::abort();
    lseek(file, 0, SEEK_SET);
    return "/proc/self/fd/" + std::to_string(file);
}

}  // namespace isovp
