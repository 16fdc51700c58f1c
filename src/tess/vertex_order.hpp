// Sorts a polygon's vertices for the sweep. They are dealt into buckets by x until few are left in
// each. Those are ranked by coarse keys, and an insertion sort does the rest.
#pragma once

#include <span>

#include "base/buffer.hpp"
#include "tess/mesh.hpp"

namespace glung::tess {

class VertexOrder {
 public:
  // The right end of the upper sentinel, which every point precedes.
  static constexpr Vertex end_mark = Mesh::upper_sentinel;

  // The mesh's vertices from left to right, those in one place in Mesa's order, and `end_mark`.
  std::span<const Vertex> sort(const Mesh& mesh, std::span<const Index> contour_ends,
                               const Box& box);

  void release() { sorted_.release(); }

 private:
  [[nodiscard]] bool is_left_of(Vertex a, Vertex b) const {
    return !precedes(points_[b], points_[a]);
  }
  void list_vertices(const Mesh& mesh, std::span<const Index> contour_ends);
  void sort_roughly(std::span<Vertex> vertices, const Box& box, std::size_t depth);
  void sort_by_insertion(std::span<Vertex> vertices);
  void order_ties(const Mesh& mesh, std::span<const Index> contour_ends);

  std::span<const Point> points_;
  bool found_ties_ = false;
  Buffer<Vertex, small_polygon> sorted_, spare_;
  Buffer<Index, small_polygon> bucket_ends_;
};

}  // namespace glung::tess
