#include "image/means.hpp"

#include <array>
#include <bit>
#include <type_traits>

#include "image/fields.hpp"
#include "image/pairs.hpp"

namespace glung::image {
namespace {

// One vector of samples from each corner of a block, and the ways to average them.
template <class Words, class Loader>
struct Samples {
  using Ints = Like<std::int32_t, Words>;
  using Floats = Like<float, Words>;

  // The running sum of term(words).
  template <class Term>
  GLU_NG_INLINE auto sum(const Term& term) const {
    Words left, right;
    Loader::load(rows[0] + at, left, right);
    auto total = term(left) + term(right);
#pragma GCC unroll 3
    for (int row = 1; row < 4; ++row) {
      if (2 * row == count) break;
      Loader::load(rows[row] + at, left, right);
      total = total + term(left) + term(right);
    }
    return total;
  }

  GLU_NG_INLINE int shift() const {
    return std::countr_zero(static_cast<unsigned>(count));
  }
  GLU_NG_INLINE int bias() const {
    return rule == MeanRule::square ? 2 : 0;
  }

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
      if (rule == MeanRule::square_through_16_bits) return (total + ((total + 2) >> 8)) >> 2;
      total += static_cast<Lane>(bias());
      if (is_signed) {  // Negative means round toward zero.
        const auto is_negative = bits_as<Signed>(total) < static_cast<Signed>(offset * count);
        total += bits_as<Lane>(is_negative) & static_cast<Lane>(count - 1);
      }
      return total >> shift();
    };
    return bits_as<std::uint32_t>((mean(both - (high << bits)) | mean(high) << bits) ^ flips);
  }

  // Summed in two halves, since the total needs 35 bits.
  GLU_NG_INLINE Words of_words_exactly(bool is_signed) const {
    const Ints high = sum([&](Words w) GLU_NG_INLINE_LAMBDA {
      return Field{16, 16}.extract(w, is_signed);
    });
    const Words low = sum([](Words w) GLU_NG_INLINE_LAMBDA { return w & 0xffff; }) + bias();
    const Words floor = (bits_as<std::uint32_t>(high) << (16 - shift())) + (low >> shift());
    if (!is_signed) return floor;
    const Ints rounds_up = (bits_as<std::int32_t>(floor) < 0) & ((low & (count - 1)) != 0);
    return floor - bits_as<std::uint32_t>(rounds_up);
  }

  // Mesa takes flat images of signed words through floats.
  GLU_NG_INLINE Words of_signed_words() const {
    if (rule == MeanRule::volume) return of_words_exactly(true);
    const Floats total =
        sum([](Words w) GLU_NG_INLINE_LAMBDA { return to<float>(bits_as<std::int32_t>(w)); });
    const Floats mean = total / static_cast<float>(count);
    const Ints whole = saturate_signed(mean);
    if (rule == MeanRule::pair) return bits_as<std::uint32_t>(whole);
    // Truncates mean + 0.5, which a float could not hold.
    const Floats fraction = mean - to<float>(whole);
    const Ints rounds_up = whole < 0 ? fraction > -0.5F : fraction >= 0.5F;
    return bits_as<std::uint32_t>(whole - rounds_up);
  }

  template <class Real>
  GLU_NG_INLINE Words of_reals(const Real& real) const {
    const float scale = 1.0F / static_cast<float>(count);
    Words means{};
    real.fields.for_each([&](Field field) GLU_NG_INLINE_LAMBDA {
      const Floats total = sum([&](Words w) GLU_NG_INLINE_LAMBDA { return real.decode(w, field); });
      means |= real.encode(total * scale, field);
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
    const auto scale = to<double>(splat<Floats>(1.0F / static_cast<float>(count)));
    return bits_as<std::uint32_t>(to<float>(total * scale));
  }

  GLU_NG_INLINE Words of_floats_through_16_bits() const {
    const Ints total =
        sum([](Words w) GLU_NG_INLINE_LAMBDA { return fraction_to_16_bits(bits_as<float>(w)); });
    return bits_as<std::uint32_t>(to<float>((total + 2) >> 2) / 65535.0F);
  }

  std::array<const std::byte*, 4> rows;  // In the order of summation.
  int count;
  MeanRule rule;
  std::size_t at = 0;
};

// With the rule and the count known at compile time, the loop has no branches.
enum class Known { nothing, square, square_through_16_bits };

template <std::size_t pixel_bytes, Known known, class Mean>
void average_pixels(const Blocks& all_blocks, const Mean& mean) {
  with_words([&all_blocks, mean]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    using Loader = Pairs<Words, pixel_bytes>;
    const Blocks& blocks = all_blocks;
    const std::size_t row_bytes = blocks.output_row_bytes, room = blocks.output_room;
    Samples<Words, Loader> samples{{}, 2 * blocks.row_count, blocks.rule};
    if constexpr (known != Known::nothing) {
      samples.count = 4;
      samples.rule = known == Known::square ? MeanRule::square : MeanRule::square_through_16_bits;
    }
    for (std::size_t y = 0; y < blocks.output_rows; ++y) {
#pragma GCC unroll 4
      for (int row = 0; row < 4; ++row) {
        if (2 * row == samples.count) break;
        samples.rows[row] =
            blocks.end.readable(blocks.first + y * blocks.stride + blocks.offsets[row]);
      }
      std::byte* const out = blocks.output + y * blocks.output_stride;
      for (std::size_t at = 0; at < row_bytes; at += Loader::output_bytes) {
        samples.at = 2 * at;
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

template <std::size_t element_bytes, Known known = Known::nothing, class Mean>
void average_components(const Blocks& blocks, const Mean& mean) {
  switch (blocks.pixel.components) {
    case 1: return average_pixels<element_bytes, known>(blocks, mean);
    case 2: return average_pixels<2 * element_bytes, known>(blocks, mean);
    case 3: return average_pixels<3 * element_bytes, known>(blocks, mean);
    default: return average_pixels<4 * element_bytes, known>(blocks, mean);
  }
}

template <class Lane, bool is_signed>
void average_small_integers(const Blocks& blocks) {
  constexpr std::size_t bytes = sizeof(Lane) / 2;
  const auto mean = [](const auto& samples) GLU_NG_INLINE_LAMBDA {
    return samples.template of_small_integers<Lane>(is_signed);
  };
  if constexpr (!is_signed) {
    if (blocks.rule == MeanRule::square)
      return average_components<bytes, Known::square>(blocks, mean);
  }
  if constexpr (!is_signed && bytes == 1) {
    if (blocks.rule == MeanRule::square_through_16_bits) {
      return average_components<1, Known::square_through_16_bits>(blocks, mean);
    }
  }
  average_components<bytes>(blocks, mean);
}

void average_integers(const Blocks& blocks) {
  const Type type = blocks.pixel.type;
  if (type.bits == 8) {
    type.is_signed() ? average_small_integers<std::uint16_t, true>(blocks)
                     : average_small_integers<std::uint16_t, false>(blocks);
  } else if (type.bits == 16) {
    type.is_signed() ? average_small_integers<std::uint32_t, true>(blocks)
                     : average_small_integers<std::uint32_t, false>(blocks);
  } else if (type.is_signed()) {
    average_components<4>(
        blocks, [](const auto& samples) GLU_NG_INLINE_LAMBDA { return samples.of_signed_words(); });
  } else {
    average_components<4>(blocks, [](const auto& samples) GLU_NG_INLINE_LAMBDA {
      return samples.of_words_exactly(false);
    });
  }
}

void average_floats(const Blocks& blocks) {
  if (blocks.pixel.type.bits == 16) {
    average_components<2>(blocks, [](const auto& samples)
                                      GLU_NG_INLINE_LAMBDA { return samples.of_reals(Halves{}); });
  } else if (blocks.rule == MeanRule::volume) {
    average_components<4>(blocks, [](const auto& samples) GLU_NG_INLINE_LAMBDA {
      return samples.of_floats_in_doubles();
    });
  } else if (blocks.rule == MeanRule::square_through_16_bits) {
    average_components<4, Known::square_through_16_bits>(
        blocks, [](const auto& samples)
                    GLU_NG_INLINE_LAMBDA { return samples.of_floats_through_16_bits(); });
  } else {
    average_components<4>(blocks, [](const auto& samples)
                                      GLU_NG_INLINE_LAMBDA { return samples.of_reals(Singles{}); });
  }
}

void average_packed(const Blocks& blocks) {
  const PackedFractions fractions(blocks.pixel.type);
  const auto mean = [&](const auto& samples)
                        GLU_NG_INLINE_LAMBDA { return samples.of_reals(fractions); };
  switch (blocks.pixel.type.bits) {
    case 8: return average_pixels<1, Known::nothing>(blocks, mean);
    case 16: return average_pixels<2, Known::nothing>(blocks, mean);
    default: return average_pixels<4, Known::nothing>(blocks, mean);
  }
}

}  // namespace

void average(const Blocks& blocks) {
  if (blocks.pixel.type.is_integer()) return average_integers(blocks);
  blocks.pixel.type.is_packed() ? average_packed(blocks) : average_floats(blocks);
}

}  // namespace glung::image
