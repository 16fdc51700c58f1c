#include "legacy/geometry.hpp"

#include <algorithm>
#include <cstdint>

#include "mesh/assembly.hpp"

namespace glung::legacy {

void Geometry::make_room(std::size_t wanted) {
  std::size_t room = SIZE_MAX;
  for_each_column([&](std::vector<Float4>& column, int) {
    if (column.capacity() < wanted) column.reserve(2 * wanted);
    room = std::min(room, column.capacity());
  });
  room_ = room;
  varying_with_room_ = varying;
}

void Assembly::assemble(const Geometry& geometry) {
  std::size_t most = 0;
  for (const Run& run : geometry.runs) most += std::size_t{3} * run.count;
  indices.resize(most);
  parts.clear();
  Index* next = indices.data();
  for (const Run& run : geometry.runs) {
    const Primitive primitive = reduced(run.primitive);
    if (parts.empty() || parts.back().primitive != primitive) {
      parts.push_back({primitive, static_cast<Index>(next - indices.data()), 0});
    }
    Index* const first = next;
    const auto add = [&next, start = run.first](auto... places) {
      ((*next++ = start + static_cast<Index>(places)), ...);
    };
    switch (primitive) {
      case Primitive::points:
        for (std::size_t place = 0; place < run.count; ++place) add(place);
        break;
      case Primitive::lines: mesh::for_each_line(run.primitive, run.count, add); break;
      default: mesh::for_each_triangle(run.primitive, run.count, add);
    }
    if (run.is_indexed)
      std::transform(first, next, first, [&](Index place) { return geometry.order[place]; });
    parts.back().count += static_cast<Index>(next - first);
  }
  indices.resize(next - indices.data());
}

}  // namespace glung::legacy
