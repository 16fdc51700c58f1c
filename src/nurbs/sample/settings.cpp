#include "nurbs/sample/settings.hpp"

#include "matrix/transform.hpp"

namespace glung::nurbs {

void Settings::load(const SamplingMatrices& view) {
  const float x = 0.5f * static_cast<float>(view.viewport.width);
  const float y = 0.5f * static_cast<float>(view.viewport.height);
  const Matrix4f to_pixels{{x, 0, 0, 0, 0, y, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  to_clip = matrix::product(view.projection, view.model_view);
  to_sampling = matrix::product(to_pixels, to_clip);
}

}  // namespace glung::nurbs
