// The pixel store, transfer, maps and zoom.
#include <bit>

#include "legacy/handlers.hpp"

namespace glung::legacy {

int* pixel_store_mode(Context& c, GLenum name) {
  for (const StoreMode& mode : store_modes) {
    if (name == mode.pack) return &(c.pack.*mode.member);
    if (name == mode.unpack) return &(c.unpack.*mode.member);
  }
  return nullptr;
}

void pixel_storei(Context& c, GLenum name, GLint value) {
  int* const mode = pixel_store_mode(c, name);
  if (is_any(name,
             {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES, GL_PACK_LSB_FIRST, GL_UNPACK_LSB_FIRST}))
    value = value != 0;
  const bool is_alignment = name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT;
  if (mode != nullptr && (is_alignment ? !is_any(value, {1, 2, 4, 8}) : value < 0))
    return c.raise(GL_INVALID_VALUE);
  if (mode != nullptr) *mode = value;
  if (driver_has_mode(c, name)) driver::PixelStorei(name, value);
}

void pixel_storef(Context& c, GLenum name, GLfloat value) {
  GLint rounded = 0;
  deliver(answer(value), &rounded);
  pixel_storei(c, name, rounded);
}

Field transfer_field(Context& c, GLenum name) {
  PixelTransfer& transfer = c.transfer;
  constexpr std::array<GLenum, 4> scales = {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE,
                                            GL_ALPHA_SCALE};
  for (int i = 0; i < 4; ++i) {
    // Each bias is named after its scale.
    if (name - scales[i] < 2)
      return Field::number(
          reinterpret_cast<float*>(name == scales[i] ? &transfer.scale : &transfer.bias)[i]);
  }
  switch (name) {
    case GL_DEPTH_SCALE: return Field::number(transfer.depth_scale);
    case GL_DEPTH_BIAS: return Field::number(transfer.depth_bias);
    case GL_INDEX_SHIFT: return Field::number(transfer.index_shift, -1024, 1024);
    case GL_INDEX_OFFSET: return Field::number(transfer.index_offset);
    case GL_MAP_COLOR: return Field::flag(transfer.maps_colours);
    case GL_MAP_STENCIL: return Field::flag(transfer.maps_stencil);
    default: return {};
  }
}

void set_pixel_transfer(Context& c, GLenum name, const Values& values) {
  if (std::isnan(values.numbers[0])) return c.raise(GL_INVALID_VALUE);
  transfer_field(c, name).set(c, values);
}

void pixel_zoom(Context& c, GLfloat x, GLfloat y) {
  c.transfer.zoom_x = x;
  c.transfer.zoom_y = y;
}

void set_pixel_map(Context& c, GLenum map, const std::vector<float>& values) {
  const auto index = index_among(map, GL_PIXEL_MAP_I_TO_I, c.pixel_maps.size());
  if (values.empty()) return c.raise(GL_INVALID_VALUE);
  if (!index) return c.raise(GL_INVALID_ENUM);
  if (map <= GL_PIXEL_MAP_I_TO_A && !std::has_single_bit(values.size()))
    return c.raise(GL_INVALID_VALUE);
  c.pixel_maps[*index] = values;
  for (float& value : c.pixel_maps[*index])
    value = clamped(Float4{value}, 0, map <= GL_PIXEL_MAP_S_TO_S ? 0x1p24F : 1)[0];
}

Answer get_pixel_map(Context& c, GLenum map) {
  const auto index = index_among(map, GL_PIXEL_MAP_I_TO_I, c.pixel_maps.size());
  if (!index) return Field().get(c);
  return {{c.pixel_maps[*index].begin(), c.pixel_maps[*index].end()}, map > GL_PIXEL_MAP_S_TO_S};
}

}  // namespace glung::legacy
