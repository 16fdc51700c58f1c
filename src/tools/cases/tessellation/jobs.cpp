// The seeded scripts of calls.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "tools/cases/tessellation/case.hpp"

namespace glung::cases {
namespace {

using harness::Random;
using std::numbers::pi;
using Call = Tessellations::Call;
using Job = Tessellations::Job;
using Step = Tessellations::Step;

Contour rectangle(Random& random, int size) {
  const Contour corners = on_grid(random, 2, size);
  const auto [a, b] = std::pair(corners[0], corners[1]);
  return {a, {b[0], a[1], 0}, b, {a[0], b[1], 0}};
}

template <class Make>
Contours several(Random& random, int most, Make make) {
  Contours contours(random.integer(1, most));
  std::generate(contours.begin(), contours.end(), make);
  return contours;
}

Contours star_with_holes(Random& random, int count) {
  Contours contours = several(random, 6, [&] {
    const Position centre{random.real(-0.4, 0.4), random.real(-0.4, 0.4), 0};
    return ring(centre[0], centre[1], 0.1, random.integer(3, 8), -1);
  });
  contours.push_back(star(random, count, 0.6));
  return contours;
}

// Repeats some points, and puts others half way along an edge.
void add_needless_points(Random& random, Contour& contour) {
  Contour longer;
  for (std::size_t k = 0; k < contour.size(); ++k) {
    const auto [p, q] = std::pair(contour[k], contour[(k + 1) % contour.size()]);
    longer.insert(longer.end(), random.pick({1, 1, 1, 2, 3}), p);
    if (random.chance(0.2)) longer.push_back({(p[0] + q[0]) / 2, (p[1] + q[1]) / 2, 0});
  }
  if (!longer.empty() && random.chance(0.4)) longer.push_back(longer[0]);
  contour = longer;
}

Contours flat_polygon(Random& random) {
  const int count = random.integer(3, random.pick({5, 8, 8, 16, 16, 40}));
  const int size = random.pick({2, 4, 8, 30});
  switch (random.integer(0, 9)) {
    case 0: return {ring(0, 0, 1, random.pick({count, count, 100, 101}))};
    case 1: return {star(random, count * random.pick({1, 1, 1, 10}), random.real(0, 1))};
    case 2: return star_with_holes(random, count);
    case 3: return {scribble(random, count)};
    case 4: return several(random, 4, [&] { return scribble(random, random.integer(0, 6)); });
    case 5: return {on_grid(random, count, size)};
    case 6: return several(random, 6, [&] { return on_grid(random, random.integer(0, 6), size); });
    case 7: return several(random, count, [&] { return rectangle(random, size); });
    case 8: return several(random, 3, [&] { return on_grid(random, 3, 9, 10); });
    default: return {ring(0, 0, 1, count | 1, random.integer(2, 4))};
  }
}

// Moves the polygon out of the plane z = 0, and returns its normal there.
Position place(Random& random, Contours& contours) {
  contours.push_back({{0, 0, random.pick({1.0, 1.0, -1.0, 2.5})}});
  if (random.chance(0.2)) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      rotate(contours, axis, (axis + 1) % 3, random.real(0, 2 * pi));
    }
  }
  if (random.chance(0.2)) {
    const int shift = random.integer(1, 2);
    change_points(contours,
                  [&](Position& p) { std::rotate(p.begin(), p.begin() + shift, p.end()); });
  }
  const Position normal = contours.back()[0];
  contours.pop_back();
  const double scale = random.chance(0.1) ? random.pick({1e-30, 0.001, 1000.0, 1e40}) : 1;
  const double offset = random.chance(0.1) ? random.pick({-7.0, 300.0, 5e6}) : 0;
  change_points(contours, [&](Position& p) {
    for (double& x : p) x = (x + offset) * scale;
  });
  return normal;
}

void add_polygon(std::vector<Step>& steps, const Contours& contours, bool in_old_style) {
  steps.push_back({in_old_style ? Call::old_begin_polygon : Call::begin_polygon});
  for (const Contour& contour : contours) {
    if (!in_old_style) steps.push_back({Call::begin_contour});
    for (const Position& position : contour) steps.push_back({Call::vertex, 0, position});
    steps.push_back(in_old_style ? Step{Call::old_next_contour, GLU_UNKNOWN}
                                 : Step{Call::end_contour});
  }
  steps.push_back({in_old_style ? Call::old_end_polygon : Call::end_polygon});
}

void add_settings(std::vector<Step>& steps, Mode mode, unsigned rule, Position normal) {
  steps.push_back({Call::callback, GLU_TESS_EDGE_FLAG, {mode == Mode::edge_flags ? 1.0 : 0.0}});
  steps.push_back({Call::property, GLU_TESS_BOUNDARY_ONLY, {mode == Mode::boundary ? 1.0 : 0.0}});
  steps.push_back({Call::property, GLU_TESS_WINDING_RULE, {static_cast<double>(rule)}});
  steps.push_back({Call::normal, 0, normal});
}

// The callbacks through which the judge sees what is drawn.
constexpr std::array<unsigned, 5> watching{GLU_TESS_BEGIN, GLU_TESS_VERTEX, GLU_TESS_END,
                                           GLU_TESS_ERROR, GLU_TESS_COMBINE};

// Any call at all, with points on a small grid, where nothing is rounded.
Step stray_step(Random& random) {
  const auto call = static_cast<Call>(random.integer(0, static_cast<int>(Call::old_end_polygon)));
  switch (call) {
    case Call::callback: {
      const auto which = random.pick<unsigned>(
          {GLU_TESS_EDGE_FLAG, GLU_TESS_COMBINE, GLU_TESS_ERROR, 0, GLU_TESS_COMBINE_DATA + 2});
      const bool is_set = random.chance(0.5);
      if (random.chance(0.5)) return {call, which, {is_set ? 1.0 : 0.0}};
      return {call,
              static_cast<unsigned>(random.integer(GLU_TESS_BEGIN_DATA, GLU_TESS_COMBINE_DATA)),
              {is_set ? 1.0 : 0.0}};
    }
    case Call::property:
    case Call::get_property:
      return {call,
              static_cast<unsigned>(random.integer(GLU_TESS_WINDING_RULE, GLU_TESS_TOLERANCE + 1)),
              {random.pick<double>({-1, 0, 0.5, 1, 2, GLU_TESS_WINDING_NONZERO, 1e20})}};
    case Call::normal: return {call, 0, {0, 0, random.pick({-1.0, 0.0, 1.0})}};
    default: return {call, 0, on_grid(random, 1, 3)[0]};
  }
}

// Calls out of order, bad arguments and missing callbacks.
void add_misuse(Random& random, Job& job) {
  job.combine_returns_null = random.chance(0.2);
  std::vector<Step> proper;
  for (int polygons = random.integer(1, 3); polygons > 0; --polygons) {
    Contours contours =
        several(random, 2, [&] { return on_grid(random, random.integer(1, 5), 3); });
    if (random.chance(0.05)) contours = {{{-1e200, 0, 0}, {HUGE_VAL, 0, 0}, {0, 2e150, 0}}};
    add_polygon(proper, contours, random.chance(0.3));
  }
  for (const Step& step : proper) {
    while (random.chance(0.15)) job.steps.push_back(stray_step(random));
    if (random.chance(0.9)) job.steps.push_back(step);
  }
}

}  // namespace

Job polygon_job(const Contours& contours, Mode mode, unsigned rule, Position normal) {
  Job job;
  for (const unsigned which : watching) job.steps.push_back({Call::callback, which, {1}});
  add_settings(job.steps, mode, rule, normal);
  add_polygon(job.steps, contours, false);
  return job;
}

Job Tessellations::generate(Random& random) {
  Job job;
  for (const unsigned which : watching) {
    job.steps.push_back({Call::callback, which, {1}});
    const unsigned twin = which + (GLU_TESS_BEGIN_DATA - GLU_TESS_BEGIN);
    if (random.chance(0.3)) job.steps.push_back({Call::callback, twin, {1}});
  }
  if (random.chance(0.1)) {
    add_misuse(random, job);
    return job;
  }
  bool has_only_triangles = true;
  for (int polygons = random.pick({1, 1, 1, 2}); polygons > 0; --polygons) {
    Contours contours = flat_polygon(random);
    const bool is_untidy = random.chance(0.2);
    for (Contour& contour : contours) {
      if (is_untidy) add_needless_points(random, contour);
      if (random.chance(0.2)) std::reverse(contour.begin(), contour.end());
    }
    const Position normal = place(random, contours);
    const Mode mode = random.pick({Mode::primitives, Mode::edge_flags, Mode::boundary});
    has_only_triangles &= mode == Mode::edge_flags;
    const unsigned rule = random.integer(GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_ABS_GEQ_TWO);
    add_settings(job.steps, mode, rule, random.chance(0.5) ? normal : Position{});
    add_polygon(job.steps, contours, random.chance(0.1));
  }
  // With edge flags there are only triangles, so programs often do without these.
  for (const unsigned which : {GLU_TESS_BEGIN, GLU_TESS_END}) {
    const unsigned twin = which + (GLU_TESS_BEGIN_DATA - GLU_TESS_BEGIN);
    if (!has_only_triangles || random.chance(0.5)) continue;
    std::erase_if(job.steps,
                  [&](const Step& step) { return step.which == which || step.which == twin; });
  }
  return job;
}

}  // namespace glung::cases
