#include "nurbs/settings.hpp"

namespace glung::nurbs {
namespace {

Matrix4f product(const Matrix4f& a, const Matrix4f& b) {
  Matrix4f result;
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 4; ++row) {
      result(row, column) = a(row, 0) * b(0, column) + a(row, 1) * b(1, column) +
                            a(row, 2) * b(2, column) + a(row, 3) * b(3, column);
    }
  }
  return result;
}

}  // namespace

void Settings::load(const View& view) {
  const float x = 0.5f * static_cast<float>(view.viewport.width);
  const float y = 0.5f * static_cast<float>(view.viewport.height);
  const Matrix4f to_pixels{{x, 0, 0, 0, 0, y, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  to_clip = product(view.projection, view.model_view);
  to_sampling = product(to_pixels, to_clip);
}

}  // namespace glung::nurbs
