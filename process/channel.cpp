#include "process/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

namespace clhunt::process {
namespace {

bool read_exactly(char* into, size_t size) {
  while (size > 0) {
    const ssize_t count = ::read(kChannelDescriptor, into, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    into += count;
    size -= static_cast<size_t>(count);
  }
  return true;
}

}  // namespace

std::string framed(std::string_view message) {
  const auto length = static_cast<uint32_t>(message.size());
  std::string frame(reinterpret_cast<const char*>(&length), sizeof length);
  frame += message;
  return frame;
}

std::optional<std::string> receive_from_parent() {
  uint32_t length = 0;
  if (!read_exactly(reinterpret_cast<char*>(&length), sizeof length)) return std::nullopt;
  std::string message(length, '\0');
  if (!read_exactly(message.data(), length)) return std::nullopt;
  return message;
}

bool send_to_parent(std::string_view message) {
  const std::string frame = framed(message);
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t count = ::send(kChannelDescriptor, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return false;
    rest.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

}  // namespace clhunt::process
