#include "image/scale/box_filter.hpp"

namespace glung::image {
namespace {

template <class Real>
void find_boxes(int from, std::span<Taps> boxes) {
  const BoxAxis<Real> axis(from, static_cast<int>(boxes.size()));
  for (int i = 0; i < std::ssize(boxes); ++i) boxes[i] = axis[i];
}

}  // namespace

Boxes::Boxes(const Extent& from, const Extent& to)
    : taps_(std::size_t{0} + to.width + to.height + to.depth) {
  Taps* next = taps_.data();
  for (std::size_t axis = 0; axis < axes_.size(); next += axes_[axis++].size()) {
    const int inputs = from.sides()[axis], outputs = to.sides()[axis];
    const bool fits = std::max(inputs, outputs) <= longest_in_floats;
    axes_[axis] = std::span(next, outputs);
    (fits ? find_boxes<float> : find_boxes<double>)(inputs, axes_[axis]);
  }
}

}  // namespace glung::image
