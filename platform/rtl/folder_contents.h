// What `isovp rtl` puts into its folder for a design.
#pragma once

#include "ip/keccak/keccak_circuit.h"
#include "platform/compiler/language/syntax.h"
#include "platform/rtl/reference_files.h"
#include "platform/rtl/soc_bus.h"

namespace isovp {

struct ExportedDesign {
    const CoprocessorConfig& config;
    const RomImage& rom;
    const routines::Program& routines;
    std::optional<KeccakCircuit> keccak;
    NamedTexts own_multiplier;  ///< its files; none for a built-in kind
    const SocBus& bus;

    /// Of a byte's address at a wrapper.
    unsigned address_bits() const;
};

struct FolderContents {
    /// The user may edit these, and then keeps them.
    NamedTexts modules;
    NamedTexts accessories;

    /// The settings and the images. They belong together, and to one design.
    NamedTexts design_data;
};

/// For the first format, whose modules are the folder's own, there are only the design's data and the means
/// to replay it by values. Throws InputError if those modules cannot be this design.
FolderContents folder_contents(const ExportedDesign& design, unsigned format);

}  // namespace isovp
