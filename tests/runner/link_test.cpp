#include <gtest/gtest.h>

#include <random>

#include "runner/link/messages.hpp"

namespace clhunt::runner::link {
namespace {

std::string sample_report() {
  Stepped stepped{.cpu_used = Seconds(1.5), .resident_bytes = uint64_t{1} << 40};
  stepped.ending.err = std::string("no text \xff\0 at all", 17);
  return message_bytes(Report(stepped));
}

TEST(LinkMessages, KeepBytesAndLargeNumbers) {
  const auto stepped = std::get<Stepped>(parse_message<Report>(sample_report()).value());
  EXPECT_EQ(stepped.ending.err, std::string("no text \xff\0 at all", 17));
  EXPECT_EQ(stepped.resident_bytes, uint64_t{1} << 40);
  EXPECT_EQ(stepped.cpu_used, Seconds(1.5));
}

TEST(LinkMessages, AreRefusedWhenCutShortOrPadded) {
  const std::string bytes = sample_report();
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_FALSE(parse_message<Report>(bytes.substr(0, size))) << size;
  EXPECT_FALSE(parse_message<Report>(bytes + '\0'));
}

TEST(LinkMessages, AreRefusedWhenNestedOrAnnouncedWithoutEnd) {
  EXPECT_FALSE(parse_message<Report>(std::string(1 << 20, '\x91')));
  EXPECT_FALSE(parse_message<Report>("\xdd\xff\xff\xff\xff"));
  EXPECT_FALSE(parse_message<Report>("\xc6\xff\xff\xff\xff"));
}

TEST(LinkMessages, DamageGivesNothingOrAWholeMessage) {
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes = sample_report();
    bytes[random() % bytes.size()] = static_cast<char>(random());
    if (const auto report = parse_message<Report>(bytes)) {
      EXPECT_TRUE(parse_message<Report>(message_bytes(*report)));
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace clhunt::runner::link
