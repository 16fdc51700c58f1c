// Matrices and cameras as values.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/vec.hpp"
#include "glux/common.hpp"

using namespace glung;
using namespace glung::test;
using harness::Random;

namespace {

constexpr std::array<GLbitfield, 4> depth_modes = {GLUX_DEPTH_GL, GLUX_DEPTH_ZERO_TO_ONE,
                                                   GLUX_DEPTH_REVERSED,
                                                   GLUX_DEPTH_ZERO_TO_ONE | GLUX_DEPTH_REVERSED};

// The matrix that a call of the API writes. A depth mode that is left out is GL's.
template <class T, class Result, class... Parameters, class... Args>
Matrix<T> made(Result (*call)(T*, Parameters...), Args... args) {
  Matrix<T> m{};
  if constexpr (sizeof...(Parameters) == sizeof...(Args)) {
    call(m.data(), args...);
  } else {
    call(m.data(), args..., GLUX_DEPTH_GL);
  }
  return m;
}

Matrix<double> operator*(const Matrix<double>& a, const Matrix<double>& b) {
  Matrix<double> product{};
  for (int i = 0; i < 16; ++i) {
    for (int k = 0; k < 4; ++k) product[i] += a[4 * k + i % 4] * b[i / 4 * 4 + k];
  }
  return product;
}

Vec3d operator*(const Matrix<double>& m, Vec3d p) {
  const auto row = [&](int r) { return m[r] * p.x + m[4 + r] * p.y + m[8 + r] * p.z + m[12 + r]; };
  return Vec3d{row(0), row(1), row(2)} / row(3);
}

// The largest difference, as a share of the largest entry. A NaN is infinitely far.
template <class A, class B>
double gap(const A& actual, const B& expected) {
  double difference = 0, size = 1;
  for (std::size_t i = 0; i < std::size(expected); ++i) {
    if (actual[i] == expected[i]) continue;
    const double apart = std::abs(static_cast<double>(actual[i]) - expected[i]);
    if (!std::isfinite(apart)) return HUGE_VAL;
    difference = std::max(difference, apart);
    size = std::max<double>(size, std::abs(expected[i]));
  }
  return difference / size;
}

double gap(const double (&actual)[3], Vec3d expected) {
  return gap(actual, std::array{expected.x, expected.y, expected.z});
}

Vec3d random_vector(Random& random, double size) {
  const auto [x, y, z] = reals<3>(random, -size, size);
  return {x, y, z};
}

// A view whose up is well away from its line of sight.
struct View {
  explicit View(Random& random) {
    do {
      eye = random_vector(random, 10);
      centre = random_vector(random, 10);
      up = random_vector(random, 1);
    } while (length(cross(unit(centre - eye), up)) < 0.3);
  }

  auto apply(auto call) const {
    return call(eye.x, eye.y, eye.z, centre.x, centre.y, centre.z, up.x, up.y, up.z);
  }
  auto matrix(auto look_at) const {
    return apply([&](auto... args) { return made(look_at, args...); });
  }
  GLUXcamera camera() const {
    GLUXcamera placed{};
    REQUIRE(apply([&](auto... args) { return gluxCameraLookAt(&placed, args...); }));
    return placed;
  }

  Vec3d eye, centre, up;
};

struct Planes {
  explicit Planes(Random& random)
      : l(random.real(-3, 1)),
        r(l + random.real(0.5, 4)),
        b(random.real(-3, 1)),
        t(b + random.real(0.5, 4)),
        n(random.real(0.2, 2)),
        f(n * random.real(2, 100)) {}

  auto matrix(auto call, GLbitfield depth) const { return made(call, l, r, b, t, n, f, depth); }

  double l, r, b, t, n, f;
};

GLUXview view_of(const GLUXcamera& camera) {
  GLUXview view{};
  REQUIRE(gluxRecoverViewd(&view, made(gluxMatCamerad, &camera).data()));
  return view;
}

}  // namespace

TEST_CASE("The float forms are what GL holds, and the double forms are near them") {
  const harness::Context gl;
  const auto check = [](const char* name, auto legacy, auto single, auto twice, auto... args) {
    glLoadIdentity();
    legacy(args...);
    Matrix<float> held{};
    glGetFloatv(GL_MODELVIEW_MATRIX, held.data());
    INFO(name);
    REQUIRE(made(single, args...) == held);
    REQUIRE(gap(made(twice, args...), held) < 1e-5);
  };
  const auto centred = [](double h, double aspect, double n, double f) {
    glOrtho(-h * aspect, h * aspect, -h, h, n, f);
  };
  const auto euler = [](double x, double y, double z) {
    glRotated(x, 1, 0, 0);
    glRotated(y, 0, 1, 0);
    glRotated(z, 0, 0, 1);
  };
#define FORMS(name, legacy) #name, legacy, gluxMat##name##f, gluxMat##name##d
  for (int index = 0; index < scaled(500); ++index) {
    Random random(8, index);
    const auto [l, r, b, t, n, f] = Planes(random);
    const auto [x, y, z, angle] = reals<4>(random, -360, 360);
    std::array<GLint, 4> viewport = {random.integer(-9, 9), 4, 640, random.integer(1, 999)};
    View(random).apply([&](auto... args) { check(FORMS(LookAt, mesa().gluLookAt), args...); });
    check(FORMS(Perspective, mesa().gluPerspective), random.real(5, 170), r - l, n, f);
    check(FORMS(Frustum, glFrustum), l, r, b, t, n, f);
    check(FORMS(Ortho, glOrtho), l, r, b, t, n, f);
    check(FORMS(OrthoCentered, centred), t - b, r - l, n, f);
    check(FORMS(Pick, mesa().gluPickMatrix), x, y, n, f, viewport.data());
    check(FORMS(Translate, glTranslated), x, y, z);
    check(FORMS(Scale, glScaled), x, y, z);
    check(FORMS(Rotate, glRotated), angle, x, y, z);
    check(FORMS(Euler, euler), x, y, z);

    // What GL refuses or ignores
    check(FORMS(Perspective, mesa().gluPerspective), 0.0, 1.0, n, f);
    check(FORMS(Frustum, glFrustum), l, r, b, t, -n, f);
    check(FORMS(Ortho, glOrtho), l, l, b, t, n, f);
    check(FORMS(Pick, mesa().gluPickMatrix), x, y, 0.0, f, viewport.data());
    check(FORMS(Rotate, glRotated), angle, 0.0, 0.0, 0.0);
  }
}

TEST_CASE("A matrix that cannot be made is reported") {
  Matrix<float> f{};
  Matrix<double> d{};
  const std::array<GLint, 4> viewport = {0, 0, 8, 8};
  CHECK(gluxMatLookAtf(f.data(), 1, 2, 3, 0, 0, 0, 0, 1, 0));
  CHECK_FALSE(gluxMatLookAtf(f.data(), 1, 2, 3, 1, 2, 3, 0, 1, 0));
  CHECK_FALSE(gluxMatLookAtf(f.data(), 1, 2, 3, 0, 0, 0, 0.1, 0.2, 0.3));
  CHECK_FALSE(gluxMatLookAtd(d.data(), 1, 2, 3, 0, 0, 0, 0.1, 0.2, 0.3));
  CHECK_FALSE(gluxMatLookAtd(d.data(), NAN, 2, 3, 0, 0, 0, 0, 1, 0));
  CHECK(gluxMatPerspectived(d.data(), 60, 1, 1, 9, 0));
  CHECK_FALSE(gluxMatPerspectived(d.data(), 60, 0, 1, 9, 0));
  CHECK_FALSE(gluxMatPerspectived(d.data(), 60, 1, 1, 9, 4));
  CHECK_FALSE(gluxMatPerspectived(nullptr, 60, 1, 1, 9, 0));
  CHECK(gluxMatFrustumd(d.data(), 1, 1 + 1e-9, 0, 1, 1, 9, 0));
  CHECK_FALSE(gluxMatFrustumf(f.data(), 1, 1 + 1e-9, 0, 1, 1, 9, 0));
  CHECK_FALSE(gluxMatOrthoCenteredf(f.data(), 0, 1, 1, 9, 0));
  CHECK(gluxMatPickf(f.data(), 1, 1, 2, 2, viewport.data()));
  CHECK_FALSE(gluxMatPickf(f.data(), 1, 1, -2, 2, viewport.data()));
  CHECK_FALSE(gluxMatPickf(f.data(), 1, 1, 2, 2, nullptr));
}

TEST_CASE("The look-at matrix is the textbook rotation times translation") {
  for (int index = 0; index < scaled(2'000); ++index) {
    Random random(9, index);
    const View view(random);
    const Vec3d f = unit(view.centre - view.eye), s = unit(cross(f, view.up)), u = cross(s, f);
    const Matrix<double> rotation = {s.x, u.x, -f.x, 0, s.y, u.y, -f.y, 0,
                                     s.z, u.z, -f.z, 0, 0,   0,   0,    1};
    const auto expected = rotation * made(gluxMatTranslated, -view.eye.x, -view.eye.y, -view.eye.z);
    const GLUXcamera camera = view.camera();
    REQUIRE(gap(view.matrix(gluxMatLookAtf), expected) < 1e-6);
    REQUIRE(gap(view.matrix(gluxMatLookAtd), expected) < 1e-14);
    REQUIRE(gap(made(gluxMatCameraf, &camera), expected) < 1e-7);
    REQUIRE(gap(made(gluxMatCamerad, &camera), expected) < 1e-14);
  }
}

TEST_CASE("Double forms keep their precision") {
  // A millimetre, seen from a metre away, at the radius of the Earth
  const Vec3d place = {4e6, 3e6, 4e6};
  const auto view = made(gluxMatLookAtd, place.x + 0.6, place.y, place.z + 0.8, place.x, place.y,
                         place.z, 0, 1, 0);
  CHECK(length(view * (place + Vec3d{0, 1e-3, 0}) - Vec3d{0, 1e-3, -1}) < 1e-8);

  const Matrix<double> quarter = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  CHECK(made(gluxMatRotated, 90 + 360e6, 0, 0, 1e-200) == quarter);
  CHECK(made(gluxMatRotated, 90 + 360e12, 0, 0, 1) == quarter);
  CHECK(std::isnan(made(gluxMatRotated, HUGE_VAL, 0, 0, 1)[0]));
  CHECK(made(gluxMatEulerd, 360, -720, -270) == quarter);
  const Matrix<double> cycle = {0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1};
  CHECK(gap(made(gluxMatRotated, 120, 1e-9, 1e-9, 1e-9), cycle) < 1e-15);
  CHECK(gap(made(gluxMatRotated, -240, 1e200, 1e200, 1e200), cycle) < 1e-15);
}

TEST_CASE("A frustum is the orthographic matrix times the perspective squeeze") {
  for (int index = 0; index < scaled(2'000); ++index) {
    Random random(10, index);
    const Planes p(random);
    const GLbitfield depth = random.pick(depth_modes);
    const Matrix<double> squeeze = {p.n, 0, 0,         0,  0, p.n, 0,         0,
                                    0,   0, p.n + p.f, -1, 0, 0,   p.n * p.f, 0};
    const auto expected = p.matrix(gluxMatOrthod, depth) * squeeze;
    REQUIRE(gap(p.matrix(gluxMatFrustumd, depth), expected) < 1e-14);
    REQUIRE(gap(p.matrix(gluxMatFrustumf, depth), expected) < 1e-6);
  }
}

TEST_CASE("Each depth mode puts the planes where it says") {
  const std::array<std::array<double, 2>, 4> ends = {{{-1, 1}, {0, 1}, {1, -1}, {1, 0}}};
  for (const GLbitfield depth : depth_modes) {
    const auto check = [&](const Matrix<double>& m, double far) {
      CHECK(gap(std::array{(m * Vec3d{0, 0, -2}).z, (m * Vec3d{0, 0, -far}).z}, ends[depth]) <
            1e-15);
    };
    check(made(gluxMatOrthoCenteredd, 1, 1, 2, 50, depth), 50);
    check(made(gluxMatPerspectived, 60, 1, 2, 50, depth), 50);
    check(made(gluxMatPerspectived, 60, 1, 2, HUGE_VAL, depth), 1e20);
    check(made(gluxMatFrustumd, 0, 1, 0, 1, 2, HUGE_VAL, depth), 1e20);
  }
}

TEST_CASE("Products and inverses work in place, at any scale") {
  const harness::Context gl;
  for (int index = 0; index < scaled(2'000); ++index) {
    Random random(11, index);
    const View view(random);
    const Planes planes(random);
    auto a = planes.matrix(gluxMatFrustumf, 0), b = view.matrix(gluxMatLookAtf);
    glLoadMatrixf(a.data());
    glMultMatrixf(b.data());
    gluxMatMultiplyf(b.data(), a.data(), b.data());
    glGetFloatv(GL_MODELVIEW_MATRIX, a.data());
    REQUIRE(a == b);

    auto m = planes.matrix(gluxMatFrustumd, 0);
    gluxMatMultiplyd(m.data(), m.data(), view.matrix(gluxMatLookAtd).data());
    REQUIRE(gap(m, b) < 1e-5);
    const double size = random.pick({1.0, 1e-200, 1e200});
    for (double& entry : m) entry *= size;
    auto inverse = m;
    REQUIRE(gluxMatInvertd(inverse.data(), inverse.data()));
    REQUIRE(gap(inverse * m, identity<double>) < 1e-10);

    // A column that depends on the others, to within rounding
    const auto [x, y] = reals<2>(random, -1, 1);
    for (int r = 0; r < 4; ++r) m[8 + r] = x * m[r] + y * m[12 + r];
    REQUIRE_FALSE(gluxMatInvertd(inverse.data(), m.data()));
  }
  CHECK(made(gluxMatInvertd, made(gluxMatTranslated, 1e18, 2, 3).data()) ==
        made(gluxMatTranslated, -1e18, -2, -3));
  CHECK(made(gluxMatInvertf, made(gluxMatScalef, 2, 4, -8).data()) ==
        made(gluxMatScalef, 0.5, 0.25, -0.125));
  CHECK(made(gluxMatInvertf, made(gluxMatScalef, 1e-40, 1, 1).data()) == Matrix<float>{});
  CHECK(made(gluxMatInvertf, made(gluxMatScalef, NAN, 1, 1).data()) == Matrix<float>{});
}

TEST_CASE("Recovery inverts the look-at matrix, with or without a scale") {
  for (int index = 0; index < scaled(2'000); ++index) {
    Random random(12, index);
    const View view(random);
    const Vec3d direction = unit(view.centre - view.eye);
    const Vec3d up = unit(cross(cross(direction, view.up), direction));
    GLUXview found{};
    const auto check = [&](Vec3d eye, double tolerance) {
      REQUIRE(gap(found.eye, eye) < tolerance);
      REQUIRE(gap(found.direction, direction) < tolerance);
      REQUIRE(gap(found.up, up) < tolerance);
    };
    REQUIRE(gluxRecoverViewf(&found, view.matrix(gluxMatLookAtf).data()));
    check(view.eye, 1e-5);

    const auto m = view.matrix(gluxMatLookAtd);
    const auto [x, y, z] = reals<3>(random, 0.01, 100);
    const auto uneven = made(gluxMatScaled, x, y, z);
    REQUIRE(gluxRecoverViewd(&found, (uneven * m).data()));
    check(view.eye, 1e-12);
    REQUIRE(gluxRecoverViewd(&found, (m * made(gluxMatScaled, x, x, x)).data()));
    check(view.eye / x, 1e-12);

    // The eye, and the line of sight, in the scaled object's coordinates
    REQUIRE(gluxRecoverViewd(&found, (m * uneven).data()));
    REQUIRE(gap(found.eye, {view.eye.x / x, view.eye.y / y, view.eye.z / z}) < 1e-12);
    REQUIRE(gap(found.direction, unit(Vec3d{direction.x / x, direction.y / y, direction.z / z})) <
            1e-12);
  }
}

TEST_CASE("Recovery inverts each projection, in each depth mode") {
  for (int index = 0; index < scaled(2'000); ++index) {
    Random random(13, index);
    Planes p(random);
    const GLbitfield depth = random.pick(depth_modes);
    GLUXprojection found{};
    const auto check = [&](bool perspective, double tolerance) {
      REQUIRE(found.perspective == perspective);
      REQUIRE(
          gap(std::array{found.left, found.right, found.bottom, found.top, found.zNear, found.zFar},
              std::array{p.l, p.r, p.b, p.t, p.n, p.f}) < tolerance);
    };
    REQUIRE(gluxRecoverProjectiond(&found, p.matrix(gluxMatOrthod, depth).data(), depth));
    check(false, 1e-13);
    REQUIRE(found.fovy == 0);

    if (random.chance(0.3)) p.f = HUGE_VAL;
    REQUIRE(gluxRecoverProjectiond(&found, p.matrix(gluxMatFrustumd, depth).data(), depth));
    check(true, 1e-13);
    REQUIRE(gluxRecoverProjectionf(&found, p.matrix(gluxMatFrustumf, depth).data(), depth));
    check(true, 3e-5);

    const double fovy = random.real(1, 179), aspect = random.real(0.2, 5);
    const auto m = made(gluxMatPerspectived, fovy, aspect, p.n, p.f, depth);
    REQUIRE(gluxRecoverProjectiond(&found, m.data(), depth));
    REQUIRE(gap(std::array{found.fovy, found.aspect, found.zNear, found.zFar},
                std::array{fovy, aspect, p.n, p.f}) < 1e-13);
  }
}

TEST_CASE("Recovery refuses a matrix that is singular or of another kind") {
  const auto view = made(gluxMatLookAtd, 1, 2, 3, 0, 0, 0, 0, 1, 0);
  const auto lens = made(gluxMatPerspectived, 60, 1, 1, 9, 0);
  const auto flat = made(gluxMatScaled, 1, 1, 0);
  GLUXview v = {{7}, {}, {}};
  for (const auto& m :
       {lens, lens * view, view * flat, view * flat * view, Matrix<double>{},
        made(gluxMatTranslated, NAN, 0, 0), made(gluxMatTranslated, HUGE_VAL, 0, 0)}) {
    CHECK_FALSE(gluxRecoverViewd(&v, m.data()));
  }
  CHECK(v.eye[0] == 7);

  GLUXprojection p{};
  for (const auto& m :
       {view, lens * view, flat, flat * lens, lens * flat, Matrix<double>{},
        made(gluxMatScaled, NAN, 1, 1), made(gluxMatPerspectived, 60, 1, -1, 9, 0)}) {
    CHECK_FALSE(gluxRecoverProjectiond(&p, m.data(), GLUX_DEPTH_GL));
  }
  CHECK_FALSE(gluxRecoverProjectiond(&p, lens.data(), 4));
  CHECK_FALSE(gluxRecoverProjectiond(&p, nullptr, 0));
  CHECK(p.aspect == 0);
}

TEST_CASE("The camera orbits over the pole, pans and dollies") {
  GLUXcamera camera{};
  CHECK_FALSE(gluxCameraLookAt(&camera, 0, 5, 0, 0, 0, 0, 0, 1, 0));
  REQUIRE(gluxCameraLookAt(&camera, 1, 2, 8, 1, 2, 3, 0, 1, 0));
  const auto check = [&](Vec3d eye, Vec3d direction, Vec3d up) {
    const GLUXview view = view_of(camera);
    CHECK(gap(view.eye, eye) < 1e-13);
    CHECK(gap(view.direction, direction) < 1e-13);
    CHECK(gap(view.up, up) < 1e-13);
  };
  for (int degree = 1; degree <= 180; ++degree) {
    gluxCameraOrbit(&camera, 0, 1);
    const double s = std::sin(degree * std::numbers::pi / 180),
                 c = std::cos(degree * std::numbers::pi / 180);
    check({1, 2 + 5 * s, 3 + 5 * c}, {0, -s, -c}, {0, c, -s});
  }
  gluxCameraOrbit(&camera, 90, 0);
  check({6, 2, 3}, {-1, 0, 0}, {0, -1, 0});
  gluxCameraPan(&camera, 10, 1);
  gluxCameraDolly(&camera, 0.2);
  check({2, 1, 13}, {-1, 0, 0}, {0, -1, 0});

  gluxCameraOrbit(&camera, 0, 0);
  gluxCameraOrbit(&camera, NAN, 0);
  gluxCameraPan(&camera, HUGE_VAL, 0);
  gluxCameraDolly(&camera, -1);
  gluxCameraDolly(nullptr, 2);
  check({2, 1, 13}, {-1, 0, 0}, {0, -1, 0});
}

TEST_CASE("The trackball keeps the scene under the pointer") {
  for (int index = 0; index < scaled(500); ++index) {
    Random random(14, index);
    GLUXcamera camera = View(random).camera();
    const auto [x0, y0, x1, y1] = reals<4>(random, -0.5, 0.5);
    const auto on_ball = [&](double x, double y) {
      return Vec3d{x, y, std::sqrt(1 - x * x - y * y) - camera.distance};
    };
    const Vec3d grabbed =
        made(gluxMatInvertd, made(gluxMatCamerad, &camera).data()) * on_ball(x0, y0);
    gluxCameraTrackball(&camera, x0, y0, x1, y1);
    REQUIRE(length(made(gluxMatCamerad, &camera) * grabbed - on_ball(x1, y1)) < 1e-12);
  }
  // Far outside the ball, a quarter turn of the pointer rolls the scene by as much.
  GLUXcamera camera = {{0, 0, 5}, {0, 0, 0, 1}, 5};
  gluxCameraTrackball(&camera, 1e4, 0, 0, 1e4);
  CHECK(gap(view_of(camera).up, {1, 0, 0}) < 1e-6);
}

TEST_CASE("The camera is orthonormal, and on its pivot, after a million steps") {
  Random random(15);
  const View view(random);
  GLUXcamera camera = view.camera();
  for (int step = 0; step < 1'000'000; ++step) {
    const auto [a, b, c, d] = reals<4>(random, -1, 1);
    step % 2 == 0 ? gluxCameraOrbit(&camera, 20 * a, 20 * b)
                  : gluxCameraTrackball(&camera, a, b, c, d);
  }
  const auto m = made(gluxMatCamerad, &camera);
  const auto axis = [&](int c) { return Vec3d{m[4 * c], m[4 * c + 1], m[4 * c + 2]}; };
  for (int i = 0; i < 3; ++i) {
    CHECK(std::abs(length(axis(i)) - 1) < 1e-15);
    CHECK(length(cross(axis(i), axis((i + 1) % 3)) - axis((i + 2) % 3)) < 2e-15);
  }
  CHECK(length(m * view.centre - Vec3d{0, 0, -length(view.centre - view.eye)}) < 1e-10);
}
