// Hands an evaluated curve or surface to a sink, in Mesa's order. A sink is small, and has
// begin(Primitive) and end(), and texcoord, color, normal and vertex, which take the members of a
// Vertex. Its `weights` say how it wants positions.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "nurbs/mesh/mesher.hpp"
#include "nurbs/spline/evaluator.hpp"

namespace glung::nurbs {

enum class Strips {
  as_mesa_calls_back,  // patches from the last to the first, and quad strips
  as_gl_draws,         // the renderer's order, with glEvalMesh2's triangle strips
  as_gl_fills,  // the same, but fans in a row are one run of triangles, which GL draws sooner
};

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
  // Only a surface has normals from its derivatives.
  Delivery(const Layout& layout, Normals normals, Sink sink)
      : layout_(layout),
        evaluator_(layout.patches, layout.is_curve ? Normals::from_map : normals, Sink::weights),
        sender_{sink, evaluator_.attributes()} {}

  void run(Strips order) { layout_.is_curve ? curve() : surface(order); }

 private:
  // About so many vertices of a lattice, in a multiple of 8 lines, are evaluated at a time. That
  // fills the vectors and stays in the cache.
  static constexpr int batch_size = 512;

  void curve() {
    const Sender<Sink> send = sender_;
    for (const auto& [span, samples] : layout_.strips) {
      evaluator_.reserve(samples.cells());
      send.sink.begin(Primitive::line_strip);
      evaluator_.along_curve(span, samples,
                             [send](std::span<const Vertex> batch) GLU_NG_INLINE_LAMBDA {
                               if (!send.attributes.is_only(Attribute::position)) {
                                 for (const Vertex& vertex : batch) send(vertex);
                               } else {
                                 for (const Vertex& vertex : batch)
                                   send.sink.vertex(vertex.position);
                               }
                             });
      send.sink.end();
    }
  }

  void surface(Strips order) {
    const auto mesher = std::make_unique<Mesher>(layout_);
    if (order != Strips::as_mesa_calls_back) {
      for (const Piece& piece : layout_.pieces) draw(piece.patch, mesher->mesh(piece), order);
      return;
    }
    // The patches come last to first, but the pieces of each in order.
    for (auto end = layout_.pieces.end(); end != layout_.pieces.begin();) {
      auto first = end - 1;
      while (first != layout_.pieces.begin() && first[-1].patch == first->patch) --first;
      for (const Piece& piece : std::span(first, end))
        draw(piece.patch, mesher->mesh(piece), order);
      end = first;
    }
  }

  void draw(PatchIndex patch, const PieceMesh& mesh, Strips order) {
    if (!mesh.runs.empty()) runs(patch, mesh, order == Strips::as_gl_fills);
    for (const Block& block : mesh.blocks) strips(patch, mesh, block, order);
  }

  [[gnu::noinline]] void runs(PatchIndex patch, const PieceMesh& mesh, bool joins_fans) {
    const Vertex* const vertices = evaluator_.at(patch, mesh.points);
    const Sender<Sink> send = sender_;
    const Index* next = mesh.indices.begin();
    for (const Run* run = mesh.runs.begin(); run != mesh.runs.end();) {
      if (joins_fans && run->primitive == Primitive::triangle_fan) {
        send.sink.begin(Primitive::triangles);
        for (; run != mesh.runs.end() && run->primitive == Primitive::triangle_fan; ++run) {
          const Index centre = *next;
          const Index* const end = mesh.indices.begin() + run->end;
          for (next += 2; next != end; ++next) {
            for (const Index corner : {centre, next[-1], *next}) send(vertices[corner]);
          }
        }
      } else {
        send.sink.begin(run->primitive);
        for (const Index* end = mesh.indices.begin() + run++->end; next != end; ++next)
          send(vertices[*next]);
      }
      send.sink.end();
    }
  }

  // Columns from the left, each running up; or rows from the top, each running left. GL's rows run
  // right, and are triangle strips.
  void strips(PatchIndex patch, const PieceMesh& mesh, const Block& block, Strips order) {
    const bool as_gl = order != Strips::as_mesa_calls_back;
    const bool by_rows = as_gl || mesh.columns.cells() < mesh.rows.cells();
    GridRange lines = by_rows ? block.rows : block.columns;
    const int end = lines.last;
    const int length = (by_rows ? block.columns : block.rows).cells();
    const int strips_per_batch = std::max(batch_size / length / 8, 1) * 8 - 1;
    for (; lines.first < end; lines.first += strips_per_batch) {
      lines.last = std::min(end, lines.first + strips_per_batch);
      const auto [vertices, column] =
          evaluator_.on_lattice(patch, mesh.columns, mesh.rows, by_rows ? block.columns : lines,
                                by_rows ? lines : block.rows);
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

  const Layout& layout_;
  Evaluator evaluator_;
  Sender<Sink> sender_;
};

// It is not inlined, so that its arrays are not on the stack while the layout is made.
template <class Sink>
[[gnu::noinline]] void deliver(const Layout& layout, Normals normals, Sink sink, Strips order) {
  Delivery(layout, normals, sink).run(order);
}

}  // namespace glung::nurbs
