#include "platform/cpu/riscv/lanes.h"

#include <cstring>

#include "platform/cpu/riscv/hart.h"

namespace isovp::cpu::riscv {
namespace {

constexpr unsigned lane_bytes = VectorConfig::lane_bytes;

/// The register and the lane of a transfer's word. In a gather or a scatter, words in a row are one lane of
/// registers in a row.
std::pair<unsigned, unsigned> place_of_word(const VectorFields& f, unsigned index, unsigned lane) {
    return f.shape() == VectorFields::Shape::lane_transfer ? std::pair(f.d() + index, lane)
                                                           : std::pair(f.d(), index);
}

}  // namespace

Lanes::Lanes(Hart& hart, unsigned count) : unit(count), hart_(hart), core_(hart) {}

void Lanes::tell_flows(unsigned destination, std::initializer_list<unsigned> sources) const {
    for (unsigned lane = 0; lane < unit.active(); ++lane) {
        Flow flow{{}, {lane_name(destination, lane)}};
        for (const unsigned source : sources) flow.sources.push_back(lane_name(source, lane));
        core_.instrumentation()->flowed(flow);
    }
}

bool Lanes::transfer_directly(std::uint32_t word, std::uint64_t address, std::uint64_t lane) {
    const VectorFields f{word};
    const unsigned words = f.words(unit.active());
    const bool stores = f.stores();
    unsigned char* bytes = core_.direct(address, words * lane_bytes, stores);
    if (bytes == nullptr || !f.is_legal(lane, unit.lanes()) || unit.active() == 0) return false;
    const auto [first, first_lane] = place_of_word(f, 0, lane);
    if (f.shape() == VectorFields::Shape::lane_transfer) {
        for (unsigned i = 0; i < words; ++i, bytes += lane_bytes) {
            Lane& kept = unit.v[first + i][first_lane];
            stores ? std::memcpy(bytes, &kept, lane_bytes) : std::memcpy(&kept, bytes, lane_bytes);
        }
    } else {
        Lane* kept = unit.v[first].data();
        stores ? std::memcpy(bytes, kept, std::size_t{words} * lane_bytes)
               : std::memcpy(kept, bytes, std::size_t{words} * lane_bytes);
    }
    finish_transfer(f);
    return true;
}

void Lanes::transfer(const Instruction& instruction) {
    const VectorFields f{instruction.expanded};
    const std::uint64_t lane = core_.cell(cell_of(instruction.rs2()));
    if (!f.is_legal(lane, unit.lanes())) return hart_.trap(Cause::illegal_instruction, f.word);
    std::uint64_t address = core_.cell(cell_of(instruction.rs1())) + instruction.immediate();
    for (unsigned i = 0; i < f.words(unit.active()); ++i, address += lane_bytes) {
        const auto [number, own_lane] = place_of_word(f, i, lane);
        Lane word = unit.v[number][own_lane];
        const Cell name = own_lane < unit.active() || f.shape() != VectorFields::Shape::broadcast
                              ? lane_name(number, own_lane)
                              : cells::discard;
        if (f.stores() ? !core_.store(address, lane_bytes, word, name)
                       : !core_.load(address, lane_bytes, word, name))
            return hart_.trap(f.stores() ? Cause::store_fault : Cause::load_fault, address);
        if (name != cells::discard) unit.v[number][own_lane] = word;
    }
    finish_transfer(f);
}

/// A broadcast has loaded its first lane.
void Lanes::finish_transfer(const VectorFields& fields) {
    const unsigned words = fields.words(unit.active());
    const bool broadcasts = fields.shape() == VectorFields::Shape::broadcast;
    unit.counters.memory_words += words;
    unit.counters.register_words += broadcasts ? unit.active() : words;
    if (!broadcasts) return;
    VectorUnit::Register& filled = unit.v[fields.d()];
    std::fill_n(filled.begin(), unit.active(), Lane{filled[0]});
    for (unsigned lane = 1; lane < unit.active() && core_.instrumentation() != nullptr; ++lane)
        core_.instrumentation()->flowed({{lane_name(fields.d(), 0)}, {lane_name(fields.d(), lane)}});
}

std::optional<Effects::Access> Lanes::access_of(const Instruction& instruction) const {
    const VectorFields f{instruction.expanded};
    const unsigned words = f.words(unit.active());
    if (words == 0 || !f.is_legal(core_.cell(cell_of(instruction.rs2())), unit.lanes())) return std::nullopt;
    return Effects::Access{core_.cell(cell_of(instruction.rs1())) + instruction.immediate(),
                           words * lane_bytes, !f.stores(), f.stores()};
}

}  // namespace isovp::cpu::riscv
