// The table of mutants.
#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "mutant.hpp"
#include "tools/harness/opengl.hpp"

#define ORIGINAL(name) reinterpret_cast<decltype(&(name))>(original(#name))

namespace glung::mutants {
namespace {

using enum Mutant::Kind;
using Action = void (*)();

void skipped(const Call& /*call*/) {}

void doubled(const Call& call) {
  call.pass_on();
  call.pass_on();
}

Change then(Action action) {
  return [=](const Call& call) {
    call.pass_on();
    action();
  };
}

// No state is left, so only a picture can show it.
Change during(Action action) {
  return [=](const Call& call) {
    glPushAttrib(GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT | GL_POLYGON_BIT | GL_VIEWPORT_BIT);
    action();
    call.pass_on();
    glPopAttrib();
  };
}

template <class T>
Change with(std::size_t index, T (*changed)(T)) {
  return [=](const Call& call) {
    call.argument<T>(index) = changed(call.argument<T>(index));
    call.pass_on();
  };
}

// Changes what an argument points to, for the length of the call.
template <class T>
Change with_element(std::size_t index, std::size_t element, T (*changed)(T)) {
  return [=](const Call& call) {
    T* const values = call.argument<T*>(index);
    const T before = std::exchange(values[element], changed(values[element]));
    call.pass_on();
    values[element] = before;
  };
}

template <class T>
Change with_output(std::size_t index, T (*changed)(T)) {
  return [=](const Call& call) {
    call.pass_on();
    *call.argument<T*>(index) = changed(*call.argument<T*>(index));
  };
}

template <class T>
Change returning(T (*changed)(T)) {
  return [=](const Call& call) {
    call.pass_on();
    call.result<T>() = changed(call.result<T>());
  };
}

template <class T>
T larger(T value) {
  return value * static_cast<T>(1.005);
}
template <class T>
T rounded(T value) {
  return value * static_cast<T>(1 + 2e-7);
}
template <class T>
T next(T value) {
  return static_cast<T>(value + 1);
}
template <class T>
T negated(T value) {
  return value == 0 ? 1 : 0;
}
int fewer(int value) {
  return value > 1 ? value - 1 : value;
}
GLubyte flipped(GLubyte byte) {
  return byte ^ 0x48;
}
void* other_data(void* data) {
  return static_cast<char*>(data) + 1;
}

using Text = const GLubyte*;
Text reworded(Text text) {
  return text == nullptr ? nullptr : reinterpret_cast<Text>("1.3 of another vendor");
}

const char* family_of(std::string_view site) {
  constexpr std::pair<std::string_view, const char*> words[] = {
      {"String", "strings"},        {"Extension", "strings"},     {"Project", "projections"},
      {"Quadric", "quadrics"},      {"quadric", "quadrics"},      {"Cylinder", "quadrics"},
      {"Disk", "quadrics"},         {"Sphere", "quadrics"},       {"Mipmap", "images"},
      {"Image", "images"},          {"Tess", "tessellations"},    {"tess", "tessellations"},
      {"Polygon", "tessellations"}, {"Contour", "tessellations"}, {"LookAt", "cameras"},
      {"Ortho", "cameras"},         {"Perspective", "cameras"},   {"Pick", "cameras"},
  };
  const auto* found = std::ranges::find_if(
      words, [&](const auto& word) { return site.find(word.first) != std::string_view::npos; });
  return found == std::end(words) ? "nurbs" : found->second;
}

class Table {
 public:
  void add(const char* site, const char* what, const Change& change, Mutant::Kind kind = fault) {
    mutants.push_back({family_of(site), site, what, change, kind});
  }

  std::vector<Mutant> mutants;
};

// Each entry point gets the next of these.
void add_state(Table& table) {
  constexpr std::pair<const char*, Action> traces[] = {
      {"leaves dithering off", [] { glDisable(GL_DITHER); }},
      {"leaves a line width", [] { glLineWidth(2); }},
      {"leaves a GL error", [] { glLineWidth(-1); }},
      {"leaves a depth function", [] { glDepthFunc(GL_LEQUAL); }},
      {"leaves a matrix mode", [] { glMatrixMode(GL_TEXTURE); }},
      {"leaves a cull face", [] { glCullFace(GL_FRONT); }},
      {"leaves a shininess", [] { glMaterialf(GL_FRONT, GL_SHININESS, 1); }},
      {"leaves a pixel scale", [] { glPixelTransferf(GL_RED_SCALE, 2); }},
      {"leaves a texture mode", [] { glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_DECAL); }},
      {"leaves an array on", [] { glEnableClientState(GL_NORMAL_ARRAY); }},
      {"leaves a spot exponent", [] { glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 1); }},
  };
#define GLU_ENTRY_POINT(name) #name,
  constexpr const char* entry_points[] = {
#include "entry_points.inc"
  };
#undef GLU_ENTRY_POINT
  for (std::size_t i = 0; i < std::size(entry_points); ++i) {
    const auto [what, action] = traces[i % std::size(traces)];
    table.add(entry_points[i], what, then(action));
  }
}

void add_numbers(Table& table) {
  table.add("gluErrorString", "has no texts",
            returning<Text>([](Text) -> Text { return nullptr; }));
  table.add("gluErrorString", "has other texts", returning(reworded), choice);
  table.add("gluGetString", "has other texts", returning(reworded), choice);
  table.add("gluCheckExtension", "gives the opposite", returning(negated<GLboolean>));
  for (const auto& [site, x] :
       {std::pair("gluProject", 6), {"gluUnProject", 6}, {"gluUnProject4", 9}}) {
    table.add(site, "gives a larger x", with_output(x, larger<double>));
    table.add(site, "rounds otherwise", with_output(x, rounded<double>), choice);
    table.add(site, "gives the opposite status", returning(negated<GLint>));
  }
  for (const char* site : {"gluLookAt", "gluPerspective", "gluOrtho2D", "gluPickMatrix"}) {
    table.add(site, "does nothing", skipped);
    table.add(site, "is applied twice", doubled);
    table.add(site, "takes a larger first argument", with(0, larger<double>));
    table.add(site, "rounds otherwise", with(0, rounded<double>), choice);
    table.add(site, "also scales, unseen", then([] { glScaled(1, 1, 1.005); }));
  }
}

void add_quadrics(Table& table) {
  for (const auto& [site, slices] :
       {std::pair("gluCylinder", 4), {"gluDisk", 3}, {"gluPartialDisk", 3}, {"gluSphere", 2}}) {
    table.add(site, "draws nothing", skipped);
    table.add(site, "draws twice", doubled);
    table.add(site, "takes a larger size", with(slices - 1, larger<double>));
    table.add(site, "draws a slice more", with(slices, next<int>));
    table.add(site, "draws a stack fewer", with(slices + 1, fewer));
    table.add(site, "draws without alpha", during([] { glColorMask(1, 1, 1, 0); }), subtle);
  }
  table.add("gluSphere", "rounds otherwise", with(1, rounded<double>), choice);
  for (const char* site : {"gluQuadricDrawStyle", "gluQuadricNormals", "gluQuadricTexture"}) {
    table.add(site, "is ignored", skipped);
  }
  table.add("gluQuadricOrientation", "is ignored", skipped);
  table.add("quadric error", "is not called", skipped);
  table.add("quadric error", "gets another code", with(0, next<GLenum>));
}

void add_images(Table& table) {
  struct Builder {
    const char* site;
    GLenum target;
    std::size_t pixels;
  };
  for (const Builder builder : {Builder{"gluBuild1DMipmaps", GL_TEXTURE_1D, 5},
                                {"gluBuild2DMipmaps", GL_TEXTURE_2D, 6},
                                {"gluBuild3DMipmaps", GL_TEXTURE_3D, 7},
                                {"gluBuild1DMipmapLevels", GL_TEXTURE_1D, 8},
                                {"gluBuild2DMipmapLevels", GL_TEXTURE_2D, 9},
                                {"gluBuild3DMipmapLevels", GL_TEXTURE_3D, 10}}) {
    const auto setting = [&](GLenum name, int value) -> Change {
      return [=](const Call& call) {
        call.pass_on();
        glTexParameteri(builder.target, name, value);
      };
    };
    const char* const site = builder.site;
    table.add(site, "sets the last level", setting(GL_TEXTURE_MAX_LEVEL, 4));
    table.add(site, "sets the wrap mode", setting(GL_TEXTURE_WRAP_S, GL_CLAMP));
    table.add(site, "loads nothing", skipped);
    table.add(site, "misreads a byte", with_element(builder.pixels, 0, flipped));
    table.add(site, "takes another internal format", with<int>(1, [](int) { return GL_RGB5; }));
    table.add(site, "returns another code", returning(next<GLint>));
    table.add(site, "leaves an alignment", then([] { glPixelStorei(GL_UNPACK_ALIGNMENT, 2); }));
    table.add(site, "raises a GL error", then([] { glPointSize(-1); }));
  }
  table.add("gluScaleImage", "writes nothing", skipped);
  table.add("gluScaleImage", "spoils a byte", with_output(8, flipped));
  table.add("gluScaleImage", "writes a row fewer", with(6, fewer));
  table.add("gluScaleImage", "returns another code", returning(next<GLint>));
}

void with_hidden_edge_flags(const Call& call) {
  call.pass_on();
  ORIGINAL(gluTessCallback)(call.result<GLUtesselator*>(), GLU_TESS_EDGE_FLAG, [] {});
}

void add_tessellator(Table& table) {
  table.add("tess edge flag", "is inverted", with(0, negated<GLboolean>));
  table.add("tess edge flag", "is always true",
            with<GLboolean>(0, [](GLboolean) -> GLboolean { return 1; }));
  table.add("tess edge flag", "is not called", skipped);
  table.add("tess begin", "is not called", skipped);
  table.add("tess begin", "is called twice", doubled);
  table.add("tess begin", "gets the next primitive", with(0, next<GLenum>));
  table.add("tess end", "is not called", skipped);
  table.add("tess end", "is called twice", doubled);
  table.add("tess vertex", "is not called", skipped);
  table.add("tess vertex", "gets the next vertex", with(0, other_data));
  table.add("tess error", "is not called", skipped);
  table.add("tess error", "gets another code", with(0, next<GLenum>));
  table.add("tess combine", "gets a larger x", with_element(0, 0, larger<double>));
  table.add("tess combine", "gets a larger weight", with_element(2, 0, larger<float>));
  table.add("tess combine", "gets another source", with_element(1, 1, other_data));
  table.add("gluTessBeginPolygon", "takes other data", with(1, other_data));
  table.add("gluTessVertex", "takes a larger x", with_element(1, 0, larger<double>));
  table.add("gluTessProperty", "is ignored", skipped);
  table.add("gluTessNormal", "is turned round", with<double>(3, [](double z) { return -z; }));
  table.add("gluTessEndContour", "is ignored", skipped);
  table.add("gluGetTessProperty", "gives a larger value", with_output(2, next<double>));
  table.add("gluNewTess", "makes only triangles", with_hidden_edge_flags, choice);
}

template <GLenum property, int percent>
void with_scaled(const Call& call) {
  auto* const nurbs = call.argument<GLUnurbs*>(0);
  float value = 0;
  ORIGINAL(gluGetNurbsProperty)(nurbs, property, &value);
  ORIGINAL(gluNurbsProperty)(nurbs, property, value * percent / 100);
  call.pass_on();
  ORIGINAL(gluNurbsProperty)(nurbs, property, value);
}

void add_nurbs(Table& table) {
  for (const char* site : {"nurbs vertex", "nurbs normal", "nurbs color", "nurbs texcoord"}) {
    table.add(site, "is not called", skipped);
    table.add(site, "gets another first value",
              with_element<float>(0, 0, [](float x) { return x + 0.05F; }));
  }
  table.add("nurbs vertex", "rounds otherwise", with_element(0, 0, rounded<float>), choice);
  table.add("nurbs begin", "gets points",
            with<GLenum>(0, [](GLenum) -> GLenum { return GL_POINTS; }));
  table.add("nurbs error", "is not called", skipped);
  table.add("nurbs error", "is called twice", doubled);
  table.add("nurbs error", "gets another code", with(0, next<GLenum>));
  table.add("gluNurbsCallbackData", "takes other data", with(1, other_data));
  table.add("gluGetNurbsProperty", "gives a larger value", with_output(2, next<float>));
  table.add("gluNurbsSurface", "takes a larger x", with_element(7, 0, larger<float>));
  table.add("gluNurbsCurve", "takes a larger x", with_element(4, 0, larger<float>));
  for (const char* site : {"gluEndSurface", "gluEndCurve"}) {
    table.add(site, "draws without red", during([] { glColorMask(0, 1, 1, 1); }));
    table.add(site, "draws to one side", during([] { glViewport(9, 9, 160, 191); }));
    table.add(site, "samples coarsely", with_scaled<GLU_SAMPLING_TOLERANCE, 400>);
    table.add(site, "leaves attributes pushed", then([] { glPushAttrib(GL_HINT_BIT); }));
    table.add(site, "leaves lines", then([] { glPolygonMode(GL_BACK, GL_LINE); }));
  }
  table.add("gluEndSurface", "draws unlit", during([] { glDisable(GL_LIGHTING); }));
  table.add("gluEndSurface", "draws the back", during([] { glFrontFace(GL_CW); }));
  // By enough to meet the tolerance where Mesa's steps, which ignore the weights, are twice too
  // long.
  table.add("gluEndSurface", "samples more finely", with_scaled<GLU_SAMPLING_TOLERANCE, 50>,
            choice);
  table.add("gluEndSurface", "draws nothing", [](const Call& call) {
    auto* const nurbs = call.argument<GLUnurbs*>(0);
    ORIGINAL(gluNurbsProperty)(nurbs, GLU_NURBS_MODE, GLU_NURBS_TESSELLATOR);
    call.pass_on();
  });
}

}  // namespace

std::vector<Mutant> make_mutants() {
  Table table;
  for (const auto add :
       {add_state, add_numbers, add_quadrics, add_images, add_tessellator, add_nurbs}) {
    add(table);
  }
  return table.mutants;
}

}  // namespace glung::mutants
