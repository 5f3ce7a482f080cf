file(GLOB speed_parts CONFIGURE_DEPENDS speed/*.cpp)
add_executable(bench-speed ${speed_parts})
target_link_libraries(bench-speed PRIVATE test_process isovp_instruments isovp_library embedded_resources)
target_compile_definitions(bench-speed PRIVATE ISOVP_SOURCE="${PROJECT_SOURCE_DIR}")
isovp_compile_by_folder(bench-speed)

add_executable(bench-rtl rtl.cpp)
target_link_libraries(bench-rtl PRIVATE test_process isovp_scenario embedded_resources)
target_compile_definitions(bench-rtl PRIVATE ISOVP_SOURCE="${PROJECT_SOURCE_DIR}")

foreach(name gates fpga)
    add_executable(bench-${name} ${name}.cpp)
    target_link_libraries(bench-${name} PRIVATE test_process fmt::fmt)
endforeach()

add_executable(bench-multipliers multipliers.cpp)
target_link_libraries(bench-multipliers PRIVATE test_process isovp_studies embedded_resources)
