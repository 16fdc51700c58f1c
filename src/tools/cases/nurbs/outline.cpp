#include "tools/cases/nurbs/outline.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace glung::cases::nurbs {
namespace {

// Beyond what rounding, and the chords' own error, can move a border.
constexpr double clear_of_border = 2;

}  // namespace

Vec2d beside(const Shape& shape, const Line& line, double share, double grains) {
  const Vec3d along = unit(shape.in_grains(line[1] - line[0])) * grains;
  const Vec2d grain = shape.grain();
  return line[0] + (line[1] - line[0]) * share + Vec2d{-along.y * grain.x, along.x * grain.y};
}

Outline::Outline(const Shape& shape, double precision)
    : shape_(shape), winding_({}, shape.domain()) {
  for (const Loop& loop : loops_of(shape)) add(loop, precision);
  add(loop_round(shape.domain()), precision);
  std::vector<Line> trims;
  std::vector<Facet> in_domain;
  std::vector<Facet> polylines;
  std::vector<Facet> in_space;
  for (const auto& [from, to, number] : chords_) {
    const Piece& piece = pieces_[number];
    if (piece.kind != Piece::Kind::side) trims.push_back({from.at, to.at});
    in_domain.push_back(segment(shape.in_grains(from.at), shape.in_grains(to.at)));
    if (piece.is_polyline()) polylines.push_back(in_domain.back());
    if (!piece.is_polyline()) in_space.push_back(segment(from.in_space, to.in_space));
  }
  winding_ = Winding(trims, shape.domain());
  in_domain_ = FacetTree(in_domain);
  polylines_ = FacetTree(polylines);
  in_space_ = FacetTree(in_space);
}

void Outline::add(const Loop& loop, double precision) {
  const std::size_t first = chords_.size();
  for (const Piece& piece : loop) {
    const bool is_straight = piece.is_polyline() || piece.kind == Piece::Kind::gap;
    const std::vector points =
        is_straight ? ends_of(shape_, piece.path) : points_along(shape_, piece.path, precision);
    for (std::size_t i = 1; i < points.size(); ++i)
      chords_.push_back({points[i - 1], points[i], pieces_.size()});
    pieces_.push_back(piece);
    loop_of_piece_.push_back(middles_.size());
  }
  Vec2d sum{};
  for (std::size_t i = first; i < chords_.size(); ++i) sum = sum + chords_[i].from.at;
  middles_.push_back(sum * (1 / static_cast<double>(chords_.size() - first)));
}

bool Outline::keeps(Vec2d at) const {
  return shape_.domain().holds(at) && (!shape_.is_trimmed || winding_.round(at) > 0);
}

bool Outline::is_border(const Chord& chord, double share) const {
  const Line line{chord.from.at, chord.to.at};
  // A trim may run just inside a side, and is then the border in its stead.
  if (pieces_[chord.piece].kind == Piece::Kind::side)
    return keeps(beside(shape_, line, share, 1e-3));
  return keeps(beside(shape_, line, share, clear_of_border)) !=
         keeps(beside(shape_, line, share, -clear_of_border));
}

bool Outline::is_tangled() const {
  return std::ranges::any_of(chords_, [&](const Chord& chord) {
    const Line line{chord.from.at, chord.to.at};
    return std::ranges::any_of(std::array{0.01, 0.5, 0.99}, [&](double share) {
      return winding_.round(beside(shape_, line, share, clear_of_border)) > 1 ||
             winding_.round(beside(shape_, line, share, -clear_of_border)) < 0;
    });
  });
}

bool Outline::has_crossing() const {
  // Otherwise the loops wind round all that is just left of one loop equally often.
  std::map<std::size_t, int> windings;
  for (const auto& [from, to, piece] : chords_) {
    if (pieces_[piece].kind == Piece::Kind::side || from.at == to.at) continue;
    for (const double share : {0.01, 0.5, 0.99}) {
      const int winding = winding_.round(beside(shape_, {from.at, to.at}, share, 1e-3));
      if (windings.try_emplace(loop_of_piece_[piece], winding).first->second != winding)
        return true;
    }
  }
  return false;
}

std::optional<std::size_t> Outline::piece_at(Vec2d at, double grains) const {
  const auto [distance, chord] = in_domain_.nearest(shape_.in_grains(at));
  return distance <= grains ? std::optional(chords_[chord].piece) : std::nullopt;
}

bool Outline::is_on_polyline(Vec2d at) const {
  return polylines_.nearest(shape_.in_grains(at), 1).distance <= 1;
}

double Outline::distance_in_space(Vec3d point, double enough) const {
  return in_space_.nearest(point, enough).distance;
}

}  // namespace glung::cases::nurbs
