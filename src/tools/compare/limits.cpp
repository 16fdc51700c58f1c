#include "tools/compare/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace glung::compare {

void cap_memory(std::size_t bytes) {
  // GL drivers and sanitizers reserve a great deal at their start, which must not count.
  std::ifstream sizes("/proc/self/statm");
  rlim_t data_pages = 0;
  for (int field = 0; field < 6; ++field) sizes >> data_pages;

  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, data_pages * getpagesize() + bytes);
  setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace glung::compare
