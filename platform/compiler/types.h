// The types of the routine language. Each exists once, so pointers compare them.
#pragma once

#include <string>
#include <vector>

namespace isovp::routines {

struct Type {
    struct Member {
        std::string name;
        const Type* type;
        unsigned offset;
    };

    std::string name;
    unsigned slots = 0;  ///< 0 for the integers, which live in registers
    std::vector<Member> members = {};
    const Type* element = nullptr;  ///< of an array

    bool is_integer() const { return slots == 0; }
    unsigned count() const { return slots / element->slots; }
};

namespace types {

inline const Type public_int{"int"};
inline const Type secret{"secret"};
inline const Type scalar{"scalar", 1};
inline const Type fp{"fp", 1};
inline const Type fp2{"fp2", 2, {{"re", &fp, 0}, {"im", &fp, 1}}};

}  // namespace types

}  // namespace isovp::routines
