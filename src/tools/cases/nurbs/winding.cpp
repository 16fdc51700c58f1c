#include "tools/cases/nurbs/winding.hpp"

#include <cmath>

namespace glung::cases::nurbs {

Winding::Winding(std::span<const Line> lines, const Box& box)
    : box_(box), bands_(1 + static_cast<std::size_t>(std::sqrt(lines.size()))) {
  for (const Line& line : lines) {
    const auto [first, last] = std::minmax({band_at(line[0].y), band_at(line[1].y)});
    for (std::size_t band = first; band <= last; ++band) bands_[band].push_back(line);
  }
}

std::size_t Winding::band_at(double y) const {
  const double share = (y - box_.low.y) / box_.size().y;
  const auto last = static_cast<double>(bands_.size() - 1);
  return share > 0 ? static_cast<std::size_t>(std::min(share, 1.0) * last) : 0;
}

// Counts the lines that cross the ray to the right.
int Winding::round(Vec2d point) const {
  int turns = 0;
  for (const auto& [from, to] : bands_[band_at(point.y)]) {
    const bool rises = to.y > point.y;
    if (rises == (from.y > point.y)) continue;
    const double x = std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y));
    if (x > point.x) turns += rises ? 1 : -1;
  }
  return turns;
}

}  // namespace glung::cases::nurbs
