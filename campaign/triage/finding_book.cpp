#include "campaign/triage/finding_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "campaign/model/same_bug.hpp"
#include "campaign/model/tuning.hpp"
#include "campaign/triage/traits.hpp"
#include "reducer/reducer.hpp"
#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

using enum FindingState;

bool awaits_reduction(const Finding& finding) {
  return !finding.known && (finding.state == Waiting || finding.state == Reducing);
}

void end_turn(Finding& finding) {
  if (finding.state != Reducing) return;
  const bool is_spent = finding.failed_turns >= tuning::kMostFailedTurns ||
                        finding.reducing_seconds >= tuning::kMostReducing.count();
  finding.state = is_spent ? Abandoned : Waiting;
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

}  // namespace

FindingBook::FindingBook(Path folder, Store& store, std::vector<Finding> findings)
    : folder_(std::move(folder)), store_(store), findings_(std::move(findings)) {
  for (Finding& finding : findings_) {
    if (finding.state != Reducing) continue;
    ++finding.failed_turns;
    end_turn(finding);
    store_.save(finding);
  }
}

std::vector<Finding>::iterator FindingBook::find(const std::string& id) {
  return std::ranges::find(findings_, id, &Finding::id);
}

std::vector<Finding>::iterator FindingBook::first_with_same_bug(const Finding& reduced) {
  return std::ranges::find_if(findings_, [&](const Finding& other) {
    return other.is_reduced() && other.id != reduced.id && is_same_bug(other, reduced);
  });
}

std::vector<Traits> FindingBook::causes(const std::string& target) const {
  std::vector<Traits> causes;
  for (const Finding& finding : findings_) {
    if (finding.target == target && finding.is_reduced()) causes.push_back(finding.cause);
  }
  return causes;
}

Finding* FindingBook::narrowest_explanation(const Failure& failure) {
  const auto fit = [&](const Finding& finding) {
    return std::pair(has_signature_of(finding, failure), finding.cause.size());
  };
  Finding* narrowest = nullptr;
  for (Finding& finding : findings_) {
    if (!may_show_as(finding, failure) || !explains(finding.cause, failure.traits)) continue;
    if (narrowest == nullptr || fit(finding) > fit(*narrowest)) narrowest = &finding;
  }
  return narrowest;
}

bool FindingBook::attribute(const Failure& failure, bool audit) {
  if (Finding* finding = narrowest_explanation(failure)) {
    // Only chances count, so that an audit for which there was no time comes later.
    const uint64_t explained = explained_[finding->id] += audit && finding->is_reduced() ? 1 : 0;
    if (!audit || explained < tuning::kFirstAuditedHit || !std::has_single_bit(explained)) {
      count_hit(*finding, failure);
      return true;
    }
  }
  return joins_open_finding(failure);
}

bool FindingBook::joins_open_finding(const Failure& failure) {
  const bool defies_reduction = std::ranges::count_if(findings_, [&](const Finding& finding) {
                                  return has_signature_of(finding, failure) &&
                                         !finding.is_reduced() && !awaits_reduction(finding);
                                }) >= tuning::kMostAbandonedOfASignature;
  const Traits evident = evident_cause_of(failure.test, failure.traits);
  const auto open = std::ranges::find_if(findings_, [&](const Finding& finding) {
    if (!has_signature_of(finding, failure)) return false;
    if (finding.result.signature_tells_cause) return true;
    if (!evident.empty()) return finding.cause == evident;
    return awaits_a_cause(finding) || (defies_reduction && !finding.is_reduced());
  });
  if (open != findings_.end()) count_hit(*open, failure);
  return open != findings_.end();
}

void FindingBook::count_hit(Finding& finding, const Failure& failure) {
  ++finding.hits;
  const bool may_hand_back = awaits_reduction(finding) && !finding.result.signature_tells_cause;
  const size_t room = may_hand_back ? tuning::kSamplesAwaitingACause : tuning::kSamplesKept;
  if (finding.samples.size() < room && std::ranges::count(finding.samples, failure.name()) == 0) {
    finding.samples.push_back(failure.name());
    testcase::write_file(sample_path(folder_, finding, finding.samples.back()),
                         testcase::format_case(failure.test));
  }
  store_.save(finding);
}

void FindingBook::write_case(Finding& finding, const Case& test) {
  testcase::write_file(case_path(folder_, finding), testcase::format_case(test));
  finding.tokens = reducer::count_tokens(test);
  finding.fingerprint = testcase::fingerprint(test);
}

std::optional<Finding> FindingBook::add(const Failure& failure, Finding finding) {
  if (std::ranges::count(findings_, failure.target, &Finding::target) >=
      tuning::kMostFindingsOfATarget)
    return std::nullopt;
  const runner::Result& result = failure.result;
  const std::string identity =
      failure.target + result.signature +
      (result.signature_tells_cause ? "" : testcase::fingerprint(failure.test));
  finding.id = fmt::format("{:010x}", testcase::stable_hash(identity) >> 24);
  finding.target = failure.target;
  finding.result = result;
  finding.extension = api::extension_of(failure.test);
  if (!result.signature_tells_cause) finding.cause = evident_cause_of(failure.test, failure.traits);
  if (find(finding.id) != findings_.end()) return std::nullopt;

  // Files first: a record never points at a file that is not there.
  testcase::create_folder(finding_folder(folder_, finding));
  testcase::write_file(original_path(folder_, finding), testcase::format_case(failure.test));
  write_case(finding, failure.test);
  store_.save(finding);
  return findings_.emplace_back(std::move(finding));
}

const Finding* FindingBook::next_to_reduce(const std::string& target) const {
  const Finding* next = nullptr;
  for (const Finding& finding : findings_) {
    if (finding.target != target || finding.state != Waiting || finding.known) continue;
    if (next == nullptr || std::tie(finding.reducing_seconds, finding.tokens) <
                               std::tie(next->reducing_seconds, next->tokens))
      next = &finding;
  }
  return next;
}

Finding FindingBook::claim(const std::string& id) {
  find(id)->state = Reducing;
  store_.save(*find(id));
  return *find(id);
}

std::vector<Failure> FindingBook::take_unexplained(Finding& finding, const TraitsOf& traits_of) {
  std::vector<Failure> unexplained;
  for (const CaseName& name : std::exchange(finding.samples, {})) {
    const Path path = sample_path(folder_, finding, name);
    if (!std::filesystem::exists(path)) continue;
    const Case test = testcase::parse_case(testcase::read_file(path), path.native());
    Failure sample{finding.target, name.seed, test, finding.result, traits_of(test)};
    if (!finding.result.signature_tells_cause && !explains(finding.cause, sample.traits)) {
      testcase::create_folder(unconfirmed_folder(folder_));
      std::filesystem::rename(
          path, unconfirmed_path(folder_, finding.target, sample.name(), finding.extension));
      unexplained.push_back(std::move(sample));
      --finding.hits;
    } else if (finding.samples.size() < tuning::kSamplesKept) {
      finding.samples.push_back(name);
      continue;
    }
    std::filesystem::remove(path);
  }
  std::ranges::sort(unexplained, {},
                    [](const Failure& failure) { return failure.test.source().size(); });
  return unexplained;
}

FindingBook::Settled FindingBook::settle(Finding learnt, const Case& smallest,
                                         const TraitsOf& traits_of) {
  end_turn(learnt);
  const auto entry = find(learnt.id);
  learnt.hits = entry->hits;  // fuzzing went on meanwhile
  learnt.samples = entry->samples;
  learnt.tokens = reducer::count_tokens(smallest);
  learnt.fingerprint = testcase::fingerprint(smallest);

  Settled settled;
  if (learnt.is_reduced()) {
    learnt.cause = cause_of(traits_of(smallest));
    settled.unexplained = take_unexplained(learnt, traits_of);
  }

  const auto earlier = learnt.is_reduced() ? first_with_same_bug(learnt) : findings_.end();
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

bool FindingBook::is_repeat(const Finding& claimed, const Case& smaller, const Traits& traits) {
  Finding repeat = claimed;
  repeat.state = Reduced;
  repeat.cause = cause_of(traits);
  repeat.fingerprint = testcase::fingerprint(smaller);
  const auto earlier = first_with_same_bug(repeat);
  if (earlier == findings_.end() || !explains(repeat.cause, earlier->cause)) return false;
  // A shorter case is worth finishing, to take the earlier finding's place.
  const size_t tokens = reducer::count_tokens(smaller);
  return tokens >= earlier->tokens && tokens <= earlier->tokens + tuning::kMostSpareTokensOfARepeat;
}

void FindingBook::abandon(const std::string& id) {
  find(id)->state = Abandoned;
  store_.save(*find(id));
}

void FindingBook::mark_known(const std::string& id) {
  find(id)->known = true;
  store_.save(*find(id));
}

}  // namespace clhunt::campaign
