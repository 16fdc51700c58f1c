// Every question is "which points lie on the inner side of this line?", which vectors of floats
// answer for all points at once. A point counts only if rounding cannot have put it there.
#include "triangulate/ears.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "triangulate/walker.hpp"

namespace glung::triangulate {
namespace {

// A set of points is the bits of one word.
using Set = std::uint32_t;
constexpr std::size_t max_ear_points = 32;

// Products of lengths between this and its inverse are well within the range of floats.
constexpr double max_length = 1e15;

constexpr Set only(unsigned point) {
  return Set{1} << point;
}

// Edge k runs from point k to the next. If there is a hole, the points are the outer contour's, its
// first again, the hole's, and its first again.
struct Loop {
  const Point* points;
  unsigned count, outer_count;
  Point extent;
  int winding;
};

template <std::size_t lanes>
class EarCutter {
 public:
  GLU_NG_INLINE explicit EarCutter(const Loop& loop)
      : points_(loop.points),
        count_(loop.count),
        all_(~Set{0} >> (max_ear_points - count_)),
        edges_(all_),
        flip_(loop.winding < 0 ? 1 : 0),
        // The roundings in one test add up to at most 16 times 2^-24 of the box's area.
        margin_(static_cast<float>(0x1p-19 * loop.extent.x() * loop.extent.y())) {
    // A clockwise contour is mirrored, so that the inner side is always the left.
    const Point mirror{1, static_cast<double>(loop.winding)};
    const Point origin = points_[0];
    for (unsigned k = 0; k < count_; ++k) {
      const Point point = (points_[k] - origin) * mirror;
      x_[k] = static_cast<float>(point.x());
      y_[k] = static_cast<float>(point.y());
      corners_[k] = {k - 1, k + 1, 0};
    }
    for (unsigned k = 0; k < 16; k += lanes) {
      simd::store(&x_[count_ + k], Floats{});
      simd::store(&y_[count_ + k], Floats{});
    }
    corners_[0].previous = count_ - 1;
    corners_[count_ - 1].next = 0;
    // A contour's last edge may meet its first, and a bridge anything.
    corners_[0].clear = only(loop.outer_count - 1);
    if (loop.outer_count < count_) {
      corners_[loop.outer_count + 1].clear = only(count_ - 2);
      corners_[loop.outer_count].clear = all_;
      edges_ &= ~(only(loop.outer_count) | only(count_ - 1));
    }
  }

  // Tests every edge against every point. The outcome is `done` if no two edges meet.
  GLU_NG_INLINE EarOutcome compare_edges() {
    std::array<Set, max_ear_points> aside;  // for each edge, the edges wholly to one side of it
    for (unsigned first = 0; first < count_; first += lanes) {
      const Floats x = simd::load<lanes>(&x_[first]);
      const Floats y = simd::load<lanes>(&y_[first]);
      const Floats dx = simd::load<lanes>(&x_[first + 1]) - x;
      const Floats dy = simd::load<lanes>(&y_[first + 1]) - y;
      const Floats level = dx * y - dy * x;
      const Floats high = level + margin_;
      const Floats low = level - margin_;
      auto was_inner = high < 0;  // of the first point, which is the origin
      auto was_outer = low > 0;
      Sets inner_points{};
      Sets edges_aside{};
      for (std::size_t k = count_; k-- > 0;) {
        const Floats height = dx * y_[k] - dy * x_[k];
        const auto is_inner = height > high;
        const auto is_outer = height < low;
        const auto is_aside = (is_inner & was_inner) | (is_outer & was_outer);
        // A comparison gives -1, so this shifts a bit in.
        inner_points += inner_points - simd::bits_as<Set>(is_inner);
        edges_aside += edges_aside - simd::bits_as<Set>(is_aside);
        corners_[k].clear |= lane_bits(is_aside) << first;
        was_inner = is_inner;
        was_outer = is_outer;
      }
      simd::store(&inner_[first], inner_points);
      simd::store(&aside[first], edges_aside);
    }

    for (unsigned edge = 0; edge < count_; ++edge) {
      convex_ |= (inner_[edge] >> corners_[edge].previous & 1) << edge;
      Set unclear = edges_ & ~Set{3} << edge & ~(aside[edge] | corners_[edge].clear);
      for (; unclear != 0; unclear &= unclear - 1) {
        const EarOutcome outcome = compare_closely(edge, std::countr_zero(unclear));
        if (outcome != EarOutcome::done) return outcome;
      }
    }
    return EarOutcome::done;
  }

  // Goes round and round, and in each round spares the neighbours of an ear that it has cut. So a
  // test need not wait for the one before it, and the triangles are less thin than a fan's.
  GLU_NG_INLINE bool cut(Index* out) {
    const auto add_triangle = [&](unsigned a, unsigned b, unsigned c) GLU_NG_INLINE_LAMBDA {
      out[0] = b;
      out[1 + flip_] = c;
      out[2 - flip_] = a;
      out += 3;
    };
    Set remaining = all_;
    Set reflex = all_ & ~convex_;  // or straight
    Set untried = convex_;         // since they last changed
    while ((reflex & (reflex - 1)) != 0) {
      if (untried == 0) return false;
      for (Set round = untried; round != 0;) {
        const unsigned b = std::countr_zero(round);
        const unsigned a = corners_[b].previous;
        const unsigned c = corners_[b].next;
        round &= round - 1;
        untried &= ~only(b);
        const Set beyond = inner_side(a, c);
        if ((inner_[a] & inner_[b] & remaining & ~beyond) != 0) continue;
        add_triangle(a, b, c);
        remaining &= ~only(b);
        corners_[a].next = c;
        corners_[c].previous = a;
        inner_[a] = beyond;
        const Set changed = only(a) | only(c);
        const Set convex =
            (beyond >> corners_[a].previous & 1) << a | (beyond >> corners_[c].next & 1) << c;
        round &= ~changed;
        untried = (untried & ~changed) | convex;
        reflex = (reflex | changed) & ~convex;
      }
    }

    // The one reflex corner, or any corner if there is none, should see all that is left.
    const unsigned centre = std::countr_zero(reflex != 0 ? reflex : remaining);
    Set seen_from = only(centre);
    for (unsigned k = corners_[centre].next; corners_[k].next != centre; k = corners_[k].next) {
      add_triangle(centre, k, corners_[k].next);
      seen_from &= inner_[k];
    }
    return seen_from != 0;
  }

 private:
  using Floats = simd::Vector<float, lanes>;
  using Sets = simd::Vector<Set, lanes>;

  struct Corner {
    unsigned previous, next;
    Set clear;  // edges that the one from here is known not to meet
  };

  [[nodiscard]] GLU_NG_INLINE Set inner_side(unsigned from, unsigned to) const {
    const auto x = simd::splat<Floats>(x_[from]);
    const auto y = simd::splat<Floats>(y_[from]);
    const Floats dx = x_[to] - x;
    const Floats dy = y_[to] - y;
    const auto sixteen = [&](unsigned first) GLU_NG_INLINE_LAMBDA {
      Set set = 0;
      for (unsigned k = first; k < first + 16; k += lanes) {
        set |= lane_bits(dx * (simd::load<lanes>(&y_[k]) - y) >
                         dy * (simd::load<lanes>(&x_[k]) - x) + margin_)
               << k;
      }
      return set;
    };
    return count_ <= 16 ? sixteen(0) : sixteen(0) | sixteen(16);
  }

  // For edges of which neither is to one side of the other. Mostly they lie apart on one line.
  [[nodiscard]] GLU_NG_INLINE EarOutcome compare_closely(unsigned first, unsigned second) const {
    const Point a = points_[first];
    const Point b = points_[first + 1];
    const Point c = points_[second];
    const Point d = points_[corners_[second].next];
    Box one = Box::at(a);
    Box other = Box::at(c);
    one.include(b);
    other.include(d);
    if (simd::any_lane((one.high.xy < other.low.xy) | (other.high.xy < one.low.xy))) {
      return EarOutcome::done;
    }
    const bool cross = doubled_area(a, b, c) * doubled_area(a, b, d) < 0 &&
                       doubled_area(c, d, a) * doubled_area(c, d, b) < 0;
    return cross ? EarOutcome::crossed : EarOutcome::doubtful;
  }

  const Point* points_;
  unsigned count_;
  Set all_;
  Set edges_;  // all but bridges
  Set convex_ = 0;
  std::size_t flip_;
  float margin_;
  // From the first point. So the zeros after the last point are the first again.
  alignas(4 * lanes) std::array<float, max_ear_points + 16> x_, y_;
  std::array<Set, max_ear_points> inner_;  // for each edge, the points on its inner side
  std::array<Corner, max_ear_points> corners_;
};

constexpr auto cut_loop_ears = []<std::size_t bytes>(simd::Registers<bytes>, const Loop* loop,
                                                     Index* out) GLU_NG_INLINE_LAMBDA {
  EarCutter<bytes / sizeof(float)> cutter(*loop);
  const EarOutcome outcome = cutter.compare_edges();
  return outcome != EarOutcome::done || cutter.cut(out) ? outcome : EarOutcome::doubtful;
};

GLU_NG_INLINE EarOutcome cut_loop(const Loop& loop, Corners& corners) {
  const auto [narrow, wide] = std::minmax({loop.extent.x(), loop.extent.y()});
  if (narrow < 1 / max_length || wide > max_length) return EarOutcome::doubtful;
  corners.resize(3 * (loop.count - 2));
  return simd::dispatch(cut_loop_ears, &loop, corners.data());
}

unsigned nearest(std::span<const Point> contour, Point to) {
  unsigned best = 0;
  double least = HUGE_VAL;
  for (unsigned k = 0; k < contour.size(); ++k) {
    const double distance = dot(contour[k] - to, contour[k] - to);
    best += (k - best) & -static_cast<unsigned>(distance < least);
    least = std::min(least, distance);
  }
  return best;
}

}  // namespace

EarOutcome cut_ears(const Survey& survey, Corners& corners) {
  if (survey.contour.size() > max_ear_points) return EarOutcome::doubtful;
  const auto count = static_cast<unsigned>(survey.contour.size());
  return cut_loop({survey.contour.data(), count, count, survey.box.extent(), survey.winding()},
                  corners);
}

EarOutcome cut_ears(const Survey& outside, const Survey& inside, Corners& corners) {
  const auto outer = outside.contour;
  const auto hole = inside.contour;
  if (outer.size() + hole.size() + 2 > max_ear_points) return EarOutcome::doubtful;

  // Something may lie in this bridge's way, but then no ears will do.
  const unsigned from = nearest(outer, hole[0]);
  const unsigned to = nearest(hole, outer[from]);
  std::array<Point, max_ear_points> points;
  std::array<Index, max_ear_points> indices;
  unsigned count = 0;
  const auto go_round = [&](std::span<const Point> contour, Index start, int direction) {
    Walker walker(contour, start, direction);
    for (std::size_t taken = 0; taken <= contour.size(); ++taken, ++count) {
      points[count] = walker.point();
      indices[count] = static_cast<Index>(contour.data() - outer.data()) + walker.index();
      walker = walker.next();
    }
  };
  go_round(outer, from, 1);
  go_round(hole, to, -inside.winding() * outside.winding());
  const EarOutcome outcome = cut_loop({points.data(), count, static_cast<unsigned>(outer.size()),
                                       outside.box.extent(), outside.winding()},
                                      corners);
  if (outcome == EarOutcome::done) {
    for (Index& corner : corners) corner = indices[corner];
  }
  return outcome;
}

}  // namespace glung::triangulate
