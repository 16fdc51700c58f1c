/* Writes with the X server's font through glXUseXFont, in a window of plain GLX. */
#include <GL/glu.h>
#include <GL/glx.h>

int main(void) {
  int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, None};
  Display* display = XOpenDisplay(NULL);
  XVisualInfo* visual = glXChooseVisual(display, DefaultScreen(display), wanted);
  const Window root = DefaultRootWindow(display);
  XSetWindowAttributes attributes = {.colormap =
                                         XCreateColormap(display, root, visual->visual, AllocNone)};
  const Window window = XCreateWindow(display, root, 0, 0, 300, 100, 0, visual->depth, InputOutput,
                                      visual->visual, CWColormap | CWBorderPixel, &attributes);
  XMapWindow(display, window);
  glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True));

  /* Mesa does not move on after a space. */
  static const char text[] = "Sphinx-of-black-quartz,judge-my-vow!";
  const GLuint lists = glGenLists(128);
  glXUseXFont(XLoadFont(display, "fixed"), 0, 128, (int)lists);
  glListBase(lists);
  gluOrtho2D(0, 300, 0, 100);
  glClear(GL_COLOR_BUFFER_BIT);
  for (int line = 0; line < 4; ++line) {
    glColor3f(1, (float)line / 3, 0);
    glRasterPos2i(10 + line, 10 + 20 * line);
    glCallLists(sizeof text - 1, GL_UNSIGNED_BYTE, text);
  }
  glXSwapBuffers(display, window);
  return 0;
}
