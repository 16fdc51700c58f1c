#pragma once

#include <cmath>
#include <utility>
#include <vector>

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

template <class Emitter>
class CylinderDrawer {
 public:
  CylinderDrawer(const Cylinder& shape, Style style, Emitter emitter)
      : shape_(shape),
        style_(style),
        emit_(emitter),
        slices_(std::min(shape.slices, max_slices)),
        borders_(slices_ + 1) {
    const float slant = shape.slant();
    const double radial = style.oriented(static_cast<float>(shape.height / slant));
    // Mesa forgets to turn this part inwards. A cylinder's zero keeps Mesa's sign.
    const float rise = shape.taper() / slant;
    const float axial = rise == 0 ? rise : style.oriented(rise);
    const auto normal = [&](SinCos angle) {
      return Vec3f{static_cast<float>(radial * angle.sin), static_cast<float>(radial * angle.cos),
                   axial};
    };
    for (int i = 0; i <= slices_; ++i) {
      const SinCos angle = around(i, slices_);
      borders_[i] = {heading(angle), texture_s(i, slices_), normal(angle),
                     normal(Emitter::flat ? around(i, slices_, mid_face) : angle)};
    }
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
    float s;
    Vec3f normal;
    Vec3f ring_normal;  // for flat shading, that of the face before the border
  };
  struct Level {
    float radius, z, t;
  };

  Level level(int j) const {
    const float t = fraction(j, shape_.stacks);
    return {static_cast<float>(shape_.base_radius - shape_.taper() * t),
            static_cast<float>(j * shape_.height / shape_.stacks), t};
  }

  GLU_NG_INLINE void vertex(int i, Level at) const {
    emit_.texcoord({borders_[i].s, at.t});
    const Vec2f across = borders_[i].heading * at.radius;
    emit_.vertex({across.x, across.y, at.z});
  }

  void draw_bands() const {
    for (int j = 0; j < shape_.stacks; ++j) {
      Level first = level(j);
      Level second = level(j + 1);
      if (style_.inside()) std::swap(first, second);
      emit_.run(Primitive::quad_strip, slices_, [&](int i) {
        emit_.normal(borders_[i].ring_normal);
        vertex(i, first);
        vertex(i, second);
      });
    }
  }

  void draw_points() const {
    emit_.run(Primitive::points, slices_ - 1, [&](int i) {
      emit_.normal(borders_[i].normal);
      for (int j = 0; j <= shape_.stacks; ++j) vertex(i, level(j));
    });
  }

  void draw_ring(Level at) const {
    emit_.run(Primitive::line_strip, slices_, [&](int i) {
      emit_.normal(borders_[i].ring_normal);
      vertex(i, at);
    });
  }

  void draw_lengthwise_lines() const {
    for (int i = 0; i < slices_; ++i) {
      // Mesa drops z here, so that on a cone this normal is short.
      emit_.normal({borders_[i].normal.x, borders_[i].normal.y, 0});
      emit_.run(Primitive::line_strip, shape_.stacks, [&](int j) { vertex(i, level(j)); });
    }
  }

  Cylinder shape_;
  Style style_;
  Emitter emit_;
  int slices_;
  std::vector<Border> borders_;
};

template <class Sink>
void draw(const Cylinder& shape, Style style, Sink& sink) {
  with_emitter(style, sink, [&](auto emitter) { CylinderDrawer(shape, style, emitter).draw(); });
}

}  // namespace glung::quadric
