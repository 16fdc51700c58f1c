#include "nurbs/mesh/rectangle.hpp"

#include <algorithm>

namespace glung::nurbs {

bool RectangleMesher::mesh(const Box& box) {
  find_sides(box);
  if (mesh_.columns.cells() > 1 && mesh_.rows.cells() > 1) {
    frame_lattice(box);
    return true;
  }
  if (std::min(top_.size(), bottom_.size()) < 3 ||
      top_.size() + bottom_.size() < left_.size() + right_.size())
    return false;
  join_sides();
  return true;
}

void RectangleMesher::find_sides(const Box& box) {
  const std::span<const Vec2f> points = mesh_.points;
  sides_.resize(points.size() + 4);
  auto out = sides_.begin();
  auto index = static_cast<Index>(
      std::ranges::find(points, Vec2f{box[along_u].low, box[along_v].low}) - points.begin());
  const auto walk = [&](Axis axis, float end, bool backwards) {
    const auto first = out;
    *out++ = index;
    while (coordinate(points[index], axis) != end) {
      index = index + 1 == points.size() ? 0 : index + 1;
      *out++ = index;
    }
    if (backwards) std::reverse(first, out);
    return Line(first, out);
  };
  bottom_ = walk(along_u, box[along_u].high, false);
  right_ = walk(along_v, box[along_v].high, false);
  top_ = walk(along_u, box[along_u].low, true);
  left_ = walk(along_v, box[along_v].low, true);
}

// Joins the lattice's outermost inner points to the sides, and shrinks the lattice to those.
void RectangleMesher::frame_lattice(const Box& box) {
  const std::size_t width = mesh_.columns.cells() - 1;
  const std::size_t height = mesh_.rows.cells() - 1;
  inner_.resize(2 * (width + height));
  const std::span<Index> inner = inner_;
  const std::span top = inner.first(width);
  const std::span bottom = inner.subspan(width, width);
  const std::span left = inner.subspan(2 * width, height);
  const std::span right = inner.last(height);
  const auto point = [&](Index index) -> Vec2f& { return mesh_.points[index]; };

  // Mesa merges by positions that it adds up, though its lattice is a few bits off those. They
  // settle the ties here too, and then the points move onto the lattice, to leave no cracks.
  Stepper u(box[along_u], mesh_.columns.cells());
  Stepper v(box[along_v], mesh_.rows.cells());
  const float lowest = v.next();
  for (Index& index : bottom) index = mesh_.add_point({u.next(), lowest});
  left.front() = bottom.front();
  right.front() = bottom.back();
  for (std::size_t i = 1; i < height; ++i) {
    const float level = v.next();
    left[i] = mesh_.add_point({point(bottom.front()).x, level});
    right[i] = mesh_.add_point({point(bottom.back()).x, level});
  }
  top.front() = left.back();
  top.back() = right.back();
  for (std::size_t i = 1; i + 1 < width; ++i)
    top[i] = height == 1 ? bottom[i] : mesh_.add_point({point(bottom[i]).x, point(left.back()).y});
  zip<along_u>(top_, top);
  zip<along_u>(bottom, bottom_);
  zip<along_v>(left_, left);
  zip<along_v>(right, right_);
  if (width == 1 || height == 1) return;

  const Grid columns(point(top.front()).x, point(top.back()).x, mesh_.columns.cells() - 2);
  const Grid rows(point(left.back()).y, point(left.front()).y, mesh_.rows.cells() - 2);
  for (int i = 0; i <= columns.cells(); ++i) point(top[i]).x = point(bottom[i]).x = columns[i];
  for (int i = 0; i <= rows.cells(); ++i)
    point(left[i]).y = point(right[i]).y = rows[rows.cells() - i];
  mesh_.columns = columns;
  mesh_.rows = rows;
  mesh_.add_whole_lattice();
}

// With no inner points: two fans at each end, and the top joined to the bottom between them.
void RectangleMesher::join_sides() {
  const Line top = top_.subspan(1, top_.size() - 2);
  const Line bottom = bottom_.subspan(1, bottom_.size() - 2);
  const std::size_t left_middle = (left_.size() - 1) / 2;
  const std::size_t right_middle = right_.size() / 2;
  mesh_.add_fan(top.front(), reversed(left_.subspan(left_middle)));
  mesh_.add_fan(bottom.front(), top.first(1), reversed(left_.first(left_middle + 1)));
  mesh_.add_fan(top.back(), right_.subspan(right_middle));
  mesh_.add_fan(bottom.back(), right_.first(right_middle + 1), top.last(1));

  // The longer side's surplus goes into a fan at each end.
  const std::size_t pairs = std::min(top.size(), bottom.size());
  const std::size_t top_start = (top.size() - pairs) / 2;
  const std::size_t bottom_start = (bottom.size() - pairs) / 2;
  mesh_.add_fan(top.front(), bottom.first(bottom_start + 1));
  mesh_.add_fan(top.back(), bottom.subspan(bottom_start + pairs - 1));
  mesh_.add_fan(bottom.front(), reversed(top.first(top_start + 1)));
  mesh_.add_fan(bottom.back(), reversed(top.subspan(top_start + pairs - 1)));
  if (pairs == 1) return;
  for (std::size_t i = 0; i < pairs; ++i) {
    mesh_.indices.push_back(top[top_start + i]);
    mesh_.indices.push_back(bottom[bottom_start + i]);
  }
  mesh_.end_run(Primitive::quad_strip);
}

// Joins two parallel lines by merging them. `left` is on the left for one who looks along `axis`.
template <Axis axis>
void RectangleMesher::zip(Line left, Line right) {
  const auto position = [points = mesh_.points.data()](auto place) {
    return coordinate(points[*place], axis);
  };
  auto l = left.begin();
  auto r = right.begin();
  Line latest(position(l) <= position(r) ? l++ : r++, 1);
  while (l != left.end() && r != right.end()) {
    if (position(l) <= position(r)) {
      const auto first = l++;
      while (l != left.end() && position(l) <= position(r)) ++l;
      mesh_.add_fan(*r, reversed({first, l}), latest);
      latest = {l - 1, 1};
    } else {
      const auto first = r++;
      while (r != right.end() && position(r) < position(l)) ++r;
      mesh_.add_fan(*l, latest, Line(first, r));
      latest = {r - 1, 1};
    }
  }
  mesh_.add_fan(latest.front(), reversed({l, left.end()}), Line(r, right.end()));
}

}  // namespace glung::nurbs
