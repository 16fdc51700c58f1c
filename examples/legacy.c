/* A program for the fixed pipeline: camera, lit quadrics, a mipmapped floor, a tessellated logo, a
 * trimmed surface and picking. ported.c is the same program for the core profile and ES. */
#include <GL/glu.h>
#include <stdio.h>

#include "scene.h"
#include "stage.h"

static GLUquadric* quadric;
static GLUtesselator* tess;
static GLUnurbs* nurbs;
static Name picked;
static bool in_shadow;
static Stage stage;

static void enable(GLenum feature, bool on) {
  on ? glEnable(feature) : glDisable(feature);
}

static void set_look(bool lit, bool textured, bool foggy) {
  enable(GL_LIGHTING, lit);
  enable(GL_TEXTURE_2D, textured);
  enable(GL_FOG, foggy);
}

/* Names and colours what is drawn next. Whatever has been picked is orange. */
static void paint(Name name, float red, float green, float blue) {
  glLoadName(name);
  if (in_shadow) return;
  name == picked ? glColor3f(1, 0.55F, 0.12F) : glColor3f(red, green, blue);
}

static void draw_logo(void) {
  const double thickness = 0.55;
  glPushMatrix();
  glTranslatef(-0.1F, 0, 1.2F);
  paint(LOGO, 0.9F, 0.9F, 0.9F);
  for (int i = 0; i < LETTER_COUNT; ++i) {
    Outline outline = letter(i);
    glNormal3f(0, 0, 1);
    gluTessBeginPolygon(tess, NULL);
    gluTessBeginContour(tess);
    for (int k = 0; k < outline.count; ++k)
      gluTessVertex(tess, outline.points[k], outline.points[k]);
    gluTessEndContour(tess);
    gluTessEndPolygon(tess);

    glBegin(GL_QUADS);
    for (int k = 0; k < outline.count; ++k) {
      const double* from = outline.points[k];
      const double* to = outline.points[(k + 1) % outline.count];
      double normal[3];
      wall_normal(&outline, k, normal);
      glNormal3dv(normal);
      glVertex3dv(from);
      glVertex3d(from[0], from[1], -thickness);
      glVertex3d(to[0], to[1], -thickness);
      glVertex3dv(to);
    }
    glEnd();
  }
  glPopMatrix();
}

static void draw_planet(void) {
  glPushMatrix();
  glTranslatef(-4.7F, 2.3F, -1.2F);
  glRotatef(20, 0, 0, 1);
  glRotatef(-72, 1, 0, 0);
  paint(PLANET, 0.25F, 0.55F, 0.95F);
  gluSphere(quadric, 1, 64, 48);
  paint(PLANET, 0.55F, 0.56F, 0.68F);
  gluDisk(quadric, 1.3, 1.62, 96, 1);
  gluDisk(quadric, 1.7, 1.84, 96, 1);
  glPopMatrix();
}

static void draw_tower(void) {
  glPushMatrix();
  glTranslatef(-3.9F, 0, 2.4F);
  glRotatef(-90, 1, 0, 0);
  paint(TOWER, 0.92F, 0.9F, 0.85F);
  gluCylinder(quadric, 0.36, 0.3, 0.6, 48, 1);
  glTranslatef(0, 0, 0.6F);
  paint(TOWER, 0.92F, 0.25F, 0.35F);
  gluCylinder(quadric, 0.46, 0, 0.75, 48, 12);
  glPopMatrix();
}

static void draw_sail(void) {
  Sail sail = make_sail();
  glPushMatrix();
  glTranslatef(4.7F, 2.15F, -1.3F);
  glRotatef(-32, 1, 0.5F, 0);
  paint(SAIL, 0.1F, 0.66F, 0.56F);
  gluBeginSurface(nurbs);
  gluNurbsSurface(nurbs, SAIL_KNOTS, sail.knots, SAIL_KNOTS, sail.knots, 3 * SAIL_POINTS, 3,
                  sail.points[0][0], 4, 4, GL_MAP2_VERTEX_3);
  for (int i = 0; i < SAIL_LOOPS && !stage.untrimmed; ++i) {
    gluBeginTrim(nurbs);
    gluPwlCurve(nurbs, LOOP_POINTS, sail.loops[i][0], 2, GLU_MAP1_TRIM_2);
    gluEndTrim(nurbs);
  }
  gluEndSurface(nurbs);
  glPopMatrix();
}

static void draw_objects(void) {
  draw_logo();
  draw_planet();
  draw_tower();
  draw_sail();
}

static void draw_floor(void) {
  glPushMatrix();
  glRotatef(-90, 1, 0, 0);
  glColor3f(1, 1, 1);
  gluQuadricTexture(quadric, GL_TRUE);
  gluDisk(quadric, 0, 24, 32, 8);
  gluQuadricTexture(quadric, GL_FALSE);
  glPopMatrix();
}

/* The stencil lets each pixel be darkened only once. */
static void draw_shadows(void) {
  glEnable(GL_STENCIL_TEST);
  glEnable(GL_BLEND);
  glPushMatrix();
  glMultMatrixf(onto_the_floor);
  glColor4f(sky[0], sky[1], sky[2], 0.55F);
  in_shadow = true;
  draw_objects();
  in_shadow = false;
  glPopMatrix();
  glDisable(GL_BLEND);
  glDisable(GL_STENCIL_TEST);
}

static void set_camera(bool picking) {
  GLint viewport[4] = {0, 0, WIDTH, HEIGHT};
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  if (picking) gluPickMatrix(CLICK_X, CLICK_Y, 3, 3, viewport);
  gluPerspective(33, (double)WIDTH / HEIGHT, 1, 50);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  gluLookAt(1.6, 3.9, 12.6, -0.1, 1.45, 0, 0, 1, 0);
  glLightfv(GL_LIGHT0, GL_POSITION, sun);
}

static Name pick(void) {
  /* Each hit is a count of names, the least and the greatest depth, and the one name. */
  GLuint hits[16][4];
  glSelectBuffer(16 * 4, hits[0]);
  glRenderMode(GL_SELECT);
  glPushName(NOTHING);
  set_camera(true);
  draw_objects();
  const int count = glRenderMode(GL_RENDER);
  int nearest = 0;
  for (int i = 1; i < count; ++i) {
    if (hits[i][1] < hits[nearest][1]) nearest = i;
  }
  return count > 0 ? (Name)hits[nearest][3] : NOTHING;
}

static void draw(bool lit) {
  glClearColor(sky[0], sky[1], sky[2], sky[3]);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  set_camera(false);
  glDisable(GL_DEPTH_TEST);
  set_look(false, lit, lit);
  draw_floor();
  set_look(false, false, false);
  draw_shadows();
  glEnable(GL_DEPTH_TEST);
  set_look(lit, false, false);
  draw_objects();
}

static void set_up_shading(void) {
  glEnable(GL_LIGHT0);
  glEnable(GL_COLOR_MATERIAL);
  glEnable(GL_AUTO_NORMAL);
  glEnable(GL_NORMALIZE);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (const GLfloat[]){0.3F, 0.3F, 0.38F, 1});
  glMaterialfv(GL_FRONT, GL_SPECULAR, (const GLfloat[]){0.4F, 0.4F, 0.4F, 1});
  glMaterialf(GL_FRONT, GL_SHININESS, 40);
  glFogi(GL_FOG_MODE, GL_LINEAR);
  glFogf(GL_FOG_START, 9);
  glFogf(GL_FOG_END, 25);
  glFogfv(GL_FOG_COLOR, sky);
}

static void set_up(void) {
  set_up_shading();
  glStencilFunc(GL_EQUAL, 0, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

  gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGBA, TEXTURE_SIZE, TEXTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                    floor_texture());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glMatrixMode(GL_TEXTURE);
  glScalef(20, 20, 1);

  quadric = gluNewQuadric();
  tess = gluNewTess();
  gluTessCallback(tess, GLU_TESS_BEGIN, (_GLUfuncptr)glBegin);
  gluTessCallback(tess, GLU_TESS_VERTEX, (_GLUfuncptr)glVertex3dv);
  gluTessCallback(tess, GLU_TESS_END, (_GLUfuncptr)glEnd);
  nurbs = gluNewNurbsRenderer();
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 15);
  /* Picking magnifies the scene hundreds of times, and leaves nearly all of it out of view. */
  gluNurbsProperty(nurbs, GLU_CULLING, GL_TRUE);
}

int main(int argc, char** argv) {
  stage = open_stage(argc, argv, false);
  set_up();
  picked = pick();
  printf("Picked %s\n", names[picked]);
  show_stage(&stage, draw);

  gluDeleteNurbsRenderer(nurbs);
  gluDeleteTess(tess);
  gluDeleteQuadric(quadric);
  return 0;
}
