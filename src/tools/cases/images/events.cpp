#include "tools/cases/images/events.hpp"

#include <bit>

#include "tools/cases/images/faults.hpp"

namespace glung::cases::images {

using namespace harness;

namespace {

// Where log_upload() puts these values.
enum UploadPlace : std::size_t {
  target_at,
  level_at,
  internal_format_at,
  width_at,
  height_at,
  depth_at,
  border_at,
  format_at,
  type_at
};

// 0 where an event from a file has nonsense, so that no size overflows.
int number_in_upload(const Event& event, UploadPlace at) {
  const auto* value =
      at < event.values.size() ? std::get_if<std::int64_t>(&event.values[at]) : nullptr;
  return value != nullptr && *value > 0 && *value <= 1 << 18 ? static_cast<int>(*value) : 0;
}

}  // namespace

void log_upload(Trace& trace, const Upload& upload, Bytes texels) {
  log(trace, "upload", upload.target, upload.level, upload.internal_format, upload.size,
      upload.border, upload.format, upload.type);
  trace.back().values.emplace_back(std::move(texels));
}

void log_pixels(Trace& trace, Bytes pixels) {
  log(trace, "pixels");
  trace.back().values.emplace_back(std::move(pixels));
}

void log_store(Trace& trace, const PixelStore& store) {
  log(trace, "pixel store", std::bit_cast<std::array<int, 8>>(store));
}

Size size_of_upload(const Event& event) {
  return {number_in_upload(event, width_at), number_in_upload(event, height_at),
          number_in_upload(event, depth_at)};
}

bool has_target_of(const Job& job, const Event& event) {
  return number_at(event, target_at) == job.target &&
         number_at(event, internal_format_at) == job.internal_format &&
         number_at(event, border_at) == 0;
}

const Event* image_event(const Job& job, const Trace& trace, int halvings) {
  const double level = (has_levels(job) ? job.level : 0.0) + halvings;
  for (const Event& event : trace) {
    if (job.call == Call::scale ? event.name == "pixels"
                                : is_upload(event) && number_at(event, level_at) == level) {
      return &event;
    }
  }
  return nullptr;
}

Trace without_undefined_texels(const Job& job, Trace trace) {
  if (!has_valid_arguments(job)) return trace;
  for (Event& event : trace) {
    if (is_upload(event) && is_undefined(job, size_of_upload(event))) event.values.pop_back();
  }
  return trace;
}

std::optional<Layout> layout_in(const Job& job, const Event& event) {
  const auto* bytes = event.values.empty() ? nullptr : std::get_if<Bytes>(&event.values.back());
  const GLenum format = number_in_upload(event, format_at), type = number_in_upload(event, type_at);
  std::optional<Layout> layout;
  if (event.name == "pixels" && Images::output_size(job) > 0) layout = output_layout(job);
  if (is_upload(event) && describes_pixels(format, type, size_of_upload(event))) {
    layout = {*find_format(format), *find_type(type), size_of_upload(event)};
  }
  return layout && bytes != nullptr && bytes->size() == layout->byte_size() ? layout : std::nullopt;
}

}  // namespace glung::cases::images
