#include "nurbs/spline/shape.hpp"

#include "nurbs/limits.hpp"

namespace glung::nurbs {

namespace {

KnotVector basis_of(const Source::Direction& along) {
  return {along.order, {along.knots.begin(), along.knots.end()}};
}

}  // namespace

Spline::Spline(const Source& source)
    : type(source.type), basis{basis_of(source.along[along_u]), basis_of(source.along[along_v])} {
  const auto& [u, v] = source.along;
  require_at_most(static_cast<double>(u.points) * static_cast<double>(v.points),
                  u.knots.empty() ? max_line_vertices : max_control_points);
  points = PooledVector<Point>(u.points * v.points);

  const int size = type.size;
  Point* point = points.data();
  for (std::size_t i = 0; i < u.points; ++i) {
    for (std::size_t j = 0; j < v.points; ++j) {
      const float* values = source.values + i * u.stride + j * v.stride;
      simd::store(point++, PointLanes{values[0], size > 1 ? values[1] : 0, size > 2 ? values[2] : 0,
                                      size > 3 ? values[3] : 0});
    }
  }
}

}  // namespace glung::nurbs
