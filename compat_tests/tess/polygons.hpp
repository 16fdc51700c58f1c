// Large and real polygons, and a light way to draw them, for the tests and the benchmark.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "tools/cases/tessellation/case.hpp"

namespace glung::test {

// The files in the folder that GLU_NG_POLYGONS names, if it is set. Each is a JSON list of
// contours, and a contour a list of [x, y], as in the test fixtures of Mapbox's earcut.
inline std::map<std::string, cases::Contours> real_polygons() {
  std::map<std::string, cases::Contours> polygons;
  const char* const folder = std::getenv("GLU_NG_POLYGONS");
  if (folder == nullptr) return polygons;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
    if (file.extension() != ".json") continue;
    for (const auto& points : nlohmann::json::parse(std::ifstream(file))) {
      cases::Contour& contour = polygons[file.stem()].emplace_back();
      for (const auto& point : points) contour.push_back({point.at(0), point.at(1), 0});
    }
  }
  return polygons;
}

inline void draw_polygon(const harness::Library& glu, GLUtesselator* tess,
                         cases::Contours& contours, void* data) {
  glu.gluTessBeginPolygon(tess, data);
  for (cases::Contour& contour : contours) {
    glu.gluTessBeginContour(tess);
    for (cases::Position& point : contour) glu.gluTessVertex(tess, point.data(), point.data());
    glu.gluTessEndContour(tess);
  }
  glu.gluTessEndPolygon(tess);
}

template <class Function>
void set_callback(const harness::Library& glu, GLUtesselator* tess, GLenum which,
                  Function* function) {
  glu.gluTessCallback(tess, which, reinterpret_cast<_GLUfuncptr>(function));
}

}  // namespace glung::test
