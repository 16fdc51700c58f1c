// The border of a surface's drawing, beside the true one.
#pragma once

#include <vector>

#include "tools/cases/nurbs/drawing.hpp"
#include "tools/cases/nurbs/outline.hpp"
#include "tools/cases/nurbs/worst.hpp"

namespace glung::cases::nurbs {

// With culling on, what is out of view may be drawn or not.
class Border {
 public:
  // In space. The bow is how far the trim gets from it.
  struct Chord {
    double length, bow;
  };

  Border(const Shape& shape, const Outline& outline, const Drawing& drawing);

  [[nodiscard]] const std::vector<Drawing::Edge>& edges() const { return edges_; }
  // The edges without a twin that have triangles on both sides. They are no part of the border.
  [[nodiscard]] const std::vector<Line>& cracks() const { return cracks_; }
  // But for rounding.
  [[nodiscard]] std::vector<Line> edges_through(Vec2d at) const;
  [[nodiscard]] bool passes(Vec2d at) const { return !edges_through(at).empty(); }

  // In space, both ways. It also sees a region that is drawn though it is cut out, or the reverse.
  [[nodiscard]] Deviation deviation(double precision) const;
  [[nodiscard]] bool overlaps() const;
  // Whether it has each polyline, and its corners are on the trims, however few they are,
  // to within so many grains.
  [[nodiscard]] bool follows_trims(double grains = 1) const;
  // What it has for the trims that curve in the domain: from sample to sample, across any cuts.
  [[nodiscard]] std::vector<Chord> chords_of_curves() const;
  // How many points it has on each of the outline's pieces.
  [[nodiscard]] std::vector<int> points_on_pieces() const;

 private:
  // From corner to corner in the domain. The cuts of a mesh leave points between them.
  [[nodiscard]] std::vector<Line> straight_stretches() const;
  void probe_edges(Worst& worst) const;
  void probe_outline(Worst& worst) const;
  void probe_region(Worst& worst) const;

  const Shape& shape_;
  const Outline& outline_;
  const Drawing& drawing_;
  std::vector<Drawing::Edge> edges_;
  std::vector<Line> lines_;  // the edges, in the domain
  std::vector<Line> cracks_;
  Winding layers_;
  FacetTree in_domain_, in_space_;
};

}  // namespace glung::cases::nurbs
