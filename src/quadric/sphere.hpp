#pragma once

#include <vector>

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
template <class Emitter>
class SphereDrawer {
 public:
  SphereDrawer(const Sphere& shape, Style style, Emitter emitter)
      : style_(style),
        emit_(emitter),
        radius_(static_cast<float>(shape.radius)),
        slices_(std::min(shape.slices, max_slices)),
        stacks_(std::min(shape.stacks, max_slices)),
        meridians_(slices_ + 1),
        parallels_(stacks_ + 1) {
    for (int i = 0; i <= slices_; ++i) {
      meridians_[i] = {heading(around(i, slices_)), texture_s(i, slices_),
                       Emitter::flat ? heading(around(i, slices_, mid_face)) : Vec2f{}};
    }
    for (int j = 0; j <= stacks_; ++j) {
      const SinCos polar = turn(pi * j / stacks_);
      const bool pole = j == 0 || j == stacks_;
      parallels_[j] = {pole ? 0 : static_cast<float>(shape.radius * polar.sin),
                       static_cast<float>(shape.radius * polar.cos), 1 - fraction(j, stacks_),
                       tilt(polar),
                       Emitter::flat ? tilt(turn(pi * (j - mid_face) / stacks_)) : Tilt{}};
    }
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
  // The parts of a normal away from the axis and along it.
  struct Tilt {
    float radial, z;
  };
  // The last member of each serves flat shading, and is for the faces before it.
  struct Meridian {
    Vec2f heading;
    float s;
    Vec2f face_heading;
  };
  struct Parallel {
    float radius, z, t;
    Tilt tilt, face_tilt;
  };

  Tilt tilt(SinCos polar) const {
    return {style_.oriented(static_cast<float>(polar.sin)),
            style_.oriented(static_cast<float>(polar.cos))};
  }

  GLU_NG_INLINE void normal(Vec2f heading, Tilt tilt) const {
    emit_.normal({heading.x * tilt.radial, heading.y * tilt.radial, tilt.z});
  }

  GLU_NG_INLINE void vertex(int i, int j) const {
    emit_.texcoord({meridians_[i].s, parallels_[j].t});
    const Vec2f across = meridians_[i].heading * parallels_[j].radius;
    emit_.vertex({across.x, across.y, parallels_[j].z});
  }

  GLU_NG_INLINE void smooth_vertex(int i, int j) const {
    if (Emitter::smooth) normal(meridians_[i].heading, parallels_[j].tilt);
    vertex(i, j);
  }

  void draw_faces() const {
    // A fan's apex could have only one texture coordinate, so a textured sphere is all bands.
    const int caps = Emitter::textured ? 0 : 1;
    if (caps != 0) {
      draw_cap(/*top=*/true);
      draw_cap(/*top=*/false);
    }
    for (int j = caps; j < stacks_ - caps; ++j) {
      const int first = style_.inside() ? j : j + 1;
      const int second = style_.inside() ? j + 1 : j;
      emit_.run(Primitive::quad_strip, slices_, [&](int i) {
        smooth_vertex(i, first);
        if (Emitter::flat) normal(meridians_[i].face_heading, parallels_[j + 1].face_tilt);
        smooth_vertex(i, second);
      });
    }
  }

  void draw_cap(bool top) const {
    const int pole = top ? 0 : stacks_;
    const int rim = top ? 1 : stacks_ - 1;
    const bool rising = top == style_.inside();
    // Mesa turns the pole's normal, which is almost on the axis, by the stack's number.
    if (Emitter::smooth)
      normal(meridians_[pole <= slices_ ? pole : 0].heading, parallels_[pole].tilt);
    emit_.begin(Primitive::triangle_fan);
    emit_.vertex({0, 0, top ? radius_ : -radius_});
    for (int step = 0; step <= slices_; ++step) {
      const int i = rising ? step : slices_ - step;
      const int face = rising ? i : i + 1;
      if (Emitter::flat && face <= slices_) {
        normal(meridians_[face].face_heading, parallels_[top ? 1 : stacks_].face_tilt);
      }
      smooth_vertex(i, rim);
    }
    emit_.end();
  }

  void draw_points() const {
    emit_.run(Primitive::points, stacks_, [&](int j) {
      for (int i = 0; i < slices_; ++i) {
        normal(meridians_[i].heading, parallels_[j].tilt);
        vertex(i, j);
      }
    });
  }

  void draw_lines() const {
    for (int j = 1; j < stacks_; ++j) {
      emit_.run(Primitive::line_strip, slices_, [&](int i) {
        if (Emitter::flat) normal(meridians_[i].face_heading, parallels_[j].tilt);
        smooth_vertex(i, j);
      });
    }
    for (int i = 0; i < slices_; ++i) {
      emit_.run(Primitive::line_strip, stacks_, [&](int j) {
        if (Emitter::flat) normal(meridians_[i].heading, parallels_[j].face_tilt);
        smooth_vertex(i, j);
      });
    }
  }

  Style style_;
  Emitter emit_;
  float radius_;
  int slices_, stacks_;
  std::vector<Meridian> meridians_;
  std::vector<Parallel> parallels_;
};

template <class Sink>
void draw(const Sphere& shape, Style style, Sink& sink) {
  with_emitter(style, sink, [&](auto emitter) { SphereDrawer(shape, style, emitter).draw(); });
}

}  // namespace glung::quadric
