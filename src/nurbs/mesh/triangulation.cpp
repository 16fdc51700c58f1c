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

using delaunay::next;
using delaunay::none;
using delaunay::previous;

}  // namespace

void Triangulation::read_runs() {
  links_.corners.resize(3 * (mesh_.indices.size() - 2 * mesh_.runs.size()));
  Index* corner = links_.corners.data();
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

void Triangulation::link(Vec2f steps) {
  // The meshers may give one point several indices. Adding zero takes the sign from a zero.
  const auto key = [](Vec2f place) { return std::bit_cast<std::uint64_t>(place + Vec2f{0, 0}); };
  links_.weld(mesh_.points, key, links_.suspects);
  links_.suspects.clear();
  links_.link();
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
  PooledVector<char>& is_written = is_changed_;
  is_written.assign(size(), 0);
  const auto is_free = [&](Index edge) { return edge != none && is_written[edge / 3] == 0; };
  for (Index triangle = 0; triangle < size(); ++triangle) {
    if (is_written[triangle] != 0) continue;
    // A fan grows across the edge that arrives at its centre, so it starts where that is possible.
    Index edge = 3 * triangle;
    for (int tries = 0; tries < 2 && !is_free(links_.twins[previous(edge)]); ++tries) ++edge;
    mesh_.indices.push_back(links_.from(edge));
    mesh_.indices.push_back(links_.to(edge));
    for (; is_free(edge); edge = links_.twins[previous(edge)]) {
      is_written[edge / 3] = 1;
      mesh_.indices.push_back(links_.apex(edge));
    }
    mesh_.end_run(Primitive::triangle_fan);
  }
}

void Triangulation::take_changed(PooledVector<Index>& triangles) {
  for (const Index triangle : changed_) is_changed_[triangle] = 0;
  triangles.swap(changed_);
  changed_.clear();
}

void Triangulation::note_change(Index triangle) {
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
  const Vec2f a = point(links_.from(half_edge));
  const Vec2f b = point(links_.to(half_edge));
  const Vec2f c = point(links_.apex(half_edge));
  const Vec2f d = point(links_.apex(links_.twins[half_edge]));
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

void Triangulation::flip_suspects() {
  while (!links_.suspects.empty()) {
    const Index edge = links_.suspects.back();
    links_.suspects.pop_back();
    if (flips_left_ == 0 || !should_flip(edge)) continue;
    --flips_left_;
    note_change(edge / 3);
    note_change(links_.twins[edge] / 3);
    links_.flip(edge);
  }
}

void Triangulation::improve(Index triangle) {
  for (Index i = 0; i < 3; ++i) links_.suspects.push_back(3 * triangle + i);
  flip_suspects();
}

// Joins each side of a hole to a new point. The hole is made of the `reused` triangles, two fewer
// than its sides.
bool Triangulation::fill_with_star(Vec2f centre, std::span<const Side> sides,
                                   std::array<Index, 2> reused) {
  const std::size_t count = sides.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_solid(point(sides[i].from), point(sides[(i + 1) % count].from), centre)) return false;
  }
  const std::array triangles{links_.add(), links_.add(), reused[0], reused[1]};
  links_.fill_with_star(mesh_.add_point(centre), sides, triangles);
  is_changed_.resize(size(), 0);
  for (std::size_t i = 0; i < count; ++i) note_change(triangles[i]);
  flips_left_ += 2 * flips_per_triangle;
  flip_suspects();
  return true;
}

bool Triangulation::split_edge(Index half_edge) {
  if (is_border(half_edge)) return false;
  const Index twin = links_.twins[half_edge];
  const std::array sides{links_.side(next(half_edge)), links_.side(previous(half_edge)),
                         links_.side(next(twin)), links_.side(previous(twin))};
  return fill_with_star(point(links_.from(half_edge)) * 0.5f + point(links_.from(twin)) * 0.5f,
                        sides, {half_edge / 3, twin / 3});
}

bool Triangulation::split_triangle(Index triangle) {
  const auto [a, b, c] = (*this)[triangle];
  const std::array sides{links_.side(3 * triangle), links_.side(3 * triangle + 1),
                         links_.side(3 * triangle + 2)};
  return fill_with_star(centroid(point(a), point(b), point(c)), sides, {triangle, none});
}

}  // namespace glung::nurbs
