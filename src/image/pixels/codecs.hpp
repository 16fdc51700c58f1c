// The rules that turn stored fields into the samples that the filters add up, and back. Samples are
// floats. Each function picks the rule for a type, and calls visit(fields, rule) with the fields of
// that type's words. A decoder is rule(words, field), and an encoder rule(samples, field).
#pragma once

#include <algorithm>
#include <cstdint>

#include "image/pixels/fields.hpp"

namespace glung::image {

enum class SampleRange {
  // The box filter's: 0 to 65535. A colour is a fraction of that, and an index is taken modulo
  // 65536.
  sixteen_bit,
  // The area filter's: the stored numbers themselves, or fractions of 1 for packed types.
  natural,
};

template <class Floats>
GLU_NG_INLINE Floats real_to_16_bit(const Floats& values, bool is_index) {
  if (is_index) {
    const auto fits = (values > -0x1p31F) & (values < 0x1p31F);
    return to<float>(to<std::int32_t>(fits ? values : Floats{}) & 0xffff);
  }
  return to<float>(fraction_to_16_bits(values));
}

template <class Visit>
GLU_NG_INLINE void with_16_bit_decoder(const Type& type, bool is_index, const Visit& visit) {
  const bool is_signed = type.is_signed();
  if (!type.is_integer()) {
    with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
      visit(real.fields, [&](auto word, Field field) GLU_NG_INLINE_LAMBDA {
        return real_to_16_bit(real.decode(word, field), is_index);
      });
    });
  } else if (is_index) {
    visit(PlainFields{type.bits}, [&](auto word, Field field) GLU_NG_INLINE_LAMBDA {
      return to<float>(field.extract(word, is_signed) & 0xffff);
    });
  } else if (type == unsigned_byte) {
    visit(FixedFields<8>{}, [](auto word, Field field) GLU_NG_INLINE_LAMBDA {
      return to<float>(field.extract(word, false)) * 257.0F;
    });
  } else {
    // Wide types lose their low bits. Narrow ones get a whole factor: 516 for bytes, 2 for shorts.
    const int excess_bits = std::max(type.magnitude_bits() - 16, 0);
    const int factor = 65535 / ((1 << (type.magnitude_bits() - excess_bits)) - 1);
    visit(PlainFields{type.bits}, [&](auto word, Field field) GLU_NG_INLINE_LAMBDA {
      auto value = field.extract(word, is_signed);
      if (is_signed) value = at_least(value, 0);
      return to<float>((value >> excess_bits) & 0xffff) * static_cast<float>(factor);
    });
  }
}

// These encoders first truncate each sample to a whole number.
template <class Visit>
GLU_NG_INLINE void with_16_bit_encoder(const Type& type, bool is_index, const Visit& visit) {
  if (!type.is_integer()) {
    const float range = is_index ? 1.0F : 65535.0F;
    with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
      visit(real.fields, [&](auto sample, Field field) GLU_NG_INLINE_LAMBDA {
        return real.encode(to<float>(to<std::int32_t>(sample)) / range, field);
      });
    });
  } else if (is_index) {
    visit(PlainFields{type.bits}, [](auto sample, Field field) GLU_NG_INLINE_LAMBDA {
      return field.insert(to<std::int32_t>(sample));
    });
  } else if (type == unsigned_byte) {
    visit(FixedFields<8>{}, [](auto sample, Field field) GLU_NG_INLINE_LAMBDA {
      return bits_as<std::uint32_t>(to<std::int32_t>(sample)) >> 8 << field.shift;
    });
  } else {
    // The 16 bits are repeated to fill a word, and the type takes as many of the top ones as fit.
    const int excess_bits = 32 - type.magnitude_bits();
    visit(PlainFields{type.bits}, [&](auto sample, Field field) GLU_NG_INLINE_LAMBDA {
      const auto low = bits_as<std::uint32_t>(to<std::int32_t>(sample));
      return (low << 16 | low) >> excess_bits << field.shift;
    });
  }
}

template <class Visit>
GLU_NG_INLINE void with_natural_decoder(const Type& type, const Visit& visit) {
  const bool is_signed = type.is_signed();
  if (!type.is_integer()) {
    with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
      visit(real.fields,
            [&](auto word, Field field) GLU_NG_INLINE_LAMBDA { return real.decode(word, field); });
    });
  } else if (type == unsigned_byte) {
    visit(FixedFields<8>{}, [](auto word, Field field) GLU_NG_INLINE_LAMBDA {
      return to<float>(field.extract(word, false));
    });
  } else if (type.magnitude_bits() == 32) {
    // In two halves, since the vector instructions convert only signed integers.
    visit(FixedFields<32>{}, [](auto word, Field) GLU_NG_INLINE_LAMBDA {
      return to<float>(Field{16, 16}.extract(word, false)) * 65536.0F +
             to<float>(Field{0, 16}.extract(word, false));
    });
  } else {
    visit(PlainFields{type.bits}, [&](auto word, Field field) GLU_NG_INLINE_LAMBDA {
      return to<float>(field.extract(word, is_signed));
    });
  }
}

template <class Visit>
GLU_NG_INLINE void with_natural_encoder(const Type& type, const Visit& visit) {
  if (!type.is_integer()) {
    with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
      visit(real.fields, [&](auto sample, Field field)
                             GLU_NG_INLINE_LAMBDA { return real.encode(sample, field); });
    });
  } else if (type == unsigned_byte) {
    visit(FixedFields<8>{}, [](auto sample, Field field) GLU_NG_INLINE_LAMBDA {
      return bits_as<std::uint32_t>(to<std::int32_t>(at_most(sample, 255.0F))) << field.shift;
    });
  } else if (type.magnitude_bits() == 32) {
    visit(FixedFields<32>{}, [](auto sample, Field) GLU_NG_INLINE_LAMBDA {
      const auto is_high = sample >= 0x1p31F;
      const auto low_bits = saturate_signed(is_high ? sample - 0x1p31F : sample);
      return bits_as<std::uint32_t>(low_bits) | bits_as<std::uint32_t>(is_high) << 31;
    });
  } else if (type.bits == 32) {
    visit(FixedFields<32>{}, [](auto sample, Field) GLU_NG_INLINE_LAMBDA {
      return bits_as<std::uint32_t>(saturate_signed(sample));
    });
  } else {
    const auto largest = static_cast<float>((1 << type.magnitude_bits()) - 1);
    visit(PlainFields{type.bits}, [&](auto sample, Field field) GLU_NG_INLINE_LAMBDA {
      return field.insert(to<std::int32_t>(at_most(at_least(sample, -largest - 1), largest)));
    });
  }
}

template <class Visit>
GLU_NG_INLINE void with_decoder(SampleRange range, const Pixel& pixel, const Visit& visit) {
  if (range == SampleRange::natural) return with_natural_decoder(pixel.type, visit);
  with_16_bit_decoder(pixel.type, pixel.is_index, visit);
}

template <class Visit>
GLU_NG_INLINE void with_encoder(SampleRange range, const Pixel& pixel, const Visit& visit) {
  if (range == SampleRange::natural) return with_natural_encoder(pixel.type, visit);
  with_16_bit_encoder(pixel.type, pixel.is_index, visit);
}

}  // namespace glung::image
