// A library in a child process of its own, which is started again after a crash or a hang.
#pragma once

#include <filesystem>

#include "tools/compare/limits.hpp"
#include "tools/compare/worker/protocol.hpp"

namespace glung::compare {

struct Outcome {
  // A job is skipped if it needs an entry point that is known to be missing or to keep failing.
  enum class Kind { returned, crashed, hung, missing, skipped };

  Kind kind = Kind::returned;
  std::string failure;  // follows the library's name: "crashed in gluSphere: ..."
  Reply reply;
};

class Worker {
 public:
  // Throws std::runtime_error with the cause if the library does not load or GL does not start.
  Worker(std::filesystem::path library, Limits limits);

  // Throws if this machine cannot make the GL context that a worker needs.
  static void check_gl(Limits limits) { Worker("", limits); }

  // Apart, so that two workers can run at once.
  void submit(const Job& job, bool timed);
  Outcome collect();

  Outcome perform(const Job& job, bool timed) {
    submit(job, timed);
    return collect();
  }

  // A quadric is drawn on an object that has just drawn the one before it, as programs reuse
  // theirs. This names that one, if it was not performed.
  void follow(const Job& earlier);

  // Throws if the library reaches GL in a way that we cannot watch. Two such libraries would agree
  // whatever they drew.
  void check_watchable();

  // What gluGetString says, or nothing. The cases will report a failure.
  std::string version();

  // The missing entry points that no job has asked for.
  std::vector<std::string> unreported_missing() const;
  int entry_points_called() const;
  const std::string& renderer() const { return renderer_; }

 private:
  void start();
  template <class Message>
  std::optional<Message> await_message(std::uint64_t seconds);
  Outcome bury();

  std::filesystem::path library_;
  Limits limits_;
  ChildProcess child_;
  Ledger& ledger_ = child_.ledger();
  bool timed_ = false, timed_out_ = false;  // of the job in hand
  std::optional<Quadrics::Job> earlier_quadric_;
  std::string renderer_;
  std::array<int, entry::count> strikes_{};
};

}  // namespace glung::compare
