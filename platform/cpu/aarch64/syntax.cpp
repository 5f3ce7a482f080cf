// Reads the syntax of an A64 operation, for its listing and for its operands.
#include <fmt/format.h>

#include <algorithm>

#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {
namespace {

using Numbers = Dataflow::Registers;

constexpr std::string_view size_letters = "bhsdq";
constexpr std::array<const char*, 8> extensions = {"uxtb", "uxth", "uxtw", "uxtx",
                                                   "sxtb", "sxth", "sxtw", "sxtx"};

/// A `$` has no kind.
struct Token {
    char sign;
    char kind;
    char field;

    bool is_general() const { return std::string_view("rsxwgp").find(kind) != std::string_view::npos; }
    bool is_implicit() const { return field >= 'A' && field <= 'Z'; }
    bool writes() const { return sign == '=' || sign == '+' || sign == '>'; }
    unsigned value(const Op& op) const { return op.*arm::field_named(field); }
};

template <class OnToken, class OnText>
void read_syntax(std::string_view syntax, OnToken on_token, OnText on_text) {
    for (std::size_t i = 0; i < syntax.size(); ++i) {
        if (syntax[i] == '$') {
            on_token(Token{'$', 0, syntax[++i]});
        } else if (std::string_view("%=+<>").find(syntax[i]) != std::string_view::npos) {
            on_token(Token{syntax[i], syntax[i + 1], syntax[i + 2]});
            i += 2;
        } else {
            on_text(syntax[i]);
        }
    }
}

std::string general_name(unsigned number, bool wide) {
    if (number == sp) return wide ? "sp" : "wsp";
    return (wide ? "x" : "w") + (number > sp ? "zr" : std::to_string(number));
}

std::string vector_name(unsigned index, unsigned size, unsigned bytes, bool scalar) {
    if (scalar) return fmt::format("{}{}", size_letters[size], index);
    return fmt::format("v{}.{}{}", index, bytes >> size, size_letters[size]);
}

std::string register_text(const Token& token, const Op& op) {
    const unsigned number = token.value(op);
    const bool by_element = token.kind == 'e' || ((token.kind == 'm' || token.kind == 'M') && op.s != 0);
    if (by_element || token.kind == 'E')
        return fmt::format("v{}.{}[{}]", number, size_letters[op.z], by_element ? op.c : op.k);
    switch (token.kind) {
        case 'r':
        case 's': return general_name(number, op.q != 0);
        case 'x':
        case 'p': return general_name(number, true);
        case 'w': return general_name(number, false);
        case 'g': return general_name(number, op.z == 3);
        case 'f': return vector_name(number, op.z, 0, true);
        case 'F': return vector_name(number, op.k, 0, true);
        case 'l': return vector_name(number, op.z + 1, 16, op.t != 0);
        case 'L': return vector_name(number, op.z + 1, 8U << op.q, false);
        default: return vector_name(number, op.z, 8U << op.q, op.t != 0);
    }
}

std::string constant_text(std::uint64_t value) {
    return value < 256 ? fmt::format("#{}", value) : fmt::format("#{:#x}", value);
}

std::string address_text(const Op& op) {
    if (op.n == zero) return fmt::format("{:#x}", op.imm);
    const std::string base = general_name(op.n, true);
    const std::string offset = fmt::format("#{}", static_cast<std::int64_t>(op.imm));
    if (op.t == post_indexed)
        return fmt::format("[{}], {}", base, op.m == zero ? offset : general_name(op.m, true));
    if (op.m != zero)
        return fmt::format("[{}, {}, {} #{}]", base, general_name(op.m, op.u % 2 != 0),
                           op.u == 3 ? "lsl" : extensions[op.u], op.k);
    return fmt::format("[{}{}]{}", base, op.imm != 0 ? ", " + offset : "", op.t == pre_indexed ? "!" : "");
}

std::string part_text(char letter, const Op& op) {
    constexpr std::array<const char*, 4> shifts = {"lsl", "lsr", "asr", "ror"};
    const unsigned traits = op.operation->traits;
    switch (letter) {
        case 's': return op.s != 0 ? "s" : "";
        case 'u': return op.u != 0 ? "u" : "s";
        case '2': return op.q != 0 ? "2" : "";
        case 'B': return op.u != 0 ? "nz" : "z";
        case 'o':
            return general_name(op.m, op.q != 0) +
                   (op.k != 0 ? fmt::format(", {} #{}", shifts[op.t], op.k) : "");
        case 'X': return fmt::format("{}, {} #{}", general_name(op.m, op.t % 4 == 3), extensions[op.t], op.k);
        case 'M': return address_text(op);
        case 'i': return constant_text(op.imm);
        case 'j': return fmt::format("{:#x}", op.imm);
        case 'k': return constant_text(op.k);
        case 'a': return constant_text(op.a);
        case 'c': return std::string(arm::condition_names[op.c]);
        case 'T': return fmt::format("{{v{}.16b-v{}.16b}}", op.n, (op.n + op.k) % 32);
        case 'L':
            return fmt::format("{}{} {{{}{}}}{}", op.s, (traits & repeats) != 0 ? "r" : "",
                               vector_name(op.d, op.z, 8U << op.q, false),
                               op.k > 1 ? fmt::format("-v{}", (op.d + op.k - 1) % 32) : "",
                               (traits & one_lane) != 0 ? fmt::format("[{}]", op.c) : "");
        default: {
            const std::string_view name = system_register_name(bits(op.word, 20, 5));
            if (!name.empty()) return std::string(name);
            return fmt::format("s{}_{}_c{}_c{}_{}", bits(op.word, 20, 19), bits(op.word, 18, 16),
                               bits(op.word, 15, 12), bits(op.word, 11, 8), bits(op.word, 7, 5));
        }
    }
}

RegisterNumber half_of(unsigned index, unsigned half) { return v0 + 2 * (index % 32) + half; }

Numbers general(unsigned number) {
    return number > sp ? Numbers() : Numbers{static_cast<RegisterNumber>(number)};
}

/// A vector's destination has both halves, since a write clears what it does not set.
Numbers numbers_of(const Token& token, const Op& op, bool as_source) {
    if (token.field == 'C') return {arm::carry_flag};
    if (token.field == 'F') return {arm::nz_flags, arm::carry_flag, arm::overflow_flag};
    if (token.is_implicit()) return general(token.field == 'R' ? unsigned{lr} : 0);
    const unsigned index = token.value(op);
    if (token.is_general()) return general(index);
    const bool by_element = token.kind == 'e' || ((token.kind == 'm' || token.kind == 'M') && op.s != 0);
    if (by_element || token.kind == 'E') return {half_of(index, ((by_element ? op.c : op.k) << op.z) / 8)};
    if (token.kind == 'h' || token.kind == 'M' || (token.kind == 'o' && op.q != 0))
        return {half_of(index, op.q)};
    const bool whole = !as_source || (token.kind == 'l' ? op.t == 0 : token.kind != 'f' && op.q != 0);
    return whole ? Numbers{half_of(index, 0), half_of(index, 1)} : Numbers{half_of(index, 0)};
}

void append(Numbers& to, const Numbers& more) { to.insert(to.end(), more.begin(), more.end()); }

void add_part(Dataflow& flow, RegisterNumber number, unsigned size, bool merges = false) {
    flow.parts.push_back(
        {number, flow.parts.empty() ? 0 : flow.parts.back().offset + flow.parts.back().size, size, merges});
}

void add_transferred(const Token& token, const Op& op, Dataflow& flow) {
    const unsigned index = token.value(op);
    if (token.is_general())
        return add_part(flow, index > sp ? no_register : static_cast<RegisterNumber>(index), 1U << op.z);
    add_part(flow, half_of(index, 0), std::min(8U, 1U << op.z));
    if (op.z == 4) add_part(flow, half_of(index, 1), 8);
    if (op.z != 4 && token.writes()) flow.destinations.push_back(half_of(index, 1));
}

void add_list(const Op& op, Dataflow& flow) {
    const unsigned traits = op.operation->traits;
    flow.fills = op.z != 3;
    for_each_element(op, [&](unsigned index, unsigned lane) {
        const unsigned byte = lane << op.z;
        const bool starts_half = byte % 8 == 0 && (traits & one_lane) == 0;
        add_part(flow, half_of(index, byte / 8), 1U << op.z,
                 op.z != 3 && (!starts_half || op.kind == K::store));
        if ((traits & repeats) != 0 && op.q != 0)
            flow.parts.push_back({half_of(index, 1), flow.parts.back().offset, 1U << op.z});
    });
    for (unsigned i = 0; i < op.k && op.kind != K::store && op.q == 0 && (traits & one_lane) == 0; ++i)
        flow.destinations.push_back(half_of(op.d + i, 1));
}

void add_operands_of_part(char letter, const Op& op, Dataflow& flow) {
    if (letter == 's' && op.s != 0) append(flow.destinations, numbers_of({'=', 'F', 'F'}, op, false));
    if (letter == 'o' || letter == 'X') append(flow.sources, general(op.m));
    if (letter == 'o' && op.k != 0) flow.copies = false;
    if (letter == 'c') arm::add_flags_of(op.c, flow.sources);
    if (letter == 'L') add_list(op, flow);
    for (unsigned i = 0; letter == 'T' && i <= op.k; ++i)
        append(flow.sources, {half_of(op.n + i, 0), half_of(op.n + i, 1)});
    if (letter != 'M') return;
    append(flow.addressing, general(op.n));
    append(flow.addressing, general(op.m));
    if (op.t != offset_only) flow.written_back = op.n;
}

}  // namespace

void resolve_registers(Op& op) {
    read_syntax(
        op.operation->syntax,
        [&](const Token& token) {
            if (token.sign == '$') {
                const bool has_second = token.field == 'o' || token.field == 'X' || token.field == 'M';
                if (has_second && op.m == 31) op.m = zero;
            } else if (!token.is_implicit() && token.is_general() && token.kind != 's' && token.kind != 'p' &&
                       token.value(op) == 31) {
                op.*arm::field_named(token.field) = token.writes() ? sink : zero;
            }
        },
        [](char /*letter*/) {});
}

std::string disassemble(const Op& op) {
    std::string text;
    read_syntax(
        op.operation->syntax.substr(0, op.operation->syntax.find(';')),
        [&](const Token& token) {
            text += token.sign == '$' ? part_text(token.field, op) : register_text(token, op);
        },
        [&](char letter) { text += letter; });
    return text;
}

Dataflow dataflow_of(const Op& op) {
    Dataflow flow;
    flow.copies = (op.operation->traits & copies) != 0;
    flow.fills = (op.operation->traits & signed_load) != 0;
    read_syntax(
        op.operation->syntax,
        [&](const Token& token) {
            if (token.sign == '$') return add_operands_of_part(token.field, op, flow);
            if (token.sign == '<' || token.sign == '>') return add_transferred(token, op, flow);
            if (token.sign != '=') append(flow.sources, numbers_of(token, op, true));
            if (token.writes()) append(flow.destinations, numbers_of(token, op, false));
        },
        [](char /*letter*/) {});
    if (op.kind == K::divide || (op.operation->traits & long_division) != 0) flow.timing = flow.sources;
    if (op.kind == K::branch || op.kind == K::jump) flow.steering = std::exchange(flow.sources, {});
    return flow;
}

bool uses_vector_registers(const Dataflow& flow) {
    const auto is_vector = [](RegisterNumber number) { return number >= v0 && number < fpsr; };
    return std::any_of(flow.sources.begin(), flow.sources.end(), is_vector) ||
           std::any_of(flow.destinations.begin(), flow.destinations.end(), is_vector) ||
           (!flow.parts.empty() && is_vector(flow.parts.front().number));
}

}  // namespace isovp::aarch64
