#include "gl/texture_format.hpp"

#include <algorithm>

#include "image/mipmap/channels.hpp"

namespace glung::gl {
namespace {

// A base internal format: the channels that it keeps of a pixel, and what a sampler makes of them.
struct Base {
  std::string_view kept;
  std::string_view sampled;
  GLenum on_es;  // ES still has most of them. Zero where it has not.
};

constexpr Base alpha = {"A", "000A", GL_ALPHA};
constexpr Base luminance = {"R", "RRR1", GL_LUMINANCE};
constexpr Base luminance_alpha = {"RA", "RRRA", GL_LUMINANCE_ALPHA};
constexpr Base intensity = {"R", "RRRR", 0};
constexpr Base red = {"R", "R001", GL_RED};
constexpr Base red_green = {"RG", "RG01", GL_RG};
constexpr Base rgb = {"RGB", "RGB1", GL_RGB};
constexpr Base rgba = {"RGBA", "RGBA", GL_RGBA};
constexpr std::array legacy_bases = {&alpha, &luminance, &luminance_alpha, &intensity};

// The formats of one, two and four channels that have a given precision.
struct Precision {
  GLint one, two, four;
};

constexpr Precision bytes = {GL_R8, GL_RG8, GL_RGBA8};
constexpr Precision shorts = {GL_R16, GL_RG16, GL_RGBA16};
constexpr Precision halves = {GL_R16F, GL_RG16F, GL_RGBA16F};
constexpr Precision floats = {GL_R32F, GL_RG32F, GL_RGBA32F};
constexpr Precision srgb = {0, 0, GL_SRGB8_ALPHA8};

// ARB_texture_float's, which no version of GL took up.
constexpr GLint alpha32f = 0x8816, intensity32f = 0x8817;
constexpr GLint luminance32f = 0x8818, luminance_alpha32f = 0x8819;
constexpr GLint alpha16f = 0x881C, intensity16f = 0x881D;
constexpr GLint luminance16f = 0x881E, luminance_alpha16f = 0x881F;

struct Family {
  const Base* base;
  const Precision* precision;
  std::array<GLint, 10> names;
};

constexpr Family families[] = {
    {&alpha, &bytes, {GL_ALPHA, GL_ALPHA4, GL_ALPHA8, GL_COMPRESSED_ALPHA}},
    {&alpha, &shorts, {GL_ALPHA12, GL_ALPHA16}},
    {&alpha, &halves, {alpha16f}},
    {&alpha, &floats, {alpha32f}},
    {&luminance, &bytes, {1, GL_LUMINANCE, GL_LUMINANCE4, GL_LUMINANCE8, GL_COMPRESSED_LUMINANCE}},
    {&luminance, &shorts, {GL_LUMINANCE12, GL_LUMINANCE16}},
    {&luminance, &halves, {luminance16f}},
    {&luminance, &floats, {luminance32f}},
    {&luminance, &srgb, {GL_SLUMINANCE, GL_SLUMINANCE8, GL_COMPRESSED_SLUMINANCE}},
    {&luminance_alpha,
     &bytes,
     {2, GL_LUMINANCE_ALPHA, GL_LUMINANCE4_ALPHA4, GL_LUMINANCE6_ALPHA2, GL_LUMINANCE8_ALPHA8,
      GL_COMPRESSED_LUMINANCE_ALPHA}},
    {&luminance_alpha,
     &shorts,
     {GL_LUMINANCE12_ALPHA4, GL_LUMINANCE12_ALPHA12, GL_LUMINANCE16_ALPHA16}},
    {&luminance_alpha, &halves, {luminance_alpha16f}},
    {&luminance_alpha, &floats, {luminance_alpha32f}},
    {&luminance_alpha,
     &srgb,
     {GL_SLUMINANCE_ALPHA, GL_SLUMINANCE8_ALPHA8, GL_COMPRESSED_SLUMINANCE_ALPHA}},
    {&intensity, &bytes, {GL_INTENSITY, GL_INTENSITY4, GL_INTENSITY8, GL_COMPRESSED_INTENSITY}},
    {&intensity, &shorts, {GL_INTENSITY12, GL_INTENSITY16}},
    {&intensity, &halves, {intensity16f}},
    {&intensity, &floats, {intensity32f}},
    // Core contexts have the rest, but ES takes few of them, and then only in a matching type.
    {&red, &bytes, {GL_RED, GL_R8, GL_R16, GL_COMPRESSED_RED}},
    {&red_green, &bytes, {GL_RG, GL_RG8, GL_RG16, GL_COMPRESSED_RG}},
    {&rgb,
     &bytes,
     {3, GL_RGB, GL_R3_G3_B2, GL_RGB4, GL_RGB5, GL_RGB8, GL_RGB10, GL_RGB12, GL_RGB16,
      GL_COMPRESSED_RGB}},
    {&rgb, &srgb, {GL_SRGB, GL_SRGB8, GL_COMPRESSED_SRGB}},
    {&rgba,
     &bytes,
     {4, GL_RGBA, GL_RGBA2, GL_RGBA4, GL_RGB5_A1, GL_RGBA8, GL_RGB10_A2, GL_RGBA12, GL_RGBA16,
      GL_COMPRESSED_RGBA}},
    {&rgba, &srgb, {GL_SRGB_ALPHA, GL_SRGB8_ALPHA8, GL_COMPRESSED_SRGB_ALPHA}},
};

const Family* family_of(GLint internal) {
  for (const Family& family : families) {
    if (internal != 0 && std::ranges::count(family.names, internal) != 0) return &family;
  }
  return nullptr;
}

Swizzle swizzle_of(const Base& base) {
  Swizzle swizzle{};
  std::ranges::transform(base.sampled, swizzle.begin(), [&](char channel) -> GLint {
    if (channel == '0' || channel == '1') return channel == '0' ? GL_ZERO : GL_ONE;
    return channel == base.kept[0] ? GL_RED : GL_GREEN;
  });
  return swizzle;
}

// Hands GL the given channels of the caller's pixels, as that format and type.
TextureFormat taking(std::string_view channels, const PixelFormat& pixels, GLint internal,
                     GLenum format, GLenum type) {
  PixelFormat upload(format, type);
  upload.channels = channels;
  bool is_same = type == pixels.type && channels.size() == pixels.channels.size();
  for (std::size_t c = 0; c < channels.size(); ++c) {
    is_same = is_same && image::find_channel(pixels.channels, channels[c]) == c;
  }
  return {internal, upload, !is_same};
}

TextureFormat for_core(const Context& context, GLint internal, const PixelFormat& pixels) {
  const GLenum type = pixels.pixel.type.is_packed() ? GL_UNSIGNED_SHORT : pixels.type;
  const Family* family = family_of(internal);
  if (family == nullptr || std::ranges::count(legacy_bases, family->base) == 0) {
    if (internal == 3 || internal == 4) internal = internal == 3 ? GL_RGB : GL_RGBA;
    const bool is_legacy = pixels.channels.starts_with('L') || pixels.format == GL_ALPHA;
    return is_legacy ? taking("RGBA", pixels, internal, GL_RGBA, type)
                     : TextureFormat{internal, pixels};
  }

  const Base& base = *family->base;
  const Precision& precision = *family->precision;
  const bool has_swizzle = context.at_least(3, 3);
  if (!has_swizzle || &precision == &srgb) {
    return taking(base.sampled, pixels, precision.four, GL_RGBA, type);
  }
  TextureFormat result = base.kept.size() == 1
                             ? taking(base.kept, pixels, precision.one, GL_RED, type)
                             : taking(base.kept, pixels, precision.two, GL_RG, type);
  result.swizzle = swizzle_of(base);
  return result;
}

// Whether ES takes this type as it is, for a format that would otherwise get unsigned bytes.
bool es_takes(const Context& context, GLint internal, const Base& base, const PixelFormat& pixels) {
  if (pixels.format != base.on_es) return false;
  const bool is_unsized = internal == static_cast<GLint>(base.on_es);
  const auto is = [&](GLint sized) { return internal == sized && context.major >= 3; };
  switch (pixels.type) {
    case GL_UNSIGNED_SHORT_5_6_5: return is_unsized;
    case GL_UNSIGNED_SHORT_4_4_4_4: return is_unsized || is(GL_RGBA4);
    case GL_UNSIGNED_SHORT_5_5_5_1: return is_unsized || is(GL_RGB5_A1);
    case GL_UNSIGNED_INT_2_10_10_10_REV: return is(GL_RGB10_A2);
    case GL_UNSIGNED_SHORT:
      return (is(GL_R16) || is(GL_RG16) || is(GL_RGB16) || is(GL_RGBA16)) &&
             context.has_extension("GL_EXT_texture_norm16");
    case GL_FLOAT:  // Floats that GL cannot filter would make the texture incomplete.
      return is_unsized && &base != &red && &base != &red_green &&
             context.has_extension("GL_OES_texture_float") &&
             context.has_extension("GL_OES_texture_float_linear");
    default: return false;
  }
}

// ES 2 has sRGB only by an extension, whose format is unsized and names the pixels too.
TextureFormat srgb_for_es(const Context& context, const Base& base, const PixelFormat& pixels) {
  TextureFormat result = taking(base.sampled, pixels, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE);
  if (context.major >= 3) {
    result.internal = GL_SRGB8_ALPHA8;
  } else if (context.has_extension("GL_EXT_sRGB")) {
    result.internal = result.upload.format = GL_SRGB_ALPHA;
  }
  return result;
}

TextureFormat for_es(const Context& context, GLint internal, const PixelFormat& pixels) {
  const Family* family = family_of(internal);
  if (family == nullptr || es_takes(context, internal, *family->base, pixels))
    return {internal, pixels};

  const Base& base = *family->base;
  if (family->precision == &srgb) return srgb_for_es(context, base, pixels);
  if (base.on_es == 0) return taking(base.sampled, pixels, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE);
  // ES 3 has the red formats only with a size, and ES 2 has no sizes.
  auto stored = static_cast<GLint>(base.on_es);
  if (context.major >= 3 && &base == &red) stored = GL_R8;
  if (context.major >= 3 && &base == &red_green) stored = GL_RG8;
  return taking(base.kept, pixels, stored, base.on_es, GL_UNSIGNED_BYTE);
}

}  // namespace

TextureFormat choose_texture_format(const Context& context, GLint internal,
                                    const PixelFormat& pixels) {
  if (context.profile == Profile::compatibility || pixels.channels.empty()) {
    return {internal, pixels};
  }
  return context.profile == Profile::core ? for_core(context, internal, pixels)
                                          : for_es(context, internal, pixels);
}

std::string_view sampled_channels(GLint internal) {
  const Family* const family = family_of(internal);
  if (family == nullptr || family->base == &red || family->base == &red_green) return "";
  return family->precision == &bytes || family->precision == &shorts ? family->base->sampled : "";
}

bool imitates_legacy_format(const Swizzle& swizzle) {
  return std::ranges::any_of(legacy_bases,
                             [&](const Base* base) { return swizzle_of(*base) == swizzle; });
}

}  // namespace glung::gl
