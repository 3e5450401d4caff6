#include <gtest/gtest.h>

#include "generator/kernel/expressions.hpp"
#include "generator/kernel/printer.hpp"
#include "generator/kernel/statements.hpp"
#include "generator/random.hpp"

namespace clhunt::generator {
namespace {

Expr whole(const char* name, Scalar scalar, int width = 1) {
  return named(name, {scalar, width}, full_range(scalar));
}

TEST(Random, GivesThePinnedSequence) {
  Random random(1);
  EXPECT_EQ(random.bits(), 0x5e41ab087439611eU);
  EXPECT_EQ(random.below(1000), 846);
}

TEST(Tree, PrintsOnlyTheBracketsThatHelp) {
  const Expr a = whole("a", Scalar::UInt);
  const Expr b = whole("b", Scalar::UInt);
  EXPECT_EQ(print(a + b * 3), "a + b * 3");
  EXPECT_EQ(print((a + b) * 3), "(a + b) * 3");
  EXPECT_EQ(print(a - (b - a)), "a - (b - a)");
  EXPECT_EQ(print((a << 7) | (a >> 25)), "(a << 7) | (a >> 25)");
  EXPECT_EQ(print(negated(negated(a))), "-(-a)");
  EXPECT_EQ(print(a * 1 + 0), "a");
  EXPECT_EQ(print(assigned(a, a + b)), "a += b");
  EXPECT_EQ(print(assigned(a, b - a)), "a = b - a");
}

TEST(Tree, GivesAScalarBesideAVectorTheLaneType) {
  const Expr bytes = whole("v", Scalar::UChar, 4);
  EXPECT_EQ(print(bytes + 1), "v + (uchar)1");
  EXPECT_EQ(print(bytes >> 1), "v >> 1");
  EXPECT_EQ(print(literal(bytes.type, 1) << bytes), "(uchar4)(1) << v");
  EXPECT_EQ(binary(Op::Less, bytes, 3).type, (NumericType{Scalar::Char, 4}));
}

TEST(Tree, KnowsWhichOperationsAreDefined) {
  const Expr any = whole("i", Scalar::Int);
  const Expr small = named("s", kInt, Range::around_zero(46340));
  EXPECT_FALSE(is_defined(Op::Add, any, number(1)));
  EXPECT_TRUE(is_defined(Op::Multiply, small, small));
  EXPECT_FALSE(is_defined(Op::Multiply, small + 1, small + 1));
  EXPECT_FALSE(is_defined(Op::Divide, small, small));
  EXPECT_FALSE(is_defined(Op::Remainder, any, number(-1)));
  EXPECT_THROW(any + 1, std::logic_error);
  // Scalars promote to int, and lanes do not.
  EXPECT_FALSE(is_defined(Op::Multiply, whole("a", Scalar::UShort), whole("b", Scalar::UShort)));
  EXPECT_TRUE(
      is_defined(Op::Multiply, whole("a", Scalar::UShort, 2), whole("b", Scalar::UShort, 2)));
  EXPECT_TRUE(is_defined(Op::Add, whole("a", Scalar::Char), whole("b", Scalar::Char)));
  EXPECT_FALSE(is_defined(Op::Add, whole("a", Scalar::Char, 2), whole("b", Scalar::Char, 2)));
}

TEST(Tree, AllowsFloatArithmeticOnlyWhileNothingRounds) {
  const Expr whole_numbers = named("f", {Scalar::Float}, Range::around_zero(4096));
  const Expr halves = named("g", {Scalar::Float}, Range::around_zero(4096, 1));
  EXPECT_TRUE(is_defined(Op::Multiply, whole_numbers, whole_numbers));
  EXPECT_FALSE(is_defined(Op::Multiply, whole_numbers, halves));
  EXPECT_EQ((whole_numbers - whole_numbers).range, Range::around_zero(8192));
}

// Every pair of small ranges, and every pair of values in them.
TEST(Tree, RangesHoldEveryResult) {
  using Compute = int (*)(int, int);
  const std::vector<std::pair<Op, Compute>> operators = {
      {Op::Add, [](int x, int y) { return x + y; }},
      {Op::Subtract, [](int x, int y) { return x - y; }},
      {Op::Multiply, [](int x, int y) { return x * y; }},
      {Op::Divide, [](int x, int y) { return x / y; }},
      {Op::Remainder, [](int x, int y) { return x % y; }},
      {Op::ShiftLeft, [](int x, int y) { return x << (y & 31); }},
      {Op::ShiftRight, [](int x, int y) { return x >> (y & 31); }},
      {Op::And, [](int x, int y) { return x & y; }},
      {Op::Or, [](int x, int y) { return x | y; }},
      {Op::Xor, [](int x, int y) { return x ^ y; }}};
  const std::vector<std::pair<int, int>> ranges = {{-9, -4}, {-8, 0}, {-3, 5}, {0, 0},
                                                   {0, 8},   {1, 7},  {5, 33}};
  for (const auto& [op, compute] : operators) {
    for (const auto& [x_low, x_high] : ranges) {
      for (const auto& [y_low, y_high] : ranges) {
        const Expr left = named("x", kInt, {x_low, x_high});
        const Expr right = named("y", kInt, {y_low, y_high});
        if (!is_defined(op, left, right)) continue;
        const Expr result = binary(op, left, right);
        for (int x = x_low; x <= x_high; ++x) {
          for (int y = y_low; y <= y_high; ++y) {
            ASSERT_TRUE(result.range.contains(compute(x, y)))
                << print(result) << " with x = " << x << ", y = " << y;
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace clhunt::generator
