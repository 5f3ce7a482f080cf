#include "platform/cpu/translator/arithmetic_emitter.h"

#include <map>

namespace isovp::riscv::x86 {
namespace {

/// RV64's instructions on 32-bit words, which sign-extend their result.
bool on_words(const Instruction& instruction) { return instruction.name().back() == 'w'; }
bool has_immediate(const Instruction& instruction) { return instruction.format() == Format::i; }

}  // namespace

bool ArithmeticEmitter::emit(const Decoded& instruction) {
    using Self = ArithmeticEmitter;
    struct Rule {
        void (Self::*emit)(const Instruction&, Id);
        Id operation;
    };
    static const std::map<std::string_view, Rule> rules = [] {
        std::map<std::string_view, Rule> all;
        const auto add = [&](std::initializer_list<std::string_view> names, Rule rule) {
            for (const std::string_view name : names) all[name] = rule;
        };
        add({"lui", "auipc"}, {&Self::upper_immediate, Id::kIdMov});
        add({"add", "addi", "addw", "addiw"}, {&Self::binary, Id::kIdAdd});
        add({"sub", "subw"}, {&Self::binary, Id::kIdSub});
        add({"and", "andi"}, {&Self::binary, Id::kIdAnd});
        add({"or", "ori"}, {&Self::binary, Id::kIdOr});
        add({"xor", "xori"}, {&Self::binary, Id::kIdXor});
        add({"mul", "mulw"}, {&Self::binary, Id::kIdImul});
        add({"sll", "slli", "sllw", "slliw"}, {&Self::shift, Id::kIdShl});
        add({"srl", "srli", "srlw", "srliw"}, {&Self::shift, Id::kIdShr});
        add({"sra", "srai", "sraw", "sraiw"}, {&Self::shift, Id::kIdSar});
        add({"slt", "slti"}, {&Self::compare, Id::kIdSetl});
        add({"sltu", "sltiu"}, {&Self::compare, Id::kIdSetb});
        add({"mulh"}, {&Self::multiply_high, Id::kIdImul});
        add({"mulhu"}, {&Self::multiply_high, Id::kIdMul});
        add({"mac"}, {&Self::multiply_add, Id::kIdMul});
        add({"addc"}, {&Self::carry, Id::kIdAdd});
        add({"subc"}, {&Self::carry, Id::kIdSub});
        add({"acclo"}, {&Self::accumulator_low, Id::kIdMov});
        return all;
    }();
    // With no destination, `slti` is a hint for the simulator, and any other integer instruction does
    // nothing.
    if (instruction.kind == InstructionClass::integer && instruction.rd == sink)
        return instruction.name() != "slti";
    if (emit_fused(&instruction)) return true;
    const auto rule = rules.find(instruction.name());
    if (rule == rules.end()) return false;
    (this->*rule->second.emit)(instruction, rule->second.operation);
    return true;
}

Gp ArithmeticEmitter::sized(const ops::Gpq& host, const Instruction& instruction) const {
    return on_words(instruction) ? host.r32() : sized(host);
}

void ArithmeticEmitter::extend_word(const ops::Gpq& target, const Instruction& instruction) {
    if (on_words(instruction)) a_.movsxd(target, target.r32());
}

void ArithmeticEmitter::upper_immediate(const Instruction& instruction, Id /*operation*/) {
    const std::uint64_t base = instruction.name() == "auipc" ? instruction.pc : 0;
    a_.mov(registers_.write(instruction.rd), hart_.narrow(base + instruction.immediate));
}

void ArithmeticEmitter::binary(const Instruction& instruction, Id operation) {
    const bool adds = operation == Id::kIdAdd;
    if (adds && has_immediate(instruction) && instruction.rs1 == 0)
        return upper_immediate(instruction, operation);
    const bool copies = adds && instruction.rs1 == 0;
    const ops::Gpq left = registers_.read(copies ? instruction.rs2 : instruction.rs1);
    const ops::Gpq right = has_immediate(instruction) || copies ? left : registers_.read(instruction.rs2);
    const ops::Gpq whole = registers_.write(instruction.rd);
    const Gp target = sized(whole, instruction);
    const auto apply = [&](const Gp& to, const ops::Gpq& other) {
        if (has_immediate(instruction)) {
            a_.emit(operation, to, instruction.immediate);
        } else {
            a_.emit(operation, to, sized(other, instruction));
        }
    };
    if (copies) {
        a_.mov(target, sized(left, instruction));
    } else if (whole == left) {
        apply(target, right);
    } else if (adds) {
        a_.lea(target,
               has_immediate(instruction) ? ops::ptr(left, instruction.immediate) : ops::ptr(left, right));
    } else if (whole != right) {
        a_.mov(whole, left);
        apply(target, right);
    } else {
        apply(target, left);
        if (operation == Id::kIdSub) a_.neg(target);
    }
    extend_word(whole, instruction);
}

// The host masks a count as the guest does.
void ArithmeticEmitter::shift(const Instruction& instruction, Id operation) {
    if (!has_immediate(instruction)) a_.mov(ops::rcx, registers_.read(instruction.rs2));
    const ops::Gpq source = registers_.read(instruction.rs1);
    const ops::Gpq whole = registers_.write(instruction.rd);
    const Gp target = sized(whole, instruction);
    if (whole != source) a_.mov(whole, source);
    if (has_immediate(instruction)) {
        a_.emit(operation, target, instruction.immediate & 63);
    } else {
        a_.emit(operation, target, ops::cl);
    }
    extend_word(whole, instruction);
}

void ArithmeticEmitter::compare(const Instruction& instruction, Id set_flag) {
    const Gp left = sized(registers_.read(instruction.rs1));
    if (has_immediate(instruction)) {
        a_.cmp(left, instruction.immediate);
    } else {
        a_.cmp(left, sized(registers_.read(instruction.rs2)));
    }
    const ops::Gpq target = registers_.write(instruction.rd);
    a_.mov(target.r32(), 0);  // keeps the flags, as all that the cache emits does
    a_.emit(set_flag, target.r8());
}

void ArithmeticEmitter::multiply_high(const Instruction& instruction, Id operation) {
    a_.mov(ops::rax, registers_.read(instruction.rs1));
    a_.emit(operation, sized(registers_.read(instruction.rs2)));
    a_.mov(registers_.write(instruction.rd), ops::rdx);
}

Mem ArithmeticEmitter::accumulator(unsigned word) const {
    Mem place = field(hart_, hart_.accumulator[word]);
    place.setSize(hart_.profile.register_bits / 8);
    return place;
}

void ArithmeticEmitter::multiply_add(const Instruction& instruction, Id operation) {
    a_.mov(ops::rax, registers_.read(instruction.rs1));
    a_.emit(operation, sized(registers_.read(instruction.rs2)));
    a_.add(accumulator(0), sized(ops::rax));
    a_.adc(accumulator(1), sized(ops::rdx));
    a_.adc(accumulator(2), 0);
}

void ArithmeticEmitter::carry(const Instruction& instruction, Id operation) {
    const std::array words = {sized(ops::rax), sized(ops::rcx), sized(ops::rdx)};
    for (unsigned i = 0; i < words.size(); ++i) a_.mov(words[i], accumulator(i));
    for (const auto& [source, step] :
         {std::pair(instruction.rs1, Id::kIdAdd), std::pair(instruction.rs2, operation)}) {
        if (source == 0) continue;
        a_.emit(step, words[0], sized(registers_.read(source)));
        for (const Gp& higher : {words[1], words[2]})
            a_.emit(step == Id::kIdAdd ? Id::kIdAdc : Id::kIdSbb, higher, 0);
    }
    a_.mov(accumulator(0), words[1]);
    a_.mov(accumulator(1), words[2]);
    a_.sar(words[2], hart_.profile.register_bits - 1);
    a_.mov(accumulator(2), words[2]);
    a_.mov(registers_.write(instruction.rd), ops::rax);
}

void ArithmeticEmitter::accumulator_low(const Instruction& instruction, Id /*operation*/) {
    a_.mov(sized(registers_.write(instruction.rd)), accumulator(0));
}

}  // namespace isovp::riscv::x86
