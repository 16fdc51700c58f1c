#include "tess/ties.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "base/buffer.hpp"

namespace glung::tess {
namespace {

class QuicksortReplay {
 public:
  explicit QuicksortReplay(std::size_t count)
      : work_left_(8 * std::uint64_t{count} * std::bit_width(count)) {
    stops_.resize(2 * count + 2);
  }

  void partition(std::span<Ranked> range) {
    // Input made to defeat these pivots gets another order of ties, not quadratic time.
    while (range.size() > 11 && work_left_ >= range.size()) {
      work_left_ -= range.size();
      random_ = random_ * 1539415821 + 1;
      std::swap(range[0], range[static_cast<std::size_t>(random_ % range.size())]);
      const auto [front, back] = split(range);
      const bool front_first = front.size() < back.size();
      partition(front_first ? front : back);
      range = front_first ? back : front;
    }
  }

 private:
  // Hoare's partition about the first item. Listing beforehand where his two scans stop saves a
  // branch that cannot be predicted.
  std::array<std::span<Ranked>, 2> split(std::span<Ranked> range) {
    const auto size = static_cast<Index>(range.size());
    const Index pivot = range[0].rank;
    Index* const rising = stops_.data();
    Index* const falling = rising + size + 1;
    Index rising_count = 0;
    Index falling_count = 0;
    for (Index low = 0, high = size - 1; low < size; ++low, --high) {
      rising[rising_count] = low;
      rising_count += range[low].rank <= pivot ? 1 : 0;
      falling[falling_count] = high;
      falling_count += range[high].rank >= pivot ? 1 : 0;
    }
    rising[rising_count] = size;
    falling[falling_count] = 0;
    Index swaps = 0;
    for (; rising[swaps] < falling[swaps]; ++swaps)
      std::swap(range[rising[swaps]], range[falling[swaps]]);
    // A scan also stops at the last item that it was handed by the other.
    const Index low = swaps == 0 ? 0 : std::min(rising[swaps], falling[swaps - 1]);
    const Index high = swaps == 0 ? 0 : std::max(falling[swaps], rising[swaps - 1]);
    return {range.first(low), range.subspan(high + 1)};
  }

  Buffer<Index, 2 * small_polygon> stops_;
  std::uint64_t random_ = 2016473283;
  std::uint64_t work_left_;
};

}  // namespace

void shuffle_as_mesa(std::span<Ranked> items) {
  QuicksortReplay(items.size()).partition(items);
}

}  // namespace glung::tess
