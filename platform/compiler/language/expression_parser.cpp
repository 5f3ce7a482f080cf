#include "platform/compiler/language/expression_parser.h"

#include <array>
#include <utility>

#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp::routines {
namespace {

using Kind = Expression::Kind;

constexpr unsigned max_operations = 256;

/// 0 for a token that is no binary operator. The power `^` binds tighter than all of these.
int precedence(const Token& token) {
    static constexpr std::array<std::pair<std::string_view, int>, 16> table = {{{"==", 1},
                                                                                {"!=", 1},
                                                                                {"<", 1},
                                                                                {"<=", 1},
                                                                                {">", 1},
                                                                                {">=", 1},
                                                                                {"|", 2},
                                                                                {"xor", 3},
                                                                                {"&", 4},
                                                                                {"<<", 5},
                                                                                {">>", 5},
                                                                                {"+", 6},
                                                                                {"-", 6},
                                                                                {"*", 7},
                                                                                {"/", 7},
                                                                                {"%", 7}}};
    if (token.text.empty()) return 0;
    for (const auto& [symbol, level] : table) {
        if (symbol[0] == token.text[0] && symbol == token.text) return level;
    }
    return 0;
}

void attach(Expression& parent, Expression&& operand) {
    parent.height = std::max(parent.height, operand.height + 1);
    if (parent.height > max_operations) {
        fail(parent.where, "this expression chains more than {} operations; split it into parts",
             max_operations);
    }
    if (parent.operands.empty()) parent.operands.reserve(2);
    parent.operands.push_back(std::move(operand));
}

Expression around(Expression&& operand, Kind kind, const Token& token) {
    Expression result{kind, token.where, std::string(token.text)};
    attach(result, std::move(operand));
    return result;
}

Expression number(const Token& token) {
    std::string digits = lower_case(token.text);
    digits.erase(std::remove(digits.begin(), digits.end(), '_'), digits.end());
    const bool hex = starts_with(digits, "0x");
    Expression result{Kind::number, token.where};
    if (result.number.set_str(digits.substr(hex ? 2 : 0), hex ? 16 : 10) != 0) {
        fail(token.where, "{} is not a number; write decimal digits, or 0x and hex digits",
             in_quotes(token.text));
    }
    if (bit_length(result.number) > max_constant_bits) {
        fail(token.where, "a number may have at most {} bits", max_constant_bits);
    }
    return result;
}

/// Up to and including `closer`. A comma may follow the last item.
void remaining_items(TokenStream& tokens, Expression& parent, std::string_view closer) {
    while (!tokens.accept(closer)) {
        if (!parent.operands.empty() && !tokens.accept(",")) tokens.expected("',' or " + in_quotes(closer));
        if (parent.operands.empty() || !tokens.at(closer)) attach(parent, parse_expression(tokens));
    }
}

Expression list(TokenStream& tokens) {
    const TokenStream::Depth nesting = tokens.nest();
    Expression result{Kind::list, tokens.take().where};
    if (!tokens.at("]")) attach(result, parse_expression(tokens));
    if (!tokens.accept("for")) {
        remaining_items(tokens, result, "]");
        return result;
    }
    result.kind = Kind::comprehension;
    result.text = tokens.name("the name of a counter");
    tokens.expect("in");
    attach(result, parse_expression(tokens));
    tokens.expect("..");
    attach(result, parse_expression(tokens));
    tokens.expect("]");
    return result;
}

Expression primary(TokenStream& tokens) {
    if (tokens.at(Token::Kind::number)) return number(tokens.take());
    if (tokens.at("[")) return list(tokens);
    if (tokens.at("(")) {
        const TokenStream::Depth nesting = tokens.nest();
        tokens.take();
        Expression inner = parse_expression(tokens);
        tokens.expect(")");
        return inner;
    }
    Expression result{Kind::name, tokens.where()};
    result.text = tokens.name("a number, a name or '('");
    if (tokens.at("(")) {
        const TokenStream::Depth nesting = tokens.nest();
        tokens.take();
        result.kind = Kind::call;
        remaining_items(tokens, result, ")");
    }
    return result;
}

Expression postfix(TokenStream& tokens) {
    Expression result = primary(tokens);
    while (tokens.at(".") || tokens.at("[")) {
        const Token& token = tokens.take();
        result = around(std::move(result), token.text == "." ? Kind::member : Kind::element, token);
        if (result.kind == Kind::member) {
            result.text = tokens.name("the name of a member");
            continue;
        }
        const TokenStream::Depth nesting = tokens.nest();
        attach(result, parse_expression(tokens));
        if (tokens.accept(":")) {
            result.kind = Kind::slice;
            attach(result, parse_expression(tokens));
        }
        tokens.expect("]");
    }
    return result;
}

Expression unary(TokenStream& tokens);

Expression power(TokenStream& tokens) {
    Expression result = postfix(tokens);
    if (tokens.at("^")) {
        const TokenStream::Depth chain = tokens.chain();
        result = around(std::move(result), Kind::binary, tokens.take());
        attach(result, unary(tokens));
    }
    return result;
}

Expression unary(TokenStream& tokens) {
    if (tokens.at("-")) {
        const TokenStream::Depth chain = tokens.chain();
        const Token& sign = tokens.take();
        return around(unary(tokens), Kind::negation, sign);
    }
    return power(tokens);
}

Expression binary(TokenStream& tokens, int lowest) {
    Expression left = unary(tokens);
    bool compared = false;
    while (precedence(tokens.peek()) >= lowest) {
        const Token& token = tokens.take();
        if (precedence(token) == 1 && std::exchange(compared, true)) {
            fail(token.where, "comparisons do not chain; write (a < b) & (b < c)");
        }
        tokens.skip_line_ends();
        left = around(std::move(left), Kind::binary, token);
        attach(left, binary(tokens, precedence(token) + 1));
    }
    return left;
}

}  // namespace

Expression parse_expression(TokenStream& tokens) { return binary(tokens, 1); }

}  // namespace isovp::routines
