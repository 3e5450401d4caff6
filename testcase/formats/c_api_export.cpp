#include "testcase/formats/c_api_export.hpp"

#include <fmt/core.h>

#include "testcase/api/model.hpp"
#include "testcase/formats/c_api_calls.hpp"
#include "testcase/formats/c_api_runtime.hpp"
#include "testcase/formats/c_data.hpp"
#include "testcase/formats/c_runtime.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::testcase {
namespace {

constexpr std::string_view kApiBanner =
    R"c(/* A valid OpenCL host program. Any exit status but 0 or 2, or a signal, is the driver's failure.
 *
{} * -DRUNS=N runs it more often. With glibc, a corrupted heap shows sooner under
 * LD_PRELOAD=libc_malloc_debug.so.0 MALLOC_CHECK_=3 MALLOC_PERTURB_=165.
 */
#ifndef RUNS
#define RUNS 20
#endif
)c";

constexpr std::string_view kApiThread = R"c(
static void *thread{0}(void *number) {{
  unsigned seed = {1} + (unsigned)(size_t)number;
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = NULL;
{2}  for (size_t pass = 0, salt = 37 * (size_t)number; {3}; pass++, salt++) {{
{4}  }}
  if (kernel) CALL(clReleaseKernel, kernel);
  (void)seed, (void)status;
{5}  return NULL;
}}
)c";

constexpr std::string_view kApiMain = R"c(
static void run(void) {{
  void *(*const bodies[])(void *) = {{{0}}};
  enum {{ COUNT = sizeof bodies / sizeof *bodies, SEQUENTIAL = {1} }};
  pthread_t threads[COUNT];
  cl_int status = CL_SUCCESS;
  size_t salt = 0;
{2}  callers = {3};
  for (size_t i = 0; i < COUNT; i++) {{
    if (pthread_create(&threads[i], NULL, bodies[i], (void *)i)) exit(2);
    if (SEQUENTIAL) pthread_join(threads[i], NULL);
  }}
  for (size_t i = 0; i < COUNT && !SEQUENTIAL; i++) pthread_join(threads[i], NULL);
{4}  await_callbacks(&callbacks_awaited);
  (void)status, (void)salt;
}}

int main(int argc, char **argv) {{
  const char *wanted = argc > 1 ? argv[1] : getenv("OPENCL_DEVICE");
  alarm(TIME_LIMIT);
  open_device(wanted ? wanted : "0");
  program = build(context, source);
  for (int i = 0; i < RUNS; i++) {{
    alarm(TIME_LIMIT);
    run();
  }}
  fputs("PASS\n", stderr);
  _exit(0);
}}
)c";

// Only SVM needs more than OpenCL 1.2, which is all that some systems have.
std::string c_includes(const api::HostProgram& program) {
  bool has_svm = false;
  for_each_call(program, [&](const api::Call& call) { has_svm |= call.has(api::Flag::Svm); });
  std::string text(c_runtime::kIncludes);
  if (!has_svm) return text;
  return text.replace(text.find("120"), 3, "200\n#define CL_USE_DEPRECATED_OPENCL_1_2_APIS");
}

std::string c_declarations(const CCallWriter& writer, std::string_view prefix) {
  std::string text;
  for (const std::string& declaration : writer.declarations())
    text += fmt::format("{}{};\n", prefix, declaration);
  return text;
}

std::string c_thread(const api::HostProgram& program, size_t number) {
  const api::Thread& thread = program.threads[number];
  CCallWriter writer("    ");
  for (const api::Call& call : program.shared) writer.know(call);
  for (size_t index = 0; index < thread.calls.size(); ++index) {
    if (program.delays != 0) writer.line("delay(&seed);");
    writer.add(thread.calls[index], index);
  }
  writer.end();
  std::string opening = c_declarations(writer, "  ");
  if (std::ranges::count(thread.calls, api::Verb::Kernel, &api::Call::verb) > 0)
    opening += "  MAKE(kernel, clCreateKernel, program, \"mix_bytes\");\n";
  const bool churns = thread.only_churns();
  return fmt::format(kApiThread, number, program.delays, opening,
                     churns ? "add(&callers, 0) > 0" : fmt::format("pass < {}", program.repeat),
                     writer.take_statements(), churns ? "" : "  add(&callers, -1);\n");
}

}  // namespace

Export export_api_c(api::HostProgram program, const ExportRequest& request) {
  if (const std::optional<api::Flaw> flaw = api::find_flaw(program))
    throw InputError(
        fmt::format("the program is not valid: line {}: {}", flaw->line, flaw->reason));
  program = api::with_completions(std::move(program));

  CCallWriter shared("  ");
  for (const api::Call& call : program.shared) shared.add(call, 0);
  const std::string set_up = shared.take_statements();
  shared.end();

  std::string text =
      fmt::format("{}{}{}{}{}\nstatic const char *source ={};\n{}",
                  fmt::format(kApiBanner, c_instructions(request)), c_runtime::kApiPrelude,
                  c_includes(program), c_runtime::kDevice, c_runtime::kApi,
                  c_string_lines(api::kKernelSource), c_declarations(shared, "static "));
  std::string bodies;
  for (size_t number = 0; number < program.threads.size(); ++number) {
    text += c_thread(program, number);
    for (size_t copy = 0; copy < program.threads[number].copies; ++copy)
      bodies += fmt::format("{}thread{}", bodies.empty() ? "" : ", ", number);
  }
  text += fmt::format(kApiMain, bodies, program.sequential ? 1 : 0, set_up,
                      program.sequential ? 0 : program.concurrency(), shared.take_statements());
  return {{{request.stem + ".c", std::move(text)}}};
}

}  // namespace clhunt::testcase
