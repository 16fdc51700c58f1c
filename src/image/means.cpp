#include "image/means.hpp"

#include <bit>
#include <type_traits>

namespace glung::image {
namespace {

// Two ways to load the pixels on the left and on the right of each pair.

struct Neighbours {
  static constexpr std::size_t shrinkage = 1;

  template <class Words>
  GLU_NG_INLINE static void load(const std::byte* at, std::size_t pixel, Words& left,
                                 Words& right) {
    left = load_as<Words>(at);
    right = load_as<Words>(at + pixel);
  }

  template <class Words>
  GLU_NG_INLINE static Words in_order(const Words& means) {
    return means;
  }
};

template <int pixel_words>
struct Pairs {
  static constexpr std::size_t shrinkage = 2;

  // Shuffles that cross the halves of a wide register are slow, so only the means get one.
  template <class Words>
  static constexpr bool stays_in_halves = lanes_of<Words> == 8 && pixel_words < 4;

  template <int side, class Words>
  GLU_NG_INLINE static Words pick(const Words& low, const Words& high) {
    constexpr int a = side * pixel_words, b = a + (pixel_words == 1 ? 2 : 1);
    if constexpr (stays_in_halves<Words>) {
      // As floats, for which this is one instruction.
      return bits_as<std::uint32_t>(__builtin_shufflevector(bits_as<float>(low),
                                                            bits_as<float>(high), a, b, a + 8,
                                                            b + 8, a + 4, b + 4, a + 12, b + 12));
    } else {
      return every_other<pixel_words, side>(low, high);
    }
  }

  template <class Words>
  GLU_NG_INLINE static void load(const std::byte* at, std::size_t /*pixel*/, Words& left,
                                 Words& right) {
    const auto low = load_as<Words>(at), high = load_as<Words>(at + sizeof(Words));
    left = pick<0>(low, high);
    right = pick<1>(low, high);
  }

  template <class Words>
  GLU_NG_INLINE static Words in_order(const Words& means) {
    if constexpr (stays_in_halves<Words>) {
      const auto quarters = bits_as<std::uint64_t>(means);
      return bits_as<std::uint32_t>(__builtin_shufflevector(quarters, quarters, 0, 2, 1, 3));
    } else {
      return means;
    }
  }
};

// One vector of samples from each corner of a block, and the ways to average them.
template <class Words, class Loader>
struct Samples {
  using Ints = Like<std::int32_t, Words>;
  using Floats = Like<float, Words>;

  // The running sum of term(words).
  template <class Term>
  GLU_NG_INLINE auto sum(const Term& term) const {
    Words left, right;
    Loader::load(rows[0] + at, pixel_bytes, left, right);
    auto total = term(left) + term(right);
    for (int row = 1; row < count / 2; ++row) {
      Loader::load(rows[row] + at, pixel_bytes, left, right);
      total = total + term(left) + term(right);
    }
    return total;
  }

  GLU_NG_INLINE int shift() const { return std::countr_zero(static_cast<unsigned>(count)); }
  GLU_NG_INLINE int bias() const { return rule == MeanRule::square ? 2 : 0; }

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
  GLU_NG_INLINE Words of_signed_words_in_floats() const {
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
      if (2 * row < count) Loader::load(rows[row] + at, pixel_bytes, left, right);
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

  const std::byte* const* rows;
  std::size_t pixel_bytes;
  int count;
  MeanRule rule;
  std::size_t at = 0;
};

template <class Words, class Loader>
struct Averager {
  template <class Mean>
  GLU_NG_INLINE void fill(Samples<Words, Loader> samples, const Mean& mean) const {
    const std::size_t row_bytes = band.row_bytes, stride = band.stride;
    for (std::size_t repeat = 0, repeats = band.repeats; repeat < repeats; ++repeat) {
      std::byte* const out = means + repeat * row_bytes / Loader::shrinkage;
      for (std::size_t at = 0; at * Loader::shrinkage < row_bytes; at += sizeof(Words)) {
        samples.at = repeat * stride + at * Loader::shrinkage;
        simd::store(out + at, Loader::in_order(mean(samples)));
      }
    }
  }

  template <class Mean>
  GLU_NG_INLINE void any_block(const Mean& mean) const {
    fill({band.rows.data(), band.pixel_bytes, 2 * band.row_count, rule}, mean);
  }

  // With the rule and the count known, the loop has no branches.
  template <MeanRule known_rule = MeanRule::square, class Mean>
  GLU_NG_INLINE void squares(const Mean& mean) const {
    const std::array rows = {band.rows[0], band.rows[1]};
    fill({rows.data(), band.pixel_bytes, 4, known_rule}, mean);
  }

  template <class Mean>
  GLU_NG_INLINE void mostly_squares(const Mean& mean) const {
    return rule == MeanRule::square ? squares(mean) : any_block(mean);
  }

  MeanRule rule;
  const Band& band;
  std::byte* means;
};

template <class Lane, bool is_signed>
constexpr auto small_integers = [](const auto& samples) GLU_NG_INLINE_LAMBDA {
  return samples.template of_small_integers<Lane>(is_signed);
};
constexpr auto unsigned_bytes = small_integers<std::uint16_t, false>;
constexpr auto unsigned_shorts = small_integers<std::uint32_t, false>;
constexpr auto unsigned_words = [](const auto& samples) GLU_NG_INLINE_LAMBDA {
  return samples.of_words_exactly(false);
};
constexpr auto floats = [](const auto& samples)
                            GLU_NG_INLINE_LAMBDA { return samples.of_reals(Singles{}); };
constexpr auto floats_through_16_bits = [](const auto& samples) GLU_NG_INLINE_LAMBDA {
  return samples.of_floats_through_16_bits();
};

template <class Words>
GLU_NG_INLINE void average_integers(const WordType& type, const Averager<Words, Neighbours>& over) {
  const bool is_signed = type.is_signed();
  if (over.rule == MeanRule::square_through_16_bits) {
    over.template squares<MeanRule::square_through_16_bits>(unsigned_bytes);
  } else if (type.bits == 8) {
    is_signed ? over.mostly_squares(small_integers<std::uint16_t, true>)
              : over.mostly_squares(unsigned_bytes);
  } else if (type.bits == 16) {
    is_signed ? over.mostly_squares(small_integers<std::uint32_t, true>)
              : over.mostly_squares(unsigned_shorts);
  } else if (is_signed && over.rule != MeanRule::volume) {
    over.any_block([](const auto& samples)
                       GLU_NG_INLINE_LAMBDA { return samples.of_signed_words_in_floats(); });
  } else {
    over.mostly_squares([&](const auto& samples)
                            GLU_NG_INLINE_LAMBDA { return samples.of_words_exactly(is_signed); });
  }
}

template <class Words>
GLU_NG_INLINE void average_reals(const WordType& type, const Averager<Words, Neighbours>& over) {
  if (over.rule == MeanRule::square_through_16_bits) {
    over.squares(floats_through_16_bits);
  } else if (type == single_float && over.rule == MeanRule::square) {
    over.squares(floats);
  } else if (type == single_float && over.rule == MeanRule::volume) {
    over.any_block([](const auto& samples)
                       GLU_NG_INLINE_LAMBDA { return samples.of_floats_in_doubles(); });
  } else {
    with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
      over.any_block([&](const auto& samples)
                         GLU_NG_INLINE_LAMBDA { return samples.of_reals(real); });
    });
  }
}

}  // namespace

void average_neighbours(const WordType& type, MeanRule rule, const Band& band, std::byte* means) {
  with_words([=, &type, &band]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    const Averager<Words, Neighbours> over{rule, band, means};
    type.is_integer() ? average_integers(type, over) : average_reals(type, over);
  });
}

bool average_pairs(const WordType& type, MeanRule rule, const Band& band, std::byte* means) {
  if (band.row_bytes % (2 * vector_bytes) != 0) return false;
  return with_words([=, &type, &band]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    const auto is_rgba = [&](const Type& wanted, MeanRule wanted_rule) {
      return rule == wanted_rule && type.encoding == wanted.encoding && type.bits == wanted.bits &&
             band.pixel_bytes * 8 == std::size_t{4} * wanted.bits;
    };
    if (is_rgba(unsigned_byte, MeanRule::square)) {
      Averager<Words, Pairs<1>>{rule, band, means}.squares(unsigned_bytes);
    } else if (is_rgba(unsigned_short, MeanRule::square)) {
      Averager<Words, Pairs<2>>{rule, band, means}.squares(unsigned_shorts);
    } else if (is_rgba({Encoding::unsigned_integer, 32}, MeanRule::square)) {
      Averager<Words, Pairs<4>>{rule, band, means}.squares(unsigned_words);
    } else if (is_rgba(single_float, MeanRule::square)) {
      Averager<Words, Pairs<4>>{rule, band, means}.squares(floats);
    } else if (is_rgba(single_float, MeanRule::square_through_16_bits)) {
      Averager<Words, Pairs<4>>{rule, band, means}.squares(floats_through_16_bits);
    } else {
      return false;
    }
    return true;
  });
}

}  // namespace glung::image
