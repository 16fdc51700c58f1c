// Whether two libraries draw the same quadric, in whatever primitives and order.
#include <algorithm>
#include <cmath>

#include "base/vec.hpp"
#include "tools/cases/cameras/formula.hpp"
#include "tools/cases/quadrics/case.hpp"
#include "tools/cases/quadrics/primitives.hpp"

namespace glung::cases {
namespace {

using namespace harness;

constexpr double quadric_play = 1e-4;
constexpr double any_value = HUGE_VAL;

// In units of the shape's size.
struct QuadricCorner {
  Vec3d position{};
  std::array<double, 3> normal{};
  std::array<double, 2> texture{};

  [[nodiscard]] double key() const { return dot(position, Vec3d{0.52, 0.31, 0.17}); }
  [[nodiscard]] bool is_near(const QuadricCorner& other) const {
    const auto near = [](double a, double b) {
      return a == any_value || b == any_value || std::abs(a - b) <= quadric_play;
    };
    return length(position - other.position) <= quadric_play &&
           std::ranges::equal(normal, other.normal, near) &&
           std::ranges::equal(texture, other.texture, near);
  }
};
using QuadricFace = std::vector<QuadricCorner>;

std::vector<QuadricFace> faces_drawn(const Quadrics::Job& job, const Trace& trace) {
  const auto [a, b, c, d] = job.sizes;
  const double size = std::max({a, job.shape == Quadrics::Shape::sphere ? 0 : b,
                                job.shape == Quadrics::Shape::cylinder ? c : 0, 1e-30});
  std::vector<QuadricFace> faces;
  QuadricFace run;
  QuadricCorner next;
  std::int64_t mode = -1;
  for (const Event& event : trace) {
    const Vec3d v{number_at(event, 0), number_at(event, 1), number_at(event, 2)};
    // A normal that Mesa leaves undefined has been cut short.
    if (event.name == "glNormal3f") next.normal = {v.x, v.y, v.z};
    if (event.name == "glNormal3f" && event.values.size() < 3) next.normal.fill(any_value);
    if (event.name == "glTexCoord2f") next.texture = {v.x, v.y};
    if (event.name == "glVertex3f") {
      run.push_back(next);
      run.back().position = length(v) < 4 * size ? v / size : Vec3d{4, 4, 4};
    }
    if (event.name == "glBegin") mode = v.x >= 0 && v.x <= GL_POLYGON ? std::lround(v.x) : -1;
    if (event.name == "glEnd") add_primitive(faces, mode, std::exchange(run, {}));
  }
  return faces;
}

struct QuadricMesh {
  QuadricMesh(const Quadrics::Job& job, const Trace& trace) {
    for (const QuadricFace& face : faces_drawn(job, trace)) add(job, face);
    std::ranges::sort(corners, {}, &QuadricCorner::key);
  }

  void add(const Quadrics::Job& job, const QuadricFace& face) {
    const Vec3d first = face[0].position;
    Vec3d across{};
    for (std::size_t i = 2; i < face.size(); ++i) {
      across = across + cross(face[i - 1].position - first, face[i].position - first);
    }
    if (face.size() == 2) measures[0] += length(face[1].position - first);
    measures[1] += length(across);
    // These two tell which way the faces are wound.
    measures[2] += dot(across, first);
    measures[3] += across.z;
    const bool is_flat = job.normals == GLU_FLAT;
    for (QuadricCorner corner : face) {
      if (is_flat) corner.normal = face.back().normal;
      // Vendors differ on the normals of lines, and at a pole every s is as good.
      if (face.size() < 3 && (is_flat || job.shape == Quadrics::Shape::cylinder)) {
        corner.normal.fill(any_value);
      }
      if (std::hypot(corner.position.x, corner.position.y) < quadric_play) {
        corner.texture[0] = any_value;
      }
      corners.push_back(corner);
    }
  }

  [[nodiscard]] bool has_corners_of(const QuadricMesh& other) const {
    return std::ranges::all_of(other.corners, [&](const QuadricCorner& corner) {
      const auto from = [&](double key) {
        return std::ranges::lower_bound(corners, key, {}, &QuadricCorner::key);
      };
      return std::any_of(from(corner.key() - quadric_play), from(corner.key() + quadric_play),
                         [&](const QuadricCorner& own) { return own.is_near(corner); });
    });
  }

  std::vector<QuadricCorner> corners;
  std::array<double, 4> measures{};
};

}  // namespace

Verdict Quadrics::judge_by_specification(const Job& job, const Trace& reference,
                                         const Trace& candidate) {
  const auto refused_enums = [](const Trace& trace) {
    return std::ranges::count_if(trace, [](const Event& event) {
      return event.name == "error" && number_at(event, 0) == GLU_INVALID_ENUM;
    });
  };
  if (refused_enums(reference) != refused_enums(candidate)) {
    return Verdict::differs("other settings are refused");
  }
  // Vendors have their own limits.
  constexpr int most_parts = 239;
  if (std::ssize(all_named(reference, "error")) > refused_enums(reference) ||
      !std::ranges::all_of(job.sizes, is_moderate) ||
      std::max(job.slices, job.stacks) > most_parts) {
    return Verdict::allowed(undefined_input);
  }
  if (std::ssize(all_named(candidate, "error")) > refused_enums(candidate) ||
      number_at(first_named(candidate, "glGetError"), 0) != 0) {
    return Verdict::differs("an error is raised");
  }

  Trace mended = reference;
  turn_normals_inwards(job, mended);
  QuadricMesh expected(job, mended);
  const QuadricMesh found(job, candidate);
  const auto is_near = [&](double a, double b) {
    return std::abs(a - b) <= quadric_play * (1 + expected.measures[0] + expected.measures[1]);
  };
  if (!std::ranges::equal(expected.measures, found.measures, is_near)) {
    return Verdict::differs("the surface has another area, length or winding");
  }
  for (const char* choice :
       {"rounding, and the primitives of a quadric", "a texture's direction"}) {
    if (found.has_corners_of(expected) && expected.has_corners_of(found)) {
      return Verdict::allowed(choice);
    }
    // Mesa's s runs against the specification's.
    for (QuadricCorner& corner : expected.corners) {
      if (corner.texture[0] != any_value) corner.texture[0] = 1 - corner.texture[0];
    }
  }
  return Verdict::differs("the surface has other vertices, normals or texture coordinates");
}

}  // namespace glung::cases
