// Curves and untrimmed surfaces must have the reference's samples: bit for bit, unless the maps
// have different knots. Trimmed surfaces must have its border, area and density.
#include "tools/cases/nurbs_judge.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "tools/cases/nurbs_trims.hpp"

namespace glung::cases {
namespace nurbs {
namespace {

using harness::Event;
using harness::Trace;
using harness::Verdict;

constexpr double tolerance = 1e-5;
constexpr const char* pole_correction = "a pole has its own normal and parameters";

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

std::string describe(const Sample& sample) {
  Event event{"vertex", {}};
  event.add(std::span(sample.values[position]).first(3));
  if (!sample.at) return to_text(event);
  return to_text(event) + " at " + to_text(Event{"", {sample.at->x, sample.at->y}});
}

// The scales of a shape, and what is asked of its samples.
class Yardstick {
 public:
  explicit Yardstick(const Shape& shape) : shape_(shape) {
    const Step* first = nullptr;
    for (std::size_t i = 0; i < attribute_count; ++i) {
      const Step* map = shape.maps[i];
      if (map == nullptr) continue;
      for (const float value : map->points)
        sizes_[i] = std::max<double>(sizes_[i], std::abs(value));
      if (first == nullptr) first = map;
      same_knots_ &= map->u.knots == first->u.knots && map->v.knots == first->v.knots;
      const auto size = [](const Nurbs::Direction& along) {
        return std::max(std::abs(domain(along)[0]), std::abs(domain(along)[1]));
      };
      // Where a trim crosses a knot line at a low angle, rounding moves the crossing far along it.
      reach_ = Vec2d{size(map->u), shape.is_surface ? size(map->v) : 1} *
               (shape.is_trimmed ? 10 * tolerance : tolerance);
    }
    // A unit normal that is worked out moves further than the point does.
    if (shape.maps[normal] == nullptr) sizes_[normal] = 1000;
  }

  [[nodiscard]] bool has_same_knots() const { return same_knots_; }
  [[nodiscard]] Vec2d reach() const { return reach_; }

  [[nodiscard]] bool close(Attribute attribute, const Coordinates& a, const Coordinates& b) const {
    return std::ranges::equal(a, b, [&](double x, double y) {
      return same(x, y) || std::abs(x - y) <= tolerance * sizes_[attribute];
    });
  }

  // A point on a knot line may belong to either patch, and so have either's normal.
  [[nodiscard]] bool agree(const Sample& a, const Sample& b, bool with_normal = true) const {
    const bool seam = shape_.is_surface && a.at && is_on_knot(*a.at);
    const bool exact = same_knots_ && a.at == b.at;
    return std::ranges::all_of(std::array{texcoord, color, normal, position}, [&](Attribute i) {
      if (i == normal && (!with_normal || (seam && shape_.maps[normal] == nullptr))) return true;
      return exact && !seam ? same_bits(a.values[i], b.values[i])
                            : close(i, a.values[i], b.values[i]);
    });
  }

 private:
  [[nodiscard]] bool is_on_knot(Vec2d at) const {
    return std::ranges::any_of(shape_.maps, [&](const Step* map) {
      const auto inner = [](const Nurbs::Direction& along, double t) {
        return t > domain(along)[0] && t < domain(along)[1] &&
               std::ranges::binary_search(along.knots, t);
      };
      return map != nullptr && (inner(map->u, at.x) || inner(map->v, at.y));
    });
  }

  const Shape& shape_;
  std::array<double, attribute_count> sizes_{};
  Vec2d reach_{tolerance, tolerance};
  bool same_knots_ = true;
};

Fault check_sample(const Shape& shape, const Yardstick& yardstick, const Sample& sample) {
  for (const Attribute i : {texcoord, color, normal, position}) {
    const Step* map = shape.maps[i];
    const bool delivered = i == position || sample.values[i] != Coordinates{};
    if (map == nullptr || !delivered) continue;
    if (!sample.at || !yardstick.close(i, value_at(*map, *sample.at), sample.values[i]))
      return describe(sample) + " is not on the spline";
  }
  return std::nullopt;
}

// Finds samples by their parameters.
class Neighbours {
 public:
  Neighbours(std::span<const Sample> samples, Vec2d reach) : reach_(reach) {
    for (const Sample& sample : samples) {
      // Crowds come only from a hostile file.
      auto& cell = cells_[cell_of(sample)];
      if (cell.size() < 256) cell.push_back(&sample);
    }
  }

  template <class Test>
  [[nodiscard]] bool any_near(const Sample& sample, Test test) const {
    const auto [u, v] = cell_of(sample);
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

  [[nodiscard]] bool has_near(const Sample& sample) const {
    return any_near(sample, [](const Sample&) { return true; });
  }

 private:
  [[nodiscard]] std::pair<double, double> cell_of(const Sample& sample) const {
    const Vec2d at = sample.at.value_or(Vec2d{});
    const auto number = [](double share) { return std::isfinite(share) ? std::floor(share) : 0; };
    return {number(at.x / reach_.x), number(at.y / reach_.y)};
  }

  Vec2d reach_;
  std::map<std::pair<double, double>, std::vector<const Sample*>> cells_;
};

// At a pole, 0 for the tangent along u or 1 for that along v.
std::optional<int> vanishing_tangent(const Shape& shape, const Sample& sample) {
  if (shape.maps[position] == nullptr || !sample.at) return std::nullopt;
  const auto [along_u, along_v] = tangents_at(*shape.maps[position], *sample.at);
  if (length(along_u) < 1e-5 * length(along_v)) return 0;
  if (length(along_v) < 1e-5 * length(along_u)) return 1;
  return std::nullopt;
}

// Whether the sample is at a pole, and has the normal that the surface has next to it.
bool has_normal_of_pole(const Shape& shape, const Sample& sample) {
  const std::optional<int> pole = vanishing_tangent(shape, sample);
  if (!pole || shape.maps[normal] != nullptr) return false;
  const Step* surface = shape.maps[position];
  const bool u_vanishes = pole == 0;
  const auto [low, high] = domain(u_vanishes ? surface->v : surface->u);
  Vec2d near = *sample.at;
  double& moved = u_vanishes ? near.y : near.x;
  moved += (moved - low < high - moved ? 1e-3 : -1e-3) * (high - low);
  return is_normal_at(*surface, near, sample.values[normal]);
}

// At a pole Mesa tells the parameters at which it took the normal. This puts the true ones back.
bool restore_poles(const Shape& shape, Drawing& reference, const Drawing& candidate) {
  if (!shape.is_surface || candidate.callbacks.empty()) return false;
  const auto key = [](const Sample& sample, double parameter) {
    const auto [x, y, z, w] = sample.values[position];
    return std::bit_cast<std::array<std::uint64_t, 4>>(std::array{x, y, z, parameter});
  };
  bool restored = false;
  for (const auto kept : {&Vec2d::x, &Vec2d::y}) {
    std::map<std::array<std::uint64_t, 4>, const Sample*> places;
    for (const Sample& sample : candidate.samples) {
      if (sample.at) places.emplace(key(sample, *sample.at.*kept), &sample);
    }
    for (Sample& sample : reference.samples) {
      const auto place = sample.at ? places.find(key(sample, *sample.at.*kept)) : places.end();
      if (place == places.end() || place->second->at == sample.at) continue;
      if (vanishing_tangent(shape, *place->second) != (kept == &Vec2d::x ? 0 : 1) ||
          vanishing_tangent(shape, sample))
        continue;
      sample.at = place->second->at;
      restored = true;
    }
  }
  return restored;
}

// Whether two drawings cover the same region, by the middles of their triangles, though the second
// covers some of it twice. The work is quadratic, so large drawings are not tried.
bool covers_once_what_overlaps(const Drawing& sound, const Drawing& folded) {
  if (std::max(sound.triangles.size(), folded.triangles.size()) > 3000) return false;
  const double flat = sound.area_of_flat();
  bool overlaps = false;
  for (const Drawing* drawing : {&sound, &folded}) {
    for (const auto& triangle : drawing->triangles) {
      if (drawing->area(triangle) <= flat) continue;
      const Vec2d middle = drawing->point_within(triangle);
      const int layers = folded.layers_at(middle);
      if (sound.layers_at(middle) != 1 || layers == 0) return false;
      overlaps |= layers > 1;
    }
  }
  return overlaps;
}

// Judges the drawings of one step. It notes the last correction that it finds.
class Comparison {
 public:
  Comparison(const Shape& shape, const Drawing& reference, const Drawing& candidate,
             std::string& correction)
      : shape_(shape),
        yardstick_(shape),
        reference_(reference),
        candidate_(candidate),
        correction_(correction) {}

  Fault judge() {
    if (Fault fault = judge_all_but_density()) return fault;
    return only_border_counts() ? densities() : std::nullopt;
  }

  Fault judge_all_but_density() {
    if (reference_.callbacks != candidate_.callbacks) return "other callbacks are called";
    return shape_.is_surface ? surfaces() : curves();
  }

 private:
  [[nodiscard]] bool only_border_counts() const {
    return shape_.is_trimmed && !candidate_.triangles.empty();
  }

  Fault curves() {
    if (reference_.segments != candidate_.segments ||
        reference_.samples.size() != candidate_.samples.size())
      return std::to_string(reference_.segments.size()) + " segments against " +
             std::to_string(candidate_.segments.size());
    for (std::size_t i = 0; i < reference_.samples.size(); ++i) {
      Sample expected = reference_.samples[i];
      const Sample& found = candidate_.samples[i];
      if (yardstick_.agree(expected, found) && expected.at == found.at) continue;
      Coordinates& point = expected.values[position];
      const auto weight = static_cast<float>(point[3]);
      for (double& value : point) value = static_cast<float>(value) / weight;
      if (expected.at || !yardstick_.agree(expected, found))
        return describe(reference_.samples[i]) + " against " + describe(found);
      correction_ = "a rational curve's vertices are divided";
    }
    return std::nullopt;
  }

  Fault surfaces() {
    if (Fault fault = areas()) {
      if (!covers_once_what_overlaps(candidate_, reference_)) return fault;
      correction_ = "triangles do not overlap";
    }
    const Neighbours expected(reference_.samples, yardstick_.reach());
    const bool only_border = only_border_counts();
    std::vector<bool> needs_match(candidate_.samples.size(), !only_border);
    if (only_border) {
      for (const auto& edge : candidate_.border()) needs_match[edge[0]] = true;
    }
    for (std::size_t i = 0; i < candidate_.samples.size(); ++i) {
      if (Fault fault = match(candidate_.samples[i], expected, needs_match[i])) return fault;
    }
    if (only_border) return std::nullopt;

    // Mesa fills some of its T-junctions with flat triangles, whose corners may have been culled.
    const Neighbours found(candidate_.samples, yardstick_.reach());
    std::vector<std::size_t> used;
    for (const auto& triangle : reference_.triangles) {
      if (reference_.area(triangle) > 0) used.insert(used.end(), triangle.begin(), triangle.end());
    }
    for (const auto& segment : reference_.segments)
      used.insert(used.end(), segment.begin(), segment.end());
    for (const std::size_t i : used) {
      if (!found.has_near(reference_.samples[i]))
        return "only the reference has " + describe(reference_.samples[i]);
    }
    return std::nullopt;
  }

  Fault match(const Sample& sample, const Neighbours& expected, bool needed) {
    const auto twin = [&](const Sample& other) { return other.at == sample.at; };
    const bool has_twin = expected.any_near(sample, twin);
    const bool exact = has_twin || yardstick_.has_same_knots();
    if (!has_twin && shape_.is_trimmed) {
      // No value of the reference's is for just these parameters, so the spline itself decides.
      if (needed && !expected.has_near(sample)) return "the reference lacks " + describe(sample);
      return check_sample(shape_, yardstick_, sample);
    }
    const auto matches = [&](bool with_normal) {
      return expected.any_near(sample, [&](const Sample& other) {
        return (!exact || twin(other)) && yardstick_.agree(other, sample, with_normal);
      });
    };
    if (matches(true)) return std::nullopt;
    if (!matches(false) || !has_normal_of_pole(shape_, sample))
      return "the reference lacks, or has other values for, " + describe(sample);
    correction_ = pole_correction;
    return std::nullopt;
  }

  [[nodiscard]] Fault areas() const {
    const double expected = reference_.area();
    const double found = candidate_.area();
    if (std::abs(found - expected) <= 10 * tolerance * std::abs(expected)) return std::nullopt;
    return "an area of " + harness::to_text(expected) + " against " + harness::to_text(found);
  }

  [[nodiscard]] Fault densities() const {
    const auto count = [](const Drawing& drawing) {
      const double least = drawing.area_of_flat();
      return std::ranges::count_if(
          drawing.triangles, [&](const auto& triangle) { return drawing.area(triangle) > least; });
    };
    const auto expected = count(reference_);
    const auto found = count(candidate_);
    if (2 * std::max(expected, found) <= 3 * std::min(expected, found)) return std::nullopt;
    return std::to_string(expected) + " triangles against " + std::to_string(found);
  }

  const Shape& shape_;
  Yardstick yardstick_;
  const Drawing& reference_;
  const Drawing& candidate_;
  std::string& correction_;
};

// The name of the correction, if the reference has one of Mesa's faults with trims and the
// candidate is right by the script alone.
const char* trim_correction(const Shape& shape, const Drawing& reference,
                            const Drawing& candidate) {
  if (!shape.is_trimmed || shape.maps[position] == nullptr || candidate.triangles.empty() ||
      (!reference.samples.empty() && reference.callbacks != candidate.callbacks) ||
      check_against_splines(shape, candidate) || !fills_trims(shape, candidate))
    return nullptr;
  if (misreads_high_order(shape, reference)) return "trim curves of high order are evaluated right";
  if (misreads_open_loop(shape, reference)) return "an open polyline loop is closed";
  std::string lesser;
  if (drops_lattice(shape, reference, candidate) &&
      !Comparison(shape, reference, candidate, lesser).judge_all_but_density())
    return "a trim with a sharp tip keeps its lattice";
  return nullptr;
}

Fault judge_step(const Shape& shape, const Drawing& reference, const Drawing& control,
                 const Drawing& candidate, std::string& correction) {
  if (reference.samples.empty() && candidate.samples.empty()) return std::nullopt;
  Fault fault = Comparison(shape, reference, candidate, correction).judge();
  if (!fault) return fault;
  if (!control.samples.empty() && !Comparison(shape, control, candidate, correction).judge()) {
    correction = Yardstick(shape).has_same_knots() ? "the method last set is used"
                                                   : "maps with different knots are sampled right";
    return std::nullopt;
  }
  const char* name = trim_correction(shape, reference, candidate);
  if (name == nullptr) return fault;
  correction = name;
  return std::nullopt;
}

// Takes the events of that name out of the trace, and returns their values.
std::vector<harness::Value> extract(Trace& trace, std::string_view name) {
  std::vector<harness::Value> values;
  std::erase_if(trace, [&](const Event& event) {
    if (event.name == name) values.insert(values.end(), event.values.begin(), event.values.end());
    return event.name == name;
  });
  return values;
}

bool reports_faulty_trims(const Event& event) {
  return std::ranges::any_of(std::array{GLU_NURBS_ERROR28, GLU_NURBS_ERROR29, GLU_NURBS_ERROR31},
                             [&](int error) {
                               return identical(event, {"error", {std::int64_t{error}}});
                             });
}

bool leaves_nothing_pushed(const Observation& seen) {
  return std::ranges::any_of(seen.rest, [](const Event& event) {
    return identical(event, {"attributes left pushed", {std::int64_t{0}}});
  });
}

// Mesa does not put these back when it gives a surface up.
void ignore_state_left(Observation& reference, Observation& candidate) {
  for (const char* name : {"attributes left pushed", "polygon modes"}) {
    extract(reference.rest, name);
    extract(candidate.rest, name);
  }
}

// Whether the reference gave a surface up in silence where the candidate says why. If so the two
// are made alike in all that follows from that.
bool reconcile_faulty_trims(Observation& reference, Observation& candidate) {
  const auto is_empty = [](const Drawing& drawing) { return drawing.samples.empty(); };
  if (std::ranges::any_of(reference.rest, reports_faulty_trims) ||
      std::ranges::none_of(candidate.rest, reports_faulty_trims) ||
      !leaves_nothing_pushed(candidate) || !std::ranges::all_of(candidate.drawings, is_empty) ||
      (leaves_nothing_pushed(reference) && !std::ranges::all_of(reference.drawings, is_empty)))
    return false;
  std::erase_if(candidate.rest, reports_faulty_trims);
  reference.drawings = candidate.drawings;
  ignore_state_left(reference, candidate);
  extract(reference.rest, "picture");
  extract(candidate.rest, "picture");
  return true;
}

Fault compare_pictures(Trace& reference, Trace& candidate) {
  const auto expected = extract(reference, "picture");
  const auto found = extract(candidate, "picture");
  if (expected.empty() && found.empty()) return std::nullopt;
  const auto* a = expected.empty() ? nullptr : std::get_if<harness::Picture>(&expected.front());
  const auto* b = found.empty() ? nullptr : std::get_if<harness::Picture>(&found.front());
  const double share = a != nullptr && b != nullptr ? share_that_differs(*a, *b) : 1;
  if (share < 0.02) return std::nullopt;
  return std::to_string(std::lround(100 * share)) + "% of the drawn pixels differ";
}

}  // namespace

Fault check_against_splines(const Shape& shape, const Drawing& drawing) {
  const Yardstick yardstick(shape);
  for (const Sample& sample : drawing.samples) {
    if (Fault fault = check_sample(shape, yardstick, sample)) return fault;
  }
  for (const auto& triangle : drawing.triangles) {
    if (!(drawing.area(triangle) >= 0))
      return "a triangle is reversed: " + describe(drawing.samples[triangle[0]]) + ", " +
             describe(drawing.samples[triangle[1]]) + ", " + describe(drawing.samples[triangle[2]]);
  }
  return std::nullopt;
}

double share_that_differs(const harness::Picture& a, const harness::Picture& b) {
  if (a.pixels.size() != b.pixels.size()) return 1;
  double drawn = 0;
  double different = 0;
  for (std::size_t i = 0; i + 4 <= a.pixels.size(); i += 4) {
    const auto x = std::span(a.pixels).subspan(i, 4);
    const auto y = std::span(b.pixels).subspan(i, 4);
    drawn += x[3] != 0 || y[3] != 0 ? 1 : 0;
    different +=
        std::ranges::equal(x, y, [](int p, int q) { return std::abs(p - q) <= 16; }) ? 0 : 1;
  }
  return different / std::max(drawn, 1.0);
}

}  // namespace nurbs

harness::Verdict Nurbs::judge(const Job& job, const harness::Trace& reference,
                              const harness::Trace& candidate) {
  using namespace nurbs;
  Observation expected = observe(job, reference);
  Observation found = observe(job, candidate);
  std::string correction;
  const auto left_enabled = extract(expected.rest, "maps left enabled");
  if (const auto own = extract(found.rest, "maps left enabled"); own != left_enabled) {
    if (!own.empty()) return Verdict::differs("other maps are left enabled");
    correction = "no maps are left enabled";
  }
  if (reconcile_faulty_trims(expected, found)) correction = "faulty trims are reported";
  const Fault picture_fault = compare_pictures(expected.rest, found.rest);
  const auto gl_error = extract(expected.rest, "glGetError");
  const auto own_gl_error = extract(found.rest, "glGetError");

  const std::vector<Shape> shapes = shapes_of(job);
  std::string redrawn;  // a correction that changes the picture
  Fault fault;
  for (std::size_t i = 0; i < shapes.size() && !fault; ++i) {
    if (restore_poles(shapes[i], expected.drawings[i], found.drawings[i]))
      correction = pole_correction;
    fault = judge_step(shapes[i], expected.drawings[i], expected.controls[i], found.drawings[i],
                       redrawn);
    if (fault) fault = "step " + std::to_string(i) + ": " + *fault;
  }
  if (!redrawn.empty() && !leaves_nothing_pushed(expected) && leaves_nothing_pushed(found))
    ignore_state_left(expected, found);
  if (Verdict verdict = harness::compare(expected.rest, found.rest); !verdict.is_same())
    return verdict;
  if (fault) return Verdict::differs(*fault);
  const bool clean = own_gl_error == std::vector<harness::Value>{std::int64_t{GL_NO_ERROR}};
  if (own_gl_error != gl_error && (redrawn.empty() || !clean))
    return Verdict::differs("another GL error is raised");
  if (!redrawn.empty()) return Verdict::corrected(redrawn);
  if (picture_fault) return Verdict::differs(*picture_fault);
  return correction.empty() ? Verdict{} : Verdict::corrected(correction);
}

}  // namespace glung::cases
