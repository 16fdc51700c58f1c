#include "tools/harness/verdict.hpp"

#include <algorithm>

namespace glung::harness {
namespace {

std::string against(const std::string& reference, const std::string& candidate) {
  return "reference " + reference + ", candidate " + candidate;
}

std::string first_differing_byte(const Bytes& a, const Bytes& b) {
  const auto [x, y] = std::ranges::mismatch(a, b);
  return "byte " + std::to_string(x - a.begin()) + ": " +
         against(x == a.end() ? "ends" : std::to_string(*x),
                 y == b.end() ? "ends" : std::to_string(*y));
}

std::string describe(const Value& a, const Value& b) {
  std::string both = against(to_text(a), to_text(b));
  if (a.index() != b.index()) return both;
  return std::visit(
      [&]<class T>(const T& x) {
        const T& y = std::get<T>(b);
        if constexpr (std::is_floating_point_v<T>) {
          return both + ", " + std::to_string(ulps_between(x, y)) + " ulps apart";
        } else if constexpr (std::is_same_v<T, Bytes>) {
          return first_differing_byte(x, y);
        } else if constexpr (std::is_same_v<T, Picture>) {
          return first_differing_byte(x.pixels, y.pixels);
        } else {
          return both;
        }
      },
      a);
}

std::string describe(const Event& a, const Event& b) {
  if (a.name != b.name || a.values.size() != b.values.size()) {
    return against(to_text(a), to_text(b));
  }
  std::size_t i = 0;
  while (identical(a.values[i], b.values[i])) ++i;
  return a.name + ", value " + std::to_string(i) + ": " + describe(a.values[i], b.values[i]);
}

}  // namespace

bool Leniency::accepts(const Event& reference, const Event& candidate) {
  if (identical(reference, candidate)) return true;
  const Leniency* leniency = innermost_;
  while (leniency != nullptr && !leniency->are_close_(reference, candidate)) {
    leniency = leniency->outer_;
  }
  return leniency != nullptr;
}

Verdict compare(std::span<const Event> reference, std::span<const Event> candidate) {
  const auto [a, b] = std::ranges::mismatch(reference, candidate, Leniency::accepts);
  const bool a_ended = a == reference.end();
  const bool b_ended = b == candidate.end();
  if (a_ended && b_ended) return {};

  const std::size_t index = a - reference.begin();
  const std::string where = "event " + std::to_string(index) + ", ";
  if (!a_ended && !b_ended) {
    return {Verdict::Kind::differs, where + describe(*a, *b), Mismatch{index, *a, *b}};
  }
  return Verdict::differs(where +
                          against(a_ended ? "ends" : to_text(*a), b_ended ? "ends" : to_text(*b)));
}

}  // namespace glung::harness
