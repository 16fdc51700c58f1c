// Draws through the driver, and leaves its bindings as the program made them.
#pragma once

#include <functional>
#include <unordered_map>

#include "legacy/draw/image_textures.hpp"
#include "legacy/draw/shader.hpp"

namespace glung::legacy {

// Where an attribute's values lie. With no buffer, it takes its current value.
struct Source {
  GLuint buffer = 0;
  const void* offset = nullptr;
  GLint size = 4;
  GLenum type = GL_FLOAT;
  GLsizei stride = 0;
  bool is_fraction = false;
};

using Sources = std::array<Source, attribute::count>;

// Geometry in the driver's buffers.
struct Uploaded {
  std::array<GLuint, 2> buffers = {};  // of the vertices, and of the indices
  Sources sources;
  std::vector<Assembly::Part> parts;
};

class Renderer {
 public:
  explicit Renderer(bool is_es);

  // Whether the current context is the one for which it was made.
  bool is_in_current_context() const;
  // The shader program that the user has put in use, or 0.
  GLuint programs_own() const;
  bool has_border_colours() const { return has_border_colours_; }
  bool has_clip_distances() const { return has_clip_distances_; }
  bool has_framebuffer_fetch() const { return has_framebuffer_fetch_; }
  // Whether the driver's own fixed pipeline splits quads that need no clipping the other way.
  bool turns_quads() const { return turns_quads_; }
  float widest_line() const { return widest_line_; }
  float largest_point() const { return largest_point_; }
  // A bit for each attribute that a shader may read of the processor's vertices.
  unsigned attributes_used(const Context& c);

  void upload(const Geometry& geometry, Uploaded& to, GLenum usage);

  void draw(Context& c, const Geometry& geometry, Space space);
  void draw(Context& c, const Uploaded& geometry, Pass pass);
  // The vertices are the program's, and `joints` has only their primitives.
  void draw(Context& c, const Sources& sources, const Geometry& joints);
  // The same, where call() makes the driver's draw.
  void draw(Context& c, const Sources& sources, Primitive primitive,
            const std::function<void()>& call);
  // The shader and the vertex array are the program's.
  void draw_with_programs_arrays(const Geometry& joints);
  // `at` has the lower left corner, and the other attributes of the image's fragments.
  // The image is Colours, or a copy of Pixels.
  template <class Image>
  void draw_image(Context& c, const Image& image, image::Extent size, const Attributes& at,
                  Vec2f zoom, Fragments fragments) {
    draw_image(c, size, at, zoom, fragments, [&] { images_.bind(c, image); });
  }

 private:
  class Bindings;

  struct Program {
    GLuint name = 0;
    std::array<GLint, 2> locations = {};          // of each stage's uniforms
    std::array<std::vector<Float4>, 2> uniforms;  // as they were last set
  };

  struct LinesHash {
    std::size_t operator()(const std::vector<Shader::Line>& lines) const;
  };

  void draw_image(Context& c, image::Extent extent, const Attributes& at, Vec2f zoom,
                  Fragments fragments, const std::function<void()>& bind);
  void draw_in_window(Context& c, const Geometry& geometry, std::optional<Fragments> image);
  void draw_part(Context& c, Bindings& bindings, const Sources& sources, const Pass& pass,
                 const std::function<void()>& call);
  void use_program(Context& c, Bindings& bindings);
  Program compile(Context& c) const;
  void point_attributes(const Context& c, const Sources& sources, unsigned used, int location);

  GLuint vertex_array_ = 0, left_in_use_ = 0;
  ImageTextures images_;
  Uploaded stream_;
  unsigned enabled_locations_ = 0;
  bool is_es_, has_border_colours_ = true, has_clip_distances_ = true;
  bool has_framebuffer_fetch_ = false, turns_quads_ = false;
  float widest_line_ = 1, largest_point_ = 1;

  Shader shader_;
  std::vector<Shader::Line> key_;
  std::unordered_map<std::vector<Shader::Line>, Program, LinesHash> programs_;
  Assembly assembly_;
  std::vector<Float4> staged_;
};

}  // namespace glung::legacy
