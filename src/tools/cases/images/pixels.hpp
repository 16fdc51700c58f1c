// GL's pixel formats and addressing, one component at a time. This shares nothing with the library,
// which it serves to check.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tools/harness/opengl.hpp"
#include "tools/harness/trace.hpp"

namespace glung::cases::images {

struct PixelStore {
  int alignment = 4, row_length = 0, skip_rows = 0, skip_pixels = 0;
  int image_height = 0, skip_images = 0, swap_bytes = 0, lsb_first = 0;
};

inline constexpr PixelStore tight = {.alignment = 1};

// The modes that apply to an image of fewer than three dimensions.
PixelStore without_slices(PixelStore store);

enum class Direction { unpack, pack };
PixelStore current_pixel_store(Direction direction);
void set_pixel_store(Direction direction, const PixelStore& store);

struct Type {
  enum class Kind { bit, unsigned_integer, signed_integer, real, packed };

  GLenum name;
  Kind kind;
  int bits;
  std::array<int, 4> field_bits = {};
  std::array<int, 4> field_shifts = {};

  bool is_packed() const { return kind == Kind::packed; }
  int fields() const { return field_bits[3] != 0 ? 4 : 3; }
  double largest(int component) const;  // of an integer or a field
};

struct Format {
  GLenum name;
  int components;

  bool is_index() const { return name == GL_COLOR_INDEX || name == GL_STENCIL_INDEX; }
};

std::span<const Type> all_types();
std::span<const Format> all_formats();
// Null for an unknown name.
const Type* find_type(GLenum name);
const Format* find_format(GLenum name);
bool go_together(const Format& format, const Type& type);

using Size = std::array<int, 3>;

bool describes_pixels(GLenum format_name, GLenum type_name, const Size& size);

// Components in memory order, each as the number that is stored.
struct Texels {
  Texels(const Format& in_format, const Type& in_type, const Size& of_size);

  std::size_t index(int x, int y, int z, int c) const {
    return ((std::size_t{1} * z * size[1] + y) * size[0] + x) * format.components + c;
  }
  double at(int x, int y, int z, int c) const { return values[index(x, y, z, c)]; }

  // Sets every component to value(x, y, z, c).
  template <class Value>
  void fill(const Value& value) {
    auto next = values.begin();
    for (int z = 0; z < size[2]; ++z) {
      for (int y = 0; y < size[1]; ++y) {
        for (int x = 0; x < size[0]; ++x) {
          for (int c = 0; c < format.components; ++c) *next++ = value(x, y, z, c);
        }
      }
    }
  }

  Format format;
  Type type;
  Size size;
  std::vector<double> values;
};

struct Layout {
  std::size_t pixel_bits() const { return type.bits * (type.is_packed() ? 1 : format.components); }
  std::size_t row_bytes() const { return (size[0] * pixel_bits() + 7) / 8; }
  std::size_t row_stride() const;
  std::size_t bit_offset(int x, int y, int z) const;
  std::size_t byte_size() const;
  bool swaps() const { return store.swap_bytes != 0 && type.bits > 8; }

  // The bytes that hold a row, and the layout of that row alone in the same memory.
  std::span<const std::uint8_t> row(const std::uint8_t* bytes, int y, int z) const;
  Layout of_row(int y, int z) const;

  double at(const std::uint8_t* bytes, const Size& pixel, int c) const;
  Texels read(const std::uint8_t* bytes) const;
  // Leaves the bits between the pixels as they are. All NaNs get the same bits: CPUs differ there.
  void write(const Texels& texels, std::uint8_t* bytes) const;

  Format format;
  Type type;
  Size size;
  PixelStore store = tight;
};

// The half-precision number nearest to a value.
double round_to_half(double value);

// The first slice, roughly as it would look.
harness::Picture picture_of(const Texels& texels);

}  // namespace glung::cases::images
