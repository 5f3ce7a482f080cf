#include "platform/studies/kat/known_answers.h"

#include "platform/host/files.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {

std::vector<KnownAnswer> read_known_answers(const std::string& path, const Image& image,
                                            const BigInt& prime) {
    constexpr std::size_t max_bytes = std::size_t{32} << 20;
    const std::string text = read_text_file(path, max_bytes);
    const std::string name = printable(path);
    std::vector<KnownAnswer> answers = starts_with(trimmed(text), "{") || starts_with(trimmed(text), "/")
                                           ? parse_csidh_json(text, name, image, prime)
                                           : parse_rsp(text, name, image);
    if (answers.empty()) throw InputError("{}: the file holds no known answer; is it the right one?", name);
    return answers;
}

std::size_t variable_size(const Image& image, const std::string& variable, const std::string& where) {
    if (const Image::Variable* found = image.variable(variable)) return found->initial.size();
    throw InputError("{}: {} has no '{}'; choose the scenario of the file's protocol", where, image.name,
                     variable);
}

}  // namespace isovp
