#include "testcase/result_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include "process/descriptor.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::testcase {
namespace {

// Runs that write results side by side take turns. A lock that lasts is another program's.
process::Descriptor lock_folder_of(const std::filesystem::path& path) {
  process::Descriptor folder(
      ::open((path.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  constexpr int kMostWaits = 500;
  for (int waits = 0; waits < kMostWaits; ++waits) {
    if (::flock(folder.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
    ::usleep(10'000);
  }
  return folder;
}

std::filesystem::path first_free_name(const std::filesystem::path& stem,
                                      const std::string& extension) {
  for (int number = 1;; ++number) {
    std::filesystem::path name = fmt::format("{}.{}{}", stem.native(), number, extension);
    if (!is_taken(name)) return name;
  }
}

std::filesystem::path numbered_like(const std::filesystem::path& file) {
  return first_free_name(file.parent_path() / file.stem(), file.extension());
}

void move_result(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (error) {
    throw InputError(
        fmt::format("cannot keep {} as {}: {}", from.native(), to.native(), error.message()));
  }
}

std::optional<std::string> plain_file_contents(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!is_regular_file(std::filesystem::symlink_status(path, ignored))) return std::nullopt;
  return read_file(path);
}

}  // namespace

bool is_written_case(std::string_view contents) {
  return contents.starts_with("// @clhunt ") ||
         contents.find("\n// @clhunt ") != std::string_view::npos;
}

bool is_taken(const std::filesystem::path& path) {
  std::error_code ignored;
  return exists(std::filesystem::symlink_status(path, ignored));
}

bool holds_own_result(const std::filesystem::path& path, IsOwnResult is_own) {
  const std::optional<std::string> contents = plain_file_contents(path);
  return contents && is_own(*contents);
}

void refuse_foreign_file(const std::filesystem::path& path, IsOwnResult is_own) {
  if (is_taken(path) && !holds_own_result(path, is_own)) {
    throw InputError(path.native() +
                     " exists, and is not a result of clhunt's; move it, or give another --out");
  }
}

std::filesystem::path keep_together(const std::vector<std::filesystem::path>& files,
                                    const std::filesystem::path& name) {
  const process::Descriptor lock = lock_folder_of(name);
  std::filesystem::path folder = first_free_name(name, "");
  create_folder(folder);
  for (const std::filesystem::path& file : files) move_result(file, folder / file.filename());
  return folder;
}

ResultFile::ResultFile(std::filesystem::path path, IsOwnResult is_own)
    : chosen_(std::move(path)), path_(chosen_), is_own_(is_own) {
  refuse_foreign_file(path_, is_own_);
}

std::optional<std::filesystem::path> ResultFile::write(std::string_view contents, Privacy privacy) {
  const process::Descriptor lock = lock_folder_of(path_);
  std::optional<std::filesystem::path> kept;
  const std::optional<std::string> present = plain_file_contents(path_);
  if (is_taken(path_) && !(present && (present == written_ || present == contents))) {
    if (written_) {
      path_ = numbered_like(chosen_);
    } else {
      refuse_foreign_file(path_, is_own_);
      kept = numbered_like(chosen_);
      move_result(path_, *kept);
    }
  }
  write_file(path_, contents, privacy);
  written_ = contents;
  return kept;
}

}  // namespace clhunt::testcase
