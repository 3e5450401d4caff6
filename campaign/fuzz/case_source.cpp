#include "campaign/fuzz/case_source.hpp"

#include <fmt/core.h>

#include "campaign/model/tuning.hpp"
#include "corpus/folder.hpp"
#include "diagnosis/examine.hpp"
#include "reducer/rewrites/rewriter.hpp"
#include "runner/driver_messages.hpp"
#include "testcase/input_error.hpp"
#include "testcase/load.hpp"

namespace clhunt::campaign {
namespace {

std::vector<Case> defined_cases_in(const std::filesystem::path& folder) {
  syntax::Frontend frontend;
  std::vector<Case> cases;
  std::string last_problem = "it has no .cl file";
  for (const std::filesystem::path& file : corpus::list_case_files(folder)) {
    try {
      for (testcase::NamedCase& named : testcase::load_cases(file)) {
        if (!named.test.is_kernel()) continue;
        named.test.earlier.clear();
        named.test.recorded.clear();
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

CaseSource::CaseSource(const Plan& plan) : plan_(plan) {
  if (plan.mutate) originals_ = defined_cases_in(*plan.mutate);
}

std::optional<Candidate> CaseSource::make(uint64_t seed, const runner::Target& target,
                                          syntax::Frontend& frontend) const {
  const Capabilities& device = target.device.capabilities;
  const bool is_api_turn = plan_.some_api && !target.only_builds() &&
                           seed / plan_.shard.count % tuning::kSeedsInACycle >=
                               tuning::kSeedsInACycle - tuning::kApiSeedsInACycle;
  if (plan_.api || is_api_turn) {
    return Candidate{generator::generate_api_case(
                         seed, plan_.api.value_or(generator::ApiProfile::General), device),
                     "host-api"};
  }
  if (!originals_.empty()) {
    Case mutant = originals_[seed % originals_.size()];
    std::optional<KernelRun> run = reducer::mutate(frontend, mutant.run(), seed, device);
    if (!run) return std::nullopt;
    mutant.body = std::move(*run);
    return Candidate{std::move(mutant), "mutant"};
  }
  generator::Request request = plan_.kernels;
  request.seed = seed;
  request.device = device;
  generator::Generated generated = generator::generate_kernel(request);
  Traits traits;
  for (const generator::Feature feature : generated.features)
    traits.insert("feature:" + std::string(name_of(feature)));
  return Candidate{std::move(generated.test), std::string(name_of(generated.profile)),
                   std::move(traits)};
}

}  // namespace clhunt::campaign
