// What the tessellator's races lend to those of gluxTriangulate.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "benchmark/race.hpp"
#include "tools/cases/tessellation/shapes.hpp"

namespace glung::bench {

using Polygons = std::vector<cases::Contours>;

Polygons glyphs();
Polygons countries();
// Those in GLU_NG_POLYGONS.
Polygons real_polygons();
// A set for each file in the folder that GLU_NG_MAPS names, if it is set. A file is a JSON list of
// polygons, a polygon a list of contours, the outer one first, and a contour a list of [x, y].
std::map<std::string, Polygons> maps();

// Draws all the polygons, to callbacks that only count.
void draw_to_callbacks(benchmark::State& state, const harness::Library& glu, Polygons polygons);

}  // namespace glung::bench
