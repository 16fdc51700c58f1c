// Triangles in (u, v) that know their neighbours, so that edges can be flipped and points put in.
// Flips make it a constrained Delaunay triangulation, in a plane that is scaled so that a step
// along u is as long as one along v: C. Lawson, "Software for C1 surface interpolation", 1977.
#pragma once

#include <array>

#include "delaunay/linked_triangles.hpp"
#include "nurbs/mesh/piece_mesh.hpp"
#include "nurbs/pool.hpp"

namespace glung::nurbs {

using Triangle = std::array<Index, 3>;  // counter-clockwise

// A half-edge with no twin is on the border, and is never flipped or split.
class Triangulation {
 public:
  explicit Triangulation(PieceMesh& mesh) : mesh_(mesh) {}

  // Takes the triangles of the mesh's runs. They have no neighbours until link() is called.
  void read_runs();
  void link(Vec2f steps);
  // Replaces the mesh's runs with fans.
  void write_runs();

  [[nodiscard]] Index size() const { return links_.size(); }
  [[nodiscard]] Triangle operator[](Index t) const {
    return {links_.corners[3 * t], links_.corners[3 * t + 1], links_.corners[3 * t + 2]};
  }
  [[nodiscard]] bool is_border(Index half_edge) const {
    return links_.twins[half_edge] == delaunay::none;
  }

  // Each of these goes on to flip edges nearby until they are Delaunay. The last two add a point to
  // the mesh, unless rounding leaves no room for it.
  void improve(Index triangle);
  bool split_edge(Index half_edge);
  bool split_triangle(Index triangle);

  // Whether a triangle has been made or altered since take_changed() was last called.
  [[nodiscard]] bool has_changed(Index triangle) const { return is_changed_[triangle] != 0; }
  void take_changed(PooledVector<Index>& triangles);

 private:
  using Side = delaunay::LinkedTriangles::Side;

  [[nodiscard]] Vec2f point(Index index) const { return mesh_.points[index]; }
  [[nodiscard]] bool is_solid(Vec2f a, Vec2f b, Vec2f c) const;
  [[nodiscard]] bool should_flip(Index half_edge) const;
  void note_change(Index triangle);
  void flip_suspects();
  bool fill_with_star(Vec2f centre, std::span<const Side> sides, std::array<Index, 2> reused);

  PieceMesh& mesh_;
  delaunay::LinkedTriangles links_;
  PooledVector<Index> changed_;
  PooledVector<char> is_changed_;
  Vec2d scale_{};
  Vec2f rounding_{};
  std::size_t flips_left_ = 0;
};

}  // namespace glung::nurbs
