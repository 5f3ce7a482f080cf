// Random A64 instructions from every row of the decode table, against QEMU and on both engines.
#include <random>

#include "platform/cpu/aarch64/instructions.h"
#include "tests/support/cores.h"

namespace isovp::testing {
namespace {

namespace a64 = cpu::aarch64;

constexpr unsigned no_pointer = 31;

struct Piece {
    std::vector<std::uint32_t> words;
    unsigned base = no_pointer;
    unsigned index = no_pointer;
    bool stores = false;
};

bool reaches_memory(const a64::Fields& fields) { return fields.registers != 0; }

/// It must keep the flow and the stack, and reach no further than the firmware's memory.
bool stays_in_place(const a64::DecodedWord& one) {
    using a64::Unit;
    const Unit unit = one.row->unit;
    if (unit == Unit::jump || unit == Unit::branch || unit == Unit::system) return false;
    if (one.row->name == "prfm" || one.row->name == "nop") return false;
    if (!reaches_memory(one)) return a64::disassemble(one).find("sp") == std::string::npos;
    const bool has_index = one.second == a64::Source::whole_register;
    // The MMU gives the unprivileged ones no access to the firmware's memory.
    const bool is_unprivileged = (one.word & 0x3f200c00) == 0x38000800;
    return one.indexing != a64::Indexing::literal && one.Rn != 31 && (!has_index || one.Rm != one.Rn) &&
           one.imm + 2048 < 4096 && !is_unprivileged && one.row->name.substr(0, 3) != "stx" &&
           (one.row->name != "ldxp" || one.Rt != one.Rt2);
}

/// Its free bits are random, and often all 0 or all 1 in a stretch.
std::optional<a64::DecodedWord> random_instruction(const a64::Row& row, std::mt19937& random,
                                                   std::uint32_t kept = 0, std::uint32_t kept_as = 0) {
    std::uint32_t free = random();
    const std::uint32_t stretch = 0xffU << random() % 24;
    if (random() % 4 == 0) free = random() % 2 == 0 ? free | stretch : free & ~stretch;
    const auto one = a64::decode(0, row.pattern.match | (((free & ~kept) | kept_as) & ~row.pattern.mask));
    return one && stays_in_place(*one) ? one : std::nullopt;
}

class A64Instructions : public ::testing::Test {
protected:
    void SetUp() override {
        if (!cortex_a72.usable()) GTEST_SKIP() << "needs aarch64-linux-gnu-gcc and qemu-system-aarch64";
    }

    void build(const std::vector<Piece>& pieces) {
        std::string code = ".text\n";
        std::string table =
            fmt::format(".data\n.global cases, case_count\ncase_count: .quad {}\ncases:\n", pieces.size());
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const Piece& piece = pieces[i];
            code += fmt::format(
                ".L{}: adrp x30, state + 240\nldr x30, [x30, :lo12:state + 240]\n.inst {}\nb back\n", i,
                fmt::join(piece.words, ", "));
            table += fmt::format(".quad .L{}\n.byte {}, {}, {:d}\n.balign 8\n", i, piece.base, piece.index,
                                 piece.stores);
        }
        project_.emplace(cortex_a72, ProjectFiles{{"main.c", firmware_source("aarch64/random_code.c")},
                                                  {"cases.S", code + table}});
        image_ = project_->build();
        from_qemu_ = project_->run_on_qemu().out;
    }

    /// Returns the report.
    Outcome expect_qemus_digests(const std::vector<Piece>& pieces, const std::string& engine,
                                 const std::string& period) const {
        const std::string report = project_->scratch.path("report.json");
        Outcome ours = isovp({"run", image_, "--quiet", "--json", report, "--set", "cpu.engine=" + engine,
                              "--set", "input.period=" + period});
        constexpr std::size_t line = 9;
        const std::size_t both = std::min(ours.out.size(), from_qemu_.size()) / line;
        for (std::size_t i = 0, differences = 0; i < pieces.size() && i <= both && differences < 40; ++i) {
            if (i < both && ours.out.compare(i * line, line, from_qemu_, i * line, line) == 0) continue;
            ++differences;
            std::string listing;
            for (const std::uint32_t word : pieces[i].words)
                listing += fmt::format("{:08x} {}; ", word, a64::disassemble(a64::decode(0, word).value()));
            ADD_FAILURE() << listing << (i < both ? "differs" : "stops") << " on the " << engine << ours.err;
        }
        ours.out = content_of(report);
        return ours;
    }

private:
    std::optional<CoreProject> project_;
    std::string image_;
    std::string from_qemu_;
};

TEST_F(A64Instructions, EachGivesWhatQemuGives) {
    std::mt19937 random(1);
    std::vector<Piece> pieces;
    for (const a64::Row& row : a64::decode_table()) {
        for (int tries = 0, found = 0; tries < 300 && found < 40; ++tries) {
            const std::optional<a64::DecodedWord> one = random_instruction(row, random);
            if (!one) continue;
            ++found;
            Piece& piece = pieces.emplace_back(Piece{{one->word}});
            if (!reaches_memory(*one)) continue;
            piece.base = one->Rn;
            if (one->second == a64::Source::whole_register) piece.index = one->Rm;
            piece.stores = one->row->unit == a64::Unit::store;
        }
    }
    EXPECT_GT(pieces.size(), 12000U);
    build(pieces);
    for (const char* engine : {"interpreter", "translator"}) expect_qemus_digests(pieces, engine, "00000000");
}

/// Its instructions share few registers, so that they feed each other. x28 points to memory throughout.
Piece random_program(std::mt19937& random, const std::vector<a64::Row>& rows) {
    constexpr std::uint32_t pointer = 28;
    constexpr std::uint32_t high_register_bits = 0x318;
    constexpr std::uint32_t nop = 0xd503201f;
    static const std::vector<a64::Row> accesses = a64::memory_rows();
    Piece piece{{}, pointer, no_pointer, true};
    while (piece.words.size() < 40) {
        if (random() % 16 == 0) {
            // b.cond, cbz or cbnz, and tbz or tbnz, each over one instruction.
            const std::array<std::uint32_t, 3> skips = {0x54000040, 0x34000040, 0x36000040};
            const std::array<std::uint32_t, 3> free = {0xf, 0x81000007, 0x81f80007};
            const unsigned kind = random() % 3;
            piece.words.push_back(skips[kind] | (random() & free[kind]));
        }
        const auto one =
            random() % 4 == 0
                ? random_instruction(accesses[random() % accesses.size()], random, 0x3f8, pointer << 5)
                : random_instruction(rows[random() % rows.size()], random, high_register_bits);
        if (!one || one->Rt2 == pointer) continue;
        const bool has_fixed_address =
            one->Rn == pointer && !one->writes_back() && one->second == a64::Source::immediate;
        if (!reaches_memory(*one) || has_fixed_address) piece.words.push_back(one->word);
    }
    piece.words.push_back(nop);
    return piece;
}

TEST_F(A64Instructions, RandomProgramsWithInterruptsGiveQemusResultsAndTheSameFiguresOnBothEngines) {
    std::mt19937 random(2);
    const std::vector<a64::Row> integer_rows = a64::integer_rows();
    std::vector<Piece> pieces(600);
    for (std::size_t i = 0; i < pieces.size(); ++i)
        pieces[i] = random_program(random, i % 3 == 0 ? a64::decode_table() : integer_rows);
    build(pieces);
    const Outcome interpreted = expect_qemus_digests(pieces, "interpreter", "1d000000");
    EXPECT_NE(output(interpreted, "ticks"), "00000000");
    for (const char* engine : {"translator", "auto"})
        EXPECT_EQ(figures(expect_qemus_digests(pieces, engine, "1d000000")), figures(interpreted)) << engine;
}

}  // namespace
}  // namespace isovp::testing
