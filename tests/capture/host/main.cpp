#include "tests/capture/host/host.hpp"

int main(int count, char** words) {
  host::Applications all = host::memory_applications();
  all.merge(host::event_applications());
  all.merge(host::build_applications());
  if (count < 2 || !all.contains(words[1])) return 2;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  all[words[1]]({words + 2, words + count});
  return 0;
}
