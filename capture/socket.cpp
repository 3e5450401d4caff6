#include "capture/socket.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

namespace clhunt::capture {
namespace {

// An address holds only 107 bytes, so it names the folder by a descriptor.
template <typename Attach>
process::Descriptor socket_in(const std::string& folder, Attach attach) {
  const process::Descriptor opened(::open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  process::Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!opened.is_open() || !socket.is_open()) return {};
  sockaddr_un address{.sun_family = AF_UNIX};
  ("/proc/self/fd/" + std::to_string(opened.get()) + "/socket")
      .copy(address.sun_path, sizeof address.sun_path - 1);
  while (attach(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    if (errno != EINTR) return {};
  }
  return socket;
}

void send_bytes(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw Disconnected();
    bytes.remove_prefix(static_cast<size_t>(count));
  }
}

void receive_bytes(int socket, char* into, size_t size) {
  while (size > 0) {
    const ssize_t count = ::recv(socket, into, size, 0);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) throw Disconnected();
    into += count;
    size -= static_cast<size_t>(count);
  }
}

}  // namespace

process::Descriptor listen_in(const std::string& folder) {
  process::Descriptor socket = socket_in(folder, ::bind);
  if (!socket.is_open() || ::listen(socket.get(), SOMAXCONN) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a socket in " + folder);
  return socket;
}

process::Descriptor connect_to(const std::string& folder) { return socket_in(folder, ::connect); }

void send_message(int socket, std::string_view message) {
  const auto length = static_cast<uint32_t>(message.size());
  send_bytes(socket,
             std::string(reinterpret_cast<const char*>(&length), sizeof length).append(message));
}

std::string receive_message(int socket) {
  uint32_t length = 0;
  receive_bytes(socket, reinterpret_cast<char*>(&length), sizeof length);
  std::string message(length, '\0');
  receive_bytes(socket, message.data(), length);
  return message;
}

}  // namespace clhunt::capture
