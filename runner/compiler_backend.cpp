// Runs an offline compiler on each program, in a sandbox of its own. Nothing is launched.
#include "runner/backend.hpp"
#include "runner/compiler_command.hpp"

namespace clhunt::runner {
namespace {

class CompilerBackend final : public Backend {
 public:
  explicit CompilerBackend(const Target& target)
      : command_(std::get<OfflineCompiler>(target.backend).command),
        environment_(target.environment),
        far_(target.far) {}

  Result build(const KernelRun& program, const Limits& limits) override {
    Prisoner compiler = compiler_for(command_, program);
    compiler.environment = environment_;
    Result result =
        await_compiler(*start_sandbox(compiler, far_, limits), command_, program, limits);
    holds_program_ = result.outcome == Outcome::Pass;
    log_ = result.log;
    return result;
  }

  bool holds_program() const override { return holds_program_; }

  Result launch(const KernelRun& /*test*/, const std::string& /*kernel*/,
                const Limits& /*limits*/) override {
    return {.phase = Phase::Build, .log = log_};
  }

  Result release(const Limits& /*limits*/) override { return {}; }
  bool is_fresh() const override { return true; }
  void retire() override {}

 private:
  std::string command_;
  std::vector<std::string> environment_;
  std::shared_ptr<link::FarSide> far_;
  bool holds_program_ = false;
  std::string log_;
};

}  // namespace

std::unique_ptr<Backend> make_compiler_backend(const Target& target) {
  return std::make_unique<CompilerBackend>(target);
}

}  // namespace clhunt::runner
