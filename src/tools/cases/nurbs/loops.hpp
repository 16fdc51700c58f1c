// A surface's trims, as paths through its domain.
#pragma once

#include <functional>
#include <vector>

#include "tools/cases/nurbs/model.hpp"

namespace glung::cases::nurbs {

// From a share between 0 and 1 to (u, v).
using Path = std::function<Vec2d(double)>;

Path straight_path(Vec2d from, Vec2d to);

// An edge of a polyline, a knot span of a curve, or the line across a gap between two.
struct Piece {
  Path path;
  const Step* step = nullptr;  // null across a gap, and round an untrimmed domain
};
using Loop = std::vector<Piece>;

// Each is closed. An untrimmed surface has one, round its domain.
std::vector<Loop> loops_of(const Shape& shape);

}  // namespace glung::cases::nurbs
