#include "delaunay/linked_triangles.hpp"

#include <algorithm>

#include "base/invariant.hpp"

namespace glung::delaunay {
namespace {

std::uint64_t edge_key(Index a, Index b) {
  return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

}  // namespace

void LinkedTriangles::link() {
  table_.assign(std::bit_ceil(2 * corners.size()), none);
  twins.assign(corners.size(), none);
  for (Index edge = 0; edge < corners.size(); ++edge) {
    const Index a = from(edge), b = to(edge);
    Index& slot = find_slot(table_, edge_key(a, b), [&](Index other) {
      return from(other) == b && to(other) == a && twins[other] == none && other / 3 != edge / 3;
    });
    if (slot == none) {
      slot = edge;
    } else {
      join(edge, slot);
    }
  }
}

Index LinkedTriangles::find(Index a, Index b) {
  const std::uint64_t key = edge_key(a, b);
  return find_slot(table_, key, [&](Index edge) { return edge_key(from(edge), to(edge)) == key; });
}

//     c            c
//    / \          /|\      The half-edge runs from a to b.
//   a---b   to   a | b
//    \ /          \|/
//     d            d
void LinkedTriangles::flip(Index half_edge) {
  const Index twin = twins[half_edge];
  GLU_NG_ASSERT(twins[twin] == half_edge && from(twin) == to(half_edge));
  const Side bc = side(next(half_edge)), ca = side(previous(half_edge));
  const Side ad = side(next(twin)), db = side(previous(twin));
  const Index left = half_edge / 3 * 3, right = twin / 3 * 3;
  Index* suspect = suspects.extend(4);
  for (const auto& [edge, outer] :
       {std::pair(left, ca), {left + 1, ad}, {right, db}, {right + 1, bc}}) {
    corners[edge] = outer.from;
    join(edge, outer.twin);
    *suspect++ = edge;
  }
  corners[left + 2] = db.from;
  corners[right + 2] = ca.from;
  join(left + 2, right + 2);
}

void LinkedTriangles::fill_with_star(Index centre, std::span<const Side> sides,
                                     std::span<const Index> triangles) {
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::size_t after = (i + 1) % sides.size();
    const Index first = 3 * triangles[i];
    corners[first] = sides[i].from;
    corners[first + 1] = sides[after].from;
    corners[first + 2] = centre;
    join(first, sides[i].twin);
    join(first + 1, 3 * triangles[after] + 2);
    suspects.push_back(first);
  }
}

}  // namespace glung::delaunay
