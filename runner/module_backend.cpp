// Stands in front of a backend, and hands it only SPIR-V that is valid and that it says it takes.
// A source goes through the target's producer first, if it has one.
#include <fmt/core.h>

#include "runner/backend.hpp"
#include "runner/classify.hpp"
#include "runner/compiler_command.hpp"
#include "runner/local_sandbox.hpp"
#include "runner/module_validation.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/spirv.hpp"
#include "testcase/words.hpp"

namespace clhunt::runner {
namespace {

// It changes what the source means, so the producer must see it.
constexpr std::string_view kSinglePrecisionConstants = "-cl-single-precision-constant";

void blame_producer(Result& result, std::string_view what) {
  if (!is_failure(result.outcome)) return;
  const std::string cause = "producer" + result.signature;
  blame_driver(result, result.outcome, fmt::format("{}: {}", what, result.title), cause);
  result.culprit = Culprit::Producer;
}

class ModuleBackend final : public Backend {
 public:
  ModuleBackend(const Target& target, std::unique_ptr<Backend> consumer)
      : producer_(target.producer),
        is_compiler_(target.is_compiler()),
        device_(target.device.capabilities),
        consumer_(std::move(consumer)) {}

  Result build(const KernelRun& program, const Limits& limits) override {
    was_turned_away_ = false;
    if (program.module.empty() && producer_.empty()) return consumer_->build(program, limits);
    was_turned_away_ = true;
    KernelRun as_module = program;
    double cpu_seconds = 0;
    const auto charged = [&](Result result) {
      result.cpu_seconds = cpu_seconds += result.cpu_seconds;
      return result;
    };

    const bool is_given = !program.module.empty();
    if (!is_given) {
      Result produced = charged(produce(as_module, limits));
      if (produced.outcome != Outcome::Pass) return produced;
    }
    Result validated = charged(validate_module(as_module.module, producer_, limits));
    if (is_given && is_failure(validated.outcome))
      excuse_driver(validated, Outcome::Invalid, "the module is not valid: " + validated.title);
    blame_producer(validated, "the SPIR-V producer made an invalid module");
    if (validated.outcome != Outcome::Pass) return validated;

    const testcase::ModuleFacts facts = testcase::read_module(as_module.module);
    if (!is_compiler_ && !device_.has(feature::spirv_version(facts.version)))
      return {.outcome = Outcome::Unsupported,
              .phase = Phase::Build,
              .title = "the device does not take SPIR-V " + facts.version};
    was_turned_away_ = false;
    Result built = charged(consumer_->build(as_module, limits));
    if (built.outcome == Outcome::BuildError || built.outcome == Outcome::ApiError)
      excuse_missing_extension(built, facts);
    return built;
  }

  bool holds_program() const override { return !was_turned_away_ && consumer_->holds_program(); }
  Result launch(const KernelRun& test, const std::string& kernel, const Limits& limits) override {
    return consumer_->launch(test, kernel, limits);
  }
  Result release(const Limits& limits) override { return consumer_->release(limits); }
  Result run_api(const api::HostProgram& program, const Limits& limits) override {
    return consumer_->run_api(program, limits);
  }
  bool is_fresh() const override { return consumer_->is_fresh(); }
  void retire() override { consumer_->retire(); }

 private:
  // Gives the program its module.
  Result produce(KernelRun& program, const Limits& limits) const {
    if (!takes_options(producer_) &&
        program.options.find(kSinglePrecisionConstants) != std::string::npos) {
      return {.outcome = Outcome::Unsupported,
              .phase = Phase::Build,
              .title = fmt::format("--spirv has no {{options}} for {}", kSinglePrecisionConstants)};
    }
    LocalSandbox sandbox(compiler_for(producer_, program));
    Result result = await_compiler(sandbox, producer_, program, limits);
    blame_producer(result, "the SPIR-V producer");
    if (result.outcome != Outcome::Pass) return result;

    const std::filesystem::path out = sandbox.folder() / kModuleName;
    if (is_regular_file(std::filesystem::symlink_status(out)))
      program.module = testcase::read_file(out);
    if (!testcase::is_module(program.module))
      throw InputError("the command of --spirv succeeds, but leaves no SPIR-V binary in {out}");
    return result;
  }

  // SPV_KHR_expect_assume is cl_khr_expect_assume or cl_khr_spirv_expect_assume to OpenCL.
  void excuse_missing_extension(Result& built, const testcase::ModuleFacts& facts) const {
    for (const std::string& extension : facts.extensions) {
      const std::string name = testcase::lower_case(extension.substr(extension.find('_') + 1));
      const size_t vendor = std::min(name.find('_'), name.size());
      if (device_.has("cl_" + name) ||
          device_.has("cl_" + name.substr(0, vendor) + "_spirv" + name.substr(vendor)))
        continue;
      return excuse_driver(built, Outcome::Unsupported,
                           fmt::format("the module uses {}, which the device does not list: {}",
                                       testcase::excerpt(extension), built.title));
    }
  }

  std::string producer_;
  bool is_compiler_;
  Capabilities device_;
  std::unique_ptr<Backend> consumer_;
  bool was_turned_away_ = false;  // the last program never reached the consumer
};

}  // namespace

std::unique_ptr<Backend> make_module_backend(const Target& target,
                                             std::unique_ptr<Backend> consumer) {
  return std::make_unique<ModuleBackend>(target, std::move(consumer));
}

}  // namespace clhunt::runner
