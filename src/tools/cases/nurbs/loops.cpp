#include "tools/cases/nurbs/loops.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/cases/nurbs/nearest.hpp"

namespace glung::cases::nurbs {
namespace {

using PieceKind = Piece::Kind;

Vec2d divided(const Step& trim, const Coordinates& point) {
  return Vec2d{point[0], point[1]} * (trim.name == GLU_MAP1_TRIM_3 ? 1 / point[2] : 1);
}

Vec2d corner_of(const Step& polyline, std::size_t i) {
  Coordinates point{};
  std::copy_n(&polyline.points[i * polyline.u.stride], size_of(polyline.name), point.begin());
  return divided(polyline, point);
}

void bridge_to(const Piece& next, Loop& loop) {
  if (loop.empty() || loop.back().path(1) == next.path(0)) return;
  const bool joins_polylines = loop.back().is_polyline() && next.is_polyline();
  loop.push_back({joins_polylines ? PieceKind::closing : PieceKind::gap,
                  straight_path(loop.back().path(1), next.path(0))});
}

void append_pieces(const Step& step, Loop& loop) {
  const auto append = [&](Piece piece) {
    bridge_to(piece, loop);
    loop.push_back(std::move(piece));
  };
  if (step.name != GLU_MAP1_TRIM_2 && step.name != GLU_MAP1_TRIM_3) return;
  if (step.entry == Entry::polyline && step.u.stride > 0 &&
      step.points.size() >= floats_read(step)) {
    for (std::size_t i = 1; std::cmp_less(i, step.count); ++i)
      append({PieceKind::edge, straight_path(corner_of(step, i - 1), corner_of(step, i))});
  } else if (step.entry == Entry::curve && is_spline(step)) {
    for (const auto span : spans_of(step.u)) {
      const auto path = [&step, span](double share) {
        // A curve may jump at a knot, so the span's end is taken from just before it.
        const double t = std::lerp(span[0], std::nextafter(span[1], span[0]), share);
        return divided(step, value_at(step, {t, 0}));
      };
      append({PieceKind::span, path, step.u.order});
    }
  }
}

PathPoint point_on(const Shape& shape, const Path& path, double share) {
  const Vec2d at = path(share);
  return {share, at, shape.point_at(shape.domain().clamp(at))};
}

// Roughly. The image of a straight path may bend anew at each.
int knots_passed(const Shape& shape, const Path& path) {
  const Box domain = shape.domain();
  const Vec2d across = domain.clamp(path(1)) - domain.clamp(path(0));
  const auto passed = [](const Nurbs::Direction& along, double share) {
    const auto spans = static_cast<double>(std::ssize(along.knots) - 2 * along.order + 1);
    return std::isfinite(share) ? static_cast<int>(std::abs(share) * spans) : 0;
  };
  const Step& map = *shape.maps[position];
  return passed(map.u, across.x / domain.size().x) + passed(map.v, across.y / domain.size().y);
}

}  // namespace

Path straight_path(Vec2d from, Vec2d to) {
  return [=](double share) {
    return Vec2d{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  };
}

std::vector<Loop> loops_of(const Shape& shape) {
  std::vector<Loop> loops;
  for (const Step& step : shape.steps) {
    if (step.entry == Entry::begin_trim) loops.emplace_back();
    if (!loops.empty()) append_pieces(step, loops.back());
  }
  std::erase_if(loops, [](const Loop& loop) { return loop.empty(); });
  for (Loop& loop : loops) bridge_to(loop.front(), loop);
  return loops;
}

Loop loop_round(const Box& box) {
  const auto [low, high] = box;
  return {{PieceKind::side, straight_path(low, {high.x, low.y})},
          {PieceKind::side, straight_path({high.x, low.y}, high)},
          {PieceKind::side, straight_path(high, {low.x, high.y})},
          {PieceKind::side, straight_path({low.x, high.y}, low)}};
}

std::vector<PathPoint> ends_of(const Shape& shape, const Path& path) {
  return {point_on(shape, path, 0), point_on(shape, path, 1)};
}

std::vector<PathPoint> points_along(const Shape& shape, const Path& path, double precision) {
  const int first_parts = 8 + 2 * knots_passed(shape, path);
  const double least_share = 0.01 / first_parts;
  const Box domain = shape.domain();
  const auto point = [&](double share) { return point_on(shape, path, share); };
  const auto in_grains = [&](const PathPoint& p) { return shape.in_grains(domain.clamp(p.at)); };
  std::vector<PathPoint> points{point(0)};
  std::vector<PathPoint> ahead;
  for (int i = first_parts; i > 0; --i) ahead.push_back(point(1.0 * i / first_parts));
  while (!ahead.empty()) {
    const PathPoint from = points.back();
    const PathPoint to = ahead.back();
    const PathPoint middle = point((from.share + to.share) / 2);
    const bool strays =
        distance(middle.in_space, segment(from.in_space, to.in_space)) > precision ||
        distance(in_grains(middle), segment(in_grains(from), in_grains(to))) > 0.5;
    if (strays && to.share - from.share > least_share) {
      ahead.push_back(middle);
    } else {
      points.push_back(to);
      ahead.pop_back();
    }
  }
  return points;
}

}  // namespace glung::cases::nurbs
