#include "mesh/builder.hpp"

#include <bit>
#include <new>
#include <utility>

namespace glung::mesh {
namespace {

using Words = std::array<std::uint64_t, sizeof(Vertex) / sizeof(std::uint64_t)>;

// The apex of a cone comes out with zeros of both signs; adding zero makes them one.
Vertex without_negative_zeros(const Vertex& vertex) {
  auto values = std::bit_cast<std::array<float, sizeof(Vertex) / sizeof(float)>>(vertex);
  for (float& value : values) value += 0.0F;
  return std::bit_cast<Vertex>(values);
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
  if (vertices > max_vertices - mesh_.vertices.size()) throw std::bad_alloc();
}

void Builder::begin(Primitive primitive) {
  primitive_ = primitive;
  run_.clear();
}

void Builder::vertex(Vec3f position) {
  current.position = position;
  const Vertex vertex = without_negative_zeros(current);
  if (4 * mesh_.vertices.size() >= table_.size()) grow_table();
  Index& slot = slot_of(vertex);
  if (slot == 0) {
    require_room(1);
    mesh_.vertices.push_back(vertex);
    slot = static_cast<Index>(mesh_.vertices.size());
  }
  if (run_.size() == max_indices) throw std::bad_alloc();
  run_.push_back(slot - 1);
}

void Builder::end() {
  switch (primitive_) {
    case Primitive::points:
      mesh_.points.insert(mesh_.points.end(), run_.begin(), run_.end());
      break;
    case Primitive::lines: add_lines(2); break;
    case Primitive::line_loop:
      if (run_.size() > 1) run_.push_back(run_.front());
      [[fallthrough]];
    case Primitive::line_strip: add_lines(1); break;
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

void Builder::clear() {
  constexpr std::size_t most_kept = std::size_t{1} << 20;
  if (mesh_.bytes() + run_.size() * sizeof(Index) > most_kept) take();
  mesh_.vertices.clear();
  mesh_.triangles.clear();
  mesh_.lines.clear();
  mesh_.points.clear();
  mesh_.own = Mesh().own;
  table_.clear();
}

Mesh Builder::take() {
  table_ = std::vector<Index>();
  run_ = std::vector<Index>();
  return std::exchange(mesh_, {});
}

inline Index& Builder::slot_of(const Vertex& vertex) {
  const auto words = std::bit_cast<Words>(vertex);
  for (std::uint64_t place = hash(words);; ++place) {
    Index& slot = table_[static_cast<std::size_t>(place & (table_.size() - 1))];
    if (slot == 0 || same_bits(mesh_.vertices[slot - 1], words)) return slot;
  }
}

void Builder::grow_table() {
  table_.assign(table_.empty() ? 64 : 4 * table_.size(), 0);
  Index count = 0;
  for (const Vertex& vertex : mesh_.vertices) slot_of(vertex) = ++count;
}

void Builder::check_size() const {
  if (mesh_.index_count() > max_indices) throw std::bad_alloc();
}

void Builder::add_line(std::size_t a, std::size_t b) {
  for (const std::size_t end : {a, b}) mesh_.lines.push_back(run_[end]);
}

void Builder::add_lines(std::size_t step) {
  for (std::size_t i = 1; i < run_.size(); i += step) add_line(i - 1, i);
}

inline void Builder::add_triangle(std::size_t a, std::size_t b, std::size_t c) {
  if (run_[a] == run_[b] || run_[b] == run_[c] || run_[c] == run_[a]) return;
  for (const std::size_t corner : {a, b, c}) mesh_.triangles.push_back(run_[corner]);
}

// The diagonals are those of Mesa's driver, so that the same pixels are covered. Each triangle ends
// on the vertex that gives its face a flat colour.
void Builder::add_faces() {
  for (std::size_t i = 2; i < run_.size(); ++i) {
    const std::size_t odd = i % 2;
    switch (primitive_) {
      case Primitive::triangles:
        if (i % 3 == 2) add_triangle(i - 2, i - 1, i);
        break;
      case Primitive::triangle_strip: add_triangle(i - 2 + odd, i - 1 - odd, i); break;
      case Primitive::triangle_fan: add_triangle(0, i - 1, i); break;
      case Primitive::quads:
        if (i % 4 != 3) break;
        add_triangle(i - 3, i - 2, i);
        add_triangle(i - 2, i - 1, i);
        break;
      case Primitive::quad_strip:
        if (odd == 0) break;
        add_triangle(i - 3, i - 2, i);
        add_triangle(i - 1, i - 3, i);
        break;
      default: add_triangle(i - 1, i, 0);
    }
  }
}

}  // namespace glung::mesh
