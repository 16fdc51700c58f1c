#include "legacy/draw/vertex_stage.hpp"

#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

constexpr int view_planes = 6, plane_count = view_planes + clip_plane_count;

float power(float base, float exponent) {
  return exponent == 0 ? 1 : base > 0 ? std::pow(base, exponent) : 0;
}

}  // namespace

std::array<Float4, 3> normal_matrix(const Context& c) {
  auto [columns, determinant] = matrix::cofactors_3x3(c.modelview());
  if (determinant == 0) return {Float4{1, 0, 0, 0}, Float4{0, 1, 0, 0}, Float4{0, 0, 1, 0}};
  const float scale =
      c.on.rescale_normal ? std::copysign(length(xyz(columns[2])), determinant) : determinant;
  for (Float4& column : columns) column /= scale;
  return columns;
}

Shaded Shaded::towards(const Shaded& other, float share) const {
  const auto mix = [share](Float4 a, Float4 b) { return a + (b - a) * share; };
  Shaded result = {
      values,
      {mix(back_colours[0], other.back_colours[0]), mix(back_colours[1], other.back_colours[1])},
      mix(eye, other.eye)};
  for (int which = 0; which < attribute::edge_flag; ++which)
    result.values[which] = mix(values[which], other.values[which]);
  return result;
}

VertexStage::VertexStage(const Context& c)
    : c_(c), to_clip_(matrix::product(c.projection(), c.modelview())), normals_(normal_matrix(c)) {}

Shaded VertexStage::shade(const Attributes& vertex, std::array<Material, 2> materials) const {
  Shaded out = {vertex, {}, times(c_.modelview(), vertex[attribute::position])};
  out.values[attribute::position] = times(to_clip_, vertex[attribute::position]);
  const Float4 n = vertex[attribute::normal];
  Vec3f normal = xyz(normals_[0] * n[0] + normals_[1] * n[1] + normals_[2] * n[2]);
  if (c_.on.normalize) normal = unit(normal);

  std::array<Float4, 2> colours = {clamped(vertex[attribute::colour]),
                                   clamped(vertex[attribute::secondary])};
  if (c_.on.lighting) {
    track_colour(c_, vertex[attribute::colour], materials);
    colours = light(materials[front], out.eye, normal);
  }
  out.values[attribute::colour] = colours[0];
  out.values[attribute::secondary] = colours[1];
  out.back_colours =
      c_.on.lighting && c_.lighting.two_sided ? light(materials[back], out.eye, -normal) : colours;

  for (int index = 0; index < unit_count; ++index)
    out.values[attribute::texcoord(index)] = texcoord(index, vertex, out.eye, normal);
  if (c_.fog.source != GL_FOG_COORD)
    out.values[attribute::fog_coord] = Float4{std::abs(out.eye[2])};
  // Shaders get the distance, for the size of a point, where the normal was.
  out.values[attribute::normal] = Float4{length(xyz(out.eye))};
  return out;
}

// Section 2.14.1. Gives the primary and the secondary colour.
std::array<Float4, 2> VertexStage::light(const Material& material, Float4 eye, Vec3f normal) const {
  const auto& [ambient, diffuse, specular, emission] = material.colours;
  const Vec3f place = xyz(eye / eye[3]);
  const Vec3f to_viewer = c_.lighting.local_viewer ? -unit(place) : Vec3f{0, 0, 1};
  Float4 sum = emission + ambient * c_.lighting.ambient, shine = {};
  for (int i = 0; i < light_count; ++i) {
    if (!c_.on.lights[i]) continue;
    const Light& light = c_.lighting.lights[i];
    Vec3f to_light = xyz(light.position);
    float weight = 1;
    if (light.position[3] != 0) {
      to_light = to_light / light.position[3] - place;
      const float distance = length(to_light);
      weight = 1 / (light.attenuation[0] +
                    distance * (light.attenuation[1] + distance * light.attenuation[2]));
    }
    to_light = unit(to_light);
    if (light.cutoff != 180) {
      const float aim = -dot(to_light, unit(xyz(light.direction)));
      weight *= aim >= std::cos(light.cutoff * static_cast<float>(pi / 180))
                    ? power(aim, light.exponent)
                    : 0;
    }
    const float facing = std::max(dot(normal, to_light), 0.0F);
    sum += weight * (ambient * light.ambient + facing * diffuse * light.diffuse);
    if (facing > 0 && simd::any_lane(specular * Float4{1, 1, 1, 0} != 0)) {
      shine += weight * power(dot(normal, unit(to_light + to_viewer)), material.shininess) *
               specular * light.specular;
    }
  }
  if (c_.lighting.colour_control == GL_SINGLE_COLOR) sum += std::exchange(shine, Float4{});
  sum[3] = diffuse[3];
  return {clamped(sum), clamped(shine)};
}

// Section 2.11.4.
Float4 VertexStage::texcoord(int index, const Attributes& vertex, Float4 eye, Vec3f normal) const {
  Float4 result = vertex[attribute::texcoord(index)];
  for (int i = 0; i < 4; ++i) {
    if (!c_.on.units[index].gen[i]) continue;
    const TexGen& gen = c_.units[index].gen[i];
    const Vec3f sight = unit(xyz(eye));
    const Vec3f r = sight - normal * (2 * dot(normal, sight));
    const Float4 reflected = {r.x, r.y, r.z}, n = {normal.x, normal.y, normal.z};
    switch (gen.mode) {
      case GL_OBJECT_LINEAR: result[i] = dot4(gen.object_plane, vertex[attribute::position]); break;
      case GL_EYE_LINEAR: result[i] = dot4(gen.eye_plane, eye); break;
      case GL_SPHERE_MAP: result[i] = reflected[i] / (2 * length(r + Vec3f{0, 0, 1})) + 0.5F; break;
      case GL_REFLECTION_MAP: result[i] = reflected[i]; break;
      default: result[i] = n[i];
    }
  }
  return times(c_.texture_stacks[index].top(), result);
}

float Clipper::distance(const Shaded& vertex, int plane) const {
  if (plane >= view_planes) return dot4(c_.clip_planes[plane - view_planes], vertex.eye);
  const Float4 clip = vertex.clip();
  return plane % 2 == 0 ? clip[3] + clip[plane / 2] : clip[3] - clip[plane / 2];
}

unsigned Clipper::outside(const Shaded& vertex) const {
  unsigned planes = 0;
  for (int plane = 0; plane < plane_count; ++plane) {
    const bool applies = plane < view_planes || c_.on.clip_planes[plane - view_planes];
    if (applies && !(distance(vertex, plane) >= 0)) planes |= 1U << plane;
  }
  return planes;
}

bool Clipper::clip(Shaded& a, Shaded& b) const {
  const unsigned planes = outside(a) | outside(b);
  float enters = 0, leaves = 1;
  for (int plane = 0; plane < plane_count; ++plane) {
    if ((planes >> plane & 1) == 0) continue;
    const float from = distance(a, plane), to = distance(b, plane), crossing = from / (from - to);
    if (!(from >= 0 || to >= 0) || !std::isfinite(crossing)) return false;
    from < 0 ? enters = std::max(enters, crossing) : leaves = std::min(leaves, crossing);
  }
  if (enters >= leaves) return false;
  if (planes != 0) std::tie(a, b) = std::pair(a.towards(b, enters), b.towards(a, 1 - leaves));
  return true;
}

// Sutherland and Hodgman's method. An edge along one of the program's planes counts as a boundary.
void Clipper::clip(std::vector<Shaded>& polygon, unsigned planes) const {
  std::vector<Shaded> kept;
  for (int plane = 0; plane < plane_count; ++plane) {
    if ((planes >> plane & 1) == 0) continue;
    kept.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Shaded &a = polygon[i], &b = polygon[(i + 1) % polygon.size()];
      const float from = distance(a, plane), to = distance(b, plane);
      if (!std::isfinite(from)) return polygon.clear();
      if (from >= 0) kept.push_back(a);
      if ((from >= 0) == (to >= 0)) continue;
      // Measured from the inner end, so that neighbours get the same point.
      kept.push_back(from >= 0 ? a.towards(b, from / (from - to)) : b.towards(a, to / (to - from)));
      kept.back().values[attribute::edge_flag][0] = from < 0 ? a.values[attribute::edge_flag][0]
                                                    : plane >= view_planes ? 1
                                                                           : 0;
    }
    polygon.swap(kept);
  }
}

Window::Window() {
  const auto [x, y, width, height] = driver::floats<4>(GL_VIEWPORT);
  const auto [at_near, at_far] = driver::floats<2>(GL_DEPTH_RANGE);
  scale = Float4{width, height, at_far - at_near} / 2;
  centre = Float4{x, y, at_near} + scale;
}

}  // namespace glung::legacy
