// Drawing through buffer objects, beside the same calls in immediate mode.
#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "glux/common.hpp"
#include "picking.h"

using namespace glung;
using namespace glung::test;
using harness::Picture;
using harness::Profile;
using harness::Random;

namespace {

// Shows all four attributes, blended or flat, with the faces that are turned away darker. The same
// text serves both pipelines.
GLuint use_program(Profile profile, const std::array<int, 4>& locations = {0, 1, 2, 3}) {
  const bool legacy = profile == Profile::compatibility;
  const std::string version = legacy ? "#version 130\n"
                              : profile == Profile::es_3
                                  ? "#version 300 es\nprecision highp float;\n"
                                  : "#version 330 core\n";
  const std::string inputs =
      legacy ? R"(
      uniform bool is_placed;
      #define position (is_placed ? gl_ModelViewMatrix * gl_Vertex : gl_Vertex)
      #define normal (is_placed ? gl_NormalMatrix * gl_Normal : gl_Normal)
      #define texcoord gl_MultiTexCoord0
      #define colour gl_Color
      )"
             : "in vec4 position; in vec3 normal; in vec4 texcoord; in vec4 colour;";
  const std::string vertex = version + inputs + R"(
      uniform mat4 matrix;
      out vec3 blended; flat out float face;
      void main() {
        gl_Position = matrix * position;
        gl_PointSize = 1.0;
        blended = 0.35 + 0.15 * normal + 0.2 * texcoord.xyx + 0.3 * colour.rgb;
        face = 0.6 + 0.2 * normal.x + 0.2 * colour.a;
      })";
  const std::string fragment = version + R"(
      in vec3 blended; flat in float face; out vec4 result; uniform bool picking;
      void main() {
        result = vec4(gl_FrontFacing ? blended : 0.5 * blended, face);
        if (picking) result = )" DEPTH_AS_COLOUR "; }";

  const GLuint program = glCreateProgram();
  for (const auto& [kind, text] : {std::pair(GL_VERTEX_SHADER, vertex.c_str()),
                                   std::pair(GL_FRAGMENT_SHADER, fragment.c_str())}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  const std::array names = {"position", "normal", "texcoord", "colour"};
  for (int i = 0; i < 4 && !legacy; ++i) glBindAttribLocation(program, locations[i], names[i]);
  glLinkProgram(program);
  glUseProgram(program);

  Matrix<float> matrix{};
  gluxMatEulerf(matrix.data(), 50, 20, 10);
  glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, matrix.data());
  REQUIRE(glGetError() == GL_NO_ERROR);
  return program;
}

Picture picture_of(const std::function<void()>& draw) {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  draw();
  REQUIRE(gluxGetError() == GL_NO_ERROR);
  return harness::read_picture();
}

bool is_blank(const Picture& picture) {
  return std::ranges::all_of(picture.pixels, [](auto level) { return level == 0; });
}

// Draws scene(index, legacy) on each profile. No level of any pixel may differ from the legacy one
// by more than the tolerance.
void check_scenes(int count, int tolerance, const std::function<void(int, bool)>& scene) {
  const auto close = [&](int a, int b) { return std::abs(a - b) <= tolerance; };
  const auto pictures_on = [&](Profile profile) {
    const harness::Context gl(profile);
    const bool legacy = profile == Profile::compatibility;
    const OwnedContext context = legacy ? nullptr : current_glux_context();
    use_program(profile);
    glEnable(GL_DEPTH_TEST);
    // Modern GL rasterises every point as a sprite.
    if (legacy) glEnable(GL_POINT_SPRITE);
    std::vector<Picture> pictures(count);
    for (int i = 0; i < count; ++i) pictures[i] = picture_of([&] { scene(i, legacy); });
    return pictures;
  };
  const auto expected = pictures_on(Profile::compatibility);
  REQUIRE(std::ranges::count_if(expected, is_blank) < count / 3);
  for (const Profile profile : {Profile::core_3_3, Profile::es_3}) {
    if (!harness::Context::supports(profile)) continue;
    const auto actual = pictures_on(profile);
    for (int i = 0; i < count; ++i) {
      CAPTURE(profile, i);
      REQUIRE(std::ranges::equal(actual[i].pixels, expected[i].pixels, close));
    }
  }
}

#define TWIN(name) (legacy ? gl##name : glux##name)

void set_attributes(Random& random, bool legacy, double chance = 0.5) {
  const auto values = reals<4>(random, 0, 1);
  if (random.chance(chance)) TWIN(Normal3dv)(values.data());
  if (random.chance(chance)) TWIN(TexCoord2dv)(&values[1]);
  if (random.chance(chance)) TWIN(Color4dv)(values.data());
}

void random_quadric(Random& random) {
  GLUquadric* const quadric = gluNewQuadric();
  gluQuadricDrawStyle(quadric,
                      random.pick({GLU_FILL, GLU_FILL, GLU_LINE, GLU_SILHOUETTE, GLU_POINT}));
  gluQuadricNormals(quadric, random.pick({GLU_SMOOTH, GLU_FLAT, GLU_NONE}));
  gluQuadricOrientation(quadric, random.pick({GLU_OUTSIDE, GLU_INSIDE}));
  gluQuadricTexture(quadric, random.chance(0.5));
  const int slices = random.pick({5, 12}), stacks = random.pick({2, 5});
  const double small = random.pick({0.0, 0.3});
  switch (random.integer(0, 3)) {
    case 0: gluSphere(quadric, 0.9, slices, stacks); break;
    case 1: gluCylinder(quadric, 0.6, small, 0.7, slices, stacks); break;
    case 2: gluDisk(quadric, small, 0.9, slices, stacks); break;
    default: gluPartialDisk(quadric, small, 0.9, slices, stacks, 20, 250);
  }
  gluDeleteQuadric(quadric);
}

void random_primitive(Random& random, bool legacy) {
  TWIN(Begin)(random.integer(GL_POINTS, GL_POLYGON));
  // Mesa cuts a primitive in two where a new attribute first appears.
  set_attributes(random, legacy, 1);
  for (int left = random.integer(0, 11); left > 0; --left) {
    set_attributes(random, legacy);
    const auto d = reals<3>(random, -0.55, 0.55);
    const std::array f = {static_cast<float>(d[0]), static_cast<float>(d[1]),
                          static_cast<float>(d[2])};
    switch (random.integer(0, 7)) {
      case 0: TWIN(Vertex2f)(f[0], f[1]); break;
      case 1: TWIN(Vertex2d)(d[0], d[1]); break;
      case 2: TWIN(Vertex2fv)(f.data()); break;
      case 3: TWIN(Vertex2dv)(d.data()); break;
      case 4: TWIN(Vertex3f)(f[0], f[1], f[2]); break;
      case 5: TWIN(Vertex3d)(d[0], d[1], d[2]); break;
      case 6: TWIN(Vertex3fv)(f.data()); break;
      default: TWIN(Vertex3dv)(d.data());
    }
  }
  TWIN(End)();
}

// Its matrices round alike in a mesh and in GL.
void random_list(Random random, bool legacy) {
  constexpr Matrix<float> squeezed_turn = {0, 0.5F, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  for (int part = 0; part < 3; ++part) {
    const bool is_popped = random.chance(0.7);
    if (is_popped) TWIN(PushMatrix)();
    if (random.chance(0.5)) TWIN(Translatef)(0.125F, -0.25F, 0);
    if (random.chance(0.3)) {
      TWIN(Normal3f)(0.5F, 0.25F, 0);
      TWIN(MultMatrixf)(squeezed_turn.data());
    }
    TWIN(Begin)(GL_TRIANGLES);
    for (int corner = 0; corner < 6; ++corner) {
      // A later vertex may then equal an earlier one, in all but having a colour of its own.
      if (random.chance(0.05)) TWIN(Color3f)(1, 1, 1);
      set_attributes(random, legacy, 0.05);
      const std::array place = {random.pick({-0.5F, 0.125F, 0.5F}), random.pick({-0.5F, 0.375F})};
      TWIN(Vertex2fv)(place.data());
    }
    TWIN(End)();
    if (is_popped) TWIN(PopMatrix)();
  }
  set_attributes(random, legacy, 0.3);
}

// The model-view matrix and the current attributes, of the context or else of GL.
std::array<float, 27> current_state() {
  std::array<float, 27> values{};
  gluxGetFloatv(GL_MODELVIEW_MATRIX, values.data());
  gluxGetFloatv(GL_CURRENT_COLOR, &values[16]);
  gluxGetFloatv(GL_CURRENT_TEXTURE_COORDS, &values[20]);
  gluxGetFloatv(GL_CURRENT_NORMAL, &values[24]);
  return values;
}

// A curve or surface whose settings, maps and trim each come from a short list, so that scenes
// often differ in just one thing.
void random_nurbs(Random& random, bool legacy) {
  TWIN(LoadIdentity)();
  TWIN(Scalef)(random.pick({1.0F, 3.0F}), 1, 1);
  GLUnurbs* const nurbs = gluNewNurbsRenderer();
  gluNurbsProperty(nurbs, GLU_SAMPLING_METHOD,
                   random.pick<float>({GLU_PATH_LENGTH, GLU_DOMAIN_DISTANCE}));
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 20);
  gluNurbsProperty(nurbs, GLU_U_STEP, random.pick({4.0F, 7.0F}));
  gluNurbsProperty(nurbs, GLU_V_STEP, 5);
  gluNurbsProperty(nurbs, GLU_CULLING, random.pick({0.0F, 0.0F, 1.0F}));
  const bool filled = random.chance(0.8);
  if (!filled) gluNurbsProperty(nurbs, GLU_DISPLAY_MODE, GLU_OUTLINE_PATCH);

  std::array<float, 7> knots = {0, 0, 0, random.pick({0.4F, 0.5F}), 1, 1, 1};
  std::array<float, 4 * 4 * 4> points{}, colours{};
  Random heights(random.integer(0, 1));
  for (int i = 0; i < 16; ++i) {
    const int column = i / 4, row = i % 4;
    const std::array point = {0.37 * column - 0.55, 0.36 * row - 0.53, heights.real(-0.2, 0.2),
                              1.0};
    for (int k = 0; k < 4; ++k) {
      points[4 * i + k] = static_cast<float>(point[k]);
      colours[4 * i + k] = static_cast<float>(k == 3 ? 1 : heights.real(0, 1));
    }
  }
  const bool coloured = random.chance(0.5);
  if (random.chance(0.2)) {
    gluBeginCurve(nurbs);
    gluNurbsCurve(nurbs, 7, knots.data(), 20, points.data(), 3, GL_MAP1_VERTEX_4);
    if (coloured) gluNurbsCurve(nurbs, 7, knots.data(), 4, colours.data(), 3, GL_MAP1_COLOR_4);
    gluEndCurve(nurbs);
  } else {
    const auto map = [&](auto& values, GLenum type) {
      gluNurbsSurface(nurbs, 7, knots.data(), 7, knots.data(), 16, 4, values.data(), 3, 3, type);
    };
    gluBeginSurface(nurbs);
    map(points, GL_MAP2_VERTEX_3);
    map(colours, coloured ? GL_MAP2_COLOR_4 : GL_MAP2_TEXTURE_COORD_2);
    if (random.chance(0.5)) {
      std::array<float, 8> trim = {0.1F, 0.05F, 0.93F, 0.2F, random.pick({0.3F, 0.6F}),
                                   0.9F, 0.1F,  0.05F};
      gluBeginTrim(nurbs);
      gluPwlCurve(nurbs, 4, trim.data(), 2, GLU_MAP1_TRIM_2);
      gluEndTrim(nurbs);
    }
    gluEndSurface(nurbs);
  }
  gluDeleteNurbsRenderer(nurbs);
}

void cover(double left, double bottom, double right, double top, double z) {
  gluxBegin(GL_TRIANGLE_STRIP);
  for (const double y : {bottom, top}) {
    for (const double x : {left, right}) gluxVertex3d(x, y, z);
  }
  gluxEnd();
}

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// The bytes in each of the GL context's buffers, by name.
std::vector<GLint> buffer_sizes() {
  std::vector<GLint> sizes;
  for (GLuint name = 1; name < 1'000; ++name) {
    if (glIsBuffer(name) == GL_FALSE) continue;
    glBindBuffer(GL_COPY_READ_BUFFER, name);
    glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &sizes.emplace_back());
  }
  return sizes;
}

}  // namespace

TEST_CASE("Quadrics give the legacy picture on core and ES, cached or not") {
  const std::size_t limit = GENERATE(0, 100'000, 32 << 20);
  check_scenes(scaled(600), 0, [&](int index, bool legacy) {
    gluxCacheLimit(limit);
    Random state(16, index), shape(17, index % 3 == 0 ? index : index % 20);
    set_attributes(state, legacy);
    random_quadric(shape);
  });
}

TEST_CASE("Every immediate-mode primitive gives the legacy picture on core and ES") {
  check_scenes(scaled(600), 0, [](int index, bool legacy) {
    Random random(18, index);
    random_primitive(random, legacy);
  });
}

TEST_CASE("A shape so large that its later vertices are merged gives the legacy picture") {
  check_scenes(3, 0, [](int index, bool /*legacy*/) {
    const OwnedQuadric quadric(gluNewQuadric());
    index == 0 ? gluCylinder(quadric.get(), 0.6, 0.3, 0.7, 200, 700)
               : gluSphere(quadric.get(), 1, 4, 4);
  });
}

TEST_CASE("NURBS give the picture of GL's evaluators on core and ES") {
  check_scenes(scaled(400), 1, [](int index, bool legacy) {
    if (legacy) glEnable(GL_AUTO_NORMAL);
    // Outlines draw each inner border twice, and rounding would decide between the two depths.
    glDisable(GL_DEPTH_TEST);
    Random random(22, index);
    // Mesa's evaluators can spoil the current values, so each scene sets its own.
    set_attributes(random, legacy, 1);
    random_nurbs(random, legacy);
  });
}

TEST_CASE("A captured mesh draws as a display list does") {
  const std::size_t limit = GENERATE(0, 32 << 20);
  check_scenes(60, 0, [&](int index, bool legacy) {
    gluxCacheLimit(limit);
    Random random(19, index);
    const auto shape = [&] { random_quadric(random); };
    const auto reset = [&] {
      TWIN(Normal3f)(0, 1, 0);
      TWIN(TexCoord2f)(0, 0);
    };
    OwnedMesh mesh;
    reset();
    if (legacy) {
      glNewList(1, GL_COMPILE);
      shape();
      glEndList();
    } else {
      mesh = capture(shape);
    }
    for (const float red : {0.2F, 0.9F}) {
      glClear(GL_DEPTH_BUFFER_BIT);
      reset();
      TWIN(Color3f)(red, 0, 1);
      legacy ? glCallList(1) : gluxDrawMesh(mesh.get());
      // This one shows the attributes that were left current.
      TWIN(Begin)(GL_TRIANGLES);
      TWIN(Vertex2f)(red, 0.9F);
      TWIN(Vertex2f)(red - 0.3F, 0.9F);
      TWIN(Vertex2f)(red, 0.6F);
      TWIN(End)();
    }
  });
}

TEST_CASE("A mesh with late attributes and matrices acts as a list, with or without a context") {
  const harness::Context gl;
  const GLuint ported = use_program(Profile::core_3_3), fixed = use_program(Profile::compatibility);
  glUniform1i(glGetUniformLocation(fixed, "is_placed"), GL_TRUE);
  const OwnedContext context(gluxCreateContext());
  const auto choose = [&](bool has_context) {
    gluxMakeCurrent(has_context ? context.get() : nullptr);
    glUseProgram(has_context ? ported : fixed);
  };
  const auto outcome = [&](int state, const std::function<void()>& draw) {
    Random random(28, state);
    gluxLoadIdentity();
    set_attributes(random, false, 1);
    const Picture picture = picture_of(draw);
    return std::pair(picture, current_state());
  };
  for (int index = 0; index < scaled(48); ++index) {
    CAPTURE(index);
    // The list is the same calls made at once, as the specification has it.
    const auto expected = [&](int state) {
      choose(false);
      return outcome(state, [&] { random_list(Random(27, index), true); });
    };
    choose(index % 2 == 0);
    const auto before = current_state();
    OwnedMesh mesh = capture([&] { random_list(Random(27, index), false); });
    if (index % 3 == 0) mesh = capture([&] { gluxDrawMesh(mesh.get()); });
    REQUIRE(current_state() == before);
    // The third draw with the same values comes from the cache.
    for (const int state : {0, 1, 1, 1, 0}) {
      const auto wanted = expected(state);
      for (const bool has_context : {false, true}) {
        choose(has_context);
        REQUIRE((outcome(state, [&] { gluxDrawMesh(mesh.get()); }) == wanted));
      }
    }
  }
}

TEST_CASE("A batch keeps the legacy picture, with shapes and matrix calls among its primitives") {
  check_scenes(30, 0, [](int index, bool legacy) {
    Random random(29, index);
    glDisable(GL_DEPTH_TEST);  // so that the order shows
    const GLint program = integer(GL_CURRENT_PROGRAM);
    gluxBeginBatch();
    for (int left = index % 10 == 0 ? 400 : 8; left > 0; --left) {
      random_primitive(random, legacy);
      // Mesa draws a few of these differently if it gathers them itself.
      if (legacy) glFlush();
      set_attributes(random, legacy);
      if (left > 8 || random.chance(0.7)) continue;
      if (random.chance(0.5)) {
        random_quadric(random);
        continue;
      }
      Matrix<float> matrix{};
      gluxMatEulerf(matrix.data(), 50, 20, random.real(0, 90));
      TWIN(LoadIdentity)();
      glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, matrix.data());
    }
    gluxEndBatch();
  });
}

TEST_CASE("A batch waits for its end, and one out of turn is an error") {
  const harness::Context gl(Profile::core_3_3);
  const OwnedContext context = current_glux_context();
  use_program(Profile::core_3_3);
  gluxEndBatch();
  CHECK(gluxGetError() == GL_INVALID_OPERATION);
  gluxBeginBatch();
  gluxBeginBatch();
  CHECK(gluxGetError() == GL_INVALID_OPERATION);
  CHECK(is_blank(picture_of([] { cover(-1, -1, 1, 1, 0); })));
  CHECK_FALSE(is_blank(picture_of(gluxEndBatch)));
}

TEST_CASE("Drawing with no program is an error, unless a pipeline is bound") {
  const Profile profile = GENERATE(Profile::compatibility, Profile::core_3_3, Profile::es_3);
  if (!harness::Context::supports(profile)) return;
  const harness::Context gl(profile);
  const OwnedContext context = current_glux_context();
  const OwnedQuadric quadric(gluNewQuadric());
  const OwnedMesh mesh = capture([] { cover(0, 0, 1, 1, 0); });
  CHECK(gluxGetError() == GL_NO_ERROR);
  const auto errors_of_drawing = [&] {
    int errors = 0;
    for (int i = 0; i < 9; ++i) {
      if (i < 3) cover(0, 0, 1, 1, 0);
      if (i / 3 == 1) gluSphere(quadric.get(), 1, 4, 4);
      if (i / 3 == 2) gluxDrawMesh(mesh.get());
      errors += gluxGetError() == GL_INVALID_OPERATION;
      glGetError();  // ES may raise its own too.
    }
    return errors;
  };
  CHECK(errors_of_drawing() == 9);

  if (profile != Profile::core_3_3) return;
  const GLuint program = least_program();
  GLuint pipeline = 0;
  glGenProgramPipelines(1, &pipeline);
  glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, program);
  glBindProgramPipeline(pipeline);
  CHECK(errors_of_drawing() == 0);
}

TEST_CASE("The guide's picking finds GL_SELECT's hits, hidden ones and near misses too") {
  // Each object's edges lie between pixels, where the two ways agree.
  const auto hits_on = [](Profile profile) {
    const harness::Context gl(profile);
    const bool legacy = profile == Profile::compatibility;
    const OwnedContext context = legacy ? nullptr : current_glux_context();
    const GLuint program = legacy ? 0 : use_program(profile);
    std::vector<std::map<GLuint, long>> found(20);
    for (std::size_t click = 0; click < found.size(); ++click) {
      Random random(30, click);
      std::array<GLint, 4> viewport = {0, 0, 64, 64};
      gluxLoadIdentity();
      gluPickMatrix(32.5, 32.5, 5, 5, viewport.data());
      gluOrtho2D(0, 64, 0, 64);
      std::array<std::array<GLuint, 4>, 9> records{};
      std::vector<Hit> hits(MOST_NAMES);
      if (legacy) {
        glSelectBuffer(sizeof records / sizeof(GLuint), records[0].data());
        glRenderMode(GL_SELECT);
        glPushName(0);
      } else {
        Matrix<float> matrix{};
        gluxGetModelViewProjectionMatrix(matrix.data());
        glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, matrix.data());
        glUniform1i(glGetUniformLocation(program, "picking"), GL_TRUE);
        begin_picking(5);
      }
      for (GLuint name = 0; name < MOST_NAMES; name += 127) {
        const std::array corner = {random.pick({19, 21, 28, 34, 36}), random.pick({19, 21, 34})};
        const auto [x, y] = corner;
        legacy ? glLoadName(name) : load_name(name);
        cover(x, y, x + 10, y + 10, random.integer(-9, 9) / 10.0);
      }
      hits.resize(legacy ? glRenderMode(GL_RENDER) : end_picking(hits.data()));
      for (std::size_t i = 0; i < hits.size(); ++i) {
        if (legacy) hits[i] = {records[i][3], records[i][1] / 0x1p32};
        found[click][hits[i].name] = std::lround(hits[i].depth * 10'000);
      }
      REQUIRE((legacy || std::ranges::is_sorted(hits, {}, &Hit::depth)));
      REQUIRE(gluxGetError() == GL_NO_ERROR);
    }
    return found;
  };
  const auto expected = hits_on(Profile::compatibility);
  REQUIRE(expected[0].size() > 1);
  for (const Profile profile : {Profile::core_3_3, Profile::es_3}) {
    if (harness::Context::supports(profile)) CHECK((hits_on(profile) == expected));
  }
}

TEST_CASE("With no context, the twins and meshes draw in immediate mode") {
  const harness::Context gl;
  use_program(Profile::compatibility);
  for (int index = 0; index < 100; ++index) {
    const auto draw = [&](bool legacy) {
      Random random(20, index);
      random_primitive(random, legacy);
    };
    const OwnedMesh mesh = capture([&] { draw(false); });
    const Picture expected = picture_of([&] { draw(true); });
    REQUIRE(picture_of([&] { draw(false); }) == expected);
    REQUIRE(picture_of([&] { gluxDrawMesh(mesh.get()); }) == expected);
  }
}

TEST_CASE("Attribute locations can change under a cached shape") {
  const harness::Context gl(Profile::core_3_3);
  const OwnedContext context = current_glux_context();
  const OwnedQuadric quadric(gluNewQuadric());
  const auto sphere = [&] { gluSphere(quadric.get(), 0.9, 9, 9); };
  use_program(Profile::core_3_3);
  gluxColor3f(0.5, 0.25, 1);
  const Picture expected = picture_of(sphere);
  REQUIRE_FALSE(is_blank(expected));

  use_program(Profile::core_3_3, {7, 3, 1, 0});
  gluxAttribLocations(7, 3, 1, 0);
  CHECK(picture_of(sphere) == expected);

  gluxAttribLocations(7, 3, 7, 0);
  CHECK(gluxGetError() == GL_INVALID_VALUE);
  CHECK(picture_of(sphere) == expected);

  gluxAttribLocations(7, 3, -1, -1);
  CHECK(picture_of(sphere) != expected);
  glVertexAttrib3f(0, 0.5, 0.25, 1);
  CHECK(picture_of(sphere) == expected);
}

TEST_CASE("In a compatibility context, location 0 may take the current colour") {
  const harness::Context gl(Profile::compatibility);
  const OwnedContext context = current_glux_context();
  const OwnedQuadric quadric(gluNewQuadric());
  const auto sphere_in = [&](float red, const std::array<int, 4>& at) {
    use_program(Profile::core_3_3, at);
    gluxAttribLocations(at[0], at[1], at[2], at[3]);
    gluxColor3f(red, 0.25, 1);
    return picture_of([&] { gluSphere(quadric.get(), 0.9, 20, 20); });
  };
  // The shape is cached from its second draw.
  for (const float red : {0.0F, 0.5F, 1.0F}) {
    const Picture expected = sphere_in(red, {0, 1, 2, 3});
    REQUIRE_FALSE(is_blank(expected));
    CHECK(sphere_in(red, {3, 1, 2, 0}) == expected);
    CHECK(sphere_in(red + 0.5F, {3, 1, 2, 0}) != expected);
  }
}

TEST_CASE("gluxGetDoublev passes GL's state on in every profile") {
  const Profile profile = GENERATE(Profile::compatibility, Profile::core_3_3, Profile::es_3);
  if (!harness::Context::supports(profile)) return;
  const harness::Context gl(profile);
  const OwnedContext context = current_glux_context();
  glViewport(1, 2, 30, 40);
  glScissor(0, 0, 5, (1 << 24) + 1);
  glClearColor(0.25, 0, 0, 0);
  const auto query = [](GLenum name) {
    std::array<double, 5> values = {-1, -1, -1, -1, -1};
    gluxGetDoublev(name, values.data());
    return values;
  };
  CHECK(query(GL_VIEWPORT) == std::array<double, 5>{1, 2, 30, 40, -1});
  CHECK(query(GL_SCISSOR_BOX) == std::array<double, 5>{0, 0, 5, (1 << 24) + 1, -1});
  CHECK(query(GL_COLOR_CLEAR_VALUE) == std::array<double, 5>{0.25, 0, 0, 0, -1});
  CHECK(query(GL_LINE_WIDTH) == std::array<double, 5>{1, -1, -1, -1, -1});

  std::vector<GLint> formats(integer(GL_NUM_COMPRESSED_TEXTURE_FORMATS));
  std::vector<double> as_doubles(formats.size());
  glGetIntegerv(GL_COMPRESSED_TEXTURE_FORMATS, formats.data());
  gluxGetDoublev(GL_COMPRESSED_TEXTURE_FORMATS, as_doubles.data());
  CHECK(std::ranges::equal(formats, as_doubles));
  CHECK(gluxGetError() == GL_NO_ERROR);
}

TEST_CASE("Drawing leaves GL's bindings and attribute values as they were") {
  const harness::Context gl(Profile::core_3_3);
  OwnedContext context = current_glux_context();
  const GLuint program = use_program(Profile::core_3_3);
  GLuint array = 0;
  std::array<GLuint, 2> buffers{};
  glGenVertexArrays(1, &array);
  glGenBuffers(2, buffers.data());
  glBindVertexArray(array);
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  for (GLuint location = 0; location < 4; ++location) glVertexAttrib4f(location, 5, 6, 7, 8);

  for (int index = 0; index <= 40; ++index) {
    Random random(21, index % 20);
    index % 2 == 0 ? random_quadric(random) : random_primitive(random, false);
    if (index == 40) context.reset();
    REQUIRE(
        std::array<GLint, 4>{integer(GL_CURRENT_PROGRAM), integer(GL_VERTEX_ARRAY_BINDING),
                             integer(GL_ARRAY_BUFFER_BINDING),
                             integer(GL_ELEMENT_ARRAY_BUFFER_BINDING)} ==
        std::bit_cast<std::array<GLint, 4>>(std::array{program, array, buffers[0], buffers[1]}));
    for (GLuint location = 0; location < 4; ++location) {
      std::array<float, 5> state{};
      glGetVertexAttribfv(location, GL_CURRENT_VERTEX_ATTRIB, state.data());
      glGetVertexAttribfv(location, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &state[4]);
      REQUIRE(state == std::array<float, 5>{5, 6, 7, 8, 0});
    }
  }
  CHECK(glGetError() == GL_NO_ERROR);
  CHECK(buffer_sizes().size() == buffers.size());
}

TEST_CASE("The cache holds repeated shapes, within its limit") {
  const harness::Context gl(Profile::core_3_3);
  const OwnedContext context = current_glux_context();
  const OwnedQuadric quadric(gluNewQuadric());
  use_program(Profile::core_3_3);
  // Shapes that come only once share one pair of buffers.
  for (int i = 0; i < 50; ++i) gluSphere(quadric.get(), 9 + i, 2, 2);
  CHECK(buffer_sizes().size() == 2);
  for (int i = 0; i < 50; ++i) gluSphere(quadric.get(), 1 + i % 3, 8, 8);
  CHECK(buffer_sizes().size() == 2 + 2 * 3);

  constexpr int limit = 300'000;
  gluxCacheLimit(limit);
  for (int i = 0; i < 200; ++i) gluSphere(quadric.get(), 1 + (i >> 1), 20, 20);
  int total = 0;
  const auto sizes = buffer_sizes();
  for (const GLint size : std::span(sizes).subspan(2)) total += size;
  CHECK(total <= limit);
  CHECK(total > limit / 2);

  gluxCacheLimit(0);
  CHECK(buffer_sizes().size() == 2);

  gluxCacheLimit(limit);
  for (int i = 0; i < 10; ++i) {
    Random random(23);
    random_nurbs(random, false);
  }
  CHECK(buffer_sizes().size() == 2 + 2);
}

TEST_CASE("Drawing with no GL context is an error, and the context works afterwards") {
  OwnedContext context = current_glux_context();
  const OwnedQuadric quadric(gluNewQuadric());
  const auto sphere = [&] { gluSphere(quadric.get(), 0.9, 9, 9); };
  sphere();
  CHECK(gluxGetError() == GL_INVALID_OPERATION);

  const harness::Context gl(Profile::core_3_3);
  use_program(Profile::core_3_3);
  CHECK_FALSE(is_blank(picture_of(sphere)));
}
