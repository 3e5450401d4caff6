#pragma once

#include <stdexcept>
#include <string>

#include "oracle/judgement.hpp"

namespace clhunt::oracle::interpreter {

// Ends a run. Whoever meets the problem says what it is, and the scheduler adds where.
class Fault : public std::runtime_error {
 public:
  Fault(Problem kind, const std::string& reason, int at_line = 0)
      : std::runtime_error(reason), problem(kind), line(at_line) {}

  Problem problem;
  int line;
  uint32_t file = 0;
  std::optional<std::array<size_t, 3>> work_item;
  std::optional<Shortfall> shortfall;
};

}  // namespace clhunt::oracle::interpreter
