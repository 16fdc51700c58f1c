/* The stage in a browser: a WebGL 2 canvas, on which the mouse turns the scene. */
#include "../stage.h"

#include <GL/glu.h>
#include <GL/glux_legacy.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <math.h>

static const char canvas[] = "#canvas";
static void (*draw_scene)(bool lit);
static bool is_lit, has_changed = true;
static float turn, tilt; /* in degrees */

/* The linker sends the example's call here (--wrap), so that its drawing code can stay as it is. */
__typeof__(gluLookAt) __real_gluLookAt, __wrap_gluLookAt;
void __wrap_gluLookAt(double eye_x, double eye_y, double eye_z, double x, double y, double z,
                      double up_x, double up_y, double up_z) {
  __real_gluLookAt(eye_x, eye_y, eye_z, x, y, z, up_x, up_y, up_z);
  glRotatef(tilt, 1, 0, 0);
  glRotatef(turn, 0, 1, 0);
}

static bool drag(int type, const EmscriptenMouseEvent* mouse, void* data) {
  (void)type, (void)data;
  if (mouse->buttons == 0) return false;
  turn += 0.4F * (float)mouse->movementX;
  tilt = fminf(fmaxf(tilt + 0.4F * (float)mouse->movementY, -12), 70);
  return has_changed = true;
}

static void draw_frame(void) {
  if (!has_changed) return;
  has_changed = false;
  draw_scene(is_lit);
  gluxLegacyEndFrame();
  EM_ASM({ Module.onFrame($0); }, glGetError());
}

Stage open_stage(int argc, char** argv, bool modern) {
  (void)argc, (void)argv, (void)modern;
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.stencil = true;
  wanted.alpha = wanted.antialias = false;
  emscripten_set_canvas_element_size(canvas, WIDTH, HEIGHT);
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(canvas, &wanted);
  if (context == 0) emscripten_throw_string("This browser has no WebGL 2.");
  emscripten_webgl_make_context_current(context);
  /* From the first such call on, the library gathers primitives. */
  gluxLegacyEndFrame();
  return (Stage){.es = true};
}

/* This does not return, so the example's objects live as long as the page. */
void show_stage(const Stage* stage, void (*draw)(bool lit)) {
  draw_scene = draw;
  is_lit = !stage->unlit;
  emscripten_set_mousemove_callback(canvas, NULL, false, drag);
  emscripten_set_main_loop(draw_frame, 0, true);
}
