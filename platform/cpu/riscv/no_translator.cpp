// Takes the place of the folder x86 on other hosts.
#include "platform/cpu/riscv/translator.h"

std::unique_ptr<isovp::riscv::Translator> isovp::riscv::make_translator(Hart& /*hart*/) { return nullptr; }
