#include "image/pixels/filter.hpp"

#include <algorithm>

#include "base/invariant.hpp"

namespace glung::image {

Tiling::Tiling(std::span<const Taps> columns, int most_pixels) {
  GLU_NG_ASSERT(std::ranges::is_sorted(columns, {}, &Taps::first));
  GLU_NG_ASSERT(std::ranges::is_sorted(columns, {}, &Taps::last));
  const auto total = static_cast<int>(columns.size());
  for (int first = 0, count = 0; first < total; first += count) {
    const int origin = columns[first].first;
    const auto candidates = columns.subspan(first, std::min(most_pixels, total - first));
    const auto fits = [&](const Taps& taps) { return taps.last - origin < most_pixels; };
    count = std::max(
        1, static_cast<int>(std::ranges::partition_point(candidates, fits) - candidates.begin()));
    tiles.push_back({{first, count}, {origin, columns[first + count - 1].last - origin + 1}});
    widest_output = std::max(widest_output, count);
    widest_source = std::max(widest_source, tiles.back().source.count);
  }
}

}  // namespace glung::image
