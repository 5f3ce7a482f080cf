# `cmake --install` and `cpack`. The program embeds its scenarios and its firmware's sources, so it needs no files
# beside it. It needs the cross compiler for any image but a protocol's default one.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
install(TARGETS isovp)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(DIRECTORY sw/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/sw)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/isovp)
install(TARGETS ${ISOVP_INSTALLED_LAYERS} EXPORT isovpTargets
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/isovp INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT isovpTargets NAMESPACE isovp:: DESTINATION ${package})
# The installed headers keep working in later releases.
write_basic_package_version_file(isovpConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/isovpConfig.cmake ${PROJECT_BINARY_DIR}/isovpConfigVersion.cmake cmake/ip_dependencies.cmake
        DESTINATION ${package})
install(FILES platform/library/include/isovp/coprocessor_module.h ${ISOVP_SDK_GENERATED}/isovp/registers.h
              platform/soc/include/isovp/device.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/isovp)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The isovp maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "make, gcc-riscv64-unknown-elf, picolibc-riscv64-unknown-elf")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb-multiarch, gtkwave, verilator, g++, yosys, opensta, libsystemc-dev, libgmp-dev, libfmt-dev, pkg-config")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
