// How a run of vertices becomes separate lines or triangles. Corners are places in the run.
#pragma once

#include <cstddef>

#include "base/primitive.hpp"

namespace glung::mesh {

// Calls visit(a, b) for each line of Primitive::lines, line_strip or line_loop.
template <class Visit>
void for_each_line(Primitive primitive, std::size_t count, Visit visit) {
  const std::size_t step = primitive == Primitive::lines ? 2 : 1;
  for (std::size_t i = 1; i < count; i += step) visit(i - 1, i);
  if (primitive == Primitive::line_loop && count > 1) visit(count - 1, std::size_t{0});
}

// Calls visit(a, b, c) for each triangle. The diagonals are those of Mesa's driver, so that the
// same pixels are covered. Each triangle ends on the vertex that gives its face a flat colour.
template <class Visit>
void for_each_triangle(Primitive primitive, std::size_t count, Visit visit) {
  constexpr std::size_t first = 0;
  const auto from = [&](std::size_t start, std::size_t step, auto add) {
    for (std::size_t i = start; i < count; i += step) add(i);
  };
  switch (primitive) {
    case Primitive::triangles: return from(2, 3, [&](auto i) { visit(i - 2, i - 1, i); });
    case Primitive::triangle_strip:
      return from(2, 1, [&](auto i) { visit(i - 2 + i % 2, i - 1 - i % 2, i); });
    case Primitive::triangle_fan: return from(2, 1, [&](auto i) { visit(first, i - 1, i); });
    case Primitive::quads:
      return from(3, 4, [&](auto i) { visit(i - 3, i - 2, i), visit(i - 2, i - 1, i); });
    case Primitive::quad_strip:
      return from(3, 2, [&](auto i) { visit(i - 3, i - 2, i), visit(i - 1, i - 3, i); });
    default: return from(2, 1, [&](auto i) { visit(i - 1, i, first); });
  }
}

}  // namespace glung::mesh
