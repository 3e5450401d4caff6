#include "diagnosis/experiments/variants.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "diagnosis/examine.hpp"
#include "reducer/api/api_reducer.hpp"
#include "reducer/rewrites/families.hpp"
#include "reducer/source/options.hpp"
#include "runner/compiler_command.hpp"
#include "testcase/options.hpp"

namespace clhunt::diagnosis {
namespace {

using Variant = std::variant<Subject, Answer>;

struct PlainerForm {
  std::string name;
  std::function<void(Subject&)> make;
  bool may_change_output = false;
};

bool passes_options_on(const runner::Target& target) {
  const auto* compiler = std::get_if<runner::OfflineCompiler>(&target.backend);
  return compiler == nullptr || runner::takes_options(compiler->command);
}

Capabilities assumed_of(const runner::Target& target) {
  return target.is_compiler() ? generic_capabilities() : target.device.capabilities;
}

void remove_option(std::string& options, const std::string& flag) {
  options = reducer::options_without(
      options, [&](const testcase::Option& option) { return option.flag == flag; });
}

std::vector<PlainerForm> plainer_forms(const Subject& subject, const runner::Target& target) {
  std::vector<PlainerForm> forms;
  forms.reserve(subject.switches.size());
  for (const std::string& setting : subject.switches)
    forms.push_back({"without " + setting, [=](Subject& it) { std::erase(it.switches, setting); }});
  if (!subject.test.is_kernel()) return forms;
  const KernelRun& run = subject.test.run();
  for (const testcase::Option& option : testcase::split_options(run.options)) {
    if (!option.flag.starts_with("-cl-") || option.flag.starts_with("-cl-std") ||
        !passes_options_on(target))
      continue;
    forms.push_back({"without " + option.flag,
                     [=](Subject& it) { remove_option(it.test.run().options, option.flag); },
                     true});
  }
  if (target.only_builds()) return forms;
  if (!subject.test.earlier.empty())
    forms.push_back({"without earlier kernels", [](Subject& it) { it.test.earlier.clear(); }});
  if (run.route != BuildRoute::Direct)
    forms.push_back({"build directly", [](Subject& it) { it.test.run().route = {}; }});
  if (std::ranges::any_of(run.launch.local, [](size_t size) { return size > 1; })) {
    forms.push_back({"group of one",
                     [](Subject& it) { std::ranges::fill(it.test.run().launch.local, 1); }, true});
  }
  return forms;
}

Variant judged_anew(syntax::Frontend& frontend, Subject subject, const runner::Target& target) {
  KernelRun& run = subject.test.run();
  run.expectations.clear();
  run.printed.reset();
  const oracle::Judgement judgement = oracle::judge(frontend, subject.test, assumed_of(target));
  if (judgement.verdict != oracle::Verdict::Defined) return Answer::Silent;
  adopt_expectations(subject.test, judgement);
  return subject;
}

Variant with_rewrite(syntax::Frontend& frontend, Subject subject, const std::string& name,
                     const runner::Target& target) {
  if (subject.test.is_kernel()) {
    std::optional<KernelRun> rewritten =
        reducer::apply_family(frontend, subject.test.run(), name, assumed_of(target));
    if (!rewritten) return Answer::Absent;
    subject.test.run() = std::move(*rewritten);
    return subject;
  }
  for (reducer::ApiRewrite& rewrite : reducer::api_rewrites(subject.test)) {
    if (rewrite.description == name) return Subject{std::move(rewrite.test), subject.switches};
  }
  return Answer::Absent;
}

}  // namespace

std::vector<Experiment> changes_of(syntax::Frontend& frontend, const Subject& subject,
                                   const runner::Target& target) {
  using enum Experiment::Kind;
  std::vector<Experiment> changes;
  for (const PlainerForm& form : plainer_forms(subject, target))
    changes.push_back({Plainer, form.name});
  if (subject.test.is_kernel()) {
    for (const reducer::Family& family :
         reducer::list_families(frontend, subject.test.run(), assumed_of(target)))
      changes.push_back({Rewrite, family.name, family.builtin});
  } else {
    for (const reducer::ApiRewrite& rewrite : reducer::api_rewrites(subject.test))
      changes.push_back({Rewrite, rewrite.description});
  }
  return changes;
}

Variant with_change(syntax::Frontend& frontend, Subject subject, const Experiment& experiment,
                    const runner::Target& target) {
  const std::string& name = experiment.name;
  if (experiment.kind == Experiment::Kind::Rewrite)
    return with_rewrite(frontend, std::move(subject), name, target);
  if (experiment.kind == Experiment::Kind::Plainer) {
    for (const PlainerForm& form : plainer_forms(subject, target)) {
      if (form.name != name) continue;
      form.make(subject);
      if (form.may_change_output) return judged_anew(frontend, std::move(subject), target);
      return subject;
    }
    return Answer::Absent;
  }
  // A host-API program's kernel is the worker's own, and no compiler's switch bears on its bugs.
  if (!subject.test.is_kernel()) return Answer::Absent;
  if (experiment.sets_variable()) {
    if (std::ranges::count(subject.switches, name) + std::ranges::count(target.environment, name) >
        0)
      return Answer::Absent;
    // It takes the place of another value of its variable; only lists of options add up.
    const std::string variable = name.substr(0, name.find('=') + 1);
    if (!name.starts_with(variable + '-')) {
      std::erase_if(subject.switches,
                    [&](const std::string& earlier) { return earlier.starts_with(variable); });
    }
    subject.switches.push_back(name);
    return subject;
  }
  std::string& options = subject.test.run().options;
  if (!passes_options_on(target) || options.find(name) != std::string::npos) return Answer::Absent;
  testcase::append_option(options, name);
  return subject;
}

}  // namespace clhunt::diagnosis
