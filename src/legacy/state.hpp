// The state that the core profile removed, with its initial values. It is grouped as glPushAttrib
// saves it. Names and formulas are those of the OpenGL 2.1 specification.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/simd.hpp"
#include "gl/api.hpp"
#include "image/pixels/layout.hpp"
#include "matrix/matrix.hpp"

namespace glung::legacy {

using simd::Float4;

inline constexpr int light_count = 8, unit_count = 4, clip_plane_count = 6;
inline constexpr int max_list_nesting = 64, max_name_depth = 64, max_attribute_depth = 16;
inline constexpr int max_pixel_map = 256;

// The first four are at the porting API's locations.
namespace attribute {
enum : int {
  position,
  normal,
  texcoord0,
  colour,
  secondary,
  fog_coord,
  texcoord1,
  edge_flag = texcoord1 + 3,
  count
};

constexpr int texcoord(int unit) {
  return unit == 0 ? texcoord0 : texcoord1 + unit - 1;
}
}  // namespace attribute

using Attributes = std::array<Float4, attribute::count>;

inline constexpr Float4 origin = {0, 0, 0, 1}, black = origin, white = {1, 1, 1, 1};
inline constexpr Attributes initial_attributes = {
    origin, Float4{0, 0, 1, 1}, origin, white, black, origin, origin, origin, origin, white};

enum Face { front, back };

struct Light {
  Float4 ambient = black, diffuse = black, specular = black;
  Float4 position = {0, 0, 1, 0}, direction = {0, 0, -1, 0};  // in eye space
  float exponent = 0, cutoff = 180;
  std::array<float, 3> attenuation = {1, 0, 0};
};

struct Material {
  enum Term { ambient, diffuse, specular, emission };

  std::array<Float4, 4> colours = {Float4{0.2F, 0.2F, 0.2F, 1}, Float4{0.8F, 0.8F, 0.8F, 1}, black,
                                   black};
  float shininess = 0;
  std::array<float, 3> indices = {0, 1, 1};  // Programs set these in RGBA mode too, to no effect.
};

struct Lighting {
  // Whether GL_COLOR_MATERIAL, when it is on, takes this term from the vertex's colour.
  bool tracks(int face, int term) const {
    constexpr std::array<GLenum, 4> names = {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION};
    return tracked_face != (face == front ? GL_BACK : GL_FRONT) &&
           (tracked == names[term] ||
            (tracked == GL_AMBIENT_AND_DIFFUSE && term <= Material::diffuse));
  }

  std::array<Light, light_count> lights = {{{.diffuse = white, .specular = white}}};
  std::array<Material, 2> materials;
  Float4 ambient = {0.2F, 0.2F, 0.2F, 1};
  bool local_viewer = false, two_sided = false;
  GLenum colour_control = GL_SINGLE_COLOR, shade_model = GL_SMOOTH;
  GLenum tracked_face = GL_FRONT_AND_BACK, tracked = GL_AMBIENT_AND_DIFFUSE;
};

struct Fog {
  GLenum mode = GL_EXP, source = GL_FRAGMENT_DEPTH;
  Float4 colour = {};
  float density = 1, start = 0, end = 1, index = 0;
};

struct Points {
  float size = 1, least = 0, most = 255, fade_size = 1;
  Float4 attenuation = {1, 0, 0, 0};
  GLenum sprite_origin = GL_UPPER_LEFT;
};

struct Lines {
  float width = 1, stipple_repeat = 1, stipple = 0xffff;
};

struct PixelTransfer {
  bool changes_colours() const {
    return maps_colours || simd::any_lane(scale != white) || simd::any_lane(bias != 0);
  }

  Float4 scale = white, bias = {};
  float depth_scale = 1, depth_bias = 0, index_shift = 0, index_offset = 0;
  float zoom_x = 1, zoom_y = 1;
  bool maps_colours = false, maps_stencil = false;
};

// What the pipeline must know of a texture object. The driver has the rest.
struct Texture {
  enum Target { line, plane, rectangle, volume, cube, target_count };  // by rising precedence
  struct Level {
    image::Extent size;
    GLint internal_format, border;
  };

  GLuint name = 0, drivers_name = 0;
  GLenum target = 0;
  std::map<std::pair<int, int>, Level> levels;  // by face and level
  std::string_view sampled = "RGBA";            // what a sampler makes of it, such as "RRR1"
  bool is_depth = false, is_complete = false;

  struct Parameters {
    GLenum min_filter = GL_NEAREST_MIPMAP_LINEAR, mag_filter = GL_LINEAR;
    std::array<GLenum, 3> wraps = {GL_REPEAT, GL_REPEAT, GL_REPEAT};
    GLenum compare_mode = GL_NONE, depth_mode = GL_LUMINANCE;
    float base_level = 0, max_level = 1000, priority = 1;
    bool generates_mipmaps = false;
    Float4 border = {};
  } parameters;
  // A bit for each coordinate that the shader must clamp, for GL_CLAMP.
  unsigned clamped = 0;
};

struct Combiner {
  GLenum function = GL_MODULATE;
  std::array<GLenum, 3> sources = {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT};
  std::array<GLenum, 3> operands;
  float scale = 1;
};

struct TexGen {
  GLenum mode = GL_EYE_LINEAR;
  Float4 object_plane = {}, eye_plane = {};
};

struct Unit {
  std::array<std::shared_ptr<Texture>, Texture::target_count> bound;
  GLenum mode = GL_MODULATE;
  Float4 colour = {};
  float lod_bias = 0;
  bool replaces_coordinates = false;
  Combiner rgb = {.operands = {GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_ALPHA}};
  Combiner alpha = {.operands = {GL_SRC_ALPHA, GL_SRC_ALPHA, GL_SRC_ALPHA}};
  std::array<TexGen, 4> gen = {
      {{GL_EYE_LINEAR, {1, 0, 0, 0}, {1, 0, 0, 0}}, {GL_EYE_LINEAR, {0, 1, 0, 0}, {0, 1, 0, 0}}}};
};

// An evaluator's map. The nine of each dimension are in the order of GL's names.
struct Map {
  enum Kind {
    colour,
    index,
    normal,
    texcoord1,
    texcoord2,
    texcoord3,
    texcoord4,
    vertex3,
    vertex4,
    kind_count
  };
  static constexpr std::array<int, kind_count> sizes = {4, 1, 3, 1, 2, 3, 4, 3, 4};

  std::array<float, 4> domain = {0, 1, 0, 1};
  std::array<int, 2> order = {1, 1};
  std::vector<Float4> points;  // v varies fastest
  GLenum error = GL_NO_ERROR;  // of the arguments from which it was read
};

struct Grids {
  std::array<float, 2> domain1 = {0, 1}, segments2 = {1, 1};
  std::array<float, 4> domain2 = {0, 1, 0, 1};
  float segments1 = 1;
};

struct Switches {
  struct OfUnit {
    std::array<bool, Texture::target_count> targets = {};
    std::array<bool, 4> gen = {};
  };

  bool lighting = false, colour_material = false, normalize = false, rescale_normal = false;
  bool fog = false, colour_sum = false, alpha_test = false, auto_normal = false;
  bool point_smooth = false, point_sprite = false, line_stipple = false, polygon_stipple = false;
  bool offset_points = false, offset_lines = false;
  bool logic_op = false;  // on ES, where our shaders do it
  std::array<bool, light_count> lights = {};
  std::array<bool, clip_plane_count> clip_planes = {};
  std::array<OfUnit, unit_count> units;
  std::array<std::array<bool, Map::kind_count>, 2> maps = {};
  std::map<GLenum, bool> without_effect;  // those that ES cannot honour, or that are for indices
};

struct Raster {
  // The position is in window coordinates, with the clip w. The fog coordinate is the distance.
  Attributes values = initial_attributes;
  bool is_valid = true;
};

struct ClientArray {
  bool is_enabled = false;
  GLint size = 4;
  GLenum type = GL_FLOAT;
  GLsizei stride = 0;
  const void* pointer = nullptr;
  GLuint buffer = 0;
};

using ClientArrays = std::array<ClientArray, attribute::count>;

inline constexpr ClientArrays initial_arrays = [] {
  ClientArrays arrays;
  arrays.fill({});  // Without this, GCC 12 leaves zeros in those that are not changed below.
  arrays[attribute::normal].size = arrays[attribute::secondary].size = 3;
  arrays[attribute::fog_coord].size = arrays[attribute::edge_flag].size = 1;
  arrays[attribute::edge_flag].type = GL_UNSIGNED_BYTE;
  return arrays;
}();

struct Selection {
  GLuint* buffer = nullptr;
  std::size_t size = 0, used = 0;
  GLint hits = 0;
  std::vector<GLuint> names;
  std::optional<std::array<float, 2>> depths;  // of what was hit since the names last changed
};

struct Feedback {
  GLfloat* buffer = nullptr;
  std::size_t size = 0, used = 0;
  GLenum type = GL_2D;
};

}  // namespace glung::legacy
