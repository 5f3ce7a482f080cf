// The CPU and the board beside QEMU's.
#include <fmt/ranges.h>

#include <random>

#include "tests/support/cross.h"
#include "tests/support/outcome.h"
#include "tests/support/tools.h"

namespace isovp::testing {
namespace {

/// Assembly that computes on x1 to x30 and on the memory at x31, and then prints all of those.
class RandomProgram {
public:
    RandomProgram(unsigned seed, unsigned xlen) : random_(seed), xlen_(xlen) {
        text += ".option norelax\n.global _start\n_start: la x31, data + 1024\n";
        for (int i = 1; i < 30; ++i) text += fmt::format("li x{}, {:#x}\n", i, value());
        for (int loop = 0; loop < 40; ++loop) {
            text += "li x30, 3\n2:\n";
            for (int i = 0; i < 60; ++i) instruction();
            text += "1: addi x30, x30, -1\nbnez x30, 2b\n";
            for (int i = 1; i < 30; ++i)
                text += fmt::format("s{} x{}, {}(x31)\n", xlen == 64 ? 'd' : 'w', i, 1024 + 8 * i);
            text += fmt::format("call print\nli x1, {:#x}\n", value());
        }
        // Newer versions of QEMU run on for a moment after the store to the finisher.
        text += R"(li a0, 0x100000; li a1, 0x5555; 1: sw a1, (a0); j 1b
            print: li x29, 0x10000000; li x28, 0; addi x30, x31, -1024
            1: lbu x27, (x30); slli x26, x28, 5; add x28, x28, x26; add x28, x28, x27; addi x30, x30, 1
            addi x26, x31, 1024 + 256; bne x30, x26, 1b
            li x30, 8
            1: andi x27, x28, 15; addi x27, x27, 'a'; sb x27, (x29); srli x28, x28, 4; addi x30, x30, -1; bnez x30, 1b
            ret
            .data
            .balign 16
            data: .zero 4096
        )";
    }

    std::string text;

private:
    int below(int limit) { return static_cast<int>(random_() % limit); }
    std::string one_of(const Words& words) { return words[below(static_cast<int>(words.size()))]; }
    std::string wide(const Words& both, const Words& rv64) {
        return one_of(xlen_ == 64 && below(3) == 0 ? rv64 : both);
    }

    /// Often one that a compressed instruction can name.
    std::string reg() { return fmt::format("x{}", below(2) == 0 ? 8 + below(8) : below(30)); }

    std::uint64_t value() {
        const std::array<std::uint64_t, 6> values = {0, 1, ~0ULL, 1ULL << (xlen_ - 1), random_(), random_()};
        return values[below(6)] & ~0ULL >> (64 - xlen_);
    }

    void instruction() {
        const std::string d = reg();
        const std::string a = below(2) == 0 ? d : reg();
        const std::string b = reg();
        const int small = below(2) == 0 ? below(64) - 32 : below(4096) - 2048;
        const auto line = [&](const std::string& name, const auto&... operands) {
            text += fmt::format("{} {}\n", name, fmt::join(Words{fmt::to_string(operands)...}, ", "));
        };
        switch (below(12)) {
            case 0:
                return line(wide({"addi", "slti", "sltiu", "xori", "ori", "andi"}, {"addiw"}), d, a, small);
            case 1: return line(wide({"slli", "srli", "srai"}, {"slliw", "srliw", "sraiw"}), d, a, below(32));
            case 2: return line(one_of({"slli", "srli", "srai"}), d, a, below(static_cast<int>(xlen_)));
            case 3: return line(one_of({"lui", "auipc"}), d, below(1 << 20));
            case 4:
                return line(wide({"lb", "lbu", "lh", "lhu", "lw"}, {"lwu", "ld"}), d,
                            fmt::format("{}(x31)", below(128)));
            case 5: return line(wide({"sb", "sh", "sw"}, {"sd"}), b, fmt::format("{}(x31)", below(128)));
            case 6:
                return line("amo" +
                                one_of({"swap", "add", "xor", "and", "or", "min", "max", "minu", "maxu"}) +
                                wide({".w"}, {".d"}),
                            d, b, "(x31)");
            case 7:
                line(one_of({"beq", "bne", "blt", "bge", "bltu", "bgeu"}), a, b, "3f");
                text += fmt::format("xori {0}, {0}, 0x155\n3:\n", d);
                return;
            case 8:
                return line(wide({"mul", "mulh", "mulhu", "mulhsu", "div", "divu", "rem", "remu"},
                                 {"mulw", "divw", "divuw", "remw", "remuw"}),
                            d, a, b);
            default:
                return line(wide({"add", "sub", "slt", "sltu", "xor", "or", "and", "sll", "srl", "sra"},
                                 {"addw", "subw", "sllw", "srlw", "sraw"}),
                            d, a, b);
        }
    }

    std::mt19937_64 random_;
    unsigned xlen_;
};

class Qemu : public ::testing::TestWithParam<unsigned> {
protected:
    void SetUp() override {
        if (!installed("qemu-system-riscv64")) GTEST_SKIP() << "there is no qemu-system-riscv64";
    }

    static void expect_same_console(const std::string& image, std::size_t least) {
        const Outcome theirs = run_program({fmt::format("qemu-system-riscv{}", GetParam()), "-M", "virt",
                                            "-bios", "none", "-display", "none", "-monitor", "none", "-nic",
                                            "none", "-serial", "file:/dev/stdout", "-kernel", image});
        ASSERT_EQ(theirs.exit_code, 0) << theirs.err;
        ASSERT_GE(theirs.out.size(), least);
        for (const std::string engine : {"interpreter", "translator"})
            EXPECT_EQ(isovp({"run", image, "--quiet", "--set", "cpu.engine=" + engine}).out, theirs.out)
                << image << " " << engine;
    }
};

TEST_P(Qemu, RandomProgramsPrintTheSame) {
    const Scratch scratch;
    for (unsigned seed = 0; seed < 8; ++seed)
        expect_same_console(
            cross_compile(scratch, "random.S", RandomProgram(seed, GetParam()).text, GetParam(), bare), 320);
}

TEST_P(Qemu, TheSoftwareFirmwarePrintsTheSameSecret) {
    const Scratch scratch;
    const std::string image = scratch.path("firmware.elf");
    const std::string core = GetParam() == 64 ? "rocket" : "ibex";
    for (const auto& [protocol, arithmetic] :
         {std::pair<std::string, std::string>("csidh-toy", "montgomery-asm"),
          {"csidh-toy", "montgomery-c"},
          {"sike-toy", "radix-c"},
          {"sike-toy", "radix-asm"}}) {
        const Outcome shown =
            isovp({"show", protocol, "--set", "workload.partition=software", "--set",
                   "workload.arithmetic=" + arithmetic, "--set", "cpu.core=" + core, "--elf", image});
        ASSERT_EQ(shown.exit_code, 0) << shown.err;
        expect_same_console(image, 32);
    }
}

TEST_P(Qemu, EveryRegisterAtEveryWidthAndTheUartsLoopbackDoTheSame) {
    const Scratch scratch;
    Words flags = {fmt::format("-march=rv{}ima", GetParam()),
                   "-O1",
                   "-ffreestanding",
                   "-mno-relax",
                   "-ffixed-t5",
                   "-ffixed-t6"};
    flags.insert(flags.end(), bare.begin(), bare.end());
    const std::string source = content_of(ISOVP_SOURCE "/tests/firmware/registers.c");
    expect_same_console(cross_compile(scratch, "registers.c", source, GetParam(), flags), 20'000);
}

INSTANTIATE_TEST_SUITE_P(Widths, Qemu, ::testing::Values(32, 64));

}  // namespace
}  // namespace isovp::testing
