// When rounding has spoilt a sweep, the polygon is moved a little and swept again, so that it
// rounds differently. Only the sweep sees the moved points: the output names the caller's own.
#pragma once

#include <span>
#include <vector>

#include "tess/geometry.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// The ways of moving a polygon, in the order in which they are tried:
//   0        none: this is Mesa's attempt
//   1 to 3   centred in the unit square and turned by quarters, which does not round
//   4, 5     turned by odd angles too, so that no edge is left nearly vertical
//   6 to 13  its points jittered too, more each time, to part edges that nearly coincide
class Perturbation {
 public:
  static constexpr int count = 14;

  Perturbation(int number, const Box& box);

  // Returns the box around the moved points.
  Box apply(std::span<Point> points) const;

  // The area and first moments of a result, which are the same under all perturbations if it is
  // right.
  struct Moments {
    double area = 0;
    Point first{};
  };

  // `points` are the perturbed ones. A clockwise triangle counts as positive, so that a fold in
  // the result shows instead of cancelling out.
  [[nodiscard]] Moments measure(const Tessellation& result, std::span<const Point> points) const;
  // Whether another result has the moments of that found under this perturbation, as nearly as
  // rounding and jitter allow on so many edges.
  [[nodiscard]] bool confirms(const Moments& own, const Moments& other, std::size_t edges) const;

 private:
  [[nodiscard]] std::vector<Point> delivered(std::span<const Crossing> crossings,
                                             std::span<const Point> points) const;
  [[nodiscard]] Point centred(Point point) const;
  [[nodiscard]] Point in_unit_square(Point point) const;

  int number_;
  Box box_;
  Point scale_{};     // powers of two that bring the box's sides close to 1
  Point turn_{1, 0};  // the cosine and sine of the angle
  double jitter_ = 0;
};

}  // namespace glung::tess
