// What the tessellator's tests share.
#pragma once

#include <deque>

#include "support/catch.hpp"
#include "support/libraries.hpp"
#include "tess/polygons.hpp"

namespace glung::test {

using namespace cases;
using harness::Event;
using harness::Library;
using harness::Random;
using harness::Trace;
using harness::Verdict;
using Call = Tessellations::Call;
using Job = Tessellations::Job;

inline constexpr std::array all_modes{Mode::primitives, Mode::edge_flags, Mode::boundary};
inline constexpr Position up{0, 0, 1};

inline Contour flat(std::initializer_list<std::array<double, 2>> points) {
  Contour contour;
  for (const auto& [x, y] : points) contour.push_back({x, y, 0});
  return contour;
}

inline const Contour square = flat({{0, 0}, {4, 0}, {4, 4}, {0, 4}});
inline const Contour bow_tie = flat({{0, 0}, {3, 2.1}, {3.2, 0.1}, {0.3, 2.9}});

inline Trace our_trace(const Job& job) {
  return Tessellations::perform(job, ours());
}

inline Verdict verdict_on(const Job& job) {
  return Tessellations::judge(job, Tessellations::perform(job, mesa()), our_trace(job));
}

inline Trace events_named(Trace trace, std::string_view name) {
  std::erase_if(trace, [&](const Event& event) { return event.name != name; });
  return trace;
}

// A tessellator that adds up the area that it draws, through the C interface alone.
class Surveyor {
 public:
  explicit Surveyor(const Library& glu = ours()) : glu_(glu), tess_(glu.gluNewTess()) {
    set(GLU_TESS_BEGIN_DATA, begin);
    set(GLU_TESS_VERTEX_DATA, vertex);
    set(GLU_TESS_COMBINE_DATA, combine);
    set(GLU_TESS_ERROR_DATA, error);
  }
  ~Surveyor() { glu_.gluDeleteTess(tess_); }
  Surveyor(const Surveyor&) = delete;
  Surveyor& operator=(const Surveyor&) = delete;

  template <class Function>
  void set(GLenum which, Function* function) {
    set_callback(glu_, tess_, which, function);
  }

  double area_of(Contours contours) {
    area_ = 0;
    errors.clear();
    draw_polygon(glu_, tess_, contours, this);
    return area_;
  }

  [[nodiscard]] GLUtesselator* tess() const { return tess_; }

  static void GLAPIENTRY vertex(const double* at, Surveyor* self) {
    auto& [a, b] = self->corners_;
    const Position c{at[0], at[1], at[2]};
    const std::size_t place = self->count_++;
    if (place >= 2 && (self->mode_ != GL_TRIANGLES || place % 3 == 2)) {
      self->area_ += std::abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    if (self->mode_ != GL_TRIANGLE_FAN || place < 2) a = b;
    b = c;
  }

  std::vector<GLenum> errors;

 private:
  static void GLAPIENTRY begin(GLenum mode, Surveyor* self) {
    self->mode_ = mode;
    self->count_ = 0;
  }
  static void GLAPIENTRY combine(const double* at, void** /*sources*/, float* /*weights*/,
                                 void** made, Surveyor* self) {
    *made = self->made_.emplace_back(Position{at[0], at[1], at[2]}).data();
  }
  static void GLAPIENTRY error(GLenum code, Surveyor* self) { self->errors.push_back(code); }

  const Library& glu_;
  GLUtesselator* tess_;
  std::deque<Position> made_;
  std::array<Position, 2> corners_{};
  GLenum mode_ = 0;
  std::size_t count_ = 0;
  double area_ = 0;
};

inline bool is_near(double value, double expected, double tolerance = 1e-9) {
  UNSCOPED_INFO(value << " against " << expected);
  return std::abs(value - expected) <= tolerance * expected;
}

inline Job without_combine(Job job) {
  for (Tessellations::Step& step : job.steps) {
    if (step.call == Call::callback && step.which == GLU_TESS_COMBINE) step.values[0] = 0;
  }
  return job;
}

inline void check_cover_is_corrected(const Job& job) {
  CHECK(verdict_on(job).detail == "wrong cover");
  CHECK(Tessellations::covers_rightly(job, our_trace(job)));
}

inline void check_as_mesa(const Job& job) {
  const Verdict verdict = verdict_on(job);
  INFO(verdict.detail);
  CHECK(verdict.kind != Verdict::Kind::differs);
}

}  // namespace glung::test
