// Prints a hash of the results of each of a few thousand seeded calls. Every build of the library
// has to print the same lines. The inputs are made with exact arithmetic alone.
#include <GL/glux.h>

#include <array>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <utility>
#include <vector>

#include "mock_gl.hpp"
#include "tools/harness/random.hpp"

namespace {

using glung::harness::Random;

template <std::size_t count, class Real = double>
std::array<Real, count> reals(Random& random, double low, double high) {
  std::array<Real, count> values{};
  for (Real& value : values) value = static_cast<Real>(random.real(low, high));
  return values;
}

template <class Function>
_GLUfuncptr callback(Function* function) {
  return reinterpret_cast<_GLUfuncptr>(function);
}

void GLAPIENTRY add_enum(GLenum value) {
  mock_add(value);
}

void cameras(Random& random) {
  const auto a = reals<9>(random, 1, 100);
  std::array<GLint, 4> viewport = {0, 0, 640, 480};
  gluLookAt(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
  gluPerspective(a[0], a[1], a[2], a[3]);
  gluPickMatrix(a[0], a[1], a[2], a[3], viewport.data());
}

void projections(Random& random) {
  const auto m = reals<16>(random, -2, 2);
  const auto p = reals<16>(random, -2, 2);
  const std::array<GLint, 4> viewport = {0, 0, 640, 480};
  auto v = reals<3 * 11>(random, 0, 1);
  gluProject(v[0], v[1], v[2], m.data(), p.data(), viewport.data(), &v[0], &v[1], &v[2]);
  gluUnProject(v[3], v[4], v[5], m.data(), p.data(), viewport.data(), &v[3], &v[4], &v[5]);
  gluxProjectPoints(&v[6], &v[6], 9, m.data(), p.data(), viewport.data());
  gluxUnProjectPoints(&v[3], &v[3], 5, p.data(), m.data(), viewport.data());
  mock_add(v);
}

// Whether a float sine or cosine that errs by up to 0.6 ulp, as glibc's does, has only one value.
bool rounds_one_way(double exact) {
  const double margin = std::ldexp(0.1, std::ilogb(exact) - 23);
  return static_cast<float>(exact - margin) == static_cast<float>(exact + margin);
}

// Like GL, gluxRotate takes the C library's sinf and cosf, which differ between systems elsewhere.
void rotations(Random& random) {
  const auto a = reals<4, float>(random, -360, 360);
  const double radians = static_cast<float>(a[0] * std::numbers::pi / 180);
  if (!rounds_one_way(std::sin(radians)) || !rounds_one_way(std::cos(radians))) {
    return rotations(random);
  }
  std::array<float, 16> m{};
  gluxMatRotatef(m.data(), a[0], a[1], a[2], a[3]);
  mock_add(m);
}

void quadrics(Random& random) {
  const auto a = reals<4>(random, 0, 300);
  const std::array grid = {random.integer(2, 239), random.integer(1, 20)};
  GLUquadric* quadric = gluNewQuadric();
  gluQuadricNormals(quadric, random.integer(GLU_SMOOTH, GLU_FLAT));
  gluQuadricTexture(quadric, GL_TRUE);
  gluSphere(quadric, a[0], grid[0], grid[1]);
  gluCylinder(quadric, a[0], a[1], a[2], grid[0], grid[1]);
  gluPartialDisk(quadric, a[0], a[0] + a[1], grid[0], grid[1], a[2], a[3]);
  gluDeleteQuadric(quadric);
}

struct Pixels {
  GLenum format, type;
  std::size_t size;

  std::vector<float> filled(Random& random, int count) const {
    std::vector<float> words(count * size / 4 + 1);
    for (float& word : words) word = static_cast<float>(random.real(-0.2, 1.2));
    return words;
  }
};

Pixels random_pixels(Random& random) {
  if (random.chance(0.2)) {
    return random.pick<Pixels>(
        {{GL_RGB, 0x8363 /* 5_6_5 */, 2}, {GL_RGBA, 0x8368 /* 2_10_10_10_REV */, 4}});
  }
  using Sized = std::pair<GLenum, std::size_t>;
  const auto [format, channels] =
      random.pick<Sized>({{GL_LUMINANCE, 1}, {GL_LUMINANCE_ALPHA, 2}, {GL_RGB, 3}, {GL_RGBA, 4}});
  const auto [type, size] = random.pick<Sized>({{GL_UNSIGNED_BYTE, 1},
                                                {GL_UNSIGNED_BYTE, 1},
                                                {GL_BYTE, 1},
                                                {GL_UNSIGNED_SHORT, 2},
                                                {GL_SHORT, 2},
                                                {GL_UNSIGNED_INT, 4},
                                                {GL_INT, 4},
                                                {GL_FLOAT, 4}});
  return {format, type, channels * size};
}

void scaling(Random& random) {
  const Pixels pixels = random_pixels(random);
  const std::array in = {random.integer(1, 70), random.integer(1, 70)};
  const std::array out = {random.integer(1, 70), random.integer(1, 70)};
  const auto source = pixels.filled(random, in[0] * in[1]);
  auto target = pixels.filled(random, out[0] * out[1]);
  mock_add(gluScaleImage(pixels.format, in[0], in[1], pixels.type, source.data(), out[0], out[1],
                         pixels.type, target.data()));
  mock_add_bytes(target.data(), target.size() * sizeof(float));
}

void mipmaps(Random& random) {
  const Pixels p = random_pixels(random);
  const std::array size = {random.pick({64, 70, 33, 5}), random.integer(1, 40),
                           random.integer(1, 5)};
  const auto source = p.filled(random, size[0] * size[1] * size[2]);
  mock_set_texel_size(p.size);
  mock_add(gluBuild2DMipmaps(GL_TEXTURE_2D, 4, size[0], size[1], p.format, p.type, source.data()));
  mock_add(gluBuild3DMipmaps(0x806F /* TEXTURE_3D */, 4, size[0], size[1], size[2], p.format,
                             p.type, source.data()));
}

void GLAPIENTRY add_vertex_number(void* data) {
  mock_add(*static_cast<const double*>(data));
}

void GLAPIENTRY combine(const GLdouble* xyz, void** from, const GLfloat* weights, void** made) {
  mock_add(xyz[0], xyz[1], xyz[2], weights[0], weights[1], weights[2], weights[3]);
  *made = from[0];
}

void tessellator(Random& random) {
  const bool on_grid = random.chance(0.5);
  std::vector<std::array<double, 3>> points(random.integer(3, 60));
  for (auto& point : points) {
    point = reals<3>(random, 0, 1);
    if (on_grid) point = {random.integer(0, 9) * 0.1, random.integer(0, 9) * 0.1, 0};
  }
  GLUtesselator* tess = gluNewTess();
  gluTessCallback(tess, GLU_TESS_BEGIN, callback(add_enum));
  gluTessCallback(tess, GLU_TESS_ERROR, callback(add_enum));
  gluTessCallback(tess, GLU_TESS_VERTEX, callback(add_vertex_number));
  gluTessCallback(tess, GLU_TESS_COMBINE, callback(combine));
  gluTessProperty(tess, GLU_TESS_WINDING_RULE,
                  random.integer(GLU_TESS_WINDING_ODD, GLU_TESS_WINDING_NONZERO));
  gluBeginPolygon(tess);
  for (auto& point : points) gluTessVertex(tess, point.data(), point.data());
  gluEndPolygon(tess);
  gluDeleteTess(tess);
}

// Strips with jagged sides, which sometimes touch or cross, so that every way is taken.
void triangulation(Random& random) {
  const int half = random.integer(2, 22);
  const double step = random.integer(1, 1 << 23) / random.pick({8.0, 10.0});
  mock_add(step);
  std::vector<double> points;
  for (int k = 0; k < 2 * half; ++k) {
    const int height = k < half ? random.integer(-9, 1) : random.integer(1, 20);
    points.insert(points.end(), {std::min(k, 2 * half - 1 - k) * step, height * step});
  }
  points.insert(points.end(), {0.3 * step, 0, 0.6 * step, 0, 0.5 * step, 0.5 * step});
  const std::array<GLuint, 2> sizes{static_cast<GLuint>(2 * half), 3};
  GLUXtriangulation* result = gluxNewTriangulation();
  add_enum(gluxTriangulate(result, points.data(), 2, sizes.data(), random.integer(1, 2),
                           GLU_TESS_WINDING_ODD, nullptr));
  for (std::size_t k = 0; k < 3 * result->triangleCount; ++k) add_enum(result->triangles[k]);
  gluxDeleteTriangulation(result);
}

void GLAPIENTRY add_triple(const GLfloat* values) {
  mock_add(values[0], values[1], values[2]);
}

void nurbs(Random& random) {
  std::array<float, 9> knots = {0, 0, 0, 0, static_cast<float>(random.real(0.2, 0.8)), 1, 1, 1, 1};
  auto control = reals<5 * 5 * 4, float>(random, 1, 2);
  auto inset = reals<3, float>(random, 0.05, 0.4);
  std::array<float, 8> trim = {inset[0], 0.1F, 0.9F, inset[1], 0.5F, 1 - inset[2], inset[0], 0.1F};

  GLUnurbs* object = gluNewNurbsRenderer();
  gluNurbsProperty(object, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
  gluNurbsProperty(object, GLU_SAMPLING_METHOD,
                   random.pick<float>({GLU_OBJECT_PATH_LENGTH, GLU_OBJECT_PARAMETRIC_ERROR}));
  gluNurbsProperty(object, GLU_SAMPLING_TOLERANCE, 0.5F);
  gluNurbsProperty(object, GLU_PARAMETRIC_TOLERANCE, 0.05F);
  gluNurbsCallback(object, GLU_NURBS_BEGIN, callback(add_enum));
  gluNurbsCallback(object, GLU_NURBS_ERROR, callback(add_enum));
  gluNurbsCallback(object, GLU_NURBS_VERTEX, callback(add_triple));
  gluNurbsCallback(object, GLU_NURBS_NORMAL, callback(add_triple));
  gluNurbsCurve(object, 9, knots.data(), 4, control.data(), 4, GL_MAP1_VERTEX_4);
  gluBeginSurface(object);
  gluNurbsSurface(object, 9, knots.data(), 9, knots.data(), 20, 4, control.data(), 4, 4,
                  random.pick({GL_MAP2_VERTEX_3, GL_MAP2_VERTEX_4}));
  if (random.chance(0.5)) {
    gluBeginTrim(object);
    gluPwlCurve(object, 4, trim.data(), 2, GLU_MAP1_TRIM_2);
    gluEndTrim(object);
  }
  gluEndSurface(object);
  gluDeleteNurbsRenderer(object);
}

void run(const char* name, int cases, void (*perform)(Random&)) {
  for (int index = 0; index < cases; ++index) {
    Random random(1, index);
    perform(random);
    std::printf("%s %d %016" PRIx64 "\n", name, index, mock_take_hash());
  }
}

}  // namespace

int main() {
  run("cameras", 1000, cameras);
  run("projections", 1000, projections);
  run("rotations", 1000, rotations);
  run("quadrics", 300, quadrics);
  run("scaling", 500, scaling);
  run("mipmaps", 500, mipmaps);
  run("tessellator", 500, tessellator);
  run("triangulation", 500, triangulation);
  run("nurbs", 200, nurbs);
}
