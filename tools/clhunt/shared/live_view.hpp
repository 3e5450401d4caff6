#pragma once

#include <string>

#include "campaign/campaign.hpp"

namespace clhunt::tools {

// A campaign's progress on standard error: a block that redraws itself on a terminal, and a plain
// line now and then anywhere else.
class LiveView {
 public:
  LiveView();
  ~LiveView() { erase_block(); }

  void show(const campaign::Progress& progress);
  void announce(const std::string& news);

 private:
  void erase_block();

  bool on_terminal_;
  size_t block_lines_ = 0;
  runner::Seconds next_plain_line_{10};
};

}  // namespace clhunt::tools
