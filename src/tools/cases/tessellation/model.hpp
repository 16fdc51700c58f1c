// What a tessellator that follows the specification knows, step by step.
#pragma once

#include <bitset>
#include <map>

#include "tools/cases/tessellation/oracle.hpp"

namespace glung::cases {

bool has_nan(Position position);

struct TessellatorModel {
  // Takes the steps up to the next that a `done` event follows, and returns whether there is one.
  bool advance(const Tessellations::Job& job);

  [[nodiscard]] bool takes_data(unsigned which) const {
    return callbacks[which - GLU_TESS_BEGIN + callbacks.size() / 2];
  }
  [[nodiscard]] bool has_callback(unsigned which) const {
    return callbacks[which - GLU_TESS_BEGIN] || takes_data(which);
  }
  [[nodiscard]] bool shows_output() const;
  [[nodiscard]] CoverOracle oracle() const {
    return {contours, has_nan(normal) ? Position{} : normal, rule};
  }

  std::size_t steps_taken = 0;
  std::bitset<12> callbacks;  // the second half take data
  unsigned rule = GLU_TESS_WINDING_ODD;
  bool flags_edges = false;  // by the latest call for either edge flag callback
  bool boundary_only = false;
  // Mesa takes a whole number that names no rule for a setting of this.
  bool mesa_boundary_only = false;
  bool has_bad_rule = false;  // in the last step
  bool is_open = false;
  // Of the polygon that has just ended. A corner is in a contour of three points or more.
  bool had_nan = false, had_nan_corner = false;
  double data = 0;
  Position normal{};
  Contours contours;
  std::map<double, Position> vertices;

 private:
  void take(const Tessellations::Step& step);
  void start_afresh();
  void set_property(unsigned which, double value);
};

}  // namespace glung::cases
