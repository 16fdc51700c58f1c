// Has a library mesh a face, and measures the result.
#pragma once

#include <string>

#include "cad/faces.hpp"
#include "tools/cases/nurbs/deviation.hpp"

namespace glung::cad {

enum class Method {
  // GLU's defaults, in a tilted view in which the control net is 400 pixels across.
  by_default,
  // An object-space error of a thousandth of the control net's size.
  by_error,
};

struct Score {
  enum class Ending { drawn, empty, crashed, hung };

  Ending ending = Ending::drawn;
  GLenum error = 0;
  bool is_too_large = false;  // to measure distances on
  std::size_t triangles = 0;
  double area_error = 0;               // as a share of the true area
  Deviation from_surface, from_trims;  // in tolerances; by error only
  double seconds = 0;                  // of CPU time
};

struct TrialOptions {
  int timings = 1;  // of which the best counts
  std::size_t most_triangles = 50'000;
  std::string mesh_file;  // if named, gets the mesh as Wavefront OBJ, with (u, v) as its texture
};

Score try_face(const harness::Library& glu, const Face& face, Method method,
               const TrialOptions& options);

}  // namespace glung::cad
