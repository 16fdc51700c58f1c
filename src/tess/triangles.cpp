#include "tess/triangles.hpp"

namespace glung::tess {

template <bool find_neighbours>
class Triangles::Builder {
 public:
  // There has to be room for all the triangles.
  Builder(Triangles& triangles, Mesh& mesh)
      : mesh_(mesh),
        indices_(triangles.indices_.data()),
        links_(triangles.links_.data()),
        beyond_dart_(triangles.beyond_dart_.data()) {}

  // Returns the number of triangles.
  GLU_NG_INLINE Index add_regions(WindingRule rule) {
    for (LoopId id = mesh_.first_loop(); id != Mesh::no_loop; id = mesh_.loop(id).later) {
      if (is_inside(rule, mesh_.loop(id).winding)) add_region(mesh_.loop(id).anchor);
    }
    return triangle_of(corner_);
  }

 private:
  GLU_NG_INLINE void add_region(Dart anchor) {
    if (mesh_.next(anchor) == mesh_.previous(anchor)) throw Derailed{};
    const Dart first = is_triangle(anchor) ? anchor : cut_ears(anchor);
    const Dart second = mesh_.next(first);
    const Dart third = mesh_.next(second);
    add_triangle(first, second, third);
    attach(corner_, first);
  }

  // Garey, Johnson, Preparata and Tarjan's method (1978), from right to left. `upper` runs to the
  // next vertex of the upper chain, and `lower` comes from that of the lower. Leaves a triangle,
  // and returns the last diagonal.
  GLU_NG_INLINE Dart cut_ears(Dart anchor) {
    Dart last_cut = anchor;
    Dart upper = leaving_rightmost(anchor);
    Dart lower = mesh_.previous(upper);
    Point on_upper = end(upper);
    Point on_lower = start(lower);
    while (mesh_.next(upper) != lower) {
      if (precedes(on_upper, on_lower)) {
        Dart second = mesh_.next(lower);
        for (Point tip = start(second); second != upper; second = mesh_.next(lower)) {
          const Point after = end(second);
          if (!is_ear(tip, after, side(on_lower, tip, after) <= 0)) break;
          last_cut = cut_ear(lower, second);
          tip = after;
        }
        lower = mesh_.previous(lower);
        on_lower = start(lower);
      } else {
        Point tip = start(upper);
        for (Dart first = mesh_.previous(upper); first != lower; first = mesh_.previous(upper)) {
          const Point before = start(first);
          if (!is_ear(tip, before, side(on_upper, tip, before) >= 0)) break;
          last_cut = upper = cut_ear(first, upper);
          tip = before;
        }
        upper = mesh_.next(upper);
        on_upper = end(upper);
      }
    }
    while (!is_triangle(lower)) last_cut = cut_ear(lower, mesh_.next(lower));
    return last_cut;
  }

  static bool is_ear(Point tip, Point beyond, bool is_convex) {
    return precedes(beyond, tip) || is_convex;
  }

  [[nodiscard]] Point start(Dart dart) const { return mesh_.point(mesh_.origin(dart)); }
  [[nodiscard]] Point end(Dart dart) const { return start(mesh_.next(dart)); }
  [[nodiscard]] bool is_triangle(Dart dart) const {
    return mesh_.next(mesh_.next(dart)) == mesh_.previous(dart);
  }

  [[nodiscard]] Dart leaving_rightmost(Dart anchor) const {
    if (!precedes(start(anchor), end(anchor)) &&
        !precedes(start(anchor), start(mesh_.previous(anchor)))) [[likely]] {
      return anchor;
    }
    Dart best = anchor;
    for (Dart dart = mesh_.next(anchor); dart != anchor; dart = mesh_.next(dart)) {
      if (precedes(start(best), start(dart))) best = dart;
    }
    return best;
  }

  // The first of the ear's two darts becomes the diagonal.
  GLU_NG_INLINE Dart cut_ear(Dart first, Dart second) {
    add_triangle(mesh_.next(second), first, second);
    if constexpr (find_neighbours) beyond_dart_[first] = corner_;
    mesh_.bypass(second);
    return first;
  }

  // Its corners are the darts' origins. It is attached along the last two.
  GLU_NG_INLINE void add_triangle(Dart a, Dart b, Dart c) {
    const std::array vertices{mesh_.origin(a), mesh_.origin(b), mesh_.origin(c)};
    for (const Vertex vertex : vertices) *indices_++ = vertex - Mesh::first_point;
    corner_ += 4;
    if constexpr (find_neighbours) links_[corner_ + 3] = 0;
    attach(corner_ + 1, b);
    attach(corner_ + 2, c);
  }

  // Of two triangles on one edge, the first leaves its corner for the second to find.
  void attach(Corner corner, Dart dart) {
    if constexpr (find_neighbours) {
      const Corner other = beyond_dart_[dart];
      beyond_dart_[dart ^ (other == 0 ? 1 : 0)] = corner;
      links_[corner] = other;
      links_[other] = corner;
    }
  }

  Mesh& mesh_;
  Index* indices_;
  Corner* links_;
  Corner* beyond_dart_;
  Corner corner_ = 0;  // the first of the latest triangle
};

void Triangles::build(Mesh& mesh, WindingRule rule, bool find_neighbours) {
  const std::size_t most = mesh.dart_count();  // each triangle uses up a dart
  indices_.clear(3 * most);
  if (!find_neighbours) return indices_.resize(3 * Builder<false>(*this, mesh).add_regions(rule));
  links_.clear();
  links_.resize(4 * most);
  beyond_dart_.assign(mesh.dart_count(), 0);
  indices_.resize(3 * Builder<true>(*this, mesh).add_regions(rule));
  if (mesh.vertex_count() > max_kept_points) beyond_dart_.release();
}

}  // namespace glung::tess
