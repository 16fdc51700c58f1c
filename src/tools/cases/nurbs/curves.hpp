// Compares two drawings of a curve.
#pragma once

#include <string>

#include "tools/cases/nurbs/drawing.hpp"

namespace glung::cases::nurbs {

// Each line strip must have the reference's samples, unless those miss the tolerance and its own
// meet it. `correction` gets the name of any correction.
Fault compare_curves(const Shape& shape, const Drawing& reference, const Drawing& candidate,
                     std::string& correction);

// Whether a drawing follows the whole curve within its tolerance, with no other drawing to say so.
Fault check_curve(const Shape& shape, const Drawing& drawing);

}  // namespace glung::cases::nurbs
