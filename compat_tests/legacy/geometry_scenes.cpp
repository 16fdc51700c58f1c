// Vertices, matrices, arrays, lists, evaluators, and how primitives are rasterised.
#include <cmath>

#include "legacy/scenes.hpp"
#include "support/catch.hpp"
#include "support/libraries.hpp"

namespace glung::test {
namespace {

struct Corner {
  std::array<GLfloat, 2> texcoord;
  Rgba colour;
  std::array<GLfloat, 3> position;
};

// Eight corners that suit the primitive: a zigzag for a strip, and otherwise a ring.
std::vector<Corner> corners_for(GLenum mode) {
  const auto level = [](float share) { return static_cast<GLubyte>(128 + 127 * share); };
  std::vector<Corner> corners;
  for (int i = 0; i < 8; ++i) {
    const auto place = static_cast<float>(i);
    const bool is_strip = mode == GL_TRIANGLE_STRIP || mode == GL_QUAD_STRIP;
    const float x = is_strip ? 0.23F * place - 0.81F : 0.87F * std::cos(0.77F * place + 0.1F);
    const float y =
        is_strip ? (i % 2 == 0 ? 0.83F : -0.79F) : 0.87F * std::sin(0.77F * place + 0.1F);
    corners.push_back({{x, y}, {level(x), level(y), level(-x), 255}, {x, y, 0}});
  }
  return corners;
}

void primitive(int mode) {
  glBegin(mode);
  for (const Corner& corner : corners_for(mode)) {
    glColor4ubv(corner.colour.data());
    glVertex3fv(corner.position.data());
  }
  glEnd();
}

void every_primitive() {
  in_cells(GL_POLYGON + 1, primitive);
}

void every_polygon() {
  in_cells(6, [](int i) { primitive(GL_TRIANGLES + i); });
}

constexpr std::array<GLushort, 8> in_order = {0, 1, 2, 3, 4, 5, 6, 7};

void use_patch() {
  std::vector<GLfloat> points;
  for (const float v : {-0.9F, 0.1F, 0.9F}) {
    for (const float u : {-0.9F, -0.2F, 0.3F, 0.9F})
      points.insert(points.end(), {u + 0.1F * v, v - 0.2F * u * u, std::sin(3 * u) * v});
  }
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 4, 2, 5, 12, 3, points.data());
  glEnable(GL_MAP2_VERTEX_3);
  glMapGrid2f(5, 0, 1, 4, 2, 5);
}

}  // namespace

TEST_CASE("every primitive") {
  check_scene(every_primitive);
}

TEST_CASE("quads show the driver's diagonal, in view and clipped") {
  check_scene([] {
    in_cells(4, [](int cell) {
      glScalef(cell < 2 ? 0.9F : 1.2F, 0.9F, 1);
      glBegin(GL_QUADS);
      for (int i = 0; i < 4; ++i) {
        glColor3f(static_cast<float>(i % 2), 0, 1);
        glVertex2i(i == 1 || i == 2 ? 1 : -1, i > 1 ? 1 : -1);
      }
      glEnd();
    });
  });
}

TEST_CASE("flat shading") {
  check_scene([] {
    glShadeModel(GL_FLAT);
    every_primitive();
  });
}

TEST_CASE("forms of vertex, colour and rectangle") {
  check_scene([] {
    glColor3b(127, 40, -5);
    glRecti(-1, -1, 0, 0);
    glColor4us(9000, 65535, 30000, 40000);
    glRectdv(std::array{0.1, -0.9}.data(), std::array{0.9, -0.1}.data());
    glBegin(GL_TRIANGLES);
    glColor3i(1 << 30, 0, 1 << 29);
    glVertex2s(0, 0);
    glColor3uiv(std::array{0U, ~0U, 1U << 31}.data());
    glVertex4d(2, 0.5, 0, 2);
    glColor3d(2, -1, 0.5);
    glVertex3iv(std::array{-1, 1, 0}.data());
    glEnd();
  });
}

TEST_CASE("matrix stacks") {
  check_scene([] {
    use_perspective();
    in_cells(4, [](int i) {
      const double shear[16] = {1, 0.3, 0, 0, 0, 1, 0, 0.1, 0, 0, 1, 0, 0.1, 0, 0, 1};
      if (i == 0) glRotated(50, 1, 2, 3);
      if (i == 1) glMultMatrixd(shear);
      if (i == 2) glMultTransposeMatrixd(shear);
      if (i == 3) glOrtho(-2, 1, -1, 2, -1, 1);
      square();
    });
  });
}

TEST_CASE("clip planes") {
  check_scene([] {
    use_perspective();
    glClipPlane(GL_CLIP_PLANE0, std::array{1.0, 0.3, 0.0, 0.6}.data());
    glClipPlane(GL_CLIP_PLANE5, std::array{-0.2, -1.0, 0.5, 0.4}.data());
    glEnable(GL_CLIP_PLANE0);
    glEnable(GL_CLIP_PLANE5);
    every_primitive();
  });
}

TEST_CASE("client arrays") {
  check_scene([] {
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    in_cells(40, [](int i) {
      const GLenum mode = i % 10;
      const std::vector<Corner> corners = corners_for(mode);
      glVertexPointer(2 + i % 2, GL_FLOAT, sizeof(Corner), &corners[0].position);
      glColorPointer(i < 20 ? 3 : 4, GL_UNSIGNED_BYTE, sizeof(Corner), &corners[0].colour);
      if (i < 10) return glDrawArrays(mode, 2, 6);
      if (i < 20) return glDrawElements(mode, 8, GL_UNSIGNED_SHORT, in_order.data());
      if (i < 30) return glDrawRangeElements(mode, 4, 7, 4, GL_UNSIGNED_SHORT, &in_order[4]);
      glBegin(mode);
      for (const int element : in_order) glArrayElement(element);
      glEnd();
    });
  });
}

TEST_CASE("a list's draw from arrays leaves the current colour") {
  const Window window(GENERATE(Api::core, Api::es));
  const std::vector<Corner> corners = corners_for(GL_TRIANGLES);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  glVertexPointer(2, GL_FLOAT, sizeof(Corner), &corners[0].position);
  glColorPointer(3, GL_UNSIGNED_BYTE, sizeof(Corner), &corners[0].colour);
  const bool sets_colour = GENERATE(false, true);
  glColor4ubv(green.data());
  glNewList(1, GL_COMPILE_AND_EXECUTE);
  if (sets_colour) glColor4ubv(blue.data());
  glDrawArrays(GL_TRIANGLES, 0, 6);
  glRectf(-1, -1, 0, 1);
  glEndList();
  for (int round = 0; round < 2; ++round) {
    glRectf(0, -1, 1, 1);
    CHECK(pixel_at(20) == (sets_colour ? blue : green));
    CHECK(pixel_at(70) == (sets_colour ? blue : green));
    glColor4ubv(green.data());
    glCallList(1);
  }
}

TEST_CASE("points whose sizes lie halfway") {
  check_scene([] {
    in_cells(36, [](int i) {
      glPointSize(static_cast<float>(i % 6) + 0.5F);
      glBegin(GL_POINTS);
      glVertex2f(0.03F, 0.07F);
      glEnd();
    });
  });
}

TEST_CASE("interleaved arrays in buffers") {
  check_scene([] {
    use_texture(1);
    std::array<GLuint, 2> buffers{};
    glGenBuffers(2, buffers.data());
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof in_order, in_order.data(), GL_STATIC_DRAW);
    in_cells(20, [](int i) {
      const GLenum mode = i % 10;
      glBufferData(GL_ARRAY_BUFFER, 8 * sizeof(Corner), corners_for(mode).data(), GL_STATIC_DRAW);
      glInterleavedArrays(GL_T2F_C4UB_V3F, 0, nullptr);
      i < 10 ? glDrawArrays(mode, 2, 6) : glDrawElements(mode, 8, GL_UNSIGNED_SHORT, nullptr);
    });
  });
}

TEST_CASE("buffers whose names were never generated") {
  check_scene([] {
    glBindBuffer(GL_ARRAY_BUFFER, 77);
    glBufferData(GL_ARRAY_BUFFER, 8 * sizeof(Corner), corners_for(GL_POLYGON).data(),
                 GL_STATIC_DRAW);
    glInterleavedArrays(GL_T2F_C4UB_V3F, 0, nullptr);
    glDrawArrays(GL_POLYGON, 0, 8);
  });
}

TEST_CASE("nested lists") {
  const auto compile = [](GLuint name, const std::function<void()>& commands) {
    glNewList(name, GL_COMPILE);
    commands();
    glEndList();
  };
  check_scene(
      [] {
        glColor3f(0, 1, 1);
        glScalef(0.4F, 0.4F, 1);
        glTranslatef(-2, -2, 0);
        glListBase(1);
        glCallLists(4, GL_UNSIGNED_BYTE, std::array<GLubyte, 4>{0, 1, 9, 0}.data());
        glCallList(3);
      },
      [&] {
        compile(1, [] {
          glBegin(GL_TRIANGLES);
          glVertex2f(0, 0);
          glVertex2f(1, 0);
          glVertex2f(0, 1);
          glEnd();
          glColor3f(1, 0, 0);
          glTranslatef(1.1F, 0, 0);
        });
        compile(2, [] {
          glColor3f(0, 0, 1);
          glCallList(1);
          glRectf(0, 1, 1, 2);
        });
        compile(3, [] {
          glColor3f(1, 1, 0);
          glRectf(-3, 2, 0, 4);
        });
      });
}

// Mesa 25 gives those vertices the later colour.
TEST_CASE("vertices before a list's first colour take the current one") {
  const Window window(GENERATE(Api::core, Api::es));
  glNewList(1, GL_COMPILE);
  glBegin(GL_TRIANGLES);
  glVertex2f(-1, -1);
  glVertex2f(3, -1);
  glColor3f(1, 0, 0);
  glVertex2f(-1, 1e3F);
  glEnd();
  glEndList();
  for (const Rgba colour : {green, blue}) {
    glColor4ubv(colour.data());
    glCallList(1);
    CHECK(pixel_at() == colour);
  }
}

// Mesa crashes on this, and ignores GL_BGRA in a list.
TEST_CASE("lists that hold parts of a primitive") {
  const Window window(GENERATE(Api::core, Api::es));
  const float corners[] = {-1, -1, 3, -1};
  const Rgba colours[] = {red, red};
  glInterleavedArrays(GL_V2F, 0, corners);
  glColorPointer(GL_BGRA, GL_UNSIGNED_BYTE, 0, colours);
  glEnableClientState(GL_COLOR_ARRAY);
  glNewList(1, GL_COMPILE);
  glArrayElement(0);
  glArrayElement(1);
  glEndList();
  glNewList(2, GL_COMPILE);
  glBegin(GL_TRIANGLES);
  glCallList(1);
  glVertex2f(-1, 3);
  glEndList();
  glCallList(2);
  glEnd();
  CHECK(pixel_at() == blue);
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("wide lines and points") {
  check_scene([] {
    glLineWidth(4);
    glPointSize(7);
    in_cells(4, primitive);
  });
}

// Mesa takes a point's depth for its distance, so these lie near the axis.
TEST_CASE("points that shrink with distance") {
  check_scene([] {
    glMatrixMode(GL_PROJECTION);
    glOrtho(-0.01, 0.01, -0.01, 0.01, 0, 9);
    glMatrixMode(GL_MODELVIEW);
    glPointSize(24);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, Floats(0, 0, 1));
    glBegin(GL_POINTS);
    for (int i = 0; i < 4; ++i) glVertex3d(0.0041 * i - 0.0062, 0.0013, -1 - i);
    glEnd();
  });
}

// How a driver fades the rim is its own affair. The specification asks for the circle's coverage.
TEST_CASE("smooth points") {
  const Window window(GENERATE(Api::core, Api::es));
  const float size = GENERATE(3.0F, 14.0F, 41.5F);
  glEnable(GL_POINT_SMOOTH);
  glPointSize(size);
  glBegin(GL_POINTS);
  glVertex2f(0.013F, 0.007F);
  glEnd();
  double area = 0;
  for (const Rgba pixel : read_window()) area += pixel[3] / 255.0;
  CHECK(area == Approx(M_PI * size * size / 4).epsilon(0.05));
}

TEST_CASE("line stipple") {
  check_scene([] {
    glEnable(GL_LINE_STIPPLE);
    in_cells(4, [](int i) {
      glLineStipple(1 + i, 0x3F47);
      primitive(GL_LINES + i % 3);
    });
  });
}

TEST_CASE("polygon stipple") {
  check_scene([] {
    glEnable(GL_POLYGON_STIPPLE);
    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE);
    glPolygonStipple(noise(128).data());
    every_primitive();
  });
}

TEST_CASE("polygon modes") {
  check_scene([] {
    glPolygonMode(GL_FRONT, GL_LINE);
    every_polygon();
    glPolygonMode(GL_BACK, GL_POINT);
    glPointSize(3);
    glScalef(-1, 1, 1);
    every_polygon();
  });
}

// Mesa heeds them in strips and fans too, against the specification.
TEST_CASE("edge flags") {
  check_scene([] {
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    in_cells(3, [](int i) {
      glBegin(std::array{GL_TRIANGLES, GL_QUADS, GL_POLYGON}[i]);
      for (const Corner& corner : corners_for(GL_POLYGON)) {
        glEdgeFlag(corner.colour[0] > 60);
        glVertex3fv(corner.position.data());
      }
      glEnd();
    });
  });
}

TEST_CASE("outlines offset over a solid") {
  check_scene([] {
    use_perspective();
    glEnable(GL_CULL_FACE);
    ball();
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glEnable(GL_POLYGON_OFFSET_LINE);
    glPolygonOffset(-1, -2);
    glColor3f(1, 0, 0);
    ball();
  });
}

TEST_CASE("evaluated surfaces and curves") {
  check_scene([] {
    use_patch();
    const float colours[] = {1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0, 1};
    glMap2f(GL_MAP2_COLOR_4, 0, 1, 4, 2, 2, 5, 8, 2, colours);
    glEnable(GL_MAP2_COLOR_4);
    in_cells(4, [](int i) {
      if (i < 3) return glEvalMesh2(GL_POINT + i, 0, 5, 0, 4);
      const double points[] = {-0.9, -0.8, 0, 1, 0.2, 3, 0, 2, 0.9, -0.7, 0, 1};
      glColor3f(1, 0.5F, 0);
      glMap1d(GL_MAP1_VERTEX_4, 0, 1, 4, 3, points);
      glEnable(GL_MAP1_VERTEX_4);
      glMapGrid1d(9, 0, 1);
      glEvalMesh1(GL_LINE, 0, 9);
    });
  });
}

TEST_CASE("evaluated normals and texture coordinates") {
  check_scene([] {
    use_patch();
    use_texture(1);
    const float places[] = {0, 0, 1, 0, 0, 1, 1, 1};
    glMap2f(GL_MAP2_TEXTURE_COORD_2, 0, 1, 2, 2, 2, 5, 4, 2, places);
    for (const GLenum name : {GL_MAP2_TEXTURE_COORD_2, GL_AUTO_NORMAL, GL_LIGHTING, GL_LIGHT0})
      glEnable(name);
    glEvalMesh2(GL_FILL, 0, 5, 0, 4);
  });
}

TEST_CASE("GLU's quadrics, NURBS and mipmaps") {
  const harness::Library& glu = GENERATE(true, false) ? ours() : mesa();
  check_scene([&] {
    glMatrixMode(GL_PROJECTION);
    glu.gluPerspective(45, 1, 1, 10);
    glMatrixMode(GL_MODELVIEW);
    glu.gluLookAt(0.5, 0.4, 3, 0, 0, 0, 0, 1, 0);
    for (const GLenum name :
         {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE, GL_AUTO_NORMAL, GL_TEXTURE_2D})
      glEnable(name);
    glu.gluBuild2DMipmaps(GL_TEXTURE_2D, GL_LUMINANCE, 12, 7, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                          noise(84).data());
    GLUquadric* const quadric = glu.gluNewQuadric();
    glu.gluQuadricTexture(quadric, GL_TRUE);
    GLUnurbs* const nurbs = glu.gluNewNurbsRenderer();
    glu.gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE);
    glu.gluNurbsProperty(nurbs, GLU_U_STEP, 6);
    glu.gluNurbsProperty(nurbs, GLU_V_STEP, 6);
    in_cells(4, [&](int i) {
      if (i == 0) return glu.gluSphere(quadric, 0.9, 12, 8);
      if (i == 1) return glu.gluCylinder(quadric, 0.9, 0.3, 1, 12, 2);
      if (i == 2) return glu.gluDisk(quadric, 0.3, 0.9, 12, 2);
      float knots[] = {0, 0, 1, 1}, points[] = {-1, -1, 0, 1, -1, 1, -1, 1, 1, 1, 1, 0};
      glu.gluBeginSurface(nurbs);
      glu.gluNurbsSurface(nurbs, 4, knots, 4, knots, 3, 6, points, 2, 2, GL_MAP2_VERTEX_3);
      glu.gluEndSurface(nurbs);
    });
    glu.gluDeleteNurbsRenderer(nurbs);
    glu.gluDeleteQuadric(quadric);
  });
}

}  // namespace glung::test
