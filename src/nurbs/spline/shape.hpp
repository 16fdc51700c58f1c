// A curve or surface as the caller describes it.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "base/buffer.hpp"
#include "nurbs/parameters.hpp"
#include "nurbs/spline/arena.hpp"
#include "nurbs/spline/point.hpp"

namespace glung::nurbs {

inline constexpr int max_order = 24;

// Knots, and points of trims, that are closer than this are one.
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
  int order;
  std::span<float> knots;  // empty along v for a curve

  [[nodiscard]] std::size_t point_count() const { return knots.empty() ? 1 : knots.size() - order; }
};

// Our copy of a source.
struct Spline {
  MapType type;
  std::array<KnotVector, 2> basis;
  std::span<Point> points;  // v varies fastest

  [[nodiscard]] bool is_polyline() const { return basis[along_u].knots.empty(); }
};

class Shape {
 public:
  // Both copy what they are given.
  void add_map(const Source& source) { copy(source, maps_); }
  void add_trim(const Source& source) { copy(source, trims_); }
  void end_loop() { loop_ends_.push_back(trims_.size()); }
  // Gives the memory back.
  void clear();

  [[nodiscard]] std::span<const Spline> maps() const { return maps_; }
  // The curves of all trim loops, and where in them each loop stops.
  [[nodiscard]] std::span<const Spline> trims() const { return trims_; }
  [[nodiscard]] std::span<const std::size_t> loop_ends() const { return loop_ends_; }

 private:
  using Splines = Buffer<Spline, 4>;

  void copy(const Source& source, Splines& splines);

  Splines maps_, trims_;
  Buffer<std::size_t, 4> loop_ends_;
  Arena arena_;
};

}  // namespace glung::nurbs
