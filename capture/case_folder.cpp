#include "capture/case_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "capture/new_file.hpp"
#include "testcase/data_store.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::capture {
namespace {

using testcase::kDataFolder;

constexpr const char* kDraft = ".draft";
constexpr uint64_t kDiskBlock = 4096;

uint64_t on_disk(uint64_t bytes) { return (bytes + kDiskBlock - 1) / kDiskBlock * kDiskBlock; }

// False if it is there already.
bool make_private_folder(const std::filesystem::path& path) {
  if (::mkdir(path.c_str(), S_IRWXU) == 0) return true;
  if (errno == EEXIST && std::filesystem::is_directory(path)) return false;
  throw InputError(fmt::format("cannot make the folder {}: {}", path.string(),
                               std::generic_category().message(errno)));
}

// Whoever makes the data folder has the claim, also among captures that start at once.
std::filesystem::path claim_folder(std::filesystem::path out) {
  if (!out.has_filename()) out = out.parent_path();
  if (out.has_parent_path()) testcase::create_folder(out.parent_path());
  make_private_folder(out);
  if (std::filesystem::is_empty(out) && make_private_folder(out / kDataFolder)) return out;
  for (int number = 2;; ++number) {
    std::filesystem::path inner = out / fmt::format("capture-{}", number);
    if (!std::filesystem::exists(inner) && make_private_folder(inner)) {
      make_private_folder(inner / kDataFolder);
      return inner;
    }
  }
}

std::system_error write_error(int error, const std::filesystem::path& folder) {
  return {error, std::generic_category(), "cannot write in " + folder.string()};
}

}  // namespace

std::string data_file_name(protocol::Digest digest) {
  return fmt::format("{}/{:016x}{:016x}.bin", kDataFolder, digest.high, digest.low);
}

std::string module_file_name(protocol::Digest digest) {
  return std::filesystem::path(data_file_name(digest)).replace_extension(".spv");
}

CaseFolder::CaseFolder(const std::filesystem::path& out, uint64_t most_bytes)
    : path_(claim_folder(out)),
      folder_(::open(path_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)),
      most_bytes_(most_bytes) {}

CaseFolder::~CaseFolder() {
  kept_.clear();
  ::unlinkat(folder_.get(), std::string(kDataFolder).c_str(), AT_REMOVEDIR);  // if it is empty
}

bool CaseFolder::has_room_for(uint64_t bytes) const {
  return used_bytes_ + on_disk(bytes) <= most_bytes_;
}

CaseFolder::Held CaseFolder::hold(std::string name, uint64_t bytes,
                                  std::optional<protocol::Digest> digest) {
  used_bytes_ += on_disk(bytes);
  Held file(new File{std::move(name), on_disk(bytes)}, [this, digest](File* ending) {
    if (!ending->is_kept) ::unlinkat(folder_.get(), ending->name.c_str(), 0);
    if (digest) data_.erase(*digest);
    used_bytes_ -= ending->bytes;
    delete ending;
  });
  if (digest) data_[*digest] = file;
  return file;
}

void CaseFolder::write_case(Held& file, const std::string& name, std::string_view text) {
  int error = write_new_file(folder_.get(), kDraft, text);
  if (error == 0 && ::renameat(folder_.get(), kDraft, folder_.get(), name.c_str()) != 0)
    error = errno;
  if (error != 0) {
    ::unlinkat(folder_.get(), kDraft, 0);
    throw write_error(error, path_);
  }
  if (!file) file = hold(name, text.size(), std::nullopt);
  const uint64_t growth = on_disk(text.size()) - file->bytes;
  file->bytes += growth;
  used_bytes_ += growth;
  kept_bytes_ += file->is_kept ? growth : 0;
}

CaseFolder::Held CaseFolder::write_data(const protocol::Block& block, const Write& write) {
  Held file = hold(data_file_name(block.digest), block.size, block.digest);
  if (const int error = write(std::filesystem::absolute(path_) / file->name))
    throw write_error(error, path_);
  return file;
}

CaseFolder::Held CaseFolder::write_module(protocol::Digest digest, std::string_view bytes) {
  Held file = hold(module_file_name(digest), bytes.size(), std::nullopt);
  if (const int error = write_new_file(folder_.get(), file->name, bytes))
    throw write_error(error, path_);
  return file;
}

CaseFolder::Held CaseFolder::find_data(protocol::Digest digest) const {
  const auto found = data_.find(digest);
  return found != data_.end() ? found->second.lock() : nullptr;
}

bool CaseFolder::may_keep(std::span<const Held> files) const {
  uint64_t bytes = kept_bytes_;
  for (const Held& file : std::set(files.begin(), files.end()))
    bytes += file->is_kept ? 0 : file->bytes;
  return bytes <= most_bytes_ / 2;
}

void CaseFolder::keep(std::span<const Held> files) {
  for (const Held& file : files) {
    if (std::exchange(file->is_kept, true)) continue;
    kept_bytes_ += file->bytes;
    kept_.push_back(file);
  }
}

}  // namespace clhunt::capture
