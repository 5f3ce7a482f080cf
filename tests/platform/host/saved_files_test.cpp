// Each kind of file that users write reads the same however it was saved, or the message shows the cause.
#include <boost/algorithm/string/replace.hpp>

#include "platform/rtl/verilog_folder.h"
#include "platform/synthesis/cell_library.h"
#include "tests/support/outcome.h"
#include "tests/support/tiny_library.h"

namespace isovp::testing {
namespace {

const std::string no_break_space = "\u00a0";

/// Of a text in ASCII, as editors on Windows and PowerShell's `>` save it.
Words saved_forms(const std::string& text) {
    const std::string with_crlf = boost::replace_all_copy(text, "\n", "\r\n");
    std::string little_endian = "\xFF\xFE";
    std::string big_endian = "\xFE\xFF";
    for (const char letter : with_crlf) {
        little_endian += {letter, '\0'};
        big_endian += {'\0', letter};
    }
    return {with_crlf, boost::replace_all_copy(text, "\n", "\r"), "\xEF\xBB\xBF" + text, little_endian,
            big_endian};
}

class SavedFiles : public ::testing::Test {
protected:
    /// Writes the file, and gives its path after the command's last word.
    Outcome with_file(Words command, const std::string& text) const {
        command.back() += scratch.write("file.toml", text);
        return isovp(command);
    }

    void expect_the_same_in_each_form(const Words& command, const std::string& text) const {
        const Outcome plain = with_file(command, text);
        ASSERT_EQ(plain.exit_code, 0) << plain.err;
        for (const std::string& form : saved_forms(text)) {
            const Outcome outcome = with_file(command, form);
            EXPECT_EQ(outcome.out + outcome.err, plain.out + plain.err);
        }
    }

    Scratch scratch;
    const std::string report = ISOVP_SOURCE "/tests/released/0.2.0/report.json";
    /// The private key of zeros leaves the starting curve, whose coefficient is 0.
    static std::string known_answer(const std::string& zero) {
        const Outcome keygen = run_scenario("csidh-toy", {"workload.operation=keygen"});
        return fmt::format(R"({{"valid": [
{{"private_key": [{}],
"public_key": "0", "peer_public_key": "0", "shared_secret": "0"}}]}})",
                           fmt::join(Words(output(keygen, "private_key").size() / 2, zero), ", "));
    }
};

TEST_F(SavedFiles, OfEachKindReadTheSame) {
    expect_the_same_in_each_form({"show", ""}, "extends = 'sike-toy'\nuart.input = \"\"\"a\nb\"\"\"\n");
    expect_the_same_in_each_form({"measure", "sike-toy", "--set", "power.technology="},
                                 content_of(ISOVP_SOURCE "/scenarios/technologies/fpga7.toml"));
    expect_the_same_in_each_form({"rom", scratch.write("s.toml", ""), "--set", "workload.routines="},
                                 "const p = 101 # a prime\nstep f(out y: fp, x: fp) {\ny = x^3\n}\n");
    expect_the_same_in_each_form({"kat", "csidh-toy", "-q", ""}, known_answer("0"));
    expect_the_same_in_each_form({"compare", report, ""}, content_of(report));
    for (const std::string& form : saved_forms(tiny_library()))
        EXPECT_EQ(load_cell_library({scratch.write("x.lib", form)}).digest,
                  read_cell_library(tiny_library(), "").digest);
    const std::string module = "// mine\nmodule a;\nendmodule\n";
    for (const std::string& form : saved_forms(module)) {
        scratch.write("rtl/a.sv", form);
        EXPECT_EQ(verilog_files_in(scratch.path("rtl")), (NamedTexts{{"a.sv", module}}));
    }
}

TEST_F(SavedFiles, AWholeNumberInJsonMayHaveAPoint) {
    EXPECT_EQ(with_file({"kat", "csidh-toy", ""}, known_answer("0.0")).exit_code, 0);
    expect_bad_input(with_file({"kat", "csidh-toy", ""}, known_answer("0.5")),
                     "must be an array of integers");
    EXPECT_EQ(with_file({"compare", report, ""}, R"({"schema": 2.0, "time_s": 1})").exit_code, 0);
}

TEST_F(SavedFiles, AMessageShowsWhatAnEditorHides) {
    for (const auto& [command, text, message] : std::vector<std::tuple<Words, std::string, std::string>>{
             {{"show", ""}, "# caf\xe9\n", "Save the file as UTF-8"},
             {{"show", ""}, "\nextends = “sike-toy”", "in 'extends = “sike-toy”'"},
             {{"show", ""}, "ram.count =" + no_break_space + "1", "in 'ram.count =<U+00A0>1'"},
             {{"show", ""}, "ram.count = \"1\"", "from 1 to 2, but is the text '1'"},
             {{"kat", "sike-toy", ""}, "count =" + no_break_space + "0", "but is '<U+00A0>0'"},
             {{"compare", report, ""}, "{\n" + no_break_space + "}\n", "syntax error at '<U+00A0>}'"},
             {{"compare", report, ""}, R"({"schema": 2, "time_s": 1e999})", "exponent overflow"},
             {{"show", "sike-toy", "--set", "multiplier.kind=rtl", "--set", "multiplier.top=a", "--set",
               "multiplier.sources="},
              saved_forms("module a; endmodule").back(),
              "save it as text in UTF-8"}})
        expect_bad_input(with_file(command, text), message);
}

}  // namespace
}  // namespace isovp::testing
