// Polygons into triangles in no promised order, by the quickest way that can prove its result.
#pragma once

#include <memory>

#include "tess/tessellator.hpp"
#include "triangulate/common.hpp"

namespace glung::triangulate {

class ChainSweep;

// As tess::Polygon, but a point may have two coordinates. There is at least one contour, and none
// is empty.
struct Input {
  const double* coordinates;
  int dimensions;
  std::span<const Index> contour_ends;
  WindingRule rule;
  Vec3d normal;
};

enum class Method { fan, band, ears, chains, general };

struct Result {
  tess::Status status;
  Method method;
  std::span<const Index> corners{};
  std::span<const tess::Crossing> crossings{};
};

// Keeps its working memory from one polygon to the next, so reuse it.
class Triangulator {
 public:
  Triangulator();
  ~Triangulator();

  // The result is valid until the next call. After std::bad_alloc the object is still usable.
  Result triangulate(const Input& input);

 private:
  std::span<const Vec3d> in_space(const Input& input);
  std::span<const Point> project(const Input& input);
  Method try_quickly(std::span<const Point> points, std::span<const Index> contour_ends,
                     WindingRule rule);

  Corners corners_;
  Buffer<Point, 32> projected_;
  Buffer<Vec3d, 4> lifted_;
  std::unique_ptr<ChainSweep> chain_sweep_;  // made for the first polygon that needs it
  tess::Tessellator tessellator_;
};

}  // namespace glung::triangulate
