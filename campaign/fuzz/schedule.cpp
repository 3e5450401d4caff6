#include "campaign/fuzz/schedule.hpp"

#include <algorithm>

#include "campaign/model/tuning.hpp"

namespace clhunt::campaign {
namespace {

using runner::Seconds;

Schedule::Time after(Schedule::Time time, Seconds delay) {
  return time + std::chrono::duration_cast<Schedule::Time::duration>(delay);
}

}  // namespace

Schedule::Schedule(size_t targets, Time start, std::optional<Seconds> budget)
    : shares_(targets),
      deadline_(budget ? after(start, *budget) : Time::max()),
      first_turn_(budget ? std::min(tuning::kFirstTurn, *budget * tuning::kLargestShareOfAFirstTurn)
                         : tuning::kFirstTurn) {}

std::optional<Seconds> Schedule::time_left(Time now) const {
  if (deadline_ == Time::max()) return std::nullopt;
  return std::max(Seconds(deadline_ - now), Seconds::zero());
}

std::vector<size_t> Schedule::targets_by_need(Time now) const {
  std::vector<size_t> order;
  for (size_t target = 0; target < shares_.size(); ++target) {
    if (shares_[target].paused_until <= now) order.push_back(target);
  }
  std::ranges::stable_sort(order, {}, [this](size_t target) {
    const Share& share = shares_[target];
    return share.fuzzing + share.reducing + share.units * tuning::kAssumedUnit;
  });
  return order;
}

size_t Schedule::unit_size(size_t target, Time now) const {
  const Share& share = shares_[target];
  const size_t size = std::clamp(share.tests, tuning::kSmallestUnit, tuning::kLargestUnit);
  const std::optional<Seconds> left = time_left(now);
  if (!left || share.tests == 0) return size;
  const double affordable = *left / share.fuzzing * static_cast<double>(share.tests) / 2;
  return static_cast<size_t>(std::clamp(affordable, 1.0, static_cast<double>(size)));
}

void Schedule::end_fuzzing(size_t target, Seconds spent, size_t tests) {
  Share& share = shares_[target];
  --share.units;
  share.fuzzing += spent;
  share.tests += tests;
  if (tests > 0) share.pauses = 0;
}

Seconds Schedule::begin_turn(size_t target, Seconds had) {
  const Seconds turn = had + first_turn_;
  shares_[target].reducing += turn;
  return turn;
}

std::optional<Seconds> Schedule::pause(size_t target, Time now) {
  Share& share = shares_[target];
  if (share.paused_until == Time::max()) return std::nullopt;
  if (share.paused_until > now) return share.paused_until - now;  // another job saw the same outage
  if (share.pauses >= tuning::kMostPauses) {
    share.paused_until = Time::max();
    return std::nullopt;
  }
  const Seconds length = tuning::kFirstPause * (1 << share.pauses++);
  share.paused_until = after(now, length);
  return length;
}

bool Schedule::has_live_target() const {
  return std::ranges::any_of(shares_,
                             [](const Share& share) { return share.paused_until != Time::max(); });
}

}  // namespace clhunt::campaign
