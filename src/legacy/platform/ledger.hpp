// Counts of calls by their callers. They are kept in a mapped file, and so outlast any crash.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <span>
#include <string>

namespace glung::legacy::tally {

// One thread at a time may use it. Any number of processes may share the folder.
class Ledger {
 public:
  // The command, its argument and the reason that it counts. They are told apart by address.
  using Subject = std::array<const char*, 3>;

  explicit Ledger(const char* folder);

  void count(const Subject& subject, const void* from);

  // Flushes end frames only in a program that has not yet swapped buffers.
  void end_frame(bool is_swap);

 private:
  struct Counter {
    std::atomic<std::uint64_t> total, in_first_frame;
  };

  // An address in the program's code.
  struct Place {
    std::string file, symbol;
    std::uintptr_t offset = 0;
    bool is_in_toolkit = false;
  };

  // Where the program made a call and, if a toolkit made it on the program's behalf, where in that.
  struct Caller {
    const Place* program;
    const Place* toolkit;
  };

  const Place& place_of(const void* address);
  Caller caller_of(std::string_view command, const void* from);
  Counter& add_counter(const Subject& subject, const Caller& caller);

  std::string folder_;
  std::span<Counter> counters_;
  Counter spare_ = {};  // for what the file cannot hold
  std::map<const void*, Place> places_;
  std::map<std::array<const void*, 5>, Counter*> sites_;
  Counter* frames_;
  bool has_swapped_ = false;
};

}  // namespace glung::legacy::tally
