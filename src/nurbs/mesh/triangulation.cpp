#include "nurbs/mesh/triangulation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/invariant.hpp"

namespace glung::nurbs {
namespace {

// Flips can be quadratic in number. Each triangle pays for this many, which is far more than it
// needs on average; when they run out, edges merely stay as they are.
constexpr std::size_t flips_per_triangle = 48;

Index next(Index half_edge) {
  return half_edge % 3 == 2 ? half_edge - 2 : half_edge + 1;
}

Index previous(Index half_edge) {
  return next(next(half_edge));
}

// Looks through a hash table with open addressing, for the first slot that is free or matches.
template <class Matches>
Index& find_slot(std::span<Index> table, std::uint64_t key, Matches matches) {
  for (auto hash = static_cast<std::size_t>((key ^ key >> 29) * 0x9e3779b97f4a7c15 >> 32);;
       ++hash) {
    Index& slot = table[hash & (table.size() - 1)];
    if (slot == ~Index{0} || matches(slot)) return slot;
  }
}

}  // namespace

void Triangulation::read_runs() {
  corners_.resize(3 * (mesh_.indices.size() - 2 * mesh_.runs.size()));
  Index* corner = corners_.data();
  const Index* run = mesh_.indices.begin();
  for (const auto [primitive, end] : mesh_.runs) {
    const auto count = static_cast<std::size_t>(mesh_.indices.begin() + end - run);
    const bool is_fan = primitive == Primitive::triangle_fan;
    GLU_NG_ASSERT(count >= 3 && (is_fan || primitive == Primitive::quad_strip));
    for (std::size_t i = 2; i < count; ++i) {
      *corner++ = run[is_fan ? 0 : i - 2 + i % 2];
      *corner++ = run[is_fan ? i - 1 : i - 1 - i % 2];
      *corner++ = run[i];
    }
    run += count;
  }
}

// The meshers may give one point several indices. The first is kept.
void Triangulation::weld() {
  table_.assign(std::bit_ceil(2 * mesh_.points.size()), none);
  std::vector<Index>& first = suspects_;
  first.resize(mesh_.points.size());
  for (Index i = 0; i < first.size(); ++i) {
    // Adding zero takes the sign from a zero.
    Index& slot = find_slot(table_, std::bit_cast<std::uint64_t>(point(i) + Vec2f{0, 0}),
                            [&](Index other) { return point(other) == point(i); });
    first[i] = slot = std::min(slot, i);
  }
  for (Index& corner : corners_) corner = first[corner];
  first.clear();
}

void Triangulation::link(Vec2f steps) {
  weld();
  table_.assign(std::bit_ceil(2 * corners_.size()), none);
  twins_.assign(corners_.size(), none);
  for (Index edge = 0; edge < corners_.size(); ++edge) {
    const Index from = corners_[edge];
    const Index to = corners_[next(edge)];
    Index& slot = find_slot(table_, std::uint64_t{std::min(from, to)} << 32 | std::max(from, to),
                            [&](Index other) {
                              return corners_[other] == to && corners_[next(other)] == from &&
                                     twins_[other] == none && other / 3 != edge / 3;
                            });
    if (slot == none) {
      slot = edge;
    } else {
      join(edge, slot);
    }
  }
  Box box = empty_box;
  for (const Vec2f place : mesh_.points) box = with(box, place);
  rounding_ = {box[along_u].resolution(), box[along_v].resolution()};
  scale_ = {1.0 / steps.x, 1.0 / steps.y};
  flips_left_ = flips_per_triangle * size();
  is_changed_.assign(size(), 0);
  changed_.clear();
}

void Triangulation::write_runs() {
  mesh_.indices.clear();
  mesh_.runs.clear();
  std::vector<char>& is_written = is_changed_;
  is_written.assign(size(), 0);
  const auto is_free = [&](Index edge) { return edge != none && is_written[edge / 3] == 0; };
  for (Index triangle = 0; triangle < size(); ++triangle) {
    if (is_written[triangle] != 0) continue;
    // A fan grows across the edge that arrives at its centre, so it starts where that is possible.
    Index edge = 3 * triangle;
    for (int tries = 0; tries < 2 && !is_free(twins_[previous(edge)]); ++tries) ++edge;
    mesh_.indices.push_back(corners_[edge]);
    mesh_.indices.push_back(corners_[next(edge)]);
    for (; is_free(edge); edge = twins_[previous(edge)]) {
      is_written[edge / 3] = 1;
      mesh_.indices.push_back(corners_[previous(edge)]);
    }
    mesh_.end_run(Primitive::triangle_fan);
  }
}

void Triangulation::take_changed(std::vector<Index>& triangles) {
  for (const Index triangle : changed_) is_changed_[triangle] = 0;
  triangles.swap(changed_);
  changed_.clear();
}

void Triangulation::join(Index half_edge, Index twin) {
  twins_[half_edge] = twin;
  if (twin != none) twins_[twin] = half_edge;
}

void Triangulation::set(Index triangle, Triangle corners) {
  std::ranges::copy(corners, &corners_[3 * triangle]);
  if (is_changed_[triangle] == 0) changed_.push_back(triangle);
  is_changed_[triangle] = 1;
}

// Whether a triangle is counter-clockwise by more than rounding.
bool Triangulation::is_solid(Vec2f a, Vec2f b, Vec2f c) const {
  return orientation(a, b, c) >
         std::max(margin_area(a, b, rounding_), margin_area(a, c, rounding_));
}

//     c
//    / \      The edge runs from a to b. It is flipped if d lies within the circle through a, b and
//   a---b     c, by more than rounding: the four corners of a lattice's cell are on one circle.
//    \ /
//     d
bool Triangulation::should_flip(Index half_edge) const {
  if (is_border(half_edge)) return false;
  const Vec2f a = point(corners_[half_edge]);
  const Vec2f b = point(corners_[next(half_edge)]);
  const Vec2f c = point(corners_[previous(half_edge)]);
  const Vec2f d = point(corners_[previous(twins_[half_edge])]);
  const auto from_d = [&](Vec2f p) {
    return Vec2d{(double{p.x} - d.x) * scale_.x, (double{p.y} - d.y) * scale_.y};
  };
  const auto term = [](Vec2d p, Vec2d q, Vec2d r) {
    return (p.x * p.x + p.y * p.y) * (q.x * r.y - q.y * r.x);
  };
  const Vec2d p = from_d(a), q = from_d(b), r = from_d(c);
  const std::array terms{term(p, q, r), term(q, r, p), term(r, p, q)};
  return terms[0] + terms[1] + terms[2] >
             1e-6 * (std::abs(terms[0]) + std::abs(terms[1]) + std::abs(terms[2])) &&
         is_solid(c, a, d) && is_solid(d, b, c);
}

void Triangulation::flip(Index half_edge) {
  const Index twin = twins_[half_edge];
  GLU_NG_ASSERT(twins_[twin] == half_edge && corners_[twin] == corners_[next(half_edge)]);
  const Side bc = side(next(half_edge)), ca = side(previous(half_edge));
  const Side ad = side(next(twin)), db = side(previous(twin));
  const Index left = half_edge / 3, right = twin / 3;
  set(left, {ca.from, ad.from, db.from});
  set(right, {db.from, bc.from, ca.from});
  join(3 * left, ca.twin);
  join(3 * left + 1, ad.twin);
  join(3 * right, db.twin);
  join(3 * right + 1, bc.twin);
  join(3 * left + 2, 3 * right + 2);
  for (const Index outer : {3 * left, 3 * left + 1, 3 * right, 3 * right + 1})
    suspects_.push_back(outer);
}

void Triangulation::flip_suspects() {
  while (!suspects_.empty()) {
    const Index edge = suspects_.back();
    suspects_.pop_back();
    if (flips_left_ == 0 || !should_flip(edge)) continue;
    --flips_left_;
    flip(edge);
  }
}

void Triangulation::improve(Index triangle) {
  for (Index i = 0; i < 3; ++i) suspects_.push_back(3 * triangle + i);
  flip_suspects();
}

// Joins each side of a hole to a new point. The hole is made of the `reused` triangles, two fewer
// than its sides.
bool Triangulation::fill_with_star(Vec2f centre, std::span<const Side> sides,
                                   std::array<Index, 2> reused) {
  const std::size_t count = sides.size();
  const auto end_of = [&](std::size_t i) { return sides[(i + 1) % count].from; };
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_solid(point(sides[i].from), point(end_of(i)), centre)) return false;
  }
  const Index added = mesh_.add_point(centre);
  const std::array triangles{size(), size() + 1, reused[0], reused[1]};
  corners_.resize(corners_.size() + 6);
  twins_.resize(corners_.size());
  is_changed_.resize(size());
  for (std::size_t i = 0; i < count; ++i) {
    set(triangles[i], {sides[i].from, end_of(i), added});
    join(3 * triangles[i], sides[i].twin);
    join(3 * triangles[i] + 1, 3 * triangles[(i + 1) % count] + 2);
    suspects_.push_back(3 * triangles[i]);
  }
  flips_left_ += 2 * flips_per_triangle;
  flip_suspects();
  return true;
}

bool Triangulation::split_edge(Index half_edge) {
  if (is_border(half_edge)) return false;
  const Index twin = twins_[half_edge];
  const std::array sides{side(next(half_edge)), side(previous(half_edge)), side(next(twin)),
                         side(previous(twin))};
  return fill_with_star(point(corners_[half_edge]) * 0.5f + point(corners_[twin]) * 0.5f, sides,
                        {half_edge / 3, twin / 3});
}

bool Triangulation::split_triangle(Index triangle) {
  const auto [a, b, c] = (*this)[triangle];
  const std::array sides{side(3 * triangle), side(3 * triangle + 1), side(3 * triangle + 2)};
  return fill_with_star(centroid(point(a), point(b), point(c)), sides, {triangle, none});
}

}  // namespace glung::nurbs
