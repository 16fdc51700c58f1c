// The twins of GL's matrix calls, and arrays of points.
#include <algorithm>
#include <cmath>
#include <thread>
#include <vector>

#include "glux/common.hpp"
#include "tools/cases/projections/case.hpp"

using namespace glung;
using namespace glung::test;
using harness::Random;

namespace {

enum class Api { legacy, ported };

// Makes one random call, by its legacy name on Mesa or by its new one.
void random_call(Api api, Random& random) {
  // Whole numbers make errors, axes of coordinates and the identity.
  const bool whole = random.chance(0.4);
  const auto number = [&] {
    return whole ? random.pick({-1.0, 0.0, 0.0, 1.0, 2.0}) : random.real(-2, 2);
  };
  Matrix<double> d;
  Matrix<float> f;
  std::ranges::generate(d, number);
  std::ranges::transform(d, f.begin(), [](double value) { return static_cast<float>(value); });
  const double tiny = random.pick({1.0, 1.0, 1e-4, 1e-30});
  const GLenum mode = random.pick<GLenum>({GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE, GL_FOG});
  std::array<GLint, 4> viewport = {3, -2, 4, 5};

#define MATRIX_TWIN(name) (api == Api::legacy ? gl##name : glux##name)
#define GLU(name) (api == Api::legacy ? mesa().name : (name))
  switch (random.integer(0, 24)) {
    case 0: return MATRIX_TWIN(MatrixMode)(mode);
    case 1: return MATRIX_TWIN(PushMatrix)();
    case 2: return MATRIX_TWIN(PopMatrix)();
    case 3: return MATRIX_TWIN(LoadIdentity)();
    case 4: return MATRIX_TWIN(LoadMatrixf)(f.data());
    case 5: return MATRIX_TWIN(LoadMatrixd)(d.data());
    case 6: return MATRIX_TWIN(LoadTransposeMatrixf)(f.data());
    case 7: return MATRIX_TWIN(LoadTransposeMatrixd)(d.data());
    case 8: return MATRIX_TWIN(MultMatrixf)(f.data());
    case 9: return MATRIX_TWIN(MultMatrixd)(d.data());
    case 10: return MATRIX_TWIN(MultTransposeMatrixf)(f.data());
    case 11: return MATRIX_TWIN(MultTransposeMatrixd)(d.data());
    case 12: return MATRIX_TWIN(Translatef)(f[0], f[1], f[2]);
    case 13: return MATRIX_TWIN(Translated)(d[0], d[1], d[2]);
    case 14: return MATRIX_TWIN(Rotatef)(f[0] * 90, f[1], f[2], f[3]);
    case 15: return MATRIX_TWIN(Rotated)(d[0] * 400, d[1] * tiny, d[2] * tiny, d[3] * tiny);
    case 16: return MATRIX_TWIN(Scalef)(f[0], f[1], f[2]);
    case 17: return MATRIX_TWIN(Scaled)(d[0], d[1], d[2]);
    case 18: return MATRIX_TWIN(Frustum)(d[0], d[1], d[2], d[3], d[4] + 1, d[5] + 1);
    case 19: return MATRIX_TWIN(Frustum)(1, 1 + 1e-9, d[2], d[3], 1, 2);
    case 20: return MATRIX_TWIN(Ortho)(d[0], d[1], d[2], d[3], d[4], d[5]);
    case 21: return GLU(gluLookAt)(d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7], d[8]);
    case 22: return GLU(gluPerspective)(d[0] * 70, d[1], d[2], d[3]);
    case 23: return GLU(gluOrtho2D)(d[0], d[1], d[2], d[3]);
    default: return GLU(gluPickMatrix)(d[0], d[1], d[2] + 1, d[3] + 1, viewport.data());
  }
}

// All that the queries tell, and the error.
std::vector<double> state(Api api) {
  std::vector<double> values = {static_cast<double>(MATRIX_TWIN(GetError)())};
  for (const GLenum name :
       {GL_MODELVIEW_MATRIX, GL_PROJECTION_MATRIX, GL_TEXTURE_MATRIX, GL_TRANSPOSE_MODELVIEW_MATRIX,
        GL_TRANSPOSE_PROJECTION_MATRIX, GL_TRANSPOSE_TEXTURE_MATRIX, GL_MATRIX_MODE,
        GL_MODELVIEW_STACK_DEPTH, GL_PROJECTION_STACK_DEPTH, GL_TEXTURE_STACK_DEPTH,
        GL_MAX_MODELVIEW_STACK_DEPTH, GL_MAX_PROJECTION_STACK_DEPTH, GL_MAX_TEXTURE_STACK_DEPTH,
        GL_CURRENT_COLOR, GL_CURRENT_NORMAL, GL_CURRENT_TEXTURE_COORDS, GL_VIEWPORT}) {
    Matrix<float> f{};
    Matrix<double> d{};
    MATRIX_TWIN(GetFloatv)(name, f.data());
    MATRIX_TWIN(GetDoublev)(name, d.data());
    values.insert(values.end(), f.begin(), f.end());
    values.insert(values.end(), d.begin(), d.end());
  }
  return values;
}

using History = std::vector<std::vector<double>>;

// Runs steps in a new GL context, and notes the state after each.
template <class Step>
History history(Api api, bool in_context, int steps, Step step) {
  const harness::Context gl;
  const OwnedContext context = in_context ? current_glux_context() : nullptr;
  History states;
  for (int i = 0; i < steps; ++i) {
    step(api, i);
    states.push_back(state(api));
  }
  // The context must have left GL's own matrices alone.
  if (in_context) {
    Matrix<float> untouched{};
    glGetFloatv(GL_MODELVIEW_MATRIX, untouched.data());
    CHECK(untouched == identity<float>);
  }
  return states;
}

template <class Step>
void check_twins(int steps, Step step) {
  const History expected = history(Api::legacy, false, steps, step);
  for (const bool in_context : {true, false}) {
    const History actual = history(Api::ported, in_context, steps, step);
    for (int i = 0; i < steps; ++i) {
      if (actual[i] == expected[i]) continue;
      CAPTURE(in_context, i);
      REQUIRE(actual[i] == expected[i]);
    }
  }
}

}  // namespace

TEST_CASE("Sequences of matrix calls match GL's own stack") {
  check_twins(scaled(10'000), [](Api api, int i) {
    Random random(6, i);
    for (int call = 0; call < 3; ++call) random_call(api, random);
    // Infinities are not promised to match, so no matrix may grow for long.
    Matrix<float> m{};
    GLfloat mode = 0;
    MATRIX_TWIN(GetFloatv)(GL_MATRIX_MODE, &mode);
    for (GLenum stack = 0; stack < 3; ++stack) {
      MATRIX_TWIN(GetFloatv)(GL_MODELVIEW_MATRIX + stack, m.data());
      if (std::ranges::all_of(m, [](float entry) { return std::abs(entry) < 1e12F; })) continue;
      MATRIX_TWIN(MatrixMode)(GL_MODELVIEW + stack);
      MATRIX_TWIN(LoadIdentity)();
    }
    MATRIX_TWIN(MatrixMode)(static_cast<GLenum>(mode));
  });
}

TEST_CASE("The stacks overflow and underflow where GL's do") {
  check_twins(3 * 80, [](Api api, int i) {
    MATRIX_TWIN(MatrixMode)(GL_MODELVIEW + i / 80);
    MATRIX_TWIN(Translatef)(1, 2, 3);
    i % 80 < 40 ? MATRIX_TWIN(PushMatrix)() : MATRIX_TWIN(PopMatrix)();
  });
}

TEST_CASE("Immediate-mode twins keep GL's current values and raise its errors") {
  check_twins(26, [](Api api, int i) {
    const auto x = static_cast<float>(i);
    const std::array<float, 4> f = {x / 32, x / 40, x / 50, x / 60};
    const std::array<double, 4> d = {i / 33.0, i / 41.0, i / 51.0, i / 61.0};
    const std::array<GLubyte, 4> b = {static_cast<GLubyte>(9 * i), 255, 77, 1};
    switch (i) {
      case 0: return MATRIX_TWIN(Normal3f)(f[0], f[1], f[2]);
      case 1: return MATRIX_TWIN(Normal3d)(d[0], d[1], d[2]);
      case 2: return MATRIX_TWIN(Normal3fv)(f.data());
      case 3: return MATRIX_TWIN(Normal3dv)(d.data());
      case 4: return MATRIX_TWIN(TexCoord2f)(f[0], f[1]);
      case 5: return MATRIX_TWIN(TexCoord2d)(d[0], d[1]);
      case 6: return MATRIX_TWIN(TexCoord2fv)(f.data());
      case 7: return MATRIX_TWIN(TexCoord2dv)(d.data());
      case 8: return MATRIX_TWIN(Color4f)(f[0], f[1], f[2], f[3]);
      case 9: return MATRIX_TWIN(Color3f)(f[0], f[1], f[2]);
      case 10: return MATRIX_TWIN(Color3fv)(f.data());
      case 11: return MATRIX_TWIN(Color4d)(d[0], d[1], d[2], d[3]);
      case 12: return MATRIX_TWIN(Color3d)(d[0], d[1], d[2]);
      case 13: return MATRIX_TWIN(Color4ub)(b[0], b[1], b[2], b[3]);
      case 14: return MATRIX_TWIN(Color3ub)(b[0], b[1], b[2]);
      case 15: return MATRIX_TWIN(Color4fv)(f.data());
      case 16: return MATRIX_TWIN(Color4dv)(d.data());
      case 17: return MATRIX_TWIN(Color3dv)(d.data());
      case 18: return MATRIX_TWIN(Color4ubv)(b.data());
      case 19: return MATRIX_TWIN(Color3ubv)(b.data());
      case 20: return MATRIX_TWIN(End)();
      case 21: return MATRIX_TWIN(Begin)(GL_FOG);
      default: break;
    }
    MATRIX_TWIN(Begin)(GL_POINTS);
    if (i == 22) MATRIX_TWIN(Begin)(GL_LINES);
    if (i == 23) MATRIX_TWIN(Translatef)(1, 2, 3);
    if (i == 24) GLU(gluOrtho2D)(1, 2, 3, 4);
    if (i == 25) CHECK(MATRIX_TWIN(GetError)() == GL_NO_ERROR);
    MATRIX_TWIN(End)();
  });
}

TEST_CASE("The matrices for shaders follow the stacks") {
  const harness::Context gl;
  const OwnedContext context = GENERATE(true, false) ? current_glux_context() : nullptr;
  gluxMatrixMode(GL_PROJECTION);
  gluxFrustum(-1, 1, -1, 1, 1, 3);
  gluxMatrixMode(GL_MODELVIEW);
  gluxTranslatef(1, 2, 3);
  const Matrix<float> shear = {2, 0, 0, 0, 1, 4, 0, 0, 0, 0, -8, 0, 0, 0, 0, 1};
  gluxMultMatrixf(shear.data());

  Matrix<float> product{};
  gluxGetModelViewProjectionMatrix(product.data());
  CHECK(product == Matrix<float>{2, 0, 0, 0, 1, 4, 0, 0, 0, 0, 16, 8, 1, 2, -9, -3});
  std::array<float, 9> normal{};
  gluxGetNormalMatrix(normal.data());
  CHECK(normal == std::array<float, 9>{0.5, -0.125, 0, 0, 0.25, 0, 0, 0, -0.125});

  gluxScalef(1, 1, 0);
  gluxGetNormalMatrix(normal.data());
  CHECK(normal == std::array<float, 9>{0, 0, 0, 0, 0, 0, 0, 0, 8});

  gluxLoadIdentity();
  gluxScalef(0x1p-70F, 0x1p-80F, 0x1p-90F);
  gluxGetNormalMatrix(normal.data());
  CHECK(normal == std::array<float, 9>{0x1p70F, 0, 0, 0, 0x1p80F, 0, 0, 0, 0x1p90F});
}

TEST_CASE("Each thread has its own current context, and needs no GL", "[threads]") {
  const auto walk = [](float step, Matrix<float>& result) {
    const OwnedContext context = current_glux_context();
    for (int i = 0; i < 20'000; ++i) gluxTranslatef(step, 0, 0);
    gluxGetFloatv(GL_MODELVIEW_MATRIX, result.data());
  };
  const OwnedContext outer = current_glux_context();
  Matrix<float> first{}, second{}, untouched{};
  std::thread one(walk, 1, std::ref(first));
  std::thread two(walk, -2, std::ref(second));
  one.join();
  two.join();
  gluxGetFloatv(GL_MODELVIEW_MATRIX, untouched.data());
  CHECK(first[12] == 20'000);
  CHECK(second[12] == -40'000);
  CHECK(untouched == identity<float>);
  CHECK(gluxGetError() == GL_NO_ERROR);
}

TEST_CASE("A destroyed context is no longer current") {
  const harness::Context gl;
  const OwnedContext other(gluxCreateContext());
  current_glux_context();
  gluxTranslatef(5, 0, 0);
  Matrix<float> m{};
  glGetFloatv(GL_MODELVIEW_MATRIX, m.data());
  CHECK(m[12] == 5);
}

TEST_CASE("Arrays of points have the bits of Mesa's single calls") {
  for (int index = 0; index < scaled(20'000); ++index) {
    Random random(7, index);
    auto job = cases::Projections::generate(random);
    const double *model = job.modelview.data(), *lens = job.projection.data();
    std::vector<double> points(3 * random.integer(1, 11));
    for (double& value : points) value = random.pick(job.points)[random.integer(0, 3)];
    const bool forward = random.chance(0.5);

    std::vector<double> expected(points.size(), std::nan(""));
    std::size_t mapped = 0;
    for (std::size_t i = 0; i < points.size(); i += 3) {
      mapped += (forward ? mesa().gluProject : mesa().gluUnProject)(
          points[i], points[i + 1], points[i + 2], model, lens, job.viewport.data(), &expected[i],
          &expected[i + 1], &expected[i + 2]);
    }

    std::vector<double> separate(points.size());
    std::vector<double>& actual = random.chance(0.5) ? points : separate;
    const std::size_t count = (forward ? gluxProjectPoints : gluxUnProjectPoints)(
        actual.data(), points.data(), points.size() / 3, model, lens, job.viewport.data());
    const auto same = [](double a, double b) { return harness::identical(a, b); };
    if (count != mapped || !std::ranges::equal(actual, expected, same)) FAIL("case " << index);
  }
  std::array<double, 3> point = {1, 2, 3};
  CHECK(gluxProjectPoints(point.data(), point.data(), 1, identity<double>.data(), nullptr,
                          nullptr) == 0);
  CHECK(point[0] == 1);
}
