#include "reducer/rewrites/rewriter.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <utility>

#include "oracle/oracle.hpp"
#include "reducer/rewrites/composition.hpp"

namespace clhunt::reducer {
namespace {

bool lies_within(const Allowed& inner, const Allowed& outer, Scalar scalar) {
  using enum Allowed::Kind;
  if (outer.kind == Anything || inner == outer) return true;
  if (inner.kind == Anything || (inner.kind != Range && outer.kind == Range)) return false;
  return inner.kind == Nan ||
         (admits(outer, scalar, inner.low) && admits(outer, scalar, inner.high));
}

bool gives_same_output(const KernelRun& test, const oracle::Judgement& before,
                       const oracle::Judgement& after) {
  const auto is_within = [&](const Expectation& old_one, const Expectation& new_one) {
    const Elements& layout = *memory_of(*find_argument(test, old_one.name));
    for (size_t lane = 0; lane < layout.lane_count(); ++lane) {
      if (!lies_within(new_one.lane(lane), old_one.lane(lane), layout.type.scalar)) return false;
    }
    return old_one.name == new_one.name;
  };
  return after.verdict == oracle::Verdict::Defined && before.printed == after.printed &&
         std::ranges::equal(before.expectations, after.expectations, is_within);
}

bool overlaps(Range a, Range b) { return a.begin < b.end && b.begin < a.end; }

bool disturbs(const Rewrite& one, const Rewrite& other) {
  return std::ranges::any_of(one.edits, [&](const Edit& edit) {
    return overlaps(edit.range, other.copied) ||
           std::ranges::any_of(other.edits,
                               [&](const Edit& its) { return overlaps(edit.range, its.range); });
  });
}

// Takes the places that can be rewritten at once, within `room` bytes, from the inside out. Those
// that must wait for them stay in `places`.
Rewrites take_compatible(Rewrites& places, ptrdiff_t& room) {
  const auto replaced_bytes = [](const Rewrite& place) {
    ptrdiff_t bytes = 0;
    for (const Edit& edit : place.edits) bytes += edit.range.end - edit.range.begin;
    return bytes;
  };
  std::ranges::stable_sort(places, {}, replaced_bytes);
  Rewrites taken;
  for (Rewrite& place : std::exchange(places, {})) {
    ptrdiff_t growth = -replaced_bytes(place);
    for (const Edit& edit : place.edits) growth += std::ssize(edit.text);
    if (std::ranges::any_of(taken, [&](const Rewrite& other) {
          return disturbs(place, other) || disturbs(other, place);
        })) {
      places.push_back(std::move(place));
    } else if (growth <= room) {
      room -= growth;
      taken.push_back(std::move(place));
    }
  }
  return taken;
}

}  // namespace

Rewriter::Rewriter(syntax::Frontend& frontend, const KernelRun& test, Capabilities device,
                   Purpose purpose)
    : frontend_(frontend), device_(std::move(device)), purpose_(purpose) {
  std::optional<Tree> tree = frontend_.parse(test.source, test.options, device_).tree;
  if (tree) judgement_ = oracle::judge(*tree, test, device_, {.trace = true});
  parsed_ = std::make_unique<ParsedCase>(test, std::move(tree).value_or(Tree{}), judgement_);
  catalogue_ = std::make_unique<Catalogue>(*parsed_, device_, purpose_);
}

std::vector<Rewrites> Rewriter::families() const {
  std::map<std::pair<int, std::string>, Rewrites> by_name;
  for (Rewrite& place : catalogue_->places()) {
    Rewrites& family = by_name[{place.breadth, place.family}];
    family.push_back(std::move(place));
  }
  std::vector<Rewrites> families;
  families.reserve(by_name.size());
  for (auto& [name, places] : by_name) families.push_back(std::move(places));
  return families;
}

Edits Rewriter::edits_of(const Rewrites& places) {
  constexpr int kDeepestNest = 6;
  constexpr ptrdiff_t kSpareBytes = 16 << 10;
  const std::string& source = parsed_->test().source;
  const Rewrite& sample = places.front();
  ptrdiff_t room = places.size() == 1 ? PTRDIFF_MAX / 2 : 2 * std::ssize(source) + kSpareBytes;
  Rewrites waiting = places;
  Edits last = catalogue_->edits_of(take_compatible(waiting, room));
  Edits all = last;
  // An outer place is found again in the new text, by its anchor.
  for (int depth = 1; depth < kDeepestNest && !waiting.empty(); ++depth) {
    std::set<std::optional<uint32_t>> anchors;
    for (const Rewrite& place : waiting) anchors.insert(moved_offset(place.anchor, last));
    KernelRun test = parsed_->test();
    test.source = apply_edits(source, all);
    std::optional<Tree> tree = frontend_.parse(test.source, test.options, device_).tree;
    if (!tree) break;
    oracle::Judgement values;
    if (reads_values(sample.kind)) values = oracle::judge(*tree, test, device_, {.trace = true});
    const ParsedCase parsed(std::move(test), std::move(*tree), std::move(values));
    const Catalogue catalogue(parsed, device_, purpose_);
    waiting = catalogue.places(sample.kind);
    std::erase_if(waiting, [&](const Rewrite& place) {
      return place.family != sample.family || !anchors.contains(place.anchor);
    });
    last = catalogue.edits_of(take_compatible(waiting, room));
    all = composed(source, all, last);
  }
  return all;
}

std::optional<Rewritten> Rewriter::apply_all(Rewrites places) {
  Edits edits = edits_of(places);
  Rewritten result{std::move(places), std::move(edits), parsed_->test()};
  const Rewrite& sample = result.places.front();
  KernelRun& test = result.test;
  test.source = apply_edits(test.source, result.edits);
  test.options = sample.options.value_or(test.options);
  if (!sample.group.empty()) test.launch.local = sample.group;
  if (test == parsed_->test()) return {};
  const std::optional<Tree> tree = frontend_.parse(test.source, test.options, device_).tree;
  if (!tree && !result.edits.empty()) return {};
  if (!tree) return result;
  if (!tree->doubts.empty() && parsed_->tree().doubts.empty()) return {};
  constexpr uint64_t kSpareSteps = 4'000'000;
  const bool is_endless = judgement_.problem == oracle::Problem::StepLimit;
  const oracle::Judgement after = oracle::judge(
      *tree, test, device_, {.steps = (is_endless ? 0 : 16 * judgement_.steps) + kSpareSteps});
  if (!is_defined()) {
    if (after.verdict == oracle::Verdict::Undefined && after.problem != judgement_.problem)
      return {};
    return result;
  }
  if (!gives_same_output(test, judgement_, after)) return {};
  // The original's, which are no narrower: those are what its user counts on.
  test.expectations = judgement_.expectations;
  test.printed = judgement_.printed;
  test.requirements = oracle::requirements_of(*tree, test);
  return result;
}

std::optional<Rewritten> Rewriter::apply(const Rewrites& places) {
  constexpr int kMostChecks = 24;
  std::optional<Rewritten> best;
  std::vector<std::span<const Rewrite>> pending = {places};
  for (int check = 0; check < kMostChecks && !pending.empty() && !places.empty(); ++check) {
    const std::span<const Rewrite> part = pending.front();
    pending.erase(pending.begin());
    Rewrites together = best ? best->places : Rewrites{};
    together.insert(together.end(), part.begin(), part.end());
    if (std::optional<Rewritten> next = apply_all(std::move(together))) {
      best = std::move(next);
    } else if (part.size() > 1) {
      pending.insert(pending.end(), {part.first(part.size() / 2), part.subspan(part.size() / 2)});
    }
  }
  return best;
}

std::optional<KernelRun> mutate(syntax::Frontend& frontend, const KernelRun& test, uint64_t seed,
                                const Capabilities& device) {
  constexpr int kAttempts = 8;
  std::mt19937_64 random(seed);
  std::optional<KernelRun> mutant;
  for (uint64_t left = 1 + random() % 3; left > 0; --left) {
    Rewriter rewriter(frontend, mutant.value_or(test), device);
    if (!rewriter.is_defined()) break;
    // Draws the kind first, so that a kind with many places does not crowd out the others.
    std::map<std::string_view, Rewrites> kinds;
    for (const Rewrites& family : rewriter.families()) {
      Rewrites& places = kinds[family.front().kind];
      places.insert(places.end(), family.begin(), family.end());
    }
    for (int attempt = 0; attempt < kAttempts && !kinds.empty(); ++attempt) {
      const Rewrites& places =
          std::next(kinds.begin(), static_cast<ptrdiff_t>(random() % kinds.size()))->second;
      if (std::optional<Rewritten> next = rewriter.apply({places[random() % places.size()]})) {
        mutant = std::move(next->test);
        break;
      }
    }
  }
  return mutant;
}

}  // namespace clhunt::reducer
