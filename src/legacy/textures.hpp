// What the calls on texture objects and on their images share.
#pragma once

#include "legacy/context.hpp"

namespace glung::legacy {

// In the order of Texture::Target.
inline constexpr std::array<GLenum, Texture::target_count> texture_targets = {
    GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};
inline constexpr std::array<GLenum, Texture::target_count> texture_bindings = {
    GL_TEXTURE_BINDING_1D, GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_RECTANGLE,
    GL_TEXTURE_BINDING_3D, GL_TEXTURE_BINDING_CUBE_MAP};

// Takes a face of a cube for the cube.
std::optional<Texture::Target> target_named(GLenum target);
bool is_proxy(GLenum target);

// ES has no 1D textures. An array of one layer stands in, since it has a binding of its own.
inline GLenum drivers_target(const Context& c, GLenum target) {
  return c.is_es && target == GL_TEXTURE_1D ? GL_TEXTURE_2D_ARRAY : target;
}

// ES wants a depth format with its size, and has none of 32 whole bits.
inline GLenum drivers_depth_format(const Context& c, GLenum format) {
  const bool is_missing = format == GL_DEPTH_COMPONENT || format == GL_DEPTH_COMPONENT32;
  return c.is_es && is_missing ? GL_DEPTH_COMPONENT24 : format;
}

// Null if the fixed pipeline has no such target, or the active unit is not one of its own.
Texture* bound_texture(Context& c, GLenum target);
void give_target(Texture& texture, GLenum target);
// One of the driver's, whose name the program may still use for one of its own.
GLuint make_hidden_texture(Context& c);
// WebGL has no texture 0, and ES reads and copies textures through framebuffers, which cannot hold
// it. So there ours stand for it. This binds them wherever a unit has no other.
void bind_default_textures(Context& c);
// After a change to its levels or its filters.
void update_completeness(Texture& texture);
// Sets the bound texture's swizzle, so that it samples as its legacy format would.
void imitate_format(const Context& c, Texture& texture, std::string_view sampled);

// The program's name for one of the driver's textures.
GLuint programs_texture_name(Context& c, GLuint drivers_name);

}  // namespace glung::legacy
