/* What the examples have in place of a window: an off-screen context, saved as a PNG file. */
#pragma once

#include <stdbool.h>

/* The picture is drawn at twice the size that it is saved at, which smooths its edges. */
enum { WIDTH = 1600, HEIGHT = 900 };

typedef struct Stage {
  const char* file;
  bool es;        /* --es: a modern context is of ES 3, not 3.3 core */
  bool unlit;     /* --unlit: plain colours, to compare coverage */
  bool untrimmed; /* --untrimmed: the surface whole, which GLUs sample alike */
} Stage;

/* Reads the command line and makes a context current. Both exit with a message on failure. */
Stage open_stage(int argc, char** argv, bool modern);
void save_stage(const Stage* stage);
/* Draws one frame and saves it. In a browser (web/stage.c) it draws one whenever the mouse drags.
 */
void show_stage(const Stage* stage, void (*draw)(bool lit));

/* Exits with a message if the condition is false. */
void require(bool condition, const char* problem);
