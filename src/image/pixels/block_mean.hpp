// The mean of the two, four or eight pixels that become one when an image is halved. Mesa rounds it
// differently for each kind of type, and each member function here repeats one of those ways.
#pragma once

#include <array>
#include <bit>
#include <type_traits>

#include "image/pixels/fields.hpp"
#include "image/pixels/halve.hpp"

namespace glung::image {

// A vector's worth of blocks side by side, of `count` pixels each. `Pairs` is from pairs.hpp.
template <class Words, class Pairs, int count>
struct BlockMean {
  using Ints = Like<std::int32_t, Words>;
  using Floats = Like<float, Words>;

  static constexpr int shift = std::countr_zero(unsigned{count});
  static constexpr float share = 1.0F / count;

  GLU_NG_INLINE bool is_volume() const { return count == 8 || rule == MeanRule::volume; }
  GLU_NG_INLINE bool is_through_16_bits() const {
    return count == 4 && rule == MeanRule::through_16_bits;
  }
  // Integer means of flat 2x2 blocks are rounded to nearest, with halves upward. The others are
  // truncated toward zero.
  GLU_NG_INLINE bool rounds() const { return count == 4 && !is_volume(); }

  // The sum of term(words) over each block, from left to right and then row by row.
  template <class Term>
  GLU_NG_INLINE auto sum(const Term& term) const {
    Words left, right;
    Pairs::load(rows[0], left, right);
    auto total = term(left) + term(right);
    for (int row = 1; row < count / 2; ++row) {
      Pairs::load(rows[row], left, right);
      total = total + term(left) + term(right);
    }
    return total;
  }

  // For elements of 8 or 16 bits. A lane holds two of them, and is wide enough for the sum of
  // either. The high elements are summed after a shift. Summing whole lanes, and taking away the
  // high elements' part, then gives the sum of the low ones with no masking.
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
      // The top byte of (257 * total + 2) / 4, in a form that fits 16 bits.
      if (bits == 8 && is_through_16_bits()) return (total + ((total + 2) >> 8)) >> 2;
      if (rounds()) return (total + 2) >> 2;
      if (is_signed) {  // A shift rounds down, so negative totals are first raised.
        const auto is_negative = bits_as<Signed>(total) < static_cast<Signed>(offset * count);
        total += bits_as<Lane>(is_negative) & static_cast<Lane>(count - 1);
      }
      return total >> shift;
    };
    return bits_as<std::uint32_t>((mean(both - (high << bits)) | mean(high) << bits) ^ flips);
  }

  // For elements of 32 bits. They are summed in two halves, since the total needs 35 bits.
  GLU_NG_INLINE Words of_words_exactly(bool is_signed) const {
    const Ints high = sum([&](Words w) GLU_NG_INLINE_LAMBDA {
      return Field{16, 16}.extract(w, is_signed);
    });
    const Words low =
        sum([](Words w) GLU_NG_INLINE_LAMBDA { return w & 0xffff; }) + (rounds() ? 2 : 0);
    const Words floor = (bits_as<std::uint32_t>(high) << (16 - shift)) + (low >> shift);
    if (!is_signed) return floor;
    // A comparison that holds is -1, so this adds 1 to the negative means that are not whole.
    const Ints rounds_up = (bits_as<std::int32_t>(floor) < 0) & ((low & (count - 1)) != 0);
    return floor - bits_as<std::uint32_t>(rounds_up);
  }

  // Mesa takes flat images of signed words through floats.
  GLU_NG_INLINE Words of_signed_words_in_floats() const {
    const Floats mean = share * sum([](Words w) GLU_NG_INLINE_LAMBDA {
                          return to<float>(bits_as<std::int32_t>(w));
                        });
    const Ints whole = saturate_signed(mean);
    if (!rounds()) return bits_as<std::uint32_t>(whole);
    // This is floor(mean + 0.5), a sum that a float could not hold.
    const Floats fraction = mean - to<float>(whole);
    return bits_as<std::uint32_t>(whole - (fraction >= 0.5F) + (fraction < -0.5F));
  }

  // For floats, half floats and packed types. `Real` is from fields.hpp.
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
      if (2 * row < count) Pairs::load(rows[row], left, right);
      return total + to<double>(bits_as<float>(left)) + to<double>(bits_as<float>(right));
    };
    const auto total = add_row(add_row(add_row(add_row(0.0, 0), 1), 2), 3);
    return bits_as<std::uint32_t>(to<float>(total * double{share}));
  }

  MeanRule rule;
  std::array<const std::byte*, count / 2> rows{};  // Where the first block starts in each row.
};

}  // namespace glung::image
