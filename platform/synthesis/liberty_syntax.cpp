#include "platform/synthesis/liberty_syntax.h"

#include <algorithm>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

constexpr unsigned deepest_liberty_group = 16;

class LibertyParser {
public:
    LibertyParser(std::string_view text, const std::string& file) : text_(text), file_(file) {}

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
        if (accept(':')) {
            parent.attributes.push_back({name, {simple_value()}});
            accept(';');
            return;
        }
        if (!accept('(')) fail(fmt::format("{} needs ':' or '(' after it", in_quotes(name)));
        std::vector<std::string_view> values;
        while (!accept(')')) {
            values.push_back(word(/*may_have_colon=*/true));
            accept(',');
        }
        if (!accept('{')) {
            parent.attributes.push_back({name, std::move(values)});
            accept(';');
            return;
        }
        if (depth == deepest_liberty_group)
            fail(fmt::format("groups are nested more than {} deep", deepest_liberty_group));
        LibertyGroup group{name, std::move(values), {}, {}, {}, line};
        while (!accept('}')) statement(group, depth + 1);
        group.text = text_.substr(begin, at_ - begin);
        parent.groups.push_back(std::move(group));
        accept(';');
    }

    /// A text in quotes, or else the rest of the statement, which may be an expression with spaces.
    std::string_view simple_value() {
        if (peek() == '"') return word();
        const std::size_t begin = at_;
        at_ = std::min(text_.find_first_of(";\n}", at_), text_.size());
        const std::string_view rest = text_.substr(begin, at_ - begin);
        at_ = begin + std::min(rest.find("/*"), rest.size());
        return trimmed(text_.substr(begin, at_ - begin));
    }

    std::string_view word(bool may_have_colon = false) {
        if (peek() == 0) fail("the file ends inside a group");
        if (text_[at_] == '"') {
            const std::size_t begin = at_ + 1;
            skip_past("\"", begin, "a text in quotes");
            return text_.substr(begin, at_ - 1 - begin);
        }
        const std::size_t begin = at_;
        at_ = std::min(text_.find_first_of(may_have_colon ? " \t\n\\\"(){},;" : " \t\n\\\"(){},;:", at_),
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
        throw InputError(
            "{}:{}: {}; give a complete Liberty file as plain text, unpacked if it was compressed", file_,
            line_, what);
    }

    std::string_view text_;
    const std::string& file_;
    std::size_t at_ = 0;
    unsigned line_ = 1;
};

}  // namespace

const LibertyGroup::Attribute* LibertyGroup::attribute(std::string_view attribute_name) const {
    const auto found = std::find_if(attributes.begin(), attributes.end(),
                                    [&](const Attribute& each) { return each.name == attribute_name; });
    return found == attributes.end() ? nullptr : &*found;
}

const LibertyGroup* LibertyGroup::group(std::string_view group_type) const {
    const auto found = std::find_if(groups.begin(), groups.end(),
                                    [&](const LibertyGroup& each) { return each.type == group_type; });
    return found == groups.end() ? nullptr : &*found;
}

std::string_view LibertyGroup::value(std::string_view attribute_name) const {
    const Attribute* found = attribute(attribute_name);
    return found == nullptr || found->values.empty() ? std::string_view() : found->values.front();
}

LibertyGroup parse_liberty(std::string_view text, const std::string& file) {
    return LibertyParser(text, file).library();
}

}  // namespace isovp
