#include "delaunay/delaunay.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "delaunay/contour_edges.hpp"
#include "delaunay/flips.hpp"
#include "delaunay/rebuild.hpp"
#include "tess/bounds.hpp"

namespace glung::delaunay {
namespace {

// Real polygons take two or three. Between long straight sides the number grows with their length,
// in whatever order they are made; past this, starting anew is quicker.
constexpr std::uint64_t flips_per_triangle = 8;

// The points are scaled to this, and a slope can stretch them by no more than `steepest`.
constexpr double reach = 0x1p100, steepest = 0x1p20;
static_assert(64 * steepest * reach < greatest_coordinate);

// Also takes the sign from a zero.
Point flushed(Point point) {
  const auto flush = [](double value) { return std::abs(value) < least_coordinate ? 0 : value; };
  return {flush(point.x()), flush(point.y())};
}

class Improver {
 public:
  explicit Improver(const Input& input) : input_(input) {
    Index count = 0;
    for (const Index size : input.contour_sizes) ends_.push_back(count += size);
  }

  std::size_t run(std::span<Index> corners) {
    const Point slope = project(corners);
    std::ranges::copy(corners, mesh_.corners.extend(corners.size()));
    const auto key = [](Point point) {
      return std::bit_cast<std::uint64_t>(point.x()) ^
             std::rotl(std::bit_cast<std::uint64_t>(point.y()), 43);
    };
    mesh_.weld(points_, key, firsts_);
    link_whole_triangles();
    clear_flat_triangles();
    cut_along_contours();
    if (slope != Point{0, 0}) undo_foreshortening(slope);

    for (Index edge = 0; edge < mesh_.twins.size(); ++edge) {
      if (mesh_.twins[edge] < edge) mesh_.suspects.push_back(edge);
    }
    if (!flip_suspects(mesh_, points_, 256 + flips_per_triangle * mesh_.size())) {
      points_.extend(3);
      const double room = slope == Point{0, 0} ? reach : 8 * steepest * reach;
      if (!rebuild(mesh_, points_, room)) flip_suspects(mesh_, points_, any_number);
    }
    std::ranges::copy(mesh_.corners, corners.begin());
    return mesh_.size();
  }

 private:
  [[nodiscard]] Vec3d in_space(Index index) const {
    const Index given = ends_.end()[-1];
    if (index >= given) return input_.crossings[index - given].position;
    const double* const values = input_.coordinates + std::size_t{index} * input_.dimensions;
    return {values[0], values[1], input_.dimensions == 3 ? values[2] : 0};
  }

  // It points the way in which the triangles face.
  [[nodiscard]] Vec3d area_vector(std::span<const Index> corners) const {
    double size = 0;
    for (const Index corner : corners)
      size = std::max(size, magnitude(in_space(corner) - in_space(corners[0])));
    const double scale = tess::scale_to_unit(size);
    Vec3d sum{};
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const Vec3d from = in_space(corners[i]);
      sum = sum + cross((in_space(corners[i + 1]) - from) * scale,
                        (in_space(corners[i + 2]) - from) * scale);
    }
    return sum;
  }

  // Drops the coordinate that the triangulation dropped, which rounds nothing. Returns how the
  // polygon's plane rises along the other two.
  Point project(std::span<const Index> corners) {
    const bool has_normal = tess::is_given(input_.normal);
    const Vec3d area = has_normal && input_.dimensions == 2 ? Vec3d{} : area_vector(corners);
    const Vec3d normal = has_normal ? input_.normal : area;
    const std::size_t axis = tess::major_axis(normal);
    const auto x = tess::axes[(axis + 1) % 3], y = tess::axes[(axis + 2) % 3];
    const Point mirror{1, normal.*tess::axes[axis] < 0 ? -1.0 : 1.0};
    points_.resize(ends_.back() + input_.crossings.size());
    tess::Box box = tess::Box::at({0, 0});
    for (Index i = 0; i < points_.size(); ++i) {
      const Vec3d point = in_space(i);
      box.include(points_[i] = Point{point.*x, point.*y} * mirror);
    }
    const double scale = tess::scale_to_unit(std::max(box.reach().x(), box.reach().y()));
    for (Point& point : points_) point = flushed(point * scale * reach);
    const double level = std::max(std::abs(area.*tess::axes[axis]), magnitude(area) / steepest);
    return level > tess::tiny_size ? Point{area.*x / level, area.*y / level} * mirror : Point{0, 0};
  }

  // Circles are those of the polygon's own plane. This shear gives its lengths, by Cholesky's
  // factor of the metric.
  void undo_foreshortening(Point slope) {
    const double stretch = std::sqrt(1 + slope.x() * slope.x());
    const Point first_row{stretch, slope.x() * slope.y() / stretch};
    const double second_row = std::sqrt(1 + dot(slope, slope)) / stretch;
    const Point origin = points_[0];
    for (Point& point : points_)
      point = flushed({dot(first_row, point - origin), second_row * (point - origin).y()});
  }

  // Leaves out those that have one point twice.
  void link_whole_triangles() {
    Index* kept = mesh_.corners.begin();
    for (const Index* at = kept; at != mesh_.corners.end(); at += 3) {
      const Index a = at[0], b = at[1], c = at[2];
      if (a == b || b == c || c == a) continue;
      for (const Index corner : {a, b, c}) *kept++ = corner;
    }
    mesh_.corners.resize(kept - mesh_.corners.begin());
    mesh_.link();
  }

  // Whether the opposite corner lies on the half-edge.
  [[nodiscard]] bool is_flat_on(Index edge) const {
    const Point a = points_[mesh_.from(edge)], b = points_[mesh_.to(edge)];
    const Point c = points_[mesh_.apex(edge)];
    return dot(a - c, b - c) < 0 && turn(a, b, c) == 0;
  }

  // The flips take a flat triangle away only if a sound one lies across its long side. One on the
  // border is left out here, and two back to back are flipped into shorter ones, or closed up.
  void clear_flat_triangles() {
    Indices& waiting = mesh_.suspects;
    for (Index edge = 0; edge < mesh_.twins.size(); ++edge) {
      if (is_flat_on(edge)) waiting.push_back(edge);
    }
    const auto close_up = [&](Index side, Index other) {
      const Index a = mesh_.twins[side], b = other == none ? none : mesh_.twins[other];
      if (a != none) mesh_.join(a, b);
      if (b != none) mesh_.join(b, a);
      for (const Index beyond : {a, b}) waiting.push_back(beyond);
    };
    bool has_changed = false;
    while (!waiting.empty()) {
      const Index edge = waiting.back();
      waiting.pop_back();
      if (edge == none || !is_flat_on(edge)) continue;
      const Index twin = mesh_.twins[edge];
      if (twin != none && !is_flat_on(twin)) continue;
      has_changed = true;
      if (twin != none && mesh_.apex(edge) != mesh_.apex(twin)) {
        mesh_.flip(edge);
        continue;
      }
      close_up(next(edge), twin == none ? none : previous(twin));
      close_up(previous(edge), twin == none ? none : next(twin));
      for (const Index side : {edge, twin}) {
        if (side != none) mesh_.corners[previous(side)] = mesh_.from(side);
      }
    }
    if (has_changed) link_whole_triangles();
  }

  // Only edges with twins are flipped. Where a flat triangle lies along a contour, its short sides
  // are cut instead, so that it can be flipped away.
  void cut_along_contours() {
    find_contour_edges({points_, firsts_, ends_, input_.crossings, reach}, mesh_, fixed_);
    while (!fixed_.empty()) {
      const Index edge = fixed_.back(), twin = mesh_.twins[edge];
      fixed_.pop_back();
      if (twin == none) continue;
      const Index flat = is_flat_on(edge) ? edge : is_flat_on(twin) ? twin : none;
      if (flat == none) {
        mesh_.cut(edge);
      } else {
        fixed_.push_back(next(flat));
        fixed_.push_back(previous(flat));
      }
    }
  }

  const Input& input_;
  Buffer<Index, 8> ends_;
  Buffer<Point, 96> points_;
  Indices firsts_, fixed_;
  LinkedTriangles mesh_;
};

}  // namespace

std::size_t improve(const Input& input, std::span<tess::Index> corners) {
  return std::make_unique<Improver>(input)->run(corners);
}

}  // namespace glung::delaunay
