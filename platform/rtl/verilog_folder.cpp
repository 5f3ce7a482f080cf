#include "platform/rtl/verilog_folder.h"

#include <algorithm>
#include <filesystem>

#include "platform/host/files.h"

namespace isovp {
namespace {

constexpr std::size_t max_verilog_bytes = std::size_t{1} << 30;

bool has_extension(const std::string& name, std::initializer_list<std::string_view> extensions) {
    const std::string extension = std::filesystem::path(name).extension();
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

}  // namespace

bool is_verilog_source(const std::string& name) { return has_extension(name, {".sv", ".v"}); }

NamedTexts verilog_files_in(const std::string& folder) {
    NamedTexts files;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename();
        // Verilator would take a name that starts with a sign for an option.
        const bool is_plain = name[0] != '.' && name[0] != '-' && name[0] != '+';
        if (is_plain && has_extension(name, {".sv", ".v", ".svh", ".vh"}))
            files[name] = read_text_file(entry.path(), max_verilog_bytes);
    }
    return files;
}

std::vector<std::string> in_compile_order(const NamedTexts& files) {
    std::vector<std::string> names;
    for (const auto& [name, text] : files) {
        if (is_verilog_source(name)) names.push_back(name);
    }
    std::stable_partition(names.begin(), names.end(), [](const std::string& name) {
        return name == "isovp_cfg.sv" || name.find("_pkg.") != std::string::npos;
    });
    return names;
}

}  // namespace isovp
