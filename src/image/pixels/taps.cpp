#include "image/pixels/taps.hpp"

#include <algorithm>

namespace glung::image {

Tiling::Tiling(std::span<const Taps> columns, int components, int strip_vectors) {
  const int most_pixels = strip_vectors / components;
  const auto total = static_cast<int>(columns.size());
  for (int first = 0, count = 0; first < total; first += count) {
    const int origin = columns[first].first;
    const auto candidates = columns.subspan(first, std::min(most_pixels, total - first));
    const auto fits = [&](const Taps& taps) { return taps.last - origin < most_pixels; };
    count = static_cast<int>(std::partition_point(candidates.begin(), candidates.end(), fits) -
                             candidates.begin());
    // Sixteen pixels of any type are whole blocks, which are the quickest to write.
    if (count > 16 && first + count < total) count -= count % 16;
    count = std::max(count, 1);

    const Tile tile{{first, count}, {origin, columns[first + count - 1].last - origin + 1}};
    tiles_.push_back(tile);
    widest_output_ = std::max(widest_output_, tile.output.count);
    widest_source_ = std::max(widest_source_, tile.source.count);
  }
}

}  // namespace glung::image
