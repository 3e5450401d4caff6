// A workaround's patch applies to the bytes that the author wrote. The compiler is planted.
#include "testcase/encoding.hpp"
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using PatchBytes = CommandTest;

TEST_F(PatchBytes, KeepTheEncodingAndTheLineEnds) {
  using enum testcase::Encoding;
  const std::string head = "// \u041f\u010a\n#include \"n.h\"\nkernel void k(global int* o) {\n";
  const std::string loop = "  for (int i = 0; i < 2; i++) {\n    o[i] = N;\n  }\n";
  const std::string unrolled =
      "  {\n    const int i = 0;\n    o[i] = N;\n  }\n  {\n    const int i = 1;\n    o[i] = N;\n  "
      "}\n";
  put("n.h", "#define N 2\n");
  const std::vector<std::pair<testcase::Encoding, std::string>> styles = {
      {Unmarked, "\r\n"}, {Unmarked, "\r"}, {Utf8, "\n"}, {Utf16Le, "\r\n"}, {Utf32Be, "\n"}};
  for (const auto& style : styles) {
    const auto saved = [&](const std::string& middle) {
      const std::string remark = style.first == Unmarked ? " // \xcf\xf0" : "";
      return testcase::encode_file(
          {style.first, testcase::with_line_ends(head + middle + "}" + remark, style.second)});
    };
    put("k.cl", saved(loop));
    const Ran ran = shell(
        "clhunt workaround k.cl --global 1 --jobs 1 --compiler '! grep -qa i++ {} || kill -ABRT $$'"
        " && patch -F0 k.cl k.workarounds/01-unroll.patch");
    ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
    EXPECT_EQ(get("k.cl"), saved(unrolled));
  }
}

}  // namespace
}  // namespace clhunt::tools
