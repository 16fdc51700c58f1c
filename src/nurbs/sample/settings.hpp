// What decides how finely a shape is sampled.
#pragma once

#include <array>

#include "matrix/matrix.hpp"

namespace glung::nurbs {

enum class Method {
  path_length,
  parametric_error,
  domain_distance,
  object_path_length,
  object_parametric_error,
};

// What the caller's tolerance limits.
enum class Criterion {
  steps,   // nothing in space: there are only numbers of steps in u and v
  length,  // of an edge
  error,   // the distance from the true curve or surface
};

enum class Display { fill, outline_polygon, outline_patch };

struct SamplingMatrices {
  Matrix4f model_view, projection;
  Viewport viewport{};
};

struct Settings {
  Method method = Method::path_length;
  Display display = Display::fill;
  float sampling_tolerance = 50;
  float parametric_tolerance = 0.5f;
  std::array<float, 2> steps{100, 100};  // per unit of u and of v
  bool culling = false;
  Matrix4f to_clip;
  Matrix4f to_sampling;  // into the space where tolerances are measured

  [[nodiscard]] float tolerance() const;  // of the method
  // No mesh keeps to a tolerance of zero or less, so then it is steps.
  [[nodiscard]] Criterion criterion() const;
  void load(const SamplingMatrices& view);
};

}  // namespace glung::nurbs
