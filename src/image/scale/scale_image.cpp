#include "image/scale/scale_image.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "image/pixels/rows.hpp"
#include "image/scale/box_filter.hpp"
#include "image/scale/exact_ratios.hpp"
#include "image/scale/huge_boxes.hpp"
#include "image/scale/scale_by_pixels.hpp"
#include "image/scale/scale_by_strips.hpp"

namespace glung::image {
namespace {

// Float sums of more source pixels than this drift visibly, and in the end stop growing.
constexpr double largest_float_box = 65536;

bool has_huge_boxes(const Extent& from, const Extent& to) {
  if (static_cast<double>(from.rows()) * from.width <= largest_float_box) return false;
  const auto shrinkage = [](double a, double b) { return std::max(a / b, 1.0); };
  return shrinkage(from.width, to.width) * shrinkage(from.height, to.height) *
             shrinkage(from.depth, to.depth) >
         largest_float_box;
}

bool fits_floats(const Extent& from, const Extent& to) {
  return std::max(from.longest(), to.longest()) <= longest_in_floats;
}

bool overlap(const Source& source, const Target& target) {
  return std::less<>()(source.data + source.begin, target.data + target.end) &&
         std::less<>()(target.data + target.begin, source.data + source.end);
}

void scale_apart(const Source& source, const Target& target) {
  source.size.is_twice(target.size) ? scale_to_half(source, target) : scale_volume(source, target);
}

}  // namespace

void scale_volume(const Source& source, const Target& target) {
  if (source.size == target.size) {
    scale_to_same_size(source, target);
  } else if (has_huge_boxes(source.size, target.size)) {
    scale_huge_boxes(source, target);
  } else if (suits_pixels(source, target.size) && fits_floats(source.size, target.size)) {
    scale_by_pixels(source, target);
  } else {
    scale_by_strips(source, target);
  }
}

void scale(const Source& source, const Target& target) {
  if (!overlap(source, target)) return scale_apart(source, target);
  // Programs do scale in place, which works on Mesa because it always copies.
  const Scratch<std::byte> bytes(source.end - source.begin);
  std::memcpy(bytes.data(), source.row(0), source.end - source.begin);
  Source copy = source;
  copy.data = bytes.data();
  copy.begin = 0;
  copy.end = source.end - source.begin;
  scale_apart(copy, target);
}

}  // namespace glung::image
