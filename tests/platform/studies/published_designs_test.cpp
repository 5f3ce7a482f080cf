// `validate`, and the manual's summary of its rows.
#include <fmt/format.h>

#include <regex>
#include <set>

#include "tests/support/manual.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

/// The rows of `isovp validate`, which patterns for their design and their quantity choose from.
class ValidatedRows {
public:
    ValidatedRows() : rows_(isovp({"validate", "--json", "-"}).json().at("rows").as_array()) {}

    /// The errors of the rows that match, in percent.
    std::set<long> errors(const std::string& design, const std::string& quantity) const {
        std::set<long> percents;
        for (const std::size_t i : matching(design, quantity)) {
            const boost::json::value& row = rows_[i];
            percents.insert(
                std::lround(100 * (row.at("model").as_double() / row.at("published").as_double() - 1)));
        }
        return percents;
    }

    /// As in " -7 to +3%\* |", where the star says that a row is fitted.
    std::string cell(const std::string& design, const std::string& quantity) {
        const std::set<long> percents = errors(design, quantity);
        if (percents.empty()) return " |";
        bool fitted = false;
        for (const std::size_t i : matching(design, quantity)) {
            fitted = fitted || rows_[i].at("basis") == "fitted";
            EXPECT_TRUE(shown_.insert(i).second) << "the manual counts twice " << rows_[i];
        }
        const auto with_sign = [](long percent) { return percent == 0 ? "0" : fmt::format("{:+}", percent); };
        return fmt::format(" {}{}%{} |", percents.size() > 1 ? with_sign(*percents.begin()) + " to " : "",
                           with_sign(*percents.rbegin()), fitted ? "\\*" : "");
    }

    void expect_each_in_a_cell() const {
        for (std::size_t i = 0; i < rows_.size(); ++i)
            EXPECT_EQ(shown_.count(i), 1U) << "the manual leaves out " << rows_[i];
    }

private:
    std::vector<std::size_t> matching(const std::string& design, const std::string& quantity) const {
        const std::regex designs(design);
        const std::regex quantities(quantity);
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (std::regex_search(rows_[i].at("design").as_string().c_str(), designs) &&
                std::regex_search(rows_[i].at("quantity").as_string().c_str(), quantities))
                found.push_back(i);
        }
        return found;
    }

    boost::json::array rows_;
    std::set<std::size_t> shown_;
};

std::string hardware_table(ValidatedRows& rows) {
    std::string text =
        "| design | a product's cycles | whole runs | clock | LUTs | flip-flops | DSP blocks | block RAMs |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|\n";
    for (const char* design : {"jeon-ffm2", "liu-ffm2", "liu-hffm", "tian-radix", "koziel-systolic",
                               "bagheri-csidh", "tian-sike", "koziel-sike"}) {
        text += fmt::format("| `{}` |", design);
        for (const char* quantity :
             {"latency|cycles a product", "keygen|caps", "clock", "LUTs", "flip-flops", "DSP", "BRAMs"})
            text += rows.cell(design, quantity);
        text += "\n";
    }
    return text;
}

std::string table_of_the_others(ValidatedRows& rows) {
    const std::vector<std::array<std::string, 3>> comparisons = {
        {"FFM1's and FFM2's throughput over EFFM's", "^liu", "throughput"},
        {"the gain of radix arithmetic in software", "^sike", "radix|their code"},
        {"the gain of multi-precision instructions", "^sike", "ise over C"},
        {"the gain of a field coprocessor, and of a wider one", "^sike", "field over|wider"},
        {"the share of communication", "^sike", "communication"},
        {"the gain of the vector unit", "^cheng", "vector"},
        {"our SIKE on the Cortex-M4, against the authors' code", "cortex-m4", "."},
        {"the same on the Cortex-A72", "cortex-a72", "."},
        {"the field operations of four CSIDH algorithms", "^csidh", "."}};
    std::string text = "| figure | error |\n|---|--:|\n";
    for (const auto& [figure, design, quantity] : comparisons)
        text += fmt::format("| {} |{}\n", figure, rows.cell(design, quantity));
    return text;
}

TEST(Manual, SummarisesEveryRowOfValidate) {
    ValidatedRows rows;
    expect_figures_in_manual("evidence/published-designs.md", "hardware", hardware_table(rows));
    expect_figures_in_manual("evidence/published-designs.md", "others", table_of_the_others(rows));
    rows.expect_each_in_a_cell();

    using ::testing::AllOf;
    using ::testing::ElementsAre;
    using ::testing::Gt;
    using ::testing::Lt;
    EXPECT_THAT(rows.errors("bagheri-csidh512-fpga", "cycles as counted"), ElementsAre(AllOf(Gt(-3), Lt(3))));
    EXPECT_THAT(rows.errors("tian-sikep751", "decaps, ms"), ElementsAre(AllOf(Gt(-15), Lt(15))));
}

}  // namespace
}  // namespace isovp::testing
