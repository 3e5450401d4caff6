#pragma once

#include <stdexcept>
#include <string>

#include "oracle/judgement.hpp"
#include "syntax/tree.hpp"

namespace clhunt::oracle::interpreter {

// A problem that a run meets. Whoever meets the problem says what it is, and the scheduler adds
// where.
class Fault : public std::runtime_error {
 public:
  Fault(Problem kind, const std::string& reason, int at_line = 0)
      : std::runtime_error(reason), problem(kind), line(at_line) {}

  Problem problem;
  int line;
  uint32_t file = 0;
  std::optional<std::array<size_t, 3>> work_item;
  size_t statement = 0;  // these are as in Flaw
  int other_line = 0;
  bool both_write = false;
  bool is_in_group = false;
  std::optional<size_t> overrun_argument;
  bool looks_harmless = false;  // a race in which equal values are written
};

// The distinct faults of a run: one for each problem and place.
class FaultLog {
 public:
  // Counts it, if one like it is there already.
  bool repeats(Problem problem, int line, int other_line, bool looks_harmless);
  void add(const Fault& fault);
  bool empty() const { return entries_.empty(); }
  // The gravest first.
  std::vector<Flaw> flaws(const syntax::Tree& tree) const;

 private:
  struct Entry {
    Fault fault;
    uint64_t count = 1;
  };
  Entry* find(Problem problem, int line, int other_line);

  std::vector<Entry> entries_;
};

Flaw flaw_of(const Fault& fault, const syntax::Tree& tree);

}  // namespace clhunt::oracle::interpreter
