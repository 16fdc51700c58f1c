#include <cstring>

#include "support/differential.hpp"
#include "tools/cases/strings/case.hpp"

using namespace glung;
using namespace glung::test;
using cases::Strings;

namespace {

const GLubyte* bytes(const char* text) {
  return reinterpret_cast<const GLubyte*>(text);
}

}  // namespace

TEST_CASE("Strings are Mesa's") {
  CHECK(check_against_mesa<Strings>(20'000).corrected.empty());
}

TEST_CASE("Every error code has Mesa's text") {
  int described = 0;
  for (GLenum code = 0; code < 110'000; ++code) {
    const Strings::Job job = {Strings::Call::error_string, code, "", ""};
    const harness::Trace text = Strings::perform(job, ours());
    if (!harness::compare(Strings::perform(job, mesa()), text).is_same()) FAIL("code " << code);
    described += static_cast<int>(text[0].values.size());
  }
  CHECK(described == 57);
}

TEST_CASE("gluCheckExtension leaves the caller's strtok alone", "[hard]") {
  std::string wanted = "GL_a GL_bb GL_c";
  std::string found;
  for (char* word = std::strtok(wanted.data(), " "); word != nullptr;
       word = std::strtok(nullptr, " ")) {
    if (ours().gluCheckExtension(bytes(word), bytes("GL_c GL_b GL_a")) == GL_TRUE) found += word;
  }
  CHECK(found == "GL_aGL_c");
}

TEST_CASE("gluCheckExtension finds nothing in, or by, a null string") {
  CHECK(ours().gluCheckExtension(nullptr, bytes("GL_a")) == GL_FALSE);
  CHECK(ours().gluCheckExtension(bytes("GL_a"), nullptr) == GL_FALSE);
}
