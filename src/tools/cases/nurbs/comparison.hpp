// Compares what two libraries drew in one step of a NURBS script.
#pragma once

#include <string>

#include "tools/cases/nurbs/drawing.hpp"

namespace glung::cases::nurbs {

// `control` is the reference's drawing of the control script. If the candidate differs only by a
// correction, that is no fault, and `correction` gets its name.
Fault compare_drawings(const Shape& shape, const Drawing& reference, const Drawing& control,
                       const Drawing& candidate, std::string& correction);

}  // namespace glung::cases::nurbs
