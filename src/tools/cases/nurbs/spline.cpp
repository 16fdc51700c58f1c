#include "tools/cases/nurbs/spline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace glung::cases::nurbs {
namespace {

constexpr int max_order = 24;
using Direction = Nurbs::Direction;
using Window = std::array<Coordinates, max_order>;

// Counted from GL_MAP1_COLOR_4 or GL_MAP2_COLOR_4; 9 for any other type.
unsigned map_number(unsigned type) {
  return std::min({type - GL_MAP1_COLOR_4, type - GL_MAP2_COLOR_4, 9U});
}

std::size_t point_count(const Direction& direction) {
  const auto order = static_cast<std::size_t>(direction.order);
  const bool usable = direction.order > 0 && direction.stride >= 0;
  return usable && direction.knots.size() > order ? direction.knots.size() - order : 0;
}

bool is_basis(const Direction& direction) {
  const auto& knots = direction.knots;
  return direction.order >= 1 && direction.order <= max_order &&
         point_count(direction) >= static_cast<std::size_t>(direction.order) &&
         std::ranges::all_of(knots, [](float knot) { return std::isfinite(knot); }) &&
         std::ranges::is_sorted(knots) && domain(direction)[0] < domain(direction)[1];
}

// The first of the points that count at t: those of the nearest span that is not empty.
std::size_t first_point(const Direction& direction, double t) {
  const auto [low, high] = domain(direction);
  const auto& knots = direction.knots;
  const auto next = t < high ? std::ranges::upper_bound(knots, std::max(t, low))
                             : std::ranges::lower_bound(knots, high);
  return static_cast<std::size_t>(next - knots.begin() - direction.order);
}

Coordinates de_boor(const Direction& direction, std::size_t first, Window& window, double t) {
  const float* knots = &direction.knots[first];
  for (int level = 1; level < direction.order; ++level) {
    for (int i = direction.order - 1; i >= level; --i) {
      const double share = (t - knots[i]) / (double{knots[i + direction.order - level]} - knots[i]);
      for (std::size_t c = 0; c < 4; ++c)
        window[i][c] = (1 - share) * window[i - 1][c] + share * window[i][c];
    }
  }
  return window[direction.order - 1];
}

// On the polynomial piece that holds `piece`.
Coordinates value_on_piece(const Step& spline, Vec2d piece, Vec2d at) {
  const bool surface = spline.entry == Entry::surface;
  const std::size_t first_u = first_point(spline.u, piece.x);
  const std::size_t first_v = surface ? first_point(spline.v, piece.y) : 0;
  const int size = size_of(spline.name);
  Window along_u;
  Window along_v;
  for (int i = 0; i < spline.u.order; ++i) {
    for (int j = 0; j < (surface ? spline.v.order : 1); ++j) {
      along_v[j] = {};
      std::copy_n(&spline.points[(first_u + i) * spline.u.stride + (first_v + j) * spline.v.stride],
                  size, along_v[j].begin());
    }
    along_u[i] = surface ? de_boor(spline.v, first_v, along_v, at.y) : along_v[0];
  }
  const auto [x, y, z, w] = de_boor(spline.u, first_u, along_u, at.x);
  if (attribute_of(spline.name) != position) return {x, y, z, w};
  return size == 4 ? Coordinates{x / w, y / w, z / w, 1} : Coordinates{x, y, z, 1};
}

// Boehm's insertion of one knot, along u. The points end up packed.
void insert_knot(Step& spline, float knot) {
  const Step old = spline;
  const std::size_t first = first_point(old.u, knot);
  const std::size_t degree = old.u.order - 1;
  const std::size_t columns = old.entry == Entry::surface ? point_count(old.v) : 1;
  const int size = size_of(old.name);
  spline.u.knots.insert(std::ranges::upper_bound(spline.u.knots, knot), knot);
  spline.v.stride = size;
  spline.u.stride = size * static_cast<int>(columns);
  spline.points.clear();
  for (std::size_t i = 0; i < point_count(spline.u); ++i) {
    const std::size_t lower = i > first ? i - 1 : i;
    const std::size_t upper = i > first + degree ? i - 1 : i;
    const auto& knots = old.u.knots;
    const double share =
        lower == upper ? 0 : (double{knot} - knots[i]) / (knots[i + degree] - knots[i]);
    for (std::size_t j = 0; j < columns * size; ++j) {
      const float* column = &old.points[j / size * old.v.stride + j % size];
      spline.points.push_back(static_cast<float>((1 - share) * column[lower * old.u.stride] +
                                                 share * column[upper * old.u.stride]));
    }
  }
}

bool adopt_breaks_along_u(Step& map, const Step& other) {
  bool changed = false;
  if (other.u.knots.size() > 200 || map.points.size() > 100'000) return false;
  for (const float knot : other.u.knots) {
    const auto is_near = [&](float own) { return std::abs(own - knot) < 1e-5F; };
    if (knot <= domain(map.u)[0] || knot >= domain(map.u)[1] ||
        std::ranges::any_of(map.u.knots, is_near))
      continue;
    insert_knot(map, knot);
    changed = true;
  }
  return changed;
}

Step transposed(Step surface) {
  std::swap(surface.u, surface.v);
  return surface;
}

}  // namespace

Attribute attribute_of(unsigned type) {
  constexpr std::array attributes{color,    color,    normal,   texcoord, texcoord,
                                  texcoord, texcoord, position, position, attribute_count};
  return attributes[map_number(type)];
}

int size_of(unsigned type) {
  if (type == GLU_MAP1_TRIM_2 || type == GLU_MAP1_TRIM_3) return type == GLU_MAP1_TRIM_2 ? 2 : 3;
  return std::array{4, 1, 3, 1, 2, 3, 4, 3, 4, 0}[map_number(type)];
}

std::size_t floats_read(const Step& step) {
  const bool polyline = step.entry == Entry::polyline;
  const std::size_t rows =
      polyline ? (step.u.stride < 0 ? 0 : std::max(step.count, 0)) : point_count(step.u);
  const std::size_t columns = step.entry == Entry::surface ? point_count(step.v) : 1;
  if (rows == 0 || columns == 0 || size_of(step.name) == 0) return 0;
  return (rows - 1) * step.u.stride + (columns - 1) * step.v.stride + size_of(step.name);
}

bool is_spline(const Step& step) {
  const bool surface = step.entry == Entry::surface;
  return (surface || step.entry == Entry::curve) && size_of(step.name) > 0 && is_basis(step.u) &&
         (!surface || is_basis(step.v)) && step.points.size() >= floats_read(step);
}

bool has_close_knots(const Step& step) {
  const auto has_pair = [](const Direction& along, std::size_t apart, auto test) {
    for (std::size_t i = apart; i < along.knots.size(); ++i) {
      if (test(along.knots[i] - along.knots[i - apart])) return true;
    }
    return false;
  };
  const auto repeats_too_often = [&](const Direction& along) {
    return has_pair(along, along.order, [](float gap) { return gap == 0; });
  };
  const auto has_close = [&](const Direction& along) {
    return has_pair(along, 1, [](float gap) { return gap > 0 && gap <= 1e-5F; });
  };
  return is_spline(step) && !repeats_too_often(step.u) && !repeats_too_often(step.v) &&
         (has_close(step.u) || has_close(step.v));
}

std::array<double, 2> domain(const Direction& direction) {
  return {direction.knots[direction.order - 1], direction.knots[point_count(direction)]};
}

std::vector<std::array<double, 2>> spans_of(const Direction& direction) {
  const auto& knots = direction.knots;
  std::vector<std::array<double, 2>> spans;
  for (std::size_t i = direction.order; i <= point_count(direction); ++i) {
    if (knots[i - 1] < knots[i]) spans.push_back({knots[i - 1], knots[i]});
  }
  return spans;
}

double size_of_net(const Step& map) {
  const std::size_t columns = map.entry == Entry::surface ? point_count(map.v) : 1;
  const auto extent = [&](int axis) {
    std::vector<double> values;
    for (std::size_t i = 0; i < point_count(map.u) * columns; ++i) {
      const float* point = &map.points[i / columns * map.u.stride + i % columns * map.v.stride];
      values.push_back(point[axis] / (size_of(map.name) == 4 ? point[3] : 1));
    }
    return std::ranges::max(values) - std::ranges::min(values);
  };
  return std::hypot(extent(0), extent(1), extent(2));
}

Coordinates value_at(const Step& spline, Vec2d at) {
  return value_on_piece(spline, at, at);
}

std::array<Vec3d, 2> tangents_at(const Step& surface, Vec2d at) {
  constexpr double step = 1e-6;
  const auto slope = [&](Vec2d by) {
    const Coordinates a = value_on_piece(surface, at, at - by);
    const Coordinates b = value_on_piece(surface, at, at + by);
    return Vec3d{b[0] - a[0], b[1] - a[1], b[2] - a[2]} / (2 * step);
  };
  return {slope({step, 0}), slope({0, step})};
}

bool is_normal_at(const Step& surface, Vec2d at, const Coordinates& direction) {
  const auto [a, b] = tangents_at(surface, at);
  return length(unit(cross(a, b)) - Vec3d{direction[0], direction[1], direction[2]}) < 0.02;
}

bool adopt_breaks(Step& map, const Step& other) {
  bool changed = adopt_breaks_along_u(map, other);
  if (map.entry != Entry::surface) return changed;
  map = transposed(std::move(map));
  changed |= adopt_breaks_along_u(map, transposed(other));
  map = transposed(std::move(map));
  return changed;
}

}  // namespace glung::cases::nurbs
