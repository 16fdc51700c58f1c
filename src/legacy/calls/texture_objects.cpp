// Texture objects: their names, bindings and parameters.
#include "legacy/handlers.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {
namespace {

using Parameters = Texture::Parameters;

// Legacy GL binds any name, and a core context only those that it made. So a name of the program's
// own invention stands for one of the driver's.
std::shared_ptr<Texture> find_or_make_texture(SharedObjects& shared, GLuint name) {
  const std::lock_guard lock(shared.mutex);
  if (const auto known = shared.textures.find(name); known != shared.textures.end())
    return known->second;
  auto texture = std::make_shared<Texture>();
  texture->name = texture->drivers_name = name;
  if (driver::IsTexture(name) == GL_FALSE || shared.hidden_textures.contains(name)) {
    driver::GenTextures(1, &texture->drivers_name);
    shared.hidden_textures.insert(texture->drivers_name);
  }
  return shared.textures[name] = texture;
}

GLuint drivers_name(Context& c, GLuint name) {
  const std::lock_guard lock(c.shared->mutex);
  const auto known = c.shared->textures.find(name);
  if (known != c.shared->textures.end()) return known->second->drivers_name;
  return c.shared->hidden_textures.contains(name) ? 0 : name;
}

// GL_CLAMP keeps the coordinate within 0 to 1, so that a linear filter takes at most half of the
// border colour. The shader does the first, and the driver's border the second.
void set_wraps(const Context& c, Texture& texture) {
  const Parameters& p = texture.parameters;
  const bool blends =
      p.mag_filter == GL_LINEAR &&
      !is_any(p.min_filter, {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR});
  const bool uses_border =
      blends && c.renderer.has_border_colours() && texture.target != GL_TEXTURE_CUBE_MAP;
  constexpr std::array<GLenum, 3> names = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
  texture.clamped = 0;
  for (int i = 0; i < (texture.target == GL_TEXTURE_1D ? 1 : 3); ++i) {
    GLenum wrap = p.wraps[i];
    if (wrap == GL_CLAMP) {
      wrap = uses_border ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE;
      texture.clamped |= uses_border ? 1U << i : 0;
    }
    if (wrap == GL_CLAMP_TO_BORDER && !c.renderer.has_border_colours()) wrap = GL_CLAMP_TO_EDGE;
    driver::TexParameteri(drivers_target(c, texture.target), names[i], static_cast<GLint>(wrap));
  }
}

Field parameter_field(Parameters& p, GLenum name) {
  constexpr GLenum mirror_clamp_to_edge = 0x8743;
  constexpr auto wrap = Field::choice<GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER,
                                      GL_MIRRORED_REPEAT, mirror_clamp_to_edge>;
  switch (name) {
    case GL_TEXTURE_MIN_FILTER:
      return Field::choice<GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST,
                           GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
                           GL_LINEAR_MIPMAP_LINEAR>(p.min_filter);
    case GL_TEXTURE_MAG_FILTER: return Field::choice<GL_NEAREST, GL_LINEAR>(p.mag_filter);
    case GL_TEXTURE_WRAP_S: return wrap(p.wraps[0]);
    case GL_TEXTURE_WRAP_T: return wrap(p.wraps[1]);
    case GL_TEXTURE_WRAP_R: return wrap(p.wraps[2]);
    case GL_TEXTURE_COMPARE_MODE:
      return Field::choice<GL_NONE, GL_COMPARE_REF_TO_TEXTURE>(p.compare_mode);
    case GL_DEPTH_TEXTURE_MODE:
      return Field::choice<GL_LUMINANCE, GL_INTENSITY, GL_ALPHA, GL_RED>(p.depth_mode);
    case GL_TEXTURE_BASE_LEVEL: return Field::number(p.base_level, 0);
    case GL_TEXTURE_MAX_LEVEL: return Field::number(p.max_level, 0);
    case GL_TEXTURE_PRIORITY: return Field::number(p.priority);
    case GL_TEXTURE_BORDER_COLOR: return Field::colour(p.border);
    case GL_GENERATE_MIPMAP: return Field::flag(p.generates_mipmaps);
    default: return {};
  }
}

}  // namespace

std::optional<Texture::Target> target_named(GLenum target) {
  if (index_among(target, GL_TEXTURE_CUBE_MAP_POSITIVE_X, 6)) return Texture::cube;
  const auto found = std::ranges::find(texture_targets, target);
  if (found == texture_targets.end()) return std::nullopt;
  return static_cast<Texture::Target>(found - texture_targets.begin());
}

Texture* bound_texture(Context& c, GLenum target) {
  const auto index = target_named(target);
  return index && c.unit() != nullptr ? c.unit()->bound[*index].get() : nullptr;
}

void give_target(Texture& texture, GLenum target) {
  texture.target = target;
  if (target != GL_TEXTURE_RECTANGLE) return;
  texture.parameters.min_filter = GL_LINEAR;
  texture.parameters.wraps.fill(GL_CLAMP_TO_EDGE);
}

GLuint make_hidden_texture(Context& c) {
  GLuint name = 0;
  driver::GenTextures(1, &name);
  const std::lock_guard lock(c.shared->mutex);
  c.shared->hidden_textures.insert(name);
  return name;
}

void bind_default_textures(Context& c) {
  for (const int target : {Texture::line, Texture::plane, Texture::volume, Texture::cube}) {
    Texture& texture = *c.default_textures[target];
    if (texture.drivers_name == 0) texture.drivers_name = make_hidden_texture(c);
    for (int unit = 0; unit < unit_count; ++unit) {
      if (c.units[unit].bound[target].get() != &texture) continue;
      driver::ActiveTexture(GL_TEXTURE0 + unit);
      driver::BindTexture(drivers_target(c, texture.target), texture.drivers_name);
    }
  }
  driver::ActiveTexture(GL_TEXTURE0 + c.active_unit);
}

GLuint programs_texture_name(Context& c, GLuint name) {
  const std::lock_guard lock(c.shared->mutex);
  for (const auto& [programs, texture] : c.shared->textures) {
    if (texture->drivers_name == name) return programs;
  }
  return c.shared->hidden_textures.contains(name) ? 0 : name;
}

void gen_textures(Context& c, GLsizei count, GLuint* names) {
  if (count < 0) return c.raise(GL_INVALID_VALUE);
  const std::lock_guard lock(c.shared->mutex);
  auto& textures = c.shared->textures;
  for (GLuint& name : std::span(names, count)) {
    auto texture = std::make_shared<Texture>();
    driver::GenTextures(1, &texture->drivers_name);
    for (name = texture->drivers_name; textures.contains(name) || name == 0;) ++name;
    if (name != texture->drivers_name) c.shared->hidden_textures.insert(texture->drivers_name);
    texture->name = name;
    textures[name] = texture;
  }
}

void delete_textures(Context& c, GLsizei count, const GLuint* names) {
  if (count < 0) return c.raise(GL_INVALID_VALUE);
  for (const GLuint name : std::span(names, count)) {
    const GLuint drivers = drivers_name(c, name);
    if (drivers == 0) continue;
    driver::DeleteTextures(1, &drivers);
    for (Unit& unit : c.units) {
      for (int target = 0; target < Texture::target_count; ++target) {
        if (unit.bound[target]->name == name) unit.bound[target] = c.default_textures[target];
      }
    }
    const std::lock_guard lock(c.shared->mutex);
    c.shared->textures.erase(name);
    c.shared->hidden_textures.erase(drivers);
  }
  if (c.is_es) bind_default_textures(c);
}

GLboolean is_texture(Context& c, GLuint name) {
  return driver::IsTexture(drivers_name(c, name));
}

void bind_texture(Context& c, GLenum target, GLuint name) {
  const auto index = target_named(target);
  if (index && texture_targets[*index] != target) return c.raise(GL_INVALID_ENUM);
  if (!index) {
    // Only the driver knows its other targets. A name must not be given one that it refuses.
    c.flush();
    c.raise(driver::GetError());
    driver::BindTexture(target, 0);
    if (const GLenum error = driver::GetError()) return c.raise(error);
    if (name == 0)
      return c.is_es && target == GL_TEXTURE_2D_ARRAY ? bind_default_textures(c) : void();
  }
  const auto texture =
      name != 0 ? find_or_make_texture(*c.shared, name) : c.default_textures[*index];
  if (name != 0 && texture->target == 0) give_target(*texture, target);
  if (name != 0 && texture->target != target) return c.raise(GL_INVALID_OPERATION);

  if (bound_texture(c, target) != texture.get()) c.flush();
  if (index && c.unit() != nullptr) c.unit()->bound[*index] = texture;
  driver::BindTexture(drivers_target(c, target), texture->drivers_name);
}

void active_texture(Context& c, GLenum unit) {
  const auto index =
      index_among(unit, GL_TEXTURE0, driver::integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS));
  if (!index) return c.raise(GL_INVALID_ENUM);
  c.active_unit = *index;
  driver::ActiveTexture(unit);
}

void set_tex_parameter(Context& c, GLenum target, GLenum name, const Values& values) {
  Texture* const texture = bound_texture(c, target);
  if (const Field field =
          texture == nullptr ? Field() : parameter_field(texture->parameters, name)) {
    if (!field.set(c, values)) return;
    texture->parameters.priority = std::clamp(texture->parameters.priority, 0.0F, 1.0F);
    update_completeness(*texture);
    if (texture->is_depth) imitate_format(c, *texture, "");
    if (is_any(name, {GL_DEPTH_TEXTURE_MODE, GL_TEXTURE_PRIORITY, GL_GENERATE_MIPMAP})) return;
    set_wraps(c, *texture);
    if (is_any(name, {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})) return;
  }
  if (values.count != value_count(name)) return c.raise(GL_INVALID_ENUM);
  const bool is_border = name == GL_TEXTURE_BORDER_COLOR;
  if (is_border ? !c.renderer.has_border_colours() : c.is_es && name == GL_TEXTURE_LOD_BIAS) return;
  const Float4 numbers = is_border ? values.as_colour : values.numbers;
  driver::TexParameterfv(drivers_target(c, target), name, reinterpret_cast<const float*>(&numbers));
}

Answer get_tex_parameter(Context& c, GLenum target, GLenum name) {
  Texture* const texture = bound_texture(c, target);
  if (texture == nullptr) return ask_driver;
  if (name == GL_TEXTURE_RESIDENT) return answer(true);
  if (const Field field = parameter_field(texture->parameters, name)) return field.get(c);
  if (drivers_target(c, target) == target) return ask_driver;
  std::array<float, 4> values{};
  driver::GetTexParameterfv(drivers_target(c, target), name, values.data());
  return {{values.begin(), values.begin() + value_count(name)}};
}

void prioritize_textures(Context& c, GLsizei count, const GLuint* names,
                         const GLfloat* priorities) {
  if (count < 0) return c.raise(GL_INVALID_VALUE);
  const std::lock_guard lock(c.shared->mutex);
  for (int i = 0; i < count; ++i) {
    const auto known = c.shared->textures.find(names[i]);
    if (known != c.shared->textures.end())
      known->second->parameters.priority = std::clamp(priorities[i], 0.0F, 1.0F);
  }
}

GLboolean are_textures_resident(Context& c, GLsizei count, const GLuint* names,
                                GLboolean* /*each*/) {
  const auto exists = [&](GLuint name) { return is_texture(c, name) != GL_FALSE; };
  if (count >= 0 && std::all_of(names, names + count, exists)) return GL_TRUE;
  c.raise(GL_INVALID_VALUE);
  return GL_FALSE;
}

void framebuffer_texture(Context& c, GLenum target, GLenum attachment, GLuint name, GLint level) {
  driver::FramebufferTexture(target, attachment, drivers_name(c, name), level);
}

void framebuffer_texture_2d(Context& c, GLenum target, GLenum attachment, GLenum face, GLuint name,
                            GLint level) {
  driver::FramebufferTexture2D(target, attachment, face, drivers_name(c, name), level);
}

void framebuffer_texture_layer(Context& c, GLenum target, GLenum attachment, GLuint name,
                               GLint level, GLint layer) {
  driver::FramebufferTextureLayer(target, attachment, drivers_name(c, name), level, layer);
}

void framebuffer_texture_3d(Context& c, GLenum target, GLenum attachment, GLenum /*kind*/,
                            GLuint name, GLint level, GLint layer) {
  framebuffer_texture_layer(c, target, attachment, name, level, layer);
}

}  // namespace glung::legacy
