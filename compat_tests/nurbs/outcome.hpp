// Runs a NURBS script, and holds what it reported and drew.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/catch.hpp"
#include "support/libraries.hpp"
#include "tools/cases/nurbs/judge.hpp"
#include "tools/cases/nurbs/samples.hpp"
#include "tools/cases/nurbs/scenes.hpp"
#include "tools/harness/spy.hpp"

namespace glung::test {

using namespace cases::nurbs;
using cases::Nurbs;

using Errors = std::vector<GLenum>;

struct Outcome {
  // Without a context, GL's calls do nothing, which suits tessellator mode.
  explicit Outcome(Steps steps, const harness::Library& glu = ours()) : job{std::move(steps), {}} {
    Nurbs::run_script(job, glu, trace);
    Observation seen = observe(job, trace);
    drawing = std::move(seen.drawings.back());
    for (const harness::Event& event : seen.rest) {
      if (event.name == "error")
        errors.push_back(static_cast<GLenum>(std::get<std::int64_t>(event.values.at(0))));
    }
  }

  void check_on_splines() const {
    const Fault fault = check_against_splines(shapes_of(job).back(), drawing);
    INFO(fault.value_or(""));
    CHECK_FALSE(fault);
  }

  // In parameter space. A crack or a T-junction adds to it.
  [[nodiscard]] double border_length() const {
    double sum = 0;
    for (const auto& [from, to] : drawing.border()) {
      const Vec2d edge = *drawing.samples[to].at - *drawing.samples[from].at;
      sum += std::hypot(edge.x, edge.y);
    }
    return sum;
  }

  Nurbs::Job job;
  harness::Trace trace;
  Drawing drawing;  // of the last step
  Errors errors;
};

inline Coordinates flat(Vec2d at) {
  return {at.x, at.y, 0};
}

inline Coordinates wavy(Vec2d at) {
  return {at.x, at.y, 0.2 * std::sin(7 * at.x) * std::cos(5 * at.y)};
}

inline Steps flat_patch() {
  return {surface(GL_MAP2_VERTEX_3, clamped(4, 4), clamped(4, 4), flat)};
}

inline Steps unit_square() {
  return polygon_trim({{0, 0}, {1, 0}, {1, 1}, {0, 1}});
}

inline Steps by_steps(float steps) {
  return calling_back() + Steps{property(GLU_SAMPLING_METHOD, GLU_DOMAIN_DISTANCE),
                                property(GLU_U_STEP, steps), property(GLU_V_STEP, steps)};
}

// With no matrices loaded, that is in the model's own units.
inline Steps by_length(float length) {
  return calling_back() + Steps{property(GLU_SAMPLING_TOLERANCE, length)};
}

}  // namespace glung::test
