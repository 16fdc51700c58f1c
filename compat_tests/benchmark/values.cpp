// The porting API's matrices and cameras as values.
#include <glm/glm.hpp>

#include <array>

#include "benchmark/race.hpp"
#include "glux/shared.hpp"

namespace glung::bench {
namespace {

// The f and d forms of one call.
template <class Float, class Double>
struct Forms {
  std::string name;
  Float* f;
  Double* d;
};
template <class Float, class Double>
Forms(const char*, Float*, Double*) -> Forms<Float, Double>;

#define FORMS(name) (Forms{#name, SHARED(name##f), SHARED(name##d)})

// Times both forms against the way to get that matrix from Mesa: reset, the legacy call and a
// query.
template <class Legacy, class... Args>
void race_matrix(const auto& forms, Legacy legacy, Args... args) {
  const auto add = [&]<class T>(const char* suffix, auto make, void (*query)(GLenum, T*)) {
    race("porting values/" + forms.name + suffix, 1, looped([=] {
           std::array<T, 16> m;
           glLoadIdentity();
           legacy();
           query(GL_MODELVIEW_MATRIX, m.data());
         }),
         looped([=] {
           std::array<T, 16> m;
           make(m.data(), args...);
         }));
  };
  add("f", forms.f, glGetFloatv);
  add("d", forms.d, glGetDoublev);
}

void add_matrices() {
  static std::array<GLint, 4> viewport = {0, 0, 640, 480};
  static const harness::Library& mesa = test::mesa();
  constexpr GLbitfield depth = GLUX_DEPTH_GL;
  const auto look_at = [] { mesa.gluLookAt(3, 4, 5, 0, 1, 0, 0, 1, 0); };
  const auto perspective = [] { mesa.gluPerspective(55, 1.6, 0.1, 90); };
  const auto frustum = [] { glFrustum(-1, 2, -3, 4, 5, 60); };
  const auto ortho = [] { glOrtho(-3, 3, -2, 2, 5, 60); };
  const auto pick = [] { mesa.gluPickMatrix(100, 200, 5, 5, viewport.data()); };
  const auto translate = [] { glTranslated(1, 2, 3); };
  const auto scale = [] { glScaled(1, 2, 3); };
  const auto rotate = [] { glRotated(70, 1, 2, 3); };
  const auto euler = [] {
    glRotated(20, 1, 0, 0);
    glRotated(70, 0, 1, 0);
    glRotated(130, 0, 0, 1);
  };
  race_matrix(FORMS(gluxMatLookAt), look_at, 3, 4, 5, 0, 1, 0, 0, 1, 0);
  race_matrix(FORMS(gluxMatPerspective), perspective, 55, 1.6, 0.1, 90, depth);
  race_matrix(FORMS(gluxMatFrustum), frustum, -1, 2, -3, 4, 5, 60, depth);
  race_matrix(FORMS(gluxMatOrtho), ortho, -3, 3, -2, 2, 5, 60, depth);
  race_matrix(FORMS(gluxMatOrthoCentered), ortho, 2, 1.5, 5, 60, depth);
  race_matrix(FORMS(gluxMatPick), pick, 100, 200, 5, 5, viewport.data());
  race_matrix(FORMS(gluxMatTranslate), translate, 1, 2, 3);
  race_matrix(FORMS(gluxMatScale), scale, 1, 2, 3);
  race_matrix(FORMS(gluxMatRotate), rotate, 70, 1, 2, 3);
  race_matrix(FORMS(gluxMatEuler), euler, 20, 70, 130);
}

// The calls that take a matrix, in one precision.
template <class T>
void add_algebra(const std::string& suffix, auto multiply, auto invert, auto recover_view,
                 auto recover_projection, auto camera_matrix) {
  using Matrix = glm::mat<4, 4, T>;
  glm::dmat4 precise;
  SHARED(gluxMatLookAtd)(&precise[0][0], 3, 4, 5, 0, 1, 0, 0, 1, 0);
  static Matrix view(precise);
  SHARED(gluxMatPerspectived)(&precise[0][0], 55, 1.6, 0.1, 90, GLUX_DEPTH_GL);
  static Matrix lens(precise);
  static Matrix out;
  static GLUXview viewer;
  static GLUXprojection planes;
  static const GLUXcamera camera = {{3, 4, 5}, {0.5, 0.5, 0.5, 0.5}, 7};

  const auto name = [&](const char* call) { return "porting values/" + (call + suffix); };
  const auto with_glm = [](auto work) {
    return looped([work] {
      out = work();
      benchmark::DoNotOptimize(out);
    });
  };
  race(name("gluxMatMultiply") + ", against inlined GLM", no_goal,
       with_glm([] { return lens * view; }),
       looped([=] { multiply(&out[0][0], &lens[0][0], &view[0][0]); }));
  race(name("gluxMatInvert") + ", against inlined GLM", no_goal,
       with_glm([] { return glm::inverse(view); }),
       looped([=] { invert(&out[0][0], &view[0][0]); }));
  time_alone(name("gluxRecoverView"), looped([=] { recover_view(&viewer, &view[0][0]); }));
  time_alone(name("gluxRecoverProjection"),
             looped([=] { recover_projection(&planes, &lens[0][0], GLUX_DEPTH_GL); }));
  time_alone(name("gluxMatCamera"), looped([=] { camera_matrix(&out[0][0], &camera); }));
}

template <class... Args>
void time_camera(const std::string& name, auto move, Args... args) {
  time_alone("porting values/" + name, looped([=] {
               GLUXcamera camera = {{3, 4, 5}, {0.5, 0.5, 0.5, 0.5}, 7};
               move(&camera, args...);
             }));
}

const Area values([] {
  add_matrices();
  add_algebra<float>("f", SHARED(gluxMatMultiplyf), SHARED(gluxMatInvertf),
                     SHARED(gluxRecoverViewf), SHARED(gluxRecoverProjectionf),
                     SHARED(gluxMatCameraf));
  add_algebra<double>("d", SHARED(gluxMatMultiplyd), SHARED(gluxMatInvertd),
                      SHARED(gluxRecoverViewd), SHARED(gluxRecoverProjectiond),
                      SHARED(gluxMatCamerad));
  time_camera("gluxCameraLookAt", SHARED(gluxCameraLookAt), 3, 4, 5, 0, 1, 0, 0, 1, 0);
  time_camera("gluxCameraOrbit", SHARED(gluxCameraOrbit), 3, 4);
  time_camera("gluxCameraTrackball", SHARED(gluxCameraTrackball), 0.1, 0.2, 0.15, 0.3);
  time_camera("gluxCameraPan", SHARED(gluxCameraPan), 3, 4);
  time_camera("gluxCameraDolly", SHARED(gluxCameraDolly), 1.1);
});

}  // namespace
}  // namespace glung::bench
