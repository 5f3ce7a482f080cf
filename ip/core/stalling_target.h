// A target whose `access` may wait. For a non-blocking initiator, a thread of its own carries out the access,
// and then sends the response.
#pragma once

#include <tlm_utils/peq_with_get.h>

#include "ip/core/target.h"

namespace isovp {

class StallingTarget : public Target {
public:
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) final;

protected:
    StallingTarget(const sc_core::sc_module_name& name, std::uint64_t size);

private:
    using SC_CURRENT_USER_MODULE = StallingTarget;  // for SC_THREAD before SystemC 3.0

    void serve_requests();

    tlm_utils::peq_with_get<tlm::tlm_generic_payload> requests_{"requests"};
    sc_core::sc_event response_ended_;
};

}  // namespace isovp
