// Whether two meshes of a surface are alike. Untrimmed ones must have the same samples: bit for
// bit, unless the maps have different knots. Trimmed ones must have one border, area and density.
#pragma once

#include <cstddef>
#include <string>

#include "tools/cases/nurbs/drawing.hpp"

namespace glung::cases::nurbs {

inline constexpr const char* pole_correction = "a pole has its own normal and parameters";

// `correction` gets the name of any correction that leaves them alike.
Fault compare_surfaces(const Shape& shape, const Drawing& reference, const Drawing& candidate,
                       std::string& correction);
Fault compare_but_for_density(const Shape& shape, const Drawing& reference,
                              const Drawing& candidate, std::string& correction);

// Where the two have a sample at the same parameters, they must have the same values for it.
Fault compare_shared_samples(const Shape& shape, const Drawing& reference,
                             const Drawing& candidate);

// For two counts of triangles.
bool are_alike_in_density(std::ptrdiff_t a, std::ptrdiff_t b);

}  // namespace glung::cases::nurbs
