#include "campaign/fuzz/case_source.hpp"

#include <fmt/core.h>

#include "corpus/folder.hpp"
#include "diagnosis/examine.hpp"
#include "reducer/rewrites/rewriter.hpp"
#include "runner/driver_messages.hpp"
#include "testcase/api/text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/load.hpp"

namespace clhunt::campaign {
namespace {

// Host-API seeds come in runs, since they need a worker of another kind.
constexpr uint64_t kSeedsInACycle = 128;
constexpr uint64_t kApiSeedsInACycle = 6;

std::vector<Case> defined_cases_in(const std::filesystem::path& folder) {
  syntax::Frontend frontend;
  std::vector<Case> cases;
  std::string last_problem = "it has no .cl file";
  for (const std::filesystem::path& file : corpus::list_case_files(folder)) {
    try {
      for (testcase::NamedCase& named : testcase::load_cases(file)) {
        if (api::is_api_case(named.test)) continue;
        named.test.earlier.clear();
        diagnosis::Prepared prepared =
            diagnosis::prepare(frontend, std::move(named.test), generic_capabilities());
        if (prepared.judgement.verdict != oracle::Verdict::Defined)
          throw InputError(named.name + ": " + diagnosis::describe(prepared.judgement));
        cases.push_back(std::move(prepared.test));
      }
    } catch (const InputError& error) {
      last_problem = error.what();
      fmt::print(stderr, "clhunt: not mutating {}\n",
                 runner::printable(last_problem, std::string::npos));
    }
  }
  if (cases.empty())
    throw InputError(folder.string() +
                     " holds no kernel that the oracle calls defined: " + last_problem);
  return cases;
}

}  // namespace

CaseSource::CaseSource(const Plan& plan)
    : request_(plan.kernels), api_(plan.api), some_api_(plan.some_api), shards_(plan.shard.count) {
  if (plan.mutate) originals_ = defined_cases_in(*plan.mutate);
}

std::optional<Candidate> CaseSource::make(uint64_t seed, const runner::Target& target,
                                          syntax::Frontend& frontend) const {
  const Capabilities& device = target.device.capabilities;
  const bool is_api_turn = some_api_ && !target.only_builds() &&
                           seed / shards_ % kSeedsInACycle >= kSeedsInACycle - kApiSeedsInACycle;
  if (api_ || is_api_turn) {
    const Case test =
        generator::generate_api_case(seed, api_.value_or(generator::ApiProfile::General), device);
    return Candidate{seed, test, "host-api", traits_of(test)};
  }
  if (!originals_.empty()) {
    std::optional<Case> mutant =
        reducer::mutate(frontend, originals_[seed % originals_.size()], seed, device);
    if (!mutant) return std::nullopt;
    return Candidate{seed, *mutant, "mutant", traits_of(*mutant)};
  }
  generator::Request request = request_;
  request.seed = seed;
  request.device = device;
  generator::Generated generated = generator::generate_kernel(request);
  Traits traits = traits_of(generated.test);
  for (const generator::Feature feature : generated.features)
    traits.insert("feature:" + std::string(name_of(feature)));
  return Candidate{seed, std::move(generated.test), std::string(name_of(generated.profile)),
                   std::move(traits)};
}

}  // namespace clhunt::campaign
