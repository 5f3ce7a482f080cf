// Firmware for each core. The tests build it as a user would, so that the build needs no Arm compiler.
#pragma once

#include "tests/support/outcome.h"
#include "tests/support/project.h"
#include "tests/support/tools.h"

namespace isovp::testing {

struct TestedCore {
    std::string name;
    std::string compiler;
    Words qemu;  ///< with the board's console on standard output

    bool usable() const { return installed(compiler) && installed(qemu[0]); }
    friend std::ostream& operator<<(std::ostream& out, const TestedCore& core) { return out << core.name; }
};

inline const TestedCore cortex_m4{
    "cortex-m4", "arm-none-eabi-gcc", {"qemu-system-arm", "-M", "netduinoplus2", "-serial", "null"}};
inline const TestedCore cortex_a72{
    "cortex-a72",
    "aarch64-linux-gnu-gcc",
    {"qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a72", "-nic", "none"}};
inline const std::vector<TestedCore> arm_cores = {cortex_m4, cortex_a72};

// For the tests that run on every core.
inline const TestedCore rocket_core{"rocket", ISOVP_RISCV_GCC, {}};
inline const TestedCore ibex_core{"ibex", ISOVP_RISCV_GCC, {}};

inline std::string firmware_source(const std::string& path) {
    return content_of(ISOVP_SOURCE "/tests/firmware/" + path);
}

/// Each is a name and its content.
using ProjectFiles = std::vector<std::pair<std::string, std::string>>;

/// A project of the SDK with these files in place of the template's.
class CoreProject {
public:
    CoreProject(TestedCore core, const ProjectFiles& files) : core_(std::move(core)) {
        isovp({"sdk", scratch.path()});
        for (const char* file : {"main.c", "main.routines"}) std::filesystem::remove(scratch.path(file));
        for (const auto& [name, content] : files) scratch.write(name, content);
    }

    std::string build(const Words& options = {"PARTITION=software"}) const {
        return make_firmware(scratch.path(), Words{"CORE=" + core_.name} + options);
    }

    Outcome run_on_qemu() const {
        return run_program(Words{"timeout", "60"} + core_.qemu +
                           Words{"-serial", "file:/dev/stdout", "-display", "none", "-monitor", "none",
                                 "-semihosting", "-kernel", scratch.path("firmware.elf")});
    }

    /// Its output is the console's.
    Outcome run() const {
        return isovp({"run", scratch.path("firmware.elf"), "--quiet", "--set", "simulation.max_time_s=100"});
    }

    Scratch scratch;

private:
    TestedCore core_;
};

/// Returns what the program prints.
inline std::string expect_as_on_qemu(const TestedCore& core, const ProjectFiles& files) {
    const CoreProject project(core, files);
    project.build();
    const Outcome ours = project.run();
    EXPECT_EQ(ours.exit_code, 0) << ours.err;
    EXPECT_EQ(ours.out, project.run_on_qemu().out);
    return ours.out;
}

class OnArmCore : public ::testing::TestWithParam<TestedCore> {
protected:
    void SetUp() override {
        if (!GetParam().usable())
            GTEST_SKIP() << "needs " << GetParam().compiler << " and " << GetParam().qemu[0];
    }
    static std::string core_setting() { return "cpu.core=" + GetParam().name; }
};

}  // namespace isovp::testing
