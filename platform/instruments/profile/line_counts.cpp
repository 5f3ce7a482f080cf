#include "platform/instruments/profile/line_counts.h"

#include <dwarf.h>

#include <algorithm>
#include <filesystem>

#include "platform/host/text/printable.h"

namespace isovp {
namespace {

class CompiledLines {
public:
    CompiledLines(const Symbols& symbols, const std::map<std::uint64_t, InstructionTally>& tallies)
        : symbols_(symbols), tallies_(tallies) {}

    CountsByFile count() {
        for (Dwarf_Die& unit : symbols_.units()) {
            Dwarf_Attribute attribute;
            const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
            folder_ = folder == nullptr ? "" : folder;
            statements_at_.clear();
            add_lines(unit);
            add_functions(unit, 0);
        }
        for (auto& [path, counts] : files_) add_vanished_entries(counts);
        return std::move(files_);
    }

private:
    /// Damaged debug data may have a cycle.
    static constexpr unsigned deepest_scope = 200;

    FileCounts& file_named(const std::string& name) { return files_[(folder_ / name).lexically_normal()]; }

    std::uint64_t runs_at(Dwarf_Addr address) const {
        const auto tally = tallies_.find(address & ~Dwarf_Addr{1});  // the bit marks Thumb code
        return tally == tallies_.end() ? 0 : tally->second.runs;
    }

    void add_lines(Dwarf_Die& unit) {
        Dwarf_Lines* rows = nullptr;
        std::size_t count = 0;
        if (dwarf_getsrclines(&unit, &rows, &count) != 0) return;
        std::map<std::tuple<const char*, int, const Symbols::Function*>, std::uint64_t> copies;
        for (std::size_t i = 0; i < count; ++i) {
            Dwarf_Line* row = dwarf_onesrcline(rows, i);
            const char* file = dwarf_linesrc(row, nullptr, nullptr);
            Dwarf_Addr address = 0;
            int line = 0;
            bool begins_statement = false;
            bool ends_sequence = false;
            dwarf_lineaddr(row, &address);
            dwarf_lineno(row, &line);
            dwarf_linebeginstatement(row, &begins_statement);
            dwarf_lineendsequence(row, &ends_sequence);
            if (file == nullptr || line <= 0 || !begins_statement || ends_sequence) continue;
            statements_at_[address].push_back({file, line});
            std::uint64_t& runs = copies[{file, line, symbols_.function_at(address)}];
            runs = std::max(runs, runs_at(address));
        }
        for (const auto& [copy, runs] : copies)
            file_named(std::get<0>(copy)).lines[std::get<1>(copy)] += runs;
    }

    void add_functions(Dwarf_Die& scope, unsigned depth) {
        Dwarf_Die entry;
        for (int end = depth > deepest_scope ? 1 : dwarf_child(&scope, &entry); end == 0;
             end = dwarf_siblingof(&entry, &entry)) {
            const int tag = dwarf_tag(&entry);
            if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) add_function(entry);
            add_functions(entry, depth + 1);
        }
    }

    // lcov has no way to quote the commas of a demangled name; genhtml can demangle.
    void add_function(Dwarf_Die& function) {
        Dwarf_Attribute attribute;
        const char* name = dwarf_formstring(dwarf_attr_integrate(&function, DW_AT_linkage_name, &attribute));
        if (name == nullptr) name = dwarf_diename(&function);
        Symbols::Line place;
        const char* file = dwarf_decl_file(&function);
        Dwarf_Addr entry = 0;
        Dwarf_Addr base = 0;
        Dwarf_Addr end = 0;
        const bool has_code =
            dwarf_entrypc(&function, &entry) == 0 || dwarf_ranges(&function, 0, &base, &entry, &end) > 0;
        const bool is_inlined =
            dwarf_tag(&function) == DW_TAG_inlined_subroutine || dwarf_func_inline(&function) != 0;
        if ((!has_code && !is_inlined) || name == nullptr || file == nullptr ||
            dwarf_decl_line(&function, &place.number) != 0)
            return;
        place.file = file;
        if (!is_inlined) place = definition(place, entry);
        FileCounts::Function& counts = file_named(place.file).functions[printable(name)];
        counts = {static_cast<unsigned>(place.number), counts.calls + (has_code ? runs_at(entry) : 0),
                  counts.is_inlined || is_inlined};
    }

    /// GCC places a function that a system header declares, such as `_exit`, in that header.
    Symbols::Line definition(const Symbols::Line& declared, Dwarf_Addr entry) const {
        const auto found = statements_at_.find(entry & ~Dwarf_Addr{1});
        if (found == statements_at_.end() || symbols_.function_at(entry) == nullptr) return declared;
        const std::vector<Symbols::Line>& lines = found->second;
        const auto is_in_same_file = [&](const Symbols::Line& line) { return line.file == declared.file; };
        return std::any_of(lines.begin(), lines.end(), is_in_same_file) ? declared : lines.front();
    }

    /// An optimiser may move or drop the entry of an inlined function. Then the first of its lines that ran
    /// gives its calls, and a function that has no line left is not listed.
    static void add_vanished_entries(FileCounts& counts) {
        std::set<unsigned> starts;
        for (const auto& [name, function] : counts.functions) starts.insert(function.line);
        for (auto entry = counts.functions.begin(); entry != counts.functions.end();) {
            FileCounts::Function& function = entry->second;
            const auto next = starts.upper_bound(function.line);
            const auto first = counts.lines.lower_bound(function.line);
            const auto end = next == starts.end() ? counts.lines.end() : counts.lines.lower_bound(*next);
            for (auto line = first; line != end && function.is_inlined && function.calls == 0; ++line)
                function.calls = line->second;
            entry = first == end && function.calls == 0 ? counts.functions.erase(entry) : std::next(entry);
        }
    }

    const Symbols& symbols_;
    const std::map<std::uint64_t, InstructionTally>& tallies_;
    std::filesystem::path folder_;  ///< in which the present unit was compiled
    std::map<Dwarf_Addr, std::vector<Symbols::Line>> statements_at_;  ///< of that unit
    CountsByFile files_;
};

void note_calls(const routines::Expression& expression, std::set<std::string>& called) {
    if (expression.kind == routines::Expression::Kind::call) called.insert(expression.text);
    for (const routines::Expression& operand : expression.operands) note_calls(operand, called);
}

void for_each_statement(const std::vector<routines::Statement>& body,
                        const std::function<void(const routines::Statement&)>& visit) {
    for (const routines::Statement& statement : body) {
        visit(statement);
        for_each_statement(statement.body, visit);
        for_each_statement(statement.alternative, visit);
    }
}

std::set<std::string> called_names(const routines::Program& program) {
    std::set<std::string> called;
    for (const routines::Constant& constant : program.constants) note_calls(constant.value, called);
    for (const routines::Routine& routine : program.routines) {
        if (routine.result) note_calls(*routine.result, called);
        for_each_statement(routine.body, [&](const routines::Statement& statement) {
            for (const routines::Expression& expression : statement.expressions)
                note_calls(expression, called);
        });
    }
    return called;
}

}  // namespace

CountsByFile count_compiled_lines(const Symbols& symbols,
                                  const std::map<std::uint64_t, InstructionTally>& tallies) {
    return CompiledLines(symbols, tallies).count();
}

CountsByFile count_rom_lines(const routines::RomSymbols& symbols,
                             const std::vector<std::uint64_t>& word_runs) {
    std::map<std::tuple<std::size_t, unsigned, unsigned>, std::uint64_t> copies;  // by call, file and line
    const auto note = [&](std::size_t call, SourceLine line, std::uint64_t runs) {
        std::uint64_t& most = copies[{call, line.file, line.line}];
        most = std::max(most, runs);
    };
    std::vector<bool> entered(symbols.calls.size());
    for (std::size_t address = 0; address < symbols.words.size(); ++address) {
        const routines::RomSymbols::Word& word = symbols.words[address];
        if (word.call && word.is_stop) note(*word.call, word.line, word_runs[address]);
        for (auto call = word.call; call && !entered[*call]; call = symbols.calls[*call].caller) {
            entered[*call] = true;
            const routines::RomSymbols::Call& inlined = symbols.calls[*call];
            note(*call, inlined.declared, word_runs[address]);
            if (inlined.caller) note(*inlined.caller, inlined.called_at, word_runs[address]);
        }
    }
    CountsByFile files;
    for (const auto& [copy, runs] : copies)
        files[symbols.files[std::get<1>(copy)]].lines[std::get<2>(copy)] += runs;
    return files;
}

// A routine that is called may have no code either: it may only copy, or run while the program is compiled.
void add_functions_of_routines(FileCounts& counts, const routines::Program& program,
                               const routines::SourceFile& file) {
    const std::set<std::string> called = called_names(program);
    for (const routines::Routine& routine : program.routines) {
        if (routine.where.file != &file) continue;
        std::set<unsigned> lines = {routine.where.line};
        for_each_statement(routine.body,
                           [&](const routines::Statement& statement) { lines.insert(statement.where.line); });
        if (routine.result) lines.insert(routine.result->where.line);
        const auto first = counts.lines.lower_bound(routine.where.line);
        if (first != counts.lines.end() && first->first <= *lines.rbegin()) {
            counts.functions[routine.name] = {routine.where.line, first->second};
        } else if (routine.level != routines::Level::inner || called.count(routine.name) == 0) {
            counts.functions[routine.name] = {routine.where.line, 0};
            for (const unsigned line : lines) counts.lines[line] = 0;
        }
    }
}

}  // namespace isovp
