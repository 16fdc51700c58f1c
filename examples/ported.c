/* legacy.c, ported to the core profile and ES. docs/porting.md walks through the differences. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <GL/glux.h>
#include <stdio.h>

#include "picking.h"
#include "scene.h"
#include "shader.h"
#include "stage.h"

static GLUquadric* quadric;
static GLUtesselator* tess;
static GLUnurbs* nurbs;
static Name picked;
static bool in_shadow;
static Stage stage;
static GLuint program;

static GLint uniform(const char* name) {
  return glGetUniformLocation(program, name);
}

static void set_look(bool lit, bool textured, bool foggy) {
  glUniform1i(uniform("lit"), lit);
  glUniform1i(uniform("textured"), textured);
  glUniform1i(uniform("foggy"), foggy);
}

/* Call it after the matrices change, and before drawing. */
static void send_matrices(void) {
  GLfloat m[16];
  gluxGetModelViewProjectionMatrix(m);
  glUniformMatrix4fv(uniform("modelViewProjection"), 1, GL_FALSE, m);
  gluxGetNormalMatrix(m);
  glUniformMatrix3fv(uniform("normalMatrix"), 1, GL_FALSE, m);
  gluxGetFloatv(GL_TEXTURE_MATRIX, m);
  glUniformMatrix4fv(uniform("textureMatrix"), 1, GL_FALSE, m);
}

/* Names and colours what is drawn next. Whatever has been picked is orange. */
static void paint(Name name, float red, float green, float blue) {
  load_name(name);
  if (in_shadow) return;
  name == picked ? gluxColor3f(1, 0.55F, 0.12F) : gluxColor3f(red, green, blue);
}

static void draw_logo(void) {
  const double thickness = 0.55;
  gluxPushMatrix();
  gluxTranslatef(-0.1F, 0, 1.2F);
  send_matrices();
  paint(LOGO, 0.9F, 0.9F, 0.9F);
  gluxBeginBatch();
  for (int i = 0; i < LETTER_COUNT; ++i) {
    Outline outline = letter(i);
    gluxNormal3f(0, 0, 1);
    gluTessBeginPolygon(tess, NULL);
    gluTessBeginContour(tess);
    for (int k = 0; k < outline.count; ++k)
      gluTessVertex(tess, outline.points[k], outline.points[k]);
    gluTessEndContour(tess);
    gluTessEndPolygon(tess);

    gluxBegin(GL_QUADS);
    for (int k = 0; k < outline.count; ++k) {
      const double* from = outline.points[k];
      const double* to = outline.points[(k + 1) % outline.count];
      double normal[3];
      wall_normal(&outline, k, normal);
      gluxNormal3dv(normal);
      gluxVertex3dv(from);
      gluxVertex3d(from[0], from[1], -thickness);
      gluxVertex3d(to[0], to[1], -thickness);
      gluxVertex3dv(to);
    }
    gluxEnd();
  }
  gluxEndBatch();
  gluxPopMatrix();
}

static void draw_planet(void) {
  gluxPushMatrix();
  gluxTranslatef(-4.7F, 2.3F, -1.2F);
  gluxRotatef(20, 0, 0, 1);
  gluxRotatef(-72, 1, 0, 0);
  send_matrices();
  paint(PLANET, 0.25F, 0.55F, 0.95F);
  gluSphere(quadric, 1, 64, 48);
  paint(PLANET, 0.55F, 0.56F, 0.68F);
  gluDisk(quadric, 1.3, 1.62, 96, 1);
  gluDisk(quadric, 1.7, 1.84, 96, 1);
  gluxPopMatrix();
}

static void draw_tower(void) {
  gluxPushMatrix();
  gluxTranslatef(-3.9F, 0, 2.4F);
  gluxRotatef(-90, 1, 0, 0);
  send_matrices();
  paint(TOWER, 0.92F, 0.9F, 0.85F);
  gluCylinder(quadric, 0.36, 0.3, 0.6, 48, 1);
  gluxTranslatef(0, 0, 0.6F);
  send_matrices();
  paint(TOWER, 0.92F, 0.25F, 0.35F);
  gluCylinder(quadric, 0.46, 0, 0.75, 48, 12);
  gluxPopMatrix();
}

static void draw_sail(void) {
  Sail sail = make_sail();
  gluxPushMatrix();
  gluxTranslatef(4.7F, 2.15F, -1.3F);
  gluxRotatef(-32, 1, 0.5F, 0);
  send_matrices();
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
  gluxPopMatrix();
}

static void draw_objects(void) {
  draw_logo();
  draw_planet();
  draw_tower();
  draw_sail();
}

static void draw_floor(void) {
  gluxPushMatrix();
  gluxRotatef(-90, 1, 0, 0);
  send_matrices();
  gluxColor3f(1, 1, 1);
  gluQuadricTexture(quadric, GL_TRUE);
  gluDisk(quadric, 0, 24, 32, 8);
  gluQuadricTexture(quadric, GL_FALSE);
  gluxPopMatrix();
}

/* The stencil lets each pixel be darkened only once. */
static void draw_shadows(void) {
  glEnable(GL_STENCIL_TEST);
  glEnable(GL_BLEND);
  gluxPushMatrix();
  gluxMultMatrixf(onto_the_floor);
  gluxColor4f(sky[0], sky[1], sky[2], 0.55F);
  in_shadow = true;
  draw_objects();
  in_shadow = false;
  gluxPopMatrix();
  glDisable(GL_BLEND);
  glDisable(GL_STENCIL_TEST);
}

static void set_camera(bool picking) {
  GLint viewport[4] = {0, 0, WIDTH, HEIGHT};
  gluxMatrixMode(GL_PROJECTION);
  gluxLoadIdentity();
  if (picking) gluPickMatrix(CLICK_X, CLICK_Y, 3, 3, viewport);
  gluPerspective(33, (double)WIDTH / HEIGHT, 1, 50);
  gluxMatrixMode(GL_MODELVIEW);
  gluxLoadIdentity();
  gluLookAt(1.6, 3.9, 12.6, -0.1, 1.45, 0, 0, 1, 0);
  GLfloat view[16];
  gluxGetFloatv(GL_MODELVIEW_MATRIX, view);
  glUniformMatrix4fv(uniform("view"), 1, GL_FALSE, view);
}

static Name pick(void) {
  Hit hits[MOST_NAMES];
  begin_picking(3);
  glUniform1i(uniform("picking"), true);
  set_camera(true);
  draw_objects();
  glUniform1i(uniform("picking"), false);
  return end_picking(hits) > 0 ? (Name)hits[0].name : NOTHING;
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

static void set_up_shading(bool es) {
  program = use_shader(es);
  glUniform4fv(uniform("sun"), 1, sun);
  glUniform4fv(uniform("sky"), 1, sky);
}

static void set_up(bool es) {
  set_up_shading(es);
  glStencilFunc(GL_EQUAL, 0, 1);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

  gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGBA, TEXTURE_SIZE, TEXTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                    floor_texture());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  gluxMatrixMode(GL_TEXTURE);
  gluxScalef(20, 20, 1);

  quadric = gluNewQuadric();
  tess = gluNewTess();
  gluTessCallback(tess, GLU_TESS_BEGIN, (_GLUfuncptr)gluxBegin);
  gluTessCallback(tess, GLU_TESS_VERTEX, (_GLUfuncptr)gluxVertex3dv);
  gluTessCallback(tess, GLU_TESS_END, (_GLUfuncptr)gluxEnd);
  nurbs = gluNewNurbsRenderer();
  gluNurbsProperty(nurbs, GLU_SAMPLING_TOLERANCE, 15);
  /* Picking magnifies the scene hundreds of times, and leaves nearly all of it out of view. */
  gluNurbsProperty(nurbs, GLU_CULLING, GL_TRUE);
}

int main(int argc, char** argv) {
  stage = open_stage(argc, argv, true);
  GLUXcontext* context = gluxCreateContext();
  gluxMakeCurrent(context);
  set_up(stage.es);
  picked = pick();
  printf("Picked %s\n", names[picked]);
  draw(!stage.unlit);
  require(gluxGetError() == GL_NO_ERROR, "glux or GL reported an error");
  save_stage(&stage);

  gluDeleteNurbsRenderer(nurbs);
  gluDeleteTess(tess);
  gluDeleteQuadric(quadric);
  gluxDestroyContext(context);
  return 0;
}
