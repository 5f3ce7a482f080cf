# cmake -DOUTPUT=path -DFILES=path;path... -P digest.cmake
#
# Writes one digest of the files' contents.
foreach(file IN LISTS FILES)
    file(SHA256 ${file} digest)
    string(APPEND digests ${digest})
endforeach()
string(SHA256 digest ${digests})
file(WRITE ${OUTPUT} ${digest})
