#include "platform/leak/taint_tracker.h"

#include "platform/leak/marks.h"
#include "platform/soc/memory_map.h"

namespace isovp {
namespace {

using K = InstructionClass;
using memory_map::main_memory;

}  // namespace

void TaintTracker::attach(Soc& soc) {
    core_ = &soc.cpu().core();
    places_.emplace(soc);
    whole_ = soc.job().core.xlen == 64 ? 0xff : 0x0f;
    memory_.reset(static_cast<std::uint8_t*>(std::calloc(main_memory.size, 1)));
    if (!memory_) throw std::bad_alloc();
    core_->add_observer(*this);
    if (soc.coprocessor() == nullptr) return;
    coprocessor_.emplace(soc, *places_);
    soc.cpu().on_transaction.emplace_back([this](const Transaction& transaction) {
        if (transaction.succeeded && coprocessor_->access(transaction, outgoing_) && !transaction.write)
            x_[receiver_] = whole_;
    });
}

void TaintTracker::finish(Report& /*report*/) {
    leaks = std::move(places_->leaks);
    declassifications = std::move(places_->declassifications);
}

void TaintTracker::before(const Instruction& instruction, Cycles /*now*/) {
    const unsigned sources = x_[instruction.rs1] | x_[instruction.rs2];
    switch (instruction.kind) {
        case K::integer:
            if (instruction.rd == sink) return mark(instruction);
            if (sources != 0) return compute(instruction);
            x_[instruction.rd] = 0;
            break;
        case K::load:
        case K::narrow_load:
        case K::store:
        case K::atomic: return transfer(instruction);
        case K::divide:
            if (sources != 0) found("variable_time", "the time of a division depends on a secret");
            [[fallthrough]];
        case K::multiply:
        case K::multiply_high: x_[instruction.rd] = spread(sources); break;
        case K::branch:
        case K::jump:
            if (sources != 0) found("branch", "a branch depends on a secret");
            x_[instruction.rd] = 0;
            break;
        case K::system: {
            Mask& csr = csrs_[instruction.word >> 20];
            const Mask written = instruction.format() == Format::i ? x_[instruction.rs1] : 0;
            x_[instruction.rd] =
                std::exchange(csr, bits(instruction.word, 13, 12) == 1 ? written : csr | written);
            break;
        }
        case K::multiply_add:
        case K::carry: return accumulate(instruction);
        case K::command:
            outgoing_ = (x_[instruction.rs1] & 0x0f) | x_[instruction.rs2] << 4;
            x_[receiver_ = instruction.rd] = 0;
            break;
    }
}

void TaintTracker::compute(const Instruction& instruction) {
    Flow& flow = flows_[instruction.row];
    if (flow == Flow::unknown) {
        static const std::map<std::string_view, Flow> special = {
            {"or", Flow::bytewise},  {"ori", Flow::bytewise}, {"xori", Flow::bytewise},
            {"and", Flow::bytewise}, {"andi", Flow::masking}, {"xor", Flow::cancelling},
            {"add", Flow::adding},   {"addi", Flow::adding}};
        const auto found = special.find(instruction.name());
        flow = found == special.end() ? Flow::mixing : found->second;
    }
    const Mask both = x_[instruction.rs1] | x_[instruction.rs2];
    Mask& result = x_[instruction.rd];
    if (flow == Flow::masking && instruction.immediate >= 0) {
        result = both & (instruction.immediate > 0xff ? 3 : 1);
    } else if (flow == Flow::cancelling && instruction.rs1 == instruction.rs2) {
        result = 0;
    } else if (flow == Flow::adding) {
        const bool moves = instruction.rs1 == 0 || (instruction.rs2 == 0 && instruction.immediate == 0);
        result = moves ? both : whole_;
    } else {
        result = flow == Flow::mixing ? whole_ : both;
    }
}

void TaintTracker::mark(const Instruction& instruction) {
    const Mark kind = mark_of(instruction);
    if (kind == Mark::none) return;
    if (kind != Mark::secret)
        found(declassification,
              kind == Mark::public_memory ? "memory is called public" : "a value is called public");
    if (kind == Mark::public_register) {
        x_[instruction.rs1] = 0;
        return;
    }
    const std::uint64_t address = core_->read_register(instruction.rs1);
    const std::uint64_t size = core_->read_register(instruction.rs2);
    if (size == 0) return;
    if (main_memory.contains(address, size)) {
        std::fill_n(memory_.get() + (address - main_memory.start), size, kind == Mark::secret ? 1 : 0);
    } else if (!coprocessor_ || !coprocessor_->mark(address, size, kind == Mark::secret)) {
        if (kind == Mark::secret && unchecked.empty()) unchecked = stray_mark(address, size);
        return;
    }
    if (kind == Mark::secret) secret_bytes += size;
}

void TaintTracker::transfer(const Instruction& instruction) {
    const bool atomic = instruction.kind == K::atomic;
    const bool secret_address = x_[instruction.rs1] != 0;
    const std::uint64_t address =
        core_->read_register(instruction.rs1) + (atomic ? 0 : instruction.immediate);
    const unsigned size = instruction.access_bytes();
    const unsigned bytes = (1U << size) - 1;
    if (secret_address) {
        const bool in_window = memory_map::coprocessor.contains(address);
        found(in_window ? "slot_index" : "address", in_window
                                                        ? "a place in the operand window depends on a secret"
                                                        : "an address depends on a secret");
    }
    if (!main_memory.contains(address, size)) {
        outgoing_ = x_[instruction.rs2] & bytes;
        const bool secret_content = transfer_to_device(instruction, address);
        x_[receiver_ = instruction.rd] = spread(secret_address || secret_content ? 1 : 0);
        return;
    }
    std::uint8_t* shadow = memory_.get() + (address - main_memory.start);
    unsigned old = 0;
    for (unsigned i = 0; i < size; ++i) old |= shadow[i] << i;
    if (atomic || instruction.kind == K::store) {
        const unsigned stored = atomic ? spread(old | x_[instruction.rs2]) : x_[instruction.rs2];
        for (unsigned i = 0; i < size; ++i) shadow[i] = stored >> i & 1;
    }
    const bool secret_sign = old > bytes / 2;  // a narrow load may extend it
    x_[instruction.rd] = secret_address ? whole_ : (secret_sign ? old | ~bytes : old) & whole_;
}

/// A device's register may give back what was stored in it, so it stays secret. What goes to the UART's data
/// register leaves the SoC, and the coprocessor has a tracker of its own.
bool TaintTracker::transfer_to_device(const Instruction& instruction, std::uint64_t address) {
    if (memory_map::coprocessor.contains(address) || address == memory_map::uart.start) return false;
    const std::uint64_t end = address + instruction.access_bytes();
    const bool secret = secret_device_bytes_.lower_bound(address) != secret_device_bytes_.lower_bound(end);
    const bool stores = instruction.kind == K::store || instruction.kind == K::atomic;
    for (std::uint64_t byte = address; stores && outgoing_ != 0 && byte < end; ++byte)
        secret_device_bytes_.insert(byte);
    return secret;
}

// The accumulator holds no secret once `addc zero, zero, zero` has left it at 0, which is how an operation
// ends.
void TaintTracker::accumulate(const Instruction& instruction) {
    const bool sources = (x_[instruction.rs1] | x_[instruction.rs2]) != 0;
    const bool was_flushed = std::exchange(flushed_, instruction.kind == K::carry && instruction.rd == sink &&
                                                         instruction.rs1 == 0 && instruction.rs2 == 0);
    if (was_flushed && core_->accumulator() == std::array<std::uint64_t, 3>{}) accumulator_ = false;
    accumulator_ = accumulator_ || sources;
    x_[instruction.rd] = spread(accumulator_ ? 1 : 0);
}

}  // namespace isovp
