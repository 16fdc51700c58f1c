// Hands an evaluated curve or surface to a sink, in Mesa's order. A sink has begin(Primitive) and
// end(), and texcoord, color, normal and vertex, which take the members of a Vertex.
#pragma once

#include <algorithm>
#include <span>

#include "nurbs/curve.hpp"
#include "nurbs/evaluator.hpp"
#include "nurbs/mesher.hpp"

namespace glung::nurbs {

// Mesa's order of patches and quad strips, or the renderer's, with glEvalMesh2's triangle strips.
enum class Strips { as_mesa_calls_back, as_gl_draws };

template <class Sink>
class Delivery {
 public:
  Delivery(const Patches& patches, Normals normals, Sink& sink)
      : evaluator_(patches, normals),
        sink_(sink),
        texcoords_(evaluator_.yields(Attribute::texcoord)),
        colors_(evaluator_.yields(Attribute::color)),
        normals_(evaluator_.yields(Attribute::normal)),
        positions_(evaluator_.yields(Attribute::position)) {}

  void curve(const CurveLayout& layout) {
    for (const Stretch& stretch : layout.stretches) {
      sink_.begin(Primitive::line_strip);
      evaluator_.along_curve(stretch.span, stretch.samples,
                             [this](const Vertex& vertex) GLU_NG_INLINE_LAMBDA { send(vertex); });
      sink_.end();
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

  [[gnu::always_inline]] void send(const Vertex& vertex) {
    if (texcoords_) sink_.texcoord(vertex.texcoord);
    if (colors_) sink_.color(vertex.color);
    if (normals_) sink_.normal(vertex.normal);
    if (positions_) sink_.vertex(vertex.position);
  }

  void draw(PatchIndex patch, const Tile& tile, Strips order) {
    if (!tile.runs.empty()) runs(patch, tile);
    for (const Block& block : tile.blocks) strips(patch, tile, block, order);
  }

  void runs(PatchIndex patch, const Tile& tile) {
    const Vertex* const vertices = evaluator_.at(patch, tile.points);
    Index next = 0;
    for (const Run& run : tile.runs) {
      sink_.begin(run.primitive);
      for (; next < run.end; ++next) send(vertices[tile.indices[next]]);
      sink_.end();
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
  void strip(Primitive primitive, const Vertex* left, std::ptrdiff_t across, std::ptrdiff_t ahead,
             int cells) {
    sink_.begin(primitive);
    for (;; left += ahead) {
      send(left[0]);
      send(left[across]);
      if (cells-- == 0) break;
    }
    sink_.end();
  }

  Evaluator evaluator_;
  Sink& sink_;
  bool texcoords_, colors_, normals_, positions_;
};

}  // namespace glung::nurbs
