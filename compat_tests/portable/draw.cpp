// Draws with a real driver and prints the picture's pixels, so that Windows can be compared with
// Linux. On Windows it knows only the stock header and import library.
#ifdef _WIN32
#include <windows.h>

#include <GL/glu.h>
#else
#include "tools/harness/context.hpp"
#include "tools/harness/opengl.hpp"
#endif

#include <array>
#include <cstdio>
#include <cstring>
#include <cwchar>
#include <initializer_list>

namespace {

constexpr int size = 96;

#ifdef _WIN32
bool open_window() {
  const HWND window = CreateWindowA("STATIC", "", WS_POPUP | WS_VISIBLE, 0, 0, size, size, nullptr,
                                    nullptr, nullptr, nullptr);
  const HDC device = GetDC(window);
  PIXELFORMATDESCRIPTOR format = {};
  format.nSize = sizeof format;
  format.dwFlags = PFD_SUPPORT_OPENGL | PFD_DRAW_TO_WINDOW | PFD_DOUBLEBUFFER;
  format.cColorBits = format.cDepthBits = 24;
  SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
  if (!wglMakeCurrent(device, wglCreateContext(device))) return false;
#ifdef ON_CORE
  // With libglux-legacy linked ahead of GL, the rest of the program is the same.
  const auto create = reinterpret_cast<HGLRC(WINAPI*)(HDC, HGLRC, const int*)>(
      reinterpret_cast<void*>(wglGetProcAddress("wglCreateContextAttribsARB")));
  constexpr int version_3_3[] = {0x2091, 3, 0x2092, 3, 0};
  return wglMakeCurrent(device, create(device, nullptr, version_3_3)) &&
         std::strstr(reinterpret_cast<const char*>(glGetString(GL_VERSION)), "Core Profile");
#else
  return true;
#endif
}
#endif

void draw_textured_sphere() {
  std::array<GLubyte, 3 * 20 * 12> texels{};
  for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = static_cast<GLubyte>(i * i);
  gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 20, 12, GL_RGB, GL_UNSIGNED_BYTE, texels.data());
  glEnable(GL_TEXTURE_2D);
  GLUquadric* quadric = gluNewQuadric();
  gluQuadricTexture(quadric, GL_TRUE);
  gluSphere(quadric, 1, 17, 11);
  gluDeleteQuadric(quadric);
  glDisable(GL_TEXTURE_2D);
}

void draw_polygon() {
  GLdouble dart[4][3] = {{-2, -2, 0}, {0, -1.2, 0}, {2, -2, 0}, {0, 0, 0}};
  GLUtesselator* tess = gluNewTess();
  gluTessCallback(tess, GLU_TESS_BEGIN, reinterpret_cast<void(APIENTRY*)()>(glBegin));
  gluTessCallback(tess, GLU_TESS_VERTEX, reinterpret_cast<void(APIENTRY*)()>(glVertex3dv));
  gluTessCallback(tess, GLU_TESS_END, glEnd);
  gluBeginPolygon(tess);
  for (auto& corner : dart) gluTessVertex(tess, corner, corner);
  gluEndPolygon(tess);
  gluDeleteTess(tess);
}

void draw_surface() {
  GLfloat knots[] = {0, 0, 1, 1};
  GLfloat corners[] = {-2, 1, 0, -2, 2, 1, 2, 1, 1, 2, 2, -1};
  GLUnurbs* nurbs = gluNewNurbsRenderer();
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 9);
  glEnable(GL_AUTO_NORMAL);
  gluNurbsSurface(nurbs, 4, knots, 4, knots, 6, 3, corners, 2, 2, GL_MAP2_VERTEX_3);
  gluDeleteNurbsRenderer(nurbs);
}

}  // namespace

int main() {
#ifdef _WIN32
  if (!open_window()) return 1;
  if (std::wcscmp(gluErrorUnicodeStringEXT(GL_OUT_OF_MEMORY), L"out of memory") != 0) return 1;
#else
  const glung::harness::Context context(glung::harness::Profile::compatibility, size, size);
#endif
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (const GLenum part : {GL_LIGHTING, GL_LIGHT0, GL_DEPTH_TEST}) glEnable(part);
  glMatrixMode(GL_PROJECTION);
  gluPerspective(50, 1, 1, 20);
  glMatrixMode(GL_MODELVIEW);
  gluLookAt(1, -1, 5, 0, 0, 0, 0, 1, 0);
  draw_polygon();
  draw_textured_sphere();
  draw_surface();

  std::array<GLuint, size * size> pixels{};
  glReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  // Windows' own GLU, and Wine's, report version 1.2.
  std::printf("GLU %s\n", reinterpret_cast<const char*>(gluGetString(GLU_VERSION)));
  for (const GLuint pixel : pixels) std::printf("%06x\n", pixel & 0xffffff);
  return glGetError() == GL_NO_ERROR ? 0 : 1;
}
