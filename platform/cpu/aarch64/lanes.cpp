#include "platform/cpu/aarch64/lanes.h"

namespace isovp::cpu::aarch64 {
namespace {

/// The narrow elements of a long or narrowing instruction begin in the half that it works on.
unsigned place_of(const Execution& e, unsigned i, unsigned width) {
    return width == e.esize ? e.part * e.elements + i : i;
}

Value operand_element(Execution& e, unsigned n, unsigned i, unsigned width) {
    return e.element(n, place_of(e, i, width), width, e.has_signed_elements());
}

Values pairs_of(Execution& e, const Values& operands, LaneFunction function) {
    Values results;
    for (unsigned i = 0; i < operands.size() / 2; ++i)
        results.push_back(function({e, operands[2 * i], operands[2 * i + 1], e.d_esize(), i}));
    return results;
}

void combine_neighbours(Execution& e, LaneFunction function) {
    Values operands;
    for (unsigned i = 0; i < e.elements; ++i) operands.push_back(operand_element(e, e.Rn, i, e.esize));
    for (unsigned i = 0; i < e.elements && e.shape == Shape::pairwise; ++i)
        operands.push_back(operand_element(e, e.Rm, i, e.esize));
    Values results = pairs_of(e, operands, function);
    while (e.shape >= Shape::across && results.size() > 1) results = pairs_of(e, results, function);
    e.set_elements(e.Rd, results, e.d_esize());
}

}  // namespace

void for_each_lane(Execution& e, LaneFunction function) {
    if (e.shape >= Shape::pairwise) return combine_neighbours(e, function);
    Value b = e.r.constant(e.imm);
    if (e.second == Source::one_element) b = e.element(e.Rm, e.index, e.esize, e.has_signed_elements());
    Values results;
    for (unsigned i = 0; i < e.elements; ++i) {
        if (e.second == Source::whole_register) b = operand_element(e, e.Rm, i, e.m_esize());
        const Value a = operand_element(e, e.Rn, i, e.n_esize());
        results.push_back(function({e, a, b, e.d_esize(), place_of(e, i, e.d_esize())}));
    }
    e.set_elements(e.Rd, results, e.d_esize(), e.shape == Shape::narrowing ? e.part : 0);
}

void for_each_half(Execution& e, LaneFunction function) {
    Values results;
    for (unsigned which = 0; 64 * which < e.elements * e.esize; ++which) {
        const Value b = e.second == Source::whole_register ? e.half(e.Rm, which) : e.r.constant(e.imm);
        results.push_back(function({e, e.half(e.Rn, which), b, 64, which}));
    }
    e.set_elements(e.Rd, results, 64);
}

// A scalar form has Q set, and no vector has a single element.
bool decode_arrangement(Fields& f, Shape shape) {
    const bool on_half = shape == Shape::lengthening || shape == Shape::widening || shape == Shape::narrowing;
    f.shape = shape;
    if (f.scalar != 0) return f.Q != 0;
    f.part = on_half ? f.Q : 0;
    f.elements = (on_half ? 64 : 64U << f.Q) / f.esize;
    return f.elements >= (shape >= Shape::across ? 4 : 2);
}

bool decode_shift(Fields& f, bool to_the_left) {
    if (f.immh == 0) return false;
    const unsigned encoded = f.immh << 3 | f.immb;
    f.esize = 8U << (3 - arm::leading_zeros(f.immh, 4));
    f.imm = to_the_left ? encoded - f.esize : 2 * f.esize - encoded;
    return true;
}

bool decode_element(Fields& f) {
    const unsigned hlm = arm::bits(f.word, 11, 11) << 2 | arm::bits(f.word, 21, 20);
    f.second = Source::one_element;
    if (f.esize == 16) f.Rm %= 16;
    f.index = hlm * 16 / f.esize;
    return f.esize != 64 || arm::bits(f.word, 21, 21) == 0;
}

}  // namespace isovp::cpu::aarch64
