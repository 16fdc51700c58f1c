// What one pixel is made of.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace glung::image {

enum class Encoding : std::uint8_t { bit, unsigned_integer, signed_integer, floating, packed };

// How an element is stored. An element is one component, or a whole pixel if it is packed.
struct Type {
  Encoding encoding = Encoding::unsigned_integer;
  int bits = 8;
  // Packed types only.
  std::array<std::uint8_t, 4> field_bits = {};  // In component order.
  bool reversed = false;                        // The first component is in the lowest bits.
  bool scales_in_double = false;  // Mesa encodes two types with more precision than the rest.

  constexpr bool is_packed() const { return encoding == Encoding::packed; }
  constexpr bool is_signed() const { return encoding == Encoding::signed_integer; }
  constexpr bool is_integer() const {
    return is_signed() || encoding == Encoding::unsigned_integer;
  }
  constexpr int magnitude_bits() const { return is_signed() ? bits - 1 : bits; }
  constexpr int packed_components() const { return field_bits[3] == 0 ? 3 : 4; }
  friend bool operator==(const Type&, const Type&) = default;
};

inline constexpr Type unsigned_byte{Encoding::unsigned_integer, 8};
inline constexpr Type unsigned_short{Encoding::unsigned_integer, 16};

struct Pixel {
  Type type;
  int components = 4;
  bool is_index = false;  // Indices are whole numbers; colours are fractions of the type's range.

  constexpr bool is_bitmap() const { return type.encoding == Encoding::bit; }
  constexpr int bits() const { return type.is_packed() ? type.bits : type.bits * components; }
  constexpr std::size_t bytes() const { return bits() / 8; }
  constexpr Pixel as(const Type& other) const { return {other, components, is_index}; }
};

}  // namespace glung::image
