// gluxTriangulate against Mesa's callbacks, and against Mapbox's earcut.hpp if the build found it.
// Both keep their working memory from one polygon to the next.
#include <GL/glux.h>

#include <cstdlib>
#include <numeric>
#include <stdexcept>

#include "benchmark/tess.hpp"
#include "glux/shared.hpp"

#ifdef EARCUT
#include <earcut.hpp>
#endif

namespace glung::bench {
namespace {

using benchmark::State;
using cases::Contour;
using cases::Contours;
using cases::Position;
using harness::Random;

Polygons stars(int least_points, int most_points, bool with_hole = false) {
  Random random(least_points, most_points);
  Polygons polygons(60'000 / most_points);
  for (Contours& contours : polygons) {
    contours = {cases::star(random, random.integer(least_points, most_points), 0.3)};
    if (!with_hole) continue;
    contours.push_back(cases::star(random, random.integer(3, 6), 0.5));
    for (Position& p : contours[1]) p = {p[0] / 4, -p[1] / 4, 0};
  }
  return polygons;
}

Polygons walls() {
  Random random(4);
  Polygons polygons(4000, cases::sieve(1));
  for (Contours& contours : polygons) {
    const Position shift{random.real(-0.2, 0.2), random.real(-0.2, 0.2), 0};
    for (Position& p : contours[1]) p = {p[0] + shift[0], p[1] + shift[1], 0};
  }
  return polygons;
}

Polygons tilted(Polygons polygons) {
  for (Contours& contours : polygons) cases::rotate(contours, 1, 2, 0.7);
  return polygons;
}

// Positive if the contour winds round the point counter-clockwise.
int winding_number(const Contour& contour, const Position& p) {
  int winding = 0;
  for (std::size_t k = 0; k < contour.size(); ++k) {
    const Position& a = contour[k];
    const Position& b = contour[(k + 1) % contour.size()];
    const int rise = (b[1] > p[1] ? 1 : 0) - (a[1] > p[1] ? 1 : 0);
    if (rise * ((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])) > 0) winding += rise;
  }
  return winding;
}

// earcut takes one outer contour and its holes, so glyphs are taken apart beforehand.
Polygons pieces_of_glyphs() {
  const auto holds = [](const Contour& outer, const Contour& hole) {
    return &outer != &hole && !hole.empty() &&
           std::ranges::all_of(hole, [&](Position p) { return winding_number(outer, p) < 0; });
  };
  Polygons pieces;
  for (const Contours& glyph : glyphs()) {
    for (const Contour& outer : glyph) {
      if (std::ranges::any_of(glyph, [&](const Contour& c) { return holds(c, outer); })) continue;
      pieces.push_back({outer});
      for (const Contour& hole : glyph) {
        if (holds(outer, hole)) pieces.back().push_back(hole);
      }
    }
  }
  return pieces;
}

void triangulate(State& state, const Polygons& polygons, int dimensions,
                 decltype(gluxTriangulate)* call = SHARED(gluxTriangulate)) {
  std::vector<std::pair<std::vector<double>, std::vector<GLuint>>> inputs;
  for (const Contours& contours : polygons) {
    auto& [points, sizes] = inputs.emplace_back();
    // Growing would scatter the arrays over the heap, and the race would time cache misses.
    for (const Contour& contour : contours) sizes.push_back(static_cast<GLuint>(contour.size()));
    points.reserve(dimensions * std::reduce(sizes.begin(), sizes.end(), std::size_t{0}));
    for (const Contour& contour : contours) {
      for (const Position& p : contour)
        points.insert(points.end(), p.begin(), p.begin() + dimensions);
    }
  }
  GLUXtriangulation* const result = SHARED(gluxNewTriangulation)();
  for ([[maybe_unused]] auto _ : state) {
    for (const auto& [points, sizes] : inputs) {
      if (call(result, points.data(), dimensions, sizes.data(), sizes.size(), GLU_TESS_WINDING_ODD,
               nullptr) != 0) {
        throw std::runtime_error("gluxTriangulate failed");
      }
    }
  }
  SHARED(gluxDeleteTriangulation)(result);
}

#ifdef EARCUT
void cut_ears(State& state, const Polygons& polygons) {
  std::vector<std::vector<std::vector<std::array<double, 2>>>> inputs;
  for (const Contours& contours : polygons) {
    inputs.emplace_back();
    for (const Contour& contour : contours) {
      auto& points = inputs.back().emplace_back();
      points.reserve(contour.size());
      for (const Position& p : contour) points.push_back({p[0], p[1]});
    }
  }
  mapbox::detail::Earcut<GLuint> earcut;
  for ([[maybe_unused]] auto _ : state) {
    for (const auto& polygon : inputs) {
      earcut(polygon);
      benchmark::DoNotOptimize(earcut.indices.data());
    }
  }
}
#endif

using Make = std::function<Polygons()>;

void race_mesa(const std::string& name, const Make& make, int dimensions) {
  race(
      "gluxTriangulate against Mesa/" + name, 6,
      [=](State& state) { draw_to_callbacks(state, test::mesa(), make()); },
      [=](State& state) { triangulate(state, make(), dimensions); });
}

void race_both(const std::string& name, [[maybe_unused]] double goal, const Make& make) {
  race_mesa(name, make, 2);
#ifdef EARCUT
  race(
      "gluxTriangulate against earcut/" + name, goal,
      [=](State& state) { cut_ears(state, make()); },
      [=](State& state) { triangulate(state, make(), 2); });
#endif
}

// What good triangles cost.
void race_delaunay(const std::string& name, const Make& make) {
  race(
      "gluxTriangulateDelaunay against gluxTriangulate/" + name, no_goal,
      [=](State& state) { triangulate(state, make(), 2); },
      [=](State& state) { triangulate(state, make(), 2, SHARED(gluxTriangulateDelaunay)); });
}

const Area good_triangles([] {
  race_delaunay("glyphs", glyphs);
  race_delaunay("made-up countries", countries);
  if (std::getenv("GLU_NG_POLYGONS") != nullptr) race_delaunay("real polygons", real_polygons);
});

const Area triangulations([] {
  race_both("concave, 6 to 12 points", 2, [] { return stars(6, 12); });
  race_both("concave, 13 to 32 points", 2, [] { return stars(13, 32); });
  race_both("concave, 33 to 200 points", 2, [] { return stars(33, 200); });
  race_both("6 to 12 points and one hole", 1.5, [] { return stars(6, 12, true); });
  race_both("a wall with one window", 1.5, walls);
  race_both("glyphs", 4, pieces_of_glyphs);
  race_both("made-up countries, whose coasts cross themselves", no_goal, countries);
  if (std::getenv("GLU_NG_POLYGONS") != nullptr) race_both("real polygons", no_goal, real_polygons);
  for (const auto& [name, polygons] : maps()) {
    race_both(name, name.starts_with("footprints") ? 2 : 1.7, [set = polygons] { return set; });
  }
  race_mesa(
      "concave, 6 to 32 points, tilted in space", [] { return tilted(stars(6, 32)); }, 3);
});

}  // namespace
}  // namespace glung::bench
