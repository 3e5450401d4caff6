#include "oracle/interpreter/access_log.hpp"

#include <algorithm>
#include <bit>

namespace clhunt::oracle::interpreter {

void AccessLog::reset(size_t object_size) {
  object_size_ = object_size;
  for (History& history : histories_) history.cells.clear();
}

std::optional<Conflict> AccessLog::find_conflict(AccessKind kind, size_t offset, size_t size,
                                                 const Moment& now) const {
  for (size_t index = 0; index < histories_.size(); ++index) {
    const History& history = histories_[index];
    const auto other = static_cast<AccessKind>(index);
    if (history.cells.empty() || (!is_write(kind) && !is_write(other)) ||
        (is_atomic(kind) && is_atomic(other))) {
      continue;
    }
    for (size_t cell = offset >> history.grain; cell << history.grain < offset + size; ++cell) {
      if (is_concurrent(history.cells[cell], now)) return Conflict{other, history.cells[cell]};
    }
  }
  return std::nullopt;
}

void AccessLog::record(AccessKind kind, size_t offset, size_t size, const Moment& now) {
  History& history = histories_[static_cast<size_t>(kind)];
  const int grain = std::min(history.grain, std::countr_zero(offset | size));
  if (history.cells.empty() || grain < history.grain) refine(history, grain);
  for (size_t cell = offset >> grain; cell << grain < offset + size; ++cell) {
    merge(history.cells[cell], now);
  }
}

void AccessLog::refine(History& history, int grain) const {
  std::vector<Access> cells((object_size_ >> grain) + 1);
  if (!history.cells.empty()) {
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      cells[cell] = history.cells[cell >> (history.grain - grain)];
    }
  }
  history = {std::move(cells), grain};
}

}  // namespace clhunt::oracle::interpreter
