// Whether a surface's mesh is what its trims and tolerance ask for, with no other mesh to say so.
#pragma once

#include <span>
#include <vector>

#include "tools/cases/nurbs/border.hpp"

namespace glung::cases::nurbs {

// Distances are in tolerances: 1 is the most that the shape's sampling allows.
class Survey {
 public:
  Survey(const Shape& shape, const Outline& outline, const Drawing& drawing);

  [[nodiscard]] const Border& border() const { return border_; }

  // The length of the longest side, or the greatest error, as the method has it. Triangles that
  // `alike` has too are passed over, and so are those that a long edge of a polyline pins down.
  [[nodiscard]] Deviation excess_of_triangles(const Drawing& alike = {}) const;
  [[nodiscard]] Deviation excess_of_border() const;
  // An estimate of how many would do, if each took all of the tolerance.
  [[nodiscard]] double triangles_needed() const;
  // Of those that are pinned down. It is in the domain.
  [[nodiscard]] double pinned_area_off_tolerance() const;
  [[nodiscard]] bool misses_tolerance() const;

  // Whether it covers what the trims keep, once, with the surface's points and normals, and meets
  // the tolerance without being far finer. Otherwise, the first fault.
  [[nodiscard]] Fault fault() const;
  [[nodiscard]] bool is_needlessly_fine() const;

 private:
  [[nodiscard]] Deviation excess_of(std::span<const Drawing::Triangle> triangles) const;
  [[nodiscard]] Deviation coarseness() const;

  const Shape& shape_;
  const Outline& outline_;
  const Drawing& drawing_;
  Border border_;
  std::vector<Drawing::Triangle> free_, pinned_;
};

}  // namespace glung::cases::nurbs
