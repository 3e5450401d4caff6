#include "campaign/fuzz/agenda.hpp"

#include <algorithm>
#include <tuple>

#include "campaign/model/tuning.hpp"

namespace clhunt::campaign {

bool is_safe_to_run(const Failure& failure) {
  return failure.failed_turns < tuning::kMostFailedTurns &&
         (failure.reduction != Reduction::Abandoned || failure.reducing_seconds > 0);
}

bool Agenda::is_free(size_t failure) const {
  const Failure& record = book_.failures()[failure];
  return !taken_.contains(failure) && !record.original.empty() && is_safe_to_run(record) &&
         !record.fix;
}

std::optional<size_t> Agenda::next_to_recheck(const std::vector<std::string>& targets) const {
  for (const Finding& finding : book_.findings()) {
    const size_t lead = finding.members.front();
    if (lead < first_new_ && !rechecked_.contains(lead) && !taken_.contains(lead) &&
        std::ranges::count(targets, finding.lead.target) > 0)
      return lead;
  }
  return std::nullopt;
}

size_t Agenda::bugs_known_on(const std::string& target) const {
  return static_cast<size_t>(std::ranges::count_if(book_.failures(), [&](const Failure& failure) {
    return failure.target == target && failure.evidence.is_complete &&
           !failure.result().signature_tells_cause;
  }));
}

std::optional<size_t> Agenda::next_to_sort(const std::string& target) const {
  const size_t bugs = bugs_known_on(target);
  for (size_t index = 0; bugs > 0 && index < book_.failures().size(); ++index) {
    const Failure& failure = book_.failures()[index];
    if (failure.target != target || book_.grouping()[index].role == Role::Hit ||
        failure.reduction != Reduction::Waiting || failure.evidence.is_complete ||
        failure.is_migrated || failure.result().signature_tells_cause || !is_free(index))
      continue;
    const auto sorted = sorted_against_.find(index);
    if (sorted == sorted_against_.end() || sorted->second < bugs) return index;
  }
  return std::nullopt;
}

bool Agenda::can_wait(const Failure& lead) const {
  return lead.is_minor() && std::ranges::none_of(book_.findings(), [&](const Finding& finding) {
           const Failure& other = finding.lead;
           return other.target == lead.target && !other.is_minor() &&
                  other.reduction == Reduction::Waiting &&
                  other.result().outcome == Outcome::WrongResult && !lead.cause.empty() &&
                  std::ranges::includes(other.traits, lead.cause);
         });
}

std::optional<size_t> Agenda::next_to_reduce(const std::string& target) const {
  const auto rank = [this](const Finding& finding) {
    return std::tuple(can_wait(finding.lead), finding.lead.reducing_seconds, finding.lead.tokens);
  };
  const Finding* next = nullptr;
  for (const Finding& finding : book_.findings()) {
    if (finding.lead.target == target && wants_reducing(finding) &&
        is_free(finding.members.front()) && (next == nullptr || rank(finding) < rank(*next)))
      next = &finding;
  }
  return next == nullptr ? std::nullopt : std::optional(next->members.front());
}

std::optional<size_t> Agenda::next_to_audit(const std::string& target) const {
  for (const Finding& finding : book_.findings()) {
    const Failure& lead = finding.lead;
    if (lead.target != target || !lead.evidence.is_complete || lead.fix ||
        lead.result().signature_tells_cause)
      continue;
    uint64_t due = tuning::kFirstAuditedHit;
    std::optional<size_t> chosen;
    for (const size_t member : std::span(finding.members).subspan(1)) {
      const Failure& hit = book_.failures()[member];
      if (hit.reducing_seconds > 0 || taken_.contains(member)) {
        due = std::min(due, UINT64_MAX / 2) * 2;
      } else if (hit.evidence.call.empty() && !hit.is_reduced() && is_free(member)) {
        chosen = member;
      }
    }
    if (chosen && finding.hits >= due) return chosen;
  }
  return std::nullopt;
}

}  // namespace clhunt::campaign
