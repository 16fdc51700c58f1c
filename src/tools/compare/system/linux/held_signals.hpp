#pragma once

#include <csignal>
#include <initializer_list>

namespace glung::compare {

// While it lives, the signals by which a user or a closed pipe ends glu-compare have to wait.
struct HeldSignals {
  HeldSignals() {
    for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE, SIGCHLD}) {
      sigaddset(&held, signal);
    }
    sigprocmask(SIG_BLOCK, &held, &outer_mask);
  }
  ~HeldSignals() { sigprocmask(SIG_SETMASK, &outer_mask, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  // With SIGCHLD, so that one call can wait for a signal or for a child's end.
  sigset_t held{};
  sigset_t outer_mask{};
};

}  // namespace glung::compare
