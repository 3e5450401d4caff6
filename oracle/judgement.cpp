#include "oracle/judgement.hpp"

#include "corpus/enum_names.hpp"

namespace clhunt::oracle {

std::string_view name_of(Verdict verdict) {
  constexpr EnumNames<Verdict, 3> kNames = {{"defined", "undefined", "unknown"}};
  return kNames.name(verdict);
}

std::string_view name_of(Problem problem) {
  constexpr EnumNames<Problem, 22> kNames = {{"none",
                                              "does-not-build",
                                              "bad-launch",
                                              "out-of-bounds",
                                              "misaligned",
                                              "invalid-pointer",
                                              "read-only-write",
                                              "aliasing",
                                              "uninitialised",
                                              "signed-overflow",
                                              "unspecified-value",
                                              "bad-builtin-call",
                                              "unsequenced",
                                              "missing-return",
                                              "recursion",
                                              "data-race",
                                              "divergent-barrier",
                                              "unsupported",
                                              "imprecise",
                                              "step-limit",
                                              "memory-limit",
                                              "frontend-failed"}};
  return kNames.name(problem);
}

}  // namespace clhunt::oracle
