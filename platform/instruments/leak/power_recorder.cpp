#include "platform/leak/power_recorder.h"

#include "platform/leak/marks.h"
#include "platform/soc/memory_map.h"

namespace isovp {
namespace {

constexpr std::size_t max_secrets = 100'000;
constexpr std::uint64_t max_secret_bytes = std::uint64_t{16} << 20;

}  // namespace

void PowerRecorder::attach(Soc& soc) {
    soc_ = &soc;
    last_.rd = sink;
    soc.cpu().core().add_observer(*this);
    if (soc.coprocessor() == nullptr) return;
    Controller& controller = soc.coprocessor()->controller();
    controller.add_observer(*this);
    holds_element_.resize(soc.job().coprocessor.target.ram_slots);
    marks_.emplace(controller, holds_element_.size());
    controller.on_window_write.emplace_back(
        [this](unsigned slot, Cycles /*cycle*/) { holds_element_[slot] = false; });
    for (const CommandEntry& entry : soc.coprocessor()->rom().commands) command_names.push_back(entry.name);
}

std::string PowerRecorder::poll() {
    complete_ = complete_ || has_ended(kernel_time());
    return complete_ ? "the window has ended" : "";
}

bool PowerRecorder::has_ended(Picoseconds time) const {
    if (!opened || time < soc_->cpu().clock().time_of(starts_[0] + window_.cycles)) return false;
    if (soc_->coprocessor() == nullptr) return true;
    const Controller& controller = soc_->coprocessor()->controller();
    if (starts_[1] == never) return controller.dispatcher().accepted() == first_command_;
    return time >= controller.clock().time_of(starts_[1] + window_.cycles);
}

void PowerRecorder::add(std::size_t channel, Cycles offset, unsigned toggles, std::uint64_t source) {
    if (offset >= window_.cycles) return;
    samples[channel * window_.cycles + offset] += toggles;
    sources[channel * window_.cycles + offset] = source;
}

// An instruction toggles the bits that change in its destination: a register, or memory.
void PowerRecorder::before(const Instruction& instruction, Cycles now) {
    Cpu& cpu = soc_->cpu();
    const Core& core = cpu.core();
    if (opened && last_.rd != sink)
        add(0, last_cycle_ - starts_[0], __builtin_popcountll(overwritten_ ^ core.read_register(last_.rd)),
            last_.pc);
    const bool marks = mark_of(instruction) == Mark::secret;
    if (marks) take_secret(instruction);
    if (!opened && (window_.from ? instruction.pc == *window_.from : marks)) {
        opened = true;
        starts_[0] = now;
        if (soc_->coprocessor() != nullptr)
            first_command_ = soc_->coprocessor()->controller().dispatcher().accepted();
    }
    if (!opened) return;
    if (has_ended(cpu.clock().time_of(now))) {
        complete_ = true;
        return cpu.core().halt();
    }
    last_ = instruction;
    last_cycle_ = now;
    overwritten_ = core.read_register(instruction.rd);
    if (instruction.kind != InstructionClass::store) return;
    const std::uint64_t address = core.read_register(instruction.rs1) + instruction.immediate;
    const unsigned size = instruction.access_bytes();
    std::uint64_t old = 0;
    if (memory_map::main_memory.contains(address)) cpu.peek(address, &old, size);
    add(0, now - starts_[0],
        __builtin_popcountll((old ^ core.read_register(instruction.rs2)) << (64 - 8 * size)), instruction.pc);
}

void PowerRecorder::take_secret(const Instruction& instruction) {
    const std::uint64_t address = soc_->cpu().core().read_register(instruction.rs1);
    const std::uint64_t size = soc_->cpu().core().read_register(instruction.rs2);
    if (size == 0) return;
    if (secrets.size() >= max_secrets || size > max_secret_bytes - secret_bytes_) {
        unchecked =
            fmt::format("the firmware marks more than {} secrets or {} MiB by the window's end; mark fewer",
                        max_secrets, max_secret_bytes >> 20);
    } else if (memory_map::main_memory.contains(address, size)) {
        take_memory(address, size);
    } else if (!mark_slots(address, size)) {
        unchecked = stray_mark(address, size);
    }
    secret_bytes_ = std::min(max_secret_bytes, secret_bytes_ + size);
}

bool PowerRecorder::mark_slots(std::uint64_t address, std::uint64_t size) {
    if (!marks_) return false;
    const std::optional<SlotMarks::Slots> slots = marks_->slots_of(address, size);
    if (!slots) return false;
    for (unsigned slot = slots->first; slot < slots->end; ++slot) {
        secrets.push_back(
            {coprocessor_map::base + coprocessor_map::window + slot * coprocessor_map::slot_stride, {}});
        marks_->mark(slot, [this, number = secrets.size() - 1, slot] { take_slot(number, slot); });
    }
    return true;
}

template <class Draw>
Bytes PowerRecorder::chosen_value(std::size_t number, Draw draw) {
    const Bytes& own = secrets[number].bytes;
    const auto choice = choice_.values.find(number);
    if (choice == choice_.values.end()) return own;
    const std::optional<Bytes>& value = choice->second;
    if (!value) return draw();
    return value->size() == own.size() ? *value : own;
}

void PowerRecorder::take_memory(std::uint64_t address, std::uint64_t size) {
    Cpu& cpu = soc_->cpu();
    cpu.peek(address, secrets.emplace_back(Secret{address, Bytes(size)}).bytes.data(), size);
    const Bytes value = chosen_value(secrets.size() - 1, [&] {
        Bytes bytes(size);
        std::generate(bytes.begin(), bytes.end(), std::ref(random_));
        return bytes;
    });
    cpu.poke(address, value.data(), size);
}

// Random bytes need not be an element. So a slot gets a random residue: in the multiplier's representation if
// a command wrote it, and else plain, which is a scalar too.
void PowerRecorder::take_slot(std::size_t number, unsigned slot) {
    Datapath& datapath = soc_->coprocessor()->controller().datapath();
    const auto bytes_of = [&](const Word* words) {
        const auto* first = reinterpret_cast<const std::uint8_t*>(words);
        return Bytes(first, first + datapath.element_bytes());
    };
    secrets[number].bytes = bytes_of(datapath.operand_a(slot));
    Bytes value = chosen_value(number, [&] {
        const Representation& form = soc_->coprocessor()->representation();
        Element words;
        std::generate(words.begin(), words.end(), std::ref(random_));
        const BigInt residue = from_words(words.data(), words.size()) % form.prime();
        words = to_element(residue);
        if (holds_element_[slot]) form.enter(words.data(), residue);
        return bytes_of(words.data());
    });
    tlm::tlm_generic_payload payload;
    prepare(payload, tlm::TLM_WRITE_COMMAND, 0, value.data(), value.size());
    datapath.access(payload, slot, 0, /*debug=*/true);
}

void PowerRecorder::issued(const Issue& issue) {
    const Toggles toggles = toggles_.count(issue);
    if (issue.d_after != nullptr) holds_element_[issue.d] = issue.op.opcode != Opcode::leave;
    if (issue.command.serial < first_command_) return;
    starts_[1] = std::min(starts_[1], issue.cycle);
    if (issue.a_value == nullptr) return;
    add(1, issue.cycle - starts_[1], toggles.read + toggles.inputs, issue.command.number);
    if (issue.d_after != nullptr)
        add(1, issue.reservation.done - starts_[1], toggles.result + toggles.cells, issue.command.number);
}

}  // namespace isovp
