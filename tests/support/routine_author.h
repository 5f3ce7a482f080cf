// Writes random routines, each with a direct reading of its text as a C++ function.
#pragma once

#include <fmt/format.h>

#include <array>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "ip/core/element.h"

namespace isovp::testing::random_routines {

constexpr Word prime = (Word{1} << 61) - 1;
constexpr unsigned width = 4;

/// The parameter array v, the local array w, and the loop counter.
struct State {
    std::array<std::array<Word, width>, 2> arrays;
    unsigned i = 0;
};

template <class Result>
struct Fragment {
    std::string text;
    std::function<Result(State&)> meaning;
};

/// What the random text calls. The steps are inlined in some partitions, and called in others.
constexpr std::string_view library = R"(
routine square_and_add(inout x: fp, y: fp) { x = x * x; x = x + y }
routine shifted(a: int, b: int) -> int { return (a << b) >> 3 }
step mixed(a: int, b: int) -> int { return a * b + shifted(b, a) }
step scale_twice(inout x: fp, n: int) { x = x * (n * n) }
step sum_times_first(out d: fp, a: fp, b: fp) { d = a + b; d = d * a }
step square_often(inout x: fp, n: int) { for j in 0..n { x = x * x } }
)";

inline std::string task_text(unsigned number, const Fragment<void>& body) {
    return fmt::format("task f{}(inout v: fp[4], u: fp[4], i: int) {{\nlet w = u\n{}}}\n", number, body.text);
}

inline Word product(Word a, Word b) { return static_cast<Word>(__uint128_t{a} * b % prime); }

inline Word residue_of(std::uint32_t integer) {
    return static_cast<Word>(static_cast<std::int32_t>(integer) + static_cast<std::int64_t>(prime)) % prime;
}

inline std::uint32_t shifted(std::uint32_t a, std::uint32_t b) {
    return static_cast<std::int32_t>(a << b % 32) >> 3;
}

class Author {
public:
    explicit Author(unsigned seed) : random_(seed) {}

    Fragment<void> block(unsigned statements, unsigned depth) {
        std::string text;
        std::vector<Fragment<void>> parts;
        for (unsigned n = 0; n < statements; ++n) text += parts.emplace_back(statement(depth)).text + "\n";
        return {text, [parts](State& s) {
                    for (const auto& part : parts) part.meaning(s);
                }};
    }

private:
    unsigned pick(unsigned count) { return random_() % count; }

    Fragment<Word&> place() {
        const unsigned array = pick(2);
        const unsigned k = pick(width);
        const bool indexed = pick(6) == 0;
        return {fmt::format(fmt::runtime(indexed ? "{}[(i + {}) & 3]" : "{}[{}]"), "vw"[array], k),
                [=](State& s) -> Word& { return s.arrays[array][indexed ? (s.i + k) % width : k]; }};
    }

    /// A constant, or any `int`. Both are near the values at which 32 bits overflow.
    Fragment<std::uint32_t> argument(unsigned depth) {
        if (depth != 0 && pick(2) == 0) return integer(depth - 1);
        constexpr std::array<std::int32_t, 10> constants = {0,  1,     -1,    31,        32,
                                                            33, 46341, 65537, INT32_MAX, INT32_MIN};
        const std::int32_t value = constants[pick(constants.size())];
        return {fmt::format("({})", value), [value](State& /*s*/) { return value; }};
    }

    Fragment<std::uint32_t> integer(unsigned depth) {
        const unsigned form = pick(depth == 0 ? 3 : 7);
        if (form == 0) return {"i", [](State& s) { return s.i; }};
        const Fragment<std::uint32_t> a = form < 3 ? argument(depth) : integer(depth - 1);
        const Fragment<std::uint32_t> b = argument(depth);
        const std::array forms = {"",          "mixed({}, {})", "shifted({}, {})", "({} * {})",
                                  "({} - {})", "({} << {})",    "({} xor {})"};
        return {fmt::format(fmt::runtime(forms[form]), a.text, b.text), [=](State& s) {
                    const std::uint32_t x = a.meaning(s);
                    const std::uint32_t y = b.meaning(s);
                    return std::array{0U,    x * y + shifted(y, x), shifted(x, y), x * y,
                                      x - y, x << y % 32,           x ^ y}[form];
                }};
    }

    Fragment<Word> expression(unsigned depth) {
        if (depth == 0 || pick(3) == 0) {
            const Fragment<Word&> source = place();
            return {source.text, source.meaning};
        }
        const Fragment<Word> a = expression(depth - 1);
        const Fragment<Word> b = expression(depth - 1);
        const unsigned k = pick(7);
        const unsigned form = pick(5);
        const std::array forms = {"({0} * {1})", "({0} + {1})", "({0} - {1})", "({2} * {0} + {2})",
                                  "select(i & 1, {0}, {1})"};
        return {fmt::format(fmt::runtime(forms[form]), a.text, b.text, k), [=](State& s) {
                    const __uint128_t x = a.meaning(s);
                    const __uint128_t y = b.meaning(s);
                    const std::array results = {x * y, x + y, x + prime - y, k * x + k, s.i % 2 == 1 ? x : y};
                    return static_cast<Word>(results[form] % prime);
                }};
    }

    Fragment<void> statement(unsigned depth) {
        const Fragment<Word&> target = place();
        const Fragment<Word&> other = place();
        const Fragment<Word> value = expression(2);
        switch (pick(depth == 0 ? 9 : 12)) {
            case 0:
                return {fmt::format("swap(i & 1, {}, {})", target.text, other.text), [=](State& s) {
                            if (s.i % 2 == 1) std::swap(target.meaning(s), other.meaning(s));
                        }};
            case 1:
                return {fmt::format("square_and_add({}, {})", target.text, other.text), [=](State& s) {
                            const __uint128_t x = target.meaning(s);
                            target.meaning(s) = static_cast<Word>((x * x + other.meaning(s)) % prime);
                        }};
            case 2:
                return {"if 1 { let t = v; v = w; w = t }",
                        [](State& s) { std::swap(s.arrays[0], s.arrays[1]); }};
            case 3: {
                const Fragment<std::uint32_t> n = argument(2);
                return {fmt::format("scale_twice({}, {})", target.text, n.text), [=](State& s) {
                            target.meaning(s) =
                                product(target.meaning(s), residue_of(n.meaning(s) * n.meaning(s)));
                        }};
            }
            case 4: {
                const Fragment<Word&> first = pick(2) == 0 ? target : place();
                return {fmt::format("sum_times_first({}, {}, {})", target.text, first.text, other.text),
                        [=](State& s) {
                            target.meaning(s) =
                                product(first.meaning(s) + other.meaning(s), first.meaning(s));
                        }};
            }
            case 5: {
                const int rounds = static_cast<int>(pick(4)) - 1;
                return {fmt::format("square_often({}, {})", target.text, rounds), [=](State& s) {
                            for (int j = 0; j < rounds; ++j)
                                target.meaning(s) = product(target.meaning(s), target.meaning(s));
                        }};
            }
            case 9: {
                const Fragment<std::uint32_t> n = integer(1);
                const Fragment<void> body = block(2, depth - 1);
                return {fmt::format("for j in 1..{} & 3 {{\n{}}}", n.text, body.text), [=](State& s) {
                            for (unsigned j = 1, end = n.meaning(s) & 3; j < end; ++j) body.meaning(s);
                        }};
            }
            case 10: {
                const Fragment<void> body = block(4, depth - 1);
                return {"for i in reverse 0..3 {\n" + body.text + "}", [=](State& s) {
                            const unsigned outer = s.i;
                            for (s.i = 3; s.i-- > 0;) body.meaning(s);
                            s.i = outer;
                        }};
            }
            case 11: {
                const Fragment<void> yes = block(2, depth - 1);
                const Fragment<void> no = block(2, depth - 1);
                return {"if i == 1 {\n" + yes.text + "} else {\n" + no.text + "}",
                        [=](State& s) { (s.i == 1 ? yes : no).meaning(s); }};
            }
            default:
                return {target.text + " = " + value.text,
                        [=](State& s) { target.meaning(s) = value.meaning(s); }};
        }
    }

    std::mt19937 random_;
};

}  // namespace isovp::testing::random_routines
