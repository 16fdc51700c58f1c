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

// The vertices of a block, counted from its top left corner.
struct Lattice {
  std::span<const Vertex> vertices;
  std::size_t column_stride;

  [[nodiscard]] const Vertex& at(int column, int row) const {
    return vertices[column * column_stride + row];
  }
};

enum class Normals { from_map, from_map_or_derivatives };

class Evaluator {
 public:
  Evaluator(const Patches& patches, Normals normals);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  [[nodiscard]] bool yields(Attribute attribute) const {
    return map(attribute) != nullptr || (attribute == Attribute::normal && derives_normals_);
  }

  // Each result is valid until the next call.
  std::span<const Vertex> at(PatchIndex patch, std::span<const Vec2f> points);
  std::span<const Vertex> along_curve(std::size_t span, const Grid& samples);
  Lattice on_lattice(PatchIndex patch, const Tile& tile, const Block& block);

 private:
  [[nodiscard]] const BezierMap* map(Attribute attribute) const {
    return maps_[static_cast<std::size_t>(attribute)];
  }
  void resize(std::size_t length, std::size_t columns);
  std::span<const Vertex> evaluate(PatchIndex patch);

  const Patches& patches_;
  std::array<const BezierMap*, 4> maps_{};
  bool derives_normals_;

  // Columns of points, each padded to whole vectors. Short ones need no allocation.
  static constexpr std::size_t small = 64;
  std::size_t length_ = 0, stride_ = 0, columns_ = 0, capacity_ = small;
  std::array<float, 2 * small> small_parameters_;
  std::array<Vertex, small> small_vertices_;
  std::unique_ptr<float[]> large_parameters_;
  std::unique_ptr<Vertex[]> large_vertices_;
  float* u_ = small_parameters_.data();
  float* v_ = u_ + small;
  Vertex* vertices_ = small_vertices_.data();
};

}  // namespace glung::nurbs
