// Runs the user's program with the recorder preloaded.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/compare/system/linux/held_signals.hpp"

namespace glung::compare {

// While it lives, signals that would end glu-compare are held back, so that it can save its work.
class RecordedProgram {
 public:
  RecordedProgram();
  ~RecordedProgram();

  // Passes signals on to the program. Returns its status, as waitpid() gives it.
  int run(const std::vector<std::string>& command);
  std::filesystem::path spool() const { return folder_ / "spool"; }

  // Whether a signal has come since the program ended.
  bool is_interrupted() const;

 private:
  HeldSignals signals_;
  std::filesystem::path folder_;
  std::chrono::steady_clock::time_point ended_;
};

}  // namespace glung::compare
