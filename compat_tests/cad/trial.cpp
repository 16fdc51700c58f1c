#include "cad/trial.hpp"

#include <fmt/os.h>

#include <cmath>
#include <ctime>

namespace glung::cad {
namespace {

using cases::Nurbs;

Steps settings_for(const Face& face, Method method) {
  const double size = size_of_net(face.steps[1]);
  const Steps mode{property(GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR),
                   property(GLU_AUTO_LOAD_MATRIX, GL_FALSE)};
  if (method == Method::by_default) return mode + Steps{view_across(size)};
  return mode + Steps{property(GLU_SAMPLING_METHOD, GLU_OBJECT_PARAMETRIC_ERROR),
                      property(GLU_PARAMETRIC_TOLERANCE, static_cast<float>(size / 1000))};
}

// What the callbacks were told. A trace would be too slow for millions of vertices.
struct Told {
  Drawing drawing;
  // Of the primitives that were dropped from the drawing, to keep it small.
  std::size_t most_triangles = 0, triangles_dropped = 0;
  double area_dropped = 0;
  GLenum primitive = 0, error = 0;
  std::size_t first = 0;
} told;

void GLAPIENTRY keep_error(GLenum error) {
  told.error = error;
}

void GLAPIENTRY keep_begin(GLenum primitive) {
  told.primitive = primitive;
  told.first = told.drawing.samples.size();
}

void GLAPIENTRY keep_vertex(const float* values) {
  Sample& sample = told.drawing.samples.emplace_back();
  sample.at = {values[3], values[4]};
  sample.values[position] = {values[0], values[1], values[2], 1};
}

void GLAPIENTRY keep_end() {
  told.drawing.join(told.primitive, told.first);
  Drawing& drawing = told.drawing;
  if (drawing.triangles.size() <= told.most_triangles) return;
  told.triangles_dropped += drawing.triangles.size();
  told.area_dropped += area_in_space(drawing);
  drawing.triangles.clear();
  drawing.samples.clear();
}

void GLAPIENTRY ignore_vertex(const float* /*values*/) {}

double cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// Returns the best time, and leaves the mesh in `told`.
double mesh_and_time(const harness::Library& glu, const Steps& settings, const Face& face,
                     int timings) {
  GLUnurbs* const nurbs = glu.gluNewNurbsRenderer();
  const auto take = [&](const Steps& steps) {
    for (const Step& step : steps) Nurbs::take(step, glu, nurbs);
  };
  const auto set = [&](GLenum name, auto* callback) {
    glu.gluNurbsCallback(nurbs, name, reinterpret_cast<_GLUfuncptr>(callback));
  };
  take(settings);
  set(GLU_NURBS_ERROR, keep_error);
  set(GLU_NURBS_VERTEX, ignore_vertex);
  double best = timings > 0 ? HUGE_VAL : 0;
  for (int i = 0; i < timings; ++i) {
    const double start = cpu_seconds();
    take(face.steps);
    best = std::min(best, cpu_seconds() - start);
  }
  set(GLU_NURBS_BEGIN, keep_begin);
  set(GLU_NURBS_VERTEX, keep_vertex);
  set(GLU_NURBS_END, keep_end);
  take(face.steps);
  glu.gluDeleteNurbsRenderer(nurbs);
  return best;
}

void write_obj(const Drawing& drawing, const std::string& path) {
  auto file = fmt::output_file(path);
  for (const Sample& sample : drawing.samples) {
    const auto [x, y, z, w] = sample.values[position];
    file.print("v {} {} {}\nvt {} {}\n", x, y, z, sample.place().x, sample.place().y);
  }
  for (const auto& [a, b, c] : drawing.triangles)
    file.print("f {0}/{0} {1}/{1} {2}/{2}\n", a + 1, b + 1, c + 1);
}

}  // namespace

Score try_face(const harness::Library& glu, const Face& face, Method method,
               const TrialOptions& options) {
  const Steps settings = settings_for(face, method);
  told = {};
  told.most_triangles = options.most_triangles;
  Score score;
  score.seconds = mesh_and_time(glu, settings, face, options.timings);
  const Drawing& drawing = told.drawing;
  if (!options.mesh_file.empty()) write_obj(drawing, options.mesh_file);
  score.error = told.error;
  score.triangles = told.triangles_dropped + drawing.triangles.size();
  score.area_error = (told.area_dropped + area_in_space(drawing)) / face.area - 1;
  score.is_too_large = told.triangles_dropped > 0;
  if (score.triangles == 0) score.ending = Score::Ending::empty;
  if (score.triangles == 0 || score.is_too_large || method == Method::by_default) return score;

  const Nurbs::Job job{settings + face.steps, {}};
  const Shape shape = shapes_of(job).back();
  const double tolerance = shape.sampling.parametric_error;
  const auto in_tolerances = [&](auto measure) {
    const auto [distance, at] = measure(shape, drawing, tolerance / 20);
    return Deviation{distance / tolerance, at};
  };
  score.from_surface = in_tolerances(deviation_from_surface);
  score.from_trims = in_tolerances(deviation_from_trims);
  return score;
}

}  // namespace glung::cad
