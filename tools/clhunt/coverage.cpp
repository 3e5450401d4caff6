#include <map>
#include <nlohmann/json.hpp>

#include "runner/coverage/meter.hpp"
#include "runner/coverage/reach_file.hpp"
#include "testcase/input_error.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/preparation.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

namespace coverage = runner::coverage;

struct CoverageOptions {
  std::vector<std::string> paths;
  std::vector<std::string> baseline;
  std::optional<std::string> save;
  CaseOptions cases;
  TargetOptions target;
  bool json = false;
};

struct NoCoverage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The cases, or the baseline.
struct CoverageSet {
  std::vector<std::string> to_run;
  std::vector<std::pair<std::string, coverage::Reach>> saved;
  coverage::Reach reach;
  // By the library's id and the function's address.
  std::map<std::pair<uint64_t, uint32_t>, std::string> first_to_reach;
};

CoverageSet read_coverage_set(const std::vector<std::string>& paths) {
  CoverageSet set;
  for (const std::string& path : paths) {
    // A slip in a name must not wait until thousands of cases have run.
    if (!std::filesystem::exists(path)) throw InputError(path + " does not exist");
    if (coverage::is_reach_file(path)) {
      set.saved.emplace_back(path, coverage::load_reach(path));
    } else {
      set.to_run.push_back(path);
    }
  }
  return set;
}

class CoverageRun {
 public:
  explicit CoverageRun(const CoverageOptions& options)
      : options_(options),
        cases_(read_coverage_set(options.paths)),
        baseline_(read_coverage_set(options.baseline)) {}

  Exit run() {
    if (options_.save) coverage::require_place_for_reach(*options_.save);
    if (!cases_.to_run.empty() || !baseline_.to_run.empty() ||
        !options_.target.request.names_none())
      target_ = options_.target.resolve();
    label_ = target_ ? target_->label() : cases_.saved.front().second.target;
    require_saved_to_fit({label_});
    measure(cases_, options_.cases.overrides);
    if (options_.save && cases_.reach.blocks() != 0)
      coverage::save_reach(*options_.save, cases_.reach);
    measure(baseline_, {});
    if (has_baseline()) show_new_functions();
    options_.json ? print_json(totals_json()) : print_totals();
    if (!all_were_read_) return Exit::BadInput;
    return cases_.reach.blocks() == 0 ? Exit::NothingToDo : Exit::Done;
  }

 private:
  bool has_baseline() const { return !options_.baseline.empty(); }

  void require_saved_to_fit(const coverage::Reach& reach) const {
    for (const CoverageSet* set : {&cases_, &baseline_}) {
      for (const auto& [path, saved] : set->saved)
        coverage::require_same_driver(reach, saved, path);
    }
  }

  void measure(CoverageSet& set, const testcase::Overrides& overrides) {
    set.reach = set.to_run.empty() ? coverage::Reach{label_} : run_set(set, overrides);
    for (const auto& [path, saved] : set.saved) set.reach.add(saved);
    require_saved_to_fit(set.reach);
  }

  coverage::Reach run_set(CoverageSet& set, const testcase::Overrides& overrides) {
    const process::ScratchFolder map;
    coverage::Meter meter(*target_, options_.target.limits(), map.path());
    const auto require_coverage = [&] {
      if (meter.obstacle()) throw NoCoverage(*meter.obstacle());
    };
    const auto run_one = [&](const std::string& name, const diagnosis::Prepared& prepared) {
      const coverage::Measured measured = meter.measure([&](runner::Runner& runner) {
        return diagnosis::examine(runner, prepared, diagnosis::Worker::Same);
      });
      require_coverage();
      show_case(name, &set == &baseline_, measured);
      if (measured.new_blocks == 0 || &set == &baseline_ || !has_baseline()) return;
      const coverage::Reach so_far = coverage::reach_in(map.path(), label_);
      require_saved_to_fit(so_far);
      for (const coverage::LibraryReach& library : so_far.libraries) {
        for (const uint32_t address : library.functions)
          set.first_to_reach.try_emplace({library.id, address}, name);
      }
    };
    require_coverage();
    all_were_read_ &= for_each_case(set.to_run, overrides, target_->device.capabilities, run_one);
    return coverage::reach_in(map.path(), label_);
  }

  void show_case(const std::string& name, bool is_of_baseline,
                 const coverage::Measured& measured) const {
    const runner::Result& result = measured.result;
    if (options_.json) {
      return print_json({{"case", name},
                         {"baseline", is_of_baseline},
                         {"outcome", name_of(result.outcome)},
                         {"title", result.title},
                         {"new_blocks", measured.new_blocks},
                         {"cut_short", measured.was_cut_short}});
    }
    print_out("{}{}: {} new blocks, {}{}\n", is_of_baseline ? "baseline " : "", name,
              measured.new_blocks, coloured(result.outcome),
              result.title.empty() ? "" : ": " + result.title);
    if (measured.was_cut_short)
      print_out("  it ended otherwise with breakpoints, so it may reach more than was counted\n");
  }

  void show_new_functions() const {
    const auto functions = coverage::named_functions(cases_.reach.without(baseline_.reach));
    if (!options_.json && !functions.empty())
      print_out("Functions that the baseline does not reach:\n");
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    for (const coverage::NamedFunction& function : functions) {
      const auto first = cases_.first_to_reach.find({function.library_id, function.address});
      const std::string by = first == cases_.first_to_reach.end() ? "" : first->second;
      if (options_.json) {
        print_json({{"function", or_null(function.name)},
                    {"library", function.library},
                    {"address", function.address},
                    {"reached_by", or_null(by)}});
      } else {
        print_out("  {}{}\n", function.label, by.empty() ? "" : ", by " + by);
      }
    }
  }

  Json totals_json() const {
    const coverage::Reach& reach = cases_.reach;
    Json totals = {
        {"target", label_}, {"blocks", reach.blocks()}, {"functions", reach.functions()}};
    const auto add = [&](const std::string& prefix, const coverage::Reach& part) {
      totals.update({{prefix + "blocks", part.blocks()}, {prefix + "functions", part.functions()}});
    };
    if (has_baseline()) {
      add("baseline_", baseline_.reach);
      add("new_", reach.without(baseline_.reach));
      add("missed_", baseline_.reach.without(reach));
    }
    totals["libraries"] = Json::array();
    for (const coverage::LibraryReach& library : reach.libraries) {
      totals["libraries"].push_back({{"library", library.name()},
                                     {"path", library.path},
                                     {"blocks", library.blocks.size()},
                                     {"all_blocks", library.all_blocks},
                                     {"functions", library.functions.size()},
                                     {"all_functions", library.all_functions}});
    }
    return totals;
  }

  void print_totals() const {
    const coverage::Reach& reach = cases_.reach;
    const auto print = [](const std::string& what, const coverage::Reach& part) {
      print_out("{}: {} blocks in {} functions\n", what, part.blocks(), part.functions());
    };
    print("Reached on " + label_, reach);
    for (const coverage::LibraryReach& library : reach.libraries) {
      if (library.blocks.empty()) continue;
      print_out("  {}: {} of {} blocks, {} of {} functions\n", library.name(),
                library.blocks.size(), library.all_blocks, library.functions.size(),
                library.all_functions);
    }
    if (!has_baseline()) return;
    print("Reached by the baseline", baseline_.reach);
    const auto print_difference = [](const char* whose, const coverage::Reach& part) {
      print_out("Only by the {}: {} blocks, {} functions\n", whose, part.blocks(),
                part.functions());
    };
    print_difference("cases", reach.without(baseline_.reach));
    print_difference("baseline", baseline_.reach.without(reach));
  }

  const CoverageOptions& options_;
  CoverageSet cases_;
  CoverageSet baseline_;
  std::optional<runner::Target> target_;  // none if only saved files are compared
  std::string label_;
  bool all_were_read_ = true;
};

Exit measure_coverage(const CoverageOptions& options) try {
  return CoverageRun(options).run();
} catch (const NoCoverage& obstacle) {
  print_err("clhunt: coverage cannot be measured: {}\n", obstacle.what());
  if (options.json)
    print_json({{"blocks", nullptr}, {"functions", nullptr}, {"obstacle", obstacle.what()}});
  return Exit::NothingToDo;
}

}  // namespace

void declare_coverage(Command& root) {
  Command command =
      root.subcommand("coverage", "Count the blocks and functions of a driver that cases reach",
                      "clhunt coverage my-kernels --baseline generated --device pocl");
  const auto options = std::make_shared<CoverageOptions>();
  command.positional("CASE", options->paths,
                     "Cases, plain kernels, folders of them, or files from --save");
  options->target.declare(command);
  options->cases.declare(command);
  command.option("--baseline CASE", options->baseline,
                 "List the functions that this does not reach; may be given several times");
  command.option("--save FILE", options->save, "Keep what the cases reach, for use as a CASE");
  declare_json(command, options->json);
  command.action([options] { return measure_coverage(*options); });
}

}  // namespace clhunt::tools
