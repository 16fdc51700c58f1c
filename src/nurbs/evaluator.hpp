// Evaluates all maps of a shape, several points at a time, to the bits that Mesa gets.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "nurbs/bezier.hpp"
#include "nurbs/tile.hpp"

namespace glung::nurbs {

// Values that the shape has no map for are not set. Those that a map lacks are zero.
struct Vertex {
  Point texcoord, color, normal;
  // Divided by the weight. Then 1 on a curve, and u and v on a surface, as Mesa passes them.
  std::array<float, 8> position;
};

enum class Normals { from_map, from_map_or_derivatives };

class Evaluator {
 public:
  Evaluator(const Patches& patches, Normals normals);

  [[nodiscard]] bool yields(Attribute attribute) const {
    return map(attribute) != nullptr || (attribute == Attribute::normal && derives_normals_);
  }

  // Each result is valid until the next call.
  std::span<const Vertex> at(PatchIndex patch, std::span<const Vec2f> points);
  std::span<const Vertex> along_curve(std::size_t span, const Grid& samples);
  // Some of a block's lines, counted from its first: rows from the top, each running left, or else
  // columns from the left, each running up.
  std::span<const Vertex> on_lines(PatchIndex patch, const Tile& tile, const Block& block,
                                   bool rows, Range lines);

 private:
  [[nodiscard]] const BezierMap* map(Attribute attribute) const {
    return maps_[static_cast<std::size_t>(attribute)];
  }
  void resize(std::size_t count);
  std::span<const Vertex> evaluate(PatchIndex patch);

  const Patches& patches_;
  std::array<const BezierMap*, 4> maps_{};
  bool derives_normals_;
  std::size_t count_ = 0;
  std::size_t capacity_ = 0;
  std::unique_ptr<float[]> parameters_;  // all u, then all v
  std::unique_ptr<Vertex[]> vertices_;
};

}  // namespace glung::nurbs
