# Sets ISOVP_HAS_TRANSLATOR if the host is an x86-64 with an asmjit whose interface the translator can use.
# Otherwise the CPU interprets, which is slower and gives the same figures.
option(ISOVP_TRANSLATOR "Translate firmware to host code, where asmjit allows that" ON)

set(ISOVP_HAS_TRANSLATOR OFF)
if(ISOVP_TRANSLATOR AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    find_package(asmjit CONFIG QUIET)
    if(asmjit_FOUND)
        include(CheckCXXSourceCompiles)
        set(CMAKE_REQUIRED_LIBRARIES asmjit::asmjit)
        check_cxx_source_compiles([[
            #include <asmjit/x86.h>
            int main() {
                constexpr asmjit::x86::Gpq base = asmjit::x86::r15;
                asmjit::JitRuntime runtime;
                asmjit::CodeHolder code;
                return code.init(runtime.environment()) != asmjit::kErrorOk || code.codeSize() == base.id();
            }]] ISOVP_ASMJIT_IS_USABLE)
        unset(CMAKE_REQUIRED_LIBRARIES)
    endif()
    if(asmjit_FOUND AND ISOVP_ASMJIT_IS_USABLE)
        set(ISOVP_HAS_TRANSLATOR ON)
    else()
        message(NOTICE "There is no asmjit that isovp can use, so its CPU will interpret. The figures are the same.")
    endif()
endif()
