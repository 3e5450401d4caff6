#include "corpus/explaining.hpp"

#include <algorithm>

#include "corpus/folder.hpp"
#include "corpus/notes.hpp"
#include "corpus/replay.hpp"
#include "diagnosis/tuning.hpp"
#include "testcase/input_error.hpp"
#include "testcase/load.hpp"

namespace clhunt::corpus {
namespace {

diagnosis::Explanation explain_file(const std::filesystem::path& file, diagnosis::Lab& lab,
                                    diagnosis::Title title) {
  const std::vector<testcase::NamedCase> cases = testcase::load_cases(file);
  if (cases.size() != 1) throw InputError("it holds several cases, and has one place for notes");
  const Case& test = cases.front().test;
  const runner::Target& target = lab.target();
  const std::optional<RecordedOutcome> before = baseline_for(test, target);
  const uint64_t runs = before && is_failure(before->outcome) ? diagnosis::kRunsToSeeAFailure : 1;
  diagnosis::Explanation explanation = diagnosis::explain(
      lab, diagnosis::prepare(lab.frontend(), test, target.device.capabilities), runs);
  if (!explanation.has_failed()) return explanation;

  std::vector<Note> notes = diagnosis::notes_of(explanation.evidence, target.label());
  if (title == diagnosis::Title::Replace || !find_note(test, "title"))
    notes.insert(notes.begin(),
                 {"title", target.driver + ": " + explanation.evidence.result.title});
  set_notes(file, notes);
  return explanation;
}

}  // namespace

void explain_corpus(const std::filesystem::path& folder, diagnosis::Lab& lab,
                    diagnosis::Title title,
                    const std::function<void(const ExplainedCase&)>& listener) {
  const std::vector<std::filesystem::path> files = list_case_files(folder);
  if (files.empty())
    throw InputError(folder.string() + " holds no cases; add some with 'corpus add'");
  std::vector<std::pair<std::filesystem::path, diagnosis::Evidence>> bugs;
  for (const std::filesystem::path& file : files) {
    ExplainedCase explained{file};
    try {
      explained.explanation = explain_file(file, lab, title);
    } catch (const InputError& error) {
      explained.error = error.what();
    }
    if (explained.explanation && explained.explanation->has_failed()) {
      const diagnosis::Evidence& evidence = explained.explanation->evidence;
      const auto known = std::ranges::find_if(
          bugs, [&](const auto& bug) { return diagnosis::is_same_bug(bug.second, evidence); });
      if (known == bugs.end()) {
        bugs.emplace_back(file, evidence);
      } else {
        explained.same_as = known->first;
      }
    }
    listener(explained);
  }
}

}  // namespace clhunt::corpus
