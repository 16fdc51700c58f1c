#include "tools/cases/nurbs/loops.hpp"

#include <algorithm>
#include <utility>

namespace glung::cases::nurbs {
namespace {

Vec2d divided(const Step& trim, const Coordinates& point) {
  return Vec2d{point[0], point[1]} * (trim.name == GLU_MAP1_TRIM_3 ? 1 / point[2] : 1);
}

Vec2d corner_of(const Step& polyline, std::size_t i) {
  Coordinates point{};
  std::copy_n(&polyline.points[i * polyline.u.stride], size_of(polyline.name), point.begin());
  return divided(polyline, point);
}

void bridge_to(Vec2d start, Loop& loop) {
  if (loop.empty()) return;
  const Vec2d end = loop.back().path(1);
  if (end != start) loop.push_back({straight_path(end, start)});
}

void append_pieces(const Step& step, Loop& loop) {
  const auto append = [&](Path path) {
    bridge_to(path(0), loop);
    loop.push_back({std::move(path), &step});
  };
  if (step.name != GLU_MAP1_TRIM_2 && step.name != GLU_MAP1_TRIM_3) return;
  if (step.entry == Entry::polyline && step.u.stride > 0 &&
      step.points.size() >= floats_read(step)) {
    for (std::size_t i = 1; std::cmp_less(i, step.count); ++i)
      append(straight_path(corner_of(step, i - 1), corner_of(step, i)));
  } else if (step.entry == Entry::curve && is_spline(step)) {
    for (const auto span : spans_of(step.u)) {
      append([&step, span](double share) {
        return divided(step, value_at(step, {std::lerp(span[0], span[1], share), 0}));
      });
    }
  }
}

}  // namespace

Path straight_path(Vec2d from, Vec2d to) {
  return [=](double share) {
    return Vec2d{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  };
}

std::vector<Loop> loops_of(const Shape& shape) {
  if (!shape.is_trimmed) {
    const auto [low, high] = shape.domain();
    return {{{straight_path(low, {high.x, low.y})},
             {straight_path({high.x, low.y}, high)},
             {straight_path(high, {low.x, high.y})},
             {straight_path({low.x, high.y}, low)}}};
  }
  std::vector<Loop> loops;
  for (const Step& step : shape.steps) {
    if (step.entry == Entry::begin_trim) loops.emplace_back();
    if (!loops.empty()) append_pieces(step, loops.back());
  }
  std::erase_if(loops, [](const Loop& loop) { return loop.empty(); });
  for (Loop& loop : loops) bridge_to(loop.front().path(0), loop);
  return loops;
}

}  // namespace glung::cases::nurbs
