#include "process/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>

namespace clhunt::process {
namespace {

constexpr size_t kLongestPiece = size_t{1} << 20;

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

bool send_exactly(std::string_view rest) {
  while (!rest.empty()) {
    const ssize_t count = ::send(kChannelDescriptor, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return false;
    rest.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

}  // namespace

std::string header_of(std::string_view message) {
  const auto length = static_cast<uint32_t>(message.size());
  return {reinterpret_cast<const char*>(&length), sizeof length};
}

std::optional<std::string> receive_from_parent() {
  uint32_t length = 0;
  if (!read_exactly(reinterpret_cast<char*>(&length), sizeof length)) return std::nullopt;
  std::string message(length, '\0');
  if (!read_exactly(message.data(), length)) return std::nullopt;
  return message;
}

bool send_to_parent(std::string_view message) {
  // Processes share the channel, so a short message goes in one piece. A long one is not copied.
  const size_t first = std::min(message.size(), kLongestPiece);
  return send_exactly(header_of(message).append(message.substr(0, first))) &&
         send_exactly(message.substr(first));
}

}  // namespace clhunt::process
