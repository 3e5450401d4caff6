#include "corpus/recording.hpp"

#include <algorithm>

#include "corpus/locked_edit.hpp"
#include "runner/identity.hpp"
#include "runner/signature.hpp"
#include "testcase/case_text.hpp"
#include "testcase/data_reader.hpp"
#include "testcase/encoding.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::corpus {
namespace {

// An earlier release may have recorded a name that changes from one system to the next.
bool is_named(std::string_view recorded, std::string_view name) {
  return recorded == name || runner::stable_name(recorded) == name;
}

bool has_same_key(const RecordedOutcome& old, const RecordedOutcome& now) {
  return is_named(old.driver, now.driver) && old.version == now.version &&
         is_named(old.hardware, now.hardware);
}

bool has_same_ending(const RecordedOutcome& old, const RecordedOutcome& now) {
  return old.outcome == now.outcome && runner::covers(old.signature, now.signature);
}

RecordedOutcome as_stored(const Case& test, RecordedOutcome now, RecordScope scope) {
  const std::optional<RecordedOutcome> before =
      find_baseline(test, now.driver, now.version, now.hardware);
  const bool was_exception = before && !before->hardware.empty();
  const bool differs = before && !has_same_ending(*before, now);
  if (!was_exception && !(differs && scope == RecordScope::Hardware)) now.hardware.clear();
  return now;
}

// A line is rewritten only to say something new, so that recording leaves small diffs.
bool says_as_much(const Case& test, const RecordedOutcome& old, const RecordedOutcome& now) {
  return old.outcome == now.outcome && old.signature == now.signature &&
         (!now.rate || now.rate == old.rate) &&
         (!now.compared || old.compared || states_output(test));
}

std::string line_for(const RecordedOutcome& outcome, std::string_view text, size_t beside) {
  return testcase::with_line_ends(testcase::format_recorded(outcome),
                                  testcase::line_end_at(text, beside));
}

// Replaces the line of the same driver, version and hardware, or adds one below that driver's last.
void splice_outcome(std::string& text, const testcase::Header& header, const Case& test,
                    const RecordedOutcome& outcome) {
  const testcase::HeaderLine& last = header.lines.back();
  size_t place = last.key == testcase::Key::Source ? last.begin : header.end;
  const testcase::HeaderLine* replaced = nullptr;
  bool is_news = true;
  auto recorded = test.recorded.begin();
  for (const testcase::HeaderLine& line : header.lines) {
    if (line.key != testcase::Key::Outcome) continue;
    const RecordedOutcome& here = *recorded++;
    if (is_named(here.driver, outcome.driver)) place = line.end;
    if (!has_same_key(here, outcome)) continue;
    replaced = &line;
    is_news = !says_as_much(test, here, outcome);
  }
  if (!is_news) return;
  if (replaced == nullptr) {
    text.insert(place, line_for(outcome, text, std::max<size_t>(place, 1) - 1));
    return;
  }
  std::string replacement = line_for(outcome, text, replaced->begin);
  for (const testcase::HeaderLine& comment : header.lines) {
    if (comment.begin > replaced->begin && comment.begin < replaced->end)
      replacement += text.substr(comment.begin, comment.end - comment.begin);
  }
  text.replace(replaced->begin, replaced->end - replaced->begin, replacement);
}

}  // namespace

std::optional<RecordedOutcome> find_baseline(const Case& test, std::string_view driver,
                                             std::string_view version, std::string_view hardware) {
  std::optional<RecordedOutcome> best;
  for (const RecordedOutcome& recorded : test.recorded) {
    if (!is_named(recorded.driver, driver)) continue;
    if (!recorded.hardware.empty() && !is_named(recorded.hardware, hardware)) continue;
    const bool is_better = !best || (best->version == recorded.version
                                         ? !recorded.hardware.empty() || best->hardware.empty()
                                         : best->version != version);
    if (is_better) best = recorded;
  }
  return best;
}

void set_outcome(Case& test, const RecordedOutcome& outcome) {
  const RecordedOutcome stored = as_stored(test, outcome, RecordScope::Driver);
  std::erase_if(test.recorded,
                [&](const RecordedOutcome& old) { return has_same_key(old, stored); });
  test.recorded.push_back(stored);
}

bool record_outcome(const std::filesystem::path& file, const RecordedOutcome& outcome,
                    RecordScope scope) {
  return edit_text_file(file, [&](std::string& text) {
    const testcase::Header header = testcase::find_header(text);
    if (header.lines.empty()) {
      throw InputError(file.string() +
                       " has no header to record an outcome in; bring it in with 'corpus add'");
    }
    testcase::DataReader data(file);
    const Case test = testcase::parse_case(text, file.string(), nullptr, &data);
    splice_outcome(text, header, test, as_stored(test, outcome, scope));
  });
}

bool states_output(const Case& whole) {
  if (!whole.is_kernel()) return false;
  const KernelRun& test = whole.run();
  const auto is_stated = [](const Allowed& lane) { return lane.kind != Allowed::Kind::Anything; };
  return (test.printed && !test.printed->empty()) ||
         std::ranges::any_of(test.expectations, [&](const Expectation& expectation) {
           return expectation.contents || std::ranges::any_of(expectation.lanes, is_stated);
         });
}

}  // namespace clhunt::corpus
