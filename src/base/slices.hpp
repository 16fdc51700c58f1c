// One array that holds several lists end to end, with a second array of where each stops.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

namespace glung {

// Visits the consecutive slices of `items`, each of which stops at its index in `ends`.
template <class Items, class Ends, class Visit>
void for_each_slice(Items&& items, const Ends& ends, Visit visit) {
  std::size_t first = 0;
  for (const std::size_t end : ends) {
    visit(std::span(items).subspan(first, end - first));
    first = end;
  }
}

// Copies `items` into `sorted`, which is as long, in the order of bucket_of(item). Items of one
// bucket keep their order. `ends` must have an element for each bucket, and is left holding where
// each stops, as for_each_slice() takes it.
template <class Items, class BucketOf, class Sorted, class Ends>
void bucket_sort(const Items& items, BucketOf bucket_of, Sorted&& sorted, Ends&& ends) {
  std::fill(ends.begin(), ends.end(), 0);
  for (const auto& item : items) ++ends[bucket_of(item)];
  auto start = decltype(+ends[0]){0};
  for (auto& end : ends) start += std::exchange(end, start);
  for (const auto& item : items) sorted[ends[bucket_of(item)]++] = item;
}

}  // namespace glung
