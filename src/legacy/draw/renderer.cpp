#include "legacy/draw/renderer.hpp"

#include <cstdio>
#include <cstring>

#include "legacy/handlers.hpp"
#include "legacy/platform/current.hpp"

namespace glung::legacy {

// While it lives, our vertex array is bound.
class Renderer::Bindings {
 public:
  explicit Bindings(Renderer& renderer)
      : programs_own(renderer.programs_own()), renderer_(renderer) {
    driver::BindVertexArray(renderer.vertex_array_);
  }
  ~Bindings() {
    driver::BindVertexArray(vertex_array_);
    driver::BindBuffer(GL_ARRAY_BUFFER, buffer_);
    // Changing the program can cost more than a small draw. With no program of the user's, ours may
    // stay, as long as every query comes through us.
    if (programs_own != 0 || !this_thread.is_told_of_changes || has_unseen_commands)
      use(programs_own);
  }
  Bindings(const Bindings&) = delete;
  Bindings& operator=(const Bindings&) = delete;

  void use(GLuint program) {
    if (std::exchange(in_use_, program) != program) driver::UseProgram(program);
    renderer_.left_in_use_ = program == programs_own ? 0 : program;
  }

  const GLuint programs_own;

 private:
  Renderer& renderer_;
  GLuint in_use_ = driver::integer(GL_CURRENT_PROGRAM);
  GLuint vertex_array_ = driver::integer(GL_VERTEX_ARRAY_BINDING);
  GLuint buffer_ = driver::integer(GL_ARRAY_BUFFER_BINDING);
};

namespace {

template <class T>
void fill_buffer(GLuint buffer, const std::vector<T>& values, GLenum usage) {
  // This target is neither a vertex array's state, nor one that drawing reads.
  const driver::BoundBuffer bound(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER, buffer);
  driver::BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof(T)),
                     values.data(), usage);
}

const float* as_floats(const Float4* vectors) {
  return reinterpret_cast<const float*>(vectors);
}

void draw_indices(const Assembly::Part& part) {
  driver::DrawElements(static_cast<GLenum>(part.primitive), static_cast<GLsizei>(part.count),
                       GL_UNSIGNED_INT, driver::as_pointer(part.first * sizeof(Index)));
}

// While it lives, the driver fills triangles. Its own polygon mode is for the program's shaders.
class Filled {
 public:
  explicit Filled(const Context& c)
      : mode_(c.is_es || c.polygon_modes[front] != c.polygon_modes[back] ? GL_FILL
                                                                         : c.polygon_modes[front]) {
    if (mode_ != GL_FILL) driver::PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  }
  ~Filled() {
    if (mode_ != GL_FILL) driver::PolygonMode(GL_FRONT_AND_BACK, mode_);
  }
  Filled(const Filled&) = delete;
  Filled& operator=(const Filled&) = delete;

 private:
  GLenum mode_;
};

// Triangles that stand for a line or an image are not culled, offset or smoothed.
struct NotPolygons {
  NotPolygons(const Context& c, bool applies)
      : cull(applies ? GL_CULL_FACE : GL_NONE, false),
        offset(applies ? GL_POLYGON_OFFSET_FILL : GL_NONE, false),
        smooth(applies && !c.is_es ? GL_POLYGON_SMOOTH : GL_NONE, false) {}

  driver::Switched cull, offset, smooth;
};

}  // namespace

Renderer::Renderer(bool is_es) : is_es_(is_es) {
  driver::GenVertexArrays(1, &vertex_array_);
  driver::GenBuffers(2, stream_.buffers.data());
  const Bindings bindings(*this);  // Binding it makes it exist.
  if (is_es) {
    const std::vector<std::string_view> extensions = driver::extensions();
    const auto has = [&](std::string_view name) {
      return std::ranges::count(extensions, name) != 0;
    };
    has_border_colours_ = has("GL_EXT_texture_border_clamp") ||
                          has("GL_OES_texture_border_clamp") || has("GL_NV_texture_border_clamp");
    has_clip_distances_ = has("GL_EXT_clip_cull_distance");
    has_framebuffer_fetch_ = has("GL_EXT_shader_framebuffer_fetch");
  }
  turns_quads_ = std::string_view(reinterpret_cast<const char*>(driver::GetString(GL_RENDERER)))
                     .starts_with("llvmpipe");
  largest_point_ = driver::floats<2>(is_es ? GL_ALIASED_POINT_SIZE_RANGE : GL_POINT_SIZE_RANGE)[1];
  if (is_es || (driver::integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) == 0) {
    widest_line_ = driver::floats<2>(GL_ALIASED_LINE_WIDTH_RANGE)[1];
  }
}

bool Renderer::is_in_current_context() const {
  return driver::IsVertexArray(vertex_array_) != GL_FALSE;
}

GLuint Renderer::programs_own() const {
  const GLuint in_use = driver::integer(GL_CURRENT_PROGRAM);
  return in_use == left_in_use_ ? 0 : in_use;
}

unsigned Renderer::attributes_used(const Context& c) {
  shader_.describe(c, {Space::clip, Primitive::points});
  unsigned used = shader_.attributes;
  for (int unit = 0; unit < unit_count; ++unit)
    used |= c.applied_texture(unit) != nullptr ? 1U << attribute::texcoord(unit) : 0;
  return used;
}

void Renderer::upload(const Geometry& geometry, Uploaded& to, GLenum usage) {
  staged_.clear();
  to.sources = {};
  for (int which = 0; which < attribute::edge_flag; ++which) {
    if (!geometry.varies(which)) continue;
    to.sources[which] = {to.buffers[0], driver::as_pointer(staged_.size() * sizeof(Float4))};
    staged_.insert(staged_.end(), geometry.columns[which].begin(), geometry.columns[which].end());
  }
  assembly_.assemble(geometry);
  to.parts = assembly_.parts;
  if (driver::is_webgl && driver::IsBuffer(to.buffers[1]) == GL_FALSE) {
    // There a buffer's first binding decides whether it may hold indices.
    const Bindings bindings(*this);
    driver::BindBuffer(GL_ELEMENT_ARRAY_BUFFER, to.buffers[1]);
  }
  fill_buffer(to.buffers[0], staged_, usage);
  fill_buffer(to.buffers[1], assembly_.indices, usage);
}

void Renderer::draw(Context& c, const Geometry& geometry, Space space) {
  if (space == Space::window) return draw_in_window(c, geometry, std::nullopt);
  upload(geometry, stream_, GL_STREAM_DRAW);
  if (space == Space::object) return draw(c, stream_, {space});
  const Filled filled(c);
  const NotPolygons lines(c, space == Space::clip_lines);
  draw(c, stream_, {space});
}

void Renderer::draw(Context& c, const Uploaded& geometry, Pass pass) {
  Bindings bindings(*this);
  driver::BindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.buffers[1]);
  for (const Assembly::Part& part : geometry.parts) {
    if (part.count == 0) continue;
    pass.primitive = part.primitive;
    draw_part(c, bindings, geometry.sources, pass, [&part] { draw_indices(part); });
  }
}

void Renderer::draw(Context& c, const Sources& sources, const Geometry& joints) {
  upload(joints, stream_, GL_STREAM_DRAW);
  stream_.sources = sources;
  draw(c, stream_, {Space::object});
}

void Renderer::draw(Context& c, const Sources& sources, Primitive primitive,
                    const std::function<void()>& call) {
  Bindings bindings(*this);
  draw_part(c, bindings, sources, {Space::object, primitive}, call);
}

void Renderer::draw_with_programs_arrays(const Geometry& joints) {
  upload(joints, stream_, GL_STREAM_DRAW);
  const driver::BoundBuffer bound(GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                  stream_.buffers[1]);
  std::ranges::for_each(stream_.parts, draw_indices);
}

// Fragments at the raster position are not clipped to the viewport, and their depths are final.
void Renderer::draw_in_window(Context& c, const Geometry& geometry,
                              std::optional<Fragments> image) {
  // A power of two, so that no place is rounded.
  const auto [widest, highest] = driver::integers<2>(GL_MAX_VIEWPORT_DIMS);
  const auto side =
      static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min({widest, highest, 8192}))));
  const auto [x, y, width, height] = driver::integers<4>(GL_VIEWPORT);
  const auto [at_near, at_far] = driver::floats<2>(GL_DEPTH_RANGE);
  upload(geometry, stream_, GL_STREAM_DRAW);
  driver::Viewport(0, 0, side, side);
  depth_range(c, 0, 1);
  draw(c, stream_,
       {.space = Space::window, .image = image, .window_side = static_cast<float>(side)});
  driver::Viewport(x, y, width, height);
  depth_range(c, at_near, at_far);
}

void Renderer::draw_image(Context& c, image::Extent extent, const Attributes& at, Vec2f zoom,
                          Fragments fragments, const std::function<void()>& bind) {
  if (extent.longest() > driver::integer(GL_MAX_TEXTURE_SIZE)) return c.raise(GL_OUT_OF_MEMORY);
  Geometry quad;
  quad.varying = (1U << attribute::count) - 1;
  Attributes corner = at;
  const Float4 size = {zoom.x * static_cast<float>(extent.width),
                       zoom.y * static_cast<float>(extent.height)};
  for (const Float4 share : {Float4{0, 0}, Float4{1, 0}, Float4{1, 1}, Float4{0, 1}}) {
    corner[attribute::position] = at[attribute::position] + share * size;
    corner[attribute::normal] = share;
    quad.add(corner);
  }
  quad.runs = {{Primitive::quads, 0, 4}};

  const GLint outer_unit = driver::integer(GL_ACTIVE_TEXTURE);
  driver::ActiveTexture(GL_TEXTURE0 + image_unit);
  const GLint outer_texture = driver::integer(GL_TEXTURE_BINDING_2D);
  bind();
  const Filled filled(c);
  const NotPolygons plain(c, true);
  draw_in_window(c, quad, fragments);
  driver::BindTexture(GL_TEXTURE_2D, outer_texture);
  driver::ActiveTexture(outer_unit);
}

void Renderer::draw_part(Context& c, Bindings& bindings, const Sources& sources, const Pass& pass,
                         const std::function<void()>& call) {
  if (bindings.programs_own != 0 && pass.space == Space::object) {
    // The program's shader takes the porting API's four attributes, whose current values are its
    // own.
    std::array<std::array<float, 4>, 4> outer{};
    for (GLuint location = 0; location < 4; ++location)
      driver::GetVertexAttribfv(location, GL_CURRENT_VERTEX_ATTRIB, outer[location].data());
    point_attributes(c, sources, 0b1111, 0);
    call();
    for (GLuint location = 0; location < 4; ++location)
      driver::VertexAttrib4fv(location, outer[location].data());
    return;
  }
  shader_.describe(c, pass);
  use_program(c, bindings);
  point_attributes(c, sources, shader_.attributes, first_location);
  const bool sets_size = pass.primitive == Primitive::points && !is_es_;
  const driver::Switched sized(sets_size ? GL_PROGRAM_POINT_SIZE : GL_NONE, true);
  const driver::Switched unblended(c.on.logic_op ? GL_BLEND : GL_NONE, false);
  call();
}

void Renderer::point_attributes(const Context& c, const Sources& sources, unsigned used,
                                int location) {
  unsigned enabled = 0;
  for (int which = 0, bound = -1; which < attribute::edge_flag; ++which, ++location) {
    const Source& source = sources[which];
    if ((used >> which & 1) == 0) continue;
    if (source.buffer == 0) {
      driver::VertexAttrib4fv(location, as_floats(&c.current[which]));
      continue;
    }
    if (std::exchange(bound, static_cast<int>(source.buffer)) != static_cast<int>(source.buffer))
      driver::BindBuffer(GL_ARRAY_BUFFER, source.buffer);
    driver::VertexAttribPointer(location, source.size, source.type, source.is_fraction,
                                source.stride, source.offset);
    enabled |= 1U << location;
  }
  for (unsigned changed = enabled ^ std::exchange(enabled_locations_, enabled); changed != 0;
       changed &= changed - 1) {
    const GLuint each = std::countr_zero(changed);
    (enabled >> each & 1) != 0 ? driver::EnableVertexAttribArray(each)
                               : driver::DisableVertexAttribArray(each);
  }
}

std::size_t Renderer::LinesHash::operator()(const std::vector<Shader::Line>& lines) const {
  std::size_t hash = 0;
  for (const Shader::Line& line : lines)
    hash = hash * 31 + reinterpret_cast<std::size_t>(line.text) + line.number;
  return hash;
}

void Renderer::use_program(Context& c, Bindings& bindings) {
  key_.clear();
  for (const Shader::Stage* stage : {&shader_.interface, &shader_.vertex, &shader_.fragment})
    key_.insert(key_.end(), stage->lines.begin(), stage->lines.end());
  auto known = programs_.find(key_);
  if (known == programs_.end()) {
    // No real program has so many states. One that sweeps through them must not fill the memory.
    constexpr std::size_t most_programs = 1024;
    if (programs_.size() == most_programs) {
      for (const auto& [lines, program] : programs_) driver::DeleteProgram(program.name);
      programs_.clear();
    }
    known = programs_.emplace(key_, compile(c)).first;
    bindings.use(known->second.name);
    for (int unit = 0; unit < unit_count; ++unit)
      driver::Uniform1i(
          driver::GetUniformLocation(known->second.name, ("unit" + std::to_string(unit)).c_str()),
          unit);
    driver::Uniform1i(driver::GetUniformLocation(known->second.name, "image"), image_unit);
  }
  Program& program = known->second;
  bindings.use(program.name);
  for (const int stage : {0, 1}) {
    const std::vector<Float4>& wanted = (stage == 0 ? shader_.vertex : shader_.fragment).uniforms;
    std::vector<Float4>& held = program.uniforms[stage];
    if (wanted.empty() ||
        (held.size() == wanted.size() &&
         std::memcmp(held.data(), wanted.data(), held.size() * sizeof(Float4)) == 0))
      continue;
    driver::Uniform4fv(program.locations[stage], static_cast<GLsizei>(wanted.size()),
                       as_floats(wanted.data()));
    held = wanted;
  }
}

Renderer::Program Renderer::compile(Context& c) const {
  const GLuint program = driver::CreateProgram();
  std::array<char, 1024> log{};
  for (const GLenum kind : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const std::string source = shader_.source(kind, c);
    const char* const text = source.c_str();
    const GLuint shader = driver::CreateShader(kind);
    driver::ShaderSource(shader, 1, &text, nullptr);
    driver::CompileShader(shader);
    if (log[0] == '\0') driver::GetShaderInfoLog(shader, log.size(), nullptr, log.data());
    driver::AttachShader(program, shader);
    driver::DeleteShader(shader);
  }
  driver::LinkProgram(program);
  GLint is_linked = GL_FALSE;
  driver::GetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_FALSE) {
    if (log[0] == '\0') driver::GetProgramInfoLog(program, log.size(), nullptr, log.data());
    std::fprintf(stderr, "libglux-legacy: the driver refuses one of our shaders: %s\n", log.data());
    c.raise(GL_INVALID_OPERATION);
  }
  return {program,
          {driver::GetUniformLocation(program, "vertex_uniforms"),
           driver::GetUniformLocation(program, "fragment_uniforms")},
          {}};
}

}  // namespace glung::legacy
