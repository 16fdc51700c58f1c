// What glu-compare and the child process that holds a library tell each other.
#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "tools/compare/entry_points.hpp"
#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

// In shared memory, so that it outlives a crash.
struct Ledger {
  using Flags = std::array<std::atomic<bool>, entry::count>;

  std::atomic<entry::Index> running = entry::none;
  // The first entry point that the current job wanted and could not have.
  std::atomic<entry::Index> refused = entry::none;
  std::atomic<bool> out_of_memory = false;
  Flags missing{}, barred{}, called{};
};

// The child's first message.
struct Greeting {
  std::string error;
  std::string renderer;
};

struct Request {
  Job job;
  bool timed = false;
  std::optional<Quadrics::Job> earlier_quadric;
};

struct Reply {
  harness::Trace trace;
  std::uint64_t nanoseconds = 0;
};

template <>
inline constexpr auto layout<Greeting> = members(&Greeting::error, &Greeting::renderer);
template <>
inline constexpr auto layout<Request> = members(&Request::job, &Request::timed,
                                                &Request::earlier_quadric);
template <>
inline constexpr auto layout<Reply> = members(&Reply::trace, &Reply::nanoseconds);

// One end of a socket pair, which carries whole messages.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}
  ~Channel();
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  // These fail if the other end has gone.
  bool send(const Bytes& message) const;
  std::optional<Bytes> receive() const;

  // Whether, within that time, a message begins to arrive or the other end goes.
  bool stirs_within(std::uint64_t seconds) const;

 private:
  int socket_;
};

}  // namespace glung::compare
