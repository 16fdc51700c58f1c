#pragma once

#include <array>
#include <optional>

#include "tools/harness/verdict.hpp"

namespace glung::cases {

// One shape from a new quadric: its errors, its GL calls and, if asked for, its lit picture.
struct Quadrics {
  static constexpr const char* name = "quadrics";

  enum class Shape { cylinder, disk, partial_disk, sphere };
  struct Job {
    Shape shape = Shape::sphere;
    unsigned callback = GLU_ERROR;
    unsigned draw_style = GLU_FILL, normals = GLU_SMOOTH, orientation = GLU_OUTSIDE;
    unsigned char textured = GL_FALSE;
    std::array<double, 4> sizes{};  // the call's doubles, in order
    int slices = 0, stacks = 0;
    bool rendered = false;
  };

  static Job generate(harness::Random& random);
  static harness::Trace perform(const Job& job, const harness::Library& glu) {
    return perform_after(std::nullopt, job, glu);
  }
  // The same trace, from a quadric that has first drawn the earlier job unwatched, unless one of
  // the two has a setting that is refused.
  static harness::Trace perform_after(std::optional<Job> earlier, const Job& job,
                                      const harness::Library& glu);
  static harness::Verdict judge(const Job& job, const harness::Trace& reference,
                                const harness::Trace& candidate);
  static harness::Verdict judge_by_specification(const Job& job, const harness::Trace& reference,
                                                 const harness::Trace& candidate);

 private:
  // A cone's normals rise towards its narrow end, and from inside they must fall. Turns those that
  // do not, and says whether there were any.
  static bool turn_normals_inwards(const Job& job, harness::Trace& trace);
};

}  // namespace glung::cases
