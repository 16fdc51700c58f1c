#pragma once

#include <optional>

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

// The image that an event of the images family holds: a mipmap level, or gluScaleImage's output.
struct Image {
  cases::images::Layout layout;
  const Bytes& bytes;

  cases::images::Texels texels() const { return layout.read(bytes.data()); }
};

// Nothing if the event has no image, or one whose bytes do not fit its description.
std::optional<Image> image_in(const Job& job, const harness::Event& event);

}  // namespace glung::compare
