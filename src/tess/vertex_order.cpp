#include "tess/vertex_order.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

#include "base/simd.hpp"
#include "tess/ties.hpp"

namespace glung::tess {
namespace {

constexpr int position_bits = 7;
constexpr std::size_t few = std::size_t{1} << position_bits;
constexpr std::size_t max_buckets = 1024;
constexpr int max_depth = 6;

// Maps an interval onto the integers 0 to `last`, keeping order.
class Scale {
 public:
  Scale(double low, double high, std::size_t last)
      : low_(low), factor_(high - low > 1e-300 ? static_cast<double>(last) / (high - low) : 0) {}

  std::int32_t operator()(double value) const {
    return static_cast<std::int32_t>((value - low_) * factor_);
  }

 private:
  double low_, factor_;
};

Box bounds(std::span<const Point> points, std::span<const Vertex> vertices) {
  Box box{points[vertices[0]], points[vertices[0]]};
  for (const Vertex vertex : vertices) box.include(points[vertex]);
  return box;
}

// For each of the distinct keys, how many are smaller. Both arrays have room for whole vectors.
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

class Sorter {
 public:
  explicit Sorter(std::span<const Point> points) : points_(points) {}

  // `spare` is as long as `vertices`.
  void sort(std::span<Vertex> vertices, std::span<Vertex> spare, const Box& box, int depth) {
    if (vertices.size() > few) return distribute(vertices, spare, box, depth);
    if (vertices.size() > 4) sort_roughly(vertices, box);
    sort_by_insertion(vertices);
  }

  [[nodiscard]] bool found_ties() const { return found_ties_; }

 private:
  [[gnu::noinline]] void distribute(std::span<Vertex> vertices, std::span<Vertex> spare,
                                    const Box& box, int depth) {
    if (depth == max_depth || box.low == box.high) return sort_by_comparison(vertices);

    const std::size_t buckets = std::min(vertices.size() / 24, max_buckets);
    const int axis = box.low.x() < box.high.x() ? 0 : 1;
    const Scale bucket_of(box.low.xy[axis], box.high.xy[axis], buckets);
    std::array<Index, max_buckets + 2> starts;
    std::fill_n(starts.begin(), buckets + 2, 0);
    for (const Vertex vertex : vertices) ++starts[bucket_of(points_[vertex].xy[axis]) + 1];
    std::partial_sum(starts.begin(), starts.begin() + buckets + 1, starts.begin());
    for (const Vertex vertex : vertices)
      spare[starts[bucket_of(points_[vertex].xy[axis])]++] = vertex;
    std::copy(spare.begin(), spare.end(), vertices.begin());

    Index start = 0;
    for (const Index end : std::span(starts).first(buckets + 1)) {
      const auto bucket = vertices.subspan(start, end - start);
      if (bucket.size() > 1) {
        sort(bucket, spare.first(bucket.size()), bounds(points_, bucket), depth + 1);
      }
      start = end;
    }
  }

  // Nearly sorts them, by ranking coarse keys without a branch.
  void sort_roughly(std::span<Vertex> vertices, const Box& box) {
    const Scale column(box.low.x(), box.high.x(), (1 << 16) - 1);
    const Scale row(box.low.y(), box.high.y(), (1 << 8) - 1);
    const std::size_t count = vertices.size();
    std::array<std::int32_t, few + 16> keys;
    std::array<std::int32_t, few> ranks;
    std::array<Vertex, few> unsorted;
    for (std::size_t i = 0; i < count; ++i) {
      const Point point = points_[unsorted[i] = vertices[i]];
      keys[i] = (column(point.x()) << 8 | row(point.y())) << position_bits | static_cast<int>(i);
    }
    std::fill_n(keys.begin() + count, 16, 0);
    simd::dispatch(count_smaller, keys.data(), count, ranks.data());
    for (std::size_t i = 0; i < count; ++i) vertices[ranks[i]] = unsorted[i];
  }

  void sort_by_insertion(std::span<Vertex> vertices) {
    for (std::size_t i = 1; i < vertices.size(); ++i) {
      const Vertex vertex = vertices[i];
      const Point point = points_[vertex];
      for (std::size_t place = i; place > 0 && precedes(point, points_[vertices[place - 1]]);
           --place) {
        if (point == points_[vertices[place - 1]]) {
          found_ties_ = true;
          break;
        }
        vertices[place] = std::exchange(vertices[place - 1], vertex);
      }
    }
  }

  void sort_by_comparison(std::span<Vertex> vertices) {
    std::sort(vertices.begin(), vertices.end(),
              [&](Vertex a, Vertex b) { return !precedes(points_[b], points_[a]); });
    const auto coincide = [&](Vertex a, Vertex b) { return points_[a] == points_[b]; };
    found_ties_ |= std::adjacent_find(vertices.begin(), vertices.end(), coincide) != vertices.end();
  }

  std::span<const Point> points_;
  bool found_ties_ = false;
};

}  // namespace

// Those that have edges.
inline void VertexOrder::list_vertices(const Mesh& mesh, std::span<const Index> contour_ends) {
  sorted_.clear();
  Vertex* out = sorted_.extend(mesh.vertex_count());
  for_each_as_mesa(contour_ends, [&](Index index) {
    *out = Mesh::first_point + index;
    out += mesh.lead(*out) != absent ? 1 : 0;
  });
  sorted_.resize(out - sorted_.data());
}

std::span<const Vertex> VertexOrder::sort(const Mesh& mesh, std::span<const Index> contour_ends,
                                          const Box& box) {
  list_vertices(mesh, contour_ends);
  scratch_.clear();
  if (sorted_.size() > few) scratch_.resize(sorted_.size());
  Sorter sorter(mesh.points());
  sorter.sort(sorted_, scratch_, box, 0);
  if (sorter.found_ties()) order_ties(mesh, contour_ends);
  if (sorted_.size() > max_kept_points) scratch_.release();
  sorted_.push_back(end_mark);
  return sorted_;
}

void VertexOrder::order_ties(const Mesh& mesh, std::span<const Index> contour_ends) {
  // A vertex's rank is the first place in the order that holds its point.
  auto& ranks = scratch_;
  ranks.resize(mesh.vertex_count());
  for (Index place = 0, rank = 0; place < sorted_.size(); ++place) {
    if (mesh.point(sorted_[place]) != mesh.point(sorted_[rank])) rank = place;
    ranks[sorted_[place]] = rank;
  }
  list_vertices(mesh, contour_ends);
  Buffer<Ranked, few> items;
  items.reserve(sorted_.size());
  for (const Vertex vertex : sorted_) items.push_back({ranks[vertex], vertex});
  shuffle_as_mesa(items);

  auto& next_place = scratch_;
  std::iota(next_place.begin(), next_place.end(), 0);
  for (std::size_t i = items.size(); i-- > 0;) {
    sorted_[next_place[items[i].rank]++] = items[i].vertex;
  }
}

}  // namespace glung::tess
