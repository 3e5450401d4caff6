// libFuzzer entry point for the readers of case files; run.sh builds and runs it.
#include <cstdlib>

#include "testcase/case_text.hpp"
#include "testcase/directives.hpp"
#include "testcase/encoding.hpp"
#include "testcase/formats/import.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"
#include "testcase/prototype.hpp"

namespace {

using namespace clhunt;
using namespace clhunt::testcase;

// Whatever is read must be written, and read again as the same case.
void check_round_trip(Case test) {
  Case again;
  try {
    again = parse_case(format_case(test));
  } catch (const InputError&) {
    std::abort();
  }
  if (test.is_kernel()) {
    test.body = with_short_lists(test.run());
    again.run().source_line = test.run().source_line;
  }
  if (again != test) std::abort();
}

void read_every_way(std::string_view bytes) {
  const std::string text = decode_text(bytes, "input");
  const Case test = parse_case(text);
  check_round_trip(test);
  find_directives(test.source());
  check_options(test.run().options);
  bind_arguments(test.run());
  import_clsmith({"input.cl", text});
  // A piglit test may name a file to read, and the fuzzer should read none.
  if (text.find("program_source_file") == std::string::npos) import_piglit({"input.cl", text});
  import_host_strings({text.starts_with('#') ? "input.py" : "input.cpp", text});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    read_every_way({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer to garbage
  }
  return 0;
}
