#include "tools/cases/strings/case.hpp"

namespace glung::cases {
namespace {

using namespace harness;

// So few letters that words often match, contain and overlap each other.
std::string random_text(Random& random, int longest) {
  std::string text(random.integer(0, longest), ' ');
  for (char& letter : text) letter = random.pick({'a', 'a', 'a', 'b', ' ', ' ', '\t'});
  return text;
}

const GLubyte* as_bytes(const std::string& text) {
  return reinterpret_cast<const GLubyte*>(text.c_str());
}

Trace returned(const char* call, const GLubyte* text) {
  Trace trace;
  log(trace, call);
  if (text != nullptr) trace.back().add(std::string(reinterpret_cast<const char*>(text)));
  return trace;
}

}  // namespace

Strings::Job Strings::generate(Random& random) {
  Job job;
  job.call = random.pick({Call::error_string, Call::get_string, Call::check_extension});
  if (job.call == Call::check_extension) {
    job.extension = random_text(random, 3);
    job.extensions = random_text(random, 16);
  } else if (job.call == Call::get_string) {
    job.code = random.integer(GLU_VERSION - 1, GLU_EXTENSIONS + 1);
  } else {
    job.code = random.pick({0, GL_INVALID_ENUM, GL_TABLE_TOO_LARGE, GLU_INVALID_ENUM,
                            GLU_TESS_ERROR1, GLU_NURBS_ERROR1});
    job.code += random.integer(-1, job.code == GLU_NURBS_ERROR1 ? 38 : 8);
  }
  return job;
}

Trace Strings::perform(const Job& job, const Library& glu) {
  if (job.call == Call::error_string) {
    return returned("gluErrorString", glu.gluErrorString(job.code));
  }
  if (job.call == Call::get_string) return returned("gluGetString", glu.gluGetString(job.code));
  Trace trace;
  log(trace, "gluCheckExtension",
      glu.gluCheckExtension(as_bytes(job.extension), as_bytes(job.extensions)));
  return trace;
}

}  // namespace glung::cases
