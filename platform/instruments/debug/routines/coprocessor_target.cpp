#include "platform/instruments/debug/routines/coprocessor_target.h"

#include <filesystem>
#include <sstream>

#include "platform/compiler/rom_backend.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/views/rom/microword.h"
#include "platform/views/text_table.h"

namespace isovp {

using routines::Place;

CoprocessorTarget::CoprocessorTarget(RunView& run, DebugSpace space)
    : run_(run),
      coprocessor_(*run.coprocessor()),
      space_(space),
      slots_(run.job().soc.coprocessor.ram_slots),
      rom_symbols_(
          routines::build_rom_symbols(run.job().routines, run.job().rom_target(), *run.job().multiplier)),
      firmware_variables_(
          slot_variables(Symbols(run.job().firmware()), run.memory_map().slot_address(0), slots_)),
      holds_scalar_(slots_),
      follower_(coprocessor_) {
    for (const SlotVariable& variable : firmware_variables_) {
        unsigned slot = variable.slot;
        variable.type.for_each_slot(
            "", [&](const std::string& /*path*/, bool is_scalar) { holds_scalar_[slot++] = is_scalar; });
    }
    // The routine files of a project lie beside its image.
    const std::string folder = std::filesystem::path(run.job().firmware().name).parent_path();
    file_ = {"/isovp/coprocessor",
             symbol_file({run.cpu().architecture(), space_, coprocessor_.rom(), rom_symbols_,
                          firmware_variables_, folder.empty() ? "." : folder})};
}

std::uint64_t CoprocessorTarget::pc() const {
    return space_.code(follower_.address().value_or(idle_address(coprocessor_.rom())));
}

std::array<AddressRange, 3> CoprocessorTarget::views_of(unsigned slot) const {
    return {{{"", run_.memory_map().slot_address(slot), coprocessor_map::slot_stride},
             {"", space_.residue(slot), space_.value_bytes()},
             {"", space_.raw(slot), space_.value_bytes()}}};
}

std::vector<Word> CoprocessorTarget::slot_words(unsigned slot) const {
    std::vector<Word> words(coprocessor_.representation().words());
    const bool exists = slot < slots_ && run_.cpu().peek(run_.memory_map().slot_address(slot), words.data(),
                                                         words.size() * sizeof(Word));
    return exists ? words : std::vector<Word>();
}

BigInt CoprocessorTarget::value_of(const std::vector<Word>& words, bool as_integer) const {
    Element element{};
    std::copy(words.begin(), words.end(), element.begin());
    return as_integer ? from_words(element.data(), space_.value_bytes() / sizeof(Word))
                      : coprocessor_.representation().leave(element.data());
}

bool CoprocessorTarget::is_raw(std::uint64_t address, unsigned slot) const {
    return address >= space_.raw(0) || holds_scalar_[slot];
}

std::optional<std::pair<std::uint64_t, Bytes>> CoprocessorTarget::item_at(std::uint64_t address) const {
    const unsigned size = space_.value_bytes();
    const auto item = [&](std::uint64_t start, const std::vector<Word>& words, bool as_integer) {
        const Element value = to_element(value_of(words, as_integer));
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(value.data());
        return std::pair(start, Bytes(bytes, bytes + size));
    };
    // GDB reads code to see how long an instruction is.
    if (address < space_.controller(0)) return std::pair(address, Bytes(DebugSpace::word_bytes));
    if (address < space_.controller(DebugSpace::controller_fields)) {
        std::vector<std::uint32_t> fields(follower_.registers().begin(), follower_.registers().end());
        fields.insert(fields.end(), {follower_.address().value_or(-1), follower_.command()});
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(fields.data());
        return std::pair(space_.controller(0), Bytes(bytes, bytes + fields.size() * sizeof fields[0]));
    }
    if (const std::uint64_t first = space_.history(0, false, false); address >= first) {
        const std::uint64_t number = (address - first) / size;
        if (number / 4 >= follower_.changes().size()) return std::nullopt;
        const ControllerFollower::Change& change = follower_.changes()[number / 4];
        return item(first + number * size, (number & 2) != 0 ? change.result : change.replaced,
                    (number & 1) != 0);
    }
    const std::uint64_t first = address >= space_.raw(0) ? space_.raw(0) : space_.residue(0);
    const std::uint64_t slot = (address - first) / size;
    if (slot >= slots_) return std::nullopt;
    return item(first + slot * size, slot_words(slot), is_raw(address, slot));
}

Bytes CoprocessorTarget::read(std::uint64_t address, std::size_t size) const {
    Bytes bytes;
    while (bytes.size() < size && space_.contains(address + bytes.size())) {
        const auto item = item_at(address + bytes.size());
        if (!item) break;
        bytes.insert(bytes.end(), item->second.begin() + (address + bytes.size() - item->first),
                     item->second.end());
    }
    bytes.resize(std::min(bytes.size(), size));
    return bytes;
}

// Only whole slots can be written, and a residue must be below p.
bool CoprocessorTarget::write(std::uint64_t address, const Bytes& bytes) {
    const unsigned size = space_.value_bytes();
    const std::uint64_t offset = address - (address >= space_.raw(0) ? space_.raw(0) : space_.residue(0));
    if (offset % size != 0 || bytes.size() % size != 0 || offset / size + bytes.size() / size > slots_)
        return false;
    const Representation& form = coprocessor_.representation();
    for (std::size_t done = 0; done < bytes.size(); done += size) {
        const unsigned slot = (offset + done) / size;
        Element element{};
        std::memcpy(element.data(), &bytes[done], size);
        if (!is_raw(address, slot)) {
            const BigInt residue = from_words(element.data(), size / sizeof(Word));
            if (residue >= form.prime()) return false;
            form.enter(element.data(), residue);
        }
        if (!run_.cpu().poke(run_.memory_map().slot_address(slot), element.data(),
                             form.words() * sizeof(Word)))
            return false;
    }
    return true;
}

std::string CoprocessorTarget::source_text(SourceLine line) const {
    const std::string& name = rom_symbols_.files[line.file];
    std::string text;
    for (const auto& file : run_.job().routines.files) {
        if (file->name != name) continue;
        std::istringstream lines(file->text);
        for (unsigned i = 0; i < line.line; ++i) std::getline(lines, text);
    }
    return fmt::format("{}:{}: {}", printable(name), line.line, printable(trimmed(text)));
}

std::string CoprocessorTarget::controller_text() const {
    const std::optional<std::uint32_t> address = follower_.address();
    if (!address) return "the controller runs no command\n";
    const MicroOp op = word_at(coprocessor_.rom(), *address);
    TextTable table("ll");
    table.add({"command", coprocessor_.rom().commands[follower_.command()].name});
    table.add({"cycle", with_commas(follower_.cycle())});
    table.add({"next", fmt::format("{:06x}  {} {}", *address, name_of(op.opcode), operands_text(op))});
    if (*address < rom_symbols_.words.size() && rom_symbols_.words[*address].call)
        table.add({"source", source_text(rom_symbols_.words[*address].line)});
    for (unsigned i = 1; i < register_count; ++i) {
        if (const auto value = static_cast<std::int32_t>(follower_.registers()[i]))
            table.add({fmt::format("r{}", i), std::to_string(value)});
    }
    return table.text() + "the other registers are 0\n";
}

std::vector<std::vector<CoprocessorTarget::Leaf>> CoprocessorTarget::scopes() const {
    std::vector<std::vector<Leaf>> all;
    const std::uint32_t address = follower_.address().value_or(rom_symbols_.words.size());
    auto call = address < rom_symbols_.words.size() ? rom_symbols_.words[address].call : std::nullopt;
    for (; call; call = rom_symbols_.calls[*call].caller) {
        std::vector<Leaf>& leaves = all.emplace_back();
        for (const routines::RomSymbols::Variable& variable : rom_symbols_.calls[*call].variables) {
            for (const routines::RomSymbols::Span& span : variable.spans) {
                if (address < span.first || address >= span.end) continue;
                auto place = span.places.begin();
                variable.type.for_each_slot(variable.name, [&](const std::string& path, bool is_scalar) {
                    leaves.push_back({path, *place++, is_scalar});
                });
            }
        }
    }
    std::vector<Leaf>& leaves = all.emplace_back();
    for (const SlotVariable& variable : firmware_variables_) {
        auto slot = static_cast<std::int32_t>(variable.slot);
        variable.type.for_each_slot(variable.name, [&](const std::string& path, bool is_scalar) {
            leaves.push_back({path, {Place::Kind::slot, 0, slot++}, is_scalar, /*in_firmware=*/true});
        });
    }
    return all;
}

std::string CoprocessorTarget::leaf_text(const Leaf& leaf) const {
    const Place& place = leaf.place;
    if (place.kind == Place::Kind::nowhere) return leaf.path + " is not computed yet, or is not kept\n";
    if (place.kind != Place::Kind::slot) {
        const ControllerFollower::Change& change = follower_.changes()[place.number];
        const BigInt value =
            value_of(place.kind == Place::Kind::result_of ? change.result : change.replaced, leaf.is_scalar);
        return fmt::format("{} = {} (its slot has been reused)\n", leaf.path, to_hex(value));
    }
    const unsigned slot = follower_.registers()[place.base] + place.number;
    const CommandEntry* writer = leaf.in_firmware ? coprocessor_.queue().unfinished_writer(slot) : nullptr;
    return fmt::format(
        "{}: slot {} = {}{}\n", leaf.path, slot, to_hex(value_of(slot_words(slot), leaf.is_scalar)),
        writer == nullptr ? "" : fmt::format(" (the unfinished command {} writes it)", writer->name));
}

std::string CoprocessorTarget::variable_text(const std::string& path) const {
    std::string text;
    for (const std::vector<Leaf>& scope : scopes()) {
        for (const Leaf& leaf : scope) {
            if (leaf.path == path || starts_with(leaf.path, path + ".") || starts_with(leaf.path, path + "["))
                text += leaf_text(leaf);
        }
        if (!text.empty()) break;
    }
    return text;
}

std::vector<std::string> CoprocessorTarget::variable_names() const {
    std::set<std::string> names;
    for (const std::vector<Leaf>& scope : scopes()) {
        for (const Leaf& leaf : scope) names.insert(leaf.path.substr(0, leaf.path.find_first_of(".[")));
    }
    return {names.begin(), names.end()};
}

}  // namespace isovp
