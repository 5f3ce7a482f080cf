// What the instruction table says of the vector unit's instructions: `Execution`'s counterpart for them.
#pragma once

#include "platform/cpu/riscv/hart.h"
#include "platform/cpu/riscv/vector_instruction.h"

namespace isovp::riscv {

class VectorExecution {
public:
    using Lane = VectorUnit::Lane;

    /// `continues` gets whether the block goes on.
    VectorExecution(Hart& hart, const Decoded* instruction, bool& continues)
        : hart_(hart),
          unit_(hart.vector),
          instruction_(instruction),
          f_{instruction->word},
          continues_(continues) {}

    unsigned activate() { return unit_.activate(hart_.x[instruction_->rs1]); }

    template <class Operation>
    void binary(Operation operation) {
        unit_.compute(f_.d(), f_.a(), f_.b(), operation);
    }

    template <class Operation>
    void shift(Operation operation) {
        unit_.compute(f_.d(), f_.a(), f_.a(),
                      [operation, by = f_.shift()](Lane a, Lane /*same*/) { return operation(a, by); });
    }

    template <bool high>
    void multiply_add() {
        unit_.multiply_add<high>(f_.d(), f_.a(), f_.b(), f_.addend());
    }

    template <bool stores>
    void transfer_register() {
        transfer<stores>(address(), unit_.active(),
                         [this](unsigned i) -> Lane& { return unit_.v[f_.d()][i]; });
    }

    /// A gather, or with `stores` a scatter: words in a row are one lane of registers in a row.
    template <bool stores>
    void transfer_lane() {
        const std::uint64_t lane = hart_.x[instruction_->rs2];
        if (!f_.is_legal(lane, unit_.lanes())) {
            continues_ = hart_.trap(instruction_, Cause::illegal_instruction, f_.word);
            return;
        }
        transfer<stores>(address(), f_.count(),
                         [this, lane](unsigned i) -> Lane& { return unit_.v[f_.d() + i][lane]; });
    }

    void broadcast() {
        Lane word = 0;
        if (!transfer<false>(address(), 1, [&word](unsigned /*i*/) -> Lane& { return word; })) return;
        std::fill_n(unit_.v[f_.d()].begin(), unit_.active(), word);
        unit_.counters.register_words += unit_.active();
        --unit_.counters.register_words;  // `transfer` has counted one
    }

private:
    static constexpr unsigned word_bytes = VectorConfig::lane_bytes;

    std::uint64_t address() const { return hart_.x[instruction_->rs1] + instruction_->immediate; }

    /// Returns whether all words were moved. After a fault, those before the faulting one have been.
    template <bool stores, class Place>
    bool transfer(std::uint64_t address, unsigned words, Place place) {
        const DirectRange& range = stores ? hart_.stores : hart_.loads;
        if (Hart::holds(range, address, words * word_bytes)) {
            unsigned char* bytes = range.bytes + (address - range.start);
            for (unsigned i = 0; i < words; ++i, bytes += word_bytes) {
                if constexpr (stores) {
                    std::memcpy(bytes, &place(i), word_bytes);
                } else {
                    std::memcpy(&place(i), bytes, word_bytes);
                }
            }
        } else {
            for (unsigned i = 0; i < words; ++i, address += word_bytes) {
                Lane word = place(i);
                continues_ = stores ? hart_.store(instruction_, address, word)
                                    : hart_.load(instruction_, address, word, Cause::load_fault);
                if (!continues_) return false;
                place(i) = word;
            }
            continues_ = hart_.may_continue(instruction_);
        }
        unit_.counters.memory_words += words;
        unit_.counters.register_words += words;
        return true;
    }

    Hart& hart_;
    VectorUnit& unit_;
    const Decoded* instruction_;
    VectorFields f_;
    bool& continues_;
};

}  // namespace isovp::riscv
