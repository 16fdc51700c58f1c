#include "shader.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stddef.h>

#include "picking.h"
#include "stage.h"

/* One directional light, worked out at each vertex for a viewer at infinity, as GL does it */
static const char vertex_shader[] =
    "layout(location = 0) in vec4 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec4 texCoord;\n"
    "layout(location = 3) in vec4 color;\n"
    "uniform mat4 modelViewProjection, view, textureMatrix;\n"
    "uniform mat3 normalMatrix;\n"
    "uniform vec4 sun;\n"
    "uniform bool lit;\n"
    "out vec4 shade;\n"
    "out vec2 place;\n"
    "out float depth;\n"
    "void main() {\n"
    "  gl_Position = modelViewProjection * position;\n"
    "  gl_PointSize = 1.0;\n" /* Without it, ES leaves the size of points undefined. */
    "  depth = gl_Position.w;\n"
    "  place = (textureMatrix * texCoord).st;\n"
    "  shade = color;\n"
    "  if (!lit) return;\n"
    "  vec3 n = normalize(normalMatrix * normal);\n"
    "  vec3 light = normalize((view * sun).xyz);\n"
    "  float diffuse = max(dot(n, light), 0.0);\n"
    "  float facing = max(dot(n, normalize(light + vec3(0, 0, 1))), 0.0);\n"
    "  float specular = diffuse > 0.0 ? 0.4 * pow(facing, 40.0) : 0.0;\n"
    "  shade.rgb = min(color.rgb * (vec3(0.3, 0.3, 0.38) + diffuse) + specular, 1.0);\n"
    "}\n";

static const char fragment_shader[] =
    "uniform sampler2D image;\n"
    "uniform vec4 sky;\n"
    "uniform bool textured, foggy, picking;\n"
    "in vec4 shade;\n"
    "in vec2 place;\n"
    "in float depth;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "  result = textured ? shade * texture(image, place) : shade;\n"
    "  if (foggy) result = mix(result, sky, clamp((depth - 9.0) / 16.0, 0.0, 1.0));\n"
    "  if (picking) result = " DEPTH_AS_COLOUR
    ";\n"
    "}\n";

static void attach(GLuint program, GLenum kind, const char* text, bool es) {
  const char* parts[] = {es ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n",
                         text};
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 2, parts, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

unsigned use_shader(bool es) {
  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, vertex_shader, es);
  attach(program, GL_FRAGMENT_SHADER, fragment_shader, es);
  glLinkProgram(program);
  glUseProgram(program);
  require(glGetError() == GL_NO_ERROR, "the shaders do not build");
  return program;
}
