// The parser's cursor over the tokens of one file.
#pragma once

#include "platform/compiler/language/lexer.h"

namespace isovp::routines {

class TokenStream {
public:
    explicit TokenStream(const SourceFile& file) : tokens_(tokenize(file)) {}

    const Token& peek() const { return tokens_[position_]; }
    const Location& where() const { return peek().where; }
    bool at(Token::Kind kind) const { return peek().kind == kind; }

    /// Needs a text that is not empty.
    bool at(std::string_view text) const {
        const std::string_view next = peek().text;
        return next.size() == text.size() && next[0] == text[0] && (text.size() == 1 || next == text);
    }

    const Token& take();
    bool accept(std::string_view text) {
        if (!at(text)) return false;
        take();
        return true;
    }
    void expect(std::string_view text);
    std::string name(std::string_view purpose);
    void skip_line_ends();

    /// Accepts `text` even if it stands on a later line.
    bool accept_after_line_ends(std::string_view text);

    [[noreturn]] void expected(std::string_view what) const;

    /// Counts one level of the parser's recursion while it lives.
    class Depth {
    public:
        explicit Depth(unsigned& depth) : depth_(++depth) {}
        Depth(const Depth&) = delete;
        Depth& operator=(const Depth&) = delete;
        ~Depth() { --depth_; }

    private:
        unsigned& depth_;
    };

    /// For a bracket or a block; and for the next link in a chain of signs, powers or `else if`. Both refuse
    /// more than the stack could take.
    Depth nest();
    Depth chain();

private:
    std::vector<Token> tokens_;
    std::size_t position_ = 0;
    unsigned nesting_ = 0;
    unsigned chained_ = 0;
};

}  // namespace isovp::routines
