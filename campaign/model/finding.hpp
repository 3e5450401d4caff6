// A finding is the failures that show one bug, and what its user has said about it.
#pragma once

#include "campaign/model/failure.hpp"
#include "campaign/model/tuning.hpp"
#include "testcase/enum_names.hpp"

namespace clhunt::campaign {

enum class Status : uint8_t { Open, Known, Ignored, Duplicate };
inline constexpr EnumNames<Status, 4> kStatusNames{{"open", "known", "ignored", "duplicate"}};

struct Mark {
  std::string id;  // of the finding
  Status status = Status::Open;
  std::string of;  // the finding that a duplicate repeats
  std::string note;
  int64_t time = 0;  // microseconds since 1970; the latest mark holds
};

// Of a finding whose smallest case cannot be read.
struct Loss {
  std::string reason;
  std::optional<std::string> spare;  // another of its cases, within the campaign's folder
};

struct Finding {
  std::string id;
  Failure lead;                 // whose case it shows
  std::vector<size_t> members;  // among the failures: the lead, then its other hits
  uint64_t hits = 0;
  uint64_t unsorted = 0;  // failures that nothing has yet shown to be this bug, or another
  double found_after = 0;
  bool was_in_corpus = false;
  Mark mark;
  std::optional<Loss> loss;  // seen on reading

  bool is_known() const { return was_in_corpus || mark.status == Status::Known; }
  // Whether it counts for the exit status.
  bool is_open() const { return mark.status == Status::Open && !lead.fix; }
  std::string_view status() const {
    return mark.status == Status::Open && lead.fix ? "fixed" : kStatusNames.name(mark.status);
  }
};

// Whether a turn at reducing, or at the experiments, is still to come. A crash that is no news
// needs none, since its signature tells its hits.
inline bool wants_reducing(const Finding& finding) {
  const Failure& lead = finding.lead;
  const bool is_news = !finding.was_in_corpus && finding.mark.status == Status::Open;
  return !lead.fix && lead.failed_turns < tuning::kMostFailedTurns &&
         (is_news || !lead.result().signature_tells_cause) &&
         (lead.reduction == Reduction::Waiting ||
          (lead.is_reduced() && !lead.evidence.is_complete));
}

inline Path finding_folder(const Path& campaign, const std::string& id) {
  return campaign / "findings" / id;
}
inline Path dumps_folder(const Path& campaign, const std::string& id) {
  return finding_folder(campaign, id) / "dumps";
}

}  // namespace clhunt::campaign
