#include "platform/instruments/debug/routines/controller_follower.h"

#include "platform/views/rom/microword.h"

namespace isovp {

ControllerFollower::ControllerFollower(CoprocessorMonitor& coprocessor)
    : coprocessor_(coprocessor), changes_(coprocessor.rom().bytes.size() / rom_word_bytes) {
    coprocessor.add_observer(*this);
    coprocessor.on_dispatched([this](std::uint32_t number, Cycles cycle) { dispatched(number, cycle); });
    coprocessor.on_issued([this](const Dispatcher::Command& /*command*/) { arrive(std::nullopt); });
}

void ControllerFollower::dispatched(std::uint32_t number, Cycles cycle) {
    for (const Dispatcher::Command& command : coprocessor_.queue().unfinished()) {
        if (command.end != 0) continue;
        std::copy(command.arguments.begin(), command.arguments.end(), registers_.begin() + 1);
        break;
    }
    command_ = number;
    cycle_ = cycle;
    arrive(coprocessor_.rom().commands[number].address);
}

void ControllerFollower::issued(const Issue& issue) {
    const MicroOp& op = issue.op;
    Change& change = changes_[issue.address];
    if (issue.d_after != nullptr) {
        change.replaced.assign(issue.d_before, issue.d_before + issue.words);
        change.result.assign(issue.d_after, issue.d_after + issue.words);
    } else if (writes_register(op.opcode)) {
        change = {{registers_[op.rd]}, {(*issue.registers)[op.rd]}};
    }
    registers_ = *issue.registers;
    cycle_ = issue.cycle;
    if (op.opcode == Opcode::finish) return;
    const bool jumps = is_taken_jump(op.opcode, registers_[op.ra], registers_[op.rb]);
    arrive(jumps ? op.immediate : issue.address + 1);
}

void ControllerFollower::arrive(std::optional<std::uint32_t> address) {
    address_ = address;
    if (on_arrival) on_arrival();
}

std::vector<ControllerFollower::SlotUse> ControllerFollower::next_slots() const {
    std::vector<SlotUse> uses;
    if (!address_) return uses;
    const MicroOp op = word_at(coprocessor_.rom(), *address_);
    if (writes_slot(op.opcode)) uses.push_back({registers_[op.rd] + op.d, true});
    if (op.opcode < Opcode::constant || op.opcode == Opcode::bit)
        uses.push_back({registers_[op.ra] + op.a, false});
    if (runs_on_falu(op.opcode) && has_two_operands(field_operation(op.opcode)))
        uses.push_back({registers_[op.rb] + op.b, false});
    return uses;
}

}  // namespace isovp
