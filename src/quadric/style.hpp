// What all quadrics share: their settings, their circle of slices and the way that they emit.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/primitive.hpp"
#include "base/simd.hpp"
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
  template <class T>
  T oriented(T outward) const {
    return inside() ? -outward : outward;
  }
};

// Mesa silently draws no more than this.
inline constexpr int max_slices = 239;

// A shape with more cells than this would draw for minutes, and is refused.
inline constexpr std::int64_t max_cells = std::int64_t{1} << 26;

inline std::int64_t grid_cells(int slices, int stacks) {
  return std::int64_t{std::min(slices, max_slices)} * stacks;
}

inline bool is_valid_grid(int slices, int stacks) {
  return slices >= 2 && stacks >= 1 && grid_cells(slices, stacks) <= max_cells;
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

// The angle of the border before slice i, moved back by `offset` slices. The circle closes
// exactly, since its last border is its first.
inline SinCos around(int i, int slices, double offset = 0) {
  return turn(2 * pi * ((i == slices ? 0 : i) - offset) / slices);
}

// The texture's s runs from 1 down to 0 around the axis. The specification has it the other way,
// but programs' pictures rest on Mesa's.
inline float texture_s(int i, int slices) {
  return 1 - fraction(i, slices);
}

// Passes a shape to a sink, leaving out the attributes that are turned off. A sink has
// begin(Primitive), normal(Vec3f), texcoord(Vec2f), vertex(Vec3f) and end().
template <class Sink, Normals normals, bool has_texture>
struct Emitter {
  static constexpr bool smooth = normals == Normals::smooth;
  static constexpr bool flat = normals == Normals::flat;
  static constexpr bool textured = has_texture;

  void begin(Primitive primitive) const { sink.begin(primitive); }
  void end() const { sink.end(); }

  GLU_NG_INLINE void normal(Vec3f direction) const {
    if (normals != Normals::none) sink.normal(direction);
  }

  GLU_NG_INLINE void texcoord(Vec2f place) const {
    if (textured) sink.texcoord(place);
  }

  GLU_NG_INLINE void vertex(Vec3f position) const { sink.vertex(position); }

  // One primitive, of step(0) to step(last).
  template <class Step>
  void run(Primitive primitive, int last, Step step) const {
    begin(primitive);
    for (int i = 0; i <= last; ++i) step(i);
    end();
  }

  Sink& sink;
};

// Calls draw(emitter) with the style's emitter, so that no test of the style is left in the loops.
template <class Sink, class Draw>
void with_emitter(Style style, Sink& sink, Draw draw) {
  const auto with_normals = [&]<Normals normals>() {
    style.textured ? draw(Emitter<Sink, normals, true>{sink})
                   : draw(Emitter<Sink, normals, false>{sink});
  };
  switch (style.normals) {
    case Normals::smooth: return with_normals.template operator()<Normals::smooth>();
    case Normals::flat: return with_normals.template operator()<Normals::flat>();
    case Normals::none: return with_normals.template operator()<Normals::none>();
  }
}

}  // namespace glung::quadric
