// A platform of two modules: a driver that stands in for a CPU, and isovp's coprocessor.
#include <isovp/coprocessor_module.h>
#include <isovp/registers.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <iostream>

class Driver : public sc_core::sc_module {
public:
    tlm_utils::simple_initiator_socket<Driver> socket{"socket"};
    sc_core::sc_in<bool> interrupt{"interrupt"};

    Driver(const sc_core::sc_module_name& name, std::uint32_t cube) : sc_module(name), cube_(cube) {
        SC_THREAD(run);
    }

private:
    using SC_CURRENT_USER_MODULE = Driver;  // for SC_THREAD before SystemC 3.0

    static constexpr std::uint64_t slot(std::uint64_t number) {
        return ISOVP_WINDOW - ISOVP_COPROCESSOR + number * ISOVP_SLOT_STRIDE;
    }

    void run() {
        access(tlm::TLM_WRITE_COMMAND, slot(0), 1234);
        command(ISOVP_COMMAND_ENTER, 0, 0);
        command(cube_, 1, 0);
        command(ISOVP_COMMAND_LEAVE, 1, 1);
        access(tlm::TLM_WRITE_COMMAND, ISOVP_INTERRUPT, 1);
        wait(interrupt.posedge_event());
        std::cout << "interrupt at " << sc_core::sc_time_stamp() << '\n';
        std::cout << "1234^3 = " << access(tlm::TLM_READ_COMMAND, slot(1)) << '\n';
    }

    void command(std::uint32_t number, std::uint32_t result, std::uint32_t operand) {
        access(tlm::TLM_WRITE_COMMAND, ISOVP_ARG, result);
        access(tlm::TLM_WRITE_COMMAND, ISOVP_ARG + 4, operand);
        access(tlm::TLM_WRITE_COMMAND, ISOVP_COMMAND, number);
    }

    std::uint32_t access(tlm::tlm_command command, std::uint64_t address, std::uint32_t value = 0) {
        tlm::tlm_generic_payload payload;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(reinterpret_cast<unsigned char*>(&value));
        payload.set_data_length(sizeof value);
        payload.set_streaming_width(sizeof value);
        sc_core::sc_time delay;
        socket->b_transport(payload, delay);
        if (payload.is_response_error()) SC_REPORT_ERROR(name(), payload.get_response_string().c_str());
        wait(delay);
        return value;
    }

    std::uint32_t cube_;
};

int sc_main(int /*argc*/, char* /*argv*/[]) {  // NOLINT(modernize-avoid-c-arrays): SystemC's signature
    isovp::CoprocessorOptions options;
    options.prime = "2^61 - 1";
    options.routines = "step cube(out y: fp, x: fp) { y = x^3 }";
    options.frequency_mhz = 1000;
    options.multiplier = "generic";
    options.multiplier_settings = {{"latency", 10}};

    isovp::CoprocessorModule coprocessor("coprocessor", options);
    Driver driver("driver", coprocessor.command("cube"));
    sc_core::sc_signal<bool> line("line");
    driver.socket.bind(coprocessor.socket);
    driver.interrupt.bind(line);
    coprocessor.interrupt.bind(line);

    sc_core::sc_start();
    std::cout << coprocessor.products() << " products in " << coprocessor.busy_cycles() << " busy cycles\n";
    return 0;
}
