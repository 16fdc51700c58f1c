#include "tools/compare/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "tools/compare/system/linux/children.hpp"

namespace glung::compare {
namespace {

void set_data_limit(rlim_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min(limit.rlim_max, bytes);
  setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace

void cap_memory(std::size_t bytes) {
  // GL drivers and sanitizers reserve a great deal at their start, which must not count.
  std::ifstream sizes("/proc/self/statm");
  rlim_t data_pages = 0;
  for (int field = 0; field < 6; ++field) sizes >> data_pages;
  set_data_limit(data_pages * getpagesize() + bytes);
}

void lift_memory_cap() {
  set_data_limit(RLIM_INFINITY);
}

}  // namespace glung::compare
