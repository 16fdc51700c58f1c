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

inline Index triangle_of(Corner corner) {
  return corner / 4;
}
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
  // Uses up the loops that are inside.
  void build(Mesh& mesh, WindingRule rule, bool find_neighbours);

  [[nodiscard]] Index count() const { return static_cast<Index>(indices_.size() / 3); }
  [[nodiscard]] std::span<const Index> indices() const { return indices_; }
  [[nodiscard]] Index index(Corner corner) const {
    return indices_[corner - triangle_of(corner) - 3];
  }

  // These two need the neighbours. The side that runs the other way, in the next triangle:
  [[nodiscard]] Corner opposite(Corner corner) const { return links_[corner]; }
  // A number that is the caller's to use, at first 0. It takes the place of a fourth corner.
  Index& mark(Corner corner) { return links_[corner | 3]; }

 private:
  template <bool find_neighbours>
  class Builder;

  Buffer<Index, 8 * small_polygon> indices_;
  Buffer<Corner, 12 * small_polygon> links_;
  Buffer<Corner, 3 * small_polygon> beyond_dart_;
};

}  // namespace glung::tess
