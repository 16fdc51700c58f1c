// A curve or surface as the caller describes it.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "nurbs/parameters.hpp"
#include "nurbs/pool.hpp"
#include "nurbs/spline/point.hpp"

namespace glung::nurbs {

inline constexpr int max_order = 24;

// Mesa takes knots, and points of trims, that are closer than this for one.
inline constexpr float coincident = 1e-5f;

// In the order in which a vertex's values are delivered.
enum class Attribute { texcoord, color, normal, position, none };

struct MapType {
  unsigned target;  // GL's name for it, which only the renderer reads
  Attribute attribute;
  int size;  // coordinates in a point
};

// A spline in the caller's memory. A polyline is one without knots.
struct Source {
  struct Direction {
    std::size_t points = 1, stride = 0;
    int order = 1;
    std::span<const float> knots{};
  };

  MapType type;
  const float* values;
  std::array<Direction, 2> along;
};

struct KnotVector {
  int order = 1;
  PooledVector<float> knots;  // empty along v for a curve

  [[nodiscard]] std::size_t point_count() const { return knots.empty() ? 1 : knots.size() - order; }
};

// Our copy of a source.
struct Spline {
  explicit Spline(const Source& source);

  MapType type;
  std::array<KnotVector, 2> basis;
  PooledVector<Point> points;  // v varies fastest

  [[nodiscard]] bool is_polyline() const { return basis[along_u].knots.empty(); }
};

struct Shape {
  PooledVector<Spline> maps;
  // The curves of all trim loops, and where in them each loop stops.
  PooledVector<Spline> trims;
  PooledVector<std::size_t> loop_ends;
};

}  // namespace glung::nurbs
