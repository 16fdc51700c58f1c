#include "image/pixels/strip_codec.hpp"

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

}  // namespace

void decode_words(SampleRange range, const Pixel& pixel, const std::uint32_t* words,
                  std::size_t count, float* samples) {
  with_words([=, &pixel]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    with_decoder(range, pixel, Unpacker<Words>{words, count, samples});
  });
}

void encode_words(const Pixel& pixel, const std::int32_t* samples, std::size_t count,
                  std::uint32_t* words) {
  with_words([=, &pixel]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    with_16_bit_encoder(pixel.type, pixel.is_index,
                        Packer<Words, std::int32_t>{samples, count, words});
  });
}

void encode_words(const Pixel& pixel, const float* samples, std::size_t count,
                  std::uint32_t* words) {
  with_words([=, &pixel]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    with_natural_encoder(pixel.type, Packer<Words, float>{samples, count, words});
  });
}

void swap_bytes(const Type& type, void* elements, std::size_t bytes) {
  with_words([=, bits = type.bits]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    auto* const begin = static_cast<std::byte*>(elements);
    for (std::byte *at = begin, *end = begin + bytes; at < end; at += sizeof(Words)) {
      simd::store(at, byte_swapped(load_as<Words>(at), bits));
    }
  });
}

}  // namespace glung::image
