// Holds a trace against another, and against the model where Mesa is known to be wrong.
#include <algorithm>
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
Trace right_trace(const Job& job, const Answer& answer, const Trace& trace) {
  Trace result;
  if (job.call == Call::scale) {
    Bytes output(Images::output_size(job), untouched);
    output_layout(job).write(answer.images[0], output.data());
    log(result, "pixels", output);
  } else {
    const int first = has_levels(job) ? job.level : 0;
    const int last = has_levels(job) ? job.max : static_cast<int>(answer.images.size()) - 1;
    for (int level = has_levels(job) ? job.base : 0; level <= last; ++level) {
      const Texels& image = answer.images[level - first];
      const Layout packed = {image.format, image.type, image.size};
      Bytes texels(packed.byte_size());
      packed.write(image, texels.data());
      log_upload(result,
                 {0, job.target, level, job.internal_format, image.size, 0, job.format,
                  image.type.name, nullptr},
                 texels);
    }
  }
  log(result, "result", 0);
  log_store(result, job.unpack);
  log_store(result, job.pack);
  std::ranges::copy_if(trace, std::back_inserter(result),
                       [](const Event& event) { return event.name == "glGetError"; });
  return result;
}

// The size of the first level. GL's limits decide it, and Mesa gets it right.
Size first_size(const Job& job, const Trace& trace) {
  Size size = unlimited_size(job);
  if (has_levels(job) || trace.empty() || !is_upload(trace[0])) return size;
  const Size seen = size_of_upload(trace[0]);
  for (int axis = 0; axis < 3; ++axis) size[axis] = std::clamp(seen[axis], 1, size[axis]);
  return size;
}

}  // namespace

Verdict Images::check(const Job& job, const Trace& trace) {
  if (!has_valid_arguments(job)) return {};
  return compare(right_trace(job, model(job, first_size(job, trace)), trace), trace);
}

Verdict Images::judge(const Job& job, const Trace& reference, const Trace& candidate) {
  Verdict verdict = compare(reference, candidate);
  if (verdict.is_same()) return verdict;
  if (!has_valid_arguments(job)) {
    const bool refused = !candidate.empty() && candidate[0].name == "result" &&
                         !identical(candidate[0], {"result", {std::int64_t{0}}});
    return is_beyond_mesa(job) && refused ? Verdict::corrected(beyond_mesa) : verdict;
  }

  const Size size = first_size(job, is_beyond_mesa(job) ? candidate : reference);
  const Answer answer = model(job, size);
  const std::optional<Fault> fault = find_fault(job, size);
  if (!fault && answer.fault.empty()) return verdict;
  const Trace right =
      right_trace(job, answer, fault && fault->other_levels ? candidate : reference);
  const Verdict against_model = compare(without_undefined_texels(job, right), candidate);
  if (against_model.is_same()) return Verdict::corrected(fault ? fault->correction : answer.fault);
  return Verdict::differs(verdict.detail + "; and against the right answer, " +
                          against_model.detail);
}

}  // namespace glung::cases
