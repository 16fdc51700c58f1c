// The events in an image job's trace, which recordings store as they are.
#pragma once

#include <cstdint>

#include "tools/cases/images/case.hpp"
#include "tools/cases/images/spy.hpp"

namespace glung::cases::images {

// What gluScaleImage's output holds before the call.
inline constexpr std::uint8_t untouched = 0xa5;

void log_upload(harness::Trace& trace, const Upload& upload, harness::Bytes texels);
void log_pixels(harness::Trace& trace, harness::Bytes pixels);
void log_store(harness::Trace& trace, const PixelStore& store);

inline bool is_upload(const harness::Event& event) {
  return event.name == "upload";
}
Size size_of_upload(const harness::Event& event);
// Whether an upload has the job's target and internal format, and no border.
bool has_target_of(const Job& job, const harness::Event& event);
// gluScaleImage's output, or the level so many halvings from the first. Null if it is not there.
const harness::Event* image_event(const Job& job, const harness::Trace& trace, int halvings);

harness::Trace without_undefined_texels(const Job& job, harness::Trace trace);

}  // namespace glung::cases::images
