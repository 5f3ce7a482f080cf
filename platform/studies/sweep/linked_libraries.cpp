#include "platform/studies/sweep/linked_libraries.h"

#include <dlfcn.h>
#include <gelf.h>
#include <link.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <map>
#include <memory>

#include "platform/host/file_copies.h"
#include "platform/host/files.h"
#include "platform/host/signals.h"
#include "platform/host/text/text.h"
#include "platform/host/worker.h"

namespace isovp {
namespace {

/// Whether code can learn of the host through this symbol of the C or C++ library. A name of C may have
/// variants, as `open` has `open64`, `openat` and `__open_2`.
bool reaches_outside(std::string_view symbol) {
    constexpr std::string_view starts_in_c =
        "open fopen freopen shm_open gzopen stat lstat fstatat xstat access faccessat readlink scandir "
        "glob ftw nftw getenv secure_getenv environ stdin scanf isoc99_scanf isoc23_scanf getchar read "
        "dlopen dlmopen dlsym system popen exec fexec posix_spawn socket syscall";
    constexpr std::string_view parts_in_cxx = "ifstream basic_fstream filebuf basic_file 10filesystem St3cin";
    const bool is_cxx = starts_with(symbol, "_Z");
    symbol.remove_prefix(std::min(symbol.find_first_not_of('_'), symbol.size()));
    const std::vector<std::string_view> names = split(is_cxx ? parts_in_cxx : starts_in_c, " ");
    return std::any_of(names.begin(), names.end(), [&](std::string_view name) {
        return is_cxx ? symbol.find(name) != std::string_view::npos : starts_with(symbol, name);
    });
}

/// False too if the file does not list its imports.
bool keeps_to_itself(const std::string& path) {
    std::string bytes = read_file(path, std::numeric_limits<std::size_t>::max());
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_memory(bytes.data(), bytes.size()), &elf_end);
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_DYNSYM) continue;
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(elf_getdata(section, nullptr), i, &symbol) != nullptr; ++i) {
            const char* name = elf_strptr(elf.get(), header.sh_link, symbol.st_name);
            if (symbol.st_shndx == SHN_UNDEF && (name == nullptr || reaches_outside(name))) return false;
        }
        return true;
    }
    return false;
}

/// The loader appends to its list: first the library, and then what that needs. A zero byte parts the paths.
std::string files_loaded_with(const std::string& path) {
    const std::size_t before = loaded_library_files().size();
    if (dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL) == nullptr) return "";
    const std::vector<std::string> files = loaded_library_files();
    return joined({files.begin() + before, files.end()}, {"\0", 1});
}

DeviceCode examine_device(const std::string& path) {
    std::string answer;
    try {
        answer = in_worker([&] { return files_loaded_with(path); });
    } catch (const Interrupted&) {
        throw;
    } catch (const std::runtime_error&) {
        return {};  // it crashes as it loads, which its points will report
    }
    const std::vector<std::string_view> parts = split(answer, {"\0", 1});
    const std::vector<std::string> files(parts.begin(), parts.end());
    if (files.empty()) return {};
    return {{files.begin() + 1, files.end()}, std::all_of(files.begin(), files.end(), keeps_to_itself)};
}

}  // namespace

std::vector<std::string> loaded_library_files() {
    std::vector<std::string> files;
    const auto add = [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
        // The program and the kernel's vDSO are listed too, with no file.
        if (std::error_code ignored; std::filesystem::is_regular_file(library->dlpi_name, ignored))
            static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
        return 0;
    };
    dl_iterate_phdr(add, &files);
    return files;
}

const DeviceCode& device_code(const std::string& library) {
    static std::map<std::string, DeviceCode> examined;
    if (examined.count(library) == 0)
        examined[library] = examine_device(std::filesystem::absolute(file_or_copy(library)));
    return examined[library];
}

}  // namespace isovp
