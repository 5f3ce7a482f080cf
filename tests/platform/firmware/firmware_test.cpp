// Firmware of one's own: how it is loaded, and how it ends.
#include <elf.h>

#include <random>

#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

const std::string misbehave = ISOVP_BUILD "/tests/misbehave.elf";

struct Segment {
    std::uint64_t load_address;
    std::vector<std::uint32_t> words;
    std::uint64_t zeros = 0;
    std::uint64_t run_address = load_address;
};

/// An executable with no sections, which starts at its first segment.
std::string elf_of(const std::vector<Segment>& segments, std::uint16_t machine = EM_RISCV) {
    const auto bytes = [](const auto& item) {
        return std::string(reinterpret_cast<const char*>(&item), sizeof item);
    };
    const Elf64_Ehdr header{{0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                            ET_EXEC,
                            machine,
                            EV_CURRENT,
                            segments[0].load_address,
                            sizeof(Elf64_Ehdr),
                            0,
                            0,
                            sizeof(Elf64_Ehdr),
                            sizeof(Elf64_Phdr),
                            static_cast<Elf64_Half>(segments.size())};
    std::string head = bytes(header);
    std::string content;
    for (const Segment& segment : segments) {
        const std::uint64_t size = 4 * segment.words.size();
        const std::uint64_t offset = sizeof header + segments.size() * sizeof(Elf64_Phdr) + content.size();
        head += bytes(Elf64_Phdr{PT_LOAD, 0, offset, segment.run_address, segment.load_address, size,
                                 size + segment.zeros, 4});
        for (const std::uint32_t word : segment.words) content += bytes(word);
    }
    return head + content;
}

TEST(Firmware, SegmentsLandAtTheirLoadAddress) {
    const Scratch scratch;
    // auipc a0, 1; lw a1, 0(a0); lw a2, 16(a0); add a1, a1, a2; lui a0, 0x100; sw a1, 0(a0)
    const Segment code{0x80000000, {0x00001517, 0x00052583, 0x01052603, 0x00c585b3, 0x00100537, 0x00b52023}};
    const std::string elf =
        elf_of({code, {0, {}}, {0x80001000, {0x5555}, 0, 0x90000000}, {0x80001010, {}, 64}});
    const Outcome outcome = run_scenario(scratch.write("a", elf));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(number_at(outcome, "/cpu/instructions"), 6);
}

TEST(Firmware, ACutOrForeignFileIsRefused) {
    const Scratch scratch;
    const auto run = [&](const std::string& content) {
        return isovp({"run", scratch.write("a.elf", content)});
    };
    const std::string whole = content_of(misbehave);
    expect_bad_input(run("int main() {}"), "a.elf: this is not an ELF file");
    expect_bad_input(run(elf_of({{0x80000000, {0x13}}}, EM_X86_64)), "not for little-endian RISC-V");
    expect_bad_input(run(elf_of({{0x10000, {0x13}}})),
                     "a segment at 0x10000-0x10003 lies outside main memory");
    expect_bad_input(run(elf_of({{0x10000000, {0x13}}})), "uart 0x10000000-0x100000ff");
    expect_bad_input(run(elf_of({{0x80000000, {0x13}, ~0ULL - 8}})), "outside main memory");
    for (const std::size_t size : {std::size_t{5}, std::size_t{70}, whole.size() / 2, whole.size() - 1}) {
        expect_bad_input(run(whole.substr(0, size)), "a.elf: the ELF file is cut off or damaged");
    }
}

TEST(Firmware, ADamagedImageNeverCrashesTheSimulator) {
    const Scratch scratch;
    const std::string whole = content_of(ISOVP_BUILD "/examples/polynomial.elf");
    std::mt19937 random(13);
    for (int i = 0; i < 200; ++i) {
        std::string damaged = whole;
        for (int k = 0; k < 4; ++k) {
            const std::array places = {random() % 300, whole.size() - 1 - random() % 6000,
                                       random() % whole.size()};
            damaged[places[i % 3]] = static_cast<char>(random());
        }
        const Outcome outcome =
            run_scenario(scratch.write("a.elf", damaged), {"simulation.max_time_s=0.001"});
        ASSERT_LE(outcome.exit_code, 3) << i << outcome.err;
    }
}

TEST(Firmware, EachWayToGoWrongEndsWithItsCause) {
    const Scratch scratch;
    const auto run = [](int mode) { return run_scenario(misbehave, {fmt::format("input.mode=[{}]", mode)}); };
    expect_ending(run(1), 3, "illegal instruction (mcause 2, mtval 0xffffffff)");
    expect_ending(run(2), 3, "load access fault (mcause 5, mtval 0x3000)");
    expect_ending(run(3), 3, "waits in wfi");
    expect_ending(run(4), 3, "jumps to itself");
    expect_ending(run(5), 3, "ISOVP_REGION_END has no ISOVP_REGION_BEGIN");
    expect_ending(run(6), 3, "regions nest more than 32 deep");
    expect_ending(run(7), 1, "the ROM has no command of that number");
    expect_ending(run(8), 1, "exited with 42: bad ? news");
    expect_ending(run_scenario(scratch.write("nop", elf_of({{0x80000000, {0x13}}}))), 3,
                  "unhandled trap at pc 0x80000004: illegal instruction");
}

TEST(Firmware, BothBackEndsComputeTheSameIntegersAndFaults) {
    for (const std::string partition :
         {"controller-bus", "curve-custom", "field-bus", "field-custom", "montgomery-c", "ise"}) {
        const auto run = [&](const Words& inputs) {
            return run_scenario(ISOVP_BUILD "/tests/features." + partition + ".elf", inputs);
        };
        // a = -7, b = 3: (-14 xor -40) + 0 + 22 = 64. And (3 - 5 + 70000) * 10 / 2 = 0x055726.
        const Outcome outcome = run({"input.a=0xfffffff9", "input.b=0x3", "input.count=0x3"});
        EXPECT_EQ(output(outcome, "mixed"), "40000000") << partition;
        EXPECT_EQ(output(outcome, "weighed"), "2657050000000000") << partition;
        expect_ending(run({"input.count=0x4"}), 1, "an index or a bit position is out of range");
    }
}

TEST(Firmware, ARoutineFileReplacesTheImagesOwnOfThatName) {
    const Scratch scratch;
    std::string text = content_of(ISOVP_SOURCE "/sw/examples/polynomial/polynomial.routines");
    const auto run = [&] {
        return run_scenario(
            ISOVP_BUILD "/examples/polynomial.elf",
            {"input.x=0xa", "workload.routines=" + scratch.write("polynomial.routines", text)});
    };
    text.replace(text.find("x + c\n"), 5, "x - c");
    EXPECT_THAT(output(run(), "y"), ::testing::StartsWith("5f0e00"));  // 4000 - 321
    text.replace(text.find("x - c\n"), 5, "x - d");
    expect_bad_input(run(), "polynomial.routines:5:17: unknown name 'd'");
}

TEST(Installation, RunsItsBuiltInScenariosAwayFromTheSource) {
    const Scratch scratch;
    ASSERT_EQ(run_program({ISOVP_CMAKE, "--install", ISOVP_BUILD, "--prefix", scratch.path()}).exit_code, 0);
    const Outcome outcome = run_program(
        {ISOVP_CMAKE, "-E", "chdir", scratch.path(), scratch.path("bin/isovp"), "run", "sike-toy"});
    EXPECT_THAT(outcome.err, HasSubstr("sike-toy exchange: passed"));
}

}  // namespace
}  // namespace isovp::testing
