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

  void curve(std::span<const Stretch> stretches) {
    for (const Stretch& stretch : stretches) {
      const auto vertices = evaluator_.along_curve(stretch.span, stretch.samples);
      sink_.begin(Primitive::line_strip);
      for (const Vertex& vertex : vertices) send(vertex);
      sink_.end();
    }
  }

  void surface(const Layout& layout, Strips order) {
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
  // So many vertices of a lattice are evaluated at a time, which keeps them in the cache.
  static constexpr int batch_size = 1024;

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
    const auto vertices = evaluator_.at(patch, tile.points);
    Index next = 0;
    for (const Run& run : tile.runs) {
      sink_.begin(run.primitive);
      for (; next < run.end; ++next) send(vertices[tile.indices[next]]);
      sink_.end();
    }
  }

  void strips(PatchIndex patch, const Tile& tile, const Block& block, Strips order) {
    const bool as_gl = order == Strips::as_gl_draws;
    const bool rows = as_gl || tile.columns.cells() < tile.rows.cells();
    const int count = (rows ? block.rows : block.columns).cells();
    const int length = (rows ? block.columns : block.rows).cells() + 1;
    const int strips_per_batch =
        std::clamp((1 << 20) / length, 1, std::max(8, batch_size / length));
    for (int first = 0; first < count; first += strips_per_batch) {
      const Range lines{first, std::min(count, first + strips_per_batch)};
      const auto vertices = evaluator_.on_lines(patch, tile, block, rows, lines);
      for (int strip = 0; strip < lines.cells(); ++strip) {
        const Vertex* left = &vertices[(strip + (rows ? 1 : 0)) * length];
        const Vertex* right = &vertices[(strip + (rows ? 0 : 1)) * length];
        as_gl ? triangle_strip(left, right, length) : quad_strip(left, right, length);
      }
    }
  }

  void quad_strip(const Vertex* left, const Vertex* right, int length) {
    sink_.begin(Primitive::quad_strip);
    for (int i = 0; i < length; ++i) {
      send(left[i]);
      send(right[i]);
    }
    sink_.end();
  }

  // GL runs the other way, which decides the vertex that gives a face its flat colour.
  void triangle_strip(const Vertex* left, const Vertex* right, int length) {
    sink_.begin(Primitive::triangle_strip);
    for (int i = length - 1; i >= 0; --i) {
      send(right[i]);
      send(left[i]);
    }
    sink_.end();
  }

  Evaluator evaluator_;
  Sink& sink_;
  bool texcoords_, colors_, normals_, positions_;
};

}  // namespace glung::nurbs
