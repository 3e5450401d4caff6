#include "tools/clhunt/shared/live_view.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "campaign/report/summary.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {
namespace {

constexpr runner::Seconds kLongestSilence{300};

std::string headline(const campaign::Progress& progress) {
  return fmt::format(
      "{} in{}: {} tests, {:.1f} a second, {} findings",
      campaign::format_duration(progress.elapsed.count()),
      progress.left ? ", " + campaign::format_duration(progress.left->count()) + " left" : "",
      progress.records.tests(),
      static_cast<double>(progress.tests) / std::max(progress.elapsed.count(), 1.0),
      progress.records.findings.size());
}

std::string target_line(const campaign::Records& records, const campaign::TargetRecord& target) {
  size_t findings = 0;
  size_t reduced = 0;
  for (const campaign::Finding& finding : records.findings) {
    if (finding.lead.target != target.name) continue;
    ++findings;
    reduced += finding.lead.is_reduced() ? 1 : 0;
  }
  return fmt::format("  {:<26.26} {:>7} tests {:>6} failed {:>4} findings {:>4} reduced",
                     visible(target.name), target.tests, target.failures, findings, reduced);
}

// A line that wrapped could not be erased.
size_t usable_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col - 1U : 79;
}

}  // namespace

LiveView::LiveView() {
  const char* terminal = std::getenv("TERM");
  on_terminal_ =
      ::isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view(terminal) != "dumb";
}

void LiveView::erase_block() {
  if (block_lines_ > 0) std::fprintf(stderr, "\r\x1b[%zuA\x1b[J", block_lines_);
  block_lines_ = 0;
}

void LiveView::show(const campaign::Progress& progress) {
  if (!on_terminal_) {
    if (progress.elapsed < next_plain_line_) return;
    next_plain_line_ += std::min(next_plain_line_, kLongestSilence);
    print_err("{}\n", headline(progress));
    return;
  }
  const size_t columns = usable_columns();
  std::string block = headline(progress).substr(0, columns) + '\n';
  for (const campaign::TargetRecord& target : progress.records.targets)
    block += target_line(progress.records, target).substr(0, columns) + '\n';
  erase_block();
  print_err("{}", block);
  block_lines_ = 1 + progress.records.targets.size();
}

void LiveView::announce(const std::string& news) {
  erase_block();
  print_err("{}\n", news);
}

}  // namespace clhunt::tools
