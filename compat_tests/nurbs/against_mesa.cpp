// NURBS beside Mesa's, and what they do to GL.
#include "support/differential.hpp"

#include <numbers>

#include "nurbs/outcome.hpp"

namespace glung::test {
namespace {

using harness::Event;
using harness::Trace;
using harness::Verdict;

Verdict judged(const Steps& steps, bool rendered = false) {
  const Nurbs::Job job{steps, {}, rendered};
  return Nurbs::judge(job, Nurbs::perform(job, mesa()), Nurbs::perform(job, ours()));
}

Steps drawing_by_length(float length) {
  return {callback(GLU_NURBS_ERROR), property(GLU_AUTO_LOAD_MATRIX, GL_FALSE),
          property(GLU_SAMPLING_TOLERANCE, length)};
}

Steps hills() {
  return {surface(GL_MAP2_VERTEX_3, clamped(4, 6), clamped(3, 5), wavy)};
}

Steps hole() {
  return spline_trim(ring({0.45, 0.5}, 0.3, -7), 4);
}

// Sets up a view of `side` by `side` round a point, as gluPickMatrix does, and returns the hit
// record of what draw() draws: the count of names, the least and greatest depth. Empty for a miss.
template <class Draw>
std::vector<GLuint> picked(Vec2d point, double side, Draw draw) {
  std::vector<GLuint> record(3);
  glSelectBuffer(3, record.data());
  glRenderMode(GL_SELECT);
  glLoadIdentity();
  glOrtho(point.x - side / 2, point.x + side / 2, point.y - side / 2, point.y + side / 2, -1, 1);
  draw();
  if (glRenderMode(GL_RENDER) == 0) record.clear();
  return record;
}

}  // namespace

TEST_CASE("Seeded NURBS scenes are Mesa's, and on their splines") {
  const Tally tally = check_against_mesa<Nurbs>(700);
  CHECK(tally.same > 2 * scaled(700) / 3);

  const harness::Context context;
  int checked = 0;
  for (int index = 0; index < scaled(200); ++index) {
    harness::Random random(2, index);
    const Nurbs::Job job = Nurbs::generate(random);
    const Drawing drawing = observe(job, Nurbs::perform(job, ours())).drawings.back();
    INFO("case " << index);
    REQUIRE(Nurbs::is_well_formed(job));
    // Only a last shape that is complete is known to be the one that was drawn.
    if (job.steps.back().entry != Entry::end_surface || drawing.triangles.size() <= 100) continue;
    CHECK(check_against_splines(shapes_of(job).back(), drawing).value_or("").empty());
    ++checked;
  }
  CHECK(checked > scaled(200) / 4);
}

TEST_CASE("A trim keeps to the tolerance where a knot line cuts it") {
  const harness::Context context;
  for (const auto& [seed, index] : {std::array{5, 1131}, {6, 1933}}) {
    INFO("case " << index);
    harness::Random random(seed, index);
    const Nurbs::Job job = Nurbs::generate(random);
    CHECK(Nurbs::judge(job, Nurbs::perform(job, mesa()), Nurbs::perform(job, ours())).kind ==
          harness::Verdict::Kind::corrected);
  }
}

TEST_CASE("Seeded scenes near a limit of the library or the judge are not differences") {
  struct Scene {
    int seed, index;
    const char* trait;
  };
  const harness::Context context;
  for (const auto& [seed, index, trait] : std::initializer_list<Scene>{
           {2, 4099, "a long edge excuses no greater error than its own"},
           {2, 3946, "an edge is furthest off away from its middle"},
           {2, 4769, "a side's error points along it on the screen"},
           {12, 3230, "perspective stretches a side"},
           {3, 359, "a bilinear patch has weights"},
           {210, 2764, "a ruled patch has weights"},
           {12, 2764, "a junction skews the triangles of an untrimmed patch"},
           {5, 349, "a trim leaves the domain"},
           {10, 3204, "a trim crosses a knot line and leaves the domain"},
           {11, 2501, "little of a segment is within the domain"},
           {4, 3160, "knot lines cut a straight trim short enough"},
           {3, 3259, "two segments just do for a curve"},
           {7, 1243, "a polyline's error points along it on the screen"},
           {8, 1531, "the surface is nearest to a triangle at a polyline"},
           {7, 3385, "a triangle lies beside a crease"},
           {6, 2039, "a point lies between a trim and its chord"},
           {4, 2983, "a polyline's corner is just outside the domain"},
           {5, 3390, "Mesa draws only flat triangles"},
           {107, 1141, "a side has far fewer parts than the lattice"},
           {103, 3831, "a crease is drawn twice"},
           {21, 819, "a crease is called back twice"}}) {
    harness::Random random(seed, index);
    const Nurbs::Job job = Nurbs::generate(random);
    if (!mesa_survives<Nurbs>(job)) continue;
    const Verdict verdict =
        Nurbs::judge(job, Nurbs::perform(job, mesa()), Nurbs::perform(job, ours()));
    INFO(trait << ": " << verdict.detail);
    CHECK(verdict.kind != Verdict::Kind::differs);
  }
}

TEST_CASE("The NURBS judge sees one bit, a lost primitive and a lost error") {
  const harness::Context context;
  const bool calls_back = GENERATE(true, false);
  const Steps shape = GENERATE(as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 6), wavy)}),
                               as_surface(hills()), as_surface(hills() + unit_square() + hole()));
  const Nurbs::Job job{
      (calls_back ? by_length(0.1F) : drawing_by_length(0.1F)) + shape + Steps{{Entry::end_trim}},
      {}};
  const Trace reference = Nurbs::perform(job, mesa());
  const Trace candidate = Nurbs::perform(job, ours());
  REQUIRE(Nurbs::judge(job, reference, candidate).kind != Verdict::Kind::differs);

  const auto differs_after = [&](auto damage) {
    Trace damaged = candidate;
    damage(damaged);
    return Nurbs::judge(job, reference, damaged).kind == Verdict::Kind::differs;
  };
  const auto first = [](Trace& trace, std::initializer_list<std::string_view> names) {
    return std::ranges::find_if(
        trace, [&](const Event& event) { return std::ranges::count(names, event.name) > 0; });
  };
  CHECK(differs_after([&](Trace& trace) {
    for (Event& event : trace) {
      if (event.name != "vertex" && event.name != "glMap1f" && event.name != "glMap2f") continue;
      float& value = std::get<float>(event.values[event.name == "vertex" ? 0 : 7]);
      value = std::nextafter(value, 9.0F);
    }
  }));
  CHECK(differs_after([&](Trace& trace) {
    const auto begin = first(trace, {"glEvalMesh1", "glEvalMesh2"});
    if (!calls_back) return static_cast<void>(trace.erase(begin));
    const auto strip = std::ranges::find_if(trace, [](const Event& event) {
      return event.name == "begin" && std::get<std::int64_t>(event.values[0]) != GL_TRIANGLE_FAN;
    });
    strip->values[0] = std::int64_t{GL_POINTS};
  }));
  CHECK(differs_after([&](Trace& trace) { trace.erase(first(trace, {"error"})); }));
}

TEST_CASE("Counts that rounding decides are Mesa's") {
  const harness::Context context;
  const auto regular = [](Vec2d at) {
    return Coordinates{at.x * 0.9, at.y * 0.6, at.x == 1 ? 0.5 : 0};
  };
  const Steps shape =
      as_surface({surface(GL_MAP2_VERTEX_3, clamped(3, 5), clamped(4, 4), regular)});
  for (const float tolerance : {0.05F, 0.1F, 0.15F, 0.2F, 0.3F, 0.6F}) {
    CHECK(judged(by_length(tolerance) + shape).detail.empty());
    CHECK(judged(by_steps(1 / tolerance) + shape).detail.empty());
  }
}

TEST_CASE("A ring that is thinner than a cell has Mesa's density") {
  const harness::Context context;
  const Steps trims = polygon_trim(ring({0.5, 0.5}, 0.47, 8)) +
                      polygon_trim(ring({0.5, 0.5}, GENERATE(0.42, 0.43, 0.45), -8));
  CHECK(judged(by_steps(20) + as_surface(hills() + trims)).detail.empty());
}

TEST_CASE("A surface that passes the eye has Mesa's samples, and no cracks") {
  const harness::Context context;
  Step view{Entry::load_matrices};
  view.view = cases::Nurbs::View{};
  view.view->projection = {1, 0, 0, 0.1F, 0, 1, 0, 1, 0, 0, 0.1F, 0, -0.5F, -0.5F, 0, -0.5F};
  const bool culling = GENERATE(false, true);
  const Steps steps = by_length(60) +
                      Steps{view, property(GLU_U_STEP, 7), property(GLU_V_STEP, 5),
                            property(GLU_CULLING, culling ? 1 : 0)} +
                      as_surface(hills());
  CHECK(judged(steps).detail.empty());
  const Outcome outcome(steps);
  outcome.check_on_splines();
  if (!culling) CHECK(outcome.border_length() == Approx(4));
}

TEST_CASE("Curves keep Mesa's samples where those meet the tolerance") {
  const harness::Context context;
  const Steps arch = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 4), wavy)});
  const auto segments = [&](float method, float sampling_tolerance, float parametric_tolerance) {
    const Steps steps = drawing_by_length(sampling_tolerance) +
                        Steps{property(GLU_SAMPLING_METHOD, method),
                              property(GLU_PARAMETRIC_TOLERANCE, parametric_tolerance)} +
                        arch;
    CHECK(judged(steps).is_same());
    return Outcome(steps).drawing.segments.size();
  };
  CHECK(segments(GLU_PARAMETRIC_ERROR, 0.001F, 0.01F) == segments(GLU_PARAMETRIC_ERROR, 0.001F, 9));
  CHECK(segments(GLU_OBJECT_PATH_LENGTH, 0.02F, 1) == 101);
  CHECK(segments(GLU_OBJECT_PARAMETRIC_ERROR, 1, 0.001F) == 101);
}

TEST_CASE("Renderer mode fills whatever the polygon mode, and puts it back") {
  const harness::Context context;
  const Nurbs::Job job{
      drawing_by_length(0.1F) + as_surface(hills() + unit_square() + hole()), {}, true};
  const Trace filled = Nurbs::perform(job, ours());
  glPolygonMode(GL_FRONT, GL_LINE);
  glPolygonMode(GL_BACK, GL_POINT);
  const Trace trace = Nurbs::perform(job, ours());
  const auto picture = [](const Trace& events) {
    return std::ranges::find(events, "picture", &Event::name);
  };
  CHECK(identical(*picture(filled), *picture(trace)));
  CHECK(Nurbs::judge(job, Nurbs::perform(job, mesa()), trace).is_same());
}

TEST_CASE("A trim's outline runs as Mesa's, and in the same strips") {
  const harness::Context context;
  const Steps steps =
      drawing_by_length(9) + Steps{property(GLU_DISPLAY_MODE, GLU_OUTLINE_PATCH)} +
      as_surface(flat_patch() + polygon_trim(ring({0.5, 0.5}, 0.45, 11)) +
                 polygon_trim({{0.4, 0.4}, {0.4, 0.6}, {0.5, 0.6}, {0.6, 0.5}, {0.55, 0.42}}));
  const auto strips = [&](const harness::Library& glu) {
    std::set<std::string> texts;
    std::string text;
    for (const Event& event : Outcome(steps, glu).trace) {
      if (event.name == "glEvalCoord2f") text += to_text(event);
      if (event.name == "glEnd") texts.insert(std::exchange(text, {}));
    }
    texts.erase("");
    return texts;
  };
  CHECK(strips(ours()).size() > 8);
  CHECK(strips(ours()) == strips(mesa()));
}

TEST_CASE("A NURBS display list draws what Mesa's does") {
  const harness::Context context;
  const float display = GENERATE(as<float>{}, GLU_FILL, GLU_OUTLINE_POLYGON, GLU_OUTLINE_PATCH);
  const auto replayed = [&](const harness::Library& glu) {
    glClear(GL_COLOR_BUFFER_BIT);
    const harness::Picture blank = harness::read_picture();
    glNewList(1, GL_COMPILE);
    const Outcome compiled(
        Steps{property(GLU_SAMPLING_TOLERANCE, 9), property(GLU_DISPLAY_MODE, display)} +
            as_surface(hills()),
        glu);
    glEndList();
    CHECK(harness::read_picture() == blank);
    glCallList(1);
    CHECK_FALSE(harness::read_picture() == blank);
    return harness::read_picture();
  };
  for (const GLenum part : {GL_LIGHTING, GL_LIGHT0, GL_AUTO_NORMAL}) glEnable(part);
  CHECK(share_that_differs(replayed(mesa()), replayed(ours())) < 0.02);
}

TEST_CASE("Picking has Mesa's hits, and leaves out what cannot be hit") {
  const harness::Context context;
  const Steps shape = GENERATE(as_surface(hills()), as_surface(hills() + unit_square() + hole()),
                               as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 9), flat)}));
  const auto hits = [&](const harness::Library& glu, Vec2d point, double side) {
    return picked(point, side, [&] { const Outcome outcome(shape, glu); });
  };
  for (const Vec2d point : {Vec2d{0.9, 0}, {0.45, 0.5}, {0.34, 0.9}, {1.2, 0}}) {
    const auto expected = hits(mesa(), point, 0.05);
    const auto found = hits(ours(), point, 0.05);
    REQUIRE(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i)
      CHECK(found[i] == Approx(expected[i]).epsilon(1e-5));
  }

  std::size_t samples = 0;
  const auto count_samples = [&] { samples = Outcome(shape).drawing.samples.size(); };
  CHECK_FALSE(picked({0.9, 0}, 0.05, count_samples).empty());
  const std::size_t when_picking = samples;
  count_samples();
  CHECK(2 * when_picking < samples);

  // A list is compiled whole, since it may be called in another view.
  picked({9, 9}, 0.05, [&] {
    glNewList(1, GL_COMPILE);
    count_samples();
    glEndList();
  });
  CHECK_FALSE(picked({0.9, 0}, 0.05, [] { glCallList(1); }).empty());
}

TEST_CASE("Tessellator mode makes no GL call, and leaves no map enabled") {
  const Steps line = as_curve({curve(GL_MAP1_VERTEX_3, clamped(4, 6), wavy)});
  const Outcome outcome(by_length(0.1F) + line + as_surface(hills() + unit_square() + hole()));
  CHECK(outcome.drawing.triangles.size() > 100);
  CHECK(std::ranges::none_of(outcome.trace,
                             [](const Event& event) { return event.name.starts_with("gl"); }));

  const harness::Context context;
  CHECK(judged(by_length(0.1F) + line).detail == "no maps are left enabled");
}

TEST_CASE("Faulty trims are reported, and leave GL as it was") {
  const harness::Context context;
  const bool drawn = GENERATE(false, true);
  const Steps mode = drawn ? drawing_by_length(0.1F) : by_length(0.1F);
  Steps gapped = spline_trim(ring({0.5, 0.5}, 0.4, 6), 3);
  gapped[1].points.back() += 0.02F;
  for (const auto& [trims, error] :
       {std::pair<Steps, GLenum>{polygon_trim(ring({0.5, 0.5}, 0.4, -6)), GLU_NURBS_ERROR28},
        {polygon_trim({{0.1, 0.1}, {0.9, 0.9}, {0.9, 0.1}, {0.1, 0.9}}), GLU_NURBS_ERROR29},
        {gapped, GLU_NURBS_ERROR31}}) {
    const Steps steps = mode + as_surface(hills() + trims);
    CHECK(Outcome(steps).errors == Errors{error});
    if (mesa_survives_faulty_trims) CHECK(judged(steps).detail == "faulty trims are reported");
  }
  const Outcome nested(
      mode + as_surface(flat_patch() + unit_square() + polygon_trim(ring({0.5, 0.5}, 0.2, 6))));
  CHECK(nested.errors == Errors{GLU_NURBS_ERROR28});
}

TEST_CASE("The normal at a pole is the surface's") {
  const harness::Context context;
  const double shift = GENERATE(0, 33);
  const auto octant = [&](Vec2d at) {
    const auto arc = [](double t) {
      const double weight = t == 0.5 ? std::numbers::sqrt2 / 2 : 1;
      return Vec3d{t < 1 ? weight : 0, t > 0 ? weight : 0, weight};
    };
    const Vec3d a = arc(at.x);
    const Vec3d b = arc(at.y);
    return Coordinates{7 * a.x * b.x + shift * a.z * b.z, 7 * a.y * b.x, 7 * a.z * b.y, a.z * b.z};
  };
  const Steps steps =
      by_steps(3) + as_surface({surface(GL_MAP2_VERTEX_4, clamped(3, 3), clamped(3, 3), octant)});
  CHECK(judged(steps).detail == "a pole has its own normal and parameters");
  for (const Sample& sample : Outcome(steps).drawing.samples) {
    const auto [x, y, z, w] = sample.values[position];
    const auto [nx, ny, nz, nw] = sample.values[normal];
    CHECK(length(Vec3d{x - shift, y, z} / 7 - Vec3d{nx, ny, nz}) < 0.01);
  }
}

TEST_CASE("A side along which a net's last rows coincide has normals") {
  const double shift = GENERATE(0, 33);
  const auto slope = [&](Vec2d at) {
    const double x = std::min(at.x, 2.0 / 3);
    return Coordinates{x + shift, at.y, 0.75 * x + shift};
  };
  const Steps steps =
      by_steps(7) + as_surface({surface(GL_MAP2_VERTEX_3, clamped(4, 4), clamped(3, 3), slope)});
  const Outcome outcome(steps);
  REQUIRE(outcome.drawing.triangles.size() == 2 * 7 * 7);
  for (const Sample& sample : outcome.drawing.samples) {
    const auto [x, y, z, w] = sample.values[normal];
    CHECK(length(Vec3d{x, y, z} - Vec3d{-0.6, 0, 0.8}) < 0.01);
  }
}

}  // namespace glung::test
