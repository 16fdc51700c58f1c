#include "tools/cases/nurbs/survey.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "tools/cases/nurbs/deviation.hpp"
#include "tools/cases/nurbs/samples.hpp"

namespace glung::cases::nurbs {
namespace {

// For the widest triangle, in tolerances. Next to a trim it may span up to two cells.
constexpr double coarsest_allowed = 2;

// How long a straight step across a surface is, where 1 is the most that its sampling allows.
double step_in_tolerances(const Shape& shape, Vec2d from, Vec2d to) {
  const Facet chord = segment(shape.point_at(from), shape.point_at(to));
  if (!shape.sampling.limits_error())
    return length(chord[1] - chord[0]) / shape.sampling.tolerance();
  // A chord's error grows with the square of its length.
  const auto error = [&](double share) {
    return distance(shape.point_at(from + (to - from) * share), chord);
  };
  return std::sqrt(std::max({error(0.25), error(0.5), error(0.75)}) / shape.sampling.tolerance());
}

// The shorter of its longest chords along u and along v, moved to its middle. They stay within its
// box, since the surface may have a crease just outside.
double width_in_tolerances(const Shape& shape, const Drawing& drawing,
                           const Drawing::Triangle& triangle) {
  const double area = drawing.area(triangle);
  if (!(area > 0)) return 0;
  const auto [a, b, c] = drawing.corners(triangle);
  const Box box{{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})},
                {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})}};
  const auto size = [&](Vec2d chord) {
    const Vec2d from = box.clamp(drawing.point_within(triangle) - chord * 0.5);
    const Vec2d to = box.clamp(from + chord);
    return step_in_tolerances(shape, to - chord, to);
  };
  return std::min(size({2 * area / box.size().y, 0}), size({0, 2 * area / box.size().x}));
}

// No GLU refines an edge of a polyline. So a triangle with a corner on it cannot be made to meet
// the tolerance if the edge itself does not, or if the triangle lies along it.
bool pins(const Shape& shape, const Line& edge, const std::array<Vec2d, 3>& corners) {
  const Facet line = segment(shape.in_grains(edge[0]), shape.in_grains(edge[1]));
  const auto is_beside = [&](Vec2d at) {
    return distance(shape.in_grains(at), line) <= length(line[1] - line[0]) / 2;
  };
  if (std::ranges::all_of(corners, is_beside) || step_in_tolerances(shape, edge[0], edge[1]) > 0.9)
    return true;
  // On the screen, the gap between edge and surface may point along the edge.
  const Sampling& sampling = shape.sampling;
  return sampling.limits_error() &&
         deviation_of_chord(shape, edge[0], edge[1], sampling.precision()) > sampling.tolerance();
}

// The least coarseness that a lattice can have. Steps are counted; but lengths and errors are
// known only by bounds on the derivatives, which make cells smaller than they need be.
double finest_allowed(const Sampling& sampling) {
  if (sampling.counts_steps()) return 0.4;
  return sampling.limits_error() ? 0.05 : 0.15;
}

// In renderer mode positions are up to the driver.
bool has_one_position_per_place(const Drawing& drawing) {
  std::map<PlaceKey, const Coordinates*> places;
  return drawing.callbacks.empty() ||
         std::ranges::all_of(drawing.samples, [&](const Sample& sample) {
           const Coordinates& point = sample.values[position];
           return *places.try_emplace(key_of(sample.place()), &point).first->second == point;
         });
}

// Those that GLU works out. Each is compared just inside its triangle, which settles the patch; or
// a little further in, since next to a pole the rounding of the control points is all that shows.
Fault check_normals(const Shape& shape, const Drawing& drawing) {
  if (shape.maps[normal] != nullptr) return std::nullopt;
  const double flat = drawing.area_of_flat();
  for (const auto& triangle : drawing.triangles) {
    if (drawing.area(triangle) <= flat) continue;
    for (const std::size_t i : triangle) {
      const Sample& sample = drawing.samples[i];
      const auto is_right = [&](double share) {
        const Vec2d at = sample.place() + (drawing.point_within(triangle) - sample.place()) * share;
        return is_normal_at(*shape.maps[position], at, sample.values[normal]);
      };
      if (sample.values[normal] != Coordinates{} && !is_right(1e-4) && !is_right(0.02) &&
          !has_normal_of_pole(shape, sample))
        return describe(sample) + " lacks the surface's normal";
    }
  }
  return std::nullopt;
}

// Whether the lines go right round what each patch keeps, which is on their left (1) or right (-1).
bool closes_each_patch(const Shape& shape, const Drawing& drawing, double side) {
  const std::vector<double> u_breaks = shape.breaks(&Step::u);
  const std::vector<double> v_breaks = shape.breaks(&Step::v);
  std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, Vec2d> gaps;
  for (const auto& [from, to] : drawing.segments) {
    const Line line{drawing.samples[from].place(), drawing.samples[to].place()};
    const Vec2d inside = beside(shape, line, 0.5, 0.5 * side);
    Vec2d& gap = gaps[{std::ranges::upper_bound(u_breaks, inside.x) - u_breaks.begin(),
                       std::ranges::upper_bound(v_breaks, inside.y) - v_breaks.begin()}];
    gap = gap + (line[1] - line[0]);
  }
  return std::ranges::all_of(
      gaps, [&](const auto& gap) { return length(shape.in_grains(gap.second)) <= 5; });
}

}  // namespace

Survey::Survey(const Shape& shape, const Outline& outline, const Drawing& drawing)
    : shape_(shape), outline_(outline), drawing_(drawing), border_(shape, outline, drawing) {
  for (const Drawing::Triangle& triangle : drawing.triangles) {
    const std::array corners = drawing.corners(triangle);
    const auto is_pin = [&](Vec2d corner) {
      return outline.is_on_polyline(corner) &&
             std::ranges::any_of(border_.edges_through(corner), [&](const Line& edge) {
               return outline.is_on_polyline((edge[0] + edge[1]) * 0.5) &&
                      pins(shape, edge, corners);
             });
    };
    (std::ranges::any_of(corners, is_pin) ? pinned_ : free_).push_back(triangle);
  }
}

Deviation Survey::excess_of(std::span<const Drawing::Triangle> triangles) const {
  Drawing part;
  for (const Drawing::Triangle& triangle : triangles) {
    for (const std::size_t i : triangle) part.samples.push_back(drawing_.samples[i]);
  }
  part.join(GL_TRIANGLES, 0);
  const Sampling& sampling = shape_.sampling;
  const auto [worst, at] = sampling.limits_error()
                               ? deviation_from_surface(shape_, part, sampling.precision())
                               : longest_edge(shape_, part);
  return {worst / sampling.tolerance(), at};
}

Deviation Survey::excess_of_triangles(const Drawing& alike) const {
  const std::set passed_over = alike.keys_of_triangles();
  std::vector triangles = free_;
  std::erase_if(triangles,
                [&](const auto& own) { return passed_over.contains(drawing_.key(own)); });
  const Sampling& sampling = shape_.sampling;
  if (!sampling.limits_error()) return excess_of(triangles);
  const auto [worst, at] =
      deviation_of_triangles(shape_, drawing_, triangles, sampling.precision());
  return {worst / sampling.tolerance(), at};
}

double Survey::triangles_needed() const {
  double needed = 0;
  for (const Drawing::Triangle& triangle : drawing_.triangles) {
    // A triangle's error grows as its area does, and its length as the root of that.
    const double excess = excess_of({&triangle, 1}).distance;
    needed += shape_.sampling.limits_error() ? excess : excess * excess;
  }
  return needed;
}

double Survey::pinned_area_off_tolerance() const {
  double area = 0;
  for (const Drawing::Triangle& triangle : pinned_) {
    if (excess_of({&triangle, 1}).distance > 1) area += drawing_.area(triangle);
  }
  return area;
}

Deviation Survey::excess_of_border() const {
  // A GLU may close a gap from either side.
  double widest_gap = 0;
  for (const auto& [from, to, piece] : outline_.chords()) {
    if (outline_.pieces()[piece].kind == Piece::Kind::gap)
      widest_gap = std::max(widest_gap, length(to.in_space - from.in_space));
  }
  const Sampling& sampling = shape_.sampling;
  // No point of a path is further than half its length from its ends.
  const double allowed = sampling.tolerance() / (sampling.limits_error() ? 1 : 2);
  const auto [worst, at] = border_.deviation(sampling.precision());
  return {(worst - widest_gap) / allowed, at};
}

// The width of the widest triangle, and the length of the longest line of an outline.
Deviation Survey::coarseness() const {
  Worst widest(0);
  for (const auto& triangle : drawing_.triangles)
    widest.note(width_in_tolerances(shape_, drawing_, triangle), drawing_.point_within(triangle));
  const std::set<Drawing::Edge> on_border(border_.edges().begin(), border_.edges().end());
  const bool limits_length = !shape_.sampling.limits_error() && !shape_.sampling.counts_steps();
  for (const Drawing::Edge& line : drawing_.segments) {
    const Vec2d from = drawing_.samples[line[0]].place(), to = drawing_.samples[line[1]].place();
    // A border's error is taken from its trim, and Mesa's steps do not hold on one.
    if ((on_border.contains(line) || on_border.contains({line[1], line[0]})) &&
        (!limits_length || outline_.is_on_polyline((from + to) * 0.5)))
      continue;
    widest.note(step_in_tolerances(shape_, from, to), from);
  }
  return widest.found;
}

bool Survey::misses_tolerance() const {
  const Sampling& sampling = shape_.sampling;
  // A line between patches has no triangle beside it to be measured.
  const double most = sampling.outlines_patches && !sampling.counts_steps() ? 1 : coarsest_allowed;
  if (excess_of_border().distance > 1 || coarseness().distance > most) return true;
  // A trim's samples must meet it by themselves, and not by a knot line that happens to cut
  // between.
  const auto misses = [&](Border::Chord chord) {
    return (sampling.limits_error() ? chord.bow : chord.length) > sampling.tolerance();
  };
  return !sampling.counts_steps() && (excess_of_triangles().distance > 1 ||
                                      std::ranges::any_of(border_.chords_of_curves(), misses));
}

Fault Survey::fault() const {
  if (Fault fault = check_against_splines(shape_, drawing_)) return fault;
  if (shape_.sampling.outlines_patches ? !drawing_.triangles.empty() : !drawing_.segments.empty())
    return "it has the wrong kind of primitive";
  if (!border_.cracks().empty() || !has_one_position_per_place(drawing_)) return "it has a crack";
  if (!border_.follows_trims()) return "its border is not the trims";
  if (!closes_each_patch(shape_, drawing_, -1) && !closes_each_patch(shape_, drawing_, 1))
    return "a patch's outline is not closed";
  if (Fault fault = check_normals(shape_, drawing_)) return fault;
  const auto over = [](const std::string& what, Deviation excess, double allowed) -> Fault {
    if (excess.distance <= allowed) return std::nullopt;
    const Vec2f at{static_cast<float>(excess.at.x), static_cast<float>(excess.at.y)};
    return what + harness::to_text(static_cast<float>(excess.distance)) + " tolerances at " +
           to_text(harness::Event{"", {at.x, at.y}});
  };
  if (Fault fault = over("its border is off by ", excess_of_border(), most_excess)) return fault;
  if (Fault fault = over("a triangle's width is ", coarseness(), coarsest_allowed)) return fault;
  if (shape_.sampling.counts_steps()) return std::nullopt;
  return over("a triangle is off by ", excess_of_triangles(), most_excess);
}

bool Survey::is_needlessly_fine() const {
  // Each patch and each piece of a trim takes a few triangles, however small it is.
  const std::size_t parts =
      (shape_.breaks(&Step::u).size() - 1) * (shape_.breaks(&Step::v).size() - 1) +
      outline_.pieces().size();
  const double finest = finest_allowed(shape_.sampling);
  if (drawing_.triangles.size() <= 4 * parts || coarseness().distance >= finest) return false;
  if (shape_.sampling.counts_steps()) return true;
  // A thin face has narrow triangles, and a flat one has its error on its border.
  if (!shape_.sampling.limits_error()) return excess_of_triangles().distance < 2 * finest;
  return excess_of_border().distance < 2 * finest &&
         excess_of(drawing_.triangles).distance < finest;
}

}  // namespace glung::cases::nurbs
