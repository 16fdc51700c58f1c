// An image too small or too low to fill strips has its components in the lanes instead, a pixel in
// each vector. To the filters that is a strip of one component, and it takes little setting up.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "image/bitmap.hpp"
#include "image/fields.hpp"
#include "image/layout.hpp"
#include "image/padded_end.hpp"

namespace glung::image {

using PixelWords = simd::Vector<std::uint32_t, 4>;
using PixelInts = Like<std::int32_t, PixelWords>;
using PixelFloats = Like<float, PixelWords>;

// Vectors in a row, as the filters take them.
template <class V>
GLU_NG_INLINE auto* as_strip(V* pixels) {
  return reinterpret_cast<std::remove_reference_t<decltype(V{}[0])>*>(pixels);
}

// What reading and writing share. Each lane holds the word that has its component, and a field
// that says where.
class PixelLanes {
 public:
  GLU_NG_INLINE const WordType& type() const { return type_; }

 protected:
  static constexpr PixelWords lane = {0, 1, 2, 3};

  GLU_NG_INLINE explicit PixelLanes(const Pixel& pixel)
      : type_(filtered_type(pixel)),
        pixel_bytes_(pixel.as(type_).bytes()),
        in_use_(bits_as<std::uint32_t>(bits_as<std::int32_t>(lane) < pixel.components)) {
    if (type_.encoding == Encoding::packed) {
      for (int c = 0; c < 4; ++c) {
        const Field& field = type_.fields[std::min(c, pixel.components - 1)];
        field_.shift[c] = field.shift;
        field_.bits[c] = field.bits;
      }
    } else {
      component_bits_ = type_.bits;
      field_.bits += component_bits_;
      field_.shift = lane * field_.bits % 32;
    }
  }

  WordType type_;
  std::size_t pixel_bytes_;
  PixelWords in_use_;
  std::uint32_t component_bits_ = 0;  // 0 if packed.
  FieldOf<PixelWords> field_{};
};

class PixelReader : public PixelLanes {
 public:
  GLU_NG_INLINE explicit PixelReader(const Source& source)
      : PixelLanes(source.pixel), source_(source), end_(source) {}

  // Lanes beyond the last component get zeros.
  template <class Decode>
  GLU_NG_INLINE PixelFloats read(const std::byte* row, int x, const Decode& decode) const {
    return decode(words_at(row, x) & in_use_, field_);
  }

 private:
  GLU_NG_INLINE PixelWords words_at(const std::byte* row, std::size_t x) const {
    if (source_.pixel.is_bitmap()) [[unlikely]] {
      const std::size_t bit = source_.first_bit + x * source_.pixel.components;
      const PixelWords shift = bit_shift(source_, lane + static_cast<std::uint32_t>(bit % 8));
      return (load(row + bit / 8)[0] >> shift & 1) * byte_of_set_bit(source_) << field_.shift;
    }
    PixelWords words = load(row + x * pixel_bytes_);
    if (source_.swap_bytes) [[unlikely]] {
      words = byte_swapped(words, type_.bits);
    }
    if (component_bits_ <= 8) return __builtin_shufflevector(words, words, 0, 0, 0, 0);
    return component_bits_ == 16 ? __builtin_shufflevector(words, words, 0, 0, 1, 1) : words;
  }

  GLU_NG_INLINE PixelWords load(const std::byte* at) const {
    return load_as<PixelWords>(end_.block_at(at));
  }

  const Source& source_;
  PaddedEnd end_;
};

class PixelWriter : public PixelLanes {
 public:
  GLU_NG_INLINE explicit PixelWriter(const Target& target)
      : PixelLanes(target.pixel), target_(target) {}

  template <class Samples, class Encode>
  GLU_NG_INLINE void write(const Samples* samples, const Encode& encode, std::byte* row,
                           PixelRange pixels) const {
    if (target_.pixel.is_bitmap()) [[unlikely]] {
      for (int i = 0; i < pixels.count; ++i) {
        const auto bytes =
            std::bit_cast<std::array<std::uint8_t, 4>>(joined(encode(samples[i], field_))[0]);
        collapse_bits(target_, bytes.data(), row, {pixels.first + i, 1});
      }
      return;
    }
    std::byte* out = row + pixels.first * pixel_bytes_;
    for (int i = 0; i < pixels.count; ++i, out += pixel_bytes_) {
      store_pixel(out, joined(encode(samples[i], field_)));
    }
  }

 private:
  // Copies of a known size are a move or two, and not a call.
  GLU_NG_INLINE void store_pixel(std::byte* out, const PixelWords& words) const {
    switch (pixel_bytes_) {
      case 1: std::memcpy(out, &words, 1); break;
      case 2: std::memcpy(out, &words, 2); break;
      case 3: std::memcpy(out, &words, 3); break;
      case 4: std::memcpy(out, &words, 4); break;
      case 6: std::memcpy(out, &words, 6); break;
      case 8: std::memcpy(out, &words, 8); break;
      case 12: std::memcpy(out, &words, 12); break;
      default: simd::store(out, words);
    }
  }

  // The pixel as it is stored, from the field in each lane.
  GLU_NG_INLINE PixelWords joined(const PixelWords& fields) const {
    PixelWords words = fields & in_use_;
    if (component_bits_ < 32) {
      words = every_other<1, 0>(words, words) | every_other<1, 1>(words, words);
    }
    if (component_bits_ < 16) words |= every_other<1, 1>(words, words);
    if (target_.swap_bytes) [[unlikely]] {
      words = byte_swapped(words, type_.bits);
    }
    return words;
  }

  const Target& target_;
};

}  // namespace glung::image
