// The writer of waveforms, on signals whose changes are known.
#include "platform/instruments/trace/vcd_writer.h"

#include <gtest/gtest.h>

#include "tests/support/scratch.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

TEST(VcdWriter, SortsChangesKeepsNamesDistinctAndValuesWhole) {
    const Scratch scratch;
    OutputFile file(scratch.path("t.vcd"));
    const TimeSpan whole;
    VcdWriter writer(file, whole);
    const unsigned one = writer.declare({"my core", "ns::f", 1}).value_or(0);
    const unsigned two = writer.declare({"my core", "ns__f", 2}).value_or(0);
    const unsigned wide = writer.declare({"my core", "$x", 64}).value_or(0);
    writer.set(wide, 30, ~std::uint64_t{0});
    writer.add(two, 20, 2);
    writer.add(two, 10, 1);
    writer.set(one, 0, 1);
    writer.flush(15);
    writer.set(one, 25, 0);
    writer.set(one, 25, 1);
    writer.set(wide, 20, 1);
    writer.set(one, 41, 0);
    writer.finish(40);
    file.commit();

    const Waveform waveform(content_of(scratch.path("t.vcd")));
    using Changes = Waveform::Changes;
    EXPECT_EQ(waveform.signals.at("soc.my_core.ns__f"), (Changes{{0, 1}}));
    EXPECT_EQ(waveform.signals.at("soc.my_core.ns__f_"), (Changes{{0, 0}, {10, 1}, {20, 3}}));
    EXPECT_EQ(waveform.signals.at("soc.my_core._x"), (Changes{{0, 0}, {20, 1}, {30, ~std::uint64_t{0}}}));
    EXPECT_EQ(waveform.end, 40U);
}

TEST(VcdWriter, WritesEveryWidthAtZeroOneAndAllOnes) {
    for (const unsigned width : {1, 2, 64, 65, 512}) {
        const Scratch scratch;
        OutputFile file(scratch.path("t.vcd"));
        const TimeSpan whole;
        VcdWriter writer(file, whole);
        const unsigned signal = writer.declare({"unit", "x", width}).value_or(0);
        writer.set_words(signal, 30, to_element((BigInt(1) << width) - 1).data());
        writer.set_words(signal, 10, to_element(1).data());
        writer.flush(15);
        writer.set_words(signal, 20, to_element(0).data());
        writer.finish(30);
        file.commit();
        EXPECT_EQ(Waveform(content_of(scratch.path("t.vcd"))).digits.at("soc.unit.x"),
                  (Waveform::Texts{{0, "0"}, {10, "1"}, {20, "0"}, {30, std::string(width, '1')}}));
    }
}

}  // namespace
}  // namespace isovp::testing
