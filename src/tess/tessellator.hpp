// Polygons into triangles or outlines, with no callbacks. docs/tessellator.md explains the stages.
#pragma once

#include <memory>

#include "base/buffer.hpp"
#include "tess/fan.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// Keeps its working memory from one polygon to the next, so reuse it.
class Tessellator {
 public:
  Tessellator();
  ~Tessellator();

  // The result is empty unless the status is ok. After std::bad_alloc the object is still usable.
  [[nodiscard]] Status tessellate(const Polygon& polygon, Output output);

  // Valid until the next call of tessellate().
  [[nodiscard]] const Tessellation& result() const { return result_; }

 private:
  class Workspace;

  [[gnu::noinline]] Status sweep(const Polygon& polygon, Output output, Fan fan);
  void write_fan(Index count, bool is_forward, Output output);

  std::unique_ptr<Workspace> workspace_;  // made for the first polygon that needs the sweep
  Tessellation result_;
  Buffer<Index, 16> fan_indices_;
  Run fan_run_{};
};

}  // namespace glung::tess
