#include "testcase/data_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"

namespace clhunt::testcase {
namespace {

std::string hashed_name(std::string_view subfolder, std::span<const uint8_t> bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{}/{:016x}{:016x}.bin", subfolder, hash.high64, hash.low64);
}

std::string_view as_characters(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

bool holds_bytes(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code ignored;
  if (!is_regular_file(std::filesystem::symlink_status(path, ignored)) ||
      std::filesystem::file_size(path, ignored) != bytes.size()) {
    return false;
  }
  std::ifstream file(path, std::ios::binary);
  for (std::string block(size_t{1} << 18, '\0'); !bytes.empty();
       bytes.remove_prefix(block.size())) {
    block.resize(std::min(block.size(), bytes.size()));
    if (!file.read(block.data(), std::ssize(block)) || !bytes.starts_with(block)) return false;
  }
  return true;
}

}  // namespace

void save_case(const std::filesystem::path& path, const Case& test) {
  write_file(path, DataStore(path.parent_path(), test.privacy()).format(test), test.privacy());
}

std::string data_file_name(const Elements& data) {
  const auto plain = plain_bytes(data);
  return plain ? hashed_name(kDataFolder, *plain) : hashed_name(kDataFolder, to_bytes(data));
}

std::string DataStore::put(std::span<const uint8_t> bytes) {
  std::string name = hashed_name(subfolder_, bytes);
  if (std::error_code ignored; std::filesystem::is_symlink(folder_ / subfolder_, ignored)) {
    throw InputError((folder_ / subfolder_).string() +
                     " is a symbolic link, and a case's data must lie in the case's own folder");
  }
  if (holds_bytes(folder_ / name, as_characters(bytes))) return name;
  // Whatever else has this name is a damaged copy.
  const bool is_new = !is_taken(folder_ / name);
  create_folder(folder_ / subfolder_);
  write_file(folder_ / name, as_characters(bytes), privacy_);
  if (is_new) created_.push_back(name);
  return name;
}

std::string DataStore::put(const Elements& data) {
  const auto plain = plain_bytes(data);
  return plain ? put(*plain) : put(to_bytes(data));
}

std::string DataStore::format(const Case& test) {
  return format_case(test,
                     name_data_files(test, [this](const Elements& data) { return put(data); }));
}

}  // namespace clhunt::testcase
