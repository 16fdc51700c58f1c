// Floating-point traps and small stacks.
#include "support/conditions.hpp"

#include <numbers>

#include "nurbs/outcome.hpp"

namespace glung::test {
namespace {

void GLAPIENTRY ignore_values(float* /*values*/) {}

// Takes the steps with callbacks that do nothing.
void take_quietly(const Steps& steps, const harness::Library& glu) {
  GLUnurbs* const nurbs = glu.gluNewNurbsRenderer();
  glu.gluNurbsProperty(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
  glu.gluNurbsProperty(nurbs, GLU_AUTO_LOAD_MATRIX, GL_FALSE);
  for (const GLenum which : {GLU_NURBS_VERTEX, GLU_NURBS_NORMAL})
    glu.gluNurbsCallback(nurbs, which, reinterpret_cast<_GLUfuncptr>(ignore_values));
  for (const Step& step : steps) Nurbs::take(step, glu, nurbs);
  glu.gluDeleteNurbsRenderer(nurbs);
}

Coordinates cone(Vec2d at) {
  const double angle = at.x * std::numbers::pi;
  return {at.y * std::cos(angle), at.y * std::sin(angle), at.y, 1};
}

Steps every_tolerance(float tolerance) {
  return {property(GLU_SAMPLING_TOLERANCE, tolerance),
          property(GLU_PARAMETRIC_TOLERANCE, tolerance / 20), property(GLU_U_STEP, 5),
          property(GLU_V_STEP, 5)};
}

constexpr std::array<float, 5> all_methods{GLU_PATH_LENGTH, GLU_PARAMETRIC_ERROR,
                                           GLU_DOMAIN_DISTANCE, GLU_OBJECT_PATH_LENGTH,
                                           GLU_OBJECT_PARAMETRIC_ERROR};

}  // namespace

TEST_CASE("Seeded NURBS scenes raise no floating-point flag that Mesa does not") {
  check_traps_against_mesa<Nurbs>(300);
}

TEST_CASE("Poles, repeated points and flat patches raise no floating-point flag") {
  const auto point = [](Vec2d) { return Coordinates{1, 2, 3}; };
  const auto halting = [](Vec2d at) { return Coordinates{std::min(at.x, 0.5), 0, 0}; };
  const Steps trims = unit_square() + spline_trim(ring({0.5, 0.5}, 0.3, -6), 3);
  std::vector<Steps> shapes{as_curve({curve(GL_MAP1_VERTEX_3, clamped(2, 5), halting)}),
                            as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 4), flat)}),
                            as_curve({curve(GL_MAP1_VERTEX_3, clamped(3, 3), point)})};
  for (const Step& map :
       {surface(GL_MAP2_VERTEX_3, clamped(4, 5), clamped(2, 2), cone),
        surface(GL_MAP2_VERTEX_4, clamped(3, 3), clamped(3, 3), cone),
        surface(GL_MAP2_VERTEX_3, clamped(2, 2), clamped(2, 2), flat),
        surface(GL_MAP2_VERTEX_3, clamped(3, 3), clamped(3, 3), point), flat_patch().front()}) {
    shapes.push_back(as_surface({map}));
    shapes.push_back(as_surface(Steps{map} + trims));
  }
  for (const float method : all_methods) {
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const Steps steps =
          every_tolerance(0.2F) + Steps{property(GLU_SAMPLING_METHOD, method)} + shapes[i];
      INFO("method " << method << ", shape " << i);
      CHECK(trapped_flags([&] { take_quietly(steps, ours()); }) == 0);
    }
  }
}

TEST_CASE("NURBS fit a small stack") {
  if (!stack_is_measurable) return;
  Steps holes = unit_square();
  for (const Vec2d centre : ring({0.5, 0.5}, 0.4, 60))
    holes = std::move(holes) + spline_trim(ring(centre, 0.018, -6), 3);
  const Steps crossing = unit_square() + spline_trim(ring({0.4, 0.5}, 0.2, -30), 24) +
                         polygon_trim(ring({0.6, 0.55}, 0.2, -3000));
  const auto net = [](int order, int points) {
    return Steps{surface(GL_MAP2_VERTEX_4, clamped(order, points), clamped(order, points), cone)};
  };
  for (const Steps& shape : {as_curve({curve(GL_MAP1_VERTEX_3, clamped(24, 30), wavy)}),
                             as_surface(net(24, 24)), as_surface(net(4, 4) + holes),
                             as_surface(net(2, 200) + holes), as_surface(net(5, 6) + crossing)}) {
    for (const float method : all_methods) {
      const Steps steps =
          every_tolerance(0.05F) + Steps{property(GLU_SAMPLING_METHOD, method)} + shape;
      // The first run binds the functions of other libraries, on our stack.
      take_quietly(steps, ours());
      CHECK(stack_used([&] { take_quietly(steps, ours()); }) <= stack_allowance);
    }
  }
}

}  // namespace glung::test
