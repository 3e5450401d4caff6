#include "runner/coverage/breakpoints/block_cache.hpp"

#include <unistd.h>

#include <map>
#include <string>

#include "process/wire.hpp"
#include "runner/coverage/breakpoints/checksum.hpp"
#include "runner/coverage/breakpoints/whole_file.hpp"

namespace clhunt::runner::coverage {
namespace {

namespace fs = std::filesystem;

// Raise the number when sweep() gives other blocks than it did.
constexpr std::string_view kListSuffix = ".blocks1";
constexpr uintmax_t kMostCachedBytes = uintmax_t{256} << 20;

// A file holds the id, which is the checksum of the rest, and then the starts.
std::optional<BlockList> load_list(const fs::path& file, uint64_t code_hash) {
  const std::string bytes = contents_or_nothing(file);
  if (bytes.size() < sizeof(uint64_t)) return std::nullopt;
  const std::string_view body = std::string_view(bytes).substr(sizeof(uint64_t));
  const uint64_t id = checksum(body, code_hash);
  if (!bytes.starts_with(process::encode(id))) return std::nullopt;
  std::optional<Starts> starts = process::decode<Starts>(body);
  if (!starts) return std::nullopt;
  return BlockList{code_hash, id, std::move(*starts), true};
}

void store_list(const fs::path& file, uint64_t id, std::string_view body) {
  const fs::path draft = file.string() + '.' + std::to_string(::getpid());
  std::ofstream stream(draft, std::ios::binary);
  stream << process::encode(id) << body;
  stream.close();
  std::error_code ignored;
  if (stream) fs::rename(draft, file, ignored);
  fs::remove(draft, ignored);
}

void remove_oldest_lists(const fs::path& cache) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  std::error_code error;
  std::error_code vanished;
  for (fs::directory_iterator entry(cache, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().native().find(".blocks") != std::string::npos)
      newest_first.emplace(entry->last_write_time(vanished), entry->path());
  }
  uintmax_t total = 0;
  for (const auto& [time, file] : newest_first) {
    const uintmax_t size = fs::file_size(file, vanished);
    if (!vanished) total += size;
    if (total > kMostCachedBytes) fs::remove(file, vanished);
  }
}

}  // namespace

BlockList blocks_of(const ElfFile& library, const fs::path& cache) {
  const uint64_t code_hash = library.code_hash();
  const fs::path file = cache / std::to_string(code_hash).append(kListSuffix);
  if (std::optional<BlockList> cached = load_list(file, code_hash)) {
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
    return std::move(*cached);
  }
  BlockList list{.code_hash = code_hash, .starts = sweep(library.functions())};
  const std::string body = process::encode(list.starts);
  list.id = checksum(body, code_hash);
  store_list(file, list.id, body);
  remove_oldest_lists(cache);
  return list;
}

}  // namespace clhunt::runner::coverage
