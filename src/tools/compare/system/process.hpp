// The child process that holds a library, and the pipe to it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace glung::compare {

// One end of a two-way pipe.
class Pipe {
 public:
  explicit Pipe(std::intptr_t handle) : handle_(handle) {}
  ~Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  // These wait, and return how many bytes went through: none if the other end has gone.
  std::size_t write_some(std::span<const std::byte> bytes) const;
  std::size_t read_some(std::span<std::byte> bytes) const;

  // Whether, within that time, there is something to read or the other end goes.
  bool stirs_within(std::chrono::milliseconds time) const;

 private:
  std::intptr_t handle_;
};

struct Ledger;

// Runs serve(), and never outlives its parent. It leaves no core file and opens no dialog, and
// what it prints to standard output is lost. Throws std::system_error.
class ChildProcess {
 public:
  struct Ending {
    bool by_us = false;
    std::string how;  // "exited with status 3"
  };

  ChildProcess();
  ~ChildProcess();

  // It can be started again after each stop, with the same ledger.
  void start();
  // A process that is already on its way out keeps its own ending.
  Ending stop();

  bool is_started() const { return pipe_.has_value(); }
  const Pipe& pipe() const { return *pipe_; }
  Ledger& ledger() const { return *ledger_; }

 private:
  struct State;
  std::unique_ptr<State> state_;
  Ledger* ledger_ = nullptr;
  std::optional<Pipe> pipe_;
};

}  // namespace glung::compare
