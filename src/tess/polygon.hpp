// What goes into the tessellator and what comes out.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/primitive.hpp"
#include "base/vec.hpp"

namespace glung::tess {

using Index = std::uint32_t;

// In the order of GLU's values, which start at GLU_TESS_WINDING_ODD.
enum class WindingRule { odd, nonzero, positive, negative, abs_geq_two };

inline bool is_inside(WindingRule rule, int winding) {
  switch (rule) {
    case WindingRule::odd: return winding % 2 != 0;
    case WindingRule::nonzero: return winding != 0;
    case WindingRule::positive: return winding > 0;
    case WindingRule::negative: return winding < 0;
    case WindingRule::abs_geq_two: break;
  }
  return winding >= 2 || winding <= -2;
}

inline constexpr double max_coordinate = 1e150;
inline constexpr Index max_points = 1U << 26;
inline constexpr Index max_crossings = 1U << 24;

// The buffers for a polygon of about this many points lie within the workspace, which comes in one
// allocation.
inline constexpr std::size_t small_polygon = 128;

struct Polygon {
  std::span<const Vec3d> points;
  // Where each contour stops in `points`: rising, and the last is points.size().
  std::span<const Index> contour_ends;
  WindingRule rule = WindingRule::odd;
  // Winding numbers and output run counter-clockwise about it. If zero or NaN, it is computed.
  Vec3d normal{};
  // Whether a small contour may be given back as one fan or loop, just as it came.
  bool allow_fan = true;
  // Whether the caller can make vertices for crossings. If not, a polygon on which Mesa makes no
  // crossing gets none from our corrections either.
  bool can_combine = true;
  // Whether crossings have Mesa's positions, which are only as precise as floats.
  bool rounds_crossings = true;
};

// Visits the points in the order in which Mesa holds them: each contour from its second point round
// to its first.
template <class Visit>
void for_each_as_mesa(std::span<const Index> contour_ends, Visit visit) {
  Index start = 0;
  for (const Index end : contour_ends) {
    for (Index index = start + 1; index < end; ++index) visit(index);
    if (end > start) visit(start);
    start = end;
  }
}

enum class Output {
  triangles,          // three indices each, in no promised order; the fastest
  flagged_triangles,  // GLU's edge-flag mode: one run of triangles, with `edge_flags`
  primitives,         // GLU's fans, strips and triangles
  boundary,           // line loops with the inside on their left
};

enum class Status {
  ok,
  bad_coordinate,  // not a number, or beyond max_coordinate
  too_large,       // beyond max_points or max_crossings
  unresolved,      // rounding tangled the mesh in every attempt
};

// A vertex made where two edges cross. Sources may be earlier crossings.
struct Crossing {
  Vec3d position;
  std::array<Index, 4> sources;  // the upper edge's right and left end, then the lower edge's
  std::array<float, 4> weights;
};

// Two vertices in one place. Only the survivor is used from then on.
struct Merge {
  Index survivor, absorbed;
  Index crossings_before;  // how many crossings the sweep had made by then
};

struct Run {
  Primitive primitive;
  Index end;  // in `indices`; a run starts where the one before it ends
};

// An index below points.size() names that point; points.size() + k names crossings[k].
struct Tessellation {
  std::span<const Index> indices{};
  std::span<const Run> runs{};
  std::span<const bool> edge_flags{};  // for each index: does the edge from it lie on the border?
  std::span<const Crossing> crossings{};
  std::span<const Merge> merges{};
  // Mesa makes no crossing on this polygon, so it can be done again without `can_combine`.
  bool crossings_are_corrections = false;
};

}  // namespace glung::tess
