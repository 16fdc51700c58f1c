#include "mock_gl.hpp"

#ifdef _WIN32
// Otherwise <GL/gl.h> declares as imported what this library defines.
#define WINGDIAPI
#define APIENTRY __stdcall
#endif
#include <GL/gl.h>

#include <span>
#include <string_view>
#include <utility>

namespace {

// Fowler, Noll and Vo's FNV-1a.
constexpr std::uint64_t empty_hash = 0xcbf29ce484222325;
std::uint64_t hash = empty_hash;
std::size_t texel_size = 0;

void add_level(GLint level, GLsizei texels, const void* pixels) {
  mock_add(level, texels);
  if (pixels != nullptr) mock_add_bytes(pixels, texels * texel_size);
}

}  // namespace

void mock_add_bytes(const void* bytes, std::size_t size) {
  for (const unsigned char byte : std::span(static_cast<const unsigned char*>(bytes), size)) {
    hash = (hash ^ byte) * 0x100000001b3;
  }
}

void mock_set_texel_size(std::size_t size) {
  texel_size = size;
}

std::uint64_t mock_take_hash() {
  return std::exchange(hash, empty_hash);
}

extern "C" {

#ifdef _WIN32
// A context is a function that looks up its driver's addresses.
static MockDriver current_driver = nullptr;

void mock_make_current(MockDriver driver) {
  current_driver = driver;
}

MockDriver APIENTRY wglGetCurrentContext() {
  return current_driver;
}

void* APIENTRY wglGetProcAddress(const char* name) {
  return current_driver == nullptr ? nullptr : current_driver(name);
}
#endif

const GLubyte* APIENTRY glGetString(GLenum /*name*/) {
  return reinterpret_cast<const GLubyte*>("1.2");
}

void APIENTRY glGetIntegerv(GLenum name, GLint* value) {
  *value = name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT ? 1 : 0;
}

void APIENTRY glGetTexLevelParameteriv(GLenum, GLint, GLenum, GLint* value) {
  *value = 1;
}

void APIENTRY glTexImage1D(GLenum, GLint level, GLint, GLsizei width, GLint, GLenum, GLenum,
                           const void* pixels) {
  add_level(level, width, pixels);
}

void APIENTRY glTexImage2D(GLenum, GLint level, GLint, GLsizei width, GLsizei height, GLint, GLenum,
                           GLenum, const void* pixels) {
  add_level(level, width * height, pixels);
}

// Windows' own library stops at GL 1.1.
#ifdef _WIN32
#define glTexImage3D mock_tex_image_3d
#endif
void APIENTRY glTexImage3D(GLenum, GLint level, GLint, GLsizei width, GLsizei height, GLsizei depth,
                           GLint, GLenum, GLenum, const void* pixels) {
  add_level(level, width * height * depth, pixels);
}

#ifdef _WIN32
static const bool starts_with_a_context = (current_driver = [](const char* name) {
  return std::string_view(name) == "glTexImage3D" ? reinterpret_cast<void*>(glTexImage3D) : nullptr;
});
#endif

void APIENTRY glMultMatrixf(const GLfloat* m) {
  mock_add_bytes(m, 16 * sizeof *m);
}

// GL keeps its matrices in float.
void APIENTRY glMultMatrixd(const GLdouble* m) {
  for (const double entry : std::span(m, 16)) mock_add(static_cast<float>(entry));
}

#define HASHED(name, parameters, ...) \
  void APIENTRY name parameters {     \
    mock_add(#name, __VA_ARGS__);     \
  }

HASHED(glTranslated, (GLdouble x, GLdouble y, GLdouble z), x, y, z)
HASHED(glTranslatef, (GLfloat x, GLfloat y, GLfloat z), x, y, z)
HASHED(glScalef, (GLfloat x, GLfloat y, GLfloat z), x, y, z)
HASHED(glBegin, (GLenum mode), mode)
HASHED(glNormal3f, (GLfloat x, GLfloat y, GLfloat z), x, y, z)
HASHED(glTexCoord2f, (GLfloat s, GLfloat t), s, t)
HASHED(glVertex3f, (GLfloat x, GLfloat y, GLfloat z), x, y, z)

#ifdef __EMSCRIPTEN__
// In a browser GLU finds GL through this.
void* eglGetProcAddress(const char* name) {
#define FIND(function) \
  if (std::string_view(name) == #function) return reinterpret_cast<void*>(function)
  FIND(glGetString);
  FIND(glGetIntegerv);
  FIND(glGetTexLevelParameteriv);
  FIND(glTexImage1D);
  FIND(glTexImage2D);
  FIND(glTexImage3D);
  FIND(glMultMatrixf);
  FIND(glMultMatrixd);
  FIND(glTranslated);
  FIND(glTranslatef);
  FIND(glScalef);
  FIND(glBegin);
  FIND(glNormal3f);
  FIND(glTexCoord2f);
  FIND(glVertex3f);
  return nullptr;
}
#endif

}  // extern "C"
