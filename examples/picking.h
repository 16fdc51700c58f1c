/* What GL_SELECT gave: every name that is drawn in a region, even if hidden, with its least depth.
 * Each name gets a tile of its own, into which the shader writes depths as colours. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_NAMES = 1024 };

/* The fragment shader's result while it picks: gl_FragCoord.z in red, green and blue */
#define DEPTH_AS_COLOUR \
  "(vec4(uvec3(gl_FragCoord.z * 16777215.0) >> uvec3(16, 8, 0) & 255u, 255) / 255.0)"

typedef struct Hit {
  unsigned name;
  double depth; /* from 0 to 1 */
} Hit;

/* For glRenderMode(GL_SELECT). The size, at most 16, is the one that gluPickMatrix is given. */
void begin_picking(int size);

/* For glLoadName. Unless it is picking, it does nothing. */
void load_name(unsigned name);

/* For glRenderMode(GL_RENDER). Returns the number of hits, which come nearest first. */
int end_picking(Hit hits[MOST_NAMES]);

#ifdef __cplusplus
}
#endif
