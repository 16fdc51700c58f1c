#include "tools/cases/quadrics/case.hpp"

#include <algorithm>

#include "tools/cases/state/watch.hpp"
#include "tools/harness/context.hpp"
#include "tools/harness/spy.hpp"

namespace glung::cases {
namespace {

using namespace harness;
using Job = Quadrics::Job;
using Shape = Quadrics::Shape;

void GLAPIENTRY see_error(GLenum error) {
  Spy::see("error", error);
}

bool is_between(unsigned value, unsigned first, unsigned last) {
  return first <= value && value <= last;
}

bool has_valid_settings(const Job& job) {
  return job.callback == GLU_ERROR && is_between(job.draw_style, GLU_POINT, GLU_SILHOUETTE) &&
         is_between(job.normals, GLU_SMOOTH, GLU_NONE) &&
         is_between(job.orientation, GLU_OUTSIDE, GLU_INSIDE);
}

// Like a program, it does not repeat the settings that are in force from an earlier job.
void set_up(GLUquadric* quadric, const Job& job, const std::optional<Job>& earlier,
            const Library& glu) {
  const auto set = [&](auto setter, auto Job::*setting) {
    if (!earlier || (*earlier).*setting != job.*setting) setter(quadric, job.*setting);
  };
  if (job.callback != GLU_ERROR) glu.gluQuadricCallback(quadric, job.callback, nullptr);
  set(glu.gluQuadricDrawStyle, &Job::draw_style);
  set(glu.gluQuadricNormals, &Job::normals);
  set(glu.gluQuadricOrientation, &Job::orientation);
  set(glu.gluQuadricTexture, &Job::textured);
}

void draw(GLUquadric* quadric, const Job& job, const Library& glu) {
  const auto [a, b, c, d] = job.sizes;
  switch (job.shape) {
    case Shape::cylinder: glu.gluCylinder(quadric, a, b, c, job.slices, job.stacks); break;
    case Shape::disk: glu.gluDisk(quadric, a, b, job.slices, job.stacks); break;
    case Shape::partial_disk:
      glu.gluPartialDisk(quadric, a, b, job.slices, job.stacks, c, d);
      break;
    case Shape::sphere: glu.gluSphere(quadric, a, job.slices, job.stacks); break;
  }
}

bool has_undefined_flat_normals(const Job& job) {
  return job.normals == GLU_FLAT && (job.shape == Shape::cylinder || job.shape == Shape::sphere) &&
         (job.draw_style == GLU_POINT || job.draw_style == GLU_SILHOUETTE);
}

bool has_undefined_pole_normal(const Job& job) {
  // A setting that is refused leaves the default, so those are tested by exclusion.
  const bool filled =
      !is_between(job.draw_style, GLU_POINT, GLU_SILHOUETTE) || job.draw_style == GLU_FILL;
  constexpr int most_stacks = 239;
  return job.shape == Shape::sphere && filled && job.normals != GLU_FLAT &&
         job.textured == GL_FALSE && std::min(job.stacks, most_stacks) > job.slices;
}

// Takes out of a job's trace the normals that Mesa reads from uninitialised memory.
void drop_undefined_values(const Job& job, Trace& trace) {
  const auto drop_x_and_y = [](Event& normal) { normal.values = {normal.values.back()}; };
  int primitives_ended = 0;
  for (Event& event : trace) {
    if (event.name == "glEnd") ++primitives_ended;
    if (event.name != "glNormal3f") continue;
    if (has_undefined_flat_normals(job)) {
      // A cylinder's silhouette begins with two rings, which are sound.
      const bool outline = job.shape == Shape::cylinder && job.draw_style == GLU_SILHOUETTE;
      if (!outline) event.values.clear();
      if (outline && primitives_ended >= 2) drop_x_and_y(event);
    } else if (has_undefined_pole_normal(job) && primitives_ended == 1) {
      return drop_x_and_y(event);
    }
  }
}

void set_lit_scene() {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (const GLenum part : {GL_LIGHTING, GL_LIGHT0, GL_DEPTH_TEST}) glEnable(part);
  glRotatef(50, 1, 0.3F, 0.2F);
  glScalef(0.4F, 0.4F, 0.4F);
}

}  // namespace

bool Quadrics::turn_normals_inwards(const Job& job, Trace& trace) {
  if (job.shape != Shape::cylinder || job.orientation != GLU_INSIDE) return false;
  const bool narrows = job.sizes[0] > job.sizes[1];
  bool turned = false;
  for (Event& event : trace) {
    if (event.name != "glNormal3f" || event.values.empty()) continue;
    float* const z = std::get_if<float>(&event.values.back());
    if (z == nullptr || !(narrows ? *z > 0 : *z < 0)) continue;
    *z = -*z;
    turned = true;
  }
  return turned;
}

Job Quadrics::generate(Random& random) {
  const auto setting = [&](int first, int last) {
    return random.chance(0.03) ? random.pick({0, first - 1, last + 1})
                               : random.integer(first, last);
  };
  Job job;
  job.shape = random.pick({Shape::cylinder, Shape::disk, Shape::partial_disk, Shape::sphere});
  job.callback = setting(GLU_ERROR, GLU_ERROR);
  job.draw_style = setting(GLU_POINT, GLU_SILHOUETTE);
  job.normals = setting(GLU_SMOOTH, GLU_NONE);
  job.orientation = setting(GLU_OUTSIDE, GLU_INSIDE);
  job.textured = random.pick<unsigned char>({0, 0, 1, 200});
  job.slices = random.integer(1, 14);
  job.stacks = random.integer(0, 9);
  if (random.chance(0.04)) {
    (random.chance(0.5) ? job.slices : job.stacks) = random.integer(230, 250);
  }

  auto& [a, b, c, d] = job.sizes;
  a = random.chance(0.2) ? 0 : random.real(0, 2);
  b = random.chance(0.15) ? a : random.real(job.shape == Shape::cylinder ? 0 : a, 2);
  c = random.real(0, 2);
  if (job.shape == Shape::partial_disk) {
    c = random.real(-400, 400);
    d = random.chance(0.2) ? random.pick({-360, 0, 360}) : random.real(-400, 400);
  }
  const bool extreme = random.chance(0.2);
  for (double& size : job.sizes) {
    if (extreme && random.chance(0.5)) size = random.extreme();
  }
  job.rendered = random.chance(0.1) && !extreme && !has_undefined_flat_normals(job) &&
                 !has_undefined_pole_normal(job);
  return job;
}

Trace Quadrics::perform_after(std::optional<Job> earlier, const Job& job, const Library& glu) {
  // A refused setting would leave the earlier one in force, and not the default.
  if (earlier && !(has_valid_settings(*earlier) && has_valid_settings(job))) earlier.reset();
  glPushAttrib(GL_ENABLE_BIT | GL_CURRENT_BIT);
  glPushMatrix();
  if (job.rendered) set_lit_scene();
  glEnable(GL_RASTERIZER_DISCARD);
  std::optional<StateWatch> watch(
      std::vector<GLenum>{GL_CURRENT_NORMAL, GL_CURRENT_TEXTURE_COORDS});
  GLUquadric* const quadric = glu.gluNewQuadric();
  glu.gluQuadricCallback(quadric, GLU_ERROR, reinterpret_cast<_GLUfuncptr>(see_error));
  if (earlier) {
    set_up(quadric, *earlier, std::nullopt, glu);
    draw(quadric, *earlier, glu);
  }
  if (job.rendered) {
    glDisable(GL_RASTERIZER_DISCARD);
    glNormal3f(0, 0, 1);
  }
  Trace trace;
  {
    const Spy spy(trace);
    set_up(quadric, job, earlier, glu);
    draw(quadric, job, glu);
    glu.gluDeleteQuadric(quadric);
  }
  drop_undefined_values(job, trace);
  if (job.rendered) log(trace, "picture", read_picture());
  log(trace, "glGetError", glGetError());
  watch->log_changes(trace);
  watch.reset();
  glDisable(GL_RASTERIZER_DISCARD);
  glPopMatrix();
  glPopAttrib();
  glGetError();  // A driver may lack GL_RASTERIZER_DISCARD.
  return trace;
}

Verdict Quadrics::judge(const Job& job, const Trace& reference, const Trace& candidate) {
  Verdict verdict = compare(reference, candidate);
  if (verdict.is_same()) return verdict;
  Trace expected = reference;
  if (!turn_normals_inwards(job, expected)) return verdict;

  // Other normals give other shades, so the pictures need only cover the same pixels.
  Trace actual = candidate;
  for (Trace* trace : {&expected, &actual}) {
    for (Event& event : *trace) {
      auto* const picture = event.values.empty() ? nullptr : std::get_if<Picture>(&event.values[0]);
      for (std::size_t i = 0; picture != nullptr && i < picture->pixels.size(); ++i) {
        if (i % 4 != 3) picture->pixels[i] = 0;
      }
    }
  }
  return compare(expected, actual).is_same() ? Verdict::corrected("a cone's normals from inside")
                                             : verdict;
}

}  // namespace glung::cases
