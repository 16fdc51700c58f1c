#pragma once

#include "quadric/style.hpp"

namespace glung::quadric {

struct Sphere {
  double radius;
  int slices, stacks;

  std::int64_t cells() const { return grid_cells(slices, std::min(stacks, max_slices)); }

  bool is_valid() const {
    return is_valid_grid(slices, std::min(stacks, max_slices)) && !(radius < 0);
  }
};

// Slices are counted by i, and stacks by j from the +z pole.
template <class Pen>
class SphereDrawer {
 public:
  SphereDrawer(const Sphere& shape, Style style, Pen pen)
      : style_(style),
        pen_(pen),
        radius_(static_cast<float>(shape.radius)),
        slices_(std::min(shape.slices, max_slices)),
        stacks_(std::min(shape.stacks, max_slices)) {
    fill_texture_s(texture_s_, slices_);
    fill_circle(headings_, slices_, 0, heading);
    for (int j = 0; j <= stacks_; ++j) {
      const SinCos polar = turn(pi * j / stacks_);
      const bool pole = j == 0 || j == stacks_;
      levels_[j] = {pole ? 0 : static_cast<float>(shape.radius * polar.sin),
                    static_cast<float>(shape.radius * polar.cos), 1 - fraction(j, stacks_)};
      tilts_[j] = tilt(polar);
    }
    if (!Pen::flat) return;
    fill_circle(face_headings_, slices_, mid_face, heading);
    for (int j = 0; j <= stacks_; ++j) face_tilts_[j] = tilt(turn(pi * (j - mid_face) / stacks_));
  }

  void draw() const {
    switch (style_.drawing) {
      case Drawing::fill: return draw_faces();
      case Drawing::point: return draw_points();
      case Drawing::line:
      case Drawing::silhouette: return draw_lines();
    }
  }

 private:
  struct Level {
    float radius, z, t;
  };
  // The parts of a normal away from the axis and along it.
  struct Tilt {
    float radial, z;
  };

  Tilt tilt(SinCos polar) const {
    return {style_.oriented(static_cast<float>(polar.sin)),
            style_.oriented(static_cast<float>(polar.cos))};
  }

  GLU_NG_INLINE void normal(Vec2f heading, Tilt tilt) const {
    pen_.normal({heading.x * tilt.radial, heading.y * tilt.radial, tilt.z});
  }

  GLU_NG_INLINE void vertex(int i, int j) const {
    pen_.texcoord({texture_s_[i], levels_[j].t});
    const Vec2f across = headings_[i] * levels_[j].radius;
    pen_.vertex({across.x, across.y, levels_[j].z});
  }

  GLU_NG_INLINE void smooth_vertex(int i, int j) const {
    if (Pen::smooth) normal(headings_[i], tilts_[j]);
    vertex(i, j);
  }

  void draw_faces() const {
    // A fan's apex could have only one texture coordinate, so a textured sphere is all bands.
    const int caps = Pen::textured ? 0 : 1;
    if (caps != 0) {
      draw_cap(/*top=*/true);
      draw_cap(/*top=*/false);
    }
    for (int j = caps; j < stacks_ - caps; ++j) {
      const int first = style_.inside() ? j : j + 1;
      const int second = style_.inside() ? j + 1 : j;
      pen_.run(Primitive::quad_strip, slices_, [&](int i) {
        smooth_vertex(i, first);
        if (Pen::flat) normal(face_headings_[i], face_tilts_[j + 1]);
        smooth_vertex(i, second);
      });
    }
  }

  void draw_cap(bool top) const {
    const int pole = top ? 0 : stacks_;
    const int rim = top ? 1 : stacks_ - 1;
    const bool rising = top == style_.inside();
    // Mesa turns the pole's normal, which is almost on the axis, by the stack's number.
    if (Pen::smooth) normal(headings_[pole <= slices_ ? pole : 0], tilts_[pole]);
    pen_.begin(Primitive::triangle_fan);
    pen_.vertex({0, 0, top ? radius_ : -radius_});
    for (int step = 0; step <= slices_; ++step) {
      const int i = rising ? step : slices_ - step;
      const int face = rising ? i : i + 1;
      if (Pen::flat && face <= slices_) {
        normal(face_headings_[face], face_tilts_[top ? 1 : stacks_]);
      }
      smooth_vertex(i, rim);
    }
    pen_.end();
  }

  void draw_points() const {
    pen_.run(Primitive::points, stacks_, [&](int j) {
      for (int i = 0; i < slices_; ++i) {
        normal(headings_[i], tilts_[j]);
        vertex(i, j);
      }
    });
  }

  void draw_lines() const {
    for (int j = 1; j < stacks_; ++j) {
      pen_.run(Primitive::line_strip, slices_, [&](int i) {
        if (Pen::flat) normal(face_headings_[i], tilts_[j]);
        smooth_vertex(i, j);
      });
    }
    for (int i = 0; i < slices_; ++i) {
      pen_.run(Primitive::line_strip, stacks_, [&](int j) {
        if (Pen::flat) normal(headings_[i], face_tilts_[j]);
        smooth_vertex(i, j);
      });
    }
  }

  Style style_;
  Pen pen_;
  float radius_;
  int slices_, stacks_;
  PerSlice<Vec2f> headings_, face_headings_;
  PerSlice<float> texture_s_;
  PerSlice<Level> levels_;
  PerSlice<Tilt> tilts_, face_tilts_;
};

template <class Sink>
void draw(const Sphere& shape, Style style, Sink& sink) {
  with_pen(style, sink, [&](auto pen) { SphereDrawer(shape, style, pen).draw(); });
}

}  // namespace glung::quadric
