// The SoC as a debugger sees it, with the `monitor` commands.
#pragma once

#include "platform/instruments/debug/gdb_protocol.h"
#include "platform/run/run_view.h"

namespace isovp {

class SocTarget final : public DebugTarget {
public:
    /// While the CPU is in the middle of an access, or has ended, nothing may be written.
    bool frozen = false;
    bool run_ended = false;

    explicit SocTarget(RunView& run) : run_(run), core_(run.cpu().core()) {}

    const Architecture& architecture() const override { return run_.cpu().architecture(); }
    std::optional<std::uint64_t> read_register(unsigned number) override;
    bool write_register(unsigned number, std::uint64_t value) override;
    Bytes read_memory(std::uint64_t address, std::size_t size) override;
    bool write_memory(std::uint64_t address, const Bytes& bytes) override;
    std::string monitor(const std::string& command) override;

private:
    std::string reset(const std::string& mode);
    std::string energy();
    std::string queue();
    std::string slot(const std::string& which);

    RunView& run_;
    Core& core_;
};

}  // namespace isovp
