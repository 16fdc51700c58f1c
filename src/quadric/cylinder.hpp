#pragma once

#include <cmath>
#include <utility>

#include "quadric/style.hpp"

namespace glung::quadric {

struct Cylinder {
  double base_radius, top_radius, height;
  int slices, stacks;

  // Mesa keeps both in float, and squares the taper in float too.
  float taper() const { return static_cast<float>(base_radius - top_radius); }
  float slant() const {
    return static_cast<float>(std::sqrt(static_cast<double>(taper() * taper()) + height * height));
  }

  std::int64_t cells() const { return grid_cells(slices, stacks); }

  bool is_valid() const {
    return is_valid_grid(slices, stacks) &&
           !(base_radius < 0 || top_radius < 0 || height < 0 || slant() == 0);
  }
};

template <class Pen>
class CylinderDrawer {
 public:
  CylinderDrawer(const Cylinder& shape, Style style, Pen pen)
      : shape_(shape), style_(style), pen_(pen), slices_(std::min(shape.slices, max_slices)) {
    const float slant = shape.slant();
    const double radial = style.oriented(static_cast<float>(shape.height / slant));
    const auto normal = [&](SinCos angle) {
      // As in Mesa, facing inside does not flip z.
      return Vec3f{static_cast<float>(radial * angle.sin), static_cast<float>(radial * angle.cos),
                   shape.taper() / slant};
    };
    fill_texture_s(texture_s_, slices_);
    fill_circle(borders_, slices_, 0, [&](SinCos a) { return Border{heading(a), normal(a)}; });
    if (Pen::flat) fill_circle(face_normals_, slices_, mid_face, normal);
  }

  void draw() const {
    switch (style_.drawing) {
      case Drawing::fill: return draw_bands();
      case Drawing::point: return draw_points();
      case Drawing::line:
        for (int j = 1; j < shape_.stacks; ++j) draw_ring(level(j));
        [[fallthrough]];
      case Drawing::silhouette:
        draw_ring(level(0));
        draw_ring(level(shape_.stacks));
        return draw_lengthwise_lines();
    }
  }

 private:
  struct Border {
    Vec2f heading;
    Vec3f normal;
  };
  struct Level {
    float radius, z, t;
  };

  Level level(int j) const {
    const float t = fraction(j, shape_.stacks);
    return {static_cast<float>(shape_.base_radius - shape_.taper() * t),
            static_cast<float>(j * shape_.height / shape_.stacks), t};
  }

  Vec3f ring_normal(int i) const { return Pen::flat ? face_normals_[i] : borders_[i].normal; }

  GLU_NG_INLINE void vertex(int i, Level at) const {
    pen_.texcoord({texture_s_[i], at.t});
    const Vec2f across = borders_[i].heading * at.radius;
    pen_.vertex({across.x, across.y, at.z});
  }

  void draw_bands() const {
    for (int j = 0; j < shape_.stacks; ++j) {
      Level first = level(j);
      Level second = level(j + 1);
      if (style_.inside()) std::swap(first, second);
      pen_.run(Primitive::quad_strip, slices_, [&](int i) {
        pen_.normal(ring_normal(i));
        vertex(i, first);
        vertex(i, second);
      });
    }
  }

  void draw_points() const {
    pen_.run(Primitive::points, slices_ - 1, [&](int i) {
      pen_.normal(borders_[i].normal);
      for (int j = 0; j <= shape_.stacks; ++j) vertex(i, level(j));
    });
  }

  void draw_ring(Level at) const {
    pen_.run(Primitive::line_strip, slices_, [&](int i) {
      pen_.normal(ring_normal(i));
      vertex(i, at);
    });
  }

  void draw_lengthwise_lines() const {
    for (int i = 0; i < slices_; ++i) {
      // Mesa drops z here, so that on a cone this normal is short.
      pen_.normal({borders_[i].normal.x, borders_[i].normal.y, 0});
      pen_.run(Primitive::line_strip, shape_.stacks, [&](int j) { vertex(i, level(j)); });
    }
  }

  Cylinder shape_;
  Style style_;
  Pen pen_;
  int slices_;
  PerSlice<Border> borders_;
  PerSlice<float> texture_s_;
  PerSlice<Vec3f> face_normals_;
};

template <class Sink>
void draw(const Cylinder& shape, Style style, Sink& sink) {
  with_pen(style, sink, [&](auto pen) { CylinderDrawer(shape, style, pen).draw(); });
}

}  // namespace glung::quadric
