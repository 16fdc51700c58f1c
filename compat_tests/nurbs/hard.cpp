// Inputs on which Mesa goes wrong, the limits, and failure.
#include <new>
#include <numbers>
#include <thread>

#include "glux/shared.hpp"
#include "nurbs/outcome.hpp"
#include "support/allocation.hpp"

namespace glung::test {
namespace {

Steps busy_surface() {
  return as_surface(Steps{surface(GL_MAP2_VERTEX_3, clamped(4, 6), clamped(3, 4), wavy),
                          surface(GL_MAP2_TEXTURE_COORD_2, clamped(2, 2), clamped(2, 2), flat)} +
                    unit_square() + spline_trim(ring({0.5, 0.5}, 0.3, -6), 3));
}

// An object that is set up for steps of a tenth, for calls that a script cannot hold.
class Object {
 public:
  Object() : spy_(trace_) { take(by_steps(10)); }
  ~Object() { ours().gluDeleteNurbsRenderer(nurbs); }

  void take(const Steps& steps) const {
    for (const Step& step : steps) Nurbs::take(step, ours(), nurbs);
  }

  // The events since the last look.
  std::string seen() {
    std::string text;
    for (const harness::Event& event : std::exchange(trace_, {})) text += to_text(event);
    return text;
  }

  bool still_works() {
    take(as_surface(flat_patch()));
    const std::string text = seen();
    return text.find("vertex") != std::string::npos && text.find("error") == std::string::npos;
  }

  GLUnurbs* const nurbs = ours().gluNewNurbsRenderer();

 private:
  harness::Trace trace_;
  harness::Spy spy_;
};

std::string error(GLenum code) {
  return "error(" + std::to_string(code) + ")";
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

TEST_CASE("A rational curve's vertices are divided", "[hard]") {
  const auto arc = [](Vec2d at) {
    const double w = at.x == 0.5 ? std::numbers::sqrt2 / 2 : 1;
    return Coordinates{at.x < 1 ? w : 0, at.x > 0 ? w : 0, 0, w};
  };
  const Outcome outcome(by_steps(10) + as_curve({curve(GL_MAP1_VERTEX_4, clamped(3, 3), arc)}));
  REQUIRE(outcome.drawing.samples.size() > 10);
  for (const Sample& sample : outcome.drawing.samples) {
    const auto [x, y, z, w] = sample.values[position];
    CHECK(std::hypot(x, y) == Approx(1).margin(1e-6));
    CHECK(w == 1);
  }
}

TEST_CASE("The sampling method last set is used", "[hard]") {
  const Outcome outcome(by_steps(10) +
                        Steps{property(GLU_SAMPLING_METHOD, GLU_OBJECT_PATH_LENGTH),
                              property(GLU_SAMPLING_TOLERANCE, 0.02F)} +
                        as_surface(flat_patch()));
  double longest = 0;
  for (const auto& [from, to] : outcome.drawing.border()) {
    const Vec2d edge = *outcome.drawing.samples[to].at - *outcome.drawing.samples[from].at;
    longest = std::max(longest, std::hypot(edge.x, edge.y));
  }
  CHECK((longest > 0.019 && longest <= 0.02));
}

TEST_CASE("Arguments that crash Mesa get an error", "[hard]") {
  const harness::Library& glu = ours();
  Object object;
  Step patch = flat_patch().front();
  float* const knots = patch.u.knots.data();
  float* const points = patch.points.data();

  glu.gluNurbsCurve(object.nurbs, -1, knots, 3, points, 4, GL_MAP1_VERTEX_3);
  CHECK(object.seen() == error(GLU_NURBS_ERROR2));
  glu.gluNurbsCurve(object.nurbs, 8, nullptr, 3, points, 4, GL_MAP1_VERTEX_3);
  CHECK(object.seen() == error(GLU_NURBS_ERROR2));
  glu.gluNurbsSurface(object.nurbs, 8, knots, 8, knots, 12, 3, nullptr, 4, 4, GL_MAP2_VERTEX_3);
  CHECK(object.seen() == error(GLU_NURBS_ERROR36));
  glu.gluPwlCurve(object.nurbs, 4, nullptr, 2, GLU_MAP1_TRIM_2);
  CHECK(object.seen() == error(GLU_NURBS_ERROR36));
  glu.gluLoadSamplingMatrices(object.nurbs, points, nullptr, nullptr);
  CHECK(object.seen() == error(GLU_INVALID_VALUE));
  knots[5] = std::nanf("");
  object.take({patch});
  CHECK(object.seen() == error(GLU_NURBS_ERROR4));
  object.take(as_surface(flat_patch() + polygon_trim({{0, 0}, {1, 0}, {std::nan(""), 1}})));
  CHECK(object.seen() == error(GLU_NURBS_ERROR31));
  CHECK(object.still_works());
}

TEST_CASE("A polyline of no points adds nothing", "[hard]") {
  Steps trim = unit_square();
  trim.insert(trim.begin() + 1, polyline({}));
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + trim));
  CHECK(outcome.errors.empty());
  CHECK(outcome.drawing.area() == Approx(1));
}

TEST_CASE("A null NURBS object is ignored", "[hard]") {
  harness::Trace trace;
  const harness::Spy spy(trace);
  for (int entry = 0; entry <= static_cast<int>(Entry::end_trim); ++entry)
    Nurbs::take({static_cast<Entry>(entry), GLU_CULLING}, ours(), nullptr);
  ours().gluDeleteNurbsRenderer(nullptr);
  REQUIRE(trace.size() == 1);
  CHECK(to_text(trace.front()) == "property(-1)");
}

TEST_CASE("A polyline loop that lacks its closing edge is closed", "[hard]") {
  const Steps trim{{Entry::begin_trim},
                   polyline({{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.9}, {0.1, 0.9}}),
                   {Entry::end_trim}};
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + trim));
  CHECK(outcome.errors.empty());
  CHECK(outcome.drawing.area() == Approx(0.64));
}

TEST_CASE("A trim may have corners at any distance") {
  const double far = GENERATE(1e6, 1e20, 3e38);
  const auto area_of = [](const Steps& trims) {
    const Outcome outcome(by_steps(10) + as_surface(flat_patch() + trims));
    CHECK(outcome.errors.empty());
    return outcome.drawing.area();
  };
  CHECK(area_of(polygon_trim({{0.5, 0.25}, {0.5, 0.75}, {-far, 0.5}})) == Approx(0.25));
  CHECK(area_of(polygon_trim({{-far, -far}, {far, -far}, {far, far}, {-far, far}}) +
                polygon_trim({{0.25, 0.25}, {0.25, 0.75}, {0.75, 0.25}})) == Approx(0.875));
  CHECK(area_of(polygon_trim({{far, far}, {far / 2, far}, {far, far / 2}})) == 0);
}

TEST_CASE("Overlapping holes are reported", "[hard]") {
  const Outcome outcome(by_steps(10) + as_surface(flat_patch() + unit_square() +
                                                  polygon_trim(ring({0.4, 0.5}, 0.2, -12)) +
                                                  polygon_trim(ring({0.6, 0.55}, 0.2, -12))));
  CHECK(outcome.errors == Errors{GLU_NURBS_ERROR29});
  CHECK(outcome.drawing.samples.empty());
}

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
  for (const Steps& settings :
       {by_steps(1e9F), by_steps(HUGE_VALF), by_length(1e-12F), by_length(0), by_length(-1)}) {
    for (const Steps& shape : {line, as_surface(flat_patch()), trimmed}) {
      count(settings, shape);
      CHECK((memory_errors == 1 && vertices == 0));
    }
  }
  count(by_steps(33'000), as_surface(flat_patch()));
  CHECK((memory_errors == 1 && vertices == 0));

  Object object;
  object.take(by_steps(1e9F) + flat_patch() + by_steps(10));
  CHECK(object.seen() == error(GLU_OUT_OF_MEMORY));
  CHECK(object.still_works());
}

TEST_CASE("A surface that a picking pass magnifies is not refused") {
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

TEST_CASE("A large shape's memory is given back once it is drawn") {
  Object object;
  const Steps shape =
      as_surface(Steps{surface(GL_MAP2_VERTEX_3, clamped(2, 20), clamped(2, 20), flat)} +
                 polygon_trim(ring({0.5, 0.5}, 0.1, 500)));
  const AllocationWatch watch;
  object.take(shape);
  CHECK(watch.peak_bytes() > 10'000);
  CHECK(watch.live_bytes() < 100);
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
  const Steps shapes = busy_surface() + Steps{curve(GL_MAP1_VERTEX_3, clamped(4, 6), wavy)};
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
