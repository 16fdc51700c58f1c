#pragma once

#include <array>
#include <cmath>
#include <utility>

#include "quadric/style.hpp"

namespace glung::quadric {

struct Disk {
  double inner_radius, outer_radius;
  int slices, loops;
  double start_degrees = 0, sweep_degrees = 360;

  std::int64_t cells() const { return grid_cells(slices, loops); }

  bool is_valid() const {
    return is_valid_grid(slices, loops) &&
           !(outer_radius <= 0 || inner_radius < 0 || inner_radius > outer_radius);
  }
};

template <class Emitter>
class DiskDrawer {
 public:
  DiskDrawer(const Disk& shape, Style style, Emitter emitter)
      : shape_(shape), style_(style), emit_(emitter), slices_(std::min(shape.slices, max_slices)) {
    double start = shape.start_degrees;
    double sweep = std::abs(shape.sweep_degrees) > 360 ? 360 : shape.sweep_degrees;
    if (sweep < 0) {
      start += sweep;
      sweep = -sweep;
    }
    const bool full = sweep == 360;
    has_ends_ = sweep < 360;
    last_spoke_ = full ? slices_ - 1 : slices_;
    const auto first = static_cast<float>(start / 180 * pi);
    for (int i = 0; i <= last_spoke_; ++i) {
      headings_[i] = heading(turn(first + pi * sweep / 180 * i / slices_));
    }
    if (full) headings_[slices_] = headings_[0];
  }

  void draw() const {
    emit_.normal({0, 0, style_.oriented(1.0F)});
    switch (style_.drawing) {
      case Drawing::fill: return draw_bands();
      case Drawing::point: return draw_points();
      case Drawing::line: return draw_lines();
      case Drawing::silhouette: return draw_silhouette();
    }
  }

 private:
  struct Loop {
    float radius, texture_radius;
  };

  // Loop 0 is the outer edge.
  Loop loop(int j) const {
    const auto width = static_cast<float>(shape_.outer_radius - shape_.inner_radius);
    const auto radius = static_cast<float>(shape_.outer_radius - width * fraction(j, shape_.loops));
    return {radius, static_cast<float>(radius / shape_.outer_radius / 2)};
  }

  bool has_width() const { return shape_.inner_radius != shape_.outer_radius; }

  GLU_NG_INLINE void texcoord(int i, float radius) const {
    emit_.texcoord(headings_[i] * radius + Vec2f{0.5F, 0.5F});
  }

  GLU_NG_INLINE void vertex(int i, Loop at) const {
    texcoord(i, at.texture_radius);
    const Vec2f position = headings_[i] * at.radius;
    emit_.vertex({position.x, position.y, 0});
  }

  void draw_bands() const {
    int bands = shape_.loops;
    if (shape_.inner_radius == 0) draw_centre(loop(--bands));
    for (int j = 0; j < bands; ++j) {
      Loop first = loop(j);
      Loop second = loop(j + 1);
      if (style_.inside()) std::swap(first, second);
      emit_.run(Primitive::quad_strip, slices_, [&](int i) {
        vertex(i, first);
        vertex(i, second);
      });
    }
  }

  void draw_centre(Loop rim) const {
    emit_.begin(Primitive::triangle_fan);
    emit_.texcoord({0.5F, 0.5F});
    emit_.vertex({0, 0, 0});
    for (int i = 0; i <= slices_; ++i) vertex(style_.inside() ? i : slices_ - i, rim);
    emit_.end();
  }

  void draw_points() const {
    emit_.run(Primitive::points, last_spoke_, [&](int i) {
      for (int j = 0; j <= shape_.loops; ++j) vertex(i, loop(j));
    });
  }

  void draw_lines() const {
    if (!has_width()) return draw_circle();
    for (int j = 0; j <= shape_.loops; ++j) draw_ring(loop(j));
    for (int i = 0; i <= last_spoke_; ++i) draw_spoke(i);
  }

  void draw_silhouette() const {
    if (has_ends_) {
      draw_spoke(0);
      draw_spoke(slices_);
    }
    draw_ring(loop(0));
    if (has_width()) draw_ring(loop(shape_.loops));
  }

  // Unlike a ring, Mesa scales this by the radius in double.
  void draw_circle() const {
    emit_.run(Primitive::line_strip, slices_, [&](int i) {
      const double radius = shape_.inner_radius;
      const Vec3d position = {radius * headings_[i].x, radius * headings_[i].y, 0};
      texcoord(i, 0.5F);
      emit_.vertex(position.as<float>());
    });
  }

  void draw_ring(Loop at) const {
    emit_.run(Primitive::line_strip, slices_, [&](int i) { vertex(i, at); });
  }

  void draw_spoke(int i) const {
    emit_.run(Primitive::line_strip, shape_.loops, [&](int j) { vertex(i, loop(j)); });
  }

  Disk shape_;
  Style style_;
  Emitter emit_;
  int slices_;
  int last_spoke_;
  bool has_ends_;  // not the opposite of full: a sweep of NaN is neither
  std::array<Vec2f, max_slices + 1> headings_;
};

template <class Sink>
void draw(const Disk& shape, Style style, Sink& sink) {
  with_emitter(style, sink, [&](auto emitter) { DiskDrawer(shape, style, emitter).draw(); });
}

}  // namespace glung::quadric
