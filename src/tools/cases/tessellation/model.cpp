#include "tools/cases/tessellation/model.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace glung::cases {
namespace {

using Call = Tessellations::Call;

// The polygon that is to be drawn of one with NaNs. A NaN is harmless on an axis on which all
// numbers are the same. Any other takes its vertex away.
Contours without_nans(Contours contours, std::map<double, Position>& vertices) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::vector<double> numbers;
    change_points(contours, [&](const Position& p) {
      if (!std::isnan(p[axis])) numbers.push_back(p[axis]);
    });
    if (std::ranges::adjacent_find(numbers, std::not_equal_to()) != numbers.end()) continue;
    const auto fill = [&](Position& p) {
      if (std::isnan(p[axis])) p[axis] = numbers.empty() ? 0 : numbers[0];
    };
    change_points(contours, fill);
    for (auto& [number, position] : vertices) fill(position);
  }
  for (Contour& contour : contours) std::erase_if(contour, has_nan);
  return contours;
}

}  // namespace

bool has_nan(Position position) {
  return std::any_of(position.begin(), position.end(), [](double x) { return std::isnan(x); });
}

bool TessellatorModel::advance(const Tessellations::Job& job) {
  while (steps_taken < job.steps.size()) {
    const Tessellations::Step& step = job.steps[steps_taken++];
    take(step);
    if (Tessellations::is_marked(step.call)) return true;
  }
  return false;
}

void TessellatorModel::take(const Tessellations::Step& step) {
  if (!is_open) start_afresh();
  const double value = step.values[0];
  has_bad_rule = false;
  switch (step.call) {
    case Call::callback:
      if (step.which - GLU_TESS_BEGIN < callbacks.size()) {
        callbacks[step.which - GLU_TESS_BEGIN] = value != 0;
      }
      if (step.which == GLU_TESS_EDGE_FLAG || step.which == GLU_TESS_EDGE_FLAG_DATA) {
        flags_edges = value != 0;
      }
      return;
    case Call::property: return set_property(step.which, value);
    case Call::get_property: return;
    case Call::normal: normal = step.values; return;
    case Call::begin_polygon:
      start_afresh();
      data = static_cast<double>(steps_taken);
      break;
    case Call::old_begin_polygon: start_afresh(); break;
    case Call::vertex: {
      Position position = step.values;
      for (double& x : position) x = std::clamp(x, -GLU_TESS_MAX_COORD, GLU_TESS_MAX_COORD);
      contours.back().push_back(vertices[static_cast<double>(steps_taken)] = position);
      break;
    }
    default: contours.emplace_back();
  }
  is_open = !Tessellations::ends_polygon(step.call);
  if (is_open) return;
  const auto is_spoilt = [](const Contour& each) { return std::ranges::any_of(each, has_nan); };
  had_nan = std::ranges::any_of(contours, is_spoilt);
  had_nan_corner = std::ranges::any_of(
      contours, [&](const Contour& each) { return each.size() > 2 && is_spoilt(each); });
  if (had_nan) contours = without_nans(contours, vertices);
}

void TessellatorModel::start_afresh() {
  contours.assign(1, {});
  vertices.clear();
  data = 0;
}

void TessellatorModel::set_property(unsigned which, double value) {
  if (which == GLU_TESS_BOUNDARY_ONLY) boundary_only = mesa_boundary_only = value != 0;
  if (which != GLU_TESS_WINDING_RULE || value != std::floor(value)) return;
  if (value >= GLU_TESS_WINDING_ODD && value <= GLU_TESS_WINDING_ABS_GEQ_TWO) {
    rule = static_cast<unsigned>(value);
  } else if (value >= 0 && value < 0x1p32) {
    has_bad_rule = true;
    mesa_boundary_only = value != 0;
  }
}

bool TessellatorModel::shows_output() const {
  // Without a begin callback, the settings have to tell what the vertices make.
  return has_callback(GLU_TESS_VERTEX) &&
         (has_callback(GLU_TESS_BEGIN) ||
          (boundary_only ? has_callback(GLU_TESS_END) : flags_edges));
}

}  // namespace glung::cases
