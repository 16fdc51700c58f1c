// Geometry as data. No test here has a GL context unless it says so.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "base/vec.hpp"
#include "glux/common.hpp"
#include "glux/shared.hpp"
#include "support/allocation.hpp"
#include "tess/triangulated.hpp"
#include "tools/cases/nurbs/scenes.hpp"

using namespace glung;
using namespace glung::test;
using harness::Random;

namespace {

using Triangulation = std::unique_ptr<GLUXtriangulation, Deleter<gluxDeleteTriangulation>>;

Vec3d place_of(const GLUXmesh& mesh, GLuint index) {
  REQUIRE(index < mesh.vertexCount);
  const auto& [x, y, z] = mesh.vertices[index].position;
  return {x, y, z};
}

// Counter-clockwise about +z counts as positive.
double signed_area(const GLUXmesh& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < 3 * mesh.triangleCount; i += 3) {
    const auto corner = [&](int k) { return place_of(mesh, mesh.triangles[i + k]); };
    area += cross(corner(1) - corner(0), corner(2) - corner(0)).z / 2;
  }
  return area;
}

// The edges that no triangle runs back along.
std::size_t border_edges(const GLUXmesh& mesh) {
  std::set<std::pair<GLuint, GLuint>> edges;
  for (std::size_t i = 0; i < 3 * mesh.triangleCount; ++i) {
    const GLuint from = mesh.triangles[i], to = mesh.triangles[i - i % 3 + (i + 1) % 3];
    if (edges.erase({to, from}) == 0) edges.insert({from, to});
  }
  return edges.size();
}

// The unit square as a surface of the shared library, in a lattice of 4 by 4.
void draw_square(const cases::nurbs::Steps& more, GLenum display = GLU_FILL,
                 _GLUfuncptr on_error = nullptr) {
  using namespace cases::nurbs;
  static const Step square = surface(GL_MAP2_VERTEX_3, clamped(2, 2), clamped(2, 2), [](Vec2d p) {
    return Coordinates{p.x, p.y, 0, 1};
  });
  GLUnurbs* const nurbs = ours().gluNewNurbsRenderer();
  ours().gluNurbsCallback(nurbs, GLU_NURBS_ERROR, on_error);
  const Steps settings = {property(GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE),
                          property(GLU_U_STEP, 4), property(GLU_V_STEP, 4),
                          property(GLU_DISPLAY_MODE, static_cast<float>(display))};
  for (const Step& step : settings + as_surface(Steps{square} + more)) {
    cases::Nurbs::take(step, ours(), nurbs);
  }
  ours().gluDeleteNurbsRenderer(nurbs);
}

template <class Draw>
auto capture_shared(Draw draw) {
  SHARED(gluxBeginMesh)();
  draw();
  return std::unique_ptr<GLUXmesh, void (*)(GLUXmesh*)>(SHARED(gluxEndMesh)(),
                                                        SHARED(gluxDeleteMesh));
}

GLenum last_error = 0;

void note_error(GLenum error) {
  last_error = error;
}

}  // namespace

TEST_CASE("A captured sphere is closed, and shares its vertices") {
  const OwnedContext context = current_glux_context();
  const OwnedQuadric quadric(gluNewQuadric());
  gluxTranslatef(9, 9, 9);
  gluxColor3f(0.5, 0, 1);
  const OwnedMesh mesh = capture([&] { gluSphere(quadric.get(), 2, 12, 7); });
  CHECK(gluxGetError() == GL_NO_ERROR);
  CHECK(mesh->vertexCount == 12 * 6 + 2);
  CHECK(mesh->triangleCount == 2 * 12 * 6);
  CHECK(mesh->lineCount + mesh->pointCount == 0);
  CHECK(border_edges(*mesh) == 0);
  for (GLuint i = 0; i < mesh->vertexCount; ++i) {
    const auto& [x, y, z] = mesh->vertices[i].normal;
    CHECK(length(place_of(*mesh, i) - Vec3d{x, y, z} * 2.0) < 1e-6);
    CHECK(std::ranges::equal(mesh->vertices[i].color, std::array{0.5, 0.0, 1.0, 1.0}));
  }
}

TEST_CASE("One mesh collects triangles, lines and points") {
  OwnedContext context = current_glux_context();
  const OwnedQuadric quadric(gluNewQuadric());
  gluQuadricNormals(quadric.get(), GLU_NONE);
  const OwnedMesh mesh = capture([&] {
    for (const GLenum style : {GLU_POINT, GLU_FILL, GLU_SILHOUETTE}) {
      gluQuadricDrawStyle(quadric.get(), style);
      gluCylinder(quadric.get(), 1, 0, 1, 5, 1);
    }
  });
  const OwnedMesh copy = capture([&] { gluxDrawMesh(mesh.get()); });
  context.reset();
  for (const GLUXmesh* cone : {mesh.get(), copy.get()}) {
    CHECK(cone->vertexCount == 6);
    CHECK(cone->triangleCount == 5);
    CHECK(cone->lineCount == 15);
    CHECK(cone->pointCount == 10);
  }
}

TEST_CASE("The tessellator's output is captured through the twins") {
  const OwnedContext context = current_glux_context();
  GLUtesselator* const tess = gluNewTess();
  gluTessCallback(tess, GLU_TESS_BEGIN, reinterpret_cast<_GLUfuncptr>(gluxBegin));
  gluTessCallback(tess, GLU_TESS_VERTEX, reinterpret_cast<_GLUfuncptr>(gluxVertex3dv));
  gluTessCallback(tess, GLU_TESS_END, gluxEnd);
  cases::Contours frame = {cases::ring(0, 0, 3, 4), cases::ring(0, 0, 1, 4)};
  const OwnedMesh mesh = capture([&] {
    gluTessBeginPolygon(tess, nullptr);
    for (cases::Contour& contour : frame) {
      gluTessBeginContour(tess);
      for (cases::Position& p : contour) gluTessVertex(tess, p.data(), p.data());
      gluTessEndContour(tess);
    }
    gluTessEndPolygon(tess);
  });
  gluDeleteTess(tess);
  CHECK(mesh->vertexCount == 8);
  CHECK(signed_area(*mesh) == Approx(18 - 2));
}

TEST_CASE("NURBS surfaces are captured, with their trims, maps and outlines") {
  using namespace cases::nurbs;
  const SharedContext context;
  SHARED(gluxNormal3f)(1, 0, 0);
  const auto whole = capture_shared([] {
    draw_square({surface(GL_MAP2_TEXTURE_COORD_4, clamped(2, 2), clamped(2, 2), [](Vec2d p) {
      return Coordinates{p.x, p.y, 0, 2};
    })});
  });
  CHECK(whole->vertexCount == 25);
  CHECK(border_edges(*whole) == 16);
  CHECK(signed_area(*whole) == Approx(1));
  for (const GLUXvertex& vertex : std::span(whole->vertices, whole->vertexCount)) {
    CHECK(vertex.normal[2] == 1);
    CHECK(vertex.texCoord[1] == vertex.position[1] / 2);
  }
  std::array<float, 3> normal{};
  SHARED(gluxGetFloatv)(GL_CURRENT_NORMAL, normal.data());
  CHECK(normal == std::array<float, 3>{1, 0, 0});

  const auto trimmed = capture_shared([] {
    draw_square(polygon_trim(ring({0.5, 0.5}, 0.4, 4)) + polygon_trim(ring({0.5, 0.5}, 0.1, -4)));
  });
  CHECK(signed_area(*trimmed) == Approx(0.32 - 0.02));

  const auto outline = capture_shared([] { draw_square({}, GLU_OUTLINE_POLYGON); });
  CHECK(outline->triangleCount == 0);
  std::set<std::pair<GLuint, GLuint>> edges;
  for (std::size_t i = 0; i < 2 * outline->lineCount; i += 2) {
    edges.insert(std::minmax(outline->lines[i], outline->lines[i + 1]));
    CHECK(length(place_of(*outline, outline->lines[i]) -
                 place_of(*outline, outline->lines[i + 1])) == 0.25);
  }
  CHECK(edges.size() == 2 * 4 * 5);

  draw_square(polygon_trim(ring({0.5, 0.5}, 0.4, -4)), GLU_FILL,
              reinterpret_cast<_GLUfuncptr>(note_error));
  CHECK(last_error == GLU_NURBS_ERROR28);
  CHECK(SHARED(gluxGetError)() == GL_NO_ERROR);
}

TEST_CASE("With no GL, NURBS are sampled by the context's matrices and a square viewport") {
  const OwnedContext context = current_glux_context();
  GLUnurbs* const nurbs = gluNewNurbsRenderer();
  std::array<float, 4> knots = {0, 0, 1, 1};
  std::array<float, 6> ends = {0, 0, 0, 1, 0, 0};
  const auto line = [&] {
    gluNurbsCurve(nurbs, 4, knots.data(), 3, ends.data(), 2, GL_MAP1_VERTEX_3);
  };
  // A unit is 512 pixels, and then 1024; a segment may have 50.
  CHECK(capture(line)->lineCount == 11);
  gluxScalef(2, 2, 2);
  CHECK(capture(line)->lineCount == 21);
  CHECK(capture([&] { gluxScalef(2, 2, 2), line(); })->lineCount == 41);
  gluDeleteNurbsRenderer(nurbs);
}

TEST_CASE("A shape past the limit of a mesh is refused before it is made", "[hard]") {
  const SharedContext context;
  GLUquadric* const quadric = ours().gluNewQuadric();
  const AllocationWatch watch;
  CHECK(capture_shared([&] { ours().gluCylinder(quadric, 1, 1, 1, 200, 100'000); }) == nullptr);
  CHECK(SHARED(gluxGetError)() == GL_OUT_OF_MEMORY);
  CHECK(watch.peak_bytes() == 0);
  CHECK(capture_shared([&] { ours().gluCylinder(quadric, 1, 1, 1, 4, 1); })->triangleCount == 8);
  ours().gluDeleteQuadric(quadric);
}

TEST_CASE("A matrix call that a mesh cannot hold is an error, and changes nothing") {
  const OwnedContext context = GENERATE(false, true) ? current_glux_context() : nullptr;
  for (void (*const call)() :
       {gluxLoadIdentity, gluxPushMatrix, +[] { gluxMatrixMode(GL_TEXTURE); },
        +[] { gluxLoadMatrixf(identity<float>.data()); }}) {
    const OwnedMesh mesh = capture([&] {
      gluxTranslatef(1, 0, 0);
      call();
      gluxScalef(2, 2, 2);
      gluxBegin(GL_POINTS);
      gluxVertex2f(3, 0);
      gluxEnd();
    });
    CHECK(place_of(*mesh, 0).x == 7);
    CHECK(gluxGetError() == GL_INVALID_OPERATION);
  }
}

TEST_CASE("A capture out of turn is an error") {
  const OwnedContext context = GENERATE(false, true) ? current_glux_context() : nullptr;
  const OwnedQuadric quadric(gluNewQuadric());
  CHECK(gluxEndMesh() == nullptr);
  CHECK(gluxGetError() == GL_INVALID_OPERATION);
  const OwnedMesh mesh = capture([&] {
    CHECK_FALSE(gluxBeginMesh());
    CHECK(gluxGetError() == GL_INVALID_OPERATION);
    gluxVertex2f(9, 9);
    gluxBegin(GL_POINTS);
    gluxVertex2f(1, 2);
    gluxVertex3fv(nullptr);
    gluSphere(quadric.get(), 1, 4, 4);
    CHECK(gluxEndMesh() == nullptr);
    gluxEnd();
    CHECK(gluxGetError() == GL_INVALID_OPERATION);
  });
  CHECK(mesh->vertexCount == 1);
  CHECK(mesh->pointCount == 1);
}

TEST_CASE("Triangulations cover what their winding rule says") {
  const Triangulation result(gluxNewTriangulation());
  for (int index = 0; index < scaled(500); ++index) {
    Random random(24, index);
    const int dimensions = random.integer(2, 3);
    const GLenum rule = random.integer(GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_ABS_GEQ_TWO);
    const cases::Position normal = {0, 0, random.pick({1.0, -1.0})};
    cases::Contours contours(random.integer(1, 3));
    std::vector<double> points;
    std::vector<GLuint> sizes = {0};
    std::map<double, cases::Position> vertices;
    for (cases::Contour& contour : contours) {
      const int size = random.integer(3, 12);
      contour = random.chance(0.5) ? cases::scribble(random, size) : cases::star(random, size, 0.3);
      sizes.push_back(size);
      for (const cases::Position& p : contour) {
        points.insert(points.end(), p.begin(), p.begin() + dimensions);
        vertices.emplace(vertices.size(), p);
      }
    }
    const bool implied = dimensions == 2 && normal[2] > 0;
    REQUIRE(gluxTriangulate(result.get(), points.data(), dimensions, sizes.data(), sizes.size(),
                            rule, implied ? nullptr : normal.data()) == 0);

    for (const GLUXcrossing& crossing : std::span(result->crossings, result->crossingCount)) {
      for (int axis = 0; axis < 3; ++axis) {
        double blend = 0;
        for (int k = 0; k < 4; ++k) {
          blend += crossing.weights[k] * vertices.at(crossing.sources[k])[axis];
        }
        REQUIRE(std::abs(blend - crossing.position[axis]) < 1e-6);
      }
      vertices.emplace(vertices.size(), std::to_array(crossing.position));
    }
    const auto* const crossings = reinterpret_cast<const tess::Crossing*>(result->crossings);
    CAPTURE(index);
    REQUIRE(covers_rightly(contours, rule, normal, {result->triangles, 3 * result->triangleCount},
                           {crossings, result->crossingCount}));
  }
}

TEST_CASE("gluxTriangulate's crossings have double precision") {
  const Triangulation result(gluxNewTriangulation());
  for (const double shift : {0.0, 1000.0, 5e6}) {
    std::array<double, 8> bow_tie = {0, 0, 7000, 7000, 0, 1000, 2000, 0};
    for (double& coordinate : bow_tie) coordinate += shift;
    const GLuint size = 4;
    REQUIRE(gluxTriangulate(result.get(), bow_tie.data(), 2, &size, 1, GLU_TESS_WINDING_ODD,
                            nullptr) == 0);
    REQUIRE(result->crossingCount == 1);
    for (const double coordinate : std::span(result->crossings->position, 2)) {
      CHECK(std::abs(coordinate - shift - 2000.0 / 3) < 1e-15 * (7000 + shift));
    }
  }
}

TEST_CASE("gluxTriangulate refuses bad input, and works afterwards", "[hard]") {
  const Triangulation result(gluxNewTriangulation());
  std::array<double, 12> points = {0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1};
  const std::array<GLuint, 3> sizes = {4, 0xffffffff, 1};
  const auto call = [&](const double* from, int dimensions, std::size_t contours,
                        GLenum rule = GLU_TESS_WINDING_ODD) {
    const GLenum error =
        gluxTriangulate(result.get(), from, dimensions, sizes.data(), contours, rule, nullptr);
    CHECK(result->triangleCount == (error == 0 && contours > 0 ? 2 : 0));
    return error;
  };
  CHECK(call(points.data(), 3, 1) == 0);
  CHECK(call(points.data(), 4, 1) == GLU_INVALID_VALUE);
  CHECK(call(nullptr, 3, 1) == GLU_INVALID_VALUE);
  CHECK(call(nullptr, 3, 0) == 0);
  CHECK(call(points.data(), 3, 1, GL_TRUE) == GLU_INVALID_ENUM);
  CHECK(call(points.data(), 3, 3) == GLU_OUT_OF_MEMORY);
  for (const double bad : {std::nan(""), HUGE_VAL, 1e200}) {
    points[4] = bad;
    CHECK(call(points.data(), 3, 1) == GLU_TESS_COORD_TOO_LARGE);
  }
  points[4] = 1;
  CHECK(call(points.data(), 3, 1) == 0);
  CHECK(gluxTriangulate(nullptr, points.data(), 3, sizes.data(), 1, GLU_TESS_WINDING_ODD,
                        nullptr) == GLU_INVALID_VALUE);
}

TEST_CASE("A triangulation reports each failed allocation", "[hard]") {
  Random random(25);
  const auto points = reals<2 * 150>(random, 0, 1);
  const GLuint size = 150;
  fail_each_allocation([&] {
    GLUXtriangulation* const result = SHARED(gluxNewTriangulation)();
    const GLenum error =
        SHARED(gluxTriangulate)(result, points.data(), 2, &size, 1, GLU_TESS_WINDING_ODD, nullptr);
    SHARED(gluxDeleteTriangulation)(result);
    return result == nullptr || error == GLU_OUT_OF_MEMORY;
  });
}

TEST_CASE("Drawing and capturing report each failed allocation", "[hard]") {
  const harness::Context gl(harness::Profile::core_3_3);
  glUseProgram(least_program());
  GLUquadric* const quadric = ours().gluNewQuadric();
  ours().gluQuadricCallback(quadric, GLU_ERROR, reinterpret_cast<_GLUfuncptr>(note_error));
  const auto draw = [&] {
    // The second is cached.
    for (int i = 0; i < 2; ++i) ours().gluSphere(quadric, 1, 9, 9);
    SHARED(gluxBeginBatch)();
    SHARED(gluxBegin)(GL_LINE_LOOP);
    for (int i = 0; i < 4; ++i) SHARED(gluxVertex2d)(i, 0), SHARED(gluxColor3d)(i, 0, 0);
    SHARED(gluxEnd)();
    SHARED(gluxNormal3f)(1, 0, 0);
    SHARED(gluxEndBatch)();
  };
  fail_each_allocation([&] {
    const SharedContext context;
    if (context.context == nullptr) return true;
    draw();
    const bool failed = SHARED(gluxGetError)() == GL_OUT_OF_MEMORY;
    const auto mesh = capture_shared(draw);
    REQUIRE((mesh == nullptr) == (SHARED(gluxGetError)() == GL_OUT_OF_MEMORY));
    if (mesh == nullptr) return true;
    REQUIRE(mesh->triangleCount + mesh->lineCount == 2 * (2 * 9 * 8) + 4);
    SHARED(gluxDrawMesh)(mesh.get());
    return failed || SHARED(gluxGetError)() == GL_OUT_OF_MEMORY;
  });
  CHECK(last_error == GLU_OUT_OF_MEMORY);
  ours().gluDeleteQuadric(quadric);
}
