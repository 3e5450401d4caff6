#include "runner/coverage/breakpoints/loaded_library.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace clhunt::runner::coverage {
namespace {

constexpr uint32_t kBytesAtOnce = 1 << 16;

[[noreturn]] void fail_to_change_code() {
  throw std::system_error(errno, std::generic_category(), "cannot change the driver's code");
}

}  // namespace

LoadedLibrary::LoadedLibrary(const std::string& path, uint64_t bias, BlockList list,
                             const std::filesystem::path& map)
    : bias_(bias), list_(std::move(list)), hits_(map, path, list_) {}

void LoadedLibrary::set_breakpoints(int process) {
  const process::Descriptor memory(
      ::open(("/proc/" + std::to_string(process) + "/mem").c_str(), O_RDWR | O_CLOEXEC));
  if (!memory.is_open()) fail_to_change_code();
  const std::vector<uint32_t>& blocks = list_.starts.blocks;
  first_bytes_.resize(blocks.size());
  std::vector<uint8_t> code(kBytesAtOnce);
  for (size_t block = 0; block < blocks.size();) {
    const uint32_t start = blocks[block];
    const auto place = static_cast<off_t>(bias_ + start);
    // It may stop short at a gap between two segments.
    const ssize_t read = ::pread(memory.get(), code.data(), code.size(), place);
    if (read <= 0) fail_to_change_code();
    ssize_t changed = 0;
    for (; block < blocks.size() && blocks[block] - start < read; ++block) {
      const uint32_t at = blocks[block] - start;
      first_bytes_[block] = code[at];
      if (hits_.has(block)) continue;
      code[at] = kBreakpoint;
      changed = at + 1;
    }
    if (::pwrite(memory.get(), code.data(), changed, place) != changed) fail_to_change_code();
  }
}

std::optional<LoadedLibrary::Hit> LoadedLibrary::hit(uint64_t address) {
  if (address < first_block() || address > last_block()) return std::nullopt;
  const std::vector<uint32_t>& blocks = list_.starts.blocks;
  const auto found = std::ranges::lower_bound(blocks, address - bias_);
  if (*found != address - bias_) return std::nullopt;
  const auto block = static_cast<size_t>(found - blocks.begin());
  return Hit{first_bytes_[block], hits_.record(block, list_.starts)};
}

}  // namespace clhunt::runner::coverage
