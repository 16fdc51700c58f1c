// Every type is handled as 32-bit words that hold one or more bit fields, a component in each.
// Taking fields apart then needs only shifts and masks, whatever the type and the vector width.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "image/lanes.hpp"
#include "image/pixel.hpp"

namespace glung::image {

static_assert(std::endian::native == std::endian::little);

// `Count` is a number, or a vector of them where each lane has a field of its own.
template <class Count>
struct FieldOf {
  Count shift;
  Count bits;

  GLU_NG_INLINE auto mask() const { return ~0U >> (32 - bits); }

  template <class Words>
  GLU_NG_INLINE Like<std::int32_t, Words> extract(const Words& words, bool is_signed) const {
    if (is_signed) return bits_as<std::int32_t>(words << (32 - shift - bits)) >> (32 - bits);
    return bits_as<std::int32_t>((words >> shift) & mask());
  }

  template <class V>
  GLU_NG_INLINE Like<std::uint32_t, V> insert(const V& values) const {
    return (bits_as<std::uint32_t>(values) & mask()) << shift;
  }

  template <class V>
  GLU_NG_INLINE Like<float, V> largest() const {
    return to<float>(bits_as<std::int32_t>(Like<std::uint32_t, V>{} + mask()));
  }
};

using Field = FieldOf<int>;

// The fields of a word in memory order, for any type.
class Fields {
 public:
  explicit Fields(const Type& type) {
    for (int element = 0; element < 32; element += type.bits) {
      if (type.encoding != Encoding::packed) {
        fields_[count_++] = {element, type.bits};
        continue;
      }
      for (int component = 0, used = 0; component < type.packed_components(); ++component) {
        const int bits = type.field_bits[component];
        fields_[count_++] = {element + (type.reversed ? used : type.bits - used - bits), bits};
        used += bits;
      }
    }
  }

  const Field& operator[](std::size_t i) const { return fields_[i]; }

  template <class Visit>
  GLU_NG_INLINE void for_each(const Visit& visit) const {
    for (std::size_t i = 0; i < count_; ++i) visit(fields_[i]);
  }

 private:
  std::array<Field, 12> fields_;
  std::size_t count_ = 0;
};

// The same, known at compile time, for the types whose speed matters most.
template <int bits>
struct EqualFields {
  static constexpr std::size_t size() { return 32 / bits; }

  template <class Visit, std::size_t i = 0>
  GLU_NG_INLINE void for_each(const Visit& visit) const {
    visit(Field{i * bits, bits});
    if constexpr (i + 1 < size()) for_each<Visit, i + 1>(visit);
  }
};

// A type in both its forms, so that kernels need not work out its fields on each call.
struct WordType : Type {
  explicit WordType(const Type& type) : Type(type), fields(type) {}

  bool is_signed() const { return encoding == Encoding::signed_integer; }
  bool is_integer() const { return is_signed() || encoding == Encoding::unsigned_integer; }
  bool is_unsigned_byte() const { return encoding == Encoding::unsigned_integer && bits == 8; }
  int magnitude_bits() const { return is_signed() ? bits - 1 : bits; }

  Fields fields;
};

// Reverses the bytes of each 16-bit or 32-bit element.
template <class Words>
GLU_NG_INLINE Words byte_swapped(const Words& words, int element_bits) {
  const auto halves = bits_as<std::uint16_t>(words);
  const Words swapped = bits_as<std::uint32_t>(halves << 8 | halves >> 8);
  return element_bits == 16 ? swapped : swapped << 16 | swapped >> 16;
}

// Truncates to 32 bits, saturating.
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
  EqualFields<32> fields;

  template <class Words>
  GLU_NG_INLINE auto decode(const Words& words, const auto& /*whole*/) const {
    return bits_as<float>(words);
  }

  template <class Floats>
  GLU_NG_INLINE auto encode(const Floats& values, const auto& /*whole*/) const {
    return bits_as<std::uint32_t>(values);
  }
};

// Subnormal numbers are shifted into place by a floating-point addition, after Fabian Giesen's
// "Half to float done quic" (2012).
struct Halves {
  static constexpr int rebias = (127 - 15) << 23;
  static constexpr int infinity = 0x7c00;
  EqualFields<16> fields;

  template <class Words>
  GLU_NG_INLINE auto decode(const Words& words, const auto& field) const {
    const auto half = field.extract(words, false);
    const auto magnitude = half & 0x7fff;
    const auto normal = (magnitude << 13) + rebias + ((magnitude >= infinity) & rebias);
    const auto subnormal = bits_as<std::int32_t>(to<float>(magnitude) * 0x1p-24F);
    const auto single = bits_as<std::uint32_t>(magnitude < 0x400 ? subnormal : normal);
    return bits_as<float>(single | bits_as<std::uint32_t>(half & 0x8000) << 16);
  }

  template <class Floats>
  GLU_NG_INLINE auto encode(const Floats& values, const auto& field) const {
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
  const Fields& fields;
  bool scales_in_double;

  template <class Words>
  GLU_NG_INLINE auto decode(const Words& words, const auto& field) const {
    return to<float>(field.extract(words, false)) / field.template largest<Words>();
  }

  template <class Floats>
  GLU_NG_INLINE auto encode(const Floats& values, const auto& field) const {
    const Floats fractions = at_most(values, 1.0F);
    const Floats largest = field.template largest<Floats>();
    if (scales_in_double) {
      return field.insert(to<std::int32_t>(to<double>(fractions) * to<double>(largest) + 0.5));
    }
    // The float just below a half rounds as adding a half in double precision would.
    return field.insert(to<std::int32_t>(fractions * largest + (0.5F - 0x1p-25F)));
  }
};

template <class Visit>
GLU_NG_INLINE void with_real_type(const WordType& type, const Visit& visit) {
  if (type.encoding == Encoding::packed) {
    visit(PackedFractions{type.fields, type.scales_in_double});
  } else if (type.bits == 16) {
    visit(Halves{});
  } else {
    visit(Singles{});
  }
}

}  // namespace glung::image
