#pragma once

#include <array>
#include <vector>

#include "tools/cases/tessellation/shapes.hpp"
#include "tools/harness/verdict.hpp"

namespace glung::cases {

// A script of calls on one new tessellator, which is deleted at the end.
//
// The data of a vertex or polygon is the number of its step, from 1, and 0 is null. Vertices that
// combine returns are numbered on from the last step, afresh for each polygon. The events, where
// `data` is the polygon's, or -1 in a callback that takes none:
//   begin(mode, data)   vertex(number, x, y, z, data)   end(data)   edge flag(flag, data)
//   combine(x, y, z, 4 numbers, 4 weights, data, number returned)   error(code, data)
//   property(which, value)
//   done(step), after each step that ends a polygon, or sets or gets a property
//   runaway(), if the library made more vertices than the edges can cross, and was stopped
struct Tessellations {
  static constexpr const char* name = "tessellations";

  enum class Call {
    callback,  // values[0] is 0 to clear it
    property,
    get_property,
    normal,
    begin_polygon,
    begin_contour,
    vertex,
    end_contour,
    end_polygon,
    old_begin_polygon,
    old_next_contour,
    old_end_polygon,
  };
  struct Step {
    Call call = Call::vertex;
    unsigned which = 0;              // the call's enum
    std::array<double, 3> values{};  // the call's doubles, in order
  };
  struct Job {
    std::vector<Step> steps;
    bool combine_returns_null = false;
  };

  static Job generate(harness::Random& random);
  static harness::Trace perform(const Job& job, const harness::Library& glu);
  static harness::Verdict judge(const Job& job, const harness::Trace& reference,
                                const harness::Trace& candidate);
  static harness::Verdict judge_by_specification(const Job& job, const harness::Trace& reference,
                                                 const harness::Trace& candidate);
  static bool is_well_formed(const Job& /*job*/) { return true; }

  static bool ends_polygon(Call call) {
    return call == Call::end_polygon || call == Call::old_end_polygon;
  }
  // Whether a `done` event follows the call.
  static bool is_marked(Call call) {
    return ends_polygon(call) || call == Call::property || call == Call::get_property;
  }

  // Whether each polygon that the trace shows in full is covered as its winding rule says, unless
  // that takes a combine callback which the job lacks. `slack` is a share of its bounding box.
  static bool covers_rightly(const Job& job, const harness::Trace& trace, double slack = 0);
};

enum class Mode { primitives, edge_flags, boundary };

// Draws one polygon, with all callbacks set.
Tessellations::Job polygon_job(const Contours& contours, Mode mode = Mode::primitives,
                               unsigned rule = GLU_TESS_WINDING_ODD, Position normal = {});

inline double number(const harness::Event& event, std::size_t index) {
  return number_at(event, index);
}
Position position(const harness::Event& event, std::size_t first);

// The values of a combine event.
struct Combination {
  static constexpr std::size_t first_source = 3;

  explicit Combination(const harness::Event& event);

  [[nodiscard]] bool is_merge() const { return weights[2] + weights[3] == 0; }

  std::array<double, 4> sources{}, weights{};
  double made;
};

}  // namespace glung::cases
