#include "mesh/batch.hpp"

#include "mesh/assembly.hpp"

namespace glung::mesh {

void Assembly::assemble(std::span<const Run> runs, std::span<const Index> order) {
  std::size_t most = 0;
  for (const Run& run : runs) most += std::size_t{3} * run.count;
  indices.resize(most);
  parts.clear();
  Index* next = indices.data();
  for (const Run& run : runs) {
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
      case Primitive::lines: for_each_line(run.primitive, run.count, add); break;
      default: for_each_triangle(run.primitive, run.count, add);
    }
    if (run.is_indexed)
      std::transform(first, next, first, [&](Index place) { return order[place]; });
    parts.back().count += static_cast<Index>(next - first);
  }
  indices.resize(next - indices.data());
}

}  // namespace glung::mesh
