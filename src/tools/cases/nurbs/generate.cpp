// Seeded NURBS scripts: sound curves and surfaces of every kind, and misuse that Mesa survives.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "tools/cases/nurbs/scenes.hpp"

namespace glung::cases {
namespace {

using namespace nurbs;
using harness::Random;
using Direction = Nurbs::Direction;

float real(Random& random, double low, double high) {
  return static_cast<float>(random.real(low, high));
}

// A tilted view of the cube from -1 to 1, which may reach past the picture.
Nurbs::View random_view(Random& random) {
  const float tilt = real(random, -0.6, 0.6);
  const float zoom = random.chance(0.8) ? 0.85F : 1.6F;
  const float c = zoom * std::cos(tilt);
  const float s = zoom * std::sin(tilt);
  Nurbs::View view{{zoom, 0, 0, 0, 0, c, s, 0, 0, -s, c, 0, real(random, -0.1, 0.1), 0, -4, 1},
                   {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.3F, 0, 0, 0, -1.2F, 1}};
  if (random.chance(0.6))
    view.projection = {4, 0, 0, 0, 0, 4, 0, 0, 0, 0, -1.25F, -1, 0, 0, -2.25F, 0};
  view.viewport = {0, 0, random.pick({160, 256}), random.pick({191, 256})};
  return view;
}

Direction random_basis(Random& random, int most_spans) {
  const int order =
      random.chance(0.03) ? random.integer(7, 24) : random.pick({2, 3, 3, 4, 4, 4, 5, 6});
  const int spans = order > 6 ? 1 : random.integer(1, most_spans);
  Direction along = clamped(order, order + spans - 1);
  along.stride = random.pick({0, 0, 3});
  if (random.chance(0.4)) return along;
  std::vector<float>& knots = along.knots;
  knots[0] = real(random, -2, 1);
  for (std::size_t i = 1; i < knots.size(); ++i) knots[i] = knots[i - 1] + real(random, 0.2, 0.7);
  if (spans > 2 && order > 2 && random.chance(0.5)) knots[order + 1] = knots[order];
  if (random.chance(0.6)) {
    std::fill_n(knots.begin(), order, knots[order - 1]);
    std::fill_n(knots.rbegin(), order, knots[knots.size() - order]);
  }
  return along;
}

// Another basis over the same domain.
Direction other_basis(Random& random, const Direction& along) {
  const auto [low, high] = domain(along);
  Direction other = clamped(2, random.integer(2, 3));
  for (float& knot : other.knots) knot = static_cast<float>(low * (1 - knot) + high * knot);
  return other;
}

Steps random_maps(Random& random, bool is_surface, bool may_differ) {
  const Direction u = random_basis(random, is_surface ? 3 : 6);
  const Direction v = is_surface ? random_basis(random, 3) : Direction{};
  const auto map = [&](unsigned curve_type, bool own_knots, const NetFunction& point) {
    const Direction along_u = own_knots ? other_basis(random, u) : u;
    if (!is_surface) return curve(curve_type, along_u, point);
    return surface(curve_type + (GL_MAP2_COLOR_4 - GL_MAP1_COLOR_4), along_u,
                   own_knots ? other_basis(random, v) : v, point);
  };
  const bool rational = random.chance(0.35);
  const Vec2d phase{random.real(0, 6), random.real(0, 6)};
  Steps maps{map(rational ? GL_MAP1_VERTEX_4 : GL_MAP1_VERTEX_3, false, [&](Vec2d at) {
    const double w = rational ? random.real(0.8, 1.3) : 1;
    const double y = is_surface ? 2 * at.y - 1 : random.real(-1, 1);
    const double z = 0.4 * std::sin(3 * at.x + phase.x) * std::sin(3 * at.y + phase.y);
    return Coordinates{w * (2 * at.x - 1 + random.real(-0.03, 0.03)), w * y, w * z, w};
  })};
  const auto smooth = [&](Vec2d at) {
    return Coordinates{0.2 + 0.6 * at.x, 0.2 + 0.6 * at.y, random.real(0.7, 0.8), 1};
  };
  for (const unsigned type : {random.chance(0.8) ? GL_MAP1_COLOR_4 : GL_MAP1_INDEX, GL_MAP1_NORMAL,
                              GL_MAP1_TEXTURE_COORD_1 + random.integer(0, 3)}) {
    if (!random.chance(0.2)) continue;
    const Step extra =
        map(type, may_differ && std::max(u.order, v.order) <= 6 && random.chance(0.3), smooth);
    maps.insert(random.chance(0.5) ? maps.begin() : maps.end(), extra);
  }
  return maps;
}

// A loop about the middle of the domain, with radii as shares of it.
Steps random_loop(Random& random, const Step& surface, double least, double most, bool hole) {
  const auto [u0, u1] = domain(surface.u);
  const auto [v0, v1] = domain(surface.v);
  const int count = random.integer(7, 14);
  const double start = random.real(0, 6);
  Corners corners;
  for (int i = 0; i < count; ++i) {
    const double radius = random.real(least, most);
    const double angle = start + (hole ? -2 : 2) * std::numbers::pi * i / count;
    corners.push_back({u0 + (u1 - u0) * (0.5 + radius * std::cos(angle)),
                       v0 + (v1 - v0) * (0.5 + radius * std::sin(angle))});
  }
  const bool straight = random.chance(0.5);
  Steps loop = straight ? polygon_trim(corners) : spline_trim(corners, random.integer(2, 6));
  if (!random.chance(0.25)) return loop;
  // The same loop with weights.
  Step& step = loop[1];
  const std::vector<float> flat = std::exchange(step.points, {});
  for (std::size_t i = 0; i < flat.size(); i += 2) {
    const float w = (i / 2) % corners.size() % 2 == 0 ? 1 : 1.25F;
    step.points.insert(step.points.end(), {flat[i] * w, flat[i + 1] * w, w});
  }
  step.name = GLU_MAP1_TRIM_3;
  step.u.stride = 3;
  return loop;
}

Steps random_trims(Random& random, const Step& surface) {
  const auto [u0, u1] = domain(surface.u);
  const auto [v0, v1] = domain(surface.v);
  Steps trims = random.chance(0.3)   ? polygon_trim({{u0, v0}, {u1, v0}, {u1, v1}, {u0, v1}})
                : random.chance(0.6) ? random_loop(random, surface, 0.4, 0.49, false)
                                     : random_loop(random, surface, 0.45, 0.7, false);
  if (!random.chance(0.7)) return trims;
  trims = trims + random_loop(random, surface, 0.18, 0.26, true);
  return random.chance(0.3) ? trims + random_loop(random, surface, 0.07, 0.12, false) : trims;
}

Steps random_callbacks(Random& random) {
  Steps steps{property(GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR)};
  for (unsigned name = GLU_NURBS_BEGIN; name <= GLU_NURBS_END; ++name) {
    const bool needed =
        name == GLU_NURBS_BEGIN || name == GLU_NURBS_VERTEX || name == GLU_NURBS_END;
    if (needed || random.chance(0.9)) steps.push_back(callback(name));
    if (random.chance(0.2))
      steps.push_back(callback(name + (GLU_NURBS_BEGIN_DATA - GLU_NURBS_BEGIN)));
  }
  steps.push_back({random.pick({Entry::callback_data, Entry::callback_data_ext})});
  return steps;
}

Steps random_sampling(Random& random) {
  const auto method = random.pick<float>({GLU_PATH_LENGTH, GLU_PATH_LENGTH, GLU_PARAMETRIC_ERROR,
                                          GLU_DOMAIN_DISTANCE, GLU_OBJECT_PATH_LENGTH,
                                          GLU_OBJECT_PARAMETRIC_ERROR});
  const float unit = method < GLU_PATH_LENGTH ? 0.01F : 1;
  Steps steps{property(GLU_SAMPLING_METHOD, method),
              property(GLU_SAMPLING_TOLERANCE, unit * real(random, 20, 60)),
              property(GLU_PARAMETRIC_TOLERANCE, unit * real(random, 0.3, 1))};
  // Under the other methods, few steps make patches be halved.
  if (method == GLU_DOMAIN_DISTANCE || random.chance(0.15)) {
    for (const unsigned name : {GLU_U_STEP, GLU_V_STEP})
      steps.push_back(property(name, random.chance(0.5) ? 10 : real(random, 6, 14)));
  }
  if (random.chance(0.2)) steps.push_back(property(GLU_CULLING, GL_TRUE));
  if (random.chance(0.2))
    steps.push_back(
        property(GLU_DISPLAY_MODE, random.pick<float>({GLU_OUTLINE_POLYGON, GLU_OUTLINE_PATCH})));
  if (random.chance(0.15)) {
    steps.push_back(property(GLU_AUTO_LOAD_MATRIX, GL_FALSE));
    if (unit == 1) steps.emplace_back(Step{Entry::load_matrices}).view = random_view(random);
  }
  return steps;
}

void add_scene(Random& random, Nurbs::Job& job) {
  const bool calls_back = random.chance(0.5);
  const bool is_surface = random.chance(0.75);
  const bool trimmed = is_surface && random.chance(0.5);
  if (calls_back) job.steps = job.steps + random_callbacks(random);
  if (random.chance(0.03)) job.steps.push_back(property(GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE));
  const Steps sampling = random_sampling(random);
  const Steps maps = random_maps(random, is_surface, !trimmed);
  Steps shape = is_surface ? as_surface(maps) : as_curve(maps);
  if (trimmed) {
    const Steps trims = random_trims(random, maps.front());
    shape = as_surface(random.chance(0.8) ? maps + trims : trims + maps);
  } else if (maps.size() == 1 && random.chance(0.2)) {
    shape = maps;
  }
  job.steps = job.steps + sampling + shape;
  // Outlines of triangles would show every diagonal, which trimmed surfaces need not share.
  const auto outlines = [](const Step& step) { return step.value == GLU_OUTLINE_POLYGON; };
  job.rendered = random.chance(0.4) && std::ranges::none_of(sampling, outlines);
}

// What sloppy programs and real files bring: an object method that is left again, a loop that is
// wound the wrong way, and a curve whose ends do not quite meet.
void add_sloppiness(Random& random, Steps& steps) {
  if (random.chance(0.04))
    steps.insert(steps.begin(), property(GLU_SAMPLING_METHOD, GLU_OBJECT_PATH_LENGTH));
  const auto is_trim = [](const Step& step) { return step.name == GLU_MAP1_TRIM_2; };
  const auto trim = std::find_if(steps.rbegin(), steps.rend(), is_trim);
  if (trim == steps.rend() || !random.chance(0.12)) return;
  std::vector<float>& points = trim->points;
  if (trim->entry == Entry::curve) {
    points[2 * (trim->u.knots.size() - trim->u.order) - 3] += 3e-4F;
  } else if (std::ranges::count(steps, Entry::begin_trim, &Step::entry) > 1) {
    std::ranges::reverse(points);
    for (std::size_t i = 0; i < points.size(); i += 2) std::swap(points[i], points[i + 1]);
  }
}

Step random_property_call(Random& random) {
  const unsigned name = random.chance(0.85) ? random.integer(GLU_AUTO_LOAD_MATRIX, GLU_V_STEP)
                                            : random.pick({GLU_NURBS_MODE, 0, GLU_V_STEP + 1});
  if (random.chance(0.4)) return {Entry::get_property, name};
  if (random.chance(0.1))
    return callback(random.integer(GLU_NURBS_BEGIN - 2, GLU_NURBS_END_DATA + 2));
  return property(
      name, random.pick<float>(
                {0, 1, -3, 0.25F, 1e20F, GLU_FILL, GLU_LINE, GLU_OUTLINE_POLYGON, GLU_OUTLINE_PATCH,
                 GLU_PATH_LENGTH, GLU_PARAMETRIC_ERROR, GLU_DOMAIN_DISTANCE, GLU_OBJECT_PATH_LENGTH,
                 GLU_OBJECT_PARAMETRIC_ERROR, GLU_NURBS_RENDERER, GLU_NURBS_TESSELLATOR}));
}

void damage(Random& random, Step& step) {
  Direction& along = step.entry == Entry::surface && random.chance(0.5) ? step.v : step.u;
  std::vector<float>& knots = along.knots;
  switch (random.integer(0, step.entry == Entry::polyline ? 1 : 6)) {
    case 0: step.name = step.entry == Entry::polyline ? random.pick({7, GL_MAP1_INDEX}) : 7; break;
    case 1:
      (step.entry == Entry::polyline && random.chance(0.5) ? step.count : along.stride) = -1;
      break;
    case 2: along.order = random.pick({0, 25}); break;
    case 3: knots.resize(2 * along.order - 1); break;
    case 4: std::ranges::reverse(knots); break;
    case 5: knots.front() = 9; break;
    default: knots[along.order] = knots[0];
  }
  step.points.resize(std::max(step.points.size(), floats_read(step)));
}

// Calls in any order, or a trimmed surface with one call missing, doubled or damaged.
Steps random_misuse(Random& random) {
  const auto flat = [](Vec2d at) { return Coordinates{at.x, at.y, 0}; };
  const Step line = curve(GL_MAP1_VERTEX_3, clamped(3, 4), flat);
  const Step plane = surface(GL_MAP2_VERTEX_3, clamped(3, 4), clamped(2, 3), flat);
  Steps steps;
  if (random.chance(0.5)) {
    for (int i = 0; i < 10; ++i) {
      steps.push_back(random.pick<Step>({line,
                                         line,
                                         plane,
                                         plane,
                                         polyline(ring({0.5, 0.5}, 0.3, 5)),
                                         {Entry::begin_curve},
                                         {Entry::end_curve},
                                         {Entry::begin_surface},
                                         {Entry::end_surface},
                                         {Entry::end_trim}}));
      if (!steps.back().points.empty() && random.chance(0.3)) damage(random, steps.back());
    }
    return steps;
  }
  const Corners corners = ring({0.5, 0.5}, 0.4, 7);
  steps = as_surface(Steps{plane} +
                     (random.chance(0.5) ? polygon_trim(corners) : spline_trim(corners, 3)));
  const auto chosen = steps.begin() + random.integer(0, static_cast<int>(steps.size()) - 1);
  if (!chosen->points.empty()) {
    damage(random, *chosen);
  } else if (random.chance(0.5)) {
    steps.insert(chosen, Step{*chosen});
  } else if (chosen->entry != Entry::begin_trim) {
    steps.erase(chosen);
  }
  return steps + Steps{plane};
}

}  // namespace

Nurbs::Job Nurbs::generate(Random& random) {
  Job job{{callback(GLU_NURBS_ERROR)}, random_view(random)};
  if (random.chance(0.75)) {
    add_scene(random, job);
    add_sloppiness(random, job.steps);
  } else if (random.chance(0.3)) {
    for (int i = 0; i < 30; ++i) job.steps.push_back(random_property_call(random));
  } else {
    job.steps.push_back(property(GLU_SAMPLING_TOLERANCE, 90));
    job.steps = job.steps + random_misuse(random);
  }
  return job;
}

}  // namespace glung::cases
