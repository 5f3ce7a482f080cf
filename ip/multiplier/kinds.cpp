// The list of multipliers. Each is one file in kinds/ and one line in kinds.def.
#include <fmt/ranges.h>

#include <stdexcept>

#include "ip/core/error.h"
#include "ip/multiplier/multiplier.h"

namespace isovp {
namespace {

Parameters with_defaults(const MultiplierKind& kind, Parameters parameters) {
    for (const Parameter& parameter : kind.parameters) parameters.emplace(parameter.name, parameter.fallback);
    return parameters;
}

}  // namespace

#define KIND(name) MultiplierKind name##_kind();
#include "ip/multiplier/kinds.def"
#undef KIND
MultiplierKind rtl_kind();

const std::vector<MultiplierKind>& multiplier_kinds() {
    static const std::vector<MultiplierKind> kinds = {
#define KIND(name) name##_kind(),
#include "ip/multiplier/kinds.def"
#undef KIND
    };
    return kinds;
}

const MultiplierKind& multiplier_kind(const std::string& name) {
    for (const MultiplierKind& kind : multiplier_kinds()) {
        if (kind.name == name) return kind;
    }
    static const MultiplierKind beside_rtl = rtl_kind();
    if (name == beside_rtl.name) return beside_rtl;
    throw std::invalid_argument("no multiplier is called " + name);
}

std::vector<std::string> kinds_for(const BigInt& prime) {
    std::vector<std::string> names;
    for (const MultiplierKind& kind : multiplier_kinds()) {
        try {
            kind.create(prime, with_defaults(kind, {}));
            names.push_back(kind.name);
        } catch (const UnsuitablePrime&) {
            continue;
        }
    }
    return names;
}

std::unique_ptr<Multiplier> create_multiplier(const MultiplierConfig& config, const BigInt& prime) {
    const MultiplierKind& kind = multiplier_kind(config.kind);
    try {
        return kind.create(prime, with_defaults(kind, config.parameters));
    } catch (const UnsuitablePrime& form) {
        throw InputError("{} needs a prime of the form {}; this prime suits {}", kind.name, form.what(),
                         fmt::join(kinds_for(prime), ", "));
    }
}

}  // namespace isovp
