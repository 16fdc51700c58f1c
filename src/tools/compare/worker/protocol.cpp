#include "tools/compare/worker/protocol.hpp"

namespace glung::compare {
namespace {

// Writes or reads until all the bytes have gone through.
template <class Byte>
bool transfer(const Pipe& pipe, auto move_some, std::span<Byte> bytes) {
  while (!bytes.empty()) {
    const std::size_t moved = (pipe.*move_some)(bytes);
    if (moved == 0) return false;
    bytes = bytes.subspan(moved);
  }
  return true;
}

}  // namespace

void send_encoded(const Pipe& pipe, const Encoder& message) {
  const auto put = [&](auto bytes) {
    return transfer(pipe, &Pipe::write_some, std::as_bytes(bytes));
  };
  const std::size_t size = message.size();
  bool is_open = put(std::span(&size, 1));
  for (const ByteView piece : message.pieces()) is_open = is_open && put(piece);
}

Decoder next_message(const Pipe& pipe) {
  const auto get = [&pipe](auto bytes) {
    if (!transfer(pipe, &Pipe::read_some, std::as_writable_bytes(bytes))) throw BrokenPipe();
  };
  std::size_t size = 0;
  get(std::span(&size, 1));
  return {get, size, std::numeric_limits<std::size_t>::max()};
}

bool stirs_within(const Pipe& pipe, std::uint64_t seconds) {
  // In slices, so that a pause of any length, as after Ctrl-Z, counts for one and not as a hang.
  constexpr int slices_in_second = 10;
  for (std::uint64_t slice = 0; slice < seconds * slices_in_second; ++slice) {
    if (pipe.stirs_within(std::chrono::milliseconds(1000 / slices_in_second))) return true;
  }
  return false;
}

}  // namespace glung::compare
