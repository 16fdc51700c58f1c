// Contexts that have some state only by extension. The hidden tests need the environment that
// CMakeLists.txt gives them.
#include <string_view>

#include "gl/version.hpp"
#include "images/jobs.hpp"
#include "tools/cases/images/spy.hpp"
#include "tools/harness/spy.hpp"

using namespace glung;
using namespace glung::test;
using harness::Profile;

namespace {

// While it lives, the context lists these extensions in place of its own.
class PretendedExtensions {
 public:
  explicit PretendedExtensions(const char* names) { list = names; }
  ~PretendedExtensions() { list = nullptr; }

  static inline const char* list = nullptr;
};

std::string_view version_text() {
  return reinterpret_cast<const char*>(glGetString(GL_VERSION));
}

// Level 0 or 1 of an RGBA texture, read through a framebuffer, since ES has no other way. ES 2 can
// attach level 1 by an extension.
Bytes read_level(int level, int width, int height) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                         integer(GL_TEXTURE_BINDING_2D), level);
  Bytes texels(std::size_t{4} * width * height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  glDeleteFramebuffers(1, &framebuffer);
  REQUIRE(glGetError() == GL_NO_ERROR);
  return texels;
}

Job unsized(Job job) {
  job.internal_format = GL_RGBA;
  return job;
}

// Builds a texture with no GL error, and returns the last upload.
Upload last_upload(const Job& job, bool is_withheld = false) {
  const BoundTexture texture(job.target);
  Upload last{};
  const UploadSpy spy([&](Upload& upload) {
    last = upload;
    upload.is_withheld = is_withheld;
  });
  CHECK(Images::call(job, ours(), job.pixels.data(), nullptr) == 0);
  CHECK(glGetError() == GL_NO_ERROR);
  return last;
}

Job in_srgb() {
  Job job = noisy(builder({8, 4}));
  job.internal_format = GL_SRGB8_ALPHA8;
  return job;
}

void check_pixel_buffer() {
  const Job job = unsized(noisy(builder({7, 4})));
  const BoundTexture texture(GL_TEXTURE_2D);
  REQUIRE(Images::call(job, ours(), job.pixels.data(), nullptr) == 0);
  const Bytes expected = read_level(1, 4, 2);

  const BoundTexture other(GL_TEXTURE_2D);
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
  glBufferData(GL_PIXEL_UNPACK_BUFFER, std::ssize(job.pixels), job.pixels.data(), GL_STATIC_DRAW);
  CHECK(Images::call(job, ours(), nullptr, nullptr) == 0);
  CHECK(read_level(1, 4, 2) == expected);
  CHECK(Images::call(unsized(builder({8, 5})), ours(), nullptr, nullptr) == GLU_INVALID_OPERATION);
  glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, 4, GL_MAP_READ_BIT);
  CHECK(Images::call(job, ours(), nullptr, nullptr) == GLU_INVALID_OPERATION);
  CHECK(integer(GL_PIXEL_UNPACK_BUFFER_BINDING) == static_cast<GLint>(buffer));
  CHECK(glGetError() == GL_NO_ERROR);
}

// A context that is made of its two strings.
gl::Version described_by(const char* version, const char* extensions) {
  static std::array<const char*, 2> strings;
  strings = {version, extensions};
  return gl::Version([](unsigned name) { return strings[name == GL_VERSION ? 0 : 1]; });
}

}  // namespace

extern "C" const GLubyte* glGetString(GLenum name) {
  static const auto real =
      reinterpret_cast<decltype(&glGetString)>(harness::Spy::real_address(__func__));
  const bool pretends = name == GL_EXTENSIONS && PretendedExtensions::list != nullptr;
  return pretends ? reinterpret_cast<const GLubyte*>(PretendedExtensions::list) : real(name);
}

TEST_CASE("A context has the state that its version or its extensions bring") {
  const auto has_row_length = [](const char* version, const char* extensions) {
    return described_by(version, extensions).can_query(GL_UNPACK_ROW_LENGTH);
  };
  CHECK(has_row_length("1.1", nullptr));
  CHECK(has_row_length("OpenGL ES 3.0 Mesa", ""));
  CHECK(has_row_length("OpenGL ES 2.0 Mesa", "GL_A GL_EXT_unpack_subimage"));
  CHECK_FALSE(has_row_length("OpenGL ES 2.0 Mesa", "GL_EXT_unpack_subimage2 GL_NV_pack_subimage"));
  CHECK_FALSE(has_row_length("OpenGL ES-CM 1.1 Mesa", ""));
  CHECK_FALSE(has_row_length(nullptr, nullptr));

  constexpr GLenum buffer = GL_PIXEL_UNPACK_BUFFER_BINDING;
  CHECK(described_by("2.1", "").can_query(buffer));
  CHECK(described_by("10.0", "").can_query(buffer));
  CHECK(described_by("1.5", "GL_EXT_pixel_buffer_object ").can_query(buffer));
  CHECK_FALSE(described_by("2.0", "").can_query(buffer));
  CHECK_FALSE(described_by("OpenGL ES 3.2", "").can_query(GL_PACK_SWAP_BYTES));
}

TEST_CASE("ES 1 gets its mipmaps with no GL error") {
  if (!Context::supports(Profile::es_1)) {
    WARN("There is no ES 1 to test on");
    return;
  }
  const Context context(Profile::es_1);
  REQUIRE(version_text().starts_with("OpenGL ES-CM 1."));
  CHECK(last_upload(noisy(builder({7, 4}, GL_LUMINANCE))).level == 3);
  CHECK(last_upload(in_srgb()).level == 3);
  CHECK(Images::call(builder({1, 1, 1}), ours(), "RGBA", nullptr) == GLU_INVALID_OPERATION);
}

TEST_CASE("ES 2 has row lengths by extension", "[.es_2]") {
  const Context context(Profile::es_2);
  REQUIRE(version_text().starts_with("OpenGL ES 2.0"));
  Job job = unsized(builder({4, 4}));
  job.unpack = {.row_length = 8, .skip_rows = 1, .skip_pixels = 2};
  job = filled(job, [](int, int, int, int) { return 200; });
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 8);
  glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2);
  const BoundTexture texture(GL_TEXTURE_2D);
  CHECK(Images::call(job, ours(), job.pixels.data(), nullptr) == 0);
  CHECK(read_level(0, 4, 4) == Bytes(64, 200));
  CHECK(read_level(1, 2, 2) == Bytes(16, 200));
  CHECK(integer(GL_UNPACK_ROW_LENGTH) == 8);

  Bytes scaled(4, 0);
  job.call = Call::scale;
  CHECK(Images::call(job, ours(), job.pixels.data(), scaled.data()) == 0);
  CHECK(scaled == Bytes(4, 200));
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("ES 2 has pixel buffers by extension", "[.es_2]") {
  const Context context(Profile::es_2);
  check_pixel_buffer();
}

TEST_CASE("ES 2 has volumes by extension", "[.es_2]") {
  const Context context(Profile::es_2);
  CHECK(last_upload(noisy(builder({4, 4, 7}))).level == 3);
}

TEST_CASE("ES 2 has unsized sRGB by extension", "[.es_2]") {
  const Context context(Profile::es_2);
  const PretendedExtensions extensions("GL_EXT_sRGB");  // Mesa's driver has it only in ES 3.
  const Upload upload = last_upload(in_srgb(), true);
  CHECK(upload.internal_format == GL_SRGB_ALPHA);
  CHECK(upload.format == GL_SRGB_ALPHA);
}

TEST_CASE("ES 2 with no extension gets plain bytes, and no volumes", "[.es_2]") {
  const Context context(Profile::es_2);
  const PretendedExtensions extensions("");
  CHECK(last_upload(in_srgb()).internal_format == GL_RGBA);
  CHECK(last_upload(unsized(noisy(builder({8, 4}, GL_RGBA, GL_FLOAT)))).type == GL_UNSIGNED_BYTE);
  CHECK(Images::call(builder({1, 1, 1}), ours(), "RGBA", nullptr) == GLU_INVALID_OPERATION);
}

TEST_CASE("GL 2.0 has pixel buffers by extension", "[.gl_2_0]") {
  const Context context;
  REQUIRE(version_text().starts_with("2.0"));
  check_pixel_buffer();
}
