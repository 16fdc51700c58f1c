// How each unit makes its coordinates, and combines its texture with the colour so far.
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

Field combiner_field(Unit& unit, GLenum name) {
  constexpr auto source = Field::choice<GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS,
                                        GL_TEXTURE0, GL_TEXTURE1, GL_TEXTURE2, GL_TEXTURE3>;
  if (const auto i = index_among(name, GL_SRC0_RGB, 3)) return source(unit.rgb.sources[*i]);
  if (const auto i = index_among(name, GL_SRC0_ALPHA, 3)) return source(unit.alpha.sources[*i]);
  if (const auto i = index_among(name, GL_OPERAND0_RGB, 3)) {
    return Field::choice<GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
                         GL_ONE_MINUS_SRC_ALPHA>(unit.rgb.operands[*i]);
  }
  if (const auto i = index_among(name, GL_OPERAND0_ALPHA, 3)) {
    return Field::choice<GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA>(unit.alpha.operands[*i]);
  }
  switch (name) {
    case GL_TEXTURE_ENV_MODE:
      return Field::choice<GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE>(
          unit.mode);
    case GL_TEXTURE_ENV_COLOR: return Field::clamped_colour(unit.colour);
    case GL_COMBINE_RGB:
      return Field::choice<GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE,
                           GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA>(unit.rgb.function);
    case GL_COMBINE_ALPHA:
      return Field::choice<GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE,
                           GL_SUBTRACT>(unit.alpha.function);
    case GL_RGB_SCALE: return Field::number(unit.rgb.scale);
    case GL_ALPHA_SCALE: return Field::number(unit.alpha.scale);
    default: return {};
  }
}

Field environment_field(Context& c, GLenum target, GLenum name) {
  Unit* const unit = c.unit();
  if (unit == nullptr) {
    c.raise(GL_INVALID_OPERATION);
    return Field();
  }
  if (target == GL_TEXTURE_FILTER_CONTROL && name == GL_TEXTURE_LOD_BIAS)
    return Field::number(unit->lod_bias);
  if (target == GL_POINT_SPRITE && name == GL_COORD_REPLACE)
    return Field::flag(unit->replaces_coordinates);
  return target == GL_TEXTURE_ENV ? combiner_field(*unit, name) : Field();
}

Field generation_field(Context& c, GLenum coordinate, GLenum name) {
  if (c.unit() == nullptr) {
    c.raise(GL_INVALID_OPERATION);
    return Field();
  }
  const auto index = index_among(coordinate, GL_S, 4);
  if (!index) return {};
  TexGen& gen = c.unit()->gen[*index];
  if (name == GL_OBJECT_PLANE) return Field::vector(gen.object_plane);
  if (name == GL_EYE_PLANE) return Field::vector(gen.eye_plane);
  if (name != GL_TEXTURE_GEN_MODE) return {};
  if (coordinate == GL_Q) return Field::choice<GL_OBJECT_LINEAR, GL_EYE_LINEAR>(gen.mode);
  if (coordinate == GL_R)
    return Field::choice<GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_REFLECTION_MAP, GL_NORMAL_MAP>(
        gen.mode);
  return Field::choice<GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_REFLECTION_MAP, GL_NORMAL_MAP,
                       GL_SPHERE_MAP>(gen.mode);
}

}  // namespace

void set_tex_env(Context& c, GLenum target, GLenum name, const Values& values) {
  const float scale = values.numbers[0];
  if (is_any(name, {GL_RGB_SCALE, GL_ALPHA_SCALE}) && scale != 1 && scale != 2 && scale != 4)
    return c.raise(GL_INVALID_VALUE);
  environment_field(c, target, name).set(c, values);
}

Answer get_tex_env(Context& c, GLenum target, GLenum name) {
  return environment_field(c, target, name).get(c);
}

void set_tex_gen(Context& c, GLenum coordinate, GLenum name, const Values& values) {
  Values in_eye_space = values;
  if (name == GL_EYE_PLANE) in_eye_space.numbers = eye_plane(c, values.numbers);
  generation_field(c, coordinate, name).set(c, in_eye_space);
}

Answer get_tex_gen(Context& c, GLenum coordinate, GLenum name) {
  return generation_field(c, coordinate, name).get(c);
}

}  // namespace glung::legacy
