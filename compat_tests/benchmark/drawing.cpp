// Drawing and capturing through the porting API, against Mesa's GLU and GL's immediate mode.
#include <array>
#include <thread>

#include "benchmark/race.hpp"
#include "glux/shared.hpp"

namespace glung::bench {
namespace {

using benchmark::State;
using harness::Library;

std::string grid_of(int size) {
  return std::to_string(size) + "x" + std::to_string(size);
}

GLuint make_program(const char* vertex, const char* fragment) {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, text] :
       {std::pair(GL_VERTEX_SHADER, vertex), std::pair(GL_FRAGMENT_SHADER, fragment)}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  return program;
}

// Nothing is rasterised, so that the time is the library's and that of the driver's front end.
Body unrasterised(const Body& body) {
  return [body](State& state) {
    // The least that a ported program binds. The rivals draw with it too.
    static const GLuint program =
        make_program("void main() { gl_Position = vec4(gl_Vertex.xyz, 4); }",
                     "void main() { gl_FragColor = vec4(1); }");
    glUseProgram(program);
    glEnable(GL_RASTERIZER_DISCARD);
    body(state);
    glFinish();
    glDisable(GL_RASTERIZER_DISCARD);
    glUseProgram(0);
  };
}

// Runs the rival with no context of ours, and our body with one.
void race_drawing(const std::string& name, double goal, const Body& rival, const Body& ours) {
  race("porting drawing/" + name, goal, unrasterised(rival), unrasterised([ours](State& state) {
         const test::SharedContext context;
         ours(state);
       }));
}

// Gives loop(state, glu, quadric) a quadric of the library's.
template <class Loop>
Body with_quadric(const Library& glu, Loop loop) {
  return [&glu, loop](State& state) {
    GLUquadric* const quadric = glu.gluNewQuadric();
    loop(state, glu, quadric);
    glu.gluDeleteQuadric(quadric);
  };
}

void race_sphere(const std::string& name, int size, double growth) {
  const auto loop = [=](State& state, const Library& glu, GLUquadric* quadric) {
    double radius = 1;
    for ([[maybe_unused]] auto _ : state) glu.gluSphere(quadric, radius += growth, size, size);
  };
  race_drawing(name + ", " + grid_of(size), 1, with_quadric(test::mesa(), loop),
               with_quadric(test::ours(), loop));
}

// The loop runs on a thread that has no GL context, where GL's calls return at once.
void race_sphere_outside_driver(int size) {
  const auto loop = [=](State& state, const Library& glu, GLUquadric* quadric) {
    const test::SharedContext shared;
    for (int draw = 0; draw < 2; ++draw) glu.gluSphere(quadric, 1, size, size);
    std::thread([&] {
      SHARED(gluxMakeCurrent)(shared.context);
      for ([[maybe_unused]] auto _ : state) glu.gluSphere(quadric, 1, size, size);
    }).join();
  };
  race("porting drawing/repeated sphere outside the driver, " + grid_of(size), 10,
       unrasterised(with_quadric(test::mesa(), loop)),
       unrasterised(with_quadric(test::ours(), loop)));
}

// A mesh is raced against a display list, which it replaces.
void race_mesh(int size) {
  const auto compile = [=](const Library& glu, GLUquadric* quadric) {
    glNewList(1, GL_COMPILE);
    glu.gluSphere(quadric, 1, size, size);
    glEndList();
  };
  const auto capture = [=, begin = SHARED(gluxBeginMesh), end = SHARED(gluxEndMesh)](
                           const Library& glu, GLUquadric* quadric) {
    begin();
    glu.gluSphere(quadric, 1, size, size);
    return end();
  };
  const auto draw_mesh = SHARED(gluxDrawMesh);
  const auto delete_mesh = SHARED(gluxDeleteMesh);
  race_drawing("capturing a mesh, " + grid_of(size), 1,
               with_quadric(test::mesa(),
                            [=](State& state, auto&... with) {
                              for ([[maybe_unused]] auto _ : state) compile(with...);
                            }),
               with_quadric(test::ours(), [=](State& state, auto&... with) {
                 for ([[maybe_unused]] auto _ : state) delete_mesh(capture(with...));
               }));
  race_drawing("gluxDrawMesh, " + grid_of(size), 1,
               with_quadric(test::mesa(),
                            [=](State& state, auto&... with) {
                              compile(with...);
                              for ([[maybe_unused]] auto _ : state) glCallList(1);
                            }),
               with_quadric(test::ours(), [=](State& state, auto&... with) {
                 GLUXmesh* const mesh = capture(with...);
                 for ([[maybe_unused]] auto _ : state) draw_mesh(mesh);
                 delete_mesh(mesh);
               }));
}

constexpr auto find_in_gl = [](const char* /*name*/, auto* call) { return call; };
constexpr auto find_twin = [](const char* twin_name, auto* call) {
  return reinterpret_cast<decltype(call)>(test::shared_address(twin_name));
};

// Makes draw(find), where find("Vertex3f", glVertex3f) gives GL's call or its twin.
template <class Make>
void race_immediate(const std::string& name, Make make) {
  race_drawing(name, 1, looped(make(find_in_gl)), looped(make(find_twin)));
}

#define FIND(name) find("glux" #name, gl##name)

void race_strip(int vertices) {
  race_immediate("gluxBegin to gluxEnd, " + std::to_string(vertices) + " vertices", [=](auto find) {
    return [=, begin = FIND(Begin), normal = FIND(Normal3f), vertex = FIND(Vertex3f),
            end = FIND(End)] {
      begin(GL_TRIANGLE_STRIP);
      for (int i = 0; i < vertices; ++i) {
        const float x = static_cast<float>(i) / static_cast<float>(vertices);
        normal(x, 0, 1);
        vertex(x, static_cast<float>(i % 2), 0);
      }
      end();
    };
  });
}

// A frame of 5,000 short strips, with rasterising on. The rival is the driver's fixed pipeline.
void race_strips() {
  const auto frame = [](auto find) {
    return [begin = FIND(Begin), colour = FIND(Color3f), vertex = FIND(Vertex3f), end = FIND(End)] {
      for (int strip = 0; strip < 5'000; ++strip) {
        begin(GL_TRIANGLE_STRIP);
        for (int corner = 0; corner < 4; ++corner) {
          const int column = strip % 100 + corner / 2, row = strip / 100 + corner % 2;
          const float x = static_cast<float>(column) / 100, y = static_cast<float>(row) / 50;
          colour(x, y, 1);
          vertex(2 * x - 1, 2 * y - 1, 0);
        }
        end();
      }
    };
  };
  const auto ours = [=](bool is_batched) -> Body {
    return [=, draw = frame(find_twin)](State& state) {
      static const GLuint program = make_program(
          "attribute vec4 colour; void main() { gl_Position = gl_Vertex; gl_FrontColor = colour; }",
          "void main() { gl_FragColor = gl_Color; }");
      const test::SharedContext context;
      SHARED(gluxAttribLocations)(0, -1, -1, glGetAttribLocation(program, "colour"));
      glUseProgram(program);
      for ([[maybe_unused]] auto _ : state) {
        if (is_batched) SHARED(gluxBeginBatch)();
        draw();
        if (is_batched) SHARED(gluxEndBatch)();
        glFinish();
      }
      glUseProgram(0);
    };
  };
  const Body rival = looped([draw = frame(find_in_gl)] { draw(), glFinish(); });
  race("porting drawing/5,000 short strips in a batch, rasterised", 0.83, rival, ours(true));
  race("porting drawing/5,000 short strips with no batch, rasterised", no_goal, rival, ours(false));
}

// Legacy GL gathers small primitives into one draw. Outside a batch a layer above it cannot, since
// it does not see the state change. The least that it can do is an upload and a draw for each.
void race_bare_draw() {
  const auto bare = [](State& state) {
    const std::array<float, 8> corners = {0, 0, 0.25, 1, 0.5, 0, 0.75, 1};
    GLuint array = 0, buffer = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    for ([[maybe_unused]] auto _ : state) {
      glBindVertexArray(array);
      glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STREAM_DRAW);
      glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
      glBindVertexArray(0);
    }
    glDeleteVertexArrays(1, &array);
    glDeleteBuffers(1, &buffer);
  };
  time_alone("porting drawing/a bare upload and draw of 4 vertices, with no GLU",
             unrasterised(bare));
}

// Calls each with as many halves as it takes, or with an array of them.
template <class... Parameters>
void call_with_halves(void (*call)(Parameters...)) {
  const auto halves = []<class Parameter>() -> Parameter {
    using Value = std::remove_cv_t<std::remove_pointer_t<Parameter>>;
    constexpr auto half = static_cast<Value>(std::is_integral_v<Value> ? 128 : 0.5);
    static constexpr std::array<Value, 4> values = {half, half, half, half};
    if constexpr (std::is_pointer_v<Parameter>) {
      return values.data();
    } else {
      return half;
    }
  };
  call(halves.template operator()<Parameters>()...);
}

void race_every_form() {
  race_immediate("each of the 28 attribute and vertex calls, 100 times", [](auto find) {
    const auto points = [begin = FIND(Begin), end = FIND(End)](auto... calls) {
      return [=] {
        begin(GL_POINTS);
        for (int i = 0; i < 100; ++i) (call_with_halves(calls), ...);
        end();
      };
    };
    return points(FIND(Normal3f), FIND(Normal3d), FIND(Normal3fv), FIND(Normal3dv),
                  FIND(TexCoord2f), FIND(TexCoord2d), FIND(TexCoord2fv), FIND(TexCoord2dv),
                  FIND(Color3f), FIND(Color3d), FIND(Color3ub), FIND(Color3fv), FIND(Color3dv),
                  FIND(Color3ubv), FIND(Color4f), FIND(Color4d), FIND(Color4ub), FIND(Color4fv),
                  FIND(Color4dv), FIND(Color4ubv), FIND(Vertex2f), FIND(Vertex2d), FIND(Vertex2fv),
                  FIND(Vertex2dv), FIND(Vertex3f), FIND(Vertex3d), FIND(Vertex3fv),
                  FIND(Vertex3dv));
  });
}

const Area drawing([] {
  constexpr std::array sizes = {8, 20, 64};
  for (const int size : sizes) race_sphere_outside_driver(size);
  for (const int size : sizes) race_sphere("repeated sphere", size, 0);
  for (const int size : sizes) race_sphere("sphere of a new radius", size, 1e-7);
  for (const int size : {8, 64}) race_mesh(size);
  for (const int vertices : {4, 100, 10'000}) race_strip(vertices);
  race_strips();
  race_bare_draw();
  race_every_form();
});

}  // namespace
}  // namespace glung::bench
