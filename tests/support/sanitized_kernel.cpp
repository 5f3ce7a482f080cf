// Linked around `sc_start` in a build with sanitizers.
//
// SystemC 2.3.4 tells AddressSanitizer of each switch to a thread's stack, but gives the main stack no
// bounds, and says nothing when a thread ends. After a run, the sanitizer would then report false errors at
// each exception.
#include <pthread.h>

#include <systemc>

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer and the linker have chosen these names
extern "C" {
void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, std::size_t size);
void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom, std::size_t* old_size);
}

namespace {

std::pair<void*, std::size_t> main_stack() {
    pthread_attr_t attributes;
    std::pair<void*, std::size_t> stack;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &stack.first, &stack.second);
    pthread_attr_destroy(&attributes);
    return stack;
}

void name_the_main_stack() {
    static const auto stack = main_stack();
    void* fake_stack = nullptr;
    __sanitizer_start_switch_fiber(&fake_stack, stack.first, stack.second);
    __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

}  // namespace

extern "C" {
void __real__ZN7sc_core8sc_startEv();
void __wrap__ZN7sc_core8sc_startEv() {
    __real__ZN7sc_core8sc_startEv();
    name_the_main_stack();
}

void __real__ZN7sc_core8sc_startERKNS_7sc_timeENS_20sc_starvation_policyE(const sc_core::sc_time&,
                                                                          sc_core::sc_starvation_policy);
void __wrap__ZN7sc_core8sc_startERKNS_7sc_timeENS_20sc_starvation_policyE(
    const sc_core::sc_time& duration, sc_core::sc_starvation_policy policy) {
    __real__ZN7sc_core8sc_startERKNS_7sc_timeENS_20sc_starvation_policyE(duration, policy);
    name_the_main_stack();
}
}
// NOLINTEND(bugprone-reserved-identifier)
