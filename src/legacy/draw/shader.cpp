// The formulas are those of the OpenGL 2.1 specification, by whose sections they are marked.
#include "legacy/draw/shader.hpp"

#include <algorithm>

#include "legacy/draw/vertex_stage.hpp"
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

class Describer {
 public:
  Describer(const Context& c, const Pass& pass, Shader& shader)
      : c_(c),
        pass_(pass),
        shader_(shader),
        v_(shader.vertex),
        f_(shader.fragment),
        is_object_(pass.space == Space::object),
        is_point_(pass.primitive == Primitive::points && pass.space != Space::window) {}

  void describe() {
    place();
    if (pass_.image == Fragments::plain) return image(), f_.add("result = primary;");
    if (is_object_) clip_planes();
    colours();
    if (pass_.image) image();
    if (is_point_) point();
    if (pass_.primitive == Primitive::triangles && c_.on.polygon_stipple &&
        (is_object_ || pass_.space == Space::clip))
      stipple();
    textures();
    if (adds_secondary()) f_.add("colour.rgb = min(colour.rgb + secondary.rgb, 1.0);");
    if (c_.on.fog) fog();
    if (is_point_ && is_smooth_point()) f_.add("colour.a *= coverage;");
    if (c_.on.alpha_test) alpha_test();
    c_.on.logic_op ? logic_operation() : f_.add("result = colour;");
  }

 private:
  // An attribute is called a0, a1 and so on, by its number.
  void use(int which) { shader_.attributes |= 1U << which; }

  void add_matrix(const char* text, int number, const Matrix4f& m) {
    v_.add(
        text, number,
        {matrix::column(m, 0), matrix::column(m, 1), matrix::column(m, 2), matrix::column(m, 3)});
  }

  void place() {
    use(attribute::position);
    if (is_object_) {
      add_matrix("gl_Position = MATRIX(#) * a0;", 0,
                 matrix::product(c_.projection(), c_.modelview()));
    } else if (pass_.space == Space::window) {
      v_.add("gl_Position = vec4(a0.xyz * u[#].xyz - 1.0, 1.0); gl_PointSize = 1.0;", 0,
             {2 / Float4{pass_.window_side, pass_.window_side, 1, 1}});
    } else {
      v_.add("gl_Position = a0;");
    }
    for (int i = 0; i < clip_plane_count && !is_object_ && c_.renderer.has_clip_distances(); ++i) {
      if (c_.on.clip_planes[i]) v_.add("gl_ClipDistance[$] = 1.0;", i);
    }
  }

  // Each of these two declares its variable when it is first needed, which must not be in a block.
  void need_eye() {
    if (!std::exchange(has_eye_, true)) add_matrix("vec4 eye = MATRIX(#) * a0;", 0, c_.modelview());
  }

  void need_normal() {
    if (std::exchange(has_normal_, true)) return;
    use(attribute::normal);
    const auto [x, y, z] = normal_matrix(c_);
    v_.add("vec3 normal = mat3(u[#].xyz, u[# + 1].xyz, u[# + 2].xyz) * a1.xyz;", 0, {x, y, z});
    if (c_.on.normalize) v_.add("normal = unit(normal);");
  }

  void clip_planes() {
    for (int i = 0; i < clip_plane_count; ++i) {
      if (!c_.on.clip_planes[i]) continue;
      need_eye();
      if (c_.renderer.has_clip_distances()) {
        v_.add("gl_ClipDistance[$] = dot(u[#], eye);", i, {c_.clip_planes[i]});
        continue;
      }
      shader_.interface.add("VARYING float distance$;", i);
      v_.add("distance$ = dot(u[#], eye);", i, {c_.clip_planes[i]});
      f_.add("if (distance$ < 0.0) discard;", i);
    }
  }

  bool adds_secondary() const {
    return c_.on.lighting ? c_.lighting.colour_control == GL_SEPARATE_SPECULAR_COLOR
                          : c_.on.colour_sum;
  }

  // primary$ and secondary$ are numbered by the face.
  void colours() {
    const bool is_lit = is_object_ && c_.on.lighting;
    const int faces =
        is_lit && c_.lighting.two_sided && pass_.primitive == Primitive::triangles ? 2 : 1;
    const bool is_flat = is_object_ && c_.lighting.shade_model == GL_FLAT;
    for (int face = 0; face < faces; ++face) {
      shader_.interface.add(is_flat ? "flat VARYING vec4 primary$;" : "VARYING vec4 primary$;",
                            face);
      if (adds_secondary())
        shader_.interface.add(
            is_flat ? "flat VARYING vec4 secondary$;" : "VARYING vec4 secondary$;", face);
    }
    f_.add(faces == 2 ? "vec4 primary = gl_FrontFacing ? primary0 : primary1;"
                      : "vec4 primary = primary0;");
    if (adds_secondary())
      f_.add(faces == 2 ? "vec4 secondary = gl_FrontFacing ? secondary0 : secondary1;"
                        : "vec4 secondary = secondary0;");
    if (is_lit) return lighting(faces);
    use(attribute::colour);
    v_.add("primary0 = clamp(a3, 0.0, 1.0);");
    if (adds_secondary()) use(attribute::secondary), v_.add("secondary0 = clamp(a4, 0.0, 1.0);");
  }

  // 2.14.1. The lights' terms are summed first, and multiplied by the material's at the end.
  void lighting(int faces) {
    const Lighting& model = c_.lighting;
    need_normal();
    const auto is_local = [&](int i) {
      return c_.on.lights[i] && model.lights[i].position[3] != 0;
    };
    if (model.local_viewer || std::ranges::any_of(std::array{0, 1, 2, 3, 4, 5, 6, 7}, is_local)) {
      need_eye();
      v_.add("vec3 place = eye.xyz / eye.w;");
    }
    v_.add(model.local_viewer ? "vec3 to_viewer = -unit(place);"
                              : "vec3 to_viewer = vec3(0.0, 0.0, 1.0);");
    v_.add("vec3 ambient = u[#].rgb;", 0, {model.ambient});
    std::array<bool, 2> shines = {};
    for (int face = 0; face < faces; ++face) {
      const Material& material = model.materials[face];
      shines[face] = is_tracked(face, Material::specular) ||
                     xyz(material.colours[Material::specular]) != Vec3f{};
      v_.add("vec3 diffuse$ = vec3(0.0), specular$ = vec3(0.0); float shininess$ = u[#].x;", face,
             {Float4{material.shininess}});
    }
    for (int i = 0; i < light_count; ++i) {
      if (!c_.on.lights[i]) continue;
      const Light& light = model.lights[i];
      aim(light);
      v_.add(
          "ambient += weight * u[#].rgb; vec3 bright = weight * u[# + 1].rgb, glint = weight * u[# "
          "+ 2].rgb;",
          0, {light.ambient, light.diffuse, light.specular});
      for (int face = 0; face < faces; ++face) {
        v_.add(
            "float facing$ = SIDE($) * dot(normal, to_light); diffuse$ += max(facing$, 0.0) * "
            "bright;",
            face);
        if (shines[face])
          v_.add(
              "if (facing$ > 0.0) specular$ += power(SIDE($) * dot(normal, unit(to_light + "
              "to_viewer)), shininess$) * glint;",
              face);
      }
      v_.add("}");
    }
    for (int face = 0; face < faces; ++face) reflect(face);
  }

  bool is_tracked(int face, int term) const {
    return c_.on.colour_material && c_.lighting.tracks(face, term);
  }

  // Opens a light's block, with its direction and its weight.
  void aim(const Light& light) {
    const auto direction = [](Float4 v) {
      const Vec3f u = unit(xyz(v));
      return Float4{u.x, u.y, u.z};
    };
    if (light.position[3] == 0) {
      v_.add("{ vec3 to_light = u[#].xyz; float weight = 1.0;", 0, {direction(light.position)});
    } else {
      const auto [constant, linear, quadratic] = light.attenuation;
      v_.add(
          "{ vec3 to_light = u[#].xyz - place; float d = length(to_light); to_light = "
          "unit(to_light);\n"
          "float weight = 1.0 / dot(u[# + 1].xyz, vec3(1.0, d, d * d));",
          0, {light.position / light.position[3], Float4{constant, linear, quadratic}});
    }
    if (light.cutoff == 180) return;
    v_.add(
        "float aim = -dot(to_light, u[#].xyz); weight *= aim >= u[# + 1].x ? power(aim, u[# + "
        "1].y) : 0.0;",
        0,
        {direction(light.direction),
         Float4{std::cos(light.cutoff * static_cast<float>(pi / 180)), light.exponent}});
  }

  // m0 to m3 are the material's ambient, diffuse, specular and emitted colours.
  void reflect(int face) {
    v_.add("{");
    for (int term = 0; term < 4; ++term) {
      if (is_tracked(face, term)) {
        use(attribute::colour), v_.add("vec4 m$ = a3;", term);
      } else {
        v_.add("vec4 m$ = u[#];", term, {c_.lighting.materials[face].colours[term]});
      }
    }
    v_.add("vec3 sum = m3.rgb + m0.rgb * ambient + m1.rgb * diffuse$, shine = m2.rgb * specular$;",
           face);
    v_.add(adds_secondary() ? "secondary$ = vec4(clamp(shine, 0.0, 1.0), 0.0);" : "sum += shine;",
           face);
    v_.add("primary$ = clamp(vec4(sum, m1.a), 0.0, 1.0); }", face);
  }

  void image() {
    use(attribute::normal);
    shader_.interface.add("VARYING vec2 image_place; SAMPLER(sampler2D, image)");
    v_.add("image_place = a1.xy;");
    f_.add(pass_.image == Fragments::plain ? "vec4 primary = texture(image, image_place);"
                                           : "primary = texture(image, image_place);");
  }

  bool is_smooth_point() const { return c_.on.point_smooth && !c_.on.point_sprite; }

  // 3.3. A core context draws every point as a sprite.
  void point() {
    const Points& points = c_.points;
    v_.add("float size = u[#].x;", 0, {Float4{points.size}});
    if (xyz(points.attenuation) != Vec3f{1, 0, 0}) {
      is_object_ ? need_eye() : use(attribute::normal);
      v_.add(is_object_ ? "float away = length(eye.xyz);" : "float away = a1.x;");
      v_.add("size *= inversesqrt(dot(u[#].xyz, vec3(1.0, away, away * away)));", 0,
             {points.attenuation});
    }
    v_.add("size = clamp(size, u[#].x, u[#].y);", 0,
           {Float4{points.least, std::max(points.least, points.most)}});
    if (is_smooth_point()) {
      shader_.interface.add("flat VARYING float diameter;");
      v_.add("diameter = size; gl_PointSize = size + 1.0;");
      f_.add(
          "float coverage = min(0.5 * diameter + 0.5 - length(gl_PointCoord - 0.5) * (diameter + "
          "1.0), 1.0); if (coverage <= 0.0) discard;");
    } else if (c_.on.point_sprite) {
      v_.add("gl_PointSize = size;");
    } else {
      // Its size is whole, with a half rounded down as in Mesa. It is centred on a pixel or, if
      // that size is even, between four.
      const Window window;
      v_.add(
          "gl_PointSize = size = max(ceil(size - 0.5), 1.0); float odd = 0.5 * mod(size, 2.0);\n"
          "vec2 at = gl_Position.xy / gl_Position.w * u[#].xy + u[# + 1].xy;\n"
          "if (all(lessThanEqual(abs(gl_Position.xy), gl_Position.ww)))\n"
          "  gl_Position.xy = clamp((floor(at + 0.5 - odd) + odd - u[# + 1].xy) / u[#].xy, -1.0, "
          "1.0) * gl_Position.w;",
          0, {window.scale, window.centre});
    }
  }

  // 3.5.2. A float holds half a row exactly.
  void stipple() {
    f_.add(
        "ivec2 at = ivec2(gl_FragCoord.xy) & 31; int halves = at.y * 2 + (at.x >> 4);\n"
        "if ((int(u[# + (halves >> 2)][halves & 3]) >> (at.x & 15) & 1) == 0) discard;",
        0, {});
    const auto& rows = c_.polygon_stipple;
    const auto half = [&](int row, int shift) {
      return static_cast<float>(rows[row] >> shift & 0xffff);
    };
    for (int row = 0; row < 32; row += 2)
      f_.uniforms.push_back(
          Float4{half(row, 0), half(row, 16), half(row + 1, 0), half(row + 1, 16)});
  }

  void textures() {
    std::array<const Texture*, unit_count> applied;
    for (int unit = 0; unit < unit_count; ++unit) {
      applied[unit] = c_.applied_texture(unit);
      if (applied[unit] != nullptr) coordinates(unit), sample(unit, *applied[unit]);
    }
    f_.add("vec4 colour = primary;");
    for (int unit = 0; unit < unit_count; ++unit) {
      if (applied[unit] == nullptr) continue;
      const Unit& state = c_.units[unit];
      f_.add("{ vec4 t = texel$, constant = u[#];", unit, {state.colour});
      state.mode == GL_COMBINE ? combine(state, applied)
                               : blend(state.mode, applied[unit]->sampled);
      f_.add("colour = clamp(colour, 0.0, 1.0); }");
    }
  }

  // 2.11.4
  void coordinates(int unit) {
    if (is_point_ && c_.on.point_sprite && c_.units[unit].replaces_coordinates) {
      const bool flips = c_.is_es && c_.points.sprite_origin == GL_LOWER_LEFT;
      return f_.add(flips
                        ? "vec4 texcoord$ = vec4(gl_PointCoord.x, 1.0 - gl_PointCoord.y, 0.0, 1.0);"
                        : "vec4 texcoord$ = vec4(gl_PointCoord, 0.0, 1.0);",
                    unit);
    }
    const auto generates = [&](int i) { return is_object_ && c_.on.units[unit].gen[i]; };
    for (int i = 0; i < 4; ++i) {
      const GLenum mode = c_.units[unit].gen[i].mode;
      if (generates(i) && mode != GL_OBJECT_LINEAR) need_eye();
      if (generates(i) && mode != GL_OBJECT_LINEAR && mode != GL_EYE_LINEAR) need_normal();
    }
    use(attribute::texcoord(unit));
    shader_.interface.add("VARYING vec4 texcoord$;", unit);
    v_.add("{ vec4 t = a$;", attribute::texcoord(unit));
    for (int i = 0; i < 4; ++i) {
      if (!generates(i)) continue;
      const TexGen& gen = c_.units[unit].gen[i];
      switch (gen.mode) {
        case GL_OBJECT_LINEAR: v_.add("t[$] = dot(u[#], a0);", i, {gen.object_plane}); break;
        case GL_EYE_LINEAR: v_.add("t[$] = dot(u[#], eye);", i, {gen.eye_plane}); break;
        case GL_SPHERE_MAP:
          v_.add(
              "{ vec3 r = reflect(unit(eye.xyz), normal); t[$] = r[$] / (2.0 * length(r + "
              "vec3(0.0, 0.0, 1.0))) + 0.5; }",
              i);
          break;
        case GL_REFLECTION_MAP: v_.add("t[$] = reflect(unit(eye.xyz), normal)[$];", i); break;
        default: v_.add("t[$] = normal[$];", i);
      }
    }
    const Matrix4f& m = c_.texture_stacks[unit].top();
    if (is_object_ && m.entries != Matrix4f().entries) add_matrix("t = MATRIX(#) * t;", 0, m);
    v_.add("texcoord$ = t; }", unit);
  }

  void sample(int unit, const Texture& texture) {
    const bool compares = texture.is_depth && texture.parameters.compare_mode != GL_NONE &&
                          texture.target == GL_TEXTURE_2D;
    f_.add(texture.target == GL_TEXTURE_CUBE_MAP
               ? "vec4 texel$; { vec3 p = texcoord$.xyz;"
               : "vec4 texel$; { vec3 p = texcoord$.xyz / texcoord$.w;",
           unit);
    for (int i = 0;
         i < (texture.target == GL_TEXTURE_3D ? 3 : 2) && texture.target != GL_TEXTURE_RECTANGLE;
         ++i) {
      if ((texture.clamped >> i & 1) != 0) f_.add("p[$] = clamp(p[$], 0.0, 1.0);", i);
    }
    const auto with = [&](const char* sampler, const char* lookup) {
      shader_.interface.add(sampler, unit), f_.add(lookup, unit);
      // Even a bias of 0 makes some drivers work out the level for each pixel.
      const float bias = texture.target == GL_TEXTURE_RECTANGLE ? 0 : c_.units[unit].lod_bias;
      bias == 0 ? f_.add(");") : f_.add(", u[#].x);", 0, {Float4{bias}});
    };
    if (compares) {
      // A comparison gives one number, which no swizzle spreads.
      with("SAMPLER(sampler2DShadow, unit$)", "float lit = texture(unit$, p");
      const GLenum mode = texture.parameters.depth_mode;
      return f_.add(
          mode == GL_LUMINANCE ? "texel$ = vec4(vec3(lit), 1.0); }" : "texel$ = vec4(lit); }",
          unit);
    }
    switch (texture.target) {
      case GL_TEXTURE_1D:
        c_.is_es
            ? with("SAMPLER(sampler2DArray, unit$)", "vec4 t = texture(unit$, vec3(p.x, 0.5, 0.0)")
            : with("SAMPLER(sampler1D, unit$)", "vec4 t = texture(unit$, p.x");
        break;
      case GL_TEXTURE_2D: with("SAMPLER(sampler2D, unit$)", "vec4 t = texture(unit$, p.xy"); break;
      case GL_TEXTURE_3D: with("SAMPLER(sampler3D, unit$)", "vec4 t = texture(unit$, p"); break;
      case GL_TEXTURE_CUBE_MAP:
        with("SAMPLER(samplerCube, unit$)", "vec4 t = texture(unit$, p");
        break;
      default: with("SAMPLER(sampler2DRect, unit$)", "vec4 t = texture(unit$, p.xy");
    }
    if (driver::is_webgl) swizzle(texture.sampled);
    f_.add("texel$ = t; }", unit);
  }

  // What the texture's own swizzle does elsewhere.
  void swizzle(std::string_view sampled) {
    f_.add("t = vec4(");
    for (std::size_t i = 0; i < 4; ++i) {
      const auto channel = static_cast<int>(std::string_view("RGBA01").find(sampled[i]));
      channel < 4 ? f_.add("t[$]", channel) : f_.add("$", channel - 4);
      f_.add(i < 3 ? "," : ");");
    }
  }

  // 3.8.13, tables 3.22 and 3.23
  void blend(GLenum mode, std::string_view sampled) {
    const bool has_colour = sampled[0] != '0', has_alpha = sampled[3] != '1',
               is_intensity = sampled == "RRRR";
    // A decal is defined only for colours.
    if (mode == GL_DECAL && !sampled.starts_with("RGB")) return;
    if (has_colour) {
      f_.add(mode == GL_REPLACE    ? "colour.rgb = t.rgb;"
             : mode == GL_MODULATE ? "colour.rgb *= t.rgb;"
             : mode == GL_DECAL    ? "colour.rgb = mix(colour.rgb, t.rgb, t.a);"
             : mode == GL_BLEND    ? "colour.rgb = mix(colour.rgb, constant.rgb, t.rgb);"
                                   : "colour.rgb += t.rgb;");
    }
    if (has_alpha && mode != GL_DECAL) {
      f_.add(mode == GL_REPLACE                 ? "colour.a = t.a;"
             : is_intensity && mode == GL_BLEND ? "colour.a = mix(colour.a, constant.a, t.a);"
             : is_intensity && mode == GL_ADD   ? "colour.a += t.a;"
                                                : "colour.a *= t.a;");
    }
  }

  // 3.8.13, table 3.24. Each combiner works on whole vectors, and gives the part that is its own.
  void combine(const Unit& unit, const std::array<const Texture*, unit_count>& applied) {
    f_.add("vec4 combined[2];");
    for (const Combiner* combiner : {&unit.rgb, &unit.alpha}) {
      f_.add("{ vec4 s;");
      for (int i = 0; i < 3; ++i) {
        const GLenum source = combiner->sources[i], operand = combiner->operands[i];
        if (const auto other = index_among(source, GL_TEXTURE0, unit_count)) {
          f_.add(applied[*other] != nullptr ? "s = texel$;" : "s = vec4(0.0);", *other);
        } else {
          f_.add(source == GL_TEXTURE    ? "s = t;"
                 : source == GL_CONSTANT ? "s = constant;"
                 : source == GL_PREVIOUS ? "s = colour;"
                                         : "s = primary;");
        }
        if (operand == GL_SRC_ALPHA || operand == GL_ONE_MINUS_SRC_ALPHA) f_.add("s = s.aaaa;");
        f_.add(operand == GL_SRC_COLOR || operand == GL_SRC_ALPHA ? "vec4 x$ = s;"
                                                                  : "vec4 x$ = 1.0 - s;",
               i);
      }
      switch (combiner->function) {
        case GL_REPLACE: f_.add("s = x0;"); break;
        case GL_MODULATE: f_.add("s = x0 * x1;"); break;
        case GL_ADD: f_.add("s = x0 + x1;"); break;
        case GL_ADD_SIGNED: f_.add("s = x0 + x1 - 0.5;"); break;
        case GL_INTERPOLATE: f_.add("s = mix(x1, x0, x2);"); break;
        case GL_SUBTRACT: f_.add("s = x0 - x1;"); break;
        default: f_.add("s = vec4(4.0 * dot(x0.rgb - 0.5, x1.rgb - 0.5));");
      }
      f_.add("combined[$] = s * u[#].x; }", combiner == &unit.alpha, {Float4{combiner->scale}});
    }
    f_.add("colour = vec4(combined[0].rgb, combined[$].a);", unit.rgb.function != GL_DOT3_RGBA);
  }

  // 3.10
  void fog() {
    const Fog& fog = c_.fog;
    shader_.interface.add("VARYING float fog_depth;");
    const bool is_given = !is_object_ || fog.source == GL_FOG_COORD;
    is_given ? use(attribute::fog_coord) : need_eye();
    v_.add(is_given ? "fog_depth = a5.x;" : "fog_depth = abs(eye.z);");
    f_.add(fog.mode == GL_LINEAR ? "float clear = (u[#].x - fog_depth) * u[#].y;"
           : fog.mode == GL_EXP
               ? "float clear = exp(-u[#].z * fog_depth);"
               : "float thickness = u[#].z * fog_depth, clear = exp(-thickness * thickness);",
           0, {Float4{fog.end, fog.end == fog.start ? 1 : 1 / (fog.end - fog.start), fog.density}});
    f_.add("colour.rgb = mix(u[#].rgb, colour.rgb, clamp(clear, 0.0, 1.0));", 0, {fog.colour});
  }

  // 4.1.4. Both sides are rounded as a colour buffer of 8 bits rounds them.
  void alpha_test() {
    constexpr std::array tests = {"discard;",
                                  "if (alpha >= u[#].x) discard;",
                                  "if (alpha != u[#].x) discard;",
                                  "if (alpha > u[#].x) discard;",
                                  "if (alpha <= u[#].x) discard;",
                                  "if (alpha == u[#].x) discard;",
                                  "if (alpha < u[#].x) discard;",
                                  ""};
    f_.add("float alpha = floor(colour.a * 255.0 + 0.5);");
    f_.add(tests[c_.alpha_function - GL_NEVER], 0,
           {Float4{std::floor(c_.alpha_reference * 255 + 0.5F)}});
  }

  // 4.1.10. The low bits of the operation's name are its truth table.
  void logic_operation() {
    constexpr std::array terms = {"bits |= s & d;", "bits |= s & ~d;", "bits |= ~s & d;",
                                  "bits |= ~s & ~d;"};
    f_.add(
        "ivec4 s = ivec4(colour * 255.0 + 0.5), d = ivec4(result * 255.0 + 0.5), bits = ivec4(0);");
    for (int i = 0; i < 4; ++i) {
      if ((c_.logic_operation >> i & 1) != 0) f_.add(terms[i]);
    }
    f_.add("result = vec4(bits & 255) / 255.0;");
  }

  const Context& c_;
  const Pass& pass_;
  Shader& shader_;
  Shader::Stage &v_, &f_;
  const bool is_object_, is_point_;
  bool has_eye_ = false, has_normal_ = false;
};

constexpr const char* vertex_prelude = R"(
#define u vertex_uniforms
#define VARYING out
#define SAMPLER(type, name)
#define MATRIX(i) mat4(u[i], u[i + 1], u[i + 2], u[i + 3])
#define SIDE(face) (face == 0 ? 1.0 : -1.0)
invariant gl_Position;
vec3 unit(vec3 v) { float square = dot(v, v); return square > 0.0 ? v * inversesqrt(square) : v; }
float power(float base, float exponent) { return exponent == 0.0 ? 1.0 : base > 0.0 ? pow(base, exponent) : 0.0; }
)";

constexpr const char* fragment_prelude = R"(
#define u fragment_uniforms
#define VARYING in
#define SAMPLER(type, name) uniform highp type name;
)";

void append(std::string& source, const Shader::Line& line) {
  for (const char letter : std::string_view(line.text)) {
    letter == '$' || letter == '#'
        ? source += std::to_string(letter == '$' ? line.number : line.uniform)
        : source += letter;
  }
  source += '\n';
}

}  // namespace

void Shader::describe(const Context& c, const Pass& pass) {
  for (Stage* stage : {&interface, &vertex, &fragment})
    stage->lines.clear(), stage->uniforms.clear();
  attributes = 0;
  Describer(c, pass, *this).describe();
}

std::string Shader::source(GLenum kind, const Context& c) const {
  const bool is_vertex = kind == GL_VERTEX_SHADER;
  const Stage& stage = is_vertex ? vertex : fragment;
  std::string text = c.is_es ? "#version 300 es\n" : "#version 330 core\n";
  if (c.is_es && c.renderer.has_clip_distances())
    text += "#extension GL_EXT_clip_cull_distance : enable\n";
  if (c.on.logic_op) text += "#extension GL_EXT_shader_framebuffer_fetch : enable\n";
  if (c.is_es) text += "precision highp float; precision highp int;";
  if (!is_vertex) text += c.on.logic_op ? "inout vec4 result;" : "out vec4 result;";
  text += is_vertex ? vertex_prelude : fragment_prelude;
  append(text, {"uniform vec4 u[$];", static_cast<int>(stage.uniforms.size()) + 1, 0});
  for (int which = 0; which < attribute::count && is_vertex; ++which) {
    if ((attributes >> which & 1) != 0)
      append(text, {"layout(location = #) in vec4 a$;", which, first_location + which});
  }
  for (const Line& line : interface.lines) append(text, line);
  text += "void main() {\n";
  for (const Line& line : stage.lines) append(text, line);
  return text + "}\n";
}

}  // namespace glung::legacy
