// The input as a program, on each core with every extension that it can have. It runs twice: instruction by
// instruction under an observer, and on the core's fastest engine. Both runs must end in the same state.
#include <cstring>

#include "platform/soc/core_models.h"

namespace {

using namespace isovp;

constexpr std::uint64_t memory_start = 0x20000000;
constexpr Cycles cycles_to_run = 500;

/// A small memory, and no device.
struct BareBoard final : Environment {
    std::vector<unsigned char> memory = std::vector<unsigned char>(1024);

    std::optional<std::uint16_t> fetch(std::uint64_t address) override {
        std::uint16_t half = 0;
        return access(address, &half, sizeof half, false, 0) == never ? std::nullopt : std::optional(half);
    }

    Cycles access(std::uint64_t address, void* data, unsigned size, bool write, Cycles /*now*/) override {
        if (!AddressRange{"", memory_start, memory.size()}.contains(address, size)) return never;
        unsigned char* place = &memory[address - memory_start];
        std::memcpy(write ? place : data, write ? data : place, size);
        return 0;
    }
};

struct Reader final : InstructionObserver {
    explicit Reader(Core& observed) : core(observed) {}

    void before(const Instruction& /*instruction*/, Cycles /*now*/) override {
        core.listing_line();
        core.effects();
    }

    Core& core;
};

/// The cycles, the general registers and the memory.
std::vector<std::uint64_t> state_after(const CoreModel& model, std::string_view program, bool observed) {
    using Role = RegisterInfo::Role;
    CoreProfile profile = model.profile;
    profile.multi_precision = model.is_riscv;
    if (model.is_riscv && profile.register_bits == 64) profile.vector = VectorConfig();
    BareBoard board;
    std::copy_n(program.begin(), std::min(program.size(), board.memory.size()), board.memory.begin());
    const std::unique_ptr<Core> core = model.architecture.make_core(
        profile, observed ? Engine::interpreter : Engine::translator, board, memory_start);
    const DirectRange all{board.memory.data(), memory_start, board.memory.size()};
    core->set_direct_ranges(all, all);
    // Registers that point into the memory let most loads and stores succeed.
    for (const RegisterInfo& info : model.architecture.registers) {
        if (info.general && info.role != Role::pc && info.number < profile.general_registers)
            core->write_register(info.number,
                                 memory_start + board.memory.size() / 2 + std::uint64_t{8} * info.number);
    }
    core->write_register(model.architecture.register_of(Role::pc).number, memory_start);
    Reader reader(*core);
    if (observed) core->add_observer(reader);
    core->end_at(cycles_to_run);
    core->run(cycles_to_run);

    std::vector<std::uint64_t> state = {core->cycles(), core->counters().instructions()};
    for (const RegisterInfo& info : model.architecture.registers) {
        if (info.general) state.push_back(core->inspect_register(info.number).value_or(0));
    }
    state.insert(state.end(), board.memory.begin(), board.memory.end());
    return state;
}

}  // namespace

/// The first byte picks the core.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const CoreModel& model = core_models()[data[0] % core_models().size()];
    const std::string_view program(reinterpret_cast<const char*>(data + 1), size - 1);
    if (state_after(model, program, true) != state_after(model, program, false)) std::abort();
    return 0;
}
