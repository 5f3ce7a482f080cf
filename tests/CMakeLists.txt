find_package(GTest REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
include(GoogleTest)

add_library(test_process STATIC support/process.cpp)
target_link_libraries(test_process PUBLIC Boost::json)
target_compile_definitions(test_process PRIVATE ISOVP_PROGRAM="$<TARGET_FILE:isovp>" ISOVP_TEST_CACHE="${PROJECT_BINARY_DIR}/cache")
add_dependencies(test_process isovp)

add_library(sanitized_kernel STATIC support/sanitized_kernel.cpp)
target_link_libraries(sanitized_kernel PRIVATE SystemC::systemc)
target_link_options(sanitized_kernel INTERFACE
    LINKER:--wrap=_ZN7sc_core8sc_startEv,--wrap=_ZN7sc_core8sc_startERKNS_7sc_timeENS_20sc_starvation_policyE)
set(timeout_s 600)
if(ISOVP_SANITIZE)
    target_link_libraries(isovp_core PUBLIC $<BUILD_INTERFACE:sanitized_kernel>)
    set(timeout_s 1800)
else()
    set_target_properties(sanitized_kernel PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# test_firmware(NAME.elf ...): as isovp_firmware, with files from the folder firmware.
function(test_firmware name)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/firmware/ REGEX "^[^/]+\\.(c|S|routines)$")
    isovp_firmware(${CMAKE_CURRENT_BINARY_DIR}/${name} ${ARGN})
    set(images ${images} ${name} PARENT_SCOPE)
endfunction()

set(cores rocket ibex)

# The Makefile's options for each kind of image that the tests need.
foreach(partition controller curve field)
    set(${partition}-bus PARTITION=${partition})
    set(${partition}-custom PARTITION=${partition} LINK=custom)
endforeach()
set(ise PARTITION=ise)
foreach(arithmetic montgomery-asm montgomery-c radix-asm radix-c)
    set(${arithmetic} PARTITION=software ARITHMETIC=${arithmetic})
endforeach()

test_firmware(misbehave.elf SOURCES misbehave.c)
test_firmware(misbehave.ibex.elf OPTIONS CORE=ibex SOURCES misbehave.c)
test_firmware(compressed.elf SOURCES compressed.S)
foreach(variant controller-bus curve-custom field-bus field-custom montgomery-c ise)
    test_firmware(features.${variant}.elf OPTIONS ${${variant}} SOURCES features.c ROUTINES features.routines)
endforeach()
foreach(core IN LISTS cores)
    test_firmware(devices.${core}.elf OPTIONS CORE=${core} SOURCES devices.c)
    test_firmware(debuggee.${core}.elf OPTIONS CORE=${core} SOURCES debuggee.c)
    foreach(link bus custom)
        test_firmware(leaky.${core}.${link}.elf OPTIONS CORE=${core} ${controller-${link}} SOURCES leaky.c ROUTINES leaky.routines)
    endforeach()
    foreach(variant ise montgomery-asm montgomery-c radix-asm radix-c)
        set(primes smooth)
        if(NOT variant MATCHES radix)
            list(APPEND primes full)
        endif()
        foreach(prime IN LISTS primes)
            test_firmware(${prime}.${core}.${variant}.elf OPTIONS CORE=${core} ${${variant}} SOURCES arithmetic.c
                          ROUTINES ${prime}.routines)
        endforeach()
    endforeach()
endforeach()
add_custom_target(test_images DEPENDS ${images})
add_dependencies(test_images isovp_registers)

# Users' devices: that of `isovp sdk --device`, and the tests' own. They see no header of isovp but the installed one.
add_library(dma_engine MODULE ${ISOVP_SW}/device_project/device/dma_engine.cpp)
add_library(test_devices MODULE devices/test_devices.cpp)
add_library(released_device MODULE released/965e1b7/device/dma_engine.cpp)
foreach(device dma_engine test_devices released_device)
    set_target_properties(${device} PROPERTIES PREFIX "" INCLUDE_DIRECTORIES
                          "${PROJECT_SOURCE_DIR}/platform/soc/include;${ISOVP_SW}/device_project")
    target_link_libraries(${device} PRIVATE SystemC::systemc)
    target_compile_options(${device} PRIVATE -O0 -UNDEBUG)
endforeach()
set_target_properties(released_device PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/released/965e1b7/device)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "(support/(process|sanitized_kernel)|devices/test_devices).cpp$")
list(FILTER sources EXCLUDE REGEX "/tests/released/")
add_executable(isovp-tests ${sources})
target_link_libraries(isovp-tests PRIVATE isovp_commands embedded_resources isovp_library test_process GTest::gtest GTest::gmock OpenSSL::Crypto)
target_compile_definitions(isovp-tests PRIVATE
    ISOVP_SOURCE="${PROJECT_SOURCE_DIR}" ISOVP_BUILD="${PROJECT_BINARY_DIR}" ISOVP_CMAKE="${CMAKE_COMMAND}"
    ISOVP_CXX="${CMAKE_CXX_COMPILER}" ISOVP_CXX_FLAGS="${CMAKE_CXX_FLAGS}" ISOVP_RISCV_GCC="${RISCV_GCC}")
isovp_compile_by_folder(isovp-tests)
# The tests compile twice as fast without optimisation. Only the references compute much.
target_compile_options(isovp-tests PRIVATE -O0)
set_source_files_properties(support/reference.cpp PROPERTIES COMPILE_OPTIONS -O2)
add_dependencies(isovp-tests test_images examples isovp_library dma_engine released_device test_devices)

# SystemC elaborates once in a process, so each test runs in its own.
gtest_discover_tests(isovp-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT ${timeout_s})
