// Tells whether rounding has spoilt a sweep, and offers other views of a polygon to try again in.
#pragma once

#include <span>

#include "tess/geometry.hpp"
#include "tess/mesh.hpp"

namespace glung::tess {

// Twice the area of a sliver that is nothing but rounding, for points in the box.
double negligible_area(const Box& box);

// Whether the loops on the two sides of each edge differ by its winding.
bool windings_agree(const Mesh& mesh);

bool all_anticlockwise(std::span<const Index> triangles, std::span<const Point> points,
                       double negligible);

// A way to present the polygon to the sweep. View 0 is Mesa's. The others centre it in the unit
// square and turn it by quarters, so that it rounds differently; the later ones also shake its
// points, each harder than the last, to part edges that all but coincide.
class View {
 public:
  static constexpr int count = 12;

  View(int number, const Box& box);

  // Returns the box around the moved points.
  Box apply(std::span<Point> points) const;

  // The area and first moments of a result, which are the same in all views if it is right.
  struct Cover {
    double area = 0;
    Point moment{};
  };

  // `points` are in this view. Triangles count as positive whichever way they run.
  [[nodiscard]] Cover measure(const Tessellation& result, std::span<const Point> points) const;
  // Whether a cover is the one found in this view, of a polygon with that many edges.
  [[nodiscard]] bool confirms(const Cover& own, const Cover& other, std::size_t edges) const;

 private:
  [[nodiscard]] Point centred(Point point) const;
  [[nodiscard]] Point in_unit_square(Point point) const;

  int number_;
  Box box_;
  Point scale_{};
  double shake_ = 0;
};

}  // namespace glung::tess
