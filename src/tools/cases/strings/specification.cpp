// The specification fixes which strings there are, and none of their words.
#include "tools/cases/strings/case.hpp"

namespace glung::cases {
namespace {

using namespace harness;

const std::string* text_returned(const Trace& trace) {
  return trace.empty() || trace[0].values.empty()
             ? nullptr
             : std::get_if<std::string>(trace[0].values.data());
}

bool needs_text(unsigned code) {
  const auto is_from = [&](unsigned first, unsigned last) { return code - first <= last - first; };
  return code == GL_NO_ERROR || is_from(GL_INVALID_ENUM, GL_OUT_OF_MEMORY) ||
         is_from(GLU_INVALID_ENUM, GLU_OUT_OF_MEMORY) ||
         is_from(GLU_TESS_ERROR1, GLU_TESS_ERROR6) || is_from(GLU_NURBS_ERROR1, GLU_NURBS_ERROR37);
}

}  // namespace

Verdict Strings::judge_by_specification(const Job& job, const Trace& /*reference*/,
                                        const Trace& candidate) {
  if (job.call == Call::check_extension) {
    if (job.extension.empty() || job.extension.find(' ') != std::string::npos) {
      return Verdict::allowed(undefined_input);
    }
    const bool is_listed =
        (' ' + job.extensions + ' ').find(' ' + job.extension + ' ') != std::string::npos;
    return number_at(first_named(candidate, "gluCheckExtension"), 0) == (is_listed ? 1 : 0)
               ? Verdict::allowed("the reference's answer is wrong")
               : Verdict::differs(is_listed ? "the name is in the list"
                                            : "the list lacks the name");
  }

  const std::string* text = text_returned(candidate);
  if (job.call == Call::error_string) {
    // Vendors have further codes of their own.
    return !needs_text(job.code) || (text != nullptr && !text->empty())
               ? Verdict::allowed("error texts")
               : Verdict::differs("the error has no text");
  }
  if ((text != nullptr) != (job.code == GLU_VERSION || job.code == GLU_EXTENSIONS)) {
    return Verdict::differs("only the version and the extensions have strings, and each has one");
  }
  const bool is_sound = job.code != GLU_VERSION ||
                        (text->starts_with("1.") && (*text)[2] >= '0' && (*text)[2] <= '9');
  return is_sound ? Verdict::allowed("the version and the extensions")
                  : Verdict::differs("the version does not begin with its number");
}

}  // namespace glung::cases
