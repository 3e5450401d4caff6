// What replaces a built-in must give only what the built-in may give, at the edges above all. The
// Rewriter's own check is left out, since it would hide a wrong replacement.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "oracle/builtins/pure/builtin.hpp"
#include "reducer/rewrites/rewriter.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::reducer {
namespace {

Lanes edge_values(Scalar type) {
  Lanes lanes;
  const auto add = [&](uint64_t bits) {
    for (const uint64_t near : {bits - 1, bits, bits + 1}) lanes.push_back(near & bit_mask(type));
  };
  if (is_integer(type)) {
    for (const int power : {0, 7, 8, 11, 15, 16, 24, 31, 32, 53, 63}) {
      if (power >= bit_width(type)) break;
      add(uint64_t{1} << power);
      add(0 - (uint64_t{1} << power));
    }
    return lanes;
  }
  for (const double value : {0x1p-126, 0x1p-14, 0.5, 1.0, 2.5, 3.5, 127.5, 255.5, 0x1p10, 0x1p15,
                             0x1p23, 0x1p31, 0x1p32, 0x1p52, 0x1p63, 0x1p64}) {
    for (const double sign : {1.0, -1.0}) add(encode_float(type, sign * value));
  }
  std::erase_if(lanes, [&](uint64_t bits) { return is_nan(type, bits); });
  for (const double value : {0.0, -0.0, HUGE_VAL, -HUGE_VAL, std::nan("")})
    lanes.insert(lanes.end(), 3, encode_float(type, value));
  lanes.insert(lanes.end(), {1, sign_bit(type) + 1, encode_float(type, HUGE_VAL) - 1});
  return lanes;
}

// A kernel in which each work-item makes the calls, each on its own buffers.
class EdgeKernel {
 public:
  explicit EdgeKernel(size_t items) : items_(items) {}

  // The text of a work-item's element.
  std::string buffer(NumericType type, const Lanes& lanes = {}) {
    const std::string name = fmt::format("b{}", arguments_.size());
    parameters_ +=
        fmt::format("{}global {}* {}", arguments_.empty() ? "" : ", ", name_of(type), name);
    arguments_.push_back({name, BufferArg{{type, items_, lanes}}});
    return name + "[i]";
  }
  void store(NumericType type, const std::string& call) {
    body_ += buffer(type) + " = " + call + ";\n";
  }

  // Gives how many families it checked.
  int check() const {
    KernelRun test{.source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(" +
                             parameters_ + ") {\nsize_t i = get_global_id(0);\n" + body_ + "}\n",
                   .kernel = "k",
                   .options = "-cl-std=CL2.0",
                   .launch = {{items_}, {1}},
                   .arguments = arguments_};
    Capabilities device = generic_capabilities();
    for (const auto name :
         {feature::kFloatDenormals, feature::kHalfDenormals, feature::kHalfRoundsToNearest})
      device.features.emplace_back(name);
    device.max_parameter_bytes = 1 << 16;
    const oracle::Judgement before = oracle::judge(shared_frontend(), test, device);
    EXPECT_EQ(before.verdict, oracle::Verdict::Defined) << before.reason << test.source;
    Rewriter rewriter(shared_frontend(), test, device);
    const std::string source = test.source;
    int checked = 0;
    for (const Rewrites& places : rewriter.families()) {
      if (places[0].builtin.empty() || places[0].kind == "hide-operands") continue;
      test.source = apply_edits(source, rewriter.edits_of(places));
      SCOPED_TRACE(places[0].family);
      compare(test, before, oracle::judge(shared_frontend(), test, device));
      ++checked;
    }
    return checked;
  }

 private:
  // Where the oracle has only a range for the new code, both its ends must be allowed.
  void compare(const KernelRun& test, const oracle::Judgement& before,
               const oracle::Judgement& after) const {
    ASSERT_EQ(after.verdict, oracle::Verdict::Defined) << after.reason << ' ' << after.line;
    ASSERT_EQ(before.expectations.size(), after.expectations.size());
    for (size_t index = 0; index < before.expectations.size(); ++index) {
      const std::string& name = before.expectations[index].name;
      const Elements& layout = *memory_of(*find_argument(test, name));
      for (size_t lane = 0; lane < layout.lane_count(); ++lane) {
        const Allowed old = before.expectations[index].lane(lane);
        const Allowed now = after.expectations[index].lane(lane);
        const auto allows = [&](uint64_t bits) { return admits(old, layout.type.scalar, bits); };
        const bool may_be_nan = old.kind != Allowed::Kind::Range;
        const bool is_right = now.kind == Allowed::Kind::Anything ? old.kind == now.kind
                              : now.kind == Allowed::Kind::Nan
                                  ? may_be_nan || is_nan(layout.type.scalar, old.low)
                                  : allows(now.low) && allows(now.high);
        if (is_right) continue;
        const size_t line = body_.rfind('\n', body_.find(name + '[')) + 1;
        ADD_FAILURE() << fmt::format("{} of {}, lane {}: {} {:#x}..{:#x} for {:#x}..{:#x}",
                                     body_.substr(line, body_.find('\n', line) - line),
                                     name_of(layout.type), lane, static_cast<int>(now.kind),
                                     now.low, now.high, old.low, old.high);
        break;
      }
    }
  }

  size_t items_;
  std::string parameters_;
  std::string body_;
  std::vector<Argument> arguments_;
};

// For each parameter, the lanes of so many calls, all within the function's domain.
std::vector<Lanes> edge_operands(const oracle::Builtin& builtin, const oracle::Overload& overload,
                                 size_t calls, std::mt19937& random) {
  std::vector<Lanes> edges;
  edges.reserve(overload.parameters.size());
  for (const NumericType type : overload.parameters) edges.push_back(edge_values(type.scalar));
  std::vector<Lanes> operands(edges.size());
  for (size_t turn = 0; calls > 0;) {
    std::vector<oracle::Value> values;
    for (size_t index = 0; index < edges.size(); ++index) {
      for (oracle::Lane& lane : values.emplace_back(overload.parameters[index]).lanes()) {
        // The first operand takes every edge in turn.
        lane = oracle::Lane::exact(
            edges[index][(index == 0 ? turn++ : random()) % edges[index].size()]);
      }
    }
    const oracle::Value result =
        oracle::call(builtin, values, {{.float_may_flush = false, .half_may_flush = false}}).value;
    if (std::ranges::any_of(result.lanes(), &oracle::Lane::is_indeterminate)) continue;
    for (size_t index = 0; index < edges.size(); ++index) {
      for (const oracle::Lane& lane : values[index].lanes()) operands[index].push_back(lane.bits);
    }
    --calls;
  }
  return operands;
}

TEST(PlainCode, EveryReplacementOfABuiltinIsRightAtTheEdges) {
  std::mt19937 random(1);
  int checked = 0;
  for (const oracle::Builtin& builtin : oracle::all_builtins()) {
    const std::vector<oracle::Overload> overloads = oracle::overloads(builtin);
    // The others are slow to judge, and only have their calls passed on.
    const bool is_exact =
        oracle::precision(builtin, overloads[0].parameters[0].scalar) == oracle::Precision::Exact;
    const size_t items = is_exact ? 120 : 12;
    EdgeKernel kernel(items);
    for (const oracle::Overload& overload : overloads) {
      const int width = std::max(overload.result.width, overload.parameters[0].width);
      if (width > (builtin.name == "cross" ? 4 : 2)) continue;
      const std::vector<Lanes> operands = edge_operands(builtin, overload, items, random);
      std::string call = std::string(builtin.name) + '(';
      for (size_t index = 0; index < operands.size(); ++index)
        call +=
            (index == 0 ? "" : ", ") + kernel.buffer(overload.parameters[index], operands[index]);
      if (overload.second_result) call += ", &" + kernel.buffer(*overload.second_result);
      kernel.store(overload.result, call + ')');
    }
    SCOPED_TRACE(builtin.name);
    checked += kernel.check();
  }
  EXPECT_GT(checked, 250);
}

TEST(PlainCode, EveryReplacementOfAConversionIsRightAtTheEdges) {
  for (const Scalar from : kScalars) {
    const Lanes edges = edge_values(from);
    EdgeKernel kernel(edges.size());
    const std::string x = kernel.buffer({from, 1}, edges);
    const std::string pair = kernel.buffer({from, 2}, edges);
    for (const Scalar to : kScalars) {
      // Without _sat, a float must fit.
      const std::string fitting =
          is_floating(from) && is_integer(to)
              ? fmt::format("{0} > 0 && {0} < 127 ? {0} : ({1})1", x, name_of(from))
              : x;
      for (const char* rounding : {"", "_rte", "_rtz", "_rtp", "_rtn"}) {
        kernel.store({to, 1}, fmt::format("convert_{}{}({})", name_of(to), rounding, fitting));
        if (is_integer(to))
          kernel.store({to, 1}, fmt::format("convert_{}_sat{}({})", name_of(to), rounding, x));
      }
      kernel.store({to, 2}, fmt::format("convert_{}2{}({})", name_of(to),
                                        is_integer(to) ? "_sat" : "_rtp", pair));
    }
    EXPECT_GE(kernel.check(), 5) << name_of(from);
  }
}

}  // namespace
}  // namespace clhunt::reducer
