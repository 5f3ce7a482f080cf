// The expression of `field.prime`, and what each kind of multiplier makes of its value.
#include "platform/compiler/prime.h"

#include "fuzz/harness.h"
#include "ip/multiplier/multiplier.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace isovp;
    may_refuse([&] {
        const BigInt value = routines::evaluate_integer({"field.prime", {data, data + size}});
        routines::check_prime(value, "field.prime");
        kinds_for(value);
    });
    return 0;
}
