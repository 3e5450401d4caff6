#include <fmt/core.h>

#include <algorithm>

#include "testcase/argument_text.hpp"
#include "testcase/case_checks.hpp"
#include "testcase/formats/import.hpp"
#include "testcase/input_error.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/prototype.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

class LaunchLine {
 public:
  explicit LaunchLine(std::string_view line) : words_(split_words(line)) {}

  bool has(std::string_view word) const { return std::ranges::find(words_, word) != words_.end(); }
  std::string_view value(std::string_view flag, std::string_view long_flag) const {
    for (size_t at = 0; at + 1 < words_.size(); ++at) {
      if (words_[at] == flag || words_[at] == long_flag) return words_[at + 1];
    }
    return {};
  }

 private:
  std::vector<std::string_view> words_;
};

void add_clsmith_buffer(KernelRun& test, std::string name, Scalar scalar, size_t count,
                        uint64_t first, int step = 0) {
  check_element_count({scalar}, count);
  Elements data{{scalar}, count};
  for (size_t index = 0; index < (step == 0 ? 1 : count); ++index)
    data.lanes.push_back(first + step * index);
  test.arguments.push_back({std::move(name), BufferArg{std::move(data)}});
}

// In the order of the parameters of `entry`.
void add_clsmith_arguments(KernelRun& test, const LaunchLine& line) {
  const Launch& launch = test.launch;
  size_t items = 1;
  size_t groups = 1;
  for (size_t axis = 0; axis < launch.global.size(); ++axis) {
    items *= launch.global[axis];
    groups *= (launch.global[axis] - 1) / launch.local[axis] + 1;
  }
  add_clsmith_buffer(test, "result", Scalar::ULong, items, 0);
  if (line.has("--atomics")) {
    const size_t counters = parse_lane(Scalar::UInt, line.value("--atomics", "--atomics")) * groups;
    add_clsmith_buffer(test, "g_atomic_input", Scalar::UInt, counters, 0);
    add_clsmith_buffer(test, "g_special_values", Scalar::UInt, counters, 0);
  }
  if (line.has("---atomic_reductions"))
    add_clsmith_buffer(test, "g_atomic_reduction", Scalar::Int, groups, 0);
  if (line.has("---emi")) add_clsmith_buffer(test, "emi_input", Scalar::Int, 1024, 1024, -1);
  if (line.has("---fake_divergence")) {
    add_clsmith_buffer(test, "sequence_input", Scalar::Int, std::ranges::max(launch.global), 10, 1);
  }
  if (line.has("---inter_thread_comm"))
    add_clsmith_buffer(test, "g_comm_values", Scalar::Long, items, 1);
}

KernelRun make_clsmith_case(const ImportedFile& file, const LaunchLine& line,
                            const KernelPrototype& entry) {
  KernelRun test{std::string(file.text), entry.name, "-w"};
  const Launch& given = file.launch;
  test.launch.global =
      given.global.empty() ? parse_sizes(line.value("-g", "--groups")) : given.global;
  test.launch.local = given.local.empty() ? parse_sizes(line.value("-l", "--locals")) : given.local;
  check_launch(test.launch);
  if (line.has("---disable_opts")) test.options += " -cl-opt-disable";
  if (line.has("---disable_fake")) test.options += " -DNO_FAKE_DIVERGENCE";
  if (line.has("---disable_group")) test.options += " -DNO_GROUP_DIVERGENCE";
  if (line.has("---disable_atomics")) test.options += " -DNO_ATOMICS";
  add_clsmith_arguments(test, line);
  if (!entry.certain) return test;
  if (entry.parameters.size() != test.arguments.size()) {
    throw InputError(fmt::format("the launch line implies {} argument(s), but 'entry' takes {}",
                                 test.arguments.size(), entry.parameters.size()));
  }
  for (size_t index = 0; index < test.arguments.size(); ++index) {
    test.arguments[index].name = entry.parameters[index].name;
  }
  return test;
}

}  // namespace

std::vector<Imported> import_clsmith(const ImportedFile& file) {
  std::string_view rest = trim(file.text);
  if (!rest.starts_with("//")) return {};
  const LaunchLine line(take_line(rest).substr(2));
  if (line.value("-g", "--groups").empty() || line.value("-l", "--locals").empty()) return {};
  const std::vector<KernelPrototype> kernels = find_kernels(file.text);
  const auto entry = std::ranges::find(kernels, "entry", &KernelPrototype::name);
  if (entry == kernels.end()) return {};
  try {
    return {{"", file.path, {make_clsmith_case(file, line, *entry)}}};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:1: {}", file.path.string(), error.what()));
  }
}

}  // namespace clhunt::testcase
