// Values as bytes, in the encoding that docs/compare.md describes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "tools/harness/trace.hpp"

namespace glung::compare {

using harness::Bytes;
using ByteView = std::span<const std::uint8_t>;

// Images go from place to place in parts of this size, so that none is held twice.
inline constexpr std::size_t chunk_size = 1 << 16;

// The stored order of a struct's members or an enum's values. As these are listed by name, moving
// one in its declaration leaves the format alone.
template <class T>
inline constexpr auto layout = nullptr;

template <class>
struct AnyMember {
  template <class T>
  operator T() const;
};

template <class T, class... Values>
concept initialises = requires {
  T{Values{}...};
};

template <class T, class... Members>
constexpr auto members(Members T::*... listed) {
  static_assert(initialises<T, AnyMember<Members>...> &&
                    !initialises<T, AnyMember<Members>..., AnyMember<void>>,
                "every member must be stored: see 'Changing the format' in docs/compare.md");
  return std::tuple{listed...};
}

struct Malformed : std::runtime_error {
  using runtime_error::runtime_error;
};

struct TooLarge : std::exception {};

template <class T>
concept Blob = std::is_same_v<T, Bytes> || std::is_same_v<T, std::string>;

template <class Real>
using BitsOf = std::conditional_t<std::is_same_v<Real, float>, std::uint32_t, std::uint64_t>;

// The memory that a list takes once it is decoded.
constexpr std::size_t memory_for(std::size_t length, std::size_t element_size) {
  constexpr std::size_t allocator_overhead = 32;
  return length * element_size + allocator_overhead;
}

// It does not copy large blobs, so what is put has to outlive it.
class Encoder {
 public:
  // What a Decoder of these bytes has to be allowed.
  std::size_t memory_to_decode() const { return memory_; }

  // The encoding, in order.
  std::vector<ByteView> pieces() const {
    std::vector<ByteView> all;
    std::size_t done = 0;
    for (const auto& [place, blob] : borrowed_) {
      all.insert(all.end(), {ByteView(bytes_).subspan(done, place - done), blob});
      done = place;
    }
    all.push_back(ByteView(bytes_).subspan(done));
    return all;
  }
  std::size_t size() const {
    std::size_t sum = bytes_.size();
    for (const auto& [place, blob] : borrowed_) sum += blob.size();
    return sum;
  }
  Bytes take() {
    if (borrowed_.empty()) return std::move(bytes_);
    Bytes whole;
    whole.reserve(size());
    for (const ByteView piece : pieces()) whole.insert(whole.end(), piece.begin(), piece.end());
    return whole;
  }

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_integral_v<T>) {
      put_integer(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      const auto bits = std::bit_cast<BitsOf<T>>(value);
      for (std::size_t i = 0; i < sizeof bits; ++i) put_byte(bits >> (8 * i));
    } else if constexpr (std::is_enum_v<T>) {
      put(std::ranges::find(layout<T>, value) - layout<T>.begin());
    } else if constexpr (Blob<T>) {
      put_length(value.size(), 1);
      put_blob({reinterpret_cast<const std::uint8_t*>(value.data()), value.size()});
    } else {
      put_parts(value);
    }
  }

 private:
  void put_byte(std::uint64_t low_bits) { bytes_.push_back(static_cast<std::uint8_t>(low_bits)); }

  void put_integer(std::int64_t value) {
    auto bits = (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
    for (; bits >= 0x80; bits >>= 7) put_byte(bits | 0x80);
    put_byte(bits);
  }

  void put_blob(ByteView blob) {
    if (blob.size() > chunk_size) {
      borrowed_.emplace_back(bytes_.size(), blob);
    } else {
      bytes_.insert(bytes_.end(), blob.begin(), blob.end());
    }
  }

  void put_length(std::size_t length, std::size_t element_size) {
    put(length);
    memory_ += memory_for(length, element_size);
  }

  template <class T, std::size_t size>
  void put_parts(const std::array<T, size>& array) {
    for (const T& element : array) put(element);
  }

  template <class T>
  void put_parts(const std::vector<T>& list) {
    put_length(list.size(), sizeof(T));
    for (const T& element : list) put(element);
  }

  template <class T>
  void put_parts(const std::optional<T>& maybe) {
    put(maybe.has_value());
    if (maybe) put(*maybe);
  }

  template <class... T>
  void put_parts(const std::variant<T...>& choice) {
    put(choice.index());
    std::visit([this](const auto& chosen) { this->put(chosen); }, choice);
  }

  template <class Struct>
  void put_parts(const Struct& whole) {
    std::apply([&](auto... member) { (put(whole.*member), ...); }, layout<Struct>);
  }

  Bytes bytes_;
  std::vector<std::pair<std::size_t, ByteView>> borrowed_;  // each with its place in bytes_
  std::size_t memory_ = 0;
};

// Safe on any bytes: throws Malformed, or TooLarge before it allocates more than it may.
class Decoder {
 public:
  // Fills all of the span, or throws.
  using Reader = std::function<void(std::span<std::uint8_t>)>;

  Decoder(ByteView bytes, std::size_t memory) : rest_(bytes), memory_left_(memory) {}
  Decoder(Reader read, std::size_t size, std::size_t memory)
      : read_(std::move(read)), unread_(size), memory_left_(memory) {}

  template <class T>
  T whole() {
    T value{};
    get(value);
    if (left() != 0) throw Malformed("a record has bytes left over");
    return value;
  }

 private:
  template <class T>
  void get(T& value) {
    if constexpr (std::is_integral_v<T>) {
      const std::int64_t number = get_integer();
      value = static_cast<T>(number);
      if (static_cast<std::int64_t>(value) != number) throw Malformed("a number is out of range");
    } else if constexpr (std::is_floating_point_v<T>) {
      BitsOf<T> bits = 0;
      for (std::size_t i = 0; i < sizeof bits; ++i) bits |= BitsOf<T>{take(1)[0]} << (8 * i);
      value = std::bit_cast<T>(bits);
    } else if constexpr (std::is_enum_v<T>) {
      value = layout<T>[get_index(layout<T>.size())];
    } else if constexpr (Blob<T>) {
      const std::size_t length = get_length(1);
      value.reserve(length);
      while (value.size() < length) {
        const ByteView bytes = take(length - value.size());
        value.insert(value.end(), bytes.begin(), bytes.end());
      }
    } else {
      get_parts(value);
    }
  }

  std::size_t left() const { return rest_.size() + unread_; }

  // At least one byte.
  ByteView take(std::size_t most) {
    if (rest_.empty()) {
      if (unread_ == 0) throw Malformed("a value runs past the end of its record");
      chunk_.resize(std::min(unread_, chunk_size));
      read_(chunk_);
      unread_ -= chunk_.size();
      rest_ = chunk_;
    }
    const std::size_t count = std::min(most, rest_.size());
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  std::int64_t get_integer() {
    std::uint64_t bits = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = take(1)[0];
      bits |= (byte & 0x7f) << shift;
      if (byte < 0x80) return static_cast<std::int64_t>((bits >> 1) ^ (0 - (bits & 1)));
    }
    throw Malformed("a number is too long");
  }

  std::size_t get_index(std::size_t choices) {
    const auto index = static_cast<std::uint64_t>(get_integer());
    if (index >= choices) throw Malformed("a length or a choice is out of range");
    return index;
  }

  std::size_t get_length(std::size_t element_size) {
    // Every element takes at least a byte.
    const std::size_t length = get_index(left() + 1);
    if (length > memory_left_ / element_size) throw TooLarge();
    memory_left_ -= std::min(memory_left_, memory_for(length, element_size));
    return length;
  }

  template <class T, std::size_t size>
  void get_parts(std::array<T, size>& array) {
    for (T& element : array) get(element);
  }

  template <class T>
  void get_parts(std::vector<T>& list) {
    list.resize(get_length(sizeof(T)));
    for (T& element : list) get(element);
  }

  template <class T>
  void get_parts(std::optional<T>& maybe) {
    if (get_index(2) == 1) get(maybe.emplace(T{}));
  }

  template <class... T>
  void get_parts(std::variant<T...>& choice) {
    const std::size_t chosen = get_index(sizeof...(T));
    std::size_t index = 0;
    ((index++ == chosen ? get(choice.template emplace<T>()) : void()), ...);
  }

  template <class Struct>
  void get_parts(Struct& whole) {
    std::apply([&](auto... member) { (get(whole.*member), ...); }, layout<Struct>);
  }

  Reader read_;
  std::size_t unread_ = 0;
  Bytes chunk_;
  ByteView rest_;
  std::size_t memory_left_;
};

template <class... T>
Bytes encode(const T&... parts) {
  Encoder encoder;
  (encoder.put(parts), ...);
  return encoder.take();
}

template <class T>
T decode(ByteView bytes, std::size_t memory = std::numeric_limits<std::size_t>::max()) {
  return Decoder(bytes, memory).whole<T>();
}

}  // namespace glung::compare
