// A stored report of any release, as `compare` reads it, and as a sweep reads a point.
#include "fuzz/harness.h"
#include "platform/studies/sweep/point_result.h"
#include "platform/views/comparison.h"
#include "platform/views/json_text.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace isovp;
    static const boost::json::object other = read_report(ISOVP_SOURCE "/tests/released/report.json");
    parse_point_file({data, data + size});
    may_refuse([&] {
        const Comparison comparison = compare_reports(read_report(file_with(data, size)), other);
        comparison_text(comparison, "a", "b", /*full=*/true);
        json_text(comparison_json(comparison));
    });
    return 0;
}
