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

// Those in the folder that an environment variable names, if it is set.
inline std::vector<std::filesystem::path> json_files_in(const char* variable) {
  std::vector<std::filesystem::path> files;
  const char* const folder = std::getenv(variable);
  if (folder == nullptr) return files;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
    if (file.extension() == ".json") files.push_back(file);
  }
  return files;
}

// A polygon is a list of contours, and a contour a list of [x, y], as in the test fixtures of
// Mapbox's earcut.
inline cases::Contours contours_from(const nlohmann::json& polygon) {
  cases::Contours contours;
  for (const auto& points : polygon) {
    cases::Contour& contour = contours.emplace_back();
    for (const auto& point : points) contour.push_back({point.at(0), point.at(1), 0});
  }
  return contours;
}

// One from each file in GLU_NG_POLYGONS.
inline std::map<std::string, cases::Contours> real_polygons() {
  std::map<std::string, cases::Contours> polygons;
  for (const auto& file : json_files_in("GLU_NG_POLYGONS")) {
    cases::Contours contours = contours_from(nlohmann::json::parse(std::ifstream(file)));
    if (!contours.empty()) polygons[file.stem().string()] = std::move(contours);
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
