// Turns the caller's trim loops into polygons.
#pragma once

#include <optional>

#include "nurbs/pool.hpp"
#include "nurbs/trim/snap.hpp"
#include "nurbs/trim/trim_sampler.hpp"

namespace glung::nurbs {

class Tracer {
 public:
  // The shape's spline trims are used up. The shape must outlive the tracer.
  Tracer(Shape& shape, const Box& domain);

  [[nodiscard]] bool has_curved_spans() const { return has_curved_spans_; }
  // A box round all the trims.
  [[nodiscard]] const Box& bounds() const { return bounds_; }

  struct Faults {
    bool has_gap;         // next to a spline; between polylines a gap is one more edge
    bool has_bad_points;  // that are not finite, and have been left out
  };

  Faults trace(const TrimSampling& sampling, float fineness, Polygons& polygons) const;

 private:
  // A polyline, or a spline in Bézier form.
  struct Curve {
    std::span<const Point> polyline;
    std::optional<Patches> spans;
    bool rational;
  };

  class Loop;

  PooledVector<Curve> curves_;
  std::span<const std::size_t> loop_ends_;
  Box domain_, bounds_ = empty_box;
  bool has_curved_spans_ = false;
};

}  // namespace glung::nurbs
