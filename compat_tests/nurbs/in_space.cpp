// Faces like those of CAD models lie on their surfaces and trims, in few triangles.
#include "nurbs/in_space.hpp"

#include <map>
#include <numbers>

namespace glung::test {
namespace {

using std::numbers::pi;

template <class Check>
void for_seeded_faces(std::uint64_t seed, int count, Check check) {
  for (int index = 0; index < scaled(count); ++index) {
    harness::Random random(seed, index);
    const CadFace face = random_face(random);
    INFO("face " << index << ": " << face.name);
    check(face, random);
  }
}

// The default tolerance, in a tilted view that is 400 pixels across.
Steps in_view_of(const CadFace& face, float method = GLU_PATH_LENGTH) {
  return calling_back() + Steps{view_across(face.size), property(GLU_SAMPLING_METHOD, method)};
}

Steps quarter_cylinder(double radius, double height, Vec2d domain) {
  return reparametrised({revolved(straight({radius, 0}, {radius, height}), pi / 2)},
                        {domain.x / (pi / 2), domain.y / height});
}

// The middles in space of the border's edges that lie along no side of the unit square, by rising
// v.
std::vector<Vec3d> inner_border(const Measured& mesh) {
  const Drawing& drawing = mesh.drawing;
  std::map<double, Vec3d> by_v;
  for (const auto [from, to] : drawing.border()) {
    const Vec2d middle = (drawing.samples[from].place() + drawing.samples[to].place()) * 0.5;
    if (Box{{0, 0}, {1, 1}}.grown(-1e-6).holds(middle))
      by_v[middle.y] = (drawing.point({}, from) + drawing.point({}, to)) / 2.0;
  }
  std::vector<Vec3d> middles;
  middles.reserve(by_v.size());
  for (const auto& [v, middle] : by_v) middles.push_back(middle);
  return middles;
}

}  // namespace

TEST_CASE("Seeded CAD faces keep to an error in space, in few triangles", "[space]") {
  for_seeded_faces(1, 150, [](const CadFace& face, harness::Random& random) {
    const double share = random.pick({1e-2, 3e-3, 1e-3});
    const double error = share * face.size;
    const Measured mesh(by_object_error(error) + face.steps);
    CHECK(mesh.errors.empty());
    mesh.check_on_splines();
    CHECK(mesh.off_surface() / error <= 2);
    CHECK(mesh.off_trims() / error <= 2);
    // A whole sphere needs 1.4 / share equilateral triangles, and a lattice on it a few times that.
    CHECK(mesh.triangles() <= 9 / share);
  });
}

TEST_CASE("Seeded CAD faces keep to a length in space", "[space]") {
  for_seeded_faces(2, 100, [](const CadFace& face, harness::Random&) {
    const double length = face.size / 15;
    const Measured mesh(by_object_length(length) + face.steps);
    CHECK(mesh.errors.empty());
    CHECK(longest_edge(mesh.shape(), mesh.drawing).distance / length <= 2);
    CHECK(mesh.off_trims() / length <= 0.5);
    CHECK(mesh.triangles() <= 10'000);
  });
}

TEST_CASE("Seeded CAD faces have their area at the default sampling", "[space]") {
  int misses = 0;
  for_seeded_faces(3, 100, [&](const CadFace& face, harness::Random&) {
    const Measured coarse(in_view_of(face) + face.steps);
    const Measured fine(by_object_error(3e-4 * face.size) + face.steps);
    CHECK(coarse.errors.empty());
    const double ratio = area_in_space(coarse.drawing) / area_in_space(fine.drawing);
    CHECK(ratio > 0.85);
    if (ratio > 1.15) ++misses;
  });
  // A curved strip that is far narrower than the tolerance of 50 pixels may be drawn pleated.
  CHECK(misses <= 3 + scaled(100) / 30);
}

TEST_CASE("Rescaling a face's parameters keeps its density", "[space]") {
  for_seeded_faces(4, 100, [](const CadFace& face, harness::Random& random) {
    const Steps sampling =
        random.pick({in_view_of(face), in_view_of(face, GLU_PARAMETRIC_ERROR),
                     by_object_length(face.size / 10), by_object_error(face.size / 300)});
    const Vec2d scale{random.pick({0.01, 1.0, 57.3}), random.pick({0.001, 0.04, 25.4, 1000.0})};
    const double before = Measured(sampling + face.steps).triangles();
    const double after = Measured(sampling + reparametrised(face.steps, scale)).triangles();
    INFO(before << " triangles, then " << after);
    CHECK(before > 0);
    CHECK(std::max(before, after) <= 2 * std::min(before, after));
  });
}

TEST_CASE("Faces on either side of a polyline get the same border", "[space]") {
  for_seeded_faces(5, 100, [](const CadFace& face, harness::Random& random) {
    Step map = face.steps[1];
    for (std::vector<float>* knots : {&map.u.knots, &map.v.knots}) {
      const float low = knots->front();
      const float high = knots->back();
      for (float& knot : *knots) knot = (knot - low) / (high - low);
    }
    const int edges = random.pick({1, 3, 40});
    Corners left;
    for (int i = 0; i <= edges; ++i) left.push_back({random.real(0.3, 0.7), 1.0 * i / edges});
    Corners right(left.rbegin(), left.rend());
    left.insert(left.end(), {{0, 1}, {0, 0}});
    right.insert(right.end(), {{1, 0}, {1, 1}});
    const Steps sampling = random.pick({in_view_of(face), by_object_error(face.size / 300)});
    const auto border = [&](const Corners& corners) {
      return inner_border(Measured(sampling + as_surface(Steps{map} + polygon_trim(corners))));
    };
    // Where a knot line cuts the polyline, the two directions may round differently.
    const auto coincide = [&](Vec3d a, Vec3d b) { return length(a - b) <= 2e-6 * face.size; };
    const std::vector<Vec3d> expected = border(left);
    CHECK(std::ssize(expected) >= edges);
    CHECK(std::ranges::equal(border(right), expected, coincide));
  });
}

TEST_CASE("No triangle cuts across a cylinder whose trims bend inward", "[space][hard]") {
  const Steps trim = trim_loop({bezier({{0, 0}, {1, 0}}), bezier({{1, 0}, {0.95, 0.5}, {1, 1}}),
                                bezier({{1, 1}, {0, 1}}), bezier({{0, 1}, {0.05, 0.5}, {0, 0}})});
  const Measured mesh(by_object_error(0.01) + as_surface(quarter_cylinder(1, 1, {1, 1}) + trim));
  CHECK(mesh.off_surface() <= 0.01);
  CHECK(mesh.off_trims() <= 0.01);
}

TEST_CASE("A pipe with millimetres for parameters takes few triangles", "[space][hard]") {
  const Steps trim =
      trim_loop({bezier({{0, 0}, {1.5, 0}}), bezier({{1.5, 0}, {1.5, 100}, {1.5, 200}}),
                 bezier({{1.5, 200}, {0, 200}}), bezier({{0, 200}, {0, 100}, {0, 0}})});
  const Measured mesh(by_object_length(20) +
                      as_surface(quarter_cylinder(100, 200, {1.5, 200}) + trim));
  CHECK(area_in_space(mesh.drawing) == Approx(pi / 2 * 100 * 200).epsilon(0.005));
  CHECK(mesh.triangles() <= 3000);
}

TEST_CASE("A closed trim far from the origin meets itself", "[space][hard]") {
  const Steps trim = spline_trim({{592, 410}, {563, 439}, {534, 410}, {563, 381}}, 4);
  const Measured mesh(by_steps(0.1F) + as_surface(Steps{plane_over({1000, 1000})} + trim));
  CHECK(mesh.errors.empty());
  // Steps of 10 round a loop of radius 19 cut so much off.
  CHECK(area_in_space(mesh.drawing) == Approx(61.0 / 45 * 29 * 29).epsilon(0.05));
}

TEST_CASE("A washer on a plane has round edges", "[space][hard]") {
  const Measured mesh(by_object_error(1e-4) +
                      as_surface(Steps{plane_over({1, 1})} +
                                 trim_loop({circular_arc({0.5, 0.5}, 0.45, 0, 2 * pi)}) +
                                 trim_loop({circular_arc({0.5, 0.5}, 0.405, 0.4, -2 * pi)})));
  CHECK(mesh.errors.empty());
  CHECK(deviation_from_trims(mesh.shape(), mesh.drawing, 1e-6).distance <= 1e-4);
  // The two circles need 149 and 142 chords.
  CHECK(mesh.triangles() <= 2 * (149 + 142));
}

TEST_CASE("A thin fillet is not spanned from end to end", "[space][hard]") {
  const Steps fillet =
      reparametrised({revolved(circular_arc({20, 0}, 1, 0, pi / 2), pi / 2)}, {2 / pi, 3 / pi});
  const Measured mesh(by_object_length(10) + as_surface(fillet + trim_loop(rectangle({1, 1.5}))));
  CHECK(mesh.errors.empty());
  CHECK(mesh.off_surface() <= 0.93);
  CHECK(mesh.off_trims() <= 0.93);
}

TEST_CASE("A long curve keeps to the tolerance of each method", "[space][hard]") {
  const Steps arch = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 4), [](Vec2d at) {
    return Coordinates{600 * at.x, 400 * std::sin(pi * at.x), 0};
  })});
  const Measured by_length(by_object_length(0.5) + arch);
  CHECK(longest_edge(by_length.shape(), by_length.drawing).distance <= 0.5);
  CHECK(by_length.drawing.segments.size() < 4000);

  const float method = GENERATE(as<float>{}, GLU_PARAMETRIC_ERROR, GLU_OBJECT_PARAMETRIC_ERROR);
  const Measured by_error(
      calling_back() +
      Steps{property(GLU_SAMPLING_METHOD, method), property(GLU_PARAMETRIC_TOLERANCE, 0.005F)} +
      arch);
  CHECK(deviation_from_curve(by_error.shape(), by_error.drawing, 1e-4).distance <= 0.005);
  CHECK(by_error.drawing.segments.size() < 1000);
}

}  // namespace glung::test
