// Erases at once all that cannot reach the output, or that never ran.

#include <algorithm>

#include "reducer/passes/pass.hpp"
#include "reducer/source/liveness.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {

Changes drop_dead_code(const ParsedCase& parsed) {
  const Edits dead = dead_code_edits(parsed);
  Changes changes = {{.edits = dead, .variant = "all"}};
  // A front end can also fail on a function that is never called.
  const std::vector<Range> items = top_level_items(parsed);
  for (const Edit& edit : dead) {
    if (std::ranges::count(items, edit.range) > 0) changes.push_back({{edit}});
  }
  return changes;
}

Changes drop_idle_code(const ParsedCase& parsed) { return {{idle_code_edits(parsed)}}; }

}  // namespace clhunt::reducer
