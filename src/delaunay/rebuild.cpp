// Puts the points into one large triangle, from coarse to fine, and then the edges, each by filling
// anew the triangles that it crosses: M. V. Anglada, "An improved incremental algorithm for
// constructing restricted Delaunay triangulations", Computers & Graphics 21(2), 1997.
#include "delaunay/rebuild.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "delaunay/flips.hpp"

namespace glung::delaunay {
namespace {

class Builder {
 public:
  Builder(const LinkedTriangles& given, std::span<const Point> points)
      : given_(given), points_(points) {}

  // The result, or nothing.
  std::span<const Index> build() {
    if (!add_points()) return {};
    for (Index edge = 0; edge < given_.corners.size(); ++edge) {
      if (given_.twins[edge] == none && !add_edge(given_.from(edge), given_.to(edge))) return {};
    }
    return gather_inside();
  }

 private:
  // The part of a hole between two places on its rim. Its first triangle is to be joined to `base`.
  struct Gap {
    Index first, last, base;
  };

  [[nodiscard]] double side_of(Index a, Index b, Index point) const {
    return turn(points_[a], points_[b], points_[point]);
  }

  // Neighbours on a contour are near each other, so the walk from one to the next is short.
  bool add_points() {
    const auto count = static_cast<Index>(points_.size() - 3);
    mesh_.add();
    for (Index i = 0; i < 3; ++i) mesh_.corners[i] = count + i;
    mesh_.twins.assign(3, none);
    leaving_.assign(points_.size(), none);
    for (const Index corner : given_.corners) leaving_[corner] = 0;
    Index near = 0;
    for (Index stride = std::bit_ceil(count); stride > 0; stride /= 2) {
      for (Index i = stride - 1; i < count; i += 2 * stride) {
        if (leaving_[i] != none) near = add_point(i, near);
        if (near == none) return false;
      }
    }
    for (Index edge = 0; edge < mesh_.corners.size(); ++edge) leaving_[mesh_.from(edge)] = edge;
    return true;
  }

  // Walks to the point from a half-edge, and returns one near it; or none, if its place is taken.
  // A point on an edge makes a flat triangle, which the flips take away.
  Index add_point(Index point, Index edge) {
    for (int passed = 0; passed < 3; ++passed, edge = next(edge)) {
      if (side_of(mesh_.from(edge), mesh_.to(edge), point) >= 0) continue;
      edge = mesh_.twins[edge];
      passed = 0;
    }
    const auto is_at = [&](Index side) { return points_[mesh_.from(side)] == points_[point]; };
    if (is_at(edge) || is_at(next(edge)) || is_at(previous(edge))) return none;
    const std::array sides{mesh_.side(edge), mesh_.side(next(edge)), mesh_.side(previous(edge))};
    mesh_.fill_with_star(point, sides, std::array{edge / 3, mesh_.add(), mesh_.add()});
    flip_suspects(mesh_, points_, any_number);
    return edge;
  }

  // Each rim gets the half-edges round one side of the hole, in their order: the right from a to b,
  // and the left back.
  bool add_edge(Index a, Index b) {
    Index edge = leaving_[a];
    for (;; edge = mesh_.twins[previous(edge)]) {
      if (mesh_.to(edge) == b || mesh_.apex(edge) == b) return true;
      if (side_of(a, mesh_.to(edge), b) >= 0 && side_of(a, mesh_.apex(edge), b) < 0) break;
    }
    right_.assign(1, edge);
    left_.assign(1, previous(edge));
    crossed_.assign(1, edge / 3);
    if (side_of(a, b, mesh_.to(edge)) == 0) return false;
    for (edge = next(edge);;) {
      edge = mesh_.twins[edge];
      crossed_.push_back(edge / 3);
      const double side = side_of(a, b, mesh_.apex(edge));
      if (side <= 0) right_.push_back(next(edge));
      if (side >= 0) left_.push_back(previous(edge));
      if (side == 0) break;
      edge = side > 0 ? next(edge) : previous(edge);
    }
    if (mesh_.apex(edge) != b) return false;
    std::ranges::reverse(left_);
    const Index base = fill(right_, none);
    if (base == none || fill(left_, base) == none) return false;
    // Until now the rims led through these. An edge that juts into the hole is on a rim twice, and
    // its two new half-edges have met through its old ones.
    std::ranges::copy(crossed_, unused_.extend(crossed_.size()));
    return true;
  }

  // Returns the half-edge that closes the rim, which it joins to `twin`.
  Index fill(std::span<const Index> rim, Index twin) {
    Index closing = none;
    gaps_.assign(1, {0, static_cast<Index>(rim.size()), twin});
    while (!gaps_.empty()) {
      const auto [first, last, base] = gaps_.back();
      gaps_.pop_back();
      if (last - first == 1) {
        mesh_.join(base, mesh_.twins[rim[first]]);
        continue;
      }
      const Index middle = best_corner(rim, first, last);
      const std::array corners{mesh_.from(rim[first]), mesh_.from(rim[middle]),
                               mesh_.to(rim[last - 1])};
      if (side_of(corners[0], corners[1], corners[2]) <= 0) return none;
      if (unused_.empty()) unused_.push_back(mesh_.add());
      const Index edge = 3 * unused_.back();
      unused_.pop_back();
      for (Index i = 0; i < 3; ++i) {
        mesh_.corners[edge + i] = corners[i];
        leaving_[corners[i]] = edge + i;
      }
      mesh_.join(edge + 2, base);
      if (closing == none) closing = edge + 2;
      gaps_.push_back({first, middle, edge});
      gaps_.push_back({middle, last, edge + 1});
    }
    return closing;
  }

  // The place on the rim whose circle with the ends holds no other.
  [[nodiscard]] Index best_corner(std::span<const Index> rim, Index first, Index last) const {
    const auto at = [&](Index place) { return points_[mesh_.from(rim[place])]; };
    const Point end = points_[mesh_.to(rim[last - 1])];
    Index best = first + 1;
    for (Index i = best + 1; i < last; ++i) {
      if (is_in_circle(at(first), at(best), end, at(i))) best = i;
    }
    return best;
  }

  // Spreads from the left of each given edge.
  std::span<const Index> gather_inside() {
    for (const Index triangle : unused_) std::fill_n(&mesh_.corners[3 * triangle], 3, 0);
    mesh_.link();
    Indices &waiting = left_, &inside = right_, &is_taken = crossed_;
    waiting.clear();
    for (Index edge = 0; edge < given_.corners.size(); ++edge) {
      if (given_.twins[edge] != none) continue;
      const Index found = mesh_.find(given_.from(edge), given_.to(edge));
      if (found == none) return {};
      waiting.push_back(mesh_.from(found) == given_.from(edge) ? found : mesh_.twins[found]);
    }
    for (const Index edge : waiting) mesh_.cut(edge);
    inside.clear();
    is_taken.assign(mesh_.size(), 0);
    while (!waiting.empty()) {
      const Index edge = waiting.back();
      waiting.pop_back();
      if (edge == none || std::exchange(is_taken[edge / 3], 1) != 0) continue;
      for (const Index side : {edge, next(edge), previous(edge)}) {
        if (mesh_.from(side) >= points_.size() - 3) return {};
        inside.push_back(mesh_.from(side));
        waiting.push_back(mesh_.twins[side]);
      }
    }
    return inside;
  }

  const LinkedTriangles& given_;
  std::span<const Point> points_;
  LinkedTriangles mesh_;
  Indices leaving_;           // a half-edge for each point
  Indices left_, right_;      // the rims of the hole that an edge makes
  Indices crossed_, unused_;  // triangles
  Buffer<Gap, 16> gaps_;
};

}  // namespace

bool rebuild(LinkedTriangles& mesh, std::span<Point> points, double room) {
  std::ranges::copy(std::array{Point{-4, -2} * room, Point{4, -2} * room, Point{0, 6} * room},
                    points.end() - 3);
  const auto builder = std::make_unique<Builder>(mesh, points);
  const std::span<const Index> corners = builder->build();
  if (corners.size() != mesh.corners.size()) return false;
  std::ranges::copy(corners, mesh.corners.begin());
  return true;
}

}  // namespace glung::delaunay
