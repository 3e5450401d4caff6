// What `clhunt triage` does to a campaign's folder, which may be in use.
#pragma once

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

struct Marking {
  std::vector<std::string> ids;  // of findings, or the start of one
  Status status = Status::Open;
  std::optional<std::string> of;
  std::optional<std::string> note;  // without one, the present note stays
};

struct Marked {
  Finding finding;
  std::optional<Path> corpus_file;  // that took the mark too
};

// Marks all of the findings, or throws InputError and marks none.
std::vector<Marked> mark_findings(const Path& folder, const Marking& marking);

// Gives the finding's mark to the case that holds its bug in a corpus. Says whether that changed.
bool mark_in_corpus(const Finding& finding);

// The time for a new mark.
int64_t mark_time_now();

}  // namespace clhunt::campaign
