// Polygons into triangles or outlines, with no callbacks. docs/tessellator.md explains the stages.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

#include "base/buffer.hpp"
#include "base/invariant.hpp"
#include "tess/fan.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// Keeps its working memory from one polygon to the next, so reuse it.
class Tessellator {
 public:
  Tessellator();
  ~Tessellator();

  // The result is empty unless the status is ok. After std::bad_alloc the object is still usable.
  [[nodiscard]] Status tessellate(const Polygon& polygon, Output output);

  // Valid until the next call of tessellate().
  [[nodiscard]] const Tessellation& result() const { return result_; }

 private:
  class Workspace;

  [[gnu::noinline]] Status sweep(const Polygon& polygon, Output output);
  [[gnu::noinline]] Status correct_fan(const Polygon& polygon, Output output);
  bool write_triangle(const Polygon& polygon);
  void write_fan(Index count, bool is_forward, Output output);
  [[gnu::noinline]] std::span<const Index> list_fan(Index count, bool is_forward,
                                                    bool as_triangles);

  std::unique_ptr<Workspace> workspace_;  // made for the first polygon that needs the sweep
  Tessellation result_;
  Buffer<Index, 16> fan_indices_;
  Run fan_run_{};
};

inline Status Tessellator::tessellate(const Polygon& polygon, Output output) {
  result_ = {};
  if (polygon.points.empty()) return Status::ok;
  GLU_NG_ASSERT(std::ranges::is_sorted(polygon.contour_ends));
  GLU_NG_ASSERT(polygon.contour_ends.back() == polygon.points.size());

  const bool has_flags = output == Output::flagged_triangles;
  if (has_flags && polygon.points.size() == 3 && write_triangle(polygon)) return Status::ok;
  const bool may_fan = polygon.allow_fan && !has_flags;
  const Fan fan = may_fan ? fit_fan(polygon) : Fan::unfit;
  if (fan == Fan::unfit) return sweep(polygon, output);
  if (fan == Fan::overlapping) return correct_fan(polygon, output);
  if (fan != Fan::empty) write_fan(polygon.contour_ends[0], fan == Fan::forward, output);
  return Status::ok;
}

inline void Tessellator::write_fan(Index count, bool is_forward, Output output) {
  // The usual fan is the contour as it came.
  static constexpr auto in_order = [] {
    std::array<Index, max_fan_points> indices{};
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
  }();
  const bool as_triangles = output == Output::triangles;
  result_.indices = is_forward && !as_triangles ? std::span<const Index>(in_order).first(count)
                                                : list_fan(count, is_forward, as_triangles);
  const auto filled = as_triangles || count == 3 ? Primitive::triangles : Primitive::triangle_fan;
  fan_run_ = {output == Output::boundary ? Primitive::line_loop : filled,
              static_cast<Index>(result_.indices.size())};
  result_.runs = {&fan_run_, 1};
}

}  // namespace glung::tess
