#include "platform/compiler/language/token_stream.h"

#include "platform/host/text/printable.h"

namespace isovp::routines {

const Token& TokenStream::take() {
    const Token& token = peek();
    if (token.kind != Token::Kind::file_end) ++position_;
    return token;
}

void TokenStream::expect(std::string_view text) {
    if (!accept(text)) expected(in_quotes(text));
}

std::string TokenStream::name(std::string_view purpose) {
    if (!at(Token::Kind::name)) expected(purpose);
    return std::string(take().text);
}

void TokenStream::skip_line_ends() {
    while (at(Token::Kind::line_end)) take();
}

bool TokenStream::accept_after_line_ends(std::string_view text) {
    const std::size_t start = position_;
    skip_line_ends();
    if (accept(text)) return true;
    position_ = start;
    return false;
}

void TokenStream::expected(std::string_view what) const {
    std::string found = in_quotes(peek().text);
    if (at(Token::Kind::keyword)) found = "the keyword " + found;
    if (at(Token::Kind::line_end)) found = "the end of the line";
    if (at(Token::Kind::file_end)) found = "the end of the text";
    fail(where(), "expected {}, but found {}", what, found);
}

TokenStream::Depth TokenStream::nest() {
    constexpr unsigned deepest = 64;
    if (nesting_ == deepest) fail(where(), "nested more than {} deep; split it into parts", deepest);
    return Depth(nesting_);
}

TokenStream::Depth TokenStream::chain() {
    constexpr unsigned longest = 256;
    if (chained_ == longest)
        fail(where(), "this chains more than {} operations; split it into parts", longest);
    return Depth(chained_);
}

}  // namespace isovp::routines
