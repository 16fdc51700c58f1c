#include "nurbs/mesh/monotone.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace glung::nurbs {
namespace {

// The lines of a grid, other than its ends, that lie strictly between two positions along it.
GridRange lines_between(const Grid& grid, double from, double to) {
  const auto line = [&](double position) {
    const double index = (position - grid.first()) / grid.step();
    return index > 0 ? std::min<double>(index, grid.cells()) : 0;
  };
  const double last = line(to);
  const int whole = static_cast<int>(last);
  return {static_cast<int>(line(from)) + 1, whole == last ? whole - 1 : whole};
}

// Towards the left on a surface that is ruled along v alone, so that triangles follow its lines.
Heading natural_heading(std::array<int, 2> order) {
  return order[along_v] == 2 && order[along_u] != 2 ? Heading::left_bottom_first : Heading::down;
}

}  // namespace

// The left or right side of the polygon in hand, from the top down.
class MonotoneMesher::Side {
 public:
  Side(const MonotoneMesher& mesher, bool left)
      : points_(mesher.mesh_.points),
        ring_(mesher.ring_),
        left_(left),
        edges_(left ? mesher.bottom_ : ring_.size() - 1 - mesher.bottom_) {}

  [[nodiscard]] std::size_t place(std::size_t i) const { return left_ ? i : ring_.size() - 1 - i; }
  [[nodiscard]] Vec2f operator[](std::size_t i) const { return points_[ring_[place(i)]]; }

  // How far in the side reaches between two heights. `high` must not rise from call to call.
  double reach(double high, double low) {
    const Side& side = *this;
    while (edge_ + 1 < edges_ && side[edge_ + 1].y > high) ++edge_;
    double result = crossing(edge_, high);
    std::size_t i = edge_;
    for (; i + 1 < edges_ && side[i + 1].y >= low; ++i) result = inner(result, side[i + 1].x);
    return inner(result, crossing(i, low));
  }

  // The last point above a height, or the first below it. The height is strictly within the side.
  [[nodiscard]] std::size_t nearest(float height, bool above) const {
    std::size_t i = 1;
    while (i < edges_ && (above ? (*this)[i].y > height : (*this)[i].y >= height)) ++i;
    return above ? i - 1 : i;
  }

  // Whether the side cuts the line from `near` to `far`. It is followed from point i, away from
  // `near`.
  [[nodiscard]] bool hides(Vec2f near, Vec2f far, std::size_t i) const {
    const bool above = far.y > near.y;
    for (; i > 0 && i < edges_; above ? --i : ++i) {
      const Vec2f point = (*this)[i];
      if (above ? point.y > far.y : point.y < far.y) break;
      const double side = orientation(near, far, point);
      if ((above == left_ ? side : -side) <= 0) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] double inner(double a, double b) const {
    return left_ ? std::max(a, b) : std::min(a, b);
  }

  [[nodiscard]] double crossing(std::size_t edge, double height) const {
    const Vec2f a = (*this)[edge];
    const Vec2f b = (*this)[edge + 1];
    if (a.x == b.x || a.y == b.y) return a.x;
    return a.x + (double{b.x} - a.x) * (height - a.y) / (double{b.y} - a.y);
  }

  const decltype(PieceMesh::points)& points_;  // which grow meanwhile
  Ring ring_;
  bool left_;
  std::size_t edges_;
  std::size_t edge_ = 0;
};

void MonotoneMesher::mesh(const Box& box, std::array<int, 2> order) {
  const auto margin = [](Interval span, const Grid& grid) {
    return std::max(span.rounding_reach(), std::abs(grid.step()) / 1024);
  };
  margin_ = {margin(box[along_u], mesh_.columns), margin(box[along_v], mesh_.rows)};
  rings_.resize(mesh_.points.size());
  std::iota(rings_.begin(), rings_.end(), Index{0});
  if (mesh_.rows.cells() == 1 || mesh_.columns.cells() == 1) return fill_without_lattice(order);

  tasks_.assign(1, {rings_.size(), natural_heading(order), {0, mesh_.rows.cells()}});
  while (!tasks_.empty()) {
    const Task task = tasks_.back();
    tasks_.pop_back();
    const Ring ring = Ring(rings_).last(task.size);
    const auto [top, bottom] = find_extremes(mesh_.points, ring, Heading::down);
    ring_.resize(ring.size() + 1);
    std::ranges::rotate_copy(ring, ring.begin() + static_cast<std::ptrdiff_t>(top), ring_.begin());
    ring_.back() = ring_[0];
    bottom_ = (bottom + ring.size() - top) % ring.size();
    rings_.resize(rings_.size() - task.size);
    if (const std::optional<GridRange> island = find_island(task.open_rows)) {
      add_blocks(*island);
      surround(*island);
    } else {
      sweep_.fill(Ring(ring_).first(task.size), task.heading, margin_);
    }
  }
}

// Any sweep would be valid. These choices give the diagonals, and so the shading, that Mesa was
// seen to give.
void MonotoneMesher::fill_without_lattice(std::array<int, 2> order) {
  if (order[along_u] == 2 || order[along_v] == 2 || mesh_.rows.cells() > 1)
    return sweep_.fill(rings_, natural_heading(order), margin_);
  const std::span<const Vec2f> points = mesh_.points;
  bool convex = true;
  std::size_t level_edges = 0;
  Vec2f a = points[points.size() - 2];
  Vec2f b = points.back();
  for (const Vec2f c : points) {
    convex &= orientation(a, b, c) >= 0;
    level_edges += std::abs(c.y - b.y) < std::abs(c.x - b.x) ? 1 : 0;
    a = std::exchange(b, c);
  }
  if (!convex || 2 * level_edges > points.size())
    return sweep_.fill(rings_, Heading::left_bottom_first, margin_);
  // No corner is cut off: each side is fanned from the other.
  constexpr float boundless = std::numeric_limits<float>::max();
  sweep_.fill(rings_, Heading::down, {boundless, boundless});
}

// Fills `rows_`, and picks the first island. In a large polygon it picks the middle one, which
// keeps the work near linear if there are many.
std::optional<GridRange> MonotoneMesher::find_island(GridRange open_rows) {
  Side left(*this, true);
  Side right(*this, false);
  const GridRange rows =
      lines_between(mesh_.rows, double{left[0].y} - margin_.y, double{left[bottom_].y} + margin_.y);
  const auto inside = [&](int upper, int lower) {
    const double high = double{mesh_.rows[upper]} + margin_.y / 2;
    const double low = double{mesh_.rows[lower]} - margin_.y / 2;
    return lines_between(mesh_.columns, left.reach(high, low) + margin_.x,
                         right.reach(high, low) - margin_.x);
  };
  constexpr GridRange none{1, 0};
  rows_.clear();
  first_row_ = rows.first;
  const auto starts_island = [&](int i) {
    return row(i).band.cells() > 0 ||
           (!row(i).points.empty() && i >= open_rows.first && i <= open_rows.last);
  };
  int starts = 0;
  for (int i = rows.first; i <= rows.last; ++i) {
    const GridRange points = inside(i, i);
    rows_.push_back({points, points.empty() || i == rows.last ? none : inside(i, i + 1)});
    starts += starts_island(i) ? 1 : 0;
  }
  if (starts == 0) return std::nullopt;

  int start = rows.first;
  for (int to_skip = ring_.size() > 256 ? starts / 2 : 0; !starts_island(start) || to_skip-- > 0;)
    ++start;
  GridRange island{start, start};
  while (island.first > rows.first && !row(island.first - 1).band.empty()) --island.first;
  while (!row(island.last).band.empty()) ++island.last;
  return island;
}

void MonotoneMesher::add_blocks(GridRange island) {
  for (int i = island.first; i < island.last; ++i) {
    const GridRange band = row(i).band;
    if (band.cells() == 0) continue;
    if (i > island.first && band == row(i - 1).band) {
      ++mesh_.blocks.back().rows.last;
    } else {
      mesh_.blocks.push_back({band, {i, i + 1}});
    }
  }
}

// Joins the island's four corners to the border, and queues the polygons between those links.
void MonotoneMesher::surround(GridRange island) {
  const Side left(*this, true);
  const Side right(*this, false);
  // Each end of a row links to the nearest point of its own side beyond the row. If the other side
  // hides that, both ends link to the other side's.
  const auto links = [&](int index, bool above) {
    const float height = mesh_.rows[index];
    const std::size_t on_left = left.nearest(height, above);
    const std::size_t on_right = right.nearest(height, above);
    const GridRange points = row(index).points;
    std::array places{left.place(on_left), right.place(on_right)};
    if (right.hides({mesh_.columns[points.first], height}, left[on_left], on_right))
      places[0] = places[1];
    else if (left.hides({mesh_.columns[points.last], height}, right[on_right], on_left))
      places[1] = places[0];
    return places;
  };
  const auto [top_left, top_right] = links(island.first, true);
  const auto [bottom_left, bottom_right] = links(island.last, false);
  const std::size_t size = ring_.size() - 1;
  const auto take_border = [&](std::size_t from, std::size_t to) {
    border_.clear();
    for (std::size_t i = 0; i <= (to + size - from) % size; ++i)
      border_.push_back(ring_[(from + i) % size]);
  };
  // A cap is swept from its highest or lowest point if that is its left end, or else from the
  // right.
  const auto queue_cap = [&](int index, bool upper, bool from_left) {
    const GridRange points = row(index).points;
    // Mesa takes the next island only past the nearer link. That suits a strip that is thinner than
    // a cell; but it also loses whole cells so, and those are kept here.
    const auto [low, high] =
        std::minmax(mesh_.points[border_[0]].y, mesh_.points[border_.back()].y);
    const GridRange rows = upper ? lines_between(mesh_.rows, mesh_.rows.first(), low)
                                 : lines_between(mesh_.rows, high, mesh_.rows.last());
    rim_.clear();
    add_row(index, upper ? points.last : points.first, upper ? points.first : points.last);
    queue(border_, rim_, from_left ? Heading::right_bottom_first : Heading::left_top_first, rows);
  };
  take_border(top_right, top_left);
  queue_cap(island.first, true, top_left % size == 0);
  take_border(bottom_left, bottom_right);
  queue_cap(island.last, false, bottom_left == bottom_);
  take_border(top_left, bottom_left);
  queue_flank(island, true);
  take_border(bottom_right, top_right);
  std::ranges::reverse(border_);
  queue_flank(island, false);
}

// Queues what lies between `border_`, which runs down, and one side of the island. A notch in that
// side is a polygon of its own, to be swept sideways, as a sweep down would fill it with slivers.
void MonotoneMesher::queue_flank(GridRange island, bool left) {
  const auto outer = [&](GridRange range) { return left ? range.first : range.last; };
  const auto height = [&](std::size_t i) { return mesh_.points[border_[i]].y; };
  std::size_t border_done = 0;
  std::size_t rim_done = 0;
  const auto queue_up_to = [&](std::size_t border_last, std::size_t rim_last, Heading heading) {
    const Ring border = Ring(border_).subspan(border_done, border_last + 1 - border_done);
    const Ring rim = Ring(rim_).subspan(rim_done, rim_last + 1 - rim_done);
    queue(left ? border : rim, left ? rim : border, heading, island);
    border_done = border_last;
    rim_done = rim_last;
  };

  rim_.clear();
  std::size_t previous_tip = 0;  // in the rim, the outermost point of a row
  std::size_t next = 0;          // in the border
  for (int i = island.first; i <= island.last; ++i) {
    const int from = outer(i == island.first ? row(i).points : row(i - 1).band);
    const int to = outer(i == island.last ? row(i).points : row(i).band);
    const std::size_t row_start = rim_.size();
    add_row(i, from, to);
    const std::size_t tip = (to < from) == left ? rim_.size() - 1 : row_start;
    if (i > island.first && tip > previous_tip + 1) {
      while (next + 1 < border_.size() && height(next) >= mesh_.rows[i - 1]) ++next;
      const std::size_t first = next;
      while (next + 1 < border_.size() && height(next) > mesh_.rows[i]) ++next;
      if (next > first) {
        queue_up_to(first, previous_tip, Heading::down);
        queue_up_to(next - 1, tip, Heading::left_top_first);
      }
    }
    previous_tip = tip;
  }
  queue_up_to(border_.size() - 1, rim_.size() - 1, Heading::down);
}

// The polygon that goes along `forth`, and then back along `back`.
void MonotoneMesher::queue(Ring forth, Ring back, Heading heading, GridRange open_rows) {
  if (forth.size() + back.size() < 3) return;
  std::ranges::copy(forth, rings_.extend(forth.size()));
  std::ranges::reverse_copy(back, rings_.extend(back.size()));
  tasks_.push_back({forth.size() + back.size(), heading, open_rows});
}

// Appends to the rim, both ends included.
void MonotoneMesher::add_row(int index, int from, int to) {
  for (int column = from;; column += from < to ? 1 : -1) {
    rim_.push_back(mesh_.add_point({mesh_.columns[column], mesh_.rows[index]}));
    if (column == to) return;
  }
}

}  // namespace glung::nurbs
