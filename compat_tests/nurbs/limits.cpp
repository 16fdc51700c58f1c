// The limits, memory and its failure, and callbacks and threads that get in the way.
#include <new>
#include <thread>

#include "glux/shared.hpp"
#include "nurbs/object.hpp"
#include "support/allocation.hpp"

namespace glung::test {
namespace {

// Large enough to outgrow the buffers that small shapes fit in.
Steps busy_surface() {
  return as_surface(Steps{surface(GL_MAP2_VERTEX_3, clamped(4, 10), clamped(3, 8), wavy),
                          surface(GL_MAP2_TEXTURE_COORD_2, clamped(2, 2), clamped(2, 2), flat)} +
                    unit_square() + spline_trim(ring({0.5, 0.5}, 0.3, -6), 3) +
                    polygon_trim(ring({0.08, 0.08}, 0.05, -150)));
}

thread_local int memory_errors = 0;
thread_local long vertices = 0;

void GLAPIENTRY count_error(GLenum code) {
  memory_errors += code == GLU_OUT_OF_MEMORY ? 1 : 0;
}

void GLAPIENTRY count_vertex(float* /*vertex*/) {
  ++vertices;
}

// Takes the steps with callbacks that only count. False if there was no memory for the object.
bool count(const Steps& settings, const Steps& shape) {
  memory_errors = 0;
  vertices = 0;
  GLUnurbs* const nurbs = ours().gluNewNurbsRenderer();
  for (const Step& step : settings) Nurbs::take(step, ours(), nurbs);
  ours().gluNurbsCallback(nurbs, GLU_NURBS_ERROR, reinterpret_cast<_GLUfuncptr>(count_error));
  ours().gluNurbsCallback(nurbs, GLU_NURBS_VERTEX, reinterpret_cast<_GLUfuncptr>(count_vertex));
  for (const Step& step : shape) Nurbs::take(step, ours(), nurbs);
  ours().gluDeleteNurbsRenderer(nurbs);
  return nurbs != nullptr;
}

}  // namespace

TEST_CASE("A fine lattice needs little memory", "[hard]") {
  const Steps settings = by_steps(700);
  const Steps shape = as_surface(flat_patch());
  const AllocationWatch watch;
  count(settings, shape);
  CHECK(vertices == 700 * 701 * 2);
  CHECK(watch.peak_bytes() < 1 << 20);
}

TEST_CASE("Too many vertices are refused before any is made", "[hard]") {
  const Steps line = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 4), wavy)});
  const Steps trimmed = as_surface(flat_patch() + spline_trim(ring({0.5, 0.5}, 0.3, 6), 3));
  for (const Steps& settings : {by_steps(1e9F), by_steps(HUGE_VALF), by_length(1e-12F)}) {
    for (const Steps& shape : {as_surface(flat_patch()), trimmed}) {
      count(settings, shape);
      CHECK((memory_errors == 1 && vertices == 0));
    }
  }
  count(by_steps(1e9F), line);
  CHECK((memory_errors == 1 && vertices == 0));
  count(by_steps(33'000), as_surface(flat_patch()));
  CHECK((memory_errors == 1 && vertices == 0));

  Object object;
  object.take(by_steps(1e9F) + flat_patch() + by_steps(10));
  CHECK(object.seen() == error(GLU_OUT_OF_MEMORY));
  CHECK(object.still_works());
}

TEST_CASE("A surface that is magnified some hundred times is not refused") {
  struct Begun {};
  Object object;
  object.take(
      {property(GLU_SAMPLING_METHOD, GLU_PATH_LENGTH), property(GLU_SAMPLING_TOLERANCE, 1e-4F)});
  // It has 400 million vertices; that the first arrives is enough.
  ours().gluNurbsCallback(object.nurbs, GLU_NURBS_BEGIN,
                          reinterpret_cast<_GLUfuncptr>(+[](GLenum) { throw Begun{}; }));
  CHECK_THROWS_AS(object.take(as_surface(flat_patch())), Begun);
}

TEST_CASE("Trims that wind round thousands of times get an error", "[hard]") {
  Steps nested;
  Corners spiral;
  for (int i = 0; i < 1600; ++i) {
    const Corners turn = ring({0, 0.5}, 0.1 + i * 1e-4, 3);
    nested = std::move(nested) + polygon_trim(turn);
    spiral.insert(spiral.end(), turn.begin(), turn.end());
  }
  const auto errors = [](const Steps& trims) {
    return Outcome(by_steps(10) + as_surface(flat_patch() + trims)).errors;
  };
  CHECK(errors(nested) == Errors{GLU_NURBS_ERROR28});
  CHECK(errors(polygon_trim(spiral)) == Errors{GLU_OUT_OF_MEMORY});
}

TEST_CASE("NURBS past the limit of a mesh are refused before it is made", "[hard]") {
  const Steps shape = GENERATE(as_surface(flat_patch()),
                               as_surface(flat_patch() + polygon_trim(ring({0.5, 0.5}, 0.5, 7))),
                               as_curve({curve(GL_MAP1_VERTEX_3, clamped(2, 100), flat)}));
  const float steps = shape[0].entry == Entry::begin_curve ? 2e7F : 5500;
  const Steps settings = by_steps(steps) + Steps{property(GLU_NURBS_MODE, GLU_NURBS_RENDERER)};
  const SharedContext context;
  SHARED(gluxBeginMesh)();
  const AllocationWatch watch;
  count(settings, shape);
  CHECK(memory_errors == 1);
  CHECK(watch.peak_bytes() < 1 << 20);
  CHECK(SHARED(gluxEndMesh)() == nullptr);
}

TEST_CASE("Eight NURBS objects keep some memory between shapes, and the others none") {
  std::array<GLUnurbs*, 8> first{};
  for (GLUnurbs*& nurbs : first) nurbs = ours().gluNewNurbsRenderer();
  Object ninth;
  const Steps shape =
      as_surface(Steps{surface(GL_MAP2_VERTEX_3, clamped(2, 20), clamped(2, 20), flat)} +
                 polygon_trim(ring({0.5, 0.5}, 0.1, 500)));
  const Steps perforated = [] {
    Steps parts = flat_patch() + unit_square();
    for (const Vec2d centre : ring({0.5, 0.5}, 0.4, 800))
      parts = std::move(parts) + spline_trim(ring(centre, 0.001, -6), 3);
    return by_steps(10) + as_surface(parts);
  }();
  {
    const AllocationWatch watch;
    ninth.take(shape);
    CHECK((watch.peak_bytes() > 10'000 && watch.live_bytes() < 100));
  }
  const AllocationWatch watch;
  for (const Step& step : perforated) Nurbs::take(step, ours(), first[0]);
  CHECK((watch.peak_bytes() > 1 << 19 && watch.live_bytes() < 300'000));
  for (GLUnurbs* nurbs : first) ours().gluDeleteNurbsRenderer(nurbs);
  CHECK(watch.live_bytes() == 0);
}

TEST_CASE("A callback may begin the next shape on the same object") {
  static thread_local Object* in_use = nullptr;
  const auto begin_next = +[] {
    if (const Object* object = std::exchange(in_use, nullptr))
      object->take(Steps{{Entry::begin_surface}} + flat_patch());
  };
  const Steps first = as_surface({surface(GL_MAP2_VERTEX_3, clamped(4, 4), clamped(4, 4), wavy)});
  Object object;
  ours().gluNurbsCallback(object.nurbs, GLU_NURBS_END, begin_next);
  object.take(first + as_surface(flat_patch()));
  const std::string one_by_one = object.seen();
  in_use = &object;
  object.take(first + Steps{{Entry::end_surface}});
  CHECK(object.seen() == one_by_one);
}

TEST_CASE("Each failed allocation in NURBS is reported") {
  const Steps settings =
      by_length(0.1F) + Steps{property(GLU_U_STEP, 4), property(GLU_CULLING, 1),
                              property(GLU_NURBS_MODE, GENERATE(as<float>{}, GLU_NURBS_TESSELLATOR,
                                                                GLU_NURBS_RENDERER))};
  const Steps shapes = busy_surface() + Steps{curve(GL_MAP1_VERTEX_3, clamped(4, 60), wavy)};
  fail_each_allocation([&] { return !count(settings, shapes) || memory_errors > 0; });
}

TEST_CASE("An exception from a NURBS callback passes through") {
  const auto throw_from_vertex = +[](float*) { throw std::bad_alloc(); };
  const auto throw_from_error = +[](GLenum) { throw std::bad_alloc(); };
  Object object;
  ours().gluNurbsCallback(object.nurbs, GLU_NURBS_VERTEX,
                          reinterpret_cast<_GLUfuncptr>(throw_from_vertex));
  CHECK_THROWS_AS(object.take(busy_surface()), std::bad_alloc);
  CHECK(object.seen().find("error") == std::string::npos);
  ours().gluNurbsCallback(object.nurbs, GLU_NURBS_ERROR,
                          reinterpret_cast<_GLUfuncptr>(throw_from_error));
  CHECK_THROWS_AS(object.take({{Entry::end_trim}}), std::bad_alloc);
  object.take(by_steps(10));
  CHECK(object.still_works());
}

TEST_CASE("Separate NURBS objects work on separate threads", "[threads]") {
  const Steps steps = by_length(0.1F) + busy_surface();
  const Outcome expected(steps);
  std::array<harness::Trace, 4> traces;
  std::vector<std::thread> threads;
  threads.reserve(traces.size());
  for (harness::Trace& trace : traces) threads.emplace_back([&] { trace = Outcome(steps).trace; });
  for (std::thread& thread : threads) thread.join();
  for (const harness::Trace& trace : traces)
    CHECK(harness::compare(expected.trace, trace).is_same());
}

}  // namespace glung::test
