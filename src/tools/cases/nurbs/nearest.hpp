// Distances from a point to triangles and segments in space.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/vec.hpp"

namespace glung::cases::nurbs {

using Facet = std::array<Vec3d, 3>;

inline Facet segment(Vec3d from, Vec3d to) {
  return {from, to, to};
}

double distance(Vec3d point, const Facet& facet);

// A tree of bounding boxes over facets.
class FacetTree {
 public:
  struct Nearest {
    double distance = HUGE_VAL;  // if there is no facet
    std::size_t number = 0;
  };

  FacetTree() = default;
  explicit FacetTree(std::span<const Facet> facets);

  // Or the first facet that is found within `enough`.
  [[nodiscard]] Nearest nearest(Vec3d point, double enough = 0) const;
  // The numbers of all facets so near.
  [[nodiscard]] std::vector<std::size_t> within(Vec3d point, double reach) const;

 private:
  struct Box {
    Vec3d low, high;
  };
  // The facets from `first` up to `last`. The halves of node n are nodes 2n and 2n + 1.
  struct Node {
    std::size_t number, first, last;

    [[nodiscard]] bool is_leaf() const { return last - first <= 4; }
    [[nodiscard]] std::array<Node, 2> halves() const;
  };

  void build(Node node);
  [[nodiscard]] double distance_to_box(Node node, Vec3d point) const;
  // Calls visit(distance, number) for the facets that may be within reach, the nearer ones first.
  // The visitor may shorten the reach.
  template <class Visit>
  void search(Node node, Vec3d point, const double& reach, Visit visit) const;

  std::vector<std::pair<Facet, std::size_t>> facets_;  // each with its number
  std::vector<Box> boxes_;
};

}  // namespace glung::cases::nurbs
