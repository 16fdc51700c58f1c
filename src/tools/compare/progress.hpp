#pragma once

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string>

namespace glung::compare {

// A bar on standard error, if that is a terminal. It leaves no mark.
class Progress {
 public:
  explicit Progress(std::uint64_t steps) : steps_(std::max<std::uint64_t>(steps, 1)) {}
  ~Progress() {
    if (percent_ >= 0) std::fputs("\r\x1b[K", stderr);
  }

  void step(const char* label) {
    const auto percent = static_cast<int>(100 * done_++ / steps_);
    if (!on_terminal_ || percent == percent_) return;
    percent_ = percent;
    const std::string bar(percent / 4, '#');
    std::fprintf(stderr, "\r[%-25s] %3d%% %s\x1b[K", bar.c_str(), percent, label);
  }

 private:
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  std::uint64_t steps_, done_ = 0;
  int percent_ = -1;
};

}  // namespace glung::compare
