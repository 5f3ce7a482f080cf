#include "platform/compiler/prime.h"

#include "platform/compiler/language/parser.h"
#include "platform/compiler/lowering.h"
#include "platform/host/text/printable.h"

namespace isovp::routines {

BigInt evaluate_integer(const SourceFile& source) {
    const Expression expression = parse_lone_expression(source);
    const Program empty;
    Compiler compiler(empty, {}, std::nullopt);
    return require_constant(Lowering(compiler, Steps::inlined).compile_time(expression), expression.where);
}

std::optional<BigInt> declared_prime(const Program& program, bool built_in) {
    for (const Constant& declaration : program.constants) {
        if (declaration.name != "p") continue;
        BigInt prime = Compiler(program, {}, std::nullopt, Rules::lenient).prime(declaration.where);
        if (!built_in) check_prime(prime, to_string(declaration.where));
        return prime;
    }
    return std::nullopt;
}

void check_prime(const BigInt& value, const std::string& origin) {
    if (bit_length(value) > max_prime_bits) {
        throw InputError("{}: the prime may have at most {} bits, but has {}", origin, max_prime_bits,
                         bit_length(value));
    }
    if (value == 2 || !is_prime(value)) {
        throw InputError("{}: {} is not an odd prime; check the expression", origin,
                         in_quotes(value.get_str()));
    }
}

}  // namespace isovp::routines
