// Keeps the translated code, and gets into and out of it.
#include "platform/cpu/riscv/translator.h"

#include "platform/cpu/translator/block_emitter.h"

namespace isovp::riscv {
namespace {

using namespace x86;

constexpr std::size_t max_code_bytes = std::size_t{32} << 20;
constexpr std::array<ops::Gpq, 6> callee_saved = {ops::rbx, ops::rbp, ops::r12, ops::r13, ops::r14, ops::r15};

class X86Translator final : public Translator {
public:
    explicit X86Translator(Hart& hart) : hart_(hart) {}

    const void* translate(Block& block) override {
        if (enter_ == nullptr && !emit_gates()) return nullptr;
        const void* code =
            assemble([&](Assembler& assembler) { emit_block(assembler, hart_, block, links_); });
        if (code != nullptr) links_.code_for(block.start) = code;
        return code;
    }

    const Decoded* run(const Block& block, Cycles deadline) override {
        links_.recent_for(block.start) = {block.start, block.translation};
        return enter_(block.translation, deadline);
    }

    bool full() const override { return code_bytes_ > max_code_bytes; }

    void clear() override {
        if (enter_ == nullptr) return;
        for (const void* code : pieces_) runtime_.release(const_cast<void*>(code));
        pieces_.clear();
        for (const auto& [pc, code] : links_.fixed) links_.recent_for(pc) = {};
        links_.fixed.clear();
        enter_ = nullptr;
        code_bytes_ = 0;
    }

private:
    using Entry = const Decoded* (*)(const void* code, Cycles deadline);

    template <class Emit>
    void* assemble(Emit emit) {
        holder_.reset();
        holder_.init(runtime_.environment());
        Assembler assembler(&holder_);
        emit(assembler);
        void* code = nullptr;
        if (runtime_.add(&code, &holder_) != asmjit::kErrorOk) return nullptr;
        code_bytes_ += holder_.codeSize();
        pieces_.push_back(code);
        return code;
    }

    bool emit_gates() {
        std::size_t leave = 0;
        std::size_t hand_over = 0;
        char* code = static_cast<char*>(assemble([&](Assembler& a) {
            for (const Gp& saved : callee_saved) a.push(saved);
            a.push(ops::rsi);
            a.mov(hart_base, reinterpret_cast<std::uintptr_t>(&hart_) + hart_bias);
            a.mov(memory_base, reinterpret_cast<std::uintptr_t>(hart_.loads.bytes) - hart_.loads.start);
            a.mov(elapsed, field(hart_, hart_.elapsed));
            a.mov(ops::rax, field(hart_, hart_.pc));
            a.jmp(ops::rdi);

            leave = a.offset();
            a.mov(field(hart_, hart_.pc), ops::rax);
            a.xor_(ops::eax, ops::eax);
            hand_over = a.offset();
            a.mov(field(hart_, hart_.block), ops::rdx);
            a.mov(field(hart_, hart_.elapsed), elapsed);
            a.pop(ops::rsi);
            for (auto saved = callee_saved.rbegin(); saved != callee_saved.rend(); ++saved) a.pop(*saved);
            a.ret();
        }));
        if (code == nullptr) return false;
        enter_ = reinterpret_cast<Entry>(code);
        links_.leave = code + leave;
        links_.hand_over = code + hand_over;
        return true;
    }

    Hart& hart_;
    asmjit::JitRuntime runtime_;
    asmjit::CodeHolder holder_;
    Links links_;
    Entry enter_ = nullptr;
    std::vector<const void*> pieces_;
    std::size_t code_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Translator> make_translator(Hart& hart) { return std::make_unique<X86Translator>(hart); }

}  // namespace isovp::riscv
