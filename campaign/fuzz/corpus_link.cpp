#include "campaign/fuzz/corpus_link.hpp"

#include "campaign/fuzz/tasks.hpp"
#include "campaign/store/case_files.hpp"
#include "campaign/store/marking.hpp"

namespace clhunt::campaign {

void consult_corpus(Job& job, size_t target, size_t failure) {
  std::optional<KnownBugs>& corpus = job.state.known;
  if (!corpus || job.shared()->book.grouping()[failure].role != Role::Lead) return;
  const std::optional<Specimen> specimen = take_specimen(job, failure);
  if (!specimen) return;
  const KnownBugs::Entry* entry = corpus->find(job.lab(target), specimen->failure);
  const bool is_final = specimen->failure.is_reduced() || !job.plan.reduce;
  if (entry == nullptr && (!is_final || specimen->failure.fix)) return;

  const Path file =
      entry != nullptr ? entry->file : corpus->add(job.plan.targets[target], *specimen);
  const Locked shared = job.shared();
  Failure learnt = shared->book.failures()[failure];
  learnt.was_in_corpus = learnt.was_in_corpus || entry != nullptr;
  learnt.corpus_file = file;
  shared->book.update(failure, std::move(learnt));

  const Finding finding = shared->book.finding_of(failure);
  std::optional<Mark> mark = entry != nullptr ? mark_noted_in(entry->test) : std::nullopt;
  if (mark && finding.mark.time == 0) {
    mark->id = finding.id;
    mark->time = 1;  // any that the user makes is later
    shared->book.save(*mark);
  } else if (finding.mark.time > 1) {
    mark_in_corpus(finding);
  }
}

}  // namespace clhunt::campaign
