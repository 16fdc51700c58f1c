// Lights, materials and fog.
#include "legacy/draw/vertex_stage.hpp"
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

Field light_field(Context& c, GLenum which, GLenum name) {
  const auto index = index_among(which, GL_LIGHT0, light_count);
  if (!index) return {};
  Light& light = c.lighting.lights[*index];
  if (const auto i = index_among(name, GL_CONSTANT_ATTENUATION, 3))
    return Field::number(light.attenuation[*i], 0);
  switch (name) {
    case GL_AMBIENT: return Field::colour(light.ambient);
    case GL_DIFFUSE: return Field::colour(light.diffuse);
    case GL_SPECULAR: return Field::colour(light.specular);
    case GL_POSITION: return Field::vector(light.position);
    case GL_SPOT_DIRECTION: return Field::vector(light.direction, 3);
    case GL_SPOT_EXPONENT: return Field::number(light.exponent, 0, 128);
    case GL_SPOT_CUTOFF: return Field::number(light.cutoff, 0, 180);
    default: return {};
  }
}

Field material_field(Material& material, GLenum name) {
  switch (name) {
    case GL_AMBIENT: return Field::colour(material.colours[Material::ambient]);
    case GL_DIFFUSE: return Field::colour(material.colours[Material::diffuse]);
    case GL_SPECULAR: return Field::colour(material.colours[Material::specular]);
    case GL_EMISSION: return Field::colour(material.colours[Material::emission]);
    case GL_COLOR_INDEXES: return Field::numbers(material.indices.data(), 3);
    case GL_SHININESS: return Field::number(material.shininess, 0, 128);
    default: return {};
  }
}

bool is_same(const Material& a, const Material& b) {
  const auto same = [](Float4 x, Float4 y) { return !simd::any_lane(x != y); };
  return a.shininess == b.shininess && a.indices == b.indices &&
         std::ranges::equal(a.colours, b.colours, same);
}

}  // namespace

void set_light(Context& c, GLenum light, GLenum name, const Values& values) {
  const float first = values.numbers[0];
  if (name == GL_SPOT_CUTOFF && first > 90 && first != 180) return c.raise(GL_INVALID_VALUE);
  Values in_eye_space = values;
  if (is_any(name, {GL_POSITION, GL_SPOT_DIRECTION}))
    in_eye_space.numbers = times(c.modelview(), values.numbers);
  light_field(c, light, name).set(c, in_eye_space);
}

Answer get_light(Context& c, GLenum light, GLenum name) {
  return light_field(c, light, name).get(c);
}

Field light_model_field(Context& c, GLenum name) {
  switch (name) {
    case GL_LIGHT_MODEL_AMBIENT: return Field::colour(c.lighting.ambient);
    case GL_LIGHT_MODEL_LOCAL_VIEWER: return Field::flag(c.lighting.local_viewer);
    case GL_LIGHT_MODEL_TWO_SIDE: return Field::flag(c.lighting.two_sided);
    case GL_LIGHT_MODEL_COLOR_CONTROL:
      return Field::choice<GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR>(c.lighting.colour_control);
    default: return {};
  }
}

void set_light_model(Context& c, GLenum name, const Values& values) {
  light_model_field(c, name).set(c, values);
}

void set_material(Context& c, GLenum face, GLenum name, const Values& values) {
  if (!is_any(face, {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK})) return c.raise(GL_INVALID_ENUM);
  auto materials = c.lighting.materials;
  for (const Face side : {front, back}) {
    if (face == (side == front ? GL_BACK : GL_FRONT)) continue;
    const bool is_both = name == GL_AMBIENT_AND_DIFFUSE;
    if (is_both) material_field(materials[side], GL_AMBIENT).set(c, values);
    material_field(materials[side], is_both ? GL_DIFFUSE : name).set(c, values);
  }
  if (std::ranges::equal(materials, c.lighting.materials, is_same)) return;

  if (c.open_run && c.batch.size() > c.open_run->first) {
    c.batch.earlier_materials.push_back({c.batch.size(), c.lighting.materials});
  } else {
    c.flush();
    if (c.open_run) c.open_run->first = static_cast<Index>(c.batch.size());
  }
  c.lighting.materials = materials;
}

Answer get_material(Context& c, GLenum face, GLenum name) {
  if (face != GL_FRONT && face != GL_BACK) return Field().get(c);
  track_colour(c, c.current[attribute::colour], c.lighting.materials);
  return material_field(c.lighting.materials[face == GL_BACK], name).get(c);
}

void track_colour(const Context& c, Float4 colour, std::array<Material, 2>& materials) {
  if (!c.on.colour_material) return;
  for (const Face face : {front, back}) {
    for (int term = 0; term < 4; ++term) {
      if (c.lighting.tracks(face, term)) materials[face].colours[term] = colour;
    }
  }
}

void color_material(Context& c, GLenum face, GLenum mode) {
  if (!is_any(face, {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK}) ||
      !is_any(mode, {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE})) {
    return c.raise(GL_INVALID_ENUM);
  }
  track_colour(c, c.current[attribute::colour], c.lighting.materials);
  c.lighting.tracked_face = face;
  c.lighting.tracked = mode;
}

void shade_model(Context& c, GLenum mode) {
  if (mode != c.lighting.shade_model) c.flush();
  Field::choice<GL_FLAT, GL_SMOOTH>(c.lighting.shade_model).set(c, values_of(mode));
}

Field fog_field(Context& c, GLenum name) {
  switch (name) {
    case GL_FOG_MODE: return Field::choice<GL_EXP, GL_EXP2, GL_LINEAR>(c.fog.mode);
    case GL_FOG_COORD_SRC: return Field::choice<GL_FOG_COORD, GL_FRAGMENT_DEPTH>(c.fog.source);
    case GL_FOG_COLOR: return Field::clamped_colour(c.fog.colour);
    case GL_FOG_DENSITY: return Field::number(c.fog.density, 0);
    case GL_FOG_START: return Field::number(c.fog.start);
    case GL_FOG_END: return Field::number(c.fog.end);
    case GL_FOG_INDEX: return Field::number(c.fog.index);
    default: return {};
  }
}

void set_fog(Context& c, GLenum name, const Values& values) {
  fog_field(c, name).set(c, values);
}

}  // namespace glung::legacy
