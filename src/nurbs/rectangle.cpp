#include "nurbs/rectangle.hpp"

#include <algorithm>

#include "nurbs/edge.hpp"

namespace glung::nurbs {
bool RectangleMesher::mesh(const Box& box) {
  find_sides(box);
  if (tile_.columns.cells() > 1 && tile_.rows.cells() > 1) {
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
  const std::vector<Vec2f>& points = tile_.points;
  sides_.resize(points.size() + 4);
  auto out = sides_.begin();
  auto index = static_cast<Index>(
      std::ranges::find(points, Vec2f{box[along_u].low, box[along_v].low}) - points.begin());
  const auto walk = [&](Axis axis, float end, bool falling) {
    const auto first = out;
    *out++ = index;
    while (coordinate(points[index], axis) != end) {
      index = index + 1 == points.size() ? 0 : index + 1;
      *out++ = index;
    }
    if (falling) std::reverse(first, out);
    return Line(first, out);
  };
  bottom_ = walk(along_u, box[along_u].high, false);
  right_ = walk(along_v, box[along_v].high, false);
  top_ = walk(along_u, box[along_u].low, true);
  left_ = walk(along_v, box[along_v].low, true);
}

// Joins the lattice's outermost inner points to the sides, and shrinks the lattice to those.
void RectangleMesher::frame_lattice(const Box& box) {
  const std::size_t width = tile_.columns.cells() - 1;
  const std::size_t height = tile_.rows.cells() - 1;
  inner_.resize(2 * (width + height));
  const std::span top = std::span(inner_).first(width);
  const std::span bottom = std::span(inner_).subspan(width, width);
  const std::span left = std::span(inner_).subspan(2 * width, height);
  const std::span right = std::span(inner_).last(height);
  const auto point = [&](Index index) -> Vec2f& { return tile_.points[index]; };

  // Mesa merges by positions that it adds up, though its lattice is a few bits off those. They
  // settle the ties here too, and then the points move onto the lattice, to leave no cracks.
  Stepper u(box[along_u], tile_.columns.cells());
  Stepper v(box[along_v], tile_.rows.cells());
  const float lowest = v.next();
  for (Index& index : bottom) index = tile_.add_point({u.next(), lowest});
  left.front() = bottom.front();
  right.front() = bottom.back();
  for (std::size_t i = 1; i < height; ++i) {
    const float level = v.next();
    left[i] = tile_.add_point({point(bottom.front()).x, level});
    right[i] = tile_.add_point({point(bottom.back()).x, level});
  }
  top.front() = left.back();
  top.back() = right.back();
  for (std::size_t i = 1; i + 1 < width; ++i)
    top[i] = height == 1 ? bottom[i] : tile_.add_point({point(bottom[i]).x, point(left.back()).y});
  zip(top_, top, along_u);
  zip(bottom, bottom_, along_u);
  zip(left_, left, along_v);
  zip(right, right_, along_v);
  if (width == 1 || height == 1) return;

  const Grid columns(point(top.front()).x, point(top.back()).x, tile_.columns.cells() - 2);
  const Grid rows(point(left.back()).y, point(left.front()).y, tile_.rows.cells() - 2);
  for (int i = 0; i <= columns.cells(); ++i) point(top[i]).x = point(bottom[i]).x = columns[i];
  for (int i = 0; i <= rows.cells(); ++i)
    point(left[i]).y = point(right[i]).y = rows[rows.cells() - i];
  tile_.columns = columns;
  tile_.rows = rows;
  tile_.add_whole_lattice();
}

// With no inner points: two fans at each end, and the top joined to the bottom between them.
void RectangleMesher::join_sides() {
  const Line top = top_.subspan(1, top_.size() - 2);
  const Line bottom = bottom_.subspan(1, bottom_.size() - 2);
  const std::size_t left_middle = (left_.size() - 1) / 2;
  const std::size_t right_middle = right_.size() / 2;
  fan(top.front(), left_.subspan(left_middle), {}, {});
  tile_.indices.insert(tile_.indices.end(), {bottom.front(), top.front()});
  tile_.indices.insert(tile_.indices.end(), left_.rend() - left_middle - 1, left_.rend());
  tile_.end_run(Primitive::triangle_fan);
  fan(top.back(), {}, {}, right_.subspan(right_middle));
  fan(bottom.back(), {}, right_.first(right_middle + 1), top.last(1));

  // The longer side's surplus goes into a fan at each end.
  const std::size_t pairs = std::min(top.size(), bottom.size());
  const std::size_t top_start = (top.size() - pairs) / 2;
  const std::size_t bottom_start = (bottom.size() - pairs) / 2;
  fan(top.front(), {}, {}, bottom.first(bottom_start + 1));
  fan(top.back(), {}, {}, bottom.subspan(bottom_start + pairs - 1));
  fan(bottom.front(), top.first(top_start + 1), {}, {});
  fan(bottom.back(), top.subspan(top_start + pairs - 1), {}, {});
  if (pairs == 1) return;
  for (std::size_t i = 0; i < pairs; ++i)
    tile_.indices.insert(tile_.indices.end(), {top[top_start + i], bottom[bottom_start + i]});
  tile_.end_run(Primitive::quad_strip);
}

// Joins two parallel lines by merging them. `left` is on the left for one who looks along `axis`.
void RectangleMesher::zip(Line left, Line right, Axis axis) {
  const auto position = [&](Index index) { return coordinate(tile_.points[index], axis); };
  const auto take = [](Line& line, auto belongs) {
    const Line taken(line.begin(), std::find_if_not(line.begin() + 1, line.end(), belongs));
    line = line.subspan(taken.size());
    return taken;
  };
  const auto left_leads = [&] { return position(left.front()) <= position(right.front()); };
  Line latest = take(left_leads() ? left : right, [](Index) { return false; });
  while (!left.empty() && !right.empty()) {
    if (left_leads()) {
      const Line taken =
          take(left, [&](Index i) { return position(i) <= position(right.front()); });
      fan(right.front(), taken, latest, {});
      latest = taken.last(1);
    } else {
      const Line taken = take(right, [&](Index i) { return position(i) < position(left.front()); });
      fan(left.front(), {}, latest, taken);
      latest = taken.last(1);
    }
  }
  fan(latest.front(), left, {}, right);
}

// A fan whose rim is `falling` reversed and then the other two, if that makes a triangle.
inline void RectangleMesher::fan(Index centre, Line falling, Line middle, Line rising) {
  if (falling.size() + middle.size() + rising.size() < 2) return;
  std::vector<Index>& indices = tile_.indices;
  indices.push_back(centre);
  for (std::size_t i = falling.size(); i-- > 0;) indices.push_back(falling[i]);
  for (const Index index : middle) indices.push_back(index);
  for (const Index index : rising) indices.push_back(index);
  tile_.end_run(Primitive::triangle_fan);
}

}  // namespace glung::nurbs
