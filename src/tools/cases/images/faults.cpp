#include "tools/cases/images/faults.hpp"

#include <algorithm>
#include <cmath>

#include "tools/cases/images/model.hpp"

namespace glung::cases::images {
namespace {

// Whether the test holds for any level, given its size and its number from the first.
template <class Test>
bool any_level(Size size, const Test& test) {
  for (int halvings = 0;; ++halvings, size = halved(size)) {
    if (test(size, halvings)) return true;
    if (size == Size{1, 1, 1}) return false;
  }
}

bool is_tight(const Layout& layout) {
  const int slice_rows = layout.store.image_height;
  return layout.row_stride() == layout.row_bytes() &&
         (slice_rows == 0 || slice_rows == layout.size[1]);
}

bool has_odd_side(const Size& first) {
  return any_level(first, [](const Size& size, int) {
    return std::ranges::any_of(size, [](int side) { return side > 1 && side % 2 == 1; });
  });
}

std::optional<Fault> in_volumes(const Job& job, const Layout& input, const Size& size) {
  if (!is_tight(input))
    return Fault{.correction = "volumes follow the pixel store", .strays = true};
  const Layout resized = {input.format, input.type, size, job.pack};
  if (size != input.size &&
      (!is_tight(resized) || resized.bit_offset(0, 0, 0) != 0 || resized.swaps())) {
    return Fault{.correction = "volumes ignore the pack modes", .strays = true};
  }
  const auto is_flat = [&](const Size& level, int) {
    const auto [width, height, depth] = level;
    if (height == 1 && width >= 2 && depth >= 4) return true;
    return input.type.is_packed() && depth > 1 && std::min(width, height) == 1 &&
           std::max(width, height) >= 4;
  };
  if (any_level(size, is_flat))
    return Fault{.correction = "flat volumes are halved slice by slice", .strays = true};
  return std::nullopt;
}

std::optional<Fault> in_resampling(const Job& job, const Layout& input, const Size& size) {
  const auto [width, height, depth] = input.size;
  const bool is_halving = width == 2 * size[0] && height == 2 * size[1];
  if (size == input.size || is_halving || input.type.is_packed()) return std::nullopt;
  if (height % size[1] == 0) return Fault{"the last row is whole"};
  if (height > 2 * size[1]) return Fault{"inner rows are not shifted"};
  if (job.type != GL_FLOAT || width % size[0] != 0) return std::nullopt;
  const Layout floats = {{GL_RED, 1}, input.type, {static_cast<int>(job.pixels.size() / 4), 1, 1}};
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (std::ranges::all_of(floats.read(job.pixels.data()).values, is_finite)) return std::nullopt;
  return Fault{"the pixel after a row is not read"};
}

}  // namespace

bool is_beyond_mesa(const Job& job) {
  return job.format == GL_RG || job.type == GL_HALF_FLOAT ||
         (job.call == Call::scale && job.out_type == GL_HALF_FLOAT);
}

std::optional<Fault> find_fault(const Job& job, const Size& size) {
  const Layout input = input_layout(job);
  const bool is_scale = job.call == Call::scale;
  if (is_beyond_mesa(job)) return Fault{.correction = beyond_mesa, .other_levels = true};
  if (has_levels(job) && job.type == GL_BITMAP && dimensions(job) == 2) {
    return Fault{.correction = "bitmaps follow the levels asked for", .other_levels = true};
  }
  if (has_levels(job) && has_odd_side(size))
    return Fault{.correction = "odd sides are halved unsheared", .strays = true};
  if (dimensions(job) == 3) {
    if (const auto fault = in_volumes(job, input, size)) return fault;
  }

  if (has_levels(job) && dimensions(job) > 1 && job.level < 0 && job.max == 0) {
    return Fault{.correction = "level 0 is loaded when it is the last", .other_levels = true};
  }

  const bool in_16_bits = is_scale || dimensions(job) == 1 || job.type == GL_BITMAP;
  if (input.swaps() && (input.type.is_packed() || !in_16_bits)) {
    return Fault{"bytes are swapped before filtering"};
  }
  const Size last_level = {1, 1, 1};
  if (is_undefined(job, last_level)) return Fault{"packed lines are filtered by component"};
  if (in_16_bits) return std::nullopt;

  if (dimensions(job) == 2) {
    if (const auto fault = in_resampling(job, input, size)) return fault;
  }
  const auto is_misaligned = [&](const Size& level, int halvings) {
    const std::size_t row_bytes = Layout{input.format, input.type, level}.row_bytes();
    return may_lack_padding(job, size, halvings) && row_bytes % job.unpack.alignment != 0 &&
           level[1] * level[2] > 1;
  };
  if (any_level(size, is_misaligned)) return Fault{"small levels are aligned as GL expects"};
  return std::nullopt;
}

bool may_lack_padding(const Job& job, const Size& first_size, int halvings) {
  if (dimensions(job) == 1 || job.type == GL_BITMAP) return false;
  const int first_computed = first_size == Size{job.width, job.height, job.depth} ? 1 : 0;
  return dimensions(job) == 2 ? halvings == first_computed : halvings >= first_computed;
}

bool is_undefined(const Job& job, const Size& level_size) {
  return dimensions(job) == 1 && find_type(job.type)->is_packed() && level_size[0] != job.width;
}

}  // namespace glung::cases::images
