// Switches, and the state of points, lines, polygons and the alpha test.
#include "legacy/handlers.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {
namespace {

// Whether the driver has the capability too, and must follow ours.
bool is_also_the_drivers(const Context& c, GLenum name) {
  if (index_among(name, GL_CLIP_PLANE0, clip_plane_count)) return c.renderer.has_clip_distances();
  return !c.is_es && is_any(name, {GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT});
}

void set_switch(Context& c, GLenum name, bool on) {
  constexpr GLenum convolution_1d = 0x8010, histogram = 0x8024, minmax = 0x802E,
                   colour_table = 0x80D0;
  constexpr GLenum vertex_program = 0x8620, fragment_program = 0x8804;
  if (index_among(name, convolution_1d, 3) || index_among(name, colour_table, 3) ||
      is_any(name, {histogram, minmax})) {
    return on ? c.refuse("the imaging subset") : void();
  }
  if (is_any(name, {vertex_program, fragment_program}))
    return on ? c.refuse("an assembly program") : void();
  if (c.is_es && name == GL_COLOR_LOGIC_OP && on && !c.renderer.has_framebuffer_fetch())
    return c.refuse("a logic operation without GL_EXT_shader_framebuffer_fetch");

  bool* const own = own_switch(c, name);
  if (own != nullptr && *own == on) return;
  c.flush();
  if (name == GL_COLOR_MATERIAL)
    track_colour(c, c.current[attribute::colour], c.lighting.materials);
  if (own != nullptr) *own = on;
  if (own == nullptr || is_also_the_drivers(c, name)) driver::set_enabled(name, on);
}

}  // namespace

bool* own_switch(Context& c, GLenum name) {
  Switches& on = c.on;
  if (const auto i = index_among(name, GL_LIGHT0, light_count)) return &on.lights[*i];
  if (const auto i = index_among(name, GL_CLIP_PLANE0, clip_plane_count))
    return &on.clip_planes[*i];
  if (const auto i = index_among(name, GL_MAP1_COLOR_4, Map::kind_count)) return &on.maps[0][*i];
  if (const auto i = index_among(name, GL_MAP2_COLOR_4, Map::kind_count)) return &on.maps[1][*i];
  if (c.unit() != nullptr) {
    if (const auto i = index_among(name, GL_TEXTURE_GEN_S, 4))
      return &on.units[c.active_unit].gen[*i];
    const auto target = target_named(name);
    if (target && texture_targets[*target] == name)
      return &on.units[c.active_unit].targets[*target];
  }
  switch (name) {
    case GL_LIGHTING: return &on.lighting;
    case GL_COLOR_MATERIAL: return &on.colour_material;
    case GL_NORMALIZE: return &on.normalize;
    case GL_RESCALE_NORMAL: return &on.rescale_normal;
    case GL_FOG: return &on.fog;
    case GL_COLOR_SUM: return &on.colour_sum;
    case GL_ALPHA_TEST: return &on.alpha_test;
    case GL_AUTO_NORMAL: return &on.auto_normal;
    case GL_POINT_SMOOTH: return &on.point_smooth;
    case GL_POINT_SPRITE: return &on.point_sprite;
    case GL_LINE_STIPPLE: return &on.line_stipple;
    case GL_POLYGON_STIPPLE: return &on.polygon_stipple;
    case GL_POLYGON_OFFSET_POINT: return &on.offset_points;
    case GL_POLYGON_OFFSET_LINE: return &on.offset_lines;
    case GL_COLOR_LOGIC_OP: return c.is_es ? &on.logic_op : nullptr;
    case GL_INDEX_LOGIC_OP: return &on.without_effect[name];
    case GL_LINE_SMOOTH:
    case GL_POLYGON_SMOOTH:
    case GL_MULTISAMPLE:
    case GL_SAMPLE_ALPHA_TO_ONE:
      return c.is_es ? &on.without_effect.try_emplace(name, name == GL_MULTISAMPLE).first->second
                     : nullptr;
    default: return nullptr;
  }
}

void enable(Context& c, GLenum name) {
  array_named(c, name) != nullptr ? enable_client_state(c, name) : set_switch(c, name, true);
}

void disable(Context& c, GLenum name) {
  array_named(c, name) != nullptr ? disable_client_state(c, name) : set_switch(c, name, false);
}

GLboolean is_enabled(Context& c, GLenum name) {
  if (const bool* const own = own_switch(c, name)) return *own;
  const ClientArray* const array = array_named(c, name);
  return array != nullptr ? array->is_enabled
                          : name != GL_INDEX_ARRAY && driver::IsEnabled(name) != GL_FALSE;
}

bool is_own_hint(GLenum name) {
  return index_among(name, GL_PERSPECTIVE_CORRECTION_HINT, 5) ||
         is_any(name, {GL_GENERATE_MIPMAP_HINT, GL_TEXTURE_COMPRESSION_HINT});
}

void hint(Context& c, GLenum name, GLenum mode) {
  if (!is_own_hint(name)) return driver::Hint(name, mode);
  is_any(mode, {GL_DONT_CARE, GL_FASTEST, GL_NICEST}) ? void(c.hints[name] = mode)
                                                      : c.raise(GL_INVALID_ENUM);
}

void alpha_func(Context& c, GLenum function, GLfloat reference) {
  if (function < GL_NEVER || function > GL_ALWAYS) return c.raise(GL_INVALID_ENUM);
  c.alpha_function = function;
  c.alpha_reference = clamped(Float4{reference})[0];
}

void point_size(Context& c, GLfloat size) {
  if (size <= 0) return c.raise(GL_INVALID_VALUE);
  c.points.size = size;
  if (!c.is_es) driver::PointSize(size);
}

Field point_field(Context& c, GLenum name) {
  switch (name) {
    case GL_POINT_SIZE_MIN: return Field::number(c.points.least, 0);
    case GL_POINT_SIZE_MAX: return Field::number(c.points.most, 0);
    case GL_POINT_FADE_THRESHOLD_SIZE: return Field::number(c.points.fade_size, 0);
    case GL_POINT_DISTANCE_ATTENUATION: return Field::vector(c.points.attenuation, 3);
    case GL_POINT_SPRITE_COORD_ORIGIN:
      return Field::choice<GL_UPPER_LEFT, GL_LOWER_LEFT>(c.points.sprite_origin);
    default: return {};
  }
}

void set_point_parameter(Context& c, GLenum name, const Values& values) {
  if (point_field(c, name).set(c, values) && !c.is_es && name == GL_POINT_SPRITE_COORD_ORIGIN) {
    driver::PointParameteri(name, static_cast<GLint>(c.points.sprite_origin));
  }
}

void line_width(Context& c, GLfloat width) {
  if (width <= 0) return c.raise(GL_INVALID_VALUE);
  c.lines.width = width;
  driver::LineWidth(std::min(width, c.renderer.widest_line()));
}

void line_stipple(Context& c, GLint repeat, GLushort pattern) {
  c.lines.stipple_repeat = static_cast<float>(std::clamp(repeat, 1, 256));
  c.lines.stipple = pattern;
}

// The driver's mode is for the program's own draws. Ours are filled, or else are lines and points.
void polygon_mode(Context& c, GLenum face, GLenum mode) {
  if (!is_any(face, {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK}) ||
      !is_any(mode, {GL_POINT, GL_LINE, GL_FILL}))
    return c.raise(GL_INVALID_ENUM);
  if (face != GL_BACK) c.polygon_modes[front] = mode;
  if (face != GL_FRONT) c.polygon_modes[back] = mode;
  if (!c.is_es)
    driver::PolygonMode(GL_FRONT_AND_BACK,
                        c.polygon_modes[front] == c.polygon_modes[back] ? mode : GL_FILL);
}

void polygon_stipple(Context& c, const Pixels& pixels) {
  const Pixels mask = pixels.copy(c);
  for (int y = 0; y < 32 && !mask.is_null(); ++y) {
    c.polygon_stipple[y] = 0;
    for (int x = 0; x < 32; ++x) c.polygon_stipple[y] |= std::uint32_t{mask.bit(x, y)} << x;
  }
}

void get_polygon_stipple(Context& c, GLubyte* mask) {
  const image::Layout layout(gl::PixelFormat(GL_COLOR_INDEX, GL_BITMAP).pixel, {32, 32}, c.pack);
  if (driver::integer(GL_PIXEL_PACK_BUFFER_BINDING) != 0)
    return c.refuse("reading the stipple into a buffer");
  for (int i = 0; i < 32 * 32; ++i) {
    const int at = layout.first_bit + i % 32, bit = layout.lsb_first ? 1 << at % 8 : 0x80 >> at % 8;
    GLubyte& byte = mask[layout.row_offset(i / 32, 0) + at / 8];
    byte = static_cast<GLubyte>((c.polygon_stipple[i / 32] >> i % 32 & 1) != 0 ? byte | bit
                                                                               : byte & ~bit);
  }
}

}  // namespace glung::legacy
