// Vertices, and the primitives that join them.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "legacy/state.hpp"
#include "mesh/mesh.hpp"

namespace glung::legacy {

using mesh::Index;

struct Run {
  Primitive primitive;
  Index first, count;  // of the vertices or, if it is indexed, of the entries of `order`
  bool is_indexed = false;
};

// glMaterial between two vertices: those before `vertex` were lit with these materials.
struct EarlierMaterials {
  std::size_t vertex;
  std::array<Material, 2> materials;
};

// Each attribute that varies has a column, with a value for every vertex. The others take their
// current value when the geometry is drawn.
struct Geometry {
  std::size_t size() const { return columns[attribute::position].size(); }
  bool varies(int which) const { return (varying >> which & 1) != 0; }
  Index vertex_of(const Run& run, std::size_t place) const {
    return run.is_indexed ? order[run.first + place] : static_cast<Index>(run.first + place);
  }

  // Gives the attribute a column, in which the vertices so far have this value.
  void let_vary(int which, Float4 value) {
    if (varies(which)) return;
    columns[which].assign(size(), value);
    varying |= 1U << which;
  }

  // Adds vertices with these values. If memory fails, none is added.
  void add(const Attributes& values) {
    if (size() >= room_ || varying != varying_with_room_) make_room(size() + 1);
    for_each_column(
        [&](std::vector<Float4>& column, int which) { column.push_back(values[which]); });
  }
  void add(const Attributes& values, std::size_t count) {
    const std::size_t wanted = size() + count;
    make_room(wanted);
    for_each_column(
        [&](std::vector<Float4>& column, int which) { column.resize(wanted, values[which]); });
  }

  void clear() {
    for_each_column([](std::vector<Float4>& column, int) { column.clear(); });
    varying = 1U << attribute::position;
    order.clear();
    runs.clear();
    earlier_materials.clear();
  }

  template <class Visit>
  void for_each_column(Visit visit) {
    for (unsigned left = varying; left != 0; left &= left - 1) {
      visit(columns[std::countr_zero(left)], std::countr_zero(left));
    }
  }

  std::array<std::vector<Float4>, attribute::count> columns;
  unsigned varying = 1U << attribute::position;
  std::vector<Index> order;
  std::vector<Run> runs;
  std::vector<EarlierMaterials> earlier_materials;

 private:
  void make_room(std::size_t wanted);

  std::size_t room_ = 0;  // in each of these columns:
  unsigned varying_with_room_ = 0;
};

// The primitives as the separate points, lines and triangles that every GL draws, in their order.
struct Assembly {
  struct Part {
    Primitive primitive;
    Index first, count;
  };

  void assemble(const Geometry& geometry);

  std::vector<Index> indices;
  std::vector<Part> parts;
};

inline Primitive reduced(Primitive primitive) {
  return primitive == Primitive::points     ? Primitive::points
         : primitive < Primitive::triangles ? Primitive::lines
                                            : Primitive::triangles;
}

}  // namespace glung::legacy
