// Memory, threads, and contexts of every kind or none.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <set>
#include <string>
#include <thread>

#include "images/jobs.hpp"
#include "support/allocation.hpp"
#include "support/conditions.hpp"
#include "tools/cases/images/spy.hpp"

using namespace glung;
using namespace glung::test;
using harness::Profile;

namespace {

// Address space that may not be touched, except where it is opened.
class Reservation {
 public:
  explicit Reservation(std::size_t size)
      : size_(size),
        start_(mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    REQUIRE(start_ != MAP_FAILED);
  }
  ~Reservation() { munmap(start_, size_); }
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;

  std::uint8_t* at(std::size_t offset) const { return static_cast<std::uint8_t*>(start_) + offset; }

  void open(std::size_t offset, std::size_t size) const {
    REQUIRE(mprotect(at(offset), size, PROT_READ | PROT_WRITE) == 0);
  }

 private:
  std::size_t size_;
  void* start_;
};

constexpr std::size_t mebibyte = 1 << 20;

class GuardedMemory {
 public:
  GuardedMemory() { memory_.open(mebibyte, mebibyte); }

  // A pointer for that layout which puts its first pixel, or its last, against a guard page.
  std::uint8_t* place(const Layout& layout, bool at_end) const {
    REQUIRE(layout.byte_size() <= mebibyte);
    return memory_.at(at_end ? 2 * mebibyte - layout.byte_size() : mebibyte - first_byte(layout));
  }

  std::uint8_t* place_input(const Job& job, bool at_end) const {
    std::uint8_t* const data = place(input_layout(job), at_end);
    const std::size_t first = first_byte(input_layout(job));
    std::memcpy(data + first, &job.pixels[first], job.pixels.size() - first);
    return data;
  }

 private:
  static std::size_t first_byte(const Layout& layout) { return layout.bit_offset(0, 0, 0) / 8; }

  Reservation memory_{3 * mebibyte};
};

int call(const Job& job) {
  Bytes out(Images::output_size(job) + 1);
  return Images::call(job, ours(), job.pixels.data(), out.data());
}

Bytes scaled_by(const Job& job, const Library& glu) {
  Bytes out(Images::output_size(job));
  CHECK(Images::call(job, glu, job.pixels.data(), out.data()) == 0);
  return out;
}

std::size_t peak_bytes(Job job) {
  job.pixels.resize(Images::input_size(job));
  const BoundTexture texture(job.target);
  const AllocationWatch watch;
  REQUIRE(call(job) == 0);
  return watch.peak_bytes();
}

// Shows levels 0 and 1 of an 8x4 texture side by side, as a shader gets them.
class Viewer {
 public:
  explicit Viewer(Profile profile, GLenum target = GL_TEXTURE_2D) {
    const std::string version = profile == Profile::es_3 ? "#version 300 es\n" : "#version 330\n";
    const std::string place = "ivec2 at = ivec2(gl_FragCoord); int level = at.x / 8; at.x %= 8;";
    const std::string fetch = target == GL_TEXTURE_3D ? "ivec3(at >> level, 0)" : "at >> level";
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           version +
               "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, "
               "0, 1); }");
    attach(program, GL_FRAGMENT_SHADER,
           version + "uniform highp sampler" + (target == GL_TEXTURE_3D ? "3D" : "2D") +
               " image; out highp vec4 colour; void main() {" + place +
               "colour = texelFetch(image, " + fetch + ", level); }");
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertices = 0;
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glViewport(0, 0, 16, 4);
    REQUIRE(glGetError() == GL_NO_ERROR);
  }

  static Bytes view() {
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return harness::read_picture().pixels;
  }

 private:
  static void attach(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* const text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
};

std::vector<Bytes> views(Profile profile, const std::vector<Job>& jobs) {
  const Context context(profile);
  const Viewer viewer(profile, jobs[0].target);
  std::vector<Bytes> pictures;
  for (const Job& job : jobs) {
    INFO(std::hex << job.internal_format << " from " << job.format << ", " << job.type);
    const BoundTexture texture(job.target);
    REQUIRE(call(job) == 0);
    REQUIRE(glGetError() == GL_NO_ERROR);
    pictures.push_back(Viewer::view());
  }
  // An incomplete texture would be black everywhere.
  CHECK(std::set(pictures[0].begin(), pictures[0].end()).size() > 10);
  return pictures;
}

void check_samples_as_it_did(const std::vector<Job>& jobs) {
  const std::vector<Bytes> expected = views(Profile::compatibility, jobs);
  for (const Profile profile : {Profile::core_3_3, Profile::es_3}) {
    if (!Context::supports(profile)) continue;
    const std::vector<Bytes> actual = views(profile, jobs);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      INFO("profile " << static_cast<int>(profile) << std::hex << ", " << jobs[i].internal_format
                      << " from " << jobs[i].format << ", " << jobs[i].type);
      // Wider types are narrowed by us in one case and by the driver in the other.
      const int tolerance = jobs[i].type == GL_UNSIGNED_BYTE ? 0 : 1;
      CHECK(std::ranges::equal(actual[i], expected[i],
                               [&](int a, int b) { return std::abs(a - b) <= tolerance; }));
    }
  }
}

std::vector<Profile> profiles() {
  std::vector<Profile> all = {Profile::compatibility, Profile::core_3_3, Profile::es_3};
  std::erase_if(all, [](Profile profile) { return !Context::supports(profile); });
  return all;
}

}  // namespace

TEST_CASE("Nothing outside the caller's buffers is touched", "[hard]") {
  const Context context;
  const GuardedMemory input, output;
  for (int index = 0; index < scaled(4'000); ++index) {
    harness::Random random(3, index);
    const Job job = index == 0 ? noisy(builder({1, 100})) : Images::generate_any(random);
    if (!has_valid_arguments(job)) continue;
    set_pixel_store(Direction::unpack, job.unpack);
    set_pixel_store(Direction::pack, job.pack);
    for (const bool at_end : {false, true}) {
      void* const out =
          job.call == Call::scale ? output.place(output_layout(job), at_end) : nullptr;
      REQUIRE(Images::call(job, ours(), input.place_input(job, at_end), out) == 0);
    }
  }
}

TEST_CASE("An image of more than 2 GiB is scaled", "[hard]") {
  // The same mebibyte of one colour, mapped again and again.
  const Job block = in_one_colour(builder({512, 512}));
  const int file = memfd_create("colour", 0);
  REQUIRE(write(file, block.pixels.data(), mebibyte) == mebibyte);
  const std::size_t size = (std::size_t{24'000} * 24'000 * 4 / mebibyte + 1) * mebibyte;
  const Reservation image(size);
  for (std::size_t at = 0; at < size; at += mebibyte) {
    REQUIRE(mmap(image.at(at), mebibyte, PROT_READ, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED);
  }
  close(file);

  Bytes out(std::size_t{64} * 64 * 4);
  CHECK(Images::call(scaling({24'000, 24'000}, {64, 64}), ours(), image.at(0), out.data()) == 0);
  CHECK(out == in_one_colour(builder({64, 64})).pixels);
}

TEST_CASE("Offsets are 64-bit, and impossible sizes are refused") {
  const Context context;
  const Reservation image(std::size_t{9} << 30);
  for (const std::size_t row : {1, 2}) {
    image.open(row << 32, mebibyte);
    std::fill_n(image.at(row << 32), 8, 100 * row);
  }
  set_pixel_store(Direction::unpack, {.row_length = 1 << 30, .skip_rows = 1});
  std::array<std::uint8_t, 4> out{};
  CHECK(Images::call(scaling({2, 2}, {1, 1}), ours(), image.at(0), out.data()) == 0);
  CHECK(out[0] == 150);

  set_pixel_store(Direction::unpack, {});
  for (const Job& job :
       {builder({INT_MAX}), builder({1 << 30, 1 << 30, 1 << 30}), scaling({1, 1}, {INT_MAX, 1})}) {
    CHECK(Images::call(job, ours(), out.data(), out.data()) == GLU_OUT_OF_MEMORY);
  }
}

TEST_CASE("Pixels keep their places in a line too long for floats") {
  Job job = scaling({(1 << 23) + 8, 1}, {(1 << 23) + 8, 2}, GL_RED);
  job.pixels.resize(job.width);
  for (std::size_t x = 0; x < job.pixels.size(); x += 3) job.pixels[x] = 255;
  const Bytes out = scaled_by(job, ours());
  CHECK(std::equal(job.pixels.begin(), job.pixels.end(), out.begin()));
}

TEST_CASE("The longest lines that floats can place keep their colour") {
  constexpr int length = (1 << 23) - 1;
  const int to = length / GENERATE(4, 256) + 1;
  Job job = scaling({length, 1}, {to, 1}, GL_LUMINANCE_ALPHA);
  job.pixels.assign(std::size_t{2} * length, 200);
  CHECK(std::ranges::count(scaled_by(job, ours()), 200) == 2 * to);
}

TEST_CASE("An image may be scaled in place") {
  const Context context;
  const Job job = noisy(scaling({90, 70}, {GENERATE(45, 100), 35}));
  Bytes buffer = job.pixels;
  CHECK(Images::call(job, ours(), buffer.data(), buffer.data()) == 0);
  buffer.resize(Images::output_size(job));
  CHECK(buffer == scaled_by(job, mesa()));
}

TEST_CASE("Null pixels are refused where they would be read") {
  const Context context;
  std::array<std::uint8_t, 4> pixel{};
  CHECK(Images::call(scaling({1, 1}, {1, 1}), ours(), nullptr, pixel.data()) == GLU_INVALID_VALUE);
  CHECK(Images::call(scaling({1, 1}, {1, 1}), ours(), pixel.data(), nullptr) == GLU_INVALID_VALUE);
  CHECK(Images::call(builder({16, 16}), ours(), nullptr, nullptr) == GLU_INVALID_VALUE);
  CHECK(Images::call(builder({1}), ours(), nullptr, nullptr) == GLU_INVALID_VALUE);
  for (const Library* glu : {&mesa(), &ours()}) {
    for (const GLenum format : {GL_RGBA, GL_COLOR_INDEX}) {
      CHECK(Images::call(builder({1, 1}, format), *glu, nullptr, nullptr) == 0);
    }
  }
}

TEST_CASE("Memory stays within a few rows, or half as much again as level 0") {
  const Context context;
  CHECK(peak_bytes(scaling({2000, 1500}, {1300, 1700})) < 16 * 2000 * 4);
  CHECK(peak_bytes(scaling({2000, 1500}, {3, 2})) < 16 * 2000 * 4);
  CHECK(peak_bytes(scaling({2000, 1500}, {700, 1})) < 16 * 2000 * 4);
  CHECK(peak_bytes(scaling({2000, 1500}, {1000, 750}, GL_RGBA, GL_BYTE)) < 16 * 2000 * 4);
  CHECK(peak_bytes(builder({1200, 900})) < 1024 * 1024 * 4 * 11 / 10);
  CHECK(peak_bytes(builder({1024, 1024})) < 1024 * 1024 * 4 * 3 / 10);
}

TEST_CASE("No call needs more than 8 KiB of stack") {
  if (!stack_is_measurable) return;
  const Context context(GENERATE(Profile::compatibility, Profile::core_3_3));
  std::vector<Job> jobs = {noisy(builder({200, 100})), noisy(scaling({200, 100}, {128, 64})),
                           noisy(scaling({400, 400}, {1, 1})), noisy(builder({1, 4096}, GL_RGB))};
  for (int index = 0; index < scaled(150); ++index) {
    harness::Random random(6, index);
    jobs.push_back(Images::generate_any(random));
  }
  for (const Job& job : jobs) {
    Bytes out(Images::output_size(job) + 1);
    set_pixel_store(Direction::unpack, job.unpack);
    set_pixel_store(Direction::pack, job.pack);
    const auto work = [&] { Images::call(job, ours(), job.pixels.data(), out.data()); };
    work();  // This binds GL's functions, and leaves the proxy's answer.
    // The driver's stack is not ours.
    const UploadSpy spy([](Upload& upload) { upload.is_withheld = true; });
    CAPTURE(&job - jobs.data());
    CHECK(stack_used(work) <= stack_allowance);
  }
}

TEST_CASE("A failed allocation is reported, and leaves the pixel store as it was") {
  const Context context(GENERATE(Profile::compatibility, Profile::core_3_3));
  for (Job job : {scaling({20, 9}, {7, 30}), scaling({1, 70'000}, {200, 1}),
                  scaling({900, 2}, {700, 1}), builder({5000}), builder({200, 90}, GL_LUMINANCE),
                  builder({1, 4096}, GL_RGB), builder({15, 16, 17})}) {
    job.unpack = {.alignment = 8, .skip_rows = 1};
    job = noisy(job);
    set_pixel_store(Direction::unpack, job.unpack);
    fail_each_allocation([&] {
      const int result = call(job);
      CHECK(integer(GL_UNPACK_ALIGNMENT) == 8);
      CHECK(integer(GL_UNPACK_SKIP_ROWS) == 1);
      return result == GLU_OUT_OF_MEMORY;
    });
  }
}

TEST_CASE("Threads scale at once", "[threads]") {
  const Job job = noisy(scaling({300, 200}, {177, 256}));
  std::array<Bytes, 2> results;
  const auto scale = [&](Bytes& out) {
    out.resize(Images::output_size(job));
    for (int i = 0; i < 10; ++i) Images::call(job, ours(), job.pixels.data(), out.data());
  };
  std::thread other(scale, std::ref(results[1]));
  scale(results[0]);
  other.join();
  CHECK(results[0] == scaled_by(job, ours()));
  CHECK(results[1] == results[0]);
}

TEST_CASE("With no context, scaling works and building is refused", "[hard]") {
  const Job job = noisy(scaling({13, 9}, {7, 11}, GL_RGB));
  const Bytes without = scaled_by(job, ours());
  for (const Job& build : {builder({16}), builder({16, 16}), builder({4, 4, 4})}) {
    CHECK(call(noisy(build)) == GLU_INVALID_OPERATION);
  }
  const Context context;
  CHECK(without == scaled_by(job, mesa()));
}

TEST_CASE("Scaling raises no GL error in any context") {
  const Job job = noisy(scaling({13, 9}, {7, 11}, GL_RGB));
  const Bytes expected = scaled_by(job, ours());
  for (const Profile profile : profiles()) {
    const Context context(profile);
    CHECK(scaled_by(job, ours()) == expected);
    CHECK(glGetError() == GL_NO_ERROR);
  }
}

TEST_CASE("Pixels may be in a bound pixel buffer", "[hard]") {
  const Job job = noisy(builder({GENERATE(8, 7), 4}));
  const std::size_t offset = GENERATE(0, 12);
  const auto* pointer = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
  for (const Profile profile : profiles()) {
    const Bytes expected = views(profile, {job})[0];
    const Context context(profile);
    const Viewer viewer(profile);
    const BoundTexture texture(GL_TEXTURE_2D);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    const auto size = std::ssize(job.pixels);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLintptr>(offset) + size, nullptr,
                 GL_STATIC_DRAW);
    glBufferSubData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLintptr>(offset), size, job.pixels.data());

    CHECK(Images::call(job, ours(), pointer, nullptr) == 0);
    CHECK(Viewer::view() == expected);
    CHECK(Images::call(builder({8, 5}), ours(), pointer, nullptr) == GLU_INVALID_OPERATION);
    CHECK(call(job) == GLU_INVALID_OPERATION);
    glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, 4, GL_MAP_READ_BIT);
    CHECK(Images::call(job, ours(), pointer, nullptr) == GLU_INVALID_OPERATION);
    CHECK(integer(GL_PIXEL_UNPACK_BUFFER_BINDING) == static_cast<GLint>(buffer));
    CHECK(glGetError() == GL_NO_ERROR);
  }
}

TEST_CASE("A pixel buffer may be mapped persistently, or not be mappable") {
  const Job job = noisy(builder({7, 4}));
  constexpr GLbitfield persistent = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  const GLbitfield flags = GENERATE(+persistent, 0U);
  for (const Profile profile : profiles()) {
    const Bytes expected = views(profile, {job})[0];
    const Context context(profile);
    const Viewer viewer(profile);
    const BoundTexture texture(GL_TEXTURE_2D);
    std::array<GLuint, 2> buffers{};
    glGenBuffers(2, buffers.data());
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffers[0]);
    glBindBuffer(GL_COPY_READ_BUFFER, buffers[1]);
    const auto size = std::ssize(job.pixels);
    glBufferStorage(GL_PIXEL_UNPACK_BUFFER, size, flags == 0 ? job.pixels.data() : nullptr, flags);
    if (flags != 0) {
      void* const mapped = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, size, flags);
      REQUIRE(mapped != nullptr);
      std::memcpy(mapped, job.pixels.data(), size);
    }

    CHECK(Images::call(job, ours(), nullptr, nullptr) == 0);
    CHECK(Viewer::view() == expected);
    GLint is_mapped = 0;
    glGetBufferParameteriv(GL_PIXEL_UNPACK_BUFFER, GL_BUFFER_MAPPED, &is_mapped);
    CHECK((is_mapped != 0) == (flags != 0));
    CHECK(integer(GL_COPY_READ_BUFFER) == static_cast<GLint>(buffers[1]));
    CHECK(glGetError() == GL_NO_ERROR);
  }
}

TEST_CASE("ES gets wide types as they are where it takes them") {
  if (!Context::supports(Profile::es_3)) return;
  const Context context(Profile::es_3);
  for (const auto& [internal, type] :
       {std::array<GLenum, 2>{GL_RGBA, GL_FLOAT}, {GL_RGBA16, GL_UNSIGNED_SHORT}}) {
    Job job = noisy(builder({8, 4}, GL_RGBA, type));
    job.internal_format = static_cast<int>(internal);
    const BoundTexture texture(job.target);
    std::set<GLenum> types;
    const UploadSpy spy([&](const Upload& upload) { types.insert(upload.type); });
    CHECK(call(job) == 0);
    CHECK(types == std::set{job.type});
    CHECK(glGetError() == GL_NO_ERROR);
  }
}

TEST_CASE("Legacy formats sample as they did on core and ES contexts") {
  using Pixels = std::array<GLenum, 2>;
  std::vector<Job> jobs;
  for (const int internal :
       {1, 2, 3, 4, GL_ALPHA, GL_INTENSITY8, GL_LUMINANCE16_ALPHA16, GL_RGBA8, GL_RED}) {
    for (const auto& [format, type] : {Pixels{GL_LUMINANCE, GL_UNSIGNED_BYTE},
                                       {GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE},
                                       {GL_ALPHA, GL_UNSIGNED_BYTE},
                                       {GL_BGR, GL_UNSIGNED_BYTE},
                                       {GL_RGBA, GL_UNSIGNED_BYTE},
                                       {GL_LUMINANCE, GL_FLOAT},
                                       {GL_LUMINANCE, GL_HALF_FLOAT},
                                       {GL_LUMINANCE_ALPHA, GL_UNSIGNED_SHORT},
                                       {GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV}}) {
      jobs.push_back(noisy(builder({jobs.size() % 2 == 0 ? 8 : 7, 4}, format, type)));
      jobs.back().internal_format = internal;
    }
  }
  for (const auto& [internal, format, type] :
       {std::array<GLenum, 3>{GL_SLUMINANCE8_ALPHA8, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE},
        {GL_RGB, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT}}) {
    jobs.push_back(noisy(builder({8, 4}, format, type)));
    jobs.back().internal_format = static_cast<int>(internal);
  }
  check_samples_as_it_did(jobs);

  Job volume = noisy(builder({7, 4, 3}, GL_LUMINANCE));
  volume.internal_format = 1;
  check_samples_as_it_did({volume});
}

TEST_CASE("A swizzle of ours goes with its format, and the caller's stays") {
  const Job colours = noisy(builder({8, 4}));
  Job grey = noisy(builder({8, 4}, GL_LUMINANCE));
  grey.internal_format = GL_LUMINANCE;
  const Bytes expected = views(Profile::compatibility, {colours})[0];

  const Context context(Profile::core_3_3);
  const Viewer viewer(Profile::core_3_3);
  const BoundTexture texture(GL_TEXTURE_2D);
  CHECK(call(grey) == 0);
  CHECK(call(colours) == 0);
  CHECK(Viewer::view() == expected);

  const std::array<GLint, 4> own = {GL_RED, GL_RED, GL_RED, GL_ONE};
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, own.data());
  CHECK(call(colours) == 0);
  std::array<GLint, 4> left{};
  glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, left.data());
  CHECK(left == own);

  // The caller's own grey texture, which keeps one channel of its colours.
  Job red = colours;
  red.internal_format = GL_R8;
  for (const Library* glu : {&mesa(), &ours(), &ours()}) {
    CHECK(Images::call(red, *glu, red.pixels.data(), nullptr) == 0);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, left.data());
    CHECK(left == own);
  }
}

TEST_CASE("Every context gets the largest size that it takes, or a GLU error") {
  for (const Profile profile : profiles()) {
    const Context context(profile);
    const BoundTexture texture(GL_TEXTURE_2D);
    const int limit = integer(GL_MAX_TEXTURE_SIZE);
    Job wide = builder({2 * limit + 5, 2}, GL_LUMINANCE);
    wide.internal_format = 1;
    CHECK(call(noisy(wide)) == 0);
    GLint width = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    CHECK(width == limit);

    const auto refused_if = [](bool lacking) { return lacking ? GLU_INVALID_OPERATION : 0; };
    CHECK(call(noisy(builder({9}, GL_LUMINANCE))) == refused_if(profile == Profile::es_3));
    CHECK(call(noisy(builder({9, 9}, GL_COLOR_INDEX))) ==
          refused_if(profile != Profile::compatibility));
    CHECK(glGetError() == GL_NO_ERROR);
  }
}

TEST_CASE("A proxy is not asked about an absurd size") {
  const Context context;
  const Job line = builder({1 << 26}, GL_LUMINANCE);
  const Reservation zeros(line.width);
  zeros.open(0, line.width);
  CHECK(Images::call(line, ours(), zeros.at(0), nullptr) == 0);
  GLint width = 0;
  glGetTexLevelParameteriv(GL_TEXTURE_1D, 0, GL_TEXTURE_WIDTH, &width);
  CHECK(width == integer(GL_MAX_TEXTURE_SIZE));
}
