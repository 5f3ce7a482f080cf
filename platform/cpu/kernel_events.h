// For what runs ahead of the kernel beside users' devices, which keep the kernel's time.
#pragma once

#include "ip/core/target.h"

namespace isovp {

/// The time of the kernel's next pending event, or `never`.
inline Picoseconds next_kernel_event() {
    return sc_core::sc_pending_activity() ? kernel_time() + sc_core::sc_time_to_pending_activity().value()
                                          : never;
}

/// From a thread: waits until `time`, and then until every other process has done its work of that time.
inline void run_kernel_to(Picoseconds time) {
    if (time > kernel_time()) sc_core::wait(to_kernel_time(time - kernel_time()));
    while (sc_core::sc_pending_activity_at_current_time()) sc_core::wait(sc_core::SC_ZERO_TIME);
}

}  // namespace isovp
