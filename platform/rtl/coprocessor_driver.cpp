#include "platform/rtl/coprocessor_driver.h"

#include <algorithm>
#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/files.h"
#include "platform/host/output_file.h"
#include "platform/host/temporary_folder.h"
#include "platform/host/text/printable.h"
#include "platform/rtl/first_format.h"
#include "platform/rtl/verilog_folder.h"

namespace isovp {
namespace {

constexpr std::size_t max_rtl_file_bytes = std::size_t{1} << 30;
constexpr unsigned coprocessor_reset_cycles = 2;

/// A checkout may have changed the line ends.
std::string without_returns(std::string text) {
    text.erase(std::remove(text.begin(), text.end(), '\r'), text.end());
    return text;
}

NamedTexts folder_modules(const CoprocessorRtl& rtl) {
    NamedTexts files = verilog_files_in(rtl.folder);
    if (files.empty()) {
        throw InputError("{}: {} is not a folder with SystemVerilog files; write one with 'isovp rtl'",
                         rtl.origin, in_quotes(rtl.folder));
    }
    return files;
}

NamedTexts design_data(const CoprocessorRtl& rtl, const CoprocessorConfig& config, const RomImage& rom) {
    NamedTexts data = rtl.is_of_first_format ? first_format_data(config, rom) : reference_data(config, rom);
    data.insert(rtl.own_multiplier.begin(), rtl.own_multiplier.end());
    return data;
}

}  // namespace

// A folder's files are compiled from a copy, so that an unchanged one shares the reference's entry in the
// cache.
RtlSources coprocessor_sources(const CoprocessorRtl& rtl, const CoprocessorConfig& config,
                               const RomImage& rom) {
    RtlSources sources{rtl.origin, "isovp_coprocessor"};
    sources.texts = rtl.folder.empty() ? reference_modules() : folder_modules(rtl);
    if (rtl.folder.empty()) {
        for (const auto& [name, text] : design_data(rtl, config, rom)) {
            if (name == "isovp_settings.svh" || is_verilog_source(name)) sources.texts[name] = text;
        }
    }
    sources.files = in_compile_order(sources.texts);
    sources.with_signals = rtl.with_signals;
    return sources;
}

const RtlLibrary& coprocessor_library(const CoprocessorRtl& rtl, const CoprocessorConfig& config,
                                      const RomImage& rom) {
    return RtlLibrary::of(coprocessor_sources(rtl, config, rom));
}

CoprocessorDriver::CoprocessorDriver(const CoprocessorRtl& rtl, const CoprocessorConfig& config,
                                     const RomImage& rom)
    : rtl_(rtl),
      data_(design_data(rtl, config, rom)),
      model_(coprocessor_library(rtl, config, rom), rtl.silent, {PowerUp::Fill::random, rtl.seed}),
      result_(port(
          "trace_data_o", false,
          create_multiplier(config.machine.falu.multiplier, config.prime)->representation().stored_bits())) {
    outputs_.result.resize(result_.bits / word_bits);
    if (rtl.folder.empty()) return;
    for (const auto& [name, text] : data_) {
        const std::string path = rtl.folder + "/" + name;
        if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
            throw InputError("{}: the folder has no {}; 'isovp rtl' writes it", rtl.origin, name);
        if (without_returns(read_file(path, max_rtl_file_bytes)) == without_returns(text)) continue;
        if (mismatch_.empty())
            mismatch_ = fmt::format(". Its {} is not what 'isovp rtl' writes for this scenario", name);
        has_earlier_schedule_ |= rtl.is_of_first_format && name == "rom.hex";
    }
}

const Pin& CoprocessorDriver::port(const char* name, bool is_input, unsigned bits) const {
    const Pin* pin = model_.port(name);
    if (pin != nullptr && pin->is_input == is_input && pin->bits == bits) return *pin;
    throw InputError(
        "{}: isovp_coprocessor needs the {} {} with {} bits, but Verilator finds {}; keep the ports that "
        "'isovp rtl' writes for this scenario",
        rtl_.origin, is_input ? "input" : "output", name, bits,
        pin == nullptr || pin->is_input != is_input ? "none" : fmt::format("one with {}", pin->bits));
}

void CoprocessorDriver::reset() {
    reset_.level() = 1;
    const auto hold_reset = [&] {
        for (unsigned i = 0; i < coprocessor_reset_cycles; ++i) {
            settle(nullptr);
            tick();
        }
    };
    if (rtl_.folder.empty()) {
        const TemporaryFolder images;
        for (const auto& [name, text] : data_) {
            const std::filesystem::path path = images.path() + "/" + name;
            make_folder(path.parent_path());
            write_file(path, text);
        }
        model_.initialise(images.path(), hold_reset);
    } else {
        model_.initialise(rtl_.folder, hold_reset);
    }
    reset_.level() = 0;
}

const CoprocessorOutputs& CoprocessorDriver::settle(const BusAccess* access) {
    cycle_.level() = strobe_.level() = access != nullptr ? 1 : 0;
    if (access != nullptr) {
        write_enable_.level() = access->writes ? 1 : 0;
        address_.write(access->address / sizeof(Word));
        lanes_.level() = access->lanes();
        data_in_.write(access->writes ? access->data : 0);
    }
    *clock_ = 0;
    model_.eval();

    outputs_.refuses = error_.level() != 0;
    outputs_.answers = outputs_.refuses || acknowledge_.level() != 0;
    const bool has_data = access != nullptr && !access->writes && outputs_.answers && !outputs_.refuses;
    outputs_.data = has_data ? data_out_.read() & access->mask() : 0;
    outputs_.interrupt = interrupt_.level() != 0;
    outputs_.busy = busy_.level() != 0;
    outputs_.writes = write_.level() != 0;
    if (outputs_.writes) {
        outputs_.slot = slot_.read();
        result_.read(outputs_.result.data(), outputs_.result.size());
    }
    return outputs_;
}

}  // namespace isovp
