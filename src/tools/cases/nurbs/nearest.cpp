#include "tools/cases/nurbs/nearest.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace glung::cases::nurbs {
namespace {

constexpr std::array axes_of_space{&Vec3d::x, &Vec3d::y, &Vec3d::z};

double distance_to_segment(Vec3d point, Vec3d from, Vec3d to) {
  const Vec3d along = to - from;
  const double share = from == to ? 0 : dot(point - from, along) / dot(along, along);
  return length(point - from - along * std::clamp(share, 0.0, 1.0));
}

}  // namespace

double distance(Vec3d point, const Facet& facet) {
  const auto [a, b, c] = facet;
  if (b == c) return distance_to_segment(point, a, b);
  const Vec3d up = cross(b - a, c - a);
  const auto is_left_of = [&](Vec3d from, Vec3d to) {
    return dot(cross(to - from, point - from), up) > 0;
  };
  if (is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a))
    return std::abs(dot(point - a, unit(up)));
  return std::min({distance_to_segment(point, a, b), distance_to_segment(point, b, c),
                   distance_to_segment(point, c, a)});
}

std::array<FacetTree::Node, 2> FacetTree::Node::halves() const {
  const std::size_t middle = (first + last) / 2;
  return {Node{2 * number, first, middle}, Node{2 * number + 1, middle, last}};
}

FacetTree::FacetTree(std::vector<Facet> facets) : facets_(std::move(facets)) {
  // Numbers that are not finite have no order to sort by.
  std::erase_if(facets_, [](const Facet& f) { return !std::isfinite(length(f[0] + f[1] + f[2])); });
  boxes_.resize(facets_.size() + 2);
  if (!facets_.empty()) build({1, 0, facets_.size()});
}

void FacetTree::build(Node node) {
  const auto at = [&](std::size_t i) { return facets_.begin() + static_cast<std::ptrdiff_t>(i); };
  Box box{facets_[node.first][0], facets_[node.first][0]};
  for (std::size_t i = node.first; i < node.last; ++i) {
    const auto [a, b, c] = facets_[i];
    for (const auto axis : axes_of_space) {
      box.low.*axis = std::min({box.low.*axis, a.*axis, b.*axis, c.*axis});
      box.high.*axis = std::max({box.high.*axis, a.*axis, b.*axis, c.*axis});
    }
  }
  boxes_[node.number] = box;
  if (node.is_leaf()) return;
  const auto longest =
      std::ranges::max(axes_of_space, {}, [&](auto axis) { return (box.high - box.low).*axis; });
  std::ranges::nth_element(at(node.first), at(node.halves()[0].last), at(node.last), {},
                           [&](const Facet& f) { return (f[0] + f[1] + f[2]).*longest; });
  for (const Node half : node.halves()) build(half);
}

double FacetTree::distance_to_box(Node node, Vec3d point) const {
  const auto& [low, high] = boxes_[node.number];
  for (const auto axis : axes_of_space)
    point.*axis -= std::clamp(point.*axis, low.*axis, high.*axis);
  return length(point);
}

void FacetTree::search(Node node, Vec3d point, double enough, double& nearest) const {
  if (node.is_leaf()) {
    for (std::size_t i = node.first; i < node.last; ++i)
      nearest = std::min(nearest, distance(point, facets_[i]));
    return;
  }
  std::array halves = node.halves();
  if (distance_to_box(halves[1], point) < distance_to_box(halves[0], point))
    std::swap(halves[0], halves[1]);
  for (const Node half : halves) {
    if (nearest > enough && distance_to_box(half, point) < nearest)
      search(half, point, enough, nearest);
  }
}

double FacetTree::distance_from(Vec3d point, double enough) const {
  double nearest = HUGE_VAL;
  search({1, 0, facets_.size()}, point, enough, nearest);
  return nearest;
}

}  // namespace glung::cases::nurbs
