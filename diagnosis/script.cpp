#include "diagnosis/script.hpp"

#include <unistd.h>

#include <atomic>

#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "reducer/reducer.hpp"
#include "testcase/data_store.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::diagnosis {
namespace {

bool is_interesting(const Case& test, const ScriptTest& how, const runner::Limits& limits) {
  const process::ScratchFolder folder;
  testcase::DataStore data(folder.path(), test.privacy());
  const auto put = [&data](const Elements& elements) { return data.put(elements); };
  testcase::write_file(folder.path() / how.input.filename(),
                       file_text(test, testcase::name_data_files(test, put)), test.privacy());
  // Through the shell, which also runs a script that has no #! line.
  process::Child script({.program = "/bin/sh",
                         .arguments = {"-c", "\"$0\"", std::filesystem::absolute(how.script)},
                         .folder = folder.path()});
  const auto end = std::chrono::steady_clock::now() + how.timeout;
  while (!script.status() && !limits.should_stop() && std::chrono::steady_clock::now() < end) {
    script.receive(runner::Seconds(0.1));
  }
  return script.status() && script.status()->succeeded();
}

}  // namespace

Case as_plain_text(const std::filesystem::path& file) {
  return {KernelRun{.source = testcase::read_file(file), .privacy = testcase::privacy_of(file)}};
}

std::string file_text(const Case& test, const testcase::DataFiles& files) {
  return test.is_kernel() && test.run().kernel.empty() ? test.source()
                                                       : testcase::format_case(test, files);
}

std::optional<Minimised> minimise_with_script(const Case& test, const ScriptTest& how,
                                              const MinimiseOptions& options) {
  if (!std::filesystem::is_regular_file(how.script) || ::access(how.script.c_str(), X_OK) != 0) {
    throw InputError(how.script.string() + ": the test is not an executable file");
  }
  std::atomic<size_t> runs = 0;
  const auto predicate = [&](const Case& candidate) {
    ++runs;
    return is_interesting(candidate, how, options.limits);
  };
  Case start = test;
  if (!predicate(start)) {
    start = as_plain_text(how.input);
    if (!predicate(start)) return {};
  }
  const reducer::Reduction reduction =
      reducer::reduce(start, predicate,
                      {.jobs = options.jobs,
                       .should_stop = [&] { return options.limits.should_stop(); },
                       .on_best = options.on_best});
  return Minimised{.test = reduction.best(),
                   .tokens_before = reducer::count_tokens(start),
                   .tokens_after = reducer::count_tokens(reduction.best()),
                   .driver_runs = runs,
                   .confirmed = true,
                   .finished = reduction.finished};
}

}  // namespace clhunt::diagnosis
