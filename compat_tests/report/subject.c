/* A GLUT program at several stages of its port. The first argument names the stage, and the second
 * how it ends. */
#define GL_GLEXT_PROTOTYPES
#include <GL/freeglut.h>
#include <GL/glux.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void draw_legacy(void) {
  glEnable(GL_LIGHTING);
  glBegin(GL_TRIANGLES);
  for (int i = 0; i < 30; ++i) glVertex2i(i, i % 2);
  glEnd();
  glutSolidCube(1);
  glutBitmapCharacter(GLUT_BITMAP_8_BY_13, 'A');
  gluLookAt(0, 0, 1, 0, 0, 0, 0, 1, 0);
}

static GLuint program_of(const char* vertex, const char* fragment) {
  const GLuint program = glCreateProgram();
  for (int i = 0; i < 2; ++i) {
    const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, i == 0 ? &vertex : &fragment, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  return program;
}

/* The core profile has all these functions, but would refuse each call. */
static void draw_disguised(void) {
  static const GLubyte bytes[16] = {0};
  GLint value = 0;
  glBindTexture(GL_TEXTURE_2D, 77);
  glEnable(GL_TEXTURE_2D);
  glTexImage2D(GL_TEXTURE_2D, 0, 1, 1, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, bytes);
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
  glGetIntegerv(GL_MAX_LIGHTS, &value);
  glGetString(GL_EXTENSIONS);
  glClear(GL_COLOR_BUFFER_BIT | GL_ACCUM_BUFFER_BIT);
  glPolygonMode(GL_BACK, GL_FILL);
  glActiveTextureARB(GL_TEXTURE0);
  glMultiTexCoord2fARB(GL_TEXTURE0, 0, 0);
  glVertexAttribPointer(0, 2, GL_UNSIGNED_BYTE, GL_FALSE, 0, bytes);
  glDrawElements(GL_QUADS, 4, GL_UNSIGNED_BYTE, bytes);
  program_of("void main() {}", "#version 150 compatibility\nvoid main() {}");
}

/* As the guide has it. Prints the red level of a pixel inside a shape of GLUT's. */
static void draw_ported(void) {
  GLuint array = 0, texture = 0;
  GLubyte pixel[4] = {0};
  glUseProgram(program_of(
      "#version 330 core\nlayout(location = 0) in vec4 p; layout(location = 3) in vec4 color;"
      "out vec4 shade; void main() { gl_Position = p; shade = color; }",
      "#version 330 core\nin vec4 shade; out vec4 result; void main() { result = shade; }"));
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glEnable(GL_CLIP_DISTANCE0);
  glDisable(GL_CLIP_DISTANCE0);
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  glutSetVertexAttribCoord3(0);
  glutSetVertexAttribNormal(1);
  glVertexAttrib4f(3, 0.2F, 0, 0, 1);
  glutSolidCube(1);
  glReadPixels(32, 32, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);

  GLUXcontext* const context = gluxCreateContext();
  gluxMakeCurrent(context);
  gluxBegin(GL_QUADS);
  for (int i = 0; i < 4; ++i) gluxVertex2d(i, i % 2);
  gluxEnd();
  printf("%d %u\n", pixel[0], gluxGetError());
  gluxDestroyContext(context);
}

int main(int count, char** arguments) {
  if (count != 3) return 2;
  const char *stage = arguments[1], *ending = arguments[2];
  glutInit(&count, arguments);
  glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
  glutInitWindowSize(64, 64);
  if (strcmp(stage, "ported") == 0) {
    glutInitContextVersion(3, 3);
    glutInitContextProfile(GLUT_CORE_PROFILE);
  }
  glutCreateWindow("");
  if (strcmp(stage, "ported") == 0) draw_ported();
  if (strcmp(stage, "disguised") == 0) draw_disguised();
  if (strcmp(stage, "legacy") == 0) {
    glFogf(GL_FOG_START, 1);
    for (int frame = 0; frame < 5; ++frame) {
      draw_legacy();
      glFlush();
      glutSwapBuffers();
    }
  }

  if (strcmp(ending, "killed") == 0) raise(SIGKILL);
  if (strcmp(ending, "waits") == 0) {
    puts("waiting");
    fflush(stdout);
    sleep(60);
  }
  return 0;
}
