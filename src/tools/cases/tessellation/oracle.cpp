#include "tools/cases/tessellation/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace glung::cases {
namespace {

using Point = CoverOracle::Point;
using Edge = CoverOracle::Edge;

// How far weights in float may leave a crossing from its place, in the unit square.
constexpr double float_play = 1e-6;

double turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

Point between(Point a, Point b, double share) {
  return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

double distance(Point a, Point b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

std::size_t major_axis(Position vector) {
  const auto smaller = [](double a, double b) { return std::abs(a) < std::abs(b); };
  return std::max_element(vector.begin(), vector.end(), smaller) - vector.begin();
}

// The normal of the largest triangle on the first point and the one furthest from it.
Position plane_normal(std::span<const Position> positions, double size) {
  const auto offset = [&](Position p) {
    const Position& base = positions[0];
    return Position{(p[0] - base[0]) / size, (p[1] - base[1]) / size, (p[2] - base[2]) / size};
  };
  const auto keep_longer = [](Position& best, Position v) {
    if (std::hypot(v[0], v[1], v[2]) > std::hypot(best[0], best[1], best[2])) best = v;
  };
  Position a{};
  Position normal{};
  for (const Position& p : positions) keep_longer(a, offset(p));
  for (const Position& p : positions) {
    const Position b = offset(p);
    keep_longer(normal,
                {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]});
  }
  return normal;
}

bool is_inside(unsigned rule, int winding) {
  switch (rule) {
    case GLU_TESS_WINDING_NONZERO: return winding != 0;
    case GLU_TESS_WINDING_POSITIVE: return winding > 0;
    case GLU_TESS_WINDING_NEGATIVE: return winding < 0;
    case GLU_TESS_WINDING_ABS_GEQ_TWO: return std::abs(winding) >= 2;
    default: return winding % 2 != 0;
  }
}

// Turns the edges rightwards and adds up those in one place, so that diagonals cancel.
std::vector<Edge> net_edges(std::span<const Edge> edges) {
  std::map<std::pair<Point, Point>, Edge> sums;
  for (Edge edge : edges) {
    if (edge.to < edge.from) edge = {edge.to, edge.from, -edge.winding, -edge.cover};
    Edge& sum =
        sums.try_emplace({edge.from, edge.to}, Edge{edge.from, edge.to, 0, 0}).first->second;
    sum.winding += edge.winding;
    sum.cover += edge.cover;
  }
  std::vector<Edge> net;
  for (const auto& [ends, edge] : sums) {
    if (edge.winding != 0 || edge.cover != 0) net.push_back(edge);
  }
  return net;
}

// The wrongly covered area between two vertical lines that all the edges span. `facing` is -1 to
// look at the plane from behind.
double miscovered_in_slab(std::span<const Edge> edges, double left, double right, unsigned rule,
                          int facing) {
  struct Piece {
    double start, end;
    int winding, cover;
  };
  double area = 0;
  std::vector<Piece> pieces;
  for (std::vector<double> stops{right}; !stops.empty();) {
    const double width = stops.back() - left;
    pieces.clear();
    for (const Edge& edge : edges) {
      const auto height = [&](double x) {
        return between(edge.from, edge.to, (x - edge.from.x) / (edge.to.x - edge.from.x)).y;
      };
      pieces.push_back(
          {height(left), height(stops.back()), facing * edge.winding, facing * edge.cover});
    }
    std::sort(pieces.begin(), pieces.end(),
              [](const Piece& a, const Piece& b) { return a.start + a.end < b.start + b.end; });

    double slab_area = 0;
    double crossing = left;
    int winding = 0;
    int cover = 0;
    for (std::size_t k = 0; k + 1 < pieces.size(); ++k) {
      const double start = pieces[k + 1].start - pieces[k].start;
      const double end = pieces[k + 1].end - pieces[k].end;
      if (std::min(start, end) * width < -1e-15) crossing = left + width * start / (start - end);
      winding += pieces[k].winding;
      cover += pieces[k].cover;
      if (cover != (is_inside(rule, winding) ? 1 : 0)) slab_area += width * (start + end) / 2;
    }
    if (crossing > left && crossing < stops.back()) {
      stops.push_back(crossing);
    } else {
      area += slab_area;
      left = stops.back();
      stops.pop_back();
    }
  }
  return area;
}

double miscovered_area(const std::vector<Edge>& edges, unsigned rule, int facing) {
  std::vector<double> stops;
  for (const Edge& edge : edges) stops.insert(stops.end(), {edge.from.x, edge.to.x});
  std::sort(stops.begin(), stops.end());
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());

  double area = 0;
  std::vector<Edge> spanning;
  auto waiting = edges.begin();
  for (std::size_t stop = 0; stop + 1 < stops.size(); ++stop) {
    const double left = stops[stop];
    while (waiting != edges.end() && waiting->from.x <= left) spanning.push_back(*waiting++);
    std::erase_if(spanning, [&](const Edge& edge) { return edge.to.x <= left; });
    area += miscovered_in_slab(spanning, left, stops[stop + 1], rule, facing);
  }
  return area;
}

// The point that a combine call means. Its weights are only floats, so where they put it close to
// the true crossing of the two edges, it is taken to be that.
Point crossing(const std::array<Point, 4>& ends, const std::array<double, 4>& weights) {
  const Point on_first = between(ends[0], ends[1], weights[1] / (weights[0] + weights[1]));
  const Point on_second = between(ends[2], ends[3], weights[3] / (weights[2] + weights[3]));
  const Point given = between(on_first, on_second, 0.5);
  const double before = turn(ends[2], ends[3], ends[0]);
  const double after = turn(ends[2], ends[3], ends[1]);
  const Point exact = between(ends[0], ends[1], before / (before - after));
  return distance(exact, given) < float_play ? exact : given;
}

// The sides of all that is drawn, and the areas of the triangles that run each way.
struct Drawing {
  void add_primitive(double mode, const std::vector<Point>& points) {
    const std::size_t count = points.size();
    if (mode == GL_LINE_LOOP) {
      for (std::size_t k = 0; k < count; ++k) add_side(points[k], points[(k + 1) % count]);
      return;
    }
    for (std::size_t k = 2; k < count; k += mode == GL_TRIANGLES ? 3 : 1) {
      Point first = points[mode == GL_TRIANGLE_FAN ? 0 : k - 2];
      Point second = points[k - 1];
      if (mode == GL_TRIANGLE_STRIP && k % 2 != 0) std::swap(first, second);
      add_side(first, second);
      add_side(second, points[k]);
      add_side(points[k], first);
      const double area = turn(first, second, points[k]) / 2;
      const double base = std::max(distance(first, second), distance(second, points[k]));
      if (std::abs(area) > play * base) (area < 0 ? clockwise : anticlockwise) += std::abs(area);
    }
  }

  void add_side(Point from, Point to) { edges.push_back({from, to, 0, 1}); }

  std::vector<Edge> edges;
  double play = 0;  // how far vertices may be from their places, which can turn a sliver over
  double clockwise = 0, anticlockwise = 0;
};

}  // namespace

CoverOracle::CoverOracle(const Contours& contours, Position normal, unsigned rule) : rule_(rule) {
  std::vector<Position> positions;
  for (const Contour& contour : contours) {
    positions.insert(positions.end(), contour.begin(), contour.end());
  }
  if (positions.empty()) return;
  low_ = high_ = positions[0];
  double reach = 0;
  for (const Position& position : positions) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low_[axis] = std::min(low_[axis], position[axis]);
      high_[axis] = std::max(high_[axis], position[axis]);
      reach = std::max(reach, std::abs(position[axis]));
    }
  }
  const bool has_normal = normal != Position{};
  if (!has_normal) normal = plane_normal(positions, diagonal());
  const std::size_t axis = major_axis(normal);
  x_axis_ = (axis + 1) % 3;
  y_axis_ = (axis + 2) % 3;
  y_sign_ = normal[axis] < 0 ? -1 : 1;
  for (const std::size_t side : {x_axis_, y_axis_}) {
    const double size = low_[axis] == high_[axis] ? std::max(-low_[side], high_[side]) : reach;
    if (high_[side] > low_[side]) blur_ += 0x1p-52 * size / (high_[side] - low_[side]);
  }

  double area = 0;
  for (const Contour& contour : contours) {
    for (std::size_t k = 0; k < contour.size(); ++k) {
      edges_.push_back({flatten(contour[k]), flatten(contour[(k + 1) % contour.size()]), 1, 0});
      area += turn({0, 0}, edges_.back().from, edges_.back().to);
    }
  }
  if (!has_normal)
    facings_ = std::abs(area) < right_up_to() ? std::vector{1, -1} : std::vector{area > 0 ? 1 : -1};
}

double CoverOracle::diagonal() const {
  return std::hypot(high_[0] - low_[0], high_[1] - low_[1], high_[2] - low_[2]);
}

Point CoverOracle::flatten(Position position) const {
  const auto share = [&](std::size_t axis) {
    const double extent = high_[axis] - low_[axis];
    return (position[axis] - low_[axis]) / (extent > 0 ? extent : 1);
  };
  return {share(x_axis_), y_sign_ * share(y_axis_)};
}

bool CoverOracle::lies_on_two_edges(Position position) const {
  const Point point = flatten(position);
  const auto holds_point = [&](const Edge& edge) {
    if (std::abs(turn(edge.from, edge.to, point)) > 2 * right_up_to()) return false;
    const double length = distance(edge.from, edge.to);
    return length > 0 && std::abs(turn(edge.from, edge.to, point)) <= right_up_to() * length &&
           distance(edge.from, point) + distance(point, edge.to) <= length + right_up_to();
  };
  const std::size_t axis = 3 - x_axis_ - y_axis_;
  const double slack = right_up_to() * diagonal();
  return position[axis] >= low_[axis] - slack && position[axis] <= high_[axis] + slack &&
         std::count_if(edges_.begin(), edges_.end(), holds_point) >= 2;
}

double CoverOracle::error(std::span<const harness::Event> events,
                          const std::map<double, Position>& given) const {
  constexpr double unreadable = std::numeric_limits<double>::infinity();
  std::map<double, Point> vertices;
  for (const auto& [id, place] : given) vertices[id] = flatten(place);
  Drawing drawing{edges_};
  std::vector<Point> run;
  double mode = 0;
  const auto vertex = [&](double id) {
    const auto found = vertices.find(id);
    return found == vertices.end() ? Point{unreadable, unreadable} : found->second;
  };
  for (const harness::Event& event : events) {
    if (event.name == "combine") {
      const Combination call(event);
      if (!(call.made > 0)) continue;
      std::array<Point, 4> ends{};
      std::ranges::transform(call.sources, ends.begin(), vertex);
      vertices[call.made] = call.is_merge() ? ends[0] : crossing(ends, call.weights);
      if (!call.is_merge()) drawing.play = float_play;
    } else if (event.name == "begin") {
      mode = number(event, 0);
    } else if (event.name == "vertex") {
      run.push_back(vertex(number(event, 0)));
      if (!std::isfinite(run.back().x + run.back().y)) return unreadable;
    } else if (event.name == "end") {
      drawing.add_primitive(mode, std::exchange(run, {}));
    }
  }

  const std::vector<Edge> edges = net_edges(drawing.edges);
  double least = unreadable;
  for (const int facing : facings_) {
    const double reversed = facing > 0 ? drawing.clockwise : drawing.anticlockwise;
    least = std::min(least, reversed + miscovered_area(edges, rule_, facing));
  }
  return least;
}

}  // namespace glung::cases
