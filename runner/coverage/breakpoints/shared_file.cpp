#include "runner/coverage/breakpoints/shared_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <cerrno>
#include <system_error>

#include "process/descriptor.hpp"

namespace clhunt::runner::coverage {

SharedFile::SharedFile(const std::filesystem::path& path, size_t size) {
  const auto fail = [&](int error) {
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
  };
  const process::Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file.is_open()) fail(errno);
  // With a hole in the file, a full disk would end us by SIGBUS.
  if (const int error = ::posix_fallocate(file.get(), 0, static_cast<off_t>(size))) fail(error);
  void* const mapped = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (mapped == MAP_FAILED) fail(errno);
  bytes_.reset(static_cast<char*>(mapped), [size](char* bytes) { ::munmap(bytes, size); });
}

}  // namespace clhunt::runner::coverage
