// Draws a few lines of polygon text with FTGL, which tessellates each glyph through GLU.
#include <FTGL/ftgl.h>
#include <GL/glut.h>

#include <cstdio>

namespace {

FTFont* font = nullptr;

// Outlines of the triangles show any change in how a glyph is divided.
void draw() {
  glClear(GL_COLOR_BUFFER_BIT);
  glLoadIdentity();
  glOrtho(-20, 780, -450, 150, -1, 1);
  for (const GLenum style : {GL_FILL, GL_LINE}) {
    glPolygonMode(GL_FRONT_AND_BACK, style);
    for (const char* line : {"Quartz & 8% @", "çŒßøÅ§ΩЖ¶ę"}) {
      font->Render(line);
      glTranslatef(0, -130, 0);
    }
  }
  glutSwapBuffers();
}

}  // namespace

int main(int argc, char** argv) {
  glutInit(&argc, argv);
  glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
  glutInitWindowSize(800, 600);
  glutCreateWindow("Polygon text");
  static FTPolygonFont polygon_font(argc == 2 ? argv[1] : "");
  if (polygon_font.Error() != 0 || !polygon_font.FaceSize(96)) {
    std::fputs("usage: ftgl_text FONT.ttf\n", stderr);
    return 2;
  }
  font = &polygon_font;
  glutDisplayFunc(draw);
  glutMainLoop();
}
