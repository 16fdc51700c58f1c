// Counts what a program would have to change to run without this library, for glu-run --report.
// generate.py puts a TALLY line into each export that may need one.
#pragma once

#include "gl/api.hpp"

namespace glung::legacy::tally {

// What makes a call count, and which value of it is looked at.
enum class Rule {
  removed,
  extension_name,  // The value of both aliases is the number of rules that their command has.
  removed_alias,
  missing_from_es,
  enumerator,
  capability,
  format,
  wrap_mode,
  clear_mask,
  face,
  string_name,
  draw_mode,
  indices,
  attribute_pointer,
  texture_name,
  buffer_name,
  flush,
  swap,
};

#ifdef __linux__

// Whether GLUX_LEGACY_TALLY names a folder. src/tools/run/report.py describes the files in it.
[[gnu::visibility("hidden")]] extern const bool is_on;

// `from` is the address to which the command returns.
void note(Rule rule, const char* command, const void* from, GLint value) noexcept;
void note_shader(const void* from, GLsizei count, const GLchar* const* texts,
                 const GLint* lengths) noexcept;
void note_generated(Rule kind, GLsizei count, const GLuint* names) noexcept;

// Notes the names once the command has written them.
struct Generated {
  Rule kind;
  GLsizei count;
  const GLuint* names;

  ~Generated() {
    if (is_on) note_generated(kind, count, names);
  }
};

#define TALLY(rule, value) \
  if (tally::is_on)        \
  tally::note(tally::Rule::rule, __func__, __builtin_return_address(0), static_cast<GLint>(value))
#define TALLY_SHADER(...) \
  if (tally::is_on) tally::note_shader(__builtin_return_address(0), __VA_ARGS__)
#define TALLY_GENERATED(kind, count, names) \
  const tally::Generated generated = {tally::Rule::kind, count, names}

#else

#define TALLY(...)
#define TALLY_SHADER(...)
#define TALLY_GENERATED(...)

#endif

}  // namespace glung::legacy::tally
