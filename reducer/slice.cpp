#include "reducer/slice.hpp"

#include "reducer/search/draft.hpp"
#include "reducer/source/liveness.hpp"

namespace clhunt::reducer {

namespace {

constexpr double kMostShareKept = 0.8;

std::optional<Draft> after(Validator& validator, const Draft& draft, const Changes& changes) {
  std::vector<const Change*> all;
  for (const Change& change : changes) all.push_back(&change);
  return validator.validate(apply_changes(draft, all), draft, /*keeps_meaning=*/false);
}

}  // namespace

std::optional<KernelRun> slice_for_output(syntax::Frontend& frontend, const KernelRun& test,
                                          std::string_view output, const Capabilities& device) {
  const Options options{.capabilities = device, .must_be_defined = true};
  Validator validator(frontend, options);
  Draft whole = validator.validate_input(first_candidate(test, true).test);
  whole.laid_out = true;
  const Expectation* expected = find_expectation(whole.test(), output);
  if (whole.standing != Standing::Defined || expected == nullptr) return {};

  std::optional<Draft> slice =
      after(validator, whole, {{.edits = other_outputs_edits(*whole.parsed, output)}});
  if (slice) slice = after(validator, *slice, drop_parameters(*slice->parsed));
  if (!slice || static_cast<double>(slice->size()) > kMostShareKept * whole.size()) return {};
  const Expectation* kept = find_expectation(slice->test(), output);
  if (kept == nullptr || *kept != *expected) return {};
  return slice->test();
}

}  // namespace clhunt::reducer
