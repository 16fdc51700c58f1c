// project() and unproject() on arrays, with the same bits.
#pragma once

#include <cstddef>
#include <span>

#include "matrix/projection.hpp"

namespace glung::matrix {

struct Mapping {
  MatrixView modelview, projection;
  ViewportView viewport;
};

// Points are three coordinates each, and the two spans may be one. A point that cannot be mapped
// becomes NaNs. Each returns the number of the others.
std::size_t project_points(std::span<double> window, std::span<const double> object,
                           const Mapping& mapping);
std::size_t unproject_points(std::span<double> object, std::span<const double> window,
                             const Mapping& mapping);

}  // namespace glung::matrix
