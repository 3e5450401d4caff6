// A pass lists changes that would make a case simpler. It runs nothing and need not be right: the
// search drops what Clang or the oracle refuse. docs/adding-a-pass.md walks through one.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reducer/source/edit.hpp"
#include "reducer/source/parsed_case.hpp"

namespace clhunt::reducer {

// A change is worth the tokens that it saves, plus its bonus. One that is worth nothing is never
// tried. Commas that an edit leaves dangling in a list are removed, and so are the arguments of
// kernel parameters that are gone.
struct Change {
  Edits edits;  // the first is the heart of the change
  // For what is simpler without being shorter. A pass must not earn it for ever.
  double bonus = 0;
  double risk = 1;     // scales the risk of its pass
  bool moves = false;  // it copies code, and so would undo other edits of that code
  std::function<void(KernelRun&)> adjust;  // changes the header
  std::string subject;                     // changes with one subject exclude each other
  std::string variant;                     // tells apart those that replace the same text
};
using Changes = std::vector<Change>;

enum class Stage : uint8_t {
  Coarse,
  Fine,  // left out while a long case still yields to coarse changes
  Text,  // for what has no syntax tree
  Last,  // once nothing else helps
};

enum class Effect : uint8_t {
  Alters,        // the kernel may compute something else
  KeepsMeaning,  // its output stays the same
  Cosmetic,      // a compiler hardly sees the difference
};

struct Pass {
  std::string_view name;
  Changes (*list)(const ParsedCase&);
  Stage stage;
  Effect effect;
  // A first guess of how often a change loses the failure though it removes nothing that the
  // failure needs, as when a constant lets the compiler fold the rest. The search corrects it.
  double risk;
};

std::span<const Pass> all_passes();

// One of them, which slicing needs too.
Changes drop_parameters(const ParsedCase& parsed);

}  // namespace clhunt::reducer
