# Each layer may include those before it, and the hardware in ip.
isovp_layer(platform/host USES isovp_core $<BUILD_INTERFACE:PkgConfig::LIBMD>)
isovp_layer(platform/compiler USES isovp_host isovp_fsm)
# GCC mistakes the move of a small_vector that is on the heap for a read of its inner buffer.
target_compile_options(isovp_compiler PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
isovp_layer(platform/firmware EXCLUDE "/generator/" USES isovp_compiler isovp_keccak isovp_vector PkgConfig::LIBELF PkgConfig::LIBDW)
set(flattened cpu.cpp)
if(ISOVP_HAS_TRANSLATOR)
    isovp_layer(platform/cpu APART ${flattened} EXCLUDE "/no_translator.cpp$" USES isovp_firmware asmjit::asmjit)
else()
    isovp_layer(platform/cpu APART ${flattened} EXCLUDE "/cpu/translator/" USES isovp_firmware)
endif()
isovp_layer(platform/rtl USES isovp_firmware Boost::json ${CMAKE_DL_LIBS})
isovp_layer(platform/soc USES isovp_cpu isovp_rtl)
isovp_layer(platform/run USES isovp_soc)
isovp_layer(platform/scenario USES isovp_run tomlplusplus::tomlplusplus)
isovp_layer(platform/views USES isovp_scenario Boost::json)
isovp_layer(platform/instruments USES isovp_views)
isovp_layer(platform/synthesis USES isovp_views ZLIB::ZLIB)
isovp_layer(platform/studies USES isovp_instruments)
isovp_layer(platform/commands EXCLUDE "/commands/main.cpp$" USES isovp_studies isovp_synthesis CLI11::CLI11)
target_compile_definitions(isovp_commands PRIVATE ISOVP_VERSION="${PROJECT_VERSION}")

# What `find_package(isovp)` gives. Only its one header and the registers' are installed.
isovp_layer(platform/library USES isovp_compiler)
target_include_directories(isovp_library INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library/include> $<BUILD_INTERFACE:${ISOVP_SDK_GENERATED}>)
target_compile_features(isovp_library INTERFACE cxx_std_17)
# SystemC links only with code that names the C++ standard of its own build. This lets users compile as C++20 or later.
target_compile_definitions(isovp_library INTERFACE $<INSTALL_INTERFACE:SC_CPLUSPLUS=201703L>)
set_target_properties(isovp_library PROPERTIES EXPORT_NAME coprocessor)
add_library(isovp::coprocessor ALIAS isovp_library)

# Users may link these into a shared library. The option lets the compiler inline and call their functions directly
# all the same, which the speed of the isovp program depends on.
set(ISOVP_INSTALLED_LAYERS isovp_library isovp_compiler isovp_host isovp_fsm isovp_falu isovp_memory isovp_multiplier isovp_core)
foreach(layer IN LISTS ISOVP_INSTALLED_LAYERS)
    set_target_properties(${layer} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${layer} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
endforeach()
set(ISOVP_INSTALLED_LAYERS ${ISOVP_INSTALLED_LAYERS} PARENT_SCOPE)

# It compiles the routines of the images that the program embeds.
add_executable(isovp-generate firmware/generator/main.cpp)
target_link_libraries(isovp-generate PRIVATE isovp_firmware)

# Each file's name is its path from the root, without a last .toml or .in.
function(embed_each folder root pattern)
    file(GLOB files CONFIGURE_DEPENDS ${root}/${pattern})
    foreach(file IN LISTS files)
        file(RELATIVE_PATH name ${root} ${file})
        string(REGEX REPLACE "\\.(toml|in)$" "" name ${name})
        isovp_resource(${folder} ${name} ${file})
    endforeach()
endfunction()

embed_each(scenarios ${PROJECT_SOURCE_DIR}/scenarios *.toml)
embed_each(scenarios ${PROJECT_SOURCE_DIR}/scenarios studies/*.toml)
embed_each(technologies ${PROJECT_SOURCE_DIR}/scenarios/technologies *.toml)
embed_each(page ${CMAKE_CURRENT_SOURCE_DIR}/views/page *.css)
embed_each(page ${CMAKE_CURRENT_SOURCE_DIR}/views/page *.js)
file(GLOB reference_modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ip/*/rtl/*.sv ${PROJECT_SOURCE_DIR}/ip/*/rtl/*.svh)
list(FILTER reference_modules EXCLUDE REGEX "/keccak/rtl/[^/]*$")
foreach(file IN LISTS reference_modules)
    get_filename_component(name ${file} NAME)
    isovp_resource(reference ${name} ${file})
endforeach()
embed_each(rtl ${CMAKE_CURRENT_SOURCE_DIR}/rtl/files *)
embed_each(synthesis ${CMAKE_CURRENT_SOURCE_DIR}/synthesis/files *)
# RTL that only some designs have, and the test bench.
embed_each(keccak ${PROJECT_SOURCE_DIR}/ip/keccak/rtl *.sv)
embed_each(wrappers ${PROJECT_SOURCE_DIR}/ip/fsm/rtl/wrappers *.sv)
embed_each(own_multiplier ${PROJECT_SOURCE_DIR}/ip/multiplier/rtl/own *.sv)
embed_each(test_bench ${PROJECT_SOURCE_DIR}/ip/fsm/rtl/tb *)
foreach(image IN LISTS ISOVP_IMAGES)
    get_filename_component(name ${image} NAME_WLE)
    isovp_resource(firmware ${name} ${image})
endforeach()
isovp_resource(headers device.h ${CMAKE_CURRENT_SOURCE_DIR}/soc/include/isovp/device.h)
file(GLOB_RECURSE template CONFIGURE_DEPENDS ${ISOVP_SW}/project/* ${ISOVP_SW}/device_project/*)
foreach(file IN LISTS ISOVP_SDK_FILES ISOVP_PROTOCOL_FILES template)
    file(RELATIVE_PATH name ${ISOVP_SW} ${file})
    isovp_resource(sw ${name} ${file})
endforeach()

# Of all that the program puts into an image. It is part of the name under which the cache keeps one.
set(digest ${CMAKE_CURRENT_BINARY_DIR}/firmware.digest)
add_custom_command(
    OUTPUT ${digest}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${digest} "-DFILES=$<TARGET_FILE:isovp-generate>;${ISOVP_SDK_FILES};${ISOVP_PROTOCOL_FILES}"
            -P ${PROJECT_SOURCE_DIR}/cmake/digest.cmake
    DEPENDS isovp-generate ${ISOVP_SDK_FILES} ${ISOVP_PROTOCOL_FILES} VERBATIM)
isovp_resource(digests firmware ${digest})

isovp_write_resources(${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
add_library(embedded_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
set_target_properties(embedded_resources PROPERTIES CXX_COMPILER_LAUNCHER "")  # a compiler cache cannot see .incbin
add_dependencies(embedded_resources isovp_images)

add_executable(isovp commands/main.cpp)
target_link_libraries(isovp PRIVATE isovp_commands embedded_resources)
