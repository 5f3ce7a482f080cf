// A project's makefile and the cache build again when anything that the result depends on has changed; and
// names that make or C would misread.
#include <filesystem>

#include "platform/compiler/c_library.h"
#include "tests/support/outcome.h"
#include "tests/support/project.h"

namespace isovp::testing {
namespace {

namespace fs = std::filesystem;

/// As a package manager does, which gives a file the date of its package.
void install(const Scratch& scratch, const std::string& name, const std::string& content) {
    fs::last_write_time(scratch.write(name, content),
                        fs::file_time_type::clock::now() - std::chrono::hours(1000));
}

/// A compiler on the PATH that stays the same file, while its version and a header of its library change.
class WrappedCompiler : public ::testing::Test {
protected:
    WrappedCompiler() {
        install(tools, "version", "1");
        install(tools, "library.h", "#define FROM_LIBRARY 1\n");
        fs::permissions(
            tools.write(
                "riscv64-unknown-elf-gcc",
                fmt::format(
                    "#!/bin/sh\n[ \"$1\" = --version ] && exec cat '{0}/version'\n"
                    "PATH=${{PATH#*:}} exec riscv64-unknown-elf-gcc -include '{0}/library.h' \"$@\"\n",
                    tools.path())),
            fs::perms::owner_all);
    }

    Outcome with_it(const Words& command) const {
        return run_program(Words{"env", "PATH=" + tools.path() + ":" + std::getenv("PATH"),
                                 "ISOVP_CACHE=" + tools.path("cache")} +
                           command);
    }

    const Scratch tools;
};

TEST_F(WrappedCompiler, TheCacheNoticesItsVersionAndItsLibrary) {
    const auto builds = [&] {
        const Outcome outcome = with_it(
            {std::string(ISOVP_BUILD "/bin/isovp"), "rom", "sike-toy", "--set", "workload.partition=field"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        return outcome.err.find("Building the firmware") != std::string::npos;
    };
    EXPECT_TRUE(builds());
    EXPECT_FALSE(builds());
    install(tools, "library.h", "#define FROM_LIBRARY 22\n");
    EXPECT_TRUE(builds());
    EXPECT_FALSE(builds());
    install(tools, "version", "2");
    EXPECT_TRUE(builds());
}

TEST_F(WrappedCompiler, AProjectNoticesThemAndWhatTheAssemblerAndTheLinkerRead) {
    const Project project(R"(
        extern const char blob[], from_script[];
        __asm__(".section .rodata\nblob: .incbin \"blob.bin\"\n.byte 0\n.text");
        const char* volatile address = from_script;
        int main(void) { printf("%d %s %d", FROM_LIBRARY, blob, (int)(uintptr_t)address); })");
    install(project.scratch, "blob.bin", "one");
    install(project.scratch, "more.ld", "from_script = 1;");
    const auto builds = [&] {
        const Outcome made = with_it({"make", "-s", "-C", project.scratch.path(), "LDLIBS=more.ld"});
        EXPECT_EQ(made.exit_code, 0) << made.err;
        return !made.out.empty();
    };
    const auto printed = [&] {
        builds();
        return isovp({"run", project.scratch.path("firmware.elf"), "-q"}).out;
    };
    EXPECT_EQ(printed(), "1 one 1");
    EXPECT_FALSE(builds());
    install(tools, "library.h", "#define FROM_LIBRARY 2\n");
    EXPECT_EQ(printed(), "2 one 1");
    install(project.scratch, "blob.bin", "two");
    EXPECT_EQ(printed(), "2 two 1");
    install(project.scratch, "more.ld", "from_script = 2;");
    EXPECT_EQ(printed(), "2 two 2");
    install(tools, "version", "2");
    EXPECT_TRUE(builds());
    EXPECT_FALSE(builds());
}

TEST(Rebuild, ADeviceDependsOnItsHeadersAndOptions) {
    const Scratch scratch;
    ASSERT_EQ(isovp({"sdk", scratch.path(), "--device"}).exit_code, 0);
    scratch.write("device/dma_engine.cpp", "#include \"config.h\"\n");
    scratch.write("device/config.h", "int first;\n");
    const auto builds = [&](const std::string& options) {
        return run_program({"make", "-s", "-C", scratch.path(), "HOST_CXXFLAGS=" + options, "dma.so"}).out ==
               "Building dma.so\n";
    };
    EXPECT_TRUE(builds("-O0"));
    EXPECT_FALSE(builds("-O0"));
    EXPECT_TRUE(builds("-O1"));
    scratch.write("device/config.h", "int second;\n");
    EXPECT_TRUE(builds("-O1"));
}

TEST(ProjectNames, AFileThatMakeCannotUseIsNamed) {
    const Project project("");
    for (const std::string name :
         {"my formulas.routines", "it's.routines", "main (1).c", "a=b.c", "50%.S", "$x.c", "a#b.c", "-o.c"}) {
        const std::string path = project.scratch.write(name, "");
        const Outcome made = run_program({"make", "-s", "-C", project.scratch.path()});
        EXPECT_THAT(made.err, HasSubstr("make cannot use the file name " + name + "; rename it"));
        fs::remove(path);
    }
    project.scratch.write("größe+1.c", "int size;");
    project.scratch.write("main.c (old)", "");
    EXPECT_NO_THROW(project.build());
}

TEST(ProjectNames, AStepMayBeNamedAsAFunctionOfTheCLibrary) {
    const Project project(R"(
        static fp x ISOVP_SLOTS, y ISOVP_SLOTS;
        ISOVP_OUTPUT uint8_t value = 21;
        int main(void) {
            slot_set(isovp_slot(&x), &value, 1);
            memcpy(&y, &x);
            slot_get(&value, 1, isovp_slot(&y));
        })",
                          "const p = 101\nstep memcpy(out y: fp, x: fp) { y = x + x }");
    EXPECT_EQ(output(run_scenario(project.build({"PARTITION=software"})), "value"), "2a");
}

TEST(ProjectNames, EveryNameThatTheCLibraryRefersToIsKnown) {
    const std::string library = "/usr/lib/picolibc/riscv64-unknown-elf/lib/rv64imac/lp64/libc.a";
    if (!fs::exists(library)) GTEST_SKIP() << "picolibc is not where Debian has it";
    std::istringstream names(
        run_program({"riscv64-unknown-elf-nm", "--undefined-only", "--just-symbols", library}).out);
    unsigned count = 0;
    for (std::string name; names >> name; ++count) EXPECT_TRUE(routines::is_c_library_name(name)) << name;
    EXPECT_GT(count, 100U);
}

TEST(ImageLimits, HoldForTheRoutinesInAnImage) {
    const Scratch scratch;
    const auto with_manifest = [&](const std::string& lines) {
        run_program({"riscv64-unknown-elf-objcopy", "--update-section",
                     ".isovp=" + scratch.write("section", "format 1\npartition controller\n" + lines),
                     std::string(ISOVP_BUILD "/examples/polynomial.elf"), scratch.path("changed.elf")});
        return run_scenario(scratch.path("changed.elf"));
    };
    const auto source = [](const std::string& text) {
        return fmt::format("source {} big.routines\n{}", text.size(), text);
    };
    expect_bad_input(
        with_manifest(source("const p = 101\nconst b = 2^16383\nconst t = [b for i in 0..40000]\n")),
        "more than 64 MiB");
    expect_bad_input(with_manifest(source(std::string((1 << 20) + 1, '\n'))), "at most 1 MiB");
    std::string many;
    for (unsigned i = 0; i <= 256; ++i) many += source("\n");
    expect_bad_input(with_manifest(many), "at most 256 routine files");
}

}  // namespace
}  // namespace isovp::testing
