// A script's last drawing, measured in space.
#pragma once

#include "nurbs/in_space_faces.hpp"
#include "nurbs/outcome.hpp"
#include "tools/cases/nurbs/deviation.hpp"

namespace glung::test {

struct Measured : Outcome {
  using Outcome::Outcome;

  [[nodiscard]] Shape shape() const { return shapes_of(job).back(); }
  [[nodiscard]] double precision() const { return 1e-5 * size_of_net(*shape().maps[position]); }
  [[nodiscard]] double off_surface() const {
    return deviation_from_surface(shape(), drawing, precision()).distance;
  }
  [[nodiscard]] double off_trims() const {
    return deviation_from_trims(shape(), drawing, precision()).distance;
  }
  [[nodiscard]] double triangles() const { return static_cast<double>(drawing.triangles.size()); }
};

inline Steps by_object_error(double error) {
  return calling_back() + Steps{property(GLU_SAMPLING_METHOD, GLU_OBJECT_PARAMETRIC_ERROR),
                                property(GLU_PARAMETRIC_TOLERANCE, static_cast<float>(error))};
}

inline Steps by_object_length(double length) {
  return calling_back() + Steps{property(GLU_SAMPLING_METHOD, GLU_OBJECT_PATH_LENGTH),
                                property(GLU_SAMPLING_TOLERANCE, static_cast<float>(length))};
}

}  // namespace glung::test
