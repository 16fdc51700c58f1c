// What follows from a job's arguments alone. Nothing here calls GL.
#include <algorithm>
#include <bit>

#include "tools/cases/images/case.hpp"

namespace glung::cases {
namespace images {
namespace {

bool has_valid_levels(const Job& job) {
  const Size size = {job.width, job.height, job.depth};
  int halvings = -1;
  for (const unsigned side : std::span(size).first(dimensions(job))) {
    if (std::has_single_bit(side)) halvings = std::max(halvings, std::countr_zero(side));
  }
  return std::max(job.level, 0) <= job.base && job.base <= job.max &&
         job.max <= std::int64_t{job.level} + halvings;
}

// Small enough that no offset overflows, and that the model's doubles fit in memory.
bool is_within_bounds(const Size& size, const PixelStore& store) {
  const auto& [alignment, length, skip_rows, skip_pixels, height, skip_images, swap, lsb] = store;
  const double columns = std::max(length, size[0]) + 8.0 + skip_pixels;
  const double rows = std::max(height, size[1]) + 0.0 + skip_rows;
  return std::min({length, skip_rows, skip_pixels, height, skip_images}) >= 0 &&
         (alignment == 1 || alignment == 2 || alignment == 4 || alignment == 8) &&
         std::ranges::max(size) <= 1 << 23 &&
         columns * rows * (size[2] + 0.0 + skip_images) <= 0x1p28;
}

}  // namespace

int dimensions(const Job& job) {
  if (job.call == Call::mipmaps_1d || job.call == Call::levels_1d) return 1;
  return job.call == Call::mipmaps_3d || job.call == Call::levels_3d ? 3 : 2;
}

bool has_valid_arguments(const Job& job) {
  if (!describes_pixels(job.format, job.type, {job.width, job.height, job.depth})) return false;
  if (job.call == Call::scale) {
    return describes_pixels(job.format, job.out_type, {job.out_width, job.out_height, 1});
  }
  return job.format != GL_STENCIL_INDEX && (dimensions(job) < 3 || job.type != GL_BITMAP) &&
         (!has_levels(job) || has_valid_levels(job));
}

Layout input_layout(const Job& job) {
  return {*find_format(job.format),
          *find_type(job.type),
          {job.width, job.height, job.depth},
          dimensions(job) == 3 ? job.unpack : without_slices(job.unpack)};
}

Layout output_layout(const Job& job) {
  return {*find_format(job.format),
          *find_type(job.out_type),
          {job.out_width, job.out_height, 1},
          without_slices(job.pack)};
}

}  // namespace images

using namespace images;

std::size_t Images::input_size(const Job& job) {
  return has_valid_arguments(job) ? input_layout(job).byte_size() : 0;
}

std::size_t Images::output_size(const Job& job) {
  return job.call == Call::scale && has_valid_arguments(job) ? output_layout(job).byte_size() : 0;
}

bool Images::is_well_formed(const Job& job) {
  if (job.call < Call::scale || job.call > Call::levels_3d) return false;
  if ((dimensions(job) < 2 && job.height != 1) || (dimensions(job) < 3 && job.depth != 1)) {
    return false;
  }
  const bool valid = has_valid_arguments(job);
  const bool scales = valid && job.call == Call::scale;
  return is_within_bounds(valid ? Size{job.width, job.height, job.depth} : Size{}, job.unpack) &&
         is_within_bounds(scales ? Size{job.out_width, job.out_height, 1} : Size{}, job.pack) &&
         job.pixels.size() >= input_size(job);
}

}  // namespace glung::cases
