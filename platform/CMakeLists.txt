# What the firmware's build needs of the platform comes first, since the rest embeds that firmware.
isovp_layer(isovp_host platform/host USES isovp_core Boost::headers)
isovp_layer(isovp_firmware platform/firmware USES isovp_host isovp_fsm PkgConfig::LIBELF)
isovp_layer(isovp_generator platform/generator EXCLUDE "/main.cpp$" USES isovp_firmware)
add_executable(isovp-generate generator/main.cpp)
target_link_libraries(isovp-generate PRIVATE isovp_generator)
target_link_options(isovp-generate PRIVATE LINKER:--as-needed)  # SystemC would want an sc_main

file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.toml)
file(GLOB technologies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/technologies/*.toml)
file(GLOB_RECURSE sdk CONFIGURE_DEPENDS ${ISOVP_SW}/project/* ${ISOVP_SW}/sdk/*)
isovp_resources(${CMAKE_CURRENT_BINARY_DIR}/resources.cpp
                scenarios ${scenarios} technologies ${technologies} firmware ${ISOVP_IMAGES} sdk ${sdk})
add_library(embedded_resources STATIC ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
add_dependencies(embedded_resources isovp_images)

if(ISOVP_HAS_TRANSLATOR)
    set(translator asmjit::asmjit)
    set(other_hosts "/cpu/no_translator.cpp$")
else()
    set(other_hosts "/cpu/x86/")
endif()
isovp_layer(isovp_platform platform EXCLUDE "/platform/(host|firmware|generator)/" "/cli/(main|command_line).cpp$" ${other_hosts}
            USES isovp_generator embedded_resources tomlplusplus::tomlplusplus Boost::json PkgConfig::LIBDW ${translator})

add_executable(isovp cli/main.cpp cli/command_line.cpp)
target_link_libraries(isovp PRIVATE isovp_platform CLI11::CLI11)
target_compile_definitions(isovp PRIVATE ISOVP_VERSION="${PROJECT_VERSION}")
