// The routine compiler, with both back ends.
#include "fuzz/harness.h"
#include "platform/compiler/c_backend.h"
#include "platform/compiler/language/parser.h"
#include "platform/compiler/prime.h"
#include "platform/compiler/rom_backend.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace isovp;
    may_refuse([&] {
        const routines::Program program = routines::parse({{"fuzz.routines", {data, data + size}}});
        const BigInt prime = routines::declared_prime(program).value_or(103);
        routines::build_rom(program, {}, *create_multiplier({}, prime));
        routines::generate_c(program, routines::Partition::field);
        routines::generate_c(program, routines::Partition::vector);
    });
    return 0;
}
