// No routine reads a slot that it has not set, even where that depends on indices at run time.
#include <gmock/gmock.h>

#include <bitset>
#include <functional>
#include <random>

#include "platform/compiler/language/parser.h"
#include "platform/compiler/rom_backend.h"

namespace isovp::testing {
namespace {

/// Of a task with that body. It is the same for a task that runs on the CPU.
std::string refusal_of_task(const std::string& body,
                            routines::Partition partition = routines::Partition::controller) {
    const std::string source =
        "step set_one(out y: fp) { y = 1 }\nstep use_pair(inout y: fp[2]) { y[0] = y[1] }\n"
        "task f(inout y: fp, x: fp, a: int, b: int) {\nlet t: fp[4]\n" +
        body + "\n}";
    try {
        routines::build_rom(routines::parse({{"f.routines", source}}), {{}, partition},
                            *create_multiplier({}, 101));
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(IndexCheck, RefusesAReadThatSomeRunMakesBeforeTheWrite) {
    for (const std::string body : {
             "y = t[a]",
             "t[a] = x; y = t[2]",
             "t[a] = x; y = t[b]",
             "t[public(is_zero(x))] = x; y = t[0]",
             "t[0] = x; y = t[a & 1]",
             "for i in 0..3 { t[i] = x }; y = t[a]",
             "for i in 0..a { t[i] = x }; y = t[0]",
             "for i in 0..4 { if i != b { t[i] = x } }; let whole = t",
             "for i in 0..4 { t[i] = t[i + 1 & 3] }",
             "let i = 0; while i < a { t[i] = x; i = i + 1 }; y = t[i]",
             "if a > 1000 { y = t[b] }",
             "if a < -1000 { y = t[b] }",
             "set_one(t[a]); use_pair(t[0 : 2])",
             "set_one(t[a]); use_pair(t[a : 2])",
             "for i in 0..2 { let u: fp[2]; u[i] = x; y = u[0] }",
             "const order = [0, 1, 1, 3]; for i in 0..4 { t[order[i]] = x }; y = t[a]",
             "t[0] = x; for i in 0..3000 { y = t[i == 2999] }",
         }) {
        for (const auto partition : {routines::Partition::controller, routines::Partition::field}) {
            EXPECT_THAT(refusal_of_task(body, partition),
                        ::testing::ContainsRegex("^f.routines:5:[0-9]+: '[tu]' is used before it is set"))
                << body;
        }
    }
    EXPECT_THAT(refusal_of_task("}\nstep g(out r: fp[2], n: int) { r[n] = 1"),
                ::testing::HasSubstr("'r' is used before it is set"));
}

TEST(IndexCheck, AcceptsWhatEveryRunSetsFirst) {
    for (const std::string body : {
             "t[a] = x; y = t[a]",
             "for i in 0..4 { t[i] = x }; y = t[a]; let whole = t",
             "for i in reverse 0..4 { set_one(t[i]) }; use_pair(t[a : 2])",
             "for i in 0..a { t[i] = x }; for i in 0..a { y = y * t[i] }",
             "for i in 0..a { t[i] = x }; y = t[a - 1]",
             "t[0] = x; for i in 1..a { t[i] = t[i - 1] * x }",
             "t[1] = x; t[2] = x; if a > 0 { if a < 3 { y = t[a] } }",
             "t[0] = x; t[1] = x; for i in 0..a { y = t[i & 1] }",
             "t[0] = x; t[1] = x; for i in 0..1000000000 { y = t[public(is_zero(y))] }",
             "let i = 0; while public(is_zero(y)) { t[i] = x; y = t[i]; i = i + 1 }",
             "const order = [3, 1, 0, 2]; for i in 0..4 { t[order[i]] = x }; y = t[a]",
             R"(t[1] = x; const digits = [i & 1 for i in 0..500]
                for n in 0..a { for i in 0..500 { let d = digits[i]; if d { y = t[d] } } })",
             "let large: fp[900]; for i in 0..900 { large[i] = x }; y = large[a] + large[b]",
         })
        EXPECT_EQ(refusal_of_task(body), "") << body;
}

/// Random code on `t`, with a direct reading of which of its elements are set.
class IndexAuthor {
public:
    struct Run {
        std::array<int, 3> integers;  ///< a, b and i
        std::bitset<4> set = {};
        bool read_unset = false;
        bool bad_index = false;
    };
    struct Code {
        std::string text;
        std::function<int(Run&)> meaning;
    };

    Code block(unsigned depth) {
        const Code first = statement(depth);
        const Code second = statement(depth);
        return {first.text + "\n" + second.text,
                [=](Run& run) { return first.meaning(run), second.meaning(run); }};
    }

private:
    Code integer() {
        const unsigned name = random_() % 3;
        const int k = static_cast<int>(random_() % 3);
        const unsigned form = random_() % 5;
        const std::array forms = {"{0}", "({0} + {1})", "({0} & {1})", "({0} >> {1})", "({0} < {1})"};
        return {fmt::format(fmt::runtime(forms[form]), "abi"[name], k), [=](Run& run) {
                    const int n = run.integers[name];
                    return std::array{n, n + k, n & k, n >> k, n < k ? 1 : 0}[form];
                }};
    }

    Code statement(unsigned depth) {
        const Code n = integer();
        const unsigned form = random_() % (depth == 0 ? 3 : 5);
        if (form < 3) {
            return {form == 0 ? "y = y + t[" + n.text + "]" : "t[" + n.text + "] = x", [=](Run& run) {
                        const int index = n.meaning(run);
                        run.bad_index = run.bad_index || index < 0 || index > 3;
                        if (run.bad_index) return 0;
                        run.read_unset = run.read_unset || (form == 0 && !run.set[index]);
                        run.set[index] = true;
                        return 0;
                    }};
        }
        const Code body = block(depth - 1);
        if (form == 3) {
            const Code other = block(depth - 1);
            return {fmt::format("if {} {{\n{}\n}} else {{\n{}\n}}", n.text, body.text, other.text),
                    [=](Run& run) { return (n.meaning(run) != 0 ? body : other).meaning(run); }};
        }
        return {fmt::format("for i in 0..{} {{\n{}\n}}", n.text, body.text), [=](Run& run) {
                    const int outer = run.integers[2];
                    const int end = n.meaning(run);
                    for (run.integers[2] = 0; run.integers[2] < end; ++run.integers[2]) body.meaning(run);
                    return run.integers[2] = outer;
                }};
    }

    std::mt19937 random_{5};
};

TEST(IndexCheck, RefusesEveryRandomRoutineThatReadsAnUnsetSlotAndFewOthers) {
    IndexAuthor author;
    unsigned wrong = 0;
    unsigned right = 0;
    unsigned right_but_refused = 0;
    for (unsigned n = 0; n < 300; ++n) {
        const IndexAuthor::Code code = author.block(n % 3);
        bool reads_unset = false;
        for (int a = -3; a < 18; ++a) {
            for (int b = -3; b < 18; ++b) {
                IndexAuthor::Run run{{a, b, 1}};
                code.meaning(run);
                reads_unset = reads_unset || (run.read_unset && !run.bad_index);
            }
        }
        const bool refused = !refusal_of_task("let i = 1\n" + code.text).empty();
        EXPECT_TRUE(refused || !reads_unset) << code.text;
        ++(reads_unset ? wrong : right);
        right_but_refused += refused && !reads_unset ? 1 : 0;
    }
    EXPECT_GT(std::min(wrong, right), 50U);
    EXPECT_LT(right_but_refused, right / 10);
}

}  // namespace
}  // namespace isovp::testing
