// The rules that a polygon's callbacks obey, whatever region they cover.
#pragma once

#include <span>

#include "tools/cases/tessellation/model.hpp"

namespace glung::cases {

inline bool can_combine(const Tessellations::Job& job, const TessellatorModel& model) {
  return !job.combine_returns_null && model.has_callback(GLU_TESS_COMBINE);
}

// The events, with the `begin` and `end` that a caller with those callbacks would have seen.
harness::Trace framed(const TessellatorModel& model, std::span<const harness::Event> events);

// What is wrong with the primitives, the edge flags, the calls of combine or the polygon's data.
// Null if nothing is. The model must show the output.
const char* fault_in_stream(const Tessellations::Job& job, const TessellatorModel& model,
                            std::span<const harness::Event> events);

}  // namespace glung::cases
