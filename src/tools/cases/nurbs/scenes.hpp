// Builds NURBS scripts: for the seeded cases, and for tests and benchmarks with a scene in mind.
#pragma once

#include <functional>
#include <vector>

#include "tools/cases/nurbs/model.hpp"

namespace glung::cases::nurbs {

using Steps = std::vector<Step>;
using Corners = std::vector<Vec2d>;

Step property(unsigned name, float value);
Step callback(unsigned name);

// Tessellator mode, with every plain callback and no matrices.
Steps calling_back();

// Loads a view, along no axis and no diagonal, in which that length is 400 pixels.
Step view_across(double size);

// Even knots over [0, 1], clamped at both ends. With as many points as its order, a Bézier span.
Nurbs::Direction clamped(int order, int points);

// `point` gets the place of a control point in the net, each way from 0 to 1.
using NetFunction = std::function<Coordinates(Vec2d)>;
Step curve(unsigned type, Nurbs::Direction u, const NetFunction& point);
Step surface(unsigned type, Nurbs::Direction u, Nurbs::Direction v, const NetFunction& point);

// Counter-clockwise, or for a negative count clockwise.
Corners ring(Vec2d centre, double radius, int count);
Step polyline(const Corners& corners);
// Trim loops: through the corners and back to the first, or a closed spline that they control.
Steps polygon_trim(Corners corners);
Steps spline_trim(const Corners& corners, int order);

Steps operator+(Steps a, const Steps& b);
Steps as_curve(const Steps& maps);
Steps as_surface(const Steps& maps_and_trims);

}  // namespace glung::cases::nurbs
