#include "platform/views/json_input.h"

#include <boost/json/basic_parser_impl.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>
#include <vector>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"

namespace isovp {
namespace {

namespace json = boost::json;

/// A handler for json::basic_parser. Boost's own keeps only the last of two equal keys, and in Boost 1.81 it
/// may round a number's last digit wrongly.
class ValueBuilder {
public:
    using Text = json::string_view;
    using Error = boost::system::error_code;

    static constexpr std::size_t max_object_size = json::object::max_size();
    static constexpr std::size_t max_array_size = json::array::max_size();
    static constexpr std::size_t max_key_size = json::string::max_size();
    static constexpr std::size_t max_string_size = json::string::max_size();

    json::value root;
    std::optional<std::string> repeated_key;

    bool on_object_begin(Error& /*error*/) { return open(json::object()); }
    bool on_array_begin(Error& /*error*/) { return open(json::array()); }
    bool on_object_end(std::size_t /*size*/, Error& /*error*/) { return close(); }
    bool on_array_end(std::size_t /*size*/, Error& /*error*/) { return close(); }

    bool on_key(Text last, std::size_t /*size*/, Error& error) {
        key_ = whole(last);
        if (!open_.back()->get_object().contains(key_)) return true;
        repeated_key = key_;
        error = json::error::syntax;
        return false;
    }

    bool on_string(Text last, std::size_t /*size*/, Error& /*error*/) {
        return add(json::string(whole(last)));
    }
    bool on_int64(std::int64_t value, Text /*last*/, Error& /*error*/) { return add(value); }
    bool on_uint64(std::uint64_t value, Text /*last*/, Error& /*error*/) { return add(value); }
    bool on_bool(bool value, Error& /*error*/) { return add(value); }
    bool on_null(Error& /*error*/) { return add(nullptr); }
    bool on_double(double value, Text last, Error& error) {
        const std::string digits = whole(last);
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (!std::isfinite(value)) error = json::error::exponent_overflow;
        return !error && add(value);
    }

    // A key, a string or a number may come in parts. The event without `_part` brings the last of them.
    bool on_key_part(Text part, std::size_t /*size*/, Error& /*error*/) { return keep(part); }
    bool on_string_part(Text part, std::size_t /*size*/, Error& /*error*/) { return keep(part); }
    bool on_number_part(Text part, Error& /*error*/) { return keep(part); }

    static bool on_document_begin(Error& /*error*/) { return true; }
    static bool on_document_end(Error& /*error*/) { return true; }
    static bool on_comment_part(Text /*part*/, Error& /*error*/) { return true; }
    static bool on_comment(Text /*last*/, Error& /*error*/) { return true; }

private:
    json::value& next_place() {
        if (open_.empty()) return root;
        json::array* array = open_.back()->if_array();
        return array != nullptr ? array->emplace_back(nullptr) : open_.back()->get_object()[key_];
    }

    bool add(json::value value) {
        next_place() = std::move(value);
        parts_.clear();
        return true;
    }

    bool open(json::value container) {
        open_.push_back(&(next_place() = std::move(container)));
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    bool keep(Text part) {
        parts_.append(part);
        return true;
    }

    std::string whole(Text last) { return std::exchange(parts_, "").append(last); }

    std::vector<json::value*> open_;
    std::string key_;
    std::string parts_;
};

}  // namespace

json::value parse_json(std::string_view text, const std::string& name, std::string_view advice) {
    json::parse_options options;
    options.allow_comments = options.allow_trailing_commas = options.allow_invalid_utf8 = true;
    json::basic_parser<ValueBuilder> parser(options);
    boost::system::error_code error;
    // For a cut-off comment, Boost 1.81 gives a count beyond the text.
    const std::size_t used = std::min(parser.write_some(false, text.data(), text.size(), error), text.size());
    if (!error && used < text.size()) error = json::error::extra_data;
    if (!error) return std::move(parser.handler().root);
    const auto line = 1 + std::count(text.begin(), text.begin() + used, '\n');
    if (const std::optional<std::string>& key = parser.handler().repeated_key) {
        throw InputError("{}:{}: the key {} is there twice in one object; merge the two, or remove one", name,
                         line, in_quotes(*key));
    }
    const std::string_view rest_of_line = text.substr(used, text.find('\n', used) - used);
    throw InputError("{}:{}: this is not valid JSON ({}{}); {}", name, line, error.message(),
                     rest_of_line.empty() ? "" : " at " + in_quotes(rest_of_line), advice);
}

json::value json_or_null(std::string_view text) {
    try {
        return parse_json(text, "", "");
    } catch (const InputError&) {
        return nullptr;
    }
}

}  // namespace isovp
