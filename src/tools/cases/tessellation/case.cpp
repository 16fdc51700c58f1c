#include "tools/cases/tessellation/case.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "tools/harness/spy.hpp"

namespace glung::cases {
namespace {

using namespace harness;
using Call = Tessellations::Call;
using Job = Tessellations::Job;

struct Runaway {};

// What the callbacks need, since half of them are given no pointer to it.
struct Caller {
  const Job& job;
  std::vector<Position> vertices;  // by number
  std::size_t combines_left = 0;
};
thread_local Caller* caller = nullptr;

void* as_data(std::size_t number) {
  return std::bit_cast<void*>(number);
}

std::int64_t as_number(void* data) {
  return std::bit_cast<std::intptr_t>(data);
}

// Each callback comes without and with the polygon's data.
template <class... Data>
struct Callbacks {
  static std::int64_t polygon(Data... data) {
    return (std::int64_t{-1} + ... + (as_number(data) + 1));
  }

  static void GLAPIENTRY begin(GLenum mode, Data... data) {
    Spy::see("begin", mode, polygon(data...));
  }
  static void GLAPIENTRY end(Data... data) { Spy::see("end", polygon(data...)); }
  static void GLAPIENTRY error(GLenum code, Data... data) {
    Spy::see("error", code, polygon(data...));
  }
  static void GLAPIENTRY edge_flag(GLboolean flag, Data... data) {
    Spy::see("edge flag", flag, polygon(data...));
  }

  static void GLAPIENTRY vertex(void* vertex, Data... data) {
    const std::size_t number = as_number(vertex);
    const Position& at = caller->vertices[number < caller->vertices.size() ? number : 0];
    Spy::see("vertex", number, at, polygon(data...));
  }

  static void GLAPIENTRY combine(GLdouble* at, void** sources, GLfloat* weights, void** made,
                                 Data... data) {
    if (caller->combines_left-- == 0) throw Runaway{};
    const Position position{at[0], at[1], at[2]};
    const std::size_t number = caller->job.combine_returns_null ? 0 : caller->vertices.size();
    caller->vertices.push_back(position);
    *made = as_data(number);
    std::array<std::int64_t, 4> numbers{};
    std::transform(sources, sources + 4, numbers.begin(), as_number);
    Spy::see("combine", position, numbers, std::span(weights, 4), polygon(data...), number);
  }

  static _GLUfuncptr of_kind(unsigned kind) {
    const auto erased = [](auto function) { return reinterpret_cast<_GLUfuncptr>(function); };
    return std::array{erased(begin), erased(vertex),    erased(end),
                      erased(error), erased(edge_flag), erased(combine)}[kind];
  }
};

void GLAPIENTRY ignore() {}

_GLUfuncptr callback_for(unsigned which) {
  if (which < GLU_TESS_BEGIN || which > GLU_TESS_COMBINE_DATA) return ignore;
  return which < GLU_TESS_BEGIN_DATA ? Callbacks<>::of_kind(which - GLU_TESS_BEGIN)
                                     : Callbacks<void*>::of_kind(which - GLU_TESS_BEGIN_DATA);
}

// `values` has to stay in place until the polygon ends.
void take_step(const Library& glu, GLUtesselator* tess, Tessellations::Step& step, void* data) {
  auto& [call, which, values] = step;
  switch (call) {
    case Call::callback:
      return glu.gluTessCallback(tess, which, values[0] != 0 ? callback_for(which) : nullptr);
    case Call::property: return glu.gluTessProperty(tess, which, values[0]);
    case Call::get_property:
      values[0] = -1;
      glu.gluGetTessProperty(tess, which, values.data());
      return Spy::see("property", which, values[0]);
    case Call::normal: return glu.gluTessNormal(tess, values[0], values[1], values[2]);
    case Call::begin_polygon: return glu.gluTessBeginPolygon(tess, data);
    case Call::begin_contour: return glu.gluTessBeginContour(tess);
    case Call::vertex: return glu.gluTessVertex(tess, values.data(), data);
    case Call::end_contour: return glu.gluTessEndContour(tess);
    case Call::end_polygon: return glu.gluTessEndPolygon(tess);
    case Call::old_begin_polygon: return glu.gluBeginPolygon(tess);
    case Call::old_next_contour: return glu.gluNextContour(tess, which);
    case Call::old_end_polygon: return glu.gluEndPolygon(tess);
  }
}

}  // namespace

Position position(const Event& event, std::size_t first) {
  return {number(event, first), number(event, first + 1), number(event, first + 2)};
}

Combination::Combination(const Event& event) : made(number(event, 12)) {
  for (std::size_t k = 0; k < 4; ++k) {
    sources[k] = number(event, first_source + k);
    weights[k] = number(event, first_source + 4 + k);
  }
}

Trace Tessellations::perform(const Job& job, const Library& glu) {
  std::vector<Step> steps = job.steps;
  Caller own{job, {Position{}}};
  for (const Step& step : steps) own.vertices.push_back(step.values);
  caller = &own;
  Trace trace;
  const Spy spy(trace);
  GLUtesselator* const tess = glu.gluNewTess();
  try {
    for (std::size_t number = 1; number <= steps.size(); ++number) {
      Step& step = steps[number - 1];
      own.combines_left = 2 * number * number;
      own.vertices.resize(steps.size() + 1);
      take_step(glu, tess, step, as_data(number));
      if (is_marked(step.call)) Spy::see("done", number);
    }
  } catch (const Runaway&) {
    Spy::see("runaway");
  }
  glu.gluDeleteTess(tess);
  caller = nullptr;
  return trace;
}

}  // namespace glung::cases
