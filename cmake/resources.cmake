# isovp_resource(FOLDER NAME FILE) adds a file to those that the program embeds, so that it needs none beside it.
# isovp_write_resources(OUTPUT.cpp) then writes the source of resources().
function(isovp_resource folder name file)
    get_property(files GLOBAL PROPERTY ISOVP_RESOURCE_FILES)
    list(LENGTH files number)
    set(label isovp_resource${number})
    set_property(GLOBAL APPEND PROPERTY ISOVP_RESOURCE_FILES ${file})
    set_property(GLOBAL APPEND_STRING PROPERTY ISOVP_RESOURCE_BLOBS
        "asm(R\"(.pushsection .rodata\n${label}: .incbin \"${file}\"\n${label}_end:\n.popsection)\");\nextern \"C\" const char ${label}[], ${label}_end[];\n")
    set_property(GLOBAL APPEND_STRING PROPERTY ISOVP_RESOURCE_ROWS
        "        {\"${folder}\", \"${name}\", between(${label}, ${label}_end)},\n")
endfunction()

function(isovp_write_resources output)
    get_property(files GLOBAL PROPERTY ISOVP_RESOURCE_FILES)
    get_property(blobs GLOBAL PROPERTY ISOVP_RESOURCE_BLOBS)
    get_property(rows GLOBAL PROPERTY ISOVP_RESOURCE_ROWS)
    file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "platform/host/resources.h"

@blobs@
const std::vector<isovp::Resource>& isovp::resources() {
    const auto between = [](const char* begin, const char* end) { return std::string_view(begin, end - begin); };
    static const std::vector<Resource> all = {
@rows@    };
    return all;
}
]])
    set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${files}")
endfunction()
