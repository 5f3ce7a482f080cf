// Takes the place of the folder x86 on other hosts.
#include "platform/cpu/translator.h"

std::unique_ptr<isovp::Translator> isovp::make_translator(Hart& /*hart*/) { return nullptr; }
