// NIST's response files for a KEM: entries of `count`, `seed`, `pk`, `sk`, `ct` and `ss`.
//
// The seed would need NIST's generator, and is not used: the key's randomness is the start of `sk`, and
// decapsulation recovers the message.
#include <sstream>

#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/scenario/variables.h"
#include "platform/studies/kat/known_answers.h"

namespace isovp {
namespace {

const std::map<std::string, std::string> variable_of_field = {
    {"pk", "public_key"}, {"sk", "private_key"}, {"ct", "ciphertext"}, {"ss", "shared_secret"}};

struct RspEntry {
    std::string count;
    std::string where;
    std::map<std::string, Bytes> fields = {};
};

KnownAnswer answer_of(const RspEntry& entry, const Image& image) {
    for (const auto& [field, variable] : variable_of_field) {
        if (entry.fields.count(field) == 0) {
            throw InputError("{}: the entry has no line '{} = ...'; is the file cut off?", entry.where,
                             field);
        }
    }
    const Bytes& pk = entry.fields.at("pk");
    const Bytes& sk = entry.fields.at("sk");
    const Bytes& ct = entry.fields.at("ct");
    const Bytes& ss = entry.fields.at("ss");
    Bytes seed = sk;
    seed.resize(variable_size(image, "key_seed", entry.where));
    return {
        "count " + entry.count,
        {{"keygen", {{"key_seed", seed}}, {{"private_key", sk}, {"public_key", pk}}},
         {"decaps", {{"private_key", sk}, {"ciphertext", ct}}, {{"shared_secret", ss}}, {}, false, "message"},
         {"encaps", {{"public_key", pk}}, {{"ciphertext", ct}, {"shared_secret", ss}}}}};
}

void add_field(RspEntry& entry, const std::string& field, const std::string& digits, const std::string& where,
               const Image& image) {
    const auto variable = variable_of_field.find(field);
    if (variable == variable_of_field.end()) {
        throw InputError("{}: unknown field {}; {}", where, in_quotes(field),
                         suggestion(field, {"count", "seed", "pk", "sk", "ct", "ss"}));
    }
    variable_size(image, "message", where);
    const std::size_t size = variable_size(image, variable->second, where);
    const Bytes bytes = encode_value(digits, size, fmt::format("{}: {} for {}", where, field, image.name));
    if (!entry.fields.emplace(field, bytes).second) {
        throw InputError("{}: a second '{}' in one entry; is a line 'count = ...' missing?", where, field);
    }
}

}  // namespace

std::vector<KnownAnswer> parse_rsp(std::string_view text, const std::string& name, const Image& image) {
    std::vector<RspEntry> entries;
    std::istringstream lines{std::string(text)};
    unsigned number = 0;
    for (std::string raw; std::getline(lines, raw);) {
        const std::string where = fmt::format("{}:{}", name, ++number);
        const std::string_view line = trimmed(std::string_view(raw).substr(0, raw.find('#')));
        if (line.empty() || line[0] == '[') continue;
        const std::size_t equals = line.find('=');
        const std::string field = lower_case(trimmed(line.substr(0, equals)));
        if (equals == std::string_view::npos || (entries.empty() && field != "count")) {
            throw InputError("{}: expected a line like '{}', but found {}; a comment starts with #", where,
                             entries.empty() ? "count = 0" : "pk = 4484...", in_quotes(line));
        }
        const std::string value(trimmed(line.substr(equals + 1)));
        if (field == "count") {
            if (value.empty() || value.find_first_not_of("0123456789") != std::string::npos) {
                throw InputError("{}: count must be a number, but is {}", where, in_quotes(value));
            }
            entries.push_back({value, where});
        } else if (field != "seed") {
            add_field(entries.back(), field, value, where, image);
        }
    }
    std::vector<KnownAnswer> answers;
    answers.reserve(entries.size());
    for (const RspEntry& entry : entries) answers.push_back(answer_of(entry, image));
    return answers;
}

}  // namespace isovp
