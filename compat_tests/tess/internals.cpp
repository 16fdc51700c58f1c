// What the library's other parts call.
#include <algorithm>

#include "tess/checks.hpp"
#include "tess/crossing_estimate.hpp"
#include "tess/flattened.hpp"
#include "tess/tessellator.hpp"

namespace glung::test {
namespace {

std::size_t crossings_made(const Flattened& polygon) {
  tess::Tessellator tessellator;
  REQUIRE(tessellator.tessellate({polygon.points, polygon.ends}, tess::Output::boundary) ==
          tess::Status::ok);
  return tessellator.result().crossings.size();
}

bool has_more_crossings(const Flattened& polygon, std::size_t limit) {
  tess::Mesh mesh;
  const auto points = mesh.reset(polygon.ends.back(), false);
  tess::Box box{{0, 0}, {0, 0}};
  for (std::size_t k = 0; k < points.size(); ++k) {
    box.include(points[k] = {polygon.points[k].x, polygon.points[k].y});
  }
  tess::Merges merges;
  mesh.add_contours(polygon.ends, merges);
  return tess::has_more_crossings(mesh, box.low, box, limit);
}

TEST_CASE("the callback-free interface gives indices and crossings") {
  tess::Tessellator tessellator;
  std::vector<Vec3d> points{{0, 0, 0}, {2, 2, 0}, {2, 0, 0}, {0, 2, 0}};
  const std::array<tess::Index, 1> ends{4};
  REQUIRE(tessellator.tessellate({points, ends}, tess::Output::triangles) == tess::Status::ok);
  const tess::Tessellation& result = tessellator.result();
  REQUIRE(result.crossings.size() == 1);
  CHECK(result.crossings[0].position == Vec3d{1, 1, 0});
  CHECK(result.indices.size() == 6);
  CHECK(std::count(result.indices.begin(), result.indices.end(), 4) == 2);

  points[2] = {0, 1e151, 0};
  CHECK(tessellator.tessellate({points, ends}, tess::Output::triangles) ==
        tess::Status::bad_coordinate);
  CHECK(result.indices.empty());
}

TEST_CASE("the estimate of crossings is close on a scribble, even beside a long curve") {
  Random random(1);
  const Flattened polygon({scribble(random, 200), ring(0, 0, 3, 500)});
  const std::size_t made = crossings_made(polygon);
  CHECK(has_more_crossings(polygon, made - made / 100));
  CHECK(!has_more_crossings(polygon, made));
}

TEST_CASE("the estimate of crossings is never too high") {
  for (int index = 0; index < scaled(40); ++index) {
    Random random(3, index);
    Contours contours = index % 4 == 0 ? Contours{on_grid(random, 80, 5)} : tangle(random);
    contours.resize(random.integer(1, 3), Contour(contours[0]));
    const Flattened polygon(contours);
    INFO("case " << index);
    REQUIRE(!has_more_crossings(polygon, crossings_made(polygon) + polygon.points.size()));
  }
}

}  // namespace
}  // namespace glung::test
