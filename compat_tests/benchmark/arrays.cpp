// The porting API's calls on arrays.
#include <array>
#include <vector>

#include "benchmark/race.hpp"
#include "glux/shared.hpp"
#include "tools/cases/tessellation/shapes.hpp"
#include "tools/harness/random.hpp"

namespace glung::bench {
namespace {

using benchmark::State;

void add_points() {
  struct Scene {
    explicit Scene(int count) : in(3 * count), out(in.size()) {
      harness::Random random(1);
      for (double& coordinate : in) coordinate = random.real(0, 1);
      SHARED(gluxMatLookAtd)(modelview.data(), 3, 4, 5, 0, 1, 0, 0, 1, 0);
      SHARED(gluxMatPerspectived)(projection.data(), 55, 1.6, 0.1, 90, GLUX_DEPTH_GL);
    }
    std::array<double, 16> modelview{}, projection{};
    std::array<int, 4> viewport = {0, 0, 1920, 1080};
    std::vector<double> in, out;
  };
  const auto add = [](const std::string& name, double goal, int count, auto single, auto array) {
    race(
        "porting arrays/" + name + ", " + std::to_string(count) + " points", goal,
        [=](State& state) {
          Scene s(count);
          for ([[maybe_unused]] auto _ : state) {
            for (std::size_t i = 0; i < s.in.size(); i += 3) {
              single(s.in[i], s.in[i + 1], s.in[i + 2], s.modelview.data(), s.projection.data(),
                     s.viewport.data(), &s.out[i], &s.out[i + 1], &s.out[i + 2]);
            }
          }
        },
        [=](State& state) {
          Scene s(count);
          for ([[maybe_unused]] auto _ : state) {
            array(s.out.data(), s.in.data(), count, s.modelview.data(), s.projection.data(),
                  s.viewport.data());
          }
        });
  };
  for (const int count : {100, 100'000}) {
    add("gluxProjectPoints", 6, count, test::mesa().gluProject, SHARED(gluxProjectPoints));
    add("gluxUnProjectPoints", 15, count, test::mesa().gluUnProject, SHARED(gluxUnProjectPoints));
  }
  add("gluxProjectPoints", 1, 3, test::mesa().gluProject, SHARED(gluxProjectPoints));
  add("gluxUnProjectPoints", 1, 3, test::mesa().gluUnProject, SHARED(gluxUnProjectPoints));
}

// Our own callbacks, doing no more than gather the indices, against the one call.
void race_triangulation(const std::string& name, const cases::Contours& contours) {
  std::vector<double> points;
  std::vector<GLuint> sizes;
  for (const cases::Contour& contour : contours) {
    for (const cases::Position& p : contour) points.insert(points.end(), p.begin(), p.end());
    sizes.push_back(static_cast<GLuint>(contour.size()));
  }
  const auto callbacks = [=](State& state) mutable {
    const harness::Library& glu = test::ours();
    const auto vertex = +[](void* data, std::vector<void*>* list) { list->push_back(data); };
    const auto combine = +[](double*, void** from, float*, void** made) { *made = from[0]; };
    GLUtesselator* const tess = glu.gluNewTess();
    glu.gluTessCallback(tess, GLU_TESS_VERTEX_DATA, reinterpret_cast<_GLUfuncptr>(vertex));
    glu.gluTessCallback(tess, GLU_TESS_COMBINE, reinterpret_cast<_GLUfuncptr>(combine));
    std::vector<void*> gathered;
    for ([[maybe_unused]] auto _ : state) {
      gathered.clear();
      double* point = points.data();
      glu.gluTessBeginPolygon(tess, &gathered);
      for (const GLuint size : sizes) {
        glu.gluTessBeginContour(tess);
        for (GLuint i = 0; i < size; ++i, point += 3) glu.gluTessVertex(tess, point, point);
        glu.gluTessEndContour(tess);
      }
      glu.gluTessEndPolygon(tess);
    }
    glu.gluDeleteTess(tess);
  };
  race("porting arrays/gluxTriangulate against our callbacks, " + name, 1, callbacks,
       [=](State& state) {
         const auto triangulate = SHARED(gluxTriangulate);
         GLUXtriangulation* const result = SHARED(gluxNewTriangulation)();
         for ([[maybe_unused]] auto _ : state) {
           triangulate(result, points.data(), 3, sizes.data(), sizes.size(), GLU_TESS_WINDING_ODD,
                       nullptr);
         }
         SHARED(gluxDeleteTriangulation)(result);
       });
}

void add_triangulations() {
  harness::Random random(3);
  race_triangulation("triangle", {cases::ring(0, 0, 1, 3)});
  race_triangulation("convex, 90 points", {cases::ring(0, 0, 1, 90)});
  race_triangulation("star, 12 points", {cases::star(random, 12, 0.2)});
  race_triangulation("star, 10,000 points", {cases::star(random, 10'000, 0.5)});
  race_triangulation("400 holes", cases::sieve(20));
  race_triangulation("scribble, 100 points", {cases::scribble(random, 100)});
  race("porting arrays/a new triangulation against Mesa's new tessellator", 1,
       looped([&glu = test::mesa()] { glu.gluDeleteTess(glu.gluNewTess()); }),
       looped([create = SHARED(gluxNewTriangulation), destroy = SHARED(gluxDeleteTriangulation)] {
         destroy(create());
       }));
}

const Area arrays([] {
  add_points();
  add_triangulations();
});

}  // namespace
}  // namespace glung::bench
