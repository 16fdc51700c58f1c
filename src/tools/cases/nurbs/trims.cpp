#include "tools/cases/nurbs/trims.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "tools/cases/nurbs/outline.hpp"

namespace glung::cases::nurbs {
namespace {

constexpr int highest_order_in_mesa = 8;
// For the widest triangle, in tolerances. Next to a trim it may span up to two cells.
constexpr double coarsest_allowed = 2;

// The width of the widest triangle or line, in tolerances. Trims are not refined, so triangles may
// be long.
double coarseness(const Shape& shape, const Drawing& drawing) {
  double widest = 0;
  // Of lines, those between patches are sampled. They are drawn twice, and so are no border.
  auto border = drawing.border();
  std::ranges::sort(border);
  for (const auto& segment : drawing.segments) {
    if (std::ranges::binary_search(border, segment)) continue;
    widest = std::max(widest, step_in_tolerances(shape, drawing.samples[segment[0]].place(),
                                                 drawing.samples[segment[1]].place()));
  }
  for (const auto& triangle : drawing.triangles) {
    const double area = drawing.area(triangle);
    if (!(area > 0)) continue;
    const auto extent = [&](double Vec2d::*axis) {
      const auto at = [&](int i) { return drawing.samples[triangle[i]].place().*axis; };
      return std::max({at(0), at(1), at(2)}) - std::min({at(0), at(1), at(2)});
    };
    // Its longest chords along u and along v, moved to its middle.
    const Vec2d middle = drawing.point_within(triangle);
    const auto size = [&](Vec2d half) {
      return step_in_tolerances(shape, middle - half, middle + half);
    };
    widest = std::max(
        widest, std::min(size({area / extent(&Vec2d::y), 0}), size({0, area / extent(&Vec2d::x)})));
  }
  return widest;
}

// The least coarseness that a lattice can have. Steps are counted; but lengths and errors are
// known only by bounds on the derivatives, which make cells smaller than they need be.
double finest_allowed(const Sampling& sampling) {
  if (sampling.method == GLU_DOMAIN_DISTANCE) return 0.4;
  return sampling.limits_length() ? 0.15 : 0.05;
}

// A sliver that holds no whole cell has few triangles, and all are narrow.
bool is_needlessly_fine(const Shape& shape, const Drawing& drawing) {
  return drawing.triangles.size() > 16 &&
         coarseness(shape, drawing) < finest_allowed(shape.sampling);
}

// The places of a drawing's samples: on the other drawing's border, or not.
struct Places {
  std::vector<Vec2d> on_border, inner;
};

Places places_of(const Drawing& drawing, const Drawing& other, Vec2d reach) {
  const auto scaled = [&](const Sample& sample) {
    return Vec2d{sample.place().x / reach.x, sample.place().y / reach.y};
  };
  const auto border = other.border();
  Places places;
  Neighbours seen(reach);
  for (const Sample& sample : drawing.samples) {
    if (seen.has_near(sample.place())) continue;
    seen.add(sample);
    const bool on_border = std::ranges::any_of(border, [&](const auto& edge) {
      const Vec2d start = scaled(other.samples[edge[0]]);
      const Vec2d along = scaled(other.samples[edge[1]]) - start;
      const Vec2d point = scaled(sample) - start;
      const double share =
          (point.x * along.x + point.y * along.y) / (along.x * along.x + along.y * along.y);
      const Vec2d gap = point - along * std::clamp(share, 0.0, 1.0);
      return gap.x * gap.x + gap.y * gap.y <= 1;
    });
    (on_border ? places.on_border : places.inner).push_back(sample.place());
  }
  return places;
}

std::ptrdiff_t count_lacking(std::span<const Vec2d> places, const Drawing& drawing, Vec2d reach) {
  const Neighbours all(reach, drawing.samples);
  return std::ranges::count_if(places, [&](Vec2d place) { return !all.has_near(place); });
}

// Whether `full` has nearly all inner points of `drawing`, so that the two are of one lattice.
bool has_inner_points_of(const Shape& shape, const Drawing& full, const Drawing& drawing) {
  const Vec2d reach = Yardstick(shape).reach();
  const std::vector<Vec2d> inner = places_of(drawing, full, reach).inner;
  return 10 * count_lacking(inner, full, reach) <= std::ssize(inner);
}

// In renderer mode positions are up to the driver.
bool has_one_position_per_place(const Drawing& drawing) {
  std::map<std::pair<double, double>, const Coordinates*> places;
  return drawing.callbacks.empty() ||
         std::ranges::all_of(drawing.samples, [&](const Sample& sample) {
           const Vec2d at = sample.place();
           return *places.try_emplace({at.x, at.y}, &sample.values[position]).first->second ==
                  sample.values[position];
         });
}

// Those that GLU works out. Each is compared just inside its triangle, which settles the patch.
bool has_normals_of_surface(const Shape& shape, const Drawing& drawing) {
  if (shape.maps[normal] != nullptr) return true;
  const double flat = drawing.area_of_flat();
  return std::ranges::all_of(drawing.triangles, [&](const auto& triangle) {
    return drawing.area(triangle) <= flat || std::ranges::all_of(triangle, [&](std::size_t i) {
             const Sample& sample = drawing.samples[i];
             if (sample.values[normal] == Coordinates{}) return true;
             const Vec2d at = sample.place();
             return is_normal_at(*shape.maps[position],
                                 at + (drawing.point_within(triangle) - at) * 1e-4,
                                 sample.values[normal]);
           });
  });
}

}  // namespace

bool fills_trims(const Shape& shape, const Drawing& drawing) {
  const Outline outline(shape, drawing);
  return outline.is_drawn() && outline.has_drawn_length() && outline.closes_each_patch() &&
         has_one_position_per_place(drawing) && coarseness(shape, drawing) <= coarsest_allowed &&
         has_normals_of_surface(shape, drawing);
}

bool misreads_open_loop(const Shape& shape, const Drawing& drawing) {
  const Outline outline(shape, drawing);
  return outline.has_open_polyline() && !outline.is_drawn();
}

bool misreads_high_order(const Shape& shape, const Drawing& drawing) {
  const auto is_high = [](const Step& step) {
    return step.entry == Entry::curve && step.u.order > highest_order_in_mesa;
  };
  const auto has_high = [&](auto loop) { return std::ranges::any_of(loop, is_high); };
  return std::ranges::any_of(steps_of_loops(shape), has_high) &&
         !Outline(shape, drawing).is_drawn();
}

bool overlaps_itself(const Shape& shape, const Drawing& drawing, const Drawing& full) {
  const Outline outline(shape, drawing);
  return outline.compare_areas() > 0 && outline.has_drawn_corners() &&
         !outline.has_drawn_length() && !drawing.triangles.empty() &&
         !is_needlessly_fine(shape, full) && has_inner_points_of(shape, full, drawing);
}

std::ptrdiff_t extra_points_on_trims(const Shape& shape, const Drawing& drawing,
                                     const Drawing& other) {
  const Vec2d reach = Yardstick(shape).reach();
  return count_lacking(places_of(drawing, other, reach).on_border, other, reach);
}

bool drops_lattice(const Shape& shape, const Drawing& drawing, const Drawing& full) {
  const Outline outline(shape, drawing);
  return outline.has_slanting_edge() && outline.is_drawn() &&
         drawing.triangles.size() < full.triangles.size() && !is_needlessly_fine(shape, full) &&
         has_inner_points_of(shape, full, drawing);
}

}  // namespace glung::cases::nurbs
