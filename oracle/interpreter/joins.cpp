#include "oracle/interpreter/joins.hpp"

#include "oracle/interpreter/handlers.hpp"

namespace clhunt::oracle::interpreter {
namespace {

constexpr uint32_t kNotReached = UINT32_MAX;

// Within its function. The two are equal unless it branches.
std::array<uint32_t, 2> successors_of(const std::vector<Instruction>& code, uint32_t index) {
  const Instruction& in = code[index];
  const auto end = static_cast<uint32_t>(code.size());
  if (in.run == op::leave || in.run == op::stop) return {end, end};
  const uint32_t target = index + in.jump;
  if (in.run == op::jump) return {target, target};
  return {index + 1, in.jump == 0 || in.run == op::call ? index + 1 : target};
}

// Breadth first from the end, so that each instruction comes after all that post-dominate it.
std::vector<uint32_t> backwards_from_end(const std::vector<Instruction>& code) {
  std::vector<std::vector<uint32_t>> predecessors(code.size() + 1);
  for (uint32_t index = 0; index < code.size(); ++index) {
    for (const uint32_t next : successors_of(code, index)) predecessors[next].push_back(index);
  }
  std::vector<uint32_t> order = {static_cast<uint32_t>(code.size())};
  std::vector<bool> seen(code.size() + 1);
  for (size_t done = 0; done < order.size(); ++done) {
    for (const uint32_t index : predecessors[order[done]]) {
      if (!seen[index]) order.push_back(index);
      seen[index] = true;
    }
  }
  return order;
}

}  // namespace

// The iterative algorithm of Cooper, Harvey and Kennedy.
std::vector<uint32_t> find_joins(const std::vector<Instruction>& code) {
  const auto end = static_cast<uint32_t>(code.size());
  const std::vector<uint32_t> order = backwards_from_end(code);
  std::vector<uint32_t> place(end + 1);
  for (uint32_t i = 0; i < order.size(); ++i) place[order[i]] = i;
  std::vector<uint32_t> joins(end + 1, kNotReached);
  joins[end] = end;
  for (bool changed = true; changed;) {
    changed = false;
    for (const uint32_t index : std::span(order).subspan(1)) {
      auto [a, b] = successors_of(code, index);
      if (joins[a] == kNotReached) a = b;
      if (joins[b] == kNotReached) b = a;
      while (a != b) {
        uint32_t& further = place[a] > place[b] ? a : b;
        further = joins[further];
      }
      changed = changed || joins[index] != a;
      joins[index] = a;
    }
  }
  std::ranges::replace(joins, kNotReached, end);
  return joins;
}

}  // namespace clhunt::oracle::interpreter
