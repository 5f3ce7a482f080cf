#include "platform/compiler/language/lexer.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "platform/host/text/text.h"

namespace isovp::routines {
namespace {

constexpr std::array<std::string_view, 19> keywords = {
    "const",  "else",    "export",  "for",  "if",   "in",   "inout",  "let",   "out", "record",
    "return", "reverse", "routine", "step", "task", "type", "unroll", "while", "xor"};

// Longer symbols come before their prefixes, and otherwise frequent ones first.
constexpr std::array<std::string_view, 29> symbols = {
    ",", "(",  ")",  "==", "=",  "..", ".", ":", "[", "]", "{", "}", "+", "*", "->",
    "-", "<<", ">>", "<=", ">=", "!=", ";", "/", "%", "^", "&", "|", "<", ">"};

bool in_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool ends_line(char c) { return c == '\n' || c == '\r'; }

Token word(std::string_view rest, const Location& where) {
    const std::string_view text =
        rest.substr(0, std::find_if_not(rest.begin(), rest.end(), in_word) - rest.begin());
    if (std::isdigit(static_cast<unsigned char>(text[0])) != 0) return {Token::Kind::number, text, where};
    const bool reserved = std::any_of(keywords.begin(), keywords.end(), [&](std::string_view keyword) {
        return keyword[0] == text[0] && keyword == text;
    });
    return {reserved ? Token::Kind::keyword : Token::Kind::name, text, where};
}

Token symbol(std::string_view rest, const Location& where) {
    for (const std::string_view text : symbols) {
        if (text[0] == rest[0] && starts_with(rest, text)) return {Token::Kind::symbol, text, where};
    }
    const auto byte = static_cast<unsigned char>(rest[0]);
    if (std::isprint(byte) != 0) fail(where, "'{}' means nothing here; a comment starts with #", rest[0]);
    fail(where, "the byte 0x{:02x} is not plain ASCII; retype the character, and save the file as UTF-8",
         byte);
}

}  // namespace

std::vector<Token> tokenize(const SourceFile& file) {
    Location where{&file};
    if (file.text.size() > max_source_bytes) fail(where, "a routine file may have at most 1 MiB; split it");
    std::string_view rest = file.text;
    if (starts_with(rest, "\xEF\xBB\xBF")) rest.remove_prefix(3);

    std::vector<Token> tokens;
    tokens.reserve(rest.size() / 2);
    int open_brackets = 0;
    while (!rest.empty()) {
        std::size_t length = 1;
        if (ends_line(rest[0])) {
            if (open_brackets <= 0) tokens.push_back({Token::Kind::line_end, "", where});
            rest.remove_prefix(starts_with(rest, "\r\n") ? 2 : 1);
            where = {&file, where.line + 1, 1};
            continue;
        }
        if (rest[0] == '#') {
            length = std::find_if(rest.begin(), rest.end(), ends_line) - rest.begin();
        } else if (rest[0] != ' ' && rest[0] != '\t') {
            tokens.push_back(in_word(rest[0]) ? word(rest, where) : symbol(rest, where));
            length = tokens.back().text.size();
            if (rest[0] == '(' || rest[0] == '[') ++open_brackets;
            if (rest[0] == ')' || rest[0] == ']') --open_brackets;
        }
        rest.remove_prefix(length);
        where.column += length;
    }
    tokens.push_back({Token::Kind::file_end, "", where});
    return tokens;
}

}  // namespace isovp::routines
