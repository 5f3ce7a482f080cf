// The ROM holds only the commands that the chosen algorithm can call.
#include <regex>

#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

/// The numbers of the steps and tasks in the ROM, by their names.
std::map<std::string, int> commands_of(const std::string& scenario, const Words& settings) {
    const Outcome outcome = isovp(Words{"rom", scenario} + set_options(settings));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    std::map<std::string, int> numbers;
    const std::regex heading(R"(^command (\d+): (\w+))");
    std::istringstream lines(outcome.out);
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch match; line[0] == 'c' && std::regex_search(line, match, heading))
            numbers[match[2]] = std::stoi(match[1]);
    }
    return numbers;
}

class AlgorithmRom : public ::testing::Test {
protected:
    /// A copy of the default image, in which each line of the manifest that starts so starts otherwise.
    std::string edited_image(const std::string& from, const std::string& to) const {
        isovp({"show", "csidh-toy", "--elf", scratch.path("own.elf")});
        std::string image = content_of(scratch.path("own.elf"));
        for (std::size_t at = 0; (at = image.find("\n" + from, at)) != std::string::npos;)
            image.replace(++at, to.size(), to);
        return scratch.write("own.elf", image);
    }

    const Scratch scratch;
};

TEST_F(AlgorithmRom, LeavesOutTheOtherAlgorithmsAndKeepsTheNumbers) {
    const std::map<std::string, int> all = commands_of(edited_image("calls ", "calls X"), {});
    for (const auto& [algorithm, own] : std::map<std::string, std::string>{
             {"ctidh", "hidden_isogeny"}, {"bagheri", "bagheri_isogeny"}, {"dummy-free", "isogeny"}}) {
        const std::map<std::string, int> kept = commands_of("csidh-toy", {"workload.algorithm=" + algorithm});
        for (const std::string name : {"hidden_isogeny", "bagheri_isogeny", "isogeny"}) {
            EXPECT_EQ(all.count(name), 1U) << name;
            EXPECT_EQ(kept.count(name), name == own ? 1U : 0U) << algorithm << " " << name;
        }
        for (const auto& [name, number] : kept) EXPECT_EQ(number, all.at(name)) << name;
    }
}

TEST_F(AlgorithmRom, HasTheStepsOfTasksThatRunOnTheCpu) {
    const auto kept = commands_of("csidh-toy", {"workload.algorithm=ctidh", "workload.partition=curve"});
    EXPECT_EQ(kept.count("spread"), 1U);
    EXPECT_EQ(kept.count("gather_for_all"), 0U);
    EXPECT_EQ(commands_of("csidh-toy", {"workload.algorithm=ctidh"}).count("spread"), 0U);
}

TEST_F(AlgorithmRom, AnOmittedCommandIsUnknown) {
    const std::string image = edited_image("calls ctidh copy_point", "calls ctidh           ");
    const Outcome outcome = run_scenario(image, {"workload.algorithm=ctidh"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the ROM has no command of that number"));
}

}  // namespace
}  // namespace isovp::testing
