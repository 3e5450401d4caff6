#include "diagnosis/experiments/guilty_pass.hpp"

#include <algorithm>
#include <cctype>

#include "diagnosis/experiments/evidence.hpp"
#include "diagnosis/reproduce.hpp"
#include "diagnosis/tuning.hpp"
#include "runner/onlooker.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {
namespace {

constexpr size_t kAllPasses = 1'000'000'000;

// From LLVM's lines "BISECT: running pass (12) sroa on k", as long as they count up from 1. A
// pass that is disabled has a number too.
void add_passes(std::string_view printed, std::vector<std::string>& passes) {
  while (!printed.empty()) {
    std::string_view line = testcase::take_line(printed);
    const std::string mark = "running pass (" + std::to_string(passes.size() + 1) + ") ";
    const size_t at = line.find(mark);
    if (!line.starts_with("BISECT: ") || at == std::string_view::npos) continue;
    line.remove_prefix(at + mark.size());
    passes.emplace_back(line.substr(0, line.find(" on ")));
  }
}

// LLVM lists some passes by a description, which it does not accept as a name.
bool is_name_of_a_pass(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  });
}

struct Bisector {
  Lab& lab;
  const Subject& subject;
  const runner::Result& failure;
  const Bisection& recipe;
  double rate;

  // Each run has a new worker, because a driver goes on counting passes from build to build.
  bool fails_after(size_t passes, const runner::Onlooker* onlooker = nullptr) const {
    std::vector<std::string> switches = subject.switches;
    switches.push_back(recipe.limited_to(passes));
    runner::Limits limits = lab.limits();
    limits.onlooker = onlooker;
    runner::Runner runner(with_switches(lab.target(), switches), limits);
    const Trial trial{.most_runs = runs_to_see(rate, kMissedInAReduction, kMostRunsForARate),
                      .only_build = failure.phase == Phase::Build,
                      .short_limit = limit_of_an_experiment(failure, limits.timeout),
                      .counts = [&](const runner::Result& result) {
                        return shows_same_symptom(result, failure);
                      }};
    return reproduce(runner, subject.test, trial).failures > 0;
  }

  // The failure shows with all of `passes`. Suspects only choose where to look first: the answer
  // is always a pass with which it shows, and just before which it does not.
  std::optional<std::string> search(const std::vector<std::string>& passes) const {
    const auto is_suspect = [&](size_t number) {
      return std::ranges::count(recipe.suspects, passes[number - 1]) > 0 ||
             (number == passes.size() && !runner::is_miscompile(failure));
    };
    std::optional<size_t> good;
    size_t bad = passes.size();
    while (bad > 0 && good != bad - 1) {
      size_t next = good.value_or(0) + 1;
      while (next < bad && !is_suspect(next)) ++next;
      if (is_suspect(bad)) {
        next = bad - 1;
      } else if (next == bad) {
        next = good ? (*good + bad) / 2 : 0;
      }
      if (fails_after(next)) {
        bad = next;
      } else {
        good = next;
      }
    }
    return bad == 0 ? std::nullopt : std::optional(passes[bad - 1]);
  }
};

}  // namespace

std::optional<std::string> bisect_passes(Lab& lab, const Bisection& recipe, const Subject& subject,
                                         const runner::Result& failure, double rate) {
  const Bisector bisector{lab, subject, failure, recipe, rate};
  std::vector<std::string> passes;
  const runner::Onlooker lister{
      [&](const runner::Step& step) { add_passes(step.printed, passes); }};
  if (!bisector.fails_after(kAllPasses, &lister)) return std::nullopt;
  std::optional<std::string> pass = bisector.search(passes);
  if (pass && !is_name_of_a_pass(*pass)) pass.reset();
  return pass;
}

}  // namespace clhunt::diagnosis
