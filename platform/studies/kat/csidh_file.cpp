// Known answers for CSIDH and dCTIDH in JSON, in three layouts. Ours has lists of valid exchanges, invalid
// keys, and answers that must not come out; curves are big-endian integers in hex, and private keys are
// arrays of exponents. CIRCL's has one list, in which each entry's status tells the same. The third has a set
// of key pairs and secrets for each prime and variant of dCTIDH.
#include <boost/json.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/scenario/variables.h"
#include "platform/studies/kat/known_answers.h"
#include "platform/views/json_input.h"

namespace isovp {
namespace {

namespace json = boost::json;

/// Stands for `peer_public_key` where that need not be a curve.
constexpr std::string_view invalid_key = "invalid_key";

/// An entry of a list. The names of its fields match in any letter case.
class Entry {
public:
    Entry(const json::value& entry, std::string where, const Image& image)
        : where_(std::move(where)), image_(image) {
        if (!entry.is_object()) throw InputError("{}: an entry must be an object, in braces", where_);
        for (const json::key_value_pair& pair : entry.get_object()) {
            if (!pair.value().is_null() &&
                !fields_.emplace(lower_case(trimmed(pair.key())), &pair.value()).second)
                throw InputError("{}: {} is there twice; remove one of the two", where_,
                                 in_quotes(pair.key()));
        }
    }
    virtual ~Entry() = default;

    // They take the names of our layout.
    virtual bool has(std::string_view field) const { return find(field) != nullptr; }
    virtual Bytes key(std::string_view field) const = 0;
    virtual Bytes curve(std::string_view field) const = 0;

    const json::value* find(std::string_view field) const {
        const auto found = fields_.find(lower_case(field));
        return found == fields_.end() ? nullptr : found->second;
    }

    std::string text(std::string_view field) const {
        if (!require(field).is_string()) throw InputError("{}: '{}' must be text in quotes", where_, field);
        return std::string(trimmed(require(field).get_string()));
    }

    /// A field that may be left out must not be lost to a typing error.
    void refuse_misspelt(const std::string& optional_field) const {
        for (const auto& [name, value] : fields_) {
            if (name != optional_field && edit_distance(first_characters(name, 64), optional_field) <= 2)
                throw InputError("{}: unknown field {}; did you mean '{}'?", where_, in_quotes(name),
                                 optional_field);
        }
    }

    Bytes encode(const SettingValue& value, std::string_view field, const std::string& variable) const {
        return encode_value(value, variable_size(image_, variable, where_),
                            fmt::format("{}: {} for {}", where_, field, image_.name));
    }

protected:
    const json::value& require(std::string_view field) const {
        if (const json::value* value = find(field)) return *value;
        throw InputError("{}: '{}' is missing; add it", where_, field);
    }

    Integers integers(std::string_view field) const {
        if (const auto integers = field_at<Integers>(require(field), "")) return *integers;
        throw InputError("{}: '{}' must be an array of integers", where_, field);
    }

    /// With 0x in front, whether or not the file has that.
    std::string hex_integer(std::string_view field) const {
        const std::string digits = lower_case(text(field));
        return starts_with(digits, "0x") ? digits : "0x" + digits;
    }

    const std::string& where() const { return where_; }
    const Image& image() const { return image_; }

private:
    std::map<std::string, const json::value*> fields_;
    std::string where_;
    const Image& image_;
};

class PlainEntry final : public Entry {
public:
    using Entry::Entry;

    Bytes key(std::string_view field) const override { return encode(integers(field), field, "private_key"); }

    Bytes curve(std::string_view field) const override {
        // A key that is not below p has no plain form. Its original bytes are not below p either.
        if (const json::value* original = find("original"); original != nullptr && field == invalid_key) {
            if (!has("peer_public_key"))
                return encode(PlainEntry(*original, where(), image()).text("Pk2"), "Pk2", "public_key");
        }
        if (field == invalid_key) field = "peer_public_key";
        const bool is_secret = field.find("shared_secret") != std::string_view::npos;
        return encode(hex_integer(field), field, is_secret ? "shared_secret" : "public_key");
    }
};

/// A set of dCTIDH's layout, or one of its key pairs or secrets.
class DctidhEntry final : public Entry {
public:
    DctidhEntry(const json::value& entry, std::string where, const Image& image, bool hardened)
        : Entry(entry, std::move(where), image), hardened_(hardened) {}

    /// The hardened variant does not use the degree 3, so its keys may leave that out.
    Bytes key(std::string_view field) const override {
        Integers exponents = integers(field);
        if (hardened_ && exponents.size() + 1 == variable_size(image(), "private_key", where()))
            exponents.insert(exponents.begin(), 0);
        return encode(exponents, field, "private_key");
    }

    Bytes curve(std::string_view field) const override {
        return encode(hex_integer(field), field, "shared_secret");
    }

    Bytes public_key() const {
        Bytes bytes = curve("A");
        const std::uint64_t seed = number("seed");
        for (unsigned shift = 0; shift < 64; shift += 8)
            bytes.push_back(static_cast<std::uint8_t>(seed >> shift));
        return bytes;
    }

    bool is_on(const BigInt& prime) const {
        BigInt own;
        if (own.set_str(hex_integer("p"), 0) != 0) throw InputError("{}: 'p' must be hex digits", where());
        return own == prime;
    }

    /// A list that is left out is empty.
    std::vector<DctidhEntry> list(std::string_view field) const {
        std::vector<DctidhEntry> entries;
        if (!has(field)) return entries;
        if (!require(field).is_array())
            throw InputError("{}: '{}' must be an array of entries", where(), field);
        for (const json::value& item : require(field).get_array())
            entries.emplace_back(item, fmt::format("{} {} {}", where(), field, entries.size()), image(),
                                 hardened_);
        return entries;
    }

    /// The key pair whose number is in that field.
    const DctidhEntry& one_of(const std::vector<DctidhEntry>& keys, std::string_view field) const {
        if (number(field) < keys.size()) return keys[number(field)];
        throw InputError("{}: '{}' is {}, but the set has {} keys, which count from 0", where(), field,
                         number(field), keys.size());
    }

private:
    std::uint64_t number(std::string_view field) const {
        if (const auto value = json::try_value_to<std::uint64_t>(require(field))) return *value;
        throw InputError("{}: '{}' must be a whole number from 0 to 2^64 - 1", where(), field);
    }

    bool hardened_;
};

/// As in dh/csidh/testdata of Cloudflare's CIRCL.
class CirclEntry final : public Entry {
public:
    CirclEntry(const json::value& entry, std::string where, const Image& image, const BigInt& prime)
        : Entry(entry, std::move(where), image), prime_(prime) {}

    bool has(std::string_view field) const override { return Entry::has(own_name(field)); }

    /// A hex digit for each exponent, in two's complement. An odd number of them is filled up with a 0.
    Bytes key(std::string_view field) const override {
        const std::optional<Bytes> bytes = bytes_of_hex(text(own_name(field)));
        if (!bytes) throw InputError("{}: '{}' must be pairs of hex digits", where(), own_name(field));
        Integers exponents;
        for (const int byte : *bytes) {
            for (const int digit : {byte >> 4, byte & 15})
                exponents.push_back(digit < 8 ? digit : digit - 16);
        }
        if (exponents.size() == variable_size(image(), "private_key", where()) + 1 && exponents.back() == 0)
            exponents.pop_back();
        return encode(exponents, own_name(field), "private_key");
    }

    /// A·R mod p, little-endian, where R is 2 to the width of the bytes. A number that is not below p stays.
    Bytes curve(std::string_view field) const override {
        Bytes bytes = encode(text(own_name(field)), own_name(field), "public_key");
        BigInt value;
        mpz_import(value.get_mpz_t(), bytes.size(), -1, 1, 0, 0, bytes.data());
        if (value >= prime_) return bytes;
        value = value * inverse_modulo(BigInt(1) << (8 * bytes.size()), prime_) % prime_;
        return encode(to_hex(value), own_name(field), "public_key");
    }

private:
    static std::string_view own_name(std::string_view field) {
        static const std::map<std::string_view, std::string_view> names = {
            {"private_key", "Pr1"},      {"peer_private_key", "Pr2"},  {"public_key", "Pk1"},
            {"wrong_public_key", "Pk1"}, {"peer_public_key", "Pk2"},   {invalid_key, "Pk2"},
            {"shared_secret", "Ss"},     {"wrong_shared_secret", "Ss"}};
        return names.at(field);
    }

    const BigInt& prime_;
};

KnownRun keygen(const Entry& entry, std::string_view key) {
    return {"keygen", {{"private_key", entry.key(key)}}};
}

KnownRun derive(const Entry& entry, std::string_view key, std::string_view peer) {
    return {"derive", {{"private_key", entry.key(key)}, {"public_key", entry.curve(peer)}}};
}

std::vector<KnownRun> valid(const Entry& entry) {
    std::vector<KnownRun> runs;
    const auto side = [&](std::string_view key, std::string_view own, std::string_view peer) {
        runs.push_back(keygen(entry, key));
        runs.back().outputs["public_key"] = entry.curve(own);
        runs.push_back(derive(entry, key, peer));
        runs.back().outputs["shared_secret"] = entry.curve("shared_secret");
    };
    entry.refuse_misspelt("peer_private_key");
    side("private_key", "public_key", "peer_public_key");
    if (entry.has("peer_private_key")) side("peer_private_key", "peer_public_key", "public_key");
    return runs;
}

std::vector<KnownRun> invalid_peer(const Entry& entry) {
    return {{"derive", {{"public_key", entry.curve(invalid_key)}}, {}, {}, true}};
}

std::vector<KnownRun> valid_peer(const Entry& entry) {
    return {{"derive", {{"public_key", entry.curve("peer_public_key")}}}};
}

std::vector<KnownRun> mismatched_key(const Entry& entry) {
    KnownRun run = keygen(entry, "private_key");
    run.wrong_outputs["public_key"] = entry.curve("wrong_public_key");
    return {run};
}

std::vector<KnownRun> mismatched_secret(const Entry& entry) {
    std::vector<KnownRun> runs = {keygen(entry, "private_key"),
                                  derive(entry, "private_key", "peer_public_key")};
    runs[0].outputs["public_key"] = entry.curve("public_key");
    runs[1].wrong_outputs["shared_secret"] = entry.curve("wrong_shared_secret");
    return runs;
}

using Checks = std::map<std::string, std::vector<KnownRun> (*)(const Entry&)>;

const Checks checks_by_list = {
    {"valid", valid},
    {"invalid_peer_public_key", invalid_peer},
    {"mismatched_public_key", mismatched_key},
    {"mismatched_shared_secret", mismatched_secret},
};

const Checks checks_by_circl_status = {
    {"valid", valid},
    {"valid_public_key2", valid_peer},
    {"invalid_public_key2", invalid_peer},
    {"invalid_public_key1", mismatched_key},
    {"invalid_shared_secret", mismatched_secret},
};

constexpr std::string_view circl_list = "vectors";

Checks::mapped_type check_named(const Checks& checks, const std::string& name, const std::string& complaint) {
    if (const auto found = checks.find(name); found != checks.end()) return found->second;
    Texts names;
    for (const auto& known : checks) names.push_back(known.first);
    throw InputError("{} {}; {}", complaint, in_quotes(name), suggestion(name, names));
}

/// The entry's `id`, or else its position.
std::string id_of(const json::value& entry, std::size_t position) {
    for (const json::key_value_pair& pair : entry.is_object() ? entry.get_object() : json::object()) {
        const json::value& id = pair.value();
        if (lower_case(trimmed(pair.key())) != "id" || !id.is_primitive() || id.is_null()) continue;
        if (id.is_string()) return printable(first_characters(id.get_string(), 80));
        return id.is_double() ? fmt::to_string(id.get_double()) : json::serialize(id);
    }
    return std::to_string(position);
}

bool is_dctidh_set(const json::value& value) {
    return value.is_object() &&
           std::any_of(value.get_object().begin(), value.get_object().end(),
                       [](const auto& pair) { return lower_case(trimmed(pair.key())) == "keys"; });
}

/// Adds nothing if the set is on another prime.
void add_dctidh_set(std::vector<KnownAnswer>& answers, const json::key_value_pair& named,
                    const std::string& file, const Image& image, const BigInt& prime) {
    const std::string title = printable(first_characters(named.key(), 80));
    const bool hardened = lower_case(named.key()).find("hardened") != std::string::npos;
    const std::string algorithm = hardened ? "dctidh-hardened" : "dctidh";
    const DctidhEntry set(named.value(), file + ": " + title, image, hardened);
    if (!set.is_on(prime)) return;
    set.refuse_misspelt("shared");
    const std::vector<DctidhEntry> keys = set.list("keys");
    for (std::size_t i = 0; i < keys.size(); ++i) {
        KnownRun run = keygen(keys[i], "exponents");
        run.outputs["public_key"] = keys[i].public_key();
        answers.push_back({fmt::format("{} keys {}", title, i), {run}, algorithm});
    }
    std::size_t position = 0;
    for (const DctidhEntry& secret : set.list("shared")) {
        const KnownRun run{"derive",
                           {{"private_key", secret.one_of(keys, "private").key("exponents")},
                            {"public_key", secret.one_of(keys, "public").public_key()}},
                           {{"shared_secret", secret.curve("A")}}};
        answers.push_back({fmt::format("{} shared {}", title, position++), {run}, algorithm});
    }
}

}  // namespace

std::vector<KnownAnswer> parse_csidh_json(std::string_view text, const std::string& name, const Image& image,
                                          const BigInt& prime) {
    const json::value root = parse_json(text, name, "is the file cut off or edited?");
    if (!root.is_object()) throw InputError("{}: expected a JSON object with a list 'valid'", name);
    const Texts& algorithms = image.manifest.algorithms;
    if (std::find(algorithms.begin(), algorithms.end(), "dctidh") == algorithms.end())
        variable_size(image, "isovp_bounds", name);
    std::vector<KnownAnswer> answers;
    bool has_dctidh_set = false;
    for (const json::key_value_pair& list : root.as_object()) {
        if (is_dctidh_set(list.value())) {
            has_dctidh_set = true;
            add_dctidh_set(answers, list, name, image, prime);
            continue;
        }
        const std::string title = lower_case(trimmed(list.key()));
        if (!list.value().is_array()) {
            if (title != circl_list && checks_by_list.count(title) == 0) continue;
            throw InputError("{}: '{}' must be an array of entries", name, title);
        }
        const auto check =
            title == circl_list ? nullptr : check_named(checks_by_list, title, name + ": unknown list");
        std::size_t position = 0;
        for (const json::value& item : list.value().get_array()) {
            const std::string id = id_of(item, position++);
            const std::string where = fmt::format("{}: {} {}", name, title, id);
            if (check != nullptr) {
                answers.push_back({fmt::format("{} {}", title, id), check(PlainEntry(item, where, image))});
                continue;
            }
            const CirclEntry entry(item, where, image, prime);
            const std::string status = lower_case(entry.text("status"));
            answers.push_back(
                {fmt::format("{} {}", status, id),
                 check_named(checks_by_circl_status, status, where + ": unknown status")(entry)});
        }
    }
    if (has_dctidh_set && answers.empty()) {
        throw InputError("{}: it has no key on the prime of {}; choose the scenario of the file's protocol",
                         name, image.name);
    }
    return answers;
}

}  // namespace isovp
