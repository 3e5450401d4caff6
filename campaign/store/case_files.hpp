// Where the cases of failures lie. A failure's record names its files, and they move when it
// changes its place: they are copied, then the record is saved, and then the old ones go.
#pragma once

#include <span>

#include "campaign/model/grouping.hpp"
#include "testcase/case.hpp"

namespace clhunt::campaign {

// A failure's key, and a finding's id, from what tells it apart.
std::string key_from(std::string_view text);
std::string id_from(std::string_view text);

// Throws InputError for a record whose names would lead out of the campaign's folder.
void check_names(const Failure& failure);

struct CaseFiles {
  std::string original;
  std::string smallest;
};
// Within the campaign's folder, for a failure that has this role in the finding `id`.
CaseFiles files_for(const Failure& failure, Role role, const std::string& id);

// Progress that a turn had no time to confirm.
Path unconfirmed_best_path(const Path& campaign, const Failure& failure);

struct Moves {
  std::vector<size_t> moved;  // failures whose records have changed
  std::vector<std::string> left_behind;
};
// Copies the cases to where the grouping wants them. `homes`, if given, has the folder in which
// each failure's files lie now.
Moves file_cases(std::vector<Failure>& failures, const Grouping& grouping, const Path& campaign,
                 std::span<const Path> homes = {});
// Those that no failure names, and the folders that this leaves empty.
void remove_cases(const std::vector<std::string>& files, const std::vector<Failure>& failures,
                  const Path& campaign);

// A finding's id and its mark as notes of a case, in which form they travel into a corpus.
std::vector<Note> notes_on(const Finding& finding);
std::optional<Mark> mark_noted_in(const Case& test);
// Brings the notes in the finding's case up to date, unless that is lost.
void write_notes(const Finding& finding, const Path& campaign);

// The files directly in a folder, which a running campaign may be changing.
void copy_cases(const Path& from, const Path& to);

}  // namespace clhunt::campaign
