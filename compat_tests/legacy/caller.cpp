// The calls keep to the limits that both sides have: four units, six clip planes, maps of low
// order.
#include "legacy/caller.hpp"

namespace glung::test {

int open_list() {
  GLint list = 0;
  glGetIntegerv(GL_LIST_INDEX, &list);
  return list;
}

void Caller::set_attribute() {
  // Mesa cuts the earlier vertices' values to the size of a short form in a primitive.
  switch (random.integer(is_in_primitive ? 3 : 0, 10)) {
    case 0: return CALL(glColor3ubv, numbers<GLubyte>(0, 255));
    case 1: return CALL(glTexCoord2f, real(), real());
    case 2: return CALL(glTexCoord1d, real());
    case 3: return CALL(glNormal3f, real(), real(), real());
    case 4: return CALL(glNormal3bv, numbers<GLbyte>(-128, 127));
    case 5: return CALL(glColor4fv, numbers(0, 1));
    case 6: return CALL(glColor4sv, numbers<GLshort>(0, 32767));
    case 7:
      return CALL(glMultiTexCoord4fv, random.pick({GL_TEXTURE0, GL_TEXTURE3}), numbers(0.5, 1));
    case 8: return CALL(glSecondaryColor3fv, numbers(0, 0.5));
    case 9: return CALL(glFogCoordf, real(0, 2));
    default: return CALL(glEdgeFlag, random.chance(0.7));
  }
}

void Caller::set_material() {
  const GLenum face = name({GL_FRONT, GL_BACK, GL_FRONT_AND_BACK});
  if (random.chance(0.2)) return CALL(glMaterialf, face, name({GL_SHININESS}), size(128));
  if (random.chance(0.1)) return CALL(glMaterialiv, face, GL_COLOR_INDEXES, numbers<GLint>(0, 9));
  CALL(glMaterialfv, face,
       name({GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE}),
       numbers(0, 1));
}

void Caller::set_lighting() {
  const GLenum light = name({GL_LIGHT0, GL_LIGHT0, GL_LIGHT7});
  switch (random.integer(0, 11)) {
    case 0: return CALL(glLightfv, light, name_from(GL_AMBIENT, 3), numbers(0, 1));
    case 1: return CALL(glLightiv, light, name_from(GL_AMBIENT, 3), numbers<GLint>(0, 2e9));
    case 2: return CALL(glLightfv, light, name({GL_POSITION, GL_SPOT_DIRECTION}), numbers());
    case 3: return CALL(glLightf, light, name({GL_SPOT_EXPONENT, GL_SPOT_CUTOFF}), size(90));
    case 4: return CALL(glLightf, light, name_from(GL_CONSTANT_ATTENUATION, 3), size(2));
    case 5: return CALL(glLightModelfv, name({GL_LIGHT_MODEL_AMBIENT}), numbers(0, 1));
    case 6: return CALL(glLightModeli, name_from(GL_LIGHT_MODEL_LOCAL_VIEWER, 2), integer(0, 1));
    case 7: return CALL(glLightModeli, GL_LIGHT_MODEL_COLOR_CONTROL, name_from(GL_SINGLE_COLOR, 2));
    case 8:
      return CALL(glColorMaterial, name({GL_FRONT, GL_BACK, GL_FRONT_AND_BACK}),
                  name({GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE}));
    case 9: return CALL(glShadeModel, name({GL_FLAT, GL_SMOOTH}));
    default: return set_material();
  }
}

void Caller::set_matrix() {
  switch (random.integer(0, 9)) {
    case 0: return CALL(glMatrixMode, name({GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE}));
    case 1: return CALL(glPushMatrix);
    case 2: return CALL(glPopMatrix);
    case 3: return CALL(glLoadIdentity);
    case 4: return CALL(glTranslatef, real(-0.3, 0.3), real(-0.3, 0.3), real(-0.3, 0.3));
    case 5: return CALL(glRotated, real(-60, 60), real(), real(), real());
    case 6: return CALL(glScalef, real(0.6, 1.2), real(0.6, 1.2), real(-1.2, -0.6));
    case 7: return CALL(glOrtho, -1, integer(1, 2), -1, integer(1, 2), 2, -2);
    default: return CALL(glClipPlane, name_from(GL_CLIP_PLANE0, 2), numbers<GLdouble>(0.1, 1));
  }
}

// Without GL_COLOR_SUM, which Mesa does not pop.
void Caller::set_switch() {
  const GLenum which =
      random.chance(0.4)
          ? name({GL_LIGHTING, GL_LIGHT0, GL_TEXTURE_2D})
          : name({GL_LIGHT7, GL_COLOR_MATERIAL, GL_NORMALIZE, GL_FOG, GL_ALPHA_TEST, GL_BLEND,
                  GL_CULL_FACE, GL_DEPTH_TEST, GL_CLIP_PLANE0, GL_CLIP_PLANE1, GL_TEXTURE_1D,
                  GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_POLYGON_STIPPLE, GL_AUTO_NORMAL,
                  GL_MAP1_VERTEX_3, GL_MAP2_COLOR_4});
  random.chance(0.8) ? CALL(glEnable, which) : CALL(glDisable, which);
}

void Caller::set_texturing() {
  const GLenum target = name({GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_1D});
  const auto environment = [&](GLenum parameter, std::initializer_list<GLenum> values) {
    CALL(glTexEnvi, name({GL_TEXTURE_ENV}), parameter, name(values));
  };
  switch (random.integer(0, 15)) {
    case 0: return CALL(glActiveTexture, name({GL_TEXTURE0, GL_TEXTURE0, GL_TEXTURE3}));
    case 1: return CALL(glBindTexture, target, random.integer(0, 3));
    case 2: return CALL(glDeleteTextures, integer(0, 2), numbers<GLuint>(0, 4));
    case 3:
      return environment(GL_TEXTURE_ENV_MODE,
                         {GL_MODULATE, GL_REPLACE, GL_BLEND, GL_ADD, GL_COMBINE});
    case 4:
      return environment(name({GL_COMBINE_RGB, GL_COMBINE_ALPHA}),
                         {GL_REPLACE, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT, GL_DOT3_RGB});
    case 5:
      return environment(name({GL_SRC0_RGB, GL_SRC2_RGB, GL_SRC1_ALPHA}),
                         {GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS});
    case 6:
      return environment(name({GL_OPERAND0_RGB, GL_OPERAND1_ALPHA}),
                         {GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA});
    case 7: return CALL(glTexEnvf, GL_TEXTURE_ENV, GL_RGB_SCALE, integer(1, 4));
    case 8: return CALL(glTexEnvfv, GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, numbers(0, 1));
    case 9:
      return CALL(glTexGeni, name_from(GL_S, 4), name({GL_TEXTURE_GEN_MODE}),
                  name({GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP}));
    case 10: return CALL(glTexGenfv, name_from(GL_S, 4), name_from(GL_OBJECT_PLANE, 2), numbers());
    case 11:
      return CALL(glTexParameteri, target, name_from(GL_TEXTURE_WRAP_S, 2),
                  name({GL_CLAMP, GL_REPEAT, GL_CLAMP_TO_EDGE}));
    case 12:
      return CALL(glTexParameteri, target, name_from(GL_TEXTURE_MAG_FILTER, 2),
                  name({GL_LINEAR, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR}));
    case 13:
      return CALL(glTexParameterfv, target, name({GL_TEXTURE_BORDER_COLOR, GL_TEXTURE_PRIORITY}),
                  numbers(0, 1));
    default: return set_texture_image();
  }
}

void Caller::set_texture_image() {
  const GLenum format = name({GL_RGBA, GL_RGB, GL_BGRA, GL_LUMINANCE, GL_ALPHA});
  const GLenum internal =
      name({GL_RGBA, GL_RGB8, GL_LUMINANCE, GL_LUMINANCE8_ALPHA8, GL_ALPHA, GL_INTENSITY});
  const auto* const texels = numbers<GLubyte>(0, 255);
  switch (random.integer(0, 3)) {
    case 0:
      return CALL(glTexImage1D, name({GL_TEXTURE_1D}), integer(0, 0), internal, integer(4, 4),
                  integer(0, 0), format, name({GL_UNSIGNED_BYTE}), texels);
    case 1:
      return CALL(glTexSubImage2D, name({GL_TEXTURE_2D}), integer(0, 0), integer(0, 3), 0,
                  integer(1, 2), 2, format, name({GL_UNSIGNED_BYTE}), texels);
    default:
      return CALL(glTexImage2D, name({GL_TEXTURE_2D}), integer(0, 0), internal, integer(4, 4), 4,
                  integer(0, 0), format, name({GL_UNSIGNED_BYTE}), texels);
  }
}

void Caller::set_rasterising() {
  switch (random.integer(0, 12)) {
    case 0: return CALL(glFogi, GL_FOG_MODE, name({GL_LINEAR, GL_EXP, GL_EXP2}));
    case 1: return CALL(glFogf, name_from(GL_FOG_DENSITY, 3), size(2));
    case 2: return CALL(glFogfv, name({GL_FOG_COLOR}), numbers(0, 1));
    case 3: return CALL(glAlphaFunc, name({GL_GREATER, GL_LEQUAL, GL_ALWAYS}), real(0, 1));
    case 4: return CALL(glPointSize, integer(1, 6));
    case 5: return CALL(glLineWidth, integer(1, 3));
    case 6: return CALL(glLineStipple, integer(0, 300), random.integer(0, 0xffff));
    case 7: return CALL(glPolygonStipple, numbers<GLubyte>(0, 255));
    case 8: return CALL(glFrontFace, name({GL_CW, GL_CCW}));
    case 9: return CALL(glBlendFunc, name({GL_SRC_ALPHA, GL_ONE}), name({GL_ONE_MINUS_SRC_ALPHA}));
    case 10: return CALL(glDepthFunc, name({GL_LEQUAL, GL_ALWAYS}));
    case 11: return CALL(glDepthRange, real(0, 0.4), real(0.6, 1));
    default:
      return CALL(glHint, name_from(GL_PERSPECTIVE_CORRECTION_HINT, 5), name_from(GL_DONT_CARE, 3));
  }
}

void Caller::set_pixel_state() {
  switch (random.integer(0, 9)) {
    case 0: return CALL(glPixelStorei, name({GL_UNPACK_ALIGNMENT}), integer(1, 4));
    case 1: return CALL(glPixelStorei, name_from(GL_UNPACK_LSB_FIRST, 4), integer(0, 1) * 4);
    case 2:
      return CALL(glPixelTransferf, name({GL_RED_SCALE, GL_BLUE_BIAS, GL_DEPTH_BIAS}), real());
    case 3: return CALL(glPixelZoom, real(), real());
    case 4: return CALL(glPixelMapfv, name_from(GL_PIXEL_MAP_I_TO_R, 8), integer(1, 4), numbers());
    case 5:
      // Mesa takes any size for the first, where the specification wants a power of two.
      return CALL(glPixelMapusv, name_from(GL_PIXEL_MAP_I_TO_I, 10), 2 * integer(1, 2),
                  numbers<GLushort>(0, 65535));
    case 6: return CALL(glRasterPos3f, real(-1.2, 1.2), real(), real());
    case 7: return CALL(glWindowPos3f, real(0, 90), real(0, 90), real());
    case 8:
      // Mesa takes an empty bitmap in a list for a lack of memory.
      if (open_list() == 0) CALL(glBitmap, integer(0, 0), 0, 0, 0, real(), real(), nullptr);
      return;
    default: return CALL(glClearAccum, real(-2, 2), real(), real(), real());
  }
}

// In a list, Mesa overlooks a stride that is too short.
void Caller::set_evaluator() {
  switch (random.integer(0, 3)) {
    case 0:
      return CALL(glMap1f, name_from(GL_MAP1_COLOR_4, 9), -1, integer(0, 2), integer(4, 5),
                  integer(1, 4), numbers());
    case 1:
      return CALL(glMap2d, name_from(GL_MAP2_COLOR_4, 9), -1, integer(0, 2), integer(4, 5),
                  integer(1, 3), 0, 1, integer(15, 16), integer(1, 3), numbers<GLdouble>());
    case 2: return CALL(glMapGrid1f, integer(1, 5), real(), real());
    default: return CALL(glMapGrid2d, integer(1, 5), real(), real(), integer(1, 5), real(), real());
  }
}

// No fog array is enabled, as Mesa's glInterleavedArrays would leave it so.
void Caller::set_array() {
  // Mesa refuses a negative stride, but takes the pointer all the same.
  const int stride = random.integer(0, 9);
  const GLenum type = name({GL_FLOAT, GL_DOUBLE, GL_SHORT, GL_INT, GL_BYTE, GL_UNSIGNED_BYTE});
  const GLenum array = name({GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY, GL_EDGE_FLAG_ARRAY,
                             GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY});
  switch (random.integer(0, 8)) {
    case 0: return CALL(glVertexPointer, integer(2, 4), type, stride, numbers());
    case 1: return CALL(glNormalPointer, type, stride, numbers());
    case 2: return CALL(glColorPointer, integer(3, 4), type, stride, numbers());
    case 3: return CALL(glTexCoordPointer, integer(1, 4), type, stride, numbers());
    case 4: return CALL(glFogCoordPointer, type, stride, numbers());
    case 5: return CALL(glInterleavedArrays, name_from(GL_V2F, 14), integer(0, 1) * 64, numbers());
    case 6: return CALL(glClientActiveTexture, name_from(GL_TEXTURE0, 4));
    case 7: return CALL(glEnableClientState, array);
    default: return CALL(glDisableClientState, array);
  }
}

void Caller::use_attribute_stack() {
  // Without a query, Mesa may apply an earlier attribute after the pop.
  glGetFloatv(GL_CURRENT_COLOR, std::array<float, 4>().data());
  switch (random.integer(0, 6)) {
    case 0:
    case 1: return CALL(glPushAttrib, attribute_mask_);
    case 2: return CALL(glPushClientAttrib, random.integer(0, 3));
    case 3: return CALL(glPopClientAttrib);
    default: return CALL(glPopAttrib);
  }
}

// A list calls only those with lower names, or else the calls could multiply 64 deep.
void Caller::use_list() {
  const int open = open_list();
  const int highest = open == 0 ? 3 : open - 1;
  switch (random.integer(0, 9)) {
    case 0:
    case 1: return CALL(glNewList, random.integer(0, 3), name_from(GL_COMPILE, 2));
    case 2:
    case 3:
    case 4: return CALL(glEndList);
    case 5: return CALL(glDeleteLists, random.integer(0, 3), integer(0, 2));
    case 6:
      return CALL(glCallLists, integer(1, 3), name({GL_UNSIGNED_BYTE}),
                  numbers<GLubyte>(0, highest + 1));
    default:
      if (highest > 0) CALL(glCallList, random.integer(1, highest));
  }
}

void Caller::use_name_stack() {
  switch (random.integer(0, 5)) {
    case 0: return CALL(glInitNames);
    case 1: return CALL(glPopName);
    case 2: return CALL(glLoadName, random.integer(0, 99));
    case 3: return CALL(glPassThrough, real());
    default: return CALL(glPushName, random.integer(0, 99));
  }
}

void Caller::set_anything() {
  (this->*random.pick({&Caller::set_attribute, &Caller::set_lighting, &Caller::set_matrix,
                       &Caller::set_switch, &Caller::set_texturing, &Caller::set_texturing,
                       &Caller::set_rasterising, &Caller::set_pixel_state, &Caller::set_evaluator,
                       &Caller::set_array, &Caller::use_attribute_stack, &Caller::use_list,
                       &Caller::use_list, &Caller::use_name_stack}))();
}

}  // namespace glung::test
