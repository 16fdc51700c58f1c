#include "nurbs/mesh/sweep.hpp"

#include <algorithm>

namespace glung::nurbs {
namespace {

// Turns or mirrors the plane, so that the sweep goes down and takes the right first.
Vec2f turned(Vec2f point, Heading heading) {
  switch (heading) {
    case Heading::left_bottom_first: return {-point.y, point.x};
    case Heading::left_top_first: return {point.y, point.x};
    case Heading::right_bottom_first: return {-point.y, -point.x};
    case Heading::down: break;
  }
  return point;
}

bool comes_before(Vec2f a, Vec2f b) {
  return a.y > b.y || (a.y >= b.y && a.x > b.x);
}

}  // namespace

Extremes find_extremes(std::span<const Vec2f> points, Ring ring, Heading heading) {
  Extremes extremes{0, 0};
  Vec2f first = turned(points[ring[0]], heading);
  Vec2f last = first;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    const Vec2f point = turned(points[ring[i]], heading);
    if (comes_before(point, first)) {
      first = point;
      extremes.first = i;
    } else if (comes_before(last, point)) {
      last = point;
      extremes.last = i;
    }
  }
  return extremes;
}

bool MonotoneSweep::is_monotone(Ring ring, Heading heading) const {
  int peaks = 0;
  Vec2f previous = turned(mesh_.points[ring.back()], heading);
  bool rising = comes_before(previous, turned(mesh_.points[ring[ring.size() - 2]], heading));
  for (const Index index : ring) {
    const Vec2f point = turned(mesh_.points[index], heading);
    const bool rises = comes_before(point, previous);
    peaks += rising && !rises ? 1 : 0;
    rising = rises;
    previous = point;
  }
  return peaks == 1;
}

void MonotoneSweep::fill(Ring ring, Heading heading, Vec2f margin) {
  if (ring.size() < 3) return;
  if (heading != Heading::down && !is_monotone(ring, heading)) heading = Heading::down;
  const auto [first, last] = find_extremes(mesh_.points, ring, heading);
  if (first == last) return;
  const auto after = [&](std::size_t i) { return i + 1 == ring.size() ? 0 : i + 1; };
  const auto before = [&](std::size_t i) { return (i == 0 ? ring.size() : i) - 1; };
  const auto at = [&](std::size_t i) { return turned(mesh_.points[ring[i]], heading); };
  // Whether a side passes i on a level run towards the right, which the left side must begin.
  const auto runs_right = [&](std::size_t from, std::size_t i, std::size_t to) {
    return (at(from).y == at(i).y && at(from).x < at(i).x) ||
           (at(to).y == at(i).y && at(to).x > at(i).x);
  };

  pending_.assign(1, ring[first]);
  std::size_t left = after(first);
  std::size_t right = before(first);
  while (left != last || right != last) {
    bool on_left = right == last;
    if (left != last && right != last) {
      on_left = comes_before(at(left), at(right)) ||
                (heading == Heading::down && at(left).y == at(right).y &&
                 (runs_right(before(left), left, after(left)) ||
                  runs_right(after(right), right, before(right))));
    }
    const Index next = ring[on_left ? left : right];
    if (on_left == pending_on_left_) {
      continue_chain(next, margin);
    } else {
      cross_over(next);
    }
    pending_on_left_ = on_left;
    (on_left ? left : right) = on_left ? after(left) : before(right);
  }
  cross_over(ring[last]);
}

// Positive if the pending side is convex at b.
double MonotoneSweep::turn(Index a, Index b, Index c) const {
  const double area = orientation(mesh_.points[a], mesh_.points[b], mesh_.points[c]);
  return pending_on_left_ ? area : -area;
}

void MonotoneSweep::continue_chain(Index next, Vec2f margin) {
  std::size_t kept = pending_.size();
  for (; kept > 1; --kept) {
    const double least = margin_area(mesh_.points[next], mesh_.points[pending_[kept - 2]], margin);
    if (!(turn(pending_[kept - 2], pending_[kept - 1], next) > least)) break;
  }
  fan(next, Ring(pending_).subspan(kept - 1));
  pending_.resize(kept);
  pending_.push_back(next);
}

void MonotoneSweep::cross_over(Index next) {
  // A corner that was spared for being nearly straight may hide part of the chain from `next`.
  for (std::size_t i = 1; i < pending_.size(); ++i) {
    if (turn(pending_[i - 1], pending_[i], next) > 0) continue;
    Indices chain;
    std::copy(pending_.begin() + 1, pending_.end(), chain.extend(pending_.size() - 1));
    pending_.resize(1);
    for (const Index index : chain) continue_chain(index, {0, 0});
    break;
  }
  fan(next, pending_);
  pending_[0] = pending_.back();
  pending_.resize(1);
  pending_.push_back(next);
}

void MonotoneSweep::fan(Index centre, std::span<const Index> rim) {
  pending_on_left_ ? mesh_.add_fan(centre, rim) : mesh_.add_fan(centre, reversed(rim));
}

}  // namespace glung::nurbs
