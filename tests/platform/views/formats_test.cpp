// Numbers as text, CSV, and the reader of JSON.
#include <boost/json/parse.hpp>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "platform/views/csv.h"
#include "platform/views/json_input.h"
#include "platform/views/text_table.h"

namespace isovp::testing {
namespace {

TEST(Figures, KeepThreeDigitsAcrossAPrefix) {
    EXPECT_EQ(with_prefix(0.0009996, "s"), "1.00 ms");
    EXPECT_EQ(with_prefix(0.09996, "J"), "100 mJ");
    EXPECT_EQ(with_prefix(0, "W"), "0 W");
    EXPECT_EQ(with_commas(1'002'003), "1,002,003");
}

TEST(Csv, NoCellIsAFormula) {
    EXPECT_EQ(csv_line({"=A1", "+1+1", "-1+1", "@x", "\t=A1", "-1.5", "a=b", "a,\"b\""}),
              "'=A1,'+1+1,'-1+1,'@x,\"'\t=A1\",-1.5,a=b,\"a,\"\"b\"\"\"\n");
}

TEST(JsonInput, GivesWhatBoostsParserGivesAndRefusesAllElse) {
    const std::string text = R"({"a": [1, -2, 18446744073709551615, 0.5, [], {}, [{"a": null}], "x\u00e9\ny"],
                                 "b\tc": {"a": {"a": true}, "d": false}, "": ")" +
                             std::string(10'000, 'z') + R"(\n"})";
    EXPECT_EQ(parse_json(text, "f", ""), boost::json::parse(text));
    for (const char* broken :
         {"", "{", "[1] 2", R"({"a": 1, "b": {}, "a": 1})", R"([{"a\n": 1, "a\u000a": 2}])"})
        EXPECT_TRUE(json_or_null(broken).is_null()) << broken;
}

TEST(JsonInput, ANumberIsReadBackToItsLastBit) {
    std::mt19937_64 random(3);
    for (int i = 0; i < 2000; ++i) {
        const double value = std::ldexp(static_cast<double>(random()), -(i % 120));
        const boost::json::value root =
            json_or_null(fmt::format(R"({{"a": {{"list": [{{"b": 1}}], "b": {}}}, "b": 2}})", value));
        ASSERT_EQ(field_at<double>(root, "/a/b"), value);
    }
}

}  // namespace
}  // namespace isovp::testing
