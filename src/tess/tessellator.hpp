// Polygons into triangles or outlines, with no callbacks.
#pragma once

#include <memory>

#include "tess/fan.hpp"
#include "tess/polygon.hpp"

namespace glung::tess {

// Keeps its working memory from one polygon to the next, so reuse it.
class Tessellator {
 public:
  // The result is empty unless the status is ok. After std::bad_alloc the object is still usable.
  [[nodiscard]] Status tessellate(const Polygon& polygon, Output output) {
    result_ = {};
    if (polygon.points.empty()) return Status::ok;
    const bool may_fan = polygon.allow_fan && output != Output::flagged_triangles;
    return may_fan && try_fan(polygon, output, result_, fan_run_) ? Status::ok
                                                                  : sweep(polygon, output);
  }

  // Valid until the next call of tessellate() or release().
  [[nodiscard]] const Tessellation& result() const { return result_; }

  // Gives the memory back.
  void release();

 private:
  class Workspace;
  // With this, the constructor needs no definition of the workspace, and can be inlined.
  struct Delete {
    void operator()(Workspace* workspace) const;
  };

  Status sweep(const Polygon& polygon, Output output);
  Status sweep_without_strays(const Polygon& polygon, Output output);

  std::unique_ptr<Workspace, Delete> workspace_;
  Tessellation result_;
  Run fan_run_{};
};

}  // namespace glung::tess
