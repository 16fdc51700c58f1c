// Seeded surfaces shaped like the faces of CAD models, in millimetres and radians.
#pragma once

#include <string>
#include <vector>

#include "tools/cases/nurbs/scenes.hpp"
#include "tools/harness/random.hpp"

namespace glung::test {

using namespace cases::nurbs;

// A rational curve in a plane, with points (wx, wy, w).
struct PlaneCurve {
  cases::Nurbs::Direction along;
  std::vector<Vec3d> points;
};

// One span, from 0 to 1.
PlaneCurve bezier(const Corners& corners);
// Over its length.
PlaneCurve straight(Vec2d from, Vec2d to);
// Over the angle that it turns through, which is negative for a clockwise one.
PlaneCurve circular_arc(Vec2d centre, double radius, double start, double turn);

// Turns a profile of (radius, height) round the z axis. u is the angle.
Step revolved(const PlaneCurve& profile, double turn);
// The plane z = 0, on which (u, v) is (x, y).
Step plane_over(Vec2d size);
Steps trim_loop(const std::vector<PlaneCurve>& curves);
// Four lines, round the rectangle from the origin.
std::vector<PlaneCurve> rectangle(Vec2d size);

// The same face, with its parameters multiplied and then shifted.
Steps reparametrised(Steps face, Vec2d scale, Vec2d shift = {});

struct CadFace {
  std::string name;
  Steps steps;  // from gluBeginSurface to gluEndSurface
  double size;  // the diagonal of the box round the control points
};

CadFace random_face(harness::Random& random);

}  // namespace glung::test
