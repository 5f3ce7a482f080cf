#include "platform/views/json_input.h"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/parse.hpp>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/views/json_events.h"

namespace isovp {
namespace {

namespace json = boost::json;

/// Stops the parser at a key that its object already has.
class KeyCheck : public JsonEvents {
public:
    std::optional<std::string> repeated;

    bool on_object_begin(Error& /*error*/) {
        open_objects_.emplace_back();
        return true;
    }
    bool on_object_end(std::size_t /*size*/, Error& /*error*/) {
        open_objects_.pop_back();
        return true;
    }
    bool on_key_part(Text part, std::size_t /*size*/, Error& /*error*/) {
        key_.append(part);
        return true;
    }
    bool on_key(Text last, std::size_t /*size*/, Error& error) {
        const std::string key = std::exchange(key_, "").append(last);
        if (open_objects_.back().insert(key).second) return true;
        repeated = key;
        error = json::error::syntax;
        return false;
    }

private:
    std::vector<std::set<std::string>> open_objects_;
    std::string key_;
};

}  // namespace

json::value parse_json(std::string_view text, const std::string& name, std::string_view advice) {
    json::parse_options options;
    options.allow_comments = options.allow_trailing_commas = options.allow_invalid_utf8 = true;
    json::basic_parser<KeyCheck> checker(options);
    boost::system::error_code error;
    // For a cut-off comment, Boost 1.81 gives a count beyond the text.
    const std::size_t used =
        std::min(checker.write_some(false, text.data(), text.size(), error), text.size());
    if (!error) {
        json::value value = json::parse(text, error, {}, options);
        if (!error) return value;
    }
    const auto line = 1 + std::count(text.begin(), text.begin() + used, '\n');
    if (const std::optional<std::string>& key = checker.handler().repeated) {
        throw InputError("{}:{}: the key {} is there twice in one object; merge the two, or remove one", name,
                         line, in_quotes(*key));
    }
    throw InputError("{}:{}: this is not valid JSON ({}); {}", name, line, error.message(), advice);
}

}  // namespace isovp
