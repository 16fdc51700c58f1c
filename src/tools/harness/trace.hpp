// All that a library was seen to do: its results, callbacks and GL calls, and what they left.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace glung::harness {

using Bytes = std::vector<std::uint8_t>;

// RGBA, the bottom row first.
struct Picture {
  int width = 0, height = 0;
  Bytes pixels;

  friend bool operator==(const Picture&, const Picture&) = default;
};

using Value = std::variant<std::int64_t, float, double, std::string, Bytes, Picture>;

struct Event {
  std::string name;
  std::vector<Value> values;

  // Takes a number, text, Bytes or Picture; any other range adds each of its elements.
  template <class T>
  void add(const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      values.emplace_back(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_constructible_v<Value, T>) {
      values.emplace_back(value);
    } else {
      for (const auto& element : value) add(element);
    }
  }
};

using Trace = std::vector<Event>;

template <class... Values>
void log(Trace& trace, std::string_view name, const Values&... values) {
  Event& event = trace.emplace_back();
  event.name = name;
  (event.add(values), ...);
}

// A value of an event as a number, or NaN if it has no such number.
double number_at(const Event& event, std::size_t index);

// The first event of that name, or one with no name and no values.
const Event& first_named(std::span<const Event> events, std::string_view name);
Trace all_named(std::span<const Event> events, std::string_view name);

// Bit for bit, so -0 is not +0. Any NaN equals any other, since CPUs differ in the bits of one.
bool identical(const Value& a, const Value& b);
bool identical(const Event& a, const Event& b);

// How many steps apart two floats, or two doubles, are. -0 and +0 are one step apart.
std::uint64_t ulps_between(float a, float b);
std::uint64_t ulps_between(double a, double b);

// Numbers are written with the digits that tell them from their neighbours.
std::string to_text(const Value& value);
std::string to_text(const Event& event);

}  // namespace glung::harness
