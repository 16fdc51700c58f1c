#include "legacy/parameters.hpp"

#include "legacy/context.hpp"

namespace glung::legacy {

int value_count(GLenum name) {
  switch (name) {
    case GL_AMBIENT:
    case GL_DIFFUSE:
    case GL_SPECULAR:
    case GL_EMISSION:
    case GL_AMBIENT_AND_DIFFUSE:
    case GL_POSITION:
    case GL_LIGHT_MODEL_AMBIENT:
    case GL_FOG_COLOR:
    case GL_TEXTURE_ENV_COLOR:
    case GL_OBJECT_PLANE:
    case GL_EYE_PLANE:
    case GL_TEXTURE_BORDER_COLOR:
    case GL_TEXTURE_SWIZZLE_RGBA: return 4;
    case GL_SPOT_DIRECTION:
    case GL_COLOR_INDEXES:
    case GL_POINT_DISTANCE_ATTENUATION: return 3;
    default: return 1;
  }
}

bool Field::set(Context& c, const Values& values) const {
  const float first = values.numbers[0];
  if (const auto* place = std::get_if<Numbers>(&place_); place && place->count == values.count) {
    if (first < place->low || first > place->high) {
      c.raise(GL_INVALID_VALUE);
      return false;
    }
    for (int i = 0; i < place->count; ++i) place->values[i] = values.numbers[i];
    return true;
  }
  if (const auto* place = std::get_if<Colour>(&place_); place && place->count == values.count) {
    *place->value = place->is_clamped ? clamped(values.as_colour) : values.as_colour;
    return true;
  }
  if (const auto* place = std::get_if<Choice>(&place_)) {
    for (const GLenum name : place->allowed) {
      if (static_cast<float>(name) == first) {
        *place->value = name;
        return true;
      }
    }
  }
  if (bool* const* place = std::get_if<bool*>(&place_)) {
    **place = first != 0;
    return true;
  }
  c.raise(GL_INVALID_ENUM);
  return false;
}

Answer Field::get(Context& c) const {
  if (const auto* place = std::get_if<Numbers>(&place_))
    return {{place->values, place->values + place->count}};
  if (const auto* place = std::get_if<Colour>(&place_)) {
    const auto* const values = reinterpret_cast<const float*>(place->value);
    return {{values, values + place->count}, true};
  }
  if (const auto* place = std::get_if<Choice>(&place_)) return answer(*place->value);
  if (bool* const* place = std::get_if<bool*>(&place_)) return answer(**place);
  c.raise(GL_INVALID_ENUM);
  return {};
}

}  // namespace glung::legacy
