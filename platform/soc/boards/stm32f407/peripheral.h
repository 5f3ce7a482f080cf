// The base of the STM32F407's peripherals: a table of registers, behind the clock gate and the reset that the
// RCC controls. An offset with no register reads as 0, and a write to it is ignored.
#pragma once

#include <functional>
#include <vector>

#include "ip/core/target.h"
#include "platform/soc/boards/stm32f407/chip.h"
#include "platform/soc/boards/stm32f407/memory_map.h"

namespace isovp::stm32f407 {

/// What the RCC gives a peripheral.
struct Supply {
    bool clocked = true;
    bool in_reset = false;
    Cycles bus_divider = 1;  ///< the core's cycles in one of its bus
};

class Peripheral : public Target {
public:
    const Place& place() const { return place_; }
    /// As ST writes it.
    const std::string& title() const { return title_; }

    /// An aligned access of 1, 2 or 4 bytes, at the chip's present time.
    std::uint32_t read(std::uint32_t offset, unsigned bytes, bool for_debugger = false);
    void write(std::uint32_t offset, unsigned bytes, std::uint32_t value);

    void set_supply(const Supply& supply);
    void reset();

    /// The first cycle in which its interrupt line is high unless there is an access, or `never`.
    virtual Cycles interrupt_from() { return never; }

protected:
    struct Write {
        std::uint32_t data;    ///< with zeros in the bytes that were not written
        std::uint32_t lanes;   ///< has the bits of those that were
        std::uint32_t before;  ///< what the register kept

        /// Takes the write back from those bits of the register.
        void undo(std::uint32_t& value, std::uint32_t bits) const {
            value = (value & ~bits) | (before & bits);
        }
    };

    /// A row of the table.
    struct Row {
        std::string name;
        std::uint32_t offset;
        std::uint32_t writable;  ///< the bits that keep what is written
        std::uint32_t at_reset = 0;
        std::uint32_t* kept = nullptr;                   ///< where, if the peripheral uses the value
        std::function<void(const Write&)> written = {};  ///< follows each write
        std::function<std::uint32_t()> shown = {};       ///< what a read gives, if not what is kept
        std::function<void()> was_read = {};             ///< follows each read but a debugger's
    };

    Peripheral(const sc_core::sc_module_name& name, const Place& place, Chip& chip);

    void add_registers(const std::vector<Row>& rows);
    const Supply& supply() const { return supply_; }

    /// Brings its state up to the present. It comes before each access and each change of the supply.
    virtual void catch_up() {}
    /// Resets the state that the table does not list.
    virtual void reset_state() {}
    /// Follows each write, reset and change of the supply.
    virtual void changed() {}

    Chip& chip_;

private:
    struct Entry {
        Row row;
        std::uint32_t own_value;

        std::uint32_t& value() { return row.kept != nullptr ? *row.kept : own_value; }
    };

    tlm::tlm_response_status access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) final;
    bool debug_access(tlm::tlm_generic_payload& payload) final;
    bool transfer(tlm::tlm_generic_payload& payload, Picoseconds time, bool for_debugger);
    Entry* entry_at(std::uint32_t offset);
    void warn_of_supply(const Entry& entry);

    Place place_;
    std::string title_;
    Supply supply_;
    std::vector<Entry> entries_;
    bool has_warned_ = false;
};

/// The name of a bus, as in RCC_APB1ENR.
std::string_view name_of(ChipBus bus);

}  // namespace isovp::stm32f407
