// How much one curve or surface may ask for. Work past a limit fails as an allocation does, and
// before anything is drawn.
#pragma once

#include <cmath>
#include <new>

namespace glung::nurbs {

// Vertices take time but no memory, and a view that magnifies as picking does can ask for hundreds
// of millions.
inline constexpr double max_vertices = 1 << 30;
inline constexpr double max_layout_entries = 1 << 23;  // strips, or pieces and their edges
inline constexpr double max_line_vertices = 1 << 20;   // along one span, side or set of trims
inline constexpr double max_control_points = 1 << 26;  // of one map, in Bézier form

struct LimitPassed : std::bad_alloc {};

inline void require_at_most(double count, double limit) {
  if (!(count <= limit)) throw LimitPassed();
}

// Rounds down a number of segments along one line.
inline int whole_segments(float count) {
  require_at_most(count, max_line_vertices);
  return count > 0 ? static_cast<int>(count) : 0;
}

// Rounds it up, to one at least.
inline int segments_for(float count) {
  require_at_most(count, max_line_vertices);
  return count > 1 ? static_cast<int>(std::ceil(count)) : 1;
}

class VertexBudget {
 public:
  void spend(double vertices) { require_at_most(spent_ += vertices, max_vertices); }

 private:
  double spent_ = 0;
};

}  // namespace glung::nurbs
