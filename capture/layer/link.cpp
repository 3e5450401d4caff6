#include "capture/layer/link.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <mutex>

#include "capture/new_file.hpp"
#include "capture/socket.hpp"
#include "process/wire.hpp"

namespace clhunt::capture::layer {
namespace {

// Out of the way of the numbers that the program's own files get.
constexpr int kLowestDescriptor = 800;

struct Link {
  std::string folder;
  std::mutex mutex;
  int socket = -1;
  ino_t identity = 0;

  // A program may close all descriptors, and then give the number to a file of its own.
  bool is_ours() const {
    struct stat facts{};
    return ::fstat(socket, &facts) == 0 && S_ISSOCK(facts.st_mode) && facts.st_ino == identity;
  }

  int connected() {
    if (is_ours()) return socket;
    const process::Descriptor made = connect_to(folder);
    socket = ::fcntl(made.get(), F_DUPFD_CLOEXEC, kLowestDescriptor);
    if (socket < 0) socket = ::fcntl(made.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    struct stat facts{};
    if (::fstat(socket, &facts) != 0) throw Disconnected();
    identity = facts.st_ino;
    return socket;
  }
};

Link* current_link = nullptr;
std::atomic<bool> has_clhunt_gone = false;

}  // namespace

int open_link() {
  const char* folder = std::getenv(protocol::kFolderVariable);
  if (current_link == nullptr) current_link = new Link{folder != nullptr ? folder : ""};
  const std::scoped_lock lock(current_link->mutex);
  return current_link->connected();
}

void forget_link() {
  if (current_link->is_ours()) ::close(current_link->socket);
  current_link->socket = -1;
  std::construct_at(&current_link->mutex);  // a thread that is gone may hold it
}

bool is_recording() { return current_link != nullptr && !has_clhunt_gone; }

protocol::Reply exchange(const protocol::Request& request,
                         std::span<const std::shared_ptr<Copy>> copies) {
  const std::string message = process::encode(request);
  const std::scoped_lock lock(current_link->mutex);
  const int socket = current_link->connected();
  send_message(socket, message);
  while (true) {
    std::optional<protocol::Reply> reply =
        process::decode<protocol::Reply>(receive_message(socket));
    if (!reply) throw Disconnected();
    const auto* store = std::get_if<protocol::Store>(&*reply);
    if (store == nullptr) return std::move(*reply);
    const auto copy = std::ranges::find(copies, store->digest, &Copy::digest);
    if (copy == copies.end()) throw Disconnected();
    send_message(socket, process::encode(write_new_file(AT_FDCWD, store->path, (*copy)->bytes())));
  }
}

void tell(const protocol::Request& request) {
  const std::string message = process::encode(request);
  const std::scoped_lock lock(current_link->mutex);
  send_message(current_link->connected(), message);
}

void guarded(const std::function<void()>& work) noexcept {
  const int programs_errno = errno;
  int could_cancel = 0;
  ::pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &could_cancel);
  try {
    try {
      work();
    } catch (const Disconnected&) {
      throw;
    } catch (const std::exception& error) {
      if (is_recording()) tell(protocol::Fault{error.what()});
    }
  } catch (const std::exception&) {
    has_clhunt_gone = true;
  }
  ::pthread_setcancelstate(could_cancel, nullptr);
  errno = programs_errno;
}

}  // namespace clhunt::capture::layer
