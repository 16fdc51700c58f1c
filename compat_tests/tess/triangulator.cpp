// The quick ways of gluxTriangulate: each is right, and each is taken where it should be.
#include <cfenv>

#include "tess/checks.hpp"
#include "tess/large_shapes.hpp"
#include "tess/triangulated.hpp"

namespace glung::test {
namespace {

using triangulate::Method;
using triangulate::Triangulator;

double turn_of(const Position& a, const Position& b, const Position& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

// Reverses stretches until no two edges cross. They may still touch.
Contour untangled(Contour p) {
  for (bool again = true; std::exchange(again, false);) {
    for (std::size_t i = 0; i < p.size(); ++i) {
      for (std::size_t j = i + 2; j < p.size(); ++j) {
        const Position& after = p[(j + 1) % p.size()];
        if (turn_of(p[i], p[i + 1], p[j]) * turn_of(p[i], p[i + 1], after) >= 0) continue;
        if (turn_of(p[j], after, p[i]) * turn_of(p[j], after, p[i + 1]) >= 0) continue;
        std::reverse(&p[i + 1], &p[j] + 1);
        again = true;
      }
    }
  }
  return p;
}

Contour moved(Contour contour, double scale, double x, double y) {
  for (Position& p : contour) p = {p[0] * scale + x, p[1] * scale + y, 0};
  return contour;
}

// On whole numbers, and mostly without crossings but full of touches.
Contours touching_contours(Random& random) {
  Contours contours;
  const int kind = random.integer(0, 3);
  if (kind == 0) return {untangled(on_grid(random, random.integer(3, 24), random.integer(3, 30)))};
  if (kind == 1) contours = {moved(square, 3, 0, 0)};
  for (int count = kind == 1 && random.chance(0.8) ? 1 : random.integer(1, 7); count > 0; --count) {
    const Position place = on_grid(random, 1, kind == 1 ? 4 : 2)[0];
    const Contour shape =
        kind == 3 ? moved(square, 0.5, 0, 0) : untangled(on_grid(random, random.integer(1, 5), 2));
    contours.push_back(moved(shape, 1, 2 * place[0], 2 * place[1]));
  }
  return contours;
}

// Nested, side by side, or crossing here and there.
Contours free_contours(Random& random) {
  const int count = random.integer(3, random.pick({5, 8, 20, 40}));
  Contours contours{random.chance(0.3) ? untangled(scribble(random, count))
                                       : star(random, count, random.pick({0.3, 0.9}))};
  if (random.chance(0.1)) std::swap(contours[0][0], contours[0][random.integer(0, count - 1)]);
  // A band that goes more than once round: all its ears are sound, yet it covers some points twice.
  if (random.chance(0.05)) {
    const Contour outer = ring(0, 0, 1, 15);
    contours = {outer};
    contours[0].insert(contours[0].end(), {{0.9, 0.2, 0}, {0.7, 0.2, 0}});
    for (int k = 14; k >= 0; k -= 2) contours[0].push_back(moved(outer, 0.6, 0, 0)[k]);
  }
  double scale = 1;
  for (int more = random.pick({0, 0, 1, 1, 1, 1, 4}); more > 0; --more) {
    scale *= random.real(0.2, 0.4);
    const double x = random.chance(0.8) ? 0 : random.real(-1, 1);
    contours.push_back(moved(star(random, random.integer(3, 8), 0.7), scale, x, 0));
  }
  return contours;
}

void vary_listing(Random& random, Contours& contours) {
  for (Contour& contour : contours) {
    const int start = random.integer(0, static_cast<int>(contour.size()) - 1);
    std::rotate(contour.begin(), contour.begin() + start, contour.end());
    if (random.chance(0.5)) std::ranges::reverse(contour);
    if (random.chance(0.05)) contour.insert(contour.begin() + start, Position(contour[start]));
    if (random.chance(0.3)) contour.push_back(contour[0]);
  }
}

Contour all_points(const Contours& contours) {
  Contour points;
  for (const Contour& contour : contours)
    points.insert(points.end(), contour.begin(), contour.end());
  return points;
}

// Twice the area, or -1 if a triangle is flat or clockwise.
double sound_area(const Contours& contours, std::span<const tess::Index> corners) {
  const Contour points = all_points(contours);
  double sum = 0;
  for (std::size_t k = 0; k < corners.size(); k += 3) {
    const double area = turn_of(points[corners[k]], points[corners[k + 1]], points[corners[k + 2]]);
    if (area <= 0) return -1;
    sum += area;
  }
  return sum;
}

TEST_CASE("every way of triangulating covers what the winding rule says") {
  Triangulator triangulator;
  std::array<int, 5> taken{};
  const int count = std::max(scaled(2500), 2500);  // Fewer would not reach every way often.
  for (int index = 0; index < count; ++index) {
    Random random(17, index);
    const bool is_whole = index % 2 == 0;
    Contours contours = is_whole ? touching_contours(random) : free_contours(random);
    vary_listing(random, contours);
    const GLenum rule = random.integer(GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_ABS_GEQ_TWO);
    const int view = random.integer(0, 7);
    Contours normal{{{0, 0, view == 0 ? -1.0 : view <= 2 ? 0.0 : 1.0}}};
    if (view == 4) rotate(contours, 0, 1, random.real(0, 7));
    if (view == 5) change_points(contours, [](Position& p) { p[0] = p[0] / 10 + 5e6; });
    const bool is_tilted = view == 2 || view == 3;
    for (std::size_t axis = 1; is_tilted && axis < 3; ++axis) {
      const double angle = random.real(0, 7);
      rotate(contours, axis, (axis + 1) % 3, angle);
      rotate(normal, axis, (axis + 1) % 3, angle);
    }
    const int dimensions = is_tilted ? 3 : random.integer(2, 3);
    std::feclearexcept(FE_ALL_EXCEPT);
    const auto result = triangulated(triangulator, contours, rule, normal[0][0], dimensions);
    const bool would_trap = std::fetestexcept(FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO) != 0;
    ++taken[static_cast<int>(result.method)];
    const bool is_exact = is_whole && view > 5 && result.method != Method::general;
    CAPTURE(index, result.method);
    REQUIRE(result.status == tess::Status::ok);
    REQUIRE(covers_rightly(contours, rule, normal[0][0], result.corners, result.crossings));
    REQUIRE((!would_trap && (!is_exact || sound_area(contours, result.corners) >= 0)));
  }
  CAPTURE(taken);
  CHECK(std::ranges::min(taken) > count / 25);
}

// The general sweep has tests of its own on such input.
TEST_CASE("a quick way is right when contours all but touch, however they are stretched",
          "[hard]") {
  Triangulator triangulator;
  std::array<int, 5> taken{};
  for (int index = 0; index < scaled(2500); ++index) {
    Random random(18, index);
    Contours contours = touching_contours(random);
    if (index % 2 == 0)
      contours = {moved(square, 2, -1, -1), untangled(on_grid(random, random.integer(3, 6), 7))};
    if (index % 4 == 0)
      contours[0] = moved(untangled(on_grid(random, random.integer(3, 7), 4)), 4, -5, -5);
    vary_listing(random, contours);
    const double noise = std::pow(10, -random.real(4, 17));
    const double shear = random.pick({0.0, 0.1, 1e5});
    const auto stretch = [&] {
      return std::ldexp(1, random.chance(0.7) ? 0 : random.integer(-1000, 470));
    };
    const double width = stretch();
    const double height = random.chance(0.5) ? width : stretch();
    change_points(contours, [&](Position& p) {
      if (random.chance(0.7)) p[random.integer(0, 1)] += noise * random.real(-1, 1);
      p = {(p[0] + shear * p[1]) * width, (p[1] + p[0] * shear * 0.99e-5) * height, 0};
    });
    const GLenum rule = random.integer(GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_NEGATIVE);
    const auto result = triangulated(triangulator, contours, rule, up, random.integer(2, 3));
    ++taken[static_cast<int>(result.method)];
    if (result.method == Method::general) continue;
    CAPTURE(index, result.method);
    REQUIRE(covers_rightly(contours, rule, up, result.corners, result.crossings));
  }
  CAPTURE(taken);
  CHECK(std::ranges::min(taken) > scaled(2500) / 100);
}

const Contour letter_u = flat({{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}});

struct Shape {
  const char* name;
  Contours contours;
  Method method;
  std::size_t triangles;
};

std::vector<Shape> usual_shapes() {
  const Contour small = moved(square, 0.25, 1, 1);
  return {
      {"square", {square}, Method::fan, 2},
      {"closed triangle", {flat({{0, 0}, {0, 1}, {1, 0}, {0, 0}})}, Method::fan, 1},
      {"dart", {flat({{0, 0}, {1, -1}, {0, 2}, {-1, -1}})}, Method::fan, 2},
      {"dart from a wing", {flat({{1, -1}, {0, 2}, {-1, -1}, {0, 0}})}, Method::fan, 2},
      {"edges on one line", {letter_u}, Method::ears, 6},
      {"straight corner", {flat({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 2}})}, Method::fan, 3},
      {"letter L", {flat({{2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}})}, Method::fan, 4},
      {"window", {square, small}, Method::band, 8},
      {"washer", {ring(0, 0, 2, 40), ring(0.5, 0, 1, 30, -1)}, Method::band, 70},
      {"window in a dented wall", {letter_u, moved(square, 0.125, 0.25, 0.25)}, Method::ears, 12},
      {"comb", {comb(20)}, Method::chains, 80},
      {"holes", sieve(3), Method::chains, 56},
      {"repeated point",
       {flat({{0, 0}, {2, 0}, {2, 0}, {1, 1}, {2, 2}, {0, 2}})},
       Method::chains,
       3},
      {"holes corner to corner", {square, small, moved(small, 1, 1, 1)}, Method::chains, 12},
      {"hole at a corner", {square, flat({{4, 0}, {1, 1}, {3, 3}})}, Method::chains, 5},
      {"hole on an edge", {square, flat({{2, 0}, {1, 1}, {3, 1}})}, Method::chains, 6},
      {"T-junction", {square, moved(small, 1, 3, 0)}, Method::general, 6},
      {"traced twice", {all_points({square, square})}, Method::general, 0},
      {"curled fan", {flat({{0, 0}, {2, 0}, {-1, 2}, {-1, -2}, {4, 1}})}, Method::general, 5},
      {"hole in a pentagram", {ring(0, 0, 9, 5, 2), ring(0, 0, 1, 3)}, Method::general, 6},
      {"pentagram as a hole", {square, ring(2, 2, 1, 5, 2)}, Method::general, 17},
      {"bow tie", {bow_tie}, Method::general, 2},
  };
}

TEST_CASE("usual shapes take a quick way, in the plane and in space") {
  Triangulator triangulator;
  for (auto [name, contours, method, triangles] : usual_shapes()) {
    for (const int dimensions : {2, 3}) {
      if (dimensions == 3) change_points(contours, [](Position& p) { p = {p[0] / 2, p[1], p[0]}; });
      const Position normal = dimensions == 2 ? up : Position{};
      const auto result =
          triangulated(triangulator, contours, GLU_TESS_WINDING_ODD, normal, dimensions);
      INFO(name << " in " << dimensions << " dimensions");
      CHECK(result.method == method);
      CHECK(result.corners.size() == 3 * triangles);
      CHECK(
          covers_rightly(contours, GLU_TESS_WINDING_ODD, normal, result.corners, result.crossings));
    }
  }
}

TEST_CASE("no way of triangulating misses a bad coordinate", "[hard]") {
  Triangulator triangulator;
  int missed = 0;
  for (Shape& shape : usual_shapes()) {
    change_points(shape.contours, [&](Position& p) {
      for (int axis = 0; axis < 3; ++axis) {
        for (const double bad : {std::nan(""), -HUGE_VAL, 2e150}) {
          const double good = std::exchange(p[axis], bad);
          const auto result = triangulated(triangulator, shape.contours, GLU_TESS_WINDING_ODD, up,
                                           axis < 2 ? 2 : 3);
          missed += result.status == tess::Status::bad_coordinate ? 0 : 1;
          p[axis] = good;
        }
      }
    });
  }
  CHECK(missed == 0);
}

TEST_CASE("triangulating is right at any scale", "[hard]") {
  Triangulator triangulator;
  for (const Shape& shape : usual_shapes()) {
    for (const int exponent : {-1000, -535, -190, -70, -45, 45, 70, 480}) {
      Contours contours = shape.contours;
      for (Contour& contour : contours) contour = moved(contour, std::ldexp(1, exponent), 0, 0);
      const auto result = triangulated(triangulator, contours, GLU_TESS_WINDING_ODD, up, 2);
      INFO(shape.name << " times 2^" << exponent);
      CHECK(covers_rightly(contours, GLU_TESS_WINDING_ODD, up, result.corners, result.crossings));
    }
  }
}

TEST_CASE("large polygons, with any in GLU_NG_POLYGONS, are triangulated rightly") {
  Triangulator triangulator;
  auto polygons = real_polygons();
  polygons.merge(large_shapes(600));
  for (auto& [name, contours] : polygons) {
    std::erase(contours, Contour{});
    if (contours.empty()) continue;
    const auto result = triangulated(triangulator, contours, GLU_TESS_WINDING_ODD, up, 2);
    INFO(name);
    CHECK(covers_rightly(contours, GLU_TESS_WINDING_ODD, up, result.corners, result.crossings));
  }

  // The sweep over chains would take quadratic time on a line that meets ever more of them.
  const Contours wide{comb(2000)};
  const auto result = triangulated(triangulator, wide, GLU_TESS_WINDING_ODD, up, 2);
  CHECK(result.method == Method::chains);
  CHECK(sound_area(wide, result.corners) == 2 * 952.5 * 2000);
  CHECK(triangulated(triangulator, {comb(2100)}, GLU_TESS_WINDING_ODD, up, 2).method ==
        Method::general);
}

}  // namespace
}  // namespace glung::test
