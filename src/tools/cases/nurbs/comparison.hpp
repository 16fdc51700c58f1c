// Compares what two libraries drew in one step of a NURBS script. Curves and untrimmed surfaces
// must have the reference's samples: bit for bit, unless the maps have different knots. Trimmed
// surfaces must have its border, area and density.
#pragma once

#include <string>

#include "tools/cases/nurbs/samples.hpp"

namespace glung::cases::nurbs {

inline constexpr const char* pole_correction = "a pole has its own normal and parameters";

// `control` is the reference's drawing of the control script. If the candidate differs only by a
// correction, that is no fault, and `correction` gets its name.
Fault compare_drawings(const Shape& shape, const Drawing& reference, const Drawing& control,
                       const Drawing& candidate, std::string& correction);

}  // namespace glung::cases::nurbs
