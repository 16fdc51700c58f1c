#include "tess/triangles.hpp"

#include "base/invariant.hpp"

namespace glung::tess {
namespace {

Point start_of(const Mesh& mesh, HalfEdge half) {
  return mesh.point(mesh.origin(half));
}

// A half-edge that has become a diagonal no longer ends where its twin starts.
Point end_of(const Mesh& mesh, HalfEdge half) {
  return start_of(mesh, mesh.next(half));
}

bool is_triangle(const Mesh& mesh, HalfEdge half) {
  return mesh.next(mesh.next(half)) == mesh.previous(half);
}

// The half-edge of a loop that starts at its rightmost vertex. Unless the loop was repaired, that
// is the anchor.
HalfEdge leaving_rightmost(const Mesh& mesh, HalfEdge anchor) {
  const Point start = start_of(mesh, anchor);
  if (!precedes(start, end_of(mesh, anchor)) &&
      !precedes(start, start_of(mesh, mesh.previous(anchor)))) {
    return anchor;
  }
  HalfEdge best = anchor;
  for (HalfEdge half = mesh.next(anchor); half != anchor; half = mesh.next(half)) {
    if (precedes(start_of(mesh, best), start_of(mesh, half))) best = half;
  }
  return best;
}

}  // namespace

// Writes through pointers of its own, which unlike those of the buffers can stay in registers.
template <bool finds_neighbours>
class Triangles::Builder {
 public:
  // The buffers must have room for all the triangles.
  Builder(Triangles& triangles, Mesh& mesh)
      : mesh_(mesh),
        indices_(triangles.indices_.data()),
        links_(triangles.links_.data()),
        corner_across_(triangles.corner_across_.data()) {}

  // Returns the number of triangles.
  GLU_NG_INLINE Index add_regions(WindingRule rule) {
    for (LoopId id = mesh_.first_loop(); id != Mesh::no_loop; id = mesh_.loop(id).later) {
      if (!is_inside(rule, mesh_.loop(id).winding)) continue;
      const HalfEdge anchor = mesh_.loop(id).anchor;
      if (mesh_.next(anchor) == mesh_.previous(anchor)) throw Tangled{};
      const HalfEdge first = is_triangle(mesh_, anchor) ? anchor : cut_ears(anchor);
      add_triangle(first, mesh_.next(first), mesh_.previous(first));
      attach(latest_, first);
    }
    return latest_ / 4;
  }

 private:
  // Garey, Johnson, Preparata and Tarjan's method (1978), from right to left. `upper` runs to the
  // next vertex of the upper chain, and `lower` comes from that of the lower. Whichever is further
  // right is taken, and sees off all the ears that it can. Leaves one triangle, and returns the
  // last diagonal.
  GLU_NG_INLINE HalfEdge cut_ears(HalfEdge anchor) {
    HalfEdge last_cut = anchor;
    HalfEdge upper = leaving_rightmost(mesh_, anchor);
    HalfEdge lower = mesh_.previous(upper);
    Point on_upper = end_of(mesh_, upper);
    Point on_lower = start_of(mesh_, lower);
    while (mesh_.next(upper) != lower) {
      if (precedes(on_upper, on_lower)) {
        HalfEdge second = mesh_.next(lower);
        for (Point tip = start_of(mesh_, second); second != upper; second = mesh_.next(lower)) {
          const Point after = end_of(mesh_, second);
          if (!is_ear(tip, after, side(on_lower, tip, after) <= 0)) break;
          last_cut = cut_ear(lower, second);
          tip = after;
        }
        lower = mesh_.previous(lower);
        on_lower = start_of(mesh_, lower);
      } else {
        Point tip = start_of(mesh_, upper);
        for (HalfEdge first = mesh_.previous(upper); first != lower;
             first = mesh_.previous(upper)) {
          const Point before = start_of(mesh_, first);
          if (!is_ear(tip, before, side(on_upper, tip, before) >= 0)) break;
          last_cut = upper = cut_ear(first, upper);
          tip = before;
        }
        upper = mesh_.next(upper);
        on_upper = end_of(mesh_, upper);
      }
    }
    while (!is_triangle(mesh_, lower)) last_cut = cut_ear(lower, mesh_.next(lower));
    return last_cut;
  }

  // A tip that doubles back counts too, since rounding can leave a region not quite monotone.
  static bool is_ear(Point tip, Point beyond, bool is_convex) {
    return precedes(beyond, tip) || is_convex;
  }

  // Cuts off the triangle on two consecutive half-edges. The first becomes the diagonal.
  GLU_NG_INLINE HalfEdge cut_ear(HalfEdge first, HalfEdge second) {
    add_triangle(mesh_.next(second), first, second);
    if constexpr (finds_neighbours) corner_across_[first] = latest_;
    mesh_.bypass(second);
    return first;
  }

  // Its corners are the half-edges' origins. The first side is left for the caller to attach.
  GLU_NG_INLINE void add_triangle(HalfEdge a, HalfEdge b, HalfEdge c) {
    for (const Vertex vertex : std::array{mesh_.origin(a), mesh_.origin(b), mesh_.origin(c)}) {
      GLU_NG_ASSERT(vertex >= Mesh::first_point);
      *indices_++ = vertex - Mesh::first_point;
    }
    latest_ += 4;
    if constexpr (finds_neighbours) links_[latest_ + 3] = 0;  // the mark
    attach(latest_ + 1, b);
    attach(latest_ + 2, c);
  }

  // Pairs a triangle's side with the triangle across it. Of the two, the one that is made first
  // leaves its side on the twin half-edge, where the second finds it.
  void attach(Corner corner, HalfEdge half) {
    if constexpr (finds_neighbours) {
      const Corner other = corner_across_[half];
      corner_across_[half ^ (other == 0 ? 1 : 0)] = corner;
      links_[corner] = other;
      links_[other] = corner;
    }
  }

  Mesh& mesh_;
  Index* indices_;
  Corner* links_;
  Corner* corner_across_;
  Corner latest_ = 0;  // the first corner of the latest triangle
};

void Triangles::build(Mesh& mesh, WindingRule rule, bool find_neighbours) {
  const std::size_t most = mesh.half_edge_count();  // each triangle uses up a half-edge
  indices_.clear(3 * most);
  if (find_neighbours) {
    links_.clear();
    links_.resize(4 * most);
    corner_across_.assign(most, 0);
  }
  count_ = find_neighbours ? Builder<true>(*this, mesh).add_regions(rule)
                           : Builder<false>(*this, mesh).add_regions(rule);
  GLU_NG_ASSERT(count_ < most);
  indices_.resize(3 * std::size_t{count_});
  if (mesh.is_large()) corner_across_.release();
}

}  // namespace glung::tess
