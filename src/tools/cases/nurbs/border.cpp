#include "tools/cases/nurbs/border.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace glung::cases::nurbs {
namespace {

Line line_of(const Drawing& drawing, const Drawing::Edge& edge) {
  return {drawing.samples[edge[0]].place(), drawing.samples[edge[1]].place()};
}

// Mesa draws the outlines of patches clockwise.
std::vector<Drawing::Edge> counter_clockwise_border(const Drawing& drawing) {
  std::vector<Drawing::Edge> edges = drawing.border();
  double twice_area = 0;
  for (const Drawing::Edge& edge : drawing.segments) {
    const auto [from, to] = line_of(drawing, edge);
    twice_area += (from.x + to.x) * (to.y - from.y);
  }
  if (twice_area < 0) std::ranges::for_each(edges, std::ranges::reverse);
  return edges;
}

// A chord's end may be a corner, where left and right mean nothing, so its probe is just short.
constexpr std::array shares_of_chord{0.001, 0.5, 0.999};

}  // namespace

Border::Border(const Shape& shape, const Outline& outline, const Drawing& drawing)
    : shape_(shape), outline_(outline), drawing_(drawing), layers_({}, shape.domain()) {
  const std::vector<Drawing::Edge> unpaired = counter_clockwise_border(drawing);
  for (const Drawing::Edge& edge : unpaired) lines_.push_back(line_of(drawing, edge));
  layers_ = Winding(std::exchange(lines_, {}), shape.domain());
  for (const Drawing::Edge& edge : unpaired) {
    const Line line = line_of(drawing, edge);
    if (layers_.round(beside(shape, line, 0.5, -0.5)) == 0) {
      edges_.push_back(edge);
      lines_.push_back(line);
    } else if (length(shape.in_grains(line[1] - line[0])) > 1) {
      cracks_.push_back(line);
    }
  }
  std::vector<Facet> in_domain;
  std::vector<Facet> in_space;
  for (const auto& [from, to] : lines_)
    in_domain.push_back(segment(shape.in_grains(from), shape.in_grains(to)));
  for (const auto& [from, to] : edges_)
    in_space.push_back(segment(drawing.point(shape, from), drawing.point(shape, to)));
  in_domain_ = FacetTree(in_domain);
  in_space_ = FacetTree(in_space);
}

std::vector<Line> Border::edges_through(Vec2d at) const {
  std::vector<Line> found;
  for (const std::size_t i : in_domain_.within(shape_.in_grains(at), 1)) found.push_back(lines_[i]);
  return found;
}

Deviation Border::deviation(double precision) const {
  Worst worst(precision);
  probe_edges(worst);
  probe_outline(worst);
  probe_region(worst);
  return worst.found;
}

void Border::probe_edges(Worst& worst) const {
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    const Vec3d from = drawing_.point(shape_, edges_[i][0]);
    const Vec3d to = drawing_.point(shape_, edges_[i][1]);
    for (const double share : {0.5, 0.25, 0.75, 0.0}) {
      const Vec2d at = beside(shape_, lines_[i], share, 0);
      if (outline_.is_on_polyline(at) || shape_.may_be_culled(at)) continue;
      worst.note(outline_.distance_in_space(from + (to - from) * share, worst.harmless()), at);
    }
  }
}

void Border::probe_outline(Worst& worst) const {
  for (const Outline::Chord& chord : outline_.chords()) {
    for (const double share : shares_of_chord) {
      const Vec2d at = beside(shape_, {chord.from.at, chord.to.at}, share, 0);
      const Vec3d point = chord.from.in_space + (chord.to.in_space - chord.from.in_space) * share;
      const double distance = in_space_.nearest(point, worst.harmless()).distance;
      if (distance > worst.harmless() &&
          (!outline_.is_border(chord, share) || shape_.may_be_culled(at) ||
           (outline_.is_on_polyline(at) && passes(at))))
        continue;
      worst.note(distance, at);
    }
  }
}

void Border::probe_region(Worst& worst) const {
  constexpr int steps = 11;
  const Box domain = shape_.domain();
  std::vector<Vec2d> probes = outline_.middles_of_loops();
  for (int i = 0; i < steps; ++i) {
    for (int j = 0; j < steps; ++j)
      probes.push_back(domain.at({(i + 0.47) / steps, (j + 0.53) / steps}));
  }
  for (const Vec2d at : probes) {
    if (layers_.round(at) == (outline_.keeps(at) ? 1 : 0) || outline_.is_on_polyline(at) ||
        shape_.may_be_culled(at))
      continue;
    // Between a trim and its chord, a point of the surface may be near to either.
    const Vec3d point = shape_.point_at(at);
    worst.note(std::min(outline_.distance_in_space(point, worst.harmless()),
                        in_space_.nearest(point, worst.harmless()).distance),
               at);
  }
}

bool Border::overlaps() const {
  return std::ranges::any_of(
      cracks_, [&](const Line& line) { return layers_.round(beside(shape_, line, 0.5, 1)) > 1; });
}

bool Border::follows_trims(double grains) const {
  for (const Outline::Chord& chord : outline_.chords()) {
    if (!outline_.pieces()[chord.piece].is_polyline()) continue;
    for (const double share : shares_of_chord) {
      const Vec2d at = beside(shape_, {chord.from.at, chord.to.at}, share, 0);
      // Just outside the domain, its side stands for the polyline.
      if (!passes(shape_.domain().clamp(at)) && outline_.is_border(chord, share) &&
          !shape_.may_be_culled(at))
        return false;
    }
  }
  const std::vector<Line> stretches = straight_stretches();
  const auto strays = std::ranges::count_if(stretches, [&](const Line& stretch) {
    return !outline_.piece_at(stretch[0], grains) && !shape_.may_be_culled(stretch[0]);
  });
  // The few where two chords cross, or where a gap was closed, are on no trim.
  const auto is_gap = [&](const Piece& piece) {
    return piece.kind == Piece::Kind::gap &&
           length(shape_.in_grains(piece.path(1) - piece.path(0))) > 1;
  };
  return strays == 0 ||
         (4 * strays <= std::ssize(stretches) && outline_.is_tangled() &&
          (outline_.has_crossing() || std::ranges::any_of(outline_.pieces(), is_gap)));
}

std::vector<Line> Border::straight_stretches() const {
  // In Mesa's meshes one edge may end a few bits from where the next begins.
  std::vector<Line> lines;
  std::vector<Facet> starts;
  for (const auto& [from, to] : lines_) {
    if (length(shape_.in_grains(to - from)) <= 1) continue;
    lines.push_back({from, to});
    starts.push_back(segment(shape_.in_grains(from), shape_.in_grains(from)));
  }
  const FacetTree tree(starts);
  std::vector<std::optional<std::size_t>> straight_on(lines.size());
  std::vector<bool> starts_at_corner(lines.size(), true);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Vec3d end = shape_.in_grains(lines[i][1]);
    const auto [gap, next] = tree.nearest(end);
    if (gap > 1 || !starts_at_corner[next] ||
        distance(end, segment(starts[i][0], shape_.in_grains(lines[next][1]))) > 0.2)
      continue;
    straight_on[i] = next;
    starts_at_corner[next] = false;
  }
  std::vector<Line> stretches;
  for (std::size_t first = 0; first < lines.size(); ++first) {
    if (!starts_at_corner[first]) continue;
    std::size_t last = first;
    while (const auto next = straight_on[last]) last = *next;
    stretches.push_back({lines[first][0], lines[last][1]});
  }
  return stretches;
}

std::vector<Border::Chord> Border::chords_of_curves() const {
  std::vector<Chord> chords;
  for (const Line& line : straight_stretches()) {
    const auto is_on_trim = [&](double share) {
      const Vec2d at = beside(shape_, line, share, 0);
      return outline_.piece_at(at) || shape_.may_be_culled(at);
    };
    if (is_on_trim(0.25) && is_on_trim(0.5)) continue;
    const Vec3d start = shape_.point_at(line[0]);
    const Vec3d along = shape_.point_at(line[1]) - start;
    const auto bow = [&](double share) {
      return outline_.distance_in_space(start + along * share, 0);
    };
    chords.push_back({length(along), std::max({bow(0.25), bow(0.5), bow(0.75)})});
  }
  return chords;
}

std::vector<int> Border::points_on_pieces() const {
  std::vector<int> counts(outline_.pieces().size());
  for (const Line& line : lines_) {
    if (const auto piece = outline_.piece_at(line[0])) ++counts[*piece];
  }
  return counts;
}

}  // namespace glung::cases::nurbs
