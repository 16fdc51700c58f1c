// A random partition of the plane, after Paterson and Yao, "Efficient binary space partitions for
// hidden-surface removal and solid modeling" (1990). A cell is divided along one of its edges,
// whose crossings are counted, or first by a wall if that edge ends inside the cell. The expected
// time is O(n log n + crossings).
#include "tess/crossing_count.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace glung::tess {
namespace {

// All that is this close to a dividing line is cut away, in a box scaled to reach 1. So no
// crossing is met twice, and edges that all but coincide count as one.
constexpr double margin = 1e-12;

// What is left of an edge in one cell.
struct Piece {
  void cut(std::size_t end, Point at) {
    ends[end] = at;
    is_cut[end] = true;
  }

  std::array<Point, 2> ends;
  std::array<bool, 2> is_cut;
};

const Piece& pick(std::minstd_rand& random, std::span<const Piece> pieces) {
  return pieces[static_cast<std::size_t>(std::uint64_t{random()} * pieces.size() >> 31)];
}

class Partition {
 public:
  explicit Partition(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {}

  [[nodiscard]] bool is_done() const { return cell_starts_.empty(); }

  // Divides the last cell, and returns the number of crossings on the dividing line.
  std::size_t divide() {
    const std::size_t start = cell_starts_.back();
    const std::size_t count = pieces_.size() - start;
    const Piece chosen = pick(random_, std::span(pieces_).subspan(start));
    const auto [from, to] = chosen.ends;
    // Without walls, the edges of a convex curve would be split off one at a time.
    if (count > 16 && !(chosen.is_cut[0] && chosen.is_cut[1])) {
      // It leans, because an edge that lies in a wall is lost.
      split(start, chosen.is_cut[0] ? to : from, {0.0271828, 1});
      return 0;
    }
    split(start, from, to - from);
    return separate_passages(dot(to - from, to - from));
  }

 private:
  struct Line {
    Point origin, step;
    double band;  // the margin, times the length of the step
  };

  // Replaces a cell with those on the two sides of a line, unless nothing can cross in them.
  void split(std::size_t start, Point origin, Point step) {
    passages_.clear();
    left_.clear();
    const Line line{origin, step, margin * (std::abs(step.x()) + std::abs(step.y()))};
    end_ = start;
    for (std::size_t k = start; k < pieces_.size(); ++k) share_out(pieces_[k], line);
    if (end_ - start < 2) cell_starts_.pop_back();
    pieces_.resize(end_ - start < 2 ? start : end_);
    if (left_.size() < 2) return;
    cell_starts_.push_back(pieces_.size());
    pieces_.insert(pieces_.end(), left_.begin(), left_.end());
  }

  void share_out(const Piece piece, const Line& line) {
    const auto [origin, step, band] = line;
    const std::array offsets{cross(step, piece.ends[0] - origin),
                             cross(step, piece.ends[1] - origin)};
    const std::size_t left = offsets[0] > offsets[1] ? 0 : 1;
    const std::size_t right = 1 - left;
    const double high = offsets[left];
    const double low = offsets[right];
    const auto at = [&](double offset) {
      return piece.ends[right] +
             (piece.ends[left] - piece.ends[right]) * ((offset - low) / (high - low));
    };
    if (high > band) {
      Piece& part = left_.emplace_back(piece);
      if (low < band) part.cut(right, at(band));
    }
    if (low < -band) {
      Piece& part = pieces_[end_++] = piece;
      if (high > -band) part.cut(left, at(-band));
    }
    if (high > band && low < -band) {
      const double entry = dot(step, pieces_[end_ - 1].ends[left] - origin);
      const double exit = dot(step, left_.back().ends[right] - origin);
      passages_.emplace_back(std::min(entry, exit) - band, std::max(entry, exit) + band);
    }
  }

  // How many of the passages between 0 and `length` keep clear of each other.
  std::size_t separate_passages(double length) {
    std::sort(passages_.begin(), passages_.end());
    std::size_t count = 0;
    double reached = 0;
    for (const auto& [from, to] : passages_) {
      count += from > reached && to < length ? 1 : 0;
      reached = std::max(reached, to);
    }
    return count;
  }

  std::vector<Piece> pieces_;  // of all cells that are still to be divided
  std::vector<std::size_t> cell_starts_{0};
  // While a cell is split, its right part takes its place, up to here.
  std::size_t end_ = 0;
  std::vector<Piece> left_;
  std::vector<std::pair<double, double>> passages_;  // where pieces go through the line, along it
  std::minstd_rand random_;
};

// From a sample. Pairs that cross in one place all count.
double estimate_crossing_pairs(std::span<const Piece> pieces) {
  const auto straddles = [](const Piece& line, const Piece& other) {
    const auto [from, to] = line.ends;
    return doubled_area(from, to, other.ends[0]) * doubled_area(from, to, other.ends[1]) < 0;
  };
  std::minstd_rand random;
  const std::size_t samples = 100'000 + pieces.size();
  double hits = 0;
  for (std::size_t k = 0; k < samples; ++k) {
    const Piece& a = pieces[k % pieces.size()];
    const Piece& b = pick(random, pieces);
    if (straddles(a, b) && straddles(b, a)) ++hits;
  }
  const auto count = static_cast<double>(pieces.size());
  return hits / static_cast<double>(samples) * count * count / 2;
}

}  // namespace

bool has_more_crossings(const Mesh& mesh, Point from, const Box& box, std::size_t limit) {
  std::vector<Piece> pieces;
  const auto scaled = [&](Point point) { return Point(point.xy / box.reach().xy); };
  for (Dart dart = 0; dart < mesh.dart_count(); dart += 2) {
    if (!mesh.exists(dart) || mesh.winding(dart) == 0) continue;
    const Point a = mesh.point(mesh.origin(dart));
    const Point b = mesh.point(mesh.head(dart));
    if (std::max(a.x(), b.x()) > from.x()) pieces.push_back({{scaled(a), scaled(b)}, {}});
  }
  // A polygon that is well within the limit is spared the count.
  if (pieces.empty() || estimate_crossing_pairs(pieces) < 0.7 * static_cast<double>(limit))
    return false;

  std::size_t count = 0;
  for (Partition partition(std::move(pieces)); count <= limit && !partition.is_done();) {
    count += partition.divide();
  }
  return count > limit;
}

}  // namespace glung::tess
