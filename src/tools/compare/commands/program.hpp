// Runs the user's program with the recorder preloaded.
#pragma once

#include <chrono>
#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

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
  std::filesystem::path folder_;
  sigset_t held_{}, outer_mask_{};
  std::chrono::steady_clock::time_point ended_;
};

}  // namespace glung::compare
