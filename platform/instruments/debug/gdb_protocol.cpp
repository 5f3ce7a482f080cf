#include "platform/instruments/debug/gdb_protocol.h"

#include <fmt/format.h>

#include <charconv>
#include <cstring>

#include "platform/host/text/text.h"
#include "platform/instruments/debug/gdb_packets.h"
#include "platform/instruments/debug/target_description.h"

namespace isovp {
namespace {

const char* const error = "E01";
const char* const unsupported = "";
constexpr std::size_t max_transfer = max_packet_bytes / 2 - 16;

std::string ok_if(bool done) { return done ? "OK" : error; }
GdbProtocol::Answer reply(std::string packet) { return {{std::move(packet)}}; }

std::string stop_reply(const Stop& stop) {
    std::string text = fmt::format("T{:02x}thread:{};", stop.signal, static_cast<unsigned>(stop.thread));
    if (stop.watch) {
        const WatchKind kind = stop.watch->kind;
        text += fmt::format("{}watch:{:x};",
                            kind == WatchKind::write  ? ""
                            : kind == WatchKind::read ? "r"
                                                      : "a",
                            stop.watch->address);
    }
    return stop.has_no_past ? text + "replaylog:begin;" : text;
}

/// The answer to a request for a part of a document.
std::string part_of(const std::string& text, std::uint64_t offset, std::uint64_t length) {
    offset = std::min<std::uint64_t>(offset, text.size());
    const std::string part = text.substr(offset, std::min<std::uint64_t>(length, max_transfer));
    return (offset + part.size() < text.size() ? "m" : "l") + part;
}

struct RegisterPart {
    std::uint64_t number;
    std::size_t size;
};

/// The numbers under which the core has what GDB takes for one register.
std::vector<RegisterPart> parts_of(const Architecture& architecture, std::uint64_t number) {
    unsigned bits = architecture.register_bits;
    for (const RegisterInfo& info : architecture.registers) {
        if (info.number == number && info.bits != 0) bits = info.bits;
    }
    std::vector<RegisterPart> parts;
    for (unsigned done = 0; done < bits; done += architecture.register_bits)
        parts.push_back({number++, std::min(bits, architecture.register_bits) / 8});
    return parts;
}

}  // namespace

/// Hex numbers with one character between them, and whatever follows those.
class GdbProtocol::Fields {
public:
    explicit Fields(std::string_view text) : rest(text) {}

    std::uint64_t number() {
        std::uint64_t value = 0;
        const auto [end, failure] = std::from_chars(rest.data(), rest.data() + rest.size(), value, 16);
        valid = valid && failure == std::errc();
        rest.remove_prefix(std::min<std::size_t>(end - rest.data() + 1, rest.size()));
        return value;
    }

    std::string_view rest;
    bool valid = true;
};

GdbProtocol::Answer GdbProtocol::handle(std::string_view packet) {
    if (packet.empty()) return reply(unsupported);
    Fields fields(packet.substr(1));
    switch (packet[0]) {
        case '?': return reply(stop_reply(session_.last_stop));
        case 'H': return reply(choose_thread(fields.rest));
        case 'T': return reply(ok_if(fields.number() != 2 || session_.shows_coprocessor));
        case 'g': return reply(all_registers());
        case 'G': return reply(ok_if(set_registers(general_registers(), fields.rest)));
        case 'p':
        case 'P': {
            const std::uint64_t number = fields.number();
            if (!fields.valid) return reply(error);
            return reply(packet[0] == 'p' ? one_register(number)
                                          : ok_if(set_registers({number}, fields.rest)));
        }
        case 'm':
        case 'M':
        case 'X': return reply(memory(packet[0], fields));
        case 'Z':
        case 'z': return reply(point(packet[0] == 'Z', fields));
        case 'c':
        case 'C':
        case 's':
        case 'S': return resume(packet[0], fields);
        case 'b': return reverse(fields.rest);
        case 'D': return {{"OK"}, Action::detach};
        case 'k': return {{}, Action::kill};
        default: return query(packet);
    }
}

void GdbProtocol::move(bool steps) {
    session_.motions = {Motion::run, Motion::run};
    if (steps) session_.motions[index_of(session_.stepped)] = Motion::step;
}

GdbProtocol::Answer GdbProtocol::reverse(std::string_view command) {
    if (command != "c" && command != "s") return reply(unsupported);
    move(command == "s");
    return {{}, Action::reverse};
}

// A signal to go on with means nothing on bare metal.
GdbProtocol::Answer GdbProtocol::resume(char command, Fields fields) {
    if (command == 'C' || command == 'S') fields.number();
    if (!fields.rest.empty()) {
        const std::uint64_t pc = fields.number();
        if (!fields.valid ||
            !target_.write_register(target_.architecture().register_of(RegisterInfo::Role::pc).number, pc))
            return reply(error);
    }
    move(command == 's' || command == 'S');
    return {{}, Action::resume};
}

// The actions are such as "s:2;c". Each thread takes the first that names it, or that names none.
GdbProtocol::Answer GdbProtocol::resume_each(std::string_view actions) {
    std::array<Motion, 2> motions = {Motion::none, Motion::none};
    while (!actions.empty()) {
        const std::string_view action = actions.substr(0, actions.find(';'));
        actions.remove_prefix(std::min(action.size() + 1, actions.size()));
        if (action.find_first_of("cCsS") != 0) return reply(error);
        const std::size_t colon = action.find(':');
        const std::uint64_t thread =
            colon == std::string_view::npos ? 0 : Fields(action.substr(colon + 1)).number();
        for (std::size_t i = 0; i < motions.size(); ++i) {
            if (motions[i] != Motion::none || (thread != 0 && thread != i + 1)) continue;
            // A step for all threads is one of the thread that has stopped.
            const bool steps = (action[0] == 's' || action[0] == 'S') &&
                               (thread != 0 || i + 1 == static_cast<unsigned>(session_.last_stop.thread));
            motions[i] = steps ? Motion::step : Motion::run;
        }
    }
    if (motions[0] == Motion::none && (motions[1] == Motion::none || !session_.shows_coprocessor))
        return reply(error);
    session_.motions = motions;
    return {{}, Action::resume};
}

// The numbers 0 and -1 stand for any thread and for all.
std::string GdbProtocol::choose_thread(std::string_view text) {
    const std::uint64_t number = text.empty() ? 0 : Fields(text.substr(1)).number();
    if (number > (session_.shows_coprocessor ? 2U : 1U)) return error;
    const Thread thread = number == 0 ? session_.last_stop.thread : static_cast<Thread>(number);
    if (starts_with(text, "c")) {
        session_.stepped = thread;
    } else {
        target_.select(thread);
    }
    return "OK";
}

std::string GdbProtocol::library_list(Fields fields) const {
    const SymbolFile* file = target_.symbol_file();
    if (file == nullptr) return unsupported;
    const std::uint64_t offset = fields.number();
    const std::uint64_t length = fields.number();
    const std::string list = fmt::format(
        R"(<library-list><library name="{}"><section address="0"/></library></library-list>)", file->path);
    return fields.valid ? part_of(list, offset, length) : error;
}

// The symbol file is the only one, and it is always open.
std::string GdbProtocol::file_request(std::string_view request) const {
    const SymbolFile* file = target_.symbol_file();
    if (file == nullptr) return unsupported;
    const std::size_t colon = std::min(request.find(':'), request.size());
    const std::string_view name = request.substr(0, colon);
    Fields fields(request.substr(std::min(colon + 1, request.size())));
    const auto with_data = [](const std::string& data) { return fmt::format("F{:x};", data.size()) + data; };
    if (name == "open") {
        const bool known = starts_with(fields.rest, hex_of({file->path.begin(), file->path.end()}) + ",0,");
        return known ? "F1" : "F-1,2";  // 2 is ENOENT
    }
    if (name == "close" || name == "setfs") return "F0";
    if (name == "fstat") {
        // GDB's struct stat, of which it needs only the size. That has 8 bytes, and is big-endian.
        constexpr std::size_t stat_bytes = 64;
        constexpr std::size_t last_size_byte = 35;
        std::string stat(stat_bytes, '\0');
        for (unsigned i = 0; i < 8; ++i)
            stat[last_size_byte - i] = static_cast<char>(file->bytes.size() >> 8 * i);
        return with_data(stat);
    }
    if (name != "pread") return unsupported;
    fields.number();
    const std::uint64_t length = std::min<std::uint64_t>(fields.number(), max_transfer);
    const std::uint64_t offset = std::min<std::uint64_t>(fields.number(), file->bytes.size());
    return fields.valid ? with_data(file->bytes.substr(offset, length)) : "F-1,16";  // 0x16 is EINVAL
}

std::string GdbProtocol::one_register(std::uint64_t number) {
    if (number >= no_register) return error;
    std::string digits;
    for (const auto& [part, size] : parts_of(target_.architecture(), number)) {
        const std::optional<std::uint64_t> value = target_.read_register(part);
        if (!value) return error;
        Bytes bytes(size);
        std::memcpy(bytes.data(), &*value, size);
        digits += hex_of(bytes);
    }
    return digits;
}

std::vector<std::uint64_t> GdbProtocol::general_registers() const {
    std::vector<std::uint64_t> numbers;
    for (const RegisterInfo& info : target_.architecture().registers) {
        if (info.general) numbers.push_back(info.number);
    }
    return numbers;
}

std::string GdbProtocol::all_registers() {
    std::string digits;
    for (const std::uint64_t number : general_registers()) digits += one_register(number);
    return digits;
}

bool GdbProtocol::set_registers(const std::vector<std::uint64_t>& numbers, std::string_view digits) {
    const std::optional<Bytes> bytes = bytes_of_hex(digits);
    std::vector<RegisterPart> parts;
    std::size_t total = 0;
    for (const std::uint64_t number : numbers) {
        for (const RegisterPart& part : parts_of(target_.architecture(), number))
            total += parts.emplace_back(part).size;
    }
    if (!bytes || bytes->size() != total || one_register(numbers[0]) == error) return false;
    const std::uint8_t* next = bytes->data();
    for (const auto& [part, size] : parts) {
        std::uint64_t value = 0;
        std::memcpy(&value, next, size);
        next += size;
        if (!target_.write_register(part, value)) return false;
    }
    return true;
}

std::string GdbProtocol::memory(char command, Fields fields) {
    const std::uint64_t address = fields.number();
    const std::uint64_t size = fields.number();
    if (!fields.valid) return error;
    if (command == 'm') {
        const Bytes bytes = target_.read_memory(address, std::min<std::uint64_t>(size, max_transfer));
        return bytes.empty() ? error : hex_of(bytes);
    }
    const std::optional<Bytes> bytes =
        command == 'X' ? Bytes(fields.rest.begin(), fields.rest.end()) : bytes_of_hex(fields.rest);
    return ok_if(bytes && bytes->size() == size && (size == 0 || target_.write_memory(address, *bytes)));
}

std::string GdbProtocol::point(bool insert, Fields fields) {
    const std::uint64_t type = fields.number();
    const std::uint64_t address = fields.number();
    const std::uint64_t size = fields.number();
    if (!fields.valid) return error;
    if (type > static_cast<unsigned>(WatchKind::access)) return unsupported;
    const auto change = [insert](auto& points, const auto& item) {
        points.erase(std::remove(points.begin(), points.end(), item), points.end());
        if (points.size() == points.capacity()) return !insert;
        if (insert) points.push_back(item);
        return true;
    };
    if (type < static_cast<unsigned>(WatchKind::write)) return ok_if(change(session_.breakpoints, address));
    return ok_if(size != 0 && change(session_.watchpoints,
                                     GdbSession::Watch{static_cast<WatchKind>(type), address, size}));
}

std::string GdbProtocol::stop(const Stop& stop) {
    session_.last_stop = stop;
    target_.select(session_.stepped = stop.thread);
    return stop_reply(stop);
}

std::vector<std::string> GdbProtocol::console(const std::string& text) {
    constexpr std::size_t piece = 128;
    std::vector<std::string> packets;
    for (std::size_t at = 0; at < text.size(); at += piece)
        packets.push_back("O" +
                          hex_of({text.begin() + at, text.begin() + std::min(at + piece, text.size())}));
    return packets;
}

GdbProtocol::Answer GdbProtocol::query(std::string_view packet) {
    const auto follows = [&](std::string_view prefix) {
        const bool found = starts_with(packet, prefix);
        if (found) packet.remove_prefix(prefix.size());
        return found;
    };
    if (follows("qSupported"))
        return reply(
            fmt::format("PacketSize={:x};qXfer:features:read+;QStartNoAckMode+;vContSupported+;"
                        "ReverseContinue+;ReverseStep+{}",
                        max_packet_bytes, target_.symbol_file() != nullptr ? ";qXfer:libraries:read+" : ""));
    if (follows("qXfer:features:read:target.xml:")) {
        Fields fields(packet);
        const std::uint64_t offset = fields.number();
        const std::uint64_t length = fields.number();
        return reply(fields.valid ? part_of(target_description(target_), offset, length) : error);
    }
    if (follows("qXfer:libraries:read::")) return reply(library_list(Fields(packet)));
    if (follows("vFile:")) return reply(file_request(packet));
    if (packet == "qfThreadInfo") return reply(session_.shows_coprocessor ? "m1,2" : "m1");
    if (packet == "qC") return reply(fmt::format("QC{}", static_cast<unsigned>(session_.last_stop.thread)));
    if (follows("qThreadExtraInfo,")) {
        const std::string name = packet == "2" ? "coprocessor" : "CPU";
        return reply(hex_of({name.begin(), name.end()}));
    }
    if (follows("qRcmd,")) {
        const std::optional<Bytes> command = bytes_of_hex(packet);
        if (!command) return reply(error);
        Answer answer{console(target_.monitor({command->begin(), command->end()}))};
        answer.packets.emplace_back("OK");
        return answer;
    }
    if (follows("vCont;")) return resume_each(packet);
    if (follows("vKill")) return {{"OK"}, Action::kill};
    if (packet == "QStartNoAckMode") session_.acknowledges = false;
    for (const auto& [question, answer] : {std::pair("vCont?", "vCont;c;C;s;S"),
                                           {"QStartNoAckMode", "OK"},
                                           {"qAttached", "1"},
                                           {"qsThreadInfo", "l"}}) {
        if (packet == question) return reply(answer);
    }
    return reply(unsupported);
}

}  // namespace isovp
