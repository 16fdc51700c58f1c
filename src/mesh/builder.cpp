#include "mesh/builder.hpp"

#include <bit>
#include <new>
#include <utility>

#include "base/simd.hpp"
#include "matrix/transform.hpp"
#include "mesh/assembly.hpp"

namespace glung::mesh {
namespace {

using Words = std::array<std::uint64_t, sizeof(Vertex) / sizeof(std::uint64_t)>;

// Adding zero makes one of the two zeros with which a cone's apex comes out. The middle lanes are
// added alternately, since one wide load of values just stored one by one would stall the CPU.
Vertex vertex_at(float x, float y, float z, const Vertex& current) {
  using Float4 = simd::Vector<float, 4>;
  const auto& [position, n, t, rgba] = current;
  return std::bit_cast<Vertex>(std::array{Float4{x, y, z, n.x} + 0,
                                          Float4{n.y, 0, t.x, 0} + Float4{0, n.z, 0, t.y},
                                          simd::load<4>(rgba.data()) + 0});
}

// Floats differ mostly in their high bits, which a product alone would not bring down.
std::uint64_t hash(const Words& words) {
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
  std::uint64_t sum = 0, factor = golden;
  for (const std::uint64_t word : words) {
    sum += (word ^ word >> 32) * factor;
    factor *= golden;
  }
  return (sum ^ sum >> 32) * golden >> 32;
}

bool same_bits(const Vertex& vertex, const Words& words) {
  const auto others = std::bit_cast<Words>(vertex);
  std::uint64_t changed = 0;
  for (std::size_t i = 0; i < words.size(); ++i) changed |= words[i] ^ others[i];
  return changed == 0;
}

}  // namespace

void Builder::require_room(std::size_t vertices) const {
  if (vertices > max_vertices + unmerged_ - mesh_.vertices.size()) throw std::bad_alloc();
}

void Builder::begin(Primitive primitive) {
  primitive_ = primitive;
  run_.clear();
}

void Builder::add_vertex(float x, float y, float z) {
  const Vertex vertex = vertex_at(x, y, z, current);
  const Index index = mesh_.vertices.size() < unmerged_ ? append(vertex)
                      : placement_                      ? merge_placed({x, y, z}, *placement_)
                                                        : merge(vertex, inherited);
  if (run_.size() == max_indices) throw std::bad_alloc();
  run_.push_back(index);
}

void Builder::end() {
  switch (primitive_) {
    case Primitive::points:
      mesh_.points.insert(mesh_.points.end(), run_.begin(), run_.end());
      break;
    case Primitive::lines:
    case Primitive::line_loop:
    case Primitive::line_strip:
      for_each_line(primitive_, run_.size(), [&](std::size_t a, std::size_t b) { add_line(a, b); });
      break;
    default: add_faces();
  }
  check_size();
}

void Builder::end_as_outline() {
  const bool fan = primitive_ == Primitive::triangle_fan;
  for (std::size_t i = 1; i < run_.size(); ++i) {
    if (fan || i % 2 == 1) add_line(i - 1, i);
    if (i > 1) add_line(fan ? 0 : i - 2, i);
  }
  check_size();
}

void Builder::add(const Recording& recording) {
  const Vertex outer = current;
  const Attributes outer_inherited = inherited;
  recording.mesh.for_each_list([&](Primitive primitive, const std::vector<Index>& indices) {
    begin(primitive);
    for (const Index index : indices) {
      current = recording.vertex(index, outer);
      inherited = outer_inherited & Attributes(recording.inherited[index]);
      vertex(current.position);
    }
    end();
  });
  current = outer;
  copy_attributes(current, recording.last, recording.sets);
  inherited = outer_inherited & ~recording.sets;
}

void Builder::place(const Matrix4f& matrix) {
  placement_.reset();
  if (matrix.entries == Matrix4f().entries) return;
  const auto [cofactors, determinant] = matrix::cofactors_3x3(matrix.as<double>());
  std::array<Vec3f, 3> columns;
  bool turns = false;
  for (int c = 0; c < 3; ++c) {
    const Vec3d column = {cofactors[c][0], cofactors[c][1], cofactors[c][2]};
    columns[c] = (column * (determinant == 0 ? 1 : 1 / determinant)).as<float>();
    for (int r = 0; r < 3; ++r) turns |= matrix(r, c) != Matrix4f()(r, c);
  }
  placement_ = {matrix, turns ? std::optional(columns) : std::nullopt};
}

void Builder::start(Lifetime lifetime) {
  constexpr std::size_t most_kept = std::size_t{4} << 20, most_unmerged = std::size_t{1} << 18;
  unmerged_ = lifetime == Lifetime::one_draw ? most_unmerged : 0;
  if (mesh_.bytes() + run_.size() * sizeof(Index) > most_kept) take();
  mesh_.vertices.clear();
  mesh_.triangles.clear();
  mesh_.lines.clear();
  mesh_.points.clear();
  mesh_.own = Mesh().own;
  inherited = ~mesh_.own;
  inherited_.clear();
  placement_.reset();
  table_.clear();
}

Recording Builder::take() {
  table_ = std::vector<Index>();
  run_ = std::vector<Index>();
  Attributes by_some, by_all = ~Mesh().own;
  for (const Attributes each : inherited_) by_some |= each, by_all &= each;
  mesh_.own = ~by_all;
  return {.mesh = std::exchange(mesh_, {}),
          .inherited = std::exchange(inherited_, {}),
          .mixed = by_some & ~by_all,
          .sets = ~inherited,
          .last = current,
          .motion = std::nullopt};
}

Index Builder::merge_placed(Vec3f position, const Placement& placement) {
  const Matrix4f& m = placement.matrix;
  const auto row = [&](int r) {
    return m(r, 0) * position.x + m(r, 1) * position.y + m(r, 2) * position.z + m(r, 3);
  };
  Vertex values = current;
  Attributes its_inherited = inherited;
  if (placement.normal_matrix) {
    const auto& [x, y, z] = *placement.normal_matrix;
    values.normal = x * current.normal.x + y * current.normal.y + z * current.normal.z;
    // A normal that is supplied later would not be turned.
    its_inherited[attribute::normal] = false;
  }
  const float w = row(3);
  return merge(vertex_at(row(0) / w, row(1) / w, row(2) / w, values), its_inherited);
}

inline Index Builder::append(const Vertex& vertex) {
  mesh_.vertices.push_back(vertex);
  return static_cast<Index>(mesh_.vertices.size() - 1);
}

Index Builder::merge(const Vertex& vertex, Attributes its_inherited) {
  if (4 * (mesh_.vertices.size() - unmerged_) >= table_.size()) grow_table();
  const auto bits = static_cast<std::uint8_t>(its_inherited.to_ulong());
  Index& slot = slot_of(vertex, bits);
  if (slot == 0) {
    require_room(1);
    inherited_.push_back(bits);
    slot = append(vertex) + 1;
  }
  return slot - 1;
}

inline Index& Builder::slot_of(const Vertex& vertex, std::uint8_t its_inherited) {
  const auto words = std::bit_cast<Words>(vertex);
  for (std::uint64_t place = hash(words);; ++place) {
    Index& slot = table_[static_cast<std::size_t>(place & (table_.size() - 1))];
    if (slot == 0) return slot;
    if (same_bits(mesh_.vertices[slot - 1], words) &&
        inherited_[slot - 1 - unmerged_] == its_inherited)
      return slot;
  }
}

void Builder::grow_table() {
  table_.assign(table_.empty() ? 64 : 4 * table_.size(), 0);
  for (std::size_t i = unmerged_; i < mesh_.vertices.size(); ++i) {
    slot_of(mesh_.vertices[i], inherited_[i - unmerged_]) = static_cast<Index>(i + 1);
  }
}

void Builder::check_size() const {
  if (mesh_.index_count() > max_indices) throw std::bad_alloc();
}

void Builder::add_line(std::size_t a, std::size_t b) {
  for (const std::size_t end : {a, b}) mesh_.lines.push_back(run_[end]);
}

void Builder::add_faces() {
  std::vector<Index>& triangles = mesh_.triangles;
  std::size_t size = triangles.size();
  triangles.resize(size + 3 * run_.size());
  for_each_triangle(primitive_, run_.size(), [&](std::size_t i, std::size_t j, std::size_t k) {
    const Index a = run_[i], b = run_[j], c = run_[k];
    if (a == b || b == c || c == a) return;
    for (const Index corner : {a, b, c}) triangles[size++] = corner;
  });
  triangles.resize(size);
}

}  // namespace glung::mesh
