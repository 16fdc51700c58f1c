#include "nurbs/in_space_faces.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace glung::test {
namespace {

using harness::Random;
using std::numbers::pi;
using Curves = std::vector<PlaneCurve>;

std::vector<float> scaled_knots(std::vector<float> knots, double scale, double shift = 0) {
  for (float& knot : knots) knot = static_cast<float>(knot * scale + shift);
  return knots;
}

PlaneCurve spline_by(const Corners& corners, int order) {
  PlaneCurve curve{clamped(order, static_cast<int>(corners.size())), {}};
  for (const Vec2d corner : corners) curve.points.push_back({corner.x, corner.y, 1});
  return curve;
}

// Which of so many control points is at a place of the net.
std::size_t numbered(double place, std::size_t count) {
  return std::lround(place * static_cast<double>(count - 1));
}

Step freeform(Random& random, double size) {
  const Vec2d waves{random.real(1, 6), random.real(1, 4)};
  return surface(GL_MAP2_VERTEX_3, clamped(4, 9), clamped(4, 5), [&](Vec2d at) {
    return Coordinates{size * at.x * (1 + at.x), size * at.y,
                       size / 4 * std::sin(waves.x * at.x) * std::cos(waves.y * at.y)};
  });
}

std::pair<std::string, Step> random_face_map(Random& random) {
  const double radius = std::pow(10, random.real(0, 2));
  const double height = radius * std::pow(10, random.real(-1, 1));
  const double turn = random.pick({pi / 2, pi, 2 * pi, random.real(0.3, 6)});
  const double tube = radius * random.real(0.03, 0.5);
  switch (random.integer(0, 6)) {
    case 0: return {"cylinder", revolved(straight({radius, 0}, {radius, height}), turn)};
    case 1: return {"cone", revolved(straight({radius, 0}, {radius / 2, height}), turn)};
    case 2: return {"cone with its tip", revolved(straight({radius, 0}, {0, height}), turn)};
    case 3: return {"sphere", revolved(circular_arc({}, radius, -pi / 2, pi), turn)};
    case 4: return {"fillet", revolved(circular_arc({radius, 0}, tube, 0, pi / 2), turn)};
    case 5: return {"plane", plane_over({radius, height})};
    default: return {"freeform surface", freeform(random, radius)};
  }
}

// As where a pipe meets another.
Curves saddle_cut(Random& random) {
  const double phase = random.real(0, 6);
  Corners top;
  for (int i = 24; i >= 0; --i)
    top.push_back({i / 24.0, 0.7 + 0.25 * std::sin(phase + i * pi / 6)});
  return {straight({0, 0}, {1, 0}), straight({1, 0}, top.front()), spline_by(top, 4),
          straight(top.back(), {0, 0})};
}

// Its sides bend inward, so it is not monotone sideways.
Curves waisted(Random& random) {
  const double dent = random.real(0.02, 0.6);
  return {straight({0, 0}, {1, 0}), bezier({{1, 0}, {1 - dent, 0.5}, {1, 1}}),
          straight({1, 1}, {0, 1}), bezier({{0, 1}, {dent, 0.5}, {0, 0}})};
}

Curves slotted(Random& random) {
  const double half = random.real(0.03, 0.3);
  const double depth = random.real(0.35, 0.9);
  const double left = 0.5 - half;
  const double right = 0.5 + half;
  return {straight({0, 0}, {1, 0}),
          straight({1, 0}, {1, 1}),
          straight({1, 1}, {right, 1}),
          straight({right, 1}, {right, depth}),
          circular_arc({0.5, depth}, half, 0, -pi),
          straight({left, depth}, {left, 1}),
          straight({left, 1}, {0, 1}),
          straight({0, 1}, {0, 0})};
}

// As the flank of a thread.
Curves slanting_band(Random& random) {
  const double width = random.real(0.005, 0.1);
  return {straight({0, 0}, {1, 1 - width}), straight({1, 1 - width}, {1, 1}),
          straight({1, 1}, {0, width}), straight({0, width}, {0, 0})};
}

Curves crescent(Random& random) {
  const double bulge = random.real(0.3, 0.9);
  return {bezier({{0, 0.2}, {0.5, bulge}, {1, 0.2}}),
          bezier({{1, 0.2}, {0.5, bulge + random.real(0.01, 0.1)}, {0, 0.2}})};
}

// Of the unit square.
std::pair<std::string, std::vector<Curves>> random_loops(Random& random) {
  const Curves whole = rectangle({1, 1});
  const auto circle = [&](Vec2d centre, double radius, double turn) {
    return Curves{circular_arc(centre, radius, random.real(0, 6), turn)};
  };
  const double radius = random.real(0.02, 0.2);
  switch (random.integer(0, 7)) {
    case 0: return {"whole", {whole}};
    case 1: return {"cut by a pipe", {saddle_cut(random)}};
    case 2: return {"waisted", {waisted(random)}};
    case 3: return {"slotted", {slotted(random)}};
    case 4: return {"a slanting band", {slanting_band(random)}};
    case 5: return {"a crescent", {crescent(random)}};
    case 6:
      return {"a washer",
              {circle({0.5, 0.5}, 0.5, 2 * pi), circle({0.5, 0.5}, 0.5 - radius, -2 * pi)}};
    default:
      return {"drilled",
              {whole, circle({0.25, 0.4}, radius, -2 * pi), circle({0.7, 0.6}, 0.2, -2 * pi)}};
  }
}

// The ends of trims in STEP files meet only so closely.
void leave_gaps(Random& random, Curves& loop) {
  for (PlaneCurve& curve : loop) {
    curve.points.back() =
        curve.points.back() + Vec3d{random.real(-1e-4, 1e-4), random.real(-1e-4, 1e-4), 0};
  }
}

// The same points, with u and v exchanged.
Step with_parameters_swapped(Step map) {
  std::swap(map.u, map.v);
  return map;
}

}  // namespace

PlaneCurve bezier(const Corners& corners) {
  return spline_by(corners, static_cast<int>(corners.size()));
}

PlaneCurve straight(Vec2d from, Vec2d to) {
  PlaneCurve line = bezier({from, to});
  line.along.knots = scaled_knots(line.along.knots, std::hypot(to.x - from.x, to.y - from.y));
  return line;
}

PlaneCurve circular_arc(Vec2d centre, double radius, double start, double turn) {
  const int spans = static_cast<int>(std::ceil(std::abs(turn) / 2.1));
  const double half = turn / spans / 2;
  PlaneCurve arc{{{0}, 3}, {}};
  for (int i = 0; i <= 2 * spans; ++i) {
    const double weight = i % 2 == 0 ? 1 : std::cos(half);
    const double angle = start + i * half;
    const Vec2d point = centre * weight + Vec2d{std::cos(angle), std::sin(angle)} * radius;
    arc.points.push_back({point.x, point.y, weight});
    if (i % 2 == 0)
      arc.along.knots.insert(arc.along.knots.end(), 2, static_cast<float>(std::abs(i * half)));
  }
  arc.along.knots.push_back(arc.along.knots.back());
  return arc;
}

Step revolved(const PlaneCurve& profile, double turn) {
  const PlaneCurve circle = circular_arc({}, 1, 0, turn);
  return surface(GL_MAP2_VERTEX_4, circle.along, profile.along, [&](Vec2d at) {
    const Vec3d round = circle.points[numbered(at.x, circle.points.size())];
    const auto [radius, height, weight] = profile.points[numbered(at.y, profile.points.size())];
    return Coordinates{round.x * radius, round.y * radius, round.z * height, round.z * weight};
  });
}

Step plane_over(Vec2d size) {
  return surface(GL_MAP2_VERTEX_3, straight({}, {size.x, 0}).along, straight({}, {size.y, 0}).along,
                 [&](Vec2d at) {
                   return Coordinates{at.x * size.x, at.y * size.y, 0};
                 });
}

Steps trim_loop(const Curves& curves) {
  Steps loop{{Entry::begin_trim}};
  for (const PlaneCurve& piece : curves) {
    const bool rational = std::ranges::any_of(piece.points, [](Vec3d p) { return p.z != 1; });
    loop.push_back(curve(rational ? GLU_MAP1_TRIM_3 : GLU_MAP1_TRIM_2, piece.along, [&](Vec2d at) {
      const Vec3d point = piece.points[numbered(at.x, piece.points.size())];
      return Coordinates{point.x, point.y, point.z};
    }));
  }
  return loop + Steps{{Entry::end_trim}};
}

Curves rectangle(Vec2d size) {
  return {straight({0, 0}, {size.x, 0}), straight({size.x, 0}, size), straight(size, {0, size.y}),
          straight({0, size.y}, {0, 0})};
}

Steps reparametrised(Steps face, Vec2d scale, Vec2d shift) {
  for (Step& step : face) {
    if (step.entry == Entry::surface) {
      step.u.knots = scaled_knots(step.u.knots, scale.x, shift.x);
      step.v.knots = scaled_knots(step.v.knots, scale.y, shift.y);
      continue;
    }
    for (std::size_t i = 0; i < step.points.size(); i += step.u.stride) {
      const double weight = step.name == GLU_MAP1_TRIM_3 ? step.points[i + 2] : 1;
      step.points[i] = static_cast<float>(step.points[i] * scale.x + weight * shift.x);
      step.points[i + 1] = static_cast<float>(step.points[i + 1] * scale.y + weight * shift.y);
    }
  }
  return face;
}

CadFace random_face(Random& random) {
  auto [kind, map] = random_face_map(random);
  if (random.chance(0.3)) map = with_parameters_swapped(map);
  auto [cut, loops] = random_loops(random);
  const bool has_gaps = random.chance(0.25);
  Steps trims;
  for (Curves& loop : loops) {
    if (has_gaps) leave_gaps(random, loop);
    trims = trims + trim_loop(loop);
  }
  const Vec2d size{domain(map.u)[1], domain(map.v)[1]};
  const Vec2d shift{size.x * random.pick({0, 0, -1, 3}), size.y * random.pick({0, 0, -20})};
  return {kind + ", " + cut + (has_gaps ? ", with gaps" : ""),
          reparametrised(as_surface(Steps{map} + reparametrised(trims, size)), {1, 1}, shift),
          size_of_net(map)};
}

}  // namespace glung::test
