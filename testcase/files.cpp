#include "testcase/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <mutex>
#include <random>
#include <set>
#include <system_error>

#include "testcase/input_error.hpp"
#include "testcase/limits.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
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

constexpr std::string_view kDraftPrefix = ".clhunt-";
constexpr std::string_view kDraftSuffix = ".tmp";

bool is_first_write_to(const std::filesystem::path& folder) {
  static std::mutex mutex;
  static std::set<std::filesystem::path> written;
  const std::scoped_lock lock(mutex);
  return written.insert(folder).second;
}

// A draft is locked for as long as its writer lives.
struct Draft {
  std::filesystem::path path;
  Stream stream;
};

Draft open_draft(const std::filesystem::path& folder, Privacy privacy) {
  const mode_t mode = privacy == Privacy::Private ? 0600 : 0666;
  while (true) {
    Draft draft{folder / fmt::format("{}{}{}", kDraftPrefix, std::random_device()(), kDraftSuffix)};
    const int file = ::open(draft.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file >= 0) draft.stream.reset(::fdopen(file, "wb"));
    if (!draft.stream && errno == EEXIST) continue;
    if (!draft.stream) return draft;
    ::flock(fileno(draft.stream.get()), LOCK_EX);
    // Another run may have taken it for abandoned before it was locked.
    struct stat facts{};
    if (::fstat(fileno(draft.stream.get()), &facts) != 0 || facts.st_nlink > 0) return draft;
  }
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

void write_file(const std::filesystem::path& path, std::string_view contents, Privacy privacy) {
  std::error_code ignored;
  const auto existing = std::filesystem::status(path, ignored);
  if (is_first_write_to(path.parent_path())) remove_abandoned_drafts(path.parent_path());
  // Whoever has opened a draft can read it later, so it must never be more open than the file.
  const bool replaces = std::filesystem::is_regular_file(existing);
  const Draft draft = open_draft(path.parent_path(), replaces ? Privacy::Private : privacy);
  if (!draft.stream) fail_on_file("write", path, errno);
  if (privacy == Privacy::Usual && replaces)
    std::filesystem::permissions(draft.path, existing.permissions(), ignored);
  if (!write_all(draft.stream, contents) || fsync(fileno(draft.stream.get())) != 0 ||
      std::rename(draft.path.c_str(), path.c_str()) != 0) {
    const int error = errno;
    std::filesystem::remove(draft.path, ignored);
    fail_on_file("write", path, error);
  }
}

void write_named_file(const std::filesystem::path& path, std::string_view contents,
                      Privacy privacy) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  // A pipe, a device, or an open descriptor such as /dev/stdout, must not be replaced.
  bool is_stream = std::filesystem::is_other(path, ignored);
  std::filesystem::path file = path;
  for (int links = 0; !is_stream && std::filesystem::is_symlink(file, ignored); ++links) {
    if (links == kMostLinks) fail_on_file("write", path, ELOOP);
    is_stream =
        std::filesystem::canonical(file.parent_path(), ignored).native().starts_with("/proc/");
    file = file.parent_path() / std::filesystem::read_symlink(file, ignored);
  }
  if (!is_stream) return write_file(file, contents, privacy);
  const Stream stream(std::fopen(path.c_str(), "abe"));
  if (!write_all(stream, contents)) fail_on_file("write", path, errno);
}

Privacy privacy_of(const std::filesystem::path& path) {
  struct stat facts{};
  const bool is_private = ::stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode) &&
                          (facts.st_mode & (S_IRGRP | S_IROTH)) == 0;
  return is_private ? Privacy::Private : Privacy::Usual;
}

void remove_abandoned_drafts(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
  for (; !error && entry != std::filesystem::end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code ignored;
    if (!name.starts_with(kDraftPrefix) || !name.ends_with(kDraftSuffix) ||
        !entry->is_regular_file(ignored))
      continue;
    const Stream stream(std::fopen(entry->path().c_str(), "rbe"));
    if (stream && ::flock(fileno(stream.get()), LOCK_SH | LOCK_NB) == 0)
      std::filesystem::remove(entry->path(), ignored);
  }
}

void create_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw InputError("cannot make the folder " + path.string() + ": " + error.message());
}

std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder,
                                              std::span<const std::string_view> extensions) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  std::set<fs::path> entered;
  for (std::set<fs::path> waiting = {folder}; !waiting.empty();) {
    const fs::path current = waiting.extract(waiting.begin()).value();
    std::error_code error;
    if (!entered.insert(fs::canonical(current, error)).second) continue;
    fs::directory_iterator entry(current, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
      std::error_code ignored;
      if (entry->path().filename().string().starts_with('.') || entry->is_other(ignored)) continue;
      if (entry->is_directory(ignored)) {
        waiting.insert(entry->path());
      } else if (std::ranges::count(extensions, lower_case(entry->path().extension().string()))) {
        files.push_back(entry->path());
      }
    }
    if (error) {
      throw InputError(
          fmt::format("cannot read the folder {}: {}", current.string(), error.message()));
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace clhunt::testcase
