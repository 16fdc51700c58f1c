// All that the library holds for one GL context.
#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <unordered_map>

#include "legacy/draw/renderer.hpp"
#include "legacy/driver.hpp"
#include "legacy/geometry.hpp"
#include "matrix/stack.hpp"

namespace glung::legacy {

struct Context;

using Command = std::function<void(Context&)>;
using List = std::vector<Command>;

// What contexts share, if their driver's objects are shared.
struct SharedObjects {
  // The buffers of deleted lists, which only a thread with a context can delete.
  struct Litter {
    std::mutex mutex;
    std::vector<GLuint> buffers;
  };

  std::mutex mutex;  // guards the tables
  std::map<GLuint, std::shared_ptr<const List>> lists;
  std::unordered_map<GLuint, std::shared_ptr<Texture>> textures;
  std::set<GLuint> hidden_textures;  // the driver's names that are not also the program's
  std::shared_ptr<Litter> litter = std::make_shared<Litter>();

  // A shader of the driver's whose source is this text: a context that can read it shares with us.
  GLuint marker = 0;
  std::string marker_text;
};

// glBegin, glEnd, a vertex or an attribute.
struct Step {
  enum : int { begin = attribute::count, end };
  // The value of `begin` is the mode and, for a draw from arrays, this.
  static constexpr float keeps_current = 1;

  int what;  // one of those, or an attribute
  Float4 value;
};

struct Recording {
  GLuint name;
  bool executes;
  List list = {};
  std::vector<Step> steps = {};  // since the last command
};

struct Context {
  Context(bool on_es, std::shared_ptr<SharedObjects> objects);

  // As in GL, the first error stays until it is read.
  void raise(GLenum raised) {
    if (error == GL_NO_ERROR) error = driver::GetError();
    if (error == GL_NO_ERROR) error = raised;
  }
  // Raises an error for a feature that the library lacks, and names it once on standard error.
  void refuse(const char* feature);

  // Draws what has been gathered. It comes before all other drawing, too.
  void flush() {
    is_shown = false;
    if (!batch.runs.empty()) draw_batch();
  }
  // Readies the batch for more vertices. Those of bitmaps are in window coordinates.
  void gather_in(Space space) {
    if (space != batch_space) flush();
    batch_space = space;
  }
  // After a primitive, which must be drawn now unless we are sure to see the frame's end.
  void end_primitive();

  const Matrix4f& modelview() const { return modelview_stack.top(); }
  const Matrix4f& projection() const { return projection_stack.top(); }
  // Null for a unit that the fixed pipeline lacks; the driver has more.
  Unit* unit() { return active_unit < unit_count ? &units[active_unit] : nullptr; }
  // The texture that a unit applies, or null.
  const Texture* applied_texture(int index) const;

  const bool is_es;
  // If the program asked for a legacy context, the version that it is told it has, as 15 for 1.5.
  std::optional<int> legacy_version;
  // ES has no front buffer, so the back one is shown wherever the front would be flushed.
  bool draws_to_front = false, is_shown = false;
  bool sees_frames_end = false;
  std::shared_ptr<SharedObjects> shared;
  GLenum error = GL_NO_ERROR;

  Attributes current = initial_attributes;
  std::optional<Run> open_run;  // between glBegin and glEnd
  Geometry batch;
  Space batch_space = Space::object;
  Renderer renderer;

  GLenum matrix_mode = GL_MODELVIEW;
  matrix::Stack modelview_stack, projection_stack;
  std::array<matrix::Stack, unit_count> texture_stacks = {matrix::Stack(10), matrix::Stack(10),
                                                          matrix::Stack(10), matrix::Stack(10)};
  std::array<Float4, clip_plane_count> clip_planes = {};

  Switches on;
  Lighting lighting;
  Fog fog;
  Points points;
  Lines lines;
  std::array<GLenum, 2> polygon_modes = {GL_FILL, GL_FILL};
  std::array<std::uint32_t, 32> polygon_stipple;  // bit x of row y
  GLenum alpha_function = GL_ALWAYS;
  float alpha_reference = 0;
  GLenum logic_operation = GL_COPY;
  std::map<GLenum, GLenum> hints;

  std::array<Unit, unit_count> units;
  std::array<std::shared_ptr<Texture>, Texture::target_count> default_textures;
  std::map<GLenum, Texture> proxies;
  int active_unit = 0, client_unit = 0;

  ClientArrays arrays = initial_arrays;
  // Core contexts have no vertex array 0, so one of ours stands for it.
  GLuint vertex_array = 0, default_vertex_array = 0;
  std::map<GLuint, ClientArrays> unbound_arrays;
  std::map<GLuint, ClientArray> generic_arrays;  // of vertex array 0, in the program's memory

  Raster raster;
  image::PixelStore pack, unpack;
  PixelTransfer transfer;
  std::array<std::vector<float>, 10> pixel_maps;  // from GL_PIXEL_MAP_I_TO_I on

  // The accumulation buffer. GL cannot tell a window's size, so it covers every viewport so far.
  image::Extent window = {0, 0}, accumulated_size = {0, 0};
  std::vector<Float4> accumulated;
  Float4 accumulation_clear = {};

  std::array<std::array<Map, Map::kind_count>, 2> maps;
  Grids grids;

  GLenum render_mode = GL_RENDER;
  Selection selection;
  Feedback feedback;

  std::optional<Recording> recording;
  GLuint list_base = 0;
  int list_depth = 0;

  // Each entry holds the commands that put its state back.
  std::vector<List> attribute_stack, client_attribute_stack;

  std::string version_text, extensions_text;
  std::vector<std::string> extensions;

 private:
  void draw_batch();
};

}  // namespace glung::legacy
