// The measure in space gives the distances that geometry does, on meshes made by hand.
#include <numbers>

#include "nurbs/in_space.hpp"

namespace glung::test {
namespace {

using std::numbers::pi;

// One primitive, through those places of a surface.
struct HandMade {
  HandMade(const Steps& parts, GLenum primitive, const Corners& places)
      : job{by_object_error(1) + as_surface(parts), {}}, shape(shapes_of(job).back()) {
    add(primitive, places);
  }

  void add(GLenum primitive, const Corners& places) {
    const std::size_t first = drawing.samples.size();
    for (const Vec2d at : places)
      drawing.samples.emplace_back(Sample{at}).values[position] =
          value_at(*shape.maps[position], at);
    drawing.join(primitive, first);
  }

  [[nodiscard]] double off_surface() const {
    return deviation_from_surface(shape, drawing, 1e-5).distance;
  }
  [[nodiscard]] double off_trims() const {
    return deviation_from_trims(shape, drawing, 1e-5).distance;
  }

  Nurbs::Job job;
  Shape shape;
  Drawing drawing;
};

}  // namespace

TEST_CASE("The measure gives the sagitta of a chord across a cylinder") {
  // A whole turn puts every triangle on the surface, and yet covers none of it.
  const double turn = GENERATE(0.5, pi / 2, pi, 2 * pi);
  const HandMade quad({revolved(straight({3, 0}, {3, 5}), turn)}, GL_TRIANGLE_FAN,
                      {{0, 0}, {turn, 0}, {turn, 5}, {0, 5}});
  const auto sagitta = Approx(3 * (1 - std::cos(turn / 2))).epsilon(0.002);
  CHECK(quad.off_surface() == sagitta);
  CHECK(quad.off_trims() == sagitta);
  CHECK(area_in_space(quad.drawing) == Approx(30 * std::sin(turn / 2)).margin(1e-4));
}

TEST_CASE("The measure does not count uneven parameters on a plane") {
  const auto uneven = [](Vec2d at) { return Coordinates{std::pow(at.x, 3), at.y, 0}; };
  const HandMade quad({surface(GL_MAP2_VERTEX_3, clamped(4, 4), clamped(2, 2), uneven)},
                      GL_TRIANGLE_FAN, {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
  CHECK(quad.off_surface() < 2e-5);
  CHECK(quad.off_trims() < 2e-5);
  CHECK(longest_edge(quad.shape, quad.drawing).distance == Approx(std::numbers::sqrt2));
}

TEST_CASE("The measure sees a polygon for a circle, a lost hole and a crack") {
  const Steps disc = Steps{plane_over({4, 4})} + trim_loop({circular_arc({2, 2}, 2, 0, 2 * pi)});
  const int corners = GENERATE(4, 50);
  const Corners polygon = ring({2, 2}, 2, corners);
  CHECK(HandMade(disc, GL_TRIANGLE_FAN, polygon).off_trims() ==
        Approx(2 * (1 - std::cos(pi / corners))).epsilon(0.01));

  const Steps hole = trim_loop({circular_arc({2, 2}, 0.5, 0, -2 * pi)});
  CHECK(HandMade(disc + hole, GL_TRIANGLE_FAN, polygon).off_trims() > 1);

  HandMade cracked({plane_over({4, 4})}, GL_TRIANGLES, {{0, 0}, {4, 0}, {4, 4}});
  cracked.add(GL_TRIANGLE_FAN, {{0, 4}, {0, 0}, {2, 2}, {4, 4}});
  CHECK(cracked.off_trims() == Approx(2));
}

}  // namespace glung::test
