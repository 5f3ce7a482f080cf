// What the controller and the ports of the memories are made of, counted from the RTL in rtl/ and
// ip/memory/rtl.
#pragma once

#include "ip/core/logic_path.h"
#include "ip/fsm/coprocessor_config.h"
#include "ip/fsm/microcode.h"

namespace isovp {

class ControllerCircuit {
public:
    ControllerCircuit(const CoprocessorConfig& config, const Multiplier& multiplier);

    /// The bus, the CPU's registers, the queue, the sequencer and the result buffer. The ROM's content sets
    /// the size of the table of commands and of the register file.
    Structure structure(const RomImage& rom) const;

    // With the clock of the registers that they write.
    Activity argument() const;
    Activity issue(const RomImage& rom) const;
    Activity result() const;

    /// The flip-flops that are clocked in every busy cycle.
    double running_flip_flops() const;

    /// The RAMs, or the registers that stand for them, with the CPU's window.
    Structure operand_store() const;

    /// Of a whole element, in the logic around the arrays or in the registers.
    Activity operand_read() const;
    Activity operand_write() const;

    // Of the sequencer.
    static LogicPath decode_stage();
    static LogicPath execute_stage();

    /// From a slot's number to its value.
    LogicPath operand_access() const;

    /// From a unit's result to the RAM.
    LogicPath write_back() const;

    /// `Results` of isovp_cfg.sv.
    unsigned result_entries() const { return results_; }

private:
    Structure command_check(const RomImage& rom) const;
    Structure queue() const;
    Structure decoder(const RomImage& rom) const;
    Structure result_buffer() const;

    CoprocessorConfig config_;
    double bits_;
    double slot_bits_;
    double address_bits_;
    double result_ports_;
    unsigned results_;
};

}  // namespace isovp
