// From Verilog to a loaded library: what the cache may reuse, and what the user hears of the tools.
#include "ip/core/error.h"
#include "platform/host/progress.h"
#include "platform/rtl/verilated_model.h"
#include "platform/rtl/verilator_output.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

class Verilating : public ::testing::Test {
protected:
    void SetUp() override {
        setenv("ISOVP_CACHE", ISOVP_BUILD "/cache", 1);
        show_progress(true);
    }

    RtlSources design(const std::string& text) const {
        return {"the test", "top", {scratch.write("top.sv", text)}};
    }

    static std::string refusal(const RtlSources& sources) {
        try {
            verilated_library(sources);
        } catch (const InputError& error) {
            return error.what();
        }
        return "none";
    }

    Scratch scratch;
};

TEST_F(Verilating, ANewFileEarlierOnTheSearchPathIsUsedAndWarningsAreKept) {
    RtlSources sources = design(R"(`include "sub/value.svh"
        module top (output [3:0] y); wire [7:0] wide; leaf u_leaf (wide); assign y = wide; endmodule)");
    sources.include_folders = {scratch.path("first"), scratch.path("second")};
    scratch.write("second/sub/value.svh", "`define VALUE 1\n");
    scratch.write("second/leaf.sv", "module leaf (output [7:0] y); assign y = `VALUE; endmodule\n");
    const std::string built = verilated_library(sources);
    scratch.write("first/unrelated.sv", "");
    ::testing::internal::CaptureStderr();
    EXPECT_EQ(verilated_library(sources), built);
    EXPECT_THAT(::testing::internal::GetCapturedStderr(), ::testing::Not(HasSubstr("Compiling the module")));

    // Each of these makes Verilator stop, which saves the time of a compilation.
    for (const std::string rival : {"first/sub/value.svh", "first/leaf.v", "second/leaf.v"}) {
        const std::string path = scratch.write(rival, "not Verilog\n");
        EXPECT_THAT(refusal(sources), HasSubstr("%Error")) << rival;
        std::filesystem::remove(path);
    }

    const Outcome cached = isovp(
        {"measure", "sike-toy", "--set", "multiplier.kind=rtl", "--set", "multiplier.top=top", "--set",
         "multiplier.sources=" + sources.files[0], "--set",
         fmt::format("multiplier.include_dirs=['{}', '{}']", scratch.path("first"), scratch.path("second"))});
    EXPECT_THAT(cached.err, ::testing::Not(HasSubstr("Compiling")));
    EXPECT_THAT(cached.err, ::testing::ContainsRegex("%Warning-WIDTH[A-Z]*: [^\n]*top.sv:2"));
}

TEST_F(Verilating, AModuleThatIsDefinedTwiceIsAnError) {
    RtlSources sources = design("module top; endmodule\n");
    sources.files.push_back(scratch.write("top.orig.sv", "module top; endmodule\n"));
    EXPECT_THAT(refusal(sources), ::testing::AllOf(HasSubstr("%Error-MODDUP"), HasSubstr("top.orig.sv")));
}

TEST_F(Verilating, AFileThatIsReadLaterCannotBeKnownAndAnInitialCheckCounts) {
    const RtlLibrary& library = RtlLibrary::of(design(R"(module top (input clk, output [7:0] y);
        reg [7:0] memory[1];
        initial $readmemh("first.hex", memory);
        initial $fatal(1, "a wrong parameter");
        always @(posedge clk) $readmemh("later.hex", memory);
        assign y = memory[0];
        endmodule)"));
    EXPECT_TRUE(library.reads_later());
    EXPECT_EQ(library.data_files("/data"), (NamedTexts{{"first.hex", "/data/first.hex"}}));
    VerilatedModel model(library, /*silent=*/true, {});
    EXPECT_THROW(model.initialise(scratch.path(), [] {}), RtlStopped);
}

// Verilator 5.006 by itself leaves the top words as they were, and clears some of what lies behind them.
TEST_F(Verilating, AWideConstantHasItsLeadingZeros) {
    const RtlLibrary& library =
        RtlLibrary::of(design(R"(module top (input clk, input [383:0] a, output logic [383:0] y);
        always @(posedge clk) if (a[0]) y <= a; else y <= 384'd3 << 324 | 384'd1;
        endmodule)"));
    VerilatedModel model(library, /*silent=*/true, {PowerUp::Fill::ones});
    model.initialise(scratch.path(), [&] { model.eval(); });
    model.port("clk")->write(1);
    model.eval();
    std::array<Word, 6> y{};
    model.port("y")->read(y.data(), y.size());
    EXPECT_EQ(y, (std::array<Word, 6>{1, 0, 0, 0, 0, 0x30}));
}

TEST_F(Verilating, ACompilerBehindALinkIsCalledByThatNameAndItsMessageIsShown) {
    const std::string wrapper =
        scratch.write("bin/wrapper", "#!/bin/sh\necho \"${0##*/} has no licence\"\nexit 1\n");
    std::filesystem::permissions(wrapper, std::filesystem::perms::owner_all);
    std::filesystem::create_symlink(wrapper, scratch.path("bin/g++"));
    setenv("PATH", (scratch.path("bin:") + getenv("PATH")).c_str(), 1);
    const std::string message = refusal(design("module top; endmodule\n"));
    EXPECT_THAT(message, HasSubstr("g++ has no licence"));
    EXPECT_THAT(message, ::testing::Not(HasSubstr("room")));
}

// The lines are those of Verilator 5.006 and 5.052.
TEST(VerilatorOutput, NamesTheSourcesInEitherVersion) {
    EXPECT_EQ(verilator_inputs(R"(C "--cc /my rtl/m.sv"
S       712  5308688  1798873098   641045799  1798873098   636199217 "/my rtl/old.sv"
S       712  5308688  1798873098   641045799  1798873098   636199217 "qU0ooEcfBFaY4WpyqCwJy3Awvi8cewrZim8A2Zpb" "/my rtl/new.sv"
T      5623 11002397  1798873953   252789139  1798873953   252789139 "unhashed" "obj/Vdut.cpp")"),
              (Words{"/my rtl/old.sv", "/my rtl/new.sv"}));
}

}  // namespace
}  // namespace isovp::testing
