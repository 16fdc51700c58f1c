#include "image/means.hpp"

#include <bit>

namespace glung::image {
namespace {

// One vector from each run of a block, and the ways to average them.
template <class Words>
struct Samples {
  using Ints = Like<std::int32_t, Words>;
  using Floats = Like<float, Words>;

  // The running sum of term(words).
  template <class Term>
  GLU_NG_INLINE auto sum(const Term& term) const {
    const auto term_at = [&](int i)
                             GLU_NG_INLINE_LAMBDA { return term(load_as<Words>(runs[i] + at)); };
    auto total = term_at(0) + term_at(1);
    for (int i = 2; i < count; i += 2) total = total + term_at(i) + term_at(i + 1);
    return total;
  }

  GLU_NG_INLINE int shift() const { return std::countr_zero(static_cast<unsigned>(count)); }
  GLU_NG_INLINE int bias() const { return rule == MeanRule::square ? 2 : 0; }

  // Two bytes in each 16-bit lane. The low bytes' sum is what the high bytes leave of the total.
  GLU_NG_INLINE Words of_unsigned_bytes() const {
    const auto both = sum([](Words w) GLU_NG_INLINE_LAMBDA { return bits_as<std::uint16_t>(w); });
    const auto high =
        sum([](Words w) GLU_NG_INLINE_LAMBDA { return bits_as<std::uint16_t>(w) >> 8; });
    const auto mean = [&](auto total) GLU_NG_INLINE_LAMBDA {
      // The top byte of (257 * total + 2) / 4.
      if (rule == MeanRule::square_through_16_bits) return (total + ((total + 2) >> 8)) >> 2;
      return (total + static_cast<std::uint16_t>(bias())) >> shift();
    };
    return bits_as<std::uint32_t>(mean(both - (high << 8)) | mean(high) << 8);
  }

  GLU_NG_INLINE Words of_small_integers(const Fields& fields, bool is_signed) const {
    Words means{};
    fields.for_each([&](Field field) GLU_NG_INLINE_LAMBDA {
      const Ints total =
          sum([&](Words w) GLU_NG_INLINE_LAMBDA { return field.extract(w, is_signed); }) + bias();
      means |= field.insert((total + ((total < 0) & (count - 1))) >> shift());  // Toward zero.
    });
    return means;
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

  // Mesa sums volumes of floats in double precision, starting from +0.
  GLU_NG_INLINE Words of_floats_in_doubles() const {
    const auto total =
        sum([](Words w) GLU_NG_INLINE_LAMBDA { return to<double>(bits_as<float>(w)); }) + 0.0;
    return bits_as<std::uint32_t>(to<float>(total * (1.0 / count)));
  }

  const std::byte* const* runs;
  int count;
  MeanRule rule;
  std::size_t at = 0;
};

template <class Words, class Mean>
GLU_NG_INLINE void fill(Samples<Words> samples, std::size_t bytes, std::byte* means,
                        const Mean& mean) {
  for (; samples.at < bytes; samples.at += sizeof(Words)) {
    simd::store(means + samples.at, mean(samples));
  }
}

}  // namespace

void average(const WordType& type, MeanRule rule, const Block& block, std::size_t bytes,
             std::byte* means) {
  with_words([=, &type, &block]<class Words>(Words) GLU_NG_INLINE_LAMBDA {
    using Run = const Samples<Words>&;
    const Samples<Words> samples{block.samples.data(), block.count, rule};
    const auto fill_with = [&](const auto& mean)
                               GLU_NG_INLINE_LAMBDA { fill(samples, bytes, means, mean); };
    const bool is_signed = type.is_signed();

    if (type.is_unsigned_byte()) {
      const auto mean = [](Run run) GLU_NG_INLINE_LAMBDA { return run.of_unsigned_bytes(); };
      // The commonest cases are spelt out, so that their loops have no branches.
      const std::array square{block.samples[0], block.samples[1], block.samples[2],
                              block.samples[3]};
      if (rule == MeanRule::square) {
        fill(Samples<Words>{square.data(), 4, MeanRule::square}, bytes, means, mean);
      } else if (rule == MeanRule::square_through_16_bits) {
        fill(Samples<Words>{square.data(), 4, MeanRule::square_through_16_bits}, bytes, means,
             mean);
      } else {
        fill_with(mean);
      }
    } else if (type.is_integer() && type.bits < 32) {
      fill_with([&](Run run)
                    GLU_NG_INLINE_LAMBDA { return run.of_small_integers(type.fields, is_signed); });
    } else if (is_signed && rule != MeanRule::volume) {
      fill_with([](Run run) GLU_NG_INLINE_LAMBDA { return run.of_signed_words_in_floats(); });
    } else if (type.is_integer()) {
      fill_with([&](Run run) GLU_NG_INLINE_LAMBDA { return run.of_words_exactly(is_signed); });
    } else if (type.encoding == Encoding::floating && type.bits == 32 && rule == MeanRule::volume) {
      fill_with([](Run run) GLU_NG_INLINE_LAMBDA { return run.of_floats_in_doubles(); });
    } else {
      with_real_type(type, [&](const auto& real) GLU_NG_INLINE_LAMBDA {
        fill_with([&](Run run) GLU_NG_INLINE_LAMBDA { return run.of_reals(real); });
      });
    }
  });
}

}  // namespace glung::image
