# The libraries and the cross compiler. scripts/setup names their Debian packages.
include(${CMAKE_CURRENT_LIST_DIR}/ip_dependencies.cmake)

pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(LIBMD REQUIRED IMPORTED_TARGET libmd)
find_package(ZLIB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)

include(${CMAKE_CURRENT_LIST_DIR}/asmjit.cmake)

find_program(MAKE_PROGRAM make REQUIRED)
find_program(RISCV_GCC riscv64-unknown-elf-gcc REQUIRED)
