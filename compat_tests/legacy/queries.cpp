// Every query of the fixed pipeline's state.
#include <algorithm>

#include "legacy/caller.hpp"

namespace glung::test {
namespace {

// clang-format off
constexpr GLenum switches[] = {
    GL_LIGHTING, GL_LIGHT0, GL_LIGHT7, GL_COLOR_MATERIAL, GL_NORMALIZE, GL_RESCALE_NORMAL, GL_FOG,
    GL_ALPHA_TEST, GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_CLIP_PLANE0,
    GL_CLIP_PLANE1, GL_POLYGON_STIPPLE, GL_LINE_STIPPLE, GL_POINT_SMOOTH, GL_LINE_SMOOTH,
    GL_POLYGON_SMOOTH, GL_AUTO_NORMAL, GL_MAP1_VERTEX_3, GL_MAP2_COLOR_4, GL_COLOR_SUM,
    GL_MULTISAMPLE, GL_COLOR_LOGIC_OP, GL_POLYGON_OFFSET_LINE, GL_VERTEX_ARRAY, GL_NORMAL_ARRAY,
    GL_COLOR_ARRAY, GL_INDEX_ARRAY, GL_EDGE_FLAG_ARRAY, GL_FOG_COORD_ARRAY,
    GL_SECONDARY_COLOR_ARRAY};
constexpr GLenum whole_numbers[] = {
    GL_MATRIX_MODE, GL_MODELVIEW_STACK_DEPTH, GL_PROJECTION_STACK_DEPTH, GL_ATTRIB_STACK_DEPTH,
    GL_CLIENT_ATTRIB_STACK_DEPTH, GL_NAME_STACK_DEPTH, GL_SHADE_MODEL, GL_COLOR_MATERIAL_FACE,
    GL_COLOR_MATERIAL_PARAMETER, GL_LIGHT_MODEL_LOCAL_VIEWER, GL_LIGHT_MODEL_TWO_SIDE,
    GL_LIGHT_MODEL_COLOR_CONTROL, GL_FOG_MODE, GL_FOG_COORD_SRC, GL_ALPHA_TEST_FUNC,
    GL_POINT_SIZE, GL_LINE_WIDTH, GL_LINE_STIPPLE_PATTERN, GL_LINE_STIPPLE_REPEAT,
    GL_POLYGON_MODE, GL_FRONT_FACE, GL_BLEND_SRC, GL_BLEND_DST, GL_DEPTH_FUNC, GL_EDGE_FLAG,
    GL_PERSPECTIVE_CORRECTION_HINT, GL_LINE_SMOOTH_HINT, GL_FOG_HINT, GL_UNPACK_ALIGNMENT,
    GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_MAP_COLOR, GL_INDEX_SHIFT, GL_MAP1_GRID_SEGMENTS, GL_MAP2_GRID_SEGMENTS, GL_ACTIVE_TEXTURE,
    GL_CLIENT_ACTIVE_TEXTURE, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_STRIDE,
    GL_NORMAL_ARRAY_TYPE, GL_NORMAL_ARRAY_STRIDE, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE,
    GL_COLOR_ARRAY_STRIDE, GL_FOG_COORD_ARRAY_TYPE, GL_INDEX_ARRAY_TYPE, GL_INDEX_ARRAY_STRIDE,
    GL_LIST_BASE, GL_LIST_INDEX, GL_LIST_MODE, GL_RENDER_MODE, GL_CURRENT_RASTER_POSITION_VALID,
    GL_VIEWPORT, GL_SCISSOR_BOX, GL_COLOR_WRITEMASK, GL_RED_BITS, GL_ALPHA_BITS, GL_DEPTH_BITS,
    GL_STENCIL_BITS, GL_RGBA_MODE, GL_INDEX_MODE, GL_AUX_BUFFERS, GL_LOGIC_OP_MODE, GL_MAX_LIGHTS,
    GL_MAX_LIST_NESTING, GL_MAX_NAME_STACK_DEPTH, GL_MAX_ATTRIB_STACK_DEPTH,
    GL_MAX_MODELVIEW_STACK_DEPTH, GL_MAX_PROJECTION_STACK_DEPTH, GL_MAX_TEXTURE_STACK_DEPTH,
    GL_MAX_PIXEL_MAP_TABLE};
constexpr GLenum real_numbers[] = {
    GL_CURRENT_COLOR, GL_CURRENT_SECONDARY_COLOR, GL_CURRENT_NORMAL, GL_CURRENT_FOG_COORD,
    GL_CURRENT_RASTER_POSITION, GL_CURRENT_RASTER_COLOR, GL_CURRENT_RASTER_DISTANCE,
    GL_MODELVIEW_MATRIX, GL_PROJECTION_MATRIX, GL_TRANSPOSE_MODELVIEW_MATRIX,
    GL_LIGHT_MODEL_AMBIENT, GL_FOG_COLOR, GL_FOG_DENSITY, GL_FOG_START, GL_FOG_END,
    GL_ALPHA_TEST_REF, GL_DEPTH_RANGE, GL_RED_SCALE, GL_BLUE_BIAS, GL_DEPTH_BIAS, GL_ZOOM_X,
    GL_ZOOM_Y, GL_ACCUM_CLEAR_VALUE, GL_MAP1_GRID_DOMAIN, GL_MAP2_GRID_DOMAIN, GL_POINT_SIZE_MIN,
    GL_POINT_DISTANCE_ATTENUATION};
constexpr GLenum of_each_unit[] = {
    GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_BINDING_1D,
    GL_TEXTURE_BINDING_2D, GL_TEXTURE_MATRIX, GL_TEXTURE_STACK_DEPTH, GL_CURRENT_TEXTURE_COORDS,
    GL_CURRENT_RASTER_TEXTURE_COORDS, GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE,
    GL_TEXTURE_COORD_ARRAY_TYPE, GL_TEXTURE_COORD_ARRAY_STRIDE};
// clang-format on

}  // namespace

template <class T, class Function, class... Arguments>
void Caller::query(const char* name, Function function, Arguments... arguments) {
  constexpr T unwritten = 77;
  std::array<T, 256> values;
  values.fill(unwritten);
  call(name, function, {arguments..., values.data()});
  const auto last =
      std::find_if(values.rbegin(), values.rend(), [](T x) { return x != unwritten; });
  log.back().results.insert(log.back().results.end(), values.begin(), last.base());
}

#define QUERY(type, function, ...) query<type>(#function, function, __VA_ARGS__)

void Caller::query_state() {
  for (const GLenum which : switches) {
    CALL(glIsEnabled, which);
    QUERY(GLboolean, glGetBooleanv, which);
  }
  for (const GLenum which : whole_numbers) {
    QUERY(GLint, glGetIntegerv, which);
    QUERY(GLdouble, glGetDoublev, which);
  }
  for (const GLenum which : real_numbers) QUERY(GLfloat, glGetFloatv, which);
  QUERY(GLint, glGetIntegerv, GL_CURRENT_COLOR);
  QUERY(GLint, glGetIntegerv, 0x7777);
}

void Caller::query_units() {
  for (const GLenum unit : {GL_TEXTURE0, GL_TEXTURE3}) {
    CALL(glActiveTexture, unit);
    CALL(glClientActiveTexture, unit);
    for (const GLenum which : of_each_unit) QUERY(GLfloat, glGetFloatv, which);
    for (const GLenum which :
         {GL_TEXTURE_ENV_MODE, GL_TEXTURE_ENV_COLOR, GL_COMBINE_RGB, GL_COMBINE_ALPHA, GL_SRC0_RGB,
          GL_SRC2_RGB, GL_SRC1_ALPHA, GL_OPERAND0_RGB, GL_OPERAND2_RGB, GL_OPERAND1_ALPHA,
          GL_RGB_SCALE, GL_FOG})
      QUERY(GLfloat, glGetTexEnvfv, GL_TEXTURE_ENV, which);
    for (GLenum coordinate = GL_S; coordinate <= GL_Q; ++coordinate) {
      for (const GLenum which : {GL_TEXTURE_GEN_MODE, GL_OBJECT_PLANE, GL_EYE_PLANE})
        QUERY(GLdouble, glGetTexGendv, coordinate, which);
    }
    for (const GLenum target : {GL_TEXTURE_1D, GL_TEXTURE_2D}) {
      for (const GLenum which :
           {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T,
            GL_TEXTURE_BORDER_COLOR, GL_TEXTURE_PRIORITY, GL_GENERATE_MIPMAP, GL_TEXTURE_MAX_LEVEL})
        QUERY(GLfloat, glGetTexParameterfv, target, which);
      for (const GLenum which :
           {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_BORDER, GL_TEXTURE_INTERNAL_FORMAT,
            GL_TEXTURE_RED_SIZE, GL_TEXTURE_ALPHA_SIZE, GL_TEXTURE_LUMINANCE_SIZE,
            GL_TEXTURE_INTENSITY_SIZE})
        QUERY(GLint, glGetTexLevelParameteriv, target, 0, which);
    }
  }
}

void Caller::query_everything() {
  query_state();
  query_units();
  for (const GLenum light : {GL_LIGHT0, GL_LIGHT7}) {
    for (GLenum which = GL_AMBIENT; which <= GL_QUADRATIC_ATTENUATION + 1; ++which)
      QUERY(GLfloat, glGetLightfv, light, which);
    QUERY(GLint, glGetLightiv, light, GL_DIFFUSE);
  }
  for (const GLenum face : {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK}) {
    for (const GLenum which :
         {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_SHININESS, GL_COLOR_INDEXES})
      QUERY(GLfloat, glGetMaterialfv, face, which);
  }
  for (GLenum kind = 0; kind < 9; ++kind) {
    for (const GLenum which : {GL_ORDER, GL_DOMAIN, GL_COEFF}) {
      QUERY(GLfloat, glGetMapfv, GL_MAP1_COLOR_4 + kind, which);
      QUERY(GLdouble, glGetMapdv, GL_MAP2_COLOR_4 + kind, which);
    }
  }
  for (GLenum map = 0; map < 10; ++map) {
    QUERY(GLint, glGetIntegerv, GL_PIXEL_MAP_I_TO_I_SIZE + map);
    QUERY(GLfloat, glGetPixelMapfv, GL_PIXEL_MAP_I_TO_I + map);
  }
  QUERY(GLdouble, glGetClipPlane, GL_CLIP_PLANE0);
  QUERY(GLdouble, glGetClipPlane, GL_CLIP_PLANE1);
  query<GLubyte>("glGetPolygonStipple", glGetPolygonStipple);
  for (GLuint object = 0; object < 4; ++object) {
    CALL(glIsList, object);
    CALL(glIsTexture, object);
  }
}

}  // namespace glung::test
