#include "testcase/outcome.hpp"

#include "testcase/enum_names.hpp"

namespace clhunt {
namespace {

constexpr EnumNames<Outcome, 12> kOutcomeNames{
    {"pass", "crash", "hang", "wrong-result", "build-error", "api-error", "memory-error",
     "out-of-memory", "unsupported", "invalid", "unchecked", "differs"}};
constexpr EnumNames<Phase, 5> kPhaseNames{{"init", "build", "launch", "read", "release"}};

}  // namespace

std::string_view name_of(Outcome outcome) { return kOutcomeNames.name(outcome); }
std::string_view name_of(Phase phase) { return kPhaseNames.name(phase); }
std::optional<Outcome> parse_outcome(std::string_view name) { return kOutcomeNames.parse(name); }
std::optional<Phase> parse_phase(std::string_view name) { return kPhaseNames.parse(name); }

}  // namespace clhunt
