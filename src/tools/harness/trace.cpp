#include "tools/harness/trace.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace glung::harness {
namespace {

template <class Bits, class Real>
std::uint64_t steps_between(Real a, Real b) {
  const auto rank = [](Real value) {
    constexpr Bits sign = ~(~Bits{0} >> 1);
    const auto bits = std::bit_cast<Bits>(value);
    return (bits & sign) != 0 ? ~bits : bits | sign;
  };
  return std::max(rank(a), rank(b)) - std::min(rank(a), rank(b));
}

struct Writer {
  std::string operator()(const std::string& text) const { return '"' + text + '"'; }
  std::string operator()(const Bytes& bytes) const {
    return std::to_string(bytes.size()) + " bytes";
  }
  std::string operator()(const Picture& picture) const {
    return std::to_string(picture.width) + "x" + std::to_string(picture.height) + " picture";
  }
  std::string operator()(auto number) const {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
  }
};

}  // namespace

double number_at(const Event& event, std::size_t index) {
  const auto as_number = []<class T>(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) return static_cast<double>(value);
    return std::nan("");
  };
  return index < event.values.size() ? std::visit(as_number, event.values[index]) : std::nan("");
}

const Event& first_named(std::span<const Event> events, std::string_view name) {
  static const Event none;
  const auto found = std::ranges::find(events, name, &Event::name);
  return found == events.end() ? none : *found;
}

Trace all_named(std::span<const Event> events, std::string_view name) {
  Trace found;
  for (const Event& event : events) {
    if (event.name == name) found.push_back(event);
  }
  return found;
}

bool identical(const Value& a, const Value& b) {
  const auto equals_b = [&b]<class T>(const T& x) {
    const T& y = std::get<T>(b);
    if constexpr (std::is_floating_point_v<T>) {
      return ulps_between(x, y) == 0 || (std::isnan(x) && std::isnan(y));
    } else {
      return x == y;
    }
  };
  return a.index() == b.index() && std::visit(equals_b, a);
}

bool identical(const Event& a, const Event& b) {
  const auto same = [](const Value& x, const Value& y) { return identical(x, y); };
  return a.name == b.name && std::ranges::equal(a.values, b.values, same);
}

std::uint64_t ulps_between(float a, float b) {
  return steps_between<std::uint32_t>(a, b);
}

std::uint64_t ulps_between(double a, double b) {
  return steps_between<std::uint64_t>(a, b);
}

std::string to_text(const Value& value) {
  return std::visit(Writer{}, value);
}

std::string to_text(const Event& event) {
  std::string text = event.name + "(";
  for (const Value& value : event.values) {
    if (&value != event.values.data()) text += ", ";
    text += to_text(value);
  }
  return text + ")";
}

}  // namespace glung::harness
