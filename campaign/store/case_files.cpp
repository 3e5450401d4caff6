#include "campaign/store/case_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "corpus/notes.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

std::optional<std::string> contents_if_readable(const Path& file) try {
  std::error_code gone;
  if (!is_regular_file(std::filesystem::symlink_status(file, gone))) return std::nullopt;
  return testcase::read_file(file);
} catch (const InputError&) {
  return std::nullopt;
}

void write_if_changed(const Path& file, const std::string& contents) {
  if (contents_if_readable(file) == contents) return;
  testcase::create_folder(file.parent_path());
  testcase::write_file(file, contents);
}

bool is_case_name(const std::string& name) {
  const Path path = name;
  return path == path.lexically_normal() &&
         (name.starts_with("findings/") || name.starts_with("unsorted/")) &&
         (name.ends_with(".cl") || name.ends_with(".clapi"));
}

}  // namespace

std::string key_from(std::string_view text) {
  return fmt::format("{:016x}", testcase::stable_hash(text));
}
std::string id_from(std::string_view text) {
  return fmt::format("{:010x}", testcase::stable_hash(text) >> 24);
}

void check_names(const Failure& failure) {
  if (!is_finding_id(failure.id) || !is_finding_id(failure.key) ||
      (failure.extension != ".cl" && failure.extension != ".clapi"))
    throw InputError("its id or extension is not valid");
  for (const std::string& name : {failure.original, failure.smallest}) {
    if (!name.empty() && !is_case_name(name)) throw InputError("the name of a case is not valid");
  }
}

CaseFiles files_for(const Failure& failure, Role role, const std::string& id) {
  const Path folder = role == Role::Unsorted ? "unsorted" : finding_folder("", id);
  if (role == Role::Lead)
    return {folder / ("original" + failure.extension), folder / ("case" + failure.extension)};
  std::string name = Path(failure.original).filename();
  if (!name.starts_with("seed-")) {
    // The target is in the hash because all targets share the folder of the unsorted.
    name = fmt::format("seed-{}-{}{}", failure.seed, id_from(failure.target + failure.key),
                       failure.extension);
  }
  return {folder / name, folder / ("reduced-" + name)};
}

Path unconfirmed_best_path(const Path& campaign, const Failure& failure) {
  return campaign / "reducing" / (id_from(failure.target + failure.key) + failure.extension);
}

Moves file_cases(std::vector<Failure>& failures, const Grouping& grouping, const Path& campaign,
                 std::span<const Path> homes) {
  Moves moves;
  std::vector<std::pair<Path, std::string>> copies;  // all are read first: two may swap names
  for (size_t index = 0; index < failures.size(); ++index) {
    Failure& failure = failures[index];
    if (failure.original.empty()) continue;
    const Role role = grouping[index].role;
    CaseFiles wanted = files_for(failure, role, grouping.id_of_finding(index));
    if (role != Role::Lead && failure.smallest.empty()) wanted.smallest.clear();
    const Path& home = homes.empty() ? campaign : homes[index];
    if (home == campaign && wanted.original == failure.original &&
        wanted.smallest == failure.smallest)
      continue;
    for (const auto& [from, to] : {std::pair(failure.original, wanted.original),
                                   std::pair(failure.smallest_file(), wanted.smallest)}) {
      std::optional<std::string> contents = contents_if_readable(home / from);
      if (contents && !to.empty()) copies.emplace_back(campaign / to, std::move(*contents));
      if (home == campaign) moves.left_behind.push_back(from);
    }
    failure.original = std::move(wanted.original);
    failure.smallest = std::move(wanted.smallest);
    moves.moved.push_back(index);
  }
  for (const auto& [file, contents] : copies) write_if_changed(file, contents);
  return moves;
}

void remove_cases(const std::vector<std::string>& files, const std::vector<Failure>& failures,
                  const Path& campaign) {
  std::set<std::string> unwanted(files.begin(), files.end());
  unwanted.erase("");
  if (unwanted.empty()) return;
  for (const Failure& failure : failures) {
    unwanted.erase(failure.original);
    unwanted.erase(failure.smallest);
  }
  std::error_code missing_or_not_empty;
  for (const std::string& file : unwanted) {
    std::filesystem::remove(campaign / file, missing_or_not_empty);
    std::filesystem::remove((campaign / file).parent_path(), missing_or_not_empty);
  }
}

std::vector<Note> notes_on(const Finding& finding) {
  const Mark& mark = finding.mark;
  std::string status(mark.status == Status::Open ? "" : kStatusNames.name(mark.status));
  if (!mark.of.empty()) status += " of " + mark.of;
  return {{"finding", finding.id}, {"status", status}, {"mark", mark.note}};
}

std::optional<Mark> mark_noted_in(const Case& test) {
  const std::string text = find_note(test, "status").value_or("open");
  const size_t of = text.find(" of ");
  const Mark mark{.status = kStatusNames.parse(text.substr(0, of)).value_or(Status::Open),
                  .of = of == std::string::npos ? "" : text.substr(of + 4),
                  .note = find_note(test, "mark").value_or("")};
  return mark.status == Status::Open && mark.note.empty() ? std::nullopt : std::optional(mark);
}

void write_notes(const Finding& finding, const Path& campaign) try {
  if (!finding.lead.original.empty())
    corpus::set_notes(campaign / finding.lead.smallest_file(), notes_on(finding));
} catch (const InputError&) {
  return;  // the database has the mark, and reading the folder names a lost case
}

void copy_cases(const Path& from, const Path& to) {
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(from, gone)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.')) continue;
    if (const auto contents = contents_if_readable(entry.path()))
      write_if_changed(to / name, *contents);
  }
}

}  // namespace clhunt::campaign
