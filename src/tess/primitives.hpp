// Puts a tessellation into the runs that GLU delivers.
#pragma once

#include "base/buffer.hpp"
#include "tess/mesh.hpp"
#include "tess/triangles.hpp"

namespace glung::tess {

// Each function replaces the content.
class Primitives {
 public:
  // Greedily makes the largest fans and strips.
  void group(Triangles& triangles);
  // Separate triangles, with edge flags.
  void list(const Triangles& triangles);
  // Line loops round the inside. Drops the edges that have the inside on both sides.
  void outline(Mesh& mesh, WindingRule rule);

  [[nodiscard]] std::span<const Index> indices() const { return indices_; }
  [[nodiscard]] std::span<const Run> runs() const { return runs_; }
  [[nodiscard]] std::span<const bool> edge_flags() const { return edge_flags_; }

 private:
  class Grouper;

  void clear();
  void end_run(Primitive primitive);

  Buffer<Index, 3 * small_polygon> indices_;
  Buffer<Run, small_polygon / 2> runs_;
  Buffer<bool, 3 * small_polygon> edge_flags_;
  Buffer<Corner, small_polygon / 2> singles_;  // triangles that are in no fan or strip
};

}  // namespace glung::tess
