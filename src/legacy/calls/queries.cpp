// glGet, glGetError and the strings.
#include "gl/state.hpp"
#include "legacy/handlers.hpp"
#include "legacy/platform/current.hpp"
#include "legacy/textures.hpp"
#include "nurbs/spline/shape.hpp"

namespace glung::legacy {
namespace {

// What we implement, or every core and ES 3 context has.
constexpr std::string_view own_extensions[] = {"GL_ARB_depth_texture",
                                               "GL_ARB_framebuffer_object",
                                               "GL_ARB_multisample",
                                               "GL_ARB_multitexture",
                                               "GL_ARB_pixel_buffer_object",
                                               "GL_ARB_point_parameters",
                                               "GL_ARB_point_sprite",
                                               "GL_ARB_shadow",
                                               "GL_ARB_texture_border_clamp",
                                               "GL_ARB_texture_compression",
                                               "GL_ARB_texture_cube_map",
                                               "GL_ARB_texture_env_add",
                                               "GL_ARB_texture_env_combine",
                                               "GL_ARB_texture_env_crossbar",
                                               "GL_ARB_texture_env_dot3",
                                               "GL_ARB_texture_mirrored_repeat",
                                               "GL_ARB_texture_non_power_of_two",
                                               "GL_ARB_transpose_matrix",
                                               "GL_ARB_vertex_buffer_object",
                                               "GL_ARB_window_pos",
                                               "GL_EXT_bgra",
                                               "GL_EXT_blend_color",
                                               "GL_EXT_blend_func_separate",
                                               "GL_EXT_blend_minmax",
                                               "GL_EXT_blend_subtract",
                                               "GL_EXT_compiled_vertex_array",
                                               "GL_EXT_draw_range_elements",
                                               "GL_EXT_fog_coord",
                                               "GL_EXT_framebuffer_object",
                                               "GL_EXT_multi_draw_arrays",
                                               "GL_EXT_packed_depth_stencil",
                                               "GL_EXT_point_parameters",
                                               "GL_EXT_rescale_normal",
                                               "GL_EXT_secondary_color",
                                               "GL_EXT_separate_specular_color",
                                               "GL_EXT_shadow_funcs",
                                               "GL_EXT_stencil_wrap",
                                               "GL_EXT_texture3D",
                                               "GL_EXT_texture_edge_clamp",
                                               "GL_EXT_texture_env_add",
                                               "GL_EXT_texture_env_combine",
                                               "GL_EXT_texture_lod_bias",
                                               "GL_EXT_texture_object",
                                               "GL_SGIS_generate_mipmap",
                                               "GL_SGIS_texture_edge_clamp"};
constexpr std::string_view core_extensions[] = {"GL_ARB_occlusion_query",
                                                "GL_ARB_texture_rectangle"};
// The driver's that serve the fixed pipeline too. A legacy program is told of no others, so that it
// keeps to the paths that work, and since old ones copy the list into a short buffer.
constexpr std::string_view passed_extensions[] = {
    "GL_ARB_occlusion_query2", "GL_ARB_seamless_cube_map", "GL_EXT_texture_compression_s3tc",
    "GL_EXT_texture_filter_anisotropic"};

const std::vector<std::string>& extensions(Context& c) {
  if (!c.extensions.empty()) return c.extensions;
  std::set<std::string_view> names(std::begin(own_extensions), std::end(own_extensions));
  if (!c.is_es) names.insert(std::begin(core_extensions), std::end(core_extensions));
  for (const std::string_view name : driver::extensions()) {
    if (!c.legacy_version || std::ranges::count(passed_extensions, name) != 0) names.insert(name);
  }
  std::string text;
  for (const std::string_view name : names) text.append(name).append(" ");
  c.extensions.assign(names.begin(), names.end());
  c.extensions_text = std::move(text);
  return c.extensions;
}

const GLubyte* as_bytes(const std::string& text) {
  return reinterpret_cast<const GLubyte*>(text.c_str());
}

Answer matrix_answer(const Matrix4f& m) {
  return {{m.entries.begin(), m.entries.end()}};
}

Field current_field(Context& c, GLenum name) {
  Attributes& raster = c.raster.values;
  const int texcoord = attribute::texcoord(c.active_unit % unit_count);
  switch (name) {
    case GL_CURRENT_COLOR: return Field::colour(c.current[attribute::colour]);
    case GL_CURRENT_SECONDARY_COLOR: return Field::colour(c.current[attribute::secondary]);
    case GL_CURRENT_NORMAL: return Field::colour(c.current[attribute::normal], 3);
    case GL_CURRENT_TEXTURE_COORDS: return Field::vector(c.current[texcoord]);
    case GL_CURRENT_FOG_COORD: return Field::vector(c.current[attribute::fog_coord], 1);
    case GL_EDGE_FLAG: return Field::vector(c.current[attribute::edge_flag], 1);
    case GL_CURRENT_RASTER_POSITION: return Field::vector(raster[attribute::position]);
    case GL_CURRENT_RASTER_COLOR: return Field::colour(raster[attribute::colour]);
    case GL_CURRENT_RASTER_SECONDARY_COLOR: return Field::colour(raster[attribute::secondary]);
    case GL_CURRENT_RASTER_TEXTURE_COORDS: return Field::vector(raster[texcoord]);
    case GL_CURRENT_RASTER_DISTANCE: return Field::vector(raster[attribute::fog_coord], 1);
    case GL_ACCUM_CLEAR_VALUE: return Field::colour(c.accumulation_clear);
    case GL_MAP1_GRID_DOMAIN: return Field::numbers(c.grids.domain1.data(), 2);
    case GL_MAP2_GRID_DOMAIN: return Field::numbers(c.grids.domain2.data(), 4);
    case GL_MAP2_GRID_SEGMENTS: return Field::numbers(c.grids.segments2.data(), 2);
    default: return {};
  }
}

std::optional<Answer> matrix_state(Context& c, GLenum name) {
  const std::array stacks = {&c.modelview_stack, &c.projection_stack,
                             &c.texture_stacks[c.active_unit % unit_count]};
  if (const auto i = index_among(name, GL_MODELVIEW_MATRIX, 3))
    return matrix_answer(stacks[*i]->top());
  if (const auto i = index_among(name, GL_TRANSPOSE_MODELVIEW_MATRIX, 3))
    return matrix_answer(stacks[*i]->top().transposed());
  if (const auto i = index_among(name, GL_MODELVIEW_STACK_DEPTH, 3))
    return answer(stacks[*i]->depth());
  if (name == GL_MAX_MODELVIEW_STACK_DEPTH) return answer(stacks[0]->max_depth());
  if (const auto i = index_among(name, GL_MAX_PROJECTION_STACK_DEPTH, 2))
    return answer(stacks[1 + *i]->max_depth());
  return std::nullopt;
}

// A core context tells the sizes of its buffers only through their attachments.
Answer bits_of(GLenum name) {
  const bool is_window = driver::integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0;
  GLenum attachment = !is_window                              ? GL_COLOR_ATTACHMENT0
                      : driver::integer(GL_DOUBLEBUFFER) != 0 ? GL_BACK_LEFT
                                                              : GL_FRONT_LEFT;
  if (name == GL_DEPTH_BITS) attachment = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
  if (name == GL_STENCIL_BITS) attachment = is_window ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
  GLint type = GL_NONE, bits = 0;
  driver::GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
  if (type != GL_NONE) {
    driver::GetFramebufferAttachmentParameteriv(
        GL_DRAW_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE + name - GL_RED_BITS,
        &bits);
  }
  return answer(bits);
}

std::optional<Answer> missing_from_es(GLenum name) {
  const auto range = [](GLenum aliased) {
    return answer(driver::floats<2>(aliased)[0], driver::floats<2>(aliased)[1]);
  };
  switch (name) {
    case GL_DOUBLEBUFFER: return answer(true);
    case GL_STEREO: return answer(false);
    case GL_DRAW_BUFFER: return answer(driver::integer(GL_DRAW_BUFFER0));
    case GL_POINT_SIZE_RANGE: return range(GL_ALIASED_POINT_SIZE_RANGE);
    case GL_LINE_WIDTH_RANGE: return range(GL_ALIASED_LINE_WIDTH_RANGE);
    case GL_POINT_SIZE_GRANULARITY:
    case GL_LINE_WIDTH_GRANULARITY: return answer(1);
    default: return std::nullopt;
  }
}

std::optional<Answer> plain_state(Context& c, GLenum name) {
  switch (name) {
    case GL_MATRIX_MODE: return answer(c.matrix_mode);
    case GL_SHADE_MODEL: return answer(c.lighting.shade_model);
    case GL_COLOR_MATERIAL_FACE: return answer(c.lighting.tracked_face);
    case GL_COLOR_MATERIAL_PARAMETER: return answer(c.lighting.tracked);
    case GL_ALPHA_TEST_FUNC: return answer(c.alpha_function);
    case GL_ALPHA_TEST_REF: return Answer{{c.alpha_reference}, true};
    case GL_LOGIC_OP_MODE: return answer(c.logic_operation);
    case GL_POINT_SIZE: return answer(c.points.size);
    case GL_LINE_WIDTH: return answer(c.lines.width);
    case GL_LINE_STIPPLE_PATTERN: return answer(c.lines.stipple);
    case GL_LINE_STIPPLE_REPEAT: return answer(c.lines.stipple_repeat);
    case GL_POLYGON_MODE: return answer(c.polygon_modes[front], c.polygon_modes[back]);
    case GL_CURRENT_RASTER_POSITION_VALID: return answer(c.raster.is_valid);
    case GL_ZOOM_X: return answer(c.transfer.zoom_x);
    case GL_ZOOM_Y: return answer(c.transfer.zoom_y);
    case GL_MAP1_GRID_SEGMENTS: return answer(c.grids.segments1);
    case GL_CLIENT_ACTIVE_TEXTURE: return answer(GL_TEXTURE0 + c.client_unit);
    case GL_VERTEX_ARRAY_BINDING: return answer(c.vertex_array);
    case GL_CURRENT_PROGRAM: return answer(c.renderer.programs_own());
    case GL_LIST_BASE: return answer(c.list_base);
    case GL_LIST_INDEX: return answer(c.recording ? c.recording->name : 0);
    case GL_LIST_MODE:
      return answer(!c.recording ? 0 : c.recording->executes ? GL_COMPILE_AND_EXECUTE : GL_COMPILE);
    case GL_RENDER_MODE: return answer(c.render_mode);
    case GL_NAME_STACK_DEPTH: return answer(c.selection.names.size());
    case GL_SELECTION_BUFFER_SIZE: return answer(c.selection.size);
    case GL_FEEDBACK_BUFFER_SIZE: return answer(c.feedback.size);
    case GL_FEEDBACK_BUFFER_TYPE: return answer(c.feedback.type);
    case GL_ATTRIB_STACK_DEPTH: return answer(c.attribute_stack.size());
    case GL_CLIENT_ATTRIB_STACK_DEPTH: return answer(c.client_attribute_stack.size());
    case GL_BLEND_SRC: return answer(driver::integer(GL_BLEND_SRC_RGB));
    case GL_BLEND_DST: return answer(driver::integer(GL_BLEND_DST_RGB));
    case GL_NUM_EXTENSIONS: return answer(extensions(c).size());
    // So that GLU, among others, draws as it does with the fixed pipeline.
    case GL_CONTEXT_PROFILE_MASK: return answer(GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
    case GL_ALIASED_POINT_SIZE_RANGE: return answer(1, c.renderer.largest_point());
    case GL_MAX_LIGHTS: return answer(light_count);
    case GL_MAX_CLIP_PLANES: return answer(clip_plane_count);
    case GL_MAX_TEXTURE_UNITS:
    case GL_MAX_TEXTURE_COORDS: return answer(unit_count);
    case GL_MAX_LIST_NESTING: return answer(max_list_nesting);
    case GL_MAX_NAME_STACK_DEPTH: return answer(max_name_depth);
    case GL_MAX_ATTRIB_STACK_DEPTH:
    case GL_MAX_CLIENT_ATTRIB_STACK_DEPTH: return answer(max_attribute_depth);
    case GL_MAX_EVAL_ORDER: return answer(nurbs::max_order);
    case GL_MAX_PIXEL_MAP_TABLE: return answer(max_pixel_map);
    case GL_ACCUM_RED_BITS:
    case GL_ACCUM_GREEN_BITS:
    case GL_ACCUM_BLUE_BITS:
    case GL_ACCUM_ALPHA_BITS: return answer(16);
    case GL_RGBA_MODE:
    case GL_CURRENT_INDEX:
    case GL_CURRENT_RASTER_INDEX: return answer(1);
    case GL_INDEX_MODE:
    case GL_INDEX_BITS:
    case GL_INDEX_CLEAR_VALUE:
    case GL_INDEX_ARRAY:
    case GL_INDEX_ARRAY_STRIDE:
    case GL_AUX_BUFFERS: return answer(0);
    case GL_INDEX_ARRAY_TYPE: return answer(GL_FLOAT);
    case GL_INDEX_WRITEMASK: return answer(-1);
    default: return std::nullopt;
  }
}

}  // namespace

Answer get_state(Context& c, GLenum name) {
  for (const auto state : {matrix_state, plain_state, array_state}) {
    if (auto found = state(c, name)) return std::move(*found);
  }
  for (const auto field_of :
       {current_field, light_model_field, fog_field, point_field, transfer_field}) {
    if (const Field field = field_of(c, name)) return field.get(c);
  }
  if (const bool* const on = own_switch(c, name)) return answer(*on);
  if (const int* const mode = pixel_store_mode(c, name)) return answer(*mode);
  if (const auto i = index_among(name, GL_PIXEL_MAP_I_TO_I_SIZE, c.pixel_maps.size()))
    return answer(c.pixel_maps[*i].size());
  if (is_own_hint(name)) return answer(c.hints.contains(name) ? c.hints[name] : GL_DONT_CARE);
  for (int target = 0; target < Texture::target_count; ++target) {
    if (name != texture_bindings[target]) continue;
    return answer(c.unit() != nullptr ? c.unit()->bound[target]->name
                                      : programs_texture_name(c, driver::integer(name)));
  }
  if (c.is_es) return missing_from_es(name).value_or(ask_driver);
  return index_among(name, GL_RED_BITS, 6) ? bits_of(name) : ask_driver;
}

void get_doubles(GLenum name, GLdouble* values) {
  if (!this_thread.context->is_es) return driver::GetDoublev(name, values);
  gl::get_doubles_from_es(name, values, {driver::GetFloatv, driver::GetIntegerv});
}

GLenum get_error(Context& c) {
  const GLenum drivers = driver::GetError();
  return c.error != GL_NO_ERROR ? std::exchange(c.error, GL_NO_ERROR) : drivers;
}

const GLubyte* get_string(Context& c, GLenum name) {
  if (name == GL_EXTENSIONS) {
    extensions(c);
    return as_bytes(c.extensions_text);
  }
  if (name != GL_VERSION || !c.legacy_version) return driver::GetString(name);
  if (c.version_text.empty())
    c.version_text = std::to_string(*c.legacy_version / 10) + '.' +
                     std::to_string(*c.legacy_version % 10) + " libglux-legacy on " +
                     reinterpret_cast<const char*>(driver::GetString(name));
  return as_bytes(c.version_text);
}

const GLubyte* get_stringi(Context& c, GLenum name, GLuint index) {
  if (name != GL_EXTENSIONS) return driver::GetStringi(name, index);
  if (index >= extensions(c).size()) {
    c.raise(GL_INVALID_VALUE);
    return nullptr;
  }
  return as_bytes(c.extensions[index]);
}

}  // namespace glung::legacy
