#include "runner/worker/api/host_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <random>

#include "runner/worker/api/verdict.hpp"

namespace clhunt::runner::worker {
namespace {

constexpr uint8_t kCanary = 0xc5;
constexpr size_t kQuarantined = 512;
constexpr size_t kChurnedBlocks = 8;
constexpr useconds_t kChurnPause = 100;

size_t page_size() { return static_cast<size_t>(::sysconf(_SC_PAGESIZE)); }
size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

bool is_intact(const uint8_t* begin, const uint8_t* end) {
  return begin == end || (*begin == kCanary && std::equal(begin + 1, end, begin));
}

[[noreturn]] void end_without_memory() {
  end_with({"the host is out of memory", 0, protocol::Blame::DeviceLimit, {}});
}

}  // namespace

Loan HostMemory::lend(size_t size, size_t alignment, bool guarded) {
  if (!guarded) {
    void* block = nullptr;
    if (::posix_memalign(&block, std::max(alignment, sizeof block), size) != 0)
      end_without_memory();
    return {{static_cast<uint8_t*>(block), size}, {}};
  }
  const size_t page = page_size();
  const size_t inner = round_up(size, page);
  auto* start = static_cast<uint8_t*>(
      ::mmap(nullptr, inner + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  if (start == MAP_FAILED || ::mprotect(start + page, inner, PROT_READ | PROT_WRITE) != 0)
    end_without_memory();
  std::memset(start + page, kCanary, inner);
  return {{start + page + inner - round_up(size, alignment), size}, {start, inner + 2 * page}};
}

void HostMemory::take_back(const Loan& loan) {
  if (loan.pages.empty()) return std::free(loan.bytes.data());
  const std::span<uint8_t> pages = loan.pages;
  if (!is_intact(pages.data() + page_size(), loan.bytes.data()) ||
      !is_intact(std::to_address(loan.bytes.end()), std::to_address(pages.end()) - page_size())) {
    end_with({"the driver wrote beside the host memory that it was lent",
              0,
              protocol::Blame::StrayWrite,
              {}});
  }
  ::mprotect(pages.data(), pages.size(), PROT_NONE);
  ::madvise(pages.data(), pages.size(), MADV_DONTNEED);
  const std::scoped_lock lock(mutex_);
  quarantine_.push_back(pages);
  if (quarantine_.size() <= kQuarantined) return;
  ::munmap(quarantine_.front().data(), quarantine_.front().size());
  quarantine_.pop_front();
}

void churn_heap(size_t size, uint64_t seed) {
  std::minstd_rand random(seed);
  std::vector<Bytes> blocks(kChurnedBlocks);
  // Every other block is small, to land among the driver's own objects.
  for (size_t index = 0; index < blocks.size(); ++index)
    blocks[index].assign(1 + random() % (index % 2 == 0 ? size + 1 : 512), kCanary);
  ::usleep(kChurnPause);
  for (const Bytes& block : blocks) {
    if (!is_intact(block.data(), block.data() + block.size())) {
      end_with({"the driver wrote to heap memory that it was never lent",
                0,
                protocol::Blame::StrayWrite,
                {}});
    }
  }
}

}  // namespace clhunt::runner::worker
