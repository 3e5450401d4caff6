#include "oracle/interpreter/access_log.hpp"

#include <algorithm>
#include <bit>

namespace clhunt::oracle::interpreter {

namespace {

// Calls `visit(page, begin, end)` for each page's part of the bytes, until it gives true.
template <typename Visit>
bool any_page(size_t offset, size_t size, const Visit& visit) {
  for (size_t at = offset; at < offset + size; at += kPageBytes - at % kPageBytes) {
    const size_t begin = at % kPageBytes;
    if (visit(at / kPageBytes, begin, std::min(kPageBytes, begin + offset + size - at)))
      return true;
  }
  return false;
}

}  // namespace

void AccessLog::reset(size_t object_size) {
  object_size_ = object_size;
  cell_count_ = 0;
  for (const std::unique_ptr<Page>& page : pages_) {
    if (page == nullptr) continue;
    for (History& history : *page) history.cells.clear();
  }
}

std::optional<Conflict> AccessLog::find_conflict(AccessKind kind, size_t offset, size_t size,
                                                 const Moment& now) const {
  std::optional<Conflict> found;
  any_page(offset, size, [&](size_t page, size_t begin, size_t end) {
    if (page >= pages_.size() || pages_[page] == nullptr) return false;
    for (size_t index = 0; index < pages_[page]->size(); ++index) {
      const History& history = (*pages_[page])[index];
      const auto other = static_cast<AccessKind>(index);
      if (history.cells.empty() || (!is_write(kind) && !is_write(other)) ||
          (is_atomic(kind) && is_atomic(other))) {
        continue;
      }
      for (size_t cell = begin >> history.grain; cell << history.grain < end; ++cell) {
        if (!is_concurrent(history.cells[cell], now)) continue;
        found = Conflict{other, history.cells[cell]};
        if (!found->access.is_uncertain) return true;
      }
    }
    return false;
  });
  return found;
}

void AccessLog::record(AccessKind kind, size_t offset, size_t size, const Moment& now) {
  any_page(offset, size, [&](size_t page, size_t begin, size_t end) {
    if (page >= pages_.size()) pages_.resize(page + 1);
    if (pages_[page] == nullptr) pages_[page] = std::make_unique<Page>();
    History& history = (*pages_[page])[static_cast<size_t>(kind)];
    const int grain = std::min(history.grain, std::countr_zero(begin | end));
    if (history.cells.empty() || grain < history.grain) refine(history, grain);
    for (size_t cell = begin >> grain; cell << grain < end; ++cell) merge(history.cells[cell], now);
    return false;
  });
}

bool AccessLog::was_written(size_t offset, size_t size) const {
  // To a group that starts after all the others, every write is concurrent.
  return find_conflict(AccessKind::Read, offset, size, {{UINT32_MAX}, UINT32_MAX}).has_value();
}

void AccessLog::refine(History& history, int grain) {
  std::vector<Access> cells((std::min(object_size_, kPageBytes) >> grain) + 1);
  if (!history.cells.empty()) {
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      cells[cell] = history.cells[cell >> (history.grain - grain)];
    }
  }
  cell_count_ += cells.size() - history.cells.size();
  history = {std::move(cells), grain};
}

}  // namespace clhunt::oracle::interpreter
