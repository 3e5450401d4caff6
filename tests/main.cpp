// The main function of every test program.
#include <gmock/gmock.h>

#include <cstdlib>
#include <string_view>

namespace {

// CI installs all that the tests need, so a test that skips there has silently stopped testing.
class SkipsFail : public testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo& test) override {
    if (test.result()->Skipped()) ADD_FAILURE() << "no test may be skipped where CI=true";
  }
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const char* ci = std::getenv("CI");
  if (ci != nullptr && std::string_view(ci) == "true")
    testing::UnitTest::GetInstance()->listeners().Append(new SkipsFail);
  return RUN_ALL_TESTS();
}
