// What a context offers, by its version and its extensions. This file calls no GL by itself, so
// glu-compare's recorder can share it.
#pragma once

namespace glung::gl {

class Version {
 public:
  using GetString = const char* (*)(unsigned name);

  // Of the context that is current on this thread. It is defined in context.cpp.
  Version();
  // Of the context for which `get_string` does what glGetString does.
  explicit Version(GetString get_string);

  bool exists() const { return major > 0; }  // Not if there is no context, or no GL.
  bool at_least(int wanted_major, int wanted_minor) const {
    return major > wanted_major || (major == wanted_major && minor >= wanted_minor);
  }

  // Only for ES, and for GL before 3.0: later contexts may refuse to list their extensions at once.
  bool has_extension(const char* name) const;

  // Whether glGetIntegerv takes the name. This knows the pixel store modes, the limits on a
  // texture's size and the pixel buffer's binding, and takes any other name to be in every version.
  bool can_query(unsigned name) const;

  int major = 0;
  int minor = 0;
  bool is_embedded = false;

 private:
  GetString get_string_;
};

}  // namespace glung::gl
