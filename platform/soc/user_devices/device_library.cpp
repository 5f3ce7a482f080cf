#include "platform/soc/user_devices/device_library.h"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>
#include <fstream>

#include "ip/core/error.h"
#include "platform/host/file_copies.h"
#include "platform/host/text/printable.h"

namespace isovp {
namespace {

/// The loader would map the missing part, and crash when it reads that. Linkers put the section headers last.
bool is_cut_short(const std::string& path) {
    ElfW(Ehdr) header{};
    std::error_code ignored;
    return std::ifstream(path).read(reinterpret_cast<char*>(&header), sizeof header) &&
           std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ehsize == sizeof header &&
           header.e_shoff + header.e_shnum * sizeof(ElfW(Shdr)) > std::filesystem::file_size(path, ignored);
}

std::string systemc_text(unsigned version) {
    return fmt::format("{}.{}.{}", version / 10000, version / 100 % 100, version % 100);
}

}  // namespace

const DeviceEntry& load_device_library(const DeviceConfig& config) {
    const std::string& where = config.origins.at("library");
    const std::string path = std::filesystem::absolute(file_or_copy(config.library));
    const std::string name = in_quotes(std::filesystem::path(config.library).filename().string());
    const std::string own_systemc = systemc_text(DeviceEntry::this_systemc);
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        throw InputError("{}: {} is no regular file; name the shared library itself", where, name);
    if (is_cut_short(path)) throw InputError("{}: {} is cut short; build it again", where, name);

    void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) {
        throw InputError("{}: {} does not load: {}; build it with -std=c++17 -shared -fPIC, for SystemC {}",
                         where, name, printable(dlerror()), own_systemc);
    }
    const auto* entry = static_cast<const DeviceEntry*>(dlsym(handle, "isovp_device_entry"));
    if (entry == nullptr)
        throw InputError("{}: {} defines no device; add ISOVP_DEVICE from <isovp/device.h>", where, name);
    if (entry->interface_version == 0 || entry->interface_version > DeviceEntry::this_interface) {
        throw InputError(
            "{}: {} was built for version {} of <isovp/device.h>, but this isovp has version {}; build it "
            "again with this isovp's header",
            where, name, entry->interface_version, DeviceEntry::this_interface);
    }
    if (entry->systemc_version != DeviceEntry::this_systemc) {
        throw InputError("{}: {} was built for SystemC {}, but isovp runs on {}; build it again for that",
                         where, name, systemc_text(entry->systemc_version), own_systemc);
    }
    return *entry;
}

}  // namespace isovp
