#include "tools/cases/nurbs/samples.hpp"

#include <cmath>

namespace glung::cases::nurbs {
namespace {

using harness::Event;

bool same(double a, double b) {
  return a == b || (std::isnan(a) && std::isnan(b));
}

// Or as close as the user allows.
bool same_bits(const Coordinates& a, const Coordinates& b) {
  const auto event = [](const Coordinates& values) {
    Event floats{"sample", {}};
    for (const double value : values) floats.add(static_cast<float>(value));
    return floats;
  };
  return std::ranges::equal(a, b, same) ||
         (!identical(event(a), event(b)) && harness::Leniency::accepts(event(a), event(b)));
}

// On average.
Vec2d size_of_patch(const Shape& shape) {
  const auto patches = [&](auto along) {
    return static_cast<double>(shape.breaks(along).size() - 1);
  };
  return {shape.domain().size().x / patches(&Step::u), shape.domain().size().y / patches(&Step::v)};
}

// At a pole, 0 for the tangent along u or 1 for that along v.
std::optional<int> vanishing_tangent(const Shape& shape, const Sample& sample) {
  if (shape.maps[position] == nullptr || !sample.at) return std::nullopt;
  const auto [along_u, along_v] = tangents_at(*shape.maps[position], *sample.at);
  // Far from the origin, control points that should coincide are apart by their rounding.
  const auto [x, y, z, w] = sample.values[position];
  const double rounding = 1e-6 * length(Vec3d{x, y, z} / w);
  const Vec2d size = size_of_patch(shape);
  if (length(along_u) < std::max(1e-5 * length(along_v), rounding / size.x)) return 0;
  if (length(along_v) < std::max(1e-5 * length(along_u), rounding / size.y)) return 1;
  return std::nullopt;
}

}  // namespace

std::string describe(const Sample& sample) {
  Event event{"vertex", {}};
  event.add(std::span(sample.values[position]).first(3));
  if (!sample.at) return to_text(event);
  return to_text(event) + " at " + to_text(Event{"", {sample.at->x, sample.at->y}});
}

std::string percent(double share) {
  return harness::to_text(std::round(100 * share)) + "%";
}

Yardstick::Yardstick(const Shape& shape) : shape_(shape) {
  const Step* first = nullptr;
  for (std::size_t i = 0; i < attribute_count; ++i) {
    const Step* map = shape.maps[i];
    if (map == nullptr) continue;
    for (const float value : map->points) sizes_[i] = std::max<double>(sizes_[i], std::abs(value));
    if (first == nullptr) first = map;
    same_knots_ &= map->u.knots == first->u.knots && map->v.knots == first->v.knots;
    const auto size = [](const Nurbs::Direction& along) {
      return std::max(std::abs(domain(along)[0]), std::abs(domain(along)[1]));
    };
    // Where a trim crosses a knot line at a low angle, rounding moves the crossing far along it.
    reach_ = Vec2d{size(map->u), shape.is_surface ? size(map->v) : 1} *
             (shape.is_trimmed ? 10 * sample_tolerance : sample_tolerance);
  }
  // A unit normal that is worked out moves further than the point does.
  if (shape.maps[normal] == nullptr) sizes_[normal] = 1000;
}

bool Yardstick::close(Attribute attribute, const Coordinates& a, const Coordinates& b) const {
  return std::ranges::equal(a, b, [&](double x, double y) {
    return same(x, y) || std::abs(x - y) <= sample_tolerance * sizes_[attribute];
  });
}

// A point on a knot line may belong to either patch, and so have either's normal.
bool Yardstick::agree(const Sample& a, const Sample& b, bool with_normal) const {
  const bool seam = shape_.is_surface && a.at && is_on_knot(*a.at);
  const bool exact = same_knots_ && a.at == b.at;
  return std::ranges::all_of(std::array{texcoord, color, normal, position}, [&](Attribute i) {
    if (i == normal && (!with_normal || (seam && shape_.maps[normal] == nullptr))) return true;
    return exact && !seam ? same_bits(a.values[i], b.values[i])
                          : close(i, a.values[i], b.values[i]);
  });
}

bool Yardstick::is_on_knot(Vec2d at) const {
  return std::ranges::any_of(shape_.maps, [&](const Step* map) {
    const auto inner = [](const Nurbs::Direction& along, double t) {
      return t > domain(along)[0] && t < domain(along)[1] &&
             std::ranges::binary_search(along.knots, t);
    };
    return map != nullptr && (inner(map->u, at.x) || inner(map->v, at.y));
  });
}

Fault Yardstick::check_on_splines(const Sample& sample) const {
  for (const Attribute i : {texcoord, color, normal, position}) {
    const Step* map = shape_.maps[i];
    const bool delivered = i == position || sample.values[i] != Coordinates{};
    if (map == nullptr || !delivered) continue;
    if (!sample.at || !close(i, value_at(*map, *sample.at), sample.values[i]))
      return describe(sample) + " is not on the spline";
  }
  return std::nullopt;
}

Fault check_against_splines(const Shape& shape, const Drawing& drawing) {
  const Yardstick yardstick(shape);
  for (const Sample& sample : drawing.samples) {
    if (Fault fault = yardstick.check_on_splines(sample)) return fault;
  }
  for (const auto& triangle : drawing.triangles) {
    if (!(drawing.area(triangle) >= 0))
      return "a triangle is reversed: " + describe(drawing.samples[triangle[0]]) + ", " +
             describe(drawing.samples[triangle[1]]) + ", " + describe(drawing.samples[triangle[2]]);
  }
  return std::nullopt;
}

void Neighbours::add(const Sample& sample) {
  // Crowds come only from a hostile file.
  auto& cell = cells_[cell_of(sample.place())];
  if (cell.size() < 256) cell.push_back(&sample);
}

std::pair<double, double> Neighbours::cell_of(Vec2d at) const {
  const auto number = [](double share) { return std::isfinite(share) ? std::floor(share) : 0; };
  return {number(at.x / reach_.x), number(at.y / reach_.y)};
}

bool has_normal_of_pole(const Shape& shape, const Sample& sample) {
  const std::optional<int> pole = vanishing_tangent(shape, sample);
  if (!pole || shape.maps[normal] != nullptr) return false;
  const auto is_right = [&](Vec2d away) {
    const Vec2d at = *sample.at, inwards = shape.domain().at({0.5, 0.5}) - at;
    const Vec2d step{std::copysign(away.x, inwards.x), std::copysign(away.y, inwards.y)};
    return is_normal_at(*shape.maps[position], at + step, sample.values[normal]);
  };
  const Vec2d near = shape.domain().size() * 1e-3;
  // Where the last rows of a net coincide, the tangent vanishes all along that side.
  return is_right(pole == 0 ? Vec2d{0, near.y} : Vec2d{near.x, 0}) ||
         is_right(size_of_patch(shape) * 0.03);
}

bool restore_poles(const Shape& shape, Drawing& drawing) {
  if (!shape.is_surface || shape.maps[position] == nullptr || drawing.callbacks.empty())
    return false;
  bool restored = false;
  for (const auto& [along, axis] : {std::pair(&Step::u, &Vec2d::x), {&Step::v, &Vec2d::y}}) {
    const std::vector<double> breaks = shape.breaks(along);
    for (Sample& sample : drawing.samples) {
      Vec2d pole = sample.place();
      const auto high = std::upper_bound(breaks.begin() + 1, breaks.end() - 1, pole.*axis);
      const double share = (pole.*axis - high[-1]) / (*high - high[-1]);
      // Mesa moves by a thousandth of the patch.
      if (!(std::abs(share - 0.5) > 0.498)) continue;
      pole.*axis = share < 0.5 ? high[-1] : *high;
      const auto gap = [&](Vec2d at) {
        return length(Sampling{}.measured(value_at(*shape.maps[position], at), at) -
                      Sampling{}.measured(sample.values[position], at));
      };
      if (pole == sample.at || vanishing_tangent(shape, {pole}) != (axis == &Vec2d::y ? 0 : 1) ||
          !(gap(pole) < gap(sample.place())))
        continue;
      sample.at = pole;
      restored = true;
    }
  }
  return restored;
}

}  // namespace glung::cases::nurbs
