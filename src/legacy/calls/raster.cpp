// The raster position, and the commands that draw at it or read pixels.
#include "legacy/draw/draw.hpp"
#include "legacy/draw/vertex_stage.hpp"
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

// Whether a command at the raster position has anything to draw. The other render modes note it.
bool draws_at_raster(Context& c, GLenum token) {
  if (!c.raster.is_valid) return false;
  if (c.render_mode == GL_RENDER) return true;
  c.flush();
  if (c.render_mode == GL_FEEDBACK) {
    feed_back(c, static_cast<float>(token));
    feed_back(c, c.raster.values);
  }
  return false;
}

// Adds a fragment to the batch for each pixel that visit(add) names by add(x, y, depth).
template <class Visit>
void gather_fragments(Context& c, Visit visit) {
  c.gather_in(Space::window);
  Attributes values = c.raster.values;
  c.batch.let_vary(attribute::colour, origin);
  if (c.on.lighting || c.on.colour_sum) c.batch.let_vary(attribute::secondary, origin);
  if (c.on.fog) c.batch.let_vary(attribute::fog_coord, origin);
  for (int unit = 0; unit < unit_count; ++unit) {
    if (c.applied_texture(unit) != nullptr) c.batch.let_vary(attribute::texcoord(unit), origin);
  }
  const auto first = static_cast<Index>(c.batch.size());
  visit([&](float x, float y, float depth) {
    values[attribute::position] = Float4{x + 0.5F, y + 0.5F, depth, 1};
    c.batch.add(values);
  });
  c.batch.runs.push_back({Primitive::points, first, static_cast<Index>(c.batch.size()) - first});
}

// Calls visit(x, y, index of the source pixel) for each pixel of the window that a zoomed image
// covers.
template <class Visit>
void for_each_covered(const Context& c, image::Extent size, Visit visit) {
  const Float4 at = c.raster.values[attribute::position];
  for (int y = 0; y < c.window.height; ++y) {
    const float row = (static_cast<float>(y) + 0.5F - at[1]) / c.transfer.zoom_y;
    for (int x = 0; x < c.window.width && row >= 0 && row < static_cast<float>(size.height); ++x) {
      const float column = (static_cast<float>(x) + 0.5F - at[0]) / c.transfer.zoom_x;
      if (!(column >= 0 && column < static_cast<float>(size.width))) continue;
      visit(static_cast<float>(x), static_cast<float>(y),
            static_cast<std::size_t>(row) * size.width + static_cast<std::size_t>(column));
    }
  }
}

void draw_depths(Context& c, image::Extent size, const std::vector<double>& depths) {
  gather_fragments(c, [&](auto add) {
    for_each_covered(c, size, [&](float x, float y, std::size_t i) {
      add(x, y,
          clamped(Float4{static_cast<float>(depths[i]) * c.transfer.depth_scale +
                         c.transfer.depth_bias})[0]);
    });
  });
  c.flush();
}

// No shader can write a stencil value, so each value's pixels are drawn with it as the reference.
void draw_stencil(Context& c, image::Extent size, const std::vector<double>& values) {
  std::array<std::vector<Vec2f>, 256> places;
  for_each_covered(c, size, [&](float x, float y, std::size_t i) {
    std::size_t index = shifted_index(c, values[i]);
    const std::vector<float>& map = c.pixel_maps[1];
    if (c.transfer.maps_stencil)
      index = static_cast<std::size_t>(std::clamp(map[index & (map.size() - 1)], 0.0F, 255.0F));
    places[index % 256].push_back({x, y});
  });
  const List restore =
      save_attributes(c, GL_ENABLE_BIT | GL_STENCIL_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
  for (const GLenum name : {GL_DEPTH_TEST, GL_ALPHA_TEST}) disable(c, name);
  driver::Enable(GL_STENCIL_TEST);
  driver::ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  driver::StencilOp(GL_REPLACE, GL_REPLACE, GL_REPLACE);
  for (int value = 0; value < 256; ++value) {
    if (places[value].empty()) continue;
    driver::StencilFunc(GL_ALWAYS, value, ~0U);
    gather_fragments(c, [&](auto add) {
      for (const Vec2f place : places[value]) add(place.x, place.y, 0);
    });
    c.flush();
  }
  for (const Command& command : restore) command(c);
}

template <class Image>
void draw_colours(Context& c, const Image& image, image::Extent size) {
  c.renderer.draw_image(c, image, size, c.raster.values, {c.transfer.zoom_x, c.transfer.zoom_y},
                        Fragments::shaded);
}

// Where ES reads depths at all, it is as integers.
void read_depths(Context& c, GLint x, GLint y, image::Extent size, const gl::PixelFormat& format,
                 void* out) {
  const image::Layout layout(gl::PixelFormat(GL_DEPTH_COMPONENT, GL_FLOAT).pixel, size);
  std::vector<GLuint> integers(layout.end / sizeof(GLuint));
  {
    const TightPixels tight(c, TightPixels::pack);
    driver::ReadPixels(x, y, size.width, size.height, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                       integers.data());
  }
  std::vector<float> depths(integers.size());
  std::ranges::transform(integers, depths.begin(), [&](GLuint depth) {
    return clamped(Float4{fraction(depth) * c.transfer.depth_scale + c.transfer.depth_bias})[0];
  });
  pack_image(c, {reinterpret_cast<const std::byte*>(depths.data()), layout}, format, out);
}

}  // namespace

void raster_pos(Context& c, Float4 position) {
  Attributes values = c.current;
  values[attribute::position] = position;
  const Shaded vertex = VertexStage(c).shade(values, c.lighting.materials);
  const Clipper clipper(c);
  c.raster.is_valid = clipper.outside(vertex) == 0;
  if (!c.raster.is_valid) return;
  c.raster.values = vertex.values;
  c.raster.values[attribute::position] = Window().of(vertex.clip());
  if (c.fog.source != GL_FOG_COORD)
    c.raster.values[attribute::fog_coord][0] = length(xyz(vertex.eye));
  if (c.render_mode == GL_SELECT) note_hit(c, c.raster.values[attribute::position][2]);
}

void window_pos(Context& c, Float4 position) {
  const auto [at_near, at_far] = driver::floats<2>(GL_DEPTH_RANGE);
  c.raster = {c.current};
  c.raster.values[attribute::position] =
      Float4{position[0], position[1], at_near + clamped(position)[2] * (at_far - at_near), 1};
  for (const int which : {attribute::colour, attribute::secondary})
    c.raster.values[which] = clamped(c.current[which]);
  if (c.fog.source != GL_FOG_COORD) c.raster.values[attribute::fog_coord] = origin;
  if (c.render_mode == GL_SELECT) note_hit(c, c.raster.values[attribute::position][2]);
}

void bitmap(Context& c, GLsizei width, GLsizei height, GLfloat x_origin, GLfloat y_origin,
            GLfloat x_move, GLfloat y_move, const Pixels& pixels) {
  if (width < 0 || height < 0) return c.raise(GL_INVALID_VALUE);
  Float4& at = c.raster.values[attribute::position];
  const Pixels bits = pixels.copy(c);
  if (draws_at_raster(c, GL_BITMAP_TOKEN) && !bits.is_null()) {
    // A position that was meant to be whole may have been rounded to just below it.
    constexpr float slack = 1e-4F;
    const float left = std::floor(at[0] + slack - x_origin),
                bottom = std::floor(at[1] + slack - y_origin);
    gather_fragments(c, [&](auto add) {
      for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
          if (bits.bit(x, y))
            add(left + static_cast<float>(x), bottom + static_cast<float>(y), at[2]);
        }
      }
    });
    c.end_primitive();
  }
  if (c.raster.is_valid) at += Float4{x_move, y_move};
}

void draw_pixels(Context& c, GLsizei width, GLsizei height, GLenum format, GLenum,
                 const Pixels& pixels) {
  if (pixels.error() != GL_NO_ERROR) return c.raise(pixels.error());
  const Pixels copy = pixels.copy(c);
  if (!draws_at_raster(c, GL_DRAW_PIXEL_TOKEN) || copy.is_null()) return;
  if (format == GL_DEPTH_COMPONENT) return draw_depths(c, {width, height}, copy.numbers());
  if (format == GL_STENCIL_INDEX) return draw_stencil(c, {width, height}, copy.numbers());
  draw_colours(c, copy, {width, height});
}

void copy_pixels(Context& c, GLint x, GLint y, GLsizei width, GLsizei height, GLenum kind) {
  if (width < 0 || height < 0) return c.raise(GL_INVALID_VALUE);
  if (!is_any(kind, {GL_COLOR, GL_DEPTH, GL_STENCIL})) return c.raise(GL_INVALID_ENUM);
  if (!draws_at_raster(c, GL_COPY_PIXEL_TOKEN) || width == 0 || height == 0) return;
  if (kind == GL_COLOR) {
    Colours colours = read_colours(c, x, y, width, height);
    transfer_colours(c, colours);
    return draw_colours(c, colours, colours.size);
  }
  const gl::PixelFormat format(kind == GL_DEPTH ? GL_DEPTH_COMPONENT : GL_STENCIL_INDEX,
                               kind == GL_DEPTH ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE);
  std::vector<std::byte> bytes(image::Layout(format.pixel, {width, height}).end);
  {
    const TightPixels tight(c, TightPixels::pack);
    driver::ReadPixels(x, y, width, height, format.format, format.type, bytes.data());
  }
  draw_pixels(c, width, height, format.format, format.type,
              Pixels(bytes.data(), format.format, format.type, {width, height}));
}

void read_pixels(Context& c, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                 GLenum type, void* out) {
  const Pixels wanted(out, format, type, {width, height});
  const bool is_legacy = is_any(format, {GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_ALPHA});
  // What ES reads besides RGBA in bytes depends on the buffer, and only new code draws to a float
  // one.
  const bool es_refuses =
      c.is_es && (format != GL_RGBA ||
                  (type != GL_UNSIGNED_BYTE && driver::integer(GL_READ_FRAMEBUFFER_BINDING) == 0));
  if (wanted.format().channels.empty() ||
      !(is_legacy || es_refuses || c.transfer.changes_colours())) {
    const bool scales = c.transfer.depth_scale != 1 || c.transfer.depth_bias != 0;
    if (format != GL_DEPTH_COMPONENT || !(c.is_es || scales))
      return driver::ReadPixels(x, y, width, height, format, type, out);
  }
  if (wanted.error() != GL_NO_ERROR || wanted.is_empty()) return c.raise(wanted.error());
  if (format == GL_DEPTH_COMPONENT)
    return read_depths(c, x, y, {width, height}, wanted.format(), out);
  Colours colours = read_colours(c, x, y, width, height);
  transfer_colours(c, colours);
  pack_colours(c, colours, wanted.format(), out, true);
}

}  // namespace glung::legacy
