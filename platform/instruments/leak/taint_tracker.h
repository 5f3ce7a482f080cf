// Follows secrets through the CPU's registers and memory, byte by byte, and reports what depends on one and
// can be seen in time. It follows data, not control: what a reported branch decides is not itself marked.
#pragma once

#include <set>

#include "platform/leak/coprocessor_taint.h"
#include "platform/soc/instrument.h"

namespace isovp {

class TaintTracker final : public Instrument, private InstructionObserver {
public:
    std::vector<Finding> leaks;
    std::vector<Finding> declassifications;
    std::uint64_t secret_bytes = 0;  ///< that the firmware marked
    std::string unchecked;           ///< why some secret could not be followed

    void attach(Soc& soc) override;
    void finish(Report& report) override;

private:
    /// A bit for each secret byte of a register.
    using Mask = std::uint8_t;

    /// How an integer instruction's result depends on its sources.
    enum class Flow : std::uint8_t { unknown, mixing, bytewise, masking, cancelling, adding };

    void before(const Instruction& instruction, Cycles now) override;
    void compute(const Instruction& instruction);
    void mark(const Instruction& instruction);
    void transfer(const Instruction& instruction);
    bool transfer_to_device(const Instruction& instruction, std::uint64_t address);
    void accumulate(const Instruction& instruction);
    void found(std::string_view kind, const char* message) { places_->add(places_->here(), kind, message); }
    Mask spread(unsigned mask) const { return mask != 0 ? whole_ : 0; }

    Core* core_ = nullptr;
    std::optional<Places> places_;
    std::optional<CoprocessorTaint> coprocessor_;
    Mask whole_ = 0;
    std::array<Mask, sink + 1> x_{};
    std::array<Mask, 4096> csrs_{};
    std::set<std::uint64_t> secret_device_bytes_;
    bool accumulator_ = false;
    bool flushed_ = false;
    std::unique_ptr<std::uint8_t, decltype(&std::free)> memory_{nullptr,
                                                                &std::free};  ///< 1 for a secret byte
    std::array<Flow, 256> flows_{};  ///< by row of the instruction table

    // Of the instruction that is on its way to a device.
    Mask outgoing_ = 0;
    std::uint8_t receiver_ = sink;
};

}  // namespace isovp
