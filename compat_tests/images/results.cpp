// The pixels and texels: against Mesa, against the plain model, and where Mesa is wrong.
#include <algorithm>
#include <climits>
#include <cstring>

#include "images/jobs.hpp"
#include "support/conditions.hpp"

using namespace glung;
using namespace glung::test;
using harness::Verdict;

namespace {

void check_same(const std::vector<Texels>& actual, const std::vector<Texels>& expected) {
  REQUIRE(actual.size() == expected.size());
  for (std::size_t level = 0; level < actual.size(); ++level) {
    INFO("level " << level);
    CHECK(actual[level].size == expected[level].size);
    CHECK((actual[level].values == expected[level].values));
  }
}

// Ours on the job is Mesa's on another that means the same, and that Mesa gets right.
void check_like_mesa_on(const Job& job, const Job& harmless) {
  check_same(images_of(noisy(job)), images_of(noisy(harmless), mesa()));
}

bool is_everywhere(const std::vector<Texels>& images, double value) {
  return std::ranges::all_of(images, [&](const Texels& image) {
    return std::ranges::count(image.values, value) == std::ssize(image.values);
  });
}

Job constant(const Job& job, double value) {
  return filled(job, [=](int, int, int, int) { return value; });
}

Job with_unpack(Job job, const PixelStore& store) {
  job.unpack = store;
  return job;
}

// Proxies refuse a longer side than that.
Job within(int size_limit, Job job) {
  job.size_limit = size_limit;
  return job;
}

Verdict against_mesa(const Job& job) {
  return Images::judge(job, Images::perform(job, mesa()), Images::perform(job, ours()));
}

// A level as GL holds it, in RGBA.
std::vector<float> read_back(GLenum target, int level) {
  std::size_t count = 4;
  for (const GLenum name : {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH}) {
    GLint side = 0;
    glGetTexLevelParameteriv(target, level, name, &side);
    count *= side;
  }
  REQUIRE(count > 0);
  std::vector<float> values(count);
  glGetTexImage(target, level, GL_RGBA, GL_FLOAT, values.data());
  return values;
}

void build(const Job& job) {
  set_pixel_store(Direction::unpack, job.unpack);
  REQUIRE(Images::call(job, ours(), job.pixels.data(), nullptr) == 0);
  set_pixel_store(Direction::unpack, {});
}

void check_texture_has_colour(const Job& job, double tolerance) {
  const BoundTexture texture(job.target);
  build(in_one_colour(job));
  std::vector<float> values;
  for (int level = 0; values.size() != 4; ++level) {
    values = read_back(job.target, level);
    double worst = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      worst = std::max(worst, std::abs(values[i] - colour.at(i % 4)));
    }
    INFO("level " << level);
    CHECK(worst <= tolerance);
  }
}

std::fenv_t float_environment() {
  std::fenv_t environment{};
  std::fegetenv(&environment);
  return environment;
}

}  // namespace

TEST_CASE("Images are Mesa's, but for the corrections") {
  const Tally tally = check_against_mesa<Images>(8'000);
  CHECK(tally.same > scaled(8'000) * 2 / 3);
}

TEST_CASE("Low and tiny images are Mesa's") {
  const Context context;
  const GLenum format = GENERATE(GL_LUMINANCE, GL_RGB, GL_RGBA);
  const auto check_size = [&](const Job& job) {
    CAPTURE(job.width, job.height, job.out_width, job.out_height);
    CHECK(against_mesa(noisy(job)).kind != Verdict::Kind::differs);
  };
  for (const int width : {65'536, 65'537}) check_size(scaling({width, 1}, {300, 1}, format));
  for (int side = 1; side < 70; ++side) {
    check_size(scaling({side, 3}, {5, 4}, format));
    check_size(scaling({2 * side, 4}, {side, 2}, format));
    check_size(scaling({1, 3}, {2, side}, format));
    for (const int height : {1, 3, 11}) check_size(builder({side, height}, format));
  }
}

TEST_CASE("Tall and narrow images are the model's") {
  const Context context;
  for (int index = 0; index < scaled(400); ++index) {
    harness::Random random(4, index);
    Job job = Images::generate_any(random);
    if (!has_valid_arguments(job) || dimensions(job) == 1 || has_levels(job)) continue;
    job.out_width = random.integer(1, 3);
    job.out_height = random.integer(1, random.pick({3, 400}));
    const int factor = job.call == Call::scale ? random.pick({0, 0, 1, 2}) : 0;
    job.width = factor > 0 ? factor * job.out_width : random.integer(1, 3);
    job.height = factor > 0 ? factor * job.out_height : random.integer(50, 700);
    job = noisy(job);
    const Verdict verdict = Images::check(job, Images::observe(job, ours()));
    INFO("case " << index << ": " << verdict.detail);
    REQUIRE(verdict.is_same());
  }
}

TEST_CASE("Lone rows are the model's") {
  const Context context;
  for (int index = 0; index < scaled(400); ++index) {
    harness::Random random(6, index);
    Job job = Images::generate_any(random);
    if (!has_valid_arguments(job) || dimensions(job) != 2 || has_levels(job)) continue;
    job.width = random.integer(1, 700);
    job.out_width = random.integer(1, 700);
    job.height = 1;
    job.out_height = random.integer(1, 2);
    job = noisy(job);
    const Verdict verdict = Images::check(job, Images::observe(job, ours()));
    INFO("case " << index << ": " << verdict.detail);
    REQUIRE(verdict.is_same());
  }
}

TEST_CASE("Images are the model's, also where Mesa strays") {
  const Context context;
  for (int index = 0; index < scaled(6'000); ++index) {
    harness::Random random(2, index);
    const Job job = Images::generate_any(random);
    REQUIRE(Images::is_well_formed(job));
    const Verdict verdict = Images::check(job, Images::observe(job, ours()));
    INFO("case " << index << ": " << verdict.detail);
    REQUIRE(verdict.is_same());
  }
}

TEST_CASE("Larger images are Mesa's") {
  const Context context;
  for (const Job& job :
       {scaling({333, 250}, {512, 300}), scaling({1023, 300}, {100, 37}, GL_RGB),
        scaling({2048, 32}, {1024, 16}, GL_RGBA, GL_FLOAT), scaling({256, 256}, {1, 1}, GL_RED),
        scaling({2048, 32}, {1024, 16}), builder({333, 333}), builder({1023, 97}, GL_RGB, GL_FLOAT),
        builder({256, 128}, GL_RGBA, GL_UNSIGNED_SHORT), builder({64, 32, 16}),
        builder({40'000})}) {
    const Verdict verdict = against_mesa(noisy(job));
    INFO(job.width << "x" << job.height << ": " << verdict.detail);
    CHECK(verdict.is_same());
  }
}

TEST_CASE("Enlargements are Mesa's where the weights are only just exact, and just not") {
  const Context context;
  for (const auto& [from, to] : {std::pair{2047, 2048}, {2047, 4096}, {4095, 8190}, {4098, 8192}}) {
    for (const Job& job : {scaling({from, 7}, {to, 8}, GL_RED, GL_UNSIGNED_SHORT),
                           scaling({13, from}, {16, to}, GL_RED, GL_UNSIGNED_SHORT)}) {
      CAPTURE(job.width, job.height);
      CHECK(against_mesa(noisy(job)).is_same());
    }
  }
}

TEST_CASE("In a large image the judge checks each row that differs, and those made from it") {
  const Context context;
  const Job job = noisy(builder({1536, 1024}));
  const harness::Trace reference = Images::perform(job, mesa());
  const harness::Trace right = Images::perform(job, ours());
  CHECK(Images::judge(job, reference, right).detail == "the last row is whole");
  harness::Trace wrong = right;
  std::get<Bytes>(wrong[0].values.back())[50000] ^= 1;
  CHECK(Images::judge(job, reference, wrong).kind == Verdict::Kind::differs);
  wrong = right;
  wrong[1] = reference[1];
  CHECK(Images::judge(job, reference, wrong).kind == Verdict::Kind::differs);
}

TEST_CASE("One wrong bit is a difference, even beside a correction") {
  const Context context;
  const Job job = noisy(builder({100, GENERATE(60, 64)}));
  const harness::Trace reference = Images::perform(job, mesa());
  harness::Trace candidate = Images::perform(job, ours());
  CHECK(Images::judge(job, reference, candidate).kind ==
        (job.height == 64 ? Verdict::Kind::corrected : Verdict::Kind::same));
  std::get<Bytes>(candidate[2].values.back())[5] ^= 1;
  CHECK(Images::judge(job, reference, candidate).kind == Verdict::Kind::differs);
}

TEST_CASE("A texture of one colour has it at every level", "[hard]") {
  const Context context;
  check_texture_has_colour(builder({100, 64}), 1e-6);
  check_texture_has_colour(builder({1, 100}), 1e-6);
  check_texture_has_colour(with_unpack(builder({16, 16}, GL_RGB, GL_FLOAT), {.swap_bytes = 1}),
                           1e-6);
  check_texture_has_colour(builder({64}, GL_RGB, GL_UNSIGNED_SHORT_5_6_5), 0.5 / 31 + 0.5 / 255);
  check_texture_has_colour(builder({8, 8, 8}, GL_RGB), 1e-6);
}

TEST_CASE("The texture is the same for any layout of the pixels") {
  const Context context;
  for (const Job& plain :
       {builder({8, 4}, GL_RGB, GL_UNSIGNED_SHORT), builder({2, 4, 4}, GL_RGB, GL_FLOAT)}) {
    const BoundTexture texture(plain.target);
    build(noisy(plain));
    const std::vector<float> expected = read_back(plain.target, 0);
    for (const int swap_bytes : {0, 1}) {
      build(noisy(with_unpack(plain, {8, 11, 2, 3, 7, 1, swap_bytes})));
      CHECK(read_back(plain.target, 0) == expected);
    }
  }
}

TEST_CASE("The last row is whole") {
  const Context context;
  const Job job = noisy(builder({100, 64}));
  const std::vector<double> mesas = images_of(job, mesa())[0].values;
  const Texels level = images_of(job)[0];
  const auto last_row = static_cast<std::ptrdiff_t>(level.index(0, 63, 0, 0));
  CHECK(std::equal(mesas.begin(), mesas.begin() + last_row, level.values.begin()));

  // With a height that is kept, each row depends only on its own source row.
  Job flipped = job;
  std::swap_ranges(flipped.pixels.begin(), flipped.pixels.begin() + 400,
                   flipped.pixels.end() - 400);
  CHECK(std::equal(level.values.begin() + last_row, level.values.end(),
                   images_of(flipped, mesa())[0].values.begin()));
}

TEST_CASE("An infinity after a row stays out of it") {
  const Context context;
  const Job job = filled(builder({4, 3}, GL_RED, GL_FLOAT),
                         [](int x, int, int, int) { return x == 0 ? HUGE_VAL : 1; });
  CHECK(images_of(job)[0].at(3, 0, 0, 0) == 1);
}

TEST_CASE("A pixel of weight 0 is left out") {
  const Context context;
  const double oddity = GENERATE(HUGE_VAL, std::nan(""));
  // The weight is 0 in the pixel before it where the ratio is whole, and otherwise in the one
  // after.
  for (const auto& [side, odd, beside] : {std::array{4, 2, 1}, {6, 2, 4}}) {
    for (const bool is_row : {false, true}) {
      const Job job = filled(
          builder({is_row ? 3 : side, is_row ? side : 3}, GL_RED, GL_FLOAT),
          [&, at = odd](int x, int y, int, int) { return (is_row ? y : x) == at ? oddity : 1; });
      const int x = is_row ? 0 : beside, y = is_row ? beside : 0;
      CAPTURE(side, is_row);
      CHECK(images_of(job)[0].at(x, y, 0, 0) == 1);
      CHECK(std::isnan(images_of(job, mesa())[0].at(x, y, 0, 0)));
      CHECK(against_mesa(job).kind == Verdict::Kind::corrected);
    }
  }
}

TEST_CASE("Negative means are rounded to nearest") {
  const Context context;
  const GLenum type = GENERATE(as<GLenum>(), GL_BYTE, GL_SHORT, GL_INT);
  for (const Job& shape : {builder({16, 8}, GL_RGB, type), builder({8, 8, 2}, GL_RGBA, type)}) {
    const Job job = constant(shape, -100);
    CHECK(is_everywhere(images_of(job), -100));
    CHECK(against_mesa(job).kind == Verdict::Kind::corrected);
  }
  // The sums of the blocks run from -6 to 1. Halves go upward, as they do on Mesa.
  const Job ramp = filled(builder({16, 2}, GL_RED, type),
                          [](int x, int y, int, int) { return x % 2 + y == 0 ? x / 2 - 6 : 0; });
  CHECK(images_of(ramp)[1].values == std::vector<double>{-1, -1, -1, -1, 0, 0, 0, 0});
  CHECK(images_of(ramp, mesa())[1].values == std::vector<double>{-1, 0, 0, 0, 0, 0, 0, 0});
  CHECK(against_mesa(with_levels(ramp, 0, 1, 1)).kind == Verdict::Kind::corrected);
}

TEST_CASE("Small levels are aligned as GL expects") {
  const Context context;
  for (const Job& job : {builder({4, 4}, GL_RGB), builder({8, 8, 8}, GL_RGB)}) {
    check_like_mesa_on(job, with_unpack(job, tight));
  }
}

TEST_CASE("Huge boxes keep their value") {
  const Context context;
  const double value = GENERATE(200, 255);
  CHECK(is_everywhere(images_of(constant(scaling({340, 584}, {3, 1}, GL_RED), value)), value));
  CHECK(is_everywhere(images_of(constant(scaling({1000, 1000}, {1, 1}, GL_RED), value)), value));
}

TEST_CASE("Huge boxes are exact means") {
  const Context context;
  for (const Job& job : {scaling({811, 347}, {2, 2}, GL_RGB, GL_UNSIGNED_SHORT),
                         scaling({3, 70'001}, {5, 1}, GL_RED, GL_FLOAT),
                         scaling({140'001, 1}, {2, 1}, GL_RGB, GL_UNSIGNED_SHORT_5_6_5),
                         scaling({301, 299}, {1, 1}, GL_LUMINANCE_ALPHA, GL_BITMAP),
                         within(2, builder({90, 80, 77}, GL_RED))}) {
    const Job filled_job = noisy(job);
    CHECK(Images::check(filled_job, Images::observe(filled_job, ours())).is_same());
  }
}

TEST_CASE("Huge boxes may also enlarge") {
  const Context context;
  const Job line = noisy(scaling({30, 1}, {70, 1}));
  Job tall = scaling({30, 65'600}, {70, 1});
  for (int y = 0; y < tall.height; ++y) {
    tall.pixels.insert(tall.pixels.end(), line.pixels.begin(), line.pixels.end());
  }
  // Mesa truncates the 16-bit mean where we round it.
  const auto close = [](double a, double b) { return a == b || a == b + 1; };
  CHECK(std::ranges::equal(images_of(tall)[0].values, images_of(line, mesa())[0].values, close));
}

TEST_CASE("Inner rows are not shifted") {
  const Context context;
  const Job job = filled(within(8, builder({36, 36}, GL_RED, GL_FLOAT)),
                         [](int x, int, int, int) { return x; });
  const Texels level = images_of(job)[0];
  REQUIRE(level.size == Size{8, 8, 1});
  for (int y = 0; y < 8; ++y) {
    CHECK(level.at(0, y, 0, 0) == Approx((0 + 1 + 2 + 3 + 4 * 0.5) / 4.5));
    CHECK(level.at(7, y, 0, 0) == Approx((31 * 0.5 + 32 + 33 + 34 + 35) / 4.5));
  }
}

TEST_CASE("Bytes are swapped before filtering") {
  const Context context;
  for (const Job& job : {builder({16, 16}, GL_RGBA, GL_FLOAT), builder({13, 11}, GL_RGBA, GL_SHORT),
                         builder({4, 4, 4}, GL_RGBA, GL_UNSIGNED_INT),
                         within(8, builder({16, 16}, GL_RGB, GL_FLOAT)),
                         scaling({9, 7}, {5, 8}, GL_RGB, GL_UNSIGNED_SHORT_5_6_5)}) {
    check_like_mesa_on(with_unpack(job, {.swap_bytes = 1}), job);
  }
}

TEST_CASE("Integers keep their sign, and saturate") {
  const Context context;
  CHECK(is_everywhere(images_of(constant(builder({8, 1}, GL_RED, GL_INT), -100)), -100));
  CHECK(is_everywhere(images_of(constant(builder({8, 8}, GL_RED, GL_INT), INT_MAX)), INT_MAX));
  CHECK(is_everywhere(images_of(constant(builder({6, 6}, GL_RED, GL_INT), INT_MAX)), INT_MAX));
}

TEST_CASE("Colours out of range are clamped") {
  const Context context;
  const Job floats = scaling({3, 3}, {3, 3}, GL_RED, GL_FLOAT);
  CHECK(is_everywhere(images_of(constant(floats, 1.5)), 1));
  CHECK(is_everywhere(images_of(constant(floats, -0.25)), 0));
  CHECK(is_everywhere(images_of(constant(floats, std::nan(""))), 0));
  CHECK(is_everywhere(images_of(constant(scaling({3, 3}, {2, 2}, GL_RED, GL_BYTE), -1)), 0));
}

TEST_CASE("Packed lines are filtered by component") {
  const Context context;
  const Job packed = noisy(builder({40}, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4));
  Job widening = scaling({40, 1}, {40, 1}, GL_RGBA, packed.type);
  widening.out_type = GL_UNSIGNED_SHORT;
  widening.pixels = packed.pixels;
  const Texels wide = images_of(widening, mesa())[0];
  const Job plain = filled(builder({40}, GL_RGBA, GL_UNSIGNED_SHORT),
                           [&](int x, int, int, int c) { return wide.at(x, 0, 0, c); });
  check_same(images_of(packed), images_of(plain, mesa()));
}

TEST_CASE("Volumes follow the unpack modes, and ignore the pack modes") {
  const Context context;
  const Job harmless = builder({GENERATE(4, 5), 4, 8});
  Job job = with_unpack(harmless, {.row_length = 7, .image_height = 6, .skip_images = 1});
  job.pack = {.row_length = 30, .skip_rows = 2};
  check_like_mesa_on(job, harmless);
}

TEST_CASE("Flat volumes are halved slice by slice") {
  const Context context;
  const GLenum type = GENERATE(as<GLenum>(), GL_UNSIGNED_BYTE, GL_UNSIGNED_INT_8_8_8_8);
  const auto ramp = [](int x, int, int z, int) { return 2 * x + 16 * z; };
  const std::vector<Texels> levels = images_of(filled(builder({8, 1, 8}, GL_RGBA, type), ramp));
  CHECK(levels[1].at(3, 0, 2, 0) == 13 + 72);
  CHECK(levels[2].at(1, 0, 1, 0) == 11 + 88);
  CHECK(levels[3].at(0, 0, 0, 0) == 7 + 56);
}

TEST_CASE("Odd sides are halved unsheared") {
  const Context context;
  const auto ramp = [](int x, int y, int, int) { return 2 * x + 20 * y; };
  const Job job = filled(with_levels(builder({7, 4}, GL_RED), 0, 1, 1), ramp);
  CHECK(images_of(job)[0].values == std::vector<double>{11, 15, 19, 51, 55, 59});
}

TEST_CASE("The levels asked for are loaded") {
  const Context context;
  const Job bitmap = noisy(builder({8, 8}, GL_COLOR_INDEX, GL_BITMAP));
  const std::vector<Texels> all = images_of(bitmap, mesa());
  check_same(images_of(with_levels(bitmap, 2, 3, 4)), {all[1], all[2]});

  const Job job = noisy(builder({4, 4}));
  check_same(images_of(with_levels(job, -2, 0, 0)), {images_of(job, mesa())[2]});
}

TEST_CASE("GL_RG is filtered as luminance and alpha are") {
  const Context context;
  check_like_mesa_on(builder({23, 9}, GL_RG), builder({23, 9}, GL_LUMINANCE_ALPHA));
  check_like_mesa_on(scaling({23, 9}, {7, 12}, GL_RG),
                     scaling({23, 9}, {7, 12}, GL_LUMINANCE_ALPHA));
}

TEST_CASE("Every half float survives a mean with itself") {
  const Context context;
  Job job = with_levels(builder({1024, 256}, GL_RED, GL_HALF_FLOAT), 0, 1, 1);
  Bytes halves;
  for (int y = 0; y < 256; ++y) {
    for (int x = 0; x < 1024; ++x) {
      const int bits = y / 2 * 512 + x / 2;
      for (Bytes* bytes : {&job.pixels, &halves}) {
        if (bytes == &halves && (x % 2 != 0 || y % 2 != 0)) continue;
        bytes->insert(bytes->end(),
                      {static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8)});
      }
    }
  }
  const Texels level = images_of(job)[0];
  const Texels expected = Layout{level.format, level.type, level.size}.read(halves.data());
  CHECK(std::ranges::equal(level.values, expected.values,
                           [](double a, double b) { return harness::identical(a, b); }));
}

TEST_CASE("Images raise no floating-point exception where Mesa raises none") {
  check_traps_against_mesa<Images>(2'000);
}

TEST_CASE("No pixels set off a floating-point trap, and the caller's traps stay on") {
  const Context context;
  constexpr int traps = FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO;
  for (int index = 0; index < scaled(500); ++index) {
    harness::Random random(5, index);
    Job job = Images::generate_any(random);
    for (std::uint8_t& byte : job.pixels) byte = random.pick<std::uint8_t>({0, 0x7f, 0x80, 0xff});
    Bytes out(Images::output_size(job) + 1);
    set_pixel_store(Direction::unpack, job.unpack);
    set_pixel_store(Direction::pack, job.pack);
    std::feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(traps);
    const std::fenv_t before = float_environment();
    Images::call(job, ours(), job.pixels.data(), out.data());
    const std::fenv_t after = float_environment();
    fedisableexcept(traps);
    INFO("case " << index);
    REQUIRE(std::memcmp(&before, &after, sizeof before) == 0);
  }
}

TEST_CASE("Mesa's oddities are kept") {
  const Context context;
  SECTION("enlarging blends opposite edges") {
    const Job job = filled(scaling({4, 1}, {16, 1}, GL_RED),
                           [](int x, int, int, int) { return x == 3 ? 255 : 0; });
    CHECK(images_of(job)[0].values.front() == 96);
    CHECK(images_of(job)[0].values.back() == 159);
  }
  SECTION("resizing to a power of two truncates") {
    const Texels level = images_of(constant(builder({333, 333}, GL_RED), 255))[0];
    CHECK(std::ranges::min(level.values) == 254);
    CHECK(std::ranges::max(level.values) == 255);
  }
  SECTION("a texture that GL refuses is a success") {
    Job job = noisy(builder({4, 4}));
    job.internal_format = 5;
    CHECK(Images::call(job, ours(), job.pixels.data(), nullptr) == 0);
    CHECK(glGetError() != GL_NO_ERROR);
  }
}
