// The rewrites that one case allows.
#pragma once

#include "reducer/rewrites/rewrite.hpp"
#include "testcase/capabilities.hpp"

namespace clhunt::reducer {

enum class Purpose : uint8_t {
  Patch,       // must keep the meaning for every input and every -D
  Experiment,  // only for this build and launch; kinds that say little about a bug are left out
};

class Catalogue {
 public:
  // Both must outlive it.
  Catalogue(const ParsedCase& parsed, const Capabilities& device, Purpose purpose);

  // Of one kind, or of all, in the order of their breadth. Each keeps the meaning by its own
  // precondition. A few do not build.
  Rewrites places(std::string_view kind = {}) const;

  // Their edits, with the helpers and the #error lines that they need. They must not overlap.
  Edits edits_of(std::span<const Rewrite> places) const;

 private:
  std::optional<uint32_t> preamble_for(uint32_t offset) const;
  bool can_be_made(const Rewrite& rewrite) const;

  const ParsedCase& parsed_;
  const Capabilities& device_;
  Purpose purpose_;
  Macros macros_;
  std::vector<Range> items_;
};

// Whether the kind looks at the values that the oracle saw.
bool reads_values(std::string_view kind);

}  // namespace clhunt::reducer
