#include "platform/scenario/value_check.h"

#include <cmath>
#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/descriptors.h"
#include "platform/host/file_copies.h"
#include "platform/host/files.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

using Type = Setting::Type;

class Check {
public:
    Check(const Setting& setting, const Assignment& assignment, const std::string& folder)
        : setting_(setting), assignment_(assignment), folder_(folder) {}

    SettingValue value() const {
        if (const auto* text = as<std::string>()) {
            if (auto word = match_name(*text, setting_.choices)) return *word;
        }
        switch (setting_.type) {
            case Type::flag: return require<bool>("true or false");
            case Type::integer: return whole_number();
            case Type::number: return number();
            case Type::choice:
                return unknown_choice(require<std::string>("one of " + joined(setting_.choices)));
            case Type::text: return require<std::string>("text in quotes");
            case Type::path: return path(require<std::string>("a name or a path in quotes"));
            case Type::paths: return paths();
            case Type::expression:
                if (const auto* integer = as<std::int64_t>()) return std::to_string(*integer);
                return require<std::string>("an integer, or an expression in quotes");
            case Type::bounds: return bounds();
            case Type::integers: return integers();
            case Type::bytes: return bytes();
            case Type::scalar: return scalar();
        }
        return {};
    }

private:
    template <class T>
    const T* as() const {
        return assignment_.value ? std::get_if<T>(&*assignment_.value) : nullptr;
    }

    [[noreturn]] void expected(const std::string& what) const {
        std::string found = assignment_.value ? in_quotes(toml_text(*assignment_.value)) : "something else";
        if (const auto* text = as<std::string>()) found = "the text " + in_quotes(*text);
        throw InputError("{}: {} must be {}, but is {}", assignment_.origin, printable(setting_.key), what,
                         found);
    }

    template <class T>
    const T& require(const std::string& what) const {
        if (as<T>() == nullptr) expected(what);
        return *as<T>();
    }

    bool in_range(double value) const { return value >= setting_.minimum && value <= setting_.maximum; }

    std::string range(std::string_view what) const {
        std::string text = fmt::format("{} from {}", what, setting_.range_text());
        for (const std::string& word : setting_.choices) text += ", or " + toml_text(word);
        return text;
    }

    /// A spreadsheet's 2.0 is 2.
    std::int64_t whole_number() const {
        constexpr double exact_limit = 9e15;
        const auto* real = as<double>();
        const bool whole = real != nullptr && *real == std::floor(*real) && std::abs(*real) < exact_limit;
        const std::string what = range("an integer");
        const std::int64_t value = whole ? static_cast<std::int64_t>(*real) : require<std::int64_t>(what);
        if (!in_range(static_cast<double>(value))) expected(what);
        return value;
    }

    double number() const {
        const std::string what = range("a number");
        const double value =
            as<std::int64_t>() != nullptr ? static_cast<double>(*as<std::int64_t>()) : require<double>(what);
        if (!in_range(value)) expected(what);
        return value;
    }

    [[noreturn]] SettingValue unknown_choice(const std::string& word) const {
        throw InputError("{}: {} cannot be {}; {}", assignment_.origin, setting_.key, in_quotes(word),
                         suggestion(word, setting_.choices));
    }

    std::string path(const std::string& text) const {
        for (const std::string_view name : {std::string_view(text), trimmed(text)}) {
            const std::filesystem::path full = std::filesystem::path(folder_) / name;
            if (std::error_code ignored;
                !name.empty() && std::filesystem::exists(file_or_copy(full), ignored))
                return descriptor_named(full) ? full.string() : with_resolved_folder(full);
        }
        throw InputError("{}: {}: there is no file {}; {}", assignment_.origin, setting_.key, in_quotes(text),
                         !setting_.choices.empty()
                             ? "among the built-in names, " + suggestion(text, setting_.choices)
                         : folder_.empty() ? "check the path"
                                           : "a relative path starts at the scenario file's folder");
    }

    Texts paths() const {
        if (const auto* one = as<std::string>()) return {path(*one)};
        if (as<Integers>() != nullptr && as<Integers>()->empty()) return {};
        Texts result;
        for (const std::string& text : require<Texts>("an array of paths in quotes"))
            result.push_back(path(text));
        return result;
    }

    SettingValue bounds() const { return as<Integers>() != nullptr ? integers() : whole_number(); }

    SettingValue integers() const {
        const Integers& each = require<Integers>(range("an array of integers"));
        for (const std::int64_t value : each) {
            if (!in_range(static_cast<double>(value))) expected(range("integers"));
        }
        return each;
    }

    SettingValue bytes() const {
        if (as<Integers>() != nullptr) return *as<Integers>();
        if (assignment_.hexadecimal) return fmt::format("{:#x}", *as<std::int64_t>());
        return require<std::string>(
            R"(hex digits in quotes, "0x" and an integer, or an array of signed bytes)");
    }

    SettingValue scalar() const {
        if (const auto* flag = as<bool>()) return *flag;
        if (const auto* integer = as<std::int64_t>()) return *integer;
        if (const auto* real = as<double>(); real != nullptr && std::isfinite(*real)) return *real;
        return require<std::string>("true, false, a number, or text in quotes");
    }

    const Setting& setting_;
    const Assignment& assignment_;
    const std::string& folder_;
};

}  // namespace

SettingValue checked_value(const Setting& setting, const Assignment& assignment, const std::string& folder) {
    return Check(setting, assignment, folder).value();
}

std::optional<SettingValue> value_from_command_line(const Setting& setting, const std::string& text) {
    const std::string bare(trimmed(text));
    const Type type = setting.type;
    const bool names_file = type == Type::path || type == Type::paths;
    if (!is_utf8(bare) && !names_file) return std::nullopt;
    const bool numeric = type == Type::flag || type == Type::integer || type == Type::number ||
                         type == Type::bounds || type == Type::integers || type == Type::scalar;
    const bool list = starts_with(bare, "[") && (type == Type::bytes || type == Type::paths);
    if (numeric || list || starts_with(bare, "\"") || starts_with(bare, "'")) {
        if (auto value = parse_toml_value(type == Type::flag ? lower_case(bare) : bare)) return value;
    }
    return type == Type::text || names_file ? text : bare;
}

}  // namespace isovp
