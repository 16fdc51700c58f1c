// Other views of a polygon, in which to sweep it again when rounding has spoilt the first attempt.
#pragma once

#include <span>
#include <vector>

#include "tess/geometry.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// A way to present the polygon to the sweep. View 0 is Mesa's. The others centre it in the unit
// square and turn it: first by quarters, which keeps straight lines straight, and then by odd
// angles, which leave no edge all but vertical. The last also shake its points, each harder than
// the one before, to part edges that all but coincide.
class View {
 public:
  static constexpr int count = 14;

  View(int number, const Box& box);

  // Returns the box around the moved points.
  Box apply(std::span<Point> points) const;

  // The area and first moments of a result, which are the same in all views if it is right.
  struct Cover {
    double area = 0;
    Point moment{};
  };

  // `points` are in this view. A clockwise triangle adds to the cover, so that it shows.
  [[nodiscard]] Cover measure(const Tessellation& result, std::span<const Point> points) const;
  // Whether a cover is the one found in this view, of a polygon with that many edges.
  [[nodiscard]] bool confirms(const Cover& own, const Cover& other, std::size_t edges) const;

 private:
  [[nodiscard]] std::vector<Point> delivered(std::span<const Crossing> crossings,
                                             std::span<const Point> points) const;
  [[nodiscard]] Point centred(Point point) const;
  [[nodiscard]] Point in_unit_square(Point point) const;

  int number_;
  Box box_;
  Point scale_{};
  Point turn_{1, 0};  // its cosine and sine
  double shake_ = 0;
};

}  // namespace glung::tess
