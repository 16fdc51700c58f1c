#include "delaunay/contour_edges.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

namespace glung::delaunay {
namespace {

struct Site {
  Point at;
  double slack;  // how far it may be from an edge that it divides
  Index index;
};

// The points in a k-d tree, to find those at which an edge was divided.
class Sites {
 public:
  explicit Sites(const Contours& contours) : box_(tess::Box::at(contours.points[0])) {
    const std::size_t given = contours.ends.back();
    sites_.reserve(contours.points.size());
    for (Index i = 0; i < contours.points.size(); ++i) {
      Site site = i < given ? Site{contours.points[i], 0x1p-40 * contours.reach, 0}
                            : site_of(contours.crossings[i - given]);
      site.index = contours.firsts[i];
      sites_.push_back(site);
      most_slack_ = std::max(most_slack_, site.slack);
      box_.include(site.at);
    }
    sort(sites_, box_);
  }

  // In their order from a to b, which are different.
  std::span<const std::pair<double, Index>> along(Point a, Point b) {
    start_ = a;
    length_ = distance(a, b);
    heading_ = (b - a) * (1 / length_);
    found_.clear();
    search(sites_, box_);
    std::ranges::sort(found_);
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    return found_;
  }

 private:
  // A crossing may lie a little off its two edges. Its weights place it on each of them.
  [[nodiscard]] Site site_of(const tess::Crossing& crossing) const {
    const auto on_edge = [&](std::size_t k) {
      const Site &a = sites_[crossing.sources[k]], &b = sites_[crossing.sources[k + 1]];
      const double share =
          crossing.weights[k + 1] / (double{crossing.weights[k]} + crossing.weights[k + 1]);
      return Site{a.at + (b.at - a.at) * share, a.slack + (b.slack - a.slack) * share, 0};
    };
    const Site a = on_edge(0), b = on_edge(2);
    return {(a.at + b.at) * 0.5, std::max(a.slack, b.slack) + distance(a.at, b.at), 0};
  }

  static int longer_axis(const tess::Box& box) {
    return box.extent().x() < box.extent().y() ? 1 : 0;
  }

  // Calls visit(part, its box) for the sites before and after the middle one.
  template <class Visit>
  static void for_halves(std::span<Site> sites, const tess::Box& box, Visit visit) {
    const std::size_t middle = sites.size() / 2;
    const int axis = longer_axis(box);
    tess::Box low = box, high = box;
    low.high.xy[axis] = high.low.xy[axis] = sites[middle].at.xy[axis];
    visit(sites.first(middle), low);
    visit(sites.subspan(middle + 1), high);
  }

  static void sort(std::span<Site> sites, const tess::Box& box) {
    if (sites.size() <= leaf_size) return;
    std::ranges::nth_element(
        sites, sites.begin() + std::ssize(sites) / 2, {},
        [axis = longer_axis(box)](const Site& site) { return site.at.xy[axis]; });
    for_halves(sites, box, sort);
  }

  [[nodiscard]] bool is_near(Point point, double ahead, double aside) const {
    return std::abs(dot(point - start_, heading_) - length_ / 2) <= length_ / 2 + ahead &&
           std::abs(cross(point - start_, heading_)) <= aside;
  }

  void search(std::span<Site> sites, const tess::Box& box) {
    const Point half = box.extent() * 0.5;
    const Point slant{std::abs(heading_.x()), std::abs(heading_.y())};
    if (!is_near(box.low + half, dot(half, slant) + 2 * most_slack_,
                 dot(half, slant.transposed()) + 2 * most_slack_))
      return;
    const bool is_leaf = sites.size() <= leaf_size;
    for (const Site& site : is_leaf ? sites : sites.subspan(sites.size() / 2, 1)) {
      if (is_near(site.at, site.slack, site.slack))
        found_.emplace_back(dot(site.at - start_, heading_), site.index);
    }
    if (!is_leaf)
      for_halves(sites, box, [&](auto part, const auto& within) { search(part, within); });
  }

  static constexpr std::size_t leaf_size = 16;

  std::vector<Site> sites_;
  tess::Box box_;
  double most_slack_ = 0;
  Point start_{}, heading_{};  // of the edge in hand
  double length_ = 0;
  std::vector<std::pair<double, Index>> found_;
};

}  // namespace

void find_contour_edges(const Contours& contours, LinkedTriangles& mesh, Indices& found) {
  const auto add = [&](Index a, Index b) {
    const Index edge = mesh.find(a, b);
    if (edge != none) found.push_back(edge);
    return edge != none;
  };
  std::optional<Sites> sites;
  Index first = 0;
  for (const Index end : contours.ends) {
    for (Index i = first; i < end; ++i) {
      const Index a = contours.firsts[i], b = contours.firsts[i + 1 == end ? first : i + 1];
      if (a == b || add(a, b)) continue;
      // It is divided where others cross or touch it, or has no triangle beside it. Not each point
      // on it need be one of its own, so a piece may pass a few.
      if (!sites) sites.emplace(contours);
      const auto stops = sites->along(contours.points[a], contours.points[b]);
      for (std::size_t j = 1; j < stops.size(); ++j) {
        for (std::size_t k = j - std::min<std::size_t>(j, 4); k < j; ++k)
          add(stops[k].second, stops[j].second);
      }
    }
    first = end;
  }
}

}  // namespace glung::delaunay
