#include "platform/cpu/translator/block_emitter.h"

#include <bitset>
#include <map>

#include "platform/cpu/riscv/decoder.h"
#include "platform/cpu/translator/arithmetic_emitter.h"

namespace isovp::riscv::x86 {
namespace {

using asmjit::Label;
using ops::CondCode;
using K = InstructionClass;

bool is_plain_access(const Instruction& instruction) { return memory_accesses(instruction.kind) == 1; }

template <class T>
std::uintptr_t address_of(const T* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

class BlockEmitter {
public:
    BlockEmitter(Assembler& assembler, const Hart& hart, Block& block, Links& links)
        : a_(assembler),
          hart_(hart),
          block_(block),
          links_(links),
          registers_(assembler, hart, block),
          arithmetic_(assembler, hart, block, registers_) {}

    void emit() {
        const Label too_late = a_.newLabel();
        a_.bind(start_);
        a_.lea(ops::rcx, ops::ptr(elapsed, static_cast<std::int32_t>(block_.cycles)));
        a_.cmp(ops::rcx, deadline());
        a_.jae(too_late);
        Mem trail = field(hart_, hart_.trail[0]);
        trail.setIndex(ops::rcx, 3);
        a_.movzx(ops::ecx, field(hart_, hart_.trail_end));
        a_.mov(trail, ops::rax);
        a_.inc(field(hart_, hart_.trail_end));

        for (const Decoded* instruction = block_.code.data(); translate(instruction); ++instruction) {
        }

        a_.bind(too_late);
        a_.jmp(address_of(links_.leave));
        for (const Exit& exit : exits_) {
            a_.bind(exit.label);
            hand_over(exit.instruction, exit.homes);
        }
    }

private:
    /// A way out to the interpreter, before an instruction has changed anything.
    struct Exit {
        Label label;
        const Decoded* instruction;
        RegisterCache::Homes homes;
    };

    /// Returns whether the code goes on.
    bool translate(const Decoded* instruction) {
        registers_.move_to(instruction);
        const std::string_view name = instruction->name();
        if (instruction == block_.end()) {
            close();
            go_to(instruction->pc, 0);
        } else if (instruction->kind == K::branch) {
            branch(*instruction);
        } else if (name == "jal" && instruction->immediate != 0) {
            link(*instruction);
            close();
            go_to(hart_.narrow(instruction->pc + instruction->immediate), 0);
        } else if (name == "jalr") {
            jump_to_register(*instruction);
        } else {
            if (adjusts_stack(*instruction)) check_stack(instruction);
            if (is_plain_access(*instruction)) access(instruction);
            if (is_plain_access(*instruction) || arithmetic_.emit(*instruction)) {
                checked_.reset(instruction->rd);
                return true;
            }
            hand_over(instruction, registers_.homes());
        }
        return false;
    }

    void hand_over(const Decoded* instruction, const RegisterCache::Homes& homes) {
        registers_.write_back(homes);
        a_.mov(ops::rax, address_of(instruction));
        a_.mov(ops::rdx, address_of(&block_));
        a_.jmp(address_of(links_.hand_over));
    }

    Label exit_before(const Decoded* instruction) {
        return exits_.emplace_back(Exit{a_.newLabel(), instruction, registers_.homes()}).label;
    }

    void check_stack(const Decoded* instruction) {
        a_.mov(ops::rax, registers_.read(stack_pointer));
        const Gp sum = arithmetic_.sized(ops::rax);
        if (instruction->name() == "addi") {
            a_.add(sum, instruction->immediate);
        } else {
            const Gp distance = arithmetic_.sized(registers_.read(instruction->rs2));
            if (instruction->name() == "add") {
                a_.add(sum, distance);
            } else {
                a_.sub(sum, distance);
            }
        }
        a_.cmp(ops::rax, field(hart_, hart_.lowest_sp));
        a_.jb(exit_before(instruction));
    }

    /// One check covers all accesses through a register until it changes.
    void check_range(const Decoded* first, const Gp& base) {
        std::int32_t lowest = first->immediate;
        std::int32_t end = lowest;
        bool stores = false;
        for (const Decoded* later = first; later != block_.end(); ++later) {
            if (is_plain_access(*later) && later->rs1 == first->rs1) {
                lowest = std::min(lowest, later->immediate);
                end = std::max(end, later->immediate + static_cast<std::int32_t>(later->access_bytes()));
                stores = stores || later->kind == K::store;
            }
            if (later->rd == first->rs1) break;
        }
        const DirectRange& range = stores ? hart_.stores : hart_.loads;
        const std::int64_t slack = std::min<std::int64_t>(range.size, INT32_MAX) - (end - lowest);
        if (slack < 0) {
            a_.jmp(exit_before(first));
            return;
        }
        a_.mov(ops::rax, lowest - range.start);
        a_.add(ops::rax, base);
        a_.cmp(ops::rax, slack);
        a_.ja(exit_before(first));
    }

    void access(const Decoded* instruction) {
        const Gp base = registers_.read(instruction->rs1);
        if (!checked_[instruction->rs1]) check_range(instruction, base);
        checked_.set(instruction->rs1);
        const unsigned size = instruction->access_bytes();
        const Mem place = ops::ptr(memory_base, base, 0, instruction->immediate, size);
        if (instruction->kind == K::store) {
            const Gp value = registers_.read(instruction->rs2);
            a_.mov(place, size == 1   ? value.r8()
                          : size == 2 ? value.r16()
                          : size == 4 ? Gp(value.r32())
                                      : value);
            return;
        }
        const ops::Gpq target = registers_.write(instruction->rd);
        const bool zero_extends =
            instruction->name().back() == 'u' || 8 * size == hart_.profile.register_bits;
        if (size == 8) {
            a_.mov(target, place);
        } else if (size == 4) {
            if (zero_extends) {
                a_.mov(target.r32(), place);
            } else {
                a_.movsxd(target, place);
            }
        } else {
            if (zero_extends) {
                a_.movzx(target.r32(), place);
            } else {
                a_.movsx(arithmetic_.sized(target), place);
            }
        }
    }

    /// Emits the code that counts the block's instructions, but not its cycles. That code preserves rax, and
    /// leaves the guest's registers readable.
    void close() {
        registers_.write_back(registers_.homes());
        a_.mov(ops::rcx, address_of(&block_.runs));
        a_.inc(ops::qword_ptr(ops::rcx));
    }

    void go_to(std::uint64_t target, Cycles more) {
        a_.add(elapsed, block_.cycles + more);
        a_.mov(ops::rax, target);
        const void*& code = links_.code_for(target);
        if (target == block_.start) {
            a_.jmp(start_);
        } else if (code != links_.leave) {
            a_.jmp(address_of(code));
        } else {
            a_.mov(ops::rcx, address_of(&code));
            a_.jmp(ops::qword_ptr(ops::rcx));
        }
    }

    void branch(const Instruction& instruction) {
        static const std::map<std::string_view, CondCode> conditions = {
            {"beq", CondCode::kE},  {"bne", CondCode::kNE}, {"blt", CondCode::kL},
            {"bge", CondCode::kGE}, {"bltu", CondCode::kB}, {"bgeu", CondCode::kAE}};
        const Gp left = arithmetic_.sized(registers_.read(instruction.rs1));
        const Gp right = instruction.rs2 == 0 ? left : arithmetic_.sized(registers_.read(instruction.rs2));
        close();
        if (instruction.rs2 == 0) {
            a_.cmp(left, 0);
        } else {
            a_.cmp(left, right);
        }

        // The likelier way comes first.
        const bool backward = instruction.immediate < 0;
        const CondCode taken = conditions.at(instruction.name());
        const Label other = a_.newLabel();
        a_.j(backward ? ops::negateCond(taken) : taken, other);
        for (const bool is_taken : {backward, !backward}) {
            go_to(hart_.narrow(instruction.pc + (is_taken ? instruction.immediate : instruction.size)),
                  block_.branch_cycles[is_taken ? 1 : 0]);
            if (is_taken == backward) a_.bind(other);
        }
    }

    void link(const Instruction& instruction) {
        if (instruction.rd != sink) a_.mov(registers_.write(instruction.rd), block_.end()->pc);
    }

    void jump_to_register(const Instruction& instruction) {
        static_assert(sizeof(Links::Entry) == 16);
        a_.lea(arithmetic_.sized(ops::rax),
               ops::ptr(registers_.read(instruction.rs1), instruction.immediate));
        a_.and_(ops::rax, -2);
        link(instruction);
        close();
        a_.add(elapsed, block_.cycles);
        a_.mov(ops::ecx, ops::eax);
        a_.and_(ops::ecx, 2 * (links_.recent.size() - 1));
        a_.mov(ops::rdx, address_of(links_.recent.data()));
        a_.cmp(ops::rax, ops::qword_ptr(ops::rdx, ops::rcx, 3));
        const Label unknown = a_.newLabel();
        a_.jne(unknown);
        a_.jmp(ops::qword_ptr(ops::rdx, ops::rcx, 3, offsetof(Links::Entry, code)));
        a_.bind(unknown);
        a_.jmp(address_of(links_.leave));
    }

    Assembler& a_;
    const Hart& hart_;
    Block& block_;
    Links& links_;
    RegisterCache registers_;
    ArithmeticEmitter arithmetic_;
    Label start_ = a_.newLabel();
    std::vector<Exit> exits_;
    std::bitset<sink + 1> checked_;
};

}  // namespace

void emit_block(Assembler& assembler, const Hart& hart, Block& block, Links& links) {
    BlockEmitter(assembler, hart, block, links).emit();
}

}  // namespace isovp::riscv::x86
