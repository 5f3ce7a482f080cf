#include "platform/instruments/debug/soc_target.h"

#include <cstring>
#include <filesystem>
#include <sstream>

#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"
#include "platform/host/text/text.h"
#include "platform/instruments/debug/routines/symbol_file.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

const char* const monitor_help =
    "monitor time        the simulated time\n"
    "monitor energy      the energy so far, by module\n"
    "monitor queue       the coprocessor's unfinished commands\n"
    "monitor controller  its next micro-operation, that operation's source line, and its registers\n"
    "monitor slot N      an element as a plain residue; N is its slot, its address or a variable\n"
    "monitor reset       resets the SoC, loads the image again, and halts at its entry point\n";

}  // namespace

SocTarget::SocTarget(RunView& run) : run_(run), core_(run.cpu().core()), slots_(SlotView::find(run)) {
    if (!slots_) return;
    if (run.coprocessor() != nullptr) coprocessor_ = std::make_unique<CoprocessorTarget>(run, *slots_);
    // The routine files of a project lie beside its image.
    const std::string folder = std::filesystem::path(run.job().firmware().name).parent_path();
    const routines::RomSymbols no_symbols;
    symbol_file_ = {"/isovp/coprocessor",
                    isovp::symbol_file({architecture(), slots_->space(),
                                        coprocessor_ ? &run.coprocessor()->rom() : nullptr,
                                        coprocessor_ ? coprocessor_->symbols() : no_symbols,
                                        slots_->variables(), folder.empty() ? "." : folder})};
}

// A write that fails may have been done in part. But one of which nothing was done must not end a replay.
bool SocTarget::make(const Write& write, const Bytes& bytes) {
    const Bytes before = read_memory(write.place, bytes.size());
    const bool done = apply(write, bytes);
    if (done || read_memory(write.place, bytes.size()) != before)
        on_write(std::string(reinterpret_cast<const char*>(&write), sizeof write)
                     .append(bytes.begin(), bytes.end()));
    return done;
}

void SocTarget::repeat(std::string_view write) {
    Write head{};
    std::memcpy(&head, write.data(), sizeof head);
    apply(head, {write.begin() + sizeof head, write.end()});
}

bool SocTarget::apply(const Write& write, const Bytes& bytes) {
    if (write.kind == Write::Kind::to_register) return core_.write_register(write.place, write.value);
    if (write.kind == Write::Kind::to_memory) return store(write.place, bytes);
    run_.reset();
    return true;
}

void SocTarget::jump(std::uint64_t pc) {
    make({Write::Kind::to_register, architecture().register_of(RegisterInfo::Role::pc).number, pc});
}

std::optional<std::uint64_t> SocTarget::read_register(unsigned number) {
    const std::vector<RegisterInfo>& table = architecture().registers;
    const auto info =
        std::find_if(table.begin(), table.end(), [=](const RegisterInfo& r) { return r.number == number; });
    // The coprocessor cannot be asked for its interrupt while it is in the middle of an operation.
    if (inside_coprocessor && info != table.end() && info->polls_interrupts) return std::nullopt;
    const std::optional<std::uint64_t> own = core_.inspect_register(number);
    if (!own || info == table.end()) return own;
    if (info->role == RegisterInfo::Role::pc)
        return (selected_ == Thread::cpu ? *own : coprocessor_->pc()) +
               (pc_excess.first == selected_ ? pc_excess.second : 0);
    // The coprocessor's thread borrows the CPU's set of registers, of which GDB needs the status.
    if (selected_ == Thread::cpu || !info->dwarf_number) return own;
    return info->role == RegisterInfo::Role::stack_pointer ? slots_->space().code(0) : 0;
}

bool SocTarget::write_register(unsigned number, std::uint64_t value) {
    if (read_register(number) == value) return true;
    return !frozen && selected_ == Thread::cpu && make({Write::Kind::to_register, number, value});
}

bool SocTarget::is_operand(std::uint64_t address) const {
    return run_.coprocessor() != nullptr &&
           address - run_.memory_map().slot_address(0) <
               run_.job().soc.coprocessor.ram_slots * coprocessor_map::slot_stride;
}

// A C variable takes up its slots' whole stride. The bytes that do not exist read as 0.
Bytes SocTarget::read_operands(std::uint64_t address, std::size_t size) {
    Bytes bytes;
    for (std::uint64_t next = address; bytes.size() < size && is_operand(next);
         next = address + bytes.size()) {
        const std::uint64_t offset = next % coprocessor_map::slot_stride;
        Bytes slot(coprocessor_map::slot_stride);
        run_.cpu().peek(next - offset, slot.data(),
                        run_.coprocessor()->representation().words() * sizeof(Word));
        bytes.insert(bytes.end(), slot.begin() + offset, slot.end());
    }
    bytes.resize(std::min(bytes.size(), size));
    return bytes;
}

Bytes SocTarget::read_debug_space(std::uint64_t address, std::size_t size) const {
    Bytes bytes;
    for (std::uint64_t next = address; bytes.size() < size && slots_->space().contains(next);
         next = address + bytes.size()) {
        const auto item = slots_->slot_at(next) ? slots_->item_at(next)
                          : coprocessor_        ? coprocessor_->item_at(next)
                                                : std::nullopt;
        if (!item) break;
        bytes.insert(bytes.end(), item->second.begin() + (next - item->first), item->second.end());
    }
    bytes.resize(std::min(bytes.size(), size));
    return bytes;
}

// A device takes only accesses of its registers' width.
Bytes SocTarget::read_memory(std::uint64_t address, std::size_t size) {
    if (slots_ && slots_->space().contains(address)) return read_debug_space(address, size);
    if (is_operand(address)) return read_operands(address, size);
    if (inside_coprocessor && !run_.cpu().in_memory(address)) return {};
    Bytes bytes(size);
    if (size == 0 || run_.cpu().peek(address, bytes.data(), size)) return bytes;
    std::size_t done = 0;
    const auto take = [&](unsigned part) {
        const bool read = part <= size - done && run_.cpu().peek(address + done, &bytes[done], part);
        if (read) done += part;
        return read;
    };
    while (take(4) || take(1)) {
    }
    bytes.resize(done);
    return bytes;
}

bool SocTarget::write_memory(std::uint64_t address, const Bytes& bytes) {
    const bool may_write = !frozen || (inside_coprocessor && slots_->space().contains(address));
    return may_write && make({Write::Kind::to_memory, address}, bytes);
}

// A write that a device does not take as a whole goes to its registers one by one.
bool SocTarget::store(std::uint64_t address, const Bytes& bytes) {
    if (slots_ && slots_->space().contains(address)) return slots_->write(address, bytes);
    std::size_t done = 0;
    const auto put = [&](std::size_t part) {
        const bool written =
            part <= bytes.size() - done && run_.cpu().poke(address + done, &bytes[done], part);
        if (written) done += part;
        return written;
    };
    while (done < bytes.size() && (put(bytes.size()) || put(1) || put(4))) {
    }
    if (done != 0) core_.memory_changed(address, done);
    return done == bytes.size();
}

std::string SocTarget::monitor(const std::string& command) {
    std::istringstream words(command);
    std::string name;
    std::string argument;
    words >> name >> argument;
    name = lower_case(name);
    if (name == "time") {
        return fmt::format("{} simulated: {} cycles and {} instructions of the CPU\n",
                           with_prefix(to_seconds(run_.time()), "s"),
                           with_commas(run_.cpu().clock().cycle_at(run_.time())),
                           with_commas(core_.counters().instructions()));
    }
    if (name == "energy") return energy();
    if (name == "reset" || name == "system_reset") return reset(lower_case(argument));
    if (name == "halt") return "the CPU is halted\n";
    if (name.empty() || name == "help") return monitor_help;
    if (name == "slot") return slot(argument);
    if (name != "queue" && name != "controller")
        return fmt::format("unknown monitor command {}; these exist:\n{}", in_quotes(name), monitor_help);
    if (run_.coprocessor() == nullptr) return "this partition has no coprocessor\n";
    if (name == "controller")
        return coprocessor_ ? coprocessor_->controller_text()
                            : "the devices leave no addresses for the controller\n";
    return queue();
}

// The modes are OpenOCD's, which debuggers' front ends send. The CPU runs only when the debugger says so.
std::string SocTarget::reset(const std::string& mode) {
    if (!mode.empty() && mode != "halt" && mode != "init")
        return fmt::format("cannot reset in the mode {}; use 'monitor reset halt', and then 'continue'\n",
                           in_quotes(mode));
    if (run_ended || core_.halted()) return "cannot reset, since the run has ended; start isovp again\n";
    if (frozen)
        return "cannot reset while the CPU waits for the coprocessor; continue, or start isovp again\n";
    make({Write::Kind::reset});
    return fmt::format(
        "reset: halted at {:#x}, with {} loaded as at the start\n"
        "GDB shows the new registers after 'maintenance flush register-cache'\n",
        core_.pc(), run_.job().firmware().name);
}

std::string SocTarget::energy() {
    if (inside_coprocessor) return "the energy is known only at a stop of the CPU\n";
    const std::vector<ModuleEnergy> modules = run_.meter().energy(run_.time());
    TextTable table("lr");
    for (const ModuleEnergy& module : modules)
        table.add({module.module.name, with_prefix(module.total_j(), "J")});
    table.add({"total", with_prefix(total_j(modules), "J")});
    return table.text();
}

std::string SocTarget::queue() {
    const Dispatcher& dispatcher = run_.coprocessor()->queue();
    std::string text;
    for (const Dispatcher::Command& command : dispatcher.unfinished()) {
        const CommandEntry& entry = run_.coprocessor()->rom().commands[command.number];
        std::vector<std::string> arguments;
        for (std::size_t i = 0; i < entry.arguments.size(); ++i)
            arguments.push_back(
                fmt::format("{}{}", entry.arguments[i].slots != 0 ? "slot " : "", command.arguments[i]));
        text += fmt::format("{}({})\n", entry.name, joined(arguments));
    }
    if (dispatcher.fault() != Fault::none)
        text +=
            fmt::format("error: {}\n", fault_kinds[static_cast<unsigned>(dispatcher.fault())].description);
    return text.empty() ? "the queue is empty\n" : text;
}

std::string SocTarget::slot(const std::string& which) {
    if (!slots_)
        return run_.coprocessor() != nullptr
                   ? "the devices leave no addresses for the slots\n"
                   : "the image does not tell how it stores elements; build it with routines, and with -g\n";
    if (!which.empty() && std::isdigit(static_cast<unsigned char>(which[0])) == 0) {
        std::string text = coprocessor_ ? coprocessor_->variable_text(which) : "";
        if (text.empty()) text = slots_->variable_text(which);
        if (!text.empty()) return text;
        std::set<std::string> names;
        for (const SlotVariable& variable : slots_->variables()) names.insert(variable.name);
        for (const std::string& name :
             coprocessor_ ? coprocessor_->variable_names() : std::vector<std::string>())
            names.insert(name);
        if (!names.empty())
            return fmt::format("there is no slot {}; {}\n", in_quotes(which),
                               suggestion(which, {names.begin(), names.end()}));
    }
    const bool is_hex = starts_with(lower_case(which), "0x");
    if (const auto number = number_in<std::uint64_t>(which.substr(is_hex ? 2 : 0), is_hex ? 16 : 10)) {
        if (std::string text = slots_->number_text(*number); !text.empty()) return text;
    }
    return fmt::format(
        "there is no slot {}; give {}a variable's name or address\n", in_quotes(which),
        coprocessor_ ? fmt::format("a number below {}, or ", run_.job().soc.coprocessor.ram_slots) : "");
}

}  // namespace isovp
