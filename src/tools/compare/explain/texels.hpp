#pragma once

#include <optional>

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

// The image that an event of the images family holds: a mipmap level, or gluScaleImage's output.
struct Image {
  cases::images::Layout layout;
  const Bytes& bytes;
};

// Nothing if the event has no image, or one whose bytes do not fit its description.
inline std::optional<Image> image_in(const Job& job, const harness::Event& event) {
  const auto* own = std::get_if<Images::Job>(&job);
  const auto layout = own == nullptr ? std::nullopt : cases::images::layout_in(*own, event);
  if (!layout) return std::nullopt;
  return Image{*layout, std::get<Bytes>(event.values.back())};
}

}  // namespace glung::compare
