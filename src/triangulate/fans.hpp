// The simplest shapes, whose triangles need no search.
#pragma once

#include <array>

#include "triangulate/survey.hpp"
#include "triangulate/walker.hpp"

namespace glung::triangulate {

// Beyond this, a contour can seldom be seen whole from its deepest corner.
inline constexpr std::size_t max_dented_fan = 16;

GLU_NG_INLINE void write_fan(const Survey& survey, Index centre, Corners& corners) {
  const std::size_t flip = survey.winding() < 0 ? 1 : 0;
  corners.resize(3 * (survey.contour.size() - 2));
  Walker rim = Walker(survey.contour, centre, 1).next();
  for (Index *out = corners.data(), *const end = corners.end(); out != end; out += 3) {
    out[0] = centre;
    out[1 + flip] = rim.index();
    rim = rim.next();
    out[2 - flip] = rim.index();
  }
}

// Tries a fan about the first point, and then about the most reflex corner.
GLU_NG_INLINE bool make_fan(const Survey& survey, Corners& corners) {
  if (survey.is_fan) {
    write_fan(survey, 0, corners);
    return true;
  }
  const std::size_t count = survey.contour.size();
  if (count > max_dented_fan) return false;

  // The second lap lets a survey start anywhere.
  std::array<Point, 2 * max_dented_fan> laps;
  const double winding = survey.winding();
  Point corner = survey.contour.back();
  Point arriving = corner - survey.contour[count - 2];
  double least_turn = HUGE_VAL;
  Index after_deepest = 0;
  for (Index k = 0; k < count; ++k) {
    const Point next = laps[k] = laps[count + k] = survey.contour[k];
    const double turn = cross(arriving, next - corner) * winding;
    after_deepest += (k - after_deepest) & -static_cast<Index>(turn < least_turn);
    least_turn = std::min(least_turn, turn);
    arriving = next - corner;
    corner = next;
  }
  const Index deepest = Walker(survey.contour, after_deepest, -1).next().index();
  const Survey turned({&laps[deepest], count});
  if (!turned.is_fan || turned.winding() != survey.winding()) return false;
  write_fan(survey, deepest, corners);
  return true;
}

// Tries a band between a contour and its hole, which always works if both are convex. Each point of
// the outer contour in turn takes the edges of the hole that face it. Both lie in one array, which
// the outer one begins.
inline bool make_band(const Survey& outside, const Survey& inside, Corners& corners) {
  if (!outside.is_fan || !inside.is_fan) return false;  // a fan winds only once round any point
  Walker outer(outside.contour, 0, outside.winding());
  Walker hole(inside.contour, 0, inside.winding());
  // Measured from the hole, which may be too small to show in the outer contour's last digits.
  const auto is_sound = [&](const Walker& third) {
    return doubled_area(hole.point(), outer.point(), third.point()) > 0;
  };
  for (std::size_t tries = inside.contour.size(); !is_sound(hole.next()); hole = hole.next()) {
    if (--tries == 0) return false;
  }

  const auto hole_start = static_cast<Index>(inside.contour.data() - outside.contour.data());
  std::size_t outer_edges = outside.contour.size();
  std::size_t hole_edges = inside.contour.size();
  corners.resize(3 * (outer_edges + hole_edges));
  for (Index *out = corners.data(), *const end = corners.end(); out != end; out += 3) {
    out[0] = hole_start + hole.index();
    out[1] = outer.index();
    if (hole_edges > 0 && is_sound(hole.next())) {
      --hole_edges;
      hole = hole.next();
      out[2] = hole_start + hole.index();
    } else if (outer_edges > 0 && is_sound(outer.next())) {
      --outer_edges;
      outer = outer.next();
      out[2] = outer.index();
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace glung::triangulate
