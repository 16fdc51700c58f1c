// Polygons into triangles or outlines, with no callbacks.
#pragma once

#include <memory>

#include "tess/polygon.hpp"

namespace glung::tess {

// Keeps its working memory from one polygon to the next, so reuse it.
class Tessellator {
 public:
  Tessellator() noexcept;
  ~Tessellator();

  // The result is empty unless the status is ok. After std::bad_alloc the object is still usable.
  [[nodiscard]] Status tessellate(const Polygon& polygon, Output output);

  // Valid until the next call of tessellate().
  [[nodiscard]] const Tessellation& result() const { return result_; }

 private:
  struct Workspace;

  std::unique_ptr<Workspace> workspace_;
  Tessellation result_;
};

}  // namespace glung::tess
