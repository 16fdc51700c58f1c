// The simplest shapes, whose triangles need no search.
#pragma once

#include <algorithm>
#include <array>

#include "triangulate/survey.hpp"
#include "triangulate/walker.hpp"

namespace glung::triangulate {

// Four corners are by far the most common. Two triangles on either side of a diagonal cannot
// overlap, so they need no survey. Returns how they wind, or 0 if they will not do.
GLU_NG_INLINE int split_quad(std::span<const Point, 4> quad, Corners& corners) {
  Box box = Box::at(quad[0]);
  for (const Point point : quad.subspan<1>()) box.include(point);
  if (!is_in_range(box)) return 0;
  const double first = doubled_area(quad[0], quad[1], quad[2]);
  const double second = doubled_area(quad[0], quad[2], quad[3]);
  const int winding = first > 0 && second > 0 ? 1 : first < 0 && second < 0 ? -1 : 0;
  static constexpr std::array<Index, 6> forwards{0, 1, 2, 0, 2, 3};
  static constexpr std::array<Index, 6> backwards{0, 2, 1, 0, 3, 2};
  corners.resize(6);
  std::ranges::copy(winding > 0 ? forwards : backwards, corners.data());
  return winding;
}

// Tries a fan about the deepest corner, from which most small contours can be seen whole. Its
// triangles cannot overlap if they all turn one way and do not go right round that corner.
GLU_NG_INLINE bool make_fan(const Survey& survey, Corners& corners) {
  corners.resize(3 * (survey.contour.size() - 2));
  const Walker centre(survey.contour, survey.deepest, survey.winding());
  Walker rim = centre.next();
  const Point hub = centre.point();
  const Point first = rim.point() - hub;
  Point previous = first;
  bool was_ahead = true;  // within half a turn of the first spoke
  bool laps = false;
  for (Index *out = corners.data(), *const end = corners.end(); out != end; out += 3) {
    out[0] = centre.index();
    out[1] = rim.index();
    rim = rim.next();
    out[2] = rim.index();
    const Point spoke = rim.point() - hub;
    if (cross(previous, spoke) <= 0) return false;
    const double from_first = cross(first, spoke);
    laps |= !was_ahead & (from_first >= 0);  // a branch would often be mispredicted
    was_ahead = from_first > 0;
    previous = spoke;
  }
  return !laps;
}

// Tries a band between a contour and its hole, which always works if both are convex. Each point of
// the outer contour in turn takes the edges of the hole that face it. Both lie in one array, which
// the outer one begins.
inline bool make_band(const Survey& outside, const Survey& inside, Corners& corners) {
  // A fan shows that a contour winds only once round any point.
  if (!make_fan(outside, corners) || !make_fan(inside, corners)) return false;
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
