#include "testcase/prototype.hpp"
#include "testcase/words.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::testcase {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using NamesAndTexts = std::vector<std::pair<std::string, std::string>>;

class HostPrograms : public WithScratchFiles {
 protected:
  NamedCase only(const std::string& name, const std::string& text,
                 const Overrides& overrides = {}) const {
    const std::vector<NamedCase> cases = load_cases(put(name, text), overrides);
    EXPECT_EQ(cases.size(), 1) << text;
    return cases.at(0);
  }
};

TEST_F(HostPrograms, EachLanguagesStringsAreRead) {
  for (const auto& [name, text] : NamesAndTexts{
           {"a.c",
            "char q = '\"'; // \"\nconst char* s = \"kernel void k() {\\n\" /* x */ \\\r\n "
            "\"f(\\\"a\\\"); }\"; g(\"b\");"},
           {"b.c", R"(const char* s[] = {"kernel void k() {\n", "f(\"a\"); }"};)"},
           {"c.cpp", "int n = 1'000; auto s = R\"cl(kernel void k() {\nf(\"a\"); })cl\";"},
           {"d.cpp", "auto s = STRINGIFY(kernel void k() {\nf(\"a\"); });"},
           {"e.cpp", R"(Map m = {{"blur", "kernel void k() {\nf(\"a\"); }"}};)"},
           {"f.cpp", R"(auto f() { return "kernel void k() {\nf(\"a\"); }"; })"},
           {"g.c",
            "#define K \"kernel \"\n#define S(x) #x\n#define X(x) S(x)\n#define F f\n"
            R"(const char* s = K "void k() {\n" X(F) "(\"a\"); }";)"},
           {"a.cl", "R\"(kernel void k() {\nf(\"a\"); })\""},
           {"a.opencl", "// Why.\nR\"(\nkernel void k() {\n)\"\n// Two.\nR\"(f(\"a\"); }\n)\"\n"},
           {"a.py", "# it's\np = cl.Program(c, \"\"\"kernel void k() {\nf(\"a\"); }\"\"\", 'x')"},
           {"b.py", "s = ('kernel void k() {\\n' +\n f'f(\"a\"); }}')\n'doc'"},
           {"c.py", "a = 'kernel void k() {\\n'\ns = a + 'f(\"a\"); }'\nprint('is: ' + s)"},
           {"A.java", R"(class A { String s = "kernel void k() {\n" + "f(\"a\");" + " }"; })"},
           {"B.java", "String s = \"\"\"\nkernel void k() {\nf(\"a\"); }\"\"\";"},
           {"C.java", R"(var s = String.join("\n", "kernel void k() {", "f(\"a\"); }");)"},
           {"a.cs", "string s = @\"kernel void k() {\nf(\"\"a\"\"); }\";"},
           {"a.rs", "static S: &'static str = r#\"kernel void k() {\nf(\"a\"); }\"#;"},
           {"a.go", "var s = `kernel void k() {\nf(\"a\"); }`"},
           {"a.js", "const s = ['kernel void k() {', 'f(\"a\"); }'].join('\\n')"},
           {"a.kt", "val s = \"\"\"kernel void k() {\nf(\"a\"); }\"\"\""},
           {"a.jl", "b = a'\nconst s = \"kernel void k() {\nf(\\\"a\\\"); }\""},
           {"plain.c", "kernel void k() {\nf(\"a\"); }"},
       }) {
    const NamedCase named = only(name, text);
    EXPECT_EQ(trim(named.test.run().source), "kernel void k() {\nf(\"a\"); }") << name;
    EXPECT_EQ(named.options_unknown, name.ends_with("cl")) << name;
  }
  EXPECT_THAT(refusal("h.c", "int main() { puts(\"a kernel void of sense\"); }"),
              HasSubstr("h.c: no string"));
}

TEST_F(HostPrograms, TheKeywordMayComeFromAMacro) {
  for (const auto& [name, text] : NamesAndTexts{
           {"a.c", R"(char* s = "#define ENTRY __kernel\n" "ENTRY void k(int n) {}";)"},
           {"b.c", R"(char* s = "#define K kernel\n#define E K void\nE k(int n) {}";)"},
           {"c.c", R"(char* a = "#define KERNEL kernel\n"; char* b = "KERNEL void k(int n) {}";
                      char* both[] = {a, b};)"},
           {"d.c",
            "#define KERNEL kernel\n#define S(x) #x\n#define X(x) S(x)\n"
            "char* s = X(KERNEL void k(int n) {});"},
           {"a.py",
            "a = '#define KERNEL kernel\\n'\nb = 'KERNEL void k(int n) {}'\nProgram(c, a + b)"},
       }) {
    const NamedCase named = only(name, text);
    EXPECT_EQ(find_kernels(named.test.run().source), find_kernels("kernel void k(int n) {}"))
        << name;
    EXPECT_FALSE(named.options_unknown) << name;
  }
  EXPECT_FALSE(only("b.py", "Program(c, 'K void k() {}').build('-DK=kernel')").options_unknown);
  EXPECT_TRUE(only("c.py", "Program(c, 'KERNEL void k() {}')").options_unknown);
}

TEST_F(HostPrograms, TextMadeAtRunTimeIsNeverTakenForTheKernel) {
  for (const auto& [name, text] : NamesAndTexts{
           {"a.py", "\ns = f'kernel void k() {{ {n}; }}'"},
           {"b.py", "\ns = 'kernel void k() { %d; }' % n"},
           {"c.py", "\ns = 'kernel void k() {{ }}'.format()"},
           {"d.py", "\ns = 'kernel void k() {'\ns += body()"},
           {"A.java", "\nString s = \"kernel void k() { f(\" + n + \"); }\";"},
           {"B.java", "\nb.append(\"kernel void k() {\");"},
           {"a.c", "\nsprintf(s, \"kernel void k() { f(%d); }\", n);"},
           {"e.py", "\nTEMPLATE = 'kernel void k(${type} a) { a++; }'"},
           {"f.py", "\nTEMPLATE = 'kernel void k(%(type)s a) {}'"},
           {"a.js", "\ns = `kernel void k() { ${n}; }`"},
       }) {
    EXPECT_THAT(refusal(name, text), HasSubstr("line 2 is completed at run time")) << name;
  }
  const NamedCase partial = only("e.py", "s = defines() + 'kernel void k() { f(N); }'");
  EXPECT_TRUE(partial.options_unknown);
  EXPECT_THAT(partial.remarks, Contains(HasSubstr("adds text")));
  EXPECT_THAT(only("f.py", "a = 'kernel void a() {}'\nb = f'kernel void {b}() {{}}'").remarks,
              Contains(HasSubstr("line 2 is completed")));
}

TEST_F(HostPrograms, LiteralBuildOptionsAreUsed) {
  for (const auto& [name, text] : NamesAndTexts{
           {"a.c", R"(clBuildProgram(p, 1, &d, "-DA " "-DB=2", NULL, NULL);)"},
           {"b.c", R"(const char o[] = "-DA -DB=2"; clBuildProgram(p, f(1, 2), d, o, 0, 0);)"},
           {"c.c", "\n#define O \"-DA -DB=2\"\nclCompileProgram(p, 1, d, O, 0, 0, 0, 0, 0);"},
           {"a.cpp", R"(std::string o = "-DA -DB=2"; program.build({device}, o.c_str());)"},
           {"a.py", R"(p.build(options=["-DA", "-DB=2"], cache_dir=x))"},
           {"A.java", R"(CL.clBuildProgram(p, 0, null, "-DA" + " -DB=2", null, null);)"},
       }) {
    const NamedCase named = only(name, "s = \"kernel void k() {}\";\n" + text);
    EXPECT_EQ(named.test.run().options, "-DA -DB=2") << name;
    EXPECT_FALSE(named.options_unknown) << name;
  }
}

TEST_F(HostPrograms, OtherBuildOptionsAreNamedAsUnknown) {
  const std::string source = "s = \"kernel void k() {}\";\n";
  for (const auto& [text, remark] : NamesAndTexts{
           {"clBuildProgram(p, 1, d, given, 0, 0);", "line 2 are made at run time"},
           {R"(char o[9] = ""; sprintf(o, "-DN=%d", n); clBuildProgram(p, 1, d, o, 0, 0);)",
            "run time"},
           {R"(o = "-DA"; if (b) o = "-DB"; p.build(o);)", "run time"},
           {R"(p.build(b ? "-DA" : "-DB");)", "run time"},
           {R"(p.build("-DA"); q.build("-DB");)", R"("-DA", and line 2 with "-DB")"},
           {R"(p.build("-Xclang -load");)", R"("-Xclang -load" from line 2 were not used)"},
       }) {
    const NamedCase named = only("a.cpp", source + text);
    EXPECT_EQ(named.test.run().options, "") << text;
    EXPECT_TRUE(named.options_unknown) << text;
    EXPECT_THAT(named.remarks, Contains(AllOf(HasSubstr(remark), HasSubstr("--options"))));
    EXPECT_FALSE(only("a.cpp", source + text, {.options = "-DC"}).options_unknown);
  }
  EXPECT_FALSE(only("a.c", source + "clBuildProgram(p, 1, d, NULL, 0, 0);").options_unknown);
}

TEST_F(HostPrograms, SaysThatTheProgramsLaunchWasNotUsed) {
  const std::string program = "p = Program(c, 'kernel void mark() {}').build()\np.mark(q, (4,))";
  EXPECT_THAT(only("a.py", program).remarks, ElementsAre(HasSubstr("launch (line 2)")));
  EXPECT_THAT(only("a.py", program, {.global = "4"}).remarks, IsEmpty());
  EXPECT_THAT(only("a.opencl", "R\"(kernel void k() {})\"").remarks, IsEmpty());
}

}  // namespace
}  // namespace clhunt::testcase
