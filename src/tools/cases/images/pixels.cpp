#include "tools/cases/images/pixels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace glung::cases::images {
namespace {

using enum Type::Kind;

constexpr Type types[] = {
    {GL_BITMAP, bit, 1},
    {GL_UNSIGNED_BYTE, unsigned_integer, 8},
    {GL_BYTE, signed_integer, 8},
    {GL_UNSIGNED_SHORT, unsigned_integer, 16},
    {GL_SHORT, signed_integer, 16},
    {GL_UNSIGNED_INT, unsigned_integer, 32},
    {GL_INT, signed_integer, 32},
    {GL_FLOAT, real, 32},
    {GL_HALF_FLOAT, real, 16},
    {GL_UNSIGNED_BYTE_3_3_2, packed, 8, {3, 3, 2}, {5, 2, 0}},
    {GL_UNSIGNED_BYTE_2_3_3_REV, packed, 8, {3, 3, 2}, {0, 3, 6}},
    {GL_UNSIGNED_SHORT_5_6_5, packed, 16, {5, 6, 5}, {11, 5, 0}},
    {GL_UNSIGNED_SHORT_5_6_5_REV, packed, 16, {5, 6, 5}, {0, 5, 11}},
    {GL_UNSIGNED_SHORT_4_4_4_4, packed, 16, {4, 4, 4, 4}, {12, 8, 4, 0}},
    {GL_UNSIGNED_SHORT_4_4_4_4_REV, packed, 16, {4, 4, 4, 4}, {0, 4, 8, 12}},
    {GL_UNSIGNED_SHORT_5_5_5_1, packed, 16, {5, 5, 5, 1}, {11, 6, 1, 0}},
    {GL_UNSIGNED_SHORT_1_5_5_5_REV, packed, 16, {5, 5, 5, 1}, {0, 5, 10, 15}},
    {GL_UNSIGNED_INT_8_8_8_8, packed, 32, {8, 8, 8, 8}, {24, 16, 8, 0}},
    {GL_UNSIGNED_INT_8_8_8_8_REV, packed, 32, {8, 8, 8, 8}, {0, 8, 16, 24}},
    {GL_UNSIGNED_INT_10_10_10_2, packed, 32, {10, 10, 10, 2}, {22, 12, 2, 0}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, packed, 32, {10, 10, 10, 2}, {0, 10, 20, 30}},
};

constexpr Format formats[] = {
    {GL_COLOR_INDEX, 1}, {GL_STENCIL_INDEX, 1}, {GL_DEPTH_COMPONENT, 1},
    {GL_RED, 1},         {GL_GREEN, 1},         {GL_BLUE, 1},
    {GL_ALPHA, 1},       {GL_LUMINANCE, 1},     {GL_LUMINANCE_ALPHA, 2},
    {GL_RG, 2},          {GL_RGB, 3},           {GL_BGR, 3},
    {GL_RGBA, 4},        {GL_BGRA, 4},
};

double half_value(std::uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const double fraction = bits & 1023;
  double magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
  if (exponent == 31) magnitude = fraction == 0 ? HUGE_VAL : std::nan("");
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

std::uint32_t half_bits(double value) {
  if (std::isnan(value)) return 0x7e00;
  const std::uint32_t sign = std::signbit(value) ? 0x8000 : 0;
  if (std::abs(value) >= 65520) return sign | 0x7c00;
  const int exponent = value == 0 ? -14 : std::max(std::ilogb(value), -14);
  const double steps = std::nearbyint(std::ldexp(std::abs(value), 10 - exponent));
  return sign | static_cast<std::uint32_t>((exponent + 14) * 1024 + steps);
}

double value_of(const Type& type, std::uint32_t bits) {
  if (type.kind == real) return type.bits == 16 ? half_value(bits) : std::bit_cast<float>(bits);
  const bool negative = type.kind == signed_integer && bits >> (type.bits - 1) != 0;
  return negative ? bits - std::ldexp(1.0, type.bits) : bits;
}

std::uint32_t bits_of(const Type& type, double value) {
  if (type.kind != real) return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
  if (type.bits == 16) return half_bits(value);
  return std::isnan(value) ? 0x7fc00000 : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

// The bit field that holds one component.
class Place {
 public:
  Place(const Layout& layout, std::size_t pixel_offset, int c)
      : length_((layout.type.bits + 7) / 8), swaps_(layout.swaps()) {
    const Type& type = layout.type;
    const std::size_t offset = pixel_offset + (type.is_packed() ? 0 : c * type.bits);
    const auto bit_in_byte = static_cast<int>(offset % 8);
    byte_ = offset / 8;
    shift_ = type.field_shifts[c];
    if (type.kind == bit) shift_ = layout.store.lsb_first != 0 ? bit_in_byte : 7 - bit_in_byte;
    mask_ = ~0U >> (32 - (type.is_packed() ? type.field_bits[c] : type.bits)) << shift_;
  }

  std::uint32_t get(const std::uint8_t* bytes) const { return (element(bytes) & mask_) >> shift_; }

  void set(std::uint8_t* bytes, std::uint32_t bits) const {
    const std::uint32_t merged = (element(bytes) & ~mask_) | (bits << shift_ & mask_);
    for (int i = 0; i < length_; ++i) bytes[at(i)] = static_cast<std::uint8_t>(merged >> 8 * i);
  }

 private:
  std::size_t at(int significance) const {
    return byte_ + (swaps_ ? length_ - 1 - significance : significance);
  }

  std::uint32_t element(const std::uint8_t* bytes) const {
    std::uint32_t bits = 0;
    for (int i = 0; i < length_; ++i) bits |= std::uint32_t{bytes[at(i)]} << 8 * i;
    return bits;
  }

  std::size_t byte_;
  int length_;
  bool swaps_;
  int shift_;
  std::uint32_t mask_;
};

// Calls visit(place) for each component, in memory order.
template <class Visit>
void for_each_place(const Layout& layout, const Visit& visit) {
  for (int z = 0; z < layout.size[2]; ++z) {
    for (int y = 0; y < layout.size[1]; ++y) {
      std::size_t offset = layout.bit_offset(0, y, z);
      for (int x = 0; x < layout.size[0]; ++x, offset += layout.pixel_bits()) {
        for (int c = 0; c < layout.format.components; ++c) visit(Place(layout, offset, c));
      }
    }
  }
}

}  // namespace

double Type::largest(int component) const {
  if (kind == real) return 1;
  const int magnitude = is_packed()              ? field_bits[component]
                        : kind == signed_integer ? bits - 1
                                                 : bits;
  return static_cast<double>((std::uint64_t{1} << magnitude) - 1);
}

std::span<const Type> all_types() {
  return types;
}
std::span<const Format> all_formats() {
  return formats;
}

const Type* find_type(GLenum name) {
  const auto* found = std::ranges::find(types, name, &Type::name);
  return found == std::end(types) ? nullptr : found;
}

const Format* find_format(GLenum name) {
  const auto* found = std::ranges::find(formats, name, &Format::name);
  return found == std::end(formats) ? nullptr : found;
}

bool go_together(const Format& format, const Type& type) {
  return !type.is_packed() || (type.fields() == format.components && format.name != GL_BGR);
}

bool describes_pixels(GLenum format_name, GLenum type_name, const Size& size) {
  const Format* format = find_format(format_name);
  const Type* type = find_type(type_name);
  return format != nullptr && type != nullptr && go_together(*format, *type) &&
         std::ranges::min(size) > 0;
}

PixelStore without_slices(PixelStore store) {
  store.image_height = store.skip_images = 0;
  return store;
}

Texels::Texels(const Format& in_format, const Type& in_type, const Size& of_size)
    : format(in_format), type(in_type), size(of_size), values(index(0, 0, size[2], 0)) {}

std::size_t Layout::row_stride() const {
  const std::size_t pixels = store.row_length > 0 ? store.row_length : size[0];
  const std::size_t bytes = (pixels * pixel_bits() + 7) / 8;
  return (bytes + store.alignment - 1) / store.alignment * store.alignment;
}

std::size_t Layout::bit_offset(int x, int y, int z) const {
  const std::size_t slice_rows = store.image_height > 0 ? store.image_height : size[1];
  const std::size_t row = (store.skip_images + z) * slice_rows + store.skip_rows + y;
  return 8 * row * row_stride() + (store.skip_pixels + x) * pixel_bits();
}

std::size_t Layout::byte_size() const {
  return (bit_offset(size[0], size[1] - 1, size[2] - 1) + 7) / 8;
}

std::span<const std::uint8_t> Layout::row(const std::uint8_t* bytes, int y, int z) const {
  return {bytes + bit_offset(0, y, z) / 8, bytes + (bit_offset(size[0], y, z) + 7) / 8};
}

Layout Layout::of_row(int y, int z) const {
  Layout one = {format, type, {size[0], 1, 1}, store};
  if (store.image_height == 0) one.store.image_height = size[1];
  one.store.skip_rows += y;
  one.store.skip_images += z;
  return one;
}

double Layout::at(const std::uint8_t* bytes, const Size& pixel, int c) const {
  return value_of(type, Place(*this, bit_offset(pixel[0], pixel[1], pixel[2]), c).get(bytes));
}

Texels Layout::read(const std::uint8_t* bytes) const {
  Texels texels(format, type, size);
  auto next = texels.values.begin();
  for_each_place(*this, [&](const Place& place) { *next++ = value_of(type, place.get(bytes)); });
  return texels;
}

void Layout::write(const Texels& texels, std::uint8_t* bytes) const {
  auto next = texels.values.begin();
  for_each_place(*this, [&](const Place& place) { place.set(bytes, bits_of(type, *next++)); });
}

double round_to_half(double value) {
  return half_value(half_bits(value));
}

harness::Picture picture_of(const Texels& texels) {
  const auto [width, height, depth] = texels.size;
  const int count = texels.format.components;
  const bool reversed = texels.format.name == GL_BGR || texels.format.name == GL_BGRA;
  const std::array<int, 4> order = {reversed ? 2 : 0, count < 3 ? 0 : 1,
                                    count < 3 || reversed ? 0 : 2, count - 1};
  harness::Picture picture = {width, height, {}};
  picture.pixels.reserve(std::size_t{4} * width * height);
  for (std::size_t at = 0; at < texels.index(0, 0, 1, 0); at += count) {
    for (const int c : order) {
      const double fraction = texels.values[at + c] / texels.type.largest(c);
      const double level = fraction > 0 ? std::min(fraction, 1.0) * 255 : 0;
      picture.pixels.push_back(static_cast<std::uint8_t>(std::lround(level)));
    }
    if (count % 2 == 1) picture.pixels.back() = 255;
  }
  return picture;
}

}  // namespace glung::cases::images
