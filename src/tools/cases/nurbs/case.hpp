#pragma once

#include <array>
#include <optional>
#include <vector>

#include "tools/harness/verdict.hpp"

namespace glung::cases {

// A script for one new NURBS object: its errors, properties, callbacks and evaluator calls, the GL
// state that it leaves and, if asked for, its lit picture. A script that meets a known fault of
// Mesa's is run once more, as a control, in a form that avoids it.
struct Nurbs {
  static constexpr const char* name = "nurbs";

  enum class Entry {
    property,
    get_property,
    callback,
    callback_data,
    callback_data_ext,
    load_matrices,
    begin_curve,
    curve,
    end_curve,
    begin_surface,
    surface,
    end_surface,
    begin_trim,
    polyline,
    end_trim,
  };

  struct View {
    std::array<float, 16> modelview = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    std::array<float, 16> projection = modelview;
    std::array<int, 4> viewport = {0, 0, 256, 256};

    friend bool operator==(const View&, const View&) = default;
  };

  struct Direction {
    std::vector<float> knots{};
    int order = 0;
    int stride = 0;
  };

  // One call. It reads only the fields that it has arguments for.
  struct Step {
    Entry entry = Entry::property;
    unsigned name = 0;            // of the property, the callback or the type
    float value = 0;              // of the property; for a callback, 0 clears it
    Direction u{}, v{};           // a polyline has only u's stride
    int count = 0;                // of a polyline's points
    std::vector<float> points{};  // from the first float that the call reads to the last
    std::optional<View> view{};   // for gluLoadSamplingMatrices
  };

  struct Job {
    std::vector<Step> steps;
    View view;  // GL's
    bool rendered = false;
  };

  static Job generate(harness::Random& random);
  static bool is_well_formed(const Job& job);
  static harness::Trace perform(const Job& job, const harness::Library& glu);
  static harness::Verdict judge(const Job& job, const harness::Trace& reference,
                                const harness::Trace& candidate);
  static harness::Verdict judge_by_specification(const Job& job, const harness::Trace& reference,
                                                 const harness::Trace& candidate);

  // Mesa gives such a surface up. Some builds of it, as Debian 13's, then crash.
  static bool has_faulty_trims(const Job& job);

  // The calls alone, in whatever state GL is, or with no context.
  static void run_script(const Job& job, const harness::Library& glu, harness::Trace& trace);
  // Makes one call, unwatched. A callback step sets one that tells a Spy of its arguments.
  static void take(const Step& step, const harness::Library& glu, GLUnurbs* nurbs);
};

}  // namespace glung::cases
