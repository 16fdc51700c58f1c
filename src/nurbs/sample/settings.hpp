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

  void load(const SamplingMatrices& view);
};

}  // namespace glung::nurbs
