// Trimmed faces of CAD models, from files named MODEL.jsonl. Each line is a JSON object:
//
//   area           the face's true area
//   order, knots   two of each: for u, then v
//   size, points   3 floats a control point, or 4 for (wx, wy, wz, w); v varies fastest
//   loops          lists of trim curves, each with an order, knots, size (2 or 3) and points
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/cases/nurbs/scenes.hpp"

namespace glung::cad {

using namespace cases::nurbs;

struct Face {
  std::string name;  // MODEL:LINE
  double area = 0;
  Steps steps;  // from gluBeginSurface to gluEndSurface
};

// `only` is a model's name, a face's, or empty for all.
std::vector<Face> read_faces(const std::filesystem::path& folder, const std::string& only);

}  // namespace glung::cad
