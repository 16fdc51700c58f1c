// Whether a library's pixels are those of a box filter, and linear where it enlarges, to two steps.
// It reads one component at a time, and so needs no memory of its own.
#include <algorithm>
#include <cmath>

#include "tools/cases/images/case.hpp"
#include "tools/cases/images/events.hpp"
#include "tools/cases/images/faults.hpp"
#include "tools/cases/images/model.hpp"

namespace glung::cases {

using namespace harness;
using namespace images;

namespace {

// Components as shares of their type's range.
struct Shades {
  double at(const Size& pixel, int c) const {
    return layout.at(bytes, pixel, c) / layout.type.largest(c);
  }
  double step(int c) const {
    return layout.type.kind == Type::Kind::real ? 0 : 1 / layout.type.largest(c);
  }

  Layout layout;
  const std::uint8_t* bytes;
};

// The mean over a pixel of the resized image. At the sides it may wrap round, or not.
double filtered(const Shades& source, const Size& size, const Size& pixel, int c, bool wraps) {
  std::array<std::vector<std::pair<int, double>>, 3> taps;
  for (int axis = 0; axis < 3; ++axis) {
    const int from = source.layout.size[axis];
    const double ratio = static_cast<double>(from) / size[axis], width = std::max(ratio, 1.0);
    const double low = ratio * (pixel[axis] + 0.5) - width / 2;
    for (auto k = static_cast<int>(std::floor(low)); k < low + width; ++k) {
      taps[axis].emplace_back(wraps ? (k + from) % from : std::clamp(k, 0, from - 1),
                              (std::min(low + width, k + 1.0) - std::max(low, k + 0.0)) / width);
    }
  }
  double mean = 0;
  for (const auto& [z, depth] : taps[2]) {
    for (const auto& [y, height] : taps[1]) {
      for (const auto& [x, width] : taps[0])
        mean += source.at({x, y, z}, c) * width * height * depth;
    }
  }
  return mean;
}

// Each component has to lie among the model's and the ways to filter the source.
bool is_filtered_rightly(const Shades& found, const Shades& modelled, const Shades& source) {
  const Size& size = found.layout.size;
  const auto is_right = [&](const Size& pixel, int c) {
    const double value = found.at(pixel, c);
    double low = modelled.at(pixel, c), high = low;
    const double play =
        2.01 * std::max({found.step(c), source.step(c), 1.0 / 65535, 1e-5 * std::abs(low)});
    if (std::abs(value - low) <= play) return true;
    for (const bool wraps : {false, true}) {
      const double mean = filtered(source, size, pixel, c, wraps);
      // The specification is silent on colours out of range.
      if (!std::isfinite(mean) || (low != mean && (mean < 0 || mean > 1))) return true;
      low = std::min(low, mean);
      high = std::max(high, mean);
    }
    return value >= low - play && value <= high + play;
  };
  for (int z = 0; z < size[2]; ++z) {
    for (int y = 0; y < size[1]; ++y) {
      if (found.layout.type.name == modelled.layout.type.name &&
          std::ranges::equal(found.layout.row(found.bytes, y, z),
                             modelled.layout.row(modelled.bytes, y, z))) {
        continue;
      }
      for (int x = 0; x < size[0]; ++x) {
        for (int c = 0; c < found.layout.format.components; ++c) {
          if (!is_right({x, y, z}, c)) return false;
        }
      }
    }
  }
  return true;
}

// The candidate may round a side that is half way between two powers of two the other way.
Size size_to_expect(const Job& job, const Trace& reference, const Trace& candidate) {
  Size size = first_size(job, reference);
  const Size own = first_size(job, candidate), given = {job.width, job.height, job.depth};
  for (int axis = 0; axis < 3; ++axis) {
    if (2 * given[axis] == 3 * own[axis] && 2 * own[axis] == size[axis]) size[axis] = own[axis];
  }
  return size;
}

Verdict judge_pixels(const Job& job, const Trace& reference, const Trace& candidate) {
  const Answer answer = model(job, size_to_expect(job, reference, candidate), reference, candidate);
  const auto [first, last] = images_shown(job, answer);
  const auto shown = std::ranges::count_if(
      candidate, [](const Event& event) { return is_upload(event) || event.name == "pixels"; });
  if (shown != last - first + 1) return Verdict::differs("other levels are loaded");
  for (int i = first; i <= last; ++i) {
    const auto& [layout, bytes] = answer.images[i];
    const Event* event = image_event(job, candidate, i);
    if (event == nullptr) return Verdict::differs("other levels are loaded");
    if (job.call != Call::scale && is_undefined(job, layout.size)) continue;
    const auto own = layout_in(job, *event);
    if (!own || own->size != layout.size || own->format.name != job.format ||
        (is_upload(*event) && !has_target_of(job, *event))) {
      return Verdict::differs("a level has another size, format or target");
    }
    const auto shades_in = [&](const Event& image) {
      return Shades{*layout_in(job, image), std::get<Bytes>(image.values.back()).data()};
    };
    // A level is made from the library's own level above it, if that was shown.
    const Event* above = i > first ? image_event(job, candidate, i - 1) : nullptr;
    const Shades source = above != nullptr && layout_in(job, *above)
                              ? shades_in(*above)
                              : Shades{input_layout(job), job.pixels.data()};
    if (!is_filtered_rightly(shades_in(*event), {layout, bytes.data()}, source)) {
      return Verdict::differs("image " + std::to_string(i) + " is not filtered as specified");
    }
    if (job.call == Call::scale) {
      Bytes padding = std::get<Bytes>(event->values.back());
      for (int y = 0; y < layout.size[1]; ++y) {
        std::ranges::copy(layout.row(bytes.data(), y, 0), &padding[layout.bit_offset(0, y, 0) / 8]);
      }
      if (padding != bytes) return Verdict::differs("bytes between the pixels are written");
    }
  }
  return Verdict::allowed("rounding, and the details of a filter");
}

}  // namespace

Verdict Images::judge_by_specification(const Job& job, const Trace& reference,
                                       const Trace& candidate) {
  Trace stores;
  log_store(stores, job.unpack);
  log_store(stores, job.pack);
  if (!compare(stores, all_named(candidate, "pixel store")).is_same()) {
    return Verdict::differs("the pixel store modes are not left as they were");
  }
  const auto is_zero = [](const Trace& trace, const char* name) {
    return number_at(first_named(trace, name), 0) == 0;
  };
  if (is_beyond_mesa(job)) return Verdict::allowed(undefined_input);
  if (!has_valid_arguments(job)) {
    return is_zero(candidate, "result") && !is_zero(reference, "result")
               ? Verdict::differs("invalid arguments are accepted")
               : Verdict::allowed("which error invalid arguments get");
  }
  // GL refuses the target or the internal format; or the numbers have no mean.
  if (!is_zero(reference, "glGetError") || find_format(job.format)->is_index() ||
      job.type == GL_BITMAP || (job.call == Call::scale && job.out_type == GL_BITMAP)) {
    return Verdict::allowed(undefined_input);
  }
  if (!is_zero(candidate, "result") || !is_zero(candidate, "glGetError")) {
    return Verdict::differs("an error is raised");
  }
  return judge_pixels(job, reference, candidate);
}

}  // namespace glung::cases
