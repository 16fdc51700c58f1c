// Triangulates the monotone regions that the sweep leaves.
#pragma once

#include <array>
#include <span>

#include "base/buffer.hpp"
#include "tess/mesh.hpp"

namespace glung::tess {

// Corner k of triangle t is 4t + k, and also stands for the side that leaves it anticlockwise.
// Triangles count from 1, so that corner 0 can stand for all that is outside.
using Corner = Index;

inline Corner next_corner(Corner corner) {
  static constexpr std::array steps{1, 1, -2, 0};
  return corner + steps[corner % 4];
}
inline Corner previous_corner(Corner corner) {
  static constexpr std::array steps{2, -1, -1, 0};
  return corner + steps[corner % 4];
}

class Triangles {
 public:
  // Cuts up the loops that are inside, after which only the mesh's points may be used.
  void build(Mesh& mesh, WindingRule rule, bool find_neighbours);

  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] std::span<const Index> indices() const { return indices_; }
  [[nodiscard]] Index index(Corner corner) const { return indices_[corner - corner / 4 - 3]; }

  // These two need the neighbours. The same side in the triangle beyond it, or 0 on the border:
  [[nodiscard]] Corner opposite(Corner corner) const { return links_[corner]; }
  // A number for each triangle that is the caller's to use, at first 0. It lies where a fourth
  // corner's link would.
  Index& mark(Corner corner) { return links_[corner | 3]; }

 private:
  template <bool finds_neighbours>
  class Builder;

  Buffer<Index, 8 * small_polygon> indices_;
  Buffer<Corner, 12 * small_polygon> links_;
  // For each half-edge, the side of the finished triangle on its right, or 0 if there is none yet.
  Buffer<Corner, 3 * small_polygon> corner_across_;
  Index count_ = 0;
};

}  // namespace glung::tess
