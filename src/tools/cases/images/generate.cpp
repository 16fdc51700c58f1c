#include <algorithm>
#include <bit>
#include <cmath>

#include "tools/cases/images/case.hpp"
#include "tools/cases/images/faults.hpp"
#include "tools/cases/images/model.hpp"

namespace glung::cases {
namespace {

using namespace harness;
using namespace images;

GLenum pick_type(Random& random, const Format& format) {
  if (random.chance(0.25)) return GL_UNSIGNED_BYTE;
  for (;;) {
    const Type type = random.pick(all_types());
    if (go_together(format, type) && (type.name != GL_HALF_FLOAT || random.chance(0.4))) {
      return type.name;
    }
  }
}

void pick_pixels(Random& random, Job& job) {
  const Format format = random.chance(0.5) ? random.pick(all_formats())
                                           : *find_format(random.pick<GLenum>({GL_RGB, GL_RGBA}));
  job.format = format.name;
  job.type = pick_type(random, format);
  job.out_type = random.chance(0.5) ? job.type : pick_type(random, format);
  job.internal_format = format.name == GL_DEPTH_COMPONENT
                            ? GL_DEPTH_COMPONENT
                            : random.pick({1, 3, 4, GL_RGBA8, GL_LUMINANCE_ALPHA, GL_RGBA16});
}

int pick_side(Random& random, int longest) {
  const int side = random.integer(1, random.chance(0.2) ? 4 : longest);
  return random.chance(0.3) ? static_cast<int>(std::bit_floor(static_cast<unsigned>(side))) : side;
}

void pick_sizes(Random& random, Job& job) {
  const int count = dimensions(job);
  // Now and then a row is long enough to be worked on in several parts.
  const bool wide = count < 3 && random.chance(0.1);
  job.width = pick_side(random, wide ? 1100 : count == 3 ? 20 : 50);
  if (count > 1) job.height = pick_side(random, wide ? 5 : count == 3 ? 11 : 30);
  if (count > 2) job.depth = pick_side(random, 9);
  job.out_width = pick_side(random, wide ? 1100 : 50);
  job.out_height = pick_side(random, wide ? 5 : 30);
  if (job.call == Call::scale && random.chance(0.25)) {
    const int factor = random.pick({1, 2, 2, 3});
    job.width = factor * job.out_width;
    job.height = factor * job.out_height;
  }
  if (job.call != Call::scale && random.chance(0.1)) job.size_limit = random.pick({2, 4, 8, 16});
}

void pick_levels(Random& random, Job& job) {
  int halvings = 0;
  for (int* side : {&job.width, &job.height, &job.depth}) {
    const int power = std::ilogb(*side);
    if (random.chance(0.85)) *side = 1 << power;
    if (*side == 1 << power) halvings = std::max(halvings, power);
  }
  job.level = random.integer(-std::min(halvings, 1), 3);
  job.base = random.integer(std::max(job.level, 0), job.level + halvings);
  job.max = random.integer(job.base, job.level + halvings);
}

GLenum pick_target(Random& random, Job& job) {
  if (dimensions(job) != 2) return dimensions(job) == 1 ? GL_TEXTURE_1D : GL_TEXTURE_3D;
  if (random.chance(0.03)) return GL_PROXY_TEXTURE_2D;
  if (job.call != Call::mipmaps_2d || job.width > 50 || random.chance(0.9)) return GL_TEXTURE_2D;
  if (random.chance(0.8)) job.height = job.width;
  return GL_TEXTURE_CUBE_MAP_POSITIVE_X + random.integer(0, 5);
}

PixelStore pick_store(Random& random, int width, int height) {
  PixelStore store;
  if (random.chance(0.3)) return store;
  store.alignment = random.pick({1, 1, 1, 2, 4, 8});
  if (random.chance(0.25)) store.row_length = std::max(width + random.integer(-1, 9), 0);
  if (random.chance(0.15)) store.image_height = height + random.integer(0, 2);
  for (int* skip : {&store.skip_rows, &store.skip_pixels, &store.skip_images}) {
    if (random.chance(0.2)) *skip = random.integer(1, skip == &store.skip_pixels ? 11 : 2);
  }
  store.swap_bytes = random.chance(0.15) ? 1 : 0;
  store.lsb_first = random.chance(0.4) ? 1 : 0;
  return store;
}

void spoil_an_argument(Random& random, Job& job) {
  switch (random.integer(0, 7)) {
    case 0: job.format = random.pick<GLenum>({0, GL_INTENSITY, GL_BGR, GL_LUMINANCE}); break;
    case 1: job.type = random.pick<GLenum>({0, GL_DOUBLE, GL_UNSIGNED_SHORT_5_6_5}); break;
    case 2: job.out_type = random.pick<GLenum>({0, GL_UNSIGNED_INT_8_8_8_8}); break;
    case 3: job.width = random.integer(-1, 0); break;
    case 4: job.out_height = random.integer(-1, 0); break;
    case 5: *random.pick({&job.level, &job.base, &job.max}) += random.integer(-4, 4); break;
    case 6: job.target = random.pick<GLenum>({0, GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE}); break;
    default: job.internal_format = random.pick({0, 5});
  }
}

// Padding gets such values too, since Mesa reads some of it.
Bytes pick_values(Random& random, const Type& type, std::size_t size, bool swapped) {
  Bytes bytes(size);
  if (type.kind == Type::Kind::bit || type.is_packed()) {
    for (auto& byte : bytes) byte = static_cast<std::uint8_t>(random.bits());
    return bytes;
  }
  const bool is_real = type.kind == Type::Kind::real;
  const double high = type.largest(0);
  const double low = type.kind != Type::Kind::unsigned_integer && random.chance(0.3) ? -high : 0;
  const double gain = is_real && random.chance(0.2) ? random.pick({1e-4, 1.2, 300.0}) : 1;
  const double ends = random.pick({0.0, 0.0, 0.0, 0.5, 0.97});
  const double oddities = is_real && random.chance(0.1) ? 0.01 : 0;
  const Layout layout = {{GL_RED, 1},
                         type,
                         {static_cast<int>(size * 8 / type.bits), 1, 1},
                         {.swap_bytes = swapped ? 1 : 0}};
  Texels texels(layout.format, type, layout.size);
  for (double& value : texels.values) {
    value = gain * (random.chance(ends) ? random.pick({low, high, high}) : random.real(low, high));
    if (oddities > 0 && random.chance(oddities)) {
      value = random.pick({-0.0, 1e-40, 1e38, HUGE_VAL, std::nan("")});
    }
  }
  layout.write(texels, bytes.data());
  return bytes;
}

bool mesa_may_stray(const Job& job) {
  if (job.call == Call::scale || Images::input_size(job) == 0) return false;
  // GL may refuse these at every size.
  const bool has_doubtful_format =
      job.internal_format == 0 || job.internal_format == 5 || job.format == GL_DEPTH_COMPONENT;
  // Any of the sizes to which GL's limits may bring the image.
  for (Size size = unlimited_size(job);; size = halved(size)) {
    const auto fault = find_fault(job, size);
    if (fault && fault->strays) return true;
    const bool fits = job.size_limit == 0 || std::ranges::max(size) <= job.size_limit;
    if (has_levels(job) || size == Size{1, 1, 1} || (fits && !has_doubtful_format)) return false;
  }
}

}  // namespace

Images::Job Images::generate_any(Random& random) {
  Job job;
  job.call = random.chance(0.55) ? random.pick({Call::scale, Call::mipmaps_2d})
                                 : static_cast<Call>(random.integer(1, 6));
  pick_pixels(random, job);
  pick_sizes(random, job);
  if (has_levels(job)) pick_levels(random, job);
  job.target = pick_target(random, job);
  job.unpack = pick_store(random, job.width, job.height);
  if (job.call == Call::scale || random.chance(0.2)) {
    job.pack = pick_store(random, job.out_width, job.out_height);
  }
  while (random.chance(0.08)) spoil_an_argument(random, job);
  if (const std::size_t size = input_size(job)) {
    job.pixels = pick_values(random, *find_type(job.type), size, job.unpack.swap_bytes != 0);
  }
  return job;
}

Images::Job Images::generate(Random& random) {
  for (;;) {
    Job job = generate_any(random);
    if (!mesa_may_stray(job)) return job;
  }
}

}  // namespace glung::cases
