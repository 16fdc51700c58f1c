// Every type is handled as 32-bit words that hold one or more bit fields, a component in each.
// Taking fields apart then needs only shifts and masks, whatever the type and the vector width.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "image/pixels/lanes.hpp"
#include "image/pixels/pixel.hpp"

namespace glung::image {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::size_t most_fields_in_a_word = 12;  // Four pixels of 3_3_2.

struct Field {
  int shift;
  int bits;

  GLU_NG_INLINE std::uint32_t mask() const { return ~0U >> (32 - bits); }
  GLU_NG_INLINE float largest() const { return static_cast<float>(mask()); }

  template <class Words>
  GLU_NG_INLINE Like<std::int32_t, Words> extract(const Words& words, bool is_signed) const {
    if (is_signed) return bits_as<std::int32_t>(words << (32 - shift - bits)) >> (32 - bits);
    return bits_as<std::int32_t>((words >> shift) & mask());
  }

  template <class V>
  GLU_NG_INLINE Like<std::uint32_t, V> insert(const V& values) const {
    return (bits_as<std::uint32_t>(values) & mask()) << shift;
  }
};

// The fields of a word in memory order, for a type that is not packed.
struct PlainFields {
  int bits;

  GLU_NG_INLINE std::size_t count() const { return 32 / bits; }

  template <class Visit>
  GLU_NG_INLINE void for_each(const Visit& visit) const {
#pragma GCC unroll 1
    for (int shift = 0; shift < 32; shift += bits) visit(Field{shift, bits});
  }
};

// The same, unrolled at compile time, for the types whose speed matters most.
template <int bits>
struct FixedFields {
  GLU_NG_INLINE std::size_t count() const { return 32 / bits; }

  template <class Visit, int shift = 0>
  GLU_NG_INLINE void for_each(const Visit& visit) const {
    visit(Field{shift, bits});
    if constexpr (shift + bits < 32) for_each<Visit, shift + bits>(visit);
  }
};

// The same for a packed type, of which a word holds one, two or four pixels.
class PackedFields {
 public:
  explicit PackedFields(const Type& type) {
    for (int pixel = 0; pixel < 32; pixel += type.bits) {
      for (int c = 0, used = 0; c < type.packed_components(); used += type.field_bits[c++]) {
        const int bits = type.field_bits[c];
        fields_[count_++] = {pixel + (type.reversed ? used : type.bits - used - bits), bits};
      }
    }
  }

  GLU_NG_INLINE std::size_t count() const { return count_; }

  template <class Visit>
  GLU_NG_INLINE void for_each(const Visit& visit) const {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < count_; ++i) visit(fields_[i]);
  }

 private:
  std::array<Field, most_fields_in_a_word> fields_{};
  std::size_t count_ = 0;
};

// Truncates to 32 bits, saturating. The largest float that fits is 127 short of the largest
// integer.
template <class Floats>
GLU_NG_INLINE Like<std::int32_t, Floats> saturate_signed(const Floats& values) {
  const auto whole = to<std::int32_t>(at_most(at_least(values, -0x1p31F), 0x1p31F - 128));
  return whole | ((values >= 0x1p31F) & 127);
}

template <class Floats>
GLU_NG_INLINE Like<std::int32_t, Floats> fraction_to_16_bits(const Floats& values) {
  return to<std::int32_t>(at_most(at_least(values * 65535.0F, 0.0F), 65535.0F));
}

// The three kinds of type that stand for real numbers. Each decodes a field to floats, and encodes
// floats as that field of a word.

struct Singles {
  FixedFields<32> fields;

  template <class Words>
  GLU_NG_INLINE auto decode(const Words& words, Field /*whole*/) const {
    return bits_as<float>(words);
  }

  template <class Floats>
  GLU_NG_INLINE auto encode(const Floats& values, Field /*whole*/) const {
    return bits_as<std::uint32_t>(values);
  }
};

// Subnormal numbers are shifted into place by a floating-point addition, after Fabian Giesen's
// "Half to float done quic" (2012).
struct Halves {
  static constexpr int rebias = (127 - 15) << 23;
  static constexpr int infinity = 0x7c00;
  PlainFields fields = {16};

  template <class Words>
  GLU_NG_INLINE auto decode(const Words& words, Field field) const {
    const auto half = field.extract(words, false);
    const auto magnitude = half & 0x7fff;
    const auto normal = (magnitude << 13) + rebias + ((magnitude >= infinity) & rebias);
    const auto subnormal = bits_as<std::int32_t>(to<float>(magnitude) * 0x1p-24F);
    const auto single = bits_as<std::uint32_t>(magnitude < 0x400 ? subnormal : normal);
    return bits_as<float>(single | bits_as<std::uint32_t>(half & 0x8000) << 16);
  }

  template <class Floats>
  GLU_NG_INLINE auto encode(const Floats& values, Field field) const {
    const auto single = bits_as<std::int32_t>(values) & 0x7fffffff;
    const Floats magnitude = bits_as<float>(single);
    const auto to_even = (single - rebias + 0xfff + ((single >> 13) & 1)) >> 13;
    const auto subnormal = bits_as<std::int32_t>(magnitude + 0.5F) - 0x3f000000;
    const auto half = magnitude < 0x1p-14F ? subnormal : at_most(to_even, infinity);
    const auto not_a_number = (single > 0x7f800000) & 0x200;
    return field.insert(half | not_a_number | ((bits_as<std::int32_t>(values) >> 16) & 0x8000));
  }
};

struct PackedFractions {
  PackedFields fields;
  bool scales_in_double;

  template <class Words>
  GLU_NG_INLINE auto decode(const Words& words, Field field) const {
    return to<float>(field.extract(words, false)) / field.largest();
  }

  template <class Floats>
  GLU_NG_INLINE auto encode(const Floats& values, Field field) const {
    const Floats fractions = at_most(values, 1.0F);
    if (scales_in_double) {
      return field.insert(to<std::int32_t>(to<double>(fractions) * double{field.largest()} + 0.5));
    }
    return field.insert(to<std::int32_t>(fractions * field.largest() + almost_half));
  }
};

template <class Visit>
GLU_NG_INLINE void with_real_type(const Type& type, const Visit& visit) {
  if (type.is_packed()) {
    visit(PackedFractions{PackedFields(type), type.scales_in_double});
  } else if (type.bits == 16) {
    visit(Halves{});
  } else {
    visit(Singles{});
  }
}

}  // namespace glung::image
