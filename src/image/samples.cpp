#include "image/samples.hpp"

#include <algorithm>

namespace glung::image {
namespace {

template <class Words>
struct Unpacker {
  template <class WordFields, class Decode>
  GLU_NG_INLINE void operator()(const WordFields& fields, const Decode& decode) const {
    constexpr std::size_t lanes = lanes_of<Words>;
    float* next = samples;
    for (const std::uint32_t* in = words, *end = in + count * lanes; in != end; in += lanes) {
      const auto word = load_as<Words>(in);
      fields.for_each([&](Field field) GLU_NG_INLINE_LAMBDA {
        simd::store(next, decode(word, field));
        next += lanes;
      });
    }
  }

  const std::uint32_t* words;
  std::size_t count;
  float* samples;
};

template <class Words, class Sample>
struct Packer {
  template <class WordFields, class Encode>
  GLU_NG_INLINE void operator()(const WordFields& fields, const Encode& encode) const {
    constexpr std::size_t lanes = lanes_of<Words>;
    const Sample* next = samples;
    for (std::uint32_t *out = words, *end = out + count * lanes; out != end; out += lanes) {
      Words word{};
      fields.for_each([&](Field field) GLU_NG_INLINE_LAMBDA {
        word |= encode(simd::load<lanes>(next), field);
        next += lanes;
      });
      simd::store(out, word);
    }
  }

  const Sample* samples;
  std::size_t count;
  std::uint32_t* words;
};

int magnitude_bits(const WordType& type) {
  return type.is_signed() ? type.bits - 1 : type.bits;
}

template <class Floats>
GLU_NG_INLINE Floats real_to_16_bit(const Floats& values, bool is_index) {
  if (is_index) {
    const auto fits = (values > -0x1p31F) & (values < 0x1p31F);
    return to<float>(to<std::int32_t>(fits ? values : Floats{}) & 0xffff);
  }
  return to<float>(fraction_to_16_bits(values));
}

}  // namespace

void decode_16_bit(const WordType& type, bool is_index, const std::uint32_t* words,
                   std::size_t count, float* samples) {
  with_words([=, &type]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    const Unpacker<Words> unpack{words, count, samples};
    const bool is_signed = type.is_signed();
    if (!type.is_integer()) {
      with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
        unpack(real.fields, [&](Words word, Field field) GLU_NG_INLINE_LAMBDA {
          return real_to_16_bit(real.decode(word, field), is_index);
        });
      });
    } else if (is_index) {
      unpack(type.fields, [&](Words word, Field field) GLU_NG_INLINE_LAMBDA {
        return to<float>(field.extract(word, is_signed) & 0xffff);
      });
    } else if (type.is_unsigned_byte()) {
      unpack(EqualFields<8>{}, [](Words word, Field field) GLU_NG_INLINE_LAMBDA {
        return to<float>(field.extract(word, false)) * 257.0F;
      });
    } else {
      const int excess_bits = std::max(magnitude_bits(type) - 16, 0);
      const int factor = 65535 / ((1 << (magnitude_bits(type) - excess_bits)) - 1);
      unpack(type.fields, [&](Words word, Field field) GLU_NG_INLINE_LAMBDA {
        auto value = field.extract(word, is_signed);
        if (is_signed) value = at_least(value, 0);
        return to<float>((value >> excess_bits) & 0xffff) * static_cast<float>(factor);
      });
    }
  });
}

void encode_16_bit(const WordType& type, bool is_index, const std::int32_t* samples,
                   std::size_t count, std::uint32_t* words) {
  with_words([=, &type]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    using Ints = Like<std::int32_t, Words>;
    const Packer<Words, std::int32_t> pack{samples, count, words};
    if (!type.is_integer()) {
      const float range = is_index ? 1.0F : 65535.0F;
      with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
        pack(real.fields, [&](Ints sample, Field field) GLU_NG_INLINE_LAMBDA {
          return real.encode(to<float>(sample) / range, field);
        });
      });
    } else if (is_index) {
      pack(type.fields,
           [](Ints sample, Field field) GLU_NG_INLINE_LAMBDA { return field.insert(sample); });
    } else if (type.is_unsigned_byte()) {
      pack(EqualFields<8>{}, [](Ints sample, Field field) GLU_NG_INLINE_LAMBDA {
        return bits_as<std::uint32_t>(sample) >> 8 << field.shift;
      });
    } else {
      const int excess_bits = 32 - magnitude_bits(type);
      pack(type.fields, [&](Ints sample, Field field) GLU_NG_INLINE_LAMBDA {
        const Words low = bits_as<std::uint32_t>(sample);
        return (low << 16 | low) >> excess_bits << field.shift;
      });
    }
  });
}

void decode_natural(const WordType& type, const std::uint32_t* words, std::size_t count,
                    float* samples) {
  with_words([=, &type]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    const Unpacker<Words> unpack{words, count, samples};
    const bool is_signed = type.is_signed();
    if (!type.is_integer()) {
      with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
        unpack(real.fields, [&](Words word, Field field)
                                GLU_NG_INLINE_LAMBDA { return real.decode(word, field); });
      });
    } else if (type.is_unsigned_byte()) {
      unpack(EqualFields<8>{}, [](Words word, Field field) GLU_NG_INLINE_LAMBDA {
        return to<float>(field.extract(word, false));
      });
    } else if (magnitude_bits(type) == 32) {
      unpack(EqualFields<32>{}, [](Words word, Field) GLU_NG_INLINE_LAMBDA {
        return to<float>(Field{16, 16}.extract(word, false)) * 65536.0F +
               to<float>(Field{0, 16}.extract(word, false));
      });
    } else {
      unpack(type.fields, [&](Words word, Field field) GLU_NG_INLINE_LAMBDA {
        return to<float>(field.extract(word, is_signed));
      });
    }
  });
}

void encode_natural(const WordType& type, const float* samples, std::size_t count,
                    std::uint32_t* words) {
  with_words([=, &type]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    using Floats = Like<float, Words>;
    const Packer<Words, float> pack{samples, count, words};
    if (!type.is_integer()) {
      with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
        pack(real.fields, [&](Floats sample, Field field)
                              GLU_NG_INLINE_LAMBDA { return real.encode(sample, field); });
      });
    } else if (type.is_unsigned_byte()) {
      pack(EqualFields<8>{}, [](Floats sample, Field field) GLU_NG_INLINE_LAMBDA {
        return bits_as<std::uint32_t>(at_most(to<std::int32_t>(sample), 255)) << field.shift;
      });
    } else if (magnitude_bits(type) == 32) {
      pack(EqualFields<32>{}, [](Floats sample, Field) GLU_NG_INLINE_LAMBDA {
        const auto is_high = sample >= 0x1p31F;
        const auto low_bits = saturate_signed(is_high ? sample - 0x1p31F : sample);
        return bits_as<std::uint32_t>(low_bits) | bits_as<std::uint32_t>(is_high) << 31;
      });
    } else {
      const auto largest = static_cast<std::int32_t>((1U << magnitude_bits(type)) - 1);
      pack(type.fields, [&](Floats sample, Field field) GLU_NG_INLINE_LAMBDA {
        return field.insert(at_most(at_least(saturate_signed(sample), -largest - 1), largest));
      });
    }
  });
}

void swap_bytes(const Type& type, void* elements, std::size_t bytes) {
  with_words([=, bits = type.bits]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    auto* const begin = static_cast<std::byte*>(elements);
    for (std::byte *at = begin, *end = begin + bytes; at < end; at += sizeof(Words)) {
      const auto halves = bits_as<std::uint16_t>(load_as<Words>(at));
      const Words swapped = bits_as<std::uint32_t>(halves << 8 | halves >> 8);
      simd::store(at, bits == 16 ? swapped : swapped << 16 | swapped >> 16);
    }
  });
}

}  // namespace glung::image
