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

// Pairs a triangle's side with the triangle across it. Of the two, the one that is made first
// leaves its side on the twin half-edge, where the second finds it.
inline void Triangles::attach(Corner corner, HalfEdge half) {
  const Corner other = corner_across_[half];
  corner_across_[other == 0 ? twin(half) : half] = corner;
  links_[corner] = other;
  links_[other] = corner;
}

// Its corners are the half-edges' origins. The first side is left for the caller to attach.
GLU_NG_INLINE void Triangles::add_triangle(const Mesh& mesh, HalfEdge a, HalfEdge b, HalfEdge c) {
  const Index number = count_++;
  Index* index = &indices_[3 * std::size_t{number}];
  for (const Vertex vertex : {mesh.origin(a), mesh.origin(b), mesh.origin(c)}) {
    GLU_NG_ASSERT(vertex >= Mesh::first_point);
    *index++ = vertex - Mesh::first_point;
  }
  if (!finds_neighbours_) return;
  const Corner first = 4 * (number + 1);
  mark(first) = 0;
  attach(first + 1, b);
  attach(first + 2, c);
}

// Cuts off the triangle on two consecutive half-edges. The first becomes the diagonal.
GLU_NG_INLINE HalfEdge Triangles::cut_ear(Mesh& mesh, HalfEdge first, HalfEdge second) {
  add_triangle(mesh, mesh.next(second), first, second);
  if (finds_neighbours_) corner_across_[first] = 4 * count_;
  mesh.bypass(second);
  return first;
}

// Garey, Johnson, Preparata and Tarjan's method (1978), from right to left. `upper` runs to the
// next vertex of the upper chain, and `lower` comes from that of the lower. Whichever is further
// right is taken, and sees off all the ears that it can. A tip that doubles back counts as an ear
// too, since rounding can leave a region not quite monotone. Leaves one triangle, and returns the
// last diagonal.
inline HalfEdge Triangles::cut_ears(Mesh& mesh, HalfEdge anchor) {
  HalfEdge last_cut = anchor;
  HalfEdge upper = leaving_rightmost(mesh, anchor);
  HalfEdge lower = mesh.previous(upper);
  Point on_upper = end_of(mesh, upper);
  Point on_lower = start_of(mesh, lower);
  while (mesh.next(upper) != lower) {
    if (precedes(on_upper, on_lower)) {
      for (HalfEdge second = mesh.next(lower); second != upper; second = mesh.next(lower)) {
        const Point tip = start_of(mesh, second);
        const Point after = end_of(mesh, second);
        if (side(on_lower, tip, after) > 0 && !precedes(after, tip)) break;
        last_cut = cut_ear(mesh, lower, second);
      }
      lower = mesh.previous(lower);
      on_lower = start_of(mesh, lower);
    } else {
      for (HalfEdge first = mesh.previous(upper); first != lower; first = mesh.previous(upper)) {
        const Point tip = start_of(mesh, upper);
        const Point before = start_of(mesh, first);
        if (side(on_upper, tip, before) < 0 && !precedes(before, tip)) break;
        last_cut = upper = cut_ear(mesh, first, upper);
      }
      upper = mesh.next(upper);
      on_upper = end_of(mesh, upper);
    }
  }
  while (!is_triangle(mesh, lower)) last_cut = cut_ear(mesh, lower, mesh.next(lower));
  return last_cut;
}

void Triangles::build(Mesh& mesh, WindingRule rule, bool find_neighbours) {
  const std::size_t most = mesh.half_edge_count();  // each triangle uses up a half-edge
  finds_neighbours_ = find_neighbours;
  count_ = 0;
  indices_.clear();
  indices_.resize(3 * most);
  if (find_neighbours) {
    links_.clear();
    links_.resize(4 * most);
    corner_across_.assign(most, 0);
  }
  for (LoopId id = mesh.first_loop(); id != Mesh::no_loop; id = mesh.loop(id).later) {
    if (!is_inside(rule, mesh.loop(id).winding)) continue;
    const HalfEdge anchor = mesh.loop(id).anchor;
    if (mesh.next(anchor) == mesh.previous(anchor)) throw Tangled{};
    const HalfEdge first = is_triangle(mesh, anchor) ? anchor : cut_ears(mesh, anchor);
    add_triangle(mesh, first, mesh.next(first), mesh.previous(first));
    if (find_neighbours) attach(4 * count_, first);
  }
  indices_.resize(3 * std::size_t{count_});
  if (mesh.is_large()) corner_across_.release();
}

}  // namespace glung::tess
