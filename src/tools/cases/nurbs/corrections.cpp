#include "tools/cases/nurbs/corrections.hpp"

#include <algorithm>
#include <cmath>

#include "tools/cases/nurbs/likeness.hpp"
#include "tools/cases/nurbs/samples.hpp"
#include "tools/cases/nurbs/survey.hpp"

namespace glung::cases::nurbs {
namespace {

constexpr int highest_order_in_mesa = 8;
// In grains. It evaluates trim curves in floats, by a method that multiplies their rounding.
constexpr double rounding_of_curves_in_mesa = 50;
constexpr double widest_gap_in_mesa = 1e-5;
constexpr double widest_gap_to_close = 0.003;  // as a share of the domain, along either axis
// Whatever the tolerance, a circle is not a square, and a thin tube is not a flat strip. These are
// the most that a trim, and the surface, may bow out from an edge, as shares of the edge's length.
// They stand for arcs of about 65 and 36 degrees.
constexpr double most_bow_of_trim = 0.145;
constexpr double most_bow_of_surface = 0.08;

// In the model, as a share of what is allowed. The shape's own sampling plays no part.
double angularity(const Shape& sampled, const Drawing& drawing) {
  const Shape shape = sampled.in_model();
  const Outline outline(shape, HUGE_VAL);
  const Border border(shape, outline, drawing);
  const double least_size = 1e-4 * size_of_net(*shape.maps[position]);
  double worst = 0;
  for (const auto [size, bow] : border.chords_of_curves())
    worst = std::max(worst, bow / std::max(size, least_size) / most_bow_of_trim);
  for (const auto& [from, to] : border.edges()) {
    const Vec2d middle = (drawing.samples[from].place() + drawing.samples[to].place()) * 0.5;
    const Facet edge = segment(drawing.point(shape, from), drawing.point(shape, to));
    // An edge at a pole has no length but rounding.
    const double size = std::max(length(edge[1] - edge[0]), least_size);
    if (outline.piece_at(middle) && !outline.is_on_polyline(middle))
      worst = std::max(worst, distance(shape.point_at(middle), edge) / size / most_bow_of_surface);
  }
  return worst;
}

bool is_wider_than(const Piece& piece, double width) {
  const Vec2d across = piece.path(1) - piece.path(0);
  return !(std::abs(across.x) <= width && std::abs(across.y) <= width);
}

// Each of Mesa's faults needs both its cause in the shape and its effect in the reference.
class Faults {
 public:
  Faults(const Shape& shape, const Outline& outline, const Drawing& reference,
         const Drawing& candidate, const Survey& found)
      : shape_(shape),
        outline_(outline),
        reference_(reference),
        candidate_(candidate),
        expected_(shape, outline, reference),
        found_(found) {}

  // Null if the reference has none of them.
  [[nodiscard]] const char* correction() const {
    const Border& border = expected_.border();
    if (!border.follows_trims() || reference_.samples.empty() ||
        expected_.excess_of_border().distance > 1) {
      if (const char* name = misread_trims()) return name;
    }
    if (reference_.samples.empty()) return nullptr;
    if (border.overlaps()) return "triangles do not overlap";
    if (!border.follows_trims(rounding_of_curves_in_mesa)) return nullptr;
    if (is_wasteful()) return "needless triangles are left out";
    if (has_lattice_on_trim()) return "no point of the lattice is put on a trim";
    if (expected_.misses_tolerance() || spreads_error_of_polyline()) return tolerance_correction;
    if (has_curves() &&
        angularity(shape_, reference_) > std::max(1.0, angularity(shape_, candidate_)))
      return "a small round shape stays round";
    return nullptr;
  }

  [[nodiscard]] std::string describe_reference() const {
    return "the reference has no known fault: its triangles take " +
           percent(expected_.excess_of_triangles().distance) +
           " of the tolerance, and its border " + percent(expected_.excess_of_border().distance);
  }

 private:
  template <class Test>
  [[nodiscard]] bool has_piece(Test test) const {
    return std::ranges::any_of(outline_.pieces(), test);
  }

  [[nodiscard]] bool has_curves() const {
    return has_piece([](const Piece& piece) { return piece.kind == Piece::Kind::span; });
  }

  [[nodiscard]] const char* misread_trims() const {
    if (has_piece([](const Piece& piece) { return piece.order > highest_order_in_mesa; }))
      return "trim curves of high order are evaluated right";
    if (has_piece([](const Piece& piece) {
          return piece.kind == Piece::Kind::closing && is_wider_than(piece, widest_gap_in_mesa);
        }))
      return "an open polyline loop is closed";
    return reference_.was_given_up || reference_.samples.empty() || outline_.is_tangled()
               ? refusal_correction
               : nullptr;
  }

  // No mesh meets the tolerance right beside a long edge of a polyline, but one may do so nearer.
  [[nodiscard]] bool spreads_error_of_polyline() const {
    return !shape_.sampling.counts_steps() &&
           found_.pinned_area_off_tolerance() < 0.75 * expected_.pinned_area_off_tolerance();
  }

  // Mesa may take a point of its lattice that lies on a trim, and so make two triangles of one.
  [[nodiscard]] bool has_lattice_on_trim() const {
    std::string lesser;
    if (!shape_.is_trimmed || compare_but_for_density(shape_, reference_, candidate_, lesser))
      return false;
    Neighbours seen(Yardstick(shape_).reach(), candidate_.samples);
    int splits = 0;
    for (const Sample& sample : reference_.samples) {
      if (seen.has_near(sample.place())) continue;
      seen.add(sample);
      if (found_.border().passes(sample.place())) ++splits;
    }
    return splits > 0 && are_alike_in_density(reference_.count_of_not_flat() - splits,
                                              candidate_.count_of_not_flat());
  }

  // The candidate meets the tolerance, and so shows what is enough. Mesa's excess comes from its
  // rule for trim curves, and from its bounds on the error of a trimmed surface.
  [[nodiscard]] bool is_wasteful() const {
    const std::vector<int> spent = expected_.border().points_on_pieces();
    const std::vector<int> enough = found_.border().points_on_pieces();
    for (std::size_t i = 0; i < spent.size(); ++i) {
      if (outline_.pieces()[i].kind == Piece::Kind::span && spent[i] >= 2 * (enough[i] + 1) &&
          candidate_.triangles.size() <= reference_.triangles.size() * 3 / 2)
        return true;
    }
    if (!has_curves() && !(shape_.is_trimmed && shape_.sampling.limits_error())) return false;
    const auto count = [](const Drawing& drawing) {
      return static_cast<double>(drawing.count_of_not_flat() + std::ssize(drawing.segments));
    };
    const double ratio = count(reference_) / count(candidate_);
    return ratio >= 2 || (ratio > 1.5 && count(reference_) >= 3 * expected_.triangles_needed());
  }

  const Shape& shape_;
  const Outline& outline_;
  const Drawing& reference_;
  const Drawing& candidate_;
  Survey expected_;
  const Survey& found_;
};

}  // namespace

harness::Verdict correction_of_surface(const Shape& shape, const Drawing& reference,
                                       const Drawing& candidate) {
  using harness::Verdict;
  if (!shape.can_be_measured() || candidate.samples.empty() ||
      (!reference.samples.empty() && reference.callbacks != candidate.callbacks))
    return Verdict::differs("");
  if (const Fault fault = compare_shared_samples(shape, reference, candidate))
    return Verdict::differs(*fault);
  const Outline outline(shape, shape.sampling.precision());
  const Survey found(shape, outline, candidate);
  if (const Fault fault = found.fault()) return Verdict::differs("in the candidate, " + *fault);
  if (candidate.triangles.size() > reference.triangles.size() && found.is_needlessly_fine())
    return Verdict::differs("the candidate is needlessly fine");
  const Faults faults(shape, outline, reference, candidate, found);
  const char* name = faults.correction();
  return name != nullptr ? Verdict::corrected(name) : Verdict::differs(faults.describe_reference());
}

Fault check_no_worse_in_space(const Shape& shape, const Drawing& reference,
                              const Drawing& candidate) {
  if (!shape.can_be_measured() || shape.sampling.counts_steps()) return std::nullopt;
  const Outline outline(shape, shape.sampling.precision());
  const double found = Survey(shape, outline, candidate).excess_of_triangles(reference).distance;
  if (found <= most_excess) return std::nullopt;
  const double expected = Survey(shape, outline, reference).excess_of_triangles().distance;
  if (found <= most_excess * expected) return std::nullopt;
  return "triangles of " + harness::to_text(static_cast<float>(expected)) +
         " times the tolerance against " + harness::to_text(static_cast<float>(found));
}

bool trims_deserve(const Shape& shape, GLenum error) {
  if (shape.maps[position] == nullptr || !shape.is_surface) return false;
  const Outline outline(shape, HUGE_VAL);
  if (error == GLU_NURBS_ERROR28) return outline.is_tangled();
  if (error == GLU_NURBS_ERROR29) return outline.is_tangled() && outline.has_crossing();
  return std::ranges::any_of(outline.pieces(), [](const Piece& piece) {
    // A point that is not finite meets nothing.
    const Vec2d middle = piece.path(0.5);
    return !std::isfinite(middle.x + middle.y) ||
           (piece.kind == Piece::Kind::gap && is_wider_than(piece, widest_gap_in_mesa));
  });
}

bool keeps_something(const Shape& shape) {
  const Outline outline(shape, HUGE_VAL);
  const Vec2d size = shape.domain().size();
  const auto is_open = [&](const Piece& piece) {
    return piece.kind == Piece::Kind::gap &&
           is_wider_than(piece, widest_gap_to_close * std::min(size.x, size.y));
  };
  return std::ranges::none_of(outline.pieces(), is_open) &&
         std::ranges::any_of(outline.chords(), [&](const Outline::Chord& chord) {
           return outline.is_border(chord, 0.5) && !shape.may_be_culled(chord.from.at);
         });
}

}  // namespace glung::cases::nurbs
