#include "platform/compiler/language/parser.h"

#include <map>

#include "platform/compiler/language/expression_parser.h"

namespace isovp::routines {
namespace {

class Parser {
public:
    Parser(const SourceFile& file, Program& program) : tokens_(file), program_(program) {}

    void declarations() {
        for (skip_separators(); !tokens_.at(Token::Kind::file_end); skip_separators()) {
            if (tokens_.at("export") || tokens_.at("const")) {
                constant();
            } else if (tokens_.accept("record")) {
                record();
            } else if (tokens_.accept("type")) {
                alias();
            } else {
                routine();
            }
        }
    }

private:
    using Kind = Statement::Kind;

    void skip_separators() {
        do {
            tokens_.skip_line_ends();
        } while (tokens_.accept(";"));
    }

    void end_of_statement() {
        const bool ended = tokens_.at(Token::Kind::line_end) || tokens_.at(Token::Kind::file_end) ||
                           tokens_.at(";") || tokens_.at("}");
        if (!ended) tokens_.expected("an operator or the end of the line");
        skip_separators();
    }

    void open_brace() {
        if (!tokens_.accept_after_line_ends("{")) tokens_.expected("'{'");
        skip_separators();
    }

    Expression assigned_value() {
        tokens_.expect("=");
        tokens_.skip_line_ends();
        return parse_expression(tokens_);
    }

    void constant() {
        const bool exported = tokens_.accept("export");
        tokens_.expect("const");
        program_.constants.push_back({tokens_.where(), tokens_.name("a name"), assigned_value(), exported});
        end_of_statement();
    }

    TypeName type_name() {
        TypeName type{tokens_.where(), tokens_.name("a type"), {}};
        if (tokens_.accept("[")) {
            type.count = parse_expression(tokens_);
            tokens_.expect("]");
        }
        return type;
    }

    Binding binding(Direction direction) {
        Binding result{tokens_.where(), tokens_.name("a name"), direction};
        if (direction == Direction::compile_time) return result;
        tokens_.expect(":");
        result.type = type_name();
        return result;
    }

    void record() {
        Record result{tokens_.where(), tokens_.name("a name")};
        open_brace();
        do {
            result.members.push_back(binding(Direction::in));
            if (!tokens_.accept(",")) end_of_statement();
            skip_separators();
        } while (!tokens_.accept("}"));
        program_.records.push_back(std::move(result));
    }

    void alias() {
        Record result{tokens_.where(), tokens_.name("a name")};
        tokens_.expect("=");
        result.alias = type_name();
        program_.records.push_back(std::move(result));
        end_of_statement();
    }

    Direction direction() {
        if (tokens_.accept("out")) return Direction::out;
        if (tokens_.accept("inout")) return Direction::inout;
        if (tokens_.accept("const")) return Direction::compile_time;
        tokens_.accept("in");
        return Direction::in;
    }

    Level level() {
        if (tokens_.accept("step")) return Level::step;
        if (tokens_.accept("task")) return Level::task;
        if (!tokens_.accept("routine")) tokens_.expected("const, type, record, routine, step or task");
        return Level::inner;
    }

    void routine() {
        const Level kind = level();
        Routine result{tokens_.where(), tokens_.name("a name"), kind};
        tokens_.expect("(");
        while (!tokens_.accept(")")) {
            result.parameters.push_back(binding(direction()));
            if (!tokens_.at(")") && !tokens_.accept(",")) tokens_.expected("',' or ')'");
        }
        if (tokens_.accept("->")) result.result_type = type_name();
        const TokenStream::Depth nesting = tokens_.nest();
        open_brace();
        result.body = statements();
        if (result.result_type) {
            tokens_.expect("return");
            result.result = parse_expression(tokens_);
            end_of_statement();
        }
        close_brace();
        program_.routines.push_back(std::move(result));
    }

    void close_brace() {
        if (tokens_.at("return")) {
            fail(tokens_.where(), "'return' can only be the last statement of a routine that has '-> type'");
        }
        tokens_.expect("}");
    }

    std::vector<Statement> statements() {
        std::vector<Statement> result;
        while (!tokens_.at("}") && !tokens_.at("return") && !tokens_.at(Token::Kind::file_end)) {
            result.push_back(statement());
            end_of_statement();
        }
        return result;
    }

    std::vector<Statement> block() {
        const TokenStream::Depth nesting = tokens_.nest();
        open_brace();
        std::vector<Statement> result = statements();
        close_brace();
        return result;
    }

    Statement statement() {
        Statement result{Kind::call, tokens_.where()};
        if (tokens_.at("let") || tokens_.at("const")) {
            declaration(result);
        } else if (tokens_.at("for") || tokens_.at("unroll")) {
            counted_loop(result);
        } else if (tokens_.at("if") || tokens_.at("while")) {
            conditional(result);
        } else {
            result.expressions.push_back(parse_expression(tokens_));
            if (tokens_.at("=") || result.expressions[0].kind != Expression::Kind::call) {
                result.kind = Kind::assignment;
                result.expressions.push_back(assigned_value());
            }
        }
        return result;
    }

    void declaration(Statement& result) {
        result.kind = tokens_.take().text == "let" ? Kind::variable : Kind::constant;
        result.where = tokens_.where();
        result.name = tokens_.name("a name");
        if (result.kind == Kind::variable && tokens_.accept(":")) result.type = type_name();
        if (!result.type || tokens_.at("=")) result.expressions.push_back(assigned_value());
    }

    void counted_loop(Statement& result) {
        result.kind = Kind::count;
        result.unrolled = tokens_.accept("unroll");
        tokens_.expect("for");
        result.name = tokens_.name("the name of a counter");
        tokens_.expect("in");
        result.reversed = tokens_.accept("reverse");
        result.expressions.push_back(parse_expression(tokens_));
        tokens_.expect("..");
        result.expressions.push_back(parse_expression(tokens_));
        result.body = block();
    }

    void conditional(Statement& result) {
        result.kind = tokens_.take().text == "if" ? Kind::choice : Kind::repeat;
        result.expressions.push_back(parse_expression(tokens_));
        result.body = block();
        if (result.kind != Kind::choice || !tokens_.accept_after_line_ends("else")) return;
        if (tokens_.at("if")) {
            const TokenStream::Depth chain = tokens_.chain();
            result.alternative.push_back(statement());
        } else {
            result.alternative = block();
        }
    }

    TokenStream tokens_;
    Program& program_;
};

void refuse_repeated_names(const Program& program) {
    std::map<std::string, Location> seen;
    const auto check = [&](const auto& declarations) {
        for (const auto& declaration : declarations) {
            const auto [earlier, is_new] = seen.emplace(declaration.name, declaration.where);
            if (!is_new) {
                fail(declaration.where, "'{}' is also declared at {}; rename one of them", declaration.name,
                     to_string(earlier->second));
            }
        }
    };
    check(program.constants);
    check(program.records);
    check(program.routines);
}

}  // namespace

Program parse(std::vector<SourceFile> files) {
    Program program;
    for (SourceFile& file : files) {
        program.files.push_back(std::make_unique<SourceFile>(std::move(file)));
        Parser(*program.files.back(), program).declarations();
    }
    refuse_repeated_names(program);
    return program;
}

Expression parse_lone_expression(const SourceFile& file) {
    TokenStream tokens(file);
    tokens.skip_line_ends();
    Expression result = parse_expression(tokens);
    tokens.skip_line_ends();
    if (!tokens.at(Token::Kind::file_end)) tokens.expected("an operator");
    return result;
}

}  // namespace isovp::routines
