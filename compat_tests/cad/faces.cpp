#include "cad/faces.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

namespace glung::cad {
namespace {

using nlohmann::json;
using Floats = std::vector<float>;

Step checked(Step step) {
  if (step.points.size() < floats_read(step)) throw std::runtime_error("too few control points");
  return step;
}

Step surface_of(const json& face) {
  const int size = face.at("size");
  const auto direction = [&](int i) {
    return cases::Nurbs::Direction{face.at("knots").at(i).get<Floats>(), face.at("order").at(i),
                                   size};
  };
  Step map{Entry::surface, GL_MAP2_VERTEX_3, 0, direction(0), direction(1)};
  if (size == 4) map.name = GL_MAP2_VERTEX_4;
  map.u.stride *= static_cast<int>(map.v.knots.size()) - map.v.order;
  face.at("points").get_to(map.points);
  return checked(map);
}

Step trim_of(const json& curve) {
  Step trim{Entry::curve, GLU_MAP1_TRIM_2};
  trim.u = {curve.at("knots").get<Floats>(), curve.at("order"), curve.at("size")};
  if (trim.u.stride == 3) trim.name = GLU_MAP1_TRIM_3;
  curve.at("points").get_to(trim.points);
  return checked(trim);
}

Face face_of(const std::string& name, const std::string& line) try {
  const json face = json::parse(line);
  Steps steps{surface_of(face)};
  for (const json& loop : face.at("loops")) {
    steps.push_back({Entry::begin_trim});
    for (const json& curve : loop) steps.push_back(trim_of(curve));
    steps.push_back({Entry::end_trim});
  }
  return {name, face.at("area"), as_surface(steps)};
} catch (const std::exception& error) {
  throw std::runtime_error(name + ": " + error.what());
}

}  // namespace

std::vector<Face> read_faces(const std::filesystem::path& folder, const std::string& only) {
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  std::vector<Face> faces;
  for (const std::filesystem::path& file : files) {
    if (file.extension() != ".jsonl") continue;
    std::ifstream lines(file);
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      const std::string name = file.stem().string() + ":" + std::to_string(++number);
      if (only.empty() || only == file.stem() || only == name) faces.push_back(face_of(name, line));
    }
  }
  if (faces.empty()) throw std::runtime_error("no such faces in " + folder.string());
  return faces;
}

}  // namespace glung::cad
