// Where Mesa's samples are given up, and that every interface gets the result.
#include <numbers>

#include "glux/shared.hpp"
#include "nurbs/in_space.hpp"
#include "tools/harness/context.hpp"

namespace glung::test {

TEST_CASE("A perforated plate has few more triangles than its holes have corners", "[space]") {
  harness::Random random(6, 0);
  constexpr int side = 20;
  Steps holes = unit_square();
  double area = 1;
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      const Vec2d centre{i + random.real(0.35, 0.65), j + random.real(0.35, 0.65)};
      holes = std::move(holes) + polygon_trim(ring(centre * (1.0 / side), 0.3 / side, -8));
      area -= 2 * std::numbers::sqrt2 * (0.3 / side) * (0.3 / side);
    }
  }
  const Steps sampling = GENERATE(by_steps(10), by_object_length(0.2), by_object_error(0.01));
  const Measured mesh(sampling + as_surface(flat_patch() + holes));
  mesh.check_on_splines();
  CHECK(mesh.drawing.area() == Approx(area));
  CHECK(mesh.drawing.border().size() == 4 + 8 * side * side);
  CHECK(mesh.triangles() < 2 * 8 * side * side);
}

TEST_CASE("Trims that cross only as polygons are sampled more finely", "[space]") {
  using std::numbers::pi;
  const Steps sampling = GENERATE(by_steps(2), by_object_length(2), by_object_error(0.1));
  const Measured mesh(sampling +
                      as_surface(Steps{plane_over({1, 1})} +
                                 trim_loop({circular_arc({0.5, 0.5}, 0.45, 0, 2 * pi)}) +
                                 trim_loop({circular_arc({0.5, 0.5}, 0.448, 0.4, -2 * pi)})));
  CHECK(mesh.errors.empty());
  CHECK(mesh.drawing.area() == Approx(pi * (0.45 * 0.45 - 0.448 * 0.448)).epsilon(0.15));
}

TEST_CASE("An untrimmed cone keeps Mesa's points, and is not cut through", "[space]") {
  const harness::Context context;
  // Its rims are divided differently, and Mesa joins them askew.
  const auto cone = [](Vec2d at) {
    const double radius = 0.2 + 0.8 * at.y;
    return Coordinates{at.x < 1 ? radius : 0, at.x > 0 ? radius : 0, at.y};
  };
  const Steps steps = by_object_error(0.001) + Steps{property(GLU_U_STEP, 1000)} +
                      as_surface({surface(GL_MAP2_VERTEX_3, clamped(3, 3), clamped(2, 2), cone)});
  const Measured reference(steps, mesa());
  const Measured mesh(steps);
  CHECK(reference.off_surface() > 2 * 0.001);
  CHECK(mesh.off_surface() <= 0.001);
  CHECK(mesh.triangles() == reference.triangles());
}

TEST_CASE("Heavy weights do not hide a bend", "[space]") {
  const auto ridge = [](Vec2d at) {
    const double weight = at.x == 0.5 ? 20 : 1;
    return Coordinates{at.x * weight, at.y * weight, (at.x == 0.5 ? 0.5 : 0) * weight, weight};
  };
  const Measured mesh(by_object_error(0.001) +
                      as_surface({surface(GL_MAP2_VERTEX_4, clamped(3, 3), clamped(3, 3), ridge)}));
  CHECK(mesh.off_surface() <= 2 * 0.001);
}

TEST_CASE("A method in pixels takes the view up again after an object method", "[hard]") {
  const harness::Context context;
  const Steps patch = as_surface({surface(GL_MAP2_VERTEX_3, clamped(4, 4), clamped(4, 4), wavy)});
  const Steps start =
      GENERATE(Steps{property(GLU_SAMPLING_TOLERANCE, 10)}, by_length(10) + Steps{view_across(1)});
  const Steps detour{property(GLU_SAMPLING_METHOD, GLU_OBJECT_PATH_LENGTH),
                     property(GLU_SAMPLING_METHOD, GLU_PATH_LENGTH)};
  const double direct = Measured(start + patch).triangles();
  CHECK(direct > 50);
  CHECK(Measured(start + detour + patch).triangles() == direct);
}

TEST_CASE("GL's evaluators and the porting API get the triangles of the callbacks", "[space]") {
  const harness::Context gl;
  for (int index = 0; index < scaled(30); ++index) {
    harness::Random random(7, index);
    const CadFace face = random_face(random);
    INFO("face " << index << ": " << face.name);
    const Steps sampling =
        random.pick({by_object_error(face.size / 300), by_object_length(face.size / 10)});
    const Steps rendered =
        sampling + Steps{property(GLU_NURBS_MODE, GLU_NURBS_RENDERER)} + face.steps;
    const Measured called_back(sampling + face.steps);
    const Measured evaluated(rendered);
    CHECK(evaluated.triangles() == called_back.triangles());
    CHECK(evaluated.drawing.area() == Approx(called_back.drawing.area()));

    const SharedContext context;
    SHARED(gluxBeginMesh)();
    const Outcome captured(rendered);
    GLUXmesh* const mesh = SHARED(gluxEndMesh)();
    REQUIRE(mesh != nullptr);
    // A mesh drops the triangles that have two corners at a pole.
    CHECK(static_cast<double>(mesh->triangleCount) <= called_back.triangles());
    CHECK(static_cast<double>(mesh->triangleCount) > 0.8 * called_back.triangles());
    SHARED(gluxDeleteMesh)(mesh);
  }
}

}  // namespace glung::test
