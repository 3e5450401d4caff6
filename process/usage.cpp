#include "process/usage.hpp"

#include <unistd.h>

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace clhunt::process {
namespace {

namespace fs = std::filesystem;

struct ProcessStat {
  bool is_stopped = false;
  int parent = 0;
  long ticks = 0;
  long resident_pages = 0;
};

ProcessStat read_stat(const fs::path& folder) {
  std::string line;
  std::getline(std::ifstream(folder / "stat"), line);
  // The name may hold spaces and brackets; proc(5) numbers the field after it 3.
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  ProcessStat stat;
  std::string field;
  for (int number = 3; number <= 24 && fields >> field; ++number) {
    if (number == 3) stat.is_stopped = field == "T";
    if (number == 4) stat.parent = std::stoi(field);
    if (number >= 14 && number <= 17) stat.ticks += std::stol(field);
    if (number == 24) stat.resident_pages = std::stol(field);
  }
  return stat;
}

// Entries vanish while we look, so no error here is fatal.
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator();
       it.increment(error)) {
    entries.push_back(it->path());
  }
  return entries;
}

}  // namespace

std::vector<int> children_of(int pid) {
  static const bool kKernelListsChildren = fs::exists("/proc/thread-self/children");
  std::vector<int> children;
  if (kKernelListsChildren) {
    for (const fs::path& thread : entries_of("/proc/" + std::to_string(pid) + "/task")) {
      std::ifstream list(thread / "children");
      for (int child = 0; list >> child;) children.push_back(child);
    }
    return children;
  }
  for (const fs::path& folder : entries_of("/proc")) {
    const std::string name = folder.filename();
    if (std::isdigit(name[0]) != 0 && read_stat(folder).parent == pid)
      children.push_back(std::stoi(name));
  }
  return children;
}

Usage usage_of_tree(int pid) {
  Usage usage;
  for (std::vector<int> pending = {pid}; !pending.empty();) {
    const int next = pending.back();
    pending.pop_back();
    const ProcessStat stat = read_stat("/proc/" + std::to_string(next));
    if (next == pid) usage.is_stopped = stat.is_stopped;
    usage.cpu +=
        Seconds(static_cast<double>(stat.ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK)));
    usage.resident_bytes += static_cast<size_t>(stat.resident_pages * ::sysconf(_SC_PAGESIZE));
    for (const int child : children_of(next)) pending.push_back(child);
  }
  return usage;
}

}  // namespace clhunt::process
