#include "image/mipmap/channels.hpp"

#include <cstring>

#include "image/pixels/convert.hpp"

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

std::size_t find_channel(std::string_view channels, char wanted) {
  const bool is_colour = wanted == 'R' || wanted == 'G' || wanted == 'B';
  return is_colour && channels.starts_with('L') ? 0 : channels.find(wanted);
}

void convert_channels(const Source& source, std::string_view channels, const Target& target,
                      std::string_view wanted) {
  const Type& type = target.pixel.type;
  if (source.pixel.type != type) {
    const Image retyped({source.pixel.as(type), source.size});
    convert_type(source, retyped);
    return convert_channels(retyped, channels, target, wanted);
  }
  switch (type.bits) {
    case 8: return rearrange<1>(source, channels, target, wanted);
    case 16: return rearrange<2>(source, channels, target, wanted);
    default: return rearrange<4>(source, channels, target, wanted);
  }
}

}  // namespace glung::image
