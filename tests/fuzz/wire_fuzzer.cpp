// libFuzzer entry point for the decoding of the worker's messages; run.sh builds and runs it.
#include <cstdlib>

#include "process/wire.hpp"
#include "runner/protocol.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace clhunt;
  using Message = std::variant<runner::protocol::Request, runner::protocol::Reply>;
  const auto message = process::decode<Message>({reinterpret_cast<const char*>(data), size});
  if (message && process::encode(*message).size() != size) std::abort();
  return 0;
}
