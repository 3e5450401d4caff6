#include "reducer/launch/launch_first.hpp"

#include <algorithm>

#include "reducer/launch/stages.hpp"
#include "reducer/launch/used_data.hpp"

namespace clhunt::reducer {
namespace {

// Up to these, the source passes shrink the launch and the data well enough as they go.
constexpr size_t kMostItemsOfASmallCase = 4096;
constexpr size_t kMostLanesOfASmallList = 4096;

// The source passes cannot move the data along.
void drop_offset(Progress& progress) {
  const Judged& best = progress.best();
  if (best.test.launch.offset.empty() || !best.has_footprints()) return;
  KernelRun shape = best.test;
  shape.launch.offset.clear();
  if (std::optional<Judged> moved = with_data_of(progress.judge(), best, std::move(shape)))
    progress.offer(std::move(*moved), Relation::Altered);
}

}  // namespace

bool has_real_size(const KernelRun& test) {
  size_t items = 1;
  for (const size_t size : test.launch.global) items *= size;
  const auto has_bulk = [](const Argument& argument) {
    const Elements* data = elements_of(argument);
    return data != nullptr && (data->is_from_file || data->lanes.size() > kMostLanesOfASmallList);
  };
  // A small private case must lose its user's values just as well.
  return !test.launch.global.empty() &&
         (items > kMostItemsOfASmallCase || std::ranges::any_of(test.arguments, has_bulk) ||
          !test.got.empty() || test.privacy == Privacy::Private);
}

Reduction reduce_launch_first(const Case& input, const Predicate& still_fails,
                              const Options& options,
                              const std::function<Reduction(const Case&)>& reduce_source) {
  Progress progress(input, still_fails, options);
  if (options.must_be_defined || options.failing_place || !shed_all_data(progress)) {
    narrow_launch(progress);
    unshare_memory(progress);
    trim_data(progress);
  }
  progress.add(reduce_source(progress.best_case()));
  if (progress.stopped()) return progress.finish();
  unshare_memory(progress);
  drop_offset(progress);
  trim_data(progress);
  make_values_plain(progress);
  trim_data(progress);
  return progress.finish();
}

}  // namespace clhunt::reducer
