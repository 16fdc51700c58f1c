// The splines in a NURBS script, worked out in double precision and with none of a GLU's methods.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "base/vec.hpp"
#include "tools/cases/nurbs/case.hpp"

namespace glung::cases::nurbs {

using Step = Nurbs::Step;
using Entry = Nurbs::Entry;

enum Attribute { texcoord, color, normal, position, attribute_count };
using Coordinates = std::array<double, 4>;

// For a type that GLU knows; otherwise attribute_count and 0.
Attribute attribute_of(unsigned type);
int size_of(unsigned type);

// How many floats a curve, surface or polyline step reads.
std::size_t floats_read(const Step& step);

// Whether the step is a curve or surface that value_at can take.
bool is_spline(const Step& step);
// Whether it is a sound one in which two knots differ by less than Mesa can tell apart.
bool has_close_knots(const Step& step);
std::array<double, 2> domain(const Nurbs::Direction& direction);
// The ends of each knot span of the domain that is not empty.
std::vector<std::array<double, 2>> spans_of(const Nurbs::Direction& direction);

// The diagonal of the box round the control points of a vertex map.
double size_of_net(const Step& map);

// By de Boor's algorithm. A rational position is divided, and keeps 1 as its fourth coordinate.
Coordinates value_at(const Step& spline, Vec2d at);
// The two partial derivatives of a surface, by differences within one patch.
std::array<Vec3d, 2> tangents_at(const Step& surface, Vec2d at);
// Whether the direction is the surface's unit normal there, to a degree or so.
bool is_normal_at(const Step& surface, Vec2d at, const Coordinates& direction);

// Gives the map the other's breaks, and keeps its shape. False if it has them, or is too large to
// be worth it.
bool adopt_breaks(Step& map, const Step& other);

}  // namespace glung::cases::nurbs
