// Chooses the samples on one Bézier span of a spline trim.
//
// Mesa spaces them by the size of the span in (u, v), and by the square of that size at that. It
// looks neither at how the trim bends nor at its image on the surface. Its samples are kept where
// they meet the tolerance and are not many more than that needs. Elsewhere the image decides.
#pragma once

#include "nurbs/pool.hpp"
#include "nurbs/sample/probe.hpp"
#include "nurbs/spline/bezier.hpp"

namespace glung::nurbs {

struct TrimSampling {
  float mesa_spacing;
  Vec2f finest_steps;  // of any patch, by Mesa's rules
  Probe* probe;        // null if there is no tolerance in space to meet
  bool has_mesa_lattice;
  Box domain;  // a little enlarged, so as to hold the trims that run along its sides
  std::array<std::span<const float>, 2> breaks;  // of the surface
};

struct TrimSpan {
  Net net;  // of (u, v), or of (wu, wv, w)
  bool rational;
  Interval range;
};

class TrimSampler {
 public:
  // With a `fineness` above 1, curved spans get that many times the samples.
  TrimSampler(const TrimSampling& sampling, float fineness)
      : sampling_(sampling), fineness_(fineness) {}

  // Both ends are included. Valid until the next call.
  std::span<const Vec2f> sample(const TrimSpan& span);

 private:
  using Points = PooledBuffer<Vec2f, 16>;

  [[nodiscard]] float mesa_segments() const;
  [[nodiscard]] float segments_by_steps() const;
  [[nodiscard]] float cells_crossed() const;
  void space_evenly(int segments);
  void space_as_mesa(int segments);
  void evaluate(std::span<const float> parameters, Points& out) const;
  void measure();
  void find_corners(std::size_t segment, Points& corners) const;
  [[nodiscard]] Interval range_inside(std::size_t segment) const;
  [[nodiscard]] float load_once_cut(std::size_t segment) const;
  [[nodiscard]] float total_load() const;
  bool ends_well_outside();
  bool keeps_mesa_samples(float needed);
  SegmentLoad load_as_drawn(std::size_t segment);
  void fit();
  void even_out(int segments);
  void split_overloaded();

  const TrimSampling& sampling_;
  float fineness_;
  TrimSpan span_{};
  PooledVector<float> parameters_;      // of the samples, from 0 to 1
  PooledVector<SegmentLoad> measured_;  // of the segments between them
  PooledVector<float> loads_;           // the same, by the stricter standard for our own samples
  PooledVector<float> scratch_;
  Points points_;
  ProbePoints images_;
};

}  // namespace glung::nurbs
