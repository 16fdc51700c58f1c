// Seeded sequences of calls, which must come to the same as on the driver's own fixed pipeline.
#include <algorithm>
#include <cmath>

#include "legacy/caller.hpp"
#include "legacy/scenes.hpp"
#include "support/catch.hpp"
#include "support/libraries.hpp"

namespace glung::test {
namespace {

// Names and counts are exact. The order of float arithmetic is the implementation's own.
bool is_same_number(double a, double b) {
  const bool are_whole = a == std::floor(a) && b == std::floor(b) && std::abs(a) < 0x1p20;
  return are_whole ? a == b : std::abs(a - b) <= 2e-4 * std::max(1.0, std::abs(a));
}

std::string text_of(const std::vector<double>& numbers, std::size_t first = 0) {
  std::ostringstream text;
  for (std::size_t i = first; i < std::min(numbers.size(), first + 17); ++i)
    text << ' ' << numbers[i];
  return text.str();
}

void compare_logs(const Log& expected, const Log& actual) {
  std::string history;
  for (std::size_t i = 0; i < std::min(expected.size(), actual.size()); ++i) {
    const auto& [call, results] = expected[i];
    const std::vector<double>& our_results = actual[i].results;
    const bool is_query = call.starts_with("glGet") || call.starts_with("glIs");
    if (!std::ranges::equal(results, our_results, is_same_number)) {
      const auto same = std::ranges::mismatch(results, our_results, is_same_number).in1;
      const std::size_t first = std::max<std::ptrdiff_t>(same - results.begin() - 8, 0);
      FAIL_CHECK(history << "differs: " << call << "\ndriver:" << text_of(results, first)
                         << "\nours:  " << text_of(our_results, first));
      if (!is_query) return;
    }
    if (!is_query) history += call + " ->" + text_of(results) + "\n";
  }
  CHECK(actual.size() == expected.size());
}

// Every other seed gathers. A sequence returns its picture, if it draws one.
void compare_sequences(int count, double bad_share, Pixels (*sequence)(Caller&, Api)) {
  for (int seed = 0; seed < scaled(count); ++seed) {
    const auto run = [&](Api api) {
      const Window window(api);
      if (seed % 2 == 1) window.swap();
      Caller caller(seed, bad_share);
      Pixels picture = sequence(caller, api);
      return std::pair(std::move(caller.log), std::move(picture));
    };
    const auto [expected_log, expected_picture] = run(Api::compatibility);
    for (const Api api : {Api::core, Api::es}) {
      INFO("seed " << seed << " on " << name_of(api));
      const auto [log, picture] = run(api);
      compare_logs(expected_log, log);
      const Difference difference(expected_picture, picture);
      if (difference.is_match()) continue;
      std::string history;
      for (const Entry& entry : log) history += entry.call + "\n";
      FAIL_CHECK(history << "differs: " << difference.wrong << " pixels of " << difference.drawn);
      save_pictures("seed " + std::to_string(seed) + ", " + name_of(api), expected_picture,
                    picture);
    }
  }
}

void in_primitive(Caller& c, GLenum mode, const std::function<void()>& calls) {
  c.is_in_primitive = true;
  c.CALL(glBegin, mode);
  calls();
  c.is_in_primitive = false;
  c.CALL(glEnd);
}

void draw_random_primitive(Caller& c, GLenum mode, double reach) {
  in_primitive(c, mode, [&] {
    // Around a circle, since polygons must be convex and flat.
    const int count = c.random.integer(3, 8);
    const float start = c.real(0, 6), radius = c.real(0.5, reach), tilt = c.real(-0.5, 0.5);
    for (int i = 0; i < count; ++i) {
      // Mesa joins the wrong vertices of a loop that gains an attribute on the way.
      while (mode != GL_LINE_LOOP && c.random.chance(0.5)) c.set_attribute();
      if (mode != GL_LINE_LOOP && c.random.chance(0.05)) c.set_material();
      const int place = mode != GL_QUAD_STRIP && mode != GL_TRIANGLE_STRIP ? i
                        : i % 2 == 0                                       ? -i / 2
                                                                           : i / 2 + 1;
      const float angle = start + 6.2F * static_cast<float>(place) / static_cast<float>(count);
      const float x = radius * std::cos(angle);
      c.CALL(glVertex3f, x, radius * std::sin(angle), tilt * x);
    }
  });
}

void set_drawing_state(Caller& c) {
  (c.*c.random.pick({&Caller::set_attribute, &Caller::set_lighting, &Caller::set_matrix,
                     &Caller::set_switch, &Caller::set_switch, &Caller::set_texturing,
                     &Caller::set_rasterising, &Caller::use_attribute_stack}))();
}

}  // namespace

TEST_CASE("random calls give the driver's errors and state") {
  compare_sequences(100, 0.04, [](Caller& c, Api) {
    for (int i = 0; i < 80; ++i) {
      // In a list, Mesa drops the attributes of a primitive that has no vertex.
      if (c.random.chance(0.93) || open_list() != 0) {
        c.set_anything();
        continue;
      }
      in_primitive(c, c.name_from(GL_POINTS, 10), [&] {
        c.set_attribute();
        c.set_material();
        if (c.random.chance(0.3)) c.set_matrix();
      });
    }
    if (open_list() != 0) c.CALL(glEndList);
    c.query_everything();
    return Pixels();
  });
}

// Mesa crashes on some of these lists, so it gets their commands directly. It splits a quad along
// either diagonal, which random colours would show.
TEST_CASE("random calls give the driver's picture") {
  compare_sequences(12, 0, [](Caller& c, Api api) {
    use_texture(1);
    for (int round = 0; round < 4; ++round) {
      for (int i = 0; i < 12; ++i) set_drawing_state(c);
      const bool is_listed = c.random.chance(0.5) && api != Api::compatibility;
      if (is_listed) glNewList(1, GL_COMPILE);
      for (int i = 0; i < 3; ++i) {
        c.set_attribute();
        if (c.random.chance(0.3)) c.set_lighting();
        draw_random_primitive(c, c.random.chance(0.1) ? GL_POLYGON : c.name_from(GL_POINTS, 7),
                              1.2);
      }
      if (is_listed) glEndList();
      if (is_listed) glCallList(1);
    }
    return read_window();
  });
}

TEST_CASE("random calls give the driver's hit records") {
  compare_sequences(12, 0.02, [](Caller& c, Api) {
    std::vector<GLuint> hits(c.random.chance(0.2) ? 6 : 500);
    c.CALL(glSelectBuffer, hits.size(), hits.data());
    c.CALL(glRenderMode, GL_SELECT);
    c.CALL(glDepthRange, 0.1, 0.9);  // Mesa turns a depth of 1 into 0.
    c.CALL(glClipPlane, GL_CLIP_PLANE0, c.numbers<GLdouble>(0.1, 1));
    for (int i = 0; i < 10; ++i) {
      c.use_name_stack();
      c.set_matrix();
      if (c.random.chance(0.2)) c.CALL(glEnable, c.name({GL_CULL_FACE, GL_CLIP_PLANE0}));
      if (c.random.chance(0.1)) c.CALL(glRasterPos3fv, c.numbers());
      draw_random_primitive(c, c.random.integer(GL_POINTS, GL_POLYGON), 3);
    }
    const double count = glRenderMode(GL_RENDER);
    c.log.push_back({"the hits", {hits.begin(), hits.end()}});
    c.log.push_back({"their count", {count}});
    return Pixels();
  });
}

// How a clipped polygon or a strip of quads is split is the implementation's own, so there are
// none.
TEST_CASE("random calls give the driver's feedback") {
  compare_sequences(12, 0, [](Caller& c, Api) {
    std::vector<GLfloat> values(c.random.chance(0.2) ? 20 : 2000);
    c.CALL(glFeedbackBuffer, values.size(), c.name_from(GL_2D, 5), values.data());
    c.CALL(glRenderMode, GL_FEEDBACK);
    if (c.random.chance(0.5)) c.CALL(glEnable, GL_LIGHTING);
    c.CALL(glEnable, GL_LIGHT0);
    // With an exponent of 0, Mesa's highlight is not quite the whole that the specification gives.
    c.CALL(glMaterialf, GL_FRONT, GL_SHININESS, 5);
    for (int i = 0; i < 4; ++i) {
      c.use_name_stack();
      c.set_lighting();
      c.CALL(glShadeModel, GL_SMOOTH);  // Mesa's feedback ignores flat shading.
      draw_random_primitive(c, c.name_from(GL_POINTS, 8), 0.9);
    }
    c.CALL(glRasterPos3fv, c.numbers());
    c.CALL(glBitmap, 1, 1, 0, 0, 1, 1, c.numbers<GLubyte>(0, 255));
    c.CALL(glCopyPixels, 0, 0, 1, 1, GL_COLOR);
    c.CALL(glRenderMode, GL_RENDER);
    values.resize(
        std::min(values.size(), static_cast<std::size_t>(std::abs(c.log.back().results[0]))));
    // Mesa does not say where the stipple restarts.
    std::ranges::replace(values, float{GL_LINE_RESET_TOKEN}, float{GL_LINE_TOKEN});
    c.log.push_back({"the feedback", {values.begin(), values.end()}});
    return Pixels();
  });
}

}  // namespace glung::test
