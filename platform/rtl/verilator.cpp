#include "platform/rtl/verilator.h"

#include <algorithm>
#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/cache.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/output_file.h"
#include "platform/host/resources.h"
#include "platform/host/temporary_folder.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"
#include "platform/rtl/verilator_output.h"

namespace isovp {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t max_built_bytes = std::size_t{1} << 30;

/// The shim has these functions, so that the design can neither end the process nor write to its output.
constexpr std::string_view overrides_header = R"(#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_FATAL
#define VL_PRINTF isovp_printf
int isovp_printf(const char* format, ...);
)";

std::function<void(const std::string&)> announce_rtl_build;

std::string digest_of_file(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) ? sha256(read_file(path, max_built_bytes))
                                                           : "none";
}

/// A line for each, with its digest and its path.
std::string file_list(const std::vector<std::string>& paths) {
    std::string list;
    for (const std::string& path : paths) list += fmt::format("{} {}\n", digest_of_file(path), path);
    return list;
}

class LibraryBuild {
public:
    explicit LibraryBuild(const RtlSources& sources)
        : sources_(sources),
          verilator_(find_tool("verilator", sources.origin, "verilator")),
          compiler_(find_tool("g++", sources.origin, "g++")) {}

    /// All that the result depends on, except for the files that the sources include.
    std::string inputs() const {
        std::string text = tools() + std::string(resource_content("rtl", "shim.cpp"));
        for (const std::string& word : verilator_command()) text += word + '\0';
        for (const auto& [name, content] : sources_.texts) text += name + '\0' + sha256(content);
        for (const std::string& file : sources_.files) {
            if (sources_.texts.count(file) == 0) text += digest_of_file(file);
        }
        return text;
    }

    /// The list of the files that Verilator has read, a zero byte, and the library.
    std::string run() const {
        const TemporaryFolder work;
        const std::string& folder = work.path();
        for (const auto& [name, content] : sources_.texts)
            write_file(fmt::format("{}/{}", folder, name), content);
        const ToolResult verilated = run_build_tool(verilator_command(), folder);
        if (!verilated.succeeded) {
            throw InputError(
                "{}: Verilator cannot compile the module {}:\n{}Correct that, or check that all files, "
                "include folders, defines and parameters are named",
                sources_.origin, in_quotes(sources_.top), quoted_output(verilated.output));
        }
        const std::string read =
            file_list(verilator_inputs(read_file(folder + "/obj/Vdut__verFiles.dat", max_built_bytes)));
        write_file(folder + "/overrides.h", overrides_header);
        write_file(folder + "/ports.inc",
                   verilated_port_list(read_file(folder + "/obj/Vdut.h", max_built_bytes)));
        write_file(folder + "/library.cpp", library_source(folder));
        write_file(folder + "/runtime.o", runtime(folder));
        compile({"-O2", "-shared", "-Iobj", "library.cpp", "runtime.o", "-s", "-o", "library.so"}, folder);
        return read + '\0' + read_file(folder + "/library.so", max_built_bytes);
    }

    std::string preprocess() const {
        const TemporaryFolder work;
        for (const auto& [name, content] : sources_.texts)
            write_file(fmt::format("{}/{}", work.path(), name), content);
        // Comments stay, since some are directives for synthesis.
        const ToolResult result = run_build_tool(
            with_sources({verilator_, "-E", "-P", "--pp-comments", "-Wno-fatal", "-Wno-REDEFMACRO",
                          "--relative-includes", "-DSYNTHESIS", "-UVERILATOR", "-Uverilator"}),
            work.path());
        if (result.succeeded) return result.output;
        throw InputError(
            "{}: Verilator cannot preprocess the module {} with SYNTHESIS defined:\n{}Correct that",
            sources_.origin, in_quotes(sources_.top),
            quoted_output(
                result.output.substr(std::min(result.output.find("%Error"), result.output.size()))));
    }

private:
    std::string tools() const {
        return fmt::format("{}\n{}\n{}", tool_identity(verilator_), tool_identity(compiler_),
                           overrides_header);
    }

    // Verilator's warnings are the user's business, and would hide its errors. Wide operations stay calls,
    // which compile much faster than their expansions.
    Words verilator_command() const {
        Words command = {verilator_,       "--cc",       "--prefix",     "Vdut",
                         "--Mdir",         "obj",        "--no-timing",  "-Wno-fatal",
                         "-Wno-lint",      "-Wno-style", "--assert",     "--relative-includes",
                         "--expand-limit", "4",          "--top-module", sources_.top};
        if (sources_.with_signals) command.emplace_back("--public-flat-rw");
        for (const auto& [name, value] : sources_.parameters)
            command.push_back(fmt::format("-G{}={}", name, value));
        return with_sources(std::move(command));
    }

    Words with_sources(Words command) const {
        for (const auto& [name, value] : sources_.defines)
            command.push_back(fmt::format("-D{}={}", name, value));
        for (const std::string& folder : sources_.include_folders) command.push_back("-I" + folder);
        command.insert(command.end(), sources_.files.begin(), sources_.files.end());
        return command;
    }

    /// One file, so that Verilator's headers are read once. The code that runs only at the start is large,
    /// and is not worth optimising.
    static std::string library_source(const std::string& folder) {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder + "/obj")) {
            if (entry.path().extension() == ".cpp") names.push_back(entry.path().filename());
        }
        std::sort(names.begin(), names.end());
        std::string fast;
        std::string slow;
        for (const std::string& name : names)
            (name.find("__Slow") == std::string::npos ? fast : slow) += "#include \"" + name + "\"\n";
        return fmt::format("{}{}#pragma GCC optimize(\"O0\")\n{}", resource_content("rtl", "shim.cpp"), fast,
                           slow);
    }

    /// Verilator's own library, which all designs share.
    std::string runtime(const std::string& folder) const {
        return cached("verilator-runtime", tools(), [&](bool /*kept*/) {
            write_file(folder + "/runtime.cpp",
                       "#include \"verilated.cpp\"\n#include \"verilated_threads.cpp\"\n");
            compile({"-O0", "-c", "runtime.cpp", "-o", "built.o"}, folder);
            return read_file(folder + "/built.o", max_built_bytes);
        });
    }

    void compile(const Words& arguments, const std::string& folder) const {
        const std::string include =
            std::string(trimmed(run_build_tool({verilator_, "--getenv", "VERILATOR_ROOT"}, folder).output)) +
            "/include";
        Words command = {compiler_,      "-std=c++17",
                         "-w",           "-fPIC",
                         "-pthread",     "-fvisibility=hidden",
                         "-include",     "overrides.h",
                         "-I" + include, "-I" + include + "/vltstd"};
        command.insert(command.end(), arguments.begin(), arguments.end());
        const ToolResult result = run_build_tool(command, folder);
        if (result.succeeded) return;
        throw InputError("{}: g++ cannot compile Verilator's model of {}:\n{}Check that {} has room",
                         sources_.origin, in_quotes(sources_.top), quoted_output(result.output),
                         printable(std::filesystem::path(folder).parent_path().string()));
    }

    const RtlSources& sources_;
    std::string verilator_;
    std::string compiler_;
};

}  // namespace

// Only Verilator knows which files a design includes. So an entry lists them, and if one of them has changed,
// their present digests lead to another entry.
std::string verilated_library(const RtlSources& sources) {
    const LibraryBuild build(sources);
    for (std::string inputs = build.inputs();;) {
        bool is_new = false;
        const std::string entry = cached("verilated", inputs, [&](bool kept) {
            if (announce_rtl_build) {
                announce_rtl_build(fmt::format("Compiling the module {} with Verilator; {}.",
                                               printable(sources.top), where_it_is_kept(kept)));
            }
            is_new = true;
            return build.run();
        });
        const std::string listed = entry.substr(0, entry.find('\0'));
        std::vector<std::string> paths;
        for (const std::string& line : lines_of(listed)) paths.push_back(line.substr(line.find(' ') + 1));
        const std::string present = is_new ? listed : file_list(paths);
        if (present == listed) return entry.substr(listed.size() + 1);
        inputs += present;
    }
}

std::string preprocessed(const RtlSources& sources) { return LibraryBuild(sources).preprocess(); }

void on_rtl_build(std::function<void(const std::string& line)> announce) {
    announce_rtl_build = std::move(announce);
}

}  // namespace isovp
