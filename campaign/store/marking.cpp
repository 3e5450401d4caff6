#include "campaign/store/marking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "campaign/store/case_files.hpp"
#include "campaign/store/store.hpp"
#include "corpus/notes.hpp"
#include "testcase/case_text.hpp"
#include "testcase/encoding.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::campaign {
namespace {

// An id that a report once showed still serves after its finding has joined another.
Finding& finding_named(Records& records, const std::string& name, const Path& folder) {
  const std::string id = testcase::lower_case(name);
  std::vector<Finding*> fitting;
  for (Finding& finding : records.findings) {
    if (finding.id == id) return finding;
    const auto had_it = [&](size_t member) { return records.failures[member].id == id; };
    if ((!id.empty() && finding.id.starts_with(id)) || std::ranges::any_of(finding.members, had_it))
      fitting.push_back(&finding);
  }
  if (fitting.size() == 1) return *fitting.front();
  throw InputError(
      fmt::format("{} names {} in {}; `clhunt report` lists the ids", testcase::excerpt(name),
                  fitting.empty() ? "no finding" : "several findings", folder.string()));
}

// Or findings could all leave the exit status by pointing at each other.
void refuse_circle(const Records& records, const Finding& start) {
  const Finding* at = &start;
  for (size_t step = 0; step < records.findings.size(); ++step) {
    const auto next = std::ranges::find(records.findings, at->mark.of, &Finding::id);
    if (next == records.findings.end()) return;
    at = &*next;
    if (at == &start) throw InputError(start.id + " would be a duplicate of itself");
  }
}

}  // namespace

int64_t mark_time_now() {
  using namespace std::chrono;
  return duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
}

bool mark_in_corpus(const Finding& finding) try {
  const Path file = finding.lead.corpus_file;
  if (finding.mark.time == 0 || !std::filesystem::is_regular_file(file)) return false;
  // A stranger's folder could name any file, so it must be a case that records a failure.
  const Case held = testcase::parse_case(testcase::read_text(file), file.native());
  if (held.recorded.empty()) return false;
  std::vector<Note> notes = notes_on(finding);
  if (find_note(held, notes.front().key)) notes.erase(notes.begin());  // the first id stays
  return corpus::set_notes(file, notes);
} catch (const InputError&) {
  return false;  // the corpus is its user's to move or to lock
}

std::vector<Marked> mark_findings(const Path& folder, const Marking& marking) {
  if (marking.of && marking.status != Status::Duplicate)
    throw InputError("--of goes with --as duplicate");
  Records records = read_records(folder);
  const std::string of = marking.of ? finding_named(records, *marking.of, folder).id : "";
  std::vector<Marked> marked;
  std::vector<Mark> marks;
  for (const std::string& name : marking.ids) {
    Finding& finding = finding_named(records, name, folder);
    finding.mark = {finding.id, marking.status, of, marking.note.value_or(finding.mark.note),
                    std::max(mark_time_now(), finding.mark.time + 1)};
    refuse_circle(records, finding);
    marks.push_back(finding.mark);
    marked.push_back({finding});
  }
  save_marks(folder, marks);
  for (Marked& one : marked) {
    write_notes(one.finding, folder);
    if (mark_in_corpus(one.finding)) one.corpus_file = one.finding.lead.corpus_file;
  }
  return marked;
}

}  // namespace clhunt::campaign
