#include "tools/compare/worker/protocol.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace glung::compare {
namespace {

// Calls send() or recv() until all the bytes have gone through.
template <class Byte>
bool transfer(auto move, int socket, std::span<Byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t moved = move(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (moved <= 0) return false;
    bytes = bytes.subspan(moved);
  }
  return true;
}

}  // namespace

Channel::~Channel() {
  close(socket_);
}

bool Channel::send(const Bytes& message) const {
  const auto put = [&](auto bytes) { return transfer(::send, socket_, std::as_bytes(bytes)); };
  const std::size_t size = message.size();
  return put(std::span(&size, 1)) && put(std::span(message));
}

std::optional<Bytes> Channel::receive() const {
  const auto get = [&](auto bytes) {
    return transfer(::recv, socket_, std::as_writable_bytes(bytes));
  };
  std::size_t size = 0;
  if (!get(std::span(&size, 1))) return std::nullopt;
  Bytes message(size);
  if (!get(std::span(message))) return std::nullopt;
  return message;
}

bool Channel::stirs_within(std::uint64_t seconds) const {
  // In slices, so that a pause of any length, as after Ctrl-Z, counts for one and not as a hang.
  constexpr int slices_in_second = 10;
  pollfd watched = {socket_, POLLIN, 0};
  for (std::uint64_t slice = 0; slice < seconds * slices_in_second; ++slice) {
    if (poll(&watched, 1, 1000 / slices_in_second) > 0) return true;
  }
  return false;
}

}  // namespace glung::compare
