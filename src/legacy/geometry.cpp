#include "legacy/geometry.hpp"

#include "mesh/assembly.hpp"

namespace glung::legacy {

void Assembly::assemble(const Geometry& geometry) {
  indices.clear();
  parts.clear();
  for (const Run& run : geometry.runs) {
    const Primitive primitive = reduced(run.primitive);
    if (parts.empty() || parts.back().primitive != primitive) {
      parts.push_back({primitive, static_cast<Index>(indices.size()), 0});
    }
    const auto add = [&](auto... places) {
      (indices.push_back(geometry.vertex_of(run, places)), ...);
    };
    switch (primitive) {
      case Primitive::points:
        for (std::size_t place = 0; place < run.count; ++place) add(place);
        break;
      case Primitive::lines: mesh::for_each_line(run.primitive, run.count, add); break;
      default: mesh::for_each_triangle(run.primitive, run.count, add);
    }
    parts.back().count = static_cast<Index>(indices.size()) - parts.back().first;
  }
}

}  // namespace glung::legacy
