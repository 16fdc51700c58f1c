// Hands an evaluated curve or surface to a sink, in Mesa's order. A sink is small, and has
// begin(Primitive) and end(), and texcoord, color, normal and vertex, which take the members of a
// Vertex.
#pragma once

#include <algorithm>
#include <span>

#include "nurbs/mesh/mesher.hpp"
#include "nurbs/sample/curve.hpp"
#include "nurbs/spline/evaluator.hpp"

namespace glung::nurbs {

// Mesa's order of patches and quad strips, or the renderer's, with glEvalMesh2's triangle strips.
enum class Strips { as_mesa_calls_back, as_gl_draws };

// Hands over the values of one vertex. The loops work on a copy of it, which stays in registers
// while the sink calls out.
template <class Sink>
struct Sender {
  GLU_NG_INLINE void operator()(const Vertex& vertex) const {
    if (attributes.has(Attribute::texcoord)) [[unlikely]]
      sink.texcoord(vertex.texcoord);
    if (attributes.has(Attribute::color)) [[unlikely]]
      sink.color(vertex.color);
    if (attributes.has(Attribute::normal)) [[likely]]
      sink.normal(vertex.normal);
    if (attributes.has(Attribute::position)) [[likely]]
      sink.vertex(vertex.position);
  }

  Sink sink;
  AttributeSet attributes;
};

template <class Sink>
class Delivery {
 public:
  Delivery(const Patches& patches, Normals normals, Sink sink)
      : evaluator_(patches, normals), sender_{sink, evaluator_.attributes()} {}

  void curve(const CurveLayout& layout) {
    const Sender<Sink> send = sender_;
    for (const Stretch& stretch : layout.stretches) {
      send.sink.begin(Primitive::line_strip);
      evaluator_.along_curve(stretch.span, stretch.samples, send);
      send.sink.end();
    }
  }

  void surface(const SurfaceLayout& layout, Strips order) {
    Mesher mesher(layout);
    if (order == Strips::as_gl_draws) {
      for (const Piece& piece : layout.pieces) draw(piece.patch, mesher.mesh(piece), order);
      return;
    }
    // The patches come last to first, but the pieces of each in order.
    for (auto end = layout.pieces.end(); end != layout.pieces.begin();) {
      auto first = end - 1;
      while (first != layout.pieces.begin() && first[-1].patch == first->patch) --first;
      for (const Piece& piece : std::span(first, end)) draw(piece.patch, mesher.mesh(piece), order);
      end = first;
    }
  }

 private:
  // About so many vertices of a lattice, in a multiple of 8 lines, are evaluated at a time. That
  // fills the vectors and stays in the cache.
  static constexpr int batch_size = 512;

  void draw(PatchIndex patch, const Tile& tile, Strips order) {
    if (!tile.runs.empty()) runs(patch, tile);
    for (const Block& block : tile.blocks) strips(patch, tile, block, order);
  }

  [[gnu::noinline]] void runs(PatchIndex patch, const Tile& tile) {
    const Vertex* const vertices = evaluator_.at(patch, tile.points);
    const Sender<Sink> send = sender_;
    const Index* next = tile.indices.begin();
    for (const Run& run : tile.runs) {
      send.sink.begin(run.primitive);
      for (const Index* end = tile.indices.begin() + run.end; next != end; ++next)
        send(vertices[*next]);
      send.sink.end();
    }
  }

  // Columns from the left, each running up; or rows from the top, each running left. GL's rows run
  // right, and are triangle strips.
  void strips(PatchIndex patch, const Tile& tile, const Block& block, Strips order) {
    const bool as_gl = order == Strips::as_gl_draws;
    const bool by_rows = as_gl || tile.columns.cells() < tile.rows.cells();
    Block batch = block;
    Range& lines = by_rows ? batch.rows : batch.columns;
    const int end = lines.last;
    const int length = (by_rows ? block.columns : block.rows).cells();
    const int strips_per_batch = std::max(batch_size / length / 8, 1) * 8 - 1;
    for (; lines.first < end; lines.first += strips_per_batch) {
      lines.last = std::min(end, lines.first + strips_per_batch);
      const auto [vertices, column] = evaluator_.on_lattice(patch, tile, batch);
      for (int i = 0; i < lines.cells(); ++i) {
        if (as_gl) {
          strip(Primitive::triangle_strip, vertices + i, 1, column, length);
        } else if (by_rows) {
          strip(Primitive::quad_strip, vertices + length * column + i + 1, -1, -column, length);
        } else {
          strip(Primitive::quad_strip, vertices + i * column + length, column, -1, length);
        }
      }
    }
  }

  // `across` leads from a vertex on the strip's left to its partner, and `ahead` to the next.
  [[gnu::noinline]] void strip(Primitive primitive, const Vertex* left, std::ptrdiff_t across,
                               std::ptrdiff_t ahead, int cells) {
    const Sender<Sink> send = sender_;
    send.sink.begin(primitive);
    for (;; left += ahead) {
      send(left[0]);
      send(left[across]);
      if (cells-- == 0) break;
    }
    send.sink.end();
  }

  Evaluator evaluator_;
  Sender<Sink> sender_;
};

}  // namespace glung::nurbs
