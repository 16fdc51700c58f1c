#include "nurbs/spline/shape.hpp"

#include <algorithm>

#include "nurbs/limits.hpp"

namespace glung::nurbs {

void Shape::copy(const Source& source, Splines& splines) {
  const auto& [u, v] = source.along;
  require_at_most(static_cast<double>(u.points) * static_cast<double>(v.points),
                  u.knots.empty() ? max_line_vertices : max_control_points);
  const std::span points = arena_.take<Point>(u.points * v.points);
  const std::span knots = arena_.take<float>(u.knots.size() + v.knots.size());
  std::ranges::copy(v.knots, std::ranges::copy(u.knots, knots.begin()).out);

  const int size = source.type.size;
  Point* point = points.data();
  for (std::size_t i = 0; i < u.points; ++i) {
    for (std::size_t j = 0; j < v.points; ++j) {
      const float* values = source.values + i * u.stride + j * v.stride;
      simd::store(point++, PointLanes{values[0], size > 1 ? values[1] : 0, size > 2 ? values[2] : 0,
                                      size > 3 ? values[3] : 0});
    }
  }
  *splines.extend(1) = {
      source.type,
      {{{u.order, knots.first(u.knots.size())}, {v.order, knots.last(v.knots.size())}}},
      points};
}

void Shape::clear() {
  maps_.release();
  trims_.release();
  loop_ends_.release();
  arena_.release();
}

}  // namespace glung::nurbs
