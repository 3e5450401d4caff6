// What is known of one failure, and the one function that says whether two are the same bug.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "diagnosis/experiments/experiment.hpp"
#include "runner/result.hpp"
#include "testcase/enum_names.hpp"

namespace clhunt::diagnosis {

enum class Severity : uint8_t {
  Serious,
  Minor,  // the specification forbids it, but the conformance suite would accept it
};
inline constexpr EnumNames<Severity, 2> kSeverityNames{{"serious", "minor"}};

struct Evidence {
  runner::Result result;
  Severity severity = Severity::Serious;
  std::string fingerprint;  // of the case
  std::string call;         // if the case is no more than one call: "FUNCTION on TYPE" or the like
  Answers answers;
  bool is_complete = false;         // every experiment that applies has been asked
  std::optional<std::string> pass;  // of the compiler; disabling it alone cures the failure

  std::optional<Answer> answer_to(const Experiment& experiment) const;
  // The names of the experiments that cure it.
  std::vector<std::string> cures() const;
  // The cure that is least likely to cure another bug too. Null if there is none.
  const Experiment* narrowest_cure() const;
};

// A miscompiled kernel may miscount, stray, crash or spin as chance has it, so those are one
// symptom.
bool shows_same_symptom(const runner::Result& a, const runner::Result& b);

// Whether the two are one bug without any experiment: one case, or one telling signature.
bool is_evidently_same(const Evidence& a, const Evidence& b);

enum class Likeness : uint8_t {
  Same,
  Different,
  Unproven,  // nothing tells them apart, but no cure or single call shows that they are one
};

// `other` is the bug of `known` if it answers every switch as `known` does, and the rewrites too
// as far as the narrowest one that cures `known`; and if a cure of `known` mends it, or both are
// the same single call. Gives the experiment that `other` must answer next, while one is missing.
std::variant<Likeness, Experiment> compare(const Evidence& known, const Evidence& other);

// The same by the answers at hand. While some are missing, only the same single call is enough.
Likeness likeness_so_far(const Evidence& known, const Evidence& other);

inline bool is_same_bug(const Evidence& known, const Evidence& other) {
  return likeness_so_far(known, other) == Likeness::Same;
}

}  // namespace clhunt::diagnosis
