#include "image/pixels/block_means.hpp"

#include <array>
#include <bit>
#include <type_traits>

#include "image/pixels/fields.hpp"
#include "image/pixels/pairs.hpp"

namespace glung::image {
namespace {

// One vector of samples from each corner of a block, and the ways to average them.
template <class Words, class Loader, int count>
struct Samples {
  using Ints = Like<std::int32_t, Words>;
  using Floats = Like<float, Words>;

  // The running sum of term(words).
  template <class Term>
  GLU_NG_INLINE auto sum(const Term& term) const {
    Words left, right;
    Loader::load(rows[0] + at, left, right);
    auto total = term(left) + term(right);
    for (int row = 1; row < count / 2; ++row) {
      Loader::load(rows[row] + at, left, right);
      total = total + term(left) + term(right);
    }
    return total;
  }

  static constexpr int shift = std::countr_zero(unsigned{count});
  static constexpr float share = 1.0F / count;

  GLU_NG_INLINE bool is_volume() const { return count == 8 || rule == MeanRule::volume; }
  GLU_NG_INLINE bool is_through_16_bits() const {
    return count == 4 && rule == MeanRule::through_16_bits;
  }
  GLU_NG_INLINE int bias() const { return count == 4 && !is_volume() ? 2 : 0; }

  // Two elements in each lane. The low ones' sum is what the high ones leave of the total.
  template <class Lane>
  GLU_NG_INLINE Words of_small_integers(bool is_signed) const {
    constexpr int bits = 4 * sizeof(Lane);
    using Signed = std::make_signed_t<Lane>;
    // Flipping the sign bit makes an element unsigned, and too large by `offset`.
    const auto offset = static_cast<Lane>(is_signed ? 1 << (bits - 1) : 0);
    const auto flips = static_cast<Lane>(offset << bits | offset);
    const auto both = sum([&](Words w) GLU_NG_INLINE_LAMBDA { return bits_as<Lane>(w) ^ flips; });
    const auto high =
        sum([&](Words w) GLU_NG_INLINE_LAMBDA { return (bits_as<Lane>(w) ^ flips) >> bits; });
    const auto mean = [&](auto total) GLU_NG_INLINE_LAMBDA {
      // For bytes: the top byte of (257 * total + 2) / 4.
      if (bits == 8 && is_through_16_bits()) return (total + ((total + 2) >> 8)) >> 2;
      total += static_cast<Lane>(bias());
      if (is_signed) {  // Negative means round toward zero.
        const auto is_negative = bits_as<Signed>(total) < static_cast<Signed>(offset * count);
        total += bits_as<Lane>(is_negative) & static_cast<Lane>(count - 1);
      }
      return total >> shift;
    };
    return bits_as<std::uint32_t>((mean(both - (high << bits)) | mean(high) << bits) ^ flips);
  }

  // Summed in two halves, since the total needs 35 bits.
  GLU_NG_INLINE Words of_words_exactly(bool is_signed) const {
    const Ints high = sum([&](Words w) GLU_NG_INLINE_LAMBDA {
      return Field{16, 16}.extract(w, is_signed);
    });
    const Words low = sum([](Words w) GLU_NG_INLINE_LAMBDA { return w & 0xffff; }) + bias();
    const Words floor = (bits_as<std::uint32_t>(high) << (16 - shift)) + (low >> shift);
    if (!is_signed) return floor;
    const Ints rounds_up = (bits_as<std::int32_t>(floor) < 0) & ((low & (count - 1)) != 0);
    return floor - bits_as<std::uint32_t>(rounds_up);
  }

  // Mesa takes flat images of signed words through floats.
  GLU_NG_INLINE Words of_signed_words_in_floats() const {
    const Floats total =
        sum([](Words w) GLU_NG_INLINE_LAMBDA { return to<float>(bits_as<std::int32_t>(w)); });
    const Floats mean = total * share;
    const Ints whole = saturate_signed(mean);
    if (count == 2) return bits_as<std::uint32_t>(whole);
    // Truncates mean + 0.5, which a float could not hold.
    const Floats fraction = mean - to<float>(whole);
    const Ints rounds_up = whole < 0 ? fraction > -0.5F : fraction >= 0.5F;
    return bits_as<std::uint32_t>(whole - rounds_up);
  }

  template <class Real>
  GLU_NG_INLINE Words of_reals(const Real& real) const {
    Words means{};
    real.fields.for_each([&](Field field) GLU_NG_INLINE_LAMBDA {
      const auto decode = [&](Words w) GLU_NG_INLINE_LAMBDA { return real.decode(w, field); };
      const auto in_16_bits = [&](Words w)
                                  GLU_NG_INLINE_LAMBDA { return fraction_to_16_bits(decode(w)); };
      const Floats mean = is_through_16_bits() ? to<float>((sum(in_16_bits) + 2) >> 2) / 65535.0F
                                               : sum(decode) * share;
      means |= real.encode(mean, field);
    });
    return means;
  }

  // Mesa sums volumes of floats in double precision, starting from +0. There is no loop, since GCC
  // would keep a running sum that is wider than a register in memory.
  GLU_NG_INLINE Words of_floats_in_doubles() const {
    const auto add_row = [&](const auto& total, int row) GLU_NG_INLINE_LAMBDA {
      Words left{}, right{};
      if (2 * row < count) Loader::load(rows[row] + at, left, right);
      return total + to<double>(bits_as<float>(left)) + to<double>(bits_as<float>(right));
    };
    const auto total = add_row(add_row(add_row(add_row(0.0, 0), 1), 2), 3);
    return bits_as<std::uint32_t>(to<float>(total * double{share}));
  }

  MeanRule rule;
  std::array<const std::byte*, count / 2> rows{};  // In the order of summation.
  std::size_t at = 0;
};

// Stores mean(samples) for every block of `count` pixels.
template <template <class, std::size_t> class Loading, std::size_t pixel_bytes, int count,
          class Mean>
void average_blocks(const Blocks& blocks, const Mean& mean) {
  with_words([&blocks, mean]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    using Loader = Loading<Words, pixel_bytes>;
    Samples<Words, Loader, count> samples{blocks.rule};
    const std::size_t stride = blocks.stride, row_bytes = blocks.output_row_bytes,
                      room = blocks.output_room;
    for (std::size_t y = 0; y < blocks.output_rows; ++y) {
      for (int row = 0; row < count / 2; ++row) {
        samples.rows[row] = blocks.end.readable(blocks.first + y * stride + blocks.offsets[row]);
      }
      std::byte* const out = blocks.output + y * blocks.output_stride;
      for (std::size_t at = 0; at < row_bytes; at += Loader::output_bytes) {
        samples.at = 2 * at;
        for (const std::byte* row : samples.rows) prefetch(row, samples.at + stride);
        const Words means = Loader::in_order(mean(samples));
        if (at + sizeof means <= room) [[likely]] {
          simd::store(out + at, means);
        } else {
          const Words last = means;  // Only this copy has to be in memory.
          std::memcpy(out + at, &last, row_bytes - at);
        }
      }
    }
  });
}

template <std::size_t pixel_bytes, template <class, std::size_t> class Loading = Pairs, class Mean>
void average_pixels(const Blocks& blocks, const Mean& mean) {
  switch (blocks.row_count) {
    case 1: return average_blocks<Loading, pixel_bytes, 2>(blocks, mean);
    case 2: return average_blocks<Loading, pixel_bytes, 4>(blocks, mean);
    default: return average_blocks<Loading, pixel_bytes, 8>(blocks, mean);
  }
}

template <std::size_t element_bytes, class Mean>
void average_components(const Blocks& blocks, const Mean& mean) {
  switch (blocks.pixel.components) {
    case 1: return average_pixels<element_bytes>(blocks, mean);
    case 2: return average_pixels<2 * element_bytes>(blocks, mean);
    case 3: return average_pixels<3 * element_bytes>(blocks, mean);
    default: return average_pixels<4 * element_bytes>(blocks, mean);
  }
}

template <class Lane, bool is_signed>
constexpr auto of_small_integers = [](const auto& samples) GLU_NG_INLINE_LAMBDA {
  return samples.template of_small_integers<Lane>(is_signed);
};

template <class Real>
auto of_reals(const Real& real) {
  return [&](const auto& samples) GLU_NG_INLINE_LAMBDA { return samples.of_reals(real); };
}

template <bool is_signed>
void average_integers(const Blocks& blocks) {
  switch (blocks.pixel.type.bits) {
    case 8: return average_components<1>(blocks, of_small_integers<std::uint16_t, is_signed>);
    case 16: return average_components<2>(blocks, of_small_integers<std::uint32_t, is_signed>);
    default:
      average_components<4>(blocks, [](const auto& samples) GLU_NG_INLINE_LAMBDA {
        const bool is_exact = !is_signed || samples.is_volume();
        return is_exact ? samples.of_words_exactly(is_signed) : samples.of_signed_words_in_floats();
      });
  }
}

void average_floats(const Blocks& blocks) {
  if (blocks.pixel.type.bits == 16) return average_components<2>(blocks, of_reals(Halves{}));
  average_components<4>(blocks, [](const auto& samples) GLU_NG_INLINE_LAMBDA {
    return samples.is_volume() ? samples.of_floats_in_doubles() : samples.of_reals(Singles{});
  });
}

void average_packed(const Blocks& blocks) {
  const Type& type = blocks.pixel.type;
  const PackedFractions fractions{PackedFields(type, type.bits), type.scales_in_double};
  switch (type.bits) {
    case 8: return average_pixels<1, WidenedPairs>(blocks, of_reals(fractions));
    case 16: return average_pixels<2, WidenedPairs>(blocks, of_reals(fractions));
    default: return average_pixels<4>(blocks, of_reals(fractions));
  }
}

}  // namespace

void average(const Blocks& blocks) {
  switch (blocks.pixel.type.encoding) {
    case Encoding::unsigned_integer: return average_integers<false>(blocks);
    case Encoding::signed_integer: return average_integers<true>(blocks);
    case Encoding::floating: return average_floats(blocks);
    default: return average_packed(blocks);
  }
}

}  // namespace glung::image
