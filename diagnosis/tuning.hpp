// The numbers that trade a diagnosis's time against its certainty.
#pragma once

#include <cstdint>

#include "runner/limits.hpp"

namespace clhunt::diagnosis {

// What a simulator such as Oclgrind may need for one step of the oracle.
inline constexpr runner::Seconds kSlowestStep{20e-6};
// A long kernel gets at most this many time limits, or one run could take hours.
inline constexpr double kMostLimitsForALongKernel = 20;
// An undefined kernel may well hang, and is only launched to see whether the compiler survives.
inline constexpr runner::Seconds kUndefinedLaunchLimit{3};

// Sees a failure of one run in eight, nineteen times in twenty.
inline constexpr uint64_t kRunsToSeeAFailure = 24;
// Five failures give a rate to within about a half. A rarer failure is not worth more runs.
inline constexpr uint64_t kFailuresForARate = 5;
inline constexpr uint64_t kMostRunsForARate = 40;

// A candidate that fails unseen only leaves the result a little longer.
inline constexpr double kMissedInAReduction = 0.05;
// A reduction starts again when fresh workers disagree with it, which is rarely mended later.
inline constexpr int kMostReductionRounds = 3;
// Running a slower input twice more would delay the first progress too long.
inline constexpr double kSlowInputSeconds = 4;

// The end of a reduction runs its result in fresh workers, and both it and the input under each
// setting of the driver.
inline constexpr double kRunsToConfirmAndAsk = 10;
// Where even an empty program takes this long to build, candidates are built several at a time.
// Below it, checking the candidates that turn out needless costs as much as that saves.
inline constexpr runner::Seconds kBuildWorthSharing{0.1};
// Where a new worker takes this long, a candidate that ends its worker costs about so many others.
inline constexpr runner::Seconds kSlowWorkerStart{0.5};
inline constexpr double kCostOfEndingAWorker = 6;

// A race may well give the same output twice.
inline constexpr int kRepeatsOfADifference = 3;
// Beyond this, a candidate of a difference is taken for one that the oracle only samples.
inline constexpr uint64_t kStepsOfASmallCandidate = 20'000'000;

// To call a bug fixed is a claim that people act on, so it must be surer.
inline constexpr double kMissedInACorpus = 0.01;
// Even a failure that has always shown may have been lucky; a rare one must not hold up CI.
inline constexpr uint64_t kFewestRunsToRuleOut = 12;
inline constexpr uint64_t kMostRunsToRuleOut = 400;

// Room for a worker's start and one slow build.
inline constexpr runner::Seconds kLeastTimeForAnExperiment{3};
// Beyond one for each switch: the plain one, and two for a disabled pass or for switches together.
// A worker holds some hundred megabytes.
inline constexpr size_t kSpareWorkersOfALab = 3;

// A cure must pass this many times the runs in which a flaky failure nearly always shows.
inline constexpr uint64_t kSurerForACure = 3;
// More workarounds would only be longer ways to the same end.
inline constexpr size_t kEnoughCures = 3;
// To try this many families of rewrites on a kernel takes fewer runs than to reduce it.
inline constexpr size_t kFewFamilies = 20;
// A case of this length has little in it but its bug, and its last tokens take most of the runs.
inline constexpr size_t kTokensOfAGuide = 150;
inline constexpr std::chrono::seconds kLongestSearchForAGuide{120};
// Finds one place among a thousand, or two among fifty.
inline constexpr size_t kMostRunsToNarrowACure = 20;
// Few of these blind tries cure.
inline constexpr size_t kMostSinglePlaces = 24;
inline constexpr size_t kMostPairs = 60;
// A rewrite of a host program can make a race rarer without curing it.
inline constexpr uint64_t kLeastPassesOfAnApiCure = 6;

}  // namespace clhunt::diagnosis
