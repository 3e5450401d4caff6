#include <gmock/gmock.h>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

TEST(Library, WorkItemFunctions) {
  expect_outputs({
      {{"out[ID - 10 + 2 * (get_global_id(1) - 20)] = 10 * get_group_id(1) + get_local_id(1);", "",
        "// @global 2 4\n// @local 1 2\n// @offset 10 20\n"},
       "0 0 1 1 10 10 11 11"},
      {{"out[0] = get_work_dim(); out[1] = get_global_size(7); out[2] = get_local_id(7);"
        "out[3] = get_num_groups(1);"},
       "1 1 0 1"},
      {{"out[get_global_linear_id()] = 10 * get_local_size(0) + get_enqueued_local_size(0);"
        "barrier(0);",
        "", "// @options -cl-std=CL2.0\n// @global 5\n// @local 3\n"},
       "33 33 33 23 23"},
  });
}

TEST(Library, LocalMemoryAndCopies) {
  expect_outputs({
      {{"local int t[4]; t[LID] = in[ID]; for (int n = 2; n; n /= 2) {"
        "barrier(CLK_LOCAL_MEM_FENCE); if (LID < n) t[LID] += t[LID + n]; }"
        "if (!LID) out[get_group_id(0)] = t[0];",
        "", kEightItems},
       "6 22"},
      {{"local int t[4]; event_t e = async_work_group_strided_copy(t, in + get_group_id(0), 4, 2, "
        "0);"
        "wait_group_events(1, &e); t[LID] *= 10; barrier(CLK_LOCAL_MEM_FENCE);"
        "e = async_work_group_copy(out + ID - LID, t, 2, 0);"
        "e = async_work_group_copy(out + ID - LID + 2, t + 2, 2, e); wait_group_events(1, &e);",
        "", kEightItems},
       "0 20 40 60 10 30 50 70"},
  });
}

TEST(Library, PointerArguments) {
  expect_outputs({
      {{"vstore3(vload3(1, in + 1), 1, out);"}, "0 0 0 4 5 6"},
      {{"ushort h[2]; vstore_half2_rtp((float2)(2049, 1), 0, (half*)h); out[0] = h[1];"
        "out[1] = vload_half(0, (half*)h);"},
       "15360 2050"},
      {{"float whole; out[0] = frexp(12.0f, out + 1) * 4; out[2] = 4 * modf(2.25f, &whole);"
        "out[3] = whole;"},
       "3 4 1 2"},
      {{"int x; int* p = out; out[0] = to_global(p) == out; out[1] = !to_local(p);"
        "out[2] = !!to_private(&x);",
        "", kVersion2},
       "1 1 1"},
  });
}

TEST(Library, AtomicsGiveOnlyWhatEveryOrderGives) {
  expect_outputs({
      {{"atomic_add(out, in[ID]); atomic_dec(out); atomic_max(out + 1, in[ID]);"
        "atomic_min(out + 2, -in[ID]); atomic_or(out + 3, 1 << ID); atomic_xchg(out + 4, 5);",
        "", kEightItems},
       "20 7 -7 255 5"},
      {{"atomic_xchg(out, ID); atomic_add(out + 1, 1); atomic_xor(out + 1, 4);"
        "atomic_cmpxchg(out + 2, ID, 9);",
        "", kEightItems},
       "? ? ?"},
      {{"out[ID + 1] = atomic_inc(out);", "", kFourItems}, "4 ? ? ? ?"},
      {{"out[1] = atomic_add(out, INT_MAX); atomic_inc(out); out[2] = atomic_cmpxchg(out, INT_MIN, "
        "3);"},
       "3 0 -2147483648"},
      {{"local int n; if (!LID) n = 0; barrier(CLK_LOCAL_MEM_FENCE); atomic_inc(&n);"
        "barrier(CLK_LOCAL_MEM_FENCE); if (!LID) out[ID] = atomic_xchg(&n, 0);",
        "", kEightItems},
       "4 0 0 0 4"},
      {{"local atomic_int a; atomic_init(&a, 5); int e = 4;"
        "out[0] = atomic_compare_exchange_strong(&a, &e, 6); out[1] = e;"
        "out[2] = atomic_compare_exchange_strong(&a, &e, 7); out[3] = atomic_fetch_sub(&a, 1);"
        "e = atomic_load(&a); out[4] = atomic_compare_exchange_weak(&a, &e, 1);",
        "", kVersion2},
       "0 5 1 7 ?"},
  });
  EXPECT_NE(judge_text(text_of({"atomic_xchg(out, ID);", "", kFourItems})).open_because, "");
}

TEST(Library, Collectives) {
  const auto example = [](std::string_view body, std::string_view output) {
    return Example{{body, "", kEightItemsVersion2}, output};
  };
  expect_outputs({
      example("out[ID] = work_group_reduce_add(in[ID]);", "6 6 6 6 22 22 22 22"),
      example("out[ID] = work_group_scan_inclusive_add((float)in[ID]);", "0 1 3 6 4 9 15 22"),
      example("out[ID] = work_group_scan_exclusive_max((uint)in[ID]);", "0 0 1 2 0 4 5 6"),
      example("out[ID] = work_group_broadcast(in[ID], 1);", "1 1 1 1 5 5 5 5"),
      example("out[ID] = !work_group_all(in[ID]) + (work_group_any(ID == 7) ? 10 : 0);",
              "1 1 1 1 10 10 10 10"),
      example("out[ID] = 4 * work_group_reduce_add(0.75f);", "12 12 12 12 12 12 12 12"),
      example("out[ID] = work_group_reduce_add(0.1f) > 0.4f;", "? ? ? ? ? ? ? ?"),
      example("int sum = sub_group_reduce_add(in[ID]);"
              "if (!get_sub_group_local_id()) atomic_add(out, sum);",
              "28"),
  });
}

TEST(Library, Images) {
  constexpr std::string_view kCopy =
      "constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
      "kernel void k(write_only image1d_t to, read_only image1d_t from, sampler_t given) {\n"
      "  int x = get_global_id(0);\n"
      "  int4 sum = read_imagei(from, edge, -x) - read_imagei(from, given, 0);\n"
      "  write_imagei(to, x, sum + (int4)(get_image_width(to), x, 0, 0));\n}";
  EXPECT_EQ(output_of("// @clhunt 1\n// @global 4\n" + std::string(kCopy)),
            "4 0 0 0 4 1 0 0 4 2 0 0 4 3");
}

TEST(Library, ReadWriteImageNeedsAFence) {
  const auto problem = [](const std::string& fence) {
    return judge_text(
               "// @clhunt 1\n// @options -cl-std=CL2.0\n// @global 1\n"
               "kernel void k(read_write image1d_t i) { write_imagei(i, 0, 1);" +
               fence + "write_imagei(i, 1, read_imagei(i, 0)); }")
        .problem;
  };
  EXPECT_EQ(problem(""), Problem::DataRace);
  EXPECT_EQ(problem("barrier(CLK_IMAGE_MEM_FENCE);"), Problem::None);
}

TEST(Library, Printf) {
  const auto printed = [](std::string_view body, std::string_view header = "") {
    return judge_text(text_of({body, "", header})).printed;
  };
  EXPECT_THAT(*printed("printf(\"%s %d %.1f\\n\", \"id\", in[ID], 0.5f);", "// @global 2\n"),
              ::testing::ElementsAre("id 0 0.5", "id 1 0.5"));
  EXPECT_THAT(*printed("printf(\"a\"); printf(\"%v2hld\\n\", (int2)(1, 2));"),
              ::testing::ElementsAre("a1,2"));
  EXPECT_FALSE(printed("printf(\"a\"); printf(\"b\\n\");", "// @global 2\n"));
  EXPECT_FALSE(printed("printf(\"%p\\n\", out);"));
  EXPECT_FALSE(printed(""));
}

}  // namespace
}  // namespace clhunt::oracle::testing
