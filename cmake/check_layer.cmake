# cmake -DFOLDER=path -DALLOWED=layer|layer... -P check_layer.cmake
#
# Fails if a source in FOLDER includes a file of the project that lies in none of the allowed layers.
file(GLOB_RECURSE sources ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^ *# *include *(\"|<(ip|platform|tests)/)")
    set(climbing ${includes})
    list(FILTER climbing INCLUDE REGEX "\\.\\./")
    list(FILTER includes EXCLUDE REGEX "[\"<](${ALLOWED})/")
    if(includes OR climbing)
        message(FATAL_ERROR "${source} reaches outside its layer and those below it: ${includes} ${climbing}")
    endif()
endforeach()
