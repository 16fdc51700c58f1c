#include "image/pixels/region.hpp"

#include <type_traits>

#include "image/pixels/elements.hpp"

namespace glung::image {
namespace {

// Calls visit(row, at, samples, fills_vector) for the region's elements: `lanes` of them at a time
// while there are enough, and then one by one. Packed elements all go one by one.
template <std::size_t lanes, class SourceOrTarget, class Sample, class Visit>
GLU_NG_INLINE void for_each_run(const SourceOrTarget& image, const Region& region, Sample* samples,
                                std::size_t stride, const Visit& visit) {
  constexpr bool is_packed = lanes == 1;
  const std::size_t components = image.pixel.components;
  const std::size_t per_pixel = is_packed ? 1 : components,
                    per_element = is_packed ? components : 1;
  const std::size_t begin = region.columns.first * per_pixel,
                    end = begin + region.columns.count * per_pixel;
  auto* const top = image.row(region.y, region.z);
  for (std::size_t y = 0, rows = region.rows, row_stride = image.row_stride; y < rows; ++y) {
    auto* const row = top + y * row_stride;
    Sample* next = samples + y * stride;
    std::size_t at = begin;
    if constexpr (lanes > 1) {
      for (; at + lanes <= end; at += lanes, next += lanes) visit(row, at, next, std::true_type());
    }
#pragma GCC unroll 1
    for (; at < end; ++at, next += per_element) visit(row, at, next, std::false_type());
  }
}

template <class Words, class Elements>
struct RegionDecoder {
  template <class WordFields, class Decode>
  GLU_NG_INLINE void operator()(const WordFields& fields, const Decode& decode) const {
    const Field field = {0, fields.bits};
    for_each_run<lanes_of<Words>>(
        source, region, samples, stride,
        [&](const std::byte* row, std::size_t at, float* out, auto fills_vector)
            GLU_NG_INLINE_LAMBDA {
              if constexpr (fills_vector) {
                simd::store(out, decode(elements.template load<Words>(row, at), field));
              } else {
                *out = decode(PixelWords{elements.load_one(row, at)}, field)[0];
              }
            });
  }

  template <class Decode>
  GLU_NG_INLINE void operator()(const PackedFields& fields, const Decode& decode) const {
    const auto field = fields.in_lanes();
    for_each_run<1>(
        source, region, samples, stride,
        [&](const std::byte* row, std::size_t at, float* out, auto) GLU_NG_INLINE_LAMBDA {
          simd::store(out, decode(splat<PixelWords>(elements.load_one(row, at)), field));
        });
  }

  Elements elements;
  const Source& source;
  const Region& region;
  float* samples;
  std::size_t stride;
};

// `Sample` is what the encoder takes.
template <class Words, class Elements, class Sample>
struct RegionEncoder {
  template <class WordFields, class Encode>
  GLU_NG_INLINE void operator()(const WordFields& fields, const Encode& encode) const {
    const Field field = {0, fields.bits};
    for_each_run<lanes_of<Words>>(
        target, region, samples, stride,
        [&](std::byte* row, std::size_t at, const float* in, auto fills_vector)
            GLU_NG_INLINE_LAMBDA {
              if constexpr (fills_vector) {
                elements.store(row, at, encode(to<Sample>(simd::load<lanes_of<Words>>(in)), field));
              } else {
                elements.store_one(row, at, encode(to<Sample>(PixelFloats{*in}), field)[0]);
              }
            });
  }

  template <class Encode>
  GLU_NG_INLINE void operator()(const PackedFields& fields, const Encode& encode) const {
    const auto field = fields.in_lanes();
    const PixelWords in_use = {~0U, ~0U, ~0U, target.pixel.components == 4 ? ~0U : 0};
    for_each_run<1>(
        target, region, samples, stride,
        [&](std::byte* row, std::size_t at, const float* in, auto) GLU_NG_INLINE_LAMBDA {
          const PixelWords parts = encode(to<Sample>(load_as<PixelFloats>(in)), field) & in_use;
          const PixelWords halves = parts | __builtin_shufflevector(parts, parts, 2, 3, 0, 1);
          elements.store_one(row, at, halves[0] | halves[1]);
        });
  }

  Elements elements;
  const Target& target;
  const Region& region;
  const float* samples;
  std::size_t stride;
};

}  // namespace

void decode_region(const Source& source, SampleRange range, const Region& region, float* samples,
                   std::size_t stride) {
  with_elements(source, [&]<class Elements>(const Elements& elements) {
    with_words([&, elements, range, samples, stride]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
      with_decoder(range, known_pixel(elements, source.pixel),
                   RegionDecoder<Words, Elements>{elements, source, region, samples, stride});
    });
  });
}

void encode_region(const Target& target, SampleRange range, const Region& region,
                   const float* samples, std::size_t stride) {
  with_elements(target, [&]<class Elements>(const Elements& elements) {
    with_words([&, elements, range, samples, stride]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
      const Pixel pixel = known_pixel(elements, target.pixel);
      if (range == SampleRange::natural) {
        with_natural_encoder(pixel.type, RegionEncoder<Words, Elements, float>{
                                             elements, target, region, samples, stride});
      } else {
        with_16_bit_encoder(pixel.type, pixel.is_index,
                            RegionEncoder<Words, Elements, std::int32_t>{elements, target, region,
                                                                         samples, stride});
      }
    });
  });
}

}  // namespace glung::image
