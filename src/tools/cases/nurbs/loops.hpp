// A surface's trims as paths through its domain, and paths as short chords.
#pragma once

#include <functional>
#include <vector>

#include "tools/cases/nurbs/model.hpp"

namespace glung::cases::nurbs {

// From a share between 0 and 1 to (u, v).
using Path = std::function<Vec2d(double)>;

Path straight_path(Vec2d from, Vec2d to);

struct Piece {
  enum class Kind {
    span,     // of a curve, from one knot to the next
    edge,     // of a polyline
    closing,  // the edge that is missing between two polylines
    gap,      // the line across a gap beside a curve
    side,     // of the domain
  };

  Kind kind;
  Path path;
  int order = 2;

  [[nodiscard]] bool is_polyline() const { return kind == Kind::edge || kind == Kind::closing; }
};
using Loop = std::vector<Piece>;

// Each is closed.
std::vector<Loop> loops_of(const Shape& shape);
Loop loop_round(const Box& box);

struct PathPoint {
  double share;
  Vec2d at;
  Vec3d in_space;  // of the nearest place in the domain
};

// From end to end. The chords between them keep within `precision` of the path in space, and within
// half a grain in the domain.
std::vector<PathPoint> points_along(const Shape& shape, const Path& path, double precision);
std::vector<PathPoint> ends_of(const Shape& shape, const Path& path);

}  // namespace glung::cases::nurbs
