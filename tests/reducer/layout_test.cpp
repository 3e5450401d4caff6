#include "reducer/source/layout.hpp"

#include <gtest/gtest.h>

#include <random>

#include "tests/reducer/sample.hpp"

namespace clhunt::reducer {
namespace {

TEST(Layout, GivesOneStatementALine) {
  const std::string expected = R"(typedef struct {
  int a[2];
} S;
kernel void k(global int* o, S* p) {
  S s = {{1, -2}};
  #pragma unroll
  for (int i = 0; i < 2; i++)
    if (*o)
      o[i] = (int)-s.a[i] * *o - -1;
    else {
      *o = i ? p->a[0]++ : (*o & 1);
    }
  switch (*o) {
  case 1:
    break;
  default: {}
  }
  do {} while (0);
}
)";
  EXPECT_EQ(
      lay_out("typedef struct{int a[2];}S;kernel void k(global int*o,S*p){S s={{1,-2}}; // gone\n"
              "#pragma unroll\nfor(int i=0;i<2;i++)if(*o)o[i]=(int)-s.a[i]* *o- "
              "-1;else{*o=i?p->a[0]++:(*o&1);}"
              "switch(*o){case 1:break;default:{}}do{}while(0);}"),
      expected);
  EXPECT_EQ(lay_out(expected), expected);
}

TEST(Layout, AStarAfterAConditionIsUnary) {
  EXPECT_EQ(lay_out("void f(int*o){if(o)*o=1;}"), "void f(int* o) {\n  if (o)\n    *o = 1;\n}\n");
}

TEST(Layout, KeepsTheTokensOfAnyText) {
  const std::vector<std::string> words = {
      "{", "}", "(", ")", "[", "]", ";", "if", "else",   "for",     "do",         "case",
      ":", "=", "a", "1", "-", "*", "/", ".",  "struct", "typedef", "\n#if x (\n"};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (int word = 0; word < 30; ++word) text += words[random() % words.size()] + " ";
    ASSERT_EQ(squeezed(lay_out(text)), squeezed(text)) << text;
  }
}

}  // namespace
}  // namespace clhunt::reducer
