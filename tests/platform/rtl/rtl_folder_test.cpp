// Writing a folder of RTL a second time.
#include "tests/support/rtl_folder.h"

#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

class RewrittenFolder : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(write().exit_code, 0); }

    Outcome write(const Words& options = {}) const {
        return isovp(Words{"rtl", "sike-toy", "--set", "workload.operation=keygen", "--out", scratch.path()} +
                     options);
    }

    std::string content(const std::string& name) const { return content_of(scratch.path(name)); }

    std::map<std::string, std::string> files() const { return files_below(scratch.path()); }

    const Words other_design = {"--set", "falu.multipliers=2"};
    Scratch scratch;
};

TEST_F(RewrittenFolder, TheManifestHasTheDigestOfEveryOtherFile) {
    const boost::json::value manifest = boost::json::parse(content("manifest.json"));
    EXPECT_EQ(manifest.at("sha256").as_object().size(), files().size() - 1);
    for (const auto& [name, digest] : manifest.at("sha256").as_object()) {
        EXPECT_EQ(run_program({"sha256sum", scratch.path(name)}).out.substr(0, 64),
                  std::string(digest.as_string()));
    }
}

TEST_F(RewrittenFolder, EveryEditedFileStaysHoweverOftenItIsWritten) {
    for (const auto& [name, text] : files()) {
        if (name != "manifest.json") scratch.write(name, text + "// mine\n");
    }
    const auto edited = files();
    for (int round = 0; round < 2; ++round) {
        const Outcome again = write();
        EXPECT_EQ(again.exit_code, 0);
        EXPECT_THAT(again.err, ::testing::ContainsRegex("Kept your changed .*isovp_adder.sv.*rom.hex"));
        EXPECT_TRUE(files() == edited);
    }
}

TEST_F(RewrittenFolder, AnotherDesignReplacesWhatIsNotEdited) {
    const std::string rom = content("rom.hex");
    std::string with_crlf;
    for (const char letter : rom) with_crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
    scratch.write("rom.hex", with_crlf);
    scratch.write("isovp_adder.sv", "// mine\n");
    ASSERT_EQ(write(other_design).exit_code, 0);

    const Scratch images;
    ASSERT_EQ(isovp(Words{"rom", "sike-toy", "--hex", images.path()} + other_design).exit_code, 0);
    EXPECT_TRUE(content("rom.hex") == content_of(images.path("rom.hex")));
    EXPECT_TRUE(content("rom.hex") != rom);
    EXPECT_EQ(content("isovp_adder.sv"), "// mine\n");
}

TEST_F(RewrittenFolder, EditedSettingsThatAnotherDesignCannotUseStopIt) {
    scratch.write("isovp_settings.svh", content("isovp_settings.svh") + "// mine\n");
    const auto before = files();
    expect_bad_input(write(other_design), "isovp_settings.svh has changes of yours");
    EXPECT_TRUE(files() == before);
}

TEST_F(RewrittenFolder, WithoutAManifestItKeepsItsSizesAndLosesNothing) {
    ASSERT_EQ(write({"--set", "ram.slots=500"}).exit_code, 0);
    std::filesystem::remove(scratch.path("manifest.json"));
    const Outcome shown =
        isovp({"show", "sike-toy", "--set", "coprocessor.rtl=" + scratch.path(), "--json", "-"});
    EXPECT_EQ(number_at(shown, "/config/ram/slots"), 500);

    scratch.write("rom.hex", "mine\n");
    EXPECT_THAT(write().err, HasSubstr("rom.hex.old"));
    EXPECT_EQ(content("rom.hex.old"), "mine\n");
    EXPECT_NE(content("manifest.json"), "");
}

TEST_F(RewrittenFolder, ADamagedOrLaterManifestIsRefused) {
    for (const char* text :
         {"", "[]", R"({"format": 1, "rom_words": 0, "ram_slots": 1, "sha256": {}})",
          R"({"format": 2, "rom_words": 64, "ram_slots": 1, "sha256": {"../other": ""}})"}) {
        scratch.write("manifest.json", text);
        expect_bad_input(write(), "is not a manifest");
    }
    scratch.write("manifest.json", R"({"format": 99})");
    expect_bad_input(write(), "use a later release");
}

}  // namespace
}  // namespace isovp::testing
