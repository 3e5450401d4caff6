#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace clhunt::process {

// Collects output in bounded memory: of a flood, it keeps the start and the end.
class CappedText {
 public:
  static constexpr size_t kKeptAtEachEnd = size_t{2} << 20;

  void append(std::string_view more) {
    text_ += more;
    if (text_.size() <= 3 * kKeptAtEachEnd) return;
    text_.replace(kKeptAtEachEnd, text_.size() - 2 * kKeptAtEachEnd, "\n[...]\n");
  }
  std::string take() { return std::exchange(text_, {}); }

 private:
  std::string text_;
};

}  // namespace clhunt::process
