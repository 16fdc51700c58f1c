// The calls by which a GLU loads textures.
#include "tools/cases/images/spy.hpp"

#include "tools/harness/spy.hpp"

using glung::cases::images::Upload;
using glung::cases::images::UploadSpy;
using glung::harness::Spy;

extern "C" void glTexImage1D(GLenum target, GLint level, GLint internal, GLsizei width,
                             GLint border, GLenum format, GLenum type, const void* pixels) {
  static const auto real = reinterpret_cast<decltype(&glTexImage1D)>(Spy::real_address(__func__));
  const Upload seen =
      UploadSpy::show({1, target, level, internal, {width, 1, 1}, border, format, type, pixels});
  if (seen.is_withheld) return;
  real(target, level, internal, seen.size[0], border, format, type, seen.pixels);
}

extern "C" void glTexImage2D(GLenum target, GLint level, GLint internal, GLsizei width,
                             GLsizei height, GLint border, GLenum format, GLenum type,
                             const void* pixels) {
  static const auto real = reinterpret_cast<decltype(&glTexImage2D)>(Spy::real_address(__func__));
  const Upload seen = UploadSpy::show(
      {2, target, level, internal, {width, height, 1}, border, format, type, pixels});
  if (seen.is_withheld) return;
  real(target, level, internal, seen.size[0], height, border, format, type, seen.pixels);
}

extern "C" void glTexImage3D(GLenum target, GLint level, GLint internal, GLsizei width,
                             GLsizei height, GLsizei depth, GLint border, GLenum format,
                             GLenum type, const void* pixels) {
  static const auto real = reinterpret_cast<decltype(&glTexImage3D)>(Spy::real_address(__func__));
  const Upload seen = UploadSpy::show(
      {3, target, level, internal, {width, height, depth}, border, format, type, pixels});
  if (seen.is_withheld) return;
  real(target, level, internal, seen.size[0], height, depth, border, format, type, seen.pixels);
}
