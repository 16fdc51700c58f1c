// What glu-compare and the child process that holds a library tell each other.
#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "tools/compare/entry_points.hpp"
#include "tools/compare/format/jobs.hpp"
#include "tools/compare/system/process.hpp"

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

// The parent's first message. Given no library, the child only tries to make a GL context.
struct Assignment {
  std::string library;
  std::size_t memory = 0;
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
inline constexpr auto layout<Assignment> = members(&Assignment::library, &Assignment::memory);
template <>
inline constexpr auto layout<Greeting> = members(&Greeting::error, &Greeting::renderer);
template <>
inline constexpr auto layout<Request> = members(&Request::job, &Request::timed,
                                                &Request::earlier_quadric);
template <>
inline constexpr auto layout<Reply> = members(&Reply::trace, &Reply::nanoseconds);

struct BrokenPipe : std::exception {};

// Nothing is sent if the other end has gone.
void send_encoded(const Pipe& pipe, const Encoder& message);
// This and the decoder throw BrokenPipe then.
Decoder next_message(const Pipe& pipe);

template <class... Parts>
void send_message(const Pipe& pipe, const Parts&... parts) {
  Encoder message;
  (message.put(parts), ...);
  send_encoded(pipe, message);
}

template <class T>
std::optional<T> receive_message(const Pipe& pipe) try {
  return next_message(pipe).whole<T>();
} catch (const BrokenPipe&) {
  return std::nullopt;
}

// Whether, within that time, a message begins to arrive or the other end goes.
bool stirs_within(const Pipe& pipe, std::uint64_t seconds);

}  // namespace glung::compare
