// A DMA engine that copies field elements from main memory into the coprocessor's operand window.
// The module is plain SystemC. Only the function at the end knows of isovp.
#include <isovp/device.h>

#include <array>
#include <cstring>

#include "dma_registers.h"

class DmaEngine : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<DmaEngine> registers{"registers"};
    tlm_utils::simple_initiator_socket<DmaEngine> bus{"bus"};
    sc_core::sc_out<bool> interrupt{"interrupt"};

    sc_core::sc_signal<bool> busy{"busy"};
    sc_core::sc_signal<std::uint32_t> elements_left{"elements_left"};
    std::uint64_t bytes_moved = 0;

    SC_HAS_PROCESS(DmaEngine);
    DmaEngine(const sc_core::sc_module_name& name, const sc_core::sc_time& cycle, unsigned bytes_per_cycle)
        : sc_module(name), cycle_(cycle), bytes_per_cycle_(bytes_per_cycle) {
        registers.register_b_transport(this, &DmaEngine::access);
        registers.register_transport_dbg(this, &DmaEngine::debug_access);
        SC_THREAD(work);
        SC_METHOD(drive_interrupt);
        sensitive << done_changed_;
    }

    /// A transfer that is under way ends after its present element.
    void reset() {
        values_ = {};
        set_done(false);
    }

private:
    std::uint32_t& value(std::uint64_t offset) { return values_[offset / 4]; }

    static bool is_register(const tlm::tlm_generic_payload& payload) {
        return payload.get_data_length() == 4 && payload.get_address() % 4 == 0 &&
               payload.get_address() <= DMA_STATUS && payload.get_byte_enable_ptr() == nullptr;
    }

    /// A response other than OK is an access fault in the CPU.
    void access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        if (!is_register(payload)) return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        debug_access(payload);
        delay += cycle_;
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    /// GDB reads and writes the registers through this.
    unsigned debug_access(tlm::tlm_generic_payload& payload) {
        if (!is_register(payload)) return 0;
        if (payload.is_read()) std::memcpy(payload.get_data_ptr(), &value(payload.get_address()), 4);
        if (payload.is_write()) {
            std::uint32_t word = 0;
            std::memcpy(&word, payload.get_data_ptr(), 4);
            write(payload.get_address(), word);
        }
        return 4;
    }

    void write(std::uint64_t offset, std::uint32_t word) {
        if ((value(DMA_STATUS) & DMA_BUSY) != 0) return;
        if (offset < DMA_CONTROL) value(offset) = word;
        if (offset != DMA_CONTROL) return;
        set_done(done_ && word == 0);
        if ((word & DMA_START) == 0) return;
        value(DMA_STATUS) = DMA_BUSY;
        start_.notify(cycle_);
    }

    void work() {
        for (;;) {
            wait(start_);
            busy = true;
            bool good = value(DMA_LENGTH) != 0 && value(DMA_LENGTH) <= DMA_MAX_LENGTH;
            for (std::uint32_t i = 0; good && i < value(DMA_COUNT); ++i) {
                elements_left = value(DMA_COUNT) - i;
                good = copy(value(DMA_SOURCE) + i * value(DMA_LENGTH),
                            value(DMA_DESTINATION) + i * value(DMA_STRIDE), value(DMA_LENGTH));
            }
            elements_left = 0;
            busy = false;
            if (value(DMA_STATUS) != DMA_BUSY) continue;  // a reset has come
            value(DMA_STATUS) = good ? 0 : DMA_ERROR;
            set_done(true);
        }
    }

    /// Main memory answers at once, so the time of a read is the engine's own. The window takes its time
    /// itself.
    bool copy(std::uint32_t from, std::uint32_t to, unsigned length) {
        if (!transfer(tlm::TLM_READ_COMMAND, from, length)) return false;
        const unsigned read_cycles = (length + bytes_per_cycle_ - 1) / bytes_per_cycle_;
        wait(cycle_ * read_cycles);
        if (!transfer(tlm::TLM_WRITE_COMMAND, to, length)) return false;
        bytes_moved += length;
        return true;
    }

    bool transfer(tlm::tlm_command command, std::uint64_t address, unsigned length) {
        tlm::tlm_generic_payload payload;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(buffer_.data());
        payload.set_data_length(length);
        payload.set_streaming_width(length);
        sc_core::sc_time delay;
        bus->b_transport(payload, delay);
        wait(delay);
        return payload.is_response_ok();
    }

    void set_done(bool done) {
        done_ = done;
        done_changed_.notify(sc_core::SC_ZERO_TIME);
    }
    void drive_interrupt() { interrupt = done_; }

    sc_core::sc_time cycle_;
    unsigned bytes_per_cycle_;
    std::array<std::uint32_t, DMA_STATUS / 4 + 1> values_{};
    std::array<unsigned char, DMA_MAX_LENGTH> buffer_{};
    bool done_ = false;
    sc_core::sc_event start_;
    sc_core::sc_event done_changed_;
};

ISOVP_DEVICE(device) {
    const auto mhz = static_cast<double>(device.integer("frequency_mhz", 200, 1, 10000));
    auto& engine = device.add<DmaEngine>("engine", sc_core::sc_time(1 / mhz, sc_core::SC_US),
                                         device.integer("bytes_per_cycle", 4, 1, DMA_MAX_LENGTH));
    device.target(engine.registers);
    device.initiator(engine.bus);
    device.interrupt(engine.interrupt);

    // The rest is optional. These figures of energy and area are placeholders for your own.
    const double joules_per_byte = device.number("byte_pj", 0.5) * 1e-12;
    device.energy([&engine, joules_per_byte](const sc_core::sc_time& /*now*/) {
        return static_cast<double>(engine.bytes_moved) * joules_per_byte;
    });
    isovp::Device::Area area;
    area.mm2 = 0.01;
    area.luts = area.flip_flops = 500;
    device.area(area);
    device.probe("busy", engine.busy);
    device.probe("elements_left", engine.elements_left, 32);
    device.on_reset([&engine] { engine.reset(); });
}
