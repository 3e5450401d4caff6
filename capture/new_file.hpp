#pragma once

#include <fcntl.h>
#include <sys/resource.h>

#include <cerrno>
#include <string>
#include <string_view>

#include "process/descriptor.hpp"

namespace clhunt::capture {

// Only its owner may read the file. Gives errno, or 0, and never raises SIGXFSZ.
inline int write_new_file(int folder, const std::string& name, std::string_view bytes) {
  rlimit limit{};
  if (::getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes.size() > limit.rlim_cur) return EFBIG;
  const process::Descriptor file(
      ::openat(folder, name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file.is_open()) return errno;
  while (!bytes.empty()) {
    const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return errno;
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return 0;
}

}  // namespace clhunt::capture
