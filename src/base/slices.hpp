#pragma once

#include <cstddef>
#include <span>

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

}  // namespace glung
