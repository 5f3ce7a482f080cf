// A setting or a file takes effect or is refused, and the report says what ran.
#include "tests/support/outcome.h"
#include "tests/support/project.h"

namespace isovp::testing {
namespace {

TEST(Effect, APartThatTheDesignLacksCannotBeSetOnTheCommandLine) {
    for (const auto& [setting, needed] :
         std::map<std::string, std::string>{{"workload.arithmetic=radix-c", "workload.partition is software"},
                                            {"vector.lanes=2", "workload.partition is vector"},
                                            {"keccak.rounds_per_cycle=2", "workload.hash is keccak"},
                                            {"coprocessor.rtl_check=values", "coprocessor.rtl is reference"}})
        expect_bad_input(run_scenario("sike-toy", {setting}), "has no effect unless " + needed);
    expect_bad_input(run_scenario("sike-toy", {"workload.arguments=-v"}), "does not apply to sike-toy");

    const Scratch scratch;
    EXPECT_EQ(run_scenario(scratch.write("s.toml", "extends = 'sike-toy'\nvector.lanes = 2")).exit_code, 0);
    EXPECT_EQ(run_scenario("sike-toy", {"keccak.rounds_per_cycle=2", "workload.hash=cpu"}).exit_code, 0);
}

TEST(Effect, AnImageTellsHowItWasBuilt) {
    const Project project("");
    const std::string image = project.build({"PARTITION=software", "ARITHMETIC=montgomery-c"});
    const std::string inheriting =
        project.scratch.write("s.toml", "extends = 'sike-toy'\nworkload.elf = 'firmware.elf'");
    const Outcome outcome = run_scenario(inheriting);
    EXPECT_EQ(text_at(outcome, "/config/workload/arithmetic"), "montgomery-c");
    EXPECT_FALSE(outcome.json().at_pointer("/config/workload").as_object().contains("protocol"));
    expect_bad_input(run_scenario(image, {"workload.arithmetic=montgomery-asm"}),
                     "was built for 'montgomery-c'");
    expect_bad_input(run_scenario(image, {"workload.protocol=sike-toy"}), "workload.protocol has no effect");
    expect_bad_input(run_scenario(image, {"falu.multipliers=2"}),
                     "has no effect unless workload.partition is field");

    // What `show` wrote holds for the image that was there then.
    const std::string listing = project.scratch.write("all.toml", isovp({"show", image}).out);
    project.build({"PARTITION=software"});
    EXPECT_EQ(text_at(run_scenario(listing), "/config/workload/arithmetic"), "montgomery-asm");

    project.build({"PARTITION=field"});
    expect_bad_input(run_scenario(image, {"coprocessor.link=custom"}), "was built for 'bus'");
}

TEST(Effect, AReplacedRoutineMustLieInTheRom) {
    const auto routines = [](const std::string& step, const std::string& task) {
        return fmt::format(
            "const p = 101\nstep g(out y: fp, x: fp) {{ y = {} }}\n"
            "task f(out y: fp, x: fp) {{ g(y, x); let plan = cost(g); y = y + {} }}\n",
            step, task);
    };
    const Project project(R"(
        static fp x ISOVP_SLOTS, y ISOVP_SLOTS;
        ISOVP_OUTPUT uint8_t value = 3;
        int main(void) {
            slot_set(isovp_slot(&x), &value, 1);
            f(&y, &x);
            slot_get(&value, 1, isovp_slot(&y));
        })",
                          routines("x", "1"));
    const auto with = [&](const std::string& text) {
        return run_scenario(project.scratch.path("firmware.elf"),
                            {"workload.routines=" + project.scratch.write("new/main.routines", text)});
    };
    project.build({"PARTITION=curve"});
    EXPECT_EQ(output(with(routines("x * x", "1")), "value"), "0a");
    expect_bad_input(with(routines("x", "2")),
                     "main.routines:3:6: 'f' is changed or new, but the partition curve");
    expect_bad_input(with(routines("x", "1") + "task h() { }"), "'h' is changed or new");
    project.build({"PARTITION=field"});
    EXPECT_EQ(output(with("# The same code.\n" + routines("x", "(3 - 2)")), "value"), "04");
    expect_bad_input(with(routines("x * x", "1")), "'g' is changed or new");
}

}  // namespace
}  // namespace isovp::testing
