// The images of textures. A format that a core or ES context lacks is stored as RGBA, and a swizzle
// makes it sample as it did. So copying into it and rendering to it need no case of their own.
#include "gl/texture_format.hpp"
#include "legacy/handlers.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {
namespace {

using image::Extent;

// Which image of a texture, and for a part of it, where that begins.
struct Place {
  GLenum target;
  GLint level;
  std::array<GLint, 3> offset = {};

  int dimensions() const {
    return is_any(target, {GL_TEXTURE_1D, GL_PROXY_TEXTURE_1D})   ? 1
           : is_any(target, {GL_TEXTURE_3D, GL_PROXY_TEXTURE_3D}) ? 3
                                                                  : 2;
  }
  std::pair<int, int> key() const {
    return {index_among(target, GL_TEXTURE_CUBE_MAP_POSITIVE_X, 6).value_or(0), level};
  }
};

bool is_depth_format(GLint internal) {
  return is_any(internal, {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24,
                           GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT32F, GL_DEPTH_STENCIL,
                           GL_DEPTH24_STENCIL8});
}

GLint stored_format(const Context& c, GLint internal) {
  const std::string_view sampled = gl::sampled_channels(internal);
  if (sampled.empty()) return static_cast<GLint>(drivers_depth_format(c, internal));
  if (c.is_es || !sampled.starts_with("RGB") || internal == 4) return GL_RGBA8;
  return internal == 3 ? GL_RGB8 : internal;
}

// Hands the driver an image, which is new if it has an internal format, or else a part of one.
void send(const Context& c, const Place& at, GLint internal, Extent size, GLenum format,
          GLenum type, const void* data) {
  const GLenum target = drivers_target(c, at.target);
  const auto [x, y, z] = at.offset;
  const auto [w, h, d] = size;
  if (target == GL_TEXTURE_1D) {
    internal != 0 ? driver::TexImage1D(target, at.level, internal, w, 0, format, type, data)
                  : driver::TexSubImage1D(target, at.level, x, w, format, type, data);
  } else if (is_any(target, {GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY, 0x9009 /* an array of cubes */})) {
    internal != 0 ? driver::TexImage3D(target, at.level, internal, w, h, d, 0, format, type, data)
                  : driver::TexSubImage3D(target, at.level, x, y, z, w, h, d, format, type, data);
  } else {
    internal != 0 ? driver::TexImage2D(target, at.level, internal, w, h, 0, format, type, data)
                  : driver::TexSubImage2D(target, at.level, x, y, w, h, format, type, data);
  }
}

// `stored` is the format of the driver's image, and is_new says whether to make that.
void upload(Context& c, const Place& at, GLint stored, bool is_new, Extent size,
            const Pixels& pixels) {
  const gl::PixelFormat& given = pixels.format();
  const GLint internal = is_new ? stored : 0;
  const bool is_colour = !given.channels.empty() || given.format == GL_COLOR_INDEX;
  const bool is_legacy =
      is_any(given.format, {GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_ALPHA, GL_COLOR_INDEX});
  const bool es_refuses =
      c.is_es && stored == GL_RGBA8 && (given.format != GL_RGBA || given.type != GL_UNSIGNED_BYTE);
  if (!is_colour || !(is_legacy || es_refuses || c.transfer.changes_colours())) {
    // ES wants a depth's type to match its size, even with no pixels.
    const GLenum type =
        c.is_es && pixels.is_null() && is_any(stored, {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24})
            ? GL_UNSIGNED_INT
            : given.type;
    if (pixels.is_as_given()) return send(c, at, internal, size, given.format, type, pixels.data());
    const Pixels copy = pixels.copy(c);
    const TightPixels tight(c, TightPixels::unpack);
    return send(c, at, internal, size, given.format, type, copy.data());
  }
  if (pixels.error() != GL_NO_ERROR) return c.raise(pixels.error());
  const Pixels copy = pixels.copy(c);
  if (copy.is_null() && !is_new) return;
  const Colours colours = copy.is_null() ? Colours() : copy.colours(c);
  const TightPixels tight(c, TightPixels::unpack);
  send(c, at, internal, size, GL_RGBA, GL_UNSIGNED_BYTE, colours.pixels.data());
}

bool fits(const Place& at, Extent size) {
  const bool is_cube =
      at.target == GL_PROXY_TEXTURE_CUBE_MAP || target_named(at.target) == Texture::cube;
  const int most = driver::integer(is_cube                ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                   : at.dimensions() == 3 ? GL_MAX_3D_TEXTURE_SIZE
                                                          : GL_MAX_TEXTURE_SIZE);
  return at.level >= 0 && at.level < 31 && std::ranges::min(size.sides()) >= 0 &&
         size.longest() <= most >> at.level;
}

void note_level(Context& c, const Place& at, GLint internal, Extent size, GLint border = 0) {
  Texture* const texture = bound_texture(c, at.target);
  if (texture == nullptr || !fits(at, size)) return;
  texture->levels[at.key()] = {size, internal, border};
  if (texture->levels.size() == 1 ||
      static_cast<float>(at.level) == texture->parameters.base_level) {
    texture->is_depth = is_depth_format(internal);
    constexpr GLint dxt1_rgb = 0x83F0;
    imitate_format(c, *texture, internal == dxt1_rgb ? "RGB1" : gl::sampled_channels(internal));
  }
  update_completeness(*texture);
}

// For GL_GENERATE_MIPMAP.
void follow_with_mipmaps(Context& c, const Place& at) {
  const Texture* const texture = bound_texture(c, at.target);
  if (texture == nullptr || !texture->parameters.generates_mipmaps) return;
  const auto has_base = [&](int face) { return texture->levels.contains({face, at.level}); };
  const bool is_whole = texture->target != GL_TEXTURE_CUBE_MAP ||
                        std::ranges::all_of(std::array{0, 1, 2, 3, 4, 5}, has_base);
  if (is_whole && static_cast<float>(at.level) == texture->parameters.base_level)
    generate_mipmap(c, texture->target);
}

// A border of texels is left out, as most drivers leave it out.
Extent without_border(Extent size, int dimensions, int border) {
  return {size.width - 2 * border, size.height - (dimensions > 1 ? 2 * border : 0),
          size.depth - (dimensions > 2 ? 2 * border : 0)};
}

void set_image(Context& c, const Place& at, GLint internal, Extent whole, GLint border,
               const Pixels& pixels) {
  if (border != 0 && border != 1) return c.raise(GL_INVALID_VALUE);
  const Extent size = without_border(whole, at.dimensions(), border);
  if (is_proxy(at.target)) {
    c.proxies[at.target].levels[at.key()] =
        fits(at, size) ? Texture::Level{size, internal, border} : Texture::Level{{0, 0, 0}, 0, 0};
    return;
  }
  if (target_named(at.target) && !fits(at, size)) return c.raise(GL_INVALID_VALUE);
  if (!gl::sampled_channels(internal).empty() && pixels.error() != GL_NO_ERROR)
    return c.raise(pixels.error());
  // An image that the driver refuses leaves the texture as it was.
  c.raise(driver::GetError());
  upload(c, at, stored_format(c, internal), true, size,
         border == 0 ? pixels : pixels.inner(at.dimensions()));
  if (const GLenum error = driver::GetError()) return c.raise(error);
  note_level(c, at, internal, size, border);
  follow_with_mipmaps(c, at);
}

const Texture::Level* level_at(Context& c, const Place& at) {
  const Texture* const texture =
      is_proxy(at.target) ? &c.proxies[at.target] : bound_texture(c, at.target);
  return texture != nullptr && texture->levels.contains(at.key()) ? &texture->levels.at(at.key())
                                                                  : nullptr;
}

void set_part(Context& c, const Place& at, Extent size, const Pixels& pixels) {
  const Texture::Level* const level = level_at(c, at);
  upload(c, at, level == nullptr ? 0 : stored_format(c, level->internal_format), false, size,
         pixels);
  follow_with_mipmaps(c, at);
}

// ES copies no depth into a texture, but lets a framebuffer be copied into another.
void blit_depth(const Place& at, GLuint texture, GLint x, GLint y, Extent size) {
  const GLint outer = driver::integer(GL_DRAW_FRAMEBUFFER_BINDING);
  const driver::Switched scissor(GL_SCISSOR_TEST, false);
  GLuint framebuffer = 0;
  driver::GenFramebuffers(1, &framebuffer);
  driver::BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  driver::FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, at.target, texture,
                               at.level);
  const auto [left, bottom, layer] = at.offset;
  driver::BlitFramebuffer(x, y, x + size.width, y + size.height, left, bottom, left + size.width,
                          bottom + size.height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  driver::BindFramebuffer(GL_DRAW_FRAMEBUFFER, outer);
  driver::DeleteFramebuffers(1, &framebuffer);
}

// For a buffer of another format than the texture's, such as one of 32 bits.
void read_depth_into(Context& c, const Place& at, GLint x, GLint y, Extent size) {
  std::vector<GLuint> depths(static_cast<std::size_t>(size.width) * size.height);
  const TightPixels packed(c, TightPixels::pack), unpacked(c, TightPixels::unpack);
  driver::ReadPixels(x, y, size.width, size.height, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                     depths.data());
  send(c, at, 0, size, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, depths.data());
}

void copy_part(Context& c, const Place& at, GLint x, GLint y, Extent size) {
  const Texture* const texture = bound_texture(c, at.target);
  const Texture::Level* const level = level_at(c, at);
  const bool is_classic = level != nullptr && !gl::sampled_channels(level->internal_format).empty();
  const auto [left, bottom, layer] = at.offset;
  if (size.width < 0 || size.height < 0) return c.raise(GL_INVALID_VALUE);
  if (is_classic && (c.is_es || c.transfer.changes_colours())) {
    // ES would refuse to fill in an alpha that the window lacks.
    const Colours colours = read_colours(c, x, y, size.width, size.height);
    return set_part(c, at, size, Pixels(colours.pixels.data(), GL_RGBA, GL_UNSIGNED_BYTE, size));
  }
  if (c.is_es && level != nullptr && texture->is_depth) {
    c.raise(driver::GetError());
    blit_depth(at, texture->drivers_name, x, y, size);
    if (driver::GetError() != GL_NO_ERROR) read_depth_into(c, at, x, y, size);
  } else if (at.target == GL_TEXTURE_1D) {
    driver::CopyTexSubImage1D(at.target, at.level, left, x, y, size.width);
  } else if (is_any(at.target, {GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY})) {
    driver::CopyTexSubImage3D(at.target, at.level, left, bottom, layer, x, y, size.width,
                              size.height);
  } else {
    driver::CopyTexSubImage2D(at.target, at.level, left, bottom, x, y, size.width, size.height);
  }
  follow_with_mipmaps(c, at);
}

void copy_image(Context& c, const Place& at, GLint internal, GLint x, GLint y, Extent whole,
                GLint border) {
  if (gl::sampled_channels(internal).empty() && !is_depth_format(internal) &&
      at.dimensions() == 2) {
    driver::CopyTexImage2D(at.target, at.level, internal, x, y, whole.width, whole.height, border);
    return note_level(c, at, internal, whole);
  }
  // ES copies depth only between buffers of one format.
  const bool has_stencil =
      c.is_es && is_depth_format(internal) && driver::integer(GL_STENCIL_BITS) > 0;
  if (has_stencil) internal = GL_DEPTH24_STENCIL8;
  const Extent size = without_border(whole, at.dimensions(), border);
  const Texture::Level* const old = level_at(c, at);
  if (old == nullptr || old->size != size || old->internal_format != internal) {
    const GLenum format = has_stencil                 ? GL_DEPTH_STENCIL
                          : is_depth_format(internal) ? GL_DEPTH_COMPONENT
                                                      : GL_RGBA;
    const GLenum type = has_stencil ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE;
    set_image(c, at, internal, whole, border, Pixels(nullptr, format, type, whole));
  }
  copy_part(c, at, x + border, y + (at.dimensions() > 1 ? border : 0), size);
}

// Through a framebuffer, since ES has no other way.
Colours read_level(Context& c, const Place& at, const Texture& texture, Extent size) {
  Colours colours = {size, {}};
  const GLint outer = driver::integer(GL_READ_FRAMEBUFFER_BINDING);
  GLuint framebuffer = 0;
  driver::GenFramebuffers(1, &framebuffer);
  driver::BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  for (int layer = 0; layer < size.depth; ++layer) {
    at.dimensions() == 2
        ? driver::FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, at.target,
                                       texture.drivers_name, at.level)
        : driver::FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          texture.drivers_name, at.level, layer);
    const Colours slice = read_colours(c, 0, 0, size.width, size.height);
    colours.pixels.insert(colours.pixels.end(), slice.pixels.begin(), slice.pixels.end());
  }
  driver::BindFramebuffer(GL_READ_FRAMEBUFFER, outer);
  driver::DeleteFramebuffers(1, &framebuffer);
  return colours;
}

}  // namespace

bool is_proxy(GLenum target) {
  return is_any(target, {GL_PROXY_TEXTURE_1D, GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_3D,
                         GL_PROXY_TEXTURE_CUBE_MAP, GL_PROXY_TEXTURE_RECTANGLE});
}

// The fixed pipeline leaves out a unit whose texture is incomplete, where a shader would read
// black.
void update_completeness(Texture& texture) {
  const Texture::Parameters& p = texture.parameters;
  const int base = static_cast<int>(std::min(p.base_level, 31.0F));
  const auto first = texture.levels.find({0, base});
  texture.is_complete =
      first != texture.levels.end() && std::ranges::min(first->second.size.sides()) > 0;
  for (int face = 0; face < (texture.target == GL_TEXTURE_CUBE_MAP ? 6 : 1) && texture.is_complete;
       ++face) {
    Extent size = first->second.size;
    for (int level = base; texture.is_complete; ++level, size = size.halved()) {
      const auto found = texture.levels.find({face, level});
      texture.is_complete = found != texture.levels.end() && found->second.size == size;
      if (size.longest() == 1 || static_cast<float>(level) >= p.max_level ||
          is_any(p.min_filter, {GL_NEAREST, GL_LINEAR}))
        break;
    }
  }
}

void imitate_format(const Context& c, Texture& texture, std::string_view sampled) {
  if (texture.is_depth) {
    const GLenum mode = texture.parameters.depth_mode;
    sampled = mode == GL_LUMINANCE   ? "RRR1"
              : mode == GL_INTENSITY ? "RRRR"
              : mode == GL_ALPHA     ? "000R"
                                     : "R001";
  }
  if (sampled.empty()) sampled = "RGBA";
  if (std::exchange(texture.sampled, sampled) == sampled || driver::is_webgl) return;
  constexpr std::string_view letters = "RGBA01";
  constexpr std::array<GLint, 6> names = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE};
  for (int i = 0; i < 4; ++i) {
    driver::TexParameteri(drivers_target(c, texture.target), GL_TEXTURE_SWIZZLE_R + i,
                          names[letters.find(sampled[i])]);
  }
}

void generate_mipmap(Context& c, GLenum target) {
  driver::GenerateMipmap(drivers_target(c, target));
  Texture* const texture = bound_texture(c, target);
  if (texture == nullptr) return;
  for (auto [key, level] : std::map(texture->levels)) {
    if (static_cast<float>(key.second) != texture->parameters.base_level) continue;
    for (int next = key.second + 1; level.size.longest() > 1; ++next) {
      level.size = level.size.halved();
      texture->levels[{key.first, next}] = level;
    }
  }
  update_completeness(*texture);
}

void tex_image_1d(Context& c, GLenum target, GLint level, GLint internal, GLsizei width,
                  GLint border, GLenum, GLenum, const Pixels& pixels) {
  set_image(c, {target, level}, internal, {width}, border, pixels);
}

void tex_image_2d(Context& c, GLenum target, GLint level, GLint internal, GLsizei width,
                  GLsizei height, GLint border, GLenum, GLenum, const Pixels& pixels) {
  set_image(c, {target, level}, internal, {width, height}, border, pixels);
}

void tex_image_3d(Context& c, GLenum target, GLint level, GLint internal, GLsizei width,
                  GLsizei height, GLsizei depth, GLint border, GLenum, GLenum,
                  const Pixels& pixels) {
  set_image(c, {target, level}, internal, {width, height, depth}, border, pixels);
}

void tex_sub_image_1d(Context& c, GLenum target, GLint level, GLint x, GLsizei width, GLenum,
                      GLenum, const Pixels& pixels) {
  set_part(c, {target, level, {x}}, {width}, pixels);
}

void tex_sub_image_2d(Context& c, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                      GLsizei height, GLenum, GLenum, const Pixels& pixels) {
  set_part(c, {target, level, {x, y}}, {width, height}, pixels);
}

void tex_sub_image_3d(Context& c, GLenum target, GLint level, GLint x, GLint y, GLint z,
                      GLsizei width, GLsizei height, GLsizei depth, GLenum, GLenum,
                      const Pixels& pixels) {
  set_part(c, {target, level, {x, y, z}}, {width, height, depth}, pixels);
}

void copy_tex_image_1d(Context& c, GLenum target, GLint level, GLenum internal, GLint x, GLint y,
                       GLsizei width, GLint border) {
  copy_image(c, {target, level}, static_cast<GLint>(internal), x, y, {width}, border);
}

void copy_tex_image_2d(Context& c, GLenum target, GLint level, GLenum internal, GLint x, GLint y,
                       GLsizei width, GLsizei height, GLint border) {
  copy_image(c, {target, level}, static_cast<GLint>(internal), x, y, {width, height}, border);
}

void copy_tex_sub_image_1d(Context& c, GLenum target, GLint level, GLint left, GLint x, GLint y,
                           GLsizei width) {
  copy_part(c, {target, level, {left}}, x, y, {width});
}

void copy_tex_sub_image_2d(Context& c, GLenum target, GLint level, GLint left, GLint bottom,
                           GLint x, GLint y, GLsizei width, GLsizei height) {
  copy_part(c, {target, level, {left, bottom}}, x, y, {width, height});
}

void copy_tex_sub_image_3d(Context& c, GLenum target, GLint level, GLint left, GLint bottom,
                           GLint layer, GLint x, GLint y, GLsizei width, GLsizei height) {
  copy_part(c, {target, level, {left, bottom, layer}}, x, y, {width, height});
}

void compressed_tex_image_2d(Context& c, GLenum target, GLint level, GLenum internal, GLsizei width,
                             GLsizei height, GLint border, GLsizei bytes, const void* data) {
  driver::CompressedTexImage2D(target, level, internal, width, height, border, bytes, data);
  note_level(c, {target, level}, static_cast<GLint>(internal), {width, height});
}

void tex_storage_2d(Context& c, GLenum target, GLsizei levels, GLenum internal, GLsizei width,
                    GLsizei height) {
  driver::TexStorage2D(target, levels, internal, width, height);
  Extent size = {width, height};
  for (int level = 0; level < std::min(levels, 31); ++level, size = size.halved()) {
    if (target != GL_TEXTURE_CUBE_MAP)
      note_level(c, {target, level}, static_cast<GLint>(internal), size);
    for (GLenum face = 0; face < 6 && target == GL_TEXTURE_CUBE_MAP; ++face) {
      note_level(c, {GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level}, static_cast<GLint>(internal),
                 size);
    }
  }
}

void get_tex_image(Context& c, GLenum target, GLint level, GLenum format, GLenum type, void* out) {
  const Texture::Level* const found = level_at(c, {target, level});
  const std::string_view sampled =
      found == nullptr ? "" : gl::sampled_channels(found->internal_format);
  const gl::PixelFormat wanted(format, type);
  if (sampled.empty() || wanted.channels.empty() || is_proxy(target))
    return driver::GetTexImage(target, level, format, type, out);
  const GLenum error = Pixels(out, format, type, found->size).error();
  if (error != GL_NO_ERROR) return c.raise(error);

  Colours colours = {found->size, {}};
  if (c.is_es) {
    colours = read_level(c, {target, level}, *bound_texture(c, target), found->size);
  } else {
    colours.pixels.resize(static_cast<std::size_t>(found->size.height) * found->size.depth *
                          found->size.width);
    const TightPixels tight(c, TightPixels::pack);
    driver::GetTexImage(target, level, GL_RGBA, GL_UNSIGNED_BYTE, colours.pixels.data());
  }
  // Luminance and intensity come back as red alone.
  for (auto& pixel : colours.pixels) {
    for (int i = 0; i < 4; ++i) {
      if (sampled[i] != "RGBA"[i]) pixel[i] = i == 3 ? 255 : 0;
    }
  }
  if (!colours.pixels.empty()) pack_colours(c, colours, wanted, out, false);
}

Answer get_tex_level_parameter(Context& c, GLenum target, GLint level, GLenum name) {
  if (level < 0) {
    c.raise(GL_INVALID_VALUE);
    return Answer();
  }
  const Place at = {target, level};
  const Texture::Level* const found = level_at(c, at);
  if (found == nullptr) {
    const bool is_removed =
        is_any(name, {GL_TEXTURE_BORDER, GL_TEXTURE_LUMINANCE_SIZE, GL_TEXTURE_INTENSITY_SIZE});
    if (!is_removed && !is_proxy(target) && !(c.is_es && target_named(target))) return ask_driver;
    return answer(name == GL_TEXTURE_INTERNAL_FORMAT && !is_proxy(target) ? GL_RGBA : 0);
  }

  const std::string_view sampled = gl::sampled_channels(found->internal_format);
  const auto bits_if = [](bool has) { return answer(has ? 8 : 0); };
  const Extent whole = without_border(found->size, at.dimensions(), -found->border);
  switch (name) {
    case GL_TEXTURE_WIDTH: return answer(whole.width);
    case GL_TEXTURE_HEIGHT: return answer(whole.height);
    case GL_TEXTURE_DEPTH: return answer(whole.depth);
    case GL_TEXTURE_BORDER: return answer(found->border);
    case GL_TEXTURE_INTERNAL_FORMAT: return answer(found->internal_format);
    case GL_TEXTURE_LUMINANCE_SIZE: return bits_if(sampled == "RRR1" || sampled == "RRRA");
    case GL_TEXTURE_INTENSITY_SIZE: return bits_if(sampled == "RRRR");
  }
  if (sampled.empty() && !is_proxy(target)) return ask_driver;
  if (is_any(name, {GL_TEXTURE_RED_SIZE, GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_BLUE_SIZE}))
    return bits_if(sampled.starts_with("RGB"));
  if (name == GL_TEXTURE_ALPHA_SIZE) return bits_if(sampled.ends_with('A'));
  return is_proxy(target) || c.is_es ? answer(0) : ask_driver;
}

}  // namespace glung::legacy
