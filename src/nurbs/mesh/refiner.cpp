#include "nurbs/mesh/refiner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace glung::nurbs {
namespace {

// The triangles that join a lattice to a border may span this many of its cells.
constexpr float border_cells = 3;

constexpr float unknown_load = std::numeric_limits<float>::max();

float most_load(const Layout& layout) {
  // An untrimmed surface has Mesa's very triangles, unless they have twice the error allowed.
  // With junctions it has others anyway.
  if (!layout.is_trimmed && layout.junctions.empty()) return 1.42f;
  // Mesa's frames have diagonals of one tolerance by a half.
  return layout.settings.criterion() == Criterion::length ? 1.12f : 1;
}

}  // namespace

Refiner::Refiner(const Layout& layout, PieceMesh& mesh)
    : layout_(layout),
      mesh_(mesh),
      probe_(layout.probe.get()),
      limits_length_(probe_ != nullptr && probe_->criterion() == Criterion::length),
      limit_(most_load(layout)),
      triangles_(mesh) {}

void Refiner::refine(const Piece& piece, std::span<const Index> loop_ends) {
  piece_ = &piece;
  loop_ends_ = loop_ends;
  cells_per_unit_ = {1 / piece.steps.x, 1 / piece.steps.y};
  // If no edge can be longer than a cell, all triangles are safe.
  const Vec2f size{piece.box[along_u].length(), piece.box[along_v].length()};
  if (piece.check == Piece::Check::border && piece.kind == Piece::Kind::polygon &&
      cells_spanned(size) <= 1)
    return;
  per_reach_ = cells_per_unit_ * (1 / border_cells);
  if (layout_.is_fitted || piece.kind == Piece::Kind::region) {
    // These have few inner points or none to begin with, and the middle of the piece must get some.
    per_reach_ = {std::max(cells_per_unit_.x / 1.5f, 3 / piece.box[along_u].length()),
                  std::max(cells_per_unit_.y / 1.5f, 3 / piece.box[along_v].length())};
  }
  corners_.clear();
  long_edges_.clear();
  has_long_edges_ = false;
  const std::array sizes{mesh_.points.size(), mesh_.indices.size(), mesh_.runs.size()};
  const bool holds_lattice = piece.check == Piece::Check::all;
  if (holds_lattice) add_lattice_cells();
  triangles_.read_runs();
  unchecked_.resize(triangles_.size());
  std::iota(unchecked_.begin(), unchecked_.end(), Index{0});
  find_misses();
  if (mend()) {
    triangles_.write_runs();
  } else if (!layout_.is_fitted) {
    mesh_.points.resize(sizes[0]);
    mesh_.indices.resize(sizes[1]);
    mesh_.runs.resize(sizes[2]);
    return;
  }
  // The diagonals of a block are not ours to choose, so the measured ones are drawn instead.
  if (holds_lattice) mesh_.blocks.clear();
}

// Returns whether the triangles are now better than the mesh's.
bool Refiner::mend() {
  if (misses_.empty()) return false;
  const auto worst = [&] {
    return misses_.empty() ? 0 : std::ranges::max(misses_, {}, &Miss::load).load;
  };
  const float before = worst();
  flip_diagonals();
  // An untrimmed surface keeps Mesa's very points, as long as Mesa's bounds hold for it.
  if (!layout_.is_trimmed && piece_->check == Piece::Check::border) return worst() < before;
  add_points();
  return true;
}

// Each becomes a fan.
void Refiner::add_lattice_cells() {
  for (const auto& [columns, rows] : mesh_.blocks) {
    const auto height = static_cast<Index>(rows.cells() + 1);
    for (int i = columns.first; i <= columns.last; ++i) {
      for (int j = rows.first; j <= rows.last; ++j) {
        const Index corner = mesh_.add_point({mesh_.columns[i], mesh_.rows[j]});
        if (i > columns.first && j > rows.first)
          mesh_.add_fan(corner, std::array{corner - 1, corner - 1 - height, corner - height});
      }
    }
  }
}

// Mesa's steps are such that an edge of one cell or less keeps to the tolerance. A length allows
// two steps in all, in any mix.
inline PointLanes Refiner::cells_spanned(PointLanes du, PointLanes dv) const {
  const PointLanes u = magnitudes(du) * cells_per_unit_.x;
  const PointLanes v = magnitudes(dv) * cells_per_unit_.y;
  return limits_length_ ? (u + v) / 2 : u < v ? v : u;
}

inline float Refiner::cells_spanned(Vec2f edge) const {
  return cells_spanned(PointLanes{edge.x}, PointLanes{edge.y})[0];
}

inline float Refiner::cells_spanned(Index from, Index to) const {
  return cells_spanned(mesh_.points[to] - mesh_.points[from]);
}

// What an edge may span if the criterion is steps. A region has no lattice to give it its density.
float Refiner::most_cells() const {
  return piece_->kind == Piece::Kind::region ? 1.5f : border_cells;
}

void Refiner::evaluate_new_points() {
  probe_->evaluate(piece_->patch, std::span(mesh_.points).subspan(corners_.size()), corners_);
}

// Spares the measuring of those that Mesa's steps vouch for.
void Refiner::drop_safe_triangles() {
  const float safe = probe_ != nullptr ? 1 : most_cells();
  const Vec2f* const points = mesh_.points.data();
  std::size_t kept = 0;
  for (const Index triangle : unchecked_) {
    const auto [a, b, c] = triangles_[triangle];
    const Vec2f p = points[a], q = points[b], r = points[c];
    const PointLanes cells =
        cells_spanned(PointLanes{q.x, r.x, p.x, p.x} - PointLanes{p.x, q.x, r.x, p.x},
                      PointLanes{q.y, r.y, p.y, p.y} - PointLanes{p.y, q.y, r.y, p.y});
    const float most = std::max(std::max(cells[0], cells[1]), cells[2]);
    if (most <= safe) continue;
    if (most > border_cells) find_long_edges();
    if (has_long_edges_ && is_excused(triangle, unknown_load)) continue;
    // With no tolerance in space, the cells are the measure.
    if (probe_ == nullptr)
      misses_.push_back({triangle, most / safe, cells[0] == most ? 0 : cells[1] == most ? 1 : 2});
    unchecked_[kept++] = triangle;
  }
  unchecked_.resize(kept);
}

// Among the unchecked triangles.
void Refiner::find_misses() {
  misses_.clear();
  if (piece_->check == Piece::Check::border) drop_safe_triangles();
  if (probe_ != nullptr && !unchecked_.empty()) {
    evaluate_new_points();
    constexpr std::size_t batch = 64;
    for (std::size_t first = 0; first < unchecked_.size(); first += batch)
      measure(std::span(unchecked_).subspan(first, std::min(batch, unchecked_.size() - first)));
  }
  if (!misses_.empty()) find_long_edges();
  std::erase_if(misses_, [&](const Miss& miss) { return is_excused(miss.triangle, miss.load); });
}

// By their edges and, for an error, their centres. In a fan, each triangle's first
// edge is the last of the one before.
void Refiner::measure(std::span<const Index> triangles) {
  const bool has_centres = !limits_length_;
  const auto goes_on = [&](std::size_t t) {
    if (t == 0) return false;
    const Triangle before = triangles_[triangles[t - 1]], own = triangles_[triangles[t]];
    return own[0] == before[0] && own[1] == before[2];
  };
  const int per_edge = probe_->probes_per_edge();
  places_.resize((3 * per_edge + 1) * triangles.size());
  Vec2f* place = places_.data();
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    const auto [i, j, k] = triangles_[triangles[t]];
    const Vec2f a = mesh_.points[i], b = mesh_.points[j], c = mesh_.points[k];
    if (!goes_on(t)) place = probe_->put_probes(a, b, place);
    place = probe_->put_probes(c, a, probe_->put_probes(b, c, place));
    if (has_centres) *place++ = centroid(a, b, c);
  }
  probed_.clear();
  probe_->evaluate(piece_->patch, {places_.data(), place}, probed_);
  const ProbePoint* probed = probed_.data();
  const auto edge_load = [&](const ProbePoint& from, const ProbePoint& to) {
    return probe_->edge_load(from, to, std::exchange(probed, probed + per_edge));
  };
  std::array<float, 3> edges{};
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    const auto [i, j, k] = triangles_[triangles[t]];
    const ProbePoint &a = corners_[i], &b = corners_[j], &c = corners_[k];
    edges[0] = goes_on(t) ? edges[2] : edge_load(a, b);
    edges[1] = edge_load(b, c);
    edges[2] = edge_load(c, a);
    const float worst = std::max(std::max(edges[0], edges[1]), edges[2]);
    const float load = std::max(worst, has_centres ? probe_->centre_load(a, b, c, *probed++) : 0);
    if (load <= limit_) continue;
    const auto which = static_cast<int>(std::ranges::find(edges, worst) - edges.begin());
    misses_.push_back({triangles[t], load, worst > limit_ ? which : 3});
  }
}

// The edges of a polyline trim are never divided, so that a neighbouring surface meets the same
// border.
void Refiner::find_long_edges() {
  if (!long_edges_.empty()) return;
  long_edges_.resize(loop_ends_.back());
  candidates_.clear();
  places_.clear();
  Index first = 0;
  for (const Index end : loop_ends_) {
    for (Index from = first; from < end; ++from) {
      const Index to = from + 1 == end ? first : from + 1;
      if (piece_->check == Piece::Check::border && cells_spanned(from, to) <= 1) continue;
      candidates_.push_back({from, to});
      if (probe_ == nullptr) continue;
      const Vec2f a = mesh_.points[from], b = mesh_.points[to];
      for (const Vec2f place : {a, b}) places_.push_back(place);
      probe_->put_probes(a, b, places_.extend(probe_->probes_per_edge()));
    }
    first = end;
  }
  probed_.clear();
  if (probe_ != nullptr) probe_->evaluate(piece_->patch, places_, probed_);
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    const auto [from, to] = candidates_[i];
    const ProbePoint* const own = probed_.data() + i * (probed_.size() / candidates_.size());
    const float load = probe_ != nullptr ? probe_->edge_load(own[0], own[1], own + 2)
                                         : cells_spanned(from, to) / most_cells();
    if (load <= 0.97f * limit_) continue;
    has_long_edges_ = true;
    long_edges_[from][0] = {to, load};
    long_edges_[to][1] = {from, load};
  }
}

// No triangle on a long edge can do better than that edge. Nor can the fans that lead from its ends
// to the points beside it.
bool Refiner::is_excused(Index triangle, float load) const {
  const Triangle corners = triangles_[triangle];
  const bool limits_error = probe_ != nullptr && !limits_length_;
  const auto scaled = [&](Index from, Index to) {
    const Vec2f offset = mesh_.points[to] - mesh_.points[from];
    return Vec3d{offset.x * per_reach_.x, offset.y * per_reach_.y, 0};
  };
  for (const Index end : corners) {
    if (end >= long_edges_.size()) continue;
    for (const LongEdge& long_edge : long_edges_[end]) {
      if (load <= 1.04f * long_edge.load && long_edge.load < 1.5f * limit_) return true;
      // It excuses no greater error than its own. A fan is a little longer than its edge, but an
      // edge that barely misses excuses only as much.
      const float excess = limits_error ? 0 : std::max(long_edge.load - limit_, 0.0f);
      if (excess < 1 && load > 1.04f * long_edge.load + 2 * excess) continue;
      const Vec3d edge = scaled(end, long_edge.other_end);
      const auto is_beside = [&](Index corner) {
        const Vec3d offset = scaled(end, corner);
        const double share = std::clamp(dot(offset, edge) / (dot(edge, edge) + 1e-30), 0.0, 1.0);
        return length(offset - edge * share) <= 1;
      };
      if (std::ranges::all_of(corners, is_beside)) return true;
    }
  }
  return false;
}

// This alone often suffices.
void Refiner::flip_diagonals() {
  // Mesa's steps stop at the size of the patch, even along a direction that is straight. Triangles
  // should be longer that way.
  Vec2f steps = piece_->steps;
  const Box patch = layout_.patches.box(piece_->patch);
  if (!layout_.is_fitted && probe_ != nullptr && probe_->criterion() == Criterion::error) {
    if (steps.x >= patch[along_u].length()) steps.x *= 8;
    if (steps.y >= patch[along_v].length()) steps.y *= 8;
  }
  triangles_.link(steps);
  for (const Miss& miss : misses_) triangles_.improve(miss.triangle);

  std::erase_if(misses_, [&](const Miss& miss) { return triangles_.has_changed(miss.triangle); });
  triangles_.take_changed(unchecked_);
  for (const Miss& miss : misses_) unchecked_.push_back(miss.triangle);
  find_misses();
}

// Each round splits the triangles that miss, the worst first, and measures all that this changes.
void Refiner::add_points() {
  // Where a surface has a singularity, no number of points is enough.
  const double cells = 1.0 * piece_->cells[along_u] * piece_->cells[along_v];
  const double most_points = 1024 + 16 * (static_cast<double>(mesh_.points.size()) + cells);
  for (int round = 0; round < 64 && !misses_.empty(); ++round) {
    std::ranges::sort(misses_, {},
                      [](const Miss& miss) { return std::pair(-miss.load, miss.triangle); });
    for (const auto [triangle, load, worst] : misses_) {
      if (static_cast<double>(mesh_.points.size()) > most_points) return;
      if (triangles_.has_changed(triangle)) continue;
      if (worst == 3 || !triangles_.split_edge(3 * triangle + worst))
        triangles_.split_triangle(triangle);
    }
    triangles_.take_changed(unchecked_);
    find_misses();
  }
}

}  // namespace glung::nurbs
