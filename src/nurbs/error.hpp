#pragma once

namespace glung::nurbs {

// The values are GLU's error numbers.
enum class Error {
  none = 0,
  unsupported_order = 1,
  too_few_knots = 2,
  empty_knot_range = 3,
  decreasing_knots = 4,
  knot_multiplicity = 5,
  curve_in_curve = 6,
  no_open_curve = 7,
  curve_without_maps = 9,
  surface_ends_in_trim = 12,
  no_open_surface = 13,
  trim_outside_surface = 15,
  trim_in_trim = 16,
  no_open_trim = 17,
  trim_without_curves = 18,
  polyline_outside_trim = 19,
  polyline_after_spline = 21,
  not_a_trim_type = 22,
  spline_after_polyline = 24,
  surface_in_surface = 27,
  misoriented_trims = 28,
  crossing_trims = 29,
  unconnected_trims = 31,
  negative_count = 33,
  negative_stride = 34,
  unknown_type = 35,
  null_points = 36,
  too_fine,  // a curve is drawn coarsely, and GLU_OUT_OF_MEMORY is reported
};

}  // namespace glung::nurbs
