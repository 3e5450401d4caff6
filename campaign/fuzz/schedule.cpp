#include "campaign/fuzz/schedule.hpp"

#include <algorithm>

namespace clhunt::campaign {
namespace {

using runner::Seconds;

constexpr double kOpeningShare = 0.3;
constexpr Seconds kLongestOpening = std::chrono::minutes(1);
constexpr double kClosingShare = 0.2;
constexpr Seconds kLongestClosing = std::chrono::minutes(20);
constexpr Seconds kLeastTimeToReduce{4};
constexpr Seconds kSpareTime = std::chrono::minutes(10);
constexpr double kFuzzingPerSlack = 4;
constexpr Seconds kShortestTurn{40};
constexpr double kTurnsLeftRoomFor = 6;
constexpr Seconds kAssumedTask{10};
constexpr size_t kSmallestUnit = 6;
constexpr Seconds kFirstPause{2};
constexpr int kMostPauses = 9;

Schedule::Time after(Schedule::Time time, Seconds delay) {
  return time + std::chrono::duration_cast<Schedule::Time::duration>(delay);
}

}  // namespace

Schedule::Schedule(size_t targets, Time start, std::optional<Seconds> budget)
    : shares_(targets), start_(start), deadline_(budget ? after(start, *budget) : Time::max()) {}

std::optional<Seconds> Schedule::time_left(Time now) const {
  if (deadline_ == Time::max()) return std::nullopt;
  return std::max(Seconds(deadline_ - now), Seconds::zero());
}

bool Schedule::is_closing(Time now) const {
  const std::optional<Seconds> left = time_left(now);
  return left && *left < std::min(kLongestClosing, Seconds(deadline_ - start_) * kClosingShare);
}

std::vector<size_t> Schedule::targets_by_need(Time now) const {
  std::vector<size_t> order;
  for (size_t target = 0; target < shares_.size(); ++target) {
    if (shares_[target].paused_until <= now) order.push_back(target);
  }
  std::ranges::stable_sort(order, {}, [this](size_t target) {
    const Share& share = shares_[target];
    return share.fuzzing + share.reducing + share.jobs * kAssumedTask;
  });
  return order;
}

Appetite Schedule::appetite(size_t target, Time now) const {
  const Share& share = shares_[target];
  const Seconds left = time_left(now).value_or(kSpareTime);
  if (left < kLeastTimeToReduce || (share.reducing > share.fuzzing && !is_closing(now)))
    return Appetite::None;
  // A short campaign must not spend itself on the first wrong result before it has looked around.
  if (now - start_ < std::min(kLongestOpening, Seconds(deadline_ - start_) * kOpeningShare))
    return Appetite::Quick;
  // A slow compile costs seconds for each candidate.
  const bool has_time_to_spare =
      left >= kSpareTime && share.fuzzing >= 2 * share.reducing + kSpareTime;
  return has_time_to_spare ? Appetite::All : Appetite::AllButSlowCompiles;
}

bool Schedule::has_slack(size_t target) const {
  return shares_[target].reducing * kFuzzingPerSlack <= shares_[target].fuzzing;
}

Seconds Schedule::turn(Time now) const {
  const std::optional<Seconds> left = time_left(now);
  return left ? std::clamp(*left / kTurnsLeftRoomFor, kShortestTurn, kLongestTurn) : kLongestTurn;
}

size_t Schedule::unit_size(size_t target, Time now) const {
  const Share& share = shares_[target];
  const size_t size = std::clamp(share.tests, kSmallestUnit, kLargestUnit);
  const std::optional<Seconds> left = time_left(now);
  if (!left || share.tests == 0) return size;
  const double affordable = *left / share.fuzzing * static_cast<double>(share.tests) / 2;
  return static_cast<size_t>(std::clamp(affordable, 1.0, static_cast<double>(size)));
}

void Schedule::end_fuzzing(size_t target, Seconds spent, size_t tests) {
  Share& share = shares_[target];
  --share.jobs;
  share.fuzzing += spent;
  share.tests += tests;
  if (tests > 0) share.pauses = 0;
}

void Schedule::end_reducing(size_t target, Seconds spent) {
  --shares_[target].jobs;
  shares_[target].reducing += spent;
}

std::optional<Seconds> Schedule::pause(size_t target, Time now) {
  Share& share = shares_[target];
  if (share.paused_until == Time::max()) return std::nullopt;
  if (share.paused_until > now) return share.paused_until - now;  // another job saw the same outage
  if (share.pauses >= kMostPauses) {
    share.paused_until = Time::max();
    return std::nullopt;
  }
  const Seconds length = kFirstPause * (1 << share.pauses++);
  share.paused_until = after(now, length);
  return length;
}

bool Schedule::has_live_target() const {
  return std::ranges::any_of(shares_,
                             [](const Share& share) { return share.paused_until != Time::max(); });
}

}  // namespace clhunt::campaign
