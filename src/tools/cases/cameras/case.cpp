#include "tools/cases/cameras/case.hpp"

#include <algorithm>
#include <cmath>

#include "base/vec.hpp"
#include "tools/cases/state/watch.hpp"
#include "tools/harness/spy.hpp"

namespace glung::cases {
namespace {

using namespace harness;
using Call = Cameras::Call;

void call(Cameras::Job job, const Library& glu) {
  const auto& a = job.arguments;
  switch (job.call) {
    case Call::look_at: return glu.gluLookAt(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
    case Call::perspective: return glu.gluPerspective(a[0], a[1], a[2], a[3]);
    case Call::ortho_2d: return glu.gluOrtho2D(a[0], a[1], a[2], a[3]);
    case Call::pick_matrix: return glu.gluPickMatrix(a[0], a[1], a[2], a[3], job.viewport.data());
  }
}

using Exact = Vec3<long double>;

enum class Rotation { wrong, without_side, whole };

// How much of the rotation that the specification gives for gluLookAt the event holds.
Rotation grade(const std::array<double, 9>& a, const Event& event) {
  const auto is_float = [](const Value& value) { return std::holds_alternative<float>(value); };
  if (event.values.size() != 16 || !std::ranges::all_of(event.values, is_float)) {
    return Rotation::wrong;
  }
  const auto row = [&](int r) {
    const auto at = [&](int column) { return std::get<float>(event.values[4 * column + r]); };
    return Exact{at(0), at(1), at(2)};
  };
  constexpr long double tolerance = 2e-6;
  const auto near = [](Exact x, Exact y) { return length(x - y) <= tolerance; };
  const Exact forward = unit(Exact{a[3] - a[0], a[4] - a[1], a[5] - a[2]});
  if (!near(row(2), -forward) || !near(row(1), cross(row(0), forward))) return Rotation::wrong;

  // The closer up is to the line of sight, the less of the side is left after rounding to float.
  const Exact across = cross(forward, unit(Exact{a[6], a[7], a[8]}));
  if (!near(row(0) * length(across), across)) return Rotation::wrong;
  if (row(0) == Exact{}) return Rotation::without_side;
  return near(row(0), unit(row(0))) && across != Exact{} ? Rotation::whole : Rotation::wrong;
}

// Whether the matrix left is the one that a rotation and a translation make, wherever floats can
// hold each term of it. Otherwise the library has made a further change that no spy sees.
bool is_product_of_calls(const Cameras::Job& job, const Trace& trace) {
  const Event& left = first_named(trace, "matrix");
  for (std::size_t entry = 0; entry < 16; ++entry) {
    const std::size_t row = entry % 4, column = entry / 4;
    double sum = column == 3 ? job.matrix_before[entry] : 0, size = std::abs(sum);
    for (std::size_t j = 0; j < 3; ++j) {
      // GL rounds a translation to floats, which may overflow.
      const auto shift = static_cast<float>(number_at(trace[1], j));
      const double factor = column == 3 ? shift : column == j ? 1 : 0;
      for (std::size_t k = 0; k < 3; ++k) {
        const double term =
            job.matrix_before[4 * k + row] * number_at(trace[0], 4 * j + k) * factor;
        sum += term;
        size += std::abs(term);
      }
    }
    if (size < 1e37 && !(std::abs(number_at(left, entry) - sum) <= 1e-5 * size + 1e-37))
      return false;
  }
  return true;
}

}  // namespace

Cameras::Job Cameras::generate(Random& random) {
  Job job;
  job.call = random.pick({Call::look_at, Call::perspective, Call::ortho_2d, Call::pick_matrix});
  for (float& entry : job.matrix_before) entry = static_cast<float>(random.real(-2, 2));
  for (int& value : job.viewport) value = random.integer(-20, 2000);

  const bool whole_numbers = random.chance(0.25);
  const double scale = random.chance(0.2) ? std::ldexp(1, random.integer(-140, 120)) : 1;
  const double extremes = random.pick({0.0, 0.0, 0.1, 0.6});
  for (double& argument : job.arguments) {
    argument = scale * (whole_numbers ? random.integer(-1, 1) : random.real(-30, 170));
    if (random.chance(extremes)) argument = random.extreme();
  }
  return job;
}

Trace Cameras::perform(const Job& job, const Library& glu) {
  Trace trace;
  glMatrixMode(GL_MODELVIEW);
  // GL remembers the kind of matrix that it last held, and that decides the sign of a zero.
  glPushMatrix();
  glLoadMatrixf(job.matrix_before.data());
  std::optional<StateWatch> watch(std::vector<GLenum>{GL_MODELVIEW_MATRIX});
  {
    const Spy spy(trace);
    call(job, glu);
  }
  std::array<float, 16> after{};
  glGetFloatv(GL_MODELVIEW_MATRIX, after.data());
  log(trace, "matrix", after);
  log(trace, "glGetError", glGetError());
  watch->log_changes(trace);
  watch.reset();
  glPopMatrix();
  return trace;
}

Verdict Cameras::judge(const Job& job, const Trace& reference, const Trace& candidate) {
  Verdict verdict = compare(reference, candidate);
  if (verdict.is_same() || job.call != Call::look_at) return verdict;
  if (reference.size() < 3 || candidate.size() != reference.size()) return verdict;
  const bool mended =
      grade(job.arguments, candidate[0]) > grade(job.arguments, reference[0]) &&
      identical(reference[1], candidate[1]) &&
      compare(std::span(reference).subspan(3), std::span(candidate).subspan(3)).is_same() &&
      is_product_of_calls(job, candidate);
  return mended ? Verdict::corrected("gluLookAt with huge or tiny vectors") : verdict;
}

}  // namespace glung::cases
