#include "tess/vertex_order.hpp"

#include <algorithm>

#include "base/slices.hpp"
#include "tess/ties.hpp"

namespace glung::tess {

// Lists the vertices that have edges, in the order from which Mesa's sort starts.
inline void VertexOrder::list_vertices(const Mesh& mesh, std::span<const Index> contour_ends) {
  sorted_.clear();
  Vertex* out = sorted_.extend(mesh.vertex_count());
  for_each_as_mesa(contour_ends, [&](Index index) {
    *out = Mesh::first_point + index;
    out += mesh.outgoing(*out) != absent ? 1 : 0;
  });
  sorted_.resize(out - sorted_.data());
}

std::span<const Vertex> VertexOrder::sort(const Mesh& mesh, std::span<const Index> contour_ends,
                                          const Box& box) {
  list_vertices(mesh, contour_ends);
  if (sort_.sort(sorted_, mesh.points(), box)) order_ties(mesh, contour_ends);
  if (mesh.is_large()) sort_.release();
  sorted_.push_back(end_mark);
  return sorted_;
}

// Sorts again from the start, now as Mesa does, but on ranks instead of coordinates.
void VertexOrder::order_ties(const Mesh& mesh, std::span<const Index> contour_ends) {
  const auto points = mesh.points();
  Buffer<Index, small_polygon> ranks, reversed, bucket_ends;
  ranks.resize(mesh.vertex_count());
  Index rank = 0;
  for (std::size_t k = 0; k < sorted_.size(); ++k) {
    if (k > 0 && points[sorted_[k]] != points[sorted_[k - 1]]) ++rank;
    ranks[sorted_[k]] = rank;
  }
  list_vertices(mesh, contour_ends);
  shuffle_as_mesa(sorted_, ranks);
  // Mesa sorts downwards, and reads the result from the back.
  std::ranges::reverse_copy(sorted_, reversed.extend(sorted_.size()));
  bucket_ends.resize(rank + 1);
  const auto rank_of = [&](Vertex vertex) { return ranks[vertex]; };
  bucket_sort(reversed, rank_of, sorted_, bucket_ends);
}

}  // namespace glung::tess
