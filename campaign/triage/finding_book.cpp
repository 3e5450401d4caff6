#include "campaign/triage/finding_book.hpp"

#include <algorithm>

#include "campaign/model/tuning.hpp"
#include "campaign/store/case_files.hpp"
#include "campaign/store/damage.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"

namespace clhunt::campaign {
namespace {

void write_case(const Path& file, const Case& test) {
  testcase::create_folder(file.parent_path());
  testcase::write_file(file, testcase::format_case(test));
}

void give_names(Failure& failure) {
  const runner::Result& result = failure.result();
  const std::string& fingerprint = failure.evidence.fingerprint;
  failure.key = key_from(result.signature + fingerprint + std::to_string(failure.seed));
  // So a crash has one id in every campaign.
  failure.id = id_from(failure.target + result.signature +
                       (result.signature_tells_cause ? "" : fingerprint));
}

}  // namespace

void end_turn(Failure& failure) {
  failure.in_turn = false;
  const tuning::Seconds allowed =
      failure.is_minor() ? tuning::kFirstTurn / 2 : tuning::kMostReducing;
  if (failure.reduction == Reduction::Waiting &&
      (failure.failed_turns >= tuning::kMostFailedTurns ||
       failure.reducing_seconds >= allowed.count()))
    failure.reduction = Reduction::Abandoned;
}

FindingBook::FindingBook(Path folder, Store& store, const Records& records)
    : folder_(std::move(folder)),
      store_(store),
      failures_(records.failures),
      grouping_(failures_),
      marks_(records.marks),
      first_of_this_run_(failures_.size()) {
  std::vector<size_t> changed;
  for (size_t index = 0; index < failures_.size(); ++index) {
    if (!failures_[index].in_turn) continue;
    ++failures_[index].failed_turns;
    end_turn(failures_[index]);
    changed.push_back(index);
  }
  regroup(std::move(changed));
}

const std::vector<Finding>& FindingBook::findings() const {
  if (!findings_) findings_ = grouping_.findings(marks_);
  return *findings_;
}

const Finding& FindingBook::finding_of(size_t failure) const {
  return *std::ranges::find(findings(), grouping_.id_of_finding(failure), &Finding::id);
}

Case FindingBook::read_case(size_t failure) const {
  return read_stored_case(folder_ / failures_[failure].smallest_file());
}

bool FindingBook::has_enough_cases(const Place& place) const {
  ptrdiff_t kept = 0;
  for (size_t index = 0; index < failures_.size(); ++index) {
    const Failure& failure = failures_[index];
    // One that has been reduced makes room, so that there is always a hit to audit.
    if (grouping_[index].lead == place.lead && grouping_[index].role == place.role &&
        !failure.original.empty() && failure.reducing_seconds == 0)
      ++kept;
  }
  return kept >= (place.role == Role::Hit ? tuning::kHitsKept : tuning::kUnsortedKept);
}

// Each run has its own, so that two copies of a folder never count different tests in one record.
std::optional<size_t> FindingBook::counter_for(const Place& place) const {
  for (size_t index = first_of_this_run_; index < failures_.size(); ++index) {
    if (grouping_[index].lead == place.lead && grouping_[index].role == place.role &&
        failures_[index].original.empty())
      return index;
  }
  return std::nullopt;
}

std::optional<size_t> FindingBook::add(Failure failure, const Case& test) {
  give_names(failure);
  const auto is_twin = [&](const Failure& other) {
    return other.key == failure.key && other.target == failure.target;
  };
  const std::optional<Place> place = grouping_.place_for(failure);
  const bool is_full =
      !place && std::ranges::count(findings(), failure.target, [](const Finding& finding) {
                  return finding.lead.target;
                }) >= tuning::kMostFindingsOfATarget;
  if (is_full || std::ranges::any_of(failures_, is_twin)) return std::nullopt;

  findings_.reset();
  const bool is_kept = !place || !has_enough_cases(*place);
  if (!is_kept) {
    if (const std::optional<size_t> counter = counter_for(*place)) {
      failures_[*counter].count += failure.count;
      store_.save(failures_[*counter]);
      return counter;
    }
    // It has no case with which to be sorted again, so it goes where the latest of its kind goes.
    size_t latest = failures_.size() - 1;
    while (grouping_[latest].lead != place->lead || grouping_[latest].role != place->role ||
           failures_[latest].original.empty())
      --latest;
    failure.follows = failures_[place->role == Role::Hit ? place->lead : latest].key;
    failure.stays_unsorted = place->role == Role::Unsorted;
  }

  const size_t index = failures_.size();
  Failure& added = failures_.emplace_back(std::move(failure));
  grouping_.place_last();
  if (is_kept) {
    // Files first: a record never points at a file that is not there.
    const CaseFiles files = files_for(added, grouping_[index].role, grouping_.id_of_finding(index));
    write_case(folder_ / (added.original = files.original), test);
    if (!place) write_case(folder_ / (added.smallest = files.smallest), test);
  }
  store_.save(added);
  if (!place) write_notes(finding_of(index), folder_);
  return index;
}

void FindingBook::update(size_t failure, Failure learnt, const std::optional<Case>& smallest) {
  // Its files may have moved since its job took a copy of it.
  Failure& record = failures_[failure];
  learnt.original = record.original;
  learnt.smallest = record.smallest;
  learnt.count = record.count;
  if (smallest) {
    if (learnt.smallest.empty()) {
      learnt.smallest =
          files_for(record, grouping_[failure].role, grouping_.id_of_finding(failure)).smallest;
    }
    write_case(folder_ / learnt.smallest, *smallest);
  }
  record = std::move(learnt);
  regroup({failure});
}

void FindingBook::regroup(std::vector<size_t> changed) {
  grouping_ = Grouping(failures_);
  findings_.reset();
  const Moves moves = file_cases(failures_, grouping_, folder_);
  changed.insert(changed.end(), moves.moved.begin(), moves.moved.end());
  store_.atomically([&] {
    for (const size_t index : changed) store_.save(failures_[index]);
  });
  remove_cases(moves.left_behind, failures_, folder_);
  for (const size_t index : changed) {
    if (grouping_[index].role == Role::Lead) write_notes(finding_of(index), folder_);
  }
}

void FindingBook::set_in_turn(size_t failure) {
  failures_[failure].in_turn = true;
  store_.save(failures_[failure]);
}

void FindingBook::tie_hits_to(size_t lead) {
  store_.atomically([&] {
    for (size_t index = 0; index < failures_.size(); ++index) {
      if (grouping_[index].lead != lead || grouping_[index].role != Role::Hit) continue;
      failures_[index].follows = failures_[lead].key;
      store_.save(failures_[index]);
    }
  });
}

void FindingBook::save(const Mark& mark) {
  store_.save(mark);
  reload_marks();
  const auto marked = std::ranges::find(findings(), mark.id, &Finding::id);
  if (marked != findings().end()) write_notes(*marked, folder_);
}

void FindingBook::reload_marks() {
  marks_ = store_.marks();
  findings_.reset();
}

}  // namespace clhunt::campaign
