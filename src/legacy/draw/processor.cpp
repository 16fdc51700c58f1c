// The pipeline on the CPU, from vertices to the points, lines and triangles that are left to draw.
#include "legacy/draw/draw.hpp"
#include "legacy/draw/vertex_stage.hpp"
#include "legacy/parameters.hpp"
#include "mesh/assembly.hpp"

namespace glung::legacy {
namespace {

class Processor {
 public:
  Processor(Context& c, const Geometry& geometry) : c_(c), geometry_(geometry), clipper_(c) {
    const VertexStage stage(c);
    vertices_.reserve(geometry.size());
    Attributes vertex = c.current;
    auto earlier = geometry.earlier_materials.begin();
    for (std::size_t i = 0; i < geometry.size(); ++i) {
      for (int which = 0; which < attribute::count; ++which) {
        if (geometry.varies(which)) vertex[which] = geometry.columns[which][i];
      }
      while (earlier != geometry.earlier_materials.end() && earlier->vertex <= i) ++earlier;
      vertices_.push_back(stage.shade(vertex, earlier == geometry.earlier_materials.end()
                                                  ? c.lighting.materials
                                                  : earlier->materials));
      outside_.push_back(clipper_.outside(vertices_.back()));
    }
    out_.varying = c.renderer.attributes_used(c);
    if (driver::IsEnabled(GL_CULL_FACE) != GL_FALSE) culled_ = driver::integer(GL_CULL_FACE_MODE);
  }

  void run() {
    for (const Run& run : geometry_.runs) {
      const auto at = [&](std::size_t place) { return geometry_.vertex_of(run, place); };
      if (run.primitive == Primitive::points) {
        for (std::size_t i = 0; i < run.count; ++i) {
          if (outside_[at(i)] == 0) point(vertices_[at(i)]);
        }
      } else if (reduced(run.primitive) == Primitive::lines) {
        mesh::for_each_line(run.primitive, run.count, [&](std::size_t i, std::size_t j) {
          if (i == 0 || run.primitive == Primitive::lines) restart_stipple();
          Shaded a = vertices_[at(i)], b = vertices_[at(j)];
          if (is_flat()) take_colours(a, b);
          if (clipper_.clip(a, b)) line(a, b);
        });
      } else {
        faces(run);
      }
    }
    send();
  }

 private:
  bool is_flat() const { return c_.lighting.shade_model == GL_FLAT; }

  static void take_colours(Shaded& to, const Shaded& from) {
    for (const int which : {attribute::colour, attribute::secondary})
      to.values[which] = from.values[which];
    to.back_colours = from.back_colours;
  }

  // Filled faces are split as the driver's way splits them. Others stay whole, and show no
  // diagonal.
  void faces(const Run& run) {
    const bool has_flags = run.primitive == Primitive::triangles ||
                           run.primitive == Primitive::quads || run.primitive == Primitive::polygon;
    const auto face = [&](std::span<const std::size_t> places, std::size_t provoking) {
      corners_.clear();
      for (const std::size_t place : places) corners_.push_back(geometry_.vertex_of(run, place));
      polygon(geometry_.vertex_of(run, provoking), has_flags);
    };
    const bool is_filled = c_.polygon_modes[front] == GL_FILL && c_.polygon_modes[back] == GL_FILL;
    if (is_filled || run.primitive < Primitive::quads) {
      mesh::for_each_triangle(run.primitive, run.count, [&](auto i, auto j, auto k) {
        face(std::array{i, j, k}, k);
      });
    } else if (run.primitive == Primitive::polygon) {
      std::vector<std::size_t> places(run.count);
      for (std::size_t i = 0; i < places.size(); ++i) places[i] = i;
      if (places.size() > 2) face(places, 0);
    } else {
      const bool is_strip = run.primitive == Primitive::quad_strip;
      for (std::size_t i = 3; i < run.count; i += is_strip ? 2 : 4) {
        face(is_strip ? std::array{i - 3, i - 2, i, i - 1} : std::array{i - 3, i - 2, i - 1, i}, i);
      }
    }
  }

  void polygon(Index provoking, bool has_flags) {
    unsigned any_outside = 0, all_outside = ~0U;
    for (const Index corner : corners_)
      any_outside |= outside_[corner], all_outside &= outside_[corner];
    if (all_outside != 0) return;
    polygon_.clear();
    for (const Index corner : corners_) {
      Shaded& vertex = polygon_.emplace_back(vertices_[corner]);
      if (is_flat()) take_colours(vertex, vertices_[provoking]);
      if (!has_flags) vertex.values[attribute::edge_flag] = white;
    }
    if (any_outside != 0) clipper_.clip(polygon_, any_outside);
    if (polygon_.size() < 3) return;

    // Newell's normal in window space: its z is twice the area, and the others give the depth's
    // slopes.
    Vec3f normal = {};
    const Vec3f first = xyz(window_.of(polygon_[0].clip()));
    for (std::size_t i = 2; i < polygon_.size(); ++i) {
      normal = normal + cross(xyz(window_.of(polygon_[i - 1].clip())) - first,
                              xyz(window_.of(polygon_[i].clip())) - first);
    }
    const Face face = (normal.z > 0) == counter_clockwise_ ? front : back;
    if (culled_ == GL_FRONT_AND_BACK || culled_ == (face == front ? GL_FRONT : GL_BACK)) return;
    for (Shaded& vertex : polygon_) {
      if (face == back)
        std::tie(vertex.values[attribute::colour], vertex.values[attribute::secondary]) =
            std::pair(vertex.back_colours[0], vertex.back_colours[1]);
    }
    c_.polygon_modes[face] == GL_FILL ? fill() : outline(c_.polygon_modes[face], normal);
  }

  void fill() {
    for (std::size_t i = 2; i < polygon_.size(); ++i) {
      if (c_.render_mode == GL_FEEDBACK) feed_back(c_, GL_POLYGON_TOKEN), feed_back(c_, 3);
      emit(Primitive::triangles, {&polygon_[0], &polygon_[i - 1], &polygon_[i]});
    }
  }

  void outline(GLenum mode, Vec3f normal) {
    if (mode == GL_LINE ? c_.on.offset_lines : c_.on.offset_points) offset(normal);
    restart_stipple();
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
      if (polygon_[i].values[attribute::edge_flag][0] == 0) continue;
      mode == GL_LINE ? line(polygon_[i], polygon_[(i + 1) % polygon_.size()]) : point(polygon_[i]);
    }
  }

  // Section 3.5.5, for a depth buffer of 24 bits.
  void offset(Vec3f normal) {
    const float slope =
        normal.z == 0 ? 0 : std::max(std::abs(normal.x), std::abs(normal.y)) / std::abs(normal.z);
    const float depth = slope * driver::floats<1>(GL_POLYGON_OFFSET_FACTOR)[0] +
                        0x1p-23F * driver::floats<1>(GL_POLYGON_OFFSET_UNITS)[0];
    for (Shaded& vertex : polygon_) {
      Float4& clip = vertex.values[attribute::position];
      if (window_.scale[2] != 0)
        clip[2] =
            std::min(std::max(clip[2] + depth / window_.scale[2] * clip[3], -clip[3]), clip[3]);
    }
  }

  void point(const Shaded& vertex) {
    if (c_.render_mode == GL_FEEDBACK) feed_back(c_, GL_POINT_TOKEN);
    emit(Primitive::points, {&vertex});
  }

  void restart_stipple() { stipple_count_ = 0, is_stipple_reset_ = true; }

  void line(const Shaded& a, const Shaded& b) {
    if (c_.render_mode == GL_FEEDBACK)
      feed_back(c_, std::exchange(is_stipple_reset_, false) ? GL_LINE_RESET_TOKEN : GL_LINE_TOKEN);
    if (c_.render_mode != GL_RENDER || !c_.on.line_stipple) return segment(a, b);

    // The pattern advances by one for each fragment, that is for each pixel along the longer axis.
    const Float4 span = window_.of(b.clip()) - window_.of(a.clip());
    const float length = std::max(std::abs(span[0]), std::abs(span[1]));
    const int fragments = length < 0x1p20F ? static_cast<int>(std::ceil(length)) : 0;
    const auto at = [&](int fragment) {
      const float on_screen = std::min(static_cast<float>(fragment) / length, 1.0F);
      return a.towards(
          b, on_screen * a.clip()[3] / (on_screen * a.clip()[3] + (1 - on_screen) * b.clip()[3]));
    };
    const auto is_drawn = [&](int fragment) {
      const auto bit =
          (stipple_count_ + fragment) / static_cast<unsigned>(c_.lines.stipple_repeat) % 16;
      return fragment < fragments && (static_cast<unsigned>(c_.lines.stipple) >> bit & 1) != 0;
    };
    for (int start = 0, end = 0; start < fragments; start = ++end) {
      while (is_drawn(end)) ++end;
      if (end > start) segment(at(start), at(end));
    }
    stipple_count_ += fragments;
  }

  // A line too wide for the driver is a parallelogram, whose ends lie along the shorter axis.
  void segment(const Shaded& a, const Shaded& b) {
    if (c_.render_mode != GL_RENDER || c_.lines.width <= c_.renderer.widest_line())
      return emit(Primitive::lines, {&a, &b});
    const Float4 span = window_.of(b.clip()) - window_.of(a.clip());
    const int axis = std::abs(span[0]) >= std::abs(span[1]) ? 1 : 0;
    std::array corners = {a, a, b, b};
    for (int i = 0; i < 4; ++i) {
      Float4& clip = corners[i].values[attribute::position];
      clip[axis] +=
          (i % 2 == 0 ? -0.5F : 0.5F) * std::round(c_.lines.width) / window_.scale[axis] * clip[3];
    }
    emit(Primitive::triangles,
         {&corners[0], &corners[1], &corners[2], &corners[2], &corners[1], &corners[3]}, true);
  }

  void emit(Primitive primitive, std::initializer_list<const Shaded*> corners,
            bool is_line = false) {
    if (c_.render_mode != GL_RENDER) {
      for (const Shaded* corner : corners) {
        Attributes vertex = corner->values;
        vertex[attribute::position] = window_.of(corner->clip());
        c_.render_mode == GL_SELECT ? note_hit(c_, vertex[attribute::position][2])
                                    : feed_back(c_, vertex);
      }
      return;
    }
    if (primitive == Primitive::triangles && is_line != holds_wide_lines_)
      send(), holds_wide_lines_ = is_line;
    if (out_.runs.empty() || out_.runs.back().primitive != primitive)
      out_.runs.push_back({primitive, static_cast<Index>(out_.size()), 0});
    for (const Shaded* corner : corners) out_.add(corner->values);
    out_.runs.back().count += static_cast<Index>(corners.size());
  }

  void send() {
    if (out_.runs.empty()) return;
    c_.renderer.draw(c_, out_, holds_wide_lines_ ? Space::clip_lines : Space::clip);
    const unsigned varying = out_.varying;
    out_.clear();
    out_.varying = varying;
  }

  Context& c_;
  const Geometry& geometry_;
  const Clipper clipper_;
  const Window window_;
  const bool counter_clockwise_ = driver::integer(GL_FRONT_FACE) == GL_CCW;
  GLenum culled_ = GL_NONE;

  std::vector<Shaded> vertices_, polygon_;
  std::vector<unsigned> outside_;
  std::vector<Index> corners_;
  unsigned stipple_count_ = 0;
  bool is_stipple_reset_ = true, holds_wide_lines_ = false;
  Geometry out_;
};

}  // namespace

void process(Context& c, const Geometry& geometry) {
  Processor(c, geometry).run();
}

void note_hit(Context& c, float depth) {
  depth = clamped(Float4{depth})[0];
  const auto [nearest, furthest] = c.selection.depths.value_or(std::array{depth, depth});
  c.selection.depths = {std::min(nearest, depth), std::max(furthest, depth)};
}

void feed_back(Context& c, float value) {
  if (c.feedback.used < c.feedback.size) c.feedback.buffer[c.feedback.used] = value;
  ++c.feedback.used;
}

void feed_back(Context& c, const Attributes& vertex) {
  const GLenum type = c.feedback.type;
  const auto add = [&](int which, int count) {
    for (int i = 0; i < count; ++i) feed_back(c, vertex[which][i]);
  };
  add(attribute::position, type == GL_2D ? 2 : type == GL_4D_COLOR_TEXTURE ? 4 : 3);
  if (type >= GL_3D_COLOR) add(attribute::colour, 4);
  if (type >= GL_3D_COLOR_TEXTURE) add(attribute::texcoord0, 4);
}

}  // namespace glung::legacy
