// A rewrite keeps the meaning by its own precondition, so these tests leave out the Rewriter's
// check and judge each rewrite on other data and other -D than it was made with.
#include <gmock/gmock.h>

#include <map>
#include <random>
#include <utility>

#include "generator/generator.hpp"
#include "reducer/rewrites/rewriter.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::reducer {
namespace {

using oracle::Verdict;

// Values that the oracle knows only within a tolerance may change within it.
void expect_same_meaning(const oracle::Judgement& before, const oracle::Judgement& after,
                         const KernelRun& test) {
  ASSERT_NE(after.verdict, Verdict::Undefined) << test.options << '\n' << test.source;
  if (after.verdict != Verdict::Defined) return;
  ASSERT_EQ(before.expectations.size(), after.expectations.size());
  for (size_t index = 0; index < before.expectations.size(); ++index) {
    const Expectation& old_one = before.expectations[index];
    const Elements& layout = *memory_of(*find_argument(test, old_one.name));
    for (size_t lane = 0; lane < layout.lane_count(); ++lane) {
      const Allowed now = after.expectations[index].lane(lane);
      ASSERT_TRUE(!now.is_exact() || admits(old_one.lane(lane), layout.type.scalar, now.low))
          << old_one.name << '[' << lane << "] " << test.options << '\n'
          << test.source;
    }
  }
}

// Makes the rewrites in `test`, which has the rewriter's source. Nothing if it does not build.
std::optional<oracle::Judgement> judged_after(Rewriter& rewriter, const Rewrites& places,
                                              KernelRun& test) {
  test.source = apply_edits(test.source, rewriter.edits_of(places));
  test.options = places[0].options.value_or(test.options);
  if (!places[0].group.empty()) test.launch.local = places[0].group;
  oracle::Judgement after = judged(test);
  if (after.problem == oracle::Problem::DoesNotBuild) return std::nullopt;
  return after;
}

// Other values in the buffers, drawn from those that each had.
KernelRun with_fresh_data(KernelRun test, std::mt19937_64& random) {
  for (Argument& argument : test.arguments) {
    auto* buffer = std::get_if<BufferArg>(&argument.value);
    if (buffer == nullptr) continue;
    const LaneList old = std::exchange(buffer->data.lanes, {});
    while (buffer->data.lanes.size() < old.size())
      buffer->data.lanes.push_back(old[random() % old.size()] ^ (random() & 1));
  }
  return test;
}

TEST(Meaning, EveryKindKeepsItInGeneratedKernelsOnFreshData) {
  const char* more = std::getenv("CLHUNT_REWRITE_SEEDS");
  std::map<std::string_view, int> compared;
  const std::vector<const char*> wanted = {
      "unroll",           "peel",           "outline",       "inline",       "split-vector",
      "initialiser",      "built-in",       "unroll-hint",   "noinline",     "volatile",
      "options",          "hide-operands",  "lanes",         "wider-type",   "subscript",
      "compound-literal", "switch",         "extra-barrier", "move-barrier", "move-load",
      "volatile-load",    "hide-constants", "group-size"};
  // Which seed holds a rare construct changes with the generator.
  const auto lacks_a_kind = [&] {
    return std::ranges::any_of(wanted, [&](const char* kind) { return compared[kind] == 0; });
  };
  const uint64_t seeds = more == nullptr ? 30 : std::stoul(more);
  for (uint64_t seed = 1; seed <= seeds || (seed < 400 && lacks_a_kind()); ++seed) {
    std::mt19937_64 random(seed);
    const KernelRun test =
        generator::generate_kernel({.seed = seed, .device = generic_capabilities()}).test.run();
    const KernelRun fresh = with_fresh_data(test, random);
    const oracle::Judgement before = judged(fresh);
    if (before.verdict != Verdict::Defined) continue;
    Rewriter rewriter(shared_frontend(), test, generic_capabilities());
    std::map<std::string_view, std::vector<Rewrites>> kinds;
    for (const Rewrites& family : rewriter.families()) kinds[family[0].kind].push_back(family);
    for (const auto& [kind, families] : kinds) {
      if (seed > seeds && compared[kind] > 0) continue;
      // One family of each kind, at one place or at all.
      Rewrites places = families[random() % families.size()];
      if (random() % 2 == 0) places = {Rewrite(places[random() % places.size()])};
      SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << places[0].description);
      KernelRun rewritten = fresh;
      const auto after = judged_after(rewriter, places, rewritten);
      if (after) expect_same_meaning(before, *after, rewritten);
      compared[kind] += after && after->verdict == Verdict::Defined ? 1 : 0;
    }
  }
  for (const char* kind : wanted) EXPECT_GT(compared[kind], 0) << kind;
}

enum class Promise : uint8_t { Any, ForEveryBuild, WithAGuard, Nothing };

// The rewrite is made with zeros in `o` and the first options, and judged with others.
struct Trap {
  std::string kind;
  std::string body;
  std::string above;
  std::vector<std::string> options = {""};
  Promise promise = Promise::Any;
  int group = 1;
};

const std::vector<std::string> kLengths = {"-DN=2", "-DN=4", "-DN=1+2"};
const std::vector<std::string> kSwitch = {"", "-DX"};
const std::vector<std::string> kTypes = {"-DT=int", "-DT=float"};

const std::string kBarrier = "#define BARRIER barrier(CLK_GLOBAL_MEM_FENCE)\n";

const std::vector<Trap> kTraps = {
    {"unroll", "for (int i = 0; i < N; i++) o[i]++;", "", kLengths, Promise::WithAGuard},
    {"unroll",
     "const int m = M; for (int i = 0; i < m; i++) o[i]++;",
     "#ifndef N\n#define N 3\n#endif\nenum { M = N + 1 };\n",
     {"", "-DN=4"},
     Promise::WithAGuard},
    {"unroll", "for (int i = 0; i < N; i++) o[i]++;",
     "#ifdef X\n#define N 3\n#else\n#define N 2\n#endif\n", kSwitch, Promise::WithAGuard},
    {"unroll", "int m = 2;\n#ifdef X\nm++;\n#endif\nfor (int i = 0; i < m; i++) o[i]++;", "",
     kSwitch},
    {"unroll", "for (int i = 0; i < 2; i++) o[i] += N;", "", kLengths, Promise::ForEveryBuild},
    {"unroll", "for (int i = -1; i < 2u; i++) o[i + 1] *= 2;"},
    {"unroll", "for (uchar i = 2; i >= 0; i--) { if (i > 9) return; o[i] *= 2; } o[7] *= 2;"},
    {"peel", "for (int j = 0; j < 2; j++) for (int i = 0; i < 3; i++) { o[i]++; STOP; }",
     "#ifdef X\n#define STOP break\n#else\n#define STOP\n#endif\n", kSwitch},
    {"outline",
     "int s = 0; int* p = &s; for (int i = 0; i < n; i++) { *p += o[i]; o[i] = s; }",
     "",
     {""},
     Promise::ForEveryBuild},
    {"outline", "int s; if (o[0] == 0) s = 1; for (int i = 0; i < n; i++) if (!o[0]) o[1] = s;"},
    {"outline", "int a[8] = {1}; for (int i = 0; i < n; i++) o[i] *= sizeof(a);"},
    {"outline",
     "int s = 1; for (int i = 0; i < n; i++) { s++; o[i] = o[i]/s; }",
     "",
     {""},
     Promise::ForEveryBuild},
    {"outline", "int s = 1; for (int i = 0; i < n; i++) {\n#ifdef X\ns++;\n#endif\no[i] *= s; }",
     "", kSwitch},
    {"outline", "T s = 0.5f; for (int i = 0; i < n; i++) o[i] *= s * 4;", "", kTypes,
     Promise::ForEveryBuild},
    {"outline", "int a[2][N] = {{1}, {2}}; for (int i = 0; i < 2; i++) o[i] *= a[i][0];", "",
     kLengths, Promise::ForEveryBuild},
    {"outline", "enum { E = 2 }; for (int i = 0; i < n; i++) o[i] *= E;", "enum { E = 1 };\n"},
    {"initialiser", "int b[N] = {1}; for (int j = 0; j < N; j++) o[j] += b[j];", "", kLengths,
     Promise::ForEveryBuild},
    {"initialiser", "S s = {{1}}; for (int j = 0; j < N; j++) o[j] += s.a[j];",
     "typedef struct { int a[N]; } S;\n", kLengths, Promise::WithAGuard},
    {"initialiser", "int b[5] = {[N] = 1}; o[0] *= b[2];", "", kLengths},
    {"inline", "int c = 5; o[0] = f(o[1]) + c;",
     "constant int c = 2;\nint f(int a) { return a * c; }\n"},
    {"inline", "o[0] = f(N);", "int f(int a) { return a * 2; }\n", kLengths},
    {"inline", "o[0] = f(o[1]);",
     "#ifdef X\nint f(int a) { return a * 2; }\n#else\nint f(int a) { return a; }\n#endif\n",
     kSwitch},
    {"inline", "o[0] = f(o[1]) * C;",
     "#define C 2\nint f(int a) { return a * C; }\n#undef C\n#define C 3\n"},
    {"inline", "o[0] = f(o);", "int f(global int* p) { return p[0]++ + 1; }\n"},
    {"built-in", "T a = o[0] + 0.5f; o[0] = max(a, a) * 2;", "", kTypes, Promise::WithAGuard},
    {"built-in", "o[0] = max(o[1], n);", "#define y x\n"},
    {"built-in",
     "o[0] = max(o[1], n) + f(o[2]);",
     "#ifndef X\nint f(int a) { return max(a, 4); }\n#else\n#define f(a) a\n#endif\n",
     {""},
     Promise::ForEveryBuild},
    {"built-in", "o[0] = mul24(o[0] << 19, o[1] << 19);"},
    {"built-in", "uchar2 v = (uchar2)o[0]; o[0] = min(v, 258).x;"},
    {"built-in", "vstore2((int2)(0, 0), o[2] & 1, o);"},
    {"split-vector", "int4 v = o[0]; o[0] = (v * N).x;", "", kLengths},
    {"split-vector", "V v = o[0]; v = v * v + v; o[0] = v.x * 2;",
     "#ifdef X\ntypedef float4 V;\n#else\ntypedef int4 V;\n#endif\n", kSwitch},
    {"split-vector", "int4 v = o[0]; bool b = n; o[0] = (v * b).x;"},
    {"hide-operands", "T a = o[0] + 0.5f; o[0] = max(a, a) * 2;", "", kTypes, Promise::WithAGuard},
    {"hide-constants", "*o *= N;", "", kLengths, Promise::WithAGuard},
    {"volatile-load", "global T* p = (global T*)o; o[1] = p[0] / p[2];", "", kTypes},
    {"volatile-load",
     "o[2] = ((global S*)o)->b;",
     "typedef struct __attribute__((packed)) { char a; int b; } S;\n",
     {""},
     Promise::Nothing},
    {"subscript",
     "int4 v = 1; int i = 0; v[i++] += o[0]; o[1] = v.x + i;",
     "",
     {""},
     Promise::Nothing},
    {"subscript", "int2 v; v[0] = o[0]; o[1] = v[0];", "", {""}, Promise::Nothing},
    {"subscript",
     "uchar4 v = 200; v[o[0] & 3] -= o[1] - 1; o[1] = v[v[0] & 3] + v.w;",
     "",
     {""},
     Promise::ForEveryBuild},
    {"compound-literal",
     "o[0] = o[1] > 99 && (int[]){o[o[1] * 9]}[0];",
     "",
     {""},
     Promise::Nothing},
    {"compound-literal", "int a = o[0]++, b = (int[]){o[0]}[0]; o[1] = a * b;"},
    {"compound-literal", "while ((int[]){o[0]}[0] < 5) o[0]++;", "", {""}, Promise::Nothing},
    {"switch",
     "for (int i = 0; i < 8; i++) switch (o[i]) { case 3: o[i]++; default: o[i] *= 2; break;"
     " case 7: case 9: if (i == 2) break; o[i] = 0; case 11: o[i] -= 5; }",
     "",
     {""},
     Promise::ForEveryBuild},
    {"switch",
     "for (int i = 0; i < 2; i++) { switch (o[i]) { case 3: if (n) continue; default: if (n) "
     "break; }"
     " o[i]++; }",
     "",
     {""},
     Promise::Nothing},
    {"switch", "int a = 1; switch (o[0]) { case 0: ; int a; case 3: a = 2; } o[0] = a;"},
    {"switch", "switch (o[0] - 4) { case 0xffffffffl: o[1]++; }"},
    {"switch", "switch (o[0]) { case N: o[1]++; }", "", kLengths, Promise::ForEveryBuild},
    // In these, work-items part only with the second data.
    {"move-barrier",
     "if (o[get_local_id(0)] == 5) return; if (n > 3) BARRIER;",
     kBarrier,
     {""},
     Promise::Nothing,
     2},
    {"move-barrier",
     "if (o[get_local_id(0)] != 5) { if (n > 3) BARRIER; }",
     kBarrier,
     {""},
     Promise::Nothing,
     2},
    {"move-barrier",
     "if (o[get_local_id(0)] == 5) { if (n) return; BARRIER; }",
     kBarrier,
     {""},
     Promise::Nothing,
     2},
    {"move-barrier",
     "for (int i = 0; i < 9; i += 1 + o[get_local_id(0)]) { if (n > 3) BARRIER; }",
     kBarrier,
     {""},
     Promise::Nothing,
     2},
    {"move-barrier",
     "if (n > 5) return; for (int i = 0; i < n; i++) if (i & 1) { int a = o[get_local_id(0) ^ 1];"
     " BARRIER; o[get_local_id(0)] = a + i; } else { BARRIER; }",
     kBarrier,
     {""},
     Promise::ForEveryBuild,
     2},
    {"extra-barrier",
     "if (n) { BARRIER; if (o[get_local_id(0)] == 5) return; o[7]; }",
     kBarrier,
     {""},
     Promise::Nothing,
     2},
    {"move-load", "int a = o[0]; o[0] = 1; BARRIER; o[1] = a;", kBarrier, {""}, Promise::Nothing},
    {"move-load", "int a = n + 1; n++; BARRIER; o[1] = a;", kBarrier, {""}, Promise::Nothing},
    {"group-size",
     "o[get_global_id(0)] = f();",
     "int f() { return get_local_id(0); }\n",
     {""},
     Promise::Nothing,
     2},
};

class MeaningTraps : public testing::TestWithParam<size_t> {};

TEST_P(MeaningTraps, AreAvoided) {
  const Trap& trap = kTraps[GetParam()];
  const auto made_with = [&](const std::string& options, const char* data) {
    return completed("// @clhunt 1\n" + (options.empty() ? "" : "// @options " + options + '\n') +
                     "// @global " + std::to_string(trap.group) + "\n// @local " +
                     std::to_string(trap.group) + "\n// @arg o int[8] " + data +
                     "\n// @arg n int 3\n" + trap.above +
                     "kernel void k(global int* o, int n) {\n" + trap.body + "\n}\n");
  };
  Rewriter rewriter(shared_frontend(), made_with(trap.options[0], "0"), generic_capabilities());
  std::vector<Rewrites> choices;
  for (const Rewrites& family : rewriter.families()) {
    if (family[0].kind != trap.kind) continue;
    for (const Rewrite& place : family) choices.push_back({place});
    if (family.size() > 1) choices.push_back(family);
  }
  if (trap.promise != Promise::Any) {
    EXPECT_EQ(choices.empty(), trap.promise == Promise::Nothing) << trap.body;
  }
  for (const std::string& options : trap.options) {
    const KernelRun test = made_with(options, "3 5 7 9 11 13 15 17");
    const oracle::Judgement before = judged(test);
    ASSERT_EQ(before.verdict, Verdict::Defined) << trap.body;
    for (const Rewrites& places : choices) {
      KernelRun rewritten = test;
      const auto after = judged_after(rewriter, places, rewritten);
      if (after) expect_same_meaning(before, *after, rewritten);
      if (trap.promise == Promise::Any) continue;
      const bool is_guarded = trap.promise == Promise::WithAGuard;
      EXPECT_EQ(after.has_value(), !is_guarded || options == trap.options[0]) << rewritten.source;
      EXPECT_EQ(has_code(rewritten, "#error"), is_guarded) << rewritten.source;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Meaning, MeaningTraps, testing::Range<size_t>(0, kTraps.size()));

}  // namespace
}  // namespace clhunt::reducer
