// Handlers for the commonest forms of the commonest instructions. They leave out the tests that the general
// semantics make at run time, and fall back on those for an access outside plain memory.
#include "platform/cpu/arm/shortcuts.h"

#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {
namespace {

template <class T, unsigned count>
void quick_load(arm::Processor& processor, const Op* op) {
    auto& c = static_cast<CortexA72&>(processor);
    T first = 0;
    T second = 0;
    const std::uint64_t address = c.r[op->n] + op->imm;
    if (!c.load_quickly(address, first) || (count == 2 && !c.load_quickly(address + sizeof(T), second)))
        return op->operation->semantics.chained(c, op);
    c.r[op->d] = first;
    if (count == 2) c.r[op->a] = second;
    op[1].handler(c, op + 1);
}

template <class T, unsigned count>
void quick_store(arm::Processor& processor, const Op* op) {
    auto& c = static_cast<CortexA72&>(processor);
    const std::uint64_t address = c.r[op->n] + op->imm;
    if (!c.store_quickly<T>(address, c.r[op->d]) ||
        (count == 2 && !c.store_quickly<T>(address + sizeof(T), c.r[op->a])))
        return op->operation->semantics.chained(c, op);
    op[1].handler(c, op + 1);
}

template <class T>
arm::Handler access_shortcut(std::string_view syntax) {
    if (syntax == "ldr >rd, $M") return quick_load<T, 1>;
    if (syntax == "ldp >rd, >ra, $M") return quick_load<T, 2>;
    if (syntax == "str <rd, $M") return quick_store<T, 1>;
    return syntax == "stp <rd, <ra, $M" ? quick_store<T, 2> : nullptr;
}

arm::Handler arithmetic_shortcut(std::string_view name, bool sets_flags) {
    using W = std::uint64_t;
    using F = arm::Flags&;
    if (name == "mul" && !sets_flags)
        return arm::unshifted<CortexA72, W>([](F /*f*/, W a, W b) { return a * b; });
    return arm::shared_arithmetic_shortcut<CortexA72, W>(name, sets_flags);
}

arm::Handler shortcut(const Op& op) {
    const std::string_view syntax = op.operation->syntax;
    if (op.accesses != 0) {
        if (op.m != zero || op.t != offset_only) return nullptr;
        return op.z == 3 ? access_shortcut<std::uint64_t>(syntax) : access_shortcut<std::uint32_t>(syntax);
    }
    const bool is_plain = op.kind == K::integer || op.kind == K::multiply;
    if (!is_plain || op.q == 0 || op.k != 0 || syntax.find("$X") != std::string_view::npos) return nullptr;
    return arithmetic_shortcut(syntax.substr(0, syntax.find_first_of(" $")), op.s != 0);
}

}  // namespace

arm::Handler handler_for(const Op& op) {
    if (const arm::Handler quick = shortcut(op)) return quick;
    return op.operation->semantics.chained != nullptr ? op.operation->semantics.chained
                                                      : CortexA72::run_and_continue;
}

}  // namespace isovp::aarch64
