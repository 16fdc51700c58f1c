#include "tess/audit.hpp"

#include <algorithm>
#include <limits>

namespace glung::tess {

double rounding_area(const Box& box) {
  const Point areas = box.reach() * box.extent().transposed();
  return 8 * std::numeric_limits<double>::epsilon() * (areas.x() + areas.y());
}

double negligible_area(const Box& box) {
  return 1e-13 * box.extent().x() * box.extent().y() + rounding_area(box);
}

bool windings_agree(const Mesh& mesh) {
  const auto winding_left_of = [&](HalfEdge half) { return mesh.loop(mesh.loop_id(half)).winding; };
  for (HalfEdge half = 0; half < mesh.half_edge_count(); half += 2) {
    if (mesh.exists(half) &&
        winding_left_of(half) - winding_left_of(twin(half)) != mesh.winding(half)) {
      return false;
    }
  }
  return true;
}

bool all_anticlockwise(std::span<const Index> triangles, std::span<const Point> points,
                       double negligible) {
  double lowest = 0;
  for (std::size_t k = 0; k < triangles.size(); k += 3) {
    lowest = std::min(lowest, doubled_area(points[triangles[k]], points[triangles[k + 1]],
                                           points[triangles[k + 2]]));
  }
  return lowest >= -negligible;
}

}  // namespace glung::tess
