// The STM32F407 as firmware sees it. Addresses, bits and interrupts are those of ST's CMSIS header, and the
// behaviour is that of its reference manual.
#include "tests/support/cores.h"

namespace isovp::testing {
namespace {

class Stm32f407 : public ::testing::Test {
protected:
    void SetUp() override {
        if (!installed(cortex_m4.compiler)) GTEST_SKIP() << "needs arm-none-eabi-gcc";
    }

    /// Its static variables start as zeros, and are kept by a system reset.
    std::string build(const std::string& body) const {
        const Outcome built = run_program(
            {cortex_m4.compiler, "-mcpu=cortex-m4", "-O1", "-nostdlib", "-ffreestanding", "-I",
             std::string(ISOVP_SOURCE) + "/tests/firmware/armv7m",
             "-Wl,-e,reset,--section-start=.vectors=0x08000000,-Ttext=0x08000200,-Tbss=0x20000000,-N", "-o",
             scratch_.path("chip.elf"),
             scratch_.write("chip.c",
                            "#include \"bare_chip.h\"\nstatic void test(void) {\n" + body + "\n}\n")});
        EXPECT_EQ(built.exit_code, 0) << built.err;
        return scratch_.path("chip.elf");
    }

    Outcome run(const std::string& body, Words settings = {}) const {
        settings.emplace_back("simulation.max_time_s=2");
        return run_scenario(build(body), settings);
    }

    /// Returns the console's output.
    std::string pass(const std::string& body, const std::string& setting = "simulation.dmi=true") const {
        const Outcome outcome =
            isovp({"run", build(body), "--quiet", "--set", setting, "--set", "simulation.max_time_s=2"});
        EXPECT_EQ(outcome.exit_code, 0);
        EXPECT_EQ(outcome.err, "");
        return outcome.out;
    }

    void expect_warning(const std::string& body, const std::string& warning) const {
        const Outcome outcome = run(body);
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(warning));
    }

    Scratch scratch_;
};

TEST_F(Stm32f407, StartsAt16MHzUnlessTheSdkOrTheScenarioSaysOtherwise) {
    const auto mhz = [](const Outcome& outcome) { return number_at(outcome, "/config/cpu/frequency_mhz"); };
    EXPECT_EQ(mhz(run("")), 16);
    EXPECT_EQ(mhz(run("", {"cpu.frequency_mhz=100"})), 100);
    const CoreProject project(cortex_m4, {{"main.c", "int main(void) { return 0; }"}});
    EXPECT_EQ(mhz(run_scenario(project.build())), 24);
}

TEST_F(Stm32f407, ThePllSetsTheClock) {
    const std::string image = build(R"(
        run_at_168_mhz();
        CHECK((RCC_CFGR >> 2 & 3) == 2);
        RCC_CR = 0;
        CHECK(RCC_CR >> 16 == 0x0303);  // what drives the core stays on
        while (CYCLES < 1680000) {})");
    const Outcome outcome = isovp({"run", image, "--json", "-"});
    EXPECT_NEAR(number_at(outcome, "/time_s"), 0.01, 1e-5) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("cortex-m4 at 16 MHz, which the firmware changed to 168"));
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("first at pc")));
}

TEST_F(Stm32f407, TooFewWaitStatesAndImpossibleClocksStopTheRun) {
    expect_ending(run("start_pll(); FLASH_ACR = 4; RCC_CFGR = 2;"), 3,
                  "168 MHz the flash needs 5 wait states");
    expect_ending(run("run_at_168_mhz(); BYTE(0x40023c00) = 4;"), 3, "but FLASH_ACR gives it 4");
    expect_ending(run("RCC_CFGR = 3;"), 3, "selects a clock that cannot run");
    expect_ending(run("RCC_PLLCFGR = 1; RCC_CR |= 1 << 24;"), 3, "the PLL with M = 1 and N = 0");
    pass("RCC_PLLCFGR = 3 << 16 | 240 << 6 | 16; RCC_CR |= 1 << 24; RCC_CFGR = 2;");  // 30 MHz needs none
}

TEST_F(Stm32f407, WhatIsOffDoesNotWorkAndIsNamed) {
    expect_warning(R"(
        RCC_CFGR = 2;
        CHECK((RCC_CFGR >> 2 & 3) == 0);
        FLASH_ACR = 3;
        RCC_CR |= 1 << 24;
        CHECK((RCC_CFGR >> 2 & 3) == 2);)",
                   "RCC_CFGR selects the PLL, which does not run");
    expect_warning(
        "TIM2->psc = 5; RCC_APB1ENR = 1; CHECK(TIM2->psc == 0);",
        "TIM2 has no clock, so TIM2_PSC reads as 0 and ignores writes; first set bit 0 of RCC_APB1ENR");
    expect_warning("RCC_APB1ENR = 1; TIM2->psc = 5; RCC_APB1RSTR = 1; TIM2->psc = 6; CHECK(TIM2->psc == 0);",
                   "TIM2 is held in reset");
    expect_warning("RCC_APB1ENR = 1 << 17; USART2->dr = 'x';", "USART2 sends nothing, since it is off");
    expect_warning("RCC_AHB2ENR = 1 << 6; WORD(0x50060800) = 4; CHECK(WORD(0x50060804) == 0x22);",
                   "The RNG makes no numbers");
    expect_warning("start_pll(); RCC_PLLCFGR += 1; CHECK((RCC_PLLCFGR & 63) == 8);", "while the PLL is on");
    expect_warning("run_at_168_mhz(); RCC_CFGR = 2;", "APB1 runs at 168 MHz, but ST allows 42");
}

TEST_F(Stm32f407, AFaultAtAMissingPartNamesIt) {
    expect_ending(run("WORD(0x40013000);"), 3, "the STM32F407 has its SPI1");
    expect_ending(run("BIT(0x42000000, 0x5400, 0) = 1;"), 3, "the STM32F407 has its I2C1");
    expect_ending(run("WORD(0x40023c04) = 0x45670123;"), 3, "unlocks the flash");
    expect_ending(run("RCC_APB1ENR = 1; TIM2->smcr = 4;"), 3, "a slave mode or an external clock in TIM2");
}

TEST_F(Stm32f407, BitBandsAndNarrowAccessesReachOnlyTheirBits) {
    pass(R"(
        WORD(0x20000100) = 0xff00;
        BIT(0x22000000, 0x102, 1) = 3;
        BYTE(0x22000000 + 32 * 0x101) = 2;
        CHECK(WORD(0x20000100) == 0x2fe00 && BIT(0x22000000, 0x100, 9) == 1 && BIT(0x22000000, 0x100, 8) == 0);
        BIT(0x42000000, 0x23830, 3) = 1;
        CHECK(RCC_AHB1ENR == 0x100008);
        WORD(0x40020c00) = 5;
        HALF(0x40020c18) = 7;
        HALF(0x40020c1a) = 1;
        CHECK(BYTE(0x40020c14) == 6 && HALF(0x40020c10) == 2);  // the third pin is no output
        RCC_APB1ENR = 1;
        HALF(0x4000002c) = 0x1234;
        CHECK(TIM2->arr == 0x12341234);  // an APB's bridge repeats it
    )");
}

TEST_F(Stm32f407, EachUsartSendsAndReceivesAtItsBaudRate) {
    const std::string out = pass(R"(
        static const struct { uint32_t address, enables, bit, line, divider; } ports[] = {
            {0x40011000, 0x40023844, 4, 37, 2},  {0x40004400, 0x40023840, 17, 38, 4},
            {0x40004800, 0x40023840, 18, 39, 4}, {0x40004c00, 0x40023840, 19, 52, 4},
            {0x40005000, 0x40023840, 20, 53, 4}, {0x40011400, 0x40023844, 5, 71, 2}};
        run_at_168_mhz();
        for (int i = 0; i < 6; ++i) {
            usart* port = (usart*)ports[i].address;
            const uint32_t frame = 10 * 4000 * ports[i].divider;
            WORD(ports[i].enables) |= 1 << ports[i].bit;
            CHECK(port->sr == 0xc0);
            port->brr = 4000;
            uint32_t start = CYCLES;
            port->cr1 = 0x202c;
            CHECK(is_about(await_line(ports[i].line) - start, frame) && port->sr == 0xe0);
            const uint32_t byte = port->dr;
            start = CYCLES;
            port->dr = byte;
            port->dr = '-';
            CHECK((port->sr & 0xe0) == 0);
            port->cr1 = 0x2088;
            CHECK(is_about(await_line(ports[i].line) - start, frame));
            port->cr1 = 0x2048;
            CHECK(is_about(await_line(ports[i].line) - start, 2 * frame));
            port->sr = ~0x40;
            CHECK((port->sr & 0xe0) == 0x80);
        })",
                                 "uart.input=abcdef");
    EXPECT_EQ(out, "a-b-c-d-e-f-");
}

TEST_F(Stm32f407, AUsartIsIdleOnceAfterItsInputAndLosesWhatIsWrittenTooEarly) {
    pass(R"(
        RCC_APB1ENR = 1 << 17;
        USART2->brr = 1000;
        const uint32_t start = CYCLES;
        USART2->cr1 = 0x2014;
        while (!(USART2->sr & 0x20)) {}
        CHECK(USART2->dr == 'a');
        CHECK(is_about(await_line(38) - start, 30000));
        CHECK(USART2->sr == 0xf0 && USART2->dr == 'b' && USART2->sr == 0xc0);)",
         "uart.input=ab");
    expect_warning(
        "RCC_APB1ENR = 1 << 17; USART2->brr = 99; USART2->cr1 = 0x2008; USART2->dr = USART2->dr = 'x';",
        "USART2 loses a byte");
}

TEST_F(Stm32f407, AWaitForASlowUsartIsNotCalledEndless) {
    const std::string image = build(R"(
        RCC_APB1ENR = 1 << 17, USART2->brr = 20000, USART2->cr1 = 0x200c;
        while (!(USART2->sr & 0x20)) {})");
    // A frame takes 12.5 ms.
    EXPECT_THAT(run_scenario(image, {"simulation.max_time_s=0.012", "uart.input=a"}).err,
                ::testing::Not(HasSubstr("more time will not help")));
    EXPECT_THAT(run_scenario(image, {"simulation.max_time_s=0.02"}).err,
                HasSubstr("more time will not help"));
}

// Each peripheral's clock is on, and the values often point at memory or at registers.
TEST_F(Stm32f407, RandomAccessesEndInAnExitOrAnExplainedStop) {
    const std::string image = build(R"(
        static const uint32_t bases[] = {0x40000000, 0x40000400, 0x40001000, 0x40004400, 0x40011000, 0x40013c00,
                                         0x40020000, 0x40026000, 0x40026400, 0x40026400, 0x50060800};
        start_pll();
        RCC_AHB1ENR = RCC_AHB2ENR = RCC_APB1ENR = RCC_APB2ENR = ~0U;
        WORD(0x50060800) = 4;
        while (!(WORD(0x50060804) & 1)) {}
        for (uint32_t i = 0, x = WORD(0x50060808) | 1; i < 20000; ++i) {
            x ^= x << 13, x ^= x >> 17, x ^= x << 5;
            const uint32_t base = bases[x % 11], offset = (x >> 8) % 24 * 4, mixed = x * 2654435761U;
            const uint32_t values[] = {mixed, mixed >> 24, 0x20008000 + (mixed >> 24), bases[mixed % 11]};
            const int is_refused = base < 0x40004400 && (offset == 8 || offset == 12 || offset == 32);
            if (x >> 30 == 0 || is_refused) WORD(base + offset);
            else WORD(base + offset) = values[x >> 20 & 3];
        })");
    for (int seed = 1; seed <= 4; ++seed) {
        const Words settings = {fmt::format("workload.seed={}", seed), "uart.input=some text"};
        const Outcome outcome = run_scenario(image, settings);
        EXPECT_THAT(outcome.exit_code, ::testing::AnyOf(0, 3)) << seed;
        EXPECT_EQ(figures(outcome),
                  figures(run_scenario(image, settings + Words{"simulation.quantum_us=0.1"})));
    }
}

// With APB1 at a quarter of the core's clock, its timers count at half of that.
TEST_F(Stm32f407, EachTimerInterruptsAfterItsPeriod) {
    pass(R"(
        static const uint8_t lines[] = {28, 29, 30, 50, 54, 55};
        run_at_168_mhz();
        for (int i = 0; i < 6; ++i) {
            timer* tim = (timer*)(0x40000000 + 0x400 * i);
            RCC_APB1ENR = 1 << i;
            CHECK(tim->arr == (i % 3 == 0 && i < 4 ? ~0U : 0xffff));
            tim->psc = 83;
            tim->arr = 999;
            tim->egr = 1;
            CHECK(tim->sr == 1);
            tim->sr = 0;
            tim->dier = 1;
            const uint32_t start = CYCLES;
            tim->cr1 = 1;
            CHECK(is_about(await_line(lines[i]) - start, 168000));
            tim->sr = 0;
            tim->ccr[2] = 250;
            tim->dier = 9;
            CHECK(is_about(await_line(lines[i]) - start, i < 4 ? 210000 : 336000));
            CHECK(tim->cnt == (i < 4 ? 250 : 0));
        })");
}

TEST_F(Stm32f407, TheDmaCopiesMemoryWhileTheCoreRuns) {
    const std::string body = R"(
        static const char text[] __attribute__((aligned(4))) = "0123456789abcdefghijklmnopqrstuvwxyz";
        static volatile char copy[40];
        static const uint8_t lines[] = {56, 57, 58, 59, 60, 68, 69, 70}, flags_at[] = {0, 6, 16, 22};
        RCC_AHB1ENR |= 1 << 22;
        for (int i = 0; i < 8; ++i) {
            stream* s = &DMA2->streams[i];
            copy[0] = copy[35] = 0;
            s->par = text, s->m0ar = copy, s->ndtr = 9;
            s->cr = 2 << 11 | 3 << 9 | 2 << 6 | 1 << 4 | 1;  // words to bytes
            CHECK(copy[35] == 0);
            if (i % 2) while (copy[35] == 0) {}
            await_line(lines[i]);
            CHECK(copy[0] == '0' && copy[13] == 'd' && copy[35] == 'z' && copy[36] == 0);
            CHECK(s->ndtr == 0 && !(s->cr & 1) && DMA2->isr[i / 4] == 0x30U << flags_at[i % 4]);
            DMA2->ifcr[i / 4] = ~0U;
        })";
    pass(body);
    pass(body, "simulation.dmi=false");
}

TEST_F(Stm32f407, TheDmaServesAUsartInBothDirections) {
    const std::string out = pass(R"(
        static volatile char ring[4];
        RCC_AHB1ENR |= 1 << 21, RCC_APB1ENR = 1 << 17;
        stream *rx = &DMA1->streams[5], *tx = &DMA1->streams[6];
        rx->par = tx->par = &USART2->dr, rx->m0ar = tx->m0ar = ring, rx->ndtr = tx->ndtr = 4;
        rx->cr = 4 << 25 | 1 << 10 | 1 << 8 | 1 << 3 | 1;
        USART2->brr = 1000, USART2->cr3 = 0xc0;
        uint32_t start = CYCLES;
        USART2->cr1 = 0x201c;
        CHECK(is_about(await_line(16) - start, 20000) && rx->ndtr == 2);
        await_line(38);
        CHECK(rx->ndtr == 2 && rx->cr & 1);
        start = CYCLES;
        tx->cr = 4 << 25 | 1 << 10 | 1 << 6 | 1 << 4 | 1;
        CHECK(is_about(await_line(17) - start, 20000));)",
                                 "uart.input=abcdef");
    EXPECT_EQ(out, "efcd");
}

TEST_F(Stm32f407, TheDmaFailsWhereTheChipsDoes) {
    const auto copy = [](const std::string& dma, const std::string& target) {
        return fmt::format(R"(
            RCC_AHB1ENR |= 3 << 21;
            stream* s = {0}->streams;
            s->par = vectors, s->m0ar = (void*){1}, s->ndtr = 4, s->cr = 0x81;
            while (s->cr & 1) {{}}
            CHECK({0}->isr[0] == 8);)",
                           dma, target);
    };
    expect_warning(copy("DMA2", "0x10000000"), "no DMA reaches the core-coupled RAM");
    expect_warning(copy("DMA2", "0x08010000"), "the bus refuses its access to 0x8010000");
    expect_warning(copy("DMA1", "0x20001000"), "reaches only APB1");
}

// A number takes 40 periods of 48 MHz.
TEST_F(Stm32f407, TheRandomNumbersInterruptAndFollowTheSeed) {
    const std::string body = R"(
        run_at_168_mhz();
        RCC_AHB2ENR = 1 << 6;
        for (int i = 0; i < 8; ++i) {
            const uint32_t start = CYCLES;
            WORD(0x50060800) = 12;
            CHECK(WORD(0x50060804) == 0);
            CHECK(is_about(await_line(80) - start, 140));
            host(3, (const char[]){'a' + WORD(0x50060808) % 26});
            WORD(0x50060800) = 0;
        })";
    const std::string first = pass(body, "workload.seed=1");
    EXPECT_EQ(first, pass(body, "workload.seed=1"));
    EXPECT_NE(first, pass(body, "workload.seed=2"));
}

TEST_F(Stm32f407, TheButtonAndOtherEdgesInterruptThroughTheExti) {
    pass(R"(
        RCC_AHB1ENR |= 9, RCC_APB2ENR = 1 << 14;
        WORD(0x40013c00) = WORD(0x40013c08) = 0x1001, WORD(0x40013c0c) = 1;
        CHECK(is_about(await_line(6), 160000) && WORD(0x40020010) & 1);
        WORD(0x40013c14) = 1;
        CHECK(is_about(await_line(6), 1760000) && !(WORD(0x40020010) & 1));
        WORD(0x40013814) = 3, WORD(0x40020c00) = 1 << 24, WORD(0x40020c18) = 1 << 12;
        await_line(40);
        CHECK(WORD(0x40013c14) == 0x1001);)",
         "board.button_s=0.01");
}

TEST_F(Stm32f407, ASystemResetKeepsTheRamAndSaysWhy) {
    EXPECT_EQ(pass(R"(
        static volatile uint32_t runs;
        CHECK(RCC_CSR >> 24 == (runs == 0 ? 0x0e : 0x14) && RCC_CFGR == 0 && FLASH_ACR == 0 && RCC_APB1ENR == 0);
        CHECK((WORD(0xe0042000) & 0xfff) == 0x413 && WORD(0xe0042004) == runs);
        RCC_APB1ENR = 1 << 17 | 1;
        CHECK(TIM2->cr1 == 0);
        USART2->brr = 139, USART2->cr1 = 0x200c;
        while (!(USART2->sr & 0x20)) {}
        USART2->dr = USART2->dr;
        if (runs++ != 0) return;
        run_at_168_mhz();
        RCC_CSR = 1 << 24, TIM2->cr1 = 1, WORD(0xe0042004) = 1;
        WORD(0xe000ed0c) = 0x05fa0004;
        for (;;) __asm__ volatile("dsb");)",
                   "uart.input=ab"),
              "ab");
}

TEST_F(Stm32f407, NoCodeRunsFromTheCoreCoupledRam) {
    const Outcome outcome = run("HALF(0x10000000) = 0x4770; ((void (*)(void))0x10000001)();");
    expect_ending(outcome, 3, "instruction access fault");
    EXPECT_THAT(outcome.err, HasSubstr("The core-coupled RAM is only on the data bus"));
}

}  // namespace
}  // namespace isovp::testing
