// Both readers of known-answer files.
#include "platform/studies/kat/known_answers.h"

#include "fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace isovp;
    Image image;
    for (const char* name : {"private_key", "public_key", "shared_secret", "ciphertext", "message",
                             "message_length", "signature", "isovp_bounds"})
        image.variables[name].initial.resize(4);
    image.variables["key_seed"].initial.resize(2);
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    may_refuse([&] {
        text.substr(0, 1) == "{" ? parse_csidh_json(text, "fuzz", image, 78539)
                                 : parse_rsp(text, "fuzz", image);
    });
    return 0;
}
