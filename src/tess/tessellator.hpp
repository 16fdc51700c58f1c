// Polygons into triangles or outlines, with no callbacks.
#pragma once

#include <memory>

#include "tess/buffer.hpp"
#include "tess/fan.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// Keeps its working memory from one polygon to the next, so reuse it.
class Tessellator {
 public:
  Tessellator() noexcept;
  ~Tessellator();

  // The result is empty unless the status is ok. After std::bad_alloc the object is still usable.
  [[nodiscard]] Status tessellate(const Polygon& polygon, Output output);

  // Valid until the next call of tessellate() or release().
  [[nodiscard]] const Tessellation& result() const { return result_; }

  // Gives the memory back.
  void release();

 private:
  class Workspace;

  Status tessellate_without_strays(const Polygon& polygon, Output output);
  void emit_fan(Fan fan, Index count, Output output);

  std::unique_ptr<Workspace> workspace_;
  Tessellation result_;
  Run fan_run_{};
  Buffer<Index, max_fan_points> fan_indices_;
};

}  // namespace glung::tess
