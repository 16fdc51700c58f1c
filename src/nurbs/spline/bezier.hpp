// Splines as grids of Bézier patches, by knot insertion:
// W. Boehm, "Inserting new knots into B-spline curves", Computer-Aided Design 12(4), 1980.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "nurbs/pool.hpp"
#include "nurbs/spline/shape.hpp"

namespace glung::nurbs {

// A patch's span along each axis. It fits one register; as two words it would be stored in halves
// and loaded whole, which stalls the processor.
class PatchIndex {
 public:
  PatchIndex() = default;
  PatchIndex(std::size_t u, std::size_t v) : spans_(u | std::uint64_t{v} << 32) {}

  [[nodiscard]] std::size_t operator[](Axis axis) const {
    return static_cast<std::uint32_t>(axis == along_u ? spans_ : spans_ >> 32);
  }
  friend bool operator==(PatchIndex, PatchIndex) = default;

 private:
  std::uint64_t spans_;
};

// The control points of one patch, with v varying fastest.
struct Net {
  const Point* first;
  std::array<int, 2> order;

  [[nodiscard]] std::span<const Point> points() const {
    return {first, static_cast<std::size_t>(order[along_u]) * order[along_v]};
  }
};

struct BezierMap {
  MapType type;
  std::array<int, 2> order;
  std::size_t u_spans;
  PooledVector<Point> points;  // net after net, with u varying fastest

  [[nodiscard]] Net net(PatchIndex patch) const {
    const std::size_t place = patch[along_v] * u_spans + patch[along_u];
    return {&points[place * order[along_u] * order[along_v]], order};
  }
};

// All maps of a shape, cut at the knots of all of them, so that they have the same patches. A curve
// is one row of patches. Neighbours have the same bits along their common side.
class Patches {
 public:
  // The maps, at least one, must have passed check_knots. They are used up.
  explicit Patches(std::span<Spline> maps);

  [[nodiscard]] bool empty() const { return maps_.empty(); }
  [[nodiscard]] std::size_t count(Axis axis) const {
    return breaks_[axis].empty() ? 1 : breaks_[axis].size() - 1;
  }
  [[nodiscard]] std::span<const float> breaks(Axis axis) const { return breaks_[axis]; }
  // Of a surface.
  [[nodiscard]] Box domain() const {
    const auto& [u, v] = breaks_;
    return {{{u.front(), u.back()}, {v.front(), v.back()}}};
  }
  [[nodiscard]] Box box(PatchIndex patch) const {
    return {span(along_u, patch[along_u]), span(along_v, patch[along_v])};
  }

  // The span that holds a parameter, or else the nearest.
  [[nodiscard]] std::size_t span_at(Axis axis, float parameter) const {
    const std::span inner = breaks(axis).subspan(1, count(axis) - 1);
    return std::ranges::upper_bound(inner, parameter) - inner.begin();
  }

  [[nodiscard]] std::span<const BezierMap> maps() const { return maps_; }
  // The first map that was given for the attribute, or null.
  [[nodiscard]] const BezierMap* find(Attribute attribute) const;
  // How many coordinates that map has, or 0.
  [[nodiscard]] int size_of(Attribute attribute) const {
    const BezierMap* const map = find(attribute);
    return map == nullptr ? 0 : map->type.size;
  }

 private:
  [[nodiscard]] Interval span(Axis axis, std::size_t index) const {
    const PooledVector<float>& breaks = breaks_[axis];
    return breaks.empty() ? Interval{0, 1} : Interval{breaks[index], breaks[index + 1]};
  }

  BezierMap to_bezier(Spline& spline) const;

  std::array<PooledVector<float>, 2> breaks_;
  PooledVector<BezierMap> maps_;
};

}  // namespace glung::nurbs
