// The measures by which NURBS drawings are judged, for tests that have no second library.
#pragma once

#include <optional>
#include <string>

#include "tools/cases/nurbs_drawing.hpp"

namespace glung::cases::nurbs {

// What is wrong, if anything.
using Fault = std::optional<std::string>;

// Every sample must have the values of the shape's maps at its parameters, within 1e-5 of their
// size, and no triangle may be clockwise.
Fault check_against_splines(const Shape& shape, const Drawing& drawing);

// Of the pixels that either picture draws, the share in which a channel differs by over 1/16.
double share_that_differs(const harness::Picture& a, const harness::Picture& b);

}  // namespace glung::cases::nurbs
