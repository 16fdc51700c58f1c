// GLU's entry points, by number and by name.
#pragma once

#include <array>

namespace glung::compare {

namespace entry {
enum Index : int {
#define GLU_ENTRY_POINT(name) name,
#include "entry_points.inc"
#undef GLU_ENTRY_POINT
  count,
  none = count
};
}  // namespace entry

inline constexpr std::array<const char*, entry::count> entry_names = {
#define GLU_ENTRY_POINT(name) #name,
#include "entry_points.inc"
#undef GLU_ENTRY_POINT
};

}  // namespace glung::compare
