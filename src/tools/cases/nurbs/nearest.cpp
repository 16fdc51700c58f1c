#include "tools/cases/nurbs/nearest.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace glung::cases::nurbs {
namespace {

constexpr std::array axes_of_space{&Vec3d::x, &Vec3d::y, &Vec3d::z};

Vec3d sum_of_corners(const Facet& facet) {
  return facet[0] + facet[1] + facet[2];
}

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

FacetTree::FacetTree(std::span<const Facet> facets) {
  for (std::size_t i = 0; i < facets.size(); ++i) {
    // Numbers that are not finite have no order to sort by.
    if (std::isfinite(length(sum_of_corners(facets[i])))) facets_.emplace_back(facets[i], i);
  }
  boxes_.resize(facets_.size() + 2);
  if (!facets_.empty()) build({1, 0, facets_.size()});
}

void FacetTree::build(Node node) {
  const auto at = [&](std::size_t i) { return facets_.begin() + static_cast<std::ptrdiff_t>(i); };
  Box box{facets_[node.first].first[0], facets_[node.first].first[0]};
  for (std::size_t i = node.first; i < node.last; ++i) {
    const auto [a, b, c] = facets_[i].first;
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
                           [&](const auto& facet) { return sum_of_corners(facet.first).*longest; });
  for (const Node half : node.halves()) build(half);
}

double FacetTree::distance_to_box(Node node, Vec3d point) const {
  const auto& [low, high] = boxes_[node.number];
  for (const auto axis : axes_of_space)
    point.*axis -= std::clamp(point.*axis, low.*axis, high.*axis);
  return length(point);
}

template <class Visit>
void FacetTree::search(Node node, Vec3d point, const double& reach, Visit visit) const {
  if (node.is_leaf()) {
    for (std::size_t i = node.first; i < node.last; ++i)
      visit(distance(point, facets_[i].first), facets_[i].second);
    return;
  }
  const std::array halves = node.halves();
  const std::array gaps{distance_to_box(halves[0], point), distance_to_box(halves[1], point)};
  const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
  for (const std::size_t i : {nearer, 1 - nearer}) {
    if (gaps[i] < reach) search(halves[i], point, reach, visit);
  }
}

FacetTree::Nearest FacetTree::nearest(Vec3d point, double enough) const {
  Nearest found;
  double reach = HUGE_VAL;
  search({1, 0, facets_.size()}, point, reach, [&](double gap, std::size_t number) {
    if (gap < found.distance) found = {gap, number};
    reach = found.distance <= enough ? 0 : found.distance;
  });
  return found;
}

std::vector<std::size_t> FacetTree::within(Vec3d point, double reach) const {
  std::vector<std::size_t> found;
  search({1, 0, facets_.size()}, point, reach, [&](double gap, std::size_t number) {
    if (gap <= reach) found.push_back(number);
  });
  return found;
}

}  // namespace glung::cases::nurbs
