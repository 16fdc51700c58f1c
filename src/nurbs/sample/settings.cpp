#include "nurbs/sample/settings.hpp"

#include <cmath>

#include "matrix/transform.hpp"

namespace glung::nurbs {

namespace {

bool limits_error(Method method) {
  return method == Method::parametric_error || method == Method::object_parametric_error;
}

}  // namespace

float Settings::tolerance() const {
  return limits_error(method) ? parametric_tolerance : sampling_tolerance;
}

Criterion Settings::criterion() const {
  if (method == Method::domain_distance || !std::isgreater(tolerance(), 0.0f))
    return Criterion::steps;
  return limits_error(method) ? Criterion::error : Criterion::length;
}

void Settings::load(const SamplingMatrices& view) {
  const float x = 0.5f * static_cast<float>(view.viewport.width);
  const float y = 0.5f * static_cast<float>(view.viewport.height);
  const Matrix4f to_pixels{{x, 0, 0, 0, 0, y, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  to_clip = matrix::product(view.projection, view.model_view);
  to_sampling = matrix::product(to_pixels, to_clip);
}

}  // namespace glung::nurbs
