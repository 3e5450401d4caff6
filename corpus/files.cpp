#include "corpus/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "corpus/input_error.hpp"
#include "corpus/limits.hpp"

namespace clhunt::corpus {
namespace {

struct StreamCloser {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

[[noreturn]] void fail_on_file(std::string_view verb, const std::filesystem::path& path,
                               int error) {
  throw InputError(
      fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(error)));
}

bool write_all(const Stream& stream, std::string_view contents) {
  return stream &&
         (contents.empty() ||
          std::fwrite(contents.data(), 1, contents.size(), stream.get()) == contents.size()) &&
         std::fflush(stream.get()) == 0;
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const Stream stream(std::fopen(path.c_str(), "rbe"));
  if (!stream) fail_on_file("read", path, errno);
  std::string contents;
  std::array<char, 65536> block;
  while (const size_t size = std::fread(block.data(), 1, block.size(), stream.get())) {
    contents.append(block.data(), size);
    if (contents.size() > kMaxFileBytes) {
      throw InputError(
          fmt::format("{} is larger than the limit of {} MiB", path.string(), kMaxFileBytes >> 20));
    }
  }
  if (std::ferror(stream.get()) != 0) fail_on_file("read", path, errno);
  return contents;
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  std::error_code ignored;
  const auto existing = std::filesystem::status(path, ignored);
  if (std::filesystem::is_other(existing)) {  // a pipe or a device, which must not be replaced
    if (!write_all(Stream(std::fopen(path.c_str(), "wbe")), contents)) {
      fail_on_file("write", path, errno);
    }
    return;
  }
  const auto draft = path.parent_path() / fmt::format(".clhunt-{}.tmp", gettid());
  std::filesystem::remove(draft, ignored);
  const Stream stream(std::fopen(draft.c_str(), "wbxe"));
  if (stream && std::filesystem::is_regular_file(existing)) {
    std::filesystem::permissions(draft, existing.permissions(), ignored);
  }
  if (!write_all(stream, contents) || fsync(fileno(stream.get())) != 0 ||
      std::rename(draft.c_str(), path.c_str()) != 0) {
    const int error = errno;
    std::filesystem::remove(draft, ignored);
    fail_on_file("write", path, error);
  }
}

void create_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw InputError("cannot make the folder " + path.string() + ": " + error.message());
}

}  // namespace clhunt::corpus
