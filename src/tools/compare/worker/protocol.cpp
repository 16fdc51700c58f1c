#include "tools/compare/worker/protocol.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

namespace glung::compare {
namespace {

// Calls send() or recv() until all the bytes have gone through.
template <class Byte>
bool transfer(auto move, pollfd ready, std::span<Byte> bytes, Channel::Deadline deadline) {
  using namespace std::chrono;
  while (!bytes.empty()) {
    const ssize_t moved = move(ready.fd, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (moved > 0) {
      bytes = bytes.subspan(moved);
      continue;
    }
    if (moved == 0 || errno != EAGAIN) return false;
    const std::int64_t left = ceil<milliseconds>(deadline - steady_clock::now()).count();
    // A peer that was waiting for us to take its reply gets time to send the rest.
    constexpr std::int64_t least = 200;
    if (poll(&ready, 1, static_cast<int>(std::clamp<std::int64_t>(left, least, INT_MAX))) == 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

Channel::~Channel() {
  close(socket_);
}

bool Channel::send(const Bytes& message, Deadline deadline) const {
  const auto put = [&](auto bytes) {
    return transfer(::send, {socket_, POLLOUT, 0}, std::as_bytes(bytes), deadline);
  };
  const std::size_t size = message.size();
  return put(std::span(&size, 1)) && put(std::span(message));
}

std::optional<Bytes> Channel::receive(Deadline deadline) const {
  const auto get = [&](auto bytes) {
    return transfer(::recv, {socket_, POLLIN, 0}, std::as_writable_bytes(bytes), deadline);
  };
  std::size_t size = 0;
  if (!get(std::span(&size, 1))) return std::nullopt;
  Bytes message(size);
  if (!get(std::span(message))) return std::nullopt;
  return message;
}

}  // namespace glung::compare
