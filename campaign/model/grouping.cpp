#include "campaign/model/grouping.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "campaign/model/tuning.hpp"

namespace clhunt::campaign {
namespace {

// A fixed case says nothing about a failure that came after the fix.
bool came_after_fix(const Failure& failure, const Failure& lead) {
  return lead.fix && lead.fix->target == failure.target && !failure.fix &&
         failure.found_after > lead.fix->after;
}

bool is_hit_on(const Failure& failure, const Failure& yardstick) {
  // Its user has seen it as a finding, and its hits were never asked anything.
  if (failure.is_migrated) {
    return diagnosis::is_evidently_same(yardstick.evidence, failure.evidence) ||
           (yardstick.is_migrated && yardstick.id == failure.id);
  }
  return diagnosis::is_same_bug(yardstick.evidence, failure.evidence);
}

bool has_had_a_turn(const Failure& failure) {
  return failure.in_turn || failure.reducing_seconds > 0 || failure.reduction != Reduction::Waiting;
}

}  // namespace

Grouping::Grouping(const std::vector<Failure>& failures)
    : failures_(&failures), places_(failures.size()) {
  std::vector<size_t> order(failures.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t index) {
    const Failure& failure = failures[index];
    const bool is_complete = failure.evidence.is_complete;
    return std::tuple(!failure.follows.empty(), failure.original.empty(), !failure.is_migrated,
                      !is_complete, !failure.is_reduced(),
                      is_complete ? failure.complete_after : failure.found_after);
  });
  for (const size_t index : order) place(index);
}

void Grouping::place_last() {
  places_.emplace_back();
  place(places_.size() - 1);
}

void Grouping::place(size_t index) {
  const Failure& failure = (*failures_)[index];
  const Place place = places_[index] = place_for(failure).value_or(Place{Role::Lead, index});
  placed_[{failure.target, failure.key}] = index;
  if (place.role == Role::Lead) {
    const std::string& id = taken_ids_.contains(failure.id) ? failure.key : failure.id;
    taken_ids_.insert(ids_[index] = id);
  }
  if (place.role == Role::Lead || (place.role == Role::Hit && failure.evidence.is_complete))
    yardsticks_[failure.target].push_back(index);
}

std::span<const size_t> Grouping::yardsticks(const std::string& target) const {
  const auto found = yardsticks_.find(target);
  return found == yardsticks_.end() ? std::span<const size_t>() : found->second;
}

std::optional<Place> Grouping::place_for(const Failure& failure) const {
  if (const auto followed = placed_.find({failure.target, failure.follows});
      followed != placed_.end()) {
    const Place& place = places_[followed->second];
    if (failure.stays_unsorted) return Place{Role::Unsorted, place.lead};
    return Place{place.role == Role::Lead ? Role::Hit : place.role, place.lead};
  }
  const std::span<const size_t> others = yardsticks(failure.target);
  for (const size_t other : others) {
    const size_t lead = places_[other].lead;
    if (!came_after_fix(failure, (*failures_)[lead]) && is_hit_on(failure, (*failures_)[other]))
      return Place{Role::Hit, lead};
  }
  for (const size_t other : others) {
    if (places_[other].role == Role::Lead && waits_behind(failure, other))
      return Place{Role::Unsorted, other};
  }
  return std::nullopt;
}

// Failures that nothing tells apart are reduced one at a time, and shown as one finding meanwhile.
// Two reduced ones without any cure stay so, unless different things are left in them.
bool Grouping::waits_behind(const Failure& failure, size_t lead_index) const {
  const Failure& lead = (*failures_)[lead_index];
  // Behind a minor finding, a serious failure would be folded away and get little time.
  const auto is_alike = [&](const Failure& other) {
    if (other.is_minor() && !failure.is_minor()) return false;
    return diagnosis::likeness_so_far(other.evidence, failure.evidence) ==
           diagnosis::Likeness::Unproven;
  };
  if (failure.is_migrated || failure.fix.has_value() != lead.fix.has_value() ||
      failure.evidence.call != lead.evidence.call || !is_alike(lead))
    return false;
  if (failure.evidence.is_complete) return lead.evidence.is_complete && lead.cause == failure.cause;
  if (failure.fix) return true;
  if (has_had_a_turn(failure) || lead.is_reduced()) return false;
  if (lead.reduction == Reduction::Waiting) return true;
  const bool often_defies_reduction =
      failure.result().outcome == Outcome::Hang || failure.extension != ".cl";
  return often_defies_reduction &&
         std::ranges::count_if(yardsticks(failure.target), [&](size_t index) {
           const Failure& other = (*failures_)[index];
           return other.reduction == Reduction::Abandoned && is_alike(other);
         }) >= tuning::kMostAbandonedAlike;
}

std::vector<Finding> Grouping::findings(std::span<const Mark> marks) const {
  std::map<std::string, const Mark*> marks_by_id;
  for (const Mark& mark : marks) marks_by_id[mark.id] = &mark;
  // A duplicate and its original may have joined since, and their bug is then nobody's duplicate.
  const auto is_part_of = [&](const Finding& finding, const std::string& id) {
    if (taken_ids_.contains(id)) return id == finding.id;
    for (size_t index = 0; index < places_.size(); ++index) {
      if (places_[index].lead == finding.members.front() && (*failures_)[index].id == id)
        return true;
    }
    return false;
  };
  const auto take_mark = [&](Finding& finding, const std::string& id) {
    const auto found = marks_by_id.find(id);
    if (found == marks_by_id.end()) return;
    const Mark& mark = *found->second;
    if (mark.time >= finding.mark.time && (mark.of.empty() || !is_part_of(finding, mark.of)))
      finding.mark = mark;
  };
  std::vector<Finding> findings;
  std::map<size_t, size_t> finding_of_lead;
  for (const auto& [lead, id] : ids_) {
    finding_of_lead[lead] = findings.size();
    const Failure& failure = (*failures_)[lead];
    findings.push_back({id, failure, {lead}, 0, 0, failure.found_after});
    take_mark(findings.back(), id);
  }
  for (size_t index = 0; index < places_.size(); ++index) {
    const Failure& failure = (*failures_)[index];
    Finding& finding = findings[finding_of_lead.at(places_[index].lead)];
    if (places_[index].role == Role::Unsorted) {
      finding.unsorted += failure.count;
      continue;
    }
    if (places_[index].role == Role::Hit) finding.members.push_back(index);
    finding.hits += failure.count;
    finding.found_after = std::min(finding.found_after, failure.found_after);
    finding.was_in_corpus = finding.was_in_corpus || failure.was_in_corpus;
    // It may have been marked while it was a finding of its own.
    if (!taken_ids_.contains(failure.id)) take_mark(finding, failure.id);
  }
  for (Finding& finding : findings) finding.hits = std::max<uint64_t>(finding.hits, 1);
  return findings;
}

}  // namespace clhunt::campaign
