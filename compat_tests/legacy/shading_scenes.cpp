// Lighting, textures, fog and the alpha test.
#include "legacy/scenes.hpp"
#include "support/catch.hpp"

namespace glung::test {
namespace {

void use_lighting() {
  use_perspective();
  for (const GLenum name : {GL_LIGHTING, GL_LIGHT0, GL_NORMALIZE}) glEnable(name);
  glLightfv(GL_LIGHT0, GL_POSITION, Floats(1, 1, 2, 0));
  glMaterialfv(GL_FRONT, GL_SPECULAR, Floats(1, 0.8F, 0.5F));
  glMaterialf(GL_FRONT, GL_SHININESS, 12);
}

void set_environment(GLenum name, GLint value) {
  glTexEnvi(GL_TEXTURE_ENV, name, value);
}

}  // namespace

TEST_CASE("lights") {
  check_scene([] {
    use_lighting();
    glLightfv(GL_LIGHT7, GL_DIFFUSE, Floats(0, 1, 0.3F));
    glLightfv(GL_LIGHT7, GL_AMBIENT, Floats(0.5F));
    glLightfv(GL_LIGHT7, GL_SPECULAR, Floats(0, 0, 1));
    in_cells(4, [](int i) {
      glLightfv(GL_LIGHT7, GL_POSITION, Floats(-1, 0, 3));
      if (i == 1) glEnable(GL_LIGHT7);
      if (i == 2) {
        glLightf(GL_LIGHT7, GL_SPOT_CUTOFF, 25);
        glLightf(GL_LIGHT7, GL_SPOT_EXPONENT, 9);
        glLightfv(GL_LIGHT7, GL_SPOT_DIRECTION, Floats(0.2F, 0, -1));
      }
      if (i == 3) {
        glLightf(GL_LIGHT7, GL_LINEAR_ATTENUATION, 0.3F);
        glLightf(GL_LIGHT7, GL_QUADRATIC_ATTENUATION, 0.2F);
        glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE);
      }
      ball();
    });
  });
}

// With GL_BACK alone, Mesa takes only the red of the colour.
TEST_CASE("two-sided lighting and the colour material") {
  check_scene([] {
    use_lighting();
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    glMaterialfv(GL_BACK, GL_EMISSION, Floats(0, 0, 0.6F));
    glEnable(GL_COLOR_MATERIAL);
    in_cells(8, [](int i) {
      constexpr std::array terms = {GL_AMBIENT_AND_DIFFUSE, GL_EMISSION, GL_SPECULAR, GL_AMBIENT};
      glColorMaterial(i < 4 ? GL_FRONT_AND_BACK : GL_FRONT, terms[i % 4]);
      glRotatef(i % 3 == 0 ? 10 : 170, 0, 1, 0);
      square();
    });
  });
}

TEST_CASE("normals that are rescaled, or left as they are") {
  check_scene([] {
    use_lighting();
    glDisable(GL_NORMALIZE);
    in_cells(2, [](int i) {
      if (i == 1) glEnable(GL_RESCALE_NORMAL);
      ball();
    });
  });
}

TEST_CASE("materials that change between vertices") {
  check_scene([] {
    use_lighting();
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i < 6; ++i) {
      const auto place = static_cast<float>(i);
      glMaterialfv(GL_FRONT, GL_DIFFUSE, Floats(place / 5, i % 2 == 0 ? 1 : 0, 0.3F));
      glVertex2f(0.3F * place - 0.8F, i % 2 == 0 ? 0.8F : -0.8F);
    }
    glEnd();
  });
}

TEST_CASE("separate specular and secondary colours") {
  check_scene([] {
    use_lighting();
    use_texture(1);
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
    in_cells(2, [](int i) {
      ball();
      if (i == 1) return;
      glDisable(GL_LIGHTING);
      glEnable(GL_COLOR_SUM);
      glSecondaryColor3ub(90, 0, 40);
    });
  });
}

TEST_CASE("fog") {
  check_scene([] {
    use_perspective();
    glEnable(GL_FOG);
    glFogfv(GL_FOG_COLOR, Floats(0.9F, 0.1F, 0.2F));
    glFogf(GL_FOG_DENSITY, 0.3F);
    glFogf(GL_FOG_START, 2);
    glFogf(GL_FOG_END, 4);
    in_cells(4, [](int i) {
      glFogi(GL_FOG_MODE, std::array{GL_LINEAR, GL_EXP, GL_EXP2, GL_EXP}[i]);
      glFogi(GL_FOG_COORD_SRC, i == 3 ? GL_FOG_COORD : GL_FRAGMENT_DEPTH);
      glFogCoordf(1);
      ball();
    });
  });
}

TEST_CASE("the alpha test") {
  check_scene([] {
    glEnable(GL_ALPHA_TEST);
    in_cells(8, [](int i) {
      glAlphaFunc(GL_NEVER + i, 0.6F);
      square();
    });
  });
}

TEST_CASE("texture environments on the legacy formats") {
  check_scene([] {
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, Floats(0.9F, 0.2F, 0.4F, 0.3F));
    constexpr std::array formats = {GL_RGB,       GL_RGBA,      GL_ALPHA,
                                    GL_LUMINANCE, GL_INTENSITY, GL_LUMINANCE_ALPHA};
    constexpr std::array modes = {GL_MODULATE, GL_REPLACE, GL_BLEND, GL_ADD, GL_DECAL};
    // A decal is defined for the first two formats alone.
    in_cells(26, [&](int i) {
      use_texture(1 + i % 6, formats[i % 6]);
      set_environment(GL_TEXTURE_ENV_MODE, modes[i / 6]);
      square();
    });
  });
}

TEST_CASE("textures from each format of pixels") {
  check_scene([] {
    constexpr std::array formats = {
        GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_ALPHA, GL_RGB, GL_BGR, GL_BGRA, GL_GREEN};
    in_cells(28, [&](int i) {
      use_texture(1, 1 + i / 7, formats[i % 7]);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 2, 2, GL_RGB, GL_UNSIGNED_SHORT_5_6_5,
                      noise(8).data());
      square();
    });
  });
}

TEST_CASE("texture combiners") {
  check_scene([] {
    use_texture(1);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, Floats(0.9F, 0.2F, 0.4F, 0.3F));
    set_environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    constexpr std::array functions = {GL_REPLACE,     GL_MODULATE, GL_ADD,      GL_ADD_SIGNED,
                                      GL_INTERPOLATE, GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA};
    in_cells(8, [&](int i) {
      set_environment(GL_COMBINE_RGB, functions[i]);
      set_environment(GL_COMBINE_ALPHA, functions[(i + 2) % 6]);
      set_environment(GL_OPERAND0_RGB, GL_SRC_COLOR + i % 4);
      set_environment(GL_SRC1_RGB, i % 2 == 0 ? GL_PRIMARY_COLOR : GL_CONSTANT);
      set_environment(GL_RGB_SCALE, i % 3 == 1 ? 2 : 1);
      square();
    });
  });
}

TEST_CASE("four texture units") {
  check_scene([] {
    for (int unit = 3; unit >= 0; --unit) {
      glActiveTexture(GL_TEXTURE0 + unit);
      use_texture(10 + unit);
      set_environment(GL_TEXTURE_ENV_MODE,
                      std::array{GL_MODULATE, GL_COMBINE, GL_ADD, GL_DECAL}[unit]);
      set_environment(GL_SRC0_RGB, GL_TEXTURE3);
    }
    square();
  });
}

TEST_CASE("texture wraps") {
  check_scene([] {
    use_texture(1);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, Floats(1, 0, 0));
    constexpr std::array wraps = {GL_CLAMP, GL_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER,
                                  GL_MIRRORED_REPEAT};
    in_cells(10, [&](int i) {
      for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, name, i < 5 ? GL_LINEAR : GL_NEAREST);
      for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, name, wraps[i % 5]);
      square(-0.6F, 1.7F);
    });
  });
}

TEST_CASE("1D, 3D and cube textures, and incomplete ones") {
  check_scene([] {
    const std::vector<GLubyte> texels = noise(256);
    in_cells(4, [&](int i) {
      constexpr std::array targets = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D,
                                      GL_TEXTURE_CUBE_MAP};
      const GLenum target = targets[i];
      glBindTexture(target, 1 + i);
      glEnable(target);
      if (i != 1) glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
      // ES always filters across the edges of a cube.
      if (i == 3) glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      if (i == 3) glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
      if (i == 0) glTexImage1D(target, 0, 3, 8, 0, GL_RGB, GL_UNSIGNED_BYTE, texels.data());
      if (i == 1) glTexImage2D(target, 0, 3, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, texels.data());
      if (i == 2) glTexImage3D(target, 0, 1, 4, 4, 4, 0, GL_RED, GL_UNSIGNED_BYTE, texels.data());
      for (int face = 0; face < 6 && i == 3; ++face) {
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 4, 2, 2, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, &texels[16 * face]);
      }
      square(-0.5F, 1);
      glDisable(target);
    });
  });
}

TEST_CASE("generated mipmaps, borders and the texture matrix") {
  check_scene([] {
    glEnable(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 34, 34, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 noise(34 * 34 * 4).data());
    glMatrixMode(GL_TEXTURE);
    glRotatef(30, 0, 0, 1);
    glMatrixMode(GL_MODELVIEW);
    square(0, 7);
  });
}

TEST_CASE("textures copied from the window") {
  check_scene([] {
    square();
    use_texture(1);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 10, 10, 64, 64, 0);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 8, 8, 60, 60, 20, 20);
    glScalef(0.7F, -0.7F, 1);
    square();
  });
}

TEST_CASE("a shadow map") {
  check_scene([] {
    glEnable(GL_DEPTH_TEST);
    ball();
    glDisable(GL_DEPTH_TEST);
    use_texture(1);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 0, 0, 96, 96, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    square();
  });
}

TEST_CASE("texture generation") {
  check_scene([] {
    use_perspective();
    use_texture(1);
    glEnable(GL_NORMALIZE);
    glTexGenfv(GL_S, GL_OBJECT_PLANE, Floats(0.5F, 0.3F, 0, 0.2F));
    glTexGenfv(GL_T, GL_EYE_PLANE, Floats(0.2F, 1, 0.4F, 0));
    in_cells(5, [](int i) {
      constexpr std::array modes = {GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP,
                                    GL_REFLECTION_MAP, GL_NORMAL_MAP};
      for (const int coordinate : {0, 1}) {
        glTexGeni(GL_S + coordinate, GL_TEXTURE_GEN_MODE, modes[i]);
        glEnable(GL_TEXTURE_GEN_S + coordinate);
      }
      ball();
    });
  });
}

TEST_CASE("point sprites") {
  check_scene([] {
    use_texture(1);
    glEnable(GL_POINT_SPRITE);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    glPointSize(30);
    in_cells(2, [](int i) {
      glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, i == 0 ? GL_UPPER_LEFT : GL_LOWER_LEFT);
      glBegin(GL_POINTS);
      glVertex2f(0, 0);
      glEnd();
    });
  });
}

}  // namespace glung::test
