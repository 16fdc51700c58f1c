#include "tess/crossing_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>
#include <vector>

namespace glung::tess {
namespace {

// A point this close to an edge counts as on it, in a box that is scaled to reach 1.
constexpr double margin = 1e-12;
constexpr std::size_t sampled_places = 256;

// 1 or -1 for the side of the edge's line on which the point lies, or 0 if it is on the line.
int clear_side(const Segment& edge, Point point) {
  const Point step = edge.right - edge.left;
  const double area = cross(step, point - edge.left);
  const double least = margin * (std::abs(step.x()) + std::abs(step.y()));
  return static_cast<int>(area > least) - static_cast<int>(area < -least);
}

bool straddles(const Segment& edge, const Segment& line) {
  return clear_side(line, edge.left) * clear_side(line, edge.right) < 0;
}

// Where n edges cross in one place, up to n(n - 1)/2 pairs share one vertex. Returns a low
// estimate of the vertices for each pair, from the places of some pairs picked at random.
double vertices_per_pair(std::span<const Segment> edges, std::span<const Point> places) {
  double sum = 0;
  for (const Point place : places) {
    double count = 0;
    for (const Segment& edge : edges) {
      if (clear_side(edge, place) == 0 && dot(edge.left - place, edge.right - place) <= 0) ++count;
    }
    if (count > 1) sum += 2 / (count * (count - 1));
  }
  // No shares from 0 to 1 can have a variance above mean * (1 - mean).
  const auto samples = static_cast<double>(places.size());
  const double mean = sum / samples;
  return mean - 4 * std::sqrt(mean * (1 - mean) / samples);
}

}  // namespace

bool has_more_crossings(const Mesh& mesh, Point from, const Box& box, std::size_t limit) {
  const auto scaled = [&](Point point) { return Point(point.xy / box.reach().xy); };
  std::vector<Segment> edges;
  for (HalfEdge half = 0; half < mesh.half_edge_count(); half += 2) {
    if (!mesh.exists(half) || mesh.winding(half) == 0) continue;
    const Point a = mesh.point(mesh.origin(half));
    const Point b = mesh.point(mesh.destination(half));
    if (std::max(a.x(), b.x()) > from.x()) edges.push_back({scaled(a), scaled(b)});
  }
  const std::size_t count = edges.size();
  const double all_pairs = 0.5 * static_cast<double>(count) * static_cast<double>(count);
  if (all_pairs <= static_cast<double>(limit)) return false;

  // Each round pairs every edge with a random one. The rounds stop once the answer is clear.
  std::minstd_rand random;
  std::vector<Point> places;
  double hits = 0;
  std::optional<double> share;  // it takes long to find, so only once it matters
  for (std::size_t samples = count; samples < 32 * count + (1U << 25); samples += count) {
    for (const Segment& edge : edges) {
      const Segment& other = edges[random() % count];
      if (!straddles(edge, other) || !straddles(other, edge)) continue;
      // Hits from all over the list replace early ones, so that the places stay a fair sample.
      const std::size_t place = random() % static_cast<std::size_t>(++hits);
      if (places.size() < sampled_places) {
        places.push_back(crossing_of_lines(edge, other));
      } else if (place < places.size()) {
        places[place] = crossing_of_lines(edge, other);
      }
    }
    // So many hits would stand for `limit` crossings.
    const double needed = static_cast<double>(limit) * static_cast<double>(samples) / all_pairs;
    const double spread = 4 * std::sqrt(needed);
    if (!share && hits > needed + spread && places.size() == sampled_places)
      share = vertices_per_pair(edges, places);
    if (hits * share.value_or(1) < needed - spread) return false;
    if (hits * share.value_or(0) > needed + spread) return true;
  }
  return false;
}

}  // namespace glung::tess
