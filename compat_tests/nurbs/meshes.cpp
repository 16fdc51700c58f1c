// What every mesh must be, with no second library to say so.
#include <map>
#include <numbers>
#include <set>

#include "nurbs/outcome.hpp"

namespace glung::test {
namespace {

using harness::Random;

struct Region {
  Steps trims;
  double area = 0, perimeter = 0;

  void add(const Corners& loop) {
    trims = std::move(trims) + polygon_trim(loop);
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const Vec2d a = loop[i];
      const Vec2d b = loop[(i + 1) % loop.size()];
      area += (a.x + b.x) * (b.y - a.y) / 2;
      // Where two loops run along each other, neither is a border.
      const bool shared = edges_.erase({b.x, b.y, a.x, a.y}) > 0;
      if (!shared) edges_.insert({a.x, a.y, b.x, b.y});
      perimeter += (shared ? -1 : 1) * std::hypot(b.x - a.x, b.y - a.y);
    }
  }

 private:
  std::set<std::array<double, 4>> edges_;
};

// Triangles of a grid, which touch each other, the knot lines and the border in every way.
Region mosaic(Random& random) {
  const int size = random.integer(1, 8);
  const double jitter = random.pick({0.0, 0.0, 1e-7, 1e-6, 4e-6, 1e-4, 0.03});
  std::map<std::pair<int, int>, Vec2d> nodes;
  const auto node = [&](int i, int j) {
    const auto place = [&](int k) {
      return std::clamp(1.0 * k / size + random.real(-jitter, jitter), 0.0, 1.0);
    };
    return nodes.try_emplace({i, j}, Vec2d{place(i), place(j)}).first->second;
  };
  Region region;
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) {
      Corners cell{node(i, j), node(i + 1, j), node(i + 1, j + 1), node(i, j + 1)};
      if (random.chance(0.5)) std::rotate(cell.begin(), cell.begin() + 1, cell.end());
      if (random.chance(0.7) || i + j == 0) region.add({cell[0], cell[1], cell[2]});
      if (random.chance(0.7)) region.add({cell[2], cell[3], cell[0]});
    }
  }
  return region;
}

// A spiky outline round a smooth or spiky hole.
Region stars(Random& random) {
  const auto star = [&](double least, double most, int count) {
    Corners corners = ring({0, 0}, 1, count);
    for (Vec2d& corner : corners) corner = Vec2d{0.5, 0.5} + corner * random.real(least, most);
    return corners;
  };
  Region region;
  region.add(star(0.25, 0.5, random.integer(8, 60)));
  region.add(star(random.pick({0.02, 0.2}), 0.2, -random.integer(3, 200)));
  return region;
}

// A diamond with holes whose tips lie on its edges, but for rounding.
Region grazed(Random& random) {
  const Corners outline = ring({0.5, 0.5}, 0.5, 4);
  Region region;
  region.add(outline);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2d along = outline[(i + 1) % outline.size()] - outline[i];
    const Vec2d inwards{-along.y, along.x};
    const double share = random.pick({1 / 3.0, 0.5, random.real(0.3, 0.7)});
    const Vec2d tip = outline[i] + along * share + inwards * random.real(-2e-7, 4e-7);
    const Vec2d base = tip + inwards * random.real(0.02, 0.1);
    region.add({tip, base - along * random.real(0.01, 0.1), base + along * random.real(0.01, 0.1)});
  }
  return region;
}

// Monotone in v, but thin and winding, so that the lattice falls into many islands.
Region ribbon(Random& random) {
  std::array<Corners, 2> sides;
  const int count = random.integer(2, 30);
  double middle = 0.5;
  for (int i = 0; i <= count; ++i) {
    middle = std::clamp(middle + random.real(-0.3, 0.3), 0.2, 0.8);
    const double level = 1.0 * i / count;
    const double width = random.real(0.001, 0.2);
    sides[0].push_back({middle + width, level});
    sides[1].push_back({middle - width, level + (i % count == 0 ? 0 : random.pick({0.0, 1e-4}))});
  }
  sides[0].insert(sides[0].end(), sides[1].rbegin(), sides[1].rend());
  Region region;
  region.add(sides[0]);
  return region;
}

Steps random_sampling(Random& random) {
  if (random.chance(0.5)) return by_steps(static_cast<float>(random.integer(1, 24)));
  const Steps steps = by_length(static_cast<float>(random.real(0.08, 1)));
  return random.chance(0.5) ? steps : steps + Steps{property(GLU_U_STEP, 3)};
}

Steps random_surface(Random& random) {
  const auto basis = [&] {
    const int order = random.integer(2, 5);
    return clamped(order, order + random.integer(0, 3));
  };
  const Nurbs::Direction u = basis();
  return {surface(GL_MAP2_VERTEX_3, u, basis(), wavy)};
}

// With no reversed triangle, the right border and area leave no room for a crack or an overlap.
void check_covers(const Outcome& outcome, double area, double perimeter) {
  CHECK(outcome.errors.empty());
  outcome.check_on_splines();
  CHECK(outcome.drawing.area() == Approx(area).margin(1e-5));
  CHECK(outcome.border_length() == Approx(perimeter).margin(1e-4));
  std::map<std::pair<double, double>, Coordinates> positions;
  CHECK(std::ranges::all_of(outcome.drawing.samples, [&](const Sample& sample) {
    const auto known = positions.try_emplace({sample.at->x, sample.at->y}, sample.values[position]);
    return known.first->second == sample.values[position];
  }));
}

void check_seeded_mesh(int index) {
  Random random(3, index);
  Region region = random.pick({mosaic, mosaic, stars, grazed, ribbon})(random);
  if (random.chance(0.1)) {
    region = {};
    region.area = 1;
    region.perimeter = 4;
  }
  const Steps sampling = random_sampling(random);
  INFO("case " << index);
  check_covers(Outcome(sampling + as_surface(random_surface(random) + region.trims)), region.area,
               region.perimeter);
}

}  // namespace

TEST_CASE("A mesh covers its region with no crack, T-junction or reversed sliver") {
  for (int index = 0; index < scaled(400); ++index) check_seeded_mesh(index);
}

TEST_CASE("A mesh that is fitted to an error covers its region too") {
  // Mesa's rule gives a cone, and a plane with uneven parameters, many times the triangles needed.
  const NetFunction cone = [](Vec2d at) {
    return Coordinates{(0.1 + at.y) * std::cos(2 * at.x), (0.1 + at.y) * std::sin(2 * at.x), at.y};
  };
  const NetFunction sheared = [](Vec2d at) {
    return Coordinates{at.x + 0.2 * std::sin(5 * at.y), at.y + at.x * at.x,
                       0.02 * std::sin(7 * at.x + at.y)};
  };
  for (int index = 0; index < scaled(150); ++index) {
    Random random(8, index);
    const Region region = random.pick({mosaic, mosaic, stars, grazed, ribbon})(random);
    const Steps sampling =
        calling_back() + Steps{property(GLU_SAMPLING_METHOD, GLU_OBJECT_PARAMETRIC_ERROR),
                               property(GLU_PARAMETRIC_TOLERANCE, random.pick({3e-4F, 1e-3F}))};
    const Nurbs::Direction u = clamped(3, random.integer(3, 5));
    const Step map =
        surface(GL_MAP2_VERTEX_3, u, clamped(3, 4), random.chance(0.5) ? cone : sheared);
    INFO("case " << index);
    check_covers(Outcome(sampling + as_surface(Steps{map} + region.trims)), region.area,
                 region.perimeter);
  }
}

TEST_CASE("A trim that rounding lays on a cut leaves no T-junction") {
  check_seeded_mesh(47724);  // one of the few seeds that does
}

TEST_CASE("Cuts add no vertex to the border that a neighbouring surface would lack") {
  const Steps map{surface(GL_MAP2_VERTEX_3, clamped(4, 4), clamped(4, 4), wavy)};
  const Outcome holed(by_steps(9) +
                      as_surface(map + unit_square() + polygon_trim(ring({0.4, 0.5}, 0.2, -7))));
  CHECK(holed.drawing.border().size() == 4 + 7);

  const Outcome whole(by_length(0.07F) + as_surface(map));
  const Outcome halved(by_length(0.07F) + Steps{property(GLU_U_STEP, 4)} + as_surface(map));
  CHECK(halved.drawing.triangles.size() != whole.drawing.triangles.size());
  CHECK(halved.drawing.border().size() == whole.drawing.border().size());
}

TEST_CASE("A trim with a sharp tip keeps the lattice in its body") {
  for (int index = 0; index < scaled(30); ++index) {
    Random random(4, index);
    const Corners sliver{{0.02, 0.03}, {0.98, random.real(0.8, 1)}, {0.4, random.real(0.55, 0.7)}};
    const Drawing drawing =
        Outcome(by_steps(40) + as_surface(flat_patch() + polygon_trim(sliver))).drawing;
    // A full lattice has two for each cell. Mesa often draws three in all.
    CHECK(static_cast<double>(drawing.triangles.size()) > 40 * 40 * drawing.area());
  }
}

TEST_CASE("A spike of no width is no part of a trim") {
  Corners corners{{0.9, 0.9}, {0.1, 0.1}, {1, 0.5}, {0.9, 0.9}, {0.9, 0.1}};
  std::rotate(corners.begin(), corners.begin() + GENERATE(0, 2, 4), corners.end());
  check_covers(Outcome(by_steps(1) + as_surface(flat_patch() + polygon_trim(corners))), 0.2,
               std::hypot(0.8, 0.8) + std::hypot(0.9, 0.4) + std::hypot(0.1, 0.4));

  const Steps overshooting = polygon_trim({{0, 0}, {0.3, 1}, {0, 0.4}, {0, 1}});
  check_covers(Outcome(by_steps(9) + as_surface(flat_patch() + overshooting)), 0.06,
               std::hypot(0.3, 1) + std::hypot(0.3, 0.6) + 0.4);
}

TEST_CASE("A short domain far from zero is meshed as finely as floats allow") {
  Nurbs::Direction u = clamped(4, 5);
  for (float& knot : u.knots) knot += 8192;
  const Steps sampling = GENERATE(by_steps(150), by_length(0.02F));
  check_covers(Outcome(sampling + as_surface({surface(GL_MAP2_VERTEX_3, u, clamped(3, 3), wavy)})),
               1, 4);
}

TEST_CASE("Trim curves of every order keep what they enclose") {
  const int order = GENERATE(8, 9, 24);
  const Steps trim = spline_trim(ring({0.5, 0.5}, 0.45, 60), order);
  // At so few steps each span is one chord, so the trim is a regular polygon through its knots.
  const Coordinates point = value_at(trim[1], {30, 0});
  const double radius = std::hypot(point[0] - 0.5, point[1] - 0.5);
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + trim));
  outcome.check_on_splines();
  CHECK(outcome.drawing.area() ==
        Approx(30 * radius * radius * std::sin(std::numbers::pi / 30)).epsilon(1e-3));
}

TEST_CASE("Trims that touch are drawn though their samples overlap") {
  const Steps trims =
      polygon_trim(ring({0.5, 0.5}, 0.5, 15)) + polygon_trim(ring({0.25, 0.5}, 0.25, -16));
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + trims));
  CHECK(outcome.errors.empty());
  outcome.check_on_splines();
  CHECK(outcome.drawing.area() == Approx(0.5713).margin(0.002));
}

TEST_CASE("Maps with different knots share their spans and keep to the tolerance") {
  const auto shade = [](Vec2d at) { return Coordinates{at.x, at.y, std::sin(9 * at.x), 1}; };
  const Outcome patches(
      by_length(0.1F) +
      as_surface({surface(GL_MAP2_VERTEX_3, clamped(4, 5), clamped(3, 3), wavy),
                  surface(GL_MAP2_COLOR_4, clamped(2, 4), clamped(3, 5), shade)}));
  check_covers(patches, 1, 4);

  const Outcome spans(by_length(0.05F) + as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 5), flat),
                                                   curve(GL_MAP1_COLOR_4, clamped(2, 4), shade)}));
  double covered = 0;
  for (const auto& [from, to] : spans.drawing.segments) {
    const double step = spans.drawing.samples[to].values[position][0] -
                        spans.drawing.samples[from].values[position][0];
    CHECK((step > 0 && step <= 0.05));
    covered += step;
  }
  CHECK(covered == Approx(1));
}

TEST_CASE("A curve that halving cannot tame still keeps to the tolerance") {
  const Outcome outcome(by_length(1e-4F) +
                        as_curve({curve(GL_MAP1_VERTEX_3, clamped(2, 2), flat)}));
  // Six halvings leave 64 pieces, each 156.25 tolerances long.
  CHECK(outcome.drawing.segments.size() == 64 * 157);
}

}  // namespace glung::test
