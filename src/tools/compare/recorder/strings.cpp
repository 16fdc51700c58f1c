#include "tools/compare/recorder/call.hpp"

using namespace glung::compare;

const GLubyte* gluErrorString(GLenum code) {
  INTERCEPT(gluErrorString, nullptr);
  call.record(Strings::Job{Strings::Call::error_string, code, "", ""});
  return forward(code);
}

const GLubyte* gluGetString(GLenum name) {
  INTERCEPT(gluGetString, nullptr);
  call.record(Strings::Job{Strings::Call::get_string, name, "", ""});
  return forward(name);
}

GLboolean gluCheckExtension(const GLubyte* name, const GLubyte* list) {
  INTERCEPT(gluCheckExtension, nullptr);
  const auto text = [](const GLubyte* bytes) {
    return bytes == nullptr ? "" : reinterpret_cast<const char*>(bytes);
  };
  call.record(Strings::Job{Strings::Call::check_extension, 0, text(name), text(list)},
              recorder::omit_if_null(name, list));
  return forward(name, list);
}
