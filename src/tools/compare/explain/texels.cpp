#include "tools/compare/explain/texels.hpp"

namespace glung::compare {
namespace {

using namespace cases::images;

std::optional<Layout> layout_of_upload(const harness::Event& upload) {
  const auto number = [&](std::size_t at) {
    const auto* value = std::get_if<std::int64_t>(&upload.values[at]);
    constexpr std::int64_t most = 1 << 18;  // so that no size overflows
    return value != nullptr && *value > 0 && *value <= most ? static_cast<int>(*value) : 0;
  };
  if (upload.values.size() != 10) return std::nullopt;
  const Size size = {number(3), number(4), number(5)};
  const Format* format = find_format(number(7));
  const Type* type = find_type(number(8));
  if (format == nullptr || type == nullptr || !go_together(*format, *type)) return std::nullopt;
  if (std::ranges::min(size) == 0) return std::nullopt;
  return Layout{*format, *type, size};
}

}  // namespace

std::optional<Image> image_in(const Job& job, const harness::Event& event) {
  const auto* own = std::get_if<Images::Job>(&job);
  const auto* bytes = event.values.empty() ? nullptr : std::get_if<Bytes>(&event.values.back());
  if (own == nullptr || bytes == nullptr) return std::nullopt;

  std::optional<Layout> layout;
  if (event.name == "upload") layout = layout_of_upload(event);
  if (event.name == "pixels" && Images::output_size(*own) > 0) layout = output_layout(*own);
  if (!layout || layout->byte_size() != bytes->size()) return std::nullopt;
  return Image{*layout, *bytes};
}

}  // namespace glung::compare
