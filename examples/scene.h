/* The examples' data, which a port does not touch. */
#pragma once

#include <stdbool.h>

typedef enum Name { NOTHING, LOGO, PLANET, TOWER, SAIL, NAME_COUNT } Name;
extern const char* const names[NAME_COUNT];

/* Where the mouse was clicked, in window coordinates */
enum { CLICK_X = 740, CLICK_Y = 380 };

extern const float sky[4];
extern const float sun[4];             /* the direction of the light, in the world */
extern const float onto_the_floor[16]; /* flattens the world along the light */

enum { TEXTURE_SIZE = 256 };
const unsigned char* floor_texture(void); /* RGBA */

/* A counter-clockwise outline in the plane z = 0 */
typedef struct Outline {
  int count;
  double points[128][3];
} Outline;

enum { LETTER_COUNT = 3 };
Outline letter(int index);

/* The unit normal of the wall from a point to the next */
void wall_normal(const Outline* outline, int point, double normal[3]);

/* A cubic surface, and closed loops that trim it: first its edge, then its holes */
enum { SAIL_POINTS = 7, SAIL_KNOTS = SAIL_POINTS + 4, SAIL_LOOPS = 7, LOOP_POINTS = 49 };
typedef struct Sail {
  float knots[SAIL_KNOTS];
  float points[SAIL_POINTS][SAIL_POINTS][3];
  float loops[SAIL_LOOPS][LOOP_POINTS][2];
} Sail;

Sail make_sail(void);
