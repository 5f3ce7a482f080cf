#include "platform/soc/user_devices/user_device.h"

#include <cmath>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/soc/user_devices/device_library.h"

namespace isovp {

/// Follows one of the device's signals, while a trace wants it.
class UserDevice::SignalProbe final : public sc_core::sc_module {
public:
    SignalProbe(const sc_core::sc_module_name& name, Signal signal, std::function<std::uint64_t()> read,
                std::function<const sc_core::sc_event*()> changed)
        : sc_module(name), signal_(std::move(signal)), read_(std::move(read)), changed_(std::move(changed)) {
        SC_METHOD(publish);
    }

    void connect(ProbeListener& listener) {
        const std::optional<unsigned> number = listener.declare(signal_);
        if (!number) return;
        listener_ = &listener;
        number_ = *number;
    }

private:
    using SC_CURRENT_USER_MODULE = SignalProbe;  // for SC_METHOD before SystemC 3.0

    void publish() {
        if (listener_ == nullptr) return;
        listener_->set(number_, kernel_time(), read_() & ~std::uint64_t{0} >> (64 - signal_.width));
        next_trigger(*changed_());
    }

    Signal signal_;
    std::function<std::uint64_t()> read_;
    std::function<const sc_core::sc_event*()> changed_;
    ProbeListener* listener_ = nullptr;
    unsigned number_ = 0;
};

/// Takes down what the library's function builds and declares.
class UserDevice::Builder final : public Device {
public:
    DeviceSettings settings;
    sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>* target_port = nullptr;
    bool has_interrupt = false;
    std::function<double(const sc_core::sc_time&)> joules;
    Area stated_area;
    std::function<void()> reset;
    std::vector<SignalProbe*> probes;

    Builder(UserDevice& owner, DmaPort& dma) : settings(owner.config_), owner_(owner), dma_(dma) {}
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder() override {
        while (!parts_.empty()) parts_.pop_back();  // a later part may refer to an earlier one
    }

    std::string name() const override { return owner_.config_.name; }
    std::uint64_t size() const override { return owner_.config_.size; }
    bool flag(const std::string& key, bool fallback) override { return settings.flag(key, fallback); }
    std::int64_t integer(const std::string& key, std::int64_t fallback, std::int64_t minimum,
                         std::int64_t maximum) override {
        return settings.integer(key, fallback, minimum, maximum);
    }
    double number(const std::string& key, double fallback) override { return settings.number(key, fallback); }
    std::string text(const std::string& key, const std::string& fallback) override {
        return settings.text(key, fallback);
    }

    void interrupt(sc_core::sc_out<bool>& port) override {
        if (std::exchange(has_interrupt, true)) throw std::invalid_argument("it can have only one interrupt");
        port.bind(owner_.line_);
        probe("interrupt", owner_.line_);
    }
    void energy(std::function<double(const sc_core::sc_time&)> given) override { joules = std::move(given); }
    void area(const Area& given) override {
        constexpr double largest = 1e12;
        for (const double figure : {given.mm2, given.luts, given.flip_flops, given.dsp, given.bram36}) {
            if (std::isnan(figure) || figure < 0 || figure > largest)
                throw std::invalid_argument("each figure of its area must be from 0 to 1e12");
        }
        stated_area = given;
    }
    void on_reset(std::function<void()> given) override { reset = std::move(given); }

private:
    void keep(std::shared_ptr<void> part) override { parts_.push_back(std::move(part)); }
    void set_target(sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>& port) override {
        if (std::exchange(target_port, &port) != nullptr)
            throw std::invalid_argument("it can have only one target socket");
    }
    void dma_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override {
        dma_.transport(payload, delay);
    }
    unsigned dma_debug(tlm::tlm_generic_payload& payload) override { return dma_.debug(payload); }
    void add_probe(const std::string& probe_name, unsigned bits, std::function<std::uint64_t()> read,
                   std::function<const sc_core::sc_event*()> changed) override {
        if (probe_name.empty() || bits == 0 || bits > 64)
            throw std::invalid_argument("a probe needs a name, and from 1 to 64 bits");
        probes.push_back(&add<SignalProbe>(sc_core::sc_gen_unique_name("probe"),
                                           Signal{name(), probe_name, bits, Detail::commands},
                                           std::move(read), std::move(changed)));
    }

    UserDevice& owner_;
    DmaPort& dma_;
    std::vector<std::shared_ptr<void>> parts_;
};

std::string current_exception_text() {
    try {
        throw;
    } catch (const sc_core::sc_report& report) {
        // SystemC wraps an exception that leaves a process into a report of this type.
        const std::string type = report.get_msg_type();
        const std::string text = report.get_msg();
        return printable(type == "uncaught exception" ? text : text.empty() ? type : type + ": " + text);
    } catch (const std::exception& error) {
        return printable(error.what());
    } catch (const char* text) {
        return printable(text);
    } catch (...) {
        return "an exception that is no std::exception";
    }
}

UserDevice::UserDevice(const sc_core::sc_module_name& name, const DeviceConfig& config, DmaPort& dma,
                       std::function<void(const std::string&)> stop)
    : sc_module(name),
      config_(config),
      stop_(std::move(stop)),
      builder_(std::make_unique<Builder>(*this, dma)) {
    socket.register_b_transport(this, &UserDevice::b_transport);
    socket.register_transport_dbg(this, &UserDevice::transport_dbg);
    const DeviceEntry& entry = load_device_library(config);
    const std::string& where = config.origins.at("library");
    try {
        entry.build(*builder_);
    } catch (const InputError&) {
        throw;
    } catch (...) {
        throw InputError("{}: the device could not be built: {}", where, current_exception_text());
    }
    builder_->settings.check_all_used();
    if (builder_->target_port == nullptr)
        throw InputError("{}: the device has no target socket; pass one to device.target()", where);
    if (config.interrupt && !builder_->has_interrupt) {
        throw InputError(
            "{}: the device has no interrupt; pass its port to device.interrupt(), or remove this",
            config.origins.at("interrupt"));
    }
}

UserDevice::~UserDevice() = default;

std::string UserDevice::thrown(const std::string& what) const {
    return fmt::format("the device {} threw: {}", config_.name, what);
}

bool UserDevice::guarded(const std::function<void()>& work) const {
    try {
        work();
        return true;
    } catch (const sc_core::sc_unwind_exception&) {
        throw;
    } catch (...) {
        stop_(thrown(current_exception_text()));
        return false;
    }
}

void UserDevice::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    // The payload may be older than the library, and then has no room for that one's extensions.
    payload.resize_extensions();
    // It is passed by reference, so that nothing is left on the heap if the device never answers.
    const auto forward = [&] { (*builder_->target_port)->b_transport(payload, delay); };
    // The run ends with this access. An error response would add a trap, which hides the cause.
    if (!guarded(std::cref(forward))) payload.set_response_status(tlm::TLM_OK_RESPONSE);
    payload.set_dmi_allowed(false);
}

unsigned UserDevice::transport_dbg(tlm::tlm_generic_payload& payload) {
    payload.resize_extensions();
    unsigned done = 0;
    guarded([&] { done = (*builder_->target_port)->transport_dbg(payload); });
    return done;
}

Usage UserDevice::usage(Picoseconds time) {
    const Device::Area& area = builder_->stated_area;
    Usage usage{{ModuleType::user_device, config_.name}};
    usage.stated = {area.dsp, area.luts, area.flip_flops, area.mm2};
    usage.structure.bram36 = area.bram36;
    if (!builder_->joules) return usage;
    guarded([&] {
        const double joules = builder_->joules(to_kernel_time(time));
        if (!std::isfinite(joules) || joules < 0)
            throw std::range_error("its energy is negative or no number");
        usage.activity.stated_pj = joules * 1e12;
    });
    return usage;
}

void UserDevice::reset() {
    if (builder_->reset) guarded(builder_->reset);
}

void UserDevice::connect(ProbeListener& listener) {
    for (SignalProbe* probe : builder_->probes) probe->connect(listener);
}

}  // namespace isovp
