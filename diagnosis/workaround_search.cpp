#include "diagnosis/workaround_search.hpp"

#include <algorithm>
#include <future>
#include <map>

#include "diagnosis/interestingness.hpp"
#include "diagnosis/tuning.hpp"
#include "diagnosis/workaround_attempt.hpp"
#include "reducer/reducer.hpp"

namespace clhunt::diagnosis {
namespace {

using reducer::Rewrites;
using FamilyNames = std::vector<std::string>;

FamilyNames family_names(const Stage& stage) {
  FamilyNames names;
  for (const Rewrites& places : stage.families()) names.push_back(places.front().family);
  return names;
}

// One family, or one after another.
struct Recipe {
  std::string first;
  std::string second;
};

class CureSearch {
 public:
  CureSearch(const UserFile& file, const Case& test, const runner::Target& target,
             const runner::Result& failure, const MinimiseOptions& options, Workarounds& result)
      : file_(file),
        target_(target),
        failure_(failure),
        // Loosely, so that each run goes on past the build, where another bug may wait.
        options_{.jobs = options.jobs, .limits = options.limits, .matching = Matching::Loose},
        result_(result),
        device_(capabilities_for(target, failure)),
        driver_(target, failure, options_),
        input_(frontend_, test, device_, &file) {}
  ~CureSearch() { result_.driver_runs += driver_.runs(); }
  CureSearch(const CureSearch&) = delete;
  CureSearch& operator=(const CureSearch&) = delete;

  void run() {
    result_.outputs_compared = input_.is_defined();
    passes_ = passes_for_a_cure(driver_, input_.test());
    for (const reducer::Rewrite& change : input_.host_changes())
      keep_if_cured(input_.with({change}));

    std::unique_ptr<Stage> reduced = guide_for(input_, failure_);
    const auto guide = [&]() -> Stage& { return reduced ? *reduced : input_; };
    bool is_guide_cured = reduced && try_cures_of(*reduced);
    try_families(family_names(guide()));
    // A guide that nothing cures may hold two bugs. Reduced to the end, it holds one.
    const size_t families = guide().families().size();
    if (source_cures_ == 0 && !is_guide_cured && families * (families + 1) / 2 > kMostPairs) {
      if (std::unique_ptr<Stage> smallest = reduced_to(0, guide(), failure_)) {
        reduced = std::move(smallest);
        is_guide_cured = try_cures_of(*reduced);
      }
    }
    if (source_cures_ == 0) try_single_places(family_names(guide()));
    if (source_cures_ == 0 && !is_guide_cured) try_pairs(guide());
    if (source_cures_ == 0) try_families(family_names(input_));
  }

 private:
  // In a warm worker.
  runner::Result screen(const Case& test) {
    const uint64_t runs = std::max<uint64_t>(passes_ / kSurerForACure, 1);
    return driver_.ask(test, {Worker::Same, failure_.outcome == Outcome::Hang, runs}).result;
  }

  // Screens what `make` gives for each index below `count`, side by side, and hands on those that
  // pass. That ends once `on_pass` says that it has enough.
  void screen_all(size_t count, const std::function<std::optional<Attempt>(size_t)>& make,
                  const std::function<bool(size_t, const Attempt&)>& on_pass) {
    bool has_enough = false;
    for (size_t next = 0; next < count && !has_enough;) {
      std::map<size_t, Attempt> batch;
      for (; next < count && std::ssize(batch) < std::max(options_.jobs, 1); ++next) {
        if (options_.limits.should_stop()) throw runner::Interrupted();
        if (std::optional<Attempt> attempt = make(next)) batch.emplace(next, std::move(*attempt));
      }
      std::map<size_t, std::future<runner::Result>> runs;
      for (const auto& [index, attempt] : batch) {
        runs.emplace(index, std::async(runs.empty() ? std::launch::deferred : std::launch::async,
                                       &CureSearch::screen, this, std::cref(attempt.test)));
      }
      for (auto& [index, run] : runs) {
        if (ran_to_end(run.get().outcome))
          has_enough = on_pass(index, batch.at(index)) || has_enough;
      }
    }
  }

  // Counts an attempt of the input. Nothing if it was tried before.
  std::optional<Attempt> if_new(std::optional<Attempt> attempt) {
    if (!attempt || !tried_sources_.insert(attempt->test.source()).second) return std::nullopt;
    ++result_.tried;
    return attempt;
  }

  bool keep(const Attempt& attempt) {
    std::optional<reducer::Patch> patch = file_.patch_for(attempt.change);
    if (!patch || !driver_.passes(attempt.test, passes_)) return false;
    result_.found.push_back({attempt.kind, attempt.change.description, std::move(patch->text),
                             patch->lines, attempt.test});
    return true;
  }

  void keep_if_cured(const std::optional<Attempt>& attempt) {
    if (!attempt) return;
    ++result_.tried;
    keep(*attempt);
  }

  // Drops halves of the places, then quarters and so on, while what is left still cures.
  Rewrites fewest_places(Rewrites places,
                         const std::function<std::optional<Attempt>(const Rewrites&)>& make) {
    size_t runs = 0;
    for (size_t part = places.size(); part > 1;) {
      part = (part + 1) / 2;
      for (size_t start = 0; start < places.size() && runs < kMostRunsToNarrowACure;) {
        Rewrites rest = places;
        rest.erase(rest.begin() + start, rest.begin() + std::min(start + part, rest.size()));
        if (rest.empty()) break;
        ++runs;
        ++result_.tried;
        const std::optional<Attempt> attempt = make(rest);
        if (attempt && ran_to_end(screen(attempt->test).outcome)) {
          places = std::move(rest);
        } else {
          start += part;
        }
      }
    }
    return places;
  }

  // Keeps both: the wide cure also mends the places that this input does not show to be wrong.
  void keep_and_narrow(Stage& stage, const Attempt& wide) {
    if (!keep(wide)) return;
    if (++source_cures_ > kEnoughCures) return;
    const Rewrites places =
        fewest_places(wide.places, [&](const Rewrites& some) { return stage.with(some); });
    if (places.size() == wide.places.size()) return;
    if (const std::optional<Attempt> narrow = stage.with(places)) keep(*narrow);
  }

  void try_families(const FamilyNames& names) {
    // A short kernel is quick to run, and its author may well prefer a later cure.
    const auto has_enough = [&] { return result_.guide_tokens && source_cures_ >= kEnoughCures; };
    if (has_enough()) return;
    screen_all(
        names.size(),
        [&](size_t index) { return if_new(input_.with(input_.places_of(names[index]))); },
        [&](size_t, const Attempt& attempt) {
          keep_and_narrow(input_, attempt);
          return has_enough();
        });
  }

  // A rewrite may cure at one place, and bring the failure back at another.
  void try_single_places(const FamilyNames& names) {
    std::vector<Rewrites> families;
    families.reserve(names.size());
    for (const std::string& name : names) families.push_back(input_.places_of(name));
    std::ranges::stable_sort(families, {}, &Rewrites::size);
    Rewrites places;
    for (const Rewrites& family : families) {
      if (family.size() > 1 && places.size() + family.size() <= kMostSinglePlaces)
        places.insert(places.end(), family.begin(), family.end());
    }
    screen_all(
        places.size(), [&](size_t index) { return if_new(input_.with({places[index]})); },
        [&](size_t, const Attempt& attempt) {
          source_cures_ += keep(attempt) ? 1 : 0;
          return source_cures_ >= kEnoughCures;
        });
  }

  // Null if the places cannot be rewritten.
  static std::unique_ptr<Stage> after(Stage& stage, const Rewrites& places) {
    std::optional<Attempt> attempt = stage.with(places);
    return attempt ? std::make_unique<Stage>(stage, std::move(*attempt)) : nullptr;
  }

  void try_pair(const Recipe& recipe) {
    const auto both = [&](const Rewrites& first) -> std::optional<Attempt> {
      const std::unique_ptr<Stage> middle = after(input_, first);
      return middle ? middle->with(middle->places_of(recipe.second)) : std::nullopt;
    };
    const Rewrites all = input_.places_of(recipe.first);
    const std::optional<Attempt> wide = both(all);
    ++result_.tried;
    if (!wide || !keep(*wide)) return;
    ++source_cures_;
    const std::unique_ptr<Stage> middle = after(input_, fewest_places(all, both));
    const auto second = [&](const Rewrites& places) { return middle->with(places); };
    const std::optional<Attempt> narrow =
        second(fewest_places(middle->places_of(recipe.second), second));
    if (narrow && narrow->test.source() != wide->test.source()) keep(*narrow);
  }

  // Pairs in which the first makes a place for the second come before the others.
  void try_pairs(Stage& guide) {
    const FamilyNames names = family_names(guide);
    std::map<std::string, std::unique_ptr<Stage>> middles;
    std::vector<Recipe> recipes;
    std::vector<Recipe> others;
    for (auto first = names.begin(); first != names.end(); ++first) {
      if (options_.limits.should_stop()) throw runner::Interrupted();
      const auto& middle = middles[*first] = after(guide, guide.places_of(*first));
      for (const std::string& second : middle ? family_names(*middle) : FamilyNames{}) {
        const auto known = std::ranges::find(names, second);
        if (known >= first) (known == names.end() ? recipes : others).push_back({*first, second});
      }
    }
    recipes.resize(std::min(recipes.size(), kMostPairs / 2));
    recipes.insert(recipes.end(), others.begin(), others.end());
    screen_all(
        std::min(recipes.size(), kMostPairs),
        [&](size_t index) {
          Stage& middle = *middles.at(recipes[index].first);
          ++(&guide == &input_ ? result_.tried : result_.tried_on_guides);
          return middle.with(middle.places_of(recipes[index].second));
        },
        [&](size_t index, const Attempt&) {
          try_pair(recipes[index]);
          return source_cures_ > 0;
        });
  }

  // Tries on the input what cures the guide. False if nothing does.
  bool try_cures_of(Stage& guide) {
    const FamilyNames cures = cures_of(guide);
    try_families(cures);
    if (source_cures_ == 0 && !cures.empty()) try_behind(cures.front());
    return !cures.empty();
  }

  // The family cures the guide but not the input, which may hold a second bug.
  void try_behind(const std::string& family) {
    const std::unique_ptr<Stage> middle = after(input_, input_.places_of(family));
    const runner::Result rest = middle ? screen(middle->test()) : runner::Result{};
    if (!middle || !is_failure(rest.outcome)) return;
    const std::unique_ptr<Stage> guide = guide_for(*middle, rest);
    for (const std::string& second : cures_of(guide ? *guide : *middle)) {
      if (source_cures_ == 0) try_pair({family, second});
    }
  }

  FamilyNames cures_of(Stage& guide) {
    FamilyNames cures;
    screen_all(
        guide.families().size(),
        [&](size_t index) {
          ++result_.tried_on_guides;
          return guide.with(guide.families()[index]);
        },
        [&](size_t, const Attempt& attempt) {
          cures.push_back(attempt.change.family);
          return false;
        });
    return cures;
  }

  // Null if the stage is its own guide.
  std::unique_ptr<Stage> guide_for(const Stage& stage, const runner::Result& failure) {
    if (stage.families().size() <= kFewFamilies) return nullptr;
    return reduced_to(kTokensOfAGuide, stage, failure);
  }

  // Null if it gets no shorter.
  std::unique_ptr<Stage> reduced_to(size_t tokens, const Stage& stage,
                                    const runner::Result& failure) {
    const auto is_short = [&](const Case& test) { return reducer::count_tokens(test) <= tokens; };
    if (is_short(stage.test())) return nullptr;
    using Clock = std::chrono::steady_clock;
    MinimiseOptions brief{
        .jobs = options_.jobs, .limits = options_.limits, .is_small_enough = is_short};
    const Clock::time_point now = Clock::now();
    brief.limits.deadline =
        now + std::min<Clock::duration>((brief.limits.deadline - now) / 2, kLongestSearchForAGuide);
    const Minimised reduced = minimise(stage.test(), target_, failure, brief);
    result_.driver_runs += reduced.driver_runs;
    if (reduced.tokens_after >= reduced.tokens_before) return nullptr;
    result_.guide_tokens = std::min(result_.guide_tokens.value_or(SIZE_MAX), reduced.tokens_after);
    return std::make_unique<Stage>(frontend_, reduced.test, device_, nullptr);
  }

  const UserFile& file_;
  const runner::Target& target_;
  const runner::Result& failure_;
  const MinimiseOptions options_;
  Workarounds& result_;
  const Capabilities device_;
  syntax::Frontend frontend_;
  InterestingnessTest driver_;
  Stage input_;
  uint64_t passes_ = 0;  // that confirm a cure
  std::set<std::string> tried_sources_;
  size_t source_cures_ = 0;  // families and pairs
};

}  // namespace

uint64_t passes_for_a_cure(InterestingnessTest& driver, const Case& failing) {
  const Query sure{Worker::Same, true, kFailuresForARate, kFailuresForARate};
  if (driver.ask(failing, sure).rate() == 1) return 2;
  return kSurerForACure * attempts_for(driver.measure_rate(failing).rate());
}

void search_kernel_cures(const UserFile& file, const Case& test, const runner::Target& target,
                         const runner::Result& failure, const MinimiseOptions& options,
                         Workarounds& result) {
  CureSearch(file, test, target, failure, options, result).run();
}

}  // namespace clhunt::diagnosis
