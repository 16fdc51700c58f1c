// Mesa's GLU with one fault, which the name of this library's file picks: crash.so, hang.so...
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "tools/harness/opengl.hpp"

#define MESA(name) reinterpret_cast<decltype(&(name))>(dlsym(mesa(), #name))

namespace {

void* mesa() {
  static void* const handle = dlopen(MESA_LIBRARY, RTLD_NOW);
  return handle;
}

bool has_fault(const std::string& name) {
  Dl_info info{};
  dladdr(reinterpret_cast<void*>(mesa), &info);
  return std::string(info.dli_fname).ends_with("/" + name + ".so");
}

template <class Real>
Real nudged(const std::string& fault, Real value) {
  return has_fault(fault) && value != 0 ? std::nextafter(value, 2 * value) : value;
}

[[gnu::constructor]] void load() {
  if (has_fault("unloadable")) std::abort();
}

// Not from operator new, which a sanitizer would replace with one that does not throw.
void take_8_gibibytes() {
  for (int part = 0; part < 32; ++part) {
    const void* const memory =
        mmap(nullptr, 1 << 28, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
  }
}

using Combine = void (*)(double*, void**, float*, void**);
thread_local Combine combine = nullptr;
void nudge_crossing(double* at, void** sources, float* weights, void** made) {
  double moved[] = {nudged("tessellations", at[0]), at[1], at[2]};
  combine(moved, sources, weights, made);
}

void ignore_null(double* at, void** sources, float* weights, void** made) {
  combine(at, sources, weights, made);
  if (*made == nullptr) *made = sources[0];
}

// The fault "stale" spoils all but the first work of an object.
thread_local bool has_worked = false;
bool is_stale() {
  return std::exchange(has_worked, true) && has_fault("stale");
}

using Vertex = void (*)(float*);
thread_local Vertex vertex = nullptr;
void nudge_vertex(float* values) {
  const float x = values[0];
  values[0] = nudged("nurbs", x);
  vertex(values);
  values[0] = x;
}

}  // namespace

const GLubyte* gluGetString(GLenum name) {
  if (has_fault("strings")) return reinterpret_cast<const GLubyte*>("<script>]]>&\x1b\xff");
  if (has_fault("chatty")) std::puts("a word from the library");
  std::fflush(stdout);
  return MESA(gluGetString)(name);
}

GLboolean gluCheckExtension(const GLubyte* name, const GLubyte* list) {
  if (has_fault("slow")) usleep(300'000);
  return MESA(gluCheckExtension)(name, list);
}

void gluOrtho2D(double left, double right, double bottom, double top) {
  if (!has_fault("unwatchable")) MESA(gluOrtho2D)(left, right, bottom, nudged("cameras", top));
}

void gluPerspective(double angle, double aspect, double z_near, double z_far) {
  if (!has_fault("unwatchable")) MESA(gluPerspective)(angle, aspect, z_near, z_far);
}

GLint gluProject(double x, double y, double z, const double* modelview, const double* projection,
                 const GLint* viewport, double* out_x, double* out_y, double* out_z) {
  const GLint done =
      MESA(gluProject)(x, y, z, modelview, projection, viewport, out_x, out_y, out_z);
  if (done == GL_TRUE) *out_x = nudged("projections", *out_x);
  return done;
}

GLUquadric* gluNewQuadric() {
  has_worked = false;
  return MESA(gluNewQuadric)();
}

GLUtesselator* gluNewTess() {
  has_worked = false;
  return MESA(gluNewTess)();
}

GLUnurbs* gluNewNurbsRenderer() {
  has_worked = false;
  return MESA(gluNewNurbsRenderer)();
}

void gluTessEndPolygon(GLUtesselator* tess) {
  if (is_stale()) MESA(gluTessProperty)(tess, GLU_TESS_BOUNDARY_ONLY, GL_TRUE);
  MESA(gluTessEndPolygon)(tess);
}

void gluBeginCurve(GLUnurbs* nurbs) {
  if (is_stale()) MESA(gluNurbsProperty)(nurbs, GLU_SAMPLING_TOLERANCE, 1000);
  MESA(gluBeginCurve)(nurbs);
}

// Mesa leaves its attributes pushed when it gives a surface up.
void gluEndSurface(GLUnurbs* nurbs) {
  const auto depth = [] {
    GLint found = 0;
    MESA(glGetIntegerv)(GL_ATTRIB_STACK_DEPTH, &found);
    return found;
  };
  const GLint before = depth();
  MESA(gluEndSurface)(nurbs);
  if (has_fault("trims") && depth() != before) std::raise(SIGSEGV);
}

void gluSphere(GLUquadric* quadric, double radius, int slices, int stacks) {
  if (has_fault("crash")) std::raise(SIGSEGV);
  if (has_fault("exit")) std::exit(0);
  while (has_fault("hang")) pause();
  if (is_stale()) ++slices;
  if (has_fault("greedy")) take_8_gibibytes();
  if (has_fault("quadrics") && radius < 10) radius = nudged("quadrics", static_cast<float>(radius));
  MESA(gluSphere)(quadric, radius, slices, stacks);
}

GLint gluScaleImage(GLenum format, int width, int height, GLenum type, const void* in,
                    int out_width, int out_height, GLenum out_type, void* out) {
  const GLint error =
      MESA(gluScaleImage)(format, width, height, type, in, out_width, out_height, out_type, out);
  if (has_fault("images") && error == 0 && out_width * out_height > 0 &&
      (out_type == GL_UNSIGNED_BYTE || out_type == GL_FLOAT)) {
    GLint rows = 0, pixels = 0, swaps = 0;
    glGetIntegerv(GL_PACK_SKIP_ROWS, &rows);
    glGetIntegerv(GL_PACK_SKIP_PIXELS, &pixels);
    glGetIntegerv(GL_PACK_SWAP_BYTES, &swaps);
    if (rows + pixels + swaps == 0) *static_cast<GLubyte*>(out) ^= 1;
  }
  return error;
}

void gluTessCallback(GLUtesselator* tess, GLenum which, _GLUfuncptr callback) {
  const bool ignores_null = has_fault("null");
  if ((ignores_null || has_fault("tessellations")) && which == GLU_TESS_COMBINE &&
      callback != nullptr) {
    combine = reinterpret_cast<Combine>(callback);
    callback = reinterpret_cast<_GLUfuncptr>(ignores_null ? ignore_null : nudge_crossing);
  }
  MESA(gluTessCallback)(tess, which, callback);
}

void gluNurbsCallback(GLUnurbs* nurbs, GLenum which, _GLUfuncptr callback) {
  if (has_fault("nurbs") && which == GLU_NURBS_VERTEX && callback != nullptr) {
    vertex = reinterpret_cast<Vertex>(callback);
    callback = reinterpret_cast<_GLUfuncptr>(nudge_vertex);
  }
  MESA(gluNurbsCallback)(nurbs, which, callback);
}
