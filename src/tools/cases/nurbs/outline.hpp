// The border that a surface truly has: its trims and the sides of its domain, as short chords.
#pragma once

#include <optional>
#include <vector>

#include "tools/cases/nurbs/loops.hpp"
#include "tools/cases/nurbs/nearest.hpp"
#include "tools/cases/nurbs/winding.hpp"

namespace glung::cases::nurbs {

class Outline {
 public:
  struct Chord {
    PathPoint from, to;
    std::size_t piece;
  };

  // The shape must have a vertex map. `precision` is in space.
  Outline(const Shape& shape, double precision);

  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
  [[nodiscard]] const std::vector<Chord>& chords() const { return chords_; }
  [[nodiscard]] const std::vector<Vec2d>& middles_of_loops() const { return middles_; }

  // What the loops wind round counter-clockwise is kept, as far as it is in the domain.
  [[nodiscard]] bool keeps(Vec2d at) const;
  // Whether something is kept on just one side of the chord, that far along it.
  [[nodiscard]] bool is_border(const Chord& chord, double share) const;
  // Whether loops cross or are wound wrongly, so that some place is kept twice or cut out twice.
  [[nodiscard]] bool is_tangled() const;
  // Whether a loop passes from one side of another, or of itself, to the other.
  [[nodiscard]] bool has_crossing() const;

  // These two allow a grain for rounding.
  [[nodiscard]] std::optional<std::size_t> piece_at(Vec2d at, double grains = 1) const;
  [[nodiscard]] bool is_on_polyline(Vec2d at) const;
  // From all but the polylines, which no GLU refines. See FacetTree for `enough`.
  [[nodiscard]] double distance_in_space(Vec3d point, double enough) const;

 private:
  void add(const Loop& loop, double precision);

  const Shape& shape_;
  std::vector<Piece> pieces_;
  std::vector<Chord> chords_;
  std::vector<Vec2d> middles_;
  std::vector<std::size_t> loop_of_piece_;
  Winding winding_;
  FacetTree in_domain_, polylines_, in_space_;
};

// A place so many grains to the left of a line, or to its right if they are negative.
Vec2d beside(const Shape& shape, const Line& line, double share, double grains);

}  // namespace glung::cases::nurbs
