#include "platform/rtl/verilated_model.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "ip/core/error.h"
#include "platform/host/digest.h"
#include "platform/host/file_copies.h"
#include "platform/host/text/printable.h"

namespace isovp {
namespace {

std::map<std::string, RtlLibrary> loaded_libraries;

/// It tells the designs of one command apart, and does not follow changes to their files.
std::string library_name(const RtlSources& sources) {
    std::string text = fmt::format("{} {}", sources.top, sources.with_signals);
    for (const auto* list : {&sources.files, &sources.include_folders}) {
        for (const std::string& item : *list) text.append(item).append(1, '\0');
        text += '\n';
    }
    for (const auto* table : {&sources.texts, &sources.parameters, &sources.defines}) {
        for (const auto& [name, value] : *table)
            text.append(name).append(1, '\0').append(value).append(1, '\0');
        text += '\n';
    }
    return sha256(text) + ".so";
}

/// From memory, since the cache and /tmp may forbid execution. The descriptor stays open: the loader knows a
/// library by its path, which must therefore not be used again.
void* load_library(const std::string& bytes, const std::string& origin) {
    const int file = memfd_create("isovp-rtl", MFD_CLOEXEC);
    if (file < 0 || write(file, bytes.data(), bytes.size()) != static_cast<ssize_t>(bytes.size()))
        throw InputError("{}: cannot hold the compiled RTL in memory: {}", origin, std::strerror(errno));
    void* handle = dlopen(fmt::format("/proc/self/fd/{}", file).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle != nullptr) return handle;
    throw InputError("{}: cannot load the compiled RTL: {}; the design must not import DPI functions", origin,
                     printable(dlerror()));
}

template <class Function>
void look_up(void* handle, const char* name, Function& function) {
    function = reinterpret_cast<Function>(dlsym(handle, name));
    if (function == nullptr) throw std::logic_error(std::string("the compiled RTL lacks ") + name);
}

/// Verilator takes a positive int, and with 0 would choose a seed itself.
int verilator_seed(std::uint64_t seed) {
    return static_cast<int>(1 + seed % std::numeric_limits<int>::max());
}

}  // namespace

RtlLibrary::RtlLibrary(std::string bytes, const std::string& origin) : bytes_(std::move(bytes)) {
    void* handle = load_library(bytes_, origin);
    look_up(handle, "isovp_create", create_);
    look_up(handle, "isovp_destroy", destroy_);
    look_up(handle, "isovp_reads_later", reads_later_);
    look_up(handle, "isovp_set_resetting", set_resetting_);
    look_up(handle, "isovp_eval", eval_);
    look_up(handle, "isovp_ports", ports_);
    look_up(handle, "isovp_signals", signals_);
}

// A child process inherits the libraries, and so builds nothing even if there is no cache.
const RtlLibrary& RtlLibrary::of(const RtlSources& sources) {
    const std::string name = library_name(sources);
    if (const auto found = loaded_libraries.find(name); found != loaded_libraries.end()) return found->second;
    std::string bytes = made_once(name, [&] { return verilated_library(sources); });
    return loaded_libraries.emplace(name, RtlLibrary(std::move(bytes), sources.origin)).first->second;
}

std::string RtlLibrary::digest() const { return sha256(bytes_); }

NamedTexts RtlLibrary::data_files(const std::string& folder) const {
    VerilatedModel model(*this, /*silent=*/true, {PowerUp::Fill::zeros});
    model.folder_ = folder;
    set_resetting_(model.instance_.get(), true);
    eval_(model.instance_.get());  // if the design stops, so will its run
    return model.files_read_;
}

VerilatedModel::VerilatedModel(const RtlLibrary& library, bool silent, PowerUp power_up)
    : library_(library),
      instance_(library.create_(silent, static_cast<int>(power_up.fill), verilator_seed(power_up.seed),
                                locate, this),
                library.destroy_),
      ports_(list(library.ports_)) {
    for (const Pin& port : ports_) {
        if (port.is_input) port.write(0);
    }
}

const char* VerilatedModel::locate(void* model, const char* name, bool reads) {
    VerilatedModel& self = *static_cast<VerilatedModel*>(model);
    const std::string path = std::filesystem::path(self.folder_) / name;
    if (reads) self.files_read_[name] = path;
    self.last_path_ = reads ? file_or_copy(path) : path;
    return self.last_path_.c_str();
}

std::vector<Pin> VerilatedModel::list(RtlLibrary::Lister lister) const {
    std::vector<Pin> pins;
    lister(
        instance_.get(),
        [](void* user, const char* name, void* data, unsigned bits, bool is_input) {
            static_cast<std::vector<Pin>*>(user)->push_back({name, data, bits, is_input});
        },
        &pins);
    return pins;
}

const Pin* VerilatedModel::port(const std::string& name) const {
    const auto found =
        std::find_if(ports_.begin(), ports_.end(), [&](const Pin& pin) { return pin.name == name; });
    return found == ports_.end() ? nullptr : &*found;
}

// A path is TOP.MODULE.REST. The ports also appear as TOP.TOP.NAME.
std::vector<Pin> VerilatedModel::signals() const {
    std::vector<Pin> pins;
    for (Pin& pin : list(library_.signals_)) {
        const std::size_t module = pin.name.find('.') + 1;
        if (pin.name.compare(module, 4, "TOP.") == 0) continue;
        pin.name.erase(0, pin.name.find('.', module) + 1);
        pins.push_back(std::move(pin));
    }
    return pins;
}

// The first evaluation runs the `initial` blocks, whose checks must count, and also logic that sees arbitrary
// registers. So a twin makes those checks, with its registers at 0.
void VerilatedModel::initialise(const std::string& folder, const std::function<void()>& reset) {
    VerilatedModel twin(library_, /*silent=*/true, {PowerUp::Fill::zeros});
    folder_ = twin.folder_ = folder;
    for (std::size_t i = 0; i < ports_.size(); ++i) {
        if (ports_[i].is_input) std::memcpy(twin.ports_[i].data, ports_[i].data, ports_[i].bytes());
    }
    twin.eval();

    library_.set_resetting_(instance_.get(), true);
    eval();
    reset();
    library_.set_resetting_(instance_.get(), false);
}

}  // namespace isovp
