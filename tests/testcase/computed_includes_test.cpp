#include "process/child.hpp"
#include "testcase/macros.hpp"
#include "testcase/words.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::testcase {
namespace {

using testing::HasSubstr;

class ComputedIncludes : public WithScratchFiles {
 protected:
  // What a real preprocessor makes of the loaded case, far from the included files.
  std::string preprocessed(const std::string& source, const std::string& options = "",
                           const std::string& device_macro = "-DNOTHING") const {
    put("src/one.h", "one");
    put("src/lib/two.h", "two\n");
    const Case test = load("src/a.cl", source, {.options = options});
    process::Command cpp{
        "cpp", {"-P", "-Wundef", "-Werror", device_macro, put("out/a.c", test.run().source)}};
    for (const Option& option : split_options(test.run().options))
      cpp.arguments.push_back(option.flag + option.value);
    const process::Finished finished = process::run_to_end(cpp, process::Seconds(60));
    if (!finished.err.empty()) return finished.err;
    const std::vector<std::string_view> words = split_words(finished.out);
    return join_words({words.begin(), words.end()});
  }
};

TEST_F(ComputedIncludes, MacrosSpellTheName) {
  const std::string quoting = "#define STR(...) #__VA_ARGS__\n#define XSTR(x) STR(x)\n";
  EXPECT_EQ(preprocessed(quoting + "#ifndef NO\n#include STR(one.h)\n#endif\n__LINE__"), "one 6");
  EXPECT_EQ(preprocessed(quoting + "#include XSTR(DIR/two.h)", "-DDIR=lib"), "two");
  EXPECT_EQ(preprocessed(quoting + "#define H(a, b) XSTR(a ## b.h)\n#include H(o, ne)"), "one");
  EXPECT_EQ(preprocessed("#define A B\n#define B <lib/two.h>\n#include A"), "two");
  EXPECT_EQ(preprocessed("#include H", "-DH=\\\"one.h\\\""), "one");
  EXPECT_EQ(preprocessed("#include H", "-D H=\"one.h\""), "one");
  EXPECT_EQ(preprocessed("#define H \"one.h\"\n#include H\n#undef H\n#define H \"lib/two.h\"\n"
                         "#include H"),
            "one two");
}

TEST_F(ComputedIncludes, TheCompilerChoosesAmongDefinitions) {
  const std::string choice =
      "#ifdef GPU\n#define H \"one.h\" // why\n#elif !defined(H)\n#define H \"lib/two.h\"\n#endif\n"
      "__LINE__\n#include H\n__LINE__";
  EXPECT_EQ(preprocessed(choice), "6 two 8");
  EXPECT_EQ(preprocessed(choice, "", "-DGPU"), "6 one 8");
  EXPECT_EQ(preprocessed(choice, "-DH=<one.h>"), "6 one 8");
  EXPECT_THAT(preprocessed(choice, "-DH=<gone.h>"), HasSubstr("a.cl:7:"));
}

TEST_F(ComputedIncludes, AskingForAFileGetsTheTrueAnswer) {
  EXPECT_EQ(preprocessed("#if __has_include(\"one.h\") && !__has_include(\"gone.h\")\nyes\n#endif"),
            "yes");
}

TEST_F(ComputedIncludes, AnUnknownOrEndlessNameIsRefused) {
  EXPECT_THAT(refusal("a.cl", "#define H H\n#include H\n"), HasSubstr("a.cl:2: cannot tell which"));
  std::string doubling = "#include M40\n";
  for (int level = 40; level > 0; --level) {
    const std::string lower = " M" + std::to_string(level - 1);
    doubling.insert(0, "#define M" + std::to_string(level) + lower + lower + '\n');
  }
  EXPECT_THAT(refusal("a.cl", doubling), HasSubstr("a.cl:41: the macros here expand past"));
}

}  // namespace
}  // namespace clhunt::testcase
