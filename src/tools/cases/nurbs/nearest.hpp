// Distances from a point to triangles and segments in space.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "base/vec.hpp"

namespace glung::cases::nurbs {

// A segment is a triangle with one corner twice.
using Facet = std::array<Vec3d, 3>;

double distance(Vec3d point, const Facet& facet);

// A tree of bounding boxes over facets.
class FacetTree {
 public:
  explicit FacetTree(std::vector<Facet> facets);

  // To the nearest facet, or to the first that is found within `enough`. Infinite if there is none.
  [[nodiscard]] double distance_from(Vec3d point, double enough) const;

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
  void search(Node node, Vec3d point, double enough, double& nearest) const;

  std::vector<Facet> facets_;
  std::vector<Box> boxes_;
};

}  // namespace glung::cases::nurbs
