#include "scene.h"

#include <math.h>

static const double degree = 3.14159265358979323846 / 180;

const char* const names[NAME_COUNT] = {"nothing", "the logo", "the planet", "the tower",
                                       "the sail"};

const float sky[4] = {0.06F, 0.08F, 0.15F, 1};
const float sun[4] = {-0.55F, 1, 0.9F, 0};
const float onto_the_floor[16] = {1, 0, 0, 0, 0.55F, 0, -0.9F, 0, 0, 0, 1, 0, 0, 0, 0, 1};

const unsigned char* floor_texture(void) {
  static const unsigned char shades[3][4] = {
      {62, 78, 118, 255}, {74, 92, 136, 255}, {120, 146, 200, 255}};
  static unsigned char texels[TEXTURE_SIZE][TEXTURE_SIZE][4];
  const int tile = TEXTURE_SIZE / 2;
  for (int y = 0; y < TEXTURE_SIZE; ++y) {
    for (int x = 0; x < TEXTURE_SIZE; ++x) {
      const int shade = x % tile < 3 || y % tile < 3 ? 2 : (x / tile + y / tile) % 2;
      for (int k = 0; k < 4; ++k) texels[y][x][k] = shades[shade][k];
    }
  }
  return texels[0][0];
}

static void add_point(Outline* outline, double x, double y) {
  double* point = outline->points[outline->count++];
  point[0] = x;
  point[1] = y;
}

static void add_arc(Outline* outline, double x, double y, double radius, double from, double to) {
  const int steps = 56;
  for (int i = 0; i <= steps; ++i) {
    const double angle = (from + (to - from) * i / steps) * degree;
    add_point(outline, x + radius * cos(angle), y + radius * sin(angle));
  }
}

Outline letter(int index) {
  static const Outline l = {
      6, {{-0.45, 0}, {0.85, 0}, {0.85, 0.44}, {0.01, 0.44}, {0.01, 2}, {-0.45, 2}}};
  if (index == 1) return l;
  Outline outline = {0};
  if (index == 0) {
    add_arc(&outline, -1.72, 1.01, 1.01, 40, 369);
    add_point(&outline, -1.72, 1.168);
    add_point(&outline, -1.72, 0.79);
    add_arc(&outline, -1.72, 1.01, 0.56, 336.9, 40);
  } else {
    add_point(&outline, 1.52, 2);
    add_point(&outline, 1.06, 2);
    add_arc(&outline, 1.9, 0.84, 0.84, 180, 360);
    add_point(&outline, 2.74, 2);
    add_point(&outline, 2.28, 2);
    add_arc(&outline, 1.9, 0.84, 0.38, 360, 180);
  }
  return outline;
}

void wall_normal(const Outline* outline, int point, double normal[3]) {
  const double* from = outline->points[point];
  const double* to = outline->points[(point + 1) % outline->count];
  const double length = hypot(to[0] - from[0], to[1] - from[1]);
  normal[0] = (to[1] - from[1]) / length;
  normal[1] = (from[0] - to[0]) / length;
  normal[2] = 0;
}

/* A negative radius runs clockwise, as a hole must. */
static void set_circle(float loop[LOOP_POINTS][2], double u, double v, double radius) {
  for (int i = 0; i < LOOP_POINTS; ++i) {
    const double angle = 360.0 * (i % (LOOP_POINTS - 1)) / (LOOP_POINTS - 1) * degree;
    loop[i][0] = (float)(u + fabs(radius) * cos(angle));
    loop[i][1] = (float)(v + radius * sin(angle));
  }
}

Sail make_sail(void) {
  Sail sail = {.knots = {0, 0, 0, 0, 0.25F, 0.5F, 0.75F, 1, 1, 1, 1}};
  for (int i = 0; i < SAIL_POINTS; ++i) {
    for (int j = 0; j < SAIL_POINTS; ++j) {
      /* Control points at the knots' averages keep circles round. */
      const double x = (sail.knots[i + 1] + sail.knots[i + 2] + sail.knots[i + 3]) / 1.5 - 1;
      const double y = (sail.knots[j + 1] + sail.knots[j + 2] + sail.knots[j + 3]) / 1.5 - 1;
      sail.points[i][j][0] = (float)(1.6 * x);
      sail.points[i][j][1] = (float)(1.6 * y);
      sail.points[i][j][2] = (float)(0.5 * sin(4.2 * x + 0.8 * y) + 0.3 * y * y);
    }
  }
  set_circle(sail.loops[0], 0.5, 0.5, 0.49);
  set_circle(sail.loops[1], 0.5, 0.5, -0.08);
  for (int i = 2; i < SAIL_LOOPS; ++i) {
    const double angle = (72 * i + 18) * degree;
    set_circle(sail.loops[i], 0.5 + 0.28 * cos(angle), 0.5 + 0.28 * sin(angle), -0.115);
  }
  return sail;
}
