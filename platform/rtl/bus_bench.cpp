#include "platform/rtl/bus_bench.h"

#include <boost/json.hpp>
#include <tlm_utils/simple_initiator_socket.h>

#include <limits>
#include <random>

#include "ip/core/error.h"
#include "ip/core/target.h"
#include "ip/fsm/registers.h"
#include "ip/multiplier/multiplier.h"
#include "platform/host/signals.h"
#include "platform/host/worker.h"
#include "platform/rtl/coprocessor_driver.h"
#include "platform/rtl/multiplier_driver.h"
#include "platform/rtl/test_vectors.h"

namespace isovp {
namespace {

/// The operands lie in the first two slots, and results in those after them. With fewer, they share the last.
constexpr unsigned slot_of_a = 0;
constexpr unsigned first_result_slot = 2;

/// Verilated code keeps wide values on the stack.
constexpr std::size_t bus_thread_stack_bytes = std::size_t{16} << 20;

constexpr std::array<std::int32_t, 7> corner_factors = {
    0, 1, -1, 2, -2, std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::min()};

}  // namespace

class BusBench::Cpu final : public sc_core::sc_module {
public:
    Cpu(const sc_core::sc_module_name& name, RtlBlocks& rtl, const CoprocessorConfig& config,
        const RomImage& rom, std::uint64_t seed)
        : sc_module(name),
          rtl_(rtl),
          rom_(rom),
          slot_of_b_(std::min(1U, rom.scratch_base - 1)),
          prime_(config.prime),
          words_(create_multiplier(config.machine.falu.multiplier, config.prime)->representation().words()),
          clock_(config.frequency_mhz),
          coprocessor_(rtl.make_coprocessor(config, rom)),
          random_(seed) {
        socket_.bind(coprocessor_->socket());
        SC_THREAD(work);
        dont_initialize();
        sensitive << begin_;
        set_stack_size(bus_thread_stack_bytes);
    }

    RtlOutcome run(const OperandStream& operands, Picoseconds start) {
        operands_ = operands;
        begin_.notify(to_kernel_time(start));
        sc_core::sc_start();
        RtlOutcome outcome = rtl_.finish();
        outcome.end = now();
        if (outcome.failure) {
            outcome.failure->message +=
                fmt::format(". The operands are {} and {}", hex_of(pair_.first), hex_of(pair_.second));
        }
        return outcome;
    }

private:
    using SC_CURRENT_USER_MODULE = Cpu;  // for SC_THREAD before SystemC 3.0

    Cycles now() const { return clock_.cycle_at(kernel_time()); }

    void work() {
        for (std::size_t i = 0; i < operands_.count && !rtl_.failed(); ++i) {
            pair_ = operands_.next(now());
            try_pair();
        }
        if (!rtl_.failed()) {
            // The least value that `enter` must refuse.
            write_slot(slot_of_a, pair_.first = to_element(prime_));
            command(FieldOperation::enter, {result_slot(), slot_of_a});
            read(register_map::wait);
            read(register_map::error);
        }
        sc_core::sc_pause();
    }

    // The commands come as fast as the bus takes them, so they overlap as far as the design allows.
    void try_pair() {
        for (const FieldOperation operation :
             {FieldOperation::mul, FieldOperation::add, FieldOperation::sub}) {
            if (operation == FieldOperation::mul || last_result_slot_ <= slot_of_b_) {
                write_slot(slot_of_a, pair_.first);
                write_slot(slot_of_b_, pair_.second);
            }
            command(operation, {result_slot(), slot_of_a, slot_of_b_});
        }
        const unsigned difference = last_result_slot_;
        command(FieldOperation::is_zero, {difference});
        read(register_map::result);

        command(FieldOperation::scale, {result_slot(), slot_of_a, factor()});
        command(FieldOperation::select, {result_slot(), slot_of_a, slot_of_b_, factor()});
        command(FieldOperation::copy, {result_slot(), slot_of_b_});
        const unsigned plain = result_slot();
        if (command(FieldOperation::leave, {plain, slot_of_a}))
            command(FieldOperation::enter, {result_slot(), plain});
        command(FieldOperation::is_zero, {slot_of_b_});
        read(register_map::result);

        for (unsigned i = 0; i < words_; ++i) access(tlm::TLM_READ_COMMAND, address_of(plain, i), Word{0});
        read(register_map::wait);  // by now, every result must have been written
        // With the check `values`, only this would show an error of the RTL that loses no result.
        if (const std::uint32_t error = read(register_map::error); error != 0) {
            rtl_.fail({RtlFailure::Kind::differs,
                       fmt::format("the coprocessor's RTL has the error {} after valid commands", error)});
        }
        sc_core::wait(to_kernel_time(clock_.time_of(random_() % 4)));
        coprocessor_->advance(kernel_time());
    }

    /// In turn, all that commands may name.
    unsigned result_slot() {
        if (++last_result_slot_ >= rom_.scratch_base)
            last_result_slot_ = std::min(first_result_slot, rom_.scratch_base - 1);
        return last_result_slot_;
    }

    std::uint32_t factor() {
        return random_() % 2 == 0 ? corner_factors[random_() % corner_factors.size()] : random_();
    }

    /// False if the ROM lacks it.
    bool command(FieldOperation operation, std::initializer_list<std::uint32_t> arguments) {
        const auto number = static_cast<std::uint32_t>(operation);
        if (rom_.commands[number].name.empty()) return false;
        std::uint64_t address = register_map::argument.offset;
        for (const std::uint32_t argument : arguments) {
            access(tlm::TLM_WRITE_COMMAND, address, argument);
            address += sizeof argument;
        }
        access(tlm::TLM_WRITE_COMMAND, register_map::command.offset, number);
        return true;
    }

    static std::uint64_t address_of(unsigned slot, unsigned word) {
        return coprocessor_map::window + slot * coprocessor_map::slot_stride + word * sizeof(Word);
    }

    void write_slot(unsigned slot, const Element& value) {
        for (unsigned i = 0; i < words_; ++i) access(tlm::TLM_WRITE_COMMAND, address_of(slot, i), value[i]);
    }

    std::uint32_t read(const Register& source) {
        return access(tlm::TLM_READ_COMMAND, source.offset, std::uint32_t{0});
    }

    template <class Value>
    Value access(tlm::tlm_command direction, std::uint64_t address, Value value) {
        tlm::tlm_generic_payload payload;
        prepare(payload, direction, address, &value, sizeof value);
        sc_core::sc_time delay;
        socket_->b_transport(payload, delay);
        sc_core::wait(delay);
        return value;
    }

    RtlBlocks& rtl_;
    const RomImage& rom_;
    unsigned slot_of_b_;
    BigInt prime_;
    unsigned words_;
    Clock clock_;
    std::unique_ptr<Accelerator> coprocessor_;
    tlm_utils::simple_initiator_socket<Cpu> socket_{"socket"};
    sc_core::sc_event begin_;
    std::mt19937 random_;
    OperandStream operands_;
    std::pair<Element, Element> pair_{};
    unsigned last_result_slot_ = first_result_slot;
};

BusBench::BusBench(RtlBlocks& rtl, const CoprocessorConfig& config, const RomImage& rom, std::uint64_t seed) {
    if (rom.scratch_base == 0) throw InputError("commands may name no slot; raise ram.slots");
    cpu_ = std::make_unique<Cpu>("bus_bench", rtl, config, rom, seed);
}

BusBench::~BusBench() = default;

RtlOutcome BusBench::run(const OperandStream& operands, Picoseconds start) {
    return cpu_->run(operands, start);
}

RtlOutcome try_corner_cases(const RtlConfig& rtl, const CoprocessorConfig& config, const RomImage& rom) {
    const std::optional<CoprocessorRtl>& design = rtl.coprocessor;
    const bool is_users = design && (!design->folder.empty() || !design->own_multiplier.empty());
    if (!is_users || !design->gets_corner_cases || rom.scratch_base == 0) return {};
    coprocessor_library(*design, config, rom);  // so that only this process compiles it
    const auto work = [&] {
        RtlConfig silent;
        silent.coprocessor.emplace(*design).silent = true;
        RtlBlocks blocks(silent, {});
        BusBench bench(blocks, config, rom, design->seed);
        sc_core::sc_start(sc_core::SC_ZERO_TIME);
        const auto model = create_multiplier(config.machine.falu.multiplier, config.prime);
        const OperandStream corners = test_operands(*model, {0, design->seed});
        const std::optional<RtlFailure> failure = bench.run(corners, 0).failure;
        return boost::json::serialize(
            failure ? boost::json::array{static_cast<int>(failure->kind), failure->message}
                    : boost::json::value(corners.count));
    };
    RtlOutcome outcome;
    try {
        const boost::json::value answer = boost::json::parse(in_worker(work));
        if (answer.is_number()) {
            outcome.corner_cases = answer.to_number<std::uint64_t>();
        } else {
            outcome.failure = {static_cast<RtlFailure::Kind>(answer.at(0).to_number<int>()),
                               "driven alone, " + std::string(answer.at(1).as_string()), std::nullopt,
                               /*under_stress=*/true};
        }
    } catch (const Interrupted& interruption) {
        outcome.failure = {RtlFailure::Kind::stopped, interruption.what()};
    }
    return outcome;
}

}  // namespace isovp
