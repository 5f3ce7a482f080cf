// One TCP connection on the loopback address. Nothing here blocks past a stop signal.
#pragma once

#include <string>
#include <string_view>

namespace isovp {

class LoopbackServer {
public:
    /// With 0, the system picks the port. Throws InputError if it cannot listen.
    explicit LoopbackServer(unsigned port);
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;
    ~LoopbackServer();

    unsigned port() const { return port_; }

    /// Waits for the one client, and then stops listening.
    void accept();
    bool connected() const { return client_ >= 0; }
    void disconnect();

    /// Both disconnect if the client has gone. Waiting does so too on a stop signal.
    std::string receive(bool wait);
    void send(std::string_view bytes);

private:
    int listener_;
    int client_ = -1;
    unsigned port_ = 0;
};

}  // namespace isovp
