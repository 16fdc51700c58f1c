// Triangles in (u, v) that know their neighbours, so that edges can be flipped and points put in.
// Flips make it a constrained Delaunay triangulation, in a plane that is scaled so that a step
// along u is as long as one along v: C. Lawson, "Software for C1 surface interpolation", 1977.
#pragma once

#include <array>
#include <vector>

#include "nurbs/mesh/piece_mesh.hpp"

namespace glung::nurbs {

using Triangle = std::array<Index, 3>;  // counter-clockwise

// Half-edge 3t + i runs from corner i of triangle t to the next. One with no twin is on the border,
// and is never flipped or split.
class Triangulation {
 public:
  explicit Triangulation(PieceMesh& mesh) : mesh_(mesh) {}

  // Takes the triangles of the mesh's runs. They have no neighbours until link() is called.
  void read_runs();
  void link(Vec2f steps);
  // Replaces the mesh's runs with fans.
  void write_runs();

  [[nodiscard]] Index size() const { return static_cast<Index>(corners_.size() / 3); }
  [[nodiscard]] Triangle operator[](Index t) const {
    return {corners_[3 * t], corners_[3 * t + 1], corners_[3 * t + 2]};
  }
  [[nodiscard]] bool is_border(Index half_edge) const { return twins_[half_edge] == none; }

  // Each of these goes on to flip edges nearby until they are Delaunay. The last two add a point to
  // the mesh, unless rounding leaves no room for it.
  void improve(Index triangle);
  bool split_edge(Index half_edge);
  bool split_triangle(Index triangle);

  // Whether a triangle has been made or altered since take_changed() was last called.
  [[nodiscard]] bool has_changed(Index triangle) const { return is_changed_[triangle] != 0; }
  void take_changed(std::vector<Index>& triangles);

 private:
  static constexpr Index none = ~Index{0};

  // An edge of a hole that is to be filled again: where it starts, and its twin outside.
  struct Side {
    Index from, twin;
  };

  [[nodiscard]] Vec2f point(Index index) const { return mesh_.points[index]; }
  [[nodiscard]] Side side(Index half_edge) const {
    return {corners_[half_edge], twins_[half_edge]};
  }
  [[nodiscard]] bool is_solid(Vec2f a, Vec2f b, Vec2f c) const;
  [[nodiscard]] bool should_flip(Index half_edge) const;
  void weld();
  void join(Index half_edge, Index twin);
  void set(Index triangle, Triangle corners);
  void flip(Index half_edge);
  void flip_suspects();
  bool fill_with_star(Vec2f centre, std::span<const Side> sides, std::array<Index, 2> reused);

  PieceMesh& mesh_;
  Buffer<Index, 256> corners_;  // by half-edge, as is the next
  std::vector<Index> twins_;
  std::vector<Index> suspects_;  // half-edges that may need a flip
  std::vector<Index> changed_, table_;
  std::vector<char> is_changed_;
  Vec2d scale_{};
  Vec2f rounding_{};
  std::size_t flips_left_ = 0;
};

}  // namespace glung::nurbs
