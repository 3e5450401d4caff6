// clhunt-worker: the only process that loads a driver. It serves runner/protocol.hpp.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "runner/reply.hpp"
#include "runner/worker/api/executor.hpp"
#include "runner/worker/devices.hpp"
#include "runner/worker/kernel_run.hpp"
#include "runner/worker/program.hpp"

namespace clhunt::runner::worker {
namespace {

class Server {
 public:
  protocol::Done operator()(const protocol::ListDevices& request) const {
    return {describe_devices(request.library), {}};
  }
  protocol::Done operator()(const protocol::OpenDevice& request) {
    session_ = open_device(request);
    return {};
  }
  protocol::Done operator()(const protocol::Build& request) {
    program_ = build_program(session_, request);
    return {};
  }
  protocol::Done operator()(const protocol::RunKernel& request) {
    return {{}, run_kernel(session_, program_.get(), request, areas_)};
  }
  protocol::Done operator()(const protocol::Fill& request) {
    areas_.try_emplace(request.area, session_, request.piece, request.guard_zones)
        .first->second.fill(request.offset, request.piece.bytes);
    return {};
  }
  protocol::Done operator()(const protocol::Fetch& request) {
    const DeviceArea& area = areas_.at(request.area);
    protocol::Done done;
    done.memory.push_back({area.fetch(request.offset)});
    if (area.is_last_piece(request.offset)) areas_.erase(request.area);
    return done;
  }
  protocol::Done operator()(const protocol::ReleaseProgram& /*request*/) {
    program_.reset();
    return {};
  }
  protocol::Done operator()(const protocol::RunApi& request) {
    api_.run(session_, request);
    return {};
  }

 private:
  Session session_;
  Program program_;
  DeviceAreas areas_;
  ApiExecutor api_;
};

[[noreturn]] void serve() {
  ::fcntl(process::kChannelDescriptor, F_SETFD, FD_CLOEXEC);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // a crash must not lose buffered output
  Server server;
  while (std::optional<std::string> message = process::receive_from_parent()) {
    const auto request = process::decode<protocol::Request>(*message).value();
    message.reset();  // it may be huge
    try {
      protocol::reply(std::visit(server, request));
    } catch (const CallError& error) {
      protocol::reply(error.failure);
    }
  }
  // clhunt is gone. The supervisor is about to notice, and to clean up after us both.
  ::sleep(1);
  ::_exit(0);
}

}  // namespace
}  // namespace clhunt::runner::worker

// An exception that escapes the driver must abort with its stack intact, so none is caught here.
int main() {  // NOLINT(bugprone-exception-escape)
  clhunt::runner::worker::serve();
}
