// What the routine compiler refuses, and what its built-in searches find.
#include <gmock/gmock.h>

#include <random>

#include "platform/compiler/language/parser.h"
#include "platform/compiler/planning.h"
#include "platform/compiler/prime.h"
#include "platform/compiler/rom_backend.h"
#include "tests/support/scratch.h"

namespace isovp::testing {
namespace {

using ::testing::HasSubstr;

std::string complaint_about(const std::string& source, const routines::RomTarget& target = {}) {
    try {
        routines::build_rom(routines::parse({{"f.routines", source}}), target, *create_multiplier({}, 101));
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(RoutineLanguage, MistakesAreNamedWithTheirPlace) {
    const auto in_step = [](const std::string& body) {
        return "step f(inout r: fp, a: fp, v: fp[2], s: secret, n: int) {\n" + body + "\n}";
    };
    const std::vector<std::pair<std::string, std::string>> cases = {
        {in_step("r = aa"), "f.routines:2:5: unknown name 'aa'; did you mean 'a'?"},
        {in_step("r = is_zer(a)"), "2:5: unknown routine 'is_zer'; did you mean 'is_zero'?"},
        {in_step("r = fp2(a, a)"), "2:1: expected a value of type fp, but found a value of type fp2"},
        {in_step("let t: fp\nr = t"), "3:1: 't' is used before it is set"},
        {in_step("let t: fp\nif n { t = a }\nr = t * t"), "4:7: 't' is used before it is set"},
        {in_step("a = r"), "2:1: this cannot be changed"},
        {in_step("if s { r = a }"), "2:4: a branch must not depend on a secret"},
        {in_step("r = v[s]"), "2:7: an index must not depend on a secret"},
        {in_step("for i in 0..s + 1 { }"), "must not depend on a secret"},
        {in_step("while is_zero(a) { }"), "must not depend on a secret"},
        {in_step("let k = n\nk = s"), "say so with public"},
        {in_step("r = v[2]"), "2:7: the index must be from 0 to 1"},
        {in_step("r = a a"), "2:7: expected an operator or the end of the line, but found 'a'"},
        {in_step("r = a \xe2\x88\x92 a"), "2:7: the byte 0xe2 is not plain ASCII"},
        {in_step("f(r, a, v, s, n)"), "2:1: 'f' depends on itself"},
        {in_step("unroll for i in 0..10^9 { r = r * a }"), "grow too large"},
        {in_step("r = " + std::string(100, '(')), "nested more than 64 deep"},
        {"step f(out r: fp2) { r.re = 1 }", "1:12: 'r' is used before it is set"},
        {"routine g(out a: fp, out b: fp) { a = 1; b = 2 }\nstep f(out r: fp) { g(r, r) }",
         "2:26: 'g' writes two arguments"},
        {"routine unused(a: fp) { let b = c }", "1:33: unknown name 'c'"},
        {"const a = b\nconst b = a", "depends on itself"},
        {"record r { x: r }", "depends on itself"},
        {"const a = 1\nconst a = 2", "2:7: 'a' is also declared at f.routines:1:7"},
        {"const a = 9^9^9", "must be from 0 to 16384"},
        {"const a = 1 / 0", "division by zero"},
        {"step f(out r: fp, n: int) { let t: fp[2000]; t[n] = 1; r = t[n] }",
         "ram.slots is 1024; raise it to 2000"},
    };
    for (const auto& [source, message] : cases)
        EXPECT_THAT(complaint_about(source), HasSubstr(message)) << source;

    routines::RomTarget small;
    small.rom_words = 32;
    EXPECT_THAT(complaint_about("step f(inout r: fp) { r = r^(2^40) }", small),
                HasSubstr("1:6: 'f' does not fit into the ROM: rom.words is 32; raise it to 59"));
}

TEST(RoutineLanguage, TakesFilesAsEditorsSaveThem) {
    EXPECT_EQ(
        complaint_about("\xEF\xBB\xBF# note\r\n\r\nstep f( inout r : fp )\r\n{\r\n\tr = r *\r\n r  \r\n}"),
        "");
}

TEST(RoutineLanguage, IntegerExpressionsFollowTheUsualPrecedence) {
    const std::vector<std::pair<std::string, int>> cases = {{"2^3^2", 512},
                                                            {"-2^2", -4},
                                                            {"2 + 3 * 4", 14},
                                                            {"7 - 2 - 1", 4},
                                                            {"-7 / 2", -4},
                                                            {"-7 % 2", 1},
                                                            {"1 << 2 + 1", 8},
                                                            {"6 & 3 == 2", 1},
                                                            {"0x1_F + 010", 41},
                                                            {"product([2, 3, 7,])", 42},
                                                            {"[i * i for i in 1..5][3]", 16}};
    for (const auto& [text, value] : cases) EXPECT_EQ(routines::evaluate_integer({"e", text}), value) << text;
}

TEST(RoutineLanguage, DamagedFilesCompileOrAreRefusedButNeverCrash) {
    std::string whole;
    for (const char* name : {"parameters/csidh-toy", "power", "montgomery", "csidh"}) {
        whole += content_of(fmt::format(ISOVP_SOURCE "/sw/routines/{}.routines", name));
    }
    ASSERT_EQ(complaint_about(whole), "");
    std::mt19937 random(3);
    int refused = 0;
    for (int i = 0; i < 1500; ++i) {
        std::string damaged = whole;
        damaged.replace(random() % whole.size(), random() % 6,
                        whole.substr(random() % whole.size(), random() % 6));
        const std::string complaint = complaint_about(damaged);
        if (complaint.empty()) continue;
        ++refused;
        EXPECT_THAT(complaint, ::testing::StartsWith("f.routines:"));
    }
    EXPECT_GT(refused, 300);
}

TEST(Planning, ChainsReachTheirTargetAndNoneIsShorter) {
    std::map<unsigned, unsigned> fewest_steps;  // by trying every chain of up to 14 steps
    const auto follow = [](unsigned code) {
        std::pair<unsigned, unsigned> pair{1, 2};
        for (; code > 1; code >>= 1)
            pair = {(code & 1) != 0 ? pair.first : pair.second, pair.first + pair.second};
        return pair.first + pair.second;
    };
    for (unsigned code = 1; code < 1U << 15; ++code) fewest_steps.emplace(follow(code), bit_length(code));
    for (unsigned n = 3; n < 600; ++n) {
        if (!is_prime(n)) continue;
        EXPECT_EQ(follow(routines::shortest_chain(n)), n);
        EXPECT_EQ(bit_length(routines::shortest_chain(n)), fewest_steps.at(n)) << n;
    }
}

std::uint64_t cost_of_walk(const std::vector<unsigned>& moves, unsigned length, unsigned multiply,
                           unsigned evaluate) {
    std::vector<unsigned> orders = {length};  // the stack, with the point on top
    std::uint64_t cost = 0;
    for (const unsigned move : moves) {
        if (move != 0) {
            orders.push_back(orders.back() - move);
            cost += std::uint64_t{move} * multiply;
            continue;
        }
        EXPECT_EQ(orders.back(), 1U);
        orders.pop_back();
        for (unsigned& order : orders) --order;
        cost += orders.size() * evaluate;
    }
    EXPECT_TRUE(orders.empty());
    return cost;
}

TEST(Planning, StrategiesAreValidAndFollowTheCosts) {
    // With equal costs, the best walk through 2^k isogenies is the balanced tree: k·2^k steps.
    EXPECT_EQ(cost_of_walk(routines::best_strategy(64, 1, 1), 64, 1, 1), 6 * 64U);
    // With evaluations all but free, one chain of multiplications is enough.
    EXPECT_EQ(cost_of_walk(routines::best_strategy(20, 1000, 1), 20, 1, 0), 19U);
    EXPECT_EQ(cost_of_walk(routines::best_strategy(20, 1, 1000), 20, 0, 1), 19U);
}

/// The points on the stack: at most, and at the first kernel.
std::pair<unsigned, unsigned> depths_of_walk(const std::vector<unsigned>& moves) {
    int depth = 0;
    int deepest = 0;
    for (const unsigned move : moves) deepest = std::max(deepest, depth += move == 0 ? -1 : 1);
    return {deepest, std::find(moves.begin(), moves.end(), 0U) - moves.begin()};
}

std::vector<std::vector<unsigned>> every_walk(unsigned length) {
    if (length == 1) return {{0}};
    std::vector<std::vector<unsigned>> walks;
    for (unsigned m = 1; m < length; ++m) {
        for (const std::vector<unsigned>& above : every_walk(length - m)) {
            for (const std::vector<unsigned>& after : every_walk(m)) {
                std::vector<unsigned>& walk = walks.emplace_back(1, m);
                walk.insert(walk.end(), above.begin(), above.end());
                walk.insert(walk.end(), after.begin(), after.end());
            }
        }
    }
    return walks;
}

TEST(Planning, ABoundedStrategyIsTheCheapestOfAllWalksWithinItsBounds) {
    constexpr unsigned length = 9;
    const std::vector<std::vector<unsigned>> walks = every_walk(length);
    for (unsigned depth = 1; depth < length; ++depth) {
        for (unsigned first = 1; first <= depth; ++first) {
            const auto fits = [&](const std::vector<unsigned>& walk) {
                return depths_of_walk(walk).first <= depth && depths_of_walk(walk).second == first;
            };
            std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
            for (const std::vector<unsigned>& walk : walks) {
                if (fits(walk)) least = std::min(least, cost_of_walk(walk, length, 7, 3));
            }
            const std::vector<unsigned> found = routines::best_bounded_strategy(length, 7, 3, depth, first);
            EXPECT_TRUE(fits(found)) << depth << " " << first;
            EXPECT_EQ(cost_of_walk(found, length, 7, 3), least) << depth << " " << first;
        }
    }
}

// De Feo, Jao and Plût's recurrence, which tries every split.
TEST(Planning, ALongStrategyCostsWhatAFullSearchFinds) {
    std::mt19937 random(1);
    for (int round = 0; round < 30; ++round) {
        const unsigned length = 2 + random() % 400;
        const std::uint64_t multiply = 1 + random() % 2000;
        const std::uint64_t evaluate = 1 + random() % 2000;
        const unsigned deepest = 1 + random() % std::min(12U, length - 1);
        constexpr std::uint64_t impossible = std::uint64_t{1} << 50;
        std::vector<std::uint64_t> shallower(length + 1, impossible);
        shallower[1] = 0;
        for (unsigned depth = 1; depth <= deepest; ++depth) {
            std::vector<std::uint64_t> least = shallower;
            for (unsigned n = 2; n <= length; ++n) {
                for (unsigned m = 1; m < n; ++m)
                    least[n] =
                        std::min(least[n], shallower[n - m] + least[m] + m * multiply + (n - m) * evaluate);
            }
            shallower = least;
        }
        std::uint64_t found = impossible;
        for (unsigned first = 1; first <= deepest; ++first) {
            const std::vector<unsigned> walk =
                routines::best_bounded_strategy(length, multiply, evaluate, deepest, first);
            found = std::min(found, cost_of_walk(walk, length, multiply, evaluate));
        }
        EXPECT_EQ(found, shallower[length]) << round;
    }
}

}  // namespace
}  // namespace isovp::testing
