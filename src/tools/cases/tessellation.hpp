#pragma once

#include <array>
#include <vector>

#include "tools/harness/verdict.hpp"

namespace glung::cases {

// A script of calls on one new tessellator, which is deleted at the end.
//
// Vertices are numbered from 1, those given and those that combine returns alike, and 0 is null.
// Polygon data is the number of the step that gave it, from 1. The events, where `data` is the
// polygon data, or -1 in a callback that takes none:
//   begin(mode, data)   vertex(number, x, y, z, data)   end(data)   edge flag(flag, data)
//   combine(x, y, z, 4 numbers, 4 weights, data)   error(code, data)   property(which, value)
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
  static bool is_well_formed(const Job& job);
};

}  // namespace glung::cases
