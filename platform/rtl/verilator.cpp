#include "platform/rtl/verilator.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "ip/core/error.h"
#include "platform/host/cache.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/host/progress.h"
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

const Words compiler_options = {"-std=c++17",          "-w",       "-fPIC",      "-pthread",
                                "-fvisibility=hidden", "-include", "overrides.h"};

/// The shim sees each file that the design opens.
const Words library_options = {"-O2", "-shared", "-Wl,--wrap=fopen", "-Iobj", "library.cpp", "runtime.o",
                               "-s",  "-o",      "library.so"};

/// What stands before the design's own code in its library.
std::string shim_source() {
    return fmt::format("{}{}", resource_content("rtl", "shim.cpp"),
                       resource_content("rtl", "wide_constants.h"));
}

/// Empty for a file that is not there. Verilator lists its own program too, which is too large to be read for
/// each run.
std::string digest_of(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!is_regular_file(path, ignored)) return "";
    if (!starts_with(path.filename().native(), "verilator_bin")) return sha256_of_file(path);
    return fmt::format("{}:{}", file_size(path, ignored),
                       last_write_time(path, ignored).time_since_epoch().count());
}

/// A line for each, with its digest and its path.
std::string file_list(const Words& paths) {
    std::string list;
    for (const std::string& path : paths) list += fmt::format("{} {}\n", digest_of(path), path);
    return list;
}

/// The files that Verilator has read, and each path at which a new file could take the place of one. It seeks
/// an included file or a module in the include folders and beside the file that names it, as that name is,
/// and with `.v` and `.sv` after it.
Words with_rivals(const Words& read, const RtlSources& sources) {
    namespace fs = std::filesystem;
    std::set<fs::path> folders(sources.include_folders.begin(), sources.include_folders.end());
    for (const std::string& file : read) folders.insert(fs::path(file).parent_path());
    std::set<fs::path> names;
    for (const std::string& file : read) {
        for (const fs::path& folder : folders) {
            const std::string prefix = folder / "";
            if (starts_with(file, prefix)) names.insert(file.substr(prefix.size()));
        }
    }
    std::set<std::string> paths(read.begin(), read.end());
    for (const fs::path& folder : folders) {
        for (const fs::path& name : names) {
            paths.insert(folder / name);
            for (const char* extension : {"", ".v", ".sv"})
                paths.insert((folder / name).replace_extension(extension));
        }
    }
    return {paths.begin(), paths.end()};
}

/// Whether one of the files was written after `mark`. A time in the future only shows that a clock is wrong.
bool changed_since(const std::string& mark, const Words& files) {
    const auto begin = std::filesystem::last_write_time(mark);
    return std::any_of(files.begin(), files.end(), [&](const std::string& file) {
        std::error_code error;
        const auto time = std::filesystem::last_write_time(file, error);
        return !error && time > begin && time <= std::filesystem::file_time_type::clock::now();
    });
}

/// Warnings may come first, and would hide the errors.
std::string quoted_errors(const std::string& output) {
    const std::size_t first = output.find("%Error");
    return quoted_output(first == std::string::npos ? output : output.substr(first));
}

/// What the cache keeps of a build.
struct BuildEntry {
    std::string files;  ///< a `file_list` of all that could change it
    std::string warnings;
    std::string library;

    std::string packed() const { return files + '\0' + warnings + '\0' + library; }
    static BuildEntry unpacked(const std::string& bytes) {
        const std::size_t first = bytes.find('\0');
        const std::size_t second = bytes.find('\0', first + 1);
        return {bytes.substr(0, first), bytes.substr(first + 1, second - first - 1),
                bytes.substr(second + 1)};
    }

    /// The list as it would be now.
    std::string present_files() const {
        Words paths;
        for (const std::string& line : lines_of(files)) paths.push_back(line.substr(line.find(' ') + 1));
        return file_list(paths);
    }
};

class LibraryBuild {
public:
    explicit LibraryBuild(const RtlSources& sources)
        : sources_(sources),
          verilator_(find_tool("verilator", sources.origin, "verilator")),
          compiler_(find_tool("g++", sources.origin, "g++")) {}

    /// All that the result depends on, except for the files that Verilator finds by itself. The tools see no
    /// environment.
    std::string inputs() const {
        std::string text = tools() + shim_source();
        for (const Words& command : {verilator_command(), library_options})
            text += joined(command, std::string(1, '\0')) + '\n';
        for (const auto& [name, content] : sources_.texts) text += name + '\0' + sha256(content);
        for (const std::string& file : sources_.files) {
            if (sources_.texts.count(file) == 0) text += file_list({file});
        }
        return text;
    }

    BuildEntry run() const {
        const TemporaryFolder work;
        const std::string& folder = work.path();
        write_file(folder + "/overrides.h", overrides_header);
        const ToolResult verilated = run_verilator(verilator_command(), folder);
        if (!verilated.succeeded) {
            throw InputError(
                "{}: Verilator cannot compile the module {}:\n{}Correct that, or check that all files, "
                "include folders, defines and parameters are named, and that no module is defined twice",
                sources_.origin, in_quotes(sources_.top), quoted_errors(verilated.output));
        }
        const Words watched = with_rivals(
            verilator_inputs(read_file(folder + "/obj/Vdut__verFiles.dat", max_built_bytes)), sources_);
        std::string files = file_list(watched);
        // Verilator may have read another text than was digested. This line can never be found to hold.
        if (changed_since(folder + "/overrides.h", watched)) files += "changed /\n";

        write_file(folder + "/ports.inc",
                   verilated_port_list(read_file(folder + "/obj/Vdut.h", max_built_bytes)));
        write_file(folder + "/library.cpp", library_source(folder));
        write_file(folder + "/runtime.o", runtime(folder));
        compile(library_options, folder);
        return {files, verilator_warnings(verilated.output),
                read_file(folder + "/library.so", max_built_bytes)};
    }

    std::string preprocess() const {
        const TemporaryFolder work;
        // Comments stay, since some are directives for synthesis.
        const ToolResult result = run_verilator(
            with_sources({verilator_, "-E", "-P", "--pp-comments", "-Wno-fatal", "-Wno-REDEFMACRO",
                          "--relative-includes", "-DSYNTHESIS", "-UVERILATOR", "-Uverilator"}),
            work.path());
        if (result.succeeded) return result.output;
        throw InputError(
            "{}: Verilator cannot preprocess the module {} with SYNTHESIS defined:\n{}Correct that",
            sources_.origin, in_quotes(sources_.top), quoted_errors(result.output));
    }

private:
    std::string tools() const {
        return fmt::format("{}\n{}\n{}\n{}", tool_identity(verilator_), tool_identity(compiler_),
                           joined(compiler_options), overrides_header);
    }

    ToolResult run_verilator(const Words& command, const std::string& folder) const {
        for (const auto& [name, content] : sources_.texts)
            write_file(fmt::format("{}/{}", folder, name), content);
        return run_build_tool(command, folder);
    }

    // Of two modules with one name, Verilator would take the first. An x becomes a random value, as do
    // registers at the start. Wide operations stay calls, which compile much faster than their expansions.
    Words verilator_command() const {
        Words command = {verilator_, "--cc", "--prefix", "Vdut", "--Mdir", "obj", "--no-timing", "--assert"};
        command.insert(command.end(), {"-Wno-fatal", "-Werror-MODDUP", "--relative-includes"});
        command.insert(command.end(), {"--x-initial", "unique", "--x-assign", "unique"});
        command.insert(command.end(), {"--expand-limit", "4", "--top-module", sources_.top});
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
        bool reads_later = false;
        for (const std::string& name : names) {
            const bool only_at_start = name.find("__Slow") != std::string::npos;
            (only_at_start ? slow : fast) += "#include \"" + name + "\"\n";
            const std::string code = read_file(fmt::format("{}/obj/{}", folder, name), max_built_bytes);
            const auto calls = [&](const char* function) { return code.find(function) != std::string::npos; };
            reads_later |=
                calls("VL_SYSTEM_") || (!only_at_start && (calls("VL_READMEM_") || calls("VL_FOPEN_")));
        }
        return fmt::format("#define READS_LATER {}\n{}{}#pragma GCC optimize(\"O0\")\n{}", reads_later,
                           shim_source(), fast, slow);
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
        const ToolResult root = run_build_tool({verilator_, "--getenv", "VERILATOR_ROOT"}, folder);
        if (!root.succeeded) {
            throw InputError("{}: Verilator does not say where it is installed:\n{}Install it again",
                             sources_.origin, quoted_output(root.output));
        }
        const std::string include = fmt::format("-I{}/include", trimmed(root.output));
        Words command = {compiler_, include, include + "/vltstd"};
        for (const Words& options : {compiler_options, arguments})
            command.insert(command.end(), options.begin(), options.end());
        const ToolResult result = run_build_tool(command, folder);
        if (result.succeeded) return;
        throw InputError("{}: {} cannot compile Verilator's model of {}:\n{}Correct that", sources_.origin,
                         printable(compiler_), in_quotes(sources_.top), quoted_output(result.output));
    }

    const RtlSources& sources_;
    std::string verilator_;
    std::string compiler_;
};

/// Each only once, though a design may be built with and without its signals, or with many parameters.
void tell_warnings(const std::string& warnings, const std::string& top) {
    constexpr std::size_t most_lines = 200;
    static std::set<std::string> told;
    if (warnings.empty() || !told.insert(warnings).second) return;
    const Words lines = lines_of(warnings);
    std::string text = fmt::format("Verilator warns of the module {}:\n", in_quotes(top));
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i)
        text += "  " + printable(lines[i]) + "\n";
    if (lines.size() > most_lines) text += fmt::format("  and {} more lines\n", lines.size() - most_lines);
    tell(text);
}

}  // namespace

// Only Verilator knows which files a design includes. So an entry lists them, and if one of them has changed,
// their present digests lead to another entry.
std::string verilated_library(const RtlSources& sources) {
    const LibraryBuild build(sources);
    for (std::string inputs = build.inputs();;) {
        bool is_new = false;
        BuildEntry entry = BuildEntry::unpacked(cached("verilated", inputs, [&](bool kept) {
            announce(fmt::format("Compiling the module {} with Verilator; {}.", printable(sources.top),
                                 where_it_is_kept(kept)));
            const Progress progress("Compiling the RTL");
            is_new = true;
            return build.run().packed();
        }));
        const std::string present = is_new ? entry.files : entry.present_files();
        if (present == entry.files) {
            tell_warnings(entry.warnings, sources.top);
            return std::move(entry.library);
        }
        inputs += present;
    }
}

std::string preprocessed(const RtlSources& sources) { return LibraryBuild(sources).preprocess(); }

}  // namespace isovp
