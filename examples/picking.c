#include "picking.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stdlib.h>

enum { TILES = 32, LARGEST_TILE = 16 }; /* to a side */

static int tile; /* its size, or 0 unless picking */
static GLuint framebuffer, buffers[2];
static GLint outer_framebuffer, outer_viewport[4], outer_scissor[4];
static GLboolean was_on[3];
static const GLenum switches[3] = {GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_BLEND};

static void attach(GLuint buffer, GLenum format, GLenum attachment) {
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorage(GL_RENDERBUFFER, format, TILES * tile, TILES * tile);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

void begin_picking(int size) {
  tile = size;
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &outer_framebuffer);
  glGetIntegerv(GL_VIEWPORT, outer_viewport);
  glGetIntegerv(GL_SCISSOR_BOX, outer_scissor);
  for (int i = 0; i < 3; ++i) was_on[i] = glIsEnabled(switches[i]);

  glGenFramebuffers(1, &framebuffer);
  glGenRenderbuffers(2, buffers);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach(buffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(buffers[1], GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  glDisable(GL_SCISSOR_TEST);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 0});
  glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});

  glEnable(GL_DEPTH_TEST);
  glDisable(GL_BLEND);
  /* Wide points and lines would spill into the next tile. Nothing is drawn until it has a name. */
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 0, 0);
}

void load_name(unsigned name) {
  if (tile == 0) return;
  const GLint x = (GLint)(name % TILES) * tile, y = (GLint)(name / TILES) * tile;
  glViewport(x, y, tile, tile);
  glScissor(x, y, tile, tile);
}

static int nearer_first(const void* first, const void* second) {
  const Hit *a = first, *b = second;
  return (a->depth > b->depth) - (a->depth < b->depth);
}

int end_picking(Hit hits[MOST_NAMES]) {
  static GLubyte pixels[MOST_NAMES * LARGEST_TILE * LARGEST_TILE][4];
  const int side = TILES * tile;
  glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  int count = 0;
  for (int name = 0; name < MOST_NAMES; ++name) {
    double least = 2;
    for (int i = 0; i < tile * tile; ++i) {
      const GLubyte* p =
          pixels[(name / TILES * tile + i / tile) * side + name % TILES * tile + i % tile];
      const double depth = (p[0] << 16 | p[1] << 8 | p[2]) / 16777215.0;
      if (p[3] != 0 && depth < least) least = depth;
    }
    if (least <= 1) hits[count++] = (Hit){(unsigned)name, least};
  }
  qsort(hits, (size_t)count, sizeof *hits, nearer_first);

  glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)outer_framebuffer);
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteRenderbuffers(2, buffers);
  glViewport(outer_viewport[0], outer_viewport[1], outer_viewport[2], outer_viewport[3]);
  glScissor(outer_scissor[0], outer_scissor[1], outer_scissor[2], outer_scissor[3]);
  for (int i = 0; i < 3; ++i) was_on[i] ? glEnable(switches[i]) : glDisable(switches[i]);
  tile = 0;
  return count;
}
