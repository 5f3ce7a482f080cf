// Yosys writes each module once. Flattening them here is many times faster than in Yosys.
#include <algorithm>
#include <unordered_map>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/synthesis/netlist.h"

namespace isovp {
namespace {

using BlifLine = std::vector<std::string_view>;

class BlifReader {
public:
    BlifReader(std::string_view text, const CellLibrary& library, const std::string& origin)
        : origin_(origin), clock_gate_(library.clock_gate) {
        for (const Cell& cell : library.cells) cells_[cell.name] = &cell;
        std::vector<BlifLine>* model = nullptr;
        for (const std::string_view line : split(text, "\n")) {
            BlifLine words = split(line, " ");
            if (words.size() < 2) continue;
            if (words[0] == ".model") model = &models_[words[1]];
            if (model != nullptr) model->push_back(std::move(words));
            if (top_ == nullptr) top_ = model;
        }
        if (top_ == nullptr) throw std::runtime_error("Yosys wrote no module");
    }

    Netlist flattened() {
        Scope scope;
        expand(*top_, scope);
        for (const BlifLine& line : *top_) {
            if (line[0] != ".inputs" && line[0] != ".outputs") continue;
            Netlist::Ports& ports = line[0] == ".inputs" ? netlist_.inputs : netlist_.outputs;
            for (auto bit = line.begin() + 1; bit != line.end(); ++bit) {
                const std::string_view name = bit->back() == ']' ? bit->substr(0, bit->rfind('[')) : *bit;
                ports[std::string(name)].push_back(net_named(*bit, scope));
            }
        }
        for (Net& net : netlist_.pins) net = representative(net);
        for (Netlist::Ports* ports : {&netlist_.inputs, &netlist_.outputs}) {
            for (auto& [name, nets] : *ports) {
                for (Net& net : nets) net = representative(net);
            }
        }
        netlist_.net_count = joined_to_.size();
        return std::move(netlist_);
    }

private:
    using Scope = std::unordered_map<std::string_view, Net>;

    void expand(const std::vector<BlifLine>& model, Scope& scope) {
        scope.insert({{"$false", Netlist::low}, {"$undef", Netlist::low}, {"$true", Netlist::high}});
        for (const BlifLine& line : model) {
            if (line[0] == ".conn") {
                if (line.size() != 3) throw std::runtime_error("Yosys wrote a connection without two nets");
                const Net from = representative(net_named(line[1], scope));
                const Net to = representative(net_named(line[2], scope));
                joined_to_[std::max(from, to)] = std::min(from, to);
            }
            if (line[0] == ".latch")
                throw InputError("{}: the design has a latch, which is not timed or priced; use a flip-flop",
                                 origin_);
            if (line[0] == ".names")
                throw std::runtime_error("Yosys left logic that is not in the library's cells");
            if (line[0] == ".cname") name_register(line[1]);
            if (line[0] != ".subckt") continue;
            Scope ports;
            for (auto pin = line.begin() + 2; pin != line.end(); ++pin) {
                const std::size_t equals = pin->find('=');
                ports[pin->substr(0, equals)] = net_named(pin->substr(equals + 1), scope);
            }
            instantiate(line[1], ports);
        }
    }

    /// Of the last instance. Yosys names a flip-flop after its output, and appends its type with a dollar
    /// sign.
    void name_register(std::string_view name) {
        if (netlist_.instances.empty() || netlist_.instances.back().cell->kind == Cell::Kind::gate) return;
        netlist_.register_names.try_emplace(netlist_.instances.back().first_pin,
                                            name.substr(0, name.find("$_DFF")));
    }

    void instantiate(std::string_view type, Scope& ports) {
        if (type == clock_gate_type) {
            netlist_.instances.push_back({&clock_gate_, netlist_.pins.size()});
            for (const char* port : {"enable", "clock", "gated"})
                netlist_.pins.push_back(net_named(port, ports));
            if (clock_gate_.outputs.size() > 1) netlist_.pins.push_back(net_named("unused", ports));
            return;
        }
        if (const auto model = models_.find(type); model != models_.end()) {
            if (++depth_ > models_.size())
                throw std::runtime_error("Yosys wrote a module that contains itself");
            expand(model->second, ports);
            --depth_;
            return;
        }
        const auto found = cells_.find(type);
        if (found == cells_.end()) {
            throw InputError(
                "{}: the design has a {}, which the library's gates and plain flip-flops cannot "
                "build; replace it with ordinary logic",
                origin_, in_quotes(type));
        }
        const Cell& cell = *found->second;
        netlist_.instances.push_back({&cell, netlist_.pins.size()});
        for (const Cell::Input& input : cell.inputs) netlist_.pins.push_back(net_named(input.name, ports));
        for (const Cell::Output& output : cell.outputs)
            netlist_.pins.push_back(net_named(output.name, ports));
    }

    Net net_named(std::string_view name, Scope& scope) {
        const auto [entry, is_new] = scope.emplace(name, joined_to_.size());
        if (is_new) joined_to_.push_back(entry->second);
        return entry->second;
    }

    /// Of all the nets that are connected to it.
    Net representative(Net net) {
        while (joined_to_[net] != net) net = joined_to_[net] = joined_to_[joined_to_[net]];
        return net;
    }

    const std::string& origin_;
    const Cell& clock_gate_;
    std::unordered_map<std::string_view, const Cell*> cells_;
    std::map<std::string_view, std::vector<BlifLine>> models_;
    const std::vector<BlifLine>* top_ = nullptr;
    std::size_t depth_ = 0;  ///< of the module that is being expanded
    std::vector<Net> joined_to_ = {Netlist::low, Netlist::high};
    Netlist netlist_;
};

}  // namespace

Netlist read_blif(std::string_view text, const CellLibrary& library, const std::string& clock,
                  const std::string& origin) {
    Netlist netlist = BlifReader(text, library, origin).flattened();
    netlist.clock = port_nets(netlist.inputs, clock, origin).front();
    const std::vector<bool> is_clock = netlist.clock_nets();
    for (const Netlist::Instance& instance : netlist.instances) {
        if (instance.cell->kind == Cell::Kind::gate || is_clock[netlist.input_of(instance, Cell::clock_pin)])
            continue;
        throw InputError(
            "{}: some flip-flops do not work on the rising edge of {}; use that one clock, with enables in "
            "place of gated clocks",
            origin, in_quotes(clock));
    }
    return netlist;
}

}  // namespace isovp
