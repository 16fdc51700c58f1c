#include "tools/cases/images/model.hpp"

#include <algorithm>
#include <cmath>

namespace glung::cases::images {
namespace {

using enum Type::Kind;

struct Tap {
  int at;
  float weight;
};
using Taps = std::vector<Tap>;

Taps box_taps(int from, int to, int i) {
  const float ratio = static_cast<float>(from) / static_cast<float>(to);
  const float centre = ratio * (static_cast<float>(i) + 0.5F);
  const float low = centre - (from > to ? ratio / 2 : 0.5F);
  const float high = centre + (from > to ? ratio / 2 : 0.5F);
  Taps taps;
  for (auto k = static_cast<int>(std::floor(low)); static_cast<float>(k) < high; ++k) {
    const auto left = static_cast<float>(k);
    taps.push_back({(k + from) % from, std::min(high, left + 1) - std::max(low, left)});
  }
  return taps;
}

// The last tap may be the pixel after the image, with weight 0.
Taps area_taps(int from, int to, int i) {
  const double ratio = static_cast<double>(from) / to;
  const auto pixel_at = [&](int border) {
    const bool whole = border == 0 || from % to == 0;
    return static_cast<int>(whole ? border * ratio : std::ceil(border * ratio) - 1);
  };
  Taps taps;
  for (int k = pixel_at(i); k <= pixel_at(i + 1); ++k) {
    const double covered = std::min((i + 1) * ratio, k + 1.0) - std::max(i * ratio, k + 0.0);
    taps.push_back({k, static_cast<float>(covered)});
  }
  return taps;
}

std::vector<Taps> along(int from, int to, Taps (*taps_at)(int, int, int)) {
  std::vector<Taps> all(to);
  for (int i = 0; i < to; ++i) all[i] = taps_at(from, to, i);
  return all;
}

bool is_half_of(const Size& size, const Size& whole) {
  return 2 * size[0] == whole[0] && 2 * size[1] == whole[1];
}

// A stored number as the filters see it.
float sample(const Type& type, int c, double value) {
  const auto single = static_cast<float>(value);
  return type.is_packed() ? single / static_cast<float>(type.largest(c)) : single;
}

// The stored form of a float, for reals and packed types.
double stored_real(const Type& type, int c, float value) {
  if (!type.is_packed()) return type.bits == 16 ? round_to_half(value) : value;
  const bool in_double =
      type.name == GL_UNSIGNED_BYTE_2_3_3_REV || type.name == GL_UNSIGNED_SHORT_5_6_5_REV;
  const double largest = type.largest(c);
  const double scaled = in_double ? value * largest : value * static_cast<float>(largest);
  return std::min(std::trunc(scaled + 0.5), largest);
}

class Model {
 public:
  Answer run(const Job& job, const Size& size) {
    const Texels input = input_layout(job).read(job.pixels.data());
    if (job.call == Call::scale) {
      return {{narrow(box(widen(input), size, true), *find_type(job.out_type))}, fault_};
    }
    std::vector<Texels> levels = {first_level(input, dimensions(job), size)};
    while (levels.back().size != Size{1, 1, 1}) levels.push_back(halve(levels.back()));
    return {std::move(levels), fault_};
  }

 private:
  Texels first_level(const Texels& input, int dimensions, const Size& size) {
    if (dimensions == 1 || input.type.kind == bit) return box(widen(input), size, true);
    if (size == input.size) return input;
    if (dimensions == 3) return narrow(box(widen(input), size, false), input.type);
    return is_half_of(size, input.size) ? halve(input) : area(input, size);
  }

  double clamp(double value, double low, double high, const char* fault) {
    if (value >= low && value <= high) return value;
    fault_ = fault;
    return value > high ? high : low;
  }

  double saturate(const Type& type, double value) {
    const double lowest = type.kind == signed_integer ? -type.largest(0) - 1 : 0;
    return clamp(std::trunc(value), lowest, type.largest(0), "sums saturate");
  }

  double to_16_bits(const Texels& in, int c, double value) {
    const Type& type = in.type;
    if (in.format.is_index()) {
      if (type.kind == real && !(std::abs(value) < 0x1p31)) return 0;
      return static_cast<double>(static_cast<std::int64_t>(value) & 0xffff);
    }
    const auto widened = [&]() -> double {
      switch (type.name) {
        case GL_BITMAP: return 65535 * value;
        case GL_UNSIGNED_BYTE: return 257 * value;
        case GL_BYTE: return 516 * value;
        case GL_UNSIGNED_SHORT: return value;
        case GL_SHORT: return 2 * value;
        case GL_UNSIGNED_INT: return std::floor(value / 65536);
        case GL_INT: return std::floor(value / 32768);
        default: return std::trunc(sample(type, c, value) * 65535.0F) + 0.0;
      }
    };
    return clamp(widened(), 0, 65535, "colours out of range are clamped");
  }

  Texels widen(const Texels& in) {
    Texels out(in.format, *find_type(GL_UNSIGNED_SHORT), in.size);
    out.fill([&](int x, int y, int z, int c) { return to_16_bits(in, c, in.at(x, y, z, c)); });
    return out;
  }

  static double from_16_bits(const Texels& out, int c, double value) {
    const Type& type = out.type;
    if (out.format.is_index()) {
      if (type.kind == real) return stored_real(type, c, static_cast<float>(value));
      const double range = std::ldexp(1.0, type.bits);
      const double low_bits = std::fmod(value, range);
      return low_bits > type.largest(c) ? low_bits - range : low_bits;
    }
    switch (type.name) {
      case GL_BITMAP: return std::floor(value / 32768);
      case GL_UNSIGNED_BYTE: return std::floor(value / 256);
      case GL_BYTE: return std::floor(value / 512);
      case GL_UNSIGNED_SHORT: return value;
      case GL_SHORT: return std::floor(value / 2);
      case GL_UNSIGNED_INT: return 65537 * value;
      case GL_INT: return std::floor(65537 * value / 2);
      default: return stored_real(type, c, static_cast<float>(value) / 65535.0F);
    }
  }

  static Texels narrow(const Texels& in, const Type& type) {
    Texels out(in.format, type, in.size);
    out.fill([&](int x, int y, int z, int c) { return from_16_bits(out, c, in.at(x, y, z, c)); });
    return out;
  }

  template <class Real>
  static std::array<double, 2> box_sum(const Texels& in, const Taps& xs, const Taps& ys,
                                       const Taps& zs, int c) {
    Real total = 0, area = 0;
    for (const Tap& z : zs) {
      for (const Tap& y : ys) {
        for (const Tap& x : xs) {
          const Real weight = Real{x.weight} * y.weight * z.weight;
          total += static_cast<Real>(in.at(x.at, y.at, z.at, c)) * weight;
          area += weight;
        }
      }
    }
    return {total, area};
  }

  // gluScaleImage's filter.
  Texels box(const Texels& in, const Size& size, bool flat) {
    if (flat && is_half_of(size, in.size)) return halve(in);
    std::array<std::vector<Taps>, 3> taps;
    double pixels = 1;
    for (int axis = 0; axis < 3; ++axis) {
      taps[axis] = along(in.size[axis], size[axis], box_taps);
      pixels *= std::max(1.0, static_cast<double>(in.size[axis]) / size[axis]);
    }
    Texels out(in.format, in.type, size);
    out.fill([&](int x, int y, int z, int c) {
      if (pixels > 65536) {
        fault_ = "huge boxes are summed in double precision";
        const auto [total, area] = box_sum<double>(in, taps[0][x], taps[1][y], taps[2][z], c);
        return std::round(total / area);
      }
      const auto [total, area] = box_sum<float>(in, taps[0][x], taps[1][y], taps[2][z], c);
      return saturate(out.type, (total + 0.5) / area);
    });
    return out;
  }

  float area_sum(const Texels& in, const Taps& xs, const Taps& ys, int c) {
    const auto term = [&](const Tap& x, const Tap& y) {
      if (x.at == in.size[0] || y.at == in.size[1]) return 0.0F;
      const float value = sample(in.type, c, in.at(x.at, y.at, 0, c)), weight = x.weight * y.weight;
      if (weight != 0 || std::isfinite(value)) return value * weight;
      fault_ = "a pixel of weight 0 is left out";
      return 0.0F;
    };
    float total = 0;
    const auto add_row = [&](const Tap& y) {
      for (const Tap& x : xs) total += term(x, y);
    };
    if (xs.size() == 1 || ys.size() == 1) {
      std::ranges::for_each(ys, add_row);
      return total;
    }
    add_row(ys.front());
    add_row(ys.back());
    const auto inner = [](const Taps& taps) { return std::span(taps).subspan(1, taps.size() - 2); };
    for (const Tap& y : inner(ys)) total += term(xs.front(), y) + term(xs.back(), y);
    for (const Tap& y : inner(ys)) {
      for (const Tap& x : inner(xs)) total += term(x, y);
    }
    return total;
  }

  // The 2D builder's filter.
  Texels area(const Texels& in, const Size& size) {
    const std::vector<Taps> xs = along(in.size[0], size[0], area_taps);
    const std::vector<Taps> ys = along(in.size[1], size[1], area_taps);
    const float area = static_cast<float>(in.size[0]) / static_cast<float>(size[0]) *
                       (static_cast<float>(in.size[1]) / static_cast<float>(size[1]));
    Texels out(in.format, in.type, size);
    out.fill([&](int x, int y, int /*z*/, int c) {
      const float mean = area_sum(in, xs[x], ys[y], c) / area;
      const bool is_real = in.type.kind == real || in.type.is_packed();
      return is_real ? stored_real(in.type, c, mean) : saturate(in.type, mean);
    });
    return out;
  }

  double mean_of(const Type& type, int c, const std::vector<double>& block, bool volume) {
    const auto count = static_cast<float>(block.size());
    const bool square = !volume && block.size() == 4;
    double exact = 0;
    float rounded = -0.0F;
    for (const double value : block) {
      exact += value;
      rounded += sample(type, c, value);
    }
    if (type.name == GL_FLOAT && volume) return static_cast<float>(exact / count);
    if (type.kind == real || type.is_packed()) return stored_real(type, c, rounded / count);
    const bool in_floats = type.name == GL_INT && !volume;
    if (in_floats && !square && std::min(block[0], block[1]) < 0) {
      fault_ = "pairs of integers keep their sign";
    }
    const double mean = (in_floats ? rounded : exact) / count;
    if (!square) return saturate(type, mean);
    // Mesa truncates this, toward zero.
    const double nearest = std::floor(mean + 0.5);
    if (nearest != std::trunc(mean + 0.5)) fault_ = "negative means are rounded to nearest";
    return saturate(type, nearest);
  }

  Texels halve(const Texels& in) {
    Texels out(in.format, in.type, halved(in.size));
    std::vector<double> block;
    out.fill([&](int x, int y, int z, int c) {
      block.clear();
      for (int k = 2 * z; k < std::min(2 * z + 2, in.size[2]); ++k) {
        for (int j = 2 * y; j < std::min(2 * y + 2, in.size[1]); ++j) {
          for (int i = 2 * x; i < std::min(2 * x + 2, in.size[0]); ++i) {
            block.push_back(in.at(i, j, k, c));
          }
        }
      }
      return mean_of(in.type, c, block, in.size[2] > 1);
    });
    return out;
  }

  const char* fault_ = "";
};

}  // namespace

Answer model(const Job& job, const Size& size) {
  return Model().run(job, size);
}

Size unlimited_size(const Job& job) {
  if (job.call == Call::scale) return {job.out_width, job.out_height, 1};
  Size size = {job.width, job.height, job.depth};
  if (has_levels(job)) return size;
  // A side is rounded up from one and a half times a power of two.
  for (int& side : size) side = 1 << std::ilogb(side * 4.0 / 3);
  return size;
}

Size halved(const Size& size) {
  return {std::max(size[0] / 2, 1), std::max(size[1] / 2, 1), std::max(size[2] / 2, 1)};
}

}  // namespace glung::cases::images
