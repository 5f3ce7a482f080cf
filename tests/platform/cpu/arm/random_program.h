// Writes random C programs with no undefined behaviour, which print a digest of their arrays.
#pragma once

#include <fmt/format.h>

#include <array>
#include <random>
#include <string>

namespace isovp::testing {

class RandomProgram {
public:
    explicit RandomProgram(unsigned seed) : random_(seed) {}

    /// It must be compiled with -fwrapv.
    std::string text(unsigned functions) {
        std::string source = "#include <stdint.h>\n#include <stdio.h>\n#define N 37\n";
        std::string fill;
        std::string digest;
        for (std::size_t i = 0; i < types.size(); ++i) {
            source += fmt::format("{} a{}[N];\n", types[i], i);
            fill += fmt::format("a{}[i] = ({})(int64_t)(x = x * 6364136223846793005 + 1, x ^ x >> 29);\n", i,
                                types[i]);
            digest += fmt::format(
                "for (unsigned i = 0; i < sizeof a{0}; ++i) h = h * 33 + ((uint8_t*)a{0})[i];\n", i);
        }
        std::string calls;
        for (unsigned i = 0; i < functions; ++i) {
            source += fmt::format("__attribute__((noinline)) void f{}(void) {{ {} }}\n", i, statement());
            calls += fmt::format("fill(); f{}(); show();\n", i);
        }
        return source +
               "uint64_t x = 1;\n__attribute__((noinline)) void fill(void) { for (int i = 0; i < N; ++i) "
               "{\n" +
               fill + "} }\n__attribute__((noinline)) void show(void) { unsigned h = 0;\n" + digest +
               "printf(\"%08x\\n\", h); }\nint main(void) {\n" + calls + "return 0; }\n";
    }

private:
    static constexpr std::array<const char*, 10> types = {"uint8_t",  "int8_t",  "uint16_t", "int16_t",
                                                          "uint32_t", "int32_t", "uint64_t", "int64_t",
                                                          "float",    "double"};
    static constexpr unsigned integer_types = 8;

    unsigned below(unsigned count) { return random_() % count; }

    std::string integer(unsigned depth) {
        if (depth == 0)
            return below(5) == 0 ? std::to_string(random_() >> below(32)) + "U"
                                 : fmt::format("a{}[i]", below(integer_types));
        constexpr std::array<const char*, 13> forms = {"({0} + {1})",
                                                       "({0} - {1})",
                                                       "({0} * {1})",
                                                       "({0} ^ {1})",
                                                       "({0} & ~{1})",
                                                       "({0} | {1})",
                                                       "({0} << ({1} & 31))",
                                                       "({0} >> ({1} & 31))",
                                                       "({0} < {1} ? {0} : {1})",
                                                       "({0} / (({1} & 0xffff) + 1))",
                                                       "({0} % (({1} & 0xff) + 1))",
                                                       "({0} >= {1})",
                                                       "(__builtin_popcount({0}) + __builtin_clz({1} | 1))"};
        const std::string left = integer(depth - 1);
        const std::string right = integer(below(depth));
        const std::string both = fmt::format(fmt::runtime(forms[below(forms.size())]), left, right);
        return below(3) == 0 ? fmt::format("({}){}", types[below(integer_types)], both) : both;
    }

    std::string statement() {
        const unsigned target = below(integer_types);
        const unsigned real = integer_types + below(2);
        const std::string first = integer(1 + below(3));
        const std::string second = integer(1);
        const std::string loop = "for (int i = 0; i < N; ++i)";
        switch (below(6)) {
            case 0:
                return fmt::format("{0} s = 0; {1} s += {2}; a{3}[0] = s;", types[target], loop, first,
                                   target);
            case 1:
                return fmt::format(
                    "{0} switch ({1} & 7) {{ case 0: a{2}[i] = {3}; break; case 1: ++a1[i]; case 2: a4[i] ^= "
                    "9; break; case 3: a6[i] = -a6[i]; break; case 5: a2[N - 1 - i] = 7; }}",
                    loop, second, target, first);
            case 2:
                return fmt::format(
                    "{0} a{1}[i] = a{1}[i] > 0 ? a8[i] / 3 + {2} : a9[i] * -0.25 - (float){3};", loop, real,
                    first, second);
            case 3:
                return fmt::format("{0} a{1}[i] = (int32_t)(({2})(int16_t){3} * ({2})1.7);", loop, target,
                                   types[real], first);
            default: return fmt::format("{} a{}[i] = {};", loop, target, first);
        }
    }

    std::mt19937 random_;
};

}  // namespace isovp::testing
