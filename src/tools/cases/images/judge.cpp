// Holds a trace against another, and against the model where Mesa is known to be wrong.
#include <algorithm>
#include <cmath>
#include <iterator>

#include "tools/cases/images/case.hpp"
#include "tools/cases/images/events.hpp"
#include "tools/cases/images/faults.hpp"
#include "tools/cases/images/model.hpp"

namespace glung::cases {

using namespace harness;
using namespace images;

namespace {

// The trace that the model's answer would leave. Only GL's error comes from a real one.
Trace right_trace(const Job& job, Answer answer, const Trace& trace) {
  Trace result;
  const auto [first, last] = images_shown(job, answer);
  for (int i = first; i <= last; ++i) {
    auto& [layout, bytes] = answer.images[i];
    if (job.call == Call::scale) {
      log_pixels(result, std::move(bytes));
    } else {
      log_upload(result,
                 {0, job.target, i + (has_levels(job) ? job.level : 0), job.internal_format,
                  layout.size, 0, job.format, layout.type.name, nullptr},
                 std::move(bytes));
    }
  }
  log(result, "result", 0);
  log_store(result, job.unpack);
  log_store(result, job.pack);
  std::ranges::copy_if(trace, std::back_inserter(result),
                       [](const Event& event) { return event.name == "glGetError"; });
  return result;
}

// Whether every GL loads all of the job's levels without an error.
bool suits_gl(const Job& job) {
  const int internal = job.internal_format;
  const bool is_classic = (internal >= 1 && internal <= 4) ||
                          (internal >= GL_ALPHA && internal <= GL_LUMINANCE_ALPHA) ||
                          (internal >= GL_ALPHA4 && internal <= GL_RGBA16);
  constexpr std::array<GLenum, 3> targets = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D};
  return job.call == Call::scale ||
         (is_classic && job.format != GL_DEPTH_COMPONENT &&
          (job.type != GL_BITMAP || has_levels(job) || job.format == GL_COLOR_INDEX) &&
          job.target == targets[dimensions(job) - 1] &&
          (!has_levels(job) ||
           std::ldexp(std::max({job.width, job.height, job.depth}), job.level) <= 2048));
}

}  // namespace

Verdict Images::check(const Job& job, const Trace& trace) {
  if (!has_valid_arguments(job)) return {};
  return compare(right_trace(job, model(job, first_size(job, trace)), trace), trace);
}

Verdict Images::judge(const Job& job, const Trace& reference, const Trace& candidate) {
  // A verdict of difference holds copies of two images, so none is made before it is needed.
  if (std::ranges::equal(reference, candidate, Leniency::accepts)) return {};
  if (!has_valid_arguments(job)) {
    const bool refused = !candidate.empty() && candidate[0].name == "result" &&
                         !identical(candidate[0], {"result", {std::int64_t{0}}});
    const bool is_corrected =
        is_beyond_mesa(job) && refused && !reference.empty() &&
        compare(std::span(reference).subspan(1), std::span(candidate).subspan(1)).is_same();
    return is_corrected ? Verdict::corrected(beyond_mesa) : compare(reference, candidate);
  }

  const Size size = first_size(job, is_beyond_mesa(job) ? candidate : reference);
  Answer answer = model(job, size, reference, candidate);
  const std::optional<Fault> fault = find_fault(job, size);
  const std::string correction = fault ? fault->correction : answer.fault;
  if (correction.empty()) return compare(reference, candidate);
  // Mesa meets other GL errors if it loads other levels.
  const Trace no_error = {{"glGetError", {std::int64_t{GL_NO_ERROR}}}};
  const Trace& errors = !fault || !fault->other_levels ? reference
                        : suits_gl(job)                ? no_error
                                                       : candidate;
  Trace right = right_trace(job, std::move(answer), errors);
  const Verdict against_model = compare(without_undefined_texels(job, std::move(right)), candidate);
  if (against_model.is_same()) return Verdict::corrected(correction);
  return Verdict::differs(compare(reference, candidate).detail +
                          "; and against the right answer, " + against_model.detail);
}

}  // namespace glung::cases
