// The program's own shaders, in the forms that GL 2 allowed. Qt's widgets and painter use those.
#include <cctype>
#include <cstdlib>
#include <cstring>

#include "legacy/handlers.hpp"

namespace glung::legacy {
namespace {

// Plain desktop GLSL is ES's too, once it has ES's version and default precisions. Extensions must
// be named ahead of those.
std::string for_es(const std::string& source) {
  long version = 110;
  std::string head = "#extension GL_OES_standard_derivatives : enable\n", body;
  for (std::size_t start = 0, end = 0; start < source.size(); start = end + 1) {
    end = std::min(source.find('\n', start), source.size());
    start = std::min(source.find_first_not_of(" \t", start), end);
    const std::string line = source.substr(start, end - start);
    if (line.starts_with("#version")) {
      version = std::strtol(&line[std::strlen("#version")], nullptr, 10);
    } else if (line.starts_with("#extension")) {
      head += line.substr(0, line.find(':')) + ": enable\n";
    } else {
      body += line;
    }
    body += '\n';
  }
  return (version < 130 ? "#version 100\n" : "#version 300 es\n") + head +
         "precision highp float; precision highp int;\n#line 1\n" + body;
}

bool is_legacy_built_in(std::string_view word) {
  constexpr std::array starts = {"ftransform",       "gl_ModelView", "gl_Projection",
                                 "gl_TextureMatrix", "gl_Normal",    "gl_MultiTexCoord",
                                 "gl_TexCoord",      "gl_Light",     "gl_FrontMaterial",
                                 "gl_FrontColor",    "gl_Color",     "gl_Fog"};
  return word == "gl_Vertex" ||
         std::ranges::any_of(starts, [&](const char* start) { return word.starts_with(start); });
}

// Mesa compiles those names on a core context too, where they read nothing. Spoilt, they fail, so
// that a program which can fall back on the fixed pipeline does. Returns whether there were any.
bool spoil_built_ins(std::string& source) {
  const auto is_in_word = [](unsigned char letter) {
    return std::isalnum(letter) || letter == '_';
  };
  bool has_any = false;
  for (std::size_t at = 0; at < source.size();) {
    const std::string_view rest = std::string_view(source).substr(at);
    const std::size_t length = rest.starts_with("//") ? rest.find('\n')
                               : rest.starts_with("/*")
                                   ? rest.find("*/")
                                   : std::ranges::find_if_not(rest, is_in_word) - rest.begin();
    if (is_legacy_built_in(rest.substr(0, length))) {
      source[at] = '_';
      has_any = true;
    }
    at += std::clamp<std::size_t>(length, 1, rest.size());
  }
  return has_any;
}

// Many shaders name the compatibility profile and use nothing of it. Besides, Mesa's driver crashes
// on linking one that it has in its cache from a legacy context.
void drop_profile(std::string& source) {
  constexpr std::string_view profile = "compatibility";
  const std::size_t directive = source.find("#version");
  const std::size_t at = source.find(profile, directive);
  if (at < source.find('\n', directive)) source.erase(at, profile.size());
}

}  // namespace

void shader_source(Context& c, GLuint shader, GLsizei count, const GLchar* const* texts,
                   const GLint* lengths) {
  std::string source;
  int part = 0;
  for (; part < count && texts != nullptr && texts[part] != nullptr; ++part) {
    const bool has_length = lengths != nullptr && lengths[part] >= 0;
    source.append(texts[part], has_length ? lengths[part] : std::strlen(texts[part]));
  }
  if (spoil_built_ins(source)) c.refuse("a shader that reads the fixed pipeline's state");
  if (part != count || !c.legacy_version)
    return driver::ShaderSource(shader, count, texts, lengths);
  drop_profile(source);
  if (c.is_es) source = for_es(source);
  const char* const text = source.c_str();
  driver::ShaderSource(shader, 1, &text, nullptr);
}

void compile_shader(Context& c, GLuint shader) {
  driver::CompileShader(shader);
  GLint is_compiled = GL_TRUE;
  if (c.is_es && c.legacy_version) driver::GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  if (is_compiled == GL_FALSE) c.refuse("a shader that ES cannot compile");
}

}  // namespace glung::legacy
