// gluScaleImage and the mipmap builders. A builder's time includes the driver's uploads, into a
// texture that has been loaded before.
#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "benchmark/race.hpp"
#include "tools/harness/random.hpp"

namespace glung::bench {
namespace {

using benchmark::State;
using harness::Library;

struct Pixels {
  const char* name;
  GLenum format, type;
  int bytes;
  GLint internal_format;
};

constexpr Pixels rgba = {"RGBA", GL_RGBA, GL_UNSIGNED_BYTE, 4, GL_RGBA};
constexpr Pixels rgb = {"RGB", GL_RGB, GL_UNSIGNED_BYTE, 3, GL_RGB};
constexpr Pixels grey_alpha = {"luminance-alpha", GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, 2,
                               GL_LUMINANCE_ALPHA};
constexpr Pixels grey = {"luminance", GL_LUMINANCE, GL_UNSIGNED_BYTE, 1, GL_LUMINANCE};
constexpr Pixels rgba_float = {"RGBA float", GL_RGBA, GL_FLOAT, 16, GL_RGBA32F};
constexpr Pixels rgb_float = {"RGB float", GL_RGB, GL_FLOAT, 12, GL_RGB32F};
constexpr Pixels grey_float = {"luminance float", GL_LUMINANCE, GL_FLOAT, 4, GL_LUMINANCE32F_ARB};
constexpr Pixels rgba_int = {"RGBA int", GL_RGBA, GL_UNSIGNED_INT, 16, GL_RGBA16};
constexpr Pixels bitmap = {"bitmap", GL_COLOR_INDEX, GL_BITMAP, 1, GL_LUMINANCE};
constexpr Pixels other_types[] = {
    rgba_float,
    {"RGBA signed byte", GL_RGBA, GL_BYTE, 4, GL_RGBA8_SNORM},
    {"RGBA short", GL_RGBA, GL_UNSIGNED_SHORT, 8, GL_RGBA16},
    rgba_int,
    {"RGB 5_6_5", GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 2, GL_RGB},
    {"BGRA 8_8_8_8_REV", GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, 4, GL_RGBA},
    bitmap,
};

struct Size {
  int width, height = 0, depth = 0;  // 0 for a side that the image lacks

  std::string text() const {
    std::string sides = std::to_string(width);
    for (const int side : {height, depth}) {
      if (side != 0) sides.append("x").append(std::to_string(side));
    }
    return sides;
  }
};

// As bits of any type, these floats are noise.
std::vector<float> noise(const Pixels& pixels, const Size& size) {
  const std::size_t rows = std::max(size.height, 1) * std::max(size.depth, 1);
  std::vector<float> values(rows * ((size.width * pixels.bytes + 3) / 4));
  harness::Random random(1);
  for (float& value : values) value = static_cast<float>(random.bits() >> 40) * 0x1p-24F;
  return values;
}

void race_scaling(double goal, const Pixels& pixels, Size from, Size to) {
  const std::string name = "gluScaleImage/" + from.text() + " to " + to.text() + " " + pixels.name;
  race(name, goal, [=](State& state, const Library& glu) {
    const std::vector<float> in = noise(pixels, from);
    std::vector<float> out = noise(pixels, to);
    for ([[maybe_unused]] auto _ : state) {
      glu.gluScaleImage(pixels.format, from.width, from.height, pixels.type, in.data(), to.width,
                        to.height, pixels.type, out.data());
    }
  });
}

GLenum target_for(const Size& size) {
  return size.depth != 0 ? GL_TEXTURE_3D : size.height != 0 ? GL_TEXTURE_2D : GL_TEXTURE_1D;
}

template <class Load>
void time_loading(State& state, const Size& size, const Load& load) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target_for(size), texture);
  for ([[maybe_unused]] auto _ : state) load();
  glDeleteTextures(1, &texture);
}

void time_builder(State& state, const Library& glu, const Pixels& pixels, const Size& size) {
  const std::vector<float> in = noise(pixels, size);
  const GLenum target = target_for(size);
  time_loading(state, size, [&] {
    const auto [name, format, type, bytes, internal] = pixels;
    const auto [w, h, d] = size;
    if (d != 0) {
      glu.gluBuild3DMipmaps(target, internal, w, h, d, format, type, in.data());
    } else if (h != 0) {
      glu.gluBuild2DMipmaps(target, internal, w, h, format, type, in.data());
    } else {
      glu.gluBuild1DMipmaps(target, internal, w, format, type, in.data());
    }
  });
}

void race_mipmaps(double goal, const Pixels& pixels, Size size) {
  race("mipmaps/" + size.text() + " " + pixels.name, goal,
       [=](State& state, const Library& glu) { time_builder(state, glu, pixels, size); });
}

// Every level, from an image whose width is its longest side.
void race_levels(double goal, const Pixels& pixels, Size size) {
  const int dimensions = size.depth != 0 ? 3 : size.height != 0 ? 2 : 1;
  const std::string call = "gluBuild" + std::to_string(dimensions) + "DMipmapLevels, ";
  race("mipmaps/" + call + size.text() + " " + pixels.name, goal,
       [=](State& state, const Library& glu) {
         const std::vector<float> in = noise(pixels, size);
         const GLenum target = target_for(size);
         const int last = std::countr_zero(static_cast<unsigned>(size.width));
         time_loading(state, size, [&] {
           const auto [name, format, type, bytes, internal] = pixels;
           const auto [w, h, d] = size;
           if (d != 0) {
             glu.gluBuild3DMipmapLevels(target, internal, w, h, d, format, type, 0, 0, last,
                                        in.data());
           } else if (h != 0) {
             glu.gluBuild2DMipmapLevels(target, internal, w, h, format, type, 0, 0, last,
                                        in.data());
           } else {
             glu.gluBuild1DMipmapLevels(target, internal, w, format, type, 0, 0, last, in.data());
           }
         });
       });
}

// Mesa's builder against nothing but the uploads of a line or a square of that side, which is the
// best ratio that any builder could reach on this driver.
void race_uploads(double goal, const Pixels& pixels, Size size, int side) {
  const auto upload_only = [=](State& state) {
    const bool is_widened = size.height == 0 || pixels.type == GL_BITMAP;
    const GLenum type = is_widened ? GL_UNSIGNED_SHORT : pixels.type;
    const GLint internal = pixels.internal_format;
    const std::vector<float> in = noise(rgba_float, {side, side});
    time_loading(state, size, [&] {
      for (int level = 0, n = side; n > 0; ++level, n /= 2) {
        if (size.height != 0) {
          glTexImage2D(GL_TEXTURE_2D, level, internal, n, n, 0, pixels.format, type, in.data());
        } else {
          glTexImage1D(GL_TEXTURE_1D, level, internal, n, 0, pixels.format, type, in.data());
        }
      }
    });
  };
  race(
      "uploads alone/" + size.text() + " " + pixels.name, goal,
      [=](State& state) { time_builder(state, test::mesa(), pixels, size); }, upload_only);
}

void add_scaling_races() {
  for (const Pixels& pixels : {rgba, rgb, grey_alpha, grey, rgba_float, rgb_float, grey_float}) {
    race_scaling(8, pixels, {48, 48}, {64, 64});
    race_scaling(8, pixels, {640, 480}, {1024, 1024});
    race_scaling(8, pixels, {1000, 750}, {256, 256});
  }
  for (const Pixels& pixels : {rgba, grey, rgba_float}) {
    race_scaling(8, pixels, {48, 48}, {32, 32});
    race_scaling(8, pixels, {1024, 1024}, {512, 512});
  }
  race_scaling(8, rgba, {3840, 2160}, {1280, 720});
  race_scaling(8, rgb, {3840, 2160}, {160, 90});
  race_scaling(8, rgba, {1920, 1080}, {3840, 2160});
  race_scaling(1, rgba, {16, 16}, {12, 12});
  race_scaling(8, rgba, {640, 480}, {640, 480});
  race_scaling(1, grey, {256, 1}, {1000, 1});
  race_scaling(1, rgba, {1000, 100}, {100, 1});
  race_scaling(1, rgba, {256, 1}, {1000, 1});
  race_scaling(1, rgba, {200, 200}, {1, 1});
  race_scaling(1, rgba, {1000, 1000}, {1, 1});
  for (const Pixels& pixels : other_types) race_scaling(2, pixels, {300, 200}, {256, 256});
}

void add_mipmap_races() {
  for (const Pixels& pixels : {rgba, rgb, grey}) {
    race_mipmaps(4, pixels, {100, 100});
    race_mipmaps(4, pixels, {640, 480});
    race_mipmaps(4, pixels, {1920, 1080});
  }
  race_mipmaps(3, rgba, {1024, 1024});
  race_mipmaps(1.6, rgba, {64, 64});
  race_mipmaps(1, rgb, {512, 512});
  race_mipmaps(1, grey, {512, 512});
  race_mipmaps(1, rgba, {1, 1024});
  for (const Pixels& pixels : other_types) {
    race_mipmaps(2, pixels, {300, 200});
    race_mipmaps(2, pixels, {256, 256});
  }
  for (const Size size : {Size{256}, Size{3000}, Size{64, 64, 64}, Size{50, 60, 70}}) {
    race_mipmaps(2, rgba, size);
    race_mipmaps(2, grey_float, size);
  }
  race_levels(2, rgba, {1024});
  race_levels(3, rgba, {512, 512});
  race_levels(2, rgba, {32, 32, 32});
}

void add_races() {
  add_scaling_races();
  add_mipmap_races();
  race_uploads(4, rgb, {100, 100}, 128);
  race_uploads(1.6, rgba, {64, 64}, 64);
  for (const Pixels& pixels : {rgba_float, rgba_int, bitmap}) {
    race_uploads(2, pixels, {256, 256}, 256);
  }
  for (const Pixels& pixels : {rgba, grey_float}) race_uploads(2, pixels, {256}, 256);
}

const Area area(add_races);

}  // namespace
}  // namespace glung::bench
