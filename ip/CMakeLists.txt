# Users may link these libraries into a shared one. The option lets the compiler inline and call their functions
# directly all the same, which the speed of the isovp program depends on.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)

isovp_layer(isovp_core ip/core USES SystemC::systemc PkgConfig::GMP fmt::fmt)
isovp_layer(isovp_memory ip/memory USES isovp_core)
isovp_layer(isovp_multiplier ip/multiplier USES isovp_core)
isovp_layer(isovp_falu ip/falu USES isovp_multiplier)
isovp_layer(isovp_fsm ip/fsm USES isovp_falu isovp_memory $<BUILD_INTERFACE:Boost::headers>)

# These pass single words to each other. The host would stall on reading two of them back as one vector.
set_source_files_properties(fsm/sequencer.cpp fsm/dispatcher.cpp fsm/controller.cpp
    PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)

# What `find_package(isovp)` gives. Only its one header and the registers' are installed.
isovp_layer(isovp_coprocessor ip/module USES isovp_fsm)
target_include_directories(isovp_coprocessor INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/module/include> $<BUILD_INTERFACE:${ISOVP_SDK_GENERATED}>)
target_compile_features(isovp_coprocessor INTERFACE cxx_std_17)
# SystemC links only with code that names the C++ standard of its own build. This lets users compile as C++20 or later.
target_compile_definitions(isovp_coprocessor INTERFACE $<INSTALL_INTERFACE:SC_CPLUSPLUS=201703L>)
set_target_properties(isovp_coprocessor PROPERTIES EXPORT_NAME coprocessor)
add_library(isovp::coprocessor ALIAS isovp_coprocessor)
