#include "testcase/formats/listed_values.hpp"

#include <fmt/core.h>

#include "testcase/case_text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/limits.hpp"

namespace clhunt::testcase {

KernelRun with_listed_values(const KernelRun& given, std::string_view format) {
  // A value takes about eight characters.
  constexpr size_t kMostValues = kMaxFileBytes / 8;
  KernelRun test = with_short_lists(given);
  size_t values = 0;
  const auto refuse = [format](std::string_view what) {
    throw InputError(fmt::format("{} cannot hold {}; export with --format c", format, what));
  };
  const auto count = [&](const Elements& data) {
    values += data.lanes.size();
    if (values > kMostValues)
      refuse(fmt::format("more than {} values, since it has no data files", kMostValues));
  };
  for (const Argument& argument : test.arguments) {
    if (argument.placement) refuse("arguments that share their memory");
    if (const Elements* data = elements_of(argument)) count(*data);
  }
  for (Expectation& expectation : test.expectations) {
    if (!expectation.contents || !expectation.windows.empty()) continue;
    count(*expectation.contents);
    std::vector<Allowed> lanes(expectation.contents->lanes.size());
    for (size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] = expectation.lane(lane);
    expectation = {expectation.name, std::move(lanes)};
  }
  return test;
}

}  // namespace clhunt::testcase
