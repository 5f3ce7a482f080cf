// The built-in functions of the routine language.
#pragma once

#include "platform/compiler/code_builder.h"

namespace isovp::routines {

struct BuiltinCall {
    CodeBuilder& builder;
    const Expression& call;
    std::vector<Value> arguments;

    const Location& where(std::size_t argument) const { return call.operands[argument].where; }
};

struct Builtin {
    std::string_view name;
    std::size_t arguments;
    Value (*apply)(const BuiltinCall& call);
    bool takes_names = false;  ///< its arguments are not evaluated
};

const Builtin* find_builtin(std::string_view name);
std::vector<std::string> builtin_names();

}  // namespace isovp::routines
