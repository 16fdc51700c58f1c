// Wireframes of what the quadrics, the tessellator and NURBS produce.
#include <cmath>
#include <set>

#include "base/vec.hpp"
#include "tools/cases/nurbs/drawing.hpp"
#include "tools/cases/quadrics/primitives.hpp"
#include "tools/compare/explain/figure.hpp"

namespace glung::compare {
namespace {

using namespace harness;

struct Corner {
  Vec3d position;
  std::size_t hash;  // of all that the library said about it
};
using Face = std::vector<Corner>;  // or a line, or a point
using Mesh = std::vector<Face>;

std::size_t hash_of(const Bytes& bytes) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

// From glBegin and glVertex, or from the tessellator's callbacks.
Mesh mesh_of_primitives(const Trace& trace) {
  Mesh mesh;
  Face run;
  std::int64_t mode = GL_POINTS;
  Bytes attributes;
  for (const Event& event : trace) {
    std::vector<double> reals;
    for (const Value& value : event.values) {
      if (const auto* real = std::get_if<float>(&value)) reals.push_back(*real);
      if (const auto* real = std::get_if<double>(&value)) reals.push_back(*real);
    }
    std::ranges::copy(encode(reals), std::back_inserter(attributes));
    if ((event.name == "glVertex3f" || event.name == "vertex") && reals.size() == 3) {
      run.push_back({{reals[0], reals[1], reals[2]}, hash_of(std::exchange(attributes, {}))});
    } else if ((event.name == "glBegin" || event.name == "begin") && !event.values.empty()) {
      cases::add_primitive(mesh, mode, std::exchange(run, {}));
      if (const auto* next = std::get_if<std::int64_t>(event.values.data())) mode = *next;
    }
    if (!event.name.starts_with("gl")) attributes.clear();
  }
  cases::add_primitive(mesh, mode, run);
  return mesh;
}

Mesh mesh_of_nurbs(const Nurbs::Job& job, const Trace& trace) {
  Mesh mesh;
  for (const auto& drawing : cases::nurbs::observe(job, trace).drawings) {
    const auto add = [&](const auto& indices) {
      Face& face = mesh.emplace_back();
      for (const std::size_t index : indices) {
        const auto& values = drawing.samples[index].values;
        const auto [x, y, z, w] = values[cases::nurbs::position];
        face.push_back({Vec3d{x, y, z} * (w == 0 ? 1 : 1 / w), hash_of(encode(values))});
      }
    };
    std::ranges::for_each(drawing.triangles, add);
    std::ranges::for_each(drawing.segments, add);
  }
  return mesh;
}

// Looks at flat meshes from above and at others from the side, and fits them into a figure.
class View {
 public:
  View(const Mesh& a, const Mesh& b) {
    std::vector<Vec3d> points;
    for (const Mesh* mesh : {&a, &b}) {
      for (const Face& face : *mesh) {
        for (const Corner& corner : face) points.push_back(corner.position);
      }
    }
    flat_ = std::ranges::all_of(points, [&](Vec3d p) { return p.z == points[0].z; });
    Vec2d high = {-HUGE_VAL, -HUGE_VAL};
    for (const Vec3d point : points) {
      const Vec2d p = project(point);
      if (!std::isfinite(p.x + p.y)) continue;
      low_ = {std::min(low_.x, p.x), std::min(low_.y, p.y)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    extent_ = std::max({high.x - low_.x, high.y - low_.y, 1e-300});
    low_ = (low_ + high - Vec2d{extent_, extent_}) * 0.5;
  }

  void draw(Picture& picture, const Face& face, Colour colour) const {
    for (std::size_t i = 0; i < face.size(); ++i) {
      const Vec2d from = place(face[i]), to = place(face[(i + 1) % face.size()]);
      const double steps = std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
      for (int step = 0; step <= steps && steps < Figure::size; ++step) {
        const Vec2d p = from + (to - from) * (step / std::max(steps, 1.0));
        if (!(p.x >= 0 && p.y >= 0 && p.x < Figure::size && p.y < Figure::size)) continue;
        paint(picture, static_cast<int>(p.x), static_cast<int>(p.y), colour);
      }
    }
  }

  Picture draw(const Mesh& mesh, Colour colour) const {
    Picture picture = blank_picture(Figure::size, Figure::size);
    for (const Face& face : mesh) draw(picture, face, colour);
    return picture;
  }

 private:
  Vec2d project(Vec3d p) const {
    if (flat_) return {p.x, p.y};
    return {0.92 * p.x - 0.39 * p.y, 0.25 * p.x + 0.59 * p.y + 0.77 * p.z};
  }

  Vec2d place(const Corner& corner) const {
    constexpr double margin = 10;
    return (project(corner.position) - low_) * ((Figure::size - 2 * margin) / extent_) +
           Vec2d{margin, margin};
  }

  bool flat_ = true;
  Vec2d low_ = {HUGE_VAL, HUGE_VAL};
  double extent_ = 1;
};

// The same from whichever corner the face starts.
std::size_t hash_of(const Face& face) {
  std::size_t sum = 0;
  for (const Corner& corner : face) sum += corner.hash;
  return sum;
}

void mark_own_faces(Picture& picture, const View& view, const Mesh& mesh, const Mesh& other,
                    Colour colour) {
  std::set<std::size_t> shared;
  for (const Face& face : other) shared.insert(hash_of(face));
  for (const Face& face : mesh) {
    if (!shared.contains(hash_of(face))) view.draw(picture, face, colour);
  }
}

}  // namespace

std::optional<Figure> draw_meshes(const Job& job, const Trace& reference, const Trace& candidate) {
  constexpr Colour ink = {40, 52, 70, 255}, grey = {190, 197, 206, 255}, red = {211, 47, 47, 255},
                   blue = {25, 103, 210, 255}, amber = {230, 145, 0, 255};
  const auto mesh_of = [&](const Trace& trace) {
    const auto* nurbs = std::get_if<Nurbs::Job>(&job);
    return nurbs != nullptr ? mesh_of_nurbs(*nurbs, trace) : mesh_of_primitives(trace);
  };
  const Mesh a = mesh_of(reference), b = mesh_of(candidate);
  if (a.empty() && b.empty()) return std::nullopt;

  const View view(a, b);
  Figure figure = {view.draw(a, ink), view.draw(b, ink), view.draw(a, grey),
                   "red is in the reference alone, blue in the candidate alone; amber is in both, "
                   "but its face has other values"};
  mark_own_faces(figure.difference, view, a, b, amber);
  mark_own_faces(figure.difference, view, b, a, amber);
  for (int y = 0; y < Figure::size; ++y) {
    for (int x = 0; x < Figure::size; ++x) {
      const int alpha = 4 * (y * Figure::size + x) + 3;
      const bool in_a = figure.reference.pixels[alpha] != 0;
      const bool in_b = figure.candidate.pixels[alpha] != 0;
      if (in_a != in_b) paint(figure.difference, x, y, in_a ? red : blue);
    }
  }
  return figure;
}

}  // namespace glung::compare
