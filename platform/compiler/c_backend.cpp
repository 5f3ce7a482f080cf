#include "platform/compiler/c_backend.h"

#include "ip/vector/vector_config.h"
#include "platform/compiler/allocation.h"
#include "platform/compiler/c_body.h"
#include "platform/compiler/c_library.h"
#include "platform/compiler/compiler.h"
#include "platform/compiler/fp2_fusion.h"
#include "platform/compiler/nominal_target.h"
#include "platform/compiler/prime.h"
#include "platform/compiler/source_notes.h"
#include "platform/host/text/text.h"

namespace isovp::routines {
namespace {

constexpr std::string_view banner = "// Generated from routine files. Edit those instead.\n";

/// The controller refuses a command whose written argument overlaps another. C code does the same with this.
constexpr std::string_view overlap_check =
    "static inline void isovp_require_apart(int32_t a, uint32_t a_slots, int32_t b, uint32_t b_slots) {\n"
    "    const uint32_t distance = (uint32_t)b - (uint32_t)a + (b_slots - 1) * STEP;\n"
    "    if (distance < (a_slots + b_slots - 1) * STEP) isovp_fault(ISOVP_ERROR_OVERLAP);\n"
    "}\n\n";

/// A project may have the SDK of a release that had no guard.
constexpr std::string_view guard_fallback =
    "#ifndef ISOVP_ENTER_DRIVER\n#define ISOVP_ENTER_DRIVER()\n#define ISOVP_LEAVE_DRIVER()\n#endif\n\n";

bool is_c_keyword(const std::string& name) {
    static const std::string keywords =
        " asm auto bool break case char const continue default do double else enum extern false float for"
        " goto if inline int long main register restrict return short signed sizeof static struct switch"
        " true typedef typeof union unsigned void volatile while ";
    return keywords.find(" " + name + " ") != std::string::npos;
}

std::string c_name(const Binding& parameter) {
    return parameter.name + (is_c_keyword(parameter.name) ? "_" : "");
}

void require_c_name(const std::string& name, const Location& where) {
    if (is_c_keyword(name)) fail(where, "C cannot use the name '{}'; choose another", name);
}

template <class Format>
std::string list_of(std::size_t count, Format format) {
    std::vector<std::string> items;
    for (std::size_t i = 0; i < count; ++i) items.push_back(format(i));
    return joined(items);
}

std::string table_text(const Table& table) {
    return "{" + list_of(table.size(), [&](std::size_t i) { return table[i].get_str(); }) + "}";
}

std::string bytes_text(const BigInt& value, unsigned bytes) {
    return "{" + list_of(bytes, [&](std::size_t i) { return to_hex(value >> (8 * i) & 0xff); }) + "}";
}

/// Compiles each step and task in both ways that a partition can need, so that all refuse the same programs.
void check_for_every_partition(const Program& program) {
    Compiler inlining(program, nominal_target(), std::nullopt);
    inlining.follow_indices();
    for (const Routine* routine : inlining.entries()) inlining.compile(*routine, Steps::inlined);
    inlining.check_unused();
    Compiler calling(program, nominal_target(), std::nullopt);
    for (const Routine* routine : calling.entries())
        calling.check(*routine, routine->level == Level::task ? Steps::called : Steps::inlined);
}

class Generator {
public:
    Generator(const Program& program, Partition partition, CForm form, const BigInt& prime)
        : program_(program),
          partition_(partition),
          form_(form),
          compiler_(program, nominal_target(), std::nullopt),
          prime_(prime),
          element_bytes_(divide_up(bit_length(prime), 8U)) {}

    std::string header() {
        std::string text = fmt::format(
            "{}#pragma once\n\n#include <isovp/slots.h>\n\n#define FP_BITS {}\n#define FP_BYTES {}\n"
            "static const uint8_t FP_PRIME[FP_BYTES] = {};\n\n",
            banner, bit_length(prime_), element_bytes_, bytes_text(prime_, element_bytes_));
        for (const Routine* routine : compiler_.entries()) {
            if (const std::string symbol = c_symbol(routine->name); symbol != routine->name)
                text += fmt::format("#define {} {}\n", routine->name, symbol);
        }
        for (const Constant& constant : program_.constants) {
            if (constant.exported) text += exported(constant);
        }
        for (const Record& record : program_.records) {
            require_c_name(record.name, record.where);
            for (const Binding& member : record.members) require_c_name(member.name, member.where);
            define(*compiler_.type(record.name), text);
        }
        // Not with the SDK's macros: a project may have the SDK of an earlier release.
        text += "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
        for (const Routine* routine : compiler_.entries()) text += prototype(*routine) + ";\n";
        return text + "#ifdef __cplusplus\n}\n#endif\n";
    }

    std::string source() {
        const std::vector<const Routine*>& entries = compiler_.entries();
        std::vector<CSignature> signatures;
        signatures.reserve(entries.size());
        for (const Routine* routine : entries) signatures.push_back(signature_of(*routine));
        std::string declarations;
        std::string functions;
        std::string bodies;  // they come last, since they take on their places in the routine files
        // A task's values must survive the steps that it calls, so each level has scratch slots of its own.
        std::map<std::string, unsigned> scratch_slots;
        for (std::size_t number = 0; number < entries.size(); ++number) {
            const Routine& routine = *entries[number];
            const CSignature& signature = signatures[number];
            const bool step = routine.level == Level::step;
            if (is_command(routine, partition_)) {
                functions += fmt::format("\n{} {{\n{}}}\n", on_slots(signature),
                                         command_body(routine, first_routine_command + number));
            } else {
                SourceNotes notes;
                const auto [compiled, packing] =
                    compile(routine, step ? Steps::inlined : Steps::called, notes);
                const std::string scratch = step ? "step_scratch" : "task_scratch";
                scratch_slots[scratch] = std::max({scratch_slots[scratch], compiled.scratch_slots, 1U});
                bodies += fmt::format(
                    "\n{0}{1} {{\n{2}{0}}}\n", line_directive(routine.where.file->name, routine.where.line),
                    on_slots(signature),
                    c_body({compiled.graph, signature, scratch, packing}, form_, signatures));
            }
            declarations += on_slots(signature) + ";\n";
            functions += "\n" + wrapper(routine, signature);
        }
        for (const auto& [name, slots] : scratch_slots) {
            declarations += fmt::format("static fp {}[{}] ISOVP_SLOTS;\n", name, slots);
        }
        declarations += data();
        add_declassifications(declarations, bodies);
        return fmt::format(
            "{}#define ISOVP_WITHIN_DRIVER\n#include \"routines.h\"\n\n#include <isovp.h>\n\n#undef "
            "STEP\n#define STEP "
            "ISOVP_SLOT_STEP\n\n{}{}{}{}{}",
            banner, c_preamble(form_), guard_fallback, overlap_check, declarations, functions + bodies);
    }

private:
    /// An image does not depend on the vector unit's settings, so it is packed for the most lanes. Only a
    /// coprocessor overlaps operations, so the other forms keep the order of the source.
    std::pair<CompiledRoutine, Packing> compile(const Routine& routine, Steps steps, SourceNotes& notes) {
        if (form_ == CForm::commands) return {compiler_.compile(routine, steps, &notes), {}};
        CompiledRoutine compiled{compiler_.unscheduled(routine, steps, &notes)};
        Packing packing;
        if (form_ == CForm::packs) packing = pack_into_lanes(compiled.graph, VectorConfig::max_lanes);
        if (form_ == CForm::software) packing = fuse_fp2_products(compiled.graph);
        compiled.scratch_slots = allocate_slots(compiled.graph);
        return {std::move(compiled), std::move(packing)};
    }

    CSignature signature_of(const Routine& routine) {
        const auto per_lane = [&](const TypeName& type) {
            return form_ == CForm::batch && &compiler_.global_type(type) == &types::secret;
        };
        CSignature signature{
            routine.name + "_on_slots", {}, routine.result_type && per_lane(*routine.result_type)};
        for (const Binding& parameter : routine.parameters)
            signature.parameter_per_lane.push_back(per_lane(parameter.type));
        return signature;
    }

    std::string exported(const Constant& constant) {
        const Value& value = *compiler_.constant(constant.name);
        const Table entries = value.is_constant() ? Table{value.number()} : *value.table;
        if (entries.empty() ||
            !std::all_of(entries.begin(), entries.end(), [](auto& e) { return e.fits_sint_p(); })) {
            fail(constant.where, "only 32-bit signed integers, and tables of them, can be exported");
        }
        compiler_.spend(entries.size(), constant.where);
        const std::string name = upper_case(constant.name);
        if (name == "FP_BITS" || name == "FP_BYTES" || name == "FP_PRIME" || starts_with(name, "ISOVP_"))
            fail(constant.where, "in C, this would be {}, a name that belongs to the SDK; rename it", name);
        if (const auto [earlier, is_new] = exported_.emplace(name, constant.name); !is_new) {
            fail(constant.where, "in C, this and '{}' would both be {}; rename one of them", earlier->second,
                 name);
        }
        if (value.is_constant()) return fmt::format("#define {} ({})\n", name, value.number().get_str());
        return fmt::format("#define {0}_ENTRIES {2}\nstatic const int32_t {0}[{1}] = {0}_ENTRIES;\n", name,
                           entries.size(), table_text(entries));
    }

    /// Writes the records that this one contains first.
    void define(const Type& type, std::string& text) {
        if (type.element != nullptr) return define(*type.element, text);
        if (type.members.empty() || &type == &types::fp2 || !defined_.insert(&type).second) return;
        std::string members;
        for (const Type::Member& member : type.members) {
            define(*member.type, text);
            members += "    " + declarator(*member.type, member.name) + ";\n";
        }
        text += fmt::format("\ntypedef struct {{\n{}}} {};\n", members, type.name);
    }

    static std::string declarator(const Type& type, const std::string& name) {
        if (type.element == nullptr) return type.name + " " + name;
        return fmt::format("{} {}[{}]", type.element->name, name, type.count());
    }

    std::string prototype(const Routine& routine) {
        require_c_name(routine.name, routine.where);
        const std::string parameters = list_of(routine.parameters.size(), [&](std::size_t i) {
            const Binding& parameter = routine.parameters[i];
            const Type& type = compiler_.global_type(parameter.type);
            if (type.is_integer()) return "int32_t " + c_name(parameter);
            return (parameter.direction == Direction::in ? "const " : "") +
                   declarator(type, (type.element == nullptr ? "*" : "") + c_name(parameter));
        });
        return fmt::format("{} {}({})", routine.result ? "int32_t" : "void", routine.name,
                           parameters.empty() ? "void" : parameters);
    }

    static std::string on_slots(const CSignature& signature) {
        const std::string parameters = list_of(signature.parameter_per_lane.size(), [&](std::size_t i) {
            return fmt::format("{} r{}", CSignature::type_of(signature.parameter_per_lane[i]), i + 1);
        });
        return fmt::format("static {} {}({})", CSignature::type_of(signature.result_per_lane),
                           signature.function, parameters.empty() ? "void" : parameters);
    }

    /// The function that the firmware calls. It turns pointers into slots, and holds the driver's guard.
    std::string wrapper(const Routine& routine, const CSignature& signature) {
        const std::vector<Binding>& parameters = routine.parameters;
        const auto slots = [&](std::size_t i) { return compiler_.global_type(parameters[i].type).slots; };
        const auto argument = [&](std::size_t i) {
            if (signature.parameter_per_lane[i]) return "isovp_in_every_lane(" + c_name(parameters[i]) + ")";
            return slots(i) == 0 ? c_name(parameters[i]) : fmt::format("isovp_slot{}", i);
        };
        std::string body;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (slots(i) == 0) continue;
            body +=
                fmt::format("    const int32_t {} = isovp_slot({});\n", argument(i), c_name(parameters[i]));
            for (std::size_t j = 0; j < i && !is_command(routine, partition_); ++j) {
                const bool written =
                    parameters[i].direction != Direction::in || parameters[j].direction != Direction::in;
                if (slots(j) == 0 || !written) continue;
                body += fmt::format("    isovp_require_apart({}, {}, {}, {});\n", argument(j), slots(j),
                                    argument(i), slots(i));
            }
        }
        body += fmt::format("    ISOVP_ENTER_DRIVER();\n    {}{}({}){};\n    ISOVP_LEAVE_DRIVER();\n",
                            routine.result ? "const int32_t isovp_returned = " : "", signature.function,
                            list_of(parameters.size(), argument),
                            signature.result_per_lane ? ".of[isovp_lane]" : "");
        return fmt::format("{} {{\n{}{}}}\n", prototype(routine), body,
                           routine.result ? "    return isovp_returned;\n" : "");
    }

    static std::string command_body(const Routine& routine, std::size_t command) {
        const std::size_t count = routine.parameters.size();
        const std::string arguments = list_of(
            max_arguments, [&](std::size_t i) { return i < count ? fmt::format("r{}", i + 1) : "0"; });
        return fmt::format("    ISOVP_SEND({}, {}, {});\n    return {};\n", command, count, arguments,
                           routine.result ? "isovp_result()" : "0");
    }

    void add_declassifications(std::string& declarations, std::string& functions) {
        std::size_t id = 0;
        for (const auto& [path, line] : compiler_.declassifications().items()) {
            const std::string head = fmt::format("static inline int32_t public{}(int32_t value)", id++);
            declarations += head + ";\n";
            functions += fmt::format("\n{}{} {{ return ISOVP_PUBLIC_VALUE(value); }}\n",
                                     line_directive(path.substr(path.rfind('/') + 1), line), head);
        }
    }

    std::string data() {
        std::string text;
        const std::vector<BigInt>& constants = compiler_.field_constants().items();
        for (std::size_t id = 0; id < constants.size(); ++id) {
            text += fmt::format("__attribute__((unused)) static const uint8_t constant{}[FP_BYTES] = {};\n",
                                id, bytes_text(constants[id], element_bytes_));
        }
        const std::vector<Table>& tables = compiler_.tables().items();
        for (std::size_t id = 0; id < tables.size(); ++id) {
            text += fmt::format("__attribute__((unused)) static const int32_t table{}[] = {};\n", id,
                                table_text(tables[id]));
        }
        return text;
    }

    const Program& program_;
    Partition partition_;
    CForm form_;
    Compiler compiler_;
    BigInt prime_;
    unsigned element_bytes_;
    std::set<const Type*> defined_;
    std::map<std::string, std::string> exported_;  ///< by the name in C
};

}  // namespace

CFiles generate_c(const Program& program, Partition partition) {
    const std::optional<BigInt> prime = declared_prime(program);
    if (!prime)
        throw InputError("the routine files do not define the prime; add 'const p = ...' to one of them");
    check_for_every_partition(program);
    const bool is_vector = partition == Partition::vector;
    const CForm form = has_coprocessor(partition) ? CForm::commands
                       : is_vector                ? CForm::packs
                                                  : CForm::software;
    Generator generator(program, partition, form, *prime);
    return {generator.header(), generator.source(),
            is_vector ? Generator(program, partition, CForm::batch, *prime).source() : ""};
}

}  // namespace isovp::routines
