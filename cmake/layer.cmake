# Compiles the C++ files of each folder as one unit. Most of a file's compile time goes to the headers of SystemC,
# Boost and fmt, which are then read once. So names in unnamed namespaces must differ within a folder.
function(isovp_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        get_filename_component(folder ${source} DIRECTORY)
        file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${ISOVP_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# isovp_layer(FOLDER [USES target...] [EXCLUDE pattern...] [APART file...])
#
# The library isovp_NAME of the sources in FOLDER and below, where NAME is the folder's own. Layers are declared from
# the lowest up. The build fails if a source includes a header of a layer that is declared later.
#
# The files after APART are compiled as a unit of their own. That is for those with gnu::flatten, which inlines all that it can
# see: in a unit with their folder, it would also inline the slow paths that the other files hold.
function(isovp_layer folder)
    cmake_parse_arguments(ARG "" "" "USES;EXCLUDE;APART" ${ARGN})
    get_filename_component(name ${folder} NAME)
    set(root ${PROJECT_SOURCE_DIR}/${folder})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/*.cpp ${root}/*.h ${root}/*.S)
    set(sources ${files})
    foreach(pattern IN LISTS ARG_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${pattern})
    endforeach()
    add_library(isovp_${name} STATIC ${sources})
    target_link_libraries(isovp_${name} PUBLIC ${ARG_USES})
    isovp_compile_by_folder(isovp_${name})
    foreach(file IN LISTS ARG_APART)
        set_source_files_properties(${root}/${file} PROPERTIES UNITY_GROUP apart)
    endforeach()

    set_property(GLOBAL APPEND PROPERTY ISOVP_LAYERS ${folder})
    get_property(layers GLOBAL PROPERTY ISOVP_LAYERS)
    list(JOIN layers "|" allowed)
    set(check ${PROJECT_SOURCE_DIR}/cmake/check_layer.cmake)
    add_custom_command(
        OUTPUT ${name}.checked
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${root} -DALLOWED=${allowed} -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked
        DEPENDS ${files} ${check} COMMENT "Checking the includes of ${folder}" VERBATIM)
    # As a step of the library itself, the check would make its sources wait until all layers below are built.
    add_custom_target(check_${name} DEPENDS ${name}.checked)
    add_dependencies(isovp_${name} check_${name})
endfunction()
