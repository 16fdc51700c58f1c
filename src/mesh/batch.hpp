// Primitives that are gathered for one draw, by the porting API and by libglux-legacy.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/simd.hpp"
#include "mesh/mesh.hpp"

namespace glung::mesh {

struct Run {
  Primitive primitive;
  Index first, count;  // of the vertices or, if it is indexed, of the entries of `order`
  bool is_indexed = false;
};

// Each attribute that varies has a column, with a value for every vertex. The others take their
// current value when the batch is drawn. The first attribute is the position.
template <int attribute_count>
struct Batch {
  using Column = std::vector<simd::Float4>;
  using Values = std::array<simd::Float4, attribute_count>;

  std::size_t size() const { return columns[0].size(); }
  // A batch of this size stays in the cache on its way to the driver.
  bool is_worth_a_draw() const { return size() >= 1000; }
  bool varies(int which) const { return (varying >> which & 1) != 0; }
  Index vertex_of(const Run& run, std::size_t place) const {
    return run.is_indexed ? order[run.first + place] : static_cast<Index>(run.first + place);
  }

  // Gives the attribute a column, in which the vertices so far have this value.
  void let_vary(int which, simd::Float4 value) {
    if (varies(which)) return;
    columns[which].assign(size(), value);
    varying |= 1U << which;
  }

  // Changes one of the current values, but not for the vertices so far.
  void set(Values& current, int which, simd::Float4 value) {
    if (!varies(which) && size() > 0 && simd::any_lane(value != current[which])) {
      let_vary(which, current[which]);
    }
    current[which] = value;
  }

  // Adds vertices with these values. If memory fails, none is added.
  void add(const Values& values) {
    if (size() >= room_ || varying != varying_with_room_) make_room(size() + 1);
    for_each_column([&](Column& column, int which) { column.push_back(values[which]); });
  }
  void add(const Values& values, std::size_t count) {
    const std::size_t wanted = size() + count;
    make_room(wanted);
    for_each_column([&](Column& column, int which) { column.resize(wanted, values[which]); });
  }

  void clear() {
    for_each_column([](Column& column, int) { column.clear(); });
    varying = 1;
    order.clear();
    runs.clear();
  }

  template <class Visit>
  void for_each_column(Visit visit) {
    for (unsigned left = varying; left != 0; left &= left - 1) {
      visit(columns[std::countr_zero(left)], std::countr_zero(left));
    }
  }

  std::array<Column, attribute_count> columns;
  unsigned varying = 1;  // a bit for each attribute
  std::vector<Index> order;
  std::vector<Run> runs;

 private:
  [[gnu::noinline]] void make_room(std::size_t wanted) {
    std::size_t room = SIZE_MAX;
    for_each_column([&](Column& column, int) {
      if (column.capacity() < wanted) column.reserve(2 * wanted);
      room = std::min(room, column.capacity());
    });
    room_ = room;
    varying_with_room_ = varying;
  }

  std::size_t room_ = 0;  // in each of these columns:
  unsigned varying_with_room_ = 0;
};

// The primitives as the separate points, lines and triangles that every GL draws, in their order.
struct Assembly {
  struct Part {
    Primitive primitive;
    Index first, count;
  };

  template <int attribute_count>
  void assemble(const Batch<attribute_count>& batch) {
    assemble(batch.runs, batch.order);
  }

  std::vector<Index> indices;
  std::vector<Part> parts;

 private:
  void assemble(std::span<const Run> runs, std::span<const Index> order);
};

inline Primitive reduced(Primitive primitive) {
  return primitive == Primitive::points     ? Primitive::points
         : primitive < Primitive::triangles ? Primitive::lines
                                            : Primitive::triangles;
}

}  // namespace glung::mesh
