#include "platform/firmware/image.h"

#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "ip/fsm/registers.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

constexpr std::uint64_t max_variable_bytes = 1 << 20;
constexpr std::uint64_t max_bytes_of_all_variables = 64 << 20;

class ElfReader {
public:
    ElfReader(std::string bytes, const std::string& name) : bytes_(std::move(bytes)) {
        image_.name = name;
        if (!starts_with(bytes_, ELFMAG)) {
            throw InputError("{}: this is not an ELF file; name the file that the linker wrote", name);
        }
        elf_version(EV_CURRENT);
        elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
        if (!elf_ || gelf_getehdr(elf_.get(), &header_) == nullptr) damaged("its header");
    }

    Image read(const std::vector<ElfMachine>& machines) {
        check_header(machines);
        read_segments();
        read_sections();
        elf_.reset();
        image_.file = std::move(bytes_);
        return std::move(image_);
    }

private:
    [[noreturn]] void damaged(std::string_view part) const {
        throw InputError("{}: the ELF file is cut off or damaged in {}; build or copy it again", image_.name,
                         part);
    }

    std::string_view range(std::uint64_t offset, std::uint64_t size, std::string_view part) const {
        if (size == 0) return {};
        if (offset > bytes_.size() || size > bytes_.size() - offset) damaged(part);
        return std::string_view(bytes_).substr(offset, size);
    }

    void check_header(const std::vector<ElfMachine>& machines) {
        image_.machine = header_.e_machine;
        const auto is_its = [&](const ElfMachine& machine) { return machine.number == image_.machine; };
        if (std::none_of(machines.begin(), machines.end(), is_its) ||
            header_.e_ident[EI_DATA] != ELFDATA2LSB) {
            std::vector<std::string> names;
            std::vector<std::string> compilers;
            for (const ElfMachine& machine : machines) {
                names.push_back(machine.name);
                compilers.push_back(machine.compiler);
            }
            throw InputError(
                "{}: this ELF file is not for little-endian {} (its machine is {}); build it with {}",
                image_.name, joined(names, " or "), header_.e_machine, joined(compilers, " or "));
        }
        if (header_.e_type != ET_EXEC) {
            throw InputError("{}: this ELF file is not an executable; link it, with -static", image_.name);
        }
        range(header_.e_phoff, std::uint64_t{header_.e_phnum} * header_.e_phentsize, "its segment table");
        range(header_.e_shoff, std::uint64_t{header_.e_shnum} * header_.e_shentsize, "its section table");
        image_.address_bits = header_.e_ident[EI_CLASS] == ELFCLASS32 ? 32 : 64;
        image_.entry = header_.e_entry;
    }

    /// The offset in the file of the first byte that is no header, note or padding.
    std::uint64_t end_of_headers() const {
        const auto after_padding = [this](std::uint64_t offset) {
            return std::min(bytes_.find_first_not_of('\0', offset), bytes_.size());
        };
        std::uint64_t end = after_padding(header_.e_ehsize);
        const auto include = [&](std::uint64_t offset, std::uint64_t size) {
            if (offset <= end && size > end - offset)
                end = after_padding(offset + std::min(size, bytes_.size()));
        };
        include(header_.e_phoff, std::uint64_t{header_.e_phnum} * header_.e_phentsize);
        for (int i = 0; i < header_.e_phnum; ++i) {
            GElf_Phdr segment;
            if (gelf_getphdr(elf_.get(), i, &segment) != nullptr && segment.p_type == PT_NOTE)
                include(segment.p_offset, segment.p_filesz);
        }
        return end;
    }

    void read_segments() {
        const std::uint64_t headers = end_of_headers();
        std::uint64_t total = 0;
        for (int i = 0; i < header_.e_phnum; ++i) {
            GElf_Phdr segment;
            if (gelf_getphdr(elf_.get(), i, &segment) == nullptr) damaged("its segment table");
            if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
            const std::string_view content = range(segment.p_offset, segment.p_filesz, "a segment");
            total += content.size();
            if (segment.p_filesz > segment.p_memsz || total > max_image_bytes) damaged("a segment");
            image_.segments.push_back(
                {segment.p_paddr,
                 segment.p_vaddr,
                 segment.p_memsz,
                 {content.begin(), content.end()},
                 segment.p_offset == 0 ? std::min<std::uint64_t>(headers, content.size()) : 0});
        }
        if (image_.segments.empty()) {
            throw InputError("{}: this ELF file has nothing to load; check its linker script", image_.name);
        }
    }

    GElf_Shdr header_of(Elf_Scn* section) const {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == nullptr) damaged("its section table");
        return header;
    }

    std::string_view text_at(std::size_t table, std::size_t offset) const {
        const char* text = elf_strptr(elf_.get(), table, offset);
        return text == nullptr ? "" : text;
    }

    void read_sections() {
        std::map<std::size_t, std::string_view> names;
        Elf_Scn* symbols = nullptr;
        for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
            const GElf_Shdr header = header_of(section);
            const std::string_view name = names[elf_ndxscn(section)] =
                text_at(header_.e_shstrndx, header.sh_name);
            if (header.sh_type == SHT_SYMTAB) symbols = section;
            if ((header.sh_flags & SHF_EXECINSTR) != 0) image_.code_bytes += header.sh_size;
            if (name == ".isovp") {
                image_.manifest = parse_manifest(range(header.sh_offset, header.sh_size, name), image_.name);
            } else if (name == ".isovp_slots") {
                if (header.sh_size > max_slots * coprocessor_map::slot_stride) damaged(name);
                image_.slots = divide_up(header.sh_size, coprocessor_map::slot_stride);
            }
        }
        if (symbols != nullptr) read_variables(symbols, names);
    }

    /// As picolibc, newlib and STM32CubeMX call it. A function's static variable has a suffix after a dot.
    static bool names_heap_end(std::string_view symbol) {
        const std::string_view name = symbol.substr(0, symbol.find('.'));
        return name == "brk" || name == "__brk" || name == "heap_end" || name == "__sbrk_heap_end";
    }

    void read_variables(Elf_Scn* symbols, std::map<std::size_t, std::string_view>& sections) {
        const GElf_Shdr table = header_of(symbols);
        Elf_Data* data = elf_getdata(symbols, nullptr);
        if (data == nullptr) damaged("its symbol table");
        GElf_Sym symbol;
        std::uint64_t total = 0;
        for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
            if (GELF_ST_BIND(symbol.st_info) != STB_LOCAL && GELF_ST_TYPE(symbol.st_info) != STT_FUNC)
                image_.symbols.emplace(text_at(table.sh_link, symbol.st_name), symbol.st_value);
            if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_size == image_.address_bits / 8 &&
                names_heap_end(text_at(table.sh_link, symbol.st_name)))
                image_.heap_end_pointer = symbol.st_value;
            const std::string_view section = sections[symbol.st_shndx];
            const bool input = starts_with(section, ".isovp_input");
            const bool output = section == ".isovp_output" || section == ".isovp_input_output";
            if (symbol.st_size == 0 || (!input && !output && section != ".isovp_setting")) continue;
            const std::string name = printable(demangled(text_at(table.sh_link, symbol.st_name)));
            image_.variables[name] = variable(symbol, name, input, output);
            total += symbol.st_size;
            if (total > max_bytes_of_all_variables)
                throw InputError("{}: its inputs and outputs take more than 64 MiB; make them smaller",
                                 image_.name);
        }
    }

    Image::Variable variable(const GElf_Sym& symbol, const std::string& name, bool input, bool output) const {
        if (symbol.st_size > max_variable_bytes) {
            throw InputError("{}: the variable {} is larger than the limit of 1 MiB; split it", image_.name,
                             in_quotes(name));
        }
        for (const Image::Segment& segment : image_.segments) {
            const std::uint64_t offset = symbol.st_value - segment.run_address;
            if (offset >= segment.size || symbol.st_size > segment.size - offset) continue;
            Bytes initial(symbol.st_size);
            for (std::size_t i = 0; i < initial.size() && offset + i < segment.bytes.size(); ++i) {
                initial[i] = segment.bytes[offset + i];
            }
            return {segment.load_address + offset, symbol.st_value, std::move(initial), input, output};
        }
        throw InputError("{}: the variable {} lies in no loaded segment; check the linker script",
                         image_.name, in_quotes(name));
    }

    std::string bytes_;
    std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, &elf_end};
    GElf_Ehdr header_{};
    Image image_;
};

}  // namespace

void Image::drop_headers_below(std::uint64_t address) {
    for (Segment& segment : segments) {
        if (segment.load_address >= address) continue;
        const std::uint64_t dropped = std::min(segment.header_bytes, address - segment.load_address);
        segment.bytes.erase(segment.bytes.begin(), segment.bytes.begin() + dropped);
        segment.load_address += dropped;
        segment.run_address += dropped;
        segment.size -= dropped;
        segment.header_bytes -= dropped;
    }
    const auto is_empty = [](const Segment& segment) { return segment.size == 0; };
    segments.erase(std::remove_if(segments.begin(), segments.end(), is_empty), segments.end());
}

// Without the check of the prefix, a C function `f` would be read as the type `float`.
std::string demangled(std::string_view symbol) {
    std::string name(symbol);
    if (!starts_with(name, "_Z")) return name;
    const std::unique_ptr<char, decltype(&std::free)> readable(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), &std::free);
    return readable ? readable.get() : name;
}

Image parse_image(std::string bytes, const std::string& name, const std::vector<ElfMachine>& machines) {
    return ElfReader(std::move(bytes), name).read(machines);
}

}  // namespace isovp
