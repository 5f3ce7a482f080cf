#include "platform/soc/boards/stm32f407/peripheral.h"

#include <fmt/format.h>

#include <cstring>

#include "platform/host/text/text.h"

namespace isovp::stm32f407 {
namespace {

std::uint32_t lanes_of(unsigned bytes) { return ~0U >> (32 - 8 * bytes); }

}  // namespace

std::string_view name_of(ChipBus bus) {
    constexpr std::array<std::string_view, 4> names = {"AHB1", "AHB2", "APB1", "APB2"};
    return names[static_cast<std::size_t>(bus)];
}

Peripheral::Peripheral(const sc_core::sc_module_name& name, const Place& place, Chip& chip)
    : Target(name, place.range().size),
      chip_(chip),
      place_(place),
      title_(upper_case(std::string(place.name))) {}

void Peripheral::add_registers(const std::vector<Row>& rows) {
    for (const Row& row : rows) entries_.emplace_back(Entry{row, 0}).value() = row.at_reset;
}

void Peripheral::reset() {
    for (Entry& entry : entries_) entry.value() = entry.row.at_reset;
    reset_state();
    changed();
}

void Peripheral::set_supply(const Supply& supply) {
    catch_up();
    const Supply before = std::exchange(supply_, supply);
    if (supply.in_reset && !before.in_reset) return reset();
    changed();
}

Peripheral::Entry* Peripheral::entry_at(std::uint32_t offset) {
    for (Entry& entry : entries_) {
        if (entry.row.offset == (offset & ~3U)) return &entry;
    }
    return nullptr;
}

void Peripheral::warn_of_supply(const Entry& entry) {
    if (std::exchange(has_warned_, true)) return;
    const unsigned bit = place_.rcc_bit.value_or(0);
    chip_.warn(
        supply_.clocked
            ? fmt::format("{0} is held in reset, so it ignores a write to {0}_{1}; first clear bit {2} "
                          "of RCC_{3}RSTR",
                          title_, entry.row.name, bit, name_of(place_.bus))
            : fmt::format("{0} has no clock, so {0}_{1} reads as 0 and ignores writes; first set bit "
                          "{2} of RCC_{3}ENR",
                          title_, entry.row.name, bit, name_of(place_.bus)));
}

std::uint32_t Peripheral::read(std::uint32_t offset, unsigned bytes, bool for_debugger) {
    Entry* entry = entry_at(offset);
    if (entry == nullptr) return 0;
    if (!supply_.clocked) {
        if (!for_debugger) warn_of_supply(*entry);
        return 0;
    }
    catch_up();
    const std::uint32_t value = entry->row.shown ? entry->row.shown() : entry->value();
    if (entry->row.was_read && !for_debugger) entry->row.was_read();
    return value >> 8 * (offset % 4) & lanes_of(bytes);
}

void Peripheral::write(std::uint32_t offset, unsigned bytes, std::uint32_t value) {
    Entry* entry = entry_at(offset);
    if (entry == nullptr) return;
    if (!supply_.clocked || supply_.in_reset) return warn_of_supply(*entry);
    catch_up();
    const unsigned shift = 8 * (offset % 4);
    Write write{value << shift, lanes_of(bytes) << shift, entry->value()};
    // An APB has no byte lanes. Its bridge repeats a byte or a halfword to fill the word.
    if (place_.bus == ChipBus::apb1 || place_.bus == ChipBus::apb2)
        write = {value * (~0U / lanes_of(bytes)), ~0U, write.before};
    entry->value() = write.data;
    write.undo(entry->value(), ~(write.lanes & entry->row.writable));
    if (entry->row.written) entry->row.written(write);
    changed();
}

tlm::tlm_response_status Peripheral::access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    return transfer(payload, kernel_time() + delay.value(), false) ? tlm::TLM_OK_RESPONSE
                                                                   : tlm::TLM_BURST_ERROR_RESPONSE;
}

bool Peripheral::debug_access(tlm::tlm_generic_payload& payload) {
    return transfer(payload, kernel_time(), true);
}

bool Peripheral::transfer(tlm::tlm_generic_payload& payload, Picoseconds time, bool for_debugger) {
    const auto offset = static_cast<std::uint32_t>(payload.get_address());
    const unsigned bytes = payload.get_data_length();
    if ((bytes != 1 && bytes != 2 && bytes != 4) || offset % bytes != 0) return false;
    chip_.reach(time);
    std::uint32_t value = 0;
    if (payload.is_write()) {
        std::memcpy(&value, payload.get_data_ptr(), bytes);
        write(offset, bytes, value);
    } else {
        value = read(offset, bytes, for_debugger);
        std::memcpy(payload.get_data_ptr(), &value, bytes);
    }
    chip_.plan_ahead();
    return true;
}

}  // namespace isovp::stm32f407
