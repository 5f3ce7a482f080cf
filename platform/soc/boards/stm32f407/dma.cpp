#include "platform/soc/boards/stm32f407/dma.h"

#include <fmt/format.h>

namespace isovp::stm32f407 {
namespace {

/// An estimate: a read and a write, each with its address and its data phase.
constexpr Cycles cycles_per_item = 4;

constexpr AddressRange apb1_peripherals{"apb1", 0x40000000, 0x8000};

/// Of SxCR.
enum StreamControl : std::uint32_t {
    stream_on = 1U << 0,
    stream_interrupts = 0x1e,  ///< each is one bit below its flag
    to_peripheral = 1U << 6,
    memory_to_memory = 1U << 7,
    circular = 1U << 8,
    peripheral_increments = 1U << 9,
    memory_increments = 1U << 10,
    peripheral_steps_by_words = 1U << 15,
    double_buffered = 1U << 18,
    on_second_buffer = 1U << 19,
};
/// Where its wider fields begin.
enum StreamField : unsigned { item_size_at = 11, memory_size_at = 13, memory_burst_at = 23, channel_at = 25 };

/// Of SxFCR.
enum FifoControl : std::uint32_t { fifo_on = 1U << 2, fifo_is_empty = 4U << 3, fifo_interrupts = 1U << 7 };

enum StreamFlag : std::uint32_t {
    fifo_error = 1U << 0,
    transfer_error = 1U << 3,
    half_transferred = 1U << 4,
    all_transferred = 1U << 5
};
/// Where the flags of four streams begin in their register.
constexpr std::array<unsigned, 4> stream_flags_at = {0, 6, 16, 22};

unsigned bytes_of_size_field(std::uint32_t field) { return 1U << std::min(field & 3, 2U); }

}  // namespace

unsigned Dma::Stream::item_bytes() const { return bytes_of_size_field(control >> item_size_at); }

/// Only the FIFO can pack items into another size.
unsigned Dma::Stream::memory_bytes() const {
    return (fifo_control & fifo_on) != 0 ? bytes_of_size_field(control >> memory_size_at) : item_bytes();
}

bool Dma::Stream::fifo_holds_bursts() const {
    const unsigned burst = control >> memory_burst_at & 3;
    const unsigned threshold_bytes = 4 * ((fifo_control & 3) + 1);
    return (fifo_control & fifo_on) == 0 || burst == 0 ||
           threshold_bytes % (memory_bytes() * 2 << burst) == 0;
}

Dma::Dma(const sc_core::sc_module_name& name, const Place& place, Chip& chip, Wiring wiring)
    : Peripheral(name, place, chip), wiring_(std::move(wiring)) {
    add_registers({
        {"LISR", 0x0, 0, 0, nullptr, {}, [this] { return flags_from(0); }},
        {"HISR", 0x4, 0, 0, nullptr, {}, [this] { return flags_from(4); }},
        {"LIFCR", 0x8, 0, 0, nullptr, [this](const Write& write) { clear_flags_from(0, write.data); }},
        {"HIFCR", 0xc, 0, 0, nullptr, [this](const Write& write) { clear_flags_from(4, write.data); }},
    });
    for (unsigned number = 0; number < stream_count; ++number) add_stream_registers(number);
}

void Dma::add_stream_registers(unsigned number) {
    Stream& stream = streams_[number];
    const std::uint32_t first = 0x10 + 0x18 * number;
    const std::string prefix = fmt::format("S{}", number);
    // While the stream is on, these bits keep their values.
    const auto protect = [&stream](std::uint32_t& value, std::uint32_t bits) {
        return [&stream, &value, bits](const Write& write) {
            if ((stream.control & stream_on) != 0) write.undo(value, bits);
        };
    };
    // Of two buffers, the one that is not in use can be changed.
    const auto protect_buffer = [&stream](unsigned buffer) {
        return [&stream, buffer](const Write& write) {
            const unsigned in_use = (stream.control & on_second_buffer) != 0 ? 1 : 0;
            if ((stream.control & stream_on) != 0 && buffer == in_use)
                stream.memory_addresses[buffer] = write.before;
        };
    };
    const auto set_items = [&stream](const Write& write) {
        if ((stream.control & stream_on) != 0) {
            stream.items_left = write.before;
        } else {
            stream.items = stream.items_left;
        }
    };
    add_registers({
        {prefix + "CR", first, 0x0fefffff, 0, &stream.control,
         [this, number](const Write& write) { control_written(number, write); }},
        {prefix + "NDTR", first + 0x04, 0xffff, 0, &stream.items_left, set_items},
        {prefix + "PAR", first + 0x08, ~0U, 0, &stream.peripheral_address,
         protect(stream.peripheral_address, ~0U)},
        {prefix + "M0AR", first + 0x0c, ~0U, 0, stream.memory_addresses.data(), protect_buffer(0)},
        {prefix + "M1AR", first + 0x10, ~0U, 0, &stream.memory_addresses[1], protect_buffer(1)},
        {prefix + "FCR", first + 0x14, 0x87, fifo_is_empty | 1, &stream.fifo_control,
         protect(stream.fifo_control, ~fifo_interrupts)},
    });
}

void Dma::reset_state() {
    for (Stream& stream : streams_) stream.flags = stream.items = 0;
}

std::uint32_t Dma::flags_from(unsigned first) const {
    std::uint32_t bits = 0;
    for (unsigned i = 0; i < stream_flags_at.size(); ++i)
        bits |= streams_[first + i].flags << stream_flags_at[i];
    return bits;
}

void Dma::clear_flags_from(unsigned first, std::uint32_t bits) {
    for (unsigned i = 0; i < stream_flags_at.size(); ++i)
        streams_[first + i].flags &= ~(bits >> stream_flags_at[i]);
}

bool Dma::interrupts(unsigned stream) const {
    const Stream& state = streams_[stream];
    const std::uint32_t of_fifo = (state.fifo_control & fifo_interrupts) != 0 ? fifo_error : 0U;
    return (state.flags & ((state.control & stream_interrupts) << 1 | of_fifo)) != 0;
}

// While a stream is on, only its interrupts can be changed. To turn it off completes it.
void Dma::control_written(unsigned number, const Write& write) {
    Stream& stream = streams_[number];
    if ((write.before & stream_on) == 0) {
        if ((stream.control & stream_on) != 0) start(number);
        return;
    }
    write.undo(stream.control, ~(stream_on | stream_interrupts));
    if ((stream.control & stream_on) == 0) stream.flags |= all_transferred;
}

void Dma::start(unsigned number) {
    Stream& stream = streams_[number];
    stream.items_left = stream.items;
    stream.free_at = chip_.now();
    if ((stream.control & double_buffered) != 0) stream.control |= circular;
    const unsigned channel = stream.control >> channel_at & 7;
    const auto request =
        std::find_if(wiring_.requests.begin(), wiring_.requests.end(),
                     [&](const Request& line) { return line.stream == number && line.channel == channel; });
    stream.request = request == wiring_.requests.end() ? nullptr : &*request;
    if ((stream.control & memory_to_memory) != 0) {
        stream.control &= ~(circular | double_buffered);
        stream.fifo_control |= fifo_on;
    } else if (stream.request == nullptr) {
        chip_.warn(fmt::format(
            "Stream {} of {} never gets a request, since its channel {} belongs to no USART; check CHSEL",
            number, title(), channel));
    }
    if (!stream.fifo_holds_bursts())
        fail(number, fifo_error,
             "its FIFO's threshold is no multiple of a burst; check FTH, MBURST and MSIZE");
}

void Dma::fail(unsigned number, std::uint32_t flag, const std::string& reason) {
    streams_[number].control &= ~stream_on;
    streams_[number].flags |= flag;
    chip_.warn(fmt::format("Stream {} of {} stops with an error, since {}", number, title(), reason));
}

Cycles Dma::next_transfer_of(const Stream& stream) const {
    if ((stream.control & stream_on) == 0 || stream.items_left == 0 || !supply().clocked) return never;
    if ((stream.control & memory_to_memory) != 0) return stream.free_at + cycles_per_item;
    const Cycles requested = stream.request != nullptr ? stream.request->from() : never;
    return requested == never ? never : std::max(requested, stream.free_at) + cycles_per_item;
}

Cycles Dma::next_transfer() const {
    Cycles next = never;
    for (const Stream& stream : streams_) next = std::min(next, next_transfer_of(stream));
    return next;
}

void Dma::transfer_due_items() {
    for (unsigned number = 0; number < stream_count; ++number) {
        if (next_transfer_of(streams_[number]) <= chip_.now()) transfer_item(number);
    }
}

// Each port ignores the bits of its address that would misalign it. From memory to memory, the port for
// peripherals reads.
void Dma::transfer_item(unsigned number) {
    Stream& stream = streams_[number];
    const auto has = [&](StreamControl bit) { return (stream.control & bit) != 0; };
    const unsigned item_bytes = stream.item_bytes();
    const unsigned memory_bytes = stream.memory_bytes();
    const unsigned done = stream.items - stream.items_left;
    const unsigned step =
        has(peripheral_steps_by_words) && (stream.fifo_control & fifo_on) != 0 ? 4 : item_bytes;
    const std::uint32_t peripheral =
        (stream.peripheral_address & ~(item_bytes - 1)) + (has(peripheral_increments) ? done * step : 0);
    const std::uint32_t buffer = stream.memory_addresses[has(on_second_buffer) ? 1 : 0] & ~(memory_bytes - 1);
    if (wiring_.only_apb1 && !apb1_peripherals.contains(peripheral))
        return fail(number, transfer_error, "its port for peripherals reaches only APB1; take DMA2");

    const unsigned piece = std::min(item_bytes, memory_bytes);
    for (unsigned offset = 0; offset < item_bytes; offset += piece) {
        const std::uint32_t position = done * item_bytes + offset;
        const std::uint32_t memory = buffer + (has(memory_increments) ? position : position % memory_bytes);
        const std::optional<std::uint32_t> refused = has(to_peripheral)
                                                         ? wiring_.copy(memory, peripheral + offset, piece)
                                                         : wiring_.copy(peripheral + offset, memory, piece);
        if (!refused) continue;
        return fail(number, transfer_error,
                    core_coupled.contains(*refused)
                        ? "no DMA reaches the core-coupled RAM; put the data into the SRAM"
                        : fmt::format("the bus refuses its access to {:#x}; check its addresses", *refused));
    }

    stream.free_at = chip_.now();
    if (--stream.items_left == stream.items / 2) stream.flags |= half_transferred;
    if (stream.items_left != 0) return;
    stream.flags |= all_transferred;
    if (has(double_buffered)) stream.control ^= on_second_buffer;
    if (has(circular)) {
        stream.items_left = stream.items;
    } else {
        stream.control &= ~stream_on;
    }
}

}  // namespace isovp::stm32f407
