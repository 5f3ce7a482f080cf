#include "platform/synthesis/gate_simulator.h"

#include <algorithm>

#include "ip/core/error.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/synthesis/priced_netlist.h"

namespace isovp {
namespace {

/// Delays are rounded to this share of a buffer's.
constexpr double ticks_per_buffer_delay = 32;
constexpr float most_ticks_of_a_gate = 1 << 12;

class GateSimulator {
public:
    GateSimulator(const Netlist& netlist, const CellLibrary& library, const std::string& origin)
        : netlist_(netlist),
          origin_(origin),
          circuit_(netlist, library, origin),
          ticks_per_ns_(ticks_per_buffer_delay / library.typical_delay_ns),
          pulses_(netlist.net_count),
          nets_(netlist.net_count),
          states_(circuit_.gates.size()) {
        nets_[Netlist::high].level = true;
        for (const std::uint32_t number : circuit_.order) initialise(number);
        for (std::uint32_t number = 0; number < states_.size(); ++number)
            states_[number] = state_of_inputs(number);
    }

    const GateActivity& activity() const { return activity_; }

    /// Until then, each gate changes once in a cycle, in the order of the levels, which is much faster.
    void start_measuring() { measuring_ = true; }

    /// The clock rises, the inputs change as if they came from flip-flops, and all settles.
    void run_cycle(const std::vector<Stimulus::Level>& inputs) {
        now_ = 0;
        pulse(netlist_.clock);
        for (const Clocked& gate : clock_gates_) clock_clock_gate(gate);
        for (const auto& [number, clock] : flip_flops_) {
            if (pulses_[clock]) clock_flip_flop(number);
        }
        for (const auto& [port, value] : inputs) {
            const std::vector<Net>& bits = port_nets(netlist_.inputs, port, origin_);
            for (std::size_t i = 0; i < bits.size(); ++i) {
                if (nets_[bits[i]].level != (mpz_tstbit(value.get_mpz_t(), i) != 0))
                    schedule(bits[i], measuring_ ? input_delay_ : 0, 0);
            }
        }
        for (; now_ < agenda_.size(); ++now_) {
            // The list may move meanwhile, since `agenda_` grows.
            for (std::size_t i = 0; i < agenda_[now_].size(); ++i) {  // NOLINT(modernize-loop-convert)
                const Net net = agenda_[now_][i];
                if (nets_[net].due == now_) change(net);
            }
            agenda_[now_].clear();
        }
    }

    BigInt output(const std::string& port) const {
        BigInt value;
        const std::vector<Net>& bits = port_nets(netlist_.outputs, port, origin_);
        for (std::size_t i = 0; i < bits.size(); ++i) {
            if (nets_[bits[i]].level) mpz_setbit(value.get_mpz_t(), i);
        }
        return value;
    }

private:
    using Gate = PricedNetlist::Gate;
    using Tick = std::uint32_t;
    static constexpr Tick not_due = ~Tick{0};

    struct NetState {
        Tick due = not_due;  ///< when it will change
        float energy = 0;    ///< that its driver then takes
        bool level = false;
    };

    struct Clocked {
        std::uint32_t number;
        Net clock;
    };

    void initialise(std::uint32_t number) {
        const Netlist::Instance& instance = netlist_.instances[number];
        const Gate& gate = circuit_.gates[number];
        if (instance.cell->kind == Cell::Kind::clock_gate)
            clock_gates_.push_back({number, netlist_.input_of(instance, Cell::clock_pin)});
        if (instance.cell->is_flip_flop()) {
            flip_flops_.push_back({number, netlist_.input_of(instance, Cell::clock_pin)});
            input_delay_ = ticks(circuit_.figure(gate, gate.index->delay[0][Cell::clock_pin][0], true));
        }
        for (unsigned i = 0; i < gate.index->outputs; ++i)
            nets_[gate.outputs[i]].level = holds_in(gate.index->functions[i], state_of_inputs(number));
    }

    unsigned state_of_inputs(std::uint32_t number) const {
        const Netlist::Instance& instance = netlist_.instances[number];
        unsigned state = 0;
        for (unsigned i = 0; i < instance.cell->inputs.size(); ++i)
            state |= (nets_[netlist_.input_of(instance, i)].level ? 1U : 0U) << i;
        return state;
    }

    /// A clock's level stays low. Its pulse is priced whole, with the data that settled in the cycle before.
    void pulse(Net clock) {
        pulses_[clock] = true;
        if (measuring_) activity_.energy_pj += 2 * circuit_.edge_energy[clock];
    }

    void add_both_edges(const Gate& gate, unsigned figure) {
        if (measuring_)
            activity_.energy_pj += circuit_.figure(gate, figure, false) + circuit_.figure(gate, figure, true);
    }

    void clock_clock_gate(const Clocked& clocked) {
        const Gate& gate = circuit_.gates[clocked.number];
        const unsigned state = states_[clocked.number];
        pulses_[gate.outputs[0]] = false;
        if (!pulses_[clocked.clock]) return;
        add_both_edges(gate, gate.index->input_energy[Cell::clock_pin][state]);
        if ((state >> Cell::data_pin & 1) == 0) return;
        add_both_edges(gate, gate.index->energy[0][Cell::clock_pin][state]);
        pulse(gate.outputs[0]);
    }

    void clock_flip_flop(std::uint32_t number) {
        const Gate& gate = circuit_.gates[number];
        std::uint8_t& state = states_[number];
        add_both_edges(gate, gate.index->input_energy[Cell::clock_pin][state]);
        if ((state >> Cell::data_pin & 1) == (state >> Cell::stored_bit & 1)) return;
        state ^= 1U << Cell::stored_bit;
        update_outputs(gate, Cell::clock_pin, state);
    }

    void change(Net net) {
        NetState& changed = nets_[net];
        changed.level = !changed.level;
        changed.due = not_due;
        double energy = changed.energy + circuit_.edge_energy[net];
        for (std::uint32_t at = circuit_.first_load[net]; at < circuit_.first_load[net + 1]; ++at) {
            const auto [number, input] = circuit_.loads[at];
            const Gate& gate = circuit_.gates[number];
            const unsigned state = states_[number] ^= 1U << input;
            if (const unsigned figure = gate.index->input_energy[input][state]; figure != 0 && measuring_)
                energy += circuit_.figure(gate, figure, changed.level);
            update_outputs(gate, input, state);
        }
        if (!measuring_) return;
        activity_.energy_pj += energy;
        ++activity_.edges;
    }

    void update_outputs(const Gate& gate, unsigned input, unsigned state) {
        const FigureIndex& index = *gate.index;
        for (unsigned i = 0; i < index.outputs; ++i) {
            const bool level = holds_in(index.functions[i], state);
            NetState& net = nets_[gate.outputs[i]];
            if (level == net.level) {
                net.due = not_due;  // a pulse that is shorter than the gate's delay does not get through
            } else if (net.due == not_due && measuring_) {
                schedule(gate.outputs[i],
                         now_ + ticks(circuit_.figure(gate, index.delay[i][input][state], level)),
                         circuit_.figure(gate, index.energy[i][input][state], level));
            } else if (net.due == not_due) {
                schedule(gate.outputs[i], gate.level, 0);
            }
        }
    }

    void schedule(Net net, Tick time, float energy) {
        nets_[net].due = time;
        nets_[net].energy = energy;
        if (time >= agenda_.size()) agenda_.resize(time + 1);
        agenda_[time].push_back(net);
    }

    Tick ticks(float delay_ns) const {
        return static_cast<Tick>(std::clamp(delay_ns * ticks_per_ns_ + 0.5F, 1.0F, most_ticks_of_a_gate));
    }

    const Netlist& netlist_;
    const std::string& origin_;
    PricedNetlist circuit_;
    float ticks_per_ns_;
    Tick input_delay_ = 0;
    std::vector<Clocked> flip_flops_;
    std::vector<Clocked> clock_gates_;  ///< each after the one that gives it its clock

    std::vector<bool> pulses_;  ///< of each clock net, in this cycle
    std::vector<NetState> nets_;
    std::vector<std::uint8_t> states_;      ///< of each gate's variables
    std::vector<std::vector<Net>> agenda_;  ///< the nets that may change, for each tick of the cycle
    Tick now_ = 0;
    bool measuring_ = false;
    GateActivity activity_;
};

}  // namespace

GateActivity simulate_gates(const Netlist& netlist, const CellLibrary& library, const Stimulus& stimulus,
                            const std::string& origin, Progress& progress) {
    GateSimulator simulator(netlist, library, origin);
    std::uint64_t checked = 0;
    for (std::size_t cycle = 0; cycle < stimulus.cycles.size(); ++cycle) {
        if (cycle == stimulus.first_measured) simulator.start_measuring();
        simulator.run_cycle(stimulus.cycles[cycle].inputs);
        for (const auto& [port, value] : stimulus.cycles[cycle].expected) {
            if (const BigInt found = simulator.output(port); found != value) {
                throw InputError(
                    "{}: in cycle {} the gates give {} = {}, not {}; remove from the RTL what only a "
                    "simulator can do, such as delays or values that depend on x",
                    origin, cycle, printable(port), to_hex(found), to_hex(value));
            }
            ++checked;
        }
        if (stop_signal() != nullptr) throw Interrupted();
        progress.advance();
    }
    GateActivity activity = simulator.activity();
    activity.values_checked = checked;
    return activity;
}

}  // namespace isovp
