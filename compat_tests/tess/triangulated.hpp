// Puts triangulations before the winding oracle, for the tests and the fuzzer.
#pragma once

#include "tools/cases/tessellation/oracle.hpp"
#include "triangulate/triangulator.hpp"

namespace glung::test {

// The contours must not be empty. In two dimensions, z is left out.
inline triangulate::Result triangulated(triangulate::Triangulator& triangulator,
                                        const cases::Contours& contours, GLenum rule,
                                        cases::Position normal, int dimensions) {
  std::vector<double> coordinates;
  std::vector<tess::Index> ends;
  for (const cases::Contour& contour : contours) {
    for (const cases::Position& p : contour) {
      coordinates.insert(coordinates.end(), p.begin(), p.begin() + dimensions);
    }
    ends.push_back(static_cast<tess::Index>(coordinates.size() / dimensions));
  }
  return triangulator.triangulate({coordinates.data(),
                                   dimensions,
                                   ends,
                                   static_cast<tess::WindingRule>(rule - GLU_TESS_WINDING_ODD),
                                   {normal[0], normal[1], normal[2]}});
}

inline bool covers_rightly(const cases::Contours& contours, GLenum rule, cases::Position normal,
                           std::span<const tess::Index> corners,
                           std::span<const tess::Crossing> crossings) {
  std::map<double, cases::Position> vertices;
  for (const cases::Contour& contour : contours) {
    for (const cases::Position& p : contour) vertices.emplace(vertices.size(), p);
  }
  harness::Trace events;
  for (const auto& [at, sources, weights] : crossings) {
    const cases::Position position{at.x, at.y, at.z};
    harness::log(events, "combine", position, sources, weights, -1, vertices.size());
    vertices.emplace(vertices.size(), position);
  }
  harness::log(events, "begin", GL_TRIANGLES, -1);
  for (const tess::Index corner : corners) {
    harness::log(events, "vertex", corner, vertices.at(corner), -1);
  }
  harness::log(events, "end", -1);
  const cases::CoverOracle oracle(contours, normal, rule);
  return oracle.error(events, vertices) <= oracle.right_up_to();
}

}  // namespace glung::test
