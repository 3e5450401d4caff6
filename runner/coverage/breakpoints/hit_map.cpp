#include "runner/coverage/breakpoints/hit_map.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <climits>
#include <cstring>

#include "runner/coverage/breakpoints/whole_file.hpp"

namespace clhunt::runner::coverage {
namespace {

constexpr std::string_view kHitsExtension = ".hits";
constexpr size_t kBitsInWord = 32;

// Words follow it: a bit for each block, and then a word for each function.
struct HitHeader {
  uint64_t code_hash;
  uint64_t id;
  uint32_t blocks;
  uint32_t functions;
  std::array<char, PATH_MAX> path;
};

std::filesystem::path hits_path(const std::filesystem::path& map, uint64_t id) {
  return map / std::to_string(id).append(kHitsExtension);
}

size_t words_for(size_t blocks) { return (blocks + kBitsInWord - 1) / kBitsInWord; }

size_t hit_file_size(size_t blocks, size_t functions) {
  return sizeof(HitHeader) + (words_for(blocks) + functions) * sizeof(uint32_t);
}

// Nothing for a file that is still being made.
std::optional<LibraryReach> parse_hits(std::string_view bytes) {
  HitHeader header{};
  if (bytes.size() <= sizeof header) return std::nullopt;
  std::memcpy(&header, bytes.data(), sizeof header);
  if (bytes.size() != hit_file_size(header.blocks, header.functions)) return std::nullopt;
  header.path.back() = '\0';
  LibraryReach reach{header.path.data(), header.code_hash, header.id, header.blocks,
                     header.functions};
  std::vector<uint32_t> words((bytes.size() - sizeof header) / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data() + sizeof header, words.size() * sizeof(uint32_t));
  const size_t block_words = words_for(header.blocks);
  for (size_t index = 0; index < block_words; ++index) {
    for (uint32_t bits = words[index]; bits != 0; bits &= bits - 1)
      reach.blocks.push_back(static_cast<uint32_t>(index * kBitsInWord + std::countr_zero(bits)));
  }
  for (const uint32_t address : std::span(words).subspan(block_words)) {
    if (address != 0) reach.functions.push_back(address);
  }
  return reach;
}

}  // namespace

HitFile::HitFile(const std::filesystem::path& map, const std::string& library,
                 const BlockList& list)
    : file_(hits_path(map, list.id),
            hit_file_size(list.starts.blocks.size(), list.starts.functions.size())),
      block_bits_(file_.at<uint32_t>(sizeof(HitHeader))),
      function_addresses_(block_bits_ + words_for(list.starts.blocks.size())) {
  HitHeader header{list.code_hash, list.id, static_cast<uint32_t>(list.starts.blocks.size()),
                   static_cast<uint32_t>(list.starts.functions.size())};
  library.copy(header.path.data(), header.path.size() - 1);
  *file_.at<HitHeader>(0) = header;
}

bool HitFile::has(size_t block) const {
  const std::atomic_ref word(block_bits_[block / kBitsInWord]);
  return (word.load(std::memory_order_relaxed) >> block % kBitsInWord & 1) != 0;
}

bool HitFile::record(size_t block, const Starts& starts) {
  const auto function = std::ranges::upper_bound(starts.functions, starts.blocks[block]) - 1;
  function_addresses_[function - starts.functions.begin()] = *function;
  const uint32_t bit = uint32_t{1} << block % kBitsInWord;
  return (std::atomic_ref(block_bits_[block / kBitsInWord]).fetch_or(bit) & bit) == 0;
}

std::vector<LibraryReach> read_hit_map(const std::filesystem::path& map) {
  std::vector<LibraryReach> libraries;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(map, missing)) {
    if (entry.path().extension() != kHitsExtension) continue;
    if (std::optional<LibraryReach> library = parse_hits(contents_or_nothing(entry.path())))
      libraries.push_back(std::move(*library));
  }
  std::ranges::sort(libraries, {}, &LibraryReach::path);
  return libraries;
}

uint64_t count_blocks(const std::filesystem::path& map) {
  const std::vector<LibraryReach> libraries = read_hit_map(map);
  std::error_code gone;
  const auto last_use = [&](const LibraryReach& library) {
    return std::pair(std::filesystem::last_write_time(hits_path(map, library.id), gone),
                     library.id);
  };
  uint64_t blocks = 0;
  for (const LibraryReach& library : libraries) {
    const auto replaces = [&](const LibraryReach& other) {
      return other.path == library.path && last_use(other) > last_use(library);
    };
    if (std::ranges::any_of(libraries, replaces)) {
      std::filesystem::remove(hits_path(map, library.id), gone);
    } else {
      blocks += library.blocks.size();
    }
  }
  return blocks;
}

void add_hit_map(const std::filesystem::path& from, const std::filesystem::path& to) {
  for (const LibraryReach& library : read_hit_map(from)) {
    const std::string hits = contents_or_nothing(hits_path(from, library.id));
    if (hits.size() < sizeof(HitHeader)) continue;
    std::filesystem::create_directories(to);
    const SharedFile sum(hits_path(to, library.id), hits.size());
    char* const bytes = sum.at<char>(0);
    hits.copy(bytes, sizeof(HitHeader));
    // A function's word is its address or zero, so it joins as the bits do.
    for (size_t at = sizeof(HitHeader); at < hits.size(); ++at)
      bytes[at] = static_cast<char>(bytes[at] | hits[at]);
  }
}

}  // namespace clhunt::runner::coverage
