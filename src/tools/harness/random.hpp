#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace glung::harness {

// Vigna's SplitMix64. The standard distributions differ between C++ libraries, and a seed has to
// give the same case everywhere. For the same reason, never draw twice in one call's arguments or
// one expression, where the order is open; within braces it is fixed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // The generator of one numbered case, which can so be repeated alone.
  Random(std::uint64_t seed, std::uint64_t index)
      : Random(Random(Random(seed).bits() + index).bits()) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  // Both ends are included.
  int integer(int low, int high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(bits() % count));
  }

  double real(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(bits() >> 11), -53);
  }

  bool chance(double probability) { return real(0, 1) < probability; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return std::data(choices)[bits() % choices.size()];
  }

  template <class Range>
  auto pick(const Range& choices) {
    return choices[bits() % std::size(choices)];
  }

  // Degenerate, tiny, huge or not finite.
  double extreme() {
    if (chance(0.4)) return pick({0.0, -0.0, 1.0, -1.0, 0.0, HUGE_VAL, -HUGE_VAL, std::nan("")});
    const int exponent = chance(0.7) ? integer(-160, 140) : integer(-1074, 1023);
    return std::ldexp(real(-1, 1), exponent);
  }

 private:
  std::uint64_t state_;
};

}  // namespace glung::harness
