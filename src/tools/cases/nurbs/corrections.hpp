// Proves that a surface's mesh differs from Mesa's because Mesa's is wrong and it is right.
#pragma once

#include "tools/cases/nurbs/drawing.hpp"
#include "tools/harness/verdict.hpp"

namespace glung::cases::nurbs {

inline constexpr const char* tolerance_correction = "the tolerance is kept";
inline constexpr const char* refusal_correction = "a sound shape is drawn";

// The correction, or else what stands in the way of one.
harness::Verdict correction_of_surface(const Shape& shape, const Drawing& reference,
                                       const Drawing& candidate);

// For two meshes that are alike but for their diagonals and inner points.
Fault check_no_worse_in_space(const Shape& shape, const Drawing& reference,
                              const Drawing& candidate);

// Whether the trims have a fault of the kind that this error of GLU's names.
bool trims_deserve(const Shape& shape, GLenum error);
// Whether faulty trims still mark out something in view. The shape must have a vertex map.
bool keeps_something(const Shape& shape);

}  // namespace glung::cases::nurbs
