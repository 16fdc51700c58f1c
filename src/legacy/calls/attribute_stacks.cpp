// glPushAttrib and glPushClientAttrib. What is saved is the commands that put the state back.
#include <tuple>

#include "legacy/handlers.hpp"
#include "legacy/textures.hpp"

namespace glung::legacy {
namespace {

using driver::floats;
using driver::integer;
using driver::integers;

// Runs of capabilities, with the group that saves them beside GL_ENABLE_BIT.
struct Capabilities {
  GLbitfield group;
  GLenum first;
  GLenum count = 1;
};

constexpr Capabilities capabilities[] = {{GL_COLOR_BUFFER_BIT, GL_ALPHA_TEST},
                                         {GL_COLOR_BUFFER_BIT, GL_BLEND},
                                         {GL_COLOR_BUFFER_BIT, GL_DITHER},
                                         {GL_COLOR_BUFFER_BIT, GL_INDEX_LOGIC_OP, 2},
                                         {GL_DEPTH_BUFFER_BIT, GL_DEPTH_TEST},
                                         {GL_EVAL_BIT, GL_AUTO_NORMAL},
                                         {GL_EVAL_BIT, GL_MAP1_COLOR_4, Map::kind_count},
                                         {GL_EVAL_BIT, GL_MAP2_COLOR_4, Map::kind_count},
                                         {GL_FOG_BIT, GL_FOG},
                                         {GL_FOG_BIT, GL_COLOR_SUM},
                                         {GL_LIGHTING_BIT, GL_LIGHTING},
                                         {GL_LIGHTING_BIT, GL_COLOR_MATERIAL},
                                         {GL_LIGHTING_BIT, GL_LIGHT0, light_count},
                                         {GL_LINE_BIT, GL_LINE_SMOOTH},
                                         {GL_LINE_BIT, GL_LINE_STIPPLE},
                                         {GL_MULTISAMPLE_BIT, GL_MULTISAMPLE, 4},
                                         {GL_POINT_BIT, GL_POINT_SMOOTH},
                                         {GL_POINT_BIT, GL_POINT_SPRITE},
                                         {GL_POLYGON_BIT, GL_CULL_FACE},
                                         {GL_POLYGON_BIT, GL_POLYGON_SMOOTH, 2},
                                         {GL_POLYGON_BIT, GL_POLYGON_OFFSET_FILL},
                                         {GL_POLYGON_BIT, GL_POLYGON_OFFSET_POINT, 2},
                                         {GL_SCISSOR_BIT, GL_SCISSOR_TEST},
                                         {GL_STENCIL_BUFFER_BIT, GL_STENCIL_TEST},
                                         {GL_TRANSFORM_BIT, GL_NORMALIZE},
                                         {GL_TRANSFORM_BIT, GL_RESCALE_NORMAL},
                                         {GL_TRANSFORM_BIT, GL_CLIP_PLANE0, clip_plane_count}};

class Saver {
 public:
  explicit Saver(Context& c) : c_(c) {}

  // State that is ours alone.
  template <class T>
  void keep(T Context::*member) {
    commands.emplace_back([member, value = c_.*member](Context& c) { c.*member = value; });
  }

  // State that a command of the driver's, or a handler, sets from these values.
  template <class... Parameters, class Values>
  void call(void (*set)(Parameters...), Values values) {
    commands.emplace_back([=](Context&) {
      std::apply([&](auto... each) { set(static_cast<Parameters>(each)...); }, values);
    });
  }
  template <class... Parameters, class Values>
  void call(void (*set)(Context&, Parameters...), Values values) {
    commands.emplace_back([=](Context& c) {
      std::apply([&](auto... each) { set(c, static_cast<Parameters>(each)...); }, values);
    });
  }

  void keep_switches(GLbitfield mask) {
    std::vector<std::pair<GLenum, GLboolean>> states;
    for (const auto& [group, first, count] : capabilities) {
      for (GLenum name = first; name < first + count && (mask & (group | GL_ENABLE_BIT)) != 0;
           ++name)
        states.emplace_back(name, is_enabled(c_, name));
    }
    commands.emplace_back([states](Context& c) {
      for (const auto& [name, on] : states) {
        if (is_enabled(c, name) != on) on != GL_FALSE ? enable(c, name) : disable(c, name);
      }
    });
    if ((mask & (GL_ENABLE_BIT | GL_TEXTURE_BIT)) != 0)
      commands.emplace_back([units = c_.on.units](Context& c) { c.on.units = units; });
  }

  void keep_colour_buffer() {
    keep(&Context::alpha_function);
    keep(&Context::alpha_reference);
    call(driver::BlendFuncSeparate,
         std::array{integer(GL_BLEND_SRC_RGB), integer(GL_BLEND_DST_RGB),
                    integer(GL_BLEND_SRC_ALPHA), integer(GL_BLEND_DST_ALPHA)});
    call(driver::BlendEquationSeparate,
         std::array{integer(GL_BLEND_EQUATION_RGB), integer(GL_BLEND_EQUATION_ALPHA)});
    call(driver::BlendColor, floats<4>(GL_BLEND_COLOR));
    call(driver::ClearColor, floats<4>(GL_COLOR_CLEAR_VALUE));
    call(driver::ColorMask, integers<4>(GL_COLOR_WRITEMASK));
    call(logic_op, std::array{c_.logic_operation});
    commands.emplace_back([framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING),
                           buffer = integer(GL_DRAW_BUFFER0)](Context& c) {
      if (integer(GL_DRAW_FRAMEBUFFER_BINDING) == framebuffer && integer(GL_DRAW_BUFFER0) != buffer)
        draw_buffer(c, buffer);
    });
  }

  void keep_stencil() {
    // Integers would clamp the masks.
    const auto mask = [](GLenum name) {
      return integer(name) == std::numeric_limits<GLint>::max() ? -1 : integer(name);
    };
    call(driver::StencilFuncSeparate,
         std::array{GL_FRONT, integer(GL_STENCIL_FUNC), integer(GL_STENCIL_REF),
                    mask(GL_STENCIL_VALUE_MASK)});
    call(driver::StencilFuncSeparate,
         std::array{GL_BACK, integer(GL_STENCIL_BACK_FUNC), integer(GL_STENCIL_BACK_REF),
                    mask(GL_STENCIL_BACK_VALUE_MASK)});
    call(driver::StencilOpSeparate,
         std::array{GL_FRONT, integer(GL_STENCIL_FAIL), integer(GL_STENCIL_PASS_DEPTH_FAIL),
                    integer(GL_STENCIL_PASS_DEPTH_PASS)});
    call(driver::StencilOpSeparate, std::array{GL_BACK, integer(GL_STENCIL_BACK_FAIL),
                                               integer(GL_STENCIL_BACK_PASS_DEPTH_FAIL),
                                               integer(GL_STENCIL_BACK_PASS_DEPTH_PASS)});
    call(driver::StencilMaskSeparate, std::array{GL_FRONT, mask(GL_STENCIL_WRITEMASK)});
    call(driver::StencilMaskSeparate, std::array{GL_BACK, mask(GL_STENCIL_BACK_WRITEMASK)});
    call(driver::ClearStencil, integers<1>(GL_STENCIL_CLEAR_VALUE));
  }

  void keep_textures() {
    for (int unit = 0; unit < unit_count; ++unit) {
      std::array<Texture::Parameters, Texture::target_count> parameters;
      std::ranges::transform(c_.units[unit].bound, parameters.begin(),
                             [](const auto& texture) { return texture->parameters; });
      commands.emplace_back([unit, saved = c_.units[unit], parameters](Context& c) {
        active_texture(c, GL_TEXTURE0 + unit);
        for (int target = 0; target < Texture::target_count; ++target) {
          const Texture& texture = *saved.bound[target];
          const bool exists = texture.name == 0 || is_texture(c, texture.name) != GL_FALSE;
          if (c.units[unit].bound[target].get() != &texture)
            bind_texture(c, texture.target, exists ? texture.name : 0);
          if (exists) restore_parameters(c, texture, parameters[target]);
        }
        const auto bound = c.units[unit].bound;
        c.units[unit] = saved;
        c.units[unit].bound = bound;
      });
    }
    call(active_texture, std::array{GL_TEXTURE0 + c_.active_unit});
  }

  List commands;

 private:
  static void restore_parameters(Context& c, const Texture& texture,
                                 const Texture::Parameters& saved) {
    const Texture::Parameters& now = texture.parameters;
    const auto restore = [&](GLenum name, auto value, auto present) {
      if (value != present)
        set_tex_parameter(c, texture.target, name, values_of(static_cast<float>(value)));
    };
    restore(GL_TEXTURE_MIN_FILTER, saved.min_filter, now.min_filter);
    restore(GL_TEXTURE_MAG_FILTER, saved.mag_filter, now.mag_filter);
    restore(GL_TEXTURE_WRAP_S, saved.wraps[0], now.wraps[0]);
    restore(GL_TEXTURE_WRAP_T, saved.wraps[1], now.wraps[1]);
    restore(GL_TEXTURE_WRAP_R, saved.wraps[2], now.wraps[2]);
    restore(GL_TEXTURE_COMPARE_MODE, saved.compare_mode, now.compare_mode);
    restore(GL_DEPTH_TEXTURE_MODE, saved.depth_mode, now.depth_mode);
    restore(GL_TEXTURE_BASE_LEVEL, saved.base_level, now.base_level);
    restore(GL_TEXTURE_MAX_LEVEL, saved.max_level, now.max_level);
    restore(GL_TEXTURE_PRIORITY, saved.priority, now.priority);
    restore(GL_GENERATE_MIPMAP, saved.generates_mipmaps, now.generates_mipmaps);
    if (simd::any_lane(saved.border != now.border))
      set_tex_parameter(
          c, texture.target, GL_TEXTURE_BORDER_COLOR,
          values_of(GL_TEXTURE_BORDER_COLOR, reinterpret_cast<const float*>(&saved.border)));
  }

  Context& c_;
};

void push(Context& c, std::vector<List>& stack, List commands) {
  stack.size() == max_attribute_depth ? c.raise(GL_STACK_OVERFLOW)
                                      : stack.push_back(std::move(commands));
}

void pop(Context& c, std::vector<List>& stack) {
  if (stack.empty()) return c.raise(GL_STACK_UNDERFLOW);
  const List commands = std::move(stack.back());
  stack.pop_back();
  for (const Command& command : commands) command(c);
}

}  // namespace

List save_attributes(Context& c, GLbitfield mask) {
  Saver saver(c);
  const auto has = [mask](GLbitfield group) { return (mask & group) != 0; };
  // The switches come first, since turning the colour material off fixes the material.
  saver.keep_switches(mask);
  if (has(GL_ACCUM_BUFFER_BIT)) saver.keep(&Context::accumulation_clear);
  if (has(GL_COLOR_BUFFER_BIT)) saver.keep_colour_buffer();
  if (has(GL_CURRENT_BIT)) {
    saver.keep(&Context::current);
    saver.keep(&Context::raster);
  }
  if (has(GL_DEPTH_BUFFER_BIT)) {
    saver.call(driver::DepthFunc, integers<1>(GL_DEPTH_FUNC));
    saver.call(driver::DepthMask, integers<1>(GL_DEPTH_WRITEMASK));
    saver.call(clear_depth, floats<1>(GL_DEPTH_CLEAR_VALUE));
  }
  if (has(GL_EVAL_BIT)) saver.keep(&Context::grids);
  if (has(GL_FOG_BIT)) saver.keep(&Context::fog);
  if (has(GL_HINT_BIT)) saver.keep(&Context::hints);
  if (has(GL_LIGHTING_BIT)) {
    track_colour(c, c.current[attribute::colour], c.lighting.materials);
    saver.keep(&Context::lighting);
  }
  if (has(GL_LINE_BIT)) {
    saver.keep(&Context::lines);
    saver.call(line_width, std::array{c.lines.width});
  }
  if (has(GL_LIST_BIT)) saver.keep(&Context::list_base);
  if (has(GL_PIXEL_MODE_BIT)) {
    saver.keep(&Context::transfer);
    saver.commands.emplace_back([framebuffer = integer(GL_READ_FRAMEBUFFER_BINDING),
                                 buffer = integer(GL_READ_BUFFER)](Context& popper) {
      if (integer(GL_READ_FRAMEBUFFER_BINDING) == framebuffer && integer(GL_READ_BUFFER) != buffer)
        read_buffer(popper, buffer);
    });
  }
  if (has(GL_POINT_BIT)) {
    saver.keep(&Context::points);
    saver.call(point_size, std::array{c.points.size});
  }
  if (has(GL_POLYGON_BIT)) {
    saver.call(driver::CullFace, integers<1>(GL_CULL_FACE_MODE));
    saver.call(driver::FrontFace, integers<1>(GL_FRONT_FACE));
    saver.call(driver::PolygonOffset, std::array{floats<1>(GL_POLYGON_OFFSET_FACTOR)[0],
                                                 floats<1>(GL_POLYGON_OFFSET_UNITS)[0]});
    saver.call(polygon_mode, std::array<GLenum, 2>{GL_FRONT, c.polygon_modes[front]});
    saver.call(polygon_mode, std::array<GLenum, 2>{GL_BACK, c.polygon_modes[back]});
  }
  if (has(GL_POLYGON_STIPPLE_BIT)) saver.keep(&Context::polygon_stipple);
  if (has(GL_SCISSOR_BIT)) saver.call(driver::Scissor, integers<4>(GL_SCISSOR_BOX));
  if (has(GL_STENCIL_BUFFER_BIT)) saver.keep_stencil();
  if (has(GL_TEXTURE_BIT)) saver.keep_textures();
  if (has(GL_TRANSFORM_BIT)) {
    saver.keep(&Context::matrix_mode);
    saver.keep(&Context::clip_planes);
  }
  if (has(GL_VIEWPORT_BIT)) {
    saver.call(driver::Viewport, integers<4>(GL_VIEWPORT));
    saver.call(depth_range, floats<2>(GL_DEPTH_RANGE));
  }
  return std::move(saver.commands);
}

void push_attrib(Context& c, GLbitfield mask) {
  push(c, c.attribute_stack, save_attributes(c, mask));
}

void pop_attrib(Context& c) {
  pop(c, c.attribute_stack);
}

void push_client_attrib(Context& c, GLbitfield mask) {
  Saver saver(c);
  const auto keep_buffer = [&](GLenum target, GLenum binding) {
    saver.commands.emplace_back([target, name = static_cast<GLuint>(integer(binding))](Context&) {
      driver::BindBuffer(target, name != 0 && driver::IsBuffer(name) != GL_FALSE ? name : 0);
    });
  };
  if ((mask & GL_CLIENT_PIXEL_STORE_BIT) != 0) {
    saver.commands.emplace_back([pack = c.pack, unpack = c.unpack](Context& popper) {
      for (const StoreMode& mode : store_modes) {
        if (popper.pack.*mode.member != pack.*mode.member)
          pixel_storei(popper, mode.pack, pack.*mode.member);
        if (popper.unpack.*mode.member != unpack.*mode.member)
          pixel_storei(popper, mode.unpack, unpack.*mode.member);
      }
    });
    keep_buffer(GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING);
    keep_buffer(GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING);
  }
  if ((mask & GL_CLIENT_VERTEX_ARRAY_BIT) != 0) {
    saver.keep(&Context::arrays);
    saver.keep(&Context::client_unit);
    keep_buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING);
    keep_buffer(GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING);
  }
  push(c, c.client_attribute_stack, std::move(saver.commands));
}

void pop_client_attrib(Context& c) {
  pop(c, c.client_attribute_stack);
}

}  // namespace glung::legacy
