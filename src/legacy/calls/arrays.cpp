// Vertex arrays. Those that lie wholly in buffers are drawn from there; others are read into the
// batch.
#include <cstring>
#include <numeric>

#include "legacy/draw/draw.hpp"
#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

// The names of an array's state.
struct ArrayNames {
  int which;
  GLenum enabled, size, type, stride, pointer, buffer;
};

#define NAMES(which, NAME, size, type)                                         \
  {                                                                            \
    attribute::which, GL_##NAME##_ARRAY, size, type, GL_##NAME##_ARRAY_STRIDE, \
        GL_##NAME##_ARRAY_POINTER, GL_##NAME##_ARRAY_BUFFER_BINDING            \
  }
constexpr ArrayNames array_names[] = {
    NAMES(position, VERTEX, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE),
    NAMES(normal, NORMAL, 0, GL_NORMAL_ARRAY_TYPE),
    NAMES(colour, COLOR, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE),
    NAMES(secondary, SECONDARY_COLOR, GL_SECONDARY_COLOR_ARRAY_SIZE, GL_SECONDARY_COLOR_ARRAY_TYPE),
    NAMES(fog_coord, FOG_COORD, 0, GL_FOG_COORD_ARRAY_TYPE),
    NAMES(texcoord0, TEXTURE_COORD, GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE),
    NAMES(edge_flag, EDGE_FLAG, 0, 0)};
#undef NAMES

ClientArray& array_of(Context& c, int which) {
  return c.arrays[which == attribute::texcoord0 ? attribute::texcoord(c.client_unit) : which];
}

std::size_t type_size(GLenum type) {
  return type == GL_DOUBLE ? 8 : type > GL_FLOAT ? 0 : list_name_size(type);
}

int components(const ClientArray& array) {
  return array.size == GL_BGRA ? 4 : array.size;
}

std::size_t stride_of(const ClientArray& array) {
  return array.stride != 0 ? array.stride : components(array) * type_size(array.type);
}

bool holds_fractions(int which) {
  return which == attribute::normal || which == attribute::colour || which == attribute::secondary;
}

void point(Context& c, int which, bool is_size_valid, GLint size, GLenum type, GLsizei stride,
           const void* pointer) {
  const bool is_colour = which == attribute::colour || which == attribute::secondary;
  const bool takes_type = is_colour || which == attribute::edge_flag || type == GL_FLOAT ||
                          type == GL_DOUBLE ||
                          (which != attribute::fog_coord && is_any(type, {GL_SHORT, GL_INT})) ||
                          (which == attribute::normal && type == GL_BYTE);
  if (type_size(type) == 0 || !takes_type) return c.raise(GL_INVALID_ENUM);
  if (!is_size_valid || stride < 0) return c.raise(GL_INVALID_VALUE);
  ClientArray& array = array_of(c, which);
  array = {
      array.is_enabled, size,    type,
      stride,           pointer, static_cast<GLuint>(driver::integer(GL_ARRAY_BUFFER_BINDING))};
}

// The elements that a draw reads: those listed or, with no list, a range.
struct Elements {
  std::size_t first, count;
  std::span<const Index> listed = {};

  std::size_t operator[](std::size_t i) const { return listed.empty() ? first + i : listed[i]; }
};

// Reads the elements of an array, none of which is past `last`. False if its buffer is too short.
bool fetch(const ClientArray& array, int which, const Elements& elements, std::size_t last,
           Float4* out) {
  const std::size_t stride = stride_of(array), count = components(array);
  const auto* base = static_cast<const std::byte*>(array.pointer);
  std::size_t skipped = 0;
  std::vector<std::byte> buffered;
  if (array.buffer != 0) {
    skipped = elements.first;
    buffered = buffer_bytes(array.buffer, reinterpret_cast<std::size_t>(base) + skipped * stride,
                            (last - skipped) * stride + count * type_size(array.type));
    base = buffered.data();
  }
  if (base == nullptr) return false;

  const auto read = [&]<class T>(T value) {
    const bool is_fraction = holds_fractions(which);
    for (std::size_t i = 0; i < elements.count; ++i) {
      const std::byte* const element = base + (elements[i] - skipped) * stride;
      std::array<float, 4> values = {0, 0, 0, 1};
      for (std::size_t k = 0; k < count; ++k) {
        std::memcpy(&value, element + k * sizeof value, sizeof value);
        values[k] = is_fraction ? fraction(value) : static_cast<float>(value);
      }
      out[i] = array.size == GL_BGRA ? Float4{values[2], values[1], values[0], values[3]}
                                     : Float4{values[0], values[1], values[2], values[3]};
    }
    return true;
  };
  switch (array.type) {
    case GL_BYTE: return read(GLbyte());
    case GL_UNSIGNED_BYTE: return read(GLubyte());
    case GL_SHORT: return read(GLshort());
    case GL_UNSIGNED_SHORT: return read(GLushort());
    case GL_INT: return read(GLint());
    case GL_UNSIGNED_INT: return read(GLuint());
    case GL_FLOAT: return read(GLfloat());
    default: return read(GLdouble());
  }
}

// Null unless the driver can draw every enabled array from where it lies.
std::optional<Sources> buffered_sources(const Context& c) {
  Sources sources;
  for (int which = 0; which < attribute::count; ++which) {
    const ClientArray& array = c.arrays[which];
    if (!array.is_enabled) continue;
    if (array.buffer == 0 || (c.is_es && (array.type == GL_DOUBLE || array.size == GL_BGRA)))
      return std::nullopt;
    sources[which] = {array.buffer, array.pointer, array.size,
                      array.type,   array.stride,  holds_fractions(which)};
  }
  return needs_processor(c) ? std::nullopt : std::optional(sources);
}

// Adds one primitive to the batch. With no indices, it is the elements from `first` on.
void gather(Context& c, Primitive primitive, std::size_t first, std::size_t count,
            std::span<const Index> indices) {
  Elements elements = {first, count, indices};
  std::size_t last = first + count - 1;
  if (!indices.empty()) {
    const auto [lowest, highest] = std::ranges::minmax(indices);
    elements.first = lowest;
    last = highest;
    // A dense mesh keeps its shared vertices; a few elements of a long array are read one by one.
    if (highest - lowest < count) elements = {lowest, std::size_t{highest} - lowest + 1};
  }
  const bool is_indexed = !indices.empty() && elements.listed.empty();

  c.gather_in(Space::object);
  Geometry& batch = c.batch;
  const std::size_t start = batch.size();
  for (int which = 0; which < attribute::count; ++which) {
    if (c.arrays[which].is_enabled) batch.let_vary(which, c.current[which]);
  }
  batch.add(c.current, elements.count);
  bool is_whole = true;
  for (int which = 0; which < attribute::count; ++which) {
    if (c.arrays[which].is_enabled)
      is_whole &= fetch(c.arrays[which], which, elements, last, &batch.columns[which][start]);
  }
  const Run run = {primitive, static_cast<Index>(is_indexed ? batch.order.size() : start),
                   static_cast<Index>(is_whole ? count : 0), is_indexed};
  for (std::size_t i = 0; i < count && is_indexed; ++i)
    batch.order.push_back(static_cast<Index>(indices[i] - elements.first + start));
  batch.runs.push_back(run);
  c.end_primitive();
}

void draw_primitive(Context& c, GLenum mode, std::size_t first, std::size_t count,
                    std::span<const Index> indices) {
  const auto primitive = static_cast<Primitive>(mode);
  if (c.recording) {
    // Unlike glArrayElement, a draw leaves the current values alone.
    const Attributes outer = c.current;
    submit(c, Step::begin, Float4{static_cast<float>(mode), Step::keeps_current});
    for (std::size_t i = 0; i < count; ++i)
      array_element(c, static_cast<GLint>(indices.empty() ? first + i : indices[i]));
    end(c);
    for (int which = attribute::position + 1; which < attribute::count; ++which)
      execute(c, which, outer[which]);
  } else if (const auto sources = buffered_sources(c)) {
    Geometry joints;
    joints.order.assign(indices.begin(), indices.end());
    joints.runs = {
        {primitive, static_cast<Index>(first), static_cast<Index>(count), !indices.empty()}};
    c.flush();
    c.renderer.draw(c, *sources, joints);
  } else {
    gather(c, primitive, first, count, indices);
  }
}

std::vector<Index> read_indices(GLsizei count, GLenum type, const void* pointer) {
  const std::size_t size = type_size(type);
  std::vector<std::byte> buffered;
  if (const GLuint buffer = driver::integer(GL_ELEMENT_ARRAY_BUFFER_BINDING)) {
    buffered = buffer_bytes(buffer, reinterpret_cast<std::size_t>(pointer), count * size);
    pointer = buffered.data();
  }
  const auto widened = [&]<class T>(T) {
    const T* const values = static_cast<const T*>(pointer);
    return values == nullptr ? std::vector<Index>() : std::vector<Index>(values, values + count);
  };
  return size == 1 ? widened(GLubyte()) : size == 2 ? widened(GLushort()) : widened(GLuint());
}

// Copies these elements into the buffer that vertex_attrib_pointer() has made.
void fill_generic_array(const ClientArray& array, std::size_t first, std::size_t last) {
  const std::size_t start = first * stride_of(array),
                    end = last * stride_of(array) + components(array) * type_size(array.type);
  const driver::BoundBuffer bound(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER, array.buffer);
  driver::BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(end), nullptr, GL_STREAM_DRAW);
  driver::BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(start),
                        static_cast<GLsizeiptr>(end - start),
                        static_cast<const std::byte*>(array.pointer) + start);
}

// A draw by the program's own shader and attributes. call() hands it to the driver, which is all
// that it needs unless it has quads or a polygon, or an array in the program's memory.
void draw_generic(Context& c, GLenum mode, GLint first, GLsizei count,
                  const std::function<std::vector<Index>()>& read_order,
                  const std::function<void()>& call) {
  std::vector<ClientArray> in_memory;
  for (const auto& [location, array] : c.generic_arrays) {
    GLint is_enabled = GL_FALSE, buffer = 0;
    driver::GetVertexAttribiv(location, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &is_enabled);
    driver::GetVertexAttribiv(location, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
    if (is_enabled != GL_FALSE && static_cast<GLuint>(buffer) == array.buffer)
      in_memory.push_back(array);
  }
  const bool is_removed = is_any(mode, {GL_QUADS, GL_QUAD_STRIP, GL_POLYGON});
  if (first < 0 || count <= 0 || (!is_removed && in_memory.empty())) return call();

  Geometry joints;
  joints.order = read_order();
  if (joints.order.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(joints.order);
  for (const ClientArray& array : in_memory) fill_generic_array(array, lowest, highest);
  if (!is_removed) return call();
  joints.runs = {{static_cast<Primitive>(mode), 0, static_cast<Index>(count), true}};
  c.renderer.draw_with_programs_arrays(joints);
}

enum class Route { nowhere, driver, pipeline };

// A draw with no legacy vertex array is new code's, if it has a program.
Route route_of(Context& c, GLenum mode, GLsizei count) {
  if (!c.arrays[attribute::position].is_enabled) {
    if (c.renderer.programs_own() != 0) {
      c.flush();
      return Route::driver;
    }
    if (count >= 0 && mode <= GL_POLYGON) return Route::nowhere;
  }
  if (count < 0 || mode > GL_POLYGON) c.raise(count < 0 ? GL_INVALID_VALUE : GL_INVALID_ENUM);
  return count > 0 && mode <= GL_POLYGON ? Route::pipeline : Route::nowhere;
}

// The driver takes the call as it is if it has the primitive, and nothing needs reading.
bool draws_directly(Context& c, GLenum mode, const std::function<void()>& call) {
  const auto sources = c.recording || mode >= GL_QUADS ? std::nullopt : buffered_sources(c);
  if (!sources) return false;
  c.flush();
  c.renderer.draw(c, *sources, reduced(static_cast<Primitive>(mode)), call);
  return true;
}

}  // namespace

void draw_arrays(Context& c, GLenum mode, GLint first, GLsizei count) {
  const Route route = route_of(c, mode, count);
  const auto call = [&] { driver::DrawArrays(mode, first, count); };
  const auto order = [&] {
    std::vector<Index> indices(count);
    std::iota(indices.begin(), indices.end(), static_cast<Index>(first));
    return indices;
  };
  if (route == Route::driver) draw_generic(c, mode, first, count, order, call);
  if (route != Route::pipeline) return;
  if (first < 0) return c.raise(GL_INVALID_VALUE);
  if (!draws_directly(c, mode, call)) draw_primitive(c, mode, first, count, {});
}

void draw_elements(Context& c, GLenum mode, GLsizei count, GLenum type, const void* pointer) {
  if (!is_any(type, {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT}))
    return c.raise(GL_INVALID_ENUM);
  const Route route = route_of(c, mode, count);
  if (route == Route::driver) {
    draw_generic(
        c, mode, 0, count, [&] { return read_indices(count, type, pointer); },
        [&] { driver::DrawElements(mode, count, type, pointer); });
  }
  if (route != Route::pipeline) return;
  if (const GLuint buffer = driver::integer(GL_ELEMENT_ARRAY_BUFFER_BINDING)) {
    const auto call = [&] {
      driver::BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
      driver::DrawElements(mode, count, type, pointer);
    };
    if (draws_directly(c, mode, call)) return;
  }
  const std::vector<Index> indices = read_indices(count, type, pointer);
  if (!indices.empty()) draw_primitive(c, mode, 0, count, indices);
}

void draw_range_elements(Context& c, GLenum mode, GLuint first, GLuint last, GLsizei count,
                         GLenum type, const void* pointer) {
  last < first ? c.raise(GL_INVALID_VALUE) : draw_elements(c, mode, count, type, pointer);
}

void multi_draw_arrays(Context& c, GLenum mode, const GLint* firsts, const GLsizei* counts,
                       GLsizei draws) {
  if (draws < 0) c.raise(GL_INVALID_VALUE);
  for (int i = 0; i < draws; ++i) draw_arrays(c, mode, firsts[i], counts[i]);
}

void multi_draw_elements(Context& c, GLenum mode, const GLsizei* counts, GLenum type,
                         const void* const* pointers, GLsizei draws) {
  if (draws < 0) c.raise(GL_INVALID_VALUE);
  for (int i = 0; i < draws; ++i) draw_elements(c, mode, counts[i], type, pointers[i]);
}

void array_element(Context& c, GLint index) {
  if (index < 0) return c.raise(GL_INVALID_VALUE);
  const auto element = static_cast<std::size_t>(index);
  // The position comes last, since it makes the vertex.
  for (int which = attribute::count - 1; which >= 0; --which) {
    Float4 value;
    if (c.arrays[which].is_enabled && fetch(c.arrays[which], which, {element, 1}, element, &value))
      submit(c, which, value);
  }
}

void vertex_pointer(Context& c, GLint size, GLenum type, GLsizei stride, const void* pointer) {
  point(c, attribute::position, size >= 2 && size <= 4, size, type, stride, pointer);
}

void normal_pointer(Context& c, GLenum type, GLsizei stride, const void* pointer) {
  point(c, attribute::normal, true, 3, type, stride, pointer);
}

void color_pointer(Context& c, GLint size, GLenum type, GLsizei stride, const void* pointer) {
  point(c, attribute::colour, is_any(size, {3, 4, GL_BGRA}), size, type, stride, pointer);
}

void secondary_color_pointer(Context& c, GLint size, GLenum type, GLsizei stride,
                             const void* pointer) {
  point(c, attribute::secondary, is_any(size, {3, 4, GL_BGRA}), size, type, stride, pointer);
}

void fog_coord_pointer(Context& c, GLenum type, GLsizei stride, const void* pointer) {
  point(c, attribute::fog_coord, true, 1, type, stride, pointer);
}

void tex_coord_pointer(Context& c, GLint size, GLenum type, GLsizei stride, const void* pointer) {
  point(c, attribute::texcoord0, size >= 1 && size <= 4, size, type, stride, pointer);
}

void edge_flag_pointer(Context& c, GLsizei stride, const void* pointer) {
  point(c, attribute::edge_flag, true, 1, GL_UNSIGNED_BYTE, stride, pointer);
}

// A core context reads no attribute from the program's memory, so such an array gets a buffer of
// ours, which each draw fills.
void vertex_attrib_pointer(Context& c, GLuint location, GLint size, GLenum type,
                           GLboolean is_fraction, GLsizei stride, const void* pointer) {
  const auto point = [&](const void* at) {
    driver::VertexAttribPointer(location, size, type, is_fraction, stride, at);
  };
  if (c.is_es || c.vertex_array != 0 || pointer == nullptr ||
      driver::integer(GL_ARRAY_BUFFER_BINDING) != 0)
    return point(pointer);
  if (location >= static_cast<GLuint>(driver::integer(GL_MAX_VERTEX_ATTRIBS)))
    return c.raise(GL_INVALID_VALUE);
  if (type_size(type) == 0) return c.refuse("an array of half floats or packed types in memory");
  ClientArray& array = c.generic_arrays[location];
  if (array.buffer == 0) driver::GenBuffers(1, &array.buffer);
  const driver::BoundBuffer bound(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, array.buffer);
  c.raise(driver::GetError());
  point(nullptr);
  if (const GLenum error = driver::GetError()) return c.raise(error);
  array = {true, size, type, stride, pointer, array.buffer};
}

void interleaved_arrays(Context& c, GLenum format, GLsizei stride, const void* pointer) {
  // From GL_V2F on: the numbers of a texture coordinate, a colour (-4 for bytes), a normal and a
  // position.
  constexpr std::array<std::array<int, 4>, 14> layouts = {{{0, 0, 0, 2},
                                                           {0, 0, 0, 3},
                                                           {0, -4, 0, 2},
                                                           {0, -4, 0, 3},
                                                           {0, 3, 0, 3},
                                                           {0, 0, 3, 3},
                                                           {0, 4, 3, 3},
                                                           {2, 0, 0, 3},
                                                           {4, 0, 0, 4},
                                                           {2, -4, 0, 3},
                                                           {2, 3, 0, 3},
                                                           {2, 0, 3, 3},
                                                           {2, 4, 3, 3},
                                                           {4, 4, 3, 4}}};
  constexpr std::array<int, 4> parts = {attribute::texcoord0, attribute::colour, attribute::normal,
                                        attribute::position};
  const auto index = index_among(format, GL_V2F, layouts.size());
  if (stride < 0 || !index) return c.raise(stride < 0 ? GL_INVALID_VALUE : GL_INVALID_ENUM);

  const auto add_bytes = [](int sum, int size) { return sum + (size < 0 ? -size : 4 * size); };
  if (stride == 0)
    stride = std::accumulate(layouts[*index].begin(), layouts[*index].end(), 0, add_bytes);
  for (const int which : {attribute::secondary, attribute::fog_coord, attribute::edge_flag})
    c.arrays[which].is_enabled = false;
  for (int i = 0, offset = 0; i < 4; offset = add_bytes(offset, layouts[*index][i++])) {
    const int size = layouts[*index][i];
    array_of(c, parts[i]).is_enabled = size != 0;
    if (size == 0) continue;
    point(c, parts[i], true, std::abs(size), size < 0 ? GL_UNSIGNED_BYTE : GL_FLOAT, stride,
          driver::as_pointer(reinterpret_cast<std::size_t>(pointer) + offset));
  }
}

ClientArray* array_named(Context& c, GLenum name) {
  const auto* const names = std::ranges::find(array_names, name, &ArrayNames::enabled);
  return names == std::end(array_names) ? nullptr : &array_of(c, names->which);
}

void enable_client_state(Context& c, GLenum name) {
  if (name == GL_INDEX_ARRAY) return c.refuse("colour index mode");
  array_named(c, name) != nullptr ? void(array_named(c, name)->is_enabled = true)
                                  : c.raise(GL_INVALID_ENUM);
}

void disable_client_state(Context& c, GLenum name) {
  if (name == GL_INDEX_ARRAY) return;
  array_named(c, name) != nullptr ? void(array_named(c, name)->is_enabled = false)
                                  : c.raise(GL_INVALID_ENUM);
}

void client_active_texture(Context& c, GLenum unit) {
  const auto index = index_among(unit, GL_TEXTURE0, unit_count);
  index ? void(c.client_unit = *index) : c.raise(GL_INVALID_ENUM);
}

// Locking is a promise that the arrays do not change, of which we make no use.
void lock_arrays_ext(Context& c, GLint first, GLsizei count) {
  if (first < 0 || count <= 0) c.raise(GL_INVALID_VALUE);
}

void unlock_arrays_ext(Context& /*c*/) {}

void bind_vertex_array(Context& c, GLuint name) {
  const GLuint drivers = name == 0 ? c.default_vertex_array : name;
  driver::BindVertexArray(drivers);
  if (name == c.vertex_array ||
      static_cast<GLuint>(driver::integer(GL_VERTEX_ARRAY_BINDING)) != drivers)
    return;
  c.unbound_arrays[c.vertex_array] = c.arrays;
  c.arrays = c.unbound_arrays.try_emplace(name, initial_arrays).first->second;
  c.vertex_array = name;
}

void delete_vertex_arrays(Context& c, GLsizei count, const GLuint* names) {
  for (int i = 0; i < count; ++i) {
    if (names[i] == c.vertex_array) bind_vertex_array(c, 0);
    if (names[i] != 0) c.unbound_arrays.erase(names[i]);
  }
  driver::DeleteVertexArrays(count, names);
}

void delete_buffers(Context& c, GLsizei count, const GLuint* names) {
  for (ClientArray& array : c.arrays) {
    if (array.buffer != 0 && count > 0 && std::count(names, names + count, array.buffer) != 0) {
      array.buffer = 0;
      array.pointer = nullptr;
    }
  }
  driver::DeleteBuffers(count, names);
}

void get_pointerv(Context& c, GLenum name, void** out) {
  const auto* const names = std::ranges::find(array_names, name, &ArrayNames::pointer);
  if (names != std::end(array_names)) {
    *out = const_cast<void*>(array_of(c, names->which).pointer);
  } else if (name == GL_SELECTION_BUFFER_POINTER || name == GL_FEEDBACK_BUFFER_POINTER) {
    *out = name == GL_SELECTION_BUFFER_POINTER ? static_cast<void*>(c.selection.buffer)
                                               : c.feedback.buffer;
  } else {
    driver::GetPointerv(name, out);
  }
}

std::optional<Answer> array_state(Context& c, GLenum name) {
  for (const ArrayNames& names : array_names) {
    const ClientArray& array = array_of(c, names.which);
    if (name == 0) break;
    if (name == names.enabled) return answer(array.is_enabled);
    if (name == names.size) return answer(array.size);
    if (name == names.type) return answer(array.type);
    if (name == names.stride) return answer(array.stride);
    if (name == names.buffer) return answer(array.buffer);
  }
  return std::nullopt;
}

}  // namespace glung::legacy
