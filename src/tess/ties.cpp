#include "tess/ties.hpp"

#include <bit>
#include <cstdint>
#include <utility>

namespace glung::tess {
namespace {

struct QuicksortReplay {
  void partition(std::span<Index> range) {
    while (range.size() > 11 && work_left >= range.size()) {
      work_left -= range.size();
      random = random * 1539415821 + 1;
      std::swap(range[0], range[static_cast<std::size_t>(random % range.size())]);

      // Hoare's partition. Both scans stop at ranks equal to the pivot.
      const Index pivot = ranks[range[0]];
      std::size_t low = 0;
      std::size_t high = range.size() - 1;
      for (;; std::swap(range[low++], range[high--])) {
        while (ranks[range[low]] > pivot) ++low;
        while (ranks[range[high]] < pivot) --high;
        if (low >= high) break;
      }
      // The shorter part goes first, which decides who gets the next random numbers.
      const auto front = range.first(low);
      const auto back = range.subspan(high + 1);
      partition(front.size() < back.size() ? front : back);
      range = front.size() < back.size() ? back : front;
    }
  }

  std::span<const Index> ranks;
  // Input that defeats these pivots gets another order of ties, rather than quadratic time.
  std::uint64_t work_left;
  std::uint64_t random = 2016473283;
};

}  // namespace

void shuffle_as_mesa(std::span<Index> vertices, std::span<const Index> ranks) {
  const std::uint64_t count = vertices.size();
  QuicksortReplay{ranks, 8 * count * std::bit_width(count)}.partition(vertices);
}

}  // namespace glung::tess
