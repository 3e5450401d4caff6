#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>

#include "process/wire.hpp"
#include "runner/protocol.hpp"
#include "testcase/case_text.hpp"
#include "testcase/encoding.hpp"
#include "testcase/formats/import.hpp"
#include "testcase/prototype.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::testcase {
namespace {

// RC_PARAMS="seed=N max_success=M" tries other inputs.
template <typename Property>
bool holds(const Property& property) {
  setenv("RC_PARAMS", "seed=1 max_success=300", 0);
  return rc::check(property);
}

uint64_t any_bits() { return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>()); }
size_t any_below(size_t limit) { return any_bits() % limit; }

// Bytes among pieces that mean something to a reader.
std::string any_text() {
  const std::vector<std::string> pieces = {" ",
                                           " ",
                                           "  ",
                                           "\n",
                                           "\"",
                                           "\\",
                                           "//",
                                           "/*",
                                           "*/",
                                           "\n// @",
                                           "+",
                                           "arg ",
                                           "source",
                                           "global 4",
                                           "a ",
                                           "float[2] ",
                                           "nan",
                                           "..",
                                           ",",
                                           "\u00a0",
                                           "\u00e9",
                                           "kernel void k(",
                                           ")",
                                           "{",
                                           "#",
                                           "some-longer-word-of-text",
                                           "/*!\n[config]\n",
                                           "[test]\n",
                                           "arg_out: 0 buffer ",
                                           "!*/",
                                           "R\"(",
                                           "'''",
                                           "?\?/"};
  std::string text;
  for (const int choice : *rc::gen::container<std::vector<int>>(
           rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 288)))) {
    text += choice < 256 ? pieces[choice % pieces.size()]
                         : std::string(1, static_cast<char>(any_bits()));
  }
  return text;
}

Elements any_elements() {
  Elements data{{kScalars.at(any_below(kScalars.size())), kVectorWidths.at(any_below(6))},
                1 + any_below(4)};
  const size_t listed = any_below(data.lane_count() + 1);
  // Half of the lanes have every upper bit set, which reaches infinities and NaNs.
  while (data.lanes.size() < listed) {
    const uint64_t mask = bit_mask(data.type.scalar);
    data.lanes.push_back((any_bits() | (any_below(2) == 0 ? 0 : ~(mask >> 12))) & mask);
  }
  return data;
}

Allowed any_allowed(Scalar scalar) {
  const auto kind =
      static_cast<Allowed::Kind>(is_floating(scalar) ? any_below(4) : 3 * any_below(2));
  if (kind == Allowed::Kind::Nan || kind == Allowed::Kind::Anything) return {kind};
  const auto [low, high] =
      std::minmax({any_bits() & bit_mask(scalar), any_bits() & bit_mask(scalar)});
  return {kind, from_order_key(scalar, low),
          from_order_key(scalar, any_below(2) == 0 ? low : high)};
}

Case any_case() {
  Case test{KernelRun{any_text(), "k", any_text(), static_cast<BuildRoute>(any_below(3))}};
  test.run().launch.global.assign(any_below(4), 1 + any_below(1000));
  const Elements out = any_elements();
  test.run().arguments = {{"out", BufferArg{out}},
                          {"#1", ValueArg{any_elements()}},
                          {"tmp", LocalArg{out.type, out.count}}};
  test.run().expectations = {{"out", std::vector<Allowed>(1 + any_below(out.lane_count()))}};
  for (Allowed& allowed : test.run().expectations[0].lanes) allowed = any_allowed(out.type.scalar);
  test.run().printed = {any_text(), any_text()};
  test.recorded = {
      {any_text(), any_text(), Outcome::Hang, any_text(), any_text(), FailureRate{1, 2}}};
  test.notes = {{"title", any_text()}};
  return test;
}

TEST(Properties, ACaseSurvivesItsText) {
  EXPECT_TRUE(holds([] {
    const Case test = any_case();
    const std::string text = format_case(test);
    RC_LOG() << text;
    Case again = parse_case(text);
    again.run().source_line = test.run().source_line;
    Case brief = test;
    brief.body = with_short_lists(test.run());
    RC_ASSERT(static_cast<bool>(again == brief));
    RC_ASSERT(to_bytes(*memory_of(again.run().arguments[0])) ==
              to_bytes(*memory_of(test.run().arguments[0])));
  }));
}

TEST(Properties, GarbageIsReadOrRefused) {
  EXPECT_TRUE(holds([] {
    std::string text = format_case(any_case());
    text.replace(any_below(text.size()), any_below(8), any_text());
    RC_LOG() << text;
    // Any other exception fails the property.
    for (const std::string& garbage : {text, any_text()}) {
      refusal_of([&] { bind_arguments(parse_case(decode_text(garbage, "a.cl")).run()); });
      refusal_of([&] { import_piglit({"a.cl", garbage}); });
      for (const char* name : {"a.py", "a.cpp", "a.cs", "a.rs", "a.js"})
        refusal_of([&] { import_host_strings({name, garbage}); });
    }
  }));
}

TEST(Properties, AMessageSurvivesTheWireAndAPartOfOneIsRefused) {
  using namespace runner::protocol;
  struct Message {
    RunKernel run;
    std::optional<std::string> remark;
  };
  EXPECT_TRUE(holds([] {
    const Bytes data = to_bytes(any_elements());
    const RunKernel run{any_text(),
                        {.global = {any_bits(), any_bits()}},
                        {ValueData{data}, BufferData{0, any_bits()}, ImageData{}, SamplerArg{}}};
    std::string bytes = process::encode(Message{run, any_text()});
    const Message again = process::decode<Message>(bytes).value();
    RC_ASSERT(static_cast<bool>(again.run.kernel == run.kernel && again.run.launch == run.launch));
    RC_ASSERT(std::get<ValueData>(again.run.arguments.at(0)).bytes == data);
    RC_ASSERT(process::encode(again) == bytes);
    RC_ASSERT(!process::decode<Message>(bytes.substr(0, any_below(bytes.size()))).has_value());
    bytes[any_below(bytes.size())] = static_cast<char>(any_bits());
    const auto damaged = process::decode<Message>(bytes);
    if (damaged) RC_ASSERT(process::encode(*damaged).size() == bytes.size());
  }));
}

}  // namespace
}  // namespace clhunt::testcase
