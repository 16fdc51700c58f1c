// Checks a tessellator's output against winding numbers, with none of the library's code.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "tools/cases/tessellation/case.hpp"

namespace glung::cases {

class CoverOracle {
 public:
  // The contours must be planar, and a normal of zero is worked out.
  CoverOracle(const Contours& contours, Position normal, unsigned rule);

  // The area that the events cover other than once where the rule says so, as a share of the
  // bounding box. `given` holds the polygon's vertices by the numbers that the events use.
  [[nodiscard]] double error(std::span<const harness::Event> events,
                             const std::map<double, Position>& given) const;

  // A cover counts as right if its error is at most right_up_to(), and may be called wrong if it
  // is above wrong_from(). Both allow for the precision of the coordinates.
  [[nodiscard]] double right_up_to() const { return 1e-9 + 1000 * blur_; }
  [[nodiscard]] double wrong_from() const { return 1e-12 + 2 * blur_; }

  [[nodiscard]] double diagonal() const;
  [[nodiscard]] bool lies_on_two_edges(Position position) const;

  struct Point {
    double x, y;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated code
    friend auto operator<=>(const Point&, const Point&) = default;
  };
  // A side of the input, of the output or of both. Crossing it upwards adds `winding` to the
  // input's winding number, and `cover` to the number of times that the output covers a point.
  struct Edge {
    Point from, to;
    int winding, cover;
  };

 private:
  [[nodiscard]] Point flatten(Position position) const;

  unsigned rule_;
  Position low_{}, high_{};
  std::size_t x_axis_ = 0, y_axis_ = 1;
  double y_sign_ = 1;
  std::vector<int> facings_{1};  // both, if neither a normal nor the signed area picks a side
  double blur_ = 0;
  std::vector<Edge> edges_;
};

}  // namespace glung::cases
