#include "platform/run/meter.h"

#include <algorithm>
#include <iterator>

#include "ip/core/circuits.h"
#include "ip/vector/vector_circuit.h"
#include "platform/run/cpu_usage.h"
#include "platform/run/energy.h"
#include "platform/soc/soc.h"

namespace isovp {
namespace {

/// Main memory is made of banks of this size, and a load or store drives one of them.
constexpr double bank_bits = 8 * 32 * 1024;

/// The address and data registers that an access to a device passes.
constexpr double bus_bits = 32 + 64;

/// From the end of the data that lie below the C library's heap, up to the end of that.
std::uint64_t heap_bytes(const Job& job, Cpu& cpu) {
    const Image& image = job.firmware();
    std::uint64_t end = 0;
    if (!image.heap_end_pointer || !cpu.peek(*image.heap_end_pointer, &end, image.address_bits / 8)) return 0;
    std::uint64_t start = 0;
    for (const Image::Segment& segment : image.segments) {
        if (segment.run_address < end) start = std::max(start, segment.run_address + segment.size);
    }
    return start < end && job.soc.memory_map().in_memory(start, end - start) ? end - start : 0;
}

/// As much as the image, its stack and its heap take, in whole KiB.
Structure main_memory(const Job& job, Cpu& cpu) {
    constexpr std::uint64_t kib = 1024;
    const Image& image = job.firmware();
    const unsigned word_width = job.soc.core.register_bits;
    std::uint64_t bytes = cpu.core().stack_bytes() + heap_bytes(job, cpu);
    for (const Image::Segment& segment : image.segments) {
        const bool is_copied = segment.load_address != segment.run_address;
        bytes += segment.size + (is_copied ? segment.bytes.size() : 0);
    }
    const auto words = static_cast<unsigned>((bytes + kib - 1) / kib * kib * 8 / word_width);
    Structure memory = memory_array(words, word_width);
    memory.array_columns *= std::ceil(memory.memory_bits / bank_bits);
    memory.array_bits = bank_bits;
    return memory;
}

}  // namespace

CoprocessorCounters Meter::coprocessor_counters(Picoseconds time) {
    return soc_.coprocessor() != nullptr ? soc_.coprocessor()->counters(time) : CoprocessorCounters();
}

std::vector<Usage> Meter::coprocessor_usage(Picoseconds time) {
    return soc_.coprocessor() != nullptr ? soc_.coprocessor()->usage(time) : std::vector<Usage>();
}

Picoseconds Meter::communication_time() const {
    if (soc_.coprocessor() == nullptr) return 0;
    Transfers transfers = soc_.coprocessor()->transfers();
    if (UserDevices* devices = soc_.user_devices()) {
        transfers.count -= devices->dma().coprocessor_transfers().count;
        transfers.handshakes -= devices->dma().coprocessor_transfers().handshakes;
    }
    const Cycles commands = soc_.cpu().core().counters().count(InstructionClass::command);
    const Cycles accesses = transfers.count - std::min(commands, transfers.count);
    return transfers.handshakes +
           soc_.cpu().clock().duration_of(commands +
                                          accesses * job_.soc.core.cost(InstructionClass::store).issue);
}

std::vector<Usage> Meter::usage(Picoseconds time) {
    return joint_usage(with_user_devices(cpu_side_usage(soc_.cpu().core().counters()), time),
                       coprocessor_usage(time), time);
}

std::vector<Usage> Meter::cpu_side_usage(const CoreCounters& core) const {
    std::uint64_t accesses = core.further_accesses + core.vector.memory_words;
    for (std::size_t i = 0; i < instruction_class_count; ++i)
        accesses += core.by_class[i] * memory_accesses(static_cast<InstructionClass>(i));

    Usage bus{{ModuleType::bus}};
    bus.structure.flip_flops = bus_bits;
    bus.activity.clocked_bits = bus_bits * static_cast<double>(soc_.cpu().device_accesses());
    Usage memory{{ModuleType::memory}, main_memory(job_, soc_.cpu())};
    const std::uint64_t dma_bytes =
        soc_.user_devices() != nullptr ? soc_.user_devices()->dma().memory_bytes() : 0;
    memory.activity.accessed_bits =
        8 * static_cast<double>(dma_bytes) +
        job_.soc.core.register_bits *
            static_cast<double>(accesses - std::min(accesses, soc_.cpu().device_accesses()));

    std::vector<Usage> usage = {cpu_usage(job_.soc.core, core), bus, memory};
    if (job_.soc.core.vector) usage.push_back(vector_usage(*job_.soc.core.vector, core.vector));
    if (soc_.keccak() != nullptr) usage.push_back(soc_.keccak()->usage());
    return usage;
}

std::vector<Usage> Meter::with_user_devices(std::vector<Usage> cpu_side, Picoseconds time) const {
    if (soc_.user_devices() == nullptr) return cpu_side;
    for (Usage& device : soc_.user_devices()->usage(time)) cpu_side.push_back(std::move(device));
    return cpu_side;
}

std::vector<Usage> Meter::joint_usage(std::vector<Usage> cpu_side, std::vector<Usage> coprocessor,
                                      Picoseconds time) const {
    if (!job_.clock_gating) {
        const auto cpu_cycles = static_cast<double>(soc_.cpu().clock().cycle_at(time));
        const auto coprocessor_cycles =
            static_cast<double>(Clock(job_.soc.coprocessor.frequency_mhz).cycle_at(time));
        for (Usage& usage : cpu_side)
            usage.clock_for(usage.module.type == ModuleType::keccak ? coprocessor_cycles : cpu_cycles);
        for (Usage& usage : coprocessor) usage.clock_for(coprocessor_cycles);
    }
    std::move(coprocessor.begin(), coprocessor.end(), std::back_inserter(cpu_side));
    if (!job_.clock_gating) {
        for (Usage& usage : cpu_side) usage.structure.clock_gates = 0;
    }
    return cpu_side;
}

std::vector<ModuleEnergy> Meter::energy(Picoseconds time) {
    return energy_by_module(usage(time), job_.technology, time);
}

}  // namespace isovp
