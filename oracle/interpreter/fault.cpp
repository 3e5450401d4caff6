#include "oracle/interpreter/fault.hpp"

#include <algorithm>

namespace clhunt::oracle::interpreter {
namespace {

// Lower is graver: what harms other memory or hangs, then what changes values, then what only may.
int rank_of(const Fault& fault) {
  using enum Problem;
  constexpr std::array kOrder = {OutOfBounds,   InvalidPointer, ReadOnlyWrite,   DivergentBarrier,
                                 DataRace,      Uninitialised,  BadBuiltinCall,  MissingReturn,
                                 BrokenPromise, Misaligned,     UnspecifiedValue};
  const auto rank = static_cast<int>(std::ranges::find(kOrder, fault.problem) - kOrder.begin());
  return fault.looks_harmless ? static_cast<int>(kOrder.size()) + 1 : rank;
}

}  // namespace

FaultLog::Entry* FaultLog::find(Problem problem, int line, int other_line) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.fault.problem == problem &&
           std::minmax(entry.fault.line, entry.fault.other_line) == std::minmax(line, other_line);
  });
  return found == entries_.end() ? nullptr : &*found;
}

bool FaultLog::repeats(Problem problem, int line, int other_line, bool looks_harmless) {
  Entry* entry = find(problem, line, other_line);
  if (entry == nullptr || (entry->fault.looks_harmless && !looks_harmless)) return false;
  ++entry->count;
  return true;
}

void FaultLog::add(const Fault& fault) {
  if (repeats(fault.problem, fault.line, fault.other_line, fault.looks_harmless)) return;
  if (Entry* milder = find(fault.problem, fault.line, fault.other_line)) {
    *milder = {fault, milder->count + 1};
  } else {
    entries_.push_back({fault});
  }
}

std::vector<Flaw> FaultLog::flaws(const syntax::Tree& tree) const {
  std::vector<Entry> sorted = entries_;
  std::ranges::stable_sort(sorted, {}, [](const Entry& entry) { return rank_of(entry.fault); });
  std::vector<Flaw> flaws;
  for (const Entry& entry : sorted)
    flaws.emplace_back(flaw_of(entry.fault, tree)).count = entry.count;
  return flaws;
}

Flaw flaw_of(const Fault& fault, const syntax::Tree& tree) {
  return {.problem = fault.problem,
          .reason = fault.what(),
          .line = fault.line,
          .file = fault.file < tree.files.size() ? tree.files[fault.file] : "",
          .work_item = fault.work_item,
          .statement = fault.statement,
          .other_line = fault.other_line,
          .both_write = fault.both_write,
          .is_in_group = fault.is_in_group,
          .overrun_argument = fault.overrun_argument};
}

}  // namespace clhunt::oracle::interpreter
