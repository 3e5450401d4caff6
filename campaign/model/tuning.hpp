// Every number that shapes a campaign, with its reason. Those of reproducing and reducing one case
// are in diagnosis/tuning.hpp.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

namespace clhunt::campaign::tuning {

using Seconds = std::chrono::duration<double>;

// --- Choosing and running tests

// Units start small so that steering learns early, and grow until one program's build pays off.
inline constexpr size_t kSmallestUnit = 6;
inline constexpr size_t kLargestUnit = 48;
// Host-API seeds come in short runs, since they need a worker of another kind.
inline constexpr uint64_t kSeedsInACycle = 128;
inline constexpr uint64_t kApiSeedsInACycle = 12;
// So many seeds in a row without a test mean that steering, or the oracle, would refuse them all.
inline constexpr uint64_t kMostRefusalsInARow = 300;
// Most tests end well within this share of --timeout, and the floor allows for a driver's start.
inline constexpr double kFirstLookShare = 0.2;
inline constexpr Seconds kShortestFirstLook{3};
// The dearer of batching and not batching is tried again after at most so many units, since
// steering changes which one that is. Each unit fades the older costs by the given factor.
inline constexpr int kLongestTrialInterval = 24;
inline constexpr double kCostMemory = 0.8;

// This share of a unit runs with a switch that opens another path. Users mostly take the usual one.
inline constexpr double kShareOnOtherPaths = 1.0 / 6;

// --- Mutation and feedback

// Mutants of a few kernels would be too much alike.
inline constexpr size_t kSmallestPool = 24;
// A few MB on disk. A night's draws then come to each kernel some dozens of times.
inline constexpr size_t kLargestPool = 1000;
// Feedback can halve or double it. Only the generator makes kernels that owe nothing to the last.
inline constexpr double kUsualShareOfMutants = 0.25;
inline constexpr double kShareOfMutantsOfGivenKernels = 0.75;
// A user's kernels are why --mutate was given. A finding's mutants mostly meet its bug again.
inline constexpr int kOrdinaryWorth = 100;
inline constexpr int kWorthOfAGivenKernel = 400;
inline constexpr int kWorthOfAFinding = 30;
inline constexpr double kDrawsThatHalveAWeight = 6;
inline constexpr int kWearOfAFailingMutant = 24;
// A test is compared with so many before it, since all reach less as the night goes on.
inline constexpr size_t kTestsCompared = 96;
// Running a kernel again reaches about four blocks more, by the driver's threads and hash tables.
inline constexpr uint64_t kFewestNewBlocks = 8;
// Their breakpoints take a third of a second.
inline constexpr uint64_t kBlocksThatSlowATest = 10'000;
// Kernels of one program share the credit for its blocks, so batching must then gain this much.
inline constexpr double kLeastGainOfABlurredBatch = 1.2;
// Enough for the report's plot.
inline constexpr size_t kMostPointsOfACurve = 200;

// --- Sharing out time

// Enough to reduce most crashes. Each further turn of a finding is twice as long.
inline constexpr Seconds kFirstTurn{30};
// In a short campaign, one stubborn finding would otherwise take all the time for reducing.
inline constexpr double kLargestShareOfAFirstTurn = 1.0 / 6;
// Four turns, less what they keep back to confirm their results. What they have not removed seldom
// pays for a fifth, and --count has to end.
inline constexpr Seconds kMostReducing = 10 * kFirstTurn;
// Minor findings and audits wait while reducing has had more than this share of the fuzzing time,
// and a minor finding gets one turn.
inline constexpr double kSpareReducingShare = 0.25;
// One turn may be unlucky. After two, the case does not fail, or it takes the machine down.
inline constexpr int kMostFailedTurns = 2;
// A running unit counts as this much, so that the jobs do not all start on one target.
inline constexpr Seconds kAssumedUnit{10};
// Doubling pauses add up to 17 minutes, which outlasts a GPU's reset.
inline constexpr Seconds kFirstPause{2};
inline constexpr int kMostPauses = 9;

// --- Confirming and sorting failures

// Enough to see a failure again that shows in half of its runs, fifteen times out of sixteen.
inline constexpr uint64_t kAttemptsAtAFailure = 4;
// A rare failure of the host API needs more passes than a program has at birth.
inline constexpr int kMorePasses = 5;
// Few earlier kernels are tried first, because each of them has to be reduced away.
inline constexpr std::array<size_t, 3> kEarlierKernelsTried = {4, 24, 128};
// Hangs and races that defy reduction would otherwise each open a finding of their own.
inline constexpr ptrdiff_t kMostAbandonedAlike = 3;
// A failure is pursued past so many known bugs. Few kernels hold more, and each costs several runs.
inline constexpr size_t kMostCuresOn = 2;
// Confirming a hang costs a whole --timeout, so once this many wait, further ones are only counted.
inline constexpr uint64_t kMostUnsortedHangs = 3;
// Audits begin here and then double, so that their cost grows far more slowly than the hits.
inline constexpr uint64_t kFirstAuditedHit = 4;
// A reduction that wanders among bugs should not fill the queue by itself.
inline constexpr size_t kMostBugsMetInATurn = 3;
// Drivers cut loops short at about this many steps of a work-item.
inline constexpr uint64_t kStepsOfALongRun = 100'000;
// PoCL's compile time grows exponentially with barriers, and passes a timeout about here.
inline constexpr ptrdiff_t kManyBarriers = 8;

// --- The folder's size

// Enough to check a finding's hits, and to show a maintainer some variety.
inline constexpr ptrdiff_t kHitsKept = 16;
// These may yet be other bugs, so more are kept.
inline constexpr ptrdiff_t kUnsortedKept = 48;
// Nobody reads more than these.
inline constexpr ptrdiff_t kUnconfirmedKept = 50;
inline constexpr ptrdiff_t kMostFindingsOfATarget = 1000;

// --- Steering

// Older tests are forgotten, so that a combination which was turned down gets another try.
inline constexpr size_t kTestsRemembered = 3000;
// A rule must fail this often to be worth the healthy kernels that it turns away.
inline constexpr double kRateWorthAvoiding = 0.2;
// A failure costs many tests' time, so only this share of the tests may fail by the rules.
inline constexpr double kToleratedRate = 0.04;
// Where more of the recent tests fail, the rules are missing something, and both rates are halved.
inline constexpr double kRateOfAFlood = 0.06;
inline constexpr size_t kRecentTests = 400;
// A bug with this many hits is worth stepping round. Only some of the kernels that steering turns
// away run with its cure, since a driver's usual path matters most.
inline constexpr uint64_t kHitsOfAFlood = 6;
inline constexpr double kShareSteppedRound = 0.5;
// A rule needs so many failures, and is assumed to have passed as often, or chance would make it.
inline constexpr double kLeastEvidence = 3;
// Longer rules fit the noise, and more of them make relearning slow.
inline constexpr size_t kLongestRule = 3;
inline constexpr size_t kMostRules = 80;
// The share of kernels that the rules let through is a mean over about one unit. Its floor keeps a
// test from costing thousands of generated kernels where the rules cover them all.
inline constexpr double kKernelsAveraged = 64;
inline constexpr double kLeastShareLetThrough = 0.2;
// Each profile starts with one find in so many tests and keeps a floor, so that none is starved.
inline constexpr double kTestsPerAssumedFind = 200;
inline constexpr double kLeastProfileWeight = 0.3;

}  // namespace clhunt::campaign::tuning
