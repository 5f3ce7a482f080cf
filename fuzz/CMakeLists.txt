# libFuzzer targets; scripts/fuzz builds and runs them. Without ISOVP_FUZZ they are only there for the linter.
function(fuzz_target name)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/platform/)
    if(ISOVP_FUZZ)
        add_executable(fuzz-${name} ${name}.cpp ${ARGN})
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer LINKER:--as-needed)
    else()
        add_library(fuzz-${name} OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
    endif()
    target_link_libraries(fuzz-${name} PRIVATE isovp_firmware Boost::json)
endfunction()

fuzz_target(routines)
fuzz_target(prime)
fuzz_target(known_answers commands/kat/rsp_file.cpp commands/kat/csidh_file.cpp commands/kat/known_answers.cpp
            scenario/encoding.cpp)
fuzz_target(gdb instruments/debug/gdb_packets.cpp instruments/debug/gdb_protocol.cpp)
