// What the GL commands do on a context that lacks the fixed pipeline. calls/ has the definitions.
#pragma once

#include "legacy/context.hpp"
#include "legacy/parameters.hpp"
#include "legacy/pixels.hpp"

namespace glung::legacy {

// Those that are named after one command. generate.py finds them, and declares them.
#include "handlers.inc"

// Those that serve several forms.
void raster_pos(Context& c, Float4 position);
void window_pos(Context& c, Float4 position);
void eval_coord(Context& c, int dimensions, Float4 place);
void load_matrix(Context& c, const Matrix4f& m);
void mult_matrix(Context& c, const Matrix4f& m);
void set_map(Context& c, GLenum target, const Map& map);
void set_pixel_map(Context& c, GLenum map, const std::vector<float>& values);
void set_light(Context& c, GLenum light, GLenum name, const Values& values);
void set_light_model(Context& c, GLenum name, const Values& values);
void set_material(Context& c, GLenum face, GLenum name, const Values& values);
void set_fog(Context& c, GLenum name, const Values& values);
void set_tex_env(Context& c, GLenum target, GLenum name, const Values& values);
void set_tex_gen(Context& c, GLenum coordinate, GLenum name, const Values& values);
void set_tex_parameter(Context& c, GLenum target, GLenum name, const Values& values);
void set_point_parameter(Context& c, GLenum name, const Values& values);
void set_pixel_transfer(Context& c, GLenum name, const Values& values);
Answer get_light(Context& c, GLenum light, GLenum name);
Answer get_material(Context& c, GLenum face, GLenum name);
Answer get_tex_env(Context& c, GLenum target, GLenum name);
Answer get_tex_gen(Context& c, GLenum coordinate, GLenum name);
Answer get_tex_parameter(Context& c, GLenum target, GLenum name);
Answer get_tex_level_parameter(Context& c, GLenum target, GLint level, GLenum name);
Answer get_map(Context& c, GLenum target, GLenum name);
Answer get_pixel_map(Context& c, GLenum map);
Answer get_state(Context& c, GLenum name);
void get_doubles(GLenum name, GLdouble* values);

// A Step, for the list that is being compiled or for the batch; and for the batch in any case.
void submit(Context& c, int what, Float4 value);
void execute(Context& c, int what, Float4 value);
// Adds a command to the list that is being compiled.
void record(Context& c, Command command);

// The parts of get_state(). Each gives nothing for a name that is not its own.
Field light_model_field(Context& c, GLenum name);
Field fog_field(Context& c, GLenum name);
Field point_field(Context& c, GLenum name);
Field transfer_field(Context& c, GLenum name);
int* pixel_store_mode(Context& c, GLenum name);
bool is_own_hint(GLenum name);
bool* own_switch(Context& c, GLenum name);
ClientArray* array_named(Context& c, GLenum name);
std::optional<Answer> array_state(Context& c, GLenum name);

// Copies the current colour into the material's terms that follow it.
void track_colour(const Context& c, Float4 colour, std::array<Material, 2>& materials);
// A plane of object space in eye space, by the current model-view matrix.
Float4 eye_plane(const Context& c, Float4 plane);
void clear_accumulation(Context& c);
// The commands that put these groups of state back as they are now.
List save_attributes(Context& c, GLbitfield mask);

template <class T>
Map map_of(GLenum target, int dimensions, double u1, double u2, int u_stride, int u_order,
           double v1, double v2, int v_stride, int v_order, const T* points);
int list_name_size(GLenum type);

// The number of the first of some consecutive names, such as GL_LIGHT0, or nothing.
inline std::optional<int> index_among(GLenum name, GLenum first, std::size_t count) {
  return name - first < count ? std::optional<int>(name - first) : std::nullopt;
}

inline bool is_any(GLenum name, std::initializer_list<GLenum> names) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace glung::legacy
