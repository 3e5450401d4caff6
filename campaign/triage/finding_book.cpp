#include "campaign/triage/finding_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "campaign/model/same_bug.hpp"
#include "corpus/folder.hpp"
#include "reducer/reducer.hpp"
#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

// These bound the folder's size.
constexpr size_t kSamplesKept = 3;
constexpr size_t kSamplesAwaitingACause = 48;
constexpr ptrdiff_t kMostFindingsOfATarget = 1000;

constexpr ptrdiff_t kMostUnreducedOfASignature = 3;
constexpr uint64_t kFirstAuditedHit = 4;
constexpr size_t kMostSpareTokensOfARepeat = 80;

bool awaits_reduction(const Finding& finding) {
  return !finding.reduced && !finding.known && finding.reductions_tried < kMostReductions;
}

bool awaits_a_cause(const Finding& finding) {
  return awaits_reduction(finding) && !finding.result.signature_tells_cause &&
         finding.cause.empty();
}

bool has_signature_of(const Finding& finding, const Failure& failure) {
  return finding.target == failure.target && finding.result.signature == failure.result.signature;
}

bool may_show_as(const Finding& finding, const Failure& failure) {
  return has_signature_of(finding, failure) ||
         (finding.target == failure.target && is_barrier_miscompile(finding) &&
          is_miscompile(failure.result));
}

// The quickest go first. A hang costs a timeout for each candidate.
auto reduction_order(const Finding& finding) {
  return std::tuple(finding.reductions_tried, finding.turns_cut_short,
                    finding.result.outcome == Outcome::Hang, awaits_a_cause(finding),
                    finding.tokens);
}

}  // namespace

FindingBook::FindingBook(std::filesystem::path folder, Store& store, std::vector<Finding> findings)
    : folder_(std::move(folder)), store_(store), findings_(std::move(findings)) {}

std::vector<Finding>::iterator FindingBook::find(const std::string& id) {
  return std::ranges::find(findings_, id, &Finding::id);
}

std::vector<Finding>::iterator FindingBook::first_with_same_bug(const Finding& reduced) {
  return std::ranges::find_if(findings_, [&](const Finding& other) {
    return other.reduced && other.id != reduced.id && is_same_bug(other, reduced);
  });
}

std::vector<Traits> FindingBook::causes(const std::string& target) const {
  std::vector<Traits> causes;
  for (const Finding& finding : findings_) {
    if (finding.target == target && finding.reduced) causes.push_back(finding.cause);
  }
  return causes;
}

Finding* FindingBook::narrowest_explanation(const Failure& failure) {
  const Traits traits = traits_of(failure.test);
  const auto fit = [&](const Finding& finding) {
    return std::pair(has_signature_of(finding, failure), finding.cause.size());
  };
  Finding* narrowest = nullptr;
  for (Finding& finding : findings_) {
    if (!may_show_as(finding, failure) || !explains(finding.cause, traits)) continue;
    if (narrowest == nullptr || fit(finding) > fit(*narrowest)) narrowest = &finding;
  }
  return narrowest;
}

bool FindingBook::attribute(const Failure& failure, bool audit) {
  if (Finding* finding = narrowest_explanation(failure)) {
    // Only chances count, so that an audit for which there was no time comes later.
    const uint64_t explained = explained_[finding->id] += audit && finding->reduced ? 1 : 0;
    if (!audit || explained < kFirstAuditedHit || !std::has_single_bit(explained)) {
      count_hit(*finding, failure);
      return true;
    }
  }
  return joins_open_finding(failure);
}

bool FindingBook::joins_open_finding(const Failure& failure) {
  // Failures that defy reduction would otherwise each open a finding of their own.
  const bool defies_reduction =
      std::ranges::count_if(findings_, [&](const Finding& finding) {
        return has_signature_of(finding, failure) && !finding.reduced && !awaits_reduction(finding);
      }) >= kMostUnreducedOfASignature;
  const Traits evident = evident_cause_of(failure.test);
  const auto open = std::ranges::find_if(findings_, [&](const Finding& finding) {
    if (!has_signature_of(finding, failure)) return false;
    if (finding.result.signature_tells_cause) return true;
    if (!evident.empty()) return finding.cause == evident;
    return awaits_a_cause(finding) || (defies_reduction && !finding.reduced);
  });
  if (open != findings_.end()) count_hit(*open, failure);
  return open != findings_.end();
}

void FindingBook::count_hit(Finding& finding, const Failure& failure) {
  ++finding.hits;
  const bool may_hand_back = awaits_reduction(finding) && !finding.result.signature_tells_cause;
  const size_t room = may_hand_back ? kSamplesAwaitingACause : kSamplesKept;
  if (finding.samples.size() < room && std::ranges::count(finding.samples, failure.seed) == 0) {
    testcase::write_file(sample_path(folder_, finding, failure.seed),
                         testcase::format_case(failure.test));
    finding.samples.push_back(failure.seed);
  }
  save(finding);
}

// On disk a reduction counts from its start, in case it takes the machine down.
void FindingBook::save(Finding finding) {
  if (claimed_.contains(finding.id)) ++finding.reductions_tried;
  store_.save(finding);
}

void FindingBook::write_case(Finding& finding, const Case& test) {
  testcase::write_file(case_path(folder_, finding), testcase::format_case(test));
  finding.tokens = reducer::count_tokens(test);
  finding.fingerprint = testcase::fingerprint(test);
}

std::optional<Finding> FindingBook::add(const Failure& failure, Finding finding) {
  if (std::ranges::count(findings_, failure.target, &Finding::target) >= kMostFindingsOfATarget)
    return std::nullopt;
  const runner::Result& result = failure.result;
  const std::string identity =
      failure.target + result.signature +
      (result.signature_tells_cause ? "" : testcase::fingerprint(failure.test));
  finding.id = fmt::format("{:010x}", testcase::stable_hash(identity) >> 24);
  finding.target = failure.target;
  finding.result = result;
  finding.extension = api::extension_of(failure.test);
  if (!result.signature_tells_cause) finding.cause = evident_cause_of(failure.test);
  if (find(finding.id) != findings_.end()) return std::nullopt;

  // Files first: a record never points at a file that is not there.
  testcase::create_folder(finding_folder(folder_, finding));
  testcase::write_file(finding_folder(folder_, finding) / ("original" + finding.extension),
                       testcase::format_case(failure.test));
  write_case(finding, failure.test);
  store_.save(finding);
  return findings_.emplace_back(std::move(finding));
}

std::optional<Finding> FindingBook::claim(const std::string& target,
                                          const std::function<bool(const Finding&)>& is_wanted) {
  const Finding* next = nullptr;
  for (const Finding& finding : findings_) {
    if (finding.target != target || !awaits_reduction(finding) || claimed_.contains(finding.id))
      continue;
    if (!is_wanted(finding)) continue;
    if (next == nullptr || reduction_order(finding) < reduction_order(*next)) next = &finding;
  }
  if (next == nullptr) return std::nullopt;
  claimed_.insert(next->id);
  save(*next);
  return *next;
}

void FindingBook::improve(const Finding& claimed, const Case& smaller) {
  testcase::write_file(unconfirmed_best_path(folder_, claimed), testcase::format_case(smaller));
}

std::vector<Failure> FindingBook::take_unexplained(Finding& finding) {
  std::vector<Failure> unexplained;
  for (const uint64_t seed : std::exchange(finding.samples, {})) {
    const std::filesystem::path path = sample_path(folder_, finding, seed);
    if (!std::filesystem::exists(path)) continue;
    Case test = testcase::parse_case(testcase::read_file(path), path.native());
    if (!finding.result.signature_tells_cause && !explains(finding.cause, traits_of(test))) {
      testcase::create_folder(unconfirmed_folder(folder_));
      std::filesystem::rename(path,
                              unconfirmed_path(folder_, finding.target, seed, finding.extension));
      unexplained.push_back({finding.target, seed, std::move(test), finding.result});
      --finding.hits;
    } else if (finding.samples.size() < kSamplesKept) {
      finding.samples.push_back(seed);
      continue;
    }
    std::filesystem::remove(path);
  }
  std::ranges::sort(unexplained, {},
                    [](const Failure& failure) { return failure.test.source.size(); });
  return unexplained;
}

FindingBook::Settled FindingBook::settle(Finding learnt, const Case& smallest) {
  claimed_.erase(learnt.id);
  const auto entry = find(learnt.id);
  learnt.hits = entry->hits;  // fuzzing went on meanwhile
  learnt.samples = entry->samples;
  learnt.tokens = reducer::count_tokens(smallest);
  learnt.fingerprint = testcase::fingerprint(smallest);

  Settled settled;
  if (learnt.reduced) {
    learnt.cause = cause_of(smallest);
    settled.unexplained = take_unexplained(learnt);
  }

  const auto earlier = learnt.reduced ? first_with_same_bug(learnt) : findings_.end();
  if (earlier == findings_.end()) {
    write_case(learnt, smallest);
    store_.save(learnt);
    settled.finding = *entry = std::move(learnt);
    return settled;
  }
  earlier->hits += learnt.hits;
  if (explains(learnt.cause, earlier->cause) && learnt.tokens < earlier->tokens &&
      learnt.result.signature == earlier->result.signature) {
    write_case(*earlier, smallest);
    earlier->cause = learnt.cause;
    earlier->result = learnt.result;
    earlier->reproduction_rate = learnt.reproduction_rate;
    earlier->passes_unoptimised = learnt.passes_unoptimised;
    earlier->shared_with = learnt.shared_with;
  }
  store_.atomically([&] {
    store_.save(*earlier);
    store_.remove(learnt);
  });
  findings_.erase(entry);
  std::filesystem::remove_all(finding_folder(folder_, learnt));
  return settled;
}

bool FindingBook::is_repeat(const Finding& claimed, const Case& smaller) {
  Finding repeat = claimed;
  repeat.reduced = true;
  repeat.cause = cause_of(smaller);
  repeat.fingerprint = testcase::fingerprint(smaller);
  const auto earlier = first_with_same_bug(repeat);
  if (earlier == findings_.end() || !explains(repeat.cause, earlier->cause)) return false;
  // A shorter case is worth finishing, to take the earlier finding's place. A much longer one may
  // yet lose its built-ins, and show a cause that they hid.
  const size_t tokens = reducer::count_tokens(smaller);
  return tokens >= earlier->tokens && tokens <= earlier->tokens + kMostSpareTokensOfARepeat;
}

void FindingBook::abandon(const Finding& claimed) {
  claimed_.erase(claimed.id);
  find(claimed.id)->reductions_tried = kMostReductions;
  store_.save(*find(claimed.id));
}

void FindingBook::mark_known(const std::string& id) {
  find(id)->known = true;
  store_.save(*find(id));
}

}  // namespace clhunt::campaign
