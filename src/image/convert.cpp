#include "image/convert.hpp"

#include <cstring>
#include <optional>

#include "image/samples.hpp"
#include "image/scale.hpp"

namespace glung::image {
namespace {

// The bits of an element at full intensity.
std::uint32_t full_intensity(const Type& type) {
  if (type.encoding == Encoding::floating) return type.bits == 16 ? 0x3c00 : 0x3f800000;
  return ~0U >> (32 - type.bits + (type.encoding == Encoding::signed_integer ? 1 : 0));
}

template <std::size_t size>
void rearrange(const Source& source, std::string_view channels, const Target& target,
               std::string_view wanted) {
  const std::size_t width = source.size.width;
  const std::size_t out_step = target.pixel.bytes();
  for (std::size_t c = 0; c < wanted.size(); ++c) {
    const std::size_t from = find_channel(channels, wanted[c]);
    const bool is_constant = from == std::string_view::npos;
    const bool is_full = wanted[c] == 'A' || wanted[c] == '1';
    const std::uint32_t constant = is_full ? full_intensity(target.pixel.type) : 0;
    const std::size_t in_step = is_constant ? 0 : source.pixel.bytes();
    for (int z = 0; z < source.size.depth; ++z) {
      for (int y = 0; y < source.size.height; ++y) {
        const std::byte* const in = is_constant ? reinterpret_cast<const std::byte*>(&constant)
                                                : source.row(y, z) + from * size;
        std::byte* out = target.row(y, z) + c * size;
        for (std::size_t x = 0; x < width; ++x, out += out_step) {
          std::memcpy(out, in + x * in_step, size);
        }
      }
    }
  }
}

}  // namespace

void copy_rows(const Source& source, const Target& target) {
  if (source.is_tight() && target.is_tight()) {
    std::memcpy(target.row(0), source.row(0), source.end - source.begin);
    return;
  }
  // A short row is one move and no call, where the next row may overwrite the excess.
  constexpr std::size_t move = 16;
  const bool may_move = source.row_bytes <= move && target.ending == Ending::padded;
  for (int z = 0; z < source.size.depth; ++z) {
    const std::byte* in = source.row(0, z);
    std::byte* out = target.row(0, z);
    const std::size_t in_stride = source.row_stride, out_stride = target.row_stride;
    for (std::size_t y = 0, height = source.size.height; y < height; ++y) {
      if (may_move && !source.runs_over(in + y * in_stride, move)) {
        std::memcpy(out + y * out_stride, in + y * in_stride, move);
      } else {
        std::memcpy(out + y * out_stride, in + y * in_stride, source.row_bytes);
      }
    }
  }
}

void copy_unswapped(const Source& source, const Target& target) {
  copy_rows(source, target);
  if (source.swap_bytes) swap_bytes(source.pixel.type, target.data, target.end);
}

std::size_t find_channel(std::string_view channels, char wanted) {
  const bool is_colour = wanted == 'R' || wanted == 'G' || wanted == 'B';
  return is_colour && channels.starts_with('L') ? 0 : channels.find(wanted);
}

Image convert(const Source& source, std::string_view channels, const Type& type,
              std::string_view wanted) {
  std::optional<Image> retyped;
  if (source.pixel.type != type) {
    retyped.emplace(Layout(source.pixel.as(type), source.size));
    scale_volume(source, retyped->target());
  }
  const Source from = retyped ? retyped->source() : source;

  Image result(Layout({type, static_cast<int>(wanted.size())}, source.size));
  switch (type.bits) {
    case 8: rearrange<1>(from, channels, result.target(), wanted); break;
    case 16: rearrange<2>(from, channels, result.target(), wanted); break;
    default: rearrange<4>(from, channels, result.target(), wanted);
  }
  return result;
}

}  // namespace glung::image
