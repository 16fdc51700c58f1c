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

std::string text_of(const std::vector<double>& numbers) {
  std::ostringstream text;
  for (const double number : numbers) text << ' ' << number;
  return text.str();
}

void compare_logs(const Log& expected, const Log& actual) {
  std::string history;
  for (std::size_t i = 0; i < std::min(expected.size(), actual.size()); ++i) {
    const auto& [call, results] = expected[i];
    if (!std::ranges::equal(results, actual[i].results, is_same_number)) {
      FAIL_CHECK(history << "differs: " << call << "\ndriver:" << text_of(results)
                         << "\nours:  " << text_of(actual[i].results));
      return;
    }
    if (!call.starts_with("glGet") && !call.starts_with("glIs"))
      history += call + " ->" + text_of(results) + "\n";
  }
  CHECK(actual.size() == expected.size());
}

// Every other seed gathers. A sequence returns its picture, if it draws one.
void compare_sequences(int count, double bad_share, Pixels (*sequence)(Caller&)) {
  for (int seed = 0; seed < scaled(count); ++seed) {
    const auto run = [&](Api api) {
      const Window window(api);
      if (seed % 2 == 1) window.swap();
      Caller caller(seed, bad_share);
      Pixels picture = sequence(caller);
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
      save_pictures("seed " + std::to_string(seed) + ", " + name_of(api), expected_picture, picture);
    }
  }
}

bool is_compiling() {
  GLint list = 0;
  glGetIntegerv(GL_LIST_INDEX, &list);
  return list != 0;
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
      while (c.random.chance(0.5)) c.set_attribute();
      if (c.random.chance(0.05)) c.set_material();
      const int place = mode != GL_QUAD_STRIP ? i : i % 2 == 0 ? -i / 2 : i / 2 + 1;
      const float angle = start + 6.2F * static_cast<float>(place) / static_cast<float>(count);
      const float x = radius * std::cos(angle);
      c.CALL(glVertex3f, x, radius * std::sin(angle), tilt * x);
    }
  });
}

void set_drawing_state(Caller& c) {
  (c.*c.random.pick({&Caller::set_attribute, &Caller::set_lighting, &Caller::set_matrix,
                     &Caller::set_switch, &Caller::set_switch, &Caller::set_texturing,
                     &Caller::set_rasterising, &Caller::use_attribute_stack, &Caller::use_list}))();
}

}  // namespace

TEST_CASE("random calls give the driver's errors and state") {
  compare_sequences(100, 0.04, [](Caller& c) {
    for (int i = 0; i < 80; ++i) {
      if (c.random.chance(0.95)) {
        c.set_anything();
        continue;
      }
      in_primitive(c, c.name_from(GL_POINTS, 10), [&] {
        c.set_attribute();
        c.set_material();
        if (c.random.chance(0.3)) c.set_matrix();
      });
    }
    if (is_compiling()) c.CALL(glEndList);
    c.query_everything();
    return Pixels();
  });
}

TEST_CASE("random calls give the driver's picture") {
  compare_sequences(12, 0, [](Caller& c) {
    use_texture(1);
    for (int round = 0; round < 4; ++round) {
      for (int i = 0; i < 12; ++i) set_drawing_state(c);
      for (int i = 0; i < 2; ++i) draw_random_primitive(c, c.name_from(GL_POINTS, 10), 1.2);
    }
    if (is_compiling()) c.CALL(glEndList);
    return read_window();
  });
}

TEST_CASE("random calls give the driver's hit records") {
  compare_sequences(20, 0.02, [](Caller& c) {
    std::vector<GLuint> hits(c.random.chance(0.2) ? 6 : 500);
    c.CALL(glSelectBuffer, hits.size(), hits.data());
    c.CALL(glRenderMode, GL_SELECT);
    for (int i = 0; i < 10; ++i) {
      c.use_name_stack();
      c.set_matrix();
      if (c.random.chance(0.2)) c.CALL(glEnable, c.name({GL_CULL_FACE, GL_CLIP_PLANE0}));
      if (c.random.chance(0.1)) c.CALL(glRasterPos3fv, c.numbers());
      draw_random_primitive(c, c.random.integer(GL_POINTS, GL_POLYGON), 3);
    }
    c.CALL(glRenderMode, GL_RENDER);
    c.log.push_back({"the hits", {hits.begin(), hits.end()}});
    return Pixels();
  });
}

// How a clipped polygon is split is the implementation's own, so these stay within the view.
TEST_CASE("random calls give the driver's feedback") {
  compare_sequences(20, 0, [](Caller& c) {
    std::vector<GLfloat> values(c.random.chance(0.2) ? 20 : 2000);
    c.CALL(glFeedbackBuffer, values.size(), c.name_from(GL_2D, 5), values.data());
    c.CALL(glRenderMode, GL_FEEDBACK);
    if (c.random.chance(0.5)) c.CALL(glEnable, GL_LIGHTING);
    c.CALL(glEnable, GL_LIGHT0);
    for (int i = 0; i < 4; ++i) {
      c.use_name_stack();
      c.set_lighting();
      draw_random_primitive(c, c.name_from(GL_POINTS, 10), 0.9);
    }
    c.CALL(glRasterPos3fv, c.numbers());
    c.CALL(glBitmap, 1, 1, 0, 0, 1, 1, c.numbers<GLubyte>(0, 255));
    c.CALL(glCopyPixels, 0, 0, 1, 1, GL_COLOR);
    c.CALL(glRenderMode, GL_RENDER);
    values.resize(std::min(values.size(), static_cast<std::size_t>(std::abs(c.log.back().results[0]))));
    c.log.push_back({"the feedback", {values.begin(), values.end()}});
    return Pixels();
  });
}

}  // namespace glung::test
