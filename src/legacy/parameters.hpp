// Named parameters. Each is described once, as a Field, which serves both its setter and its query.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "legacy/state.hpp"

namespace glung::legacy {

struct Context;

// An integer that stands for a colour or a direction, by table 2.9 of the specification.
template <class T>
float fraction(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<float>(value);
  } else {
    using Exact = std::conditional_t<sizeof(T) < 4, float, double>;
    constexpr Exact range = std::numeric_limits<std::make_unsigned_t<T>>::max();
    const auto exact = static_cast<Exact>(value);
    return static_cast<float>((std::is_signed_v<T> ? 2 * exact + 1 : exact) / range);
  }
}

inline Float4 clamped(Float4 value, float low = 0, float high = 1) {
  value = value > low ? value : low;
  return value < high ? value : high;
}

// The values that a program passes for a parameter.
struct Values {
  Float4 numbers = {}, as_colour = {};
  int count = 1;
};

int value_count(GLenum name);

template <class T>
Values values_of(GLenum name, const T* values) {
  Values result = {.count = value_count(name)};
  for (int i = 0; i < result.count; ++i) {
    result.numbers[i] = static_cast<float>(values[i]);
    result.as_colour[i] = fraction(values[i]);
  }
  return result;
}

template <class T>
Values values_of(T value) {
  return values_of(GL_NONE, &value);
}

// The result of a query. It has no values after an error.
struct Answer {
  std::vector<double> values = {};
  bool is_colour = false;
  bool is_the_drivers = false;
};

inline const Answer ask_driver = {.is_the_drivers = true};

template <class... Numbers>
Answer answer(Numbers... numbers) {
  return {{static_cast<double>(numbers)...}};
}

// Writes the values by the rules of section 6.1.2. False if the driver has to answer.
template <class T>
bool deliver(const Answer& answer, T* out) {
  for (double value : answer.values) {
    if constexpr (std::is_same_v<T, GLboolean>) {
      *out++ = value != 0;
    } else if constexpr (std::is_integral_v<T>) {
      constexpr double low = std::numeric_limits<T>::min(), high = std::numeric_limits<T>::max();
      value = answer.is_colour ? std::trunc(value * high) : std::round(value);
      *out++ = static_cast<T>(std::isnan(value) ? 0 : std::clamp(value, low, high));
    } else {
      *out++ = static_cast<T>(value);
    }
  }
  return !answer.is_the_drivers;
}

class Field {
 public:
  Field() = default;  // of a name that is not known

  static Field number(float& value, float low = -HUGE_VALF, float high = HUGE_VALF) {
    return Field(Numbers{&value, 1, low, high});
  }
  static Field numbers(float* values, int count) { return Field(Numbers{values, count}); }
  static Field vector(Float4& value, int count = 4) {
    return numbers(reinterpret_cast<float*>(&value), count);
  }
  static Field colour(Float4& value, int count = 4) { return Field(Colour{&value, count, false}); }
  static Field clamped_colour(Float4& value) { return Field(Colour{&value, 4, true}); }
  static Field flag(bool& value) { return Field(&value); }
  template <GLenum... allowed>
  static Field choice(GLenum& value) {
    static constexpr std::array<GLenum, sizeof...(allowed)> names = {allowed...};
    return Field(Choice{&value, names});
  }

  explicit operator bool() const { return place_.index() != 0; }

  // Each raises GL's error if the field is not known. So does set() for values that do not fit.
  bool set(Context& c, const Values& values) const;
  Answer get(Context& c) const;

 private:
  struct Numbers {
    float* values;
    int count;
    float low = -HUGE_VALF, high = HUGE_VALF;
  };
  struct Colour {
    Float4* value;
    int count;
    bool is_clamped;
  };
  struct Choice {
    GLenum* value;
    std::span<const GLenum> allowed;
  };
  using Place = std::variant<std::monostate, Numbers, Colour, Choice, bool*>;

  explicit Field(Place place) : place_(place) {}

  Place place_;
};

}  // namespace glung::legacy
