#include "platform/synthesis/liberty_syntax.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <memory>

#include "ip/core/error.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

constexpr unsigned deepest_liberty_group = 16;
constexpr std::size_t max_liberty_bytes = std::size_t{256} << 20;

}  // namespace

class LibertyFile::Parser {
public:
    Parser(LibertyFile& file, std::string text, const std::string& path)
        : file_(file),
          text_(file.texts_.emplace_back(std::move(text))),
          path_(path),
          name_(file.printable_paths_.emplace_back(printable(path))) {
        file.paths_.push_back(path);
    }

    LibertyGroup library() {
        skip_space();
        if (!starts_with(text_.substr(at_), "library")) fail("a Liberty file starts with 'library ('");
        LibertyGroup top;
        statement(top, 0);
        if (top.groups.empty()) fail("a Liberty file starts with a group 'library'");
        if (peek() != 0) fail("there is text after the end of the library");
        return std::move(top.groups.front());
    }

private:
    void statement(LibertyGroup& parent, unsigned depth) {
        skip_space();
        const std::size_t begin = at_;
        const unsigned line = line_;
        const std::string_view name = word();
        const bool is_variable = accept('=');
        if (is_variable || accept(':')) {
            const std::string_view value = simple_value();
            if (is_variable) file_.variables_[name] = value;
            parent.attributes.push_back({name, {value}, text_.substr(begin, at_ - begin)});
            accept(';');
            return;
        }
        if (!accept('(')) fail(fmt::format("{} needs ':' or '(' after it", in_quotes(name)));
        std::vector<std::string_view> values;
        while (!accept(')')) {
            values.push_back(word(/*may_have_colon=*/true));
            accept(',');
        }
        const std::string_view written = text_.substr(begin, at_ - begin);
        if (accept('{')) {
            if (depth == deepest_liberty_group)
                fail(fmt::format("groups are nested more than {} deep", deepest_liberty_group));
            LibertyGroup group{name, std::move(values), {}, {}, name_, line};
            while (!accept('}')) statement(group, depth + 1);
            parent.groups.push_back(std::move(group));
        } else if (name == "include_file" && values.size() == 1) {
            include(values.front(), parent, depth);
        } else {
            parent.attributes.push_back({name, std::move(values), written});
        }
        accept(';');
    }

    /// OpenSTA looks only in the current folder.
    void include(std::string_view name, LibertyGroup& parent, unsigned depth) {
        if (is_included_) fail("an included file cannot include another");
        const std::filesystem::path beside = std::filesystem::path(path_).parent_path() / name;
        std::error_code ignored;
        const std::string path = std::filesystem::exists(name, ignored) ? std::string(name) : beside.string();
        Parser included(file_, read_liberty_text(path), path);
        included.is_included_ = true;
        while (included.peek() != 0) included.statement(parent, depth);
    }

    /// A text in quotes, or else the rest of the statement, which may be an expression with spaces.
    std::string_view simple_value() {
        if (peek() == '"') return word();
        const std::size_t begin = at_;
        std::string_view rest = text_.substr(begin, text_.find_first_of(";\n}\\", at_) - begin);
        rest = rest.substr(0, std::min(rest.find("/*"), rest.find("//")));
        at_ = begin + rest.size();
        return trimmed(rest);
    }

    std::string_view word(bool may_have_colon = false) {
        if (peek() == 0) fail("the file ends inside a group");
        if (text_[at_] == '"') {
            const std::size_t begin = at_ + 1;
            do {
                skip_past("\"", std::max(begin, at_), "a text in quotes");
            } while (text_[at_ - 2] == '\\');
            return text_.substr(begin, at_ - 1 - begin);
        }
        const std::size_t begin = at_;
        at_ = std::min(text_.find_first_of(may_have_colon ? " \t\n\\\"(){},;" : " \t\n\\\"(){},;:=", at_),
                       text_.size());
        if (at_ == begin) fail(fmt::format("{} is out of place", in_quotes(text_.substr(at_, 1))));
        return text_.substr(begin, at_ - begin);
    }

    bool accept(char symbol) {
        if (peek() != symbol) return false;
        ++at_;
        return true;
    }

    /// 0 at the end.
    char peek() {
        skip_space();
        return at_ < text_.size() ? text_[at_] : '\0';
    }

    /// A backslash continues a line.
    void skip_space() {
        while (at_ < text_.size()) {
            const char c = text_[at_];
            if (c == '/' && starts_with(text_.substr(at_), "/*")) {
                skip_past("*/", at_ + 2, "a comment");
            } else if (c == '/' && starts_with(text_.substr(at_), "//")) {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (c == ' ' || c == '\t' || c == '\n' || c == '\\') {
                line_ += c == '\n' ? 1 : 0;
                ++at_;
            } else {
                return;
            }
        }
    }

    void skip_past(std::string_view end, std::size_t from, std::string_view what) {
        const std::size_t found = text_.find(end, from);
        if (found == std::string_view::npos) fail(fmt::format("{} has no end", what));
        line_ += std::count(text_.begin() + at_, text_.begin() + found, '\n');
        at_ = found + end.size();
    }

    [[noreturn]] void fail(const std::string& what) const {
        throw InputError("{}:{}: {}; give a complete Liberty file, plain or gzipped", name_, line_, what);
    }

    LibertyFile& file_;
    std::string_view text_;
    std::string path_;
    std::string_view name_;  ///< the path, for messages
    bool is_included_ = false;
    std::size_t at_ = 0;
    unsigned line_ = 1;
};

LibertyFile::LibertyFile(std::string text, const std::string& path)
    : library_(Parser(*this, std::move(text), path).library()) {}

std::string LibertyFile::digest() const {
    std::string digests;
    for (const std::string& text : texts_) digests += sha256(text);
    return digests;
}

double LibertyFile::to_number(std::string_view text, const LibertyGroup& group,
                              std::string_view attribute) const {
    const auto variable = variables_.find(text);
    std::string_view digits = variable != variables_.end() ? variable->second : text;
    if (starts_with(digits, "+")) digits.remove_prefix(1);
    if (const std::optional<double> number = number_in<double>(digits); number && std::isfinite(*number))
        return *number;
    group.fail(fmt::format("{} in {} is not a number", in_quotes(text), attribute));
}

std::vector<double> LibertyFile::numbers(const LibertyGroup& group, std::string_view attribute) const {
    std::vector<double> result;
    const LibertyGroup::Attribute* found = group.attribute(attribute);
    if (found == nullptr) return result;
    for (const std::string_view list : found->values) {
        for (const std::string_view item : list_items(list))
            result.push_back(to_number(item, group, attribute));
    }
    return result;
}

std::optional<double> LibertyFile::number(const LibertyGroup& group, std::string_view attribute) const {
    const std::vector<double> values = numbers(group, attribute);
    if (values.size() > 1) group.fail(fmt::format("{} must be one number", attribute));
    return values.empty() ? std::nullopt : std::optional(values.front());
}

const LibertyGroup::Attribute* LibertyGroup::attribute(std::string_view attribute_name) const {
    const auto found = std::find_if(attributes.rbegin(), attributes.rend(),
                                    [&](const Attribute& each) { return each.name == attribute_name; });
    return found == attributes.rend() ? nullptr : &*found;
}

const LibertyGroup* LibertyGroup::group(std::string_view group_type) const {
    const auto found = std::find_if(groups.begin(), groups.end(),
                                    [&](const LibertyGroup& each) { return each.type == group_type; });
    return found == groups.end() ? nullptr : &*found;
}

const LibertyGroup* LibertyGroup::group(std::string_view group_type, std::string_view group_name) const {
    const auto found = std::find_if(groups.begin(), groups.end(), [&](const LibertyGroup& each) {
        return each.type == group_type &&
               std::find(each.names.begin(), each.names.end(), group_name) != each.names.end();
    });
    return found == groups.end() ? nullptr : &*found;
}

std::string_view LibertyGroup::value(std::string_view attribute_name) const {
    const Attribute* found = attribute(attribute_name);
    return found == nullptr || found->values.empty() ? std::string_view() : found->values.front();
}

bool LibertyGroup::is_true(std::string_view attribute_name) const {
    return lower_case(value(attribute_name)) == "true";
}

void LibertyGroup::fail(const std::string& what) const {
    throw InputError("{}:{}: {}; correct the file", file, line, what);
}

std::string read_liberty_text(const std::string& path) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
    if (!file) throw InputError("cannot read {}: {}; check the path", printable(path), std::strerror(errno));
    std::string bytes;
    std::array<char, 1 << 16> buffer;
    for (int count = 0; (count = gzread(file.get(), buffer.data(), buffer.size())) > 0;) {
        bytes.append(buffer.data(), count);
        if (bytes.size() > max_liberty_bytes) {
            throw InputError(
                "{}: the text is larger than the limit of {} MiB; use the library's NLDM version",
                printable(path), max_liberty_bytes >> 20);
        }
    }
    int status = Z_OK;
    const char* problem = gzerror(file.get(), &status);  // it starts with the path
    if (status != Z_OK) throw InputError("cannot read {}; give a complete file", printable(problem));
    return decoded_text(std::move(bytes), path);
}

std::vector<std::string_view> list_items(std::string_view list) { return split(list, ", \t\n\\{}"); }

}  // namespace isovp
