#include "platform/instruments/trace/vcd_text.h"

#include <fmt/compile.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "ip/core/element.h"

namespace isovp::vcd {
namespace {

using Words = std::vector<std::uint64_t>;

std::string code_for(std::size_t number) {
    constexpr std::size_t letters = 26;
    std::string code(1, static_cast<char>('A' + number % letters));
    return number < letters ? code : code + code_for(number / letters - 1);
}

std::string distinct_name(std::string name, std::set<std::string>& taken) {
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    while (!taken.insert(name).second) name += '_';
    return name;
}

/// Empty for a scope at the top.
std::string parent_of(const std::string& scope) {
    const std::size_t dot = scope.rfind('.');
    return dot == std::string::npos ? "" : scope.substr(0, dot);
}

std::string last_name_of(const std::string& scope) { return scope.substr(scope.rfind('.') + 1); }

void add_with_parents(std::vector<std::string>& scopes, const std::string& scope) {
    if (scope.empty() || std::find(scopes.begin(), scopes.end(), scope) != scopes.end()) return;
    add_with_parents(scopes, parent_of(scope));
    scopes.push_back(scope);
}

/// The declarations of those of `scopes` that lie in `parent`.
std::string scopes_in(const std::string& parent, const std::vector<std::string>& scopes,
                      const std::vector<Variable>& variables) {
    std::string text;
    for (const std::string& scope : scopes) {
        if (parent_of(scope) != parent) continue;
        text += fmt::format("$scope module {} $end\n", last_name_of(scope));
        for (const Variable& variable : variables) {
            const Signal& signal = variable.signal;
            if (signal.scope != scope) continue;
            const std::string range = variable.range();
            text += fmt::format("$var {} {} {} {}{}{} $end\n",
                                signal.form == Signal::Form::real ? "real" : "wire", signal.width,
                                variable.code, signal.name, range.empty() ? "" : " ", range);
        }
        text += scopes_in(scope, scopes, variables) + "$upscope $end\n";
    }
    return text;
}

}  // namespace

std::string Variable::range() const {
    return signal.width == 1 || signal.form == Signal::Form::real ? ""
                                                                  : fmt::format("[{}:0]", signal.width - 1);
}

Words words_of(std::string_view text) {
    Words words(text_letters / 8);
    text = text.substr(0, text_letters);
    for (std::size_t i = 0; i < text.size(); ++i)
        words[i / 8] |= std::uint64_t{static_cast<unsigned char>(text[text.size() - 1 - i])} << 8 * (i % 8);
    return words;
}

Variable make_variable(Signal signal, std::size_t number) {
    Variable variable{std::move(signal), code_for(number)};
    variable.words = std::max(1U, divide_up(variable.signal.width, word_bits));
    for (const std::string& name : variable.signal.value_names) {
        variable.named_values.push_back(words_of(name));
        const unsigned letters = std::clamp<std::size_t>(name.size(), 1, text_letters);
        variable.signal.width = std::max(variable.signal.width, 8 * letters);
    }
    return variable;
}

void make_names_safe(std::vector<Variable>& variables) {
    std::map<std::string, std::set<std::string>> scope_names;  // by the scope that holds them
    std::map<std::string, std::string> safe_scopes;
    for (const std::string& scope : scopes_of(variables)) {
        const std::string parent = parent_of(scope);
        const std::string name = distinct_name(last_name_of(scope), scope_names[parent]);
        safe_scopes[scope] = parent.empty() ? name : safe_scopes[parent] + "." + name;
    }
    std::map<std::string, std::set<std::string>> names;
    for (Variable& variable : variables) {
        Signal& signal = variable.signal;
        signal.scope = safe_scopes[signal.scope];
        signal.name = distinct_name(signal.name, names[signal.scope]);
    }
}

std::vector<std::string> scopes_of(const std::vector<Variable>& variables) {
    std::vector<std::string> scopes;
    for (const Variable& variable : variables) add_with_parents(scopes, variable.signal.scope);
    return scopes;
}

std::string header(const std::vector<Variable>& variables) {
    return fmt::format(
        "$version isovp $end\n$timescale 1ps $end\n$scope module soc $end\n{}$upscope $end\n$enddefinitions "
        "$end\n",
        scopes_in("", scopes_of(variables), variables));
}

void append_time(TextBuffer& text, Picoseconds time) { (text << '#').number(time) << '\n'; }

void append_value(TextBuffer& text, const Variable& variable, const std::uint64_t* words) {
    if (variable.signal.form == Signal::Form::real) {
        double value = 0;
        std::memcpy(&value, words, sizeof value);
        text << fmt::format(FMT_COMPILE("r{} "), static_cast<float>(value));
    } else if (variable.signal.width == 1) {
        text << (words[0] != 0 ? '1' : '0');
    } else if (variable.named_values.empty()) {
        (text << 'b').binary(words, variable.words) << ' ';
    } else {
        const Words& name = variable.named_values.at(words[0]);
        (text << 'b').binary(name.data(), name.size()) << ' ';
    }
    for (const char letter : variable.code) text << letter;
    text << '\n';
}

void append_unknown(TextBuffer& text, const Variable& variable) {
    text << (variable.signal.width == 1 ? "x" : "bx ") << variable.code << '\n';
}

}  // namespace isovp::vcd
