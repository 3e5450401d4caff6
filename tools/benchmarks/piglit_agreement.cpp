// How often the oracle agrees with expected values that others wrote: by default those of the
// installed piglit OpenCL execution tests.
//
//   bench-piglit_agreement [FILE or FOLDER]...
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "oracle/oracle.hpp"
#include "testcase/case_text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/load.hpp"

namespace clhunt {
namespace {

namespace fs = std::filesystem;

constexpr std::array kPiglitFolders = {"/usr/lib/x86_64-linux-gnu/piglit/tests/cl/program/execute",
                                       "/usr/lib/x86_64-linux-gnu/piglit/generated_tests/cl"};

// A file stands as the worst of its tests. A Faulty test counts as disagreed: the oracle calls it
// undefined. It gives the expected values all the same once its data races, aliasing, misalignment
// and short buffers are overlooked.
enum class Standing : uint8_t { Agreed, Unknown, Faulty, Disagreed };
constexpr std::array kStandingNames = {"agreed", "unknown", "faulty", "disagreed"};

struct Comparison {
  Standing standing = Standing::Agreed;
  std::string why;
};

class Tally {
 public:
  void add(Standing standing) { standings_.push_back(standing); }

  void print(std::string_view unit) const {
    const auto count = [&](Standing standing) { return std::ranges::count(standings_, standing); };
    const double share = static_cast<double>(count(Standing::Agreed)) /
                         static_cast<double>(std::max<size_t>(standings_.size(), 1));
    fmt::print("{} {}: {} agreed ({:.1f}%), {} unknown, {} disagreed", standings_.size(), unit,
               count(Standing::Agreed), 100 * share, count(Standing::Unknown),
               count(Standing::Faulty) + count(Standing::Disagreed));
    fmt::print(" ({} of them faulty, with the same values)\n", count(Standing::Faulty));
  }

 private:
  std::vector<Standing> standings_;
};

bool has_range(const Allowed& allowed) { return allowed.kind != Allowed::Kind::Nan; }
bool has_nan(const Allowed& allowed, Scalar scalar) {
  return allowed.kind != Allowed::Kind::Range || is_nan(scalar, allowed.low);
}

// Both sides give sets, since piglit has tolerances. They agree if one value satisfies both.
bool overlap(const Allowed& ours, const Allowed& theirs, Scalar scalar) {
  return (has_nan(ours, scalar) && has_nan(theirs, scalar)) ||
         (has_range(ours) && admits(theirs, scalar, ours.low)) ||
         (has_range(theirs) && admits(ours, scalar, theirs.low));
}

Comparison compare_buffer(const KernelRun& test, const Expectation& theirs,
                          const oracle::Judgement& judgement) {
  const Elements& layout = *memory_of(*find_argument(test, theirs.name));
  const Scalar scalar = layout.type.scalar;
  const auto ours = std::ranges::find(judgement.expectations, theirs.name, &Expectation::name);
  Comparison result;
  for (size_t i = 0; i < layout.lane_count(); ++i) {
    const Allowed lane =
        ours != judgement.expectations.end() ? ours->lane(i) : Allowed::exactly(layout.lane(i));
    if (theirs.lane(i).kind == Allowed::Kind::Anything) continue;
    if (lane.kind == Allowed::Kind::Anything) {
      if (!judgement.open_because.empty()) {
        result = {Standing::Unknown, fmt::format("lane {} of {} is left open", i, theirs.name)};
      }
    } else if (!overlap(lane, theirs.lane(i), scalar)) {
      return {Standing::Disagreed, fmt::format("lane {} of {} is {}, not {}", i, theirs.name,
                                               testcase::format_allowed(scalar, lane),
                                               testcase::format_allowed(scalar, theirs.lane(i)))};
    }
  }
  return result;
}

Comparison compare_outputs(const KernelRun& test, const oracle::Judgement& judgement) {
  if (judgement.verdict != oracle::Verdict::Defined) {
    return {judgement.verdict == oracle::Verdict::Unknown ? Standing::Unknown : Standing::Disagreed,
            fmt::format("{}, line {}: {}", name_of(judgement.problem), judgement.line,
                        judgement.reason)};
  }
  Comparison worst;
  for (const Expectation& theirs : test.expectations) {
    Comparison each = compare_buffer(test, theirs, judgement);
    if (each.standing > worst.standing) worst = std::move(each);
  }
  return worst;
}

bool agrees_apart_from_faults(const syntax::Tree& tree, const KernelRun& test,
                              const Capabilities& device) {
  constexpr size_t kSpareElements = 64;
  KernelRun roomy = test;
  for (Argument& argument : roomy.arguments) {
    if (auto* buffer = std::get_if<BufferArg>(&argument.value))
      buffer->data.count += kSpareElements;
  }
  const oracle::Judgement judgement = oracle::judge(tree, roomy, device, {.overlook_faults = true});
  return compare_outputs(test, judgement).standing == Standing::Agreed;
}

Comparison compare(const syntax::Parsed& parsed, const KernelRun& given,
                   const Capabilities& device) {
  if (!parsed.tree) return compare_outputs(given, oracle::judge_unparsed(parsed.error, given));
  const KernelRun test = oracle::infer_case(*parsed.tree, given, device).test;
  const oracle::Judgement judgement = oracle::judge(*parsed.tree, test, device);
  Comparison result = compare_outputs(test, judgement);
  if (judgement.verdict == oracle::Verdict::Undefined &&
      agrees_apart_from_faults(*parsed.tree, test, device)) {
    result.standing = Standing::Faulty;
  }
  return result;
}

class Survey {
 public:
  void examine_file(const fs::path& path) {
    std::vector<testcase::NamedCase> cases;
    try {
      cases = testcase::load_cases(path);
    } catch (const InputError& error) {
      fmt::print("unread     {}\n", error.what());
      ++unread_;
      return;
    }
    Standing worst = Standing::Agreed;
    syntax::Parsed parsed;
    const KernelRun* last = nullptr;
    for (const testcase::NamedCase& named : cases) {
      if (!named.test.is_kernel()) continue;
      const auto& [name, test] = std::tie(named.name, named.test.run());
      if (last == nullptr || last->source != test.source || last->options != test.options) {
        parsed = frontend_.parse(test.source, test.options, device_);
      }
      last = &test;
      worst = std::max(worst, examine_test(name, parsed, test));
    }
    files_.add(worst);
  }

  void print_totals() const {
    files_.print("files");
    tests_.print("tests");
    if (unread_ != 0) fmt::print("{} more files hold no test that can be read\n", unread_);
  }

 private:
  Standing examine_test(const std::string& name, const syntax::Parsed& parsed,
                        const KernelRun& test) {
    Comparison result;
    try {
      result = compare(parsed, test, device_);
    } catch (const InputError& error) {
      result = {Standing::Disagreed, error.what()};
    }
    tests_.add(result.standing);
    if (result.standing != Standing::Agreed) {
      fmt::print("{:10} {}: {}\n", kStandingNames.at(static_cast<size_t>(result.standing)),
                 fs::path(name).filename().string(), result.why);
    }
    return result.standing;
  }

  syntax::Frontend frontend_;
  Capabilities device_ = generic_capabilities();
  Tally files_;
  Tally tests_;
  size_t unread_ = 0;
};

std::vector<fs::path> files_under(const std::vector<fs::path>& roots) {
  std::vector<fs::path> files;
  for (const fs::path& root : roots) {
    if (!fs::is_directory(root)) {
      files.push_back(root);
      continue;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
      const fs::path extension = entry.path().extension();
      if (extension == ".cl" || extension == ".program_test") files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace
}  // namespace clhunt

int main(int count, char** arguments) {
  using namespace clhunt;
  try {
    std::vector<fs::path> roots(arguments + 1, arguments + count);
    if (roots.empty()) roots.assign(kPiglitFolders.begin(), kPiglitFolders.end());
    Survey survey;
    for (const fs::path& file : files_under(roots)) survey.examine_file(file);
    survey.print_totals();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
