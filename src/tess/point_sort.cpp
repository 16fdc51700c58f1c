#include "tess/point_sort.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "base/invariant.hpp"
#include "base/simd.hpp"
#include "base/slices.hpp"

namespace glung::tess {
namespace {

// Up to `few` points are sorted without buckets.
constexpr int place_bits = 7;
constexpr std::size_t few = 1U << place_bits;
constexpr std::size_t points_per_bucket = 24;
constexpr std::size_t max_buckets = 1024;
// Points that are still crowded together after this many rounds of buckets get a plain sort.
constexpr std::size_t max_depth = 6;

// For each of the keys, which all differ, how many are smaller. That takes quadratic time but no
// branch, and so beats other sorts on a few. Both arrays have room for whole pairs of vectors.
constexpr auto count_smaller = []<std::size_t bytes>(simd::Registers<bytes>,
                                                     const std::int32_t* keys, std::size_t count,
                                                     std::int32_t* ranks) GLU_NG_INLINE_LAMBDA {
  constexpr std::size_t lanes = bytes / sizeof(std::int32_t);
  for (std::size_t first = 0; first < count; first += 2 * lanes) {
    const auto low = simd::load<lanes>(keys + first);
    const auto high = simd::load<lanes>(keys + first + lanes);
    simd::Vector<std::int32_t, lanes> low_ranks{};
    simd::Vector<std::int32_t, lanes> high_ranks{};
    for (std::size_t other = 0; other < count; ++other) {
      low_ranks -= low > keys[other];
      high_ranks -= high > keys[other];
    }
    simd::store(ranks + first, low_ranks);
    simd::store(ranks + first + lanes, high_ranks);
  }
};

// Sorts a few vertices by their cells in a grid over the box, of 65,536 columns and 256 rows. It is
// not inlined, so that its arrays are on the stack only once.
[[gnu::noinline]] void sort_by_cell(std::span<Index> vertices, std::span<const Point> points,
                                    const Box& box) {
  const auto factor = [](double cells, double extent) {
    return extent > 1e-300 ? cells / extent : 0;
  };
  const Point scale{factor(65535, box.extent().x()), factor(255, box.extent().y())};
  const std::size_t count = vertices.size();
  std::array<std::int32_t, few + 2 * simd::max_lanes> keys;
  std::array<std::int32_t, few> ranks;
  std::array<Index, few> unsorted;
  for (std::size_t k = 0; k < count; ++k) {
    const Point cell = (points[unsorted[k] = vertices[k]] - box.low) * scale;
    keys[k] = (static_cast<int>(cell.x()) << 8 | static_cast<int>(cell.y())) << place_bits |
              static_cast<int>(k);
  }
  std::fill_n(keys.begin() + count, 2 * simd::max_lanes, 0);
  simd::dispatch(count_smaller, keys.data(), count, ranks.data());
  for (std::size_t k = 0; k < count; ++k) vertices[ranks[k]] = unsorted[k];
}

}  // namespace

// Quick on vertices that are nearly in order. It also notices whether any two coincide.
inline void PointSort::sort_by_insertion(std::span<Index> vertices) {
  const auto points = points_;
  for (std::size_t i = 1; i < vertices.size(); ++i) {
    const Index vertex = vertices[i];
    const Point point = points[vertex];
    for (std::size_t k = i; k > 0 && precedes(point, points[vertices[k - 1]]); --k) {
      if (point == points[vertices[k - 1]]) {
        found_ties_ = true;
        break;
      }
      vertices[k] = std::exchange(vertices[k - 1], vertex);
    }
  }
}

// Sorts vertices that lie in the box, except among close neighbours.
void PointSort::sort_roughly(std::span<Index> vertices, const Box& box, std::size_t depth) {
  if (vertices.size() <= few) return sort_by_cell(vertices, points_, box);
  const int axis = box.low.x() < box.high.x() ? 0 : 1;
  const double low = box.low.xy[axis];
  const double extent = box.extent().xy[axis];
  if (depth == max_depth || extent < 1e-300) {
    std::ranges::sort(vertices, [&](Index a, Index b) {
      return points_[a] == points_[b] ? a < b : precedes(points_[a], points_[b]);
    });
    return;
  }
  const std::size_t buckets = std::min(vertices.size() / points_per_bucket, max_buckets);
  const double scale = static_cast<double>(buckets - 1) / extent;
  const auto bucket_of = [&, points = points_](Index vertex) {
    return static_cast<int>((points[vertex].xy[axis] - low) * scale);
  };
  // Each depth has its own share of `bucket_ends_`.
  const auto ends =
      std::span(bucket_ends_).subspan(bucket_ends_.size() / max_depth * depth, buckets);
  std::ranges::copy(vertices, spare_.begin());
  bucket_sort(std::span(spare_).first(vertices.size()), bucket_of, vertices, ends);
  for_each_slice(vertices, ends, [&](std::span<Index> bucket) {
    if (bucket.size() <= 4) return;
    Box around = Box::at(points_[bucket[0]]);
    for (const Index vertex : bucket) around.include(points_[vertex]);
    sort_roughly(bucket, around, depth + 1);
  });
}

bool PointSort::sort(std::span<Index> vertices, std::span<const Point> points, const Box& box) {
  points_ = points;
  found_ties_ = false;
  spare_.clear();
  spare_.resize(vertices.size());
  bucket_ends_.resize(max_depth * std::min(vertices.size() / points_per_bucket, max_buckets));
  if (vertices.size() > 4) sort_roughly(vertices, box, 0);
  sort_by_insertion(vertices);
  GLU_NG_ASSERT(std::ranges::is_sorted(
      vertices, [&](Index a, Index b) { return !precedes(points[b], points[a]); }));
  return found_ties_;
}

}  // namespace glung::tess
