// How often closed loops wind round a point: counter-clockwise turns less clockwise ones.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "tools/cases/nurbs/model.hpp"

namespace glung::cases::nurbs {

using Line = std::array<Vec2d, 2>;

class Winding {
 public:
  // The lines may come in any order. Points in the box are answered fastest.
  Winding(std::span<const Line> lines, const Box& box);

  [[nodiscard]] int round(Vec2d point) const;

 private:
  [[nodiscard]] std::size_t band_at(double y) const;

  Box box_;
  std::vector<std::vector<Line>> bands_;  // level strips of the box, with the lines that reach each
};

}  // namespace glung::cases::nurbs
