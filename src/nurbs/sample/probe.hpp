// Measures segments and triangles against the caller's tolerance, by evaluating the shape itself.
// Mesa's rules only estimate that from the control points.
//
// Each measure is a *load*: the number of times that a thing is too long. A load of 1 just meets
// the tolerance, and a segment of load 3 needs three parts. A chord's error grows with the square
// of its length, so the load of an error is a square root.
#pragma once

#include <span>

#include "nurbs/pool.hpp"
#include "nurbs/sample/settings.hpp"
#include "nurbs/spline/evaluator.hpp"

namespace glung::nurbs {

// Where we choose the samples, a border uses this much of the error allowed. The rest is for the
// triangles beside it, which also span the curvature across it.
inline constexpr float border_error_share = 0.75f;
// Nor does the shape turn by more than this angle from one sample to the next. A hole or a tube
// that is small beside the tolerance then still has its shape.
inline constexpr float fitted_turn = 0.5f;

// A load is an estimate, good to a few percent. Mesa's samples on a border are given up only past
// this.
inline constexpr float mesa_leeway = 1.02f;

// Under a tolerance for lengths, a chord stays within this share of it from its trim: half a pixel
// by default. Circles then look round, and no gap shows between neighbouring faces.
inline constexpr float fitted_gap = 0.01f;

struct ProbePoint {
  Vec3f in_model;
  Vec3f position;  // where the tolerance applies: in pixels, or in the model again
  // For an error on a surface: the normal in the model, as long as it is where the tolerance
  // applies. So its product with an offset in the model is the error.
  Vec3f normal;
  float noise;  // how far rounding may have moved the position
};

using ProbePoints = PooledBuffer<ProbePoint, 1>;

struct SegmentLoad {
  float size;  // by the tolerance alone
  float turn;  // the angle through which it bends, or less if it is too short for that to show
  float gap;   // under a tolerance for lengths, by how far it is from its chord
};

class Probe {
 public:
  // The shape must have a vertex map, and the criterion must be length or error.
  Probe(const Patches& patches, const Settings& settings);

  [[nodiscard]] Criterion criterion() const { return criterion_; }
  [[nodiscard]] bool is_in_model() const { return in_model_; }
  [[nodiscard]] float tolerance() const { return tolerance_; }

  // From now on, in pixels, a slide along the surface counts as an error in full. Otherwise a
  // surface that faces the eye would get no inner points, and lose its shading.
  void count_sliding() { counts_sliding_ = !in_model_; }

  // Both append. The second takes points of any patches, and moves those outside the domain onto
  // it.
  void evaluate(PatchIndex patch, std::span<const Vec2f> points, ProbePoints& out);
  void evaluate_anywhere(std::span<Vec2f> points, ProbePoints& out);

  // Of a piece of a curve, from its points at 0, 1/3, 2/3 and 1 of its parameter.
  [[nodiscard]] SegmentLoad segment_load(std::span<const ProbePoint, 4> points) const;
  // By how far a point is from the chord between two others.
  [[nodiscard]] float chord_load(const ProbePoint& from, const ProbePoint& to,
                                 const ProbePoint& point) const;
  // The load that our own samples must bring down to 1.
  [[nodiscard]] float fitted_load(SegmentLoad load) const;
  // Writes the places at which an edge is probed, and returns the end of them: its middle or, for
  // an error in pixels, which the view makes uneven, its quarters.
  Vec2f* put_probes(Vec2f from, Vec2f to, Vec2f* place) const {
    if (limits_error_on_screen_) *place++ = from * 0.75f + to * 0.25f;
    *place++ = (from + to) * 0.5f;
    if (limits_error_on_screen_) *place++ = from * 0.25f + to * 0.75f;
    return place;
  }
  [[nodiscard]] int probes_per_edge() const { return limits_error_on_screen_ ? 3 : 1; }
  // Of an edge, by the points of the surface at those places; and of a triangle, by its centre.
  [[nodiscard]] float edge_load(const ProbePoint& from, const ProbePoint& to,
                                const ProbePoint* probes) const;
  [[nodiscard]] float centre_load(const ProbePoint& a, const ProbePoint& b, const ProbePoint& c,
                                  const ProbePoint& centre) const;
  // How much of an offset from a position the steps should allow for.
  [[nodiscard]] float error_of(Vec3f offset, const ProbePoint& from) const;
  // The turn of a piece of that length, lessened if it is too short to show.
  [[nodiscard]] float visible_turn(float angle, float length) const;

  // How many even parts a line needs, `parts` at least. It is a stretch of a curve, or runs along
  // `axis` of a surface at `across`. On a patch's side the answer depends on that side alone, so
  // both neighbours get the same.
  enum class Aim {
    tolerance,
    mesa_side,  // the same, but `parts` is given its leeway
    fitted,     // with room for the triangles beside it, and round
  };
  int even_parts(PatchIndex patch, Axis axis, float across, Interval extent, int parts, Aim aim);
  // Whether so many even parts of a stretch of a curve meet a tolerance for errors, by many probes.
  bool is_curve_within_error(std::size_t span, Interval extent, int parts);

 private:
  template <class V>
  void convert(const Vertex* vertices, ProbePoint* out) const;
  void append(std::span<const Vertex> vertices, ProbePoints& out) const;
  [[nodiscard]] float error_load(float error, float noise) const;
  [[nodiscard]] float pixels_apart(Vec3f point, const ProbePoint& probe) const;
  [[nodiscard]] float edge_load_on_screen(const ProbePoint& from, const ProbePoint& to,
                                          const ProbePoint* probes) const;
  float line_load(PatchIndex patch, Axis axis, float across, Interval extent, int parts, Aim aim);

  const Patches& patches_;
  Matrix4f to_sampling_;
  bool in_model_;
  bool counts_sliding_ = false;
  Criterion criterion_;
  bool limits_error_on_screen_;  // of a surface
  float tolerance_;
  float magnification_ = 0;    // the largest factor in the matrix
  float parameter_noise_ = 0;  // how far rounding u and v may move a point of the model
  Evaluator evaluator_;
  PooledVector<Vec2f> line_;
  ProbePoints along_line_;
};

}  // namespace glung::nurbs
