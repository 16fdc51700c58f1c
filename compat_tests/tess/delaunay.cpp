// gluxTriangulateDelaunay, checked in rational numbers by code that shares nothing with it.
#include <GL/glux.h>
#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "delaunay/predicates.hpp"
#include "glux/shared.hpp"
#include "support/allocation.hpp"
#include "support/catch.hpp"
#include "support/conditions.hpp"
#include "support/libraries.hpp"
#include "tess/large_shapes.hpp"
#include "tess/polygons.hpp"

namespace glung::test::good_triangles {
namespace {

using cases::Contours;
using Place = std::array<double, 2>;
using Corners = std::array<Place, 3>;

mpq_class doubled_area(Place a, Place b, Place c) {
  const mpq_class x = a[0], y = a[1];
  return (b[0] - x) * (c[1] - y) - (b[1] - y) * (c[0] - x);
}

// By the circle's centre.
bool circle_holds(const Corners& corners, Place point) {
  const auto& [a, b, c] = corners;
  const mpq_class x = a[0], y = a[1], bx = b[0] - x, by = b[1] - y, cx = c[0] - x, cy = c[1] - y;
  const mpq_class to_b = bx * bx + by * by, to_c = cx * cx + cy * cy, area = bx * cy - by * cx;
  const mpq_class ox = (cy * to_b - by * to_c) / (2 * area),
                  oy = (bx * to_c - cx * to_b) / (2 * area);
  const mpq_class px = point[0] - x - ox, py = point[1] - y - oy;
  return px * px + py * py < ox * ox + oy * oy;
}

struct Line {
  Place from, to;

  [[nodiscard]] bool may_meet(const Line& other, double margin = 0) const {
    return std::ranges::all_of(std::array{0, 1}, [&](int i) {
      return std::min(from[i], to[i]) - margin <= std::max(other.from[i], other.to[i]) &&
             std::max(from[i], to[i]) + margin >= std::min(other.from[i], other.to[i]);
    });
  }
  // 0 within the margin.
  [[nodiscard]] int side_of(Place point, double margin) const {
    const double x = to[0] - from[0], y = to[1] - from[1];
    const double left = x * (point[1] - from[1]), right = y * (point[0] - from[0]);
    if (margin > 0 && std::abs(left - right) <= margin * std::hypot(x, y)) return 0;
    if (std::abs(left - right) > 1e-9 * std::abs(left)) return left > right ? 1 : -1;
    return sgn(doubled_area(from, to, point));
  }
  [[nodiscard]] bool holds(Place point, double margin) const {
    return may_meet({point, point}, margin) && side_of(point, margin) == 0;
  }
  [[nodiscard]] bool holds(const Line& part, double margin) const {
    return holds(part.from, margin) && holds(part.to, margin);
  }
  [[nodiscard]] bool crosses(const Line& other, double margin) const {
    return may_meet(other) && side_of(other.from, margin) * side_of(other.to, margin) < 0 &&
           other.side_of(from, margin) * other.side_of(to, margin) < 0;
  }
  friend bool operator<(const Line& a, const Line& b) {
    return std::pair(a.from, a.to) < std::pair(b.from, b.to);
  }
};

struct Triangles {
  // In 3 dimensions the plane is tilted, by axes that are whole numbers, at right angles and
  // equally long.
  Triangles(decltype(gluxTriangulate)* triangulate, const Contours& contours, GLenum rule,
            int dimensions) {
    std::vector<double> values;
    std::vector<GLuint> sizes;
    std::vector<Place> places;
    for (const cases::Contour& contour : contours) {
      sizes.push_back(static_cast<GLuint>(contour.size()));
      for (const auto& [x, y, z] : contour) {
        places.push_back({x, y});
        if (dimensions == 2) values.insert(values.end(), {x, y});
        if (dimensions == 3) values.insert(values.end(), {x + 2 * y, 2 * x + y, 2 * x - 2 * y});
      }
    }
    GLUXtriangulation* const result = gluxNewTriangulation();
    error = triangulate(result, values.data(), dimensions, sizes.data(), sizes.size(), rule,
                        dimensions == 3 ? std::array{-2.0, 2.0, -1.0}.data() : nullptr);
    has_crossings = result->crossingCount > 0;
    for (const GLUXcrossing& crossing : std::span(result->crossings, result->crossingCount))
      places.push_back({crossing.position[0], crossing.position[1]});
    for (std::size_t i = 0; i < result->triangleCount; ++i) {
      const GLuint* const index = result->triangles + 3 * i;
      const auto [a, b, c] = Corners{places.at(index[0]), places.at(index[1]), places.at(index[2])};
      const mpq_class part = doubled_area(a, b, c);
      area += part;
      unsound += part <= 0 ? 1 : 0;
      if (part > 0) apexes.insert({{{a, b}, c}, {{b, c}, a}, {{c, a}, b}});
    }
    gluxDeleteTriangulation(result);
  }

  GLenum error;
  bool has_crossings;
  mpq_class area;
  int unsound = 0;  // flat or reversed
  std::multimap<Line, Place> apexes;
};

// By Delaunay's lemma, no circle holds a point that its triangle can see if
// none holds a neighbour's corner.
std::string verdict_on(const Contours& contours, GLenum rule = GLU_TESS_WINDING_ODD,
                       int dimensions = 2) {
  const Triangles plain(gluxTriangulate, contours, rule, dimensions);
  const Triangles good(gluxTriangulateDelaunay, contours, rule, dimensions);
  if (good.error != plain.error) return "another error";
  if (dimensions == 3 && good.has_crossings) return "good";
  if (good.area != plain.area) return "another area";
  if (good.unsound > (good.has_crossings ? plain.unsound : 0)) return "a flat triangle";
  std::vector<Line> given;
  double margin = 0;  // for the rounding of crossings
  for (const cases::Contour& contour : contours) {
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const cases::Position from = contour[i], to = contour[(i + 1) % contour.size()];
      given.push_back({{from[0], from[1]}, {to[0], to[1]}});
      if (good.has_crossings)
        margin = std::max({margin, 1e-12 * std::abs(from[0]), 1e-12 * std::abs(from[1])});
    }
  }
  for (const auto& entry : good.apexes) {
    const Line edge = entry.first;
    // An edge that only goes there and back is none to gluxTriangulate either.
    const auto crosses = [&](const Line& line) {
      return line.crosses(edge, margin) && std::ranges::any_of(plain.apexes, [&](const auto& old) {
               return line.holds(old.first, margin) && old.first.crosses(edge, 0);
             });
    };
    if (!plain.apexes.contains(edge) && std::ranges::any_of(given, crosses)) return "a lost edge";
    const auto twin = good.apexes.find({edge.to, edge.from});
    if (twin == good.apexes.end()) {
      const auto is_within = [&](const Line& line) {
        if (line.from == edge.from || line.from == edge.to || !edge.holds(line.from, 0))
          return false;
        const auto leaving = good.apexes.lower_bound({line.from, {-HUGE_VAL, -HUGE_VAL}});
        return leaving != good.apexes.end() && leaving->first.from == line.from;
      };
      if (!good.has_crossings && std::ranges::any_of(given, is_within)) return "a T-junction";
    } else if (edge.from < edge.to &&
               circle_holds({edge.from, edge.to, entry.second}, twin->second) &&
               std::ranges::none_of(given,
                                    [&](const Line& line) { return line.holds(edge, margin); })) {
      return "a circle that is not empty";
    }
  }
  return "good";
}

// Each edge becomes so many, with whole coordinates if it had them.
Contours divided(const Contours& contours, int parts) {
  Contours result;
  for (const cases::Contour& contour : contours) {
    cases::Contour& finer = result.emplace_back();
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const cases::Position from = contour[i], to = contour[(i + 1) % contour.size()];
      for (int k = 0; k < parts; ++k)
        finer.push_back({from[0] * (parts - k) + to[0] * k, from[1] * (parts - k) + to[1] * k, 0});
    }
  }
  return result;
}

// Between its long sides, the flips that it takes grow as the square of their length.
Contours long_strip() {
  Contours strip(1);
  for (int k = 0; k < 200; ++k)
    strip[0].push_back({k < 100 ? 3.0 : 0.0, k < 100 ? k : 199.0 - k, 0});
  return strip;
}

}  // namespace

TEST_CASE("The Delaunay predicates are exact") {
  int faults = 0, inside = 0;
  for (int index = 0; index < scaled(1000); ++index) {
    harness::Random random(1, index);
    std::array<delaunay::Point, 4> p{};
    const double size = std::ldexp(1, random.integer(-120, 120));
    for (std::size_t i = 0; i < 4; ++i) {
      const double angle = 1.5 * static_cast<double>(i) + random.real(0, 1);
      p[i] = delaunay::Point{std::cos(angle) + 0.3, std::sin(angle)} * size;
    }
    const auto at = [](delaunay::Point point) { return Place{point.x(), point.y()}; };
    const bool holds = circle_holds({at(p[0]), at(p[1]), at(p[2])}, at(p[3]));
    inside += holds ? 1 : 0;
    faults += delaunay::is_in_circle(p[0], p[1], p[2], p[3]) != holds ? 1 : 0;
    p[2] = p[0] + (p[1] - p[0]) * random.real(-2, 2);
    const int side = sgn(doubled_area(at(p[0]), at(p[1]), at(p[2])));
    faults += sgn(mpq_class(delaunay::turn(p[0], p[1], p[2]))) != side ? 1 : 0;
  }
  CHECK((faults == 0 && inside > scaled(1000) / 4));
}

TEST_CASE("Seeded polygons get constrained Delaunay triangles") {
  for (int index = 0; index < scaled(500); ++index) {
    harness::Random random(2, index);
    Contours contours;
    const int kind = index % 5;
    for (int count = random.integer(1, 3); count > 0; --count) {
      const int size = random.integer(3, kind < 2 ? 7 : 24);
      if (kind < 2) contours.push_back(cases::on_grid(random, size, 5));
      if (kind == 2) contours.push_back(cases::ring(0, 0, count, size));
      if (kind == 3) contours.push_back(cases::scribble(random, 3 + size / 3));
      if (kind == 4) contours = {cases::star(random, 3 * size, 0.2)};
    }
    if (kind == 1) contours = divided(contours, 3);
    const double scale = random.pick({1.0, 1.0, 0x1p-400, 0x1p400});
    cases::change_points(contours, [&](cases::Position& p) {
      p = {p[0] * scale, p[1] * scale, 0};
    });
    INFO("case " << index);
    const GLenum rule = GLU_TESS_WINDING_ODD + random.integer(0, 4);
    CHECK(verdict_on(contours, rule) == "good");
    if (kind < 2) CHECK(verdict_on(contours, rule, 3) == "good");
  }
}

TEST_CASE("Polygons that run out of flips get constrained Delaunay triangles") {
  for (int index = 0; index < scaled(12); ++index) {
    harness::Random random(3, index);
    // Beside the strip, two regions share a long edge, which passes between many spikes.
    Contours contours = long_strip();
    contours.push_back({{-50, 0, 0}, {-50, 900, 0}, {-90, 450, 0}});
    contours.push_back({{-50, 0, 0}, {-9, 450, 0}, {-50, 900, 0}});
    for (int k = 0; k < 24; ++k) {
      const double side = random.pick({-1, 1}), y = 400 + 3 * k;
      const double tip = -50 + side * random.pick({1, 1, 4, 8}), foot = -50 + side * 30;
      contours.push_back({{tip, y, 0}, {foot, y, 0}, {foot, y + 1, 0}});
    }
    if (index % 4 == 3) contours.push_back(cases::on_grid(random, 9, 5));
    INFO("case " << index);
    CHECK(verdict_on(contours, random.pick({GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_NONZERO}),
                     index % 4 == 0 ? 3 : 2) == "good");
  }
}

TEST_CASE("Fans, combs and real polygons get constrained Delaunay triangles") {
  std::map<std::string, Contours> shapes = large_shapes(120);
  shapes["turned strip"] = turned(long_strip(), 0.01);
  shapes.merge(real_polygons());
  for (const auto& [name, contours] : shapes) {
    INFO(name);
    CHECK(verdict_on(contours) == "good");
  }
}

TEST_CASE("Delaunay triangles need little stack, raise no flag, and report each failure") {
  Contours contours = long_strip();
  contours.push_back(cases::ring(1.5, 0, 1, 12));
  const std::array<GLuint, 2> sizes{200, 12};
  contours[0].insert(contours[0].end(), contours[1].begin(), contours[1].end());
  const auto fails = [&](GLenum rule = GLU_TESS_WINDING_ODD) {
    GLUXtriangulation* const result = SHARED(gluxNewTriangulation)();
    const GLenum error = SHARED(gluxTriangulateDelaunay)(result, contours[0][0].data(), 3,
                                                         sizes.data(), 2, rule, nullptr);
    const bool has_failed = result == nullptr || (error != 0 && result->triangleCount == 0);
    SHARED(gluxDeleteTriangulation)(result);
    return has_failed;
  };
  CHECK(fails(0));
  CHECK(trapped_flags(fails) == 0);
  if (stack_is_measurable) CHECK(stack_used(fails) <= stack_allowance);
  fail_each_allocation(fails);
}

}  // namespace glung::test::good_triangles
