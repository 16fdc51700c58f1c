// Evaluates all maps of a shape, several points at a time, to the bits that Mesa gets.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "nurbs/pool.hpp"
#include "nurbs/spline/bezier.hpp"

namespace glung::nurbs {

// Values that the shape has no map for are not set. Those that a map lacks are zero.
struct Vertex {
  Point texcoord, color, normal;
  // Divided by the weight. Then 1 on a curve, or u and v on a surface, as Mesa passes them.
  std::array<float, 5> position;
  std::array<float, 3> padding;  // so that no value straddles two cache lines
};

// The vertices of a block, column by column from its top left corner.
struct Lattice {
  const Vertex* vertices;
  std::ptrdiff_t column_stride;
};

enum class Normals { from_map, from_map_or_derivatives, from_derivatives };

// If they are kept, a rational position is x, y, z and w as they were summed.
enum class Weights { divided, kept };

class AttributeSet {
 public:
  void add(Attribute attribute) { bits_ |= bit(attribute); }
  [[nodiscard]] bool has(Attribute attribute) const { return (bits_ & bit(attribute)) != 0; }
  [[nodiscard]] bool is_only(Attribute attribute) const { return bits_ == bit(attribute); }

 private:
  static unsigned bit(Attribute attribute) { return 1u << static_cast<int>(attribute); }

  unsigned bits_ = 0;
};

class Evaluator {
 public:
  struct Batch;

  Evaluator(const Patches& patches, Normals normals, Weights weights)
      : Evaluator(patches, patches.maps(), normals, weights) {}
  // For some of the patches' maps only.
  Evaluator(const Patches& patches, std::span<const BezierMap> maps, Normals normals,
            Weights weights);

  [[nodiscard]] AttributeSet attributes() const { return attributes_; }

  // Each result is valid until the next call, and is padded with real samples to whole vectors.
  const Vertex* at(PatchIndex patch, std::span<const Vec2f> points);
  Lattice on_lattice(PatchIndex patch, const Grid& columns, const Grid& rows,
                     GridRange some_columns, GridRange some_rows);

  // Makes room for so many cells of a curve, after which along_curve() allocates nothing.
  void reserve(int cells) { vertices_.reserve(std::min(cells / 8 * 8 + 8, curve_batch)); }

  // Visits the samples in order, a batch at a time.
  template <class Visit>
  GLU_NG_INLINE void along_curve(std::size_t span, const Grid& samples, Visit visit) {
    for (int first = 0; first <= samples.cells(); first += curve_batch) {
      const GridRange range{first, std::min(first + curve_batch - 1, samples.cells())};
      visit(on_curve(span, samples, range));
    }
  }

 private:
  static constexpr int curve_batch = 64;

  // The work of one map.
  struct Pass {
    const BezierMap* map;
    void (*kernel)(const Batch&);
  };

  std::span<const Vertex> on_curve(std::size_t span, const Grid& samples, GridRange range);
  const Vertex* evaluate(PatchIndex patch, Batch& batch, std::size_t vertices);

  const Patches& patches_;
  Weights weights_;
  std::array<Pass, 4> passes_;
  std::size_t pass_count_ = 0;
  AttributeSet attributes_;
  alignas(16) PooledBuffer<Vertex, 16> vertices_;  // only its room is used
  PooledBuffer<std::byte, 1> workspaces_;          // of a surface
};

}  // namespace glung::nurbs
