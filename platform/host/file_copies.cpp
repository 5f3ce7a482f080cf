#include "platform/host/file_copies.h"

#include <filesystem>
#include <limits>
#include <map>
#include <optional>

#include "ip/core/error.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/output_file.h"

namespace isovp {
namespace {

constexpr std::size_t any_size = std::numeric_limits<std::size_t>::max();

std::map<std::string, std::string> made_contents;
std::map<std::string, std::exception_ptr> failures_to_make;
std::string folder_of_copies;

std::optional<std::string> saved_copy(const std::string& name) {
    const std::string path = folder_of_copies + "/" + sha256(name);
    if (std::error_code ignored; folder_of_copies.empty() || !std::filesystem::exists(path, ignored))
        return std::nullopt;
    return path;
}

}  // namespace

const std::string& made_once(const std::string& name, const std::function<std::string()>& make) {
    if (const auto made = made_contents.find(name); made != made_contents.end()) return made->second;
    if (failures_to_make.count(name) != 0) std::rethrow_exception(failures_to_make[name]);
    try {
        const std::optional<std::string> copy = saved_copy(name);
        return made_contents[name] = copy ? read_file(*copy, any_size) : make();
    } catch (const InputError&) {
        failures_to_make[name] = std::current_exception();
        throw;
    }
}

void keep_copy_of(const std::string& path) {
    made_once(with_resolved_folder(path), [&] { return read_file(path, any_size); });
}

void save_copies(const std::string& folder) {
    make_folder(folder);
    for (const auto& [name, content] : made_contents) write_file(folder + "/" + sha256(name), content);
}

void use_copies(const std::string& folder) { folder_of_copies = folder; }

// The original comes first, since a library may look for other libraries beside itself.
std::string file_or_copy(const std::string& path) {
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) return path;
    return saved_copy(with_resolved_folder(path)).value_or(path);
}

}  // namespace isovp
