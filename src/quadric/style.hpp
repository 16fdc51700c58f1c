// What all quadrics share: their settings, their circle of slices and the way that they emit.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/primitive.hpp"
#include "base/trig.hpp"
#include "base/vec.hpp"

namespace glung::quadric {

enum class Drawing { point, line, fill, silhouette };
enum class Normals { smooth, flat, none };
enum class Orientation { outside, inside };

struct Style {
  Drawing drawing = Drawing::fill;
  Normals normals = Normals::smooth;
  Orientation orientation = Orientation::outside;
  bool textured = false;

  bool inside() const { return orientation == Orientation::inside; }
  bool flat() const { return normals == Normals::flat; }
  bool smooth() const { return normals == Normals::smooth; }
  template <class T>
  T oriented(T outward) const {
    return inside() ? -outward : outward;
  }
};

// Mesa silently draws no more than this.
inline constexpr int max_slices = 239;

// One value for each border between slices.
template <class T>
using PerSlice = std::array<T, max_slices + 1>;

// A shape with more cells than this would draw for minutes, and is refused.
inline constexpr std::int64_t max_cells = std::int64_t{1} << 26;

inline bool is_valid_grid(int slices, int stacks) {
  return slices >= 2 && stacks >= 1 &&
         std::int64_t{std::min(slices, max_slices)} * stacks <= max_cells;
}

inline float fraction(int part, int whole) {
  return static_cast<float>(part) / static_cast<float>(whole);
}

// Mesa rounds each angle to float, and then takes its sine and cosine in double.
inline SinCos turn(double radians) {
  return sin_cos(static_cast<float>(radians));
}

// Angles run from +y towards +x.
inline Vec2f heading(SinCos angle) {
  return {static_cast<float>(angle.sin), static_cast<float>(angle.cos)};
}

// The offset that moves an angle from a border to the middle of the face before it.
inline constexpr double mid_face = 0.5;

// Fills table[0..slices] with value(angle) around a circle whose last entry is its first.
template <class T, class Value>
void fill_circle(PerSlice<T>& table, int slices, double offset, Value value) {
  const auto at = [&](int i) { return value(turn(2 * pi * (i - offset) / slices)); };
  table[0] = table[slices] = at(0);
  for (int i = 1; i < slices; ++i) table[i] = at(i);
}

// Passes a shape to a sink, leaving out the attributes that the style turns off. A sink has
// begin(Primitive), normal(Vec3f), texcoord(Vec2f), vertex(Vec3f) and end().
template <class Sink>
class Pen {
 public:
  Pen(Style style, Sink& sink) : style_(style), sink_(sink) {}

  void begin(Primitive primitive) const { sink_.begin(primitive); }
  void end() const { sink_.end(); }

  void normal(Vec3f direction) const {
    if (style_.normals != Normals::none) sink_.normal(direction);
  }

  void vertex(Vec3f position, Vec2f texcoord) const {
    if (style_.textured) sink_.texcoord(texcoord);
    sink_.vertex(position);
  }

  // One primitive, of step(0) to step(last).
  template <class Step>
  void run(Primitive primitive, int last, Step step) const {
    begin(primitive);
    for (int i = 0; i <= last; ++i) step(i);
    end();
  }

 private:
  Style style_;
  Sink& sink_;
};

}  // namespace glung::quadric
