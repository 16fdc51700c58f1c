// Judges single samples of a NURBS drawing: against each other, and against the script's splines.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tools/cases/nurbs/drawing.hpp"

namespace glung::cases::nurbs {

// As a share of a map's size.
inline constexpr double sample_tolerance = 1e-5;

std::string describe(const Sample& sample);
std::string percent(double share);

// The scales of a shape, and what is asked of its samples.
class Yardstick {
 public:
  explicit Yardstick(const Shape& shape);

  [[nodiscard]] bool has_same_knots() const { return same_knots_; }
  // How far rounding may move a sample's parameters.
  [[nodiscard]] Vec2d reach() const { return reach_; }
  // Bit for bit at the same parameters, unless the maps have different knots.
  [[nodiscard]] bool agree(const Sample& a, const Sample& b, bool with_normal = true) const;
  // But for rounding, and by their positions alone.
  [[nodiscard]] bool is_near(const Sample& a, const Sample& b) const {
    return close(position, a.values[position], b.values[position]);
  }
  [[nodiscard]] Fault check_on_splines(const Sample& sample) const;

 private:
  [[nodiscard]] bool close(Attribute attribute, const Coordinates& a, const Coordinates& b) const;
  [[nodiscard]] bool is_on_knot(Vec2d at) const;

  const Shape& shape_;
  std::array<double, attribute_count> sizes_{};
  Vec2d reach_{sample_tolerance, sample_tolerance};
  bool same_knots_ = true;
};

// Every sample must have the values of the shape's maps at its parameters, and no triangle may be
// clockwise.
Fault check_against_splines(const Shape& shape, const Drawing& drawing);

// Finds samples by their parameters, with a margin for rounding.
class Neighbours {
 public:
  explicit Neighbours(Vec2d reach, std::span<const Sample> samples = {}) : reach_(reach) {
    for (const Sample& sample : samples) add(sample);
  }

  void add(const Sample& sample);

  template <class Test>
  [[nodiscard]] bool any_near(Vec2d at, Test test) const {
    const auto [u, v] = cell_of(at);
    for (const double du : {0, -1, 1}) {
      for (const double dv : {0, -1, 1}) {
        const auto cell = cells_.find({u + du, v + dv});
        if (cell != cells_.end() &&
            std::ranges::any_of(cell->second, [&](const Sample* near) { return test(*near); }))
          return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool has_twin(const Sample& sample) const {
    return any_near(sample.place(), [&](const Sample& other) { return other.at == sample.at; });
  }

  [[nodiscard]] bool has_near(Vec2d at) const {
    return any_near(at, [](const Sample&) { return true; });
  }

 private:
  [[nodiscard]] std::pair<double, double> cell_of(Vec2d at) const;

  Vec2d reach_;
  std::map<std::pair<double, double>, std::vector<const Sample*>> cells_;
};

// Whether the sample is at a pole, and has the normal that the surface has next to it.
bool has_normal_of_pole(const Shape& shape, const Sample& sample);

// At a pole Mesa tells the parameters at which it took the normal. This puts the true ones back,
// and returns whether there were any.
bool restore_poles(const Shape& shape, Drawing& drawing);

}  // namespace glung::cases::nurbs
