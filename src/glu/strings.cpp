// GLU's texts. Programs print and compare them, so they are what Mesa returns, slips included.
#include <algorithm>
#include <array>
#include <string_view>

#include "base/word_list.hpp"
#include "gl/api.hpp"

namespace {

struct Description {
  GLenum error;
  const char* text;
};

constexpr GLenum gl_table_too_large = 0x8031;

constexpr auto descriptions = std::to_array<Description>({
    {GL_NO_ERROR, "no error"},
    {GL_INVALID_ENUM, "invalid enumerant"},
    {GL_INVALID_VALUE, "invalid value"},
    {GL_INVALID_OPERATION, "invalid operation"},
    {GL_STACK_OVERFLOW, "stack overflow"},
    {GL_STACK_UNDERFLOW, "stack underflow"},
    {GL_OUT_OF_MEMORY, "out of memory"},
    {GL_INVALID_FRAMEBUFFER_OPERATION, "invalid framebuffer operation"},
    {gl_table_too_large, "table too large"},
    {GLU_TESS_ERROR1, "gluTessBeginPolygon() must precede a gluTessEndPolygon()"},
    {GLU_TESS_ERROR2, "gluTessBeginContour() must precede a gluTessEndContour()"},
    {GLU_TESS_ERROR3, "gluTessEndPolygon() must follow a gluTessBeginPolygon()"},
    {GLU_TESS_ERROR4, "gluTessEndContour() must follow a gluTessBeginContour()"},
    {GLU_TESS_ERROR5, "a coordinate is too large"},
    {GLU_TESS_ERROR6, "need combine callback"},
    {GLU_NURBS_ERROR1, "spline order un-supported"},
    {GLU_NURBS_ERROR2, "too few knots"},
    {GLU_NURBS_ERROR3, "valid knot range is empty"},
    {GLU_NURBS_ERROR4, "decreasing knot sequence knot"},
    {GLU_NURBS_ERROR5, "knot multiplicity greater than order of spline"},
    {GLU_NURBS_ERROR6, "gluEndCurve() must follow gluBeginCurve()"},
    {GLU_NURBS_ERROR7, "gluBeginCurve() must precede gluEndCurve()"},
    {GLU_NURBS_ERROR8, "missing or extra geometric data"},
    {GLU_NURBS_ERROR9, "can't draw piecewise linear trimming curves"},
    {GLU_NURBS_ERROR10, "missing or extra domain data"},
    {GLU_NURBS_ERROR11, "missing or extra domain data"},
    {GLU_NURBS_ERROR12, "gluEndTrim() must precede gluEndSurface()"},
    {GLU_NURBS_ERROR13, "gluBeginSurface() must precede gluEndSurface()"},
    {GLU_NURBS_ERROR14, "curve of improper type passed as trim curve"},
    {GLU_NURBS_ERROR15, "gluBeginSurface() must precede gluBeginTrim()"},
    {GLU_NURBS_ERROR16, "gluEndTrim() must follow gluBeginTrim()"},
    {GLU_NURBS_ERROR17, "gluBeginTrim() must precede gluEndTrim()"},
    {GLU_NURBS_ERROR18, "invalid or missing trim curve"},
    {GLU_NURBS_ERROR19, "gluBeginTrim() must precede gluPwlCurve()"},
    {GLU_NURBS_ERROR20, "piecewise linear trimming curve referenced twice"},
    {GLU_NURBS_ERROR21, "piecewise linear trimming curve and nurbs curve mixed"},
    {GLU_NURBS_ERROR22, "improper usage of trim data type"},
    {GLU_NURBS_ERROR23, "nurbs curve referenced twice"},
    {GLU_NURBS_ERROR24, "nurbs curve and piecewise linear trimming curve mixed"},
    {GLU_NURBS_ERROR25, "nurbs surface referenced twice"},
    {GLU_NURBS_ERROR26, "invalid property"},
    {GLU_NURBS_ERROR27, "gluEndSurface() must follow gluBeginSurface()"},
    {GLU_NURBS_ERROR28, "intersecting or misoriented trim curves"},
    {GLU_NURBS_ERROR29, "intersecting trim curves"},
    {GLU_NURBS_ERROR30, "UNUSED"},
    {GLU_NURBS_ERROR31, "unconnected trim curves"},
    {GLU_NURBS_ERROR32, "unknown knot error"},
    {GLU_NURBS_ERROR33, "negative vertex count encountered"},
    {GLU_NURBS_ERROR34, "negative byte-stride encounteed"},
    {GLU_NURBS_ERROR35, "unknown type descriptor"},
    {GLU_NURBS_ERROR36, "null control point reference"},
    {GLU_NURBS_ERROR37, "duplicate point on piecewise linear trimming curve"},
    {GLU_INVALID_ENUM, "invalid enumerant"},
    {GLU_INVALID_VALUE, "invalid value"},
    {GLU_OUT_OF_MEMORY, "out of memory"},
    {GLU_INCOMPATIBLE_GL_VERSION, "incompatible gl version"},
    {GLU_INVALID_OPERATION, "invalid operation"},
});

// The row of `descriptions`, or its size for an unknown code.
std::size_t row_of(GLenum error) {
  return std::ranges::find(descriptions, error, &Description::error) - descriptions.begin();
}

const GLubyte* as_bytes(const char* text) {
  return reinterpret_cast<const GLubyte*>(text);
}

}  // namespace

const GLubyte* GLAPIENTRY gluErrorString(GLenum error) {
  const std::size_t row = row_of(error);
  return row < descriptions.size() ? as_bytes(descriptions[row].text) : nullptr;
}

#ifdef _WIN32
const wchar_t* GLAPIENTRY gluErrorUnicodeStringEXT(GLenum error) {
  static constexpr auto wide_texts = [] {
    std::array<std::array<wchar_t, 64>, descriptions.size()> texts{};
    for (std::size_t row = 0; row < texts.size(); ++row) {
      std::ranges::copy(std::string_view(descriptions[row].text), texts[row].begin());
    }
    return texts;
  }();
  const std::size_t row = row_of(error);
  return row < descriptions.size() ? wide_texts[row].data() : nullptr;
}
#endif

const GLubyte* GLAPIENTRY gluGetString(GLenum name) {
  switch (name) {
    case GLU_VERSION: return as_bytes("1.3");
    case GLU_EXTENSIONS: return as_bytes("GLU_EXT_nurbs_tessellator GLU_EXT_object_space_tess ");
    default: return nullptr;
  }
}

GLboolean GLAPIENTRY gluCheckExtension(const GLubyte* name, const GLubyte* extensions) {
  const auto* const word = reinterpret_cast<const char*>(name);
  const auto* const list = reinterpret_cast<const char*>(extensions);
  return word != nullptr && glung::has_word(list, word) ? GL_TRUE : GL_FALSE;
}
