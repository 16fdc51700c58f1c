// MinGW's sincos is the x87 instruction, which knows only 66 bits of pi. Near a zero of the sine or
// cosine, and for large angles, that spoils the result. There the whole turns are taken out first,
// as in Payne and Hanek, "Radian Reduction for Trigonometric Functions" (1983).
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

namespace glung::x87 {

// The 32 bits of 1 / (2 pi) that follow the first `skipped` after the point.
inline std::uint64_t turn_bits(int skipped) {
  static constexpr std::array<std::uint32_t, 38> words = {
      0x28be60db, 0x9391054a, 0x7f09d5f4, 0x7d4d3770, 0x36d8a566, 0x4f10e410, 0x7f9458ea,
      0xf7aef158, 0x6dc91b8e, 0x909374b8, 0x01924bba, 0x82746487, 0x3f877ac7, 0x2c4a69cf,
      0xba208d7d, 0x4baed121, 0x3a671c09, 0xad17df90, 0x4e64758e, 0x60d4ce7d, 0x272117e2,
      0xef7e4a0e, 0xc7fe25ff, 0xf7816603, 0xfbcbc462, 0xd6829b47, 0xdb4d9fb3, 0xc9f2c26d,
      0xd3d18fd9, 0xa797fa8b, 0x5d49eeb1, 0xfaf97c5e, 0xcf41ce7d, 0xe294a4ba, 0x9afed7ec,
      0x47e35742, 0x1580cc11, 0xbf1edaea};
  const auto word = [](int i) -> std::uint64_t { return i < 0 ? 0 : words[i]; };
  const int first = skipped >> 5;
  return (word(first) << 32 | word(first + 1)) << (skipped & 31) >> 32;
}

// A finite angle above 0 as whole quarter turns, modulo 4, and the radians that are left.
inline std::pair<unsigned, long double> in_quarter_turns(double radians) {
  int exponent = 0;
  const auto mantissa = static_cast<std::uint64_t>(std::ldexp(std::frexp(radians, &exponent), 53));

  // The fraction of a turn, highest digit first. Earlier bits of the table give only whole turns.
  std::array<std::uint32_t, 6> digits{};
  for (const int shift : {0, 32}) {
    const std::uint64_t factor = static_cast<std::uint32_t>(mantissa >> shift);
    std::uint64_t carry = 0;
    for (int i = 5 - shift / 32; i >= 0; --i) {
      carry += digits[i] + factor * turn_bits(exponent - 53 + shift + 32 * i);
      digits[i] = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
  }

  const std::uint32_t quarters = (digits[0] + (1U << 29)) >> 30;
  long double rest = static_cast<std::int32_t>(digits[0] - (quarters << 30));
  for (int i = 1; i < 6; ++i) rest = rest * 0x1p32L + digits[i];
  return {quarters, rest * 0x1p-191L * std::numbers::pi_v<long double>};
}

inline void sincos(double radians, double* sin, double* cos) {
  ::sincos(radians, sin, cos);
  // The instruction's error is about 2^-68 of the angle.
  const double size = std::abs(radians);
  if (!std::isfinite(size) || size <= 32 * std::min(std::abs(*sin), std::abs(*cos))) return;

  const auto [quarters, rest] = in_quarter_turns(size);
  long double s = 0, c = 0;
  ::sincosl(rest, &s, &c);
  for (unsigned turned = 0; turned < quarters; ++turned) s = std::exchange(c, -s);
  *sin = static_cast<double>(radians < 0 ? -s : s);
  *cos = static_cast<double>(c);
}

}  // namespace glung::x87
